"""Loading a package's own modules by name, for the lists of families, dialects and the like.

This is the only import by name that the project makes of its own code. It can only reach down into
the package that asks, so it cannot hide a cycle from import-linter.
"""

from importlib import import_module
from threading import RLock
from types import ModuleType

_ONE_AT_A_TIME = RLock()
"""Families import each other's packages, and Python gives up if two threads do so at once."""


def load(package: str, name: str) -> ModuleType:
    if not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"{name!r} is not the name of a module inside {package}")
    with _ONE_AT_A_TIME:
        return import_module(f"{package}.{name}")
