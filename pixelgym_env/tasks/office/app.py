"""What an application is: records, commands that change them, a pure view, and the oracle's way."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple, TypeAlias

from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.store import Record, Seeder, Store
from pixelgym_env.ui.kit.effects import Clip, Effect
from pixelgym_env.ui.kit.pages import Page


class Refused(Exception):
    """A command cannot be done. The message is shown to the user, so it says what to do."""


@dataclass(frozen=True)
class Command:
    app: ClassVar[str]
    """The application in which the oracle does the command."""
    undo: ClassVar[Literal["undoable", "quiet", "final"]] = "undoable"
    """Undo passes over a `quiet` command, such as marking an opened message as read. A `final`
    command, such as sending, also empties the application's history."""

    def apply(self, store: Store) -> Store:
        """Returns the new store, or raises `Refused`."""
        raise NotImplementedError


class Context(NamedTuple):
    """What a view may depend on, beside the store and the route."""

    layout: int
    width: int
    height: int
    clipboard: Clip
    can_undo: bool
    can_redo: bool


@dataclass(frozen=True)
class See:
    """The goal that a text has stood on the screen, whole and uncovered, as part of a subject.

    A subject is what a widget says that it is about. A list's row is about `(kind, id)`.
    """

    app: str
    subject: Hashable
    text: str


@dataclass(frozen=True)
class Use:
    """Give controls the values in `fills`, and then use whatever has this effect: a button, a
    menu's entry, a shortcut, Enter in a field or a drop. Of a `Do`, only the command counts."""

    effect: Effect
    fills: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Pick:
    """Select exactly these rows of a list."""

    list_id: str
    keys: tuple[int, ...]


@dataclass(frozen=True)
class OpenRow:
    list_id: str
    key: int


@dataclass(frozen=True)
class Show:
    """Scroll a subject into view, in content that is laid out only where it shows."""

    subject: Hashable


@dataclass(frozen=True)
class Aim:
    """Scroll a subject into view and click it, or drag from it to another subject that shows."""

    subject: Hashable
    shift: bool = False
    count: int = 1
    to: Hashable = None


@dataclass(frozen=True)
class Press:
    """Press a key while a control has the focus, or type a whole text into it."""

    control: str
    key: str = ""
    text: str = ""


Step: TypeAlias = Use | Pick | OpenRow | Show | Aim | Press


def _not_benchmarked(store: Store, rows: int, layout: int) -> tuple[Store, Any]:
    raise ValueError("the benchmark needs many rows to show; give the application `crowded`")


@dataclass(frozen=True)
class App:
    name: str
    title: str
    icon: str
    tone: str
    seeders: Mapping[type, Seeder]
    """How to generate each kind of record that the application brings to the store."""
    layouts: int
    """How many layouts the usual splits have. `shifted` has one more, numbered `layouts`."""
    home: Callable[[Store, int], Any]
    """The route at which a window of a layout opens. A route is any immutable value."""
    view: Callable[[Store, Any, Context], Page]
    """The page for a route. Undo and other applications may have removed what a route names."""
    way: Callable[[Store, Any, Context, Any], Sequence[Step]]
    """Steps toward a command or a `See`, from any route. The oracle takes the first step that the
    screen and its action set offer, and then asks again. If no step is on offer, it cancels any
    dialog or editing, and failing that, opens the window afresh."""
    stray: Callable[[Store, Dice], Command]
    """A small change to some record, which the checks add to a win as a side effect."""
    crowded: Callable[[Store, int, int], tuple[Store, Any]] = _not_benchmarked
    """For the benchmark, from a number of rows and a layout: a store, and a route to the rows."""
    opens: Callable[[Store, Record, int], Any] = lambda store, record, layout: None
    """The route that shows a record of another application, or None."""
