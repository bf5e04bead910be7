"""Templates that change prices, reorder levels and discounts."""

from datetime import timedelta

from pixelgym_env.tasks.office.apps.orders import catalogue as c
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.dashboard import BEST
from pixelgym_env.tasks.office.apps.orders.listing import PRODUCTS, Query
from pixelgym_env.tasks.office.apps.orders.records import Discount, Product, money
from pixelgym_env.tasks.office.apps.orders.seeding import OCCASIONS
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern, one_of
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.orders.planting import (
    Shop,
    day_text,
    keys_of,
    listing,
    page,
    row,
    search,
)
from pixelgym_env.tasks.office.templates.orders.trends import Trend


@template("many", "description", "filter")
def reprice_products(case: Case) -> Job:
    """Raise or lower the prices of a group of products by a percentage."""
    shop, dice = Shop(case), case.dice
    [model] = shop.products(1)
    group = [each for each in shop.store[Product] if each.category == model.category]
    which, query = f"products in the category {model.category}", {"Category": model.category}
    if case.difficulty > 1:
        other = next(p.supplier for p in shop.store[Product] if p.supplier != model.supplier)
        rest = dice.sample([each for each in group if each != model], 5)
        suppliers = [other, other, *[model.supplier] * 3]
        shop.put(*(p._replace(supplier=s) for p, s in zip(rest, suppliers, strict=True)))
        strays = shop.products(2, lambda each: each.category != model.category)
        shop.put(*(each._replace(supplier=model.supplier) for each in strays))
        which, query["Supplier"] = (
            f"{model.category} products from {model.supplier}",
            model.supplier,
        )
        if case.difficulty == 3:
            shop.change(rest[-1], status=r.ARCHIVED)
            which, query["Status"] = f"active {which}", r.ACTIVE
    products = [
        each
        for each in shop.store[Product]
        if all(getattr(each, facet.lower()) == value for facet, value in query.items())
    ]
    percent, rises, keys = dice.between(3, 30), dice.chance(0.5), keys_of(products)
    up, also = "up" if rises else "down", "" if "Status" in query else ", whatever their status"
    asked = case.say(
        f"{'Raise' if rises else 'Lower'} the prices of all {which} by {percent}%{also}.",
        f"All {which} go {up} by {percent}%{also}. Please change their prices.",
        f"Apply a {percent}% price {'rise' if rises else 'cut'} to all {which}{also}.",
    )
    expect = []
    for each in products:
        exact = each.price * (100 + (percent if rises else -percent))
        nearest = sorted({(exact + 49) // 100, (exact + 50) // 100})
        expect.append(Changed(Product, each.id, price=one_of(*nearest)))
    edit, shown = (
        c.RAISE_PRICE if rises else c.LOWER_PRICE,
        listing(Query.of(PRODUCTS, "", **query)),
    )
    miss = c.EditProducts(keys_of(group) if len(group) > len(keys) else keys[1:], edit, percent)
    goals: list[Goal] = [shown, c.EditProducts(keys, edit, percent)]
    halves: list[Goal] = [shown, *(c.EditProducts(k, edit, percent) for k in (keys[:1], keys[1:]))]
    return Job(
        f"{asked} Round to the nearest cent.",
        shop.store,
        goals,
        expect,
        near_miss=[miss],
        other_way=halves,
    )


@template("form", "typing")
def create_discount(case: Case) -> Job:
    """Create a discount code with dates and limits, which at level 3 replaces an older one."""
    dice, store, today = case.dice, case.store, case.store.now.date()
    code = f"{dice.choice(OCCASIONS)}{dice.between(31, 999)}"
    starts = today + timedelta(dice.between(1, 40))
    ends, kind = starts + timedelta(dice.between(3, 60)), dice.choice((r.PERCENT, r.AMOUNT))
    value = dice.between(4, 35) * (100 if kind == r.AMOUNT else 1)
    new = Discount(0, code, kind, value, starts, ends)
    terms, limits = new.offer, "It has no other conditions."
    goals, expect = list[Goal](), list[Pattern]()
    if case.difficulty > 1:
        least, uses, once = 500 * dice.between(8, 40), 10 * dice.between(3, 60), dice.chance(0.5)
        new = new._replace(minimum=least, limit=uses, is_once_each=once)
        each = "only once" if once else "any number of times"
        limits = f"It needs an order of {money(least)} or more. It can be used {uses} times "
        limits += f"in all, and {each} by each customer."
    if case.difficulty == 3:
        old = dice.choice([*store[Discount]])
        name = old.code.rstrip("0123456789").removesuffix("SHIP") + str(dice.between(1000, 2999))
        old = new._replace(
            id=old.id, code=name, starts=old.starts, ends=None, used=min(old.used, 25)
        )
        store, terms = store.put(old), f"the same offer as {name}"
        limits = (
            f"Give it the same minimum order and limits on use as {name} too, and disable {name}."
        )
        goals += [
            row(old, old.offer),
            page(old, str(old.limit)),
            c.SwitchDiscounts((old.id,), False),
        ]
        expect.append(Changed(Discount, old.id, is_on=False))
    first, last = day_text(starts), day_text(ends)
    asked = case.say(
        f"Create the discount code {code} with {terms}, starting on {first} and ending on {last}.",
        f"Set up a new discount code, {code}, which gives {terms}. Its start date is {first} and "
        f"its end date is {last}.",
        f"From {first} to {last}, both days included, customers are to get {terms} with the code "
        f"{code}. Please add it.",
    )
    expect.append(Added(Discount, **{n: getattr(new, n) for n in Discount._fields[1:]}))
    miss = [*goals, c.SaveDiscount(new._replace(ends=None))]
    return Job(f"{asked} {limits}", store, [*goals, c.SaveDiscount(new)], expect, near_miss=miss)


@template("chart", "description", held_out=True)
def restock_best_sellers(case: Case) -> Job:
    """Set the reorder level of the products with the longest bars in a chart."""
    shop, count = Shop(case), case.level(1, 2, 3)
    trend, level = Trend(shop), case.dice.between(31, 240)
    best = trend.best_sellers(count)
    which = case.level("the product", "the two products", "the three products")
    asked = case.say(
        f"Look at the Best sellers chart in Orders for {trend.words}. Set the reorder level of "
        f"{which} that sold the most units to {level}.",
        f"We must not run out of {which} at the top of the Best sellers chart in Orders, for "
        f"{trend.words}. Make the reorder level {level}.",
        f"For {trend.words}, find {which} with the most units on the Best sellers chart in "
        f"Orders, and change the reorder level to {level}.",
    )
    keys, [other] = keys_of(best), shop.products(1, lambda each: each not in best)
    goals: list[Goal] = [trend.see(BEST, each.name[:12]) for each in best]
    # The chart has no codes, so the products are found by the starts of their names.
    goals.append(search(", ".join(each.name[:12].strip() for each in best), PRODUCTS))
    goals.append(c.EditProducts(keys, c.SET_REORDER_LEVEL, level))
    miss = [c.EditProducts(keys_of([*best[:-1], other]), c.SET_REORDER_LEVEL, level)]
    singly = [c.SaveProduct(each._replace(reorder_at=level)) for each in best]
    expect = [Changed(Product, key, reorder_at=level) for key in keys]
    return Job(asked, shop.store, goals, expect, near_miss=miss, other_way=singly)


TEMPLATES = reprice_products, create_discount, restock_best_sellers
