"""Text fields, and where each of their characters stands.

The desktop draws the focused field again over the window, so a key lays nothing out.
"""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Focus, Given, Inputs, SetValue, Several
from pixelgym_env.ui.kit.fonts import Font, wrap
from pixelgym_env.ui.kit.scene import Words
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect
from pixelgym_env.ui.text_editing import Selected

GUTTER = 10
"""The room for a scrollbar, at the right of a field of several lines."""
_CUES = "Press Enter", "Enter"


class Suggestion(NamedTuple):
    label: str
    text: str
    """The field's whole text once the suggestion is taken."""
    detail: str = ""
    effect: Effect | None = None
    """What taking the suggestion does, in place of setting the text."""


@dataclass(slots=True)
class Field:
    """Two fields with one id share their text, as a cell and the formula bar do."""

    id: str
    label: str
    """The control's name, which is not drawn."""
    value: str = ""
    hint: str = ""
    """What shows while the field is empty."""
    icon: str = ""
    lines: int = 1
    """With more than one line, text wraps and Enter breaks the line."""
    width: int = 200
    framed: bool = True
    autofocus: bool = False
    """Whether the field takes the focus when it appears."""
    select: tuple[int, int] | None = None
    """What is selected when the focus comes by Tab or by `autofocus`. The default is all of one
    line, and nothing at the start of several."""
    on_enter: Effect | None = None
    on_escape: Effect | None = None
    on_blur: Effect | None = None
    """What happens when a click or Tab takes the focus away."""
    on_key: Callable[[str], Effect | None] | None = None
    """Gets each key that is no character before the field does, and returns None to pass it on."""
    suggest: Callable[[str], Sequence[Suggestion]] | None = None
    eager: bool = True
    """Whether Enter takes the first suggestion. Tab always does."""
    passes_on: tuple[str, ...] = ()
    """Which of Tab and Enter go on to their usual work once they have taken a suggestion."""
    selects_on_click: bool = False
    """Whether the click that brings the focus selects the text, so that typing replaces it."""
    filters: bool = False
    """Whether the window is laid out again at each edit, for a field that filters a list."""
    is_search: bool = False
    """Whether the field says that it waits for Enter, while its text is not its `value`."""

    def searching(self, show: Callable[[str], Effect | None], results: str = "") -> "Field":
        """Make this a search field whose query is its `value`. Enter or leaving the field applies
        the text, and Escape clears it. Both keys move the focus to the control `results`."""
        leave, name, query = Focus(results) if results else None, self.id, self.value

        def left(inputs: Inputs) -> Effect | None:
            return show(text) if (text := inputs.text(name)) != query else None

        self.on_enter = Given(lambda inputs: Several(show(inputs.text(name)), leave))
        self.on_escape = Given(
            lambda _: Several(SetValue(name, ""), show("") if query else None, leave)
        )
        self.on_blur, self.is_search = Given(left), True
        return self

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        look = sketch.look
        return self.width, look.control + (self.lines - 1) * (look.body.height + 1)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), look = rect, sketch.look
        sketch.box(rect, "surface", "outline" if self.framed else None, look.radius * self.framed)
        left = 28 if self.icon else 8 if self.framed else 4
        if self.icon:
            sketch.icon((x + 7, y, 16, min(h, look.control)), self.icon, "muted", 14)
        top = 5 if self.lines > 1 else (h - look.body.height) // 2
        height = h - 10 if self.lines > 1 else look.body.height
        view = TextView(self, Rect(x + left, y + top, w - left - 5, height), look.body)
        text = sketch.value(self.id, self.value)
        offset = sketch.recall(f"offset {self.id}", 0) if self.lines > 1 else 0
        view.draw(sketch, Selected(text, 0, 0), offset, False)
        sketch.add(Control(rect, "textbox", self.label, None, self.id, True, widget=view))


def nearest_index(font: Font, text: str, lines: Sequence[tuple[int, int]], x: int, y: int) -> int:
    """The caret's index nearest to a point, from the top left of a text that is wrapped so."""
    start, end = lines[max(min(y // (font.height + 1), len(lines) - 1), 0)]
    edges = font.edges(text[start:end])
    return start + min(range(len(edges)), key=lambda index: abs(edges[index] - x))


class TextView(NamedTuple):
    """A field's text on the screen. An offset scrolls one line sideways, and several lines up."""

    field: Field
    rect: Rect
    font: Font

    @property
    def step(self) -> int:
        return self.font.height + 1

    def lines(self, text: str) -> list[tuple[int, int]]:
        if self.field.lines == 1:
            return [(0, len(text))]
        return wrap(self.font, text, self.rect.w - GUTTER - 2)

    def most_offset(self, text: str) -> int:
        if self.field.lines == 1:
            return max(self.font.width(text) + 2 - self.rect.w, 0)
        return max(len(self.lines(text)) * self.step - self.rect.h, 0)

    def place(self, text: str, index: int) -> Point:
        """Where a caret stands, from the top left of the whole text."""
        lines = self.lines(text)
        row = bisect_right(lines, (index, len(text))) - 1
        return Point(self.font.width(text[lines[row][0] : index]), row * self.step)

    def index_at(self, text: str, x: int, y: int) -> int:
        """The caret's index nearest to a point, from the top left of the whole text."""
        return nearest_index(self.font, text, self.lines(text), x, y)

    def index_under(self, text: str, point: Point, offset: int) -> int:
        x, y, is_line = point.x - self.rect.x, point.y - self.rect.y, self.field.lines == 1
        return self.index_at(text, x + offset * is_line, y + offset * (not is_line))

    def following(self, now: Selected, offset: int) -> int:
        """The nearest offset at which the caret shows."""
        x, y = self.place(now.text, now.caret)
        if self.field.lines == 1:
            offset = max(min(offset, x), x + 2 - self.rect.w)
        else:
            offset = max(min(offset, y), y + self.step - self.rect.h)
        return offset and min(offset, self.most_offset(now.text))

    def draw(self, sketch: Sketch, now: Selected, offset: int, is_focused: bool) -> None:
        rect, font, text = self.rect, self.font, now.text
        before, is_line = sketch.narrow(rect), self.field.lines == 1
        offset = offset and min(offset, self.most_offset(text))
        x, y = (rect.x - offset, rect.y) if is_line else (rect.x, rect.y - offset)
        if not text:
            sketch.text((x, y, rect.w, font.height), self.field.hint, font, "faint")
        elif is_line and not is_focused:
            sketch.text(rect, text, font)
        else:
            lines, (low, high), ink = self.lines(text), now.span, sketch.colors["ink"]
            first = 0 if is_line else offset // self.step
            for row in range(first, min(first + rect.h // self.step + 2, len(lines))):
                (start, end), top = lines[row], y + row * self.step
                if low < high and low <= end and start < high:
                    a, b = (
                        font.width(text[start : max(min(at, end), start)]) for at in (low, high)
                    )
                    sketch.box((x + a, top, max(b - a, 3), font.height), "highlight")
                line, left = text[start:end], x
                if len(line) > 200:
                    edges = font.edges(line)
                    skip = bisect_right(edges, offset * is_line) - 1
                    line, left = line[skip : skip + rect.w // 2], x + edges[skip]
                sketch.put(left, top, font.width(line), font.height, Words(line, font, ink))
            if (whole := len(lines) * self.step) > rect.h and not is_line:
                bar = rect.right - 6, rect.y + offset * rect.h // whole, 6, rect.h**2 // whole + 2
                sketch.box(bar, "outline", None, 3)
        if is_focused and self.field.is_search and text and text != self.field.value:
            room = rect.w - font.width(text) - 8
            if cue := next((each for each in _CUES if font.width(each) <= room), None):
                sketch.text(rect, cue, font, "faint", "right")
        if is_focused and now.anchor == now.caret:
            caret = self.place(text, now.caret)
            sketch.box((x + caret.x, y + caret.y + 1, 1, font.height - 2), "ink")
        sketch.clip = before
