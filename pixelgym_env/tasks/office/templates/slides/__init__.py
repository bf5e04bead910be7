"""The templates of the family `slides`."""

from pixelgym_env.tasks.office.template import Template
from pixelgym_env.tasks.office.templates.slides import (
    arranging,
    organising,
    questions,
    with_files,
    with_mail,
    with_sheets,
)

TEMPLATES = [
    each
    for module in (arranging, organising, questions, with_mail, with_sheets, with_files)
    for each in vars(module).values()
    if isinstance(each, Template)
]
