"""A desktop's look: a palette that is generated from a hue, a face, a size and a roundness."""

import colorsys
from functools import lru_cache
from typing import TypeAlias

from pixelgym_env.ui.kit.fonts import SIZES, Font, font

Color: TypeAlias = int
"""A colour as 0xRRGGBB."""

HUES = {"red": 4, "orange": 26, "yellow": 44, "green": 142, "teal": 178, "blue": 214}
HUES |= {"purple": 270, "pink": 326}


@lru_cache(maxsize=4096)
def hsl(hue: int, saturation: int, lightness: int) -> Color:
    red, green, blue = colorsys.hls_to_rgb(hue % 360 / 360, lightness / 100, saturation / 100)
    return round(red * 255) << 16 | round(green * 255) << 8 | round(blue * 255)


def mix(under: Color, over: Color, percent: int) -> Color:
    pairs = zip(under.to_bytes(3), over.to_bytes(3), strict=True)
    return int.from_bytes(bytes((a * (100 - percent) + b * percent) // 100 for a, b in pairs))


class _Fonts(dict[tuple[int, bool, str], Font]):
    """By how many pixels larger than the body, whether bold, and any other face."""

    def __init__(self, body: Font) -> None:
        self._body = body

    def __missing__(self, key: tuple[int, bool, str]) -> Font:
        larger, bold, face = key
        size = max(min(self._body.size + larger, SIZES[-1]), SIZES[0])
        return self.setdefault(key, font(face or self._body.face, size, bold))


class _Colors(dict[str, Color]):
    def __missing__(self, name: str) -> Color:
        raise ValueError(f"there is no colour {name!r}; use one of {', '.join(self)}")


class Look:
    """Widgets name a colour by its key in `colors`, so that one view serves every palette.

    Each name in `HUES` is a colour for icons and text, and has a pale `NAME-soft` for fills.
    """

    def __init__(self, hue: int, dark: bool, face: str, size: int, radius: int) -> None:
        self.hue, self.dark, self.face, self.size, self.radius = hue, dark, face, size, radius
        self.body = font(face, size)
        self.fonts = _Fonts(self.body)
        self.row = size + 13
        """The height of a row in a table, a tree or a menu."""
        self.control = size + 15
        """The height of a button or a field."""

        def shade(hue: int, saturation: int, on_light: int, on_dark: int) -> Color:
            return hsl(hue, saturation, on_dark if dark else on_light)

        def strong(hue: int) -> Color:
            # Yellows and greens look lighter than other hues of the same lightness.
            is_bright = 20 < hue < 200
            return shade(hue, 70, 32 if is_bright else 46, 56 if is_bright else 70)

        colors = {
            "surface": shade(hue, 8, 100, 12),
            "panel": shade(hue, 14, 97, 15),
            "bar": shade(hue, 14, 93, 19),
            "popup": shade(hue, 8, 100, 20),
            "line": shade(hue, 10, 87, 26),
            "outline": shade(hue, 8, 72, 38),
            "faint": shade(hue, 6, 62, 46),
            "muted": shade(hue, 7, 38, 68),
            "ink": shade(hue, 12, 12, 92),
            "accent": strong(hue),
            "on-accent": shade(hue, 30, 100, 9),
            "selected": shade(hue, 36 if dark else 44 if 60 < hue < 190 else 75, 90, 27),
            "highlight": shade(hue, 50 if dark else 85, 81, 36),
            "white": 0xFFFFFF,
        }
        self.colors = _Colors(colors)
        for name, own in HUES.items():
            self.colors[name] = strong(own)
            self.colors[f"{name}-soft"] = shade(own, 42 if dark else 85, 90, 23)
        self.colors["gold"] = hsl(41, 92, 52)

    def color(self, name: str | Color) -> Color:
        return self.colors[name] if isinstance(name, str) else name


look = lru_cache(maxsize=512)(Look)
