"""One-line rows, of which the sidebar and a card's details are made."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Items
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect


@dataclass(slots=True)
class Entry:
    """An icon, a text, a muted detail and small tools. With no effect it is a heading."""

    text: str
    effect: Effect | None = None
    icon: str = ""
    tone: str = "muted"
    detail: str = ""
    _: KW_ONLY
    tools: Sequence[Tool] = ()
    role: str = "button"
    is_current: bool = False
    menu: Items = ()
    accepts: Callable[[Any], Effect | None] | None = None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.row

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), effect = rect, self.effect
        left, right = x + 4, x + w - 4 - 21 * len(self.tools)
        if self.is_current:
            sketch.box(rect, "selected", None, sketch.look.radius)
        if self.icon:
            sketch.icon((left, y, 16, h), self.icon, self.tone, 16 if effect else 14)
            left += 23
        if self.detail:
            room = (right - left) // 3
            detail = (right - room, y, room, h)
            right -= 6 + sketch.text(detail, self.detail, sized(sketch, -2), "muted", "right")
        face = sized(sketch, 0 if effect else -1, not effect or self.is_current)
        sketch.text((left, y, right - left, h), self.text, face, "ink" if effect else "muted")
        if effect:
            control = Control(rect, self.role, self.text, effect, menu=self.menu, tints=True)
            control.accepts = self.accepts
            control.tip = self.text if face.width(self.text) > right - left else ""
            sketch.add(control)
        for at, tool in enumerate(reversed(self.tools), 1):
            tool.arrange(sketch, Rect(x + w - 21 * at, y + (h - 20) // 2, 20, 20))


@dataclass(slots=True)
class Property:
    """A label and a value. With an effect, the value is a button of the given name."""

    label: str
    value: Widget
    name: str = ""
    effect: Effect | None = None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, max(self.value.measure(sketch, room - 100)[1] + 8, sketch.look.control)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        height = self.value.measure(sketch, w - 100)[1]
        sketch.text((x + 4, y, 70, sketch.look.control), self.label, sized(sketch, -1), "muted")
        self.value.arrange(sketch, Rect(x + 80, y + (h - height) // 2, w - 100, height))
        if self.effect:
            sketch.icon((x + w - 18, y, 14, sketch.look.control), "chevron-down", "faint", 12)
            place = Rect(x + 74, y, w - 74, h)
            sketch.add(Control(place, "button", self.name, self.effect, self.name, tints=True))


def small_tool(label: str, effect: Effect | None, icon: str) -> Tool:
    return Tool(label, effect, icon, color="muted", small=True)
