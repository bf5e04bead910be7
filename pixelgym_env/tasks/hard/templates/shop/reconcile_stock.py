"""Turning a stock count into stock figures, by the stocktake procedure."""

from collections import Counter
from typing import NamedTuple

from pixelgym_env.tasks.hard.midway import arrives_idly, arrives_quietly
from pixelgym_env.tasks.hard.templates.shop import trading, wording
from pixelgym_env.tasks.hard.templates.shop.papers import Presentation, workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.catalogue import Adjust
from pixelgym_env.tasks.office.apps.orders.listing import PRODUCTS
from pixelgym_env.tasks.office.apps.orders.records import Line, Product
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.apps.slides import designs
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.mail.planting import day_text, see
from pixelgym_env.tasks.office.templates.orders.papers import delivery_note
from pixelgym_env.tasks.office.templates.orders.planting import page, row, search, stocked
from pixelgym_env.tasks.office.templates.slides.planting import COLORS
from pixelgym_env.tasks.office.twists import Dropped

_REASON, _COUNT_AGE = "Stock count", 2
_BAYS = [f"{aisle}{number}" for aisle in "ABC" for number in range(1, 6)]
_ZONES = {"Picking": "green", "Overflow": "orange", "Quarantine": "red", "Bulk": "blue"}
_SALE_NOTES = {
    "elsewhere": "The supplier sent all of this direct, so nothing came out of our warehouse.",
    "extra": "To make up for a delay, the picker put in {n} more of {sku} for free.",
    "fewer": "Only 1 of {sku} came off our shelves, and the supplier sent the rest of them.",
    "too late": "The parcel had left the warehouse before they cancelled, and is not coming back.",
    "offered": "We offered {n} more of {sku} for free, but they had no room for them.",
    "nearly": "The supplier was to send this direct, but in the end we picked it all ourselves.",
    "in time": "They cancelled in good time, and everything is back on its shelf.",
    "asked": "Asked what {n} more of {sku} would cost, and will think about it.",
}


class _Tally(NamedTuple):
    """A line of the count."""

    bay: str
    product: Product
    counted: int
    is_boxed: bool


class _Stocktake:
    """Each `plant_` method adds what its source says to `units`, the true stock by product id."""

    def __init__(self, case: Case) -> None:
        self.work, self.dice, self.level = Workplace(case), case.dice, case.difficulty
        work, dice = self.work, case.dice
        self.lead, self.helper, *self.counters = trading.staff(work, 5)
        self.slack, self.old_slack = dice.sample((2, 3, 4, 5), 2)
        self.dear, self.old_dear = dice.sample((60, 80, 100, 120), 2)
        self.products = trading.neighbours(work, case.level(3, 6, 28))
        self.box = {each.id: dice.choice((4, 6, 8, 12)) for each in self.products}
        self.closed = dice.sample(_BAYS, case.level(0, 0, 3))
        """The bays in quarantine. Only the speaker notes tell of the last one."""
        self.damp = dice.choice([each for each in _BAYS if each not in self.closed])
        """At level 3, this bay goes into quarantine late in the job."""
        self.free = [each for each in _BAYS if each not in (*self.closed, self.damp)]
        self.spoilt: dict[int, int] = {}
        """The units in the damp bay, by product id. They are part of `units`."""
        self.units = Counter[int]()
        with work.planting(Stage) as stage:
            self.name = stage.word()
            self.inward = stage.subfolder(stage.anywhere(), f"{self.name} goods inward")

    def rules(self, slack: int, dear: int) -> list[str]:
        lead = self.lead.name
        rules = [
            "A product's true stock is what was counted in all its bays, in single units. The "
            "count's workbook gives the box sizes.",
            f"Correct a product, with the reason {_REASON}, only if Orders is more than {slack} "
            f"units off its true stock. One priced at ${dear} or more is corrected for any gap.",
            f"The latest recount that {lead} has signed replaces a line of the count, in that "
            f"line's unit. Other recounts are ignored. {lead} may also correct the count by mail.",
            "The count was taken after closing. Add the sound units that we accepted on later "
            f'days, by the delivery notes in the folder "{self.inward.name}". They are numbered '
            "without gaps, so one that is missing there lies elsewhere on the drive.",
            "Take off the units of all orders placed on later days, unless they are cancelled. "
            "Where an order's note says what really left the warehouse, the note wins.",
            f'Goods in a quarantine bay are not stock. The deck "{self.name} floor plan" shows '
            "those bays, and its speaker notes have the changes since it was drawn.",
        ]
        return rules[: (2, 4, 6)[self.level - 1]]

    def tallies(self) -> list[_Tally]:
        """Every product has a bay that is open, and from level 2 on most have a second bay."""
        dice, made = self.dice, []
        bays = [*self.closed * 2, *[self.damp] * dice.between(3, 5)] * (self.level == 3)
        closed = dict(zip(dice.sample(self.products), bays, strict=False))
        for at, product in enumerate(self.products):
            first, second = dice.sample(self.free, 2)
            made.append(_Tally(first, product, dice.between(45, 90), False))
            if product in closed or not at or (self.level > 1 and dice.chance(0.8)):
                is_boxed = not at or dice.chance(0.5)
                made.append(
                    _Tally(closed.get(product, second), product, dice.between(7, 15), is_boxed)
                )
        return sorted(made)

    def plant_count(self) -> None:
        work, dice, tallies = self.work, self.dice, self.tallies()
        *usual, missed = (each.name for each in self.counters)
        usable = [each for each in tallies if each.bay not in self.closed]
        hidden = dice.sample(usable, 3 * (self.level == 3))
        lines = [["Bay", "SKU", "Product", "Counted", "Unit", "Counter"]]
        for each in tallies:
            unit, who = "boxes" if each.is_boxed else "units", dice.choice(usual)
            sku, name = each.product.sku, each.product.name
            lines.append(
                [each.bay, sku, name, str(each.counted), unit, missed if each in hidden else who]
            )
        recounts, final = self.recounts([e for e in usable if e.bay != self.damp])
        sizes = [
            ["SKU", "Units in a box"],
            *sorted([p.sku, str(self.box[p.id])] for p in self.products),
        ]
        tables = {"Count": lines, "Box sizes": sizes}
        tables |= {"Recounts": recounts} if self.level > 1 else {}
        left_on = Filter(5, tuple(sorted(usual))) if hidden else None
        book = workbook(work, f"{self.name} stock count", tables, left_on)
        for at, each in enumerate(tallies, 1):
            why = "A filter hides this line." if each in hidden else "This is a line of the count."
            work.read(book.see("Count", at, 3), why, each.product)
        for each in usable:
            size = self.box[each.product.id] if each.is_boxed else 1
            self.units[each.product.id] += final.get(each, each.counted) * size
            if each.bay == self.damp:
                self.spoilt[each.product.id] = each.counted * size
        boxed = {each.product.sku: each.product for each in usable if each.is_boxed}
        for at, (sku, _) in enumerate(sizes):
            if sku in boxed:
                work.read(book.see("Box sizes", at, 1), "It was counted in boxes.", boxed[sku])
        by_sku = {each.sku: each for each in self.products}
        for at, line in enumerate(recounts[1:], 1):
            why = "A recount holds only if the supervisor has signed it."
            work.read(book.see("Recounts", at, 4), why, by_sku[line[2]])

    def recounts(self, tallies: list[_Tally]) -> tuple[list[list[str]], dict[_Tally, int]]:
        """The table of recounts, and the figure that holds for each line that has a valid one."""
        dice, lead, helper = self.dice, self.lead, self.helper
        signers = [[lead], [helper], [lead, helper], [lead, lead]] * 2
        del signers[(0, 2, 7)[self.level - 1] :]
        rows, final = [], dict[_Tally, int]()
        for tally, people in zip(dice.sample(tallies, len(signers)), signers, strict=True):
            for turn, (person, more) in enumerate(
                zip(people, dice.sample((-6, 7, 9)), strict=False)
            ):
                when, count = f"{19 + turn}:{dice.between(10, 55)}", tally.counted + more
                rows.append([when, tally.bay, tally.product.sku, str(count), person.name])
                final |= {tally: count} if person == lead else {}
        return [["Time", "Bay", "SKU", "Recounted", "Signed by"], *dice.sample(rows)], final

    def plant_floor_plan(self) -> None:
        *drawn, added = self.closed
        others, shapes = [zone for zone in _ZONES if zone != "Quarantine"], []
        for at, bay in enumerate(_BAYS):
            color = COLORS[_ZONES["Quarantine" if bay in drawn else self.dice.choice(others)]]
            place = 70 + at % 5 * 165, 130 + at // 5 * 100, 150, 80
            shapes.append(designs.figure("rectangle", place, color, bay))
        for at, (zone, color_name) in enumerate(_ZONES.items()):
            shapes.append(
                designs.figure("rectangle", (90 + at * 200, 445, 30, 30), COLORS[color_name])
            )
            shapes.append(designs.label((125 + at * 200, 440, 140, 40), zone, 20))
        notes = f"Since the leak, {added} is a quarantine bay too."
        plan, title = (
            designs.titled("Bays", *shapes)._replace(notes=notes),
            f"{self.name} floor plan",
        )
        deck = Presentation(self.work, title, title, "Warehouse", [plan])
        self.work.read(deck.see(2), "The red bays are in quarantine.", *self.products)
        self.work.read(deck.see_notes(2, added), "The notes close one more bay.", *self.products)

    def plant_deliveries(self) -> None:
        """Some came before the count. At level 3 goods are turned away or put into quarantine,
        and one note is misfiled."""
        work, dice, number = self.work, self.dice, self.dice.between(10_000, 90_000)
        arrivals = [(_COUNT_AGE, "shelved"), (1, "shelved")]
        if self.level == 3:
            fates = ["refused", "quarantined", "part refused", dice.choice(("refused", "shelved"))]
            later = [(dice.below(2), each) for each in dice.sample([*fates, "shelved"])]
            arrivals += sorted(later, key=lambda each: -each[0])
        for at, (age, fate) in enumerate(arrivals):
            goods, texts = dice.sample(self.products, self.level), []
            taken = {"shelved": goods, "part refused": goods[1:]}.get(fate, [])
            for product in goods:
                came, short = dice.between(14, 48), dice.choice((0, 6))
                broken = dice.choice((0, 2, 5))
                text = f"{product.sku} {product.name}: ordered {came + short}, delivered {came}"
                texts.append(text + f", of which {broken} broken" * bool(broken))
                self.units[product.id] += (came - broken) * (product in taken and age < _COUNT_AGE)
            arrived = f"Arrived on {day_text(trading.ago(work, age))}, first thing in the morning."
            bay = dice.choice(self.closed if fate == "quarantined" else self.free)
            end = {
                "refused": "Damp; all went back with the driver.",
                "part refused": f"Put in bay {bay}, but the first item went back: wrong colour.",
            }.get(fate, f"Signed for, and put in bay {bay}.")
            with work.planting(Stage) as stage:
                folder = stage.anywhere() if at == 1 and self.level == 3 else self.inward.id
                lines, supplier = [arrived, *texts, end], goods[0].supplier
                note = delivery_note(stage, folder, number + at, supplier, lines)
                stage.put(note._replace(modified=work.store.now))
            why = "The note says when these goods came, and how many of them are stock."
            for text in (arrived, *texts, end):
                work.read(shown("view", note, text), why, *goods)

    def plant_sales(self) -> None:
        work, dice, day = self.work, self.dice, trading.ago(self.work, _COUNT_AGE)
        cancelled = {
            "fulfilment": r.CANCELLED,
            "payment": r.VOIDED,
            "cancel_reason": "Customer request",
        }
        stories = [*_SALE_NOTES, *dice.sample([*_SALE_NOTES], 3), "", "", "early"]
        goods, drafts = [work.store[Product][each.id] for each in dice.sample(self.products)], []
        for buyer, story in zip(trading.new_customers(work, len(stories)), stories, strict=True):
            lines = [Line(goods.pop(), dice.between(7, 12)) for _ in range(2)]
            extra, gone = dice.between(6, 8), [each.quantity for each in lines]
            point = _SALE_NOTES.get(story, "").format(n=extra, sku=lines[0].product.sku)
            gone[0] = {"extra": gone[0] + extra, "fewer": 1}.get(story, gone[0])
            for (product, _), units in zip(lines, gone, strict=True):
                self.units[product.id] -= units * (story not in ("elsewhere", "in time", "early"))
            fields = cancelled if story in ("too late", "in time") else {"fulfilment": r.SHIPPED}
            age, text = _COUNT_AGE if story == "early" else dice.below(2), wording.note(dice, point)
            drafts.append(trading.new_order(work, buyer, age, lines, note=text, **fields))
        swap = trading.without(work, self.products)
        orders = trading.book_orders(
            work, drafts, lambda o: swap(o) if o.placed.date() >= day else o
        )
        work.goals.append(search(", ".join(each.sku for each in self.products)))
        for order in sorted(orders, reverse=True):
            sold = [product for product, _ in order.lines]
            why = "An order counts if it came after the count and is not cancelled."
            work.read(page(order, sold[0].sku), why, *sold)
            work.read(page(order, order.note), "The note says what really left us.", *sold)

    def cases(self) -> list[tuple[int, bool]]:
        """For each product, how far Orders is off, and whether the product is dear."""
        far = [(self.slack + self.dice.between(2, 14), False) for _ in range(5)]
        edge = [(self.slack, False), (self.slack + 1, False), far[0], (1, True), far[1], (0, True)]
        rest = [(self.slack - 1, False), (0, False), (1, False), (self.slack, False), (2, True)]
        more = [(self.slack + self.dice.between(1, 14), self.dice.chance(0.2)) for _ in range(14)]
        return [*edge, *far[2:], *rest, *more][: len(self.products)]


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def reconcile_stock(case: Case) -> Job:
    """Correct the stock from a count, its recounts, a floor plan, and the deliveries and sales
    since."""
    take, dice = _Stocktake(case), case.dice
    work, products, cases = take.work, take.products, dice.sample(take.cases())
    priced = []
    for product, (_, is_dear) in zip(products, cases, strict=True):
        price = 100 * take.dear + (dice.choice((0, 1450)) if is_dear else -50 * dice.between(1, 70))
        priced.append(product._replace(price=price))
    work.store = work.store.put(*priced)
    title = f"{take.name} stocktake procedure"
    editions = take.rules(take.slack, take.dear), take.rules(take.old_slack, take.old_dear)
    for rule in work.rulebook(title, *editions):
        work.read(rule, "The edition in force says how the stock is worked out.", Product)
    take.plant_count()
    if case.difficulty > 1:
        take.plant_deliveries()
    if case.difficulty == 3:
        take.plant_floor_plan()
        take.plant_sales()
    work.goals.append(search(", ".join(each.sku for each in products), PRODUCTS))
    changes, stocks = dict[Product, int](), []
    for old, (gap, is_dear) in sorted(zip(products, cases, strict=True), key=lambda p: p[0].name):
        true, spoilt = take.units[old.id], take.spoilt.get(old.id, 0)
        change = gap * (dice.choice((1, -1)) if true > gap and not spoilt else -1)
        product = work.store[Product][old.id]._replace(stock=true - change)
        stocks.append(product)
        work.read(row(product, str(product.stock)), "This is the stock that Orders has.", product)
        # A bay holds more than the slack, so its loss calls for a correction from either figure.
        if gap > take.slack or (gap and is_dear) or spoilt:
            changes[product] = change - spoilt
    work.store = work.store.put(*stocks)
    damp = [each for each in changes if each.id in take.spoilt]
    usual = [each for each in changes if each not in damp]
    found = usual.pop(0 if damp else -1)
    # So many boxes outweigh any gap, and so the product still has to be corrected.
    boxes = dice.between(7, 9) * (case.difficulty > 1)
    changes[found] += boxes * take.box[found.id]
    *first, last = (Adjust(each.id, changes[each], _REASON) for each in (*usual, *damp, found))
    work.goals += first[: len(usual)]
    if damp:
        arrives_idly(work, [take.lead, take.helper], 3)
    if boxes:
        says = f"We overlooked {boxes} full boxes of {found.sku} by the door. Count them in too."
        mail = work.arrives(take.lead, f"{take.name} count", says, case.level(1, 2, 7), Product)
        work.read(see(mail, f"{boxes} full boxes"), "The supervisor corrects the count.", found)
        late = usual[len(usual) // 2 :]
        work.dropped += [Dropped(Product, e.id) for e in dice.sample(late, case.difficulty - 1)]
    if damp:
        says = f"The damp has reached {take.damp}. Correct the count: that bay is in quarantine."
        mail = arrives_quietly(work, take.lead, says, len(usual), Product)
        work.read(see(mail, says), "One more bay's goods are not stock.", *damp)
    work.goals += first[len(usual) :]
    miss = [*work.goals, Adjust(last.key, last.change + 1, _REASON)]
    work.goals.append(last)
    book, day = f'"{take.name} stock count"', day_text(trading.ago(work, _COUNT_AGE))
    asked = case.say(
        f"We counted part of the warehouse on {day}; the figures are in the workbook {book}. "
        f"Bring those products' stock in Orders into line, as the {title} says.",
        f"Please reconcile the stock in Orders with the workbook {book}, which is the count of "
        f"{day}. Follow the {title}, and leave uncounted products alone.",
        f"The count of {day} is in the workbook {book}. Work out what we really have of each "
        f"product in it, and correct Orders by the {title}.",
    )
    expect = [stocked(each, change, _REASON) for each, change in changes.items()]
    in_two = [*first, Adjust(last.key, last.change + 100, _REASON), Adjust(last.key, -100, _REASON)]
    return work.job(asked, expect=expect, near_miss=miss, other_way=in_two)
