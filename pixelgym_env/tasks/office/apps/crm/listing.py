"""Which records a list holds, and in what order."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.records import OPEN_STAGES, Deal, Filter, ordered
from pixelgym_env.tasks.office.apps.crm.schema import LOOKUPS, MODULES, Spec
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record, Store, Table
from pixelgym_env.ui.kit.lookups import folded
from pixelgym_env.ui.kit.selection import Keys

ANY_OPEN = "Any open stage"
_SEARCHED = ("text", "email", "phone", "web", "tags", *LOOKUPS)


class Listing(NamedTuple):
    """What is listed. It is also the subject of the list's count, and the kind of its rows."""

    kind: Any = Contact
    filters: tuple[Filter, ...] = ()
    query: str = ""

    def where(self, field: str, test: str, value: object) -> "Listing":
        """The list with one filter set, or taken off if the value is None."""
        kept = [each for each in self.filters if each[:2] != (field, test)]
        return self._replace(
            filters=ordered(*kept, *[Filter(field, test, value)] * (value is not None))
        )

    def value(self, field: str, test: str = "is") -> Any:
        return next((each.value for each in self.filters if each[:2] == (field, test)), None)


class Order(NamedTuple):
    field: str = "name"
    is_falling: bool = False


class Listed(NamedTuple):
    keys: Keys
    total: int
    """The sum of the amounts, in a list of deals."""


class _Names:
    """A table's names by id. A query is keyed on this object, which is quick to compare."""

    def __init__(self, table: Table[Any]) -> None:
        self.of = {each.id: each.name for each in table}


def listed(store: Store, listing: Listing, order: Order) -> Listed:
    specs = MODULES[listing.kind].specs
    used = {order.field, *(n for n, s in specs.items() if listing.query and s.form in _SEARCHED)}
    forms = {specs[name].form for name in used if name in specs}
    forms |= {"company", "contact", "deal"} if "related" in forms else set()
    names = tuple(
        (kind, store[kind].query(_Names, "name first last"))
        for form, kind in (values.TARGETS | {"deal": Deal}).items()
        if form in forms
    )
    reads = sorted({"first", "last", "amount", *used, *(each.field for each in listing.filters)})
    return store[listing.kind].query(_listed, " ".join(reads), listing, order, names)


def _passes(record: Record, test: Filter) -> bool:
    value = getattr(record, test.field)
    if test.test != "is":
        is_from = test.test == "from"
        return value is not None and bool(value >= test.value if is_from else value <= test.value)
    if test.field == "tags":
        return test.value in value
    return value in OPEN_STAGES if test.value == ANY_OPEN else bool(value == test.value)


def _listed(
    table: Table[Any], listing: Listing, order: Order, tables: tuple[tuple[type, _Names], ...]
) -> Listed:
    specs, names, found = MODULES[listing.kind].specs, dict(tables), [*table]

    def text_of(spec: Spec) -> Callable[[Record], str]:
        def name(record: Record) -> str:
            ref = values.target(spec, getattr(record, spec.name))
            return str(names[ref.kind].of.get(ref.id, "")) if ref else ""

        if spec.form == "tags":
            return lambda record: " ".join(getattr(record, spec.name))
        return name if spec.form in LOOKUPS else attrgetter(spec.name)

    for test in listing.filters:
        found = [each for each in found if _passes(each, test)]
    if words := folded(listing.query).replace('"', "").split():
        parts = [text_of(spec) for spec in specs.values() if spec.form in _SEARCHED]
        texts = (" ".join([folded(part(each)) for part in parts]) for each in found)
        found = [r for r, text in zip(found, texts, strict=True) if all(w in text for w in words)]
    found.sort(key=lambda each: folded(each.name), reverse=order == ("name", True))
    if order.field != "name":
        spec = specs[order.field]
        value, ranks = text_of(spec), {each: at for at, each in enumerate(spec.options)}

        def rank(record: Record) -> Any:
            own: Any = value(record)
            return ranks.get(own, folded(own) if isinstance(own, str) else own)

        empty = [each for each in found if value(each) in (None, "", ())]
        filled = [each for each in found if value(each) not in (None, "", ())]
        found = sorted(filled, key=rank, reverse=order.is_falling) + empty
    total = sum([each.amount or 0 for each in found]) if listing.kind is Deal else 0
    return Listed(Keys([each.id for each in found]), total)


def filter_text(store: Store, kind: Any, test: Filter) -> str:
    spec = MODULES[kind].specs[test.field]
    value = test.value if spec.options else values.shown(store, spec, test.value) or "deleted"
    return spec.label + {"is": ":", "from": " from", "to": " up to"}[test.test] + f" {value}"
