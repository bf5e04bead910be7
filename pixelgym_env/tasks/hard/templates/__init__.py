"""The workflows, in a folder for each line of work. Each folder lists its `TEMPLATES`."""

from pixelgym_env import submodules
from pixelgym_env.tasks.office.template import Template

_AREAS = ("finance", "people", "events", "shop", "sales", "projects")
TEMPLATES: tuple[Template, ...] = tuple(
    each for area in _AREAS for each in submodules.load(__name__, area).TEMPLATES
)
