"""Web tasks as families, and the Python files that hold them."""

import re
import reprlib
import sys
import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from pixelgym_env.task import Split, digest
from pixelgym_env.tasks.user_files import PART
from pixelgym_env.web import WebTask

_SHAPE = 'TASKS = {"name": WebTask(...)}'


@dataclass(frozen=True)
class WebFamily:
    name: str
    task: WebTask | None = None
    """None for a name in a stored run, whose file the user has not named."""
    version: int = 1
    summary: str = ""
    has_api: bool = False

    @property
    def templates(self) -> Mapping[str, Any]:
        return {}

    def turns(self, split: Split) -> Sequence[str]:
        return ()

    def step_limit(self, actions: str) -> int:
        return (self.task or WebTask).max_steps


def read_task_file(path: Path) -> dict[str, WebFamily]:
    """Run a file, and return its `TASKS`. Raises `ValueError` for any fault in it."""
    tasks = getattr(_imported(path), "TASKS", None)
    if not isinstance(tasks, Mapping) or not tasks:
        raise ValueError(f"{path} has no tasks; define {_SHAPE}")
    for name, task in tasks.items():
        if not (isinstance(name, str) and re.fullmatch(PART, name)):
            raise ValueError(f"{path} has a task called {name!r}; name it like add-item")
        if not isinstance(task, WebTask):
            raise ValueError(f"in {path}, {name!r} is {reprlib.repr(task)}; define {_SHAPE}")
    return {name: WebFamily(name, task) for name, task in tasks.items()}


def _imported(path: Path) -> ModuleType:
    """Run the file under a name of its own. While it loads, it can import its neighbours."""
    module = ModuleType(f"pixelgym_tasks_{digest(str(path)):x}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.insert(0, folder := str(path.parent))
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join(
            [f", line {each.lineno}" for each in frames if each.filename == str(path)][-1:]
        )
        raise ValueError(f"{path}{line} failed to load: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    return module
