"""The templates of the family `settings`."""

from pixelgym_env.tasks.office.templates.settings import (
    adjusting,
    managing,
    questions,
    with_documents,
    with_mail,
)

TEMPLATES = (
    *adjusting.TEMPLATES,
    *managing.TEMPLATES,
    *with_mail.TEMPLATES,
    *with_documents.TEMPLATES,
    *questions.TEMPLATES,
)
