"""The office's templates, in a folder for each family. Each folder lists its `TEMPLATES`.

They stand above the applications, so that a template may use any of them.
"""

from collections.abc import Mapping

from pixelgym_env import submodules
from pixelgym_env.tasks.office.template import Template


def templates_of(family: str) -> Mapping[str, Template]:
    """By full name, such as `files/rename-file`."""
    return {f"{family}/{each.name}": each for each in submodules.load(__name__, family).TEMPLATES}
