"""Widgets that only show something."""

from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from pixelgym_env.ui.kit.fonts import Font, fit, font, wrap
from pixelgym_env.ui.kit.look import HUES, Color, hsl
from pixelgym_env.ui.kit.scene import Image
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect


def sized(sketch: Sketch, larger: int = 0, bold: bool = False, face: str = "") -> Font:
    """The look's font, made larger or smaller by some pixels, within 10 to 18."""
    return sketch.look.fonts[larger, bold, face]


@dataclass(slots=True)
class Text:
    """One line, which is cut with an ellipsis if it does not fit."""

    text: str
    color: str | Color = "ink"
    larger: int = 0
    bold: bool = False
    align: str = "left"
    face: str = ""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        face = sized(sketch, self.larger, self.bold, self.face)
        return fit(face, self.text, room)[1], face.height

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        face = sized(sketch, self.larger, self.bold, self.face)
        sketch.text(rect, self.text, face, self.color, self.align)


@dataclass(slots=True)
class Paragraphs(Text):
    """Wrapped text. With `most` lines, the last line is cut with an ellipsis."""

    most: int | None = None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        face = sized(sketch, self.larger, self.bold, self.face)
        lines = len(wrap(face, self.text, room)[: self.most])
        return room if lines > 1 else fit(face, self.text, room)[1], lines * (face.height + 1)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        face, (x, y, w, _) = sized(sketch, self.larger, self.bold, self.face), rect
        lines, step = wrap(face, self.text, w)[: self.most], face.height + 1
        lines[-1] = lines[-1][0], len(self.text)
        for start, end in lines:
            sketch.text((x, y, w, step), self.text[start:end], face, self.color, self.align)
            y += step


@dataclass(slots=True)
class Icon:
    name: str
    color: str | Color = "muted"
    size: int = 16

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.size, self.size

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        if rect.w >= self.size:
            sketch.icon(rect, self.name, self.color, self.size)


@dataclass(slots=True)
class Avatar:
    """A person's initials, on a colour that follows from the name."""

    name: str
    size: int = 28

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.size, self.size

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        size = self.size
        fill, initials, face = _portrait(self.name, size, sketch.look.face)
        disc = rect.x + (rect.w - size) // 2, rect.y + (rect.h - size) // 2, size, size
        sketch.box(disc, fill, None, size // 2)
        sketch.text(disc, initials, face, "white", "center")


_AVATARS = [hsl(hue, 48, 40) for hue in HUES.values()]


@lru_cache(maxsize=256)
def _portrait(name: str, size: int, typeface: str) -> tuple[Color, str, Font]:
    words, face = name.split() or ["?"], font(typeface, max(min(size * 2 // 5, 18), 10), True)
    initials = (words[0][0] + words[-1][0] * (len(words) > 1)).upper()
    initials = initials if face.width(initials) < size - 2 else initials[0]
    return _AVATARS[crc32(name.encode()) % len(_AVATARS)], initials, face


@dataclass(slots=True)
class Chip:
    """A small coloured label. `tone` is one of `HUES`."""

    text: str
    tone: str = "blue"

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        face = sized(sketch, -2)
        return fit(face, self.text, room - 12)[1] + 12, face.height + 2

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        w, h = self.measure(sketch, rect.w)
        x, y = rect.x, rect.y + (rect.h - h) // 2
        if w > 12:
            sketch.box((x, y, w, h), f"{self.tone}-soft", None, sketch.look.radius)
            sketch.text((x + 6, y, w - 12, h), self.text, sized(sketch, -2), self.tone)


@dataclass(slots=True)
class Thumbnail:
    """A generated picture. `kind` is `photo`, `page` or `chart`."""

    kind: str
    seed: int
    w: int
    h: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return (room, self.h * room // self.w) if room < self.w else (self.w, self.h)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        w, h = self.measure(sketch, rect.w)
        x, y = rect.x + (rect.w - w) // 2, rect.y + (rect.h - h) // 2
        if min(w, h) > 8:
            sketch.box((x, y, w, h), "outline")
            sketch.put(x + 1, y + 1, w - 2, h - 2, Image(self.kind, self.seed, w - 2, h - 2))


@dataclass(slots=True)
class Rule:
    """A thin line: across a column, or upright in a row if it is given a height."""

    height: int = 1

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return 9 if self.height > 1 else 1, self.height

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        sketch.box((rect.x + 4, rect.y, 1, rect.h) if self.height > 1 else rect, "line")


@dataclass(slots=True)
class Meter:
    """A bar that is partly filled."""

    percent: int
    color: str = "accent"

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 6

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        sketch.box(rect, "line", None, 3)
        sketch.box(rect._replace(w=rect.w * min(self.percent, 100) // 100), self.color, None, 3)
