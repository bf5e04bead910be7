"""The family `writer`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of("writer", "Select, edit, format and review text in a word processor.")
