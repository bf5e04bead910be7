"""What a Settings window shows, and which records a list holds."""

from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.settings.catalog import (
    CATEGORIES,
    GENERAL,
    PAGE_OF,
    SEARCH,
    TOPICS,
)
from pixelgym_env.tasks.office.apps.settings.records import Program
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.preferences import Status, preferences
from pixelgym_env.tasks.office.store import Record, Store, Table
from pixelgym_env.ui.kit.selection import Keys, Selection

LIST = "list"
_MOST_HISTORY = 30
_FIRST_PAGES = [
    page for each in CATEGORIES.values() for page in each.pages if not TOPICS[page].listing
]
_DERIVED = {"status": "is_saved is_connected", "security": "password"}
"""The fields from which a column that is no field follows."""


class Place(NamedTuple):
    page: str
    key: int = 0
    """The record that the page is about."""
    text: str = ""
    """What is searched for, or what a list is filtered by."""
    order: str = "name"
    is_falling: bool = False
    lit: Setting | None = None
    """The row that a search has led to."""


class Asking(NamedTuple):
    """A dialog: `edit`, `add`, `remove` or `join`."""

    what: str
    keys: tuple[int, ...] = ()
    setting: Setting | None = None


class Route(NamedTuple):
    place: Place
    back: tuple[Place, ...] = ()
    forward: tuple[Place, ...] = ()
    selection: Selection = Selection()
    asking: Asking | None = None

    def to(self, place: Place) -> "Route":
        if place[:2] == self.place[:2] and place.page != SEARCH:
            return Route(place, self.back, self.forward)
        return Route(place, (*self.back, self.place)[-_MOST_HISTORY:])

    def earlier(self) -> "Route":
        return Route(self.back[-1], self.back[:-1], (self.place, *self.forward))

    def later(self) -> "Route":
        return Route(self.forward[0], (*self.back, self.place), self.forward[1:])

    def searching(self, text: str) -> "Route":
        return self.to(Place(SEARCH, 0, text))

    def filtering(self, text: str) -> "Route":
        return self.to(self.place._replace(text=text))

    def sorting(self, field: str) -> "Route":
        is_falling = self.place.order == field and not self.place.is_falling
        return self._replace(place=self.place._replace(order=field, is_falling=is_falling))

    def ask(self, what: str, keys: tuple[int, ...] = (), setting: Setting | None = None) -> "Route":
        return self._replace(asking=Asking(what, keys, setting))

    @property
    def plain(self) -> "Route":
        return self._replace(asking=None)


def mended(store: Store, route: Route) -> Route:
    """The page of a record that has gone gives way to its list."""
    place, topic = route.place, TOPICS[route.place.page]
    if topic.kind and place.key not in listed(store, Place(topic.parent)).places:
        return Route(Place(topic.parent), route.back, route.forward)
    kind = topic.listing.kind if topic.listing else topic.kind
    if route.asking and kind and not all(key in store[kind] for key in route.asking.keys):
        return route.plain
    return route


def listed(store: Store, place: Place) -> Keys:
    listing = TOPICS[place.page].listing
    assert listing
    if listing.is_off and listing.is_off(preferences(store)):
        return Keys()
    shown = ("name", *(each.attribute for _, each, _ in listing.columns))
    fields = [place.order, "name", *(listing.keeps or ())[:1], *shown * bool(place.text)]
    reads = " ".join([_DERIVED.get(each, each) for each in fields])
    keys: Keys = store[listing.kind].query(_listed, reads, shown, listing.keeps, *place[2:5])
    return keys


def _listed(
    table: Table[Any],
    shown: tuple[str, ...],
    keeps: tuple[str, bool] | None,
    text: str,
    order: str,
    is_falling: bool,
) -> Keys:
    """A record passes the filter if each of its words is in one of the row's texts."""
    records = [each for each in table if not keeps or getattr(each, keeps[0]) == keeps[1]]
    if words := text.casefold().split():

        def passes(record: Record) -> bool:
            values = (getattr(record, field) for field in shown)
            whole = " ".join(each for each in values if isinstance(each, str)).casefold()
            return all(word in whole for word in words)

        records = [*filter(passes, records)]

    def rank(record: Record) -> tuple[bool, Any]:
        value = getattr(record, order)
        return value is not None, value.casefold() if isinstance(value, str) else value or 0

    records.sort(key=lambda each: each.name.casefold())
    if order != "name" or is_falling:
        records.sort(key=rank, reverse=is_falling)
    return Keys([each.id for each in records])


def home(store: Store, layout: int) -> Route:
    """A window opens where its user left it, which the time of day decides."""
    return Route(Place(_FIRST_PAGES[(store.now.minute + store.now.day) % len(_FIRST_PAGES)]))


def opens(store: Store, record: Record, layout: int) -> Route | None:
    if not isinstance(record, Status):
        return None
    setting = next(each for each in GENERAL if each.attribute == record.setting)
    return Route(Place(PAGE_OF[setting], lit=setting))


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    models = [*store[Program]]
    copies = (models[at % len(models)] for at in range(len(models), rows))
    made = (p._replace(id=key, name=f"{p.name} {key}") for key, p in enumerate(copies, 100))
    return store.put(*made), Route(Place("programs"))
