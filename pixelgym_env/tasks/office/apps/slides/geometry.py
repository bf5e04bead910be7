"""The outlines of shapes, and where shapes go when they are dragged, aligned or distributed."""

from collections.abc import Sequence
from itertools import pairwise

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, PAGE, WIDTH, Shape
from pixelgym_env.ui.page import Rect

GRID = 5
"""A drag moves a shape or its edge by a multiple of this many points."""
LEAST = 10
"""The smallest width and height of anything but a line, and how much must stay on the slide."""
EDGES = {
    "left": (0, 0),
    "centre": (0, 1),
    "right": (0, 2),
    "top": (1, 0),
    "middle": (1, 1),
    "bottom": (1, 2),
}
"""The axis of each alignment, and how many halves of a shape lie before the aligned line."""
Handle = tuple[int, int]
"""For each axis, -1 for the first edge, 1 for the last and 0 for neither. (0, 0) is the body."""
BODY: Handle = (0, 0)
HANDLES: dict[Handle, str] = {
    (0, -1): "top",
    (0, 1): "bottom",
    (-1, 0): "left",
    (1, 0): "right",
    (-1, -1): "top left",
    (1, -1): "top right",
    (-1, 1): "bottom left",
    (1, 1): "bottom right",
}
_STAR = (50, 0), (62, 37), (100, 38), (69, 61), (81, 100), (50, 77), (19, 100), (31, 61), (0, 38)
CORNERS = {
    "triangle": ((50, 0), (100, 100), (0, 100)),
    "diamond": ((50, 0), (100, 50), (50, 100), (0, 50)),
    "arrow": ((0, 27), (58, 27), (58, 0), (100, 50), (58, 100), (58, 73), (0, 73)),
    "star": (*_STAR, (38, 37)),
}
"""In hundredths of the width and the height."""


def covers(kind: str, box: Rect, point: Point) -> bool:
    """Whether a point of a shape's box is inside the shape's own outline."""
    x, y = (100 * (point[axis] - box[axis] + 0.5) / box[2 + axis] for axis in (0, 1))
    if kind == "ellipse":
        return (x - 50) ** 2 + (y - 50) ** 2 <= 50**2
    if kind not in CORNERS:
        return True
    sides = pairwise((*CORNERS[kind], CORNERS[kind][0]))
    crossings = (a + (y - b) * (c - a) / (d - b) for (a, b), (c, d) in sides if (b > y) != (d > y))
    return sum(each > x for each in crossings) % 2 == 1


def least_size(shape: Shape) -> int:
    return 0 if shape.kind == "line" else LEAST


def bounds(rects: Sequence[Rect]) -> Rect:
    x, y = min(each.x for each in rects), min(each.y for each in rects)
    return Rect(x, y, max(r.right for r in rects) - x, max(r.bottom for r in rects) - y)


def is_on_slide(rect: Rect) -> bool:
    return limited([rect], 0, 0) == (0, 0)


def limited(rects: Sequence[Rect], dx: int, dy: int) -> tuple[int, int]:
    """As much of a move as leaves a part of each rectangle on the slide."""
    for x, y, w, h in rects:
        dx = max(min(dx, WIDTH - min(w, LEAST) - x), min(w, LEAST) - x - w)
        dy = max(min(dy, HEIGHT - min(h, LEAST) - y), min(h, LEAST) - y - h)
    return dx, dy


def moved(rect: Rect, dx: int, dy: int) -> Rect:
    return Rect(rect.x + dx, rect.y + dy, rect.w, rect.h)


def resized(shape: Shape, handle: Handle, dx: int, dy: int) -> Rect:
    """The edges that the handle does not hold stay where they are."""
    rect, least = list(shape.rect), least_size(shape)
    for axis, (side, by) in enumerate(zip(handle, (dx, dy), strict=True)):
        size = max(rect[2 + axis] + side * by, least)
        rect[axis] -= (size - rect[2 + axis]) * (side < 0)
        rect[2 + axis] = size
    return Rect(*rect)


def _starting(rect: Rect, axis: int, start: int) -> Rect:
    return rect._replace(y=start) if axis else rect._replace(x=start)


def aligned(rects: Sequence[Rect], edge: str) -> list[Rect]:
    """Several rectangles are aligned within their common bounds, and one alone to the slide."""
    (axis, halves), whole = EDGES[edge], bounds(rects) if len(rects) > 1 else PAGE
    return [
        _starting(each, axis, whole[axis] + (whole[2 + axis] - each[2 + axis]) * halves // 2)
        for each in rects
    ]


def distributed(rects: Sequence[Rect], axis: int) -> list[Rect]:
    """The first and the last along the axis stay, and the gaps between all become equal."""
    order = sorted(range(len(rects)), key=lambda at: rects[at].center[axis])
    first, last, found = rects[order[0]], rects[order[-1]], list(rects)
    free = last[axis] + last[2 + axis] - first[axis] - sum(each[2 + axis] for each in rects)
    start = first[axis]
    for place, at in enumerate(order):
        found[at] = _starting(rects[at], axis, start + free * place // (len(rects) - 1))
        start += rects[at][2 + axis]
    return found
