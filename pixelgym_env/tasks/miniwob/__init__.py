"""MiniWoB++ as web tasks, on the pages of the `miniwob` package.

The package is never imported, and is looked for only by `open`. So a stored run needs none of it.
"""

import difflib
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pixelgym_env.tasks.miniwob.names import LEFT_OUT, NAMES
from pixelgym_env.tasks.served import ServedTask
from pixelgym_env.tasks.web import WebFamily

SUITE = "miniwob"


class _Task(ServedTask):
    ends_when = "WOB_DONE_GLOBAL"


def _start(page: Any, seed: int) -> str:
    script = Path(__file__).with_name("start.js").read_text(encoding="utf-8")
    return str(page.evaluate(script, str(seed)))


def _is_full_success(page: Any, answer: str | None, case: object) -> bool:
    return bool(page.evaluate("WOB_DONE_GLOBAL && WOB_RAW_REWARD_GLOBAL === 1"))


def pages_folder() -> Path | None:
    """None if the package is not installed."""
    spec = find_spec("miniwob")
    return Path(spec.origin).with_name("html") if spec and spec.origin else None


class Miniwob:
    """The families `miniwob/NAME`. As with a task file, one cannot be played until it is opened."""

    def __init__(self) -> None:
        self._tasks: dict[str, _Task] = {}

    def has(self, name: str) -> bool:
        return name.partition("/")[0] == SUITE

    def select(self, name: str) -> dict[str, WebFamily]:
        """The families that a name stands for, by task name."""
        names = [f"{SUITE}/{each}" for each in NAMES] if name == SUITE else [name] * self.has(name)
        return {each: WebFamily(each, self._tasks.get(each)) for each in names}

    def open(self, name: str) -> None:
        """Raises `ValueError` if there is no such task, or if the package is missing."""
        for each in self.select(name):
            _check_name(each.partition("/")[2])
            if each in self._tasks:
                continue
            if not (folder := pages_folder()):
                raise ValueError(
                    "MiniWoB++ needs the miniwob extra; in a clone: pip install '.[miniwob]', "
                    "or else: pip install 'pixelgym[miniwob] @ git+URL'"
                )
            self._tasks[each] = _Task(f"{each}.html", str, _is_full_success, _start, folder=folder)


def _check_name(name: str) -> None:
    if name in LEFT_OUT:
        raise ValueError(f"{SUITE}/{name} is left out, because {LEFT_OUT[name]}; use another task")
    if name not in NAMES:
        close = " or ".join(f"{SUITE}/{each}" for each in difflib.get_close_matches(name, NAMES))
        remedy = f"try {close}" if close else f"use a name like {SUITE}/click-button"
        raise ValueError(f"MiniWoB++ has no task {name!r}; {remedy}")
