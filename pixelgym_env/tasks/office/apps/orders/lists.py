"""A list's page in each layout: its search, its facets, its bulk actions and its pager."""

from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.orders.actions import Desk, facet_items, sort_items
from pixelgym_env.tasks.office.apps.orders.columns import table
from pixelgym_env.tasks.office.apps.orders.listing import SECTIONS, Query, facet_counts, view_counts
from pixelgym_env.tasks.office.apps.orders.parts import button, tool
from pixelgym_env.tasks.office.apps.orders.route import RAIL, SEARCH, SIDEBAR, Route, title_of
from pixelgym_env.tasks.office.store import Table
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.choices import draw_check
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Given, Go, Popup, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Text, sized
from pixelgym_env.ui.kit.layout import About, Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.paging import Pager, select_matching
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_PANEL, _ROOM_FOR_PANEL, _BAR_HEIGHT, _FACET_ROW = 184, 810, 40, 22


def list_page(desk: Desk, width: int) -> Widget:
    """Where a layout's panel of facets finds no room, menus of facets take its place."""
    layout, route, today = desk.layout, desk.route, desk.today
    bare = route.showing(desk.query)
    has_panel = layout != SIDEBAR and width >= _ROOM_FOR_PANEL
    width -= _PANEL * has_panel
    rows = Grow(table(desk, width))
    panel = has_panel and Sized(Memo(_panel, desk.table, bare, today, layout), _PANEL, 0)
    pills = Memo(_pills, desk.table, bare, today, layout)
    pager = Pager(
        desk.paging,
        len(desk.keys),
        lambda paging: Go(route.turned(paging)),
        desk.section.noun + "s" * (len(desk.keys) != 1),
        layout != RAIL,
        ("Rows per page", "Show", "Page size")[layout],
    )
    paged = About(pager, desk.query)
    if layout == SIDEBAR:
        tabs = Sized(Memo(_views, desk.table, bare, today), 0, 32)
        bar = Sized(_bulk_bar(desk, width) if desk.targets else pills, 0, _BAR_HEIGHT)
        return Column(_header(desk, width), tabs, bar, rows, paged)
    menus = not has_panel and Sized(pills, 0, _BAR_HEIGHT)
    if layout == RAIL:
        bar = Sized(_bulk_bar(desk, width), 0, _BAR_HEIGHT)
        main = Column(_header(desk, width), menus, paged, rows, bool(desk.targets) and bar)
        return Row(Grow(main), panel, stretch=True)
    selected = bool(desk.targets) and Row(_selected(desk), pad=(10, 5), fill="panel", edge="top")
    return Row(
        panel, Grow(Column(_toolbar(desk, width), menus, rows, selected, paged)), stretch=True
    )


def _search(desk: Desk, width: int) -> Widget:
    route, text = desk.route, desk.query.text
    hint = f"{('Search', 'Find', 'Look up')[desk.layout]} {desk.section.noun}s"
    clear = Several(Go(route.searching("")), SetValue(SEARCH, ""))
    field = Field(SEARCH, "Search", text, hint, "search")
    field.searching(lambda typed: Go(route.searching(typed)))
    cross = bool(text) and Tool("Clear search", clear, "x", small=True)
    return Sized(Row(Grow(field), cross, gap=2), min(max(width // 3, 170), 340))


def _header(desk: Desk, width: int) -> Widget:
    new, title = desk.new(), title_of(desk.query.section, desk.layout)
    export = button(desk.export()) if width > 640 else tool(desk.export())
    name = Grow(Text(title, larger=4, bold=True))
    return Row(
        name,
        _search(desk, width),
        export,
        button(new, "primary") if new else None,
        gap=8,
        pad=(12, 8),
    )


def _toolbar(desk: Desk, width: int) -> Widget:
    new = desk.new()
    tools = [tool(item) if item.label else SEPARATOR for item in desk.actions()]
    end = [tool(desk.export()), _search(desk, width - 90)]
    return Toolbar(button(new, "flat") if new else None, bool(new) and SEPARATOR, *tools, end=end)


def _selected(desk: Desk) -> Widget:
    everything, nothing = Given(lambda _: desk.select_all()), desk.select(Selection())
    return select_matching(len(desk.targets), len(desk.keys), everything, nothing)


def _bulk_bar(desk: Desk, width: int) -> Widget:
    usable = [item for item in desk.actions() if item.effect]
    buttons = [button(each, has_icon=False) for each in usable[: max((width - 470) // 112, 0)]]
    more = Button("More" if buttons else "Actions", Popup(desk.actions))
    edge = "top" if desk.layout == RAIL else "bottom"
    return Row(Grow(_selected(desk)), *buttons, more, gap=6, pad=(10, 0), fill="panel", edge=edge)


def _views(records: Table[Any], route: Route, today: date) -> Widget:
    query = route.query
    counts = view_counts(records, query.section, today)
    tabs = [
        Tab(
            f"{name} ({counts[filters]:,})",
            Go(route.showing(Query(query.section, "", filters))),
            filters == query.filters,
        )
        for name, filters in ({"All": ()} | {**SECTIONS[query.section].views}).items()
    ]
    return Row(Tabs(tabs), pad=(4, 0), edge="bottom")


def _pills(records: Table[Any], route: Route, today: date, layout: int) -> Widget:
    query, pills = route.query, []
    for facet in SECTIONS[query.section].facets:
        chosen, menu = (
            query.chosen(facet),
            Popup(partial(facet_items, records, route, today, facet)),
        )
        label = (
            f"{facet}: {', '.join(chosen) if len(chosen) < 3 else len(chosen)}" if chosen else facet
        )
        pills.append(Button(label, menu, "plain" if layout == SIDEBAR else "flat", on=bool(chosen)))
    clear = Go(route.showing(query._replace(filters=()))) if query.filters else None
    sort = Tool("Sort", Popup(partial(sort_items, route)), "arrow-up-down")
    return Toolbar(*pills, end=[Tool("Clear filters", clear, "filter-x"), sort], fill="surface")


@dataclass(slots=True)
class _Choice:
    """One value of a facet, with its checkbox and its count."""

    value: str
    count: int
    is_chosen: bool
    effect: Effect

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, _FACET_ROW

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        draw_check(sketch, x + 2, y + h // 2 - 7, "check" * self.is_chosen)
        taken = sketch.text(
            (x, y, w - 2, h), f"{self.count:,}", sized(sketch, -2), "muted", "right"
        )
        ink = "ink" if self.count or self.is_chosen else "faint"
        sketch.text((x + 23, y, w - taken - 30, h), self.value, sized(sketch, -1), ink)
        sketch.add(Control(rect, "checkbox", self.value, self.effect, tip=self.value, tints=True))


def _panel(records: Table[Any], route: Route, today: date, layout: int) -> Widget:
    query, rows = route.query, list[Widget]()
    for facet, counts in facet_counts(records, query, today).items():
        rows.append(Sized(Row(Text(facet, "muted", -1, True), pad=(2, 0)), h=26))
        for value, count in counts.items():
            toggled = Go(route.showing(query.toggling(facet, value)))
            rows.append(_Choice(value, count, (facet, value) in query.filters, toggled))
    clear = Go(route.showing(query._replace(filters=()))) if query.filters else None
    name = Text("Refine" if layout == RAIL else "Filters", bold=True)
    head = Sized(Row(Grow(name), Button("Reset", clear, "link"), pad=(10, 0), edge="bottom"), h=39)
    facets = Scroll(f"facets of {query.section}", Column(*rows, pad=(8, 4)), takes_focus=False)
    return Column(head, Grow(facets), fill="panel", edge="left" if layout == RAIL else "right")
