"""The Calendar window, in its three layouts."""

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.calendar import details, menus, sidebar
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.agenda import event_list
from pixelgym_env.tasks.office.apps.calendar.dialogs import dialog_for
from pixelgym_env.tasks.office.apps.calendar.editor import Editor
from pixelgym_env.tasks.office.apps.calendar.month import MonthView
from pixelgym_env.tasks.office.apps.calendar.records import Event, home_zone
from pixelgym_env.tasks.office.apps.calendar.route import (
    AGENDA,
    CARDS,
    GRID,
    GRIDS,
    INVITATIONS,
    LIST,
    LISTS,
    MONTH,
    ONE_DAY,
    PERIODS,
    SEARCH,
    WEEK,
    WORK_WEEK,
    Place,
    Route,
    invitations,
    listed,
)
from pixelgym_env.tasks.office.apps.calendar.timeline import availability
from pixelgym_env.tasks.office.apps.calendar.week import Week
from pixelgym_env.tasks.office.apps.calendar.wording import DASH, DOT, counted, day_text, zone_text
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.choices import Select
from pixelgym_env.ui.kit.dates import MONTHS
from pixelgym_env.ui.kit.effects import Effect, Focus, Go, Item, Popup
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Memo, Row, Sized, Split
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

_LETTERS = {"d": ONE_DAY, "x": WORK_WEEK, "w": WEEK, "m": MONTH, "a": AGENDA}
_BAR = 42


def view(store: Store, route: Route, context: Context) -> Page:
    can = Planner(store, route, context)
    editor = route.draft and Editor(can, route.draft)
    if editor and context.layout == CARDS and not editor.draft.is_quick:
        undoing = menus.history(context.can_undo, context.can_redo)
        saving = [Item("Save", editor.save, "save", "Ctrl+S"), Item("Discard", editor.cancel, "x")]
        keys: dict[str, Effect | None] = dict.fromkeys(("Enter", "Ctrl+Enter"), editor.save)
        keys["Escape"] = editor.cancel
        page = Page(editor.title, editor.page(), {"File": saving, "Edit": undoing}, keys)
    else:
        page = _browsing(can, route, context)
        page.dialog = editor.dialog() if editor else page.dialog
    page.dialog = dialog_for(can, route) or page.dialog
    return page


def selected_event(store: Store, route: Route) -> Event | None:
    """The selected event, unless it has been deleted, or has left the list that showed it."""
    event = store[Event].get(route.selected)
    is_gone = event and route.view in LISTS and event.id not in listed(store, route).places
    return None if is_gone else event


def heading(can: Planner) -> str:
    route, style = can.route, can.style
    if route.view == SEARCH:
        return counted(len(listed(can.store, route)), "result")
    if route.view == INVITATIONS:
        return counted(len(invitations(can.store)), "invitation")
    if route.view == MONTH:
        return f"{MONTHS[route.day.month - 1]} {route.day.year}"
    first, *rest = route.days(style.first_weekday)
    if rest:
        return f"{style.date(first, False)} {DASH} {style.date(rest[-1])}"
    return "From " * (route.view == AGENDA) + day_text(style, first)


def _browsing(can: Planner, route: Route, context: Context) -> Page:
    selected = selected_event(can.store, route)
    if route.view in GRIDS:
        content: Widget = Week(can, selected, route.slot)
    elif route.view == MONTH:
        content = MonthView(can, selected, route.slot)
    else:
        content = event_list(can, selected) if route.view in LISTS else availability(can)
    body = (_cards, _pane, _strip)[can.layout](can, context, content, selected)
    bar = menus.menu_bar(can, context, selected, route.slot)
    page = Page(
        heading(can), body, bar, _keys(can, selected), LIST if route.view in LISTS else GRID
    )
    page.basis = can.route, selected, route.slot
    if selected and can.layout == CARDS and route.view not in LISTS:
        page.dialog = details.card(can, selected)
    return page


def _keys(can: Planner, selected: Event | None) -> dict[str, Effect | None]:
    route = can.route
    keys: dict[str, Effect | None] = {key: can.show(view) for key, view in _LETTERS.items()}
    keys |= {"ArrowLeft": Go(route.turned(-1)), "ArrowRight": Go(route.turned(1))}
    keys |= {"t": Go(route.at(can.today)), "/": Focus("search")}
    if selected:
        return keys | {
            "Escape": Go(route),
            "Enter": can.edit(selected),
            "Backspace": can.delete(selected),
        }
    return keys | {"Escape": Go(route.at(route.day)) if route.view == SEARCH else None}


def _search(can: Planner, hint: str, width: int) -> list[Widget]:
    route = can.route
    field = Field("search", "Search", route.query, hint, "search", width=width)
    field.searching(lambda text: Go(route.searching(text)), LIST)
    return [field, Tool("Clear search", Go(route.searching("")), "x")] if route.query else [field]


def _heading(can: Planner, larger: int) -> Widget:
    route = can.route
    place = Place(
        route.view, None if route.view in (SEARCH, INVITATIONS) else route.day, route.query
    )
    return Grow(Row(About(Text(heading(can), larger=larger, bold=True), place), pad=(6, 0)))


def _tools(items: list[Item]) -> list[Widget]:
    return [Tool(i.label.rstrip("…"), i.effect, i.icon, i.keys.replace("Arrow", "")) for i in items]


def _zone_tool(can: Planner) -> Widget:
    return Tool(
        "Second time zone", Popup(lambda: menus.zones(can)), "globe", on=bool(can.route.second_zone)
    )


def _cards_bar(can: Planner) -> Widget:
    route, (today, *steps) = can.route, menus.moves(can)
    side = Go(route._replace(has_sidebar=not route.has_sidebar))
    return Row(
        Tool("Side bar", side, "menu", "F9"),
        Button("Create", can.new(), "primary", "plus", "Ctrl+N"),
        Sized(None, 4, 1),
        Button("Today", today.effect, tip=today.keys),
        *_tools(steps[:2]),
        _heading(can, 4 if can.width > 860 else 1),
        *_search(can, "Search events", min(can.width // 6, 340)),
        *([*_tools(steps[2:]), _zone_tool(can)] if can.width > 860 else []),
        Select("view", "View", [*menus.VIEW_ICONS], route.view, can.show),
        gap=3,
        pad=(8, 0),
        edge="bottom",
    )


def _cards_side(can: Planner) -> Widget:
    parts = sidebar.small_month(can), sidebar.calendars(can, "My calendars"), sidebar.links(can)
    return Column(
        Grow(Scroll("side", Column(*parts, gap=8, pad=8), takes_focus=False)), fill="panel"
    )


def _cards(can: Planner, context: Context, content: Widget, selected: Event | None) -> Widget:
    has_pane = selected and can.route.view in LISTS
    if selected and has_pane:
        content = Split("details", content, details.pane(can, selected), -272, least=250)
    if can.route.has_sidebar and not (has_pane and can.width < 980):
        content = Split(
            "side", Memo(_cards_side, can), content, 200 if can.width > 860 else 176, least=170
        )
    return Column(Sized(Memo(_cards_bar, can), 1, _BAR + 4), Grow(content))


def _pane_tools(can: Planner) -> Widget:
    tools: list[Widget] = [
        Button(i.label, i.effect, "flat", i.icon * (can.width >= 1000), i.keys, i.checked)
        for i in menus.views(can)[: len(PERIODS)]
    ]
    others = [
        Tool(i.label, i.effect, i.icon, i.keys, i.checked) for i in menus.views(can)[len(PERIODS) :]
    ]
    new = Button("New event", can.new(), "primary", "calendar-plus", "Ctrl+N")
    search = _search(can, "Search", min(can.width // 6, 340))
    return Toolbar(new, SEPARATOR, *tools, SEPARATOR, *others, end=search)


def _pane_bar(can: Planner) -> Widget:
    today, back, forth, jump = menus.moves(can)
    first = Button("Today", today.effect, "flat", today.icon, today.keys)
    parts = first, *_tools([back, forth]), _heading(can, 2), *_tools([jump]), _zone_tool(can)
    return Row(*parts, gap=2, pad=(4, 0), edge="bottom")


def _pane_side(can: Planner) -> Widget:
    parts = sidebar.small_month(can), sidebar.calendars(can, "Calendars"), sidebar.links(can)
    return Scroll("side", Column(*parts, gap=8, pad=(12, 6)), takes_focus=False)


def _pane(can: Planner, context: Context, content: Widget, selected: Event | None) -> Widget:
    content = Column(Sized(Memo(_pane_bar, can), 1, _BAR - 4), Grow(content))
    if selected or can.route.has_sidebar:
        side = details.pane(can, selected) if selected else Memo(_pane_side, can)
        content = Split("side", content, Column(Grow(side), fill="panel"), -262, least=250)
    return Column(Sized(Memo(_pane_tools, can), 1, _BAR - 1), Grow(content))


def _strip_tools(can: Planner, can_undo: bool, can_redo: bool) -> Widget:
    today, back, forth, jump = menus.moves(can)
    return Row(
        Button("Add appointment", can.new(), "flat", "circle-plus", "Ctrl+N"),
        *_tools(menus.history(can_undo, can_redo)),
        SEPARATOR,
        *_tools([back, today, forth, jump]),
        _heading(can, 1),
        *_search(can, "Find", min(can.width // 6, 340)),
        _zone_tool(can),
        gap=2,
        pad=(6, 0),
        fill="bar",
        edge="bottom",
    )


def _strip_tabs(can: Planner) -> Widget:
    tabs = [Tab(view, can.show(view), view == can.route.view) for view in menus.VIEW_ICONS]
    return Row(Tabs(tabs), pad=(4, 0), fill="panel", edge="bottom")


def _strip_side(can: Planner) -> Widget:
    parts = Column(sidebar.calendars(can, "Show"), sidebar.small_month(can), gap=10, pad=6)
    return Column(Grow(Scroll("side", parts, takes_focus=False)), fill="panel")


def _strip_status(can: Planner) -> Widget:
    left = counted(len(can.shown_on(can.today))) + " today"
    waiting = counted(len(invitations(can.store)), "invitation") + " to answer"
    zone = Text(zone_text(home_zone(can.store)), "muted", -2)
    return Row(
        Grow(Text(left + DOT + waiting, "muted", -2)), zone, pad=(10, 0), fill="bar", edge="top"
    )


def _strip(can: Planner, context: Context, content: Widget, selected: Event | None) -> Widget:
    if can.route.has_sidebar:
        content = Split("side", content, Memo(_strip_side, can), -180, least=170)
    below = selected and Sized(details.strip(can, selected), h=min(context.height // 3, 220))
    return Column(
        Sized(Memo(_strip_tools, can, context.can_undo, context.can_redo), 1, _BAR - 2),
        Sized(Memo(_strip_tabs, can), 1, 32),
        Grow(content),
        below or Sized(Memo(_strip_status, can), 1, 22),
    )
