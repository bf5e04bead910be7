"""Widgets that only place other widgets."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Items, Remember
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect


@dataclass(slots=True)
class Grow:
    """In a row or a column, takes a share of the room that is left. With no child, it is a gap."""

    child: Widget | None = None
    share: int = 1

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.child.measure(sketch, room) if self.child else (0, 0)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        if self.child:
            self.child.arrange(sketch, rect)


@dataclass(slots=True)
class Sized:
    """Gives its child a fixed width, a fixed height, or both."""

    child: Widget | None
    w: int | None = None
    h: int | None = None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        w, h = self.w, self.h
        if w is not None and h is not None:
            return w, h
        own = self.child.measure(sketch, room if w is None else w) if self.child else (0, 0)
        return own[0] if w is None else w, own[1] if h is None else h

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        if self.child:
            self.child.arrange(sketch, rect)


class _Line:
    """`pad` is one number, or the room at the sides and at the top and bottom. `edge` draws a line
    along the `top`, `bottom`, `left` or `right`, or `all` round. None and False children are left
    out."""

    __slots__ = ("children", "edge", "fill", "gap", "pad", "radius", "stretch")

    def __init__(
        self,
        *children: Widget | bool | None,
        gap: int = 0,
        pad: int | tuple[int, int] = 0,
        fill: str | None = None,
        edge: str = "",
        radius: int = 0,
        stretch: bool | None = None,
    ) -> None:
        self.children: list[Any] = [child for child in children if child]
        self.pad = (pad, pad) if isinstance(pad, int) else pad
        self.gap, self.fill, self.edge, self.radius, self.stretch = gap, fill, edge, radius, stretch

    def __eq__(self, other: object) -> bool:
        """A table compares its cells, to keep the layout of a row that has not changed."""
        return type(other) is type(self) and _PARTS(self) == _PARTS(other)

    def _inside(self, sketch: Sketch, rect: Rect) -> tuple[int, int, int, int]:
        (x, y, w, h), (across, down), edge = rect, self.pad, self.edge
        if self.fill or edge == "all":
            sketch.box(rect, self.fill, "line" if edge == "all" else None, self.radius)
        if edge in ("top", "bottom"):
            sketch.box((x, y if edge == "top" else y + h - 1, w, 1), "line")
            y, h = y + (edge == "top"), h - 1
        elif edge in ("left", "right"):
            sketch.box((x if edge == "left" else x + w - 1, y, 1, h), "line")
            x, w = x + (edge == "left"), w - 1
        return x + across, y + down, w - 2 * across, h - 2 * down


_PARTS = attrgetter(*_Line.__slots__)


class Row(_Line):
    """Children from left to right, each centred from top to bottom unless `stretch` is set.

    A child that finds too little room left gets that room, and so text is cut with an ellipsis.
    """

    __slots__ = ()

    def _sizes(self, sketch: Sketch, room: int, heights: bool) -> list[tuple[int, int]]:
        children, sizes, shares = self.children, [], 0
        left = room - self.gap * (len(children) - 1)
        for child in children:
            if type(child) is Grow:
                shares += child.share
                sizes.append((0, 0))
            else:
                w, h = child.measure(sketch, left)
                w = w if w <= left else max(left, 0)
                left -= w
                sizes.append((w, h))
        if shares:
            for index, child in enumerate(children):
                if type(child) is Grow:
                    w = max(left, 0) * child.share // shares
                    left, shares = left - w, shares - child.share
                    sizes[index] = w, child.measure(sketch, w)[1] if heights else 0
        return sizes

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        across, down = self.pad
        w, h = 2 * across - self.gap, 0
        for width, height in self._sizes(sketch, room - 2 * across, True):
            w, h = w + width + self.gap, height if height > h else h
        return max(w, 0), h + 2 * down + (self.edge in ("top", "bottom"))

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, room, height = self._inside(sketch, rect)
        sizes = self._sizes(sketch, room, not self.stretch)
        for child, (w, h) in zip(self.children, sizes, strict=True):
            h = height if self.stretch or h > height else h
            if w:
                child.arrange(sketch, Rect(x, y + (height - h) // 2, w, h))
            x += w + self.gap


class Column(_Line):
    """Children from top to bottom, each as wide as the column unless `stretch` is False."""

    __slots__ = ()

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        across, down = self.pad
        w, h = 0, 2 * down - self.gap * bool(self.children) + (self.edge in ("top", "bottom"))
        for child in self.children:
            width, height = child.measure(sketch, room - 2 * across)
            w, h = width if width > w else w, h + height + self.gap
        return w + 2 * across + (self.edge in ("left", "right")), h

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, room, left = self._inside(sketch, rect)
        children, bottom = self.children, y + left
        sizes = [(room, 0) if type(c) is Grow else c.measure(sketch, room) for c in children]
        left -= self.gap * (len(children) - 1) + sum([h for _, h in sizes])
        shares = sum([child.share for child in children if type(child) is Grow])
        for child, (w, h) in zip(children, sizes, strict=True):
            if type(child) is Grow:
                h = max(left, 0) * child.share // shares
                left, shares = left - h, shares - child.share
            if h and y < bottom:
                child.arrange(
                    sketch, Rect(x, y, min(w, room) if self.stretch is False else room, h)
                )
            y += h + self.gap


class Flow:
    """Children from left to right, on as many lines as they need."""

    def __init__(self, *children: Widget, gap: int = 6) -> None:
        self.children, self.gap = children, gap

    def _places(self, sketch: Sketch, room: int) -> list[Rect]:
        places, x, y, tallest = [], 0, 0, 0
        for child in self.children:
            w, h = child.measure(sketch, room)
            if x and x + w > room:
                x, y, tallest = 0, y + tallest + self.gap, 0
            places.append(Rect(x, y, min(w, room), h))
            x, tallest = x + w + self.gap, max(tallest, h)
        return places

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        places = self._places(sketch, room) or [Rect(0, 0, 0, 0)]
        return max(each.right for each in places), max(each.bottom for each in places)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        for child, (x, y, w, h) in zip(self.children, self._places(sketch, rect.w), strict=True):
            child.arrange(sketch, Rect(rect.x + x, rect.y + y, w, h))


@dataclass(slots=True)
class _Wrapper:
    child: Widget

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.child.measure(sketch, room)


@dataclass(slots=True)
class Center(_Wrapper):
    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        w, h = self.child.measure(sketch, rect.w)
        w, h = min(w, rect.w), min(h, rect.h)
        self.child.arrange(
            sketch, Rect(rect.x + (rect.w - w) // 2, rect.y + (rect.h - h) // 2, w, h)
        )


@dataclass(slots=True)
class About(_Wrapper):
    """Says which record the child's text shows, so that a task can tell when a fact was seen."""

    subject: Hashable

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        before = sketch.subject
        sketch.about(self.subject)
        self.child.arrange(sketch, rect)
        sketch.subject = before


@dataclass(slots=True)
class Area(_Wrapper):
    """Makes any widget a control. Controls inside the child lie on top of it."""

    name: str
    press: Effect | None = None
    role: str = "button"
    double: Effect | None = None
    menu: Items = ()
    carries: object = None
    accepts: Callable[[Any], Effect | None] | None = None
    tip: str = ""

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        control = Control(rect, self.role, self.name, self.press, double=self.double)
        control.menu, control.carries, control.accepts = self.menu, self.carries, self.accepts
        control.tip, control.tints = self.tip, self.press is not None
        sketch.add(control)
        self.child.arrange(sketch, rect)


class Memo:
    """`build(*arguments)`, built and laid out again only when the arguments or its place change.

    `build` must be a module's own function that reads nothing but its arguments. Put a memo where
    it need not be measured, which builds it: in a `Grow` of a column, a `Split`, a list's row, or a
    `Sized` that has both sizes. A column stretches a width of 1.
    """

    __slots__ = ("arguments", "build")

    def __init__(self, build: Callable[..., Widget], *arguments: object) -> None:
        self.build, self.arguments = build, arguments

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.build(*self.arguments).measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        build, arguments = self.build, self.arguments
        sketch.keep((build, rect), arguments, lambda: build(*arguments).arrange(sketch, rect))


@dataclass(slots=True)
class Split:
    """Two panes with a divider that can be dragged. `size` is the first pane's, in pixels, or the
    second's if it is negative."""

    id: str
    first: Widget
    second: Widget
    size: int
    stacked: bool = False
    least: int = 140

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 2 * self.least

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), stacked = rect, self.stacked
        whole, size = h if stacked else w, sketch.recall(f"split {self.id}", self.size)
        at = max(min(size if self.size > 0 else whole + size, whole - self.least), self.least)
        if stacked:
            panes = Rect(x, y, w, at), Rect(x, y + at + 1, w, h - at - 1)
            line, grip = (x, y + at, w, 1), Rect(x, y + at - 1, w, 5)
        else:
            panes = Rect(x, y, at, h), Rect(x + at + 1, y, w - at - 1, h)
            line, grip = (x + at, y, 1, h), Rect(x + at - 1, y, 5, h)
        for child, pane in zip((self.first, self.second), panes, strict=True):
            before = sketch.narrow(pane)
            child.arrange(sketch, pane)
            sketch.clip = before
        sketch.box(line, "line")

        def dragged(start: Point, end: Point) -> Effect:
            moved = at + end[stacked] - start[stacked]
            return Remember(f"split {self.id}", moved - whole * (self.size < 0))

        sketch.add(Control(grip, "separator", "Resize panes", on_drag=dragged))
