"""The office's templates, in a folder for each family. Each folder lists its `TEMPLATES`.

They stand above the applications, so that a template may use any of them.
"""

from collections.abc import Mapping

from pixelgym_env import submodules
from pixelgym_env.tasks.office.template import Template

_IN_ACROSS = ("mail", "files", "sheets")


def templates_of(family: str) -> Mapping[str, Template]:
    """By full name, such as `files/rename-file`."""
    modules = [family, f"across.{family}"] if family in _IN_ACROSS else [family]
    listed = (each for name in modules for each in submodules.load(__name__, name).TEMPLATES)
    return {f"{family}/{each.name}": each for each in listed}
