"""The pixels of the kit's shapes. Rows are flat, with three bytes for each pixel."""

from functools import cache, lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from pixelgym_env.ui.fonts import Coverage
from pixelgym_env.ui.kit import polygons
from pixelgym_env.ui.kit.fonts import Font, icon_coverage
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.scene import Box, Glyph, Polygon, Words

Pixels = NDArray[np.uint8]
WIDEST = 2560
_LEVEL = 17
"""The atlases' coverage is a multiple of this."""


@lru_cache(maxsize=512)
def row_of(color: Color) -> Pixels:
    return np.frombuffer(color.to_bytes(3) * WIDEST, np.uint8)


def blend(under: Pixels, color: Color, cover: Coverage) -> Pixels:
    weight = np.repeat(cover, 3, axis=1).astype(np.uint16)
    mixed = under * (255 - weight) + row_of(color)[: under.shape[1]] * weight + 127
    return np.asarray(mixed // 255, np.uint8)


@lru_cache(maxsize=2048)
def _ramp(under: bytes, color: Color) -> Pixels:
    """The blend at each of the 256 coverages."""
    flat = np.frombuffer(under * 256, np.uint8)[None]
    return blend(flat, color, np.arange(256, dtype=np.uint8)[None]).reshape(256, 3)


class _Letters(dict[str, bytes]):
    """A font's glyphs in one colour on another, each as its columns of bytes, so that joining them
    makes a line. A glyph is coloured when it is first needed."""

    def __init__(self, font: Font, color: Color, under: bytes) -> None:
        self._codes = _codes(font)
        self._colors = _ramp(under, color)[::_LEVEL].tobytes().ljust(256)

    def __missing__(self, character: str) -> bytes:
        if character not in self._codes:
            return self[""]
        self[character] = colored = self._codes[character].translate(self._colors)
        return colored


letters = lru_cache(maxsize=1024)(_Letters)


@cache
def _codes(font: Font) -> dict[str, bytes]:
    """For each byte of each glyph's pixels, its level of coverage times three, plus its channel."""
    levels = np.frombuffer(b"".join(font.columns.values()), np.uint8) // _LEVEL
    channels = np.arange(3, dtype=np.uint8)[:, None]
    codes = (levels.reshape(-1, 1, font.height) * 3 + channels).tobytes()
    ends = pairwise(accumulate((3 * len(each) for each in font.columns.values()), initial=0))
    return {name: codes[a:b] for name, (a, b) in zip(font.columns, ends, strict=True)}


def coverage(shape: Words | Glyph | Polygon) -> Coverage:
    if isinstance(shape, Polygon):
        return polygons.coverage(shape)
    if isinstance(shape, Words):
        return shape.font.coverage(shape.text)
    return icon_coverage(shape.icon, shape.size)


def over(under: Pixels, shape: Words | Glyph | Box | Polygon, left: int, top: int) -> Pixels:
    """The part of a shape that starts at `left` and `top`, drawn over any pixels."""
    part = slice(top, top + under.shape[0]), slice(left, left + under.shape[1] // 3)
    if not isinstance(shape, Box):
        return blend(under, shape.color, coverage(shape)[part])
    w, h, fill, border, radius = shape
    outer = _rounded(w, h, radius)
    if border is None:
        return under if fill is None else blend(under, fill, outer[part])
    inner = np.zeros((h, w), np.uint8)
    inner[1:-1, 1:-1] = _rounded(max(w - 2, 0), max(h - 2, 0), max(radius - 1, 0))
    if fill is None:
        return blend(under, border, (outer - np.minimum(inner, outer))[part])
    return blend(blend(under, border, outer[part]), fill, inner[part])


@lru_cache(maxsize=4096)
def on_flat(shape: Words | Glyph | Box, under: bytes) -> Pixels:
    """A whole shape on one colour. The pixels are exactly those that `over` gives."""
    if isinstance(shape, Box):
        flat = np.frombuffer(under * (shape.w * shape.h), np.uint8)
        return over(flat.reshape(shape.h, -1), shape, 0, 0)
    cover = coverage(shape)
    return _ramp(under, shape.color).take(cover, axis=0, mode="clip").reshape(len(cover), -1)


def _rounded(w: int, h: int, radius: int) -> Coverage:
    cover = np.full((h, w), 255, np.uint8)
    if radius:
        corner = _corner(radius)
        cover[:radius, :radius], cover[:radius, -radius:] = corner, corner[:, ::-1]
        cover[-radius:, :radius], cover[-radius:, -radius:] = corner[::-1], corner[::-1, ::-1]
    return cover


@lru_cache(maxsize=64)
def _corner(radius: int) -> Coverage:
    """A top left corner, from 16 samples of each pixel."""
    away = 8 * radius - 1 - 2 * np.arange(4 * radius)
    inside = away[:, None] ** 2 + away**2 <= (8 * radius) ** 2
    samples = inside.reshape(radius, 4, radius, 4).sum(axis=(1, 3))
    return np.asarray(samples * 255 // 16, np.uint8)
