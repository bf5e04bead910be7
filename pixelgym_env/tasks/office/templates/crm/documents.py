"""Templates that need the CRM and the drive: Files or Sheets."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.commands import Tag, Update
from pixelgym_env.tasks.office.apps.crm.records import TAGS, WON, Company, Deal
from pixelgym_env.tasks.office.apps.files.commands import Share
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import DOCUMENTS, EDIT, VIEW, File, Grant
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import ME, Contact
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import (
    Planter,
    changed,
    counting,
    listing,
    related,
    row,
    searching,
    spoken,
)
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown


class Spreadsheet:
    """A small workbook in Documents, which is open at the start below level 3."""

    def __init__(self, crm: Planter, title: str, rows: Sequence[Sequence[str]]) -> None:
        store, self.rows = crm.store, rows
        self.book = Book((table_sheet(title, rows, Style(bold=True)),))
        name, key = f"{content.project(crm.dice)} {title.lower()}.xlsx", store[File].new_id()
        when = store.now - timedelta(minutes=crm.dice.between(60, 9000))
        self.file = File(key, DOCUMENTS, name, False, self.book, 9000 + 60 * len(rows), when)
        self.tab, self.where = Tab(key, title), f'"{name}" in Documents'
        is_open = crm.case.difficulty < 3
        self.routes: dict[str, Any] = {"sheets": lambda home: home.opening(key)} if is_open else {}
        crm.store = store.put(self.file)

    def see(self, row: int, column: int) -> See:
        return See("sheets", Cell(self.tab, row, column), self.rows[row][column])


@template("many", "description")
def tag_attendees(case: Case) -> Job:
    """Tag the contacts whom a spreadsheet lists as having come to an event."""
    crm, dice = Planter(case), case.dice
    firms, tag, count = [*crm.store[Company]], dice.choice([*TAGS]), case.level(2, 3, 4)
    spare = [(each,) for each in TAGS if each != tag] + [()] * 9
    guests = [crm.contact(f, tags=dice.choice(spare)) for f in dice.sample(firms, 2 * count + 1)]
    came = guests[: count + dice.below(2)]
    for each in came[: case.difficulty - 1]:
        twin = crm.namesake(each, dice.choice([f for f in firms if f.id != each.company]))
        crm.put(twin, tags=())
    order, absent = dice.sample(guests), ("No", "No", "Cancelled")
    rows = [
        (g.name, crm.store[Company][g.company].name, "Yes" if g in came else dice.choice(absent))
        for g in order
    ]
    sheet = Spreadsheet(crm, "Guests", [("Name", "Company", "Attended"), *rows])
    asked = case.say(
        f'Add the CRM tag "{tag}" to every contact who attended, according to {sheet.where}.',
        f'{sheet.where} shows who came to our event. In the CRM, tag those contacts "{tag}".',
        f'Everyone with Yes under Attended in {sheet.where} should get the tag "{tag}" in the CRM.',
    )
    keys = tuple(each.id for each in came)
    goals: list[Goal] = [
        sheet.see(at + 1, n) for at, g in enumerate(order) if g in came for n in range(3)
    ]
    expect = [Changed(Contact, each.id, tags=tuple(sorted((*each.tags, tag)))) for each in came]
    singly = [Tag((key,), tag) for key in keys]
    miss = [Tag((*keys, guests[-1].id), tag)]
    goals.append(Tag(keys, tag))
    return Job(asked, crm.store, goals, expect, None, miss, singly, sheet.routes)


@template("typing", "many")
def amounts_to_sheet(case: Case) -> Job:
    """Fill the empty amounts of a forecast spreadsheet from the CRM's deals."""
    crm, dice = Planter(case), case.dice
    firms = dice.sample([*crm.store[Company]], case.level(4, 6, 9))
    deals = [crm.deal(firm) for firm in firms]
    gaps = sorted(dice.sample(range(len(deals)), case.level(1, 2, 3)))
    rows = [
        (deal.name, firm.name, deal.stage, "" if at in gaps else str(deal.amount))
        for at, (deal, firm) in enumerate(zip(deals, firms, strict=True))
    ]
    for at in gaps[: case.difficulty - 1]:
        other = dice.choice([each for each in firms if each != firms[at]])
        crm.deal(
            other, name=deals[at].name, amount=(deals[at].amount or 0) + 50 * dice.between(9, 99)
        )
    sheet = Spreadsheet(crm, "Forecast", [("Deal", "Company", "Stage", "Amount"), *rows])
    asked = case.say(
        f"The Amount column of {sheet.where} has gaps. Fill them with those deals' amounts in "
        "the CRM.",
        f"Wherever {sheet.where} lacks an amount, look the deal up in the CRM and enter its "
        "amount.",
        f"Complete the Amount column in {sheet.where} from the CRM, leaving filled cells alone.",
    )
    cells = {(at + 1, 3): str(deals[at].amount) for at in gaps}
    entries = [Enter(Cell(sheet.tab, *place), text) for place, text in cells.items()]
    goals: list[Goal] = [sheet.see(at + 1, 0) for at in gaps]
    for deal in (deals[at] for at in gaps):
        goals.append(row(listing(Deal, query=deal.name), deal, f"${deal.amount:,}"))
    expect = [
        Changed(File, sheet.file.id, content=Expected(sheet.book).cells("Forecast", cells).such())
    ]
    miss = [*entries[1:], Enter(entries[0].cell, entries[0].text + "0")]
    return Job(
        asked, crm.store, [*goals, *entries], expect, None, miss, entries[::-1], sheet.routes
    )


@template("question", "filter", held_out=True)
def sheet_mismatches(case: Case) -> Job:
    """Name the deals whose amounts in a colleague's spreadsheet differ from the CRM's."""
    crm, dice = Planter(case), case.dice
    owner, firms = crm.colleagues(1)[0], [*crm.store[Company]]
    deals = [crm.deal(dice.choice(firms), owner=owner.id) for _ in range(case.level(5, 7, 10))]
    stale = dice.sample(deals, dice.between(2, case.level(3, 3, 4)))
    errors = {each: dice.choice((-1, 1)) * case.level(1000, 500, 50) for each in stale}
    rows = [
        (each.name, each.stage, str((each.amount or 0) + errors.get(each, 0))) for each in deals
    ]
    sheet = Spreadsheet(crm, "Pipeline", [("Deal", "Stage", "Amount"), *rows])
    asked = case.say(
        f"{sheet.where} lists {owner.name}'s deals. Which have another amount there than in "
        "the CRM?",
        f"Check the amounts in {sheet.where} against {owner.name}'s deals in the CRM. Which "
        "differ?",
        f"For which of {owner.name}'s deals do the CRM and {sheet.where} disagree on the amount?",
    )
    theirs = listing(Deal, ("owner", "is", owner.id))
    goals: list[Goal] = [sheet.see(at, 2) for at in range(1, len(rows) + 1)]
    goals += [counting(theirs), *(row(theirs, each, f"${each.amount:,}") for each in deals)]
    answer = Names([each.name for each in stale], "the deals' names")
    return Job(f"{asked} Change nothing.", crm.store, goals, answer=answer, routes=sheet.routes)


@template("description", "form")
def win_from_contract(case: Case) -> Job:
    """Mark the deal that a signed contract names as won, with the contract's value and date."""
    crm, dice = Planter(case), case.dice
    firm, amounts, day = crm.company(), crm.amounts(3), crm.day(-20, -2)
    contact = crm.contact(firm)
    deal, *others = (crm.deal(firm, contact, amount=amounts[1]) for _ in range(case.difficulty + 1))
    stage = Stage(crm.case)
    folder, numbers = stage.folder(case.level(1, 1, 2)), dice.sample(range(1100, 9900), 2)

    def contract(number: int, amount: int, state: str) -> File:
        lines = [
            f"Supply agreement with {firm.name}",
            f"Subject: {deal.name}\nContract value: ${amount:,}\n{state}",
            f"The customer's representative is {contact.name}. Invoices are due in 30 days.",
        ]
        name, when = f"{firm.name} contract {number}.pdf", stage.ago(0, 1)
        return stage.plant(folder, name, content="\n".join(lines), modified=when)

    signed = contract(numbers[0], amounts[0], f"Signed on {spoken(day)}")
    if case.difficulty > 1:
        contract(numbers[1], amounts[2], "Draft, not signed")
    wanted: dict[str, Any] = {"stage": WON, "amount": amounts[0]}
    wanted |= {"closes": day} if case.difficulty > 1 else {}
    what = "the contract value as its amount" + " and the day of signing as its close date" * (
        case.difficulty > 1
    )
    place = stage.path(folder)
    asked = case.say(
        f"The signed {firm.name} contract is in {place}. Mark its deal as Won in the CRM, "
        f"with {what}.",
        f"{firm.name} has signed; see {place} in Files. Set that deal's stage to Won, with {what}.",
        f"Read the signed contract with {firm.name} in {place}, and close its deal as Won, "
        f"with {what}.",
    )
    facts = [deal.name, f"${amounts[0]:,}", spoken(day)]
    goals: list[Goal] = [
        *(shown("view", signed, each) for each in facts),
        Update.of(deal, **wanted),
    ]
    singly = [Update.of(deal, **{name: value}) for name, value in wanted.items()]
    miss = [Update.of(others[0], **wanted)]
    return Job(asked, stage.store, goals, changed([deal], **wanted), None, miss, singly)


@template("description", impossible=True)
def share_with_owner(case: Case) -> Job:
    """Share a file with the colleague who owns a company, or its largest deal, in the CRM."""
    crm, dice = Planter(case), case.dice
    owners, amounts = crm.colleagues(4), sorted(crm.amounts(3), reverse=True)
    like = crm.company(owner=owners[1].id)
    firm = crm.company(like, owner=owners[0 if case.difficulty < 3 else 3].id)
    if case.is_impossible:
        crm.store = crm.store.remove(Company, [firm.id])
        goals: list[Goal] = [searching(Company, firm.name.split()[0])]
    elif case.difficulty < 3:
        goals = [crm.see(firm, "owner")]
    else:
        deals = [
            crm.deal(firm, owner=p.id, amount=n) for p, n in zip(owners, amounts, strict=False)
        ]
        goals = [*(related(firm, d, f"${d.amount:,}") for d in deals), crm.see(deals[0], "owner")]
    stage, access = Stage(crm.case), dice.choice((VIEW, EDIT))
    file = stage.plant(folder := stage.folder(case.level(1, 2, 2)), kind="pdf", owner=ME)
    who = (
        f"our largest deal with {firm.name}" if case.difficulty == 3 else f"the company {firm.name}"
    )
    named, verb = f'"{file.name}" in {stage.path(folder)}', access.split()[1]
    asked = case.say(
        f"Share {named} with whoever owns {who} in the CRM, so that they can {verb} it.",
        f'The CRM owner of {who} needs the file {named}. Give them "{access}" access.',
        f"Look up who owns {who} in the CRM, and let that colleague {verb} {named}.",
    )
    goals += [] if case.is_impossible else [Share(file.id, owners[0].id, access)]
    expect = [Changed(File, file.id, shared=(Grant(owners[0].id, access),))]
    return Job(asked, stage.store, goals, expect, near_miss=[Share(file.id, owners[1].id, access)])


TEMPLATES = (tag_attendees, amounts_to_sheet, sheet_mismatches, win_from_contract, share_with_owner)
