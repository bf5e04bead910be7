"""Buttons, and bars of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import DIVIDER, Effect, Item, Items, Popup
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import Rule, sized
from pixelgym_env.ui.kit.layout import Grow, Row
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_STYLES = {
    "plain": ("surface", "outline", "ink"),
    "primary": ("accent", None, "on-accent"),
    "danger": ("red", None, "on-accent"),
    "flat": (None, None, "ink"),
    "link": (None, None, "accent"),
}


@dataclass(slots=True)
class Button:
    """With no effect, a button is greyed out. With a `Popup`, it shows a small arrow."""

    label: str
    effect: Effect | None
    style: str = "plain"
    """`plain`, `primary`, `danger`, `flat` or `link`."""
    icon: str = ""
    tip: str = ""
    on: bool = False
    """Whether the button shows as pressed in."""
    arrow: bool = False
    """Whether the arrow shows even while the button is greyed out, so that its width stays."""
    is_stop: bool = True
    """Whether Tab stops here."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        look = sketch.look
        extras = 22 * bool(self.icon) + 14 * (self.arrow or isinstance(self.effect, Popup))
        width = fit(look.body, self.label, 400)[1] + extras
        if self.style == "link":
            return width + 4, look.body.height + 2
        return width + 16 if self.style == "flat" else max(width + 24, 68), look.control

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), look, effect = rect, sketch.look, self.effect
        fill, border, ink = _STYLES[self.style]
        if not effect:
            fill, border, ink = fill and "panel", fill and "line", "faint"
        if fill or self.on:
            sketch.box(rect, "selected" if self.on else fill, border, look.radius)
        before, after = 22 * bool(self.icon), 14 * (self.arrow or isinstance(effect, Popup))
        width = fit(look.body, self.label, w - before - after - 4)[1]
        x += (w - width - before - after) // 2
        if before:
            sketch.icon((x, y, 16, h), self.icon, ink)
        sketch.text((x + before, y, width, h), self.label, None, ink)
        if after:
            sketch.icon((x + before + width + 3, y, 12, h), "chevron-down", ink, 12)
        stop = f"button {self.label}" if effect and self.is_stop else ""
        sketch.add(
            Control(rect, "button", self.label, effect, stop, tip=self.tip, tints=bool(effect))
        )


@dataclass(slots=True)
class Tool:
    """A button with only an icon. Its label and its shortcut are its tooltip."""

    label: str
    effect: Effect | None
    icon: str
    keys: str = ""
    """The shortcut to name in the tooltip. The page's menus or keys make it work."""
    on: bool = False
    color: str = "ink"
    small: bool = False
    """A small tool suits a row, and is no stop for Tab."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return (20, 20) if self.small else (sketch.look.control,) * 2

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        effect, label = self.effect, self.label
        if self.on:
            sketch.box(rect, "selected", None, sketch.look.radius)
        sketch.icon(rect, self.icon, self.color if effect else "faint", 14 if self.small else 16)
        stop = f"tool {label}" if effect and not self.small else ""
        tip = f"{label} ({self.keys})" if self.keys else label
        sketch.add(Control(rect, "button", label, effect, stop, tip=tip, tints=bool(effect)))


SEPARATOR = Rule(18)


class Toolbar:
    """A row of tools, buttons and `SEPARATOR`s. Those that do not fit go into a More menu.

    The widgets in `end` stand at the right, and always show.
    """

    def __init__(
        self, *tools: Widget | bool | None, end: Sequence[Widget] = (), fill: str = "panel"
    ) -> None:
        self.tools: list[Any] = [tool for tool in tools if tool]
        self.end, self.fill = end, fill

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.control + 11

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        room = rect.w - 16 - sum(each.measure(sketch, rect.w)[0] + 2 for each in self.end)
        widths = [0 if type(t) is Grow else t.measure(sketch, room)[0] + 2 for t in self.tools]
        shown, hidden = list(self.tools), list[Item]()
        while shown and sum(widths) > room - (sketch.look.control + 2) * bool(hidden):
            widths.pop()
            hidden.insert(0, _as_item(shown.pop()))
        more = bool(hidden) and Tool("More", Popup(hidden), "ellipsis")
        gap = Grow not in map(type, shown) and Grow()
        row = Row(*shown, more, gap, *self.end, gap=2, pad=(6, 5), fill=self.fill, edge="bottom")
        row.arrange(sketch, rect)


def _as_item(tool: object) -> Item:
    if not isinstance(tool, Tool | Button):
        return DIVIDER
    if isinstance(tool.effect, Popup):
        return Item(tool.label, None, tool.icon, items=tool.effect.items)
    return Item(tool.label, tool.effect, tool.icon, checked=tool.on)


class Tab(NamedTuple):
    label: str
    effect: Effect
    is_current: bool = False
    menu: Items = ()
    double: Effect | None = None
    carries: object = None
    accepts: Callable[[Any], Effect | None] | None = None


@dataclass(slots=True)
class Tabs:
    """Tabs shrink alike when there is too little room."""

    tabs: Sequence[Tab]

    def _widths(self, sketch: Sketch, room: int) -> list[int]:
        bold = sized(sketch, 0, True)
        widths = [fit(bold, tab.label, 180)[1] + 24 for tab in self.tabs]
        whole = sum(widths)
        return widths if whole <= room else [each * room // whole for each in widths]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return sum(self._widths(sketch, room)), sketch.look.control + 2

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, room, h = rect
        for tab, w in zip(self.tabs, self._widths(sketch, room), strict=True):
            face, ink = sized(sketch, 0, tab.is_current), "accent" if tab.is_current else "muted"
            sketch.text((x + 4, y, w - 8, h - 2), tab.label, face, ink, "center")
            if tab.is_current:
                sketch.box((x + 4, y + h - 2, w - 8, 2), "accent")
            control = Control(Rect(x, y, w, h), "tab", tab.label, tab.effect, f"tab {tab.label}")
            control.menu, control.double, control.tints = tab.menu, tab.double, True
            control.carries, control.accepts = tab.carries, tab.accepts
            sketch.add(control)
            x += w
