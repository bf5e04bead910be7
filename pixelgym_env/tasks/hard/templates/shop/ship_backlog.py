"""Sharing scarce stock among waiting orders, by the allocation rules."""

from collections import Counter
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.midway import arrives_quietly
from pixelgym_env.tasks.hard.pleasantries import at_length
from pixelgym_env.tasks.hard.templates.shop import backlog_stories as stories
from pixelgym_env.tasks.hard.templates.shop import trading, wording
from pixelgym_env.tasks.hard.templates.shop.papers import GRIDLINES, Presentation, bar_chart
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.app import Command, See
from pixelgym_env.tasks.office.apps.board.listing import LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import Comment
from pixelgym_env.tasks.office.apps.mail.records import Folder
from pixelgym_env.tasks.office.apps.mail.route import Place as MailPlace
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
_FOLDER = "Waiting customers"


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
        self.upgraded: list[Order] = []
        self.collected: list[Order] = []
        """The orders whose customers have fetched all but one of their scarce units."""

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
        more = [
            "What we have noted on an order about its shipping or its units stands. Only units "
            "that are still to be sent count.",
            f'Customers write to the mail folder "{_FOLDER}". Leave an order out, and alone, if '
            "its customer's last word there is against dispatch today.",
            "Nothing leaves before the evening, so if the facts change while you work, share out "
            "afresh. An order can be set back to Unfulfilled, and go on from there.",
        ]
        return [*rules, *[promise] * bool(project), *more * (self.case.difficulty == 3)]

    def lines(self, units: int, may_split: bool) -> list[Line]:
        """So many scarce units, and often another product too."""
        dice, goods = self.dice, self.dice.sample(self.scarce)
        is_split = len(goods) > 1 and may_split and dice.chance(0.45)
        part = dice.between(1, units - 1) if is_split else units
        lines = [Line(each, n) for each, n in zip(goods, (part, units - part), strict=False) if n]
        extra = [Line(dice.choice(self.others), dice.between(1, 5))] * dice.chance(0.4)
        return dice.sample([*lines, *extra])

    def plant_orders(self) -> list[Order]:
        """Returns the orders for which sales has pleaded. They are young, so a plea matters."""
        work, dice, (tag, most) = self.work, self.dice, self.policy
        soon, past = (
            day_text(trading.ago(work, days)) for days in (-dice.between(1, 6), dice.below(2))
        )
        wait, over = dice.sample(stories.WAITS)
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
        if self.case.difficulty == 3:
            kinds += self.more_kinds(wait.format(soon))
        pleas = [most + 1, *[0] * 7][: self.case.level(0, 2, 8)]
        buyers, drafts = iter(trading.new_customers(work, len(kinds) + len(pleas))), []
        for at, (units, fields) in enumerate([*kinds, *((each, {}) for each in pleas)]):
            age = dice.between(6, 24) if at < len(kinds) else dice.between(3, 5)
            lines = self.lines(units or dice.between(3, 6), fields.get("note") != stories.COLLECTED)
            if self.case.difficulty == 3:
                sku = next(product.sku for product, _ in lines if product in self.scarce)
                point = fields.get("note") or dice.choice(stories.IDLE_NOTES)
                fields = fields | {"note": wording.note(dice, point.format(sku=sku, day=soon))}
            drafts.append(trading.new_order(work, next(buyers), age, lines, **fields))
        swap = trading.without(work, self.scarce)
        orders = trading.book_orders(
            work, drafts, lambda o: swap(o) if o.fulfilment in r.UNSHIPPED else o
        )
        self.backlog = [each for each in orders if each.fulfilment == r.UNFULFILLED]
        paid = [each for each in self.backlog if each.payment == r.PAID]
        self.waiting = [each for each in paid if wait.format(soon) not in each.note]
        for order, (_, fields) in zip(orders, kinds, strict=False):
            self.upgraded += [order] * (fields.get("note") in stories.UPGRADES)
            self.collected += [order] * (fields.get("note") == stories.COLLECTED)
        return orders[len(kinds) :]

    def more_kinds(self, wait: str) -> list[tuple[int, dict[str, Any]]]:
        """Routine orders, and some whose notes change their turn or their units."""
        dice, (tag, most) = self.dice, self.policy
        notes = [*stories.UPGRADES, *[wait] * dice.between(1, 2)]
        kinds: list[tuple[int, dict[str, Any]]] = [(0, {"note": each}) for each in notes]
        kinds += [(most + 1, {"note": stories.COLLECTED, "tags": (tag,)})]
        kinds += [(0, {"note": stories.COLLECTED, "method": "Express"})] * dice.below(2)
        methods = "Standard", "Standard", "Standard", "Economy", "Express"
        return kinds + [(0, {"method": dice.choice(methods)}) for _ in range(dice.between(20, 24))]

    def plant_letters(self) -> None:
        """Most customers only chase. Some call their orders off, and some then relent."""
        work, dice = self.work, self.dice
        plain = [o for o in self.waiting if o not in (*self.upgraded, *self.collected)]
        plain = [each for each in plain if each.placed.date() < trading.ago(work, 5)]
        talks = stories.letters(dice, *(day_text(trading.ago(work, n)) for n in (-4, 1)))
        work.store = work.store.put(folder := Folder(work.store[Folder].new_id(), _FOLDER))
        facts = []
        for order, (is_off, talk) in zip(dice.sample(plain, len(talks)), talks, strict=True):
            sender, about = trading.outsider(*order.customer[:2]), f"Order {order.name}"
            age = dice.between(len(talk), 5)
            mail = work.post(sender, about, at_length(dice, talk[0]), age, folder.id, read=True)
            for turn, says in enumerate(talk[1:], 1):
                mail = work.post(
                    sender, mail, at_length(dice, says), age - turn, folder.id, read=True
                )
            facts.append((mail, talk[-1], order))
            if is_off:
                self.waiting.remove(order)
        work.goals.append(See("mail", MailPlace(key=folder.id), _FOLDER[:7]))
        for mail, says, order in sorted(facts, key=lambda each: each[0].when, reverse=True):
            work.read(see(mail, says), "The customer's last word counts.", order, "answer")

    def plant_pleas(self, orders: list[Order]) -> None:
        work, dice, chief, seller = self.work, self.dice, self.chief.id, self.seller.id
        talks = stories.pleas(dice, chief, seller, self.keeper.id)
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
        lines = (each for each in order.lines if each.product in self.scarce)
        return Counter({product.id: 1 if order in self.collected else n for product, n in lines})

    def rank(self, order: Order) -> tuple[int, int]:
        if order in self.promised:
            return 0, order.number
        if self.needs(order).total() > self.policy.most:
            return 4, order.number
        is_fast = order.method in ("Express", "Overnight") or order in self.upgraded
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

    def plant_upsets(self, supply: Counter[int], lost: int, payer: Order) -> list[Command]:
        """A loss, and then a payment that puts an order into the queue. The oracle first deals
        with the orders on which neither bears. Returns the commands that are left."""
        work, first = self.work, self.scarce[0]
        final, held, _ = self.allocate(supply)
        self.waiting.remove(payer)
        earlier = [self.allocate(supply + Counter({first.id: n}))[0] for n in (0, lost)]
        steady = [o for o in self.waiting if all((o in each) == (o in final) for each in earlier)]
        self.waiting.append(payer)
        early = _commands([o for o in final if o in steady], [o for o in held if o in steady])
        work.goals += early
        says = f"A shelf came down, and {lost} of {first.sku} are lost. Orders still counts them."
        mail = arrives_quietly(work, self.keeper, says, 1, Order)
        work.read(see(mail, says), "The loss leaves less to share out.", Order, "answer")
        says = f"{payer.customer.name} has paid at last, and I have put that into Orders."
        pending = payer._replace(payment=r.PENDING)
        mail = arrives_quietly(work, self.seller, says, len(steady) - 3, Order, earlier=[pending])
        work.read(see(mail, says), "One more order joins the queue.", Order, "answer")
        work.read(page(payer, payer.note), "The order now takes part.", payer)
        for group in (final, held):
            lasting = [each for each in group if each in steady]
            work.dropped.append(Dropped(Order, self.dice.choice(lasting).id))
        return _commands(*([o for o in each if o not in steady] for each in (final, held)))


def _commands(shipped: list[Order], held: list[Order]) -> list[Command]:
    pairs = (shipped, r.SHIPPED), (held, r.ON_HOLD)
    return [SetFulfilment(keys_of(orders), status) for orders, status in pairs if orders]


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
    payer = None
    if case.difficulty == 3:
        shortage.plant_letters()
        unpaid = next(each for each in shortage.backlog if each.payment == r.PENDING)
        work.store = work.store.put(payer := unpaid._replace(payment=r.PAID))
        shortage.waiting.append(payer)
    supply, lost = shortage.supply(), dice.between(4, 7) * (case.difficulty - 1)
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
            for text in filter(None, (order.lines[0].product.sku, order.note)):
                work.read(page(order, text), why, order, "answer")
    commands = _commands(shipped, held)
    if payer:
        commands = shortage.plant_upsets(supply, lost, payer)
    elif lost:
        work.goals += _commands(shipped[:1], [])
        commands = _commands(shipped[1:], held)
        says = f"A shelf has come down, and {lost} of the {scarce[0].name.lower()} are past saving."
        mail = work.arrives(
            shortage.keeper, "Mishap in the warehouse", f"{says} Orders still counts them."
        )
        work.read(
            see(mail, says), "The loss leaves less for the end of the queue.", Order, "answer"
        )
    miss = [*work.goals, *commands[:-1]]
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
    holding_first = _commands(shipped, held)[::-1]
    return work.job(
        asked, expect=expect, answer=Number(left), near_miss=miss, other_way=holding_first
    )
