"""What a control does, as data. The desktop performs effects, and the oracle searches them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from pixelgym_env.ui.text_editing import Selected


class Effect:
    __slots__ = ()


class Clip(NamedTuple):
    """The clipboard. `load` is what an application copied beside the text, such as files."""

    text: str = ""
    load: object = None


class Inputs(NamedTuple):
    """What the user has entered in a window, at the moment when a control is used."""

    values: Mapping[str, str]
    clipboard: Clip
    editing: Selected | None = None
    """The focused field's text and selection."""

    def text(self, control: str) -> str:
        """A field's text, a select's or a radio group's option, or a slider's number."""
        return self.values.get(control, "")

    def checked(self, control: str) -> bool:
        return bool(self.values.get(control))


@dataclass(slots=True)
class Go(Effect):
    """Show another route in the same window."""

    route: Any


@dataclass(slots=True)
class Do(Effect):
    """Change the store. If the command is refused, a toast says why, and nothing else happens."""

    command: Any
    then: Any = None
    """The route to show afterwards, or a function from the new store to that route."""
    say: str = ""
    """A toast, which offers Undo if the command can be undone."""


@dataclass(slots=True)
class Given(Effect):
    """An effect that depends on what has been entered."""

    effect: Callable[[Inputs], Effect | None]


class Several(Effect):
    """Effects in order. A refused command stops those after it."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Effect | None) -> None:
        self.parts = [part for part in parts if part]


@dataclass(slots=True)
class Say(Effect):
    text: str
    is_error: bool = False


@dataclass(slots=True)
class Launch(Effect):
    """Bring an application's window to the front, and show a route in it if one is given."""

    app: str
    route: Any = None


@dataclass(slots=True)
class OpenRecord(Effect):
    """Show a record, such as a file, in the application that takes it."""

    record: Any
    otherwise: Effect | None = None
    """What to do if no application takes the record."""


@dataclass(slots=True)
class Undo(Effect):
    """Undo the application's latest command, or with `again`, redo the latest undone one."""

    again: bool = False


@dataclass(slots=True)
class Close(Effect):
    """Close the window."""


@dataclass(slots=True)
class Copy(Effect):
    clip: Clip


@dataclass(slots=True)
class SetValue(Effect):
    """Give a control a value. A focused field gets its caret at `caret`, or else at the end."""

    control: str
    value: str
    caret: int | None = None


@dataclass(slots=True)
class Focus(Effect):
    control: str


@dataclass(slots=True)
class EditKey(Effect):
    """Press an editing key, such as Ctrl+C, in the focused field."""

    key: str


@dataclass(slots=True)
class Remember(Effect):
    """Keep something that is only a matter of the view, such as an offset or a column's width."""

    name: str
    value: Any


@dataclass(slots=True)
class Item:
    """An entry of a menu. With no effect and no submenu it is greyed out."""

    label: str
    effect: Effect | None = None
    icon: str = ""
    keys: str = ""
    """The shortcut, such as `Ctrl+N`. In a menu bar it also works while the menu is closed."""
    checked: bool = False
    items: "Items" = ()
    tone: str = "muted"
    """The icon's colour."""
    panel: Any = None
    """On a menu's first entry: a widget that is drawn in place of the rows, as `dates.Month` is.
    It has `highlighting(index)` and `moved(index, arrow_key)`."""


Items: TypeAlias = Sequence[Item] | Callable[[], Sequence[Item]]
"""A menu's entries. A function is called only when the menu opens."""
DIVIDER = Item("")


def entries(items: Items) -> Sequence[Item]:
    return items() if callable(items) else items


@dataclass(slots=True)
class Popup(Effect):
    """Open a menu under the control."""

    items: Items
