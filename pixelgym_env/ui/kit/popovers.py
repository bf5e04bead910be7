"""A popover that lists options under a search field. `pages.Popover` takes any other body."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import combining, normalize

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Given, Inputs, Remember
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.pages import Popover
from pixelgym_env.ui.kit.scrolling import scroller
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

SEARCH = "picker search"
"""The id of a picker's field."""
_CURSOR = "picker cursor"
_MOST_ROWS = 8


class Option(NamedTuple):
    label: str
    effect: Effect | None
    mark: str = ""
    """An icon at the right, such as `check` for what is chosen."""
    lead: Widget | None = None
    """What stands before the label in 20 pixels, such as an avatar or an icon."""
    detail: str = ""
    """Muted text after the label, which shows if there is room."""


def folded(text: str) -> str:
    """The text without case and accents, as a search compares it."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in normalize("NFD", text) if not combining(c)).casefold()


@dataclass(slots=True)
class Picker:
    """Typing keeps the options that hold every word. The arrows move a highlight, which typing
    puts on the first option, and Enter takes the highlighted option."""

    hint: str
    options: Sequence[Option]
    create: Callable[[str], Option] | None = None
    """The last option while the search is no option's whole label, such as `Create "text"`."""

    def matching(self, text: str) -> list[Option]:
        words = folded(text).split()
        found = list(self.options)
        for word in words:
            found = [each for each in found if word in folded(each.label)]
        exact = [each for each in found if folded(each.label).split() == words]
        if self.create and words and not exact:
            found.append(self.create(" ".join(text.split())))
        return exact + [each for each in found if each not in exact]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        """The height does not follow the search, so that the popover stays where it is."""
        look, rows = sketch.look, max(len(self.options), 1)
        return room, look.control + 6 + min(rows * look.row, (2 * _MOST_ROWS + 1) * look.row // 2)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), look = rect, sketch.look
        text, held = sketch.value(SEARCH, ""), sketch.recall(_CURSOR, None)
        found = self.matching(text)

        def cursor(typed: str, count: int) -> int:
            at = held[2] if held and held[:2] == (self.hint, typed) else 0 if typed.strip() else -1
            return min(at, count - 1)

        def entered(inputs: Inputs) -> Effect | None:
            now = self.matching(typed := inputs.text(SEARCH))
            return now[at].effect if (at := cursor(typed, len(now))) >= 0 else None

        def pressed(key: str) -> Effect | None:
            step = {"ArrowUp": -1, "ArrowDown": 1}.get(key)
            to = max(cursor(text, len(found)) + (step or 0), 0)
            return Remember(_CURSOR, (self.hint, text, to)) if step else None

        field = Field(SEARCH, self.hint, "", self.hint, "search", autofocus=True, filters=True)
        field.on_enter, field.on_key = Given(entered), pressed
        field.arrange(sketch, Rect(x, y, w, look.control))
        area, at = Rect(x, y + look.control + 6, w, h - look.control - 6), cursor(text, len(found))
        follow = ((text, at), Rect(0, at * look.row, 1, look.row)) if at >= 0 else None
        region = scroller(sketch, f"picker {self.hint}", area, (1, len(found) * look.row), follow)
        if not found:
            sketch.text(area._replace(h=look.row), "No matches", None, "muted", "center")
        before, top = sketch.narrow(region.view), area.y - region.offset[1]
        sketch.around += (region.id,)
        for index, option in enumerate(found):
            row = Rect(x, top + index * look.row, region.view.w, look.row)
            if row.meets(region.view):
                _draw(sketch, option, row, index == at)
            sketch.add(Control(row, "option", option.label, option.effect, tints=True))
        sketch.clip, sketch.around = before, region.outer


def _draw(sketch: Sketch, option: Option, rect: Rect, is_highlighted: bool) -> None:
    x, y, w, h = rect
    left, right = x + 6, x + w - 24
    if is_highlighted:
        sketch.box(rect, "selected", None, sketch.look.radius)
    if option.lead:
        option.lead.arrange(sketch, Rect(left, y + (h - 20) // 2, 20, 20))
        left += 28
    ink = "ink" if option.effect else "faint"
    left += sketch.text((left, y, right - left, h), option.label, None, ink) + 8
    if option.detail and right - left >= 30:
        sketch.text((left, y, right - left, h), option.detail, sized(sketch, -2), "muted", "right")
    if option.mark:
        sketch.icon((right + 4, y, 16, h), option.mark, "accent", 14)


def picker_popover(
    title: str, picker: Picker, cancel: Effect, anchor: str, width: int = 260
) -> Popover:
    """`anchor` is the name of the control that the popover opens at."""
    return Popover(title, picker, (), cancel, width, anchor=anchor)
