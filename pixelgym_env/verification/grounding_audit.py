"""A second reader of the office's grounding instructions, to check that each has one answer.

The generator works from a control to its words, and finds what is hidden by geometry. This reader
works from the words to every place that fits them, and finds what is hidden by comparing each glyph
with the screenshot. The two share only the tables of looks and purposes.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pixelgym_env.actions import Point
from pixelgym_env.backends import Frame
from pixelgym_env.grounding.items import Bounds
from pixelgym_env.grounding.office.looks import LOOKS
from pixelgym_env.grounding.office.purposes import PURPOSES
from pixelgym_env.tasks.office.desktop import screen
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.fonts import Coverage
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.fonts import icon_coverage
from pixelgym_env.ui.kit.scene import Glyph, Words, box_of
from pixelgym_env.ui.page import Rect

_LEGIBLE = 0.7
"""The least correlation between a glyph and the pixels at its place."""
_ALIKE = 0.9
"""The correlation above which two icons could be taken for each other."""
_HIDDEN = "\N{FULL BLOCK}"
_HOLDERS = ("row", "listitem", "treeitem", "columnheader")
_IN_HOLDER = re.compile(
    r'(.+) (?:(?:in the row for|in the row with|on the card|of the item) "(.+)"'
    r'|next to "(.+)"|in the "(.+)" column heading)'
)


class Seen(NamedTuple):
    """A text, an icon or a control on the screen."""

    what: str
    layer: int
    rect: Rect
    edges: tuple[int, ...] = ()


class Reader:
    def __init__(self, desktop: Desktop, frame: Frame) -> None:
        self._desktop, self._scene = desktop, screen.scene(desktop)
        # The margin lets a glyph stand partly off the screen.
        self._grey = np.pad(frame.sum(axis=2, dtype=np.float64), ((0, 64), (0, 4096)))
        self._texts, self._icons = list[Seen](), list[Seen]()
        layers = self._scene.layers
        marks = [(at, mark) for at, layer in enumerate(layers) for mark in layer.marks]
        marks += [(self._layer_at(box_of(mark).center), mark) for mark in self._scene.live]
        # The focused field is drawn twice, and so is a window under one with the same layout.
        for at, (*_, x, y, shape) in {(*m[4:6], m[6][:1]): (at, m) for at, m in marks}.values():
            if isinstance(shape, Words) and shape.text.strip() and min(x, y) >= 0:
                edges, cover = shape.font.edges(shape.text), shape.font.coverage(shape.text)
                shows = self._matches(cover, x, y, edges)
                pairs = zip(shape.text, shows, strict=True)
                read = "".join(c if ok or c == " " else _HIDDEN for c, ok in pairs)
                rect = Rect(x, y, edges[-1], shape.font.height)
                if 2 * read.count(_HIDDEN) < len(read) or re.search(r"\w{3}", read):
                    self._texts.append(Seen(read.lower(), at, rect, tuple(edges)))
            elif isinstance(shape, Glyph) and min(x, y) >= 0:
                cover, side = icon_coverage(shape.icon, shape.size), shape.size
                if self._matches(cover, x, y, [0, side])[0]:
                    self._icons.append(Seen(shape.icon, at, Rect(x, y, side, side)))

    def fault(self, instruction: str, target: Bounds | None) -> str | None:
        """What is wrong with an example, or None if its words fit its target and nothing else."""
        places = [each.rect.center for each in self.places(instruction)]
        if stray := [each for each in places if not (target and target.holds(each))]:
            return f"the words also fit {tuple(stray[0])}"
        return "the words fit nothing that shows" if target and not places else None

    def places(self, instruction: str) -> list[Seen]:
        order = instruction.removesuffix(".").removeprefix("Click the control that lets you ")
        if order.startswith("Click "):
            return list(self._named(order.removeprefix("Click ")))
        return list(self._serving(order[0].lower() + order[1:]))

    def _matches(self, cover: Coverage, x: int, y: int, edges: list[int]) -> list[bool]:
        """Whether each glyph, between these edges, stands on the screenshot in any colour."""
        ours = cover.astype(np.float64)
        theirs = self._grey[y : y + len(ours), x : x + ours.shape[1]]
        if theirs.shape != ours.shape:
            return [False] * (len(edges) - 1)
        # Rows without ink may hold an underline, a rule or the next line's background.
        rows = ours.any(axis=1)
        rows |= np.roll(rows, 1)
        ours, theirs = ours[rows], theirs[rows]
        products = np.array([ours, theirs, ours * ours, theirs * theirs, ours * theirs]).sum(axis=1)
        sums = np.diff(np.pad(products, ((0, 0), (1, 0))).cumsum(axis=1)[:, edges])
        (a, b, aa, bb, ab), n = sums, np.diff(edges) * len(ours)
        spread = (n * aa - a * a) * (n * bb - b * b)
        return list((spread > 0) & ((n * ab - a * b) ** 2 >= _LEGIBLE**2 * spread))

    def _layer_at(self, point: Point) -> int:
        return max(at for at, each in enumerate(self._scene.layers) if each.rect.holds(point))

    def _controls(self, *roles: str) -> Iterator[Seen]:
        """The controls whose middles nothing solid covers."""
        layers = self._scene.layers
        for at, layer in enumerate(layers):
            for box, role, name in layer.targets:
                if role in roles and not any(e.solid.holds(box.center) for e in layers[at + 1 :]):
                    yield Seen(name, at, box)

    def _lines(self, label: str) -> list[Seen]:
        """The lines that read as a label, where hidden letters and an ellipsis could be any."""

        def fits(read: str) -> bool:
            is_cut = (start := read.rstrip(f"{_HIDDEN}… ")) != read
            # The caret stands on the first letter of a focused field's hint.
            is_same = read in (wanted, _HIDDEN + wanted[1:]) and read != _HIDDEN
            return is_same or (is_cut and len(start) > 3 and wanted.startswith(start))

        wanted = label.lower()
        return [each for each in self._texts if fits(each.what.strip().rstrip(":"))]

    def _phrases(self, phrase: str) -> Iterator[Seen]:
        """Each place where a phrase starts, even if it goes on in the next line."""
        for at, line in enumerate(self._texts):
            joined = " ".join(each.what.strip() for each in self._texts[at + 1 : at + 5])
            found = re.finditer(re.escape(phrase.lower()), f"{line.what.rstrip()} {joined}")
            for start, end in (each.span() for each in found if each.start() < len(line.what)):
                left, right = (line.edges[min(e, len(line.edges) - 1)] for e in (start, end))
                yield line._replace(rect=line.rect._replace(x=line.rect.x + left, w=right - left))

    def _named(self, words: str) -> Iterator[Seen]:
        if held := _IN_HOLDER.fullmatch(words):
            anchors = self._phrases(held[2]) if held[2] else self._lines(held[3] or held[4])
            for anchor in anchors:
                yield from self._in_holder(held[1], anchor)
        elif scoped := re.fullmatch(r"(.+) in the (open menu|dialog|\w+ window)", words):
            name = scoped[2].removeprefix("open ").removesuffix(" window").lower()
            layers = self._scene.layers
            yield from (e for e in self._named(scoped[1]) if name in layers[e.layer].name.split())
        elif beside := re.fullmatch(r"the button just to the (left|right) of (.+)", words):
            for icon in self._named(beside[2]):
                yield from self._next_to(icon, ("button",), 1 if beside[1] == "right" else -1)
        elif field := re.fullmatch(
            r'the (text box|drop-down list|switch|slider) \w+ "(.+)"', words
        ):
            role = {"text box": "textbox", "drop-down list": "select"}.get(field[1], field[1])
            for label in self._lines(field[2]):
                yield from self._under(label, role) or self._next_to(label, (role,), 1)
        elif cell := re.fullmatch(r"(?:cell|the cell in column) ([A-Z]+)(?:, row )?(\d+)", words):
            yield from self._cell(cell[1], cell[2])
        elif day := re.fullmatch(r"(\d+) (.+) in the small calendar", words):
            for title in self._lines(day[2]):
                month = Rect(title.rect.x - 8, title.rect.bottom, 240, 190)
                yield from _within(self._lines(day[1]), title._replace(rect=month))
        elif content := re.fullmatch(
            r'the (?:row for|card|item|event|text|words?|cell that shows) "(.+)"', words
        ):
            yield from self._phrases(content[1])
        elif label_in := re.search(r'"(.+)"', words):
            yield from self._lines(label_in[1])
        elif words == "the checkbox":
            yield from self._controls("checkbox")
        else:
            yield from (each for each in self._icons if _looks_like(each.what, words))

    def _in_holder(self, words: str, anchor: Seen) -> Iterator[Seen]:
        """An anchor outside any row is itself a place, as a viewer might settle for it."""
        layer = self._scene.layers[anchor.layer]
        boxes = [t.box for t in layer.targets if t.role in _HOLDERS]
        box = next((each for each in boxes if each.holds(anchor.rect.center)), None)
        if not box:
            yield anchor
        elif column := re.fullmatch(r'the cell under "(.+)"|the "(.+)" cell', words):
            for each in self._lines(column[1] or column[2]):
                if any(_within([each], head) for head in self._controls("columnheader")):
                    yield each._replace(rect=each.rect._replace(y=box.y, h=box.h))
        else:
            yield from _within(list(self._named(words)), anchor._replace(rect=box))

    def _next_to(self, start: Seen, roles: tuple[str, ...], way: int) -> list[Seen]:
        """The nearest control that is level with something, on one side of it."""
        x, y = start.rect.center
        level = [
            each
            for each in self._controls(*roles)
            if each.layer == start.layer and each.rect.y - 12 <= y <= each.rect.bottom + 2
            if not each.rect.x <= x < each.rect.right and (each.rect.x - x) * way > 0
        ]
        return sorted(level, key=lambda e: (abs(e.rect.center.y - y) > 10, e.rect.x * way))[:1]

    def _under(self, label: Seen, role: str) -> list[Seen]:
        below = Point(label.rect.x + 14, label.rect.bottom + 14)
        return [e for e in self._controls(role) if e.layer == label.layer and e.rect.holds(below)]

    def _cell(self, letter: str, number: str) -> Iterator[Seen]:
        def headings(label: str, role: str) -> list[Seen]:
            lines = self._lines(label)
            return [each for head in self._controls(role) for each in _within(lines, head)]

        yield from self._lines(letter + number)
        for column in headings(letter, "columnheader"):
            for row in headings(number, "rowheader"):
                yield column._replace(rect=column.rect._replace(y=row.rect.y, h=row.rect.h))

    def _serving(self, words: str) -> Iterator[Seen]:
        """The controls with a name for the purpose, and any others that have the same effect."""
        names = {key for key, purpose in PURPOSES.items() if purpose.words == words}
        if not names:
            raise ValueError(f"{words!r} is no instruction of the office's")
        shown = list(self._usable())

        def serves(app: str, control: Control) -> bool:
            name = "Volume" if control.name.startswith("Volume ") else control.name
            fits = control.role not in ("row", "link", "columnheader")
            return fits and bool({(app or "desktop", name), ("any", name)} & names)

        effects = [(app, effect) for app, control, effect, _ in shown if serves(app, control)]
        for app, control, effect, seen in shown:
            if serves(app, control) or (effect and (app, effect) in effects):
                yield seen

    def _usable(self) -> Iterator[tuple[str, Control, object, Seen]]:
        """Each control that has a legible text or icon, with its application and its effect."""
        for at, (app, pane) in enumerate(self._desktop.panes):
            drawn = [each for each in (*self._texts, *self._icons) if each.layer == at]
            for control in pane.controls:
                if control.box and _within(drawn, seen := Seen(control.name, at, control.box)):
                    effect = control.press
                    if control.role == "menuitem":
                        menu = self._desktop.menus[int(pane.layer.name.split()[1])]
                        effect = menu.items[control.widget].effect
                    if control.role not in ("region", "dialog", "list", "titlebar", "menu"):
                        yield app, control, effect, seen


def _within(things: list[Seen], holder: Seen) -> list[Seen]:
    return [e for e in things if e.layer == holder.layer and holder.rect.holds(e.rect.center)]


@cache
def _looks_like(icon: str, words: str) -> bool:
    meant = [name for name, look in LOOKS.items() if f"the {look.words}" == words]
    if not meant:
        raise ValueError(f"{words!r} is nothing that the office's instructions name")
    shapes = [icon_coverage(name, 16).ravel() for name in (icon, *meant)]
    return bool(np.asarray(np.corrcoef(shapes))[0, 1:].max() >= _ALIKE)
