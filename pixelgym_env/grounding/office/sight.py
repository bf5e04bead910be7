"""What a viewer can see of the desktop: its lines of text, its icons and its controls.

A description must rest on things that show whole. It must also fit nothing else, and there a thing
counts if any of it shows, even dimmed or cut short.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from pixelgym_env.tasks.office.desktop import screen
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.kit.controls import CONTAINERS, Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.fonts import ELLIPSIS, Font
from pixelgym_env.ui.kit.menus import is_usable
from pixelgym_env.ui.kit.popovers import folded
from pixelgym_env.ui.kit.scene import Box, Glyph, Image, Mark, Polygon, Words, box_of
from pixelgym_env.ui.kit.sketch import Pane
from pixelgym_env.ui.page import Rect

_PADDING = 2
"""A line's box is higher than its letters, so this much of its top and bottom may be hidden."""
_THIN = 3
"""A box that is no thicker, such as a rule or the caret, hides nothing."""
_GRIPS = ("separator", "scrollbar", "handle")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A text without the differences that a reader could overlook: case, accents and spacing."""
    return " ".join(folded(text).replace("_", " ").split()).rstrip(f"{ELLIPSIS}:")


class Line(NamedTuple):
    text: str
    rect: Rect
    pane: int
    is_whole: bool
    """Whether all that is drawn shows. The text may still have been cut with an ellipsis."""
    readings: tuple[str, ...]
    """The `plain` forms of the text, and of each piece of it that shows."""
    font: Font

    @property
    def is_quotable(self) -> bool:
        return self.is_whole and not {'"', ELLIPSIS} & set(self.text)

    @property
    def is_cut(self) -> bool:
        return not self.is_whole or self.text.endswith(ELLIPSIS)


class Icon(NamedTuple):
    name: str
    rect: Rect
    pane: int
    is_whole: bool


@dataclass(eq=False)
class Part:
    """A control of which something shows."""

    control: Control
    rect: Rect
    pane: int
    app: str
    """The application that owns the control, or "" for the desktop itself."""
    is_clear: bool
    """Whether the control shows whole, and a click would reach it."""
    is_enabled: bool
    effect: Effect | None
    """What a click does, where that does not depend on the point."""
    lines: list[Line]
    icons: list[Icon]

    @property
    def role(self) -> str:
        return self.control.role

    @property
    def name(self) -> str:
        return self.control.name

    @property
    def icon(self) -> str:
        """The icon of a button that shows one whole icon and no text, and otherwise ""."""
        is_tool = self.role == "button" and not self.lines and len(self.icons) == 1
        return self.icons[0].name if is_tool and self.icons[0].is_whole else ""

    def holds(self, thing: "Part | Line | Icon") -> bool:
        return thing is not self and thing.pane == self.pane and self.rect.holds(thing.rect.center)


class Sight:
    def __init__(self, desktop: Desktop) -> None:
        self.desktop, self.scene = desktop, screen.scene(desktop)
        self.panes = [pane for _, pane in desktop.panes]
        self.lines, self.icons = list[Line](), list[Icon]()
        placed = [(at, mark) for at, pane in enumerate(self.panes) for mark in pane.layer.marks]
        placed += [(self._pane_at(box_of(mark)), mark) for mark in self.scene.live]
        for index, pieces, is_whole in _showing([mark for _, mark in placed]):
            pane, mark = placed[index]
            if isinstance(shape := mark[6], Glyph):
                self.icons.append(Icon(shape.icon, box_of(mark), pane, is_whole))
            elif isinstance(shape, Words) and shape.text.strip():
                shown = () if is_whole else (_within(shape, mark[4], each) for each in pieces)
                readings = tuple(map(plain, (shape.text, *shown)))
                line = Line(shape.text, box_of(mark), pane, is_whole, readings, shape.font)
                self.lines.append(line)
        self._drawings = [
            Icon("drawing", box_of(mark), at, False)
            for at, mark in placed
            if type(mark[6]) is Polygon
        ]
        self.parts = [part for at in range(len(self.panes)) for part in self._parts(at)]
        self._by_roles: dict[tuple[str, ...], list[Part]] = {}

    def _pane_at(self, rect: Rect) -> int:
        return max(at for at, pane in enumerate(self.panes) if pane.layer.rect.holds(rect.center))

    def _parts(self, at: int) -> Iterator[Part]:
        app, pane = self.desktop.panes[at]
        controls = [c for c in pane.controls if c.box and c.role not in (*CONTAINERS, *_GRIPS)]
        boxes = [control.box for control in controls if control.box]
        lines = [each for each in self.lines if each.pane == at]
        icons = [each for each in self.icons if each.pane == at]
        inside = zip(_inside(boxes, lines), _inside(boxes, icons), strict=True)
        for control, box, (own_lines, own_icons) in zip(controls, boxes, inside, strict=True):
            if _remainder(box, (each.layer.solid for each in self.panes[at + 1 :])):
                # A table's rows may be wider than its window.
                is_whole = box == control.rect or (control.role, box.h) == ("row", control.rect.h)
                yield Part(
                    control,
                    box,
                    at,
                    app,
                    is_whole and self.is_reached(at, box),
                    *self._use(pane, control),
                    [lines[index] for index in own_lines],
                    [icons[index] for index in own_icons],
                )

    def _use(self, pane: Pane, control: Control) -> tuple[bool, Effect | None]:
        """Whether a control is enabled, and its effect."""
        if control.role == "menuitem":
            depth = int(pane.layer.name.removeprefix("menu "))
            entry = self.desktop.menus[depth].items[control.widget]
            return is_usable(entry), entry.effect
        return control.role != "button" or bool(control.press or control.on_click), control.press

    def is_reached(self, pane: int, rect: Rect) -> bool:
        """Whether no higher window, menu or dialog would take a click on any of a rectangle."""
        return not any(each.layer.rect.meets(rect) for each in self.panes[pane + 1 :])

    def with_role(self, *roles: str) -> list[Part]:
        if roles not in self._by_roles:
            self._by_roles[roles] = [each for each in self.parts if each.role in roles]
        return self._by_roles[roles]

    def reading(self, label: str) -> list[Line]:
        """The lines that read as this label, or that might if they were not cut short."""
        wanted = plain(label)
        cut = (line for line, _ in self._cut if any(_starts(wanted, r) for r in line.readings))
        return list(dict.fromkeys([*self._by_reading.get(wanted, ()), *cut]))

    def count(self, phrase: str) -> int:
        """In how many places the phrase stands or might stand, also inside or across lines."""
        wanted = plain(phrase)
        starts = (wanted[:end] for end in range(min(len(wanted), 4), len(wanted)))
        endings = tuple(f" {start.rstrip()}" for start in starts)
        cut = sum(
            wanted not in line.readings[0] and any(each.endswith(endings) for each in ends)
            for line, ends in self._cut
        )
        return self.text.count(wanted) + cut

    def icons_like(self, pattern: str) -> list[Icon]:
        names = filter(re.compile(pattern).fullmatch, self._by_icon)
        return [each for name in names for each in self._by_icon[name]]

    @cached_property
    def text(self) -> str:
        """All the lines, in the order in which they are drawn."""
        return " ".join(line.readings[0] for line in self.lines)

    @cached_property
    def _by_reading(self) -> dict[str, list[Line]]:
        found: dict[str, list[Line]] = {}
        for line in self.lines:
            for reading in line.readings:
                found.setdefault(reading, []).append(line)
        return found

    @cached_property
    def _by_icon(self) -> dict[str, list[Icon]]:
        found: dict[str, list[Icon]] = {}
        for icon in (*self.icons, *self._drawings):
            found.setdefault(icon.name, []).append(icon)
        return found

    @cached_property
    def _cut(self) -> list[tuple[Line, list[str]]]:
        return [(line, [f" {r}" for r in line.readings]) for line in self.lines if line.is_cut]


def _starts(label: str, reading: str) -> bool:
    return len(reading) > 2 and label.startswith(reading)


def _showing(marks: Sequence[Mark]) -> Iterator[tuple[int, list[Rect], bool]]:
    """For each text and icon that shows: its index, the pieces that show, and whether all does."""
    shapes = [mark[6] for mark in marks]
    left, top, right, bottom = np.array([mark[:4] for mark in marks]).T
    is_solid = np.array(
        [type(s) is Image or (type(s) is Box and s.fill is not None) for s in shapes]
    ) & (np.minimum(right - left, bottom - top) > _THIN)
    # These hide only some of what is under them, but enough to make it hard to read.
    is_busy = np.array([type(each) in (Words, Glyph, Polygon) for each in shapes])
    own = np.flatnonzero([type(each) in (Words, Glyph) for each in shapes])[:, None]
    meets = (left < right[own] - 1) & (right > left[own] + 1) & (np.arange(len(marks)) > own)
    meets &= (top < bottom[own] - 2 * _PADDING) & (bottom > top[own] + 2 * _PADDING)
    is_crossed, covers = (meets & is_busy).any(axis=1), meets & is_solid
    for row, (index, is_covered) in enumerate(zip(own[:, 0], covers.any(axis=1), strict=True)):
        *_, x, y, shape = mark = marks[index]
        if isinstance(shape, Words):
            core = Rect(x, y + _PADDING, shape.font.width(shape.text), shape.font.height - 4)
        else:
            assert isinstance(shape, Glyph)
            core = Rect(x, y, shape.size, shape.size).inset(1)
        later: list[int] = np.flatnonzero(covers[row]).tolist() if is_covered else []
        over = (box_of(marks[at]) for at in later)
        if pieces := _remainder(core.within(box_of(mark)), over):
            yield int(index), pieces, pieces == [core] and not is_crossed[row]


def _remainder(rect: Rect | None, covers: Iterable[Rect]) -> list[Rect]:
    pieces = [rect] if rect else []
    for cover in covers:
        pieces = [rest for piece in pieces for rest in piece.without(cover)]
    return pieces


def _within(words: Words, x: int, piece: Rect) -> str:
    """The characters of a line at `x` that stand wholly inside a piece of it."""
    edges = words.font.edges(words.text)
    return words.text[bisect_left(edges, piece.x - x) : bisect_right(edges, piece.right - x) - 1]


def _inside(boxes: Sequence[Rect], things: Sequence[Line | Icon]) -> list[list[int]]:
    """For each box, the indices of the things whose middles it holds."""
    x, y = np.array([each.rect.center for each in things]).reshape(-1, 2).T
    left, top, w, h = np.array(boxes).reshape(-1, 4).T[:, :, None]
    holds = (left <= x) & (x < left + w) & (top <= y) & (y < top + h)
    return [np.flatnonzero(row).tolist() for row in holds]
