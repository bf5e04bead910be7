"""Planting the shop's people and orders."""

from collections.abc import Callable, Collection, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders import seeding
from pixelgym_env.tasks.office.apps.orders.records import Customer, Line, Order, Product
from pixelgym_env.tasks.office.people import COLLEAGUES, Person

Mend = Callable[[Order], Order]

_HOSTS, _LONGEST_USER = ("post", "inlet", "quill", "nest"), 7


def ago(work: Workplace, days: int) -> date:
    return work.store.now.date() - timedelta(days)


def staff(work: Workplace, count: int) -> list[Person]:
    """Colleagues with different first names, and with ASCII names while any are left."""
    people = [work.store[Person][key] for key in work.dice.sample(COLLEAGUES)]
    distinct = {each.first: each for each in people}
    return sorted(distinct.values(), key=lambda each: not each.name.isascii())[:count]


def outsider(name: str, address: str) -> Person:
    """A sender who is in no address book."""
    first, _, last = name.partition(" ")
    return Person(0, first, last, address, "", "")


def agent_of(work: Workplace, firm: str) -> Person:
    """Someone who writes for a firm, such as a supplier."""
    first, last = content.full_name(work.dice, True)
    return outsider(f"{first} {last}", f"{content.slug(first)}@{content.slug(firm)}.example")


def new_customers(work: Workplace, count: int) -> list[Customer]:
    """Private customers with ASCII names, which no customer and no known person has. Their email
    addresses are short enough to show whole on an order's page."""
    known = {each.customer.name for each in work.store[Order]}
    known |= {each.name for each in work.store[Person]}
    made: list[Customer] = []
    while len(made) < count:
        first, last = content.full_name(work.dice, True)
        user = content.slug(first[0] + last)[:_LONGEST_USER]
        customer = Customer(f"{first} {last}", f"{user}@{work.dice.choice(_HOSTS)}.example")
        if known.isdisjoint((customer.name, user)):
            known |= {customer.name, user}
            made.append(customer)
    return made


def on_sale(work: Workplace) -> list[Product]:
    """The active products whose names are part of no other name, category by category."""
    names = "\n".join([each.name for each in work.store[Product]]).lower()
    active = [each for each in work.store[Product] if each.status == r.ACTIVE]
    return [each for each in active if names.count(each.name.lower()) == 1]


def neighbours(work: Workplace, count: int) -> list[Product]:
    """Products that follow one another in the catalogue, and so have similar names."""
    products = on_sale(work)
    start = work.dice.below(len(products) - count + 1)
    return work.dice.sample(products[start : start + count])


def new_order(
    work: Workplace, customer: Customer, days: int, lines: Sequence[Line], **fields: Any
) -> Order:
    """An order of some days ago, which has no number until `book_orders` gives it one."""
    dice = work.dice
    minutes = timedelta(minutes=dice.between(420, 1080 if days else 530))
    placed, home = datetime.combine(ago(work, days), time()) + minutes, seeding.address(dice)
    channel = dice.choice(("Website", "Website", "Phone"))
    order = Order(0, 0, placed, customer, home, tuple(lines), channel, "Standard")
    order = order._replace(**fields)
    if order.fulfilment not in (r.SHIPPED, r.DELIVERED):
        return order
    carrier = dice.choice(r.CARRIERS)
    return order._replace(carrier=carrier, tracking=seeding.tracking_number(carrier, dice.random()))


def book_orders(work: Workplace, new: Sequence[Order], mend: Mend | None = None) -> list[Order]:
    """Put orders among the seeded ones, which `mend` may rewrite, and return them with numbers.

    All the orders are numbered afresh, so that numbers still rise with time. Call this once.
    """
    seeded = [*work.store[Order]]
    every, first = [*new, *(map(mend, seeded) if mend else seeded)], seeded[0].number - 1
    by_time = sorted(range(len(every)), key=lambda at: every[at].placed)
    booked = {at: Order(key, first + key, *every[at][2:]) for key, at in enumerate(by_time, 1)}
    work.store = work.store.put(*booked.values())
    return [booked[at] for at in range(len(new))]


def without(work: Workplace, products: Collection[Product]) -> Mend:
    """For `book_orders`: other products take the place of these, at the same prices."""
    keys = {each.id for each in products}
    spares = [each for each in on_sale(work) if each.id not in keys]

    def mend(order: Order) -> Order:
        held = {product.id for product, _ in order.lines}
        if keys.isdisjoint(held):
            return order
        others = iter(work.dice.sample([each for each in spares if each.id not in held], len(held)))
        lines = [
            Line(next(others)._replace(price=product.price) if product.id in keys else product, n)
            for product, n in order.lines
        ]
        return order._replace(lines=tuple(lines))

    return mend
