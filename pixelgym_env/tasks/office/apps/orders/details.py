"""An order's own page, and a product's."""

from collections.abc import Sequence
from datetime import datetime

from pixelgym_env.tasks.office.apps.orders import commands
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.actions import Desk, copying
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, Query
from pixelgym_env.tasks.office.apps.orders.parts import Link, Picture, Status, button, card, tool
from pixelgym_env.tasks.office.apps.orders.records import Order, Product, counted, money
from pixelgym_env.tasks.office.apps.orders.route import RAIL, TOP_TABS, Opened, title_of
from pixelgym_env.tasks.office.store import Table
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.effects import Do, Effect, Go, Popup
from pixelgym_env.ui.kit.labels import Avatar, Icon, Meter, Paragraphs, Rule, Text
from pixelgym_env.ui.kit.layout import About, Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

_SIDE, _MOST_ROWS = 250, 8


def detail_page(desk: Desk, width: int) -> Widget:
    record, layout = desk.records[0], desk.layout
    main, side = _order(desk, record) if desk.kind is Order else _product(desk, record)
    if layout == TOP_TABS:
        across = len(side) if width > 900 else 2
        rows = [side[at : at + across] for at in range(0, len(side), across)]
        strips = [Row(*map(Grow, each), gap=8, stretch=True) for each in rows]
        body: Widget = Column(strips[0], main[0], *strips[1:], *main[1:], gap=8, pad=10)
    else:
        panes: list[Widget] = [Grow(Column(*main, gap=10)), Sized(Column(*side, gap=10), _SIDE)]
        body = Row(*panes[:: -1 if layout == RAIL else 1], gap=10, pad=12, stretch=True)
    page = Scroll(f"page of {desk.kind.__name__} {record.id}", body)
    whole = Column(*_head(desk, width), Grow(page), fill="panel")
    return About(whole, Opened(desk.kind, record.id))


def _head(desk: Desk, width: int) -> list[Widget]:
    record, layout, route, keys = desk.records[0], desk.layout, desk.route, desk.keys
    at = keys.places.get(record.id)

    def neighbour(label: str, step: int, icon: str) -> Tool:
        to = -1 if at is None else at + step
        return Tool(label, Go(route.opening(keys[to])) if 0 <= to < len(keys) else None, icon)

    back = Tool(
        f"Back to {title_of(desk.query.section, layout)}", Go(route.opening(0)), "arrow-left"
    )
    is_order = desk.kind is Order
    statuses = (record.payment, record.fulfilment) if is_order else (record.status,)
    title = Text("Order " * (is_order and layout > 0) + record.name, larger=4, bold=True)
    name = Grow(Row(title, *(Status(each, layout) for each in statuses), gap=10))
    steps = neighbour("Previous", -1, "chevron-up"), neighbour("Next", 1, "chevron-down")
    items = desk.actions()
    if layout == TOP_TABS:
        first = [button(each, "flat") for each in items[:3]]
        rest = [tool(e) if e.label else SEPARATOR for e in items[3:]]
        bar = Toolbar(back, SEPARATOR, *first, *rest, end=steps)
        return [bar, Row(name, pad=(12, 8), fill="surface", edge="bottom")]
    usable = [each for each in items[:3] if each.effect][: 1 + (width > 720)]
    is_due = not is_order or record.fulfilment == r.UNFULFILLED
    buttons = [button(e, "primary" if is_due and not n else "plain") for n, e in enumerate(usable)]
    more = Button("More actions", Popup(desk.actions))
    return [Row(back, name, *buttons, more, *steps, gap=6, pad=8, fill="surface", edge="bottom")]


def _pair(label: str, value: str, bold: bool = False) -> Row:
    return Row(
        Text(label, "ink" if bold else "muted", bold=bold),
        Grow(Text(value, bold=bold, align="right")),
        gap=8,
    )


def _edit(label: str, effect: Effect | None, icon: str = "pencil") -> Tool:
    return Tool(label, effect, icon, color="muted", small=True)


def _copyable(what: str, text: str) -> Row:
    return Row(Grow(Text(text, larger=-1)), _edit(f"Copy {what}", copying(text), "copy"), gap=2)


def _event(desk: Desk, icon: str, text: str, when: datetime) -> Row:
    return Row(
        Icon(icon, size=14), Grow(Text(text)), Text(desk.formats.date(when), "muted", -1), gap=8
    )


def _order(desk: Desk, order: Order) -> tuple[Sequence[Widget], Sequence[Widget]]:
    layout, route, lines = desk.layout, desk.route, list[Widget]()
    for line, left in zip(order.lines, order.refundable, strict=True):
        product, quantity = line
        remark = f" · {quantity - left} refunded" * (left < quantity)
        link = Link(product.name, Go(route.visiting(Product, product.id)))
        name = Column(link, Text(product.sku + remark, "muted", -1))
        each = Text(f"{money(product.price)} \N{MULTIPLICATION SIGN} {quantity}", "muted")
        amount = Sized(Text(money(product.price * quantity), align="right"), 72)
        lines.append(Row(Picture(product, 34), Grow(name), each, amount, gap=8))
    off = order.subtotal + order.shipping - order.total
    items = card(
        layout,
        counted(order.units, "item"),
        *lines,
        Rule(),
        _pair("Subtotal", money(order.subtotal)),
        bool(order.code) and _pair(f"Discount {order.code} ({order.percent}%)", f"-{money(off)}"),
        _pair(f"{order.method} shipping", money(order.shipping)),
        _pair("Total", money(order.total), True),
        bool(order.refunded) and _pair("Refunded", f"-{money(order.refunded)}"),
    )
    placed = f"Placed at {desk.formats.time(order.placed)} · {order.channel}"
    events = [_event(desk, "shopping-cart", placed, order.placed)]
    for when, amount_paid, reason, is_restocked in order.repayments:
        text = f"Refunded {money(amount_paid)} · {reason}" + " · restocked" * is_restocked
        events.append(_event(desk, "rotate-ccw", text, when))
    if order.cancel_reason:
        events.append(
            Row(Icon("ban", "red", 14), Text(f"Cancelled · {order.cancel_reason}"), gap=8)
        )
    note = Paragraphs(order.note or "No note", "ink" if order.note else "muted")
    notes = card(layout, "Note", note, end=_edit("Edit note", desk.ask("note")))
    theirs = desk.table.query(_orders_by, "customer", order.customer.email)
    others = [desk.table[key] for key in theirs[: _MOST_ROWS + 1] if key != order.id]
    rows = [_order_row(desk, o, desk.formats.date(o.placed), money(o.total)) for o in others]
    more = [card(layout, "Other orders by this customer", *rows)] if rows else []
    main = [items, notes, card(layout, "History", *events), *more]
    return main, _order_side(desk, order, len(theirs))


def _orders_by(orders: Table[Order], email: str) -> list[int]:
    """From the latest."""
    return [each.id for each in orders if each.customer.email == email][::-1]


def _order_row(desk: Desk, order: Order, text: str, amount: str) -> Row:
    link = Sized(Link(order.name, Go(desk.route.visiting(Order, order.id))), 52)
    status = Sized(Status(order.fulfilment, desk.layout), 88)
    return Row(link, Grow(Text(text)), Text(amount, "muted"), status, gap=10, pad=(0, 1))


def _order_side(desk: Desk, order: Order, count: int) -> list[Widget]:
    layout, (name, email, company), (street, city, postcode) = desk.layout, *order[3:5]
    theirs = Button(counted(count, "order"), Go(desk.route.showing(Query(ORDERS, email))), "link")
    who = Column(Text(name, bold=True), Text(company or "Private customer", "muted", -1))
    moving = desk.ask("address") if commands.is_unshipped(order) else None
    tracking = desk.ask("ship") if commands.can_track(order) else None
    tags = [
        Row(
            Text(tag, larger=-1),
            _edit(f"Remove {tag}", Do(commands.Tag((order.id,), (tag,), False)), "x"),
            pad=(5, 0),
            fill="bar",
            radius=4,
        )
        for tag in order.tags
    ]
    return [
        card(
            layout,
            "Customer",
            Row(Avatar(name), Grow(who), gap=8),
            _copyable("email", email),
            end=theirs,
        ),
        card(
            layout,
            ("Shipping address", "Deliver to", "Destination")[layout],
            Paragraphs(street),
            Paragraphs(f"{city} {postcode}"),
            end=_edit("Edit address", moving),
        ),
        card(
            layout,
            "Tracking",
            Text(order.carrier) if order.carrier else Text("No tracking number", "muted"),
            bool(order.tracking) and _copyable("tracking number", order.tracking),
            end=_edit("Edit tracking", tracking),
        ),
        card(
            layout,
            "Tags",
            Flow(*tags, gap=4) if tags else Text("No tags", "muted"),
            end=_edit("Add tags", desk.ask("tag"), "plus"),
        ),
    ]


def _sales(orders: Table[Order], key: int) -> list[tuple[int, int]]:
    """The id and the quantity of each order of a product, from the latest."""
    return [(o.id, quantity) for o in orders for p, quantity in o.lines if p.id == key][::-1]


def _product(desk: Desk, product: Product) -> tuple[Sequence[Widget], Sequence[Widget]]:
    layout, orders, route = desk.layout, desk.store[Order], desk.route
    sales = orders.query(_sales, "lines", product.id)
    recent = [(orders[key], counted(quantity, "unit")) for key, quantity in sales[:_MOST_ROWS]]
    rows: list[Widget] = [
        _order_row(desk, order, order.customer.name, units) for order, units in recent
    ]
    every = Button(f"All {len(sales):,}", Go(route.showing(Query(ORDERS, product.sku))), "link")
    moves: list[Widget] = [
        _event(desk, "arrow-up" if change > 0 else "arrow-down", f"{change:+,} · {reason}", when)
        for when, change, reason in product.movements[::-1][:_MOST_ROWS]
    ]
    tone = {r.IN_STOCK: "green", r.LOW_STOCK: "orange"}.get(product.level, "red")
    edit = _edit("Edit product", desk.ask("product"))
    main = [
        card(layout, "Stock history", *moves or [Text("No adjustments", "muted")]),
        card(layout, "Recent orders", *rows or [Text("No orders", "muted")], end=every),
    ]
    identity = Column(Text(product.category), _copyable("SKU", product.sku))
    return main, [
        card(layout, "Product", Row(Picture(product, 44), Grow(identity), gap=10), end=edit),
        card(
            layout,
            "Stock",
            _pair("On hand", f"{product.stock:,}", True),
            Meter(100 * product.stock // max(4 * product.reorder_at, product.stock, 1), tone),
            _pair("Reorder at", f"{product.reorder_at:,}"),
            Status(product.level, layout),
            end=_edit("Adjust stock", desk.ask("adjust")),
        ),
        card(
            layout,
            "Price and supply",
            _pair("Price", money(product.price), True),
            _pair("Stock value", money(product.price * product.stock)),
            _pair("Supplier", product.supplier),
        ),
    ]
