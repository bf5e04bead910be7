"""Fields that name one or several of many things: a look-up field, and chips."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Given, Inputs, Item, Popup, Say, SetValue, Several
from pixelgym_env.ui.kit.fields import Field, Suggestion
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.layout import Flow
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_BUTTON = 24
_MOST_LISTED, _MOST_SUGGESTED = 200, 8


class Option(NamedTuple):
    label: str
    detail: str = ""
    """Shown beside the label, and searched too, such as a person's address."""
    key: int = 0


Options: TypeAlias = Callable[[], Sequence[Option]]
"""Called only when the user types or opens the list, so it may read a table that does not show."""


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """The text without case, accents or extra spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFD", text)
        text = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(text.casefold().split())


def matching(options: Sequence[Option], typed: str) -> list[Option]:
    """The options of which a word starts with the text. Labels that start with it come first."""
    if not (start := folded(typed)):
        return []
    found = [o for o in options if f" {start}" in f" {folded(o.label)} {folded(o.detail)}"]
    return sorted(found, key=lambda each: not folded(each.label).startswith(start))


def named(options: Sequence[Option], typed: str) -> Option | None:
    """The first option with this whole label, whatever its case and accents."""
    wanted = folded(typed)
    return next((each for each in options if folded(each.label) == wanted), None)


def split_names(options: Sequence[Option], typed: str) -> list[str]:
    """The names between commas or semicolons, unless the whole text is an option's label."""
    parts = [typed] if named(options, typed) else re.split("[,;]", typed)
    return [name for each in parts if (name := " ".join(each.split()))]


def _suggestions(options: Options, typed: str) -> list[Suggestion]:
    """A text that is already the one option's label needs no suggestion, so Enter can submit."""
    found = matching(options(), typed)
    if len(found) == 1 and found[0].label == typed:
        return []
    return [Suggestion(each.label, each.label, each.detail) for each in found[:_MOST_SUGGESTED]]


def _draw_with_list(
    sketch: Sketch, rect: Rect, field: Field, options: Options, taking: Callable[[str], Effect]
) -> None:
    """A field, and at its right a button that lists the options."""
    x, y, w, h = rect

    def items() -> list[Item]:
        listed = options()[:_MOST_LISTED]
        return [Item(o.label, taking(o.label), keys=o.detail) for o in listed] or [Item("None")]

    field.arrange(sketch, Rect(x, y, w - _BUTTON + 1, h))
    button, name = Rect(x + w - _BUTTON, y, _BUTTON, h), f"Choose {field.label.lower()}"
    sketch.box(button, "panel", "outline", sketch.look.radius)
    sketch.icon(button, "chevron-down", "muted", 14)
    control = Control(button, "button", name, Popup(items), tip=name, tints=True)
    control.keeps_editing = True
    sketch.add(control)


@dataclass(slots=True)
class Lookup:
    """A field that suggests options as the user types, with a button that lists them.

    Its value is text, which need not be an option: read it with `named`. The oracle fills it as it
    fills any field.
    """

    field: Field
    options: Options

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.field.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        self.field.suggest = partial(_suggestions, self.options)
        self.field.passes_on, self.field.selects_on_click = ("Tab",), True
        _draw_with_list(sketch, rect, self.field, self.options, partial(SetValue, self.field.id))


@dataclass(slots=True)
class RemovableChip:
    """A chip with a small button that takes it away. `tone` is one of `HUES`."""

    text: str
    remove: Effect
    tone: str = "blue"

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return fit(sized(sketch, -1), self.text, room - 30)[1] + 30, 22

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), name = rect, f"Remove {self.text}"
        sketch.box(rect, f"{self.tone}-soft", None, sketch.look.radius + 4)
        sketch.text((x + 8, y, w - 30, h), self.text, sized(sketch, -1), self.tone)
        button = Rect(x + w - 20, y + h // 2 - 9, 18, 18)
        sketch.icon(button, "x", self.tone, 12)
        sketch.add(Control(button, "button", name, self.remove, tip=name, tints=True))


@dataclass(slots=True)
class Chips:
    """A look-up field above the chips that it has added. The application keeps the choice.

    Enter adds the option that each name between commas is, or else first matches. The oracle adds
    one with `Use(on_change((*chosen, label)), {id: label})`, and removes one with no fills.
    """

    id: str
    label: str
    options: Options
    chosen: tuple[str, ...]
    on_change: Callable[[tuple[str, ...]], Effect]
    hint: str = ""
    icon: str = ""
    allows_new: bool = False
    """Whether a text that names no option becomes a chip as it is, as a new tag does."""
    tone: Callable[[str], str] = lambda label: "blue"

    def _left(self) -> list[Option]:
        return [each for each in self.options() if each.label not in self.chosen]

    def _adding(self, *labels: str) -> Effect:
        known = {*map(folded, self.chosen)}
        new = {folded(each): each for each in labels if folded(each) not in known}
        change = self.on_change((*self.chosen, *new.values())) if new else None
        return Several(SetValue(self.id, ""), change)

    def _suggested(self, typed: str) -> list[Suggestion]:
        found = matching(self._left(), typed)[:_MOST_SUGGESTED]
        return [Suggestion(o.label, o.label, o.detail, self._adding(o.label)) for o in found]

    def _entered(self, inputs: Inputs) -> Effect | None:
        if not (text := inputs.text(self.id)):
            return None
        options, labels = self.options(), list[str]()
        for typed in split_names(options, text):
            option = named(options, typed)
            if not option and not self.allows_new:
                option = next(iter(matching(self._left(), typed)), None)
            if not option and not self.allows_new:
                return Say(f'Nothing matches "{typed[:40]}". Choose from the list.', True)
            labels.append(option.label if option else typed)
        return self._adding(*labels)

    def _flow(self) -> Flow:
        chosen = self.chosen
        rests = (chosen[:at] + chosen[at + 1 :] for at in range(len(chosen)))
        pairs = zip(chosen, rests, strict=True)
        return Flow(*(RemovableChip(c, self.on_change(r), self.tone(c)) for c, r in pairs), gap=4)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        below = self._flow().measure(sketch, room)[1] + 4 if self.chosen else 0
        return room, sketch.look.control + below

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), line = rect, sketch.look.control
        field = Field(self.id, self.label, "", self.hint, self.icon, eager=False)
        field.suggest, field.on_enter = self._suggested, Given(self._entered)
        _draw_with_list(sketch, Rect(x, y, w, line), field, self._left, self._adding)
        self._flow().arrange(sketch, Rect(x, y + line + 4, w, h - line - 4))
