"""Costing the departments' requests, and granting them in order until the money runs out."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from pixelgym_env.tasks.hard.templates.finance.accounts import (
    LEAVE_THE_REST,
    PUT_RIGHT,
    Accounts,
)
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.apps.files.commands import Tag
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import Delivery, Message
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.writer.document import Remark
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import keys
from pixelgym_env.tasks.office.templates.mail.planting import Scene, same_text
from pixelgym_env.tasks.office.templates.writer import planting as writer
from pixelgym_env.tasks.office.twists import Dropped

_WANTS = {
    "Marketing": ("Street posters", "Trade fair stand", "Photo library", "Consent audit"),
    "Support": ("Headset refresh", "Phone system", "Night cover", "Hearing tests"),
    "Facilities": ("Plant care", "Window cleaning", "Bicycle shed", "Lift inspection"),
    "Research": ("Survey panel", "Lab rental", "Journal access", "Fume testing"),
    "Logistics": ("Pallet hire", "Van lease", "Route planner", "Driver medicals"),
    "Security": ("Badge printer", "Door cameras", "Gate patrol", "Alarm checks"),
    "Catering": ("Fruit boxes", "Oven lease", "Linen service", "Hygiene training"),
    "Workshop": ("Tool library", "Laser cutter", "Scrap collection", "Crane survey"),
    "Personnel": ("Job adverts", "Language classes", "Staff helpline", "Pay gap report"),
}
"""Each department's items. The last may be one that the law demands."""
_STORIES = ("comment", "starts late", "mailed", "outsider", "taken back", "withdrawn")
"""What has happened to an item since it was written down. A lower level takes fewer of them."""
_ALWAYS = (*_STORIES, "acting", "ends early", "comment then mail", "late quote")
_RARE = (
    *("mail then comment", "withdrawn by mail", "reinstated", "outsider mail", "starts late"),
    *("mailed", "comment", "ends early"),
)
_REMARKS = (
    "I have checked the price of the {item} again. Nothing has changed.",
    "The supplier of the {item} has a new address, which I have noted.",
    "We compared three offers for the {item}, and this one was the best.",
    "The team is looking forward to the {item}.",
)
_PAYMENTS = {"Once": 1, "Monthly": 12, "Quarterly": 4}
_QUOTES = (
    "The new quote for the {item} is ${price:,} a payment. Please use that.",
    "We have heard again about the {item}. Each payment will be ${price:,}.",
)
_DROPS = ("We can manage without the {item} next year.", "Please strike out the {item}.")
_DUTIES = ("We would be breaking the law without the {}.", "A statute obliges us to have the {}.")
_WISHES = ("Our insurer recommends the {}, though no law does.", "Staff often ask for the {}.")
_DETAILS = (
    "We first asked the supplier for a price in March.",
    "The terms are the same as in this year's offer.",
    "It was discussed at our team meeting in May.",
    "The supplier is one whom we have used before.",
)
_SUBJECT = "Budget outcome"


@dataclass
class _Item:
    department: str
    name: str
    story: str
    score: int
    price: int
    payments: int
    is_duty: bool = False
    needs: str = ""
    """Another item, without which this one is not wanted."""

    @property
    def cost(self) -> int:
        return self.price * self.payments


def _rules(cap: int, ceiling: int, director: Person, folder: str) -> list[str]:
    return [
        f'The requests are in the folder "{folder}". Enter each item\'s Yearly cost: all that it '
        "will cost from January to December of next year, or 0 if it is withdrawn.",
        f"Only a department's head, or someone whom {director.name} has named by mail to act for "
        "the head, may change or withdraw its items. They do so in a comment on the request or by "
        "mail. The latest word stands, wherever it was given.",
        "Take the items that the law demands first, and then the others. Within each of these "
        "groups, go from the highest score to the lowest.",
        "Under Granted, enter an item's whole yearly cost if it fits in what is left of both the "
        "cap and its department's ceiling, and any condition in its request is met. If not, refuse "
        "it with a 0, and go on to the next.",
        f"The cap is ${cap:,}, and each department's ceiling is ${ceiling:,}. Only "
        f"{director.name} may change either, by mail. {LEAVE_THE_REST}",
        "In Files, tag a request Review if it has had an item refused, and Approved if not. "
        f"{PUT_RIGHT}",
        f'Last of all, send one mail with the subject "{_SUBJECT}" to the heads who have had an '
        "item refused, all in To. A withdrawn item is not a refused one.",
    ]


class _Request:
    """A department's document, with the comments and the mail that amend it."""

    def __init__(self, work: Accounts, head: Person, deputy: Person, items: list[_Item]) -> None:
        self.work, self.dice, self.head, self.deputy = work, work.dice, head, deputy
        self.items, self.page = items, writer.Manuscript(f"{items[0].department} request")
        self.page.paragraph(f"From {head.name}, head of department, with help from {deputy.name}.")
        charged = {count: name for name, count in _PAYMENTS.items()}
        rows = [(i.name, f"${i.price:,}", charged[i.payments], str(i.score)) for i in items]
        self.table = self.page.table([("Item", "Each payment", "Charged", "Score"), *rows])
        self.page.heading("Background")
        self.notes = [self.page.paragraph(self._background(each)) for each in items]
        self.mails = [mail for at, each in enumerate(items, 1) for mail in self._amend(at, each)]

    def _background(self, item: _Item) -> str:
        dice, name = self.dice, item.name.lower()
        text = dice.choice(_DUTIES if item.is_duty else _WISHES).format(name)
        if item.story == "starts late":
            month, item.payments = dice.choice((("March", 10), ("May", 8), ("June", 7)))
            text += f" Nothing is due until the first payment, in {month} next year."
        elif item.story == "ends early":
            month, item.payments = dice.choice((("August", 8), ("September", 9), ("July", 7)))
            text += f" It runs from January, and the last payment falls in {month}."
        elif self.work.is_long and not item.needs:
            text += " " + self.work.wording(_DETAILS)
        if item.needs:
            other = next(each for each, names in _WANTS.items() if item.needs in names)
            text += f" We want it only if {other} is granted the {item.needs.lower()}."
        return text

    def _amend(self, row: int, item: _Item) -> list[Message]:
        """Plant what was said of an item, from the earliest, and give the item its final price."""
        dice, head, old = self.dice, self.head, item.price
        first, second = (old + old // 100 * step for step in dice.sample((-30, -20, 20, 30), 2))
        undo = "Forget what I last said of the {item}. It stands as in the table."
        quote, drop = dice.choice(_QUOTES), dice.choice(_DROPS)
        said = {
            "comment": [("comment", head, quote, first)],
            "mailed": [("mail", head, quote, first)],
            "outsider": [("comment", self.deputy, quote, first)],
            "outsider mail": [("mail", self.deputy, drop, 0)],
            "taken back": [("comment", head, quote, first), ("comment", head, undo, old)],
            "withdrawn": [("comment", head, drop, 0)],
            "withdrawn by mail": [("mail", head, drop, 0)],
            "reinstated": [("comment", head, drop, 0), ("mail", head, undo, old)],
            "comment then mail": [("comment", head, quote, first), ("mail", head, quote, second)],
            "mail then comment": [("mail", head, quote, first), ("comment", head, quote, second)],
            "acting": [("comment", self.deputy, quote, first)],
        }.get(item.story, [])
        if self.work.is_long and not said:
            said = [(dice.choice(("mail", "comment")), head, dice.choice(_REMARKS), old)]
        has_acting = any(each.story == "acting" for each in self.items)
        remarks, mails = [], []
        for age, (where, who, words, price) in zip((12, 5), said, strict=False):
            text = words.format(item=item.name.lower(), price=price)
            item.price = price if who == head or has_acting else item.price
            if where == "mail":
                mails.append(self.work.mail(who, "", text, age))
            else:
                remarks.append(Remark(who.name, text, self.work.store.now - timedelta(age)))
        if remarks:
            self.page.comment(self.page.span(self.table.cell(row, 0)), *remarks)
        return mails

    def plant(self, folder: int, sheet: File) -> File:
        work, name = self.work, f"{self.items[0].department} request.docx"
        when = work.store.now - timedelta(5)
        work.store, file = writer.plant(work.store, self.page, folder, name, when)
        work.read(writer.see(file, 1, self.head.last), "It names the head.", Message, Delivery)
        for at in (self.table.cell(len(self.items), 1), *self.notes):
            work.read(writer.see(file, at), "The request gives costs, scores and duties.", sheet)
        for comment in self.page.comments:
            last_words = comment.remarks[-1].text.split(". ")[-1]
            work.read(
                writer.see_comment(file, comment.id, last_words), "It may amend an item.", sheet
            )
        return file


def _items(work: Accounts) -> list[_Item]:
    dice, case = work.dice, work.case
    departments = dice.sample([*_WANTS], case.level(2, 3, 9))
    named = [(d, name) for d in departments for name in _WANTS[d][-case.level(2, 3, 4) :]]
    stories = _STORIES[: case.level(3, 6, 0)] or work.cases(_ALWAYS, _RARE, ("",), 20)
    told = dice.sample([*stories, *[""] * (len(named) - len(stories))])
    scores, items = sorted(dice.sample(range(30, 99), len(named))), []
    duties = [_WANTS[d][-1] for d in departments[: case.level(1, 1, 3)]]
    for (department, name), story in zip(named, told, strict=True):
        payments = (
            12 if story in ("starts late", "ends early") else dice.choice([*_PAYMENTS.values()])
        )
        price = 100 * dice.between(60 // payments, 200 // payments)
        # A duty has a low score, so that overlooking it changes the result.
        score = scores.pop(0 if name in duties else dice.below(len(scores)))
        items.append(_Item(department, name, story, score, price, payments, name in duties))
    if work.is_long:
        # Each condition names an item that comes earlier, and too late to be sure of its money.
        ranked = sorted((i for i in items if not i.is_duty and not i.story), key=lambda i: i.score)
        for at in (0, 3):
            ranked[at].needs = ranked[at + dice.between(1, 2)].name
    return items


def _granted(items: list[_Item], cap: int, ceiling: int) -> dict[str, int]:
    granted, spent = dict[str, int](), Counter[str]()
    for item in sorted(items, key=lambda each: (each.is_duty, each.score), reverse=True):
        fits = item.cost <= min(cap - spent.total(), ceiling - spent[item.department])
        fits &= not item.needs or granted[item.needs] > 0
        granted[item.name] = item.cost * fits
        spent[item.department] += item.cost * fits
    return granted


class _Sharing:
    """The oracle's entries and tags, which it makes again when the figures change."""

    def __init__(self, work: Accounts, book: Workbook, papers: dict[_Request, File]) -> None:
        self.work, self.book, self.papers = work, book, papers
        self.items = [item for request in papers for item in request.items]
        self.cells: dict[tuple[int, str], str] = {}
        self.tags: dict[File, str] = {}

    def _enter(self, heading: str, figures: list[int]) -> None:
        for at, text in enumerate(map(str, figures), 1):
            if self.cells.get((at, heading)) != text:
                self.cells[at, heading] = text
                self.work.goals.append(Enter(self.book.cell("Items", at, heading), text))

    def cost(self) -> None:
        self._enter("Yearly cost", [each.cost for each in self.items])

    def grant(self, cap: int, ceiling: int) -> None:
        granted, old = _granted(self.items, cap, ceiling), self.tags
        self._enter("Granted", [granted[each.name] for each in self.items])
        self.tags = {
            file: "Review" if any(granted[i.name] < i.cost for i in request.items) else "Approved"
            for request, file in self.papers.items()
        }
        for tag, other in (("Approved", "Review"), ("Review", "Approved")):
            if new := keys(f for f in self.tags if self.tags[f] == tag != old.get(f)):
                self.work.goals += [*[Tag(new, other, False)] * bool(old), Tag(new, tag)]


def _change_late(sharing: _Sharing, director: Person, cut: int) -> None:
    """The cap falls. At level 3 this comes when all is shared out, and a price rises with it."""
    work = sharing.work
    letters = [(director, f"The board has just met. We have ${cut:,} less to share out in all.")]
    for request in sharing.papers:
        for item in (each for each in request.items if each.story == "late quote"):
            item.price += item.price // 2
            says = f"Each payment for the {item.name.lower()} will be half as much again."
            letters += [(request.head, says), work.aside(request.deputy)]
    for fact in work.news(letters, len(sharing.papers) if work.is_long else 1, File):
        work.read(fact, "Late mail may change the figures.", File, Message, Delivery)
    work.dropped.append(Dropped(File, sharing.book.file.id))
    work.dropped += [Dropped(File, [*sharing.tags][-2].id)] if work.is_long else []


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def consolidate_budget(case: Case) -> Job:
    """Cost the departments' requests as their heads have amended them, grant them in order under
    a cap and a ceiling, and write to the heads who have had something refused."""
    work, dice = Accounts(case), case.dice
    items, director, requests = _items(work), work.colleague(), list[_Request]()
    for department in dict.fromkeys(each.department for each in items):
        head, own = work.colleague(), [each for each in items if each.department == department]
        requests.append(_Request(work, head, work.colleague(head.first), own))
    totals = [sum(each.cost for each in request.items) for request in requests]
    cap, ceiling = sum(totals) * 3 // 4000 * 1000, (max(totals) - 1500) // 500 * 500
    first_cap = cap + 1000 * dice.between(9, 15) * case.level(0, 1, 3)
    rows = [["Department", "Item", "Yearly cost", "Granted"]]
    rows += [[each.department, each.name] for each in items]
    book, folder = work.workbook(f"{work.name} budget", {"Items": rows}), f"{work.name} requests"
    editions = (first_cap, ceiling), (first_cap + 20_000, ceiling + 6000)
    title, place = f"{work.name} budget guidance", work.subfolder(folder)
    for rule in work.rulebook(title, *(_rules(*each, director, folder) for each in editions)):
        work.read(rule, "The edition in force says what is granted.", File, Message, Delivery)
    sharing = _Sharing(work, book, {each: each.plant(place, book.file) for each in requests})
    for request in requests:
        if any(each.story == "acting" for each in request.items):
            says = f"{request.head.name} has a lot on at present. For this budget, whoever "
            says += "helped to write that department's request may act for its head."
            mails = [work.mail(director, "", says, 20)]
            mails += [work.mail(director, "", work.aside(director)[1], age) for age in (2, 9)]
            work.read_mail(director, mails, "It may name a deputy.", book.file)
        work.read_mail(request.head.first, request.mails, "A message speaks of an item.", book.file)
    sharing.cost()
    if work.is_long:
        sharing.grant(first_cap, ceiling)
    if case.difficulty > 1:
        _change_late(sharing, director, first_cap - cap)
    sharing.cost()
    sharing.grant(cap, ceiling)
    for (at, heading), text in sharing.cells.items():
        book.fill("Items", at, heading, text)
    tagged = [Changed(File, file.id, tags=(tag,)) for file, tag in sharing.tags.items()]
    refused = [r.head for r, file in sharing.papers.items() if sharing.tags[file] == "Review"]
    right, wrong = (
        Send(Draft(", ".join(each.name for each in people), _SUBJECT))
        for people in (refused, [*refused[1:], director])
    )
    work.goals.append(right)
    with work.planting(Scene) as scene:
        sent = scene.sent(refused, subject=same_text(_SUBJECT))
    where = f'"{book.file.name}"'
    asked = case.say(
        f"Put next year's budget together in {where}, as the {title} says. Send its mail last, "
        "once the figures are final.",
        f"The departments' requests are in. Complete {where} by the {title}, and only then tell "
        "the heads whom it says to tell.",
        f"Share out next year's money in {where}, following the {title}. Leave the message to "
        "the heads until the very end.",
    )
    return work.job(
        asked, expect=[book.pattern(), *tagged, *sent], near_miss=[*work.goals[:-1], wrong]
    )
