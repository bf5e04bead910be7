"""The family `workflows`."""

from pixelgym_env.tasks.hard.templates import TEMPLATES
from pixelgym_env.tasks.office.family import OfficeFamily

FAMILY = OfficeFamily(
    "workflows",
    "Do a long job across three or more of the office's applications.",
    {f"workflows/{each.name}": each for each in TEMPLATES},
    app="mail",
    limits={"desktop": 1500, "basic": 10_000},
    slack=3,
    # No one application is a workflow's own, and an open window would hint at where to begin.
    opens_app=False,
)
