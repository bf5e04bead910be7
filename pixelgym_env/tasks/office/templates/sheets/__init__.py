"""The templates of the family `sheets`."""

from pixelgym_env.tasks.office.templates.sheets import (
    computing,
    organising,
    presenting,
    questions,
    records,
    tidying,
)

TEMPLATES = tuple(
    each
    for module in (records, tidying, computing, presenting, organising, questions)
    for each in module.TEMPLATES
)
