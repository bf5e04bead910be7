"""Scrolling by pixels on both axes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.controls import Clicked, Control, Scroller
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

BAR = 12
"""The thickness of a scrollbar."""
NOTCH = 60
"""How many pixels a notch of the wheel scrolls."""
_LEAST_THUMB = 28


def scroller(
    sketch: Sketch,
    name: str,
    rect: Rect,
    size: tuple[int, int],
    follow: tuple[Hashable, Rect] | None = None,
    find: Callable[[Hashable], Rect | None] | None = None,
    area: Rect | None = None,
) -> Scroller:
    """Make a region scroll, and draw its bars. The caller draws the content, clipped to `view`.

    `follow` is a token and a rectangle of the content, which is scrolled into view whenever the
    token changes. `find` gives a subject's rectangle in the content. `area` is where the wheel
    works, if that is more than `rect`.
    """
    (x, y, w, h), (width, height) = rect, size
    has_down = height > h - BAR * (width > w)
    has_across = width > w - BAR * has_down
    view = Rect(x, y, w - BAR * has_down, h - BAR * has_across)
    left, top, followed = sketch.scrolled(name)
    left, top = (
        left and max(min(left, width - view.w), 0),
        top and max(min(top, height - view.h), 0),
    )
    if follow and follow[0] != followed:
        followed, (a, b, c, d) = follow
        before = Scroller(name, view, rect, size, (left, top), followed, (), None)
        left, top = before.showing(Rect(x + a - left, y + b - top, c, d))

    def on_screen(subject: Hashable) -> Rect | None:
        found = find(subject) if find else None
        return found and Rect(x + found.x - left, y + found.y - top, found.w, found.h)

    made = Scroller(name, view, area or rect, size, (left, top), followed, sketch.around, on_screen)
    sketch.add_scroller(made)
    if has_down:
        _bar(sketch, made, 1)
    if has_across:
        _bar(sketch, made, 0)
    return made


def track(region: Scroller, axis: int) -> Rect:
    x, y, w, h = region.view
    return Rect(x + w, y, BAR, h) if axis else Rect(x, y + h, w, BAR)


def thumb(region: Scroller, axis: int) -> tuple[int, int, int]:
    """The thumb's length, how far it can move, and how far the content can."""
    shown, whole = region.view[2 + axis], region.size[axis]
    length = min(max(shown * shown // max(whole, 1), _LEAST_THUMB), shown)
    return length, max(shown - length, 1), max(whole - shown, 1)


def _bar(sketch: Sketch, region: Scroller, axis: int) -> None:
    """A click on the bar puts the middle of the thumb there."""
    bar, (length, travel, hidden) = track(region, axis), thumb(region, axis)
    at = region.offset[axis] * travel // hidden
    across = (bar.x + at + 2, bar.y + 3, length - 4, BAR - 6)
    sketch.box(
        (bar.x + 3, bar.y + at + 2, BAR - 6, length - 4) if axis else across, "outline", None, 3
    )

    def moved(offset: int) -> Effect:
        x, y = region.offset
        return region.to(x, offset) if axis else region.to(offset, y)

    def clicked(click: Clicked) -> Effect:
        return moved((click.at[axis] - bar[axis] - length // 2) * hidden // travel)

    def dragged(start: Point, end: Point) -> Effect:
        if not 0 <= start[axis] - bar[axis] - at < length:
            return clicked(Clicked(end))
        return moved(region.offset[axis] + (end[axis] - start[axis]) * hidden // travel)

    name = "Scroll up and down" if axis else "Scroll sideways"
    sketch.add(Control(bar, "scrollbar", name, None, "", False, True, clicked, on_drag=dragged))


def paging(region: Scroller, key: str) -> Effect | None:
    """What a key does in a region that has no cursor of its own."""
    (x, y), page = region.offset, region.view.h - 30
    steps = {"ArrowUp": -40, "ArrowDown": 40, "PageUp": -page, "PageDown": page, " ": page}
    steps |= {"Home": -y, "End": region.size[1]}
    return region.to(x, y + steps[key]) if key in steps else None


@dataclass(slots=True)
class Scroll:
    """Scrolls a child that is laid out whole. For many rows, use a `List`.

    The offset is kept by `id`, so give other content another id.
    """

    id: str
    child: Widget
    least_width: int = 0
    takes_focus: bool = True
    """Whether a click in the region makes the arrows and the page keys scroll it."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.child.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        width = max(rect.w, self.least_width)
        height = self.child.measure(sketch, width)[1]
        if height > rect.h:
            width = max(rect.w - BAR, self.least_width)
            height = self.child.measure(sketch, width)[1]
        region = scroller(sketch, self.id, rect, (width, height))
        if self.takes_focus and height > rect.h:
            control = Control(region.view, "region", self.id, None, self.id, True)
            control.on_key = lambda key: paging(region, key)
            sketch.add(control)
        (x, y), before = region.offset, sketch.narrow(region.view)
        sketch.around += (self.id,)
        self.child.arrange(sketch, Rect(rect.x - x, rect.y - y, width, max(height, region.view.h)))
        sketch.clip, sketch.around = before, region.outer
