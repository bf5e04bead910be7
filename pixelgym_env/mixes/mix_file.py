"""A mix's file, in version 1 of the format. `docs/mixes.md` describes it."""

import json
import reprlib
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Any

from pixelgym_env.files import read_text
from pixelgym_env.mixes.levels import read_levels
from pixelgym_env.mixes.selection import (
    MIX_SUFFIX,
    check_names,
    known_exclusions,
    names_in,
    with_weights,
)
from pixelgym_env.mixes.weights import Weight, listed
from pixelgym_env.outputs import Kind

MIX_VERSION = 1
MOST_BYTES = 1 << 20
_KEYS = ("mix_version", "task", "difficulty", "exclude")
_HEADING = "# Written by `pixelgym mix`."


def _starts_with_heading(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADING)) == _HEADING.encode()


MIX = Kind("a mix that `pixelgym mix` wrote", _starts_with_heading)


def is_mix_file(task: object) -> bool:
    is_one_name = isinstance(task, PurePath) or (isinstance(task, str) and "," not in task)
    return is_one_name and str(task).strip().lower().endswith(MIX_SUFFIX)


def with_mix(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options with a mix's content in place of its file, and any weights as a mapping.

    A `difficulty` among the options overrides the file's, and an `exclude` adds to the file's.
    """
    if not is_mix_file(task := options.get("task")):
        # Bad weights stay as they are, to be reported with the option's name.
        with suppress(ValueError):
            return {**options, "task": with_weights(task)} if task else dict(options)
        return dict(options)
    mix = read(Path(str(task).strip()))
    given = {name: value for name, value in options.items() if value is not None}
    # A value that holds no names stays, to be reported.
    if (more := names_in(listed(given.get("exclude") or []))) or not given.get("exclude"):
        given["exclude"] = [*(mix.get("exclude") or ()), *more]
    return {**options, **mix, **given, "task": mix["task"]}


def read(path: Path) -> dict[str, Any]:
    """The options in a mix's file. Raises `ValueError`, which names the file and the cause."""
    if not path.is_file():
        raise ValueError(f"there is no file {path.absolute()}; correct the path")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"{path} is over {MOST_BYTES >> 20} MiB, so it is no mix; name another")
    text = read_text(path)
    try:
        return _options(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{path} is not TOML: {error}; {_remedy(text)}") from None
    except RecursionError:
        raise ValueError(f"{path} is nested too deeply; a mix has only [task]") from None
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def _remedy(text: str) -> str:
    if text.lstrip().startswith("```"):
        return "remove the lines with ```"
    if "\N{NO-BREAK SPACE}" in text:
        return "use plain spaces in place of its no-break spaces"
    return 'a weight is written as "mail/file-message" = 1.5, and each name only once'


def _options(fields: dict[str, Any]) -> dict[str, Any]:
    tables = [each for each in fields.values() if isinstance(each, dict)]
    for key in (key for key in _KEYS for table in tables if key in table):
        raise ValueError(f"{key} stands inside a table; move it to the top, above [task]")
    if type(version := fields.pop("mix_version", None)) is not int or version < 1:
        raise ValueError(f"start the mix with the line `mix_version = {MIX_VERSION}`, unquoted")
    if version > MIX_VERSION:
        raise ValueError("the mix is of a later format; upgrade PixelGym")
    for key in (key for key in fields if key not in _KEYS):
        raise ValueError(f"unknown key {reprlib.repr(key)}; use {', '.join(_KEYS)}")
    if not fields.get("task"):
        raise ValueError("the mix names no task; list names and their weights under [task]")
    for key, value in fields.items():
        try:
            if key == "difficulty":
                read_levels(value)
            elif key == "task":
                fields[key] = with_weights(value)
                _check_each(fields[key])
            else:
                if value:
                    _check_each(value)
                fields[key] = known_exclusions(value)
        except ValueError as error:
            raise ValueError(f"{key}: {error}") from None
    return fields


def _check_each(value: object) -> None:
    if not (names := names_in(value)):
        raise ValueError('give names in quotes, as in ["mail", "files"]')
    for name in names:
        try:
            check_names([name])
        except ValueError as error:
            raise ValueError(f"{reprlib.repr(name)}: {error}") from None


def as_text(
    notes: Mapping[str, str], difficulty: int | Mapping[int, Weight], comments: Sequence[str]
) -> str:
    """A mix that gives each name in `notes` the same weight, with its note as a comment."""
    levels = str(difficulty)
    if isinstance(difficulty, Mapping):
        pairs = ", ".join(f"{level} = {weight}" for level, weight in difficulty.items())
        levels = f"{{ {pairs} }}"
    lines = [
        _HEADING,
        *("# " + "".join(filter(str.isprintable, each)) for each in comments),
        f"mix_version = {MIX_VERSION}",
        f"difficulty = {levels}",
        "",
        "[task]",
        *(f"{json.dumps(name, ensure_ascii=False)} = 1  # {note}" for name, note in notes.items()),
    ]
    return "\n".join([*lines, ""])
