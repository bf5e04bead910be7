"""The window of Settings, in three layouts."""

from functools import partial

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.settings import catalog, dialogs, navigation, table
from pixelgym_env.tasks.office.apps.settings.catalog import CATEGORIES, SEARCH, TOPICS
from pixelgym_env.tasks.office.apps.settings.commands import ResetPage
from pixelgym_env.tasks.office.apps.settings.form import (
    CARDS,
    CLASSIC,
    GROUPS,
    MARGIN,
    WIDEST,
    Form,
    sections,
)
from pixelgym_env.tasks.office.apps.settings.navigation import Crumbs, SideBar, search_field
from pixelgym_env.tasks.office.apps.settings.route import LIST, Place, Route, mended
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button, Tab, Tabs, Tool
from pixelgym_env.ui.kit.effects import DIVIDER, Close, Do, Focus, Go, Item, Items, Undo
from pixelgym_env.ui.kit.labels import Avatar, Text
from pixelgym_env.ui.kit.layout import Area, Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget


def _resetting(route: Route) -> Item:
    topic = TOPICS[route.place.page]
    effect = Do(ResetPage(topic.name), say=f"{topic.title} has its defaults again.")
    can_reset = any(each.default is not None for each in topic.settings)
    return Item("Reset this page", effect if can_reset else None, "list-restart")


def _removing(store: Store, route: Route) -> Item:
    topic = TOPICS[route.place.page]
    if topic.listing or topic.kind:
        return table.removing(route, table.selected(store, route))
    return Item("Remove…", None, "trash-2", "Delete")


def _undoing(can_undo: bool, can_redo: bool) -> list[Item]:
    return [
        Item("Undo", Undo() if can_undo else None, "undo-2", "Ctrl+Z"),
        Item("Redo", Undo(again=True) if can_redo else None, "redo-2", "Ctrl+Y"),
    ]


def _go_menu(route: Route, layout: int) -> list[Item]:
    places = [
        Item(each.titles[layout], Go(route.to(Place(name))), each.icon, f"Ctrl+{number}")
        for number, (name, each) in enumerate(CATEGORIES.items(), 1)
    ]
    return [*navigation.steps(route), DIVIDER, *places]


def _menus(store: Store, route: Route, context: Context) -> dict[str, Items]:
    return {
        "File": lambda: [table.adding(route), DIVIDER, Item("Close", Close(), "x", "Ctrl+W")],
        "Edit": lambda: [
            *_undoing(context.can_undo, context.can_redo),
            *(DIVIDER, _removing(store, route), _resetting(route), DIVIDER),
            Item("Find a setting", Focus(SEARCH), "search", "Ctrl+F"),
        ],
        "Go": partial(_go_menu, route, context.layout),
    }


def _tool(item: Item) -> Tool:
    return Tool(item.label, item.effect, item.icon, item.keys)


def _head(route: Route, name: str, layout: int, can_undo: bool, can_redo: bool) -> Widget:
    """The bar over the page: its path, and the tools that act on all of it."""
    topic, steps = TOPICS[route.place.page], navigation.steps(route)
    crumbs, undoing = Grow(Crumbs(route, name, layout)), map(_tool, _undoing(can_undo, can_redo))
    removal = topic.kind and table.listing_of(topic.name).removal
    own = table.removing(route, (route.place.key,)) if removal else _resetting(route)
    extra = bool(own.effect) and (Button(removal, own.effect) if removal else _tool(own))
    if layout == CARDS:
        return Row(_tool(steps[0]), crumbs, extra, *undoing, gap=6, pad=(MARGIN - 4, 0))
    if layout == GROUPS:
        tools = *map(_tool, steps[:2]), Sized(None, 4, 1), crumbs, extra, *undoing
        return Row(*tools, gap=4, pad=(10, 0), edge="bottom")
    tools = *map(_tool, steps), Sized(None, 6, 1), crumbs, extra, *undoing
    return Row(*tools, search_field(route, layout), gap=4, pad=(8, 0), fill="panel", edge="bottom")


def _side(route: Route, layout: int, me: Person | None) -> Widget:
    pages = Grow(SideBar(route, layout))
    if layout == CLASSIC:
        return Column(pages, fill="panel", edge="left")
    search = Column(search_field(route, layout), pad=(8, 7))
    if not me:
        return Column(search, pages, fill="bar", edge="right")
    names = Column(Text(me.name, bold=True), Text(me.address, "muted", -2))
    card = Row(Avatar(me.name, 36), Grow(names), gap=8, pad=(10, 8))
    return Column(Area(card, "My account", Go(route.to(Place("account", ME)))), search, pages)


def _tabs(route: Route) -> Widget:
    current = catalog.lineage(route.place.page)[0]
    tabs = [
        Tab(each.titles[CLASSIC], Go(route.to(Place(name))), name == current)
        for name, each in CATEGORIES.items()
    ]
    return Row(Tabs(tabs), pad=(8, 0), edge="bottom")


def _content(store: Store, route: Route, context: Context, room: int) -> Widget:
    topic, layout = TOPICS[route.place.page], context.layout
    form = Form(route.place, sections(store, route, layout), layout)
    if not topic.listing:
        return form
    spare = max(room - 2 * MARGIN - WIDEST, 0)
    before = spare // 2 * (layout == GROUPS)
    margins = [Sized(None, MARGIN + each, 1) for each in (before, spare - before)]
    rows = Row(margins[0], Grow(table.records(store, route, context)), margins[1], stretch=True)
    return Column(form, Grow(rows), Sized(None, h=10))


def view(store: Store, route: Route, context: Context) -> Page:
    route, layout = mended(store, route), context.layout
    place, topic = route.place, TOPICS[route.place.page]
    name = store[topic.kind][place.key].name if topic.kind else catalog.title(place.page, layout)
    # The bars are kept while only the selection or a dialog changes. Each has both of its sizes
    # given, so that it is not built to be measured.
    plain, width = Route(*route[:3]), 216 if context.width > 900 else 204
    head = Sized(Memo(_head, plain, name, layout, context.can_undo, context.can_redo), 1, 44)
    me = store[Person][ME] if layout == CARDS else None
    side = Sized(Memo(_side, plain, layout, me), width := width - 14 * (layout == CLASSIC), 1)
    content = Grow(_content(store, route, context, context.width - width))
    if layout == CLASSIC:
        tabs = Sized(Memo(_tabs, plain), 1, 34)
        body: Widget = Column(head, tabs, Grow(Row(content, side, stretch=True)))
    else:
        fill = "panel" if layout == CARDS else None
        body = Row(side, Grow(Column(head, content)), stretch=True, fill=fill)
    keys = {"Backspace": navigation.steps(route)[0].effect}
    focus = LIST if topic.listing else ""
    return Page(
        name, body, _menus(store, route, context), keys, focus, dialogs.dialog(store, route)
    )
