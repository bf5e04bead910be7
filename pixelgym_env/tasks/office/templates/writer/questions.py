"""Templates that ask about a document."""

from pixelgym_env.tasks.office.answers import Names, Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.writer.document import Place, Span
from pixelgym_env.tasks.office.apps.writer.route import Reading
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.writer import prose
from pixelgym_env.tasks.office.templates.writer.desk import Desk, Stock
from pixelgym_env.tasks.office.templates.writer.planting import filled, see_comment
from pixelgym_env.tasks.office.templates.writer.revising import mention

_UNCHANGED = "Leave the document unchanged."


@template("question", "select")
def count_words(case: Case) -> Job:
    """Count the words of a paragraph, of a section, or of two sections that lie apart."""
    desk, dice = Desk(case), case.dice
    sections = desk.write()[: case.level(1, 1, 2)]
    for at in (at for section in sections for at in section.paragraphs):
        for sentence in filled(dice, prose.POINTS, dice.below(5)):
            desk.insert(at, sentence)
    parts = [each.paragraphs for each in sections]
    what = " and ".join(f'"{each.name}"' for each in sections)
    what = f"the text under {what}" + case.level(
        "", ", without its heading", " together, without the headings"
    )
    if case.difficulty == 1:
        number = dice.below(2)
        parts, what = (
            [[parts[0][number]]],
            f'the {("first", "second")[number]} paragraph under "{sections[0].name}"',
        )
    desk.plant()
    asked = case.say(
        f"By Writer's word count, how long in {desk.where} is {what}?",
        f"Open {desk.where} in Writer. How many words does it count in {what}?",
        f"I have a word limit to meet in {desk.where}. What count does Writer give for {what}?",
    )
    goals, total = list[Goal](), 0
    for section, indexes in zip(sections, parts, strict=True):
        texts = [desk.document.paragraphs[at].text for at in indexes]
        span = Span(Place(indexes[0]), Place(indexes[-1], len(texts[-1])))
        total += (words := len(" ".join(texts).split()))
        goals += [
            desk.see(section.heading),
            See("writer", Reading(desk.key, "words", span), f"{words} of"),
        ]
    return desk.job(f"{asked} {_UNCHANGED}", goals, Number(total))


@template("question", "search")
def count_mentions(case: Case) -> Job:
    """Count how often a name occurs, apart from a longer word and the same letters in capitals."""
    desk, count = Desk(case), case.dice.between(3, 34)
    desk.write(case.level(7, 9, 11))
    name, search, rest = mention(desk, count)
    desk.plant()
    asked = case.say(
        f'How many times does "{name}" occur in {desk.where}?',
        f'Count the mentions of "{name}" in {desk.where}.',
        f'How often is the name "{name}" used in {desk.where}?',
    )
    asked += f" Do not count {rest}." * bool(rest)
    found = See("writer", Reading(desk.key, "search", search), f"of {count}")
    return desk.job(f"{asked} {_UNCHANGED}", [found], Number(count))


@template("question", "comments", "description", held_out=True)
def name_reviewers(case: Case) -> Job:
    """Name the people whose comments are still open, or at level 3 open and unanswered."""
    desk, dice = Desk(case), case.dice
    desk.write()
    count = dice.between(2, 3)
    names, read = desk.colleagues(count + 6), []
    kinds = (
        ["wanted"] * count + ["resolved"] * case.level(1, 3, 3) + ["answered"] * case.level(0, 0, 3)
    )
    for at, name, kind in zip(desk.paragraphs(), names, kinds, strict=False):
        has_reply = kind == "answered" or (case.difficulty == 2 and dice.chance(0.5))
        remarks = [
            desk.remark(name),
            *[desk.remark(names[-1 - (name == names[-1])], is_reply=True)] * has_reply,
        ]
        read.append(
            (
                at,
                desk.page.comment(desk.opening(at), *remarks, is_resolved=kind == "resolved"),
                name,
            )
        )
    desk.plant()
    state = "is not resolved" + " and has no reply" * (case.difficulty == 3)
    asked = case.say(
        f"Who has started a comment in {desk.where} that {state}?",
        f"Go through the comments in {desk.where}. Which people began one that {state}?",
        f"I need to chase reviewers of {desk.where}. Name everyone who opened a comment that "
        f"{state}.",
    )
    goals = [see_comment(desk.file, key, name[:12]) for _, key, name in sorted(read)]
    return desk.job(f"{asked} {_UNCHANGED}", goals, Names(names[:count], "their full names"))


@template("question", "table", "description")
def price_order(case: Case) -> Job:
    """Work out what the order in a document's table costs, at the prices in a workbook."""
    desk, dice = Desk(case), case.dice
    stock, sites = Stock(desk), dice.sample(("North", "South", "East", "West", "Central"), 3)
    count, items = case.level(1, 2, 3), dice.sample(stock.items, case.level(4, 6, 9))
    wanted = dice.sample(items, count)
    amounts = {item: dice.between(2, 19) for item in items}
    desk.amid()
    desk.page.heading("Goods to order")
    rows = [
        (i.code, sites[0] if i in wanted else dice.choice(sites[1:]), str(amounts[i]))
        for i in items
    ]
    table = desk.page.table([("Code", "Site", "Quantity"), *rows])
    desk.amid()
    desk.plant()
    asked = case.say(
        f"What do the goods that {desk.where} orders for the {sites[0]} site cost in all, at the "
        f'prices in "{stock.name}"?',
        f"Take the quantities for the {sites[0]} site from the table in {desk.where}, and the "
        f'prices from "{stock.name}". What is the total cost?',
        f'The order table in {desk.where} has no prices, but "{stock.name}" does. How much will '
        f"the {sites[0]} site's goods come to?",
    )
    ordered = [item for item in items if item in wanted]
    goals = [desk.see(table.cell(items.index(item) + 1, n)) for item in ordered for n in (0, 2)]
    goals += [fact for item in sorted(wanted) for fact in stock.see(item, "price")]
    total = sum(amounts[item] * int(item.price) for item in wanted)
    return desk.job(f"{asked} Change neither file.", goals, Number(total))


TEMPLATES = (count_words, count_mentions, name_reviewers, price_order)
