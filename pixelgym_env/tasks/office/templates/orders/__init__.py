"""The templates of the family `orders`."""

from pixelgym_env.tasks.office.templates.orders import (
    handling,
    paperwork,
    questions,
    selling,
    serving,
)

TEMPLATES = (
    *handling.TEMPLATES,
    *selling.TEMPLATES,
    *serving.TEMPLATES,
    *paperwork.TEMPLATES,
    *questions.TEMPLATES,
)
