"""The family `calendar`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of(
    "calendar", "Schedule, move and answer meetings, and find free rooms and times."
)
