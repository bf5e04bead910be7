"""Menu bars, and the menus that open from them, from buttons and from a right click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Item, Items, Popup, entries
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Pane, Sketch
from pixelgym_env.ui.page import Rect

_DIVIDER_HEIGHT = 9
_MOST_ROWS = 20


@dataclass(slots=True)
class MenuBar:
    menus: Mapping[str, Items]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return sum(fit(sketch.look.body, title, 200)[1] + 18 for title in self.menus), 24

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, _, h = rect
        for title, items in self.menus.items():
            w = sketch.text((x + 9, y, 200, h), title) + 18
            sketch.add(Control(Rect(x, y, w, h), "menubutton", title, Popup(items), tints=True))
            x += w


class OpenMenu(NamedTuple):
    items: Sequence[Item]
    anchor: Rect
    """What the menu opens under, or beside if it is a submenu."""
    highlight: int = -1
    offset: object = (0, 0, None)
    least_width: int = 0
    source: Rect | None = None
    """What a context menu is about."""

    def next_usable(self, step: int) -> int:
        """The next entry that can be chosen, round from the highlight, or else the highlight."""
        count, start = len(self.items), self.highlight if self.highlight >= 0 else -(step > 0)
        order = ((start + step * turn) % count for turn in range(1, count + 1))
        return next((at for at in order if is_usable(self.items[at])), self.highlight)


def is_usable(item: Item) -> bool:
    return bool(item.effect or item.items)


def tidy(items: Items) -> list[Item]:
    """A menu's entries, with no divider at either end or beside another."""
    kept: list[Item] = []
    for item in entries(items):
        if item.label or (kept and kept[-1].label):
            kept.append(item)
    return kept if not kept or kept[-1].label else kept[:-1]


def _hint(item: Item) -> str:
    return "Space" if item.keys == " " else item.keys.replace("Arrow", "")


def lay_out_menu(sketch: Sketch, menu: OpenMenu, depth: int) -> Pane:
    """Each entry's control has its index as its `widget`. The menu stays on the screen."""
    look, screen, anchor, items = sketch.look, sketch.clip, menu.anchor, menu.items
    small, heights = sized(sketch, -1), [look.row if i.label else _DIVIDER_HEIGHT for i in items]
    margin = 32 if any(item.icon or item.checked for item in items) else 12
    hints = max(
        (fit(small, _hint(item), 240)[1] + 24 * bool(item.keys) for item in items), default=0
    )
    labels = max((fit(look.body, item.label, 320)[1] for item in items), default=0)
    h = min(sum(heights), _MOST_ROWS * look.row + look.row // 2, screen.h - 24) + 10
    w = max(margin + labels + max(hints, 22) + 18 + BAR * (sum(heights) > h - 10), menu.least_width)
    if panel := items[0].panel:
        w, h = (each + 10 for each in panel.measure(sketch, screen.w))
    if depth:
        x, y = (
            anchor.right + 3 if anchor.right + 3 + w <= screen.right else anchor.x - w - 3,
            anchor.y - 5,
        )
    else:
        fits_above = anchor.bottom + h > screen.bottom and anchor.y - h >= screen.y
        x, y = anchor.x, anchor.y - h if fits_above else anchor.bottom
    rect = Rect(max(min(x, screen.right - w), 0), max(min(y, screen.bottom - h), 0), w, h)
    sketch.shadow(rect)
    sketch.box(rect, "popup", "outline", look.radius)
    sketch.add(Control(rect, "menu", "Menu"))
    at, inside = menu.highlight, rect.inset(5)
    if panel:
        scroller(sketch, "menu", inside, (1, 1))
        panel.highlighting(at).arrange(sketch, inside)
        return sketch.finish(f"menu {depth}", rect, rect.inset(look.radius))
    follow = (at, Rect(0, sum(heights[:at]), 1, look.row)) if at >= 0 else None
    region = scroller(sketch, "menu", inside, (1, sum(heights)), follow)
    x, y, w, _ = region.view
    y -= region.offset[1]
    sketch.narrow(region.view)
    sketch.around = ("menu",)
    for index, (item, h) in enumerate(zip(items, heights, strict=True)):
        row, y = Rect(x, y, w, h), y + h
        if not item.label:
            sketch.box((x + 2, row.y + h // 2, w - 4, 1), "line")
            continue
        usable = is_usable(item)
        if index == at:
            sketch.box(row, "selected", None, look.radius)
        if item.checked or item.icon:
            icon, tone = ("check", "accent") if item.checked else (item.icon, item.tone)
            sketch.icon((x + 6, row.y, 16, h), icon, tone if usable else "faint", 14)
        sketch.text(
            (x + margin - 4, row.y, labels, h), item.label, None, "ink" if usable else "faint"
        )
        if item.items:
            sketch.icon((x + w - 20, row.y, 16, h), "chevron-right", "muted", 14)
        elif item.keys:
            hint = _hint(item)
            sketch.text((x + w - 8 - hints, row.y, hints, h), hint, small, "muted", "right")
        sketch.add(Control(row, "menuitem", item.label, widget=index))
    return sketch.finish(f"menu {depth}", rect, rect.inset(look.radius))
