"""The office's applications. Each folder has `APP`."""

from collections.abc import Mapping
from functools import cache

from pixelgym_env import submodules
from pixelgym_env.tasks.office.app import App

NAMES = (
    "mail",
    "files",
    "sheets",
    "writer",
    "slides",
    "calendar",
    "crm",
    "board",
    "orders",
    "settings",
)


@cache
def installed() -> Mapping[str, App]:
    return {name: submodules.load(__name__, name).APP for name in NAMES}
