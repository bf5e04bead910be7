"""The oracle's way through Orders.

A fact's subject is a row, `(kind, key)`; a list's pager, its `Query`; a record's own page or
dialog, `Opened(kind, key)`; or a chart, `(report, chart)`.
"""

from typing import Any

from pixelgym_env.tasks.office.app import Context, OpenRow, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.orders import catalogue, catalogue_dialogs, commands
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.tasks.office.apps.orders.exporting import Export
from pixelgym_env.tasks.office.apps.orders.figures import Report
from pixelgym_env.tasks.office.apps.orders.listing import DASHBOARD, HOME_OF, SECTIONS, Query
from pixelgym_env.tasks.office.apps.orders.order_dialogs import (
    RESTOCK,
    ROWS,
    SHIPPING,
    refund_values,
)
from pixelgym_env.tasks.office.apps.orders.records import (
    STOCK_REASONS,
    Discount,
    Order,
    Product,
    decimal,
)
from pixelgym_env.tasks.office.apps.orders.route import LIST, SEARCH, Opened, Route
from pixelgym_env.tasks.office.file_chooser import way_to
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.choices import ON
from pixelgym_env.ui.kit.effects import Do, Go
from pixelgym_env.ui.kit.paging import SIZES


def way(store: Store, route: Route, context: Context, goal: Any) -> list[Step]:
    """With a dialog open that is not the wanted one there is no step, so the oracle cancels it."""
    desk = Desk(store, route, context)
    if isinstance(goal, See):
        return [] if desk.asking else _to_fact(desk, goal.subject)
    if isinstance(goal, Export):
        return _to_export(desk, goal)
    kind, keys, what, fills = _form_for(desk, goal)
    if desk.asking:
        return [Use(Do(goal), fills)] if desk.asking[:2] == (what, keys) else []
    if not keys:
        is_there = desk.query.section == HOME_OF[kind]
        return [Use(desk.ask(what, ()) if is_there else Go(desk.route.at(HOME_OF[kind])))]
    return _to_targets(desk, kind, keys) or [Use(desk.ask(what) if what else Do(goal))]


def _form_for(desk: Desk, goal: Any) -> tuple[type, tuple[int, ...], str, dict[str, str]]:
    """The records that a command is about, the dialog in which it is given, and what is entered."""
    match goal:
        case commands.Ship(key, carrier, tracking):
            return Order, (key,), "ship", {"tracking number": tracking, "carrier": carrier}
        case commands.Tag(keys, tags, True):
            return Order, keys, "tag", {"tags": ", ".join(tags)}
        case commands.SetNote(key, text):
            return Order, (key,), "note", {"note": text}
        case commands.Readdress(key, address):
            return Order, (key,), "address", address._asdict()
        case commands.Cancel(keys, reason, restocks):
            return Order, keys, "cancel", {"reason": reason, RESTOCK: ON * restocks}
        case commands.Refund(key, quantities, reason, restocks, with_shipping):
            fills = refund_values(quantities, with_shipping)
            if desk.store[Order][key].is_shipping_refunded:
                del fills[SHIPPING]
            return Order, (key,), "refund", fills | {"reason": reason, RESTOCK: ON * restocks}
        case catalogue.SaveProduct(new):
            return (
                Product,
                (new.id,) * bool(new.id),
                "product",
                catalogue_dialogs.product_values(new),
            )
        case catalogue.Adjust(key, change, reason):
            how, number = (
                catalogue_dialogs.ADD if change > 0 else catalogue_dialogs.REMOVE,
                abs(change),
            )
            if reason == STOCK_REASONS[1]:
                how, number = catalogue_dialogs.SET_TO, desk.store[Product][key].stock + change
            return (
                Product,
                (key,),
                "adjust",
                {"quantity": str(number), "change": how, "reason": reason},
            )
        case catalogue.EditProducts(keys, edit, value):
            text = decimal(value) if edit == catalogue.SET_PRICE else str(value)
            return Product, keys, "bulk", {"change": edit, "value": text}
        case catalogue.SetStatus(keys):
            return Product, keys, "", {}
        case catalogue.SaveDiscount(made):
            fills = catalogue_dialogs.discount_values(made, desk.formats)
            return Discount, (made.id,) * bool(made.id), "discount", fills
        case catalogue.SwitchDiscounts(keys):
            return Discount, keys, "", {}
        case catalogue.DeleteDiscounts(keys):
            return Discount, keys, "delete", {}
    return Order, goal.keys, "", {}


def _to_export(desk: Desk, goal: Export) -> list[Step]:
    is_there, asking = desk.query.section == goal.section, desk.asking
    is_all = is_there and {*goal.keys} == {*desk.keys}
    if asking:
        if asking.what != "export" or not (is_all or (is_there and asking.keys == goal.keys)):
            return []
        scope = f"{'All that match' if is_all else 'Selected'} ({len(goal.keys):,})"
        choosing = desk.route._replace(asking=asking).choosing
        toward = way_to(desk.store, asking.chooser, choosing, goal.folder)
        return [Use(Do(goal), {"file name": goal.name, ROWS: scope}), *toward]
    if not is_there:
        return [Use(Go(desk.route.at(goal.section)))]
    toward = [] if is_all else _to_targets(desk, SECTIONS[goal.section].kind, goal.keys)
    return toward or [Use(desk.ask("export"))]


def _to_fact(desk: Desk, subject: Any) -> list[Step]:
    route = desk.route
    if isinstance(subject, Query):
        return _to_query(desk, subject)
    kind, key = subject
    if isinstance(kind, Report):
        if desk.is_list:
            return [Use(Go(route.at(DASHBOARD)))]
        halfway = route.report._replace(period=kind.period)
        return [Use(Go(route._replace(report=kind if halfway == route.report else halfway)))]
    steps = _to_rows(desk, kind, (key,))
    if isinstance(subject, Opened):
        return [Use(desk.open(key)), *(steps or [OpenRow(LIST, key)])][desk.kind is not kind :]
    return steps or [Show(subject)]


def _to_query(desk: Desk, wanted: Query) -> list[Step]:
    route, now = desk.route, desk.query
    direct = Use(Go(route.showing(wanted)))
    if now.section != wanted.section or not {*now.filters} <= {*wanted.filters}:
        return [direct, Use(Go(route.at(wanted.section)))]
    if desk.opened:
        return [Use(Go(route.opening(0)))]
    if now.text != wanted.text:
        return [Use(Go(route.searching(wanted.text)), {SEARCH: wanted.text})]
    if missing := [each for each in wanted.filters if each not in now.filters]:
        return [direct, Use(Go(route.showing(now.toggling(*missing[0]))))]
    if not wanted.sort:
        return [Use(Go(route.at(wanted.section)))]
    return [direct, Use(Go(route.showing(now._replace(sort=wanted.sort, is_falling=now.order[1]))))]


def _to_rows(desk: Desk, kind: type, keys: tuple[int, ...]) -> list[Step]:
    """Toward a page that has all of these rows. There are no steps if the present page has."""
    route, places, paging, section = desk.route, desk.keys.places, desk.paging, HOME_OF[kind]
    if desk.query.section != section:
        return [Use(Go(route.at(section)))]
    if all(key in places for key in keys):
        first, last = (pick(places[key] for key in keys) for pick in (min, max))
        pages = paging.holding(first).page, paging.holding(last).page
        if pages == (paging.page, paging.page):
            return [Use(Go(route.opening(0)))] if desk.opened else []
        if (desk.query.filters or desk.query.text) and last < SIZES[-1]:
            if desk.opened:
                return [Use(Go(route.opening(0)))]
            if pages[0] == pages[1]:
                return [Use(Go(route.turned(each))) for each in paging.toward(pages[0])]
            return [Use(Go(route.turned(paging.resized(SIZES[-1]))))]
    field = {Order: "number", Product: "sku", Discount: "code"}[kind]
    text = ", ".join(str(getattr(desk.table[key], field)) for key in keys)
    return _to_query(desk, Query(section, text))


def _to_targets(desk: Desk, kind: type, keys: tuple[int, ...]) -> list[Step]:
    if desk.is_list and desk.kind is kind and desk.targets == keys:
        return []
    if desk.query.section == HOME_OF[kind] and not desk.opened:
        page = tuple(sorted(desk.paging.rows(desk.keys)))
        if {*keys} == {*desk.keys} and keys != page:
            return [Use(desk.select_all()) if desk.targets else Pick(LIST, page)]
        if not {*desk.targets} <= {*page}:
            return [Use(desk.select(Route().selection))]
    return _to_rows(desk, kind, keys) or [Pick(LIST, keys)]
