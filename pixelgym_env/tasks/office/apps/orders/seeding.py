"""A new shop: about 60 products, 18 discounts, and 145 orders of the last twelve weeks."""

from collections.abc import Iterator
from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.records import (
    Address,
    Customer,
    Discount,
    Line,
    Movement,
    Order,
    Product,
)
from pixelgym_env.tasks.office.content.words import products, words
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import CONTACTS, Person
from pixelgym_env.tasks.office.store import Store, new_record

DAYS = 88
"""How far back the orders go."""
TAGS = (
    *("gift", "fragile", "wholesale", "vip", "priority", "sample", "repeat", "reseller"),
    *("backorder", "export", "oversize", "insured", "preorder", "trade", "charity", "staff"),
)
OCCASIONS = (
    *("SPRING", "SUMMER", "AUTUMN", "WINTER", "WELCOME", "THANKS", "LOYAL", "TRADE", "FLASH"),
    *("WEEKEND", "STUDENT", "FRIEND", "BUNDLE", "LAUNCH", "PAYDAY", "HARVEST", "EARLY", "RETURN"),
    *("MEMBER", "OUTLET", "FESTIVE", "MOVING", "SORRY", "LOCAL", "FAIR", "BIRTHDAY", "INSIDER"),
)
_NOTES = (
    "Leave the parcel with the neighbour if nobody is in.",
    "This is a present, so please leave out the receipt.",
    "Deliver to the loading bay at the back.",
    "Ring before delivery. The bell does not work.",
    "The customer asked for as little packaging as possible.",
    "Reception closes at four.",
    "Send everything together, even if one item is late.",
    "Wants a printed invoice in the box.",
    "Third floor, no lift.",
    "Replaces a parcel that went missing.",
)
_PRICES = {"Furniture": (60, 340), "Electronics": (25, 260), "Outdoors": (20, 240)}
_PRICES |= {"Garden": (15, 190), "Lighting": (15, 160), "Luggage": (20, 170), "Bakery": (2, 9)}
_PRICES |= {"Stationery": (2, 22), "Hardware": (2, 18), "Packaging": (2, 14)}
_HOSTS = "postbox", "inletmail", "quillmail", "homenet", "letterbird"
_CHANNELS = [r.CHANNELS[at] for at in (0, 0, 0, 0, 1, 1, 2, 2, 2, 3)]
_METHODS = [[*r.METHODS][at] for at in (0, 0, 0, 0, 1, 1, 1, 2, 3, 3)]
_QUANTITIES = 1, 1, 1, 1, 2, 2, 2, 3, 4, 6
_LENGTHS = 1, 1, 1, 1, 1, 2, 2, 3, 3, 4
_STRANGERS = 16
_UNEVENTFUL = tuple(map(Order._field_defaults.get, Order._fields))


def seed_products(store: Store, dice: Dice) -> Iterator[Product]:
    """No two products share a name or a SKU."""
    suppliers = content.distinct(dice, lambda d: d.choice(words("stem", d.shifted)), 5)
    suppliers = [
        f"{each} {dice.choice(('Supply', 'Trading', 'Works', 'Co'))}" for each in suppliers
    ]
    stocked = [each for each in words("category", False) if len(products(each, dice.shifted)) > 15]
    names, random, number = set[str](), dice.random, dice.between(1000, 8000)
    for category in dice.sample(stocked, 5):
        goods, (low, high) = products(category, dice.shifted), _PRICES.get(category, (8, 90))
        prefix, makers = category[:3].upper(), dice.sample(suppliers, 2)
        # Neighbouring goods are varieties of one another, and so look alike.
        start = dice.below(max(len(goods) - 48, 1))
        for good in dice.sample(goods[start : start + 48], dice.between(10, 15)):
            if (name := good.capitalize()) in names:
                continue
            names.add(name)
            number, kind = number + 1 + int(random() * 23), random()
            price = 100 * (low + int((high - low) * random() ** 2)) + (0, 50, 90)[int(random() * 3)]
            level = 5 * (1 + int(random() * 6))
            stock = int(random() * level) if kind < 0.2 else level + 1 + int(random() * 140)
            when = store.now - timedelta(3 + int(random() * 70))
            yield Product(
                len(names),
                name,
                f"{prefix}-{number}",
                category,
                makers[random() < 0.4],
                price,
                0 if kind < 0.05 else stock,
                level,
                r.ACTIVE if kind < 0.9 else r.DRAFT if kind < 0.94 else r.ARCHIVED,
                (Movement(when, stock + 2 * level, r.STOCK_REASONS[0]),),
            )


def seed_discounts(store: Store, dice: Dice) -> Iterator[Discount]:
    today = store.now.date()
    for key, word in enumerate(dice.sample(OCCASIONS, dice.between(15, 20)), 1):
        kind = r.DISCOUNT_TYPES[(0, 0, 0, 1, 1, 2)[dice.below(6)]]
        size, starts = 5 * dice.between(1, 6), today - timedelta(dice.between(-25, 150))
        limit, used = 50 * dice.below(7), dice.between(20, 240) * (starts < today)
        yield Discount(
            key,
            f"{word}{'SHIP' if kind == r.FREE_SHIPPING else size}",
            kind,
            {r.PERCENT: size, r.AMOUNT: 100 * size}.get(kind, 0),
            starts,
            starts + timedelta(dice.between(14, 160)) if dice.chance(0.75) else None,
            2500 * dice.between(2, 8) * (kind != r.PERCENT),
            limit,
            dice.chance(0.4),
            dice.chance(0.88),
            min(used, limit or used),
        )


def customer_of(person: Person) -> Customer:
    return Customer(person.name, person.address, person.company)


def private_customer(dice: Dice, first: str, last: str) -> Customer:
    user = f"{content.slug(first)}.{content.slug(last)}"
    return Customer(f"{first} {last}", f"{user}@{dice.choice(_HOSTS)}.example")


def address(dice: Dice) -> Address:
    return Address(content.street(dice), content.city(dice), str(dice.between(10_000, 99_999)))


def tracking_number(carrier: str, chance: float) -> str:
    return f"{carrier[:2].upper()}{10_000_000 + int(chance * 89_999_999)}"


def seed_orders(store: Store, dice: Dice) -> Iterator[Order]:
    """Numbers rise with time. Most of the customers are the office's contacts.

    Every reset pays for this, so orders share their customers, addresses and tags.
    """
    random, people, now = dice.random, store[Person], store.now
    customers = {each.name: each for each in (customer_of(people[key]) for key in CONTACTS)}
    for _ in range(_STRANGERS):
        stranger = private_customer(dice, *content.full_name(dice))
        customers.setdefault(stranger.name, stranger)
    homes = [(each, address(dice)) for each in customers.values()]
    sold = dice.sample([each for each in store[Product] if each.status == r.ACTIVE])
    pool = tuple([Line(each, _QUANTITIES[int(random() * 10)]) for each in sold * 2])
    names = sorted(dice.sample(TAGS, 5))
    tags = [*((each,) for each in names), (names[0], names[3]), (names[1], names[2])]
    codes = [each for each in store[Discount] if each.type == r.PERCENT and each.used]
    count, first = dice.between(135, 155), dice.between(1000, 9000)
    minutes = sorted([5 + int(DAYS * 1440 * random() ** 1.25) for _ in range(count)], reverse=True)
    buyers, lines = len(homes), len(pool) - 3
    for key, age in enumerate(minutes, 1):
        placed, luck, at = now - timedelta(0, 60 * age), random(), int(random() * lines)
        payment, fulfilment, carrier, tracking = r.PAID, r.DELIVERED, "", ""
        if age < 14_000 * luck or luck > 0.94:
            fulfilment = r.ON_HOLD if random() < 0.2 else r.UNFULFILLED
            payment = r.PENDING if luck > 0.8 else r.PAID
        else:
            carrier = r.CARRIERS[int(random() * 5)]
            tracking = tracking_number(carrier, random())
            fulfilment = r.SHIPPED if age < 22_000 else r.DELIVERED
        customer, home = homes[int(random() * buyers)]
        head = (
            key,
            first + key,
            placed,
            customer,
            home,
            pool[at : at + _LENGTHS[int(random() * 10)]],
            _CHANNELS[int(random() * 10)],
            _METHODS[int(random() * 10)],
            payment,
            fulfilment,
            carrier,
            tracking,
            tags[int(random() * 7)] if random() < 0.35 else (),
            _NOTES[int(random() * 10)] if random() < 0.12 else "",
        )
        order = new_record(Order, head + _UNEVENTFUL[len(head) :])
        yield _eventful(order, dice, codes) if random() < 0.22 else order


def _eventful(order: Order, dice: Dice, codes: list[Discount]) -> Order:
    """The order with a discount, or if it has been delivered, with a refund or cancelled."""
    event, day = dice.below(10), order.placed.date()
    if event < 4 or order.fulfilment != r.DELIVERED:
        code = next((c for c in codes if c.starts <= day <= (c.ends or day)), None)
        return order._replace(code=code.code, percent=code.value) if code else order
    if event < 6:
        why = dice.choice(r.CANCEL_REASONS[1:])
        return order._replace(
            payment=r.VOIDED, fulfilment=r.CANCELLED, carrier="", tracking="", cancel_reason=why
        )
    is_whole, why = event == 9, dice.choice(r.REFUND_REASONS)
    quantities = order.refundable if is_whole else (1, *[0] * (len(order.lines) - 1))
    when = order.placed + timedelta(dice.between(5, 13))
    return order.repaid(quantities, is_whole, when, why, why != r.REFUND_REASONS[0])
