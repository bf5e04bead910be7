"""The parts of a form, and the JSON that its controls' texts stand for."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from pixelgym_env.ui.kit.choices import ON

Place: TypeAlias = tuple[str | int, ...]
"""Where a part is in a form. A number is a row of a `Rows`."""
Texts: TypeAlias = dict[Place, str]
"""What the controls hold. A blank control is left out."""

ABSENT = object()
_NUMBER = re.compile(r"[+-]?(\d{1,24}(\.\d{0,24})?|\.\d{1,24})", re.ASCII)


@dataclass(frozen=True)
class Leaf:
    """One control."""

    kind: Literal["string", "integer", "number", "boolean", "choice"]
    names: tuple[str, ...]
    """The names of the properties on the way here, which suggest what the value is."""
    rules: Mapping[str, Any]
    """The schema's keywords for this value."""
    accepts: Callable[[Any], bool]
    options: Mapping[str, Any] = field(default_factory=dict)
    """A choice's values, by what the screen calls them."""
    spare: str = ""
    """A valid text, for a draw that finds none."""

    def tidy(self, text: str) -> str:
        """The one spelling of a value, so that 12.50 and 12.5 are graded alike."""
        text = text.strip()
        if self.kind in ("integer", "number") and _NUMBER.fullmatch(text):
            plain = f"{Decimal(text):f}"
            plain = plain.rstrip("0").rstrip(".") if "." in plain else plain
            return "0" if plain == "-0" else plain
        return text

    def value(self, text: str) -> Any:
        """What is no number stays text, for the validator to refuse."""
        if self.kind in ("integer", "number") and _NUMBER.fullmatch(text):
            return float(text) if "." in text else int(text)
        return text == ON if self.kind == "boolean" else self.options.get(text, text)


@dataclass(frozen=True)
class Member:
    label: str
    part: "Part"
    is_required: bool
    note: str = ""


@dataclass(frozen=True)
class Group:
    """An object, or with `is_tuple` an array whose items have schemas of their own."""

    members: Mapping[str, Member]
    is_tuple: bool = False


@dataclass(frozen=True)
class Rows:
    """An array, or with `is_map` an object with free names. A map's row has `name` and `value`."""

    row: "Part"
    least: int
    most: int
    is_map: bool = False


Part: TypeAlias = Leaf | Group | Rows


def part_at(part: Part, place: Place) -> Part:
    for step in place:
        assert not isinstance(part, Leaf)
        part = part.row if isinstance(part, Rows) else part.members[str(step)].part
    return part


def leaves(part: Part) -> Iterator[Leaf]:
    if isinstance(part, Leaf):
        yield part
    else:
        for each in (
            [part.row] if isinstance(part, Rows) else [m.part for m in part.members.values()]
        ):
            yield from leaves(each)


def is_within(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == outer


def rows_in(texts: Mapping[Place, str], place: Place) -> list[int]:
    """The rows that are not blank."""
    return sorted({int(each[len(place)]) for each in texts if is_within(each, place)})


class Filled:
    """A form as it would be submitted.

    A blank row counts for nothing, and so does an optional part that is wholly blank. An empty
    checkbox is false if it is required, and otherwise absent.
    """

    def __init__(self, root: Group, texts: Mapping[Place, str]) -> None:
        self._given = {place: text for place, text in texts.items() if text.strip()}
        self._used = {place[:end] for place in self._given for end in range(len(place) + 1)}
        self.texts: Texts = {}
        """In the form's order, with tidy values, and the rows numbered from 0."""
        self.places: dict[Place, Place] = {}
        """The place in the form of each place in the JSON."""
        self.repeats: list[Place] = []
        """The names that a map has had already."""
        self.json = self._read(root, (), (), (), True)

    def _read(self, part: Part, place: Place, tidy: Place, at: Place, is_required: bool) -> Any:
        if not (is_required or place in self._used):
            return ABSENT
        self.places[at] = place
        if isinstance(part, Leaf):
            if place not in self._given:
                return False if part.kind == "boolean" else ABSENT
            self.texts[tidy] = part.tidy(self._given[place])
            return part.value(self.texts[tidy])
        if isinstance(part, Rows):
            return self._read_rows(part, place, tidy, at)
        found = {}
        for index, (key, member) in enumerate(part.members.items()):
            inner = (*place, key), (*tidy, key), (*at, index if part.is_tuple else key)
            found[key] = self._read(member.part, *inner, member.is_required)
        if part.is_tuple:
            return [None if each is ABSENT else each for each in found.values()]
        return {key: each for key, each in found.items() if each is not ABSENT}

    def _read_rows(self, part: Rows, place: Place, tidy: Place, at: Place) -> Any:
        rows = [*enumerate(rows_in(self._given, place))]
        if not part.is_map:
            return [self._read(part.row, (*place, r), (*tidy, n), (*at, n), True) for n, r in rows]
        found: dict[str, Any] = {}
        for number, row in rows:
            name = self._given.get((*place, row, "name"), "").strip()
            if not name or name in found:
                self.repeats.append((*place, row, "name"))
            self.texts[*tidy, number, "name"] = name
            inner = (*place, row, "value"), (*tidy, number, "value"), (*at, name)
            value = self._read(part_at(part.row, ("value",)), *inner, True)
            found[name] = None if value is ABSENT else value
        return found
