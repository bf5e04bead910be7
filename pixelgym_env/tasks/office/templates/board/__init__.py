"""The templates of the family `board`."""

from pixelgym_env.tasks.office.templates.board import editing, mailing, moving, papers, questions

TEMPLATES = (
    *moving.TEMPLATES,
    *editing.TEMPLATES,
    *mailing.TEMPLATES,
    *papers.TEMPLATES,
    *questions.TEMPLATES,
)
