"""Families that come from a user's file, which `task` names by its path.

`PATH:NAME` is one family of a file that has several. `PATH` is all of them, or the only one.

A file of data is read whenever its name is looked up. A file of code is imported only by `open`,
which is called only with what the user has just asked for. The names in a stored run therefore
import nothing.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

F = TypeVar("F")
K = TypeVar("K")

PART = r"\w[\w.-]*"
"""What a family may be called inside its file."""


class FileKind(NamedTuple, Generic[F, K]):
    suffixes: tuple[str, ...]
    kind: K
    """The kind of the file's families."""
    read: Callable[[Path], Mapping[str, F]]
    """Returns the families by name, or the only one under "". A bad file raises `ValueError`."""
    stand_in: Callable[[str], F] | None = None
    """For a file of code: returns a family that cannot be played, for a name that is not open."""


class UserFiles(Generic[F, K]):
    def __init__(self, kinds: Sequence[FileKind[F, K]]) -> None:
        self._kinds = kinds
        self._read: dict[Path, tuple[tuple[int, int], Mapping[str, F]]] = {}

    def kind(self, name: str) -> K | None:
        """None unless the name is a file's. This reads nothing."""
        found = self._split(name)
        return found[0].kind if found else None

    def open(self, name: str) -> None:
        """Read the file that the user has named, unless it is unchanged since it was last read."""
        if found := self._split(name):
            self._refresh(*found[:2])

    def select(self, name: str) -> dict[str, F]:
        """The families that a name stands for, by task name. Empty unless the name is a file's.

        Raises `ValueError` if the file is bad, or lacks the family.
        """
        if not (found := self._split(name)):
            return {}
        file_kind, path, part = found
        if not file_kind.stand_in:
            self._refresh(file_kind, path)
        elif Path(path).absolute() not in self._read:
            return {name: file_kind.stand_in(name)}
        families = self._read[Path(path).absolute()][1]
        named = {f"{path}:{each}" if each else path: families[each] for each in families}
        if part and part not in families:
            raise ValueError(f"{path} has no task {part!r}; use one of {', '.join(named)}")
        return {name: families[part]} if part else named

    def _split(self, name: str) -> tuple[FileKind[F, K], str, str] | None:
        if "." not in name:
            return None
        head, _, tail = name.rpartition(":")
        for path, part in [(head, tail)] * bool(re.fullmatch(PART, tail)) + [(name, "")]:
            for file_kind in self._kinds:
                if path.lower().endswith(file_kind.suffixes):
                    return file_kind, path, part
        return None

    def _refresh(self, file_kind: FileKind[F, K], name: str) -> None:
        if not (path := Path(name).absolute()).is_file():
            raise ValueError(f"there is no file {path}; correct the path")
        status = path.stat()
        stamp = status.st_mtime_ns, status.st_size
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, file_kind.read(path)
