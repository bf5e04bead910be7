"""Painting marks. A pixel's value never depends on which other pixels are painted with it."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np

from pixelgym_env.backends.native.kit_sprites import Pixels, letters, on_flat, over, row_of
from pixelgym_env.ui.kit import pictures
from pixelgym_env.ui.kit.scene import Box, Image, Mark, Polygon, Tint, Words

Edges: TypeAlias = tuple[int, int, int, int]
"""Left, top, right and bottom."""
_BYTE = np.dtype(np.uint8)
_LARGEST_SPRITE = 2500
"""A rounded box with more pixels is painted as corners and flat parts, and not kept whole."""


def paint(canvas: Pixels, marks: Iterable[Mark], area: Edges) -> None:
    """Paint the part of each mark that is inside an area, on a canvas with flat rows."""
    left, top, right, bottom = area
    shape: Any
    for x0, y0, x1, y1, x, y, shape in marks:
        x0, y0 = x0 if x0 > left else left, y0 if y0 > top else top
        x1, y1 = x1 if x1 < right else right, y1 if y1 < bottom else bottom
        if x0 >= x1 or y0 >= y1:
            continue
        patch, kind = canvas[y0:y1, 3 * x0 : 3 * x1], type(shape)
        if kind is Box:
            w, h, fill, border, radius = shape
            if border is None and not radius:
                if fill is not None:
                    patch[...] = row_of(fill)[: 3 * (x1 - x0)]
                continue
            if w * h > _LARGEST_SPRITE and min(w, h) > 2 * radius + 2:
                paint(canvas, _parts(x, y, shape), (x0, y0, x1, y1))
                continue
        elif kind is Tint:
            _tint(patch, shape)
            continue
        elif kind is Image:
            pixels = pictures.draw(shape)[y0 - y : y1 - y, x0 - x : x1 - x]
            patch[:] = pixels.reshape(y1 - y0, -1)
            continue
        elif kind is Polygon:
            patch[...] = over(patch, shape, x0 - x, y0 - y)
            continue
        under = patch.tobytes()
        color = under[:3]
        if under != color * (len(under) // 3):
            patch[...] = over(patch, shape, x0 - x, y0 - y)
            continue
        if kind is Words and not (font := shape[1]).italic:
            line = b"".join(map(letters(font, shape[2], color).__getitem__, shape[0]))
            sprite = np.ndarray((font.height, len(line) // font.height), _BYTE, line, order="F")
        else:
            sprite = on_flat(shape, color)
        if sprite.size != len(under):
            sprite = sprite[y0 - y : y1 - y, 3 * (x0 - x) : 3 * (x1 - x)]
        patch[...] = sprite


def _parts(x: int, y: int, box: Box) -> list[Mark]:
    """A large box as its flat parts, and the corners of a small box."""
    w, h, fill, border, radius = box
    right, bottom, edge, reach = x + w, y + h, int(border is not None), max(radius, 1)
    flat, line = Box(w, h, fill), Box(w, h, border)
    small = Box(2 * reach + 2, 2 * reach + 2, fill, border, radius)
    far_x, far_y = right - small.w, bottom - small.h
    return [
        (x, y, x + reach, y + reach, x, y, small),
        (right - reach, y, right, y + reach, far_x, y, small),
        (x, bottom - reach, x + reach, bottom, x, far_y, small),
        (right - reach, bottom - reach, right, bottom, far_x, far_y, small),
        (x + reach, y + edge, right - reach, y + reach, x, y, flat),
        (x + edge, y + reach, right - edge, bottom - reach, x, y, flat),
        (x + reach, bottom - reach, right - reach, bottom - edge, x, y, flat),
        (x + reach, y, right - reach, y + edge, x, y, line),
        (x + reach, bottom - edge, right - reach, bottom, x, y, line),
        (x, y + reach, x + edge, bottom - reach, x, y, line),
        (right - edge, y + reach, right, bottom - reach, x, y, line),
    ]


def _tint(patch: Pixels, tint: Tint) -> None:
    color, opacity = tint
    if color in (0, 0xFFFFFF) and opacity in (16, 32, 64, 128):
        # Black or white at a power of two is a shift, which is several times as quick.
        change = (~patch if color else patch) // np.uint8(256 // opacity)
        (np.add if color else np.subtract)(patch, change, out=patch)
        return
    mixed = np.multiply(patch, 256 - opacity, dtype=np.uint16)
    mixed += np.multiply(row_of(color)[: patch.shape[1]], opacity, dtype=np.uint16)
    mixed >>= 8
    patch[:] = mixed
