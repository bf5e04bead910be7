"""The templates of the family `calendar`."""

from pixelgym_env.tasks.office.templates.calendar import (
    availability,
    correspondence,
    documents,
    questions,
    repeating,
    scheduling,
)

TEMPLATES = (
    *scheduling.TEMPLATES,
    *repeating.TEMPLATES,
    *availability.TEMPLATES,
    *correspondence.TEMPLATES,
    *documents.TEMPLATES,
    *questions.TEMPLATES,
)
