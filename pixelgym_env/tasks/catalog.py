"""The catalog of task families: ours, and those that other packages add.

A package adds a family as an entry point in the group `pixelgym.families`, named
`<family>-v<version>`. Versions live side by side. A bare name means the earliest version that is
installed, so a new version never changes what a task name means. A family's module is imported
only when the family is used.

The group `pixelgym.office` adds office families in the same way. They are in none of our suites.

An office family also has the name `office/NAME`, which is its only name if a plug-in has `NAME`.

A user's file gives families too, which are looked up by name but never listed; see `user_files`.
So does MiniWoB++.
"""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Protocol

from pixelgym_env import submodules
from pixelgym_env.actions import Viewport
from pixelgym_env.task import Family, Split
from pixelgym_env.tasks.miniwob import Miniwob
from pixelgym_env.tasks.office.family import REVISION, OfficeFamily
from pixelgym_env.tasks.suites import IN_THE_OFFICE, SUITES
from pixelgym_env.tasks.user_files import FileKind, UserFiles
from pixelgym_env.tasks.web import WebFamily, read_task_file

GROUP = "pixelgym.families"
OFFICE_GROUP = "pixelgym.office"
NAME = "[a-z][a-z0-9-]*"
_RESERVED = ("all", "grounding")


class ListedTemplate(Protocol):
    @property
    def summary(self) -> str: ...

    @property
    def tags(self) -> tuple[str, ...]: ...

    @property
    def needs(self) -> str:
        """The smallest action set that can win the template's tasks."""

    @property
    def splits(self) -> tuple[Split, ...]:
        """The splits in which the template occurs."""


class ListedFamily(Protocol):
    """What the tools know of any family."""

    @property
    def name(self) -> str: ...

    @property
    def version(self) -> int: ...

    @property
    def summary(self) -> str: ...

    @property
    def has_api(self) -> bool: ...

    @property
    def templates(self) -> Mapping[str, ListedTemplate]:
        """By full name."""

    def turns(self, split: Split) -> Sequence[str]:
        """A split's templates. A seed plays the one whose place is the seed modulo their number."""

    def step_limit(self, actions: str) -> int: ...


class Kind(NamedTuple):
    """What is known of a family before it is loaded."""

    name: str
    family_type: type[ListedFamily]
    defaults: Mapping[str, str]
    """The options whose defaults depend on the kind."""
    largest_viewport: Viewport
    revision: int | None = None
    """Set if the tasks are a preview, which may change while their versions do not."""


PROGRAM = Kind("program", Family, {"actions": "basic", "instruction": "banner"}, (1920, 1080))
OFFICE = Kind(
    "office", OfficeFamily, {"actions": "desktop", "instruction": "text"}, (2560, 1440), REVISION
)

WEB = Kind("web", WebFamily, OFFICE.defaults, OFFICE.largest_viewport)


def _read_schema(path: Path) -> Mapping[str, ListedFamily]:
    # The validator and the YAML parser are imported only for those who use a schema.
    from pixelgym_env.tasks.forms.family import family_from

    return {"": family_from(path)}


FILE_KINDS: list[FileKind[ListedFamily, Kind]] = [
    FileKind((".py",), WEB, read_task_file, stand_in=WebFamily),
    FileKind((".json", ".yaml", ".yml"), OFFICE, _read_schema),
]
"""The kinds of file that `task` takes."""


class Entry(NamedTuple):
    family: str
    version: int
    load: Callable[[], Any]
    kind: Kind = PROGRAM
    is_shadowed: bool = False
    """Whether a plug-in has the name of this office family."""

    @property
    def full_name(self) -> str:
        return f"{self.family}-v{self.version}"

    @property
    def env_id(self) -> str:
        words = f"{self.kind.name}-{self.family}" if self.is_shadowed else self.family
        return f"PixelGym/{words.title().replace('-', '')}-v{self.version}"


class Catalog(Mapping[str, ListedFamily]):
    """Families by task name: the bare name of an earliest version, or the full name of another."""

    def __init__(
        self,
        suites: Mapping[str, Sequence[str]],
        plug_ins: Iterable[EntryPoint],
        office_plug_ins: Iterable[EntryPoint] = (),
        file_kinds: Sequence[FileKind[ListedFamily, Kind]] = FILE_KINDS,
    ) -> None:
        self._files, self._miniwob = UserFiles(file_kinds), Miniwob()
        self.entries: dict[str, Entry] = {}
        self._loaded: dict[str, ListedFamily] = {}
        ours = {suite: [_our_entry(suite, n) for n in names] for suite, names in suites.items()}
        our_entries = [entry for entries in ours.values() for entry in entries]
        theirs = _plug_in_entries(plug_ins, {e.family for e in our_entries if e.kind is PROGRAM})
        taken = {*suites, *(e.family for e in our_entries)}
        for_office = _plug_in_entries(office_plug_ins, taken, OFFICE)
        latest_first = sorted([*our_entries, *theirs, *for_office], key=lambda e: -e.version)
        earliest = {(e.kind.name, e.family): e for e in latest_first}
        self._aliases: dict[str, str] = {}

        def add(entry: Entry) -> str:
            is_earliest = earliest[entry.kind.name, entry.family] is entry
            names = [entry.family] * is_earliest + [entry.full_name]
            if entry.kind is OFFICE:
                entry = entry._replace(is_shadowed=(PROGRAM.name, entry.family) in earliest)
                long_names = [f"{OFFICE.name}/{name}" for name in names]
                names = long_names if entry.is_shadowed else names + long_names
            self.entries[names[0]] = entry
            self._aliases |= dict.fromkeys(names, names[0])
            return names[0]

        self.suites = {suite: tuple(map(add, entries)) for suite, entries in ours.items()}
        """The task names of each of our suites."""
        added = [name for entry in theirs if (name := add(entry)) == entry.family]
        self.all = (*self.suites["classic"], *added)
        """What `task="all"` and `TASKS` mean: the classic suite, and each plug-in's bare name."""
        for entry in for_office:
            add(entry)

    def task_name(self, name: str) -> str | None:
        """The name under which the catalog lists a family, given any of its names."""
        if name in self.entries:
            return name
        in_file = list(self._unlisted(name))
        return in_file[0] if len(in_file) == 1 else self._aliases.get(name)

    def kind(self, name: str) -> Kind:
        if self.is_miniwob(name):
            return WEB
        return self._files.kind(name) or self.entries[self.task_name(name) or name].kind

    def is_file(self, name: str) -> bool:
        """Whether a name is that of a user's file, or of a family in one. This reads nothing."""
        return self._files.kind(name) is not None

    def is_miniwob(self, name: str) -> bool:
        """A plug-in called `miniwob` keeps its name, and so does a file in such a folder."""
        return self._miniwob.has(name) and name not in self.entries and not self.is_file(name)

    def _unlisted(self, name: str) -> Mapping[str, ListedFamily]:
        return (self._miniwob if self.is_miniwob(name) else self._files).select(name)

    def open_files(self, task: object) -> None:
        """Read the files in a `task` option, which may run their code, and find MiniWoB++'s.

        Call this only with what the user has just given, and never with a stored value.
        """
        names = str(task).split(",") if isinstance(task, str | PurePath) else task
        for name in names if isinstance(names, list | tuple | Mapping) else ():
            given = str(name).strip()
            (self._miniwob if self.is_miniwob(given) else self._files).open(given)

    def templates(self, suite: str = OFFICE.name) -> dict[str, str]:
        """The task name of the family of each of a suite's templates, by the template's name."""
        return {each: name for name in self.suites[suite] for each in self[name].templates}

    def holders(self, template: str) -> list[str]:
        """The task names of the versions of a family that have a template, from the earliest.

        No other family is loaded, so a broken plug-in is in the way only of its own templates.
        """
        family, entries = template.partition("/")[0], self.entries
        names = [
            n for n, entry in entries.items() if (entry.family, entry.kind) == (family, OFFICE)
        ]
        names.sort(key=lambda name: entries[name].version)
        return [name for name in names if template in self[name].templates]

    def select(self, name: str) -> tuple[str, ...]:
        """The task names that a family, a suite or a file stands for. Empty for any other name."""
        own = self.task_name(name)
        return (own,) if own else self.suites.get(name) or tuple(self._unlisted(name))

    def __getitem__(self, name: str) -> ListedFamily:
        if name not in self._loaded:
            if len(in_file := self._unlisted(name)) == 1:
                return next(iter(in_file.values()))
            entry = self.entries[self.task_name(name) or name]
            try:
                family = entry.load()
            except Exception as error:
                if entry.kind is PROGRAM and not isinstance(error, AttributeError | ImportError):
                    raise
                raise ValueError(f"the family {name!r} failed to load: {error}") from error
            is_of_kind = isinstance(family, entry.kind.family_type)
            if not is_of_kind or (family.name, family.version) != entry[:2]:
                what = "a Family" if entry.kind is PROGRAM else "an `office_family`"
                raise ValueError(
                    f"{entry.full_name!r} must be {what} of that name and version; give it "
                    f"name={entry.family!r} and version={entry.version}"
                )
            self._loaded[name] = family
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.task_name(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    def program(self, name: str) -> Family:
        """A family that is written with the toolkit. Any other name raises `ValueError`."""
        if name not in self:
            raise ValueError(f"{name!r} is not installed; use one of {', '.join(self.all)}")
        if not isinstance(family := self[name], Family):
            remedy = f"use one of {', '.join(self.all)}"
            what = "a web task" if isinstance(family, WebFamily) else "an office family"
            raise ValueError(f"{name!r} is {what}, and has no toolkit screens; {remedy}")
        return family


def _our_entry(suite: str, full_name: str) -> Entry:
    family, _, version = full_name.rpartition("-v")
    module = (family if int(version) <= 1 else full_name).replace("-", "_")
    kind = OFFICE if suite in IN_THE_OFFICE else PROGRAM
    return Entry(family, int(version), partial(_load_ours, f"{suite}.{module}"), kind)


def _load_ours(module: str) -> object:
    return submodules.load(str(__package__), module).FAMILY


def _plug_in_entries(
    points: Iterable[EntryPoint], taken: set[str], kind: Kind = PROGRAM
) -> list[Entry]:
    entries: dict[str, Entry] = {}
    for point in sorted(points, key=lambda each: each.name):
        found = re.fullmatch(rf"({NAME})-v(\d+)", point.name)
        if found and found[1] not in (*taken, *_RESERVED) and point.name not in entries:
            entries[point.name] = Entry(found[1], int(found[2]), point.load, kind)
        else:
            remedy = "give it a name of its own, such as my-task-v1"
            warnings.warn(f"the family {point.name!r} is ignored; {remedy}", stacklevel=1)
    return list(entries.values())


FAMILIES = Catalog(SUITES, entry_points(group=GROUP), entry_points(group=OFFICE_GROUP))
CLASSIC = FAMILIES.suites["classic"]
