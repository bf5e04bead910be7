"""The templates of the family `writer`."""

from pixelgym_env.tasks.office.templates.writer import exchanging, questions, revising

TEMPLATES = (*revising.TEMPLATES, *questions.TEMPLATES, *exchanging.TEMPLATES)
