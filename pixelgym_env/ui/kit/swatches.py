"""A colour picker: a grid of swatches, whose names say only where each one stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

STRONG = (0xD93A35, 0xF28A1F, 0xF2CF29, 0x3FA548, 0x17B3B8, 0x2F6FDE, 0x8E4FD1, 0xEE6FB0)
"""Eight hues that are easily told apart. Ask for a match by eye only among these."""
PALE = (0xFAD9D6, 0xFDE5C8, 0xFCF4C4, 0xD7EED5, 0xCFF0F0, 0xD6E4FA, 0xE6DAF6, 0xFBDDED)
DEEP = (0x7F1D1D, 0x8A4510, 0x7A6510, 0x1C5A2A, 0x0D5A60, 0x17356F, 0x482375, 0x7D2152)
GREYS = (0xFFFFFF, 0xF1F2F4, 0xD5D8DD, 0xA9AEB7, 0x787E89, 0x4D535D, 0x23272E, 0x000000)
PALETTE = (*GREYS, *PALE, *STRONG, *DEEP)


def is_dark(color: Color) -> bool:
    """Whether white text reads better on the colour than black text."""
    red, green, blue = color.to_bytes(3)
    return 3 * red + 6 * green + blue < 1500


@dataclass(slots=True)
class Swatches:
    """Each swatch is a button named as in `Fill 12`. The one that equals `value` has a tick.

    A colour of None is drawn struck through, and stands for no colour.
    """

    label: str
    value: Color | None
    on_pick: Callable[[Color | None], Effect | None]
    colors: Sequence[Color | None] = PALETTE
    across: int = 8
    size: int = 22
    """The most that a swatch and its gap take. Swatches shrink where there is less room."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        step = min(self.size, room // self.across)
        return step * self.across, step * -(-len(self.colors) // self.across)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        step, radius = min(self.size, rect.w // self.across), min(sketch.look.radius, 4)
        for index, color in enumerate(self.colors):
            row, column = divmod(index, self.across)
            cell = Rect(rect.x + column * step, rect.y + row * step, step - 3, step - 3)
            sketch.box(cell, "surface" if color is None else color, "outline", radius)
            if color is None:
                sketch.icon(cell, "ban", "accent" if self.value is None else "muted", 12)
            elif color == self.value:
                sketch.icon(cell, "check", 0xFFFFFF * is_dark(color), 12)
            name = f"No {self.label.lower()}" if color is None else f"{self.label} {index + 1}"
            sketch.add(Control(cell, "button", name, self.on_pick(color), tip=name, tints=True))
