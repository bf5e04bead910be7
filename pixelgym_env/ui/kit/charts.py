"""Bar, line and donut charts. A value is drawn to scale, and written only in its tooltip.

Values are numbers from 0 up. A chart fills the rectangle that it is given.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

PALETTE = ("blue", "gold", "teal", "pink", "purple", "green", "red", "faint")
"""Colours that can be told apart in every look, in the order in which to use them."""
_LEAST_GRID_GAP = 22
_WIDEST_TICK = 56
"""Wider labels are names, which cannot be guessed from their neighbours, and so are cut short
where narrower ones are left out."""
_CORNERS_OF_A_CIRCLE = 72


class Series(NamedTuple):
    name: str
    values: Sequence[float]
    """One for each of the chart's labels."""
    color: str | Color = "accent"


def plain(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def gridlines(highest: float, most: int) -> range:
    """Round whole values from 0 to `highest` or above, with at most `most` gaps between them."""
    scale = 1
    while True:
        for step in (scale, 2 * scale, 5 * scale):
            if step * max(most, 1) >= highest:
                return range(0, max(math.ceil(highest / step), 1) * step + 1, step)
        scale *= 10


@dataclass(slots=True)
class _Chart:
    labels: Sequence[str]
    series: Sequence[Series]
    _: KW_ONLY
    write: Callable[[float], str] = plain
    """How a value is written, on the axis and in a tooltip."""
    on_pick: Callable[[int], Effect | None] | None = None
    """What a click does, from the index of a label."""
    height: int = 180

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self.height

    def _offer(self, sketch: Sketch, rect: Rect, at: int) -> None:
        """Give the place of a label's values its tooltip and its click."""
        label, is_named = self.labels[at], len(self.series) > 1
        values = (f"{s.name} " * is_named + self.write(s.values[at]) for s in self.series)
        press, tip = self.on_pick(at) if self.on_pick else None, f"{label}: {', '.join(values)}"
        sketch.add(Control(rect, "datapoint", label, press, tip=tip, tints=True))

    def _highest(self) -> float:
        return max((value for each in self.series for value in each.values), default=0)

    def _below_legend(self, sketch: Sketch, rect: Rect) -> Rect:
        """Draw a legend if there are several series. Returns the room that is left."""
        if len(self.series) < 2:
            return rect
        face, (x, y, w, h) = sized(sketch, -2), rect
        for each in self.series:
            if x + 40 < rect.right:
                sketch.box((x, y + face.height // 2 - 4, 9, 9), each.color, None, 2)
                line = x + 14, y, rect.right - x - 14, face.height
                x += 28 + sketch.text(line, each.name, face, "muted")
        return Rect(rect.x, y + face.height + 4, w, h - face.height - 4)

    def _upright_axes(self, sketch: Sketch, rect: Rect) -> tuple[list[Rect], int]:
        """Draw the gridlines and both axes' labels. Returns each label's band of the plot, and the
        value at the plot's top. Where labels would touch, only some are written."""
        face, (x, y, w, h) = sized(sketch, -2), self._below_legend(sketch, rect)
        top, tall = y + face.height // 2, max(h - face.height * 3 // 2 - 5, 1)
        lines = gridlines(self._highest(), min(tall // _LEAST_GRID_GAP, 8))
        margin = max(face.width(self.write(value)) for value in lines) + 6
        left, wide, count = x + margin, w - margin, len(self.labels)
        for value in lines:
            at = top + tall - round(tall * value / lines[-1])
            sketch.box((left, at, wide, 1), "line" if value else "outline")
            line = x, at - face.height // 2, margin - 6, face.height
            sketch.text(line, self.write(value), face, "muted", "right")
        edges = [left + wide * at // max(count, 1) for at in range(count + 1)]
        bands = [Rect(a, top, b - a, tall) for a, b in pairwise(edges)]
        widest = max(map(face.width, self.labels), default=0) + 6
        is_named = count <= 8 and widest > _WIDEST_TICK
        every = 1 if is_named else max(-(-widest * count // max(wide, 1)), 1)
        for at in range((every - 1) // 2, count, every):
            room = max(wide * every // count - 4, 0)
            start = bands[at].center.x - room // 2
            room -= 2 * max(start + room - rect.right, 0)
            line = bands[at].center.x - room // 2, top + tall + 4, room, face.height
            sketch.text(line, self.labels[at], face, "muted", "center")
        return bands, lines[-1]


@dataclass(slots=True)
class Bars(_Chart):
    """A group of bars for each label, which stand upright or run `across` from the left."""

    across: bool = False

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        bands, most = (self._lying_axes if self.across else self._upright_axes)(sketch, rect)
        count = max(len(self.series), 1)
        for at, band in enumerate(bands):
            (x, y, w, h), room = band, band.h if self.across else band.w
            thick = max(min(room * 7 // (10 * count), 44), 2)
            for place, each in enumerate(self.series):
                start = (room - thick * count) // 2 + thick * place
                length = round((w - 1 if self.across else h) * each.values[at] / most)
                upright = x + start, y + h - length, thick - 1, length
                lying = x + 1, y + start, length, thick - 1
                sketch.box(lying if self.across else upright, each.color)
            self._offer(sketch, band, at)

    def _lying_axes(self, sketch: Sketch, rect: Rect) -> tuple[list[Rect], int]:
        face, (x, y, w, h) = sized(sketch, -2), self._below_legend(sketch, rect)
        margin = min(max(map(face.width, self.labels), default=0) + 8, w // 2)
        half = face.width(self.write(gridlines(self._highest(), 1)[-1])) // 2 + 2
        left, wide, tall = x + margin, max(w - margin - half, 2), h - face.height - 3
        lines, count = gridlines(self._highest(), min(wide // (2 * half + 14), 8)), len(self.labels)
        for value in lines:
            at = left + round((wide - 1) * value / lines[-1])
            sketch.box((at, y, 1, tall), "line" if value else "outline")
            line = at - half, y + tall + 3, 2 * half, face.height
            sketch.text(line, self.write(value), face, "muted", "center")
        edges = [y + tall * at // max(count, 1) for at in range(count + 1)]
        bands = [Rect(left, a, wide, b - a) for a, b in pairwise(edges)]
        every = -(-(face.height - 2) * count // max(tall, 1)) or 1
        for label, band in zip(self.labels[::every], bands[::every], strict=True):
            sketch.text((x, band.y, margin - 8, band.h), label, face, "ink", "right")
        return bands, lines[-1]


@dataclass(slots=True)
class Lines(_Chart):
    """A line for each series, with a dot at each value."""

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        bands, most = self._upright_axes(sketch, rect)
        for each in self.series:
            pairs = zip(bands, each.values, strict=True)
            dots = [(b.center.x, b.bottom - round(b.h * value / most)) for b, value in pairs]
            if len(dots) > 1:
                sketch.line([(x + 0.5, y + 0.5) for x, y in dots], each.color, 2)
            for x, y in dots if bands and bands[0].w > 9 else ():
                sketch.box((x - 3, y - 3, 7, 7), each.color, None, 3)
        for at, band in enumerate(bands):
            self._offer(sketch, band, at)


@dataclass(slots=True)
class Donut(_Chart):
    """The shares of the first series, clockwise from the top, with a legend at the right.

    Slices take the colours of `PALETTE`. With `hole=0` the chart is a pie.
    """

    middle: str = ""
    """What is written in the hole, such as the total."""
    hole: int = 58
    """The hole's diameter, in percent of the whole."""

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        face, (x, y, w, h), values = sized(sketch, -1), rect, self.series[0].values
        legend = min(max(map(face.width, self.labels), default=0) + 24, w // 2)
        size = max(min(h - 4, w - legend - 14), 8)
        disc = Rect(x + max(w - size - legend - 14, 0) // 2, y + (h - size) // 2, size, size)
        whole, step = sum(values) or 1, min(face.height + 5, h // max(len(values), 1))
        top = y + (h - step * len(values)) // 2
        for at, (a, b) in enumerate(pairwise(accumulate(values, initial=0))):
            color, start, end = PALETTE[at % len(PALETTE)], a / whole, b / whole
            if b > a:
                inner = _arc(disc, self.hole, start, end)[::-1]
                sketch.polygon([*_arc(disc, 100, start, end), *inner], color)
                # A control is a rectangle, so a slice answers the pointer around its middle.
                px, py = _arc(disc, (100 + self.hole) // 2, start, end, 2)[1]
                reach = max(int(size * min((100 - self.hole) / 400, end - start)), 2)
                self._offer(
                    sketch, Rect(int(px) - reach, int(py) - reach, 2 * reach, 2 * reach), at
                )
            if step >= face.height - 2:
                row = Rect(disc.right + 14, top + at * step, legend, step)
                sketch.box((row.x + 3, row.center.y - 5, 10, 10), color, None, 2)
                sketch.text((row.x + 19, row.y, legend - 21, step), self.labels[at], face)
                self._offer(sketch, row, at)
        inside = disc.inset(size * (100 - self.hole) // 200 + 3)
        sketch.text(inside, self.middle, sized(sketch, 1, True), "ink", "center")


def _arc(
    disc: Rect, percent: int, start: float, end: float, steps: int = 0
) -> list[tuple[float, float]]:
    """Points of a circle around the disc's middle, between two shares of a turn from the top.

    They are rounded to sixteenths, so that no host's last digit of a sine moves a pixel.
    """
    radius, x, y = disc.w * percent / 200, disc.x + disc.w / 2, disc.y + disc.h / 2
    steps = steps or math.ceil((end - start) * _CORNERS_OF_A_CIRCLE)
    angles = (math.tau * (start + (end - start) * at / steps) for at in range(steps + 1))
    points = ((x + radius * math.sin(each), y - radius * math.cos(each)) for each in angles)
    return [(round(16 * a) / 16, round(16 * b) / 16) for a, b in points]
