"""The family `settings`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of(
    "settings", "Change the desktop's settings, and manage programs, networks and devices."
)
