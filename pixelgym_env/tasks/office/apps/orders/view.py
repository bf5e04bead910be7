"""An Orders window: the way between sections, the section's page, and any dialog."""

from collections.abc import Callable, Mapping
from datetime import date

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.orders import catalogue_dialogs, order_dialogs
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.tasks.office.apps.orders.dashboard import dashboard
from pixelgym_env.tasks.office.apps.orders.details import detail_page
from pixelgym_env.tasks.office.apps.orders.listing import (
    ORDERS,
    PLACES,
    PRODUCTS,
    SECTIONS,
    Query,
    view_counts,
)
from pixelgym_env.tasks.office.apps.orders.lists import list_page
from pixelgym_env.tasks.office.apps.orders.records import Order, Product
from pixelgym_env.tasks.office.apps.orders.route import (
    ICONS,
    LIST,
    SEARCH,
    SIDEBAR,
    TOP_TABS,
    Asking,
    Route,
    title_of,
)
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.effects import Focus, Go
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import Area, Center, Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.sketch import Widget
from pixelgym_env.ui.kit.trees import Node, Tree

_DIALOGS: Mapping[str, Callable[[Desk, Asking], Dialog | None]] = {
    "ship": order_dialogs.ship,
    "tag": order_dialogs.tag,
    "note": order_dialogs.note,
    "address": order_dialogs.address,
    "cancel": order_dialogs.cancel,
    "refund": order_dialogs.refund,
    "export": order_dialogs.export,
    "product": catalogue_dialogs.product,
    "adjust": catalogue_dialogs.adjust,
    "bulk": catalogue_dialogs.bulk,
    "discount": catalogue_dialogs.discount,
    "duplicate": catalogue_dialogs.discount,
    "delete": catalogue_dialogs.delete,
}
_SIDEBAR, _RAIL, _ICON_STRIP, _ROOM_FOR_SIDEBAR = 168, 84, 44, 860


def view(store: Store, route: Route, context: Context) -> Page:
    desk, layout = Desk(store, route, context), context.layout
    route, shop = desk.route, store[Person][ME].company
    bare = route.showing(route.query)
    if layout == TOP_TABS:
        side, places = 0, Memo(_top_tabs, bare, shop)
    elif layout != SIDEBAR:
        side, places = _RAIL, Memo(_rail, bare)
    elif context.width < _ROOM_FOR_SIDEBAR:
        side, places = _ICON_STRIP, Memo(_icon_strip, bare)
    else:
        side, places = (
            _SIDEBAR,
            Memo(_sidebar, store[Order], store[Product], bare, desk.today, shop),
        )
    width = context.width - side
    if desk.is_list:
        main = Memo(detail_page if desk.opened else list_page, desk, width)
    else:
        tables, size = (store[Order], store[Product]), (width, context.height - 40 * (not side))
        main = Memo(dashboard, *tables, route, desk.formats, desk.today, layout, size)
    body = (
        Row(Sized(places, side, 0), Grow(main), stretch=True)
        if side
        else Column(Sized(places, 0, 40), Grow(main))
    )
    title = desk.opened.name if desk.opened else title_of(route.query.section, layout)
    return Page(
        shop if title == "Orders" else title,
        body,
        desk.menus(),
        {"Escape": Go(route.opening(0))} if desk.opened else {"/": Focus(SEARCH)},
        LIST,
        _DIALOGS[desk.asking.what](desk, desk.asking) if desk.asking else None,
    )


def _sidebar(
    orders: Table[Order], products: Table[Product], route: Route, today: date, shop: str
) -> Widget:
    query = route.query
    nodes = [
        Node(title_of(each, SIDEBAR), Go(route.at(each)), ICONS[each], 0, each == query.section)
        for each in PLACES
    ]
    nodes.append(Node("Needs attention"))
    for section, name, icon in (
        (ORDERS, "To ship", "truck"),
        (ORDERS, "Unpaid", "banknote"),
        (ORDERS, "On hold", "circle-pause"),
        (PRODUCTS, "To reorder", "boxes"),
    ):
        filters = SECTIONS[section].views[name]
        count = view_counts(orders if section == ORDERS else products, section, today)[filters]
        nodes.append(
            Node(name, Go(route.showing(Query(section, "", filters))), icon, badge=f"{count:,}")
        )
    brand = Row(Icon("store", "accent", 20), Text(shop, bold=True), gap=8, pad=(11, 12))
    return Column(brand, Grow(Tree("sections", nodes)), fill="panel", edge="right")


def _icon_strip(route: Route) -> Widget:
    tools = [
        Tool(
            title_of(each, SIDEBAR), Go(route.at(each)), ICONS[each], on=each == route.query.section
        )
        for each in PLACES
    ]
    return Column(*tools, gap=6, pad=(7, 8), fill="panel", edge="right")


def _top_tabs(route: Route, shop: str) -> Widget:
    now = route.query.section
    tabs = [
        Button(
            title_of(each, TOP_TABS),
            Go(route.at(each)),
            "primary" if each == now else "flat",
            ICONS[each],
        )
        for each in PLACES
    ]
    name = Grow(Text(shop, "muted", bold=True, align="right"))
    return Row(*tabs, name, gap=6, pad=(10, 0), fill="bar", edge="bottom")


def _rail(route: Route) -> Widget:
    tiles = []
    for each in PLACES:
        title, is_current = title_of(each, 2), each == route.query.section
        ink = "accent" if is_current else "muted"
        parts = Center(Icon(ICONS[each], ink, 20)), Text(title, ink, -2, is_current, "center")
        tile = Column(*parts, gap=3, pad=(1, 9), fill="surface" if is_current else None)
        tiles.append(Area(tile, title, Go(route.at(each)), "tab"))
    return Column(*tiles, fill="bar", edge="right")
