"""Wallpapers in the look's hue, at any size. All are dark enough for white text."""

from collections.abc import Callable
from functools import lru_cache

from pixelgym_env.ui.kit.look import Color, hsl, mix
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_BANDS = 32


@lru_cache(maxsize=64)
def _shades(hue: int, dark: bool, deeper: int) -> list[Color]:
    top = hsl(hue, 42, (16 if dark else 34) - deeper)
    bottom = hsl(hue + 35, 38, 26 + 2 * deeper if dark else 52)
    return [mix(top, bottom, band * 100 // _BANDS) for band in range(_BANDS)]


def _dusk(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    step = -(-rect.h // _BANDS)
    for band, color in enumerate(shades):
        sketch.box((rect.x, rect.y + band * step, rect.w, step), color)


def _plain(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    sketch.box(rect, shades[4])


def _curtain(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    step = -(-rect.w // 12)
    for fold in range(12):
        sketch.box((rect.x + fold * step, rect.y, step, rect.h), shades[fold * 2 + fold % 2 * 7])


def _tiles(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    side = -(-rect.w // 6)
    for row in range(-(-rect.h // side)):
        for column in range(6):
            shade = shades[(column * 3 + row * 4 + (column * 7 + row * 3) % 5 * 2) % _BANDS]
            sketch.box((rect.x + column * side, rect.y + row * side, side, side), shade)


def _skyline(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    _dusk(sketch, rect, shades)
    for count, tallest, shade in ((11, 52, 10), (15, 34, 0)):
        step = -(-rect.w // count)
        for tower in range(count):
            h = rect.h * (tallest - (tower * tower * 7 + count) % 23) // 100
            sketch.box((rect.x + tower * step, rect.bottom - h, step, h), shades[shade])


def _frames(sketch: Sketch, rect: Rect, shades: list[Color]) -> None:
    for depth in range(8):
        x, y = rect.w * depth // 9, rect.h * depth // 9
        sketch.box((rect.x + x, rect.y + y, rect.w - x, rect.h - y), shades[depth * 4])


WALLPAPERS: dict[str, Callable[[Sketch, Rect, list[Color]], None]] = {
    "Dusk": _dusk,
    "Plain": _plain,
    "Curtain": _curtain,
    "Tiles": _tiles,
    "Skyline": _skyline,
    "Frames": _frames,
}


def draw_wallpaper(sketch: Sketch, rect: Rect, name: str) -> None:
    before = sketch.narrow(rect)
    # A pattern needs more contrast than a gradient, or its thumbnail would look flat.
    deeper = 0 if name in ("Dusk", "Plain") else 8
    WALLPAPERS[name](sketch, rect, _shades(sketch.look.hue, sketch.look.dark, deeper))
    sketch.clip = before
