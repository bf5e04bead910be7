"""The templates of the family `crm`."""

from pixelgym_env.tasks.office.templates.crm import documents, keeping, letters, questions

TEMPLATES = (*keeping.TEMPLATES, *letters.TEMPLATES, *documents.TEMPLATES, *questions.TEMPLATES)
