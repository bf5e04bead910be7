"""Templates that carry facts between the shop and the drive, through Files or Sheets."""

from collections.abc import Sequence
from datetime import timedelta

from pixelgym_env.tasks.office.apps.files.commands import Share
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.catalogue import Adjust
from pixelgym_env.tasks.office.apps.orders.commands import MarkPaid
from pixelgym_env.tasks.office.apps.orders.exporting import Export
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, PRODUCTS
from pixelgym_env.tasks.office.apps.orders.records import Line, Order, decimal, money
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.drive import EDIT, VIEW, File, Grant
from pixelgym_env.tasks.office.expectations import Added, Changed, Such
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.orders.papers import Workbook, delivery_line, delivery_note
from pixelgym_env.tasks.office.templates.orders.planting import (
    Shop,
    keys_of,
    listing,
    row,
    search,
    stocked,
)


@template("form", "many")
def receive_delivery(case: Case) -> Job:
    """Add to the stock what a delivery note on the drive says has arrived."""
    shop, dice, count = Shop(case), case.dice, case.level(1, 2, 3)
    lines, number, reason = (
        shop.lines(count, 6, 180),
        dice.between(10_000, 99_000),
        r.STOCK_REASONS[0],
    )
    supplier, stage = lines[0].product.supplier, Stage(case)
    stage.store = stage.store.put(*(each._replace(supplier=supplier) for each, _ in lines))
    shorts = [dice.between(2, 20) * (case.difficulty > 1 and not at) for at in range(count)]
    texts, folder = [*map(delivery_line, lines, shorts)], stage.anywhere()
    note = delivery_note(stage, folder, number, supplier, dice.sample(texts))
    for other in dice.sample(range(number + 1, number + 40), case.difficulty):
        older = [delivery_line(Line(product, dice.between(6, 180))) for product, _ in lines]
        delivery_note(stage, folder, other, supplier, older)
    where = f'"{note.name}" in the folder {stage.path(folder)}'
    asked = case.say(
        f"Book {where} into Orders: add what was delivered to the stock, with the reason "
        f'"{reason}".',
        f"{supplier} has delivered. Increase our stock in Orders by the delivered quantities on "
        f'{where}. Use the reason "{reason}".',
        f"The goods on {where} are on the shelf but not yet in Orders. Adjust the stock by what "
        f'actually came, as "{reason}".',
    )
    adjustments = [Adjust(product.id, quantity, reason) for product, quantity in lines]
    goals: list[Goal] = [shown("view", note, each) for each in texts]
    goals += [search(", ".join(each.sku for each, _ in lines), PRODUCTS), *adjustments]
    expect = [stocked(product, quantity, reason) for product, quantity in lines]
    first = adjustments[0]
    miss = [Adjust(first.key, first.change + (shorts[0] or 1), reason), *adjustments[1:]]
    in_two = [Adjust(first.key, each, reason) for each in (first.change + 3, -3)]
    return Job(
        asked, stage.store, goals, expect, near_miss=miss, other_way=[*in_two, *adjustments[1:]]
    )


def _export_of(orders: Sequence[Order]) -> Such:
    numbers = [str(each.number) for each in orders]

    def test(text: object, store: Store) -> bool:
        head, *lines = (text if isinstance(text, str) else "").splitlines() or [""]
        return "Fulfilment" in head and [each.partition(",")[0] for each in lines] == numbers

    return Such(f"an export of the {len(numbers)} orders {', '.join(numbers)}", test)


@template("filter", "description", "many")
def export_and_share(case: Case) -> Job:
    """Export the orders that some facets describe to a folder, and share the file in Files."""
    shop, dice = Shop(case), case.dice
    which, query, orders = shop.matching(case.difficulty, dice.between(8, 34))
    stage = Stage(shop.case)
    folder, name = stage.anywhere(), f"{stage.word()} orders.csv"
    person, other = stage.colleagues(2, alike=case.difficulty > 1)
    access, path = dice.choice((VIEW, EDIT)), stage.path(folder)
    asked = case.say(
        f'Export all the orders that {which} as "{name}" in the folder {path}. Then share that '
        f'file with {person.name}, with the access "{access}".',
        f"{person.name} needs the orders that {which}, whatever their status. Export them to the "
        f'folder {path} as "{name}", and give {person.name} "{access}" access to the file.',
        f'Put an export named "{name}" in {path}, holding every order among those that {which}. '
        f'In Files, share it with {person.name} ("{access}").',
    )
    key, keys = stage.store[File].new_id(), keys_of(orders)
    goals: list[Goal] = [listing(query), Export(keys, ORDERS, folder, name)]
    grant = (Grant(person.id, access),)
    expect = [Added(File, parent=folder, name=name, content=_export_of(orders), shared=grant)]
    miss = [*goals, Share(key, other.id, access)]
    return Job(asked, stage.store, [*goals, Share(key, person.id, access)], expect, near_miss=miss)


@template("typing", "search", "many")
def fill_stock_sheet(case: Case) -> Job:
    """Fill the empty cells of a workbook with products' stock, and at level 3 their prices."""
    shop, dice, stage = Shop(case), case.dice, Stage(case)
    products = shop.products(case.level(6, 9, 12))
    gaps = sorted(dice.sample(range(len(products)), case.level(2, 3, 3)))
    rows = [[each.sku, each.name, str(each.stock), decimal(each.price)] for each in products]
    columns = case.level([2], [2], [2, 3])
    wants = {(at + 1, column): rows[at][column] for at in gaps for column in columns}
    for at, column in wants:
        rows[at - 1][column] = ""
    header = ["SKU", "Product", "On hand", "Price"]
    book = Workbook(stage, f"{stage.word()} stock list", "Stock", [header, *rows])
    what = case.level('"On hand" column', '"On hand" column', '"On hand" and "Price" columns')
    asked = case.say(
        f"Some cells in the {what} of {book.where} are empty. Fill them in from Orders.",
        f"Complete the {what} in {book.where} with the current figures from Orders. Change only "
        "the empty cells.",
        f"{book.where} has gaps in its {what}. Look those products up in Orders and fill the gaps.",
    )
    goals: list[Goal] = [book.see(at + 1, 0) for at in gaps]
    goals.append(search(", ".join(products[at].sku for at in gaps), PRODUCTS))
    for at in gaps:
        product = products[at]
        facts = f"{product.stock} {product.reorder_at}", money(product.price)
        goals += [row(product, each) for each in facts[: len(columns)]]
    entries = [Enter(book.cell(*place), text) for place, text in wants.items()]
    expect = [Changed(File, book.file.id, content=Expected(book.book).cells("Stock", wants).such())]
    miss = [Enter(entries[0].cell, str(products[gaps[0]].stock + 5)), *entries[1:]]
    return Job(asked, stage.store, [*goals, *entries], expect, near_miss=miss)


@template("many", "description")
def match_payments(case: Case) -> Job:
    """Mark as paid the orders whose totals a bank statement shows to have been paid in full."""
    shop, dice = Shop(case), case.dice
    full, short = dice.between(*case.level((2, 3), (3, 4), (3, 5))), case.level(0, 1, 2)
    orders = dice.sample(shop.plant(full + short, r.UNFULFILLED, payment=r.PENDING))
    amounts = [o.total - o.shipping * (at >= full) for at, o in enumerate(orders)]
    payments = [*zip(orders, amounts, strict=True)]
    payments += [(each, each.total) for each in shop.plant(case.level(0, 2, 3), r.SHIPPED)]
    payments, today = dice.sample(payments), case.store.now.date()
    rows = [
        [
            str(max(today - timedelta(dice.below(3)), o.placed.date())),
            o.customer.name,
            f"Order {o.number}",
            money(paid),
        ]
        for o, paid in payments
    ]
    stage, header = Stage(shop.case), ["Date", "Payer", "Reference", "Amount"]
    book = Workbook(stage, f"Bank receipts {dice.between(100, 999)}", "Receipts", [header, *rows])
    asked = case.say(
        f"Go through the receipts in {book.where}. In Orders, mark each pending order as paid if "
        "its whole total has been received, and leave the others as they are.",
        f"{book.where} lists the money that has come in. Mark the pending orders that it pays in "
        "full as paid. An order that is paid short stays pending.",
        f"Compare {book.where} with the orders whose payment is pending, and mark as paid only "
        "those for which the amount covers the order's total.",
    )
    goals: list[Goal] = [book.see(at + 1, c) for at in range(len(rows)) for c in (2, 3)]
    goals.append(search(", ".join(str(each.number) for each, _ in payments)))
    goals += [row(each, money(each.total)) for each in orders]
    keys = keys_of(orders[:full])
    expect = [Changed(Order, key, payment=r.PAID) for key in keys]
    miss, halves = (
        MarkPaid(keys_of(orders) if short else keys[1:]),
        [MarkPaid(keys[:1]), MarkPaid(keys[1:])],
    )
    return Job(
        asked, stage.store, [*goals, MarkPaid(keys)], expect, near_miss=[miss], other_way=halves
    )


TEMPLATES = receive_delivery, export_and_share, fill_stock_sheet, match_payments
