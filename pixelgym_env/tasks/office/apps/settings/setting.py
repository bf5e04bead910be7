"""What a setting and a page of settings are, and short ways of declaring them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from datetime import date
from typing import Any, NamedTuple
from zlib import crc32

from pixelgym_env.tasks.office.apps.settings.records import Option
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.preferences import Preferences
from pixelgym_env.tasks.office.store import Store


class Shape(NamedTuple):
    """What a text must look like, and what to tell the user if it does not."""

    pattern: str
    advice: str


@dataclass(frozen=True)
class Setting:
    kind: Any = field(repr=False)
    attribute: str = field(repr=False)
    key: int = field(repr=False)
    """The record's id, or 0 for a setting that each record of a list has."""
    label: str = field(compare=False)
    control: str = field(compare=False, repr=False)
    """`switch`, `select`, `slider`, `text`, `fact`, `button`, or one that has a gallery under
    its row: `accent`, `wallpaper` or `usage`."""
    _: KW_ONLY
    hint: str = field(default="", compare=False, repr=False)
    words: str = field(default="", compare=False, repr=False)
    """Other words by which a search finds the setting."""
    choices: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """A select's or a gallery's values, by their labels."""
    steps: range = field(default=range(0), compare=False, repr=False)
    unit: str = field(default="", compare=False, repr=False)
    shape: Shape | None = field(default=None, compare=False, repr=False)
    default: Any = field(default=None, compare=False, repr=False)
    """What Reset gives. With None, the setting has no Reset."""
    needs: "Setting | None" = field(default=None, compare=False, repr=False)
    """The switch that must be on for this setting to be changed."""

    def of(self, kind: type, attribute: str) -> "Setting":
        """The same setting as a field of another kind of record than `Option`."""
        key = 1 if kind in (Preferences, Formats) else 0
        return replace(self, kind=kind, attribute=attribute, key=key, default=None)

    def read(self, store: Store, key: int = 0) -> Any:
        return getattr(store[self.kind][self.key or key], self.attribute)

    @property
    def values(self) -> Sequence[Any]:
        """All that a switch, a select, a gallery or a slider can hold."""
        return (False, True) if self.control == "switch" else self.steps or [*self.choices.values()]

    def text(self, value: Any, written: Formats) -> str:
        if value is None and self.attribute == "last_used":
            return "Never"
        if isinstance(value, date):
            return written.date(value)
        if self.choices:
            return next((label for label, own in self.choices.items() if own == value), value)
        if isinstance(value, bool):
            return "On" if value else "Off"
        return f"{value:,}{self.unit}" if isinstance(value, int) else value or ""


def _option(label: str, control: str, **more: Any) -> Setting:
    """An option's id follows from its label, so that it stays when others are added."""
    return Setting(Option, "value", crc32(label.encode()) % 100_000 + 1, label, control, **more)


def switch(label: str, hint: str = "", words: str = "", on: bool = False) -> Setting:
    return _option(label, "switch", hint=hint, words=words, default=on)


def select(label: str, hint: str, words: str, choices: str | Mapping[str, Any]) -> Setting:
    """Choices that are their own labels are given as `One|*Two`, where * marks the default."""
    if not isinstance(choices, str):
        return _option(label, "select", hint=hint, words=words, choices=choices)
    labels = choices.replace("*", "").split("|")
    default = labels[choices.partition("*")[0].count("|")] if "*" in choices else labels[0]
    listed = {each: each for each in labels}
    return _option(label, "select", hint=hint, words=words, choices=listed, default=default)


def slider(
    label: str, hint: str, words: str, steps: range = range(0, 101, 5), unit: str = "%"
) -> Setting:
    middle = steps[len(steps) // 2]
    return _option(label, "slider", hint=hint, words=words, steps=steps, unit=unit, default=middle)


def text(label: str, hint: str, shape: Shape, words: str = "") -> Setting:
    return _option(label, "text", hint=hint, words=words, shape=shape)


def fact(label: str, unit: str = "", words: str = "") -> Setting:
    return _option(label, "fact", unit=unit, words=words)


def button(label: str, hint: str) -> Setting:
    return _option(label, "button", hint=hint)


def under(parent: Setting, *children: Setting) -> list[Setting]:
    """A switch, and the settings that are greyed out while it is off."""
    return [parent, *(replace(each, needs=parent) for each in children)]


class Listing(NamedTuple):
    """The table of records that fills a page below its settings."""

    kind: Any
    noun: str
    columns: Sequence[tuple[str, Setting, int]]
    """The title, the setting and the width of each column after the name."""
    opens: str = ""
    """The page of one record."""
    keeps: tuple[str, bool] | None = None
    """A field, and the value that it has in the records that are listed."""
    removal: str = ""
    """The verb for removing records, if they can be removed here."""
    form: Sequence[Setting] = ()
    """What the dialog for a new record asks, if records can be added here."""
    is_off: Callable[[Preferences], bool] | None = None
    """Whether the radio is off that finds these records."""


@dataclass(frozen=True, eq=False)
class Topic:
    """A page. A page that has a `kind` shows one record, and is titled after it."""

    name: str
    title: str
    icon: str
    parent: str
    hint: str = ""
    sections: Mapping[str, Sequence[Setting | str]] = field(default_factory=dict)
    """By heading. A text in place of a setting names a page to link to."""
    listing: Listing | None = None
    kind: Any = None
    words: str = ""
    """Other words by which a search finds the page."""

    @property
    def settings(self) -> list[Setting]:
        return [s for section in self.sections.values() for s in section if isinstance(s, Setting)]
