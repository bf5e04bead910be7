"""Templates that ship, tag, refund and cancel orders."""

from datetime import timedelta

from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.commands import Cancel, Refund, SetFulfilment, Ship, Tag
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, Query
from pixelgym_env.tasks.office.apps.orders.records import Line, Order
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.orders.planting import (
    Shop,
    day_text,
    keys_of,
    listing,
    page,
    refunded,
    restocked,
    row,
    search,
    spelled,
)


@template("typing", "search", impossible=True)
def ship_order(case: Case) -> Job:
    """Record the carrier and the tracking number of an order, known by its number or contents."""
    shop, dice = Shop(case), case.dice
    customer, carrier = shop.customer(), dice.choice(r.CARRIERS)
    order, *others = dice.sample(shop.plant_for(customer, case.level(1, 1, 3), r.UNFULFILLED))
    others += shop.plant_for(shop.namesake(customer), 1, r.UNFULFILLED)
    number, item = shop.tracking(carrier), order.lines[-1].product.name
    theirs = f"{customer.name}'s order"
    which = case.level(f"order {order.name}", theirs, f'{theirs} with the "{item}" in it')
    asked = case.say(
        f"Mark {which} as shipped with {carrier}, tracking number {number}.",
        f"{carrier} has collected {which}. Ship it in Orders with the tracking number {number}.",
        f"The parcel for {which} has the {carrier} label {number}. Please record it as shipped.",
    )
    goals: list[Goal] = [search(case.level(str(order.number), customer.name, customer.name))]
    goals += [page(order, item)] * (case.difficulty == 3)
    miss = [Ship(others[0].id, carrier, number)]
    if case.is_impossible:
        shop.change(
            order, fulfilment=r.CANCELLED, payment=r.VOIDED, cancel_reason=r.CANCEL_REASONS[1]
        )
        return Job(asked, shop.store, [*goals, page(order, r.CANCELLED)], near_miss=miss)
    ship = Ship(order.id, carrier, number)
    expect = [Changed(Order, order.id, fulfilment=r.SHIPPED, carrier=carrier, tracking=number)]
    other_way = [SetFulfilment((order.id,), r.SHIPPED), ship]
    return Job(asked, shop.store, [*goals, ship], expect, near_miss=miss, other_way=other_way)


@template("many", "description", "filter")
def tag_matching(case: Case) -> Job:
    """Tag every order that some facets describe, which is usually more than a page of them."""
    shop = Shop(case)
    which, query, orders = shop.matching(case.difficulty, case.dice.between(27, 40))
    tag, keys = shop.unused_tag(), keys_of(orders)
    asked = case.say(
        f'Add the tag "{tag}" to all the orders that {which}, whatever their status.',
        f'I need the orders that {which} tagged "{tag}". That means all of them, old or new.',
        f'Find the orders that {which}, and give every one of them the tag "{tag}".',
    )
    expect = [Changed(Order, each.id, tags=tuple(sorted((*each.tags, tag)))) for each in orders]
    first_page = keys[-25:] if len(keys) > 25 else keys[1:] or (keys[0] + 1,)
    goals: list[Goal] = [listing(query), Tag(keys, (tag,))]
    return Job(asked, shop.store, goals, expect, near_miss=[goals[0], Tag(first_page, (tag,))])


@template("form", "search")
def refund_items(case: Case) -> Job:
    """Refund some items of an order or the whole of it, with a reason and perhaps restocking."""
    shop, dice = Shop(case), case.dice
    customer, reason = shop.customer(), dice.choice(r.REFUND_REASONS)
    *earlier, order = shop.plant_for(customer, case.level(1, 2, 3), r.DELIVERED)
    order = shop.change(order, lines=shop.lines(case.level(2, 3, 4), 2, 6))
    if case.difficulty == 3:
        shop.change(earlier[-1], lines=order.lines)
    whole, restocks = case.difficulty == 1 and dice.chance(0.4), dice.chance(0.5)
    places = dice.sample(range(len(order.lines)), case.level(1, 2, 2))
    counts = tuple(
        n if whole else dice.between(1, n) * (at in places) for at, (_, n) in enumerate(order.lines)
    )
    back = [Line(line.product, n) for line, n in zip(order.lines, counts, strict=True) if n]
    shipping = whole or (case.difficulty == 3 and dice.chance(0.5))
    items = "all the items" if whole else spelled([f'{n} x "{each.name}"' for each, n in back])
    what = f"{items}, {'plus' if shipping else 'but not'} the shipping"
    which = case.level(
        f"order {order.name}", f"order {order.name}", f"{customer.name}'s latest order"
    )
    stock = "Put the items back in stock." if restocks else "Do not restock anything."
    asked = case.say(
        f'On {which}, refund {what}. The reason is "{reason}". {stock}',
        f'Please issue a refund on {which} with the reason "{reason}": {what}. {stock}',
        f'We owe money on {which}. Pay back {what}, and record it as "{reason}". {stock}',
    )
    finding = search(case.level(str(order.number), str(order.number), customer.name))
    goals: list[Goal] = [finding, Refund(order.id, counts, reason, restocks, shipping)]
    expect = [refunded(order, counts, reason, shipping), *restocked(back * restocks)]
    by_line = [tuple(n * (at == own) for at, n in enumerate(counts)) for own in range(len(counts))]
    singly = [
        Refund(order.id, each, reason, restocks, shipping and not at)
        for at, each in enumerate(filter(any, by_line))
    ]
    miss = [Refund(order.id, counts, reason, not restocks, shipping)]
    return Job(asked, shop.store, goals, expect, near_miss=miss, other_way=singly)


@template("many", "description", "filter", held_out=True)
def cancel_unpaid(case: Case) -> Job:
    """Cancel the orders that have been unpaid since before a date, and perhaps spare some."""
    shop, dice = Shop(case), case.dice
    cutoff = case.store.now.date() - timedelta(dice.between(12, 34))
    for each in shop.orders(lambda o: o.payment == r.PENDING and o.placed.date() < cutoff):
        shop.change(each, payment=r.PAID)
    old = dice.sample(shop.orders(lambda o: o.placed.date() < cutoff and not o.repayments), 9)
    count, spared = dice.between(*case.level((2, 3), (3, 5), (4, 6))), case.level(0, 1, 3)
    unpaid = {"payment": r.PENDING, "carrier": "", "tracking": "", "cancel_reason": ""}
    orders = [shop.change(each, fulfilment=r.UNFULFILLED, **unpaid) for each in old[:count]]
    held = [shop.change(each, fulfilment=r.ON_HOLD, **unpaid) for each in old[count:][:spared]]
    restocks, reason, day = dice.chance(0.6), r.CANCEL_REASONS[1], day_text(cutoff)
    rest = f'Give the reason "{reason}", and {"" if restocks else "do not "}restock the items.'
    rest += " Leave the orders that are on hold alone." * bool(held)
    asked = case.say(
        f"Cancel every order that was placed before {day} and whose payment is pending. {rest}",
        f"Orders from before {day} whose payment is still pending have to be cancelled. {rest}",
        f"We have stopped waiting for pending payments on orders dated before {day}. Cancel "
        f"those orders. {rest}",
    )
    query = Query.of(ORDERS, Payment=r.PENDING, Fulfilment=[r.UNFULFILLED] * bool(held))
    latest, keys = max(orders), keys_of(orders)
    goals: list[Goal] = [
        listing(query),
        row(latest, formats(case.store).date(latest.placed, False)),
    ]
    lines = [line for each in orders for line in each.lines if restocks]
    ended = {"payment": r.VOIDED, "fulfilment": r.CANCELLED, "cancel_reason": reason}
    expect = [*(Changed(Order, key, **ended) for key in keys), *restocked(lines)]
    miss = [Cancel(keys_of([*orders, *held]) if held else keys[1:], reason, restocks)]
    halves = [Cancel(part, reason, restocks) for part in (keys[:1], keys[1:])]
    goals.append(Cancel(keys, reason, restocks))
    return Job(asked, shop.store, goals, expect, near_miss=miss, other_way=halves)


TEMPLATES = ship_order, tag_matching, refund_items, cancel_unpaid
