"""Checks that the text on one of the office's screens can be read."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.kit.elements import unhidden
from pixelgym_env.ui.kit.fonts import Font
from pixelgym_env.ui.kit.scene import Glyph, Mark, Words, box_of
from pixelgym_env.ui.kit.sketch import Pane
from pixelgym_env.ui.page import Rect

_LEADING = 3
"""The blank rows at the top and the bottom of a line of text."""


def illegible(desktop: Desktop) -> Iterator[str]:
    """Text that overlaps other text or an icon, or is cut off where nothing scrolls to the rest."""
    for _, pane in desktop.panes:
        yield from illegible_in(pane)


def illegible_in(pane: Pane) -> Iterator[str]:
    # Finding the covered text is slow, and can only take faults away.
    if next(_faults(pane, pane.layer.marks), ""):
        yield from _faults(pane, unhidden(pane.layer.marks))


def _faults(pane: Pane, marks: Iterable[Mark]) -> Iterator[str]:
    inks: list[tuple[int, int, int, int, str]] = []
    for mark in marks:
        left, top, right, bottom, x, y, words = mark
        if not isinstance(words, Words):
            continue
        width, is_drawn = _measured(words.font, words.text)
        x1, y0, y1 = x + width, y + _LEADING, y + words.font.height - _LEADING
        if width and not (left <= x and top <= y0 and x1 <= right and y1 <= bottom):
            if not _scrolls(pane, box_of(mark), Rect(x, y0, width, y1 - y0)):
                yield f"{words.text!r} is cut off at {tuple(box_of(mark))}"
            x, y0, x1, y1 = max(x, left), max(y0, top), min(x1, right), min(y1, bottom)
        if not is_drawn:
            yield f"{words.text!r} has a character that the fonts lack"
        if x < x1 and y0 < y1:
            inks.append((y0, y1, x, x1, words.text))
    inks.sort()
    for index, (y0, y1, x0, x1, text) in enumerate(inks):
        for _, _, left, right, other in inks[index + 1 : bisect_left(inks, (y1,))]:
            if left < x1 and x0 < right:
                yield f"{text!r} overlaps {other!r} at {(x0, y0, x1 - x0, y1 - y0)}"
    tallest = max((y1 - y0 for y0, y1, *_ in inks), default=0)
    for mark in pane.layer.marks:
        if isinstance(mark[6], Glyph):
            left, top, right, bottom = mark[0] + 1, mark[1] + 1, mark[2] - 1, mark[3] - 1
            near = inks[bisect_left(inks, (top - tallest,)) : bisect_left(inks, (bottom,))]
            under = [text for _, y1, x0, x1, text in near if top < y1 and x0 < right and left < x1]
            if under and left < right and top < bottom:
                icon = box_of(mark).inset(1)
                if not any(c.role == "textbox" and c.rect.contains(icon) for c in pane.controls):
                    yield f"{under[0]!r} overlaps the icon {mark[6].icon} at {tuple(icon)}"


@lru_cache(maxsize=4096)
def _measured(font: Font, text: str) -> tuple[int, bool]:
    return font.width(text), font.can_draw(text)


def _scrolls(pane: Pane, box: Rect, ink: Rect) -> bool:
    axes = [
        axis
        for axis in (0, 1)
        if ink[axis] < box[axis] or ink[axis] + ink[2 + axis] > box[axis] + box[2 + axis]
    ]
    regions = [each for each in pane.scrollers.values() if each.area.meets(box)]
    if any(each.role == "textbox" and each.rect.contains(box) for each in pane.controls):
        return True
    return all(any(each.size[axis] > each.view[2 + axis] for each in regions) for axis in axes)
