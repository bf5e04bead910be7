"""Web tasks as families, and the Python files that hold them."""

import ast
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
    """Run a file, and return its `TASKS`. Raises `ValueError` for any fault in it.

    Their version is a hash of the file's code, so that runs of different tasks never mix.
    """
    source = path.read_bytes()
    tasks = getattr(_imported(path, source), "TASKS", None)
    if not isinstance(tasks, Mapping) or not tasks:
        raise ValueError(f"{path} has no tasks; define {_SHAPE}")
    for name, task in tasks.items():
        if not (isinstance(name, str) and re.fullmatch(PART, name)):
            raise ValueError(f"{path} has a task called {name!r}; name it like add-item")
        if not isinstance(task, WebTask):
            raise ValueError(f"in {path}, {name!r} is {reprlib.repr(task)}; define {_SHAPE}")
    version = digest(ascii(_outline(ast.parse(source)))) % 10**12
    return {name: WebFamily(name, task, version) for name, task in tasks.items()}


def _outline(node: object) -> object:
    """A syntax tree as lists. Empty fields are left out, because each Python adds some."""
    if isinstance(node, ast.AST):
        fields = [(name, each) for name, each in ast.iter_fields(node) if each not in (None, [])]
        return [type(node).__name__, *((name, _outline(each)) for name, each in fields)]
    return [*map(_outline, node)] if isinstance(node, list) else node


def _imported(path: Path, source: bytes) -> ModuleType:
    """Run the file under a name of its own. While it loads, it can import its neighbours."""
    module = ModuleType(f"pixelgym_tasks_{digest(str(path)):x}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.insert(0, folder := str(path.parent))
    try:
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = "".join(
            [f", line {each.lineno}" for each in frames if each.filename == str(path)][-1:]
        )
        raise ValueError(f"{path}{line} failed to load: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(folder)
    return module
