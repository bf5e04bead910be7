"""What an Orders window shows, and what each layout calls its parts."""

from typing import NamedTuple

from pixelgym_env.tasks.office.apps.orders.figures import Report
from pixelgym_env.tasks.office.apps.orders.listing import HOME_OF, PLACES, Query
from pixelgym_env.tasks.office.apps.orders.records import Order
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.paging import SIZES, Paging
from pixelgym_env.ui.kit.selection import Selection

SIDEBAR, TOP_TABS, RAIL = range(3)
"""The layouts, by how each goes from one section to another."""
LIST, SEARCH = "rows", "search"
ICONS = dict(
    zip(PLACES, ("chart-column", "inbox", "rotate-ccw", "tag", "ticket-percent"), strict=True)
)
_TITLES = (
    ("Dashboard", "Orders", "Refunds", "Products", "Discounts"),
    ("Reports", "Sales orders", "Returns", "Inventory", "Coupons"),
    ("Insights", "Order book", "Refunded", "Catalogue", "Promotions"),
)


def title_of(section: str, layout: int) -> str:
    return _TITLES[layout][PLACES.index(section)]


class Asking(NamedTuple):
    """A dialog, and the records that it is about."""

    what: str
    keys: tuple[int, ...] = ()
    chooser: Chooser = Chooser()


class Opened(NamedTuple):
    """The subject of the facts on an order's or a product's own page."""

    kind: type
    key: int


class Route(NamedTuple):
    query: Query = Query()
    paging: Paging = Paging()
    selection: Selection = Selection()
    """It may hold rows of several pages."""
    opened: int = 0
    """The order or the product whose page replaces the list."""
    report: Report = Report()
    asking: Asking | None = None

    def showing(self, query: Query) -> "Route":
        """The first page of another list."""
        return Route(query, self.paging.to(0), report=self.report)

    def at(self, section: str) -> "Route":
        return self.showing(Query(section))

    def searching(self, text: str) -> "Route":
        return self.showing(self.query._replace(text=" ".join(text.split())))

    def opening(self, key: int) -> "Route":
        """A record's page, or with 0, the list with nothing selected."""
        return Route(self.query, self.paging, opened=key, report=self.report)

    def visiting(self, kind: type, key: int) -> "Route":
        return self.at(HOME_OF[kind]).opening(key)

    def turned(self, paging: Paging) -> "Route":
        return self._replace(paging=paging)

    def ask(self, what: str, keys: tuple[int, ...] = ()) -> "Route":
        return self._replace(asking=Asking(what, keys))

    def choosing(self, chooser: Chooser) -> "Route":
        return self._replace(asking=self.asking and self.asking._replace(chooser=chooser))

    @property
    def plain(self) -> "Route":
        return self._replace(asking=None)


def home(store: Store, layout: int) -> Route:
    return Route()


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    models = [*store[Order]]
    orders = [
        models[key % len(models)]._replace(id=key, number=1000 + key) for key in range(1, rows + 1)
    ]
    emptied = store.remove(Order, [each.id for each in models])
    return emptied.put(*orders).settled(), Route(paging=Paging(0, SIZES[-1]))
