"""Picking one episode's family, template and level from a mix, by the episode's seed."""

import reprlib
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pixelgym_env.mixes.levels import level_for, read_levels
from pixelgym_env.mixes.selection import (
    ONE_TEMPLATE,
    Selection,
    Source,
    known_exclusions,
    known_names,
    targets,
)
from pixelgym_env.task import Split
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.suites import IN_THE_OFFICE

T = TypeVar("T")


def picked(given: Mapping[str, Any], split: Split, seed: int) -> dict[str, Any]:
    """The options with one level, and with no `exclude`, weights or list of tasks.

    Consecutive seeds go through the mix in the order of a dataset's rows. A `task` that is one
    family, one file or one of the office's suites stays, unless another option chooses within it.
    """
    options = {name: value for name, value in given.items() if name != "exclude"}
    exclude = _read(given, "exclude", known_exclusions, None)
    levels = _read(given, "difficulty", read_levels, 1)
    source, number, task = Source(""), seed, given.get("task", "vendor-form")
    if given.get("template") is not None:
        if exclude or isinstance(task, Mapping):
            raise ValueError(ONE_TEMPLATE)
    elif exclude or isinstance(levels, dict) or _is_a_choice(task):
        FAMILIES.open_files(task)
        selection = Selection(_read(given, "task", known_names, task), exclude)
        actions = "basic" if given.get("actions") == "basic" else None
        source, number = selection.order(split, actions).at(seed)
        options["task"] = source.family
        # A schema's only template has no name by which it could be asked for.
        if source.template and not FAMILIES.is_file(source.family):
            options["template"] = source.template
    if "difficulty" in options:
        level = levels if isinstance(levels, int) else level_for(levels, source, number)
        options["difficulty"] = level
    return options


def _read(options: Mapping[str, Any], name: str, read: Callable[[Any], T], default: object) -> T:
    try:
        return read(value := options.get(name, default))
    except ValueError as error:
        raise ValueError(f"{name}={reprlib.repr(value)}: {error}") from None


def _is_a_choice(task: object) -> bool:
    if not isinstance(task, str) or "," in task:
        return True
    if FAMILIES.is_file(task) or FAMILIES.is_miniwob(task) or task in IN_THE_OFFICE:
        return False
    return task not in FAMILIES and ("=" in task or bool(targets(task)))
