"""The four lists: what each holds, and how it is searched, filtered by facets and sorted."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.records import Discount, Order, Product
from pixelgym_env.tasks.office.formats import MONTHS
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.selection import Keys

DASHBOARD, ORDERS, REFUNDS, PRODUCTS, DISCOUNTS = PLACES = (
    "dashboard",
    "orders",
    "refunds",
    "products",
    "discounts",
)
Filters = tuple[tuple[str, str], ...]
"""Pairs of a facet and one of its values, in alphabetical order."""


class Query(NamedTuple):
    """A row must have one of the chosen values of each facet that has any."""

    section: str = ORDERS
    text: str = ""
    filters: Filters = ()
    sort: str = ""
    """A column's title. With none, the list has its usual order."""
    is_falling: bool = False

    @classmethod
    def of(cls, section: str, text: str = "", **chosen: str | Sequence[str]) -> "Query":
        """As in `Query.of(ORDERS, Payment="Paid", Channel=["Phone", "Website"])`."""
        lists = {f: [each] if isinstance(each, str) else each for f, each in chosen.items()}
        return cls(section, text, tuple(sorted((f, v) for f, vs in lists.items() for v in vs)))

    def chosen(self, facet: str) -> list[str]:
        return [value for name, value in self.filters if name == facet]

    def toggling(self, facet: str, value: str) -> "Query":
        return self._replace(filters=tuple(sorted({*self.filters} ^ {(facet, value)})))

    def without(self, facet: str) -> "Query":
        return self._replace(filters=tuple(each for each in self.filters if each[0] != facet))

    @property
    def order(self) -> tuple[str, bool]:
        return (self.sort, self.is_falling) if self.sort else SECTIONS[self.section].order

    def by(self, sort: str) -> "Query":
        """In rising order of a column, or reversed if the list is in that column's order."""
        return self._replace(sort=sort, is_falling=self.order == (sort, False))


class Facet(NamedTuple):
    values: Callable[[Any, date], Iterable[str]]
    """The values that a record has on a day."""
    order: Sequence[str] = ()
    """The values to list even if nothing has them. Others follow in alphabetical order."""


class Section(NamedTuple):
    kind: Any
    noun: str
    facets: Mapping[str, Facet]
    sorts: Mapping[str, Callable[[Any], Any]]
    order: tuple[str, bool]
    """The usual sort, and whether it falls."""
    words: Callable[[Any], str]
    """The text of a record that a search looks in."""
    views: Mapping[str, Filters]
    holds: Callable[[Any], object] = bool


def fold(text: str) -> str:
    """A text without its case and its accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text)
    return "".join([each for each in letters if not unicodedata.combining(each)]).casefold()


def _field(name: str, order: Sequence[str] = ()) -> Facet:
    read = attrgetter(name)
    return Facet(lambda record, _: (read(record),), order)


def _order_words(order: Order) -> str:
    goods = [f"{product.name} {product.sku}" for product, _ in order.lines]
    parts = order.name, *order.customer, order.address.city, order.tracking, order.code
    return " ".join([*parts, *order.tags, *goods])


def _by(*titles: str, **keys: Callable[[Any], Any]) -> dict[str, Callable[[Any], Any]]:
    """Sorts by the fields that these titles name, and by other keys."""
    return {title: attrgetter(title.lower().replace(" ", "_")) for title in titles} | keys


_MONTH = "Month"
_ORDER_SORTS = _by(
    Order=attrgetter("number"),
    Date=attrgetter("placed"),
    Customer=lambda order: fold(order.customer.name),
) | _by("Total", "Payment")
SECTIONS = {
    ORDERS: Section(
        Order,
        "order",
        {
            "Payment": _field("payment", r.PAYMENTS),
            "Fulfilment": _field("fulfilment", r.FULFILMENTS),
            "Channel": _field("channel", r.CHANNELS),
            "Shipping": _field("method", [*r.METHODS]),
            _MONTH: Facet(lambda order, _: (MONTHS[order.placed.month - 1],)),
            "Tag": Facet(lambda order, _: order.tags),
        },
        _ORDER_SORTS
        | _by("Fulfilment", "Channel", Shipping=attrgetter("method"))
        | _by(Items=attrgetter("units"), City=lambda order: fold(order.address.city)),
        ("Order", True),
        _order_words,
        {
            "To ship": (("Fulfilment", r.UNFULFILLED), ("Payment", r.PAID)),
            "Unpaid": (("Payment", r.PENDING),),
            "On hold": (("Fulfilment", r.ON_HOLD),),
            "In transit": (("Fulfilment", r.SHIPPED),),
        },
    ),
    REFUNDS: Section(
        Order,
        "refund",
        {
            "Reason": Facet(lambda o, _: [each.reason for each in o.repayments], r.REFUND_REASONS),
            "Payment": _field("payment", (r.PART_REFUNDED, r.REFUNDED)),
            "Channel": _field("channel", r.CHANNELS),
            _MONTH: Facet(lambda order, _: (MONTHS[order.repayments[-1].when.month - 1],)),
        },
        _ORDER_SORTS
        | _by("Refunded", Date=lambda o: o.repayments[-1].when)
        | _by(Reason=lambda o: o.repayments[-1].reason),
        ("Date", True),
        _order_words,
        {"In part": (("Payment", r.PART_REFUNDED),), "In full": (("Payment", r.REFUNDED),)},
        attrgetter("repayments"),
    ),
    PRODUCTS: Section(
        Product,
        "product",
        {
            "Category": _field("category"),
            "Supplier": _field("supplier"),
            "Stock": _field("level", r.STOCK_LEVELS),
            "Status": _field("status", r.PRODUCT_STATUSES),
        },
        _by(Product=lambda product: fold(product.name))
        | _by("SKU", "Category", "Supplier", "Price", "Stock", "Reorder at", "Status"),
        ("Product", False),
        lambda product: f"{product.name} {product.sku} {product.category} {product.supplier}",
        {
            "Active": (("Status", r.ACTIVE),),
            "To reorder": (("Stock", r.LOW_STOCK), ("Stock", r.OUT_OF_STOCK)),
            "Archived": (("Status", r.ARCHIVED),),
        },
    ),
    DISCOUNTS: Section(
        Discount,
        "discount",
        {
            "Status": Facet(lambda each, today: (each.status(today),), r.DISCOUNT_STATUSES),
            "Type": _field("type", r.DISCOUNT_TYPES),
        },
        _by("Code", "Minimum", "Starts", "Used", Offer=attrgetter("type", "value"))
        | _by(Ends=lambda discount: discount.ends or date.max),
        ("Code", False),
        lambda discount: f"{discount.code} {discount.offer}",
        {name: (("Status", name),) for name in r.DISCOUNT_STATUSES[:3]},
    ),
}
HOME_OF = {Order: ORDERS, Product: PRODUCTS, Discount: DISCOUNTS}
"""The section that lists all the records of a kind."""


def _ask(table: Table[Any], ask: Callable[..., Any], section: str, *more: Any) -> Any:
    return table.query(ask, " ".join(SECTIONS[section].kind._fields), section, *more)


def _found(table: Table[Any], section: str, text: str) -> frozenset[int]:
    """Every word of a search must occur. Commas separate searches of which any one is enough."""
    own, searches = SECTIONS[section], [*filter(None, map(str.split, fold(text).split(",")))]
    records = [*filter(own.holds, table)]
    if not searches:
        return frozenset([each[0] for each in records])
    texts = [(each[0], fold(own.words(each))) for each in records]
    return frozenset(
        key for words in searches for key, has in texts if all(map(has.__contains__, words))
    )


def _index(table: Table[Any], section: str, name: str, today: date) -> dict[str, set[int]]:
    """The rows that have each value of a facet, with the values in the order for showing."""
    facet, holds = SECTIONS[section].facets[name], SECTIONS[section].holds
    having: dict[str, set[int]] = {}
    for record in filter(holds, table):
        for value in facet.values(record, today):
            (having.get(value) or having.setdefault(value, set())).add(record[0])
    if name == _MONTH:
        others = sorted(having, key=lambda month: (today.month - 1 - MONTHS.index(month)) % 12)
    else:
        others = sorted(having)
    return {value: having.get(value, set()) for value in (*facet.order, *others)}


def _matching(table: Table[Any], query: Query, today: date) -> frozenset[int]:
    keys: frozenset[int] = _ask(table, _found, query.section, query.text)
    for name in dict(query.filters):
        index = _ask(table, _index, query.section, name, today)
        keys &= set[int]().union(*(index.get(value, ()) for value in query.chosen(name)))
    return keys


def _rows(table: Table[Any], section: str, query: Query, today: date) -> Keys:
    (sort, is_falling), keys = query.order, _matching(table, query, today)
    records = [each for each in table if each[0] in keys]
    records.sort(key=SECTIONS[section].sorts[sort], reverse=is_falling)
    return Keys([each[0] for each in records])


def _counts(
    table: Table[Any], section: str, query: Query, today: date
) -> dict[str, dict[str, int]]:
    counts = {}
    for name in SECTIONS[section].facets:
        others = _matching(table, query.without(name), today)
        index = _ask(table, _index, section, name, today)
        counts[name] = {v: len(others & index.get(v, set())) for v in (*index, *query.chosen(name))}
    return counts


def _view_counts(table: Table[Any], section: str, today: date) -> dict[Filters, int]:
    views = [(), *SECTIONS[section].views.values()]
    return {each: len(_matching(table, Query(section, "", each), today)) for each in views}


def listed(store: Store, query: Query) -> Keys:
    """The rows of all of a list's pages, in order."""
    table = store[SECTIONS[query.section].kind]
    keys: Keys = _ask(table, _rows, query.section, query, store.now.date())
    return keys


def facet_counts(table: Table[Any], query: Query, today: date) -> dict[str, dict[str, int]]:
    """For each value of each facet, its rows among those that the other facets let through."""
    counts: dict[str, dict[str, int]] = _ask(table, _counts, query.section, query, today)
    return counts


def view_counts(table: Table[Any], section: str, today: date) -> dict[Filters, int]:
    """How many rows a whole list has, under `()`, and how many each of its views has."""
    counts: dict[Filters, int] = _ask(table, _view_counts, section, today)
    return counts
