"""The columns of the four lists, and the table that shows a page of one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.tasks.office.apps.orders.listing import DISCOUNTS, ORDERS, PRODUCTS, REFUNDS
from pixelgym_env.tasks.office.apps.orders.parts import Link, Picture, Status
from pixelgym_env.tasks.office.apps.orders.records import Discount, Product, money
from pixelgym_env.tasks.office.apps.orders.route import LIST
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.lists import CHECK_WIDTH, Heading, Table
from pixelgym_env.ui.kit.scrolling import BAR
from pixelgym_env.ui.kit.sketch import Widget

_ROW_HEIGHTS = 32, 27, 36


class _Column(NamedTuple):
    title: str
    width: int
    cell: Callable[[Desk, Any], str | Widget]
    rank: int = 0
    """Where room is short, columns are left out from the highest rank down. Rank 0 always shows."""
    style: str = "left"
    """`left`, `right`, or `grows` for a column that shares the spare room."""


def _link(desk: Desk, record: Any) -> Link:
    size = _ROW_HEIGHTS[desk.layout] - 6
    picture = Picture(record, size) if desk.kind is Product else None
    return Link(record.name, desk.open(record.id), picture)


def _stock(desk: Desk, product: Product) -> Widget:
    color = {r.LOW_STOCK: "orange", r.OUT_OF_STOCK: "red"}.get(product.level, "ink")
    return Text(f"{product.stock:,}", color, 0, color != "ink", "right")


def _uses(desk: Desk, discount: Discount) -> str:
    return f"{discount.used:,}" + f" of {discount.limit:,}" * bool(discount.limit)


_NUMBER = _Column("Order", 72, _link)
_CUSTOMER = _Column("Customer", 150, lambda _, o: Text(o.customer.name), 0, "grows")
_PAYMENT = _Column("Payment", 116, lambda desk, o: Status(o.payment, desk.layout))
_TOTAL = _Column("Total", 88, lambda _, o: Text(money(o.total), align="right"), 0, "right")
_COLUMNS: Mapping[str, Sequence[_Column]] = {
    ORDERS: (
        _NUMBER,
        _Column("Date", 66, lambda desk, o: desk.formats.date(o.placed, False)),
        _CUSTOMER,
        _Column("City", 120, lambda _, o: o.address.city, 5, "grows"),
        _Column("Channel", 98, lambda _, o: o.channel, 1),
        _Column("Items", 62, lambda _, o: str(o.units), 4, "right"),
        _TOTAL,
        _PAYMENT,
        _Column("Fulfilment", 98, lambda desk, o: Status(o.fulfilment, desk.layout)),
        _Column("Shipping", 86, lambda _, o: o.method, 3),
        _Column("Tags", 84, lambda _, o: ", ".join(o.tags), 2, "grows"),
    ),
    REFUNDS: (
        _NUMBER,
        _Column("Date", 66, lambda desk, o: desk.formats.date(o.repayments[-1].when, False)),
        _CUSTOMER,
        _Column("Reason", 130, lambda _, o: o.repayments[-1].reason, 0, "grows"),
        _Column("Refunded", 94, lambda _, o: Text(money(o.refunded), align="right"), 0, "right"),
        _TOTAL._replace(rank=2),
        _PAYMENT._replace(rank=1),
    ),
    PRODUCTS: (
        _Column("Product", 210, _link, 0, "grows"),
        _Column("SKU", 90, lambda _, p: p.sku),
        _Column("Category", 98, lambda _, p: p.category, 2),
        _Column("Supplier", 140, lambda _, p: p.supplier, 3, "grows"),
        _Column("Price", 78, lambda _, p: Text(money(p.price), align="right"), 0, "right"),
        _Column("Stock", 66, _stock, 0, "right"),
        _Column("Reorder at", 94, lambda _, p: f"{p.reorder_at:,}", 0, "right"),
        _Column("Status", 86, lambda desk, p: Status(p.status, desk.layout), 1),
    ),
    DISCOUNTS: (
        _Column("Code", 136, _link, 0, "grows"),
        _Column("Offer", 108, lambda _, d: Text(d.offer), 0, "grows"),
        _Column("Status", 96, lambda desk, d: Status(d.status(desk.today), desk.layout)),
        _Column("Minimum", 88, lambda _, d: money(d.minimum) if d.minimum else "", 2, "right"),
        _Column("Starts", 104, lambda desk, d: desk.formats.date(d.starts), 1),
        _Column("Ends", 104, lambda desk, d: desk.formats.date(d.ends) if d.ends else "No end"),
        _Column("Used", 90, _uses, 0, "right"),
    ),
}


def table(desk: Desk, width: int) -> Table:
    route, query, records = desk.route, desk.query, desk.table
    columns = list(_COLUMNS[query.section])
    while sum(each.width for each in columns) > width - CHECK_WIDTH - BAR:
        if not (last := max(columns, key=lambda each: each.rank)).rank:
            break
        columns.remove(last)
    sort, is_falling = query.order
    headings = [
        Heading(
            title,
            size,
            style == "grows",
            "right" if style == "right" else "left",
            Go(route.showing(query.by(title))) if title in desk.section.sorts else None,
            (title == sort) * (-1 if is_falling else 1),
        )
        for title, size, _, _, style in columns
    ]
    makers = [each.cell for each in columns]

    def cells(key: int) -> list[str | Widget]:
        record = records[key]
        return [make(desk, record) for make in makers]

    return Table(
        LIST,
        desk.paging.rows(desk.keys),
        route.selection,
        desk.select,
        lambda key: records[key].name,
        kind=desk.kind,
        content=f"{query} {desk.paging}",
        on_open=desk.open,
        menu=desk.row_menu,
        empty=f"No {desk.section.noun}s match. Change the search or the filters.",
        columns=headings,
        cells=cells,
        height=_ROW_HEIGHTS[desk.layout],
    )
