"""What the templates share: planting orders, customers and stock, and naming facts and changes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders import seeding
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, SECTIONS, Query, fold
from pixelgym_env.tasks.office.apps.orders.records import Address, Customer, Line, Order, Product
from pixelgym_env.tasks.office.apps.orders.route import Opened
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Such
from pixelgym_env.tasks.office.formats import MONTHS
from pixelgym_env.tasks.office.people import CONTACTS, Person
from pixelgym_env.tasks.office.template import Case


class Shop:
    """A task's store while the shop is being prepared.

    An order is planted by rewriting a seeded one, so numbers still rise with time. No order and no
    product is handed out twice. To plant in another application too, give its helper `shop.case`
    once the shop is ready, and take the store from that helper.
    """

    def __init__(self, case: Case) -> None:
        self._case, self.dice, self.store = case, case.dice, case.store
        self._taken: set[tuple[type, int]] = set()
        self._customers: set[str] = set()

    @property
    def case(self) -> Case:
        """The template's case, with all that has been planted so far."""
        return replace(self._case, store=self.store)

    def put(self, *records: Any) -> None:
        self.store = self.store.put(*records)

    def orders(self, test: Callable[[Order], object] = bool) -> list[Order]:
        """From the oldest."""
        return [*filter(test, self.store[Order])]

    def _take(self, records: Iterable[Any], count: int) -> list[Any]:
        free = [each for each in records if (type(each), each.id) not in self._taken]
        chosen = sorted(self.dice.sample(free, count), key=lambda each: each.id)
        self._taken.update((type(each), each.id) for each in chosen)
        return chosen

    def plant(self, count: int, status: str, **fields: Any) -> list[Order]:
        """Paid orders with a fulfilment status and no refund, from the oldest. They reach the
        further back the higher the level, and the very latest have not been delivered yet."""
        latest = self.orders()[
            -self._case.level(40, 80, 140) : -12 if status == r.DELIVERED else None
        ]
        planted = []
        for old in self._take(latest, count):
            new = old._replace(**Order._field_defaults | {"tags": old.tags, "fulfilment": status})
            if status in (r.SHIPPED, r.DELIVERED):
                carrier = self.dice.choice(r.CARRIERS)
                new = new._replace(carrier=carrier, tracking=self.tracking(carrier))
            elif status == r.CANCELLED:
                new = new._replace(payment=r.VOIDED, cancel_reason=r.CANCEL_REASONS[0])
            planted.append(new._replace(**fields))
        self.put(*planted)
        return planted

    def change(self, record: Any, **fields: Any) -> Any:
        self.put(changed := self.store[type(record)][record.id]._replace(**fields))
        return changed

    def plant_for(self, customer: Customer, count: int, status: str) -> list[Order]:
        """Orders of one customer, to one address, with no product in common."""
        home, orders = self.address(), self.plant(count, status)
        return [
            self.change(each, customer=customer, address=home, lines=self.lines(2))
            for each in orders
        ]

    def products(self, count: int, test: Callable[[Product], object] = bool) -> list[Product]:
        """Active products whose names are part of no other product's name."""
        names = "\n".join([each.name for each in self.store[Product]])
        active = (p for p in self.store[Product] if p.status == r.ACTIVE and test(p))
        return self.dice.sample(self._take((p for p in active if names.count(p.name) == 1), count))

    def lines(self, count: int, least: int = 1, most: int = 4) -> tuple[Line, ...]:
        return tuple(Line(each, self.dice.between(least, most)) for each in self.products(count))

    def customer(self, last: str = "") -> Customer:
        """A new private customer with an ASCII name, which a search finds for nobody else."""
        known = {each.customer.name for each in self.store[Order]} | self._customers
        taken = "\n".join(map(fold, known))
        while fold(first := content.first_name(self.dice, True)) in taken:
            pass
        made = seeding.private_customer(
            self.dice, first, last or content.last_name(self.dice, True)
        )
        self._customers.add(made.name)
        return made

    def namesake(self, customer: Customer) -> Customer:
        return self.customer(customer.name.split()[-1])

    def contact(self) -> tuple[Person, Customer]:
        """One of the office's contacts, who can send mail, and who as yet has no orders."""
        people = [self.store[Person][key] for key in CONTACTS]
        [person] = self._take((each for each in people if each.name.isascii()), 1)
        heir = self.customer()
        theirs = self.orders(lambda order: order.customer.name == person.name)
        self.put(*(order._replace(customer=heir) for order in theirs))
        return person, seeding.customer_of(person)

    def address(self) -> Address:
        """An address that can be typed with the basic keys."""
        while not str(made := seeding.address(self.dice)).isascii():
            pass
        return made

    def tracking(self, carrier: str) -> str:
        return seeding.tracking_number(carrier, self.dice.random())

    def unused_tag(self) -> str:
        used = {tag for order in self.store[Order] for tag in order.tags}
        while (tag := content.tag(self.dice)) in used:
            pass
        return tag

    def matching(self, facets: int, least: int) -> tuple[str, Query, list[Order]]:
        """At least so many orders that have one value of each of some facets: how to describe
        them, the list that shows them, and the orders. Others are rewritten if too few match."""
        dice, model = self.dice, self.dice.choice(self.orders())
        month = MONTHS[model.placed.month - 1]
        traits = {
            "Channel": (model.channel, f"came through the {model.channel} channel"),
            "Shipping": (model.method, f"have {model.method} shipping"),
            "Month": (month, f"were placed in {month}"),
        }
        chosen = {name: traits[name] for name in dice.sample([*traits], facets)}
        query = Query.of(ORDERS, "", **{name: value for name, (value, _) in chosen.items()})
        pool = self.orders(lambda o: "Month" not in chosen or o.placed.month == model.placed.month)
        fields = {"channel": model.channel} if "Channel" in chosen else {}
        fields |= {"method": model.method} if "Shipping" in chosen else {}

        def fits(order: Order) -> bool:
            return all(getattr(order, name) == value for name, value in fields.items())

        found, others = [*filter(fits, pool)], [o for o in pool if not fits(o) and not o.repayments]
        more = dice.sample(others, min(max(least - len(found), 0), len(others)))
        found += [self.change(each, **fields) for each in more]
        return spelled([words for _, words in chosen.values()]), query, sorted(found)


def spelled(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))


def day_text(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def keys_of(records: Iterable[Any]) -> tuple[int, ...]:
    return tuple(sorted(each.id for each in records))


def listing(query: Query) -> See:
    """The goal of seeing a list, by what its pager says."""
    return See("orders", query, SECTIONS[query.section].noun)


def search(text: str, section: str = ORDERS) -> See:
    return listing(Query(section, text))


def row(record: Any, text: str) -> See:
    kind: type = type(record)
    return See("orders", (kind, record.id), text)


def page(record: Any, text: str) -> See:
    """The goal of seeing a text on an order's or a product's own page."""
    return See("orders", Opened(type(record), record.id), text)


def _because(log: str, before: Any, reason: str) -> Such:
    old = len(getattr(before, log))
    return Such(
        f"new {log} for the reason {reason!r}",
        lambda entries, _: {each.reason for each in entries[old:]} == {reason},
    )


def stocked(product: Product, change: int, reason: str = "") -> Pattern:
    """The stock has changed by so much, and if a reason is given, for no other."""
    why = {"movements": _because("movements", product, reason)} if reason else {}
    return Changed(Product, product.id, stock=product.stock + change, **why)


def restocked(lines: Iterable[Line]) -> list[Pattern]:
    """The items of these lines are back in stock. Their products must be as they were seeded."""
    counts: dict[Product, int] = {}
    for product, quantity in lines:
        counts[product] = counts.get(product, 0) + quantity
    return [stocked(product, count) for product, count in counts.items()]


def refunded(
    order: Order, quantities: tuple[int, ...], reason: str, shipping: bool = False
) -> Pattern:
    """An order that had no refund has had one, or several that add up to it."""
    is_whole = shipping and quantities == tuple(line.quantity for line in order.lines)
    return Changed(
        Order,
        order.id,
        payment=r.REFUNDED if is_whole else r.PART_REFUNDED,
        returned=quantities,
        is_shipping_refunded=shipping,
        repayments=_because("repayments", order, reason),
    )
