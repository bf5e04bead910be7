"""The templates of the family `files`."""

from pixelgym_env.tasks.office.templates.files import (
    filing,
    making,
    marking,
    questions,
    tidying,
)

TEMPLATES = (
    *filing.TEMPLATES,
    *making.TEMPLATES,
    *tidying.TEMPLATES,
    *marking.TEMPLATES,
    *questions.TEMPLATES,
)
