"""Templates that end in an answer, read from the shop's lists and charts."""

import re
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter

from pixelgym_env.tasks.office.answers import Day, Names, Number
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.dashboard import SALES, VOLUME
from pixelgym_env.tasks.office.apps.orders.listing import PRODUCTS
from pixelgym_env.tasks.office.apps.orders.records import money
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.orders.papers import Workbook
from pixelgym_env.tasks.office.templates.orders.planting import Shop, day_text, page, row, search
from pixelgym_env.tasks.office.templates.orders.trends import Trend

_TOLERANCES = 5, 10, 20, 25, 50, 100, 150, 200, 250, 500, 1000


@dataclass(frozen=True)
class Dollars:
    """An amount that is read off a chart, and so may be wrong by a stated tolerance."""

    cents: int
    tolerance: int
    """In dollars."""

    @property
    def form(self) -> str:
        return f"Answer with one number of dollars, which may be off by up to {self.tolerance}."

    @property
    def text(self) -> str:
        return str(round(self.cents / 100 / self.tolerance) * self.tolerance)

    @property
    def near_miss(self) -> str:
        return str(self.cents // 100 + self.tolerance + 2)

    def accepts(self, given: str) -> bool:
        """`Number` decides whether the reply holds one plain number, and so which replies hedge."""
        found = re.search(r"\d[\d,]{0,15}(\.\d{1,9})?", given, re.ASCII)
        value = Fraction(found[0].replace(",", "") if found else 0)
        return (
            Number(value).accepts(given) and abs(100 * value - self.cents) <= 100 * self.tolerance
        )


@template("question", "chart")
def find_peak(case: Case) -> Job:
    """Say which day or week is highest in a bar chart or a line chart."""
    shop, is_sales = Shop(case), case.dice.chance(0.5)
    trend = Trend(shop)
    day, unit = trend.peak(attrgetter("total" if is_sales else "units")), trend.report.unit
    title = f"Sales by {unit}" if is_sales else f"Orders and units by {unit}"
    most = "the highest sales" if is_sales else "the most units"
    asked = case.say(
        f'In Orders, look at the chart "{title}" for {trend.words}. Which {unit} had {most}?',
        f'Which {unit} shows {most} on the "{title}" chart in Orders, for {trend.words}?',
        f'Set the charts in Orders to {trend.words}, and find the {unit} with {most} in "{title}".',
    )
    asked += " Give the first day of that week, as the chart does." * (unit == "week")
    return Job(
        asked,
        shop.store,
        [trend.see(SALES, "$0") if is_sales else trend.see(VOLUME, "Units 0")],
        answer=Day(day),
    )


@template("question", "chart")
def read_sales(case: Case) -> Job:
    """Read the sales of a day or a week off a bar chart, within a tolerance."""
    shop = Shop(case)
    trend = Trend(shop)
    heights, unit = trend.heights(attrgetter("total")), trend.report.unit
    highest = max(heights.values())
    day = case.dice.choice([start for start, cents in heights.items() if 5 * cents >= highest])
    tolerance = min(_TOLERANCES, key=lambda each: abs(each - highest / 4500))
    when = f"{'on' if unit == 'day' else 'in the week that starts on'} {day_text(day)}"
    chart = f'"Sales by {unit}"'
    asked = case.say(
        f"On the {chart} chart in Orders, for {trend.words}, what were the sales {when}?",
        f"How much did we sell {when}? Read it off {chart} in Orders, with {trend.words}.",
        f"With the charts in Orders set to {trend.words}, what does {chart} show {when}?",
    )
    return Job(asked, shop.store, [trend.see(SALES, "$0")], answer=Dollars(heights[day], tolerance))


@template("question", "search", impossible=True)
def customer_spend(case: Case) -> Job:
    """Add up what a customer has spent, without cancelled orders and at level 3 without refunds."""
    shop, dice = Shop(case), case.dice
    customer = shop.customer()
    owner = shop.namesake(customer) if case.is_impossible else customer
    orders = shop.plant_for(owner, dice.between(*case.level((2, 3), (3, 4), (3, 5))), r.DELIVERED)
    dropped = shop.plant_for(owner, case.level(0, 1, 1), r.CANCELLED)
    shop.plant_for(shop.namesake(customer), case.level(1, 2, 2), r.DELIVERED)
    spent, back = sum(each.total for each in orders), orders[0].lines[0].product.price
    goals: list[Goal] = [search(customer.name), *(row(o, money(o.total)) for o in orders)]
    goals += [row(each, r.CANCELLED) for each in dropped]
    if case.difficulty == 3:
        why = dice.choice(r.REFUND_REASONS)
        shop.put(orders[0].repaid((1, 0), False, case.store.now, why, False))
        spent, goals = spent - back, [*goals, page(orders[0], money(back))]
    rule = "Leave out any cancelled order" + ", and subtract what was refunded" * (
        case.difficulty == 3
    )
    asked = case.say(
        f"What do the totals of our customer {customer.name}'s orders add up to, in dollars? "
        f"{rule}.",
        f"How many dollars has our customer {customer.name} spent in Orders, shipping included? "
        f"{rule}.",
        f"Find the orders of our customer {customer.name}, and sum their totals in dollars. "
        f"{rule}.",
    )
    asked += " If there is no such customer, the task cannot be done."
    if case.is_impossible:
        goals = goals[:1]
    return Job(asked, shop.store, goals, answer=Number(Fraction(spent, 100), 2))


@template("question", "search", "description", held_out=True)
def find_stock_differences(case: Case) -> Job:
    """Say which products of a stock count in a workbook differ from the shop's own stock."""
    shop, dice, stage = Shop(case), case.dice, Stage(case)
    products = shop.products(case.level(4, 6, 8), lambda each: each.stock > 9)
    differing = dice.sample(products, dice.between(2, case.level(2, 3, 4)))
    rows = []
    for each in products:
        found = each.stock + dice.choice((-9, -3, -2, -1, 1, 2, 9)) * (each in differing)
        front = dice.between(1, found) if case.difficulty == 3 else found
        rows.append([each.sku, each.name, str(front), str(found - front)][: case.level(3, 3, 4)])
    header = ["SKU", "Product", *case.level(["Counted"], ["Counted"], ["Shop floor", "Back room"])]
    book = Workbook(stage, f"{stage.word()} stock count", "Count", [header, *rows])
    count = "count" + " of both places together" * (case.difficulty == 3)
    asked = case.say(
        f"For which products in {book.where} does the {count} differ from the stock in Orders?",
        f"Check {book.where} against the stock in Orders. For which products is the {count} "
        "different?",
        f"Which products listed in {book.where} have a {count} that Orders does not agree with?",
    )
    goals: list[Goal] = [
        book.see(at + 1, c) for at in range(len(rows)) for c in (0, *range(2, len(header)))
    ]
    goals.append(search(", ".join(each.sku for each in products), PRODUCTS))
    goals += [row(each, f"{each.stock} {each.reorder_at}") for each in products]
    answer = Names([each.sku for each in differing], "their SKUs")
    return Job(f"{asked} Change nothing.", stage.store, goals, answer=answer)


TEMPLATES = find_peak, read_sales, customer_spend, find_stock_differences
