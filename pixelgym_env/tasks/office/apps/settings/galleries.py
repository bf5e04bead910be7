"""What stands under a setting's row: colour swatches, wallpapers, or the use of the disk."""

from typing import Any

from pixelgym_env.tasks.office.apps.settings.controls import changing
from pixelgym_env.tasks.office.apps.settings.option_pages import CAPACITY, OTHER_FILES
from pixelgym_env.tasks.office.apps.settings.records import Program
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.preferences import ACCENTS
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.look import hsl
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.kit.wallpapers import draw_wallpaper
from pixelgym_env.ui.page import Rect

_USES = ("Files", "Programs", "Free"), ("accent", "gold", "line")
_TILES = {"accent": (60, 56), "wallpaper": (176, 128)}


def _megabytes(programs: Table[Program]) -> int:
    return sum(each.size for each in programs)


def usage(store: Store) -> tuple[int, int, int]:
    """The megabytes that files take, that programs take, and that are free."""
    files, programs = OTHER_FILES.read(store) * 1000, store[Program].query(_megabytes, "size")
    return files, programs, max(CAPACITY.read(store) * 1000 - files - programs, 0)


def _draw_usage(sketch: Sketch, parts: tuple[int, int, int], bar: Rect) -> None:
    left, x, face = bar.x, bar.x, sized(sketch, -1)
    sketch.box(bar, "line")
    for name, tone, size in zip(*_USES, parts, strict=True):
        w = bar.w * size // sum(parts)
        sketch.box((left, bar.y, w, bar.h), tone)
        sketch.box((x, bar.y + 21, 10, 10), tone, None, 5)
        legend = Rect(x + 15, bar.y + 16, bar.right - x - 15, 20)
        left, x = left + w, x + 31 + sketch.text(legend, f"{name} {size / 1000:.1f} GB", face)


def _labels(setting: Setting, layout: int) -> list[str]:
    """Only the layout of the `shifted` split offers that split's colours."""
    return [*(ACCENTS if setting.control == "accent" and layout < 2 else setting.choices)]


def height(setting: Setting, room: int, layout: int) -> int:
    if setting.control not in _TILES:
        return 44 * (setting.control == "usage")
    w, h = _TILES[setting.control]
    return -(-len(_labels(setting, layout)) // ((room - 16) // w)) * h + 10


def draw(sketch: Sketch, setting: Setting, value: Any, rect: Rect, layout: int) -> None:
    if setting.control == "usage":
        _draw_usage(sketch, value, Rect(rect.x + 12, rect.y, rect.w - 24, 10))
    if setting.control not in _TILES:
        return
    (w, h), radius = _TILES[setting.control], sketch.look.radius
    across = (rect.w - 16) // w
    for at, label in enumerate(_labels(setting, layout)):
        tile = x, y, _, _ = Rect(rect.x + 8 + at % across * w, rect.y + at // across * h, w, h)
        own, picture = setting.choices[label], Rect(x + 6, y + 6, w - 12, h - 28)
        if own == value:
            sketch.box(picture.inset(-3), None, "accent", radius + 2)
        if setting.control == "wallpaper":
            draw_wallpaper(sketch, picture, own)
        else:
            sketch.box(picture, hsl(own, 70, 36 if 20 < own < 200 else 50), None, radius)
        if own == value:
            sketch.icon(picture, "check", "white")
        face, ink = sized(sketch, -2, own == value), "ink" if own == value else "muted"
        sketch.text((x, y + h - 19, w, 18), label, face, ink, "center")
        effect = changing(setting, 0, own)
        sketch.add(Control(tile, "radio", label, effect, f"tile {label}", tints=True))
