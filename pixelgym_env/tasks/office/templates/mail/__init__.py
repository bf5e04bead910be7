"""The templates of the family `mail`."""

from pixelgym_env.tasks.office.templates.mail import (
    automating,
    filing,
    organizing,
    questions,
    writing,
)

TEMPLATES = (
    *filing.TEMPLATES,
    *organizing.TEMPLATES,
    *writing.TEMPLATES,
    *automating.TEMPLATES,
    *questions.TEMPLATES,
)
