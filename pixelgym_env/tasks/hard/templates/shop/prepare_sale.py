"""Marking products down for a sale, by the plan in a deck."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.midway import arrives_idly, arrives_quietly, clue
from pixelgym_env.tasks.hard.templates.shop import trading
from pixelgym_env.tasks.hard.templates.shop.papers import Presentation, bar_chart, workbook
from pixelgym_env.tasks.hard.templates.shop.supplier_letters import FOLDER, RISE, plant_letters
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.orders import catalogue
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.dashboard import BEST, CATEGORIES
from pixelgym_env.tasks.office.apps.orders.figures import ALL_CHANNELS, PERIODS, Report
from pixelgym_env.tasks.office.apps.orders.listing import PRODUCTS, Query
from pixelgym_env.tasks.office.apps.orders.records import Discount, Line, Order, Product, money
from pixelgym_env.tasks.office.apps.slides import designs
from pixelgym_env.tasks.office.apps.slides.deck import Slide
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Plan
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.templates.orders.planting import listing, page, row
from pixelgym_env.tasks.office.twists import Dropped

_BANDS = "Stock under 50", "Stock 50 to 99", "Stock 100 or more"
_STOCKS = 100, 49, 50, 99, 135, 72, 38, 160, 64, 118, 43
"""The stock of the products that are marked down, with the bands' edges first."""
_HOT_MARKDOWN, _REVIEW_DAYS = 5, 14


class _Terms(NamedTuple):
    markdowns: tuple[int, ...]
    """A percentage for each band."""
    margin: int
    cap: int
    minimum: int

    @classmethod
    def drawn(cls, dice: Dice, margin: int) -> "_Terms":
        markdowns = dice.choice((10, 15)), dice.choice((20, 25)), dice.choice((30, 35, 40))
        return cls(markdowns, margin, dice.choice((12, 14, 18)), 5 * dice.between(8, 24))


def _category(work: Workplace) -> str:
    """The dearest of the categories that have enough products, as the sale's prices are high."""
    prices: dict[str, list[int]] = {}
    for each in work.store[Product]:
        prices.setdefault(each.category, []).append(each.price)
    return max(prices, key=lambda name: (min(len(prices[name]), 13), sum(prices[name])))


class _Sale:
    def __init__(self, case: Case) -> None:
        self.work, self.dice, self.case = Workplace(case), case.dice, case
        work, dice, self.level = self.work, case.dice, case.difficulty
        with work.planting(Stage) as stage:
            self.name = stage.word()
        self.code = f"{self.name.upper()[:10]}{dice.between(31, 99)}"
        self.terms, self.old_terms = (_Terms.drawn(dice, m) for m in dice.sample((20, 25, 40), 2))
        channel = case.level(ALL_CHANNELS, *[dice.choice(r.CHANNELS)] * 2)
        self.report = Report(dice.choice(("Last 7 days", "Last 14 days")), channel)
        self.category = _category(work)
        self.usual, self.guarded = dice.sample(sorted({p.supplier for p in work.store[Product]}), 2)
        self.stars: list[Product] = []
        self.marked: list[Product] = []
        [self.planner] = trading.staff(work, 1)
        self.third = f"{content.project(dice)} Imports"
        self.damaged: list[Product] = []
        self.hot = ""
        """At level 3, the category whose markdown is cut late in the job."""
        if self.level == 3:
            self.plant_catalogue()
        else:
            self.plant_products()

    def plant_products(self) -> None:
        """Two best sellers, those to mark down, one that is low on stock, and inactive ones."""
        dice, count = self.dice, 2 if self.level == 1 else 5
        group = dice.sample([p for p in self.work.store[Product] if p.category == self.category])
        group = [
            each._replace(
                price=100 * dice.between(40, 160) + dice.choice((0, 50, 90)),
                stock=dice.between(55, 150),
                status=r.ACTIVE,
                supplier=self.usual,
            )
            for each in group
        ]
        self.stars, (low, draft, *rest) = group[:2], group[2:]
        for at, (each, stock) in enumerate(zip(rest[:count], _STOCKS, strict=False)):
            is_guarded = self.level > 1 and at in (2, 4)
            supplier = self.guarded if is_guarded else self.usual
            self.marked.append(each._replace(stock=stock, supplier=supplier))
        idle = [low._replace(stock=low.reorder_at), draft._replace(status=r.DRAFT)]
        idle += [each._replace(status=r.ARCHIVED) for each in rest[count:]]
        self.work.store = self.work.store.put(*self.stars, *self.marked, *idle)

    def plant_catalogue(self) -> None:
        """All the categories but the leading one go on sale. The hot category is marked last."""
        dice, products = self.dice, self.dice.sample([*self.work.store[Product]])
        low, draft, *rest = (
            each._replace(
                price=each.price + 3000 * (each.price < 3000),
                stock=dice.between(31, 160),
                status=r.ACTIVE,
                supplier=self.third,
            )
            for each in products
            if each.category != self.category
        )
        self.stars = [rest[0], next(p for p in rest if p.category != rest[0].category)]
        rest = [each for each in rest if each not in self.stars]
        self.damaged = [self.with_history(rest.pop(), True) for _ in range(dice.between(2, 4))]
        rest, idle = rest[:32], [each._replace(status=r.ARCHIVED) for each in rest[32:]]
        self.hot = Counter(each.category for each in rest).most_common()[-2][0]
        rest.sort(key=lambda each: each.category == self.hot)
        suppliers = self.usual, self.third, self.guarded, self.third, self.usual, self.third
        for at, each in enumerate(rest):
            stock = _STOCKS[at] if at < len(_STOCKS) else each.stock
            each = each._replace(stock=stock, supplier=suppliers[at % len(suppliers)])
            self.marked.append(self.with_history(each, False))
        idle += [low._replace(stock=low.reorder_at), draft._replace(status=r.DRAFT)]
        self.work.store = self.work.store.put(*self.stars, *self.damaged, *self.marked, *idle)

    def with_history(self, product: Product, is_damaged: bool) -> Product:
        """Every product has lost some units lately, and many were damaged longer ago."""
        dice, now = self.dice, self.work.store.now
        reason = "Damaged" if is_damaged else dice.choice(("Lost", "Stock count", "Correction"))
        entries = [(dice.between(3, _REVIEW_DAYS - 2), reason), (dice.between(1, 9), "Stock count")]
        entries += [(_REVIEW_DAYS + dice.between(3, 20), "Damaged")] * dice.chance(0.4)
        new = [r.Movement(now - timedelta(age), -dice.between(1, 4), why) for age, why in entries]
        return product._replace(movements=tuple(sorted([*product.movements, *new])))

    def slides(self, terms: _Terms) -> list[tuple[Slide, list[str]]]:
        """Each slide of the plan, with its points."""
        period, channel = self.report
        which = "all categories but the one" if self.level == 3 else "the category"
        points = {
            "What goes on sale": [
                f'Use the charts in Orders, set to "{period}" and "{channel}".',
                f"The sale is of {which} that sold the most units.",
                "Only Active products take part.",
                "Leave out the top three of the Best sellers chart.",
                "Leave out anything at or below its reorder level.",
            ],
            "New prices": [
                "Take off the markdown, and round down to a whole dollar.",
                f"The floor is the unit cost plus {terms.margin}%, rounded up to a whole dollar.",
                "A price that would be under the floor is set to the floor.",
                f'Costs are in the workbook "{self.name} costs".',
            ],
            "The code": [
                f"Create the discount code {self.code}, for free shipping.",
                f"It needs an order of ${terms.minimum} or more, and has no other limits.",
                f'It starts on the day of "{self.name} sale opens" in Calendar.',
                f'It ends on the day of "{self.name} sale closes".',
            ],
        }
        made = [(designs.titled(t, designs.bulleted(p)), p) for t, p in points.items()]
        chart = bar_chart("Markdowns", dict(zip(_BANDS, terms.markdowns, strict=True)), 5, "%")
        made.insert(1, (chart, ["Markdowns"]))
        notes = [
            f"Leave out any whose stock history has Damaged in the last {_REVIEW_DAYS} days."
            * (self.level == 3),
            f"On products from {self.guarded} the markdown is {terms.cap}%, whatever the stock.",
            f'A cost in the mail folder "{FOLDER}" wins over the workbook, once it is in force.',
            f"{self.planner.name} may change any part of this plan by mail.",
        ][: self.case.level(0, 2, 4)]
        for at, text in enumerate(notes):
            made[at] = made[at][0]._replace(notes=text), made[at][1]
        return made[: self.case.level(3, 4, 4)]

    def plant_plan(self) -> None:
        work, dice, title = self.work, self.dice, f"{self.name} sale plan"
        names, number = (
            dice.sample((title, f"{title} final", f"{title} (shared)")),
            dice.between(2, 5),
        )
        cover = "Version {}, which replaces all earlier ones. The speaker notes are part of it."
        slides, older = self.slides(self.terms), self.slides(self.old_terms)
        Presentation(work, names[0], title, cover.format(number - 1), [each for each, _ in older])
        deck = Presentation(work, names[1], title, cover.format(number), [e for e, _ in slides])
        work.read(deck.see(1, f"Version {number}"), "This is the latest plan.", Product, Discount)
        for at, (slide, points) in enumerate(slides, 2):
            subject = Discount if slide.title == "The code" else Product
            for point in points:
                work.read(
                    deck.see(at, point), f'The slide "{slide.title}" sets the terms.', subject
                )
            if slide.notes:
                work.read(
                    deck.see_notes(at, slide.notes), "The notes are part of the plan.", Product
                )

    def plant_demand(self) -> None:
        """The category leads clearly, and the stars are among the first three best sellers.
        The first marked product is fourth. In other periods and channels another category leads."""
        work, dice, (period, channel) = self.work, self.dice, self.report
        since, sold = trading.ago(work, PERIODS[period][0] - 1), Counter[int]()
        for order in work.store[Order]:
            is_counted = order.placed.date() >= since and order.fulfilment != r.CANCELLED
            if is_counted and channel in (ALL_CHANNELS, order.channel):
                sold.update({product.id: n for product, n in order.lines})
        base = max(sold.total() // 2 + 1, max(sold.values(), default=0) + 2, 10)
        rival = dice.choice([p for p in trading.on_sale(work) if p.category != self.category])
        bars = {self.stars[0]: 20, rival: 16, self.stars[1]: 13, self.marked[0]: 10}
        if self.level == 3:
            best, *more = [p for p in work.store[Product] if p.category == self.category][:6]
            bars = {best: 20, self.stars[0]: 16, self.stars[1]: 13, self.marked[0]: 10}
            bars |= dict.fromkeys(more, 8)
        own = r.CHANNELS[0] if channel == ALL_CHANNELS else channel
        deals = [
            (p, max(base * n // 10 - sold[p.id], 1), dice.between(1, 5), own)
            for p, n in bars.items()
        ]
        deals.append((rival, 7 * base, 20, own))
        deals += [(rival, 6 * base, 3, r.CHANNELS[r.CHANNELS.index(own) - 1])] * (own == channel)
        drafts = [
            trading.new_order(work, buyer, age, [Line(p, n)], channel=where, tags=("wholesale",))
            for buyer, (p, n, age, where) in zip(
                trading.new_customers(work, len(deals)), deals, strict=True
            )
        ]
        trading.book_orders(work, drafts)
        fact = See("orders", (self.report, CATEGORIES), self.category)
        work.read(fact, "The largest slice decides what goes on sale.", Product)
        for each in (*self.stars, self.marked[0]):
            fact = See("orders", (self.report, BEST), each.name[:12])
            work.read(fact, "Only the three longest bars keep their prices.", each)

    def marked_down(self, product: Product) -> int:
        band = (product.stock >= 50) + (product.stock >= 100)
        percent = self.terms.cap if product.supplier == self.guarded else self.terms.markdowns[band]
        percent = _HOT_MARKDOWN if product.category == self.hot else percent
        return product.price * (100 - percent) // 10_000 * 100

    def cost(self, product: Product, is_binding: bool) -> int:
        """A unit cost whose floor is under the old price. A binding floor cuts the markdown."""
        price = self.marked_down(product)
        floor = self.dice.between(price + 60, product.price - 160) if is_binding else price * 3 // 4
        return floor * 100 // (100 + self.terms.margin) // 10 * 10

    def plant_costs(self) -> dict[Product, int]:
        """Returns the unit cost that holds for each product that is marked down."""
        work, dice = self.work, self.dice
        cool = [each for each in self.marked if each.category != self.hot]
        binding = [each for at, each in enumerate(cool) if at in (0, 4, 8, 10, 12, 15)]
        costs = {each: self.cost(each, each in binding) for each in self.marked}
        risen = [each for each in self.marked if each.supplier == self.usual and self.level == 3]
        spared = risen.pop(1) if risen else None
        listed = costs | {each: costs[each] - RISE for each in risen}
        rows, places = [["SKU", "Product", "Cost of a case", "Units in a case", "Usual price"]], []
        for product in work.store[Product]:
            size, cost = dice.choice((2, 4, 5, 10)), listed.get(product, product.price // 20 * 10)
            places += [(len(rows), product)] * (product in costs)
            rows.append(
                [product.sku, product.name, money(cost * size), str(size), money(product.price)]
            )
        book = workbook(work, f"{self.name} costs", {"Costs": rows})
        for at, product in places:
            work.read(book.see("Costs", at, 2), "The cost of a case gives the floor.", product)
        if spared:
            quoted = {each: self.cost(each, True) for each in cool[1:8:2]}
            costs |= plant_letters(work, quoted, risen, spared, self.guarded)
        return costs

    def plant_dates(self) -> tuple[Discount, list[See]]:
        """Returns the discount, and the goals of reading its days. Once some prices have been
        changed, the closing day moves."""
        work, dice, planner = self.work, self.dice, self.planner
        with work.planting(Plan) as plan:
            days = plan.workdays(3, 30)
            preview, first, last, moved = (days[at + dice.below(2)] for at in (0, 2, 9, 12))
            plan.event(f"{self.name} sale opens to staff", preview, organizer=planner.id)
            opens = plan.event(f"{self.name} sale opens", first, organizer=planner.id)
            closes = plan.event(f"{self.name} sale closes", moved, organizer=planner.id)
        back = timedelta((moved - last).days)
        earlier = closes._replace(start=closes.start - back, end=closes.end - back)
        says = "The leaflets are late, so I have moved the end of the sale in Calendar."
        mail = work.arrives(planner, f"{self.name} sale", says, 2, Product, earlier=[earlier])
        facts = [clue(work, see(mail, says), "The closing day has moved.", Discount)]
        for fact in (*plan.find(opens)[:2], plan.when(closes)[0]):
            facts.append(
                clue(work, fact, "The events give the code's first and last day.", Discount)
            )
        minimum = 100 * self.terms.minimum
        return Discount(0, self.code, r.FREE_SHIPPING, 0, first, moved, minimum), facts


@template(
    "finding-the-way",
    "several-sources",
    "changing-world",
    "silent-failure",
    "precision",
    held_out=True,
)
def prepare_sale(case: Case) -> Job:
    """Mark down the categories that a plan's chart picks out, within their margin floors, and
    create the sale's discount code for the days in the calendar.

    Those are the leading category at levels 1 and 2, and all the others at level 3.
    """
    sale = _Sale(case)
    work, prices = sale.work, {}
    sale.plant_plan()
    costs = sale.plant_costs()
    sale.plant_demand()
    wanted = {"Status": r.ACTIVE} if sale.hot else {"Category": sale.category}
    work.goals.append(listing(Query.of(PRODUCTS, "", **wanted)))
    marked = sorted(sale.marked, key=lambda each: each.name)
    for product in marked:
        floor = -(-costs[product] * (100 + sale.terms.margin) // 10_000) * 100
        prices[product.id] = max(sale.marked_down(product), floor)
        why = "The stock decides the markdown."
        work.read(row(product, f"{money(product.price)} {product.stock}"), why, product)
    for product in sorted([*marked, *sale.damaged] * bool(sale.hot), key=lambda each: each.name):
        latest = [
            each for each in product.movements if each.reason == "Damaged"
        ] or product.movements
        why = "Recent damage keeps a product out of the sale."
        work.read(page(product, latest[-1].reason), why, product)
    edits = {p: catalogue.EditProducts((p.id,), catalogue.SET_PRICE, prices[p.id]) for p in marked}
    hot = [each for each in marked if each.category == sale.hot]
    cool = [each for each in marked if each not in hot]
    work.goals += [edits[each] for each in cool]
    # The message about the dates is the first to arrive, although it is the last to be needed.
    code, dates = sale.plant_dates() if case.difficulty > 1 else (None, [])
    if hot:
        arrives_idly(work, [sale.planner], len(cool) // 2)
        says = (
            f"A rival has stopped selling {sale.hot}, so in that category take only "
            f"{_HOT_MARKDOWN}% off the usual prices, whatever the stock or the supplier."
        )
        mail = arrives_quietly(work, sale.planner, says, len(cool), Product)
        work.read(see(mail, says), "The planner cuts one category's markdown.", *hot)
        work.goals += [edits[each] for each in hot]
        work.dropped += [Dropped(Product, case.dice.choice(each).id) for each in (cool[-8:], hot)]
    expect: list[Pattern] = [Changed(Product, key, price=price) for key, price in prices.items()]
    miss = work.goals[:-1]
    if code:
        work.goals += dates
        miss = [*work.goals, catalogue.SaveDiscount(code._replace(minimum=0))]
        work.goals.append(catalogue.SaveDiscount(code))
        expect.append(Added(Discount, **{n: getattr(code, n) for n in Discount._fields[1:]}))
    title, what = f'"{sale.name} sale plan"', case.level("prices", *["prices and the code"] * 2)
    asked = case.say(
        f"Get Orders ready for the {sale.name} sale: set the {what} as the latest version of the "
        f"deck {title} says.",
        f"The deck {title} has been agreed. Please put the {what} of its newest version into "
        "Orders now.",
        f"We need the {what} for the {sale.name} sale in Orders today. Go by the most recent "
        f"version of the slides {title}.",
    )
    return work.job(asked, expect=expect, near_miss=miss)
