"""The family `crm`."""

from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily.of(
    "crm", "Keep contacts, companies and deals up to date, and merge duplicates."
)
