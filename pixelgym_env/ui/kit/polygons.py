"""Outlines of lines and ellipses, and the pixels that a polygon covers."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from pixelgym_env.ui.fonts import Coverage
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.scene import SUBPIXELS, Polygon

Ring: TypeAlias = Sequence[tuple[float, float]]
"""The corners of a closed outline, in pixels."""
_ROWS = 4
"""How many times each row of pixels is sampled."""


def placed(rings: Sequence[Ring], color: Color) -> tuple[int, int, Polygon]:
    """The left and top of the pixels that the rings touch, and the shape from there."""
    xs, ys = ([round(p[axis] * SUBPIXELS) for ring in rings for p in ring] for axis in (0, 1))
    left, top = min(xs) // SUBPIXELS, min(ys) // SUBPIXELS
    w, h = -(-max(xs) // SUBPIXELS) - left, -(-max(ys) // SUBPIXELS) - top
    xs, ys = [x - left * SUBPIXELS for x in xs], [y - top * SUBPIXELS for y in ys]
    return left, top, Polygon(w, h, color, tuple(map(len, rings)), tuple(xs), tuple(ys))


def stroke(start: tuple[float, float], end: tuple[float, float], width: float) -> Ring:
    """A straight line, which is a little longer than asked so that it joins the next one."""
    (x0, y0), (x1, y1) = start, end
    scale = width / 2 / (math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)) or 1)
    dx, dy = (x1 - x0) * scale, (y1 - y0) * scale
    x0, y0, x1, y1 = x0 - dx / 2, y0 - dy / 2, x1 + dx / 2, y1 + dy / 2
    return (x0 + dy, y0 - dx), (x1 + dy, y1 - dx), (x1 - dy, y1 + dx), (x0 - dy, y0 + dx)


def oval(x: float, y: float, w: float, h: float) -> Ring:
    circle = _circle(16 if w + h < 24 else 32 if w + h < 160 else 72)
    return [(x + w * across, y + h * down) for across, down in circle]


@cache
def _circle(corners: int) -> Ring:
    """Rounded, because hosts may disagree on the last digit of a sine."""
    turns = [math.tau * n / corners for n in range(corners)]
    return [(round((1 + math.cos(a)) / 2, 6), round((1 + math.sin(a)) / 2, 6)) for a in turns]


@lru_cache(maxsize=64)
def coverage(shape: Polygon) -> Coverage:
    """Each edge adds its signed height to the pixels on its right, in integers."""
    x0, y0, ends = np.array(shape.xs), np.array(shape.ys), np.cumsum(shape.corners)
    following = np.arange(1, len(x0) + 1)
    following[ends - 1] = ends - shape.corners
    dx, dy, step = x0[following] - x0, y0[following] - y0, SUBPIXELS // _ROWS
    # Sample row n lies at n * step + step / 2.
    first, last = ((y + step // 2 - 1) // step for y in np.sort([y0, y0 + dy], axis=0))
    edge = np.repeat(np.arange(len(x0)), counts := last - first)
    row = np.arange(len(edge)) + (first - np.cumsum(counts) + counts)[edge]
    crossing = x0[edge] + (row * step + step // 2 - y0[edge]) * dx[edge] // dy[edge]
    (column, part), sign = np.divmod(crossing, SUBPIXELS), np.sign(dy[edge]).astype(np.int16)
    steps = np.zeros((shape.h, shape.w + 2), np.int16)
    np.add.at(steps, (row // _ROWS, column), sign * (SUBPIXELS - part).astype(np.int16))
    np.add.at(steps, (row // _ROWS, column + 1), sign * part.astype(np.int16))
    area = np.abs(steps.cumsum(axis=1, dtype=np.int16)[:, : shape.w])
    return np.asarray(np.minimum(area * (256 // (_ROWS * SUBPIXELS)), 255), np.uint8)
