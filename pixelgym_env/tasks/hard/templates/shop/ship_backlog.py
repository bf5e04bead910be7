"""Sharing scarce stock among waiting orders, by the allocation rules."""

from collections import Counter
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.templates.shop import trading
from pixelgym_env.tasks.hard.templates.shop.papers import GRIDLINES, Presentation, bar_chart
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.apps.board.listing import LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import Comment
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.commands import SetFulfilment
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, PRODUCTS, Query
from pixelgym_env.tasks.office.apps.orders.records import Line, Order
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.formats import MONTHS
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board import planting as board
from pixelgym_env.tasks.office.templates.mail.planting import day_text, see
from pixelgym_env.tasks.office.templates.orders.planting import (
    keys_of,
    listing,
    page,
    row,
    search,
    spelled,
)
from pixelgym_env.tasks.office.twists import Dropped

_PLEA, _STEP = "Early dispatch", 2
_YES = ("Fine by me, put them at the front.", "Agreed. We owe them a favour.", "Yes, go ahead.")
_NO = ("I see no case for it. They wait their turn.", "Not this time, sorry.")
_AFTER_ALL = "I have heard their side now, and have come round. Let them jump the queue."
_TAKEN_BACK = "Scrap what I said. They have found a stopgap, so the usual turn will do."
_WAITS = (
    "The customer is travelling. Nothing is to leave us before {}.",
    "Their new premises open soon; dispatch on {} at the earliest.",
)


class _Policy(NamedTuple):
    tag: str
    most: int
    """An order for more units of the scarce products than this goes last."""


class _Shortage:
    def __init__(self, case: Case) -> None:
        self.work, self.dice, self.case = Workplace(case), case.dice, case
        self.chief, self.seller, self.keeper = trading.staff(self.work, 3)
        self.name, goods = content.project(self.dice), trading.neighbours(self.work, 6)
        self.scarce, self.others = goods[: case.level(1, 2, 2)], goods[2:]
        tags, sizes = self.dice.sample(("trade", "vip")), self.dice.sample((7, 8, 9), 2)
        self.policy, self.old_policy = map(_Policy, tags, sizes)
        self.backlog: list[Order] = []
        self.waiting: list[Order] = []
        """The orders of the backlog that take part."""
        self.promised: list[Order] = []

    def rules(self, policy: _Policy, project: str) -> list[str]:
        rules = [
            "The backlog is the Unfulfilled orders with a scarce product. Leave out, and leave "
            "alone, any that is unpaid or whose note forbids dispatch today.",
            "We can give out the stock that Orders shows, less this month's showroom reserve in "
            f'the deck "{self.name} showroom", less any loss that {self.keeper.name} mails about.',
            f"Orders tagged {policy.tag} come first, then those with Express or Overnight "
            "shipping, then the rest. Within any group the lowest number comes first.",
            f"An order for more than {policy.most} scarce units in all drops to a last group, "
            "whatever its tags and shipping.",
            "Go down the queue. If what is left covers all of an order's scarce units, mark it as "
            "shipped, with no tracking. If not, put it on hold and go on. Do not adjust the stock.",
        ]
        promise = (
            f'Ahead of all groups, whatever their size, come orders with an "{_PLEA}" card in '
            f"Board's project {project}, if the last comment of {self.chief.name} there agrees."
        )
        return [*rules, *[promise] * bool(project)]

    def lines(self, units: int) -> list[Line]:
        """So many scarce units, and often another product too."""
        dice, goods = self.dice, self.dice.sample(self.scarce)
        part = dice.between(1, units - 1) if len(goods) > 1 and dice.chance(0.45) else units
        lines = [Line(each, n) for each, n in zip(goods, (part, units - part), strict=False) if n]
        extra = [Line(dice.choice(self.others), dice.between(1, 5))] * dice.chance(0.4)
        return dice.sample([*lines, *extra])

    def plant_orders(self) -> list[Order]:
        """Returns the orders for which sales has pleaded. They are young, so a plea matters."""
        work, dice, (tag, most) = self.work, self.dice, self.policy
        soon, past = (
            day_text(trading.ago(work, days)) for days in (-dice.between(1, 6), dice.below(2))
        )
        wait, over = dice.sample(_WAITS)
        # Each kind is a number of scarce units, or 0 for any, and the order's fields.
        kinds: list[tuple[int, dict[str, Any]]] = [
            (0, {}),
            (0, {"method": "Express"}),
            (most + 1, {"tags": (tag,)}),
            (0, {"tags": (tag,), "payment": r.PENDING}),
            (0, {"tags": (self.old_policy.tag,)}),
            (most, {"tags": (tag,)}),
            (0, {"method": "Overnight", "note": wait.format(soon)}),
            (0, {"method": "Economy"}),
            (0, {"method": "Overnight", "note": over.format(past)}),
            (0, {"method": "Express", "fulfilment": r.ON_HOLD}),
            (0, {"tags": ("gift", tag), "method": "Economy"}),
            (0, {"note": "Rang twice to say that it is urgent."}),
            (0, {"method": "Express"}),
            (0, {}),
            (2, {"method": "Economy"}),
            (0, {"tags": ("priority",)}),
        ]
        del kinds[self.case.level(5, 9, 16) :]
        pleas = [most + 1, 0, 0, 0, 0][: self.case.level(0, 2, 5)]
        buyers, drafts = iter(trading.new_customers(work, len(kinds) + len(pleas))), []
        for at, (units, fields) in enumerate([*kinds, *((each, {}) for each in pleas)]):
            age = dice.between(6, 24) if at < len(kinds) else dice.between(3, 5)
            lines = self.lines(units or dice.between(3, 6))
            drafts.append(trading.new_order(work, next(buyers), age, lines, **fields))
        swap = trading.without(work, self.scarce)
        orders = trading.book_orders(
            work, drafts, lambda o: swap(o) if o.fulfilment in r.UNSHIPPED else o
        )
        self.backlog = [each for each in orders if each.fulfilment == r.UNFULFILLED]
        paid = [each for each in self.backlog if each.payment == r.PAID]
        self.waiting = [each for each in paid if each.note != wait.format(soon)]
        return orders[len(kinds) :]

    def plant_pleas(self, orders: list[Order]) -> None:
        work, dice, chief, seller = self.work, self.dice, self.chief.id, self.seller.id
        yes, no = dice.sample(_YES), dice.sample(_NO)
        talks = [
            (True, [(chief, yes[0])]),
            (False, [(chief, yes[1]), (seller, "Thanks, I will tell them."), (chief, _TAKEN_BACK)]),
            (True, [(chief, no[0]), (seller, "Please ring them first."), (chief, _AFTER_ALL)]),
            (False, [(chief, no[1]), (seller, "I have promised it now, so take it as approved.")]),
            (True, [(chief, yes[2]), (self.keeper.id, "I would rather that they waited.")]),
        ]
        facts = []
        with work.planting(board.Backlog) as tracker:
            for order, (is_agreed, talk) in zip(orders, talks, strict=False):
                comments = tuple(Comment(*said, 700 - 200 * at) for at, said in enumerate(talk))
                card = tracker.card(
                    name=f"{_PLEA} for {order.name}",
                    description=f"{order.customer.name} asks to be served ahead of the queue.",
                    comments=comments,
                    reporter=seller,
                    days_old=2,
                )
                last = [text for author, text in talk if author == chief][-1]
                facts.append((board.read(card, last), order))
                self.promised += [order] * is_agreed
        work.goals.append(board.visit(Place(tracker.project.id, LIST, Filter(_PLEA))))
        for fact, order in facts:
            work.read(fact, "This comment decides whether the order goes first.", order, "answer")

    def plant_reserve(self) -> dict[int, int]:
        """Returns this month's reserve, by product id."""
        work, dice, month = self.work, self.dice, self.work.store.now.month - 1
        goods = dice.sample([*self.scarce, *self.others[:2]])
        steps = {each: dice.sample(range(1, GRIDLINES), 3) for each in goods}
        slides = [
            bar_chart(
                f"Units in reserve, {MONTHS[(month + at - 1) % 12]}",
                {each.sku: _STEP * steps[each][at] for each in goods},
                _STEP,
            )
            for at in range(3)
        ]
        title = f"{self.name} showroom"
        deck = Presentation(work, title, title, "What we keep back for display", slides)
        work.read(deck.see(3), "The bars give this month's reserve.", Order, "answer")
        return {each.id: _STEP * steps[each][1] for each in self.scarce}

    def needs(self, order: Order) -> Counter[int]:
        return Counter({product.id: n for product, n in order.lines if product in self.scarce})

    def rank(self, order: Order) -> tuple[int, int]:
        if order in self.promised:
            return 0, order.number
        if self.needs(order).total() > self.policy.most:
            return 4, order.number
        is_fast = order.method in ("Express", "Overnight")
        return 1 if self.policy.tag in order.tags else 2 if is_fast else 3, order.number

    def supply(self) -> Counter[int]:
        """Enough for all the orders ahead of the ordinary ones, and for a part of those."""
        ahead, usual = Counter[int](), Counter[int]()
        for order in self.waiting:
            group = self.rank(order)[0]
            if group < 4:
                (usual if group == 3 else ahead).update(self.needs(order))
        return Counter({p.id: ahead[p.id] + usual[p.id] * 2 // 5 + 1 for p in self.scarce})

    def allocate(self, units: Counter[int]) -> tuple[list[Order], list[Order], int]:
        """The orders that are shipped, those that are held, and the units that are left."""
        shipped, held = list[Order](), list[Order]()
        for order in sorted(self.waiting, key=self.rank):
            if self.needs(order) <= units:
                units = units - self.needs(order)
                shipped.append(order)
            else:
                held.append(order)
        return shipped, held, units.total()


@template("finding-the-way", "scale", "changing-world", "silent-failure", "precision", "memory")
def ship_backlog(case: Case) -> Job:
    """Queue the orders for scarce products by the allocation rules, ship those that the stock
    covers, and hold the rest."""
    shortage, dice = _Shortage(case), case.dice
    work, scarce, project = shortage.work, shortage.scarce, ""
    if case.difficulty > 1:
        with work.planting(board.Backlog) as tracker:
            project = tracker.project.name
    title = f"{shortage.name} allocation rules"
    editions = (shortage.rules(each, project) for each in (shortage.policy, shortage.old_policy))
    for rule in work.rulebook(title, *editions):
        work.read(rule, "The edition in force says who is served first.", Order, "answer")
    reserve, pleas = shortage.plant_reserve(), shortage.plant_orders()
    if pleas:
        shortage.plant_pleas(pleas)
    supply, lost = shortage.supply(), dice.between(4, 7) * (case.difficulty > 1)
    shipped, held, left = shortage.allocate(supply)
    skus = ", ".join(each.sku for each in scarce)
    work.goals.append(search(skus, PRODUCTS))
    for at, product in enumerate(scarce):
        stock = supply[product.id] + reserve[product.id] + lost * (not at)
        work.store = work.store.put(product._replace(stock=stock))
        work.read(row(product, str(stock)), "This is the stock to share out.", Order, "answer")
    work.goals.append(listing(Query.of(ORDERS, skus, Fulfilment=r.UNFULFILLED)))
    for order in sorted(shortage.backlog, reverse=True):
        if order.payment == r.PAID:
            why = "The page shows the order's scarce units, its shipping, its tags and its note."
            work.read(page(order, order.note or order.lines[0].product.sku), why, order)
    commands = [SetFulfilment(keys_of(shipped), r.SHIPPED), SetFulfilment(keys_of(held), r.ON_HOLD)]
    if lost:
        commands[:1] = [SetFulfilment(keys_of(e), r.SHIPPED) for e in (shipped[:1], shipped[1:])]
        work.goals.append(commands.pop(0))
        says = f"A shelf has come down, and {lost} of the {scarce[0].name.lower()} are past saving."
        mail = work.arrives(
            shortage.keeper, "Mishap in the warehouse", f"{says} Orders still counts them."
        )
        work.read(
            see(mail, says), "The loss leaves less for the end of the queue.", Order, "answer"
        )
    if case.difficulty == 3:
        work.dropped.append(Dropped(Order, dice.choice(held).id))
    miss = [*work.goals, commands[0], SetFulfilment(keys_of(held), r.SHIPPED)]
    work.goals += commands
    names = spelled([f"{each.name} ({each.sku})" for each in scarce])
    question = "How many of the units that we can give out are left over in all?"
    asked = case.say(
        f"We are short of {names}. Work through the backlog in Orders by the {title}. {question}",
        f"There is too little of {names} for all who are waiting. Ship or hold their orders as the "
        f"{title} say. {question}",
        f"Apply the {title} to the backlog for our scarce stock of {names}. {question}",
    )
    expect = [Changed(Order, each.id, fulfilment=r.SHIPPED) for each in shipped]
    expect += [Changed(Order, each.id, fulfilment=r.ON_HOLD) for each in held]
    holding_first = [commands[-1], SetFulfilment(keys_of(shipped), r.SHIPPED)]
    return work.job(
        asked, expect=expect, answer=Number(left), near_miss=miss, other_way=holding_first
    )
