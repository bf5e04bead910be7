"""The tools of the three layouts: a ribbon with tabs, one row of icons, and a side panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.writer.actions import Actions, divided
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Go, Item, Popup
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_TABS = ("Home", "Insert", "Table", "Review", "View")
_STEP = 25
"""The height of a row of tools, and the width of an icon's place in it."""


class Slot(NamedTuple):
    """An entry among a group's tools, which shows as an icon unless it has a text."""

    item: Item
    text: str = ""
    box: int = 0
    """The width of a frame round the text."""


class Group(NamedTuple):
    name: str
    rows: Sequence[Sequence[Slot]]


def _icons(items: Sequence[Item]) -> list[Slot]:
    return [Slot(each) for each in items]


def _worded(items: Sequence[Item]) -> list[Slot]:
    return [Slot(each, each.label.removeprefix("Insert ").capitalize()) for each in items]


def _stacked(name: str, items: Sequence[Item]) -> Group:
    """Labelled tools, filled into two rows column by column."""
    slots = _worded(items)
    return Group(name, (slots[::2], slots[1::2]))


def _effect(item: Item) -> Effect | None:
    return Popup(item.items) if item.items else item.effect


def _width(sketch: Sketch, slot: Slot) -> int:
    if slot.box:
        return slot.box + 3
    words = fit(sized(sketch, -1), slot.text, 200)[1] + 8 if slot.text else 0
    return _STEP + words + 10 * bool(slot.item.items)


def _draw_slot(sketch: Sketch, slot: Slot, x: int, y: int) -> int:
    """Returns the width that the slot takes."""
    (item, text, box), step = slot, _width(sketch, slot)
    rect, effect = Rect(x, y, box or step - 2, _STEP - 2), _effect(item)
    ink, radius = "ink" if effect else "faint", sketch.look.radius
    if box:
        edge = "accent" if item.checked else "outline" if item.items else "line"
        sketch.box(rect, "selected" if item.checked else "surface", edge, radius)
    elif item.checked:
        sketch.box(rect, "selected", None, radius)
    if not box:
        sketch.icon((x, y, rect.h, rect.h), item.icon, ink)
    if text:
        left = 6 if box else _STEP
        room = rect.w - left - (14 if item.items else 2)
        sketch.text((x + left, y, room, rect.h), text, sized(sketch, -1), ink)
    if item.items:
        sketch.icon((rect.right - (15 if box else 12), y, 12, rect.h), "chevron-down", "muted", 12)
    tip = f"{item.label} ({item.keys})" if item.keys else item.label
    sketch.add(Control(rect, "button", item.label, effect, tip=tip, tints=bool(effect)))
    return step


@dataclass(slots=True)
class _Ribbon:
    """Groups side by side, each above its name. One that does not fit is left to the menus."""

    groups: Sequence[Group]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 2 * _STEP + 23

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, _, h), small = rect, sized(sketch, -3)
        sketch.box(rect, "surface")
        sketch.box((x, y + h - 1, rect.w, 1), "line")
        for name, rows in self.groups:
            widths = [[_width(sketch, slot) for slot in row] for row in rows]
            if all(slot.text and not slot.box for row in rows for slot in row):
                columns = [
                    max(row[at] for row in widths if at < len(row)) for at in range(len(widths[0]))
                ]
                widths = [columns] * len(rows)
            w = max(*map(sum, widths), small.width(name)) + 12
            if x + w > rect.right:
                return
            for count, (row, steps) in enumerate(zip(rows, widths, strict=True)):
                left = x + 7
                for slot, step in zip(row, steps, strict=False):
                    _draw_slot(sketch, slot, left, y + 5 + count * _STEP)
                    left += step
            sketch.text((x, y + h - 18, w, 15), name, small, "muted", "center")
            sketch.box((x + w, y + 6, 1, h - 12), "line")
            x += w + 1


@dataclass(slots=True)
class _Panel:
    """Groups one below another, each under its name."""

    groups: Sequence[Group]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sum(len(each.rows) * _STEP + 32 for each in self.groups)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, _ = rect
        for name, rows in self.groups:
            sketch.text((x + 10, y + 4, w - 20, 20), name.upper(), sized(sketch, -3, True), "muted")
            y += 25
            for row in rows:
                left = x + 8
                for slot in row:
                    left += _draw_slot(sketch, slot, left, y)
                y += _STEP
            sketch.box((x, y + 6, w, 1), "line")
            y += 7


def _size(do: Actions) -> Slot:
    return Slot(Item("Text size", items=do.sizes), str(do.size), 46)


def _select(do: Actions) -> Item:
    return Item("Select", None, "text-select", items=do.selects)


def _home(do: Actions) -> list[Group]:
    cut, copy, paste, plain = do.clipboard()
    if (pairs := (do.context.width - 560) // 80) >= 3:
        tiles = [Slot(each, each.label, 77) for each in do.styles()]
        styles = Group("Styles", (tiles[::2], tiles[1::2]))
    else:
        styles = Group("Styles", ([Slot(Item("Style", items=do.styles), do.style_name(), 92)], []))
    finds = [*do.finds(), _select(do)]
    return [
        Group("Clipboard", (_icons([paste, plain]), _icons([cut, copy]))),
        Group("Font", ([_size(do), *_icons(do.steps())], _icons(do.emphases() + do.colors()))),
        Group("Paragraph", (_icons(do.lists()), _icons(do.alignments()))),
        styles,
        _stacked("Editing", finds)
        if pairs > 3
        else Group("Editing", (_icons(finds[:2]), _icons(finds[2:]))),
    ]


def _groups(do: Actions) -> list[Group]:
    match _TABS[do.route.tab]:
        case "Insert":
            return [_stacked("Insert", do.inserts()), _stacked("Lists", do.lists())]
        case "Table":
            rows = _stacked("Insert", do.table_inserts())
            cells = Group("Alignment", (_icons(do.alignments()), _icons(do.emphases())))
            return [rows, _stacked("Delete", do.table_deletes()), cells]
        case "Review":
            earlier, later, count = do.reviews()
            comments = _stacked("Comments", [do.new_comment(), do.panes()[1], earlier, later])
            return [comments, _stacked("Proofing", [count, *do.finds()])]
        case "View":
            return [_stacked("Show", do.panes()), _stacked("Selection", [_select(do)])]
    return _home(do)


def _tool(item: Item, small: bool = False) -> Tool:
    return Tool(item.label, _effect(item), item.icon, item.keys, item.checked, small=small)


def ribbon(do: Actions) -> Widget:
    route = do.route
    tabs = [Tab(name, Go(route._replace(tab=at)), at == route.tab) for at, name in enumerate(_TABS)]
    quick = [_tool(each, True) for each in (*do.history(), do.new_comment(), *do.panes())]
    head = Row(Tabs(tabs), Grow(), *quick, gap=6, pad=(8, 0), fill="panel", edge="bottom")
    return Column(head, _Ribbon(_groups(do)))


def icon_row(do: Actions) -> Widget:
    style = Sized(Button(do.style_name(), Popup(do.styles), "flat", tip="Paragraph style"), 110)
    size = Button(str(do.size), Popup(do.sizes), "flat", tip="Text size")
    table = Item("Table", None, "table", items=lambda: table_menu(do))
    return Toolbar(
        *map(_tool, (*do.history(), do.finds()[0])),
        *(SEPARATOR, style, size, SEPARATOR),
        *map(_tool, do.emphases() + do.colors()),
        SEPARATOR,
        *map(_tool, do.alignments() + do.lists()),
        SEPARATOR,
        *map(_tool, (do.new_comment(), table, do.steps()[2])),
        end=[*map(_tool, do.panes())],
    )


def table_menu(do: Actions) -> list[Item]:
    return divided(do.inserts()[:1], do.table_inserts(), do.table_deletes())


def side_panel(do: Actions) -> Widget:
    style = Slot(Item("Style", items=do.styles), do.style_name(), 147)
    tables = _icons(do.inserts()[:1] + do.table_inserts()), _icons(do.table_deletes())
    groups = [
        Group("Edit", (_icons(do.history() + do.clipboard()), _icons([*do.finds(), _select(do)]))),
        Group("Letters", ([_size(do), *_icons(do.emphases())], _icons(do.colors() + do.steps()))),
        Group("Paragraph", ([style], _icons(do.alignments()), _icons(do.lists()))),
        Group("Table", tables),
        Group("Review", (_icons([do.new_comment(), *do.reviews(), *do.panes()]),)),
    ]
    panel = Scroll("tools", _Panel(groups), takes_focus=False)
    return Sized(Column(Grow(panel), fill="panel", edge="right"), 176)
