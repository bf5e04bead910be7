"""Settling a month's expense claims against receipts, limits and what managers have allowed."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.finance.accounts import (
    LEAVE_THE_REST,
    Accounts,
    Workbook,
    figure,
    gist,
    money,
)
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.apps.files.commands import Tag
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, shown
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.twists import Dropped

_STORIES = (
    *("exact", "extras", "allowed", "modest", "late", "euros", "quote", "wrong manager"),
    *("withdrawn", "relented", "partly", "namesake", "small", "euros over", "inflated", "extras"),
)
"""What is special about each claim. A lower level takes fewer of them."""
_OVER = ("allowed", "late", "wrong manager", "withdrawn", "relented", "partly", "euros over")
_EXTRAS = {
    "Meal": ("Glass of Merlot", "Draught pilsner", "Gin and tonic", "Half bottle of Prosecco"),
    "Hotel": ("Pay-TV film", "Spa massage", "Lobby bar, whisky", "Sauna entry"),
}
_ALLOWED = {
    "Meal": ("Ginger ale", "Alcohol-free lager", "Beer-battered onion rings", "Espresso"),
    "Hotel": ("Breakfast", "City tax", "Parking", "Wi-Fi"),
}
_YES = (
    "Nothing cheaper was to be had for {what}. Please disregard the limit this once.",
    "I have looked into {what}. I am happy for us to bear the cost above the limit.",
    "You will find that {what} came out high. That was my doing, so let the excess through.",
)
_NO = (
    "I spoke too soon, as there were cheaper places. Hold it to the usual figure after all.",
    "I had mixed this up with another trip. Please forget my last message.",
)


class _Limits(NamedTuple):
    meal: int
    hotel: int
    small: int


class _Employee(NamedTuple):
    person: Person
    manager: Person
    since: date
    before: Person


@dataclass
class _Claim:
    story: str
    who: _Employee
    day: date
    kind: str
    claimed: int = 0
    approved: int = 0
    scan: File | None = None
    last_line: str = ""

    @property
    def manager(self) -> Person:
        return self.who.manager if self.day >= self.who.since else self.who.before

    @property
    def what(self) -> str:
        noun = "stay" if self.kind == "Hotel" else "dinner"
        return f"{self.who.person.name}'s {noun} of {self.day.day} {self.day:%B}"


def _rules(limits: _Limits, folder: str) -> list[str]:
    return [
        "This edition holds for every open claim, whatever its date. Enter in Approved, in "
        f"dollars, what each of them is paid. {LEAVE_THE_REST}",
        f"A claim's receipt is the scan in {folder} with its claimant's name and its date. A scan "
        "that shows no payment is no receipt. A claim without a receipt is paid 0, unless it is "
        f"for ${limits.small} or less: then it is paid as claimed.",
        "Start from the receipt's total, and take off alcoholic drinks, entertainment and spa or "
        "sauna charges. Convert euros at the rate that held on the claim's date (sheet Rates).",
        f"What remains is limited to ${limits.meal} a diner for a meal, and ${limits.hotel} a "
        "night for a hotel. Taxis have no limit. Nobody is ever paid more than they claimed.",
        "A limit can be lifted or raised only by whoever managed the claimant on the claim's date "
        "(sheet Staff). Managers do this by mail, and their latest word on a claim stands.",
        "In Files, tag a receipt Approved if its claim is paid in full, and Review if it is paid "
        "less. Other scans get no tag.",
    ]


class _Month:
    """Last month's claims, with their scans and the mail about them."""

    def __init__(self, work: Accounts, limits: _Limits) -> None:
        self.work, self.dice, self.limits = work, work.dice, limits
        dice, stories = work.dice, _STORIES[: work.case.level(3, 8, 16)]
        self.first = (work.today.replace(day=1) - timedelta(1)).replace(day=1)
        self.folder_name = f"{work.name} scans"
        self.folder = work.subfolder(self.folder_name)
        self.managers = [work.colleague() for _ in range(3)]
        people = [work.colleague() for _ in range(3)]
        people += [work.colleague(each.first) for each in people]
        self.staff = []
        for person in people:
            manager, before = dice.sample(self.managers, 2)
            since = self.first + timedelta(dice.between(4, 20))
            self.staff.append(_Employee(person, manager, since, before))
        self.rates = dice.sample(range(106, 124), 4)
        """Cents for a euro, in each week of the month."""
        self.mails: list[Message] = []
        self._numbers = dice.sample(range(1100, 1190), len(stories))
        days = [self.first + timedelta(each) for each in dice.sample(range(23), len(stories))]
        self.claims = sorted(map(self._claim, stories, days), key=lambda each: each.day)

    def _claim(self, story: str, day: date) -> _Claim:
        dice, small = self.dice, 100 * self.limits.small
        is_taxi = story in ("small", "namesake", "modest")
        kind = "Taxi" if is_taxi else dice.choice(("Meal", "Hotel"))
        claim = _Claim(story, dice.choice(self.staff), day, kind)
        if not is_taxi:
            self._itemise(claim)
            return claim
        fare = small if story == "small" else small + 10 * dice.between(12, 90)
        claim.claimed = fare - 100 * (story == "modest")
        claim.approved = claim.claimed * (story != "namesake")
        name = self.staff[self.staff.index(claim.who) - 3 * (story == "namesake")].person.name
        if story != "small":
            lines = [f"Passenger: {name}", day_text(day), f"Total {money(fare)}, paid by card"]
            self._scan(claim, ["Taxi to the station", *lines], story == "modest")
        return claim

    def _itemise(self, claim: _Claim) -> None:
        dice, story, count = self.dice, claim.story, self.dice.between(2, 4)
        is_meal, is_euros = claim.kind == "Meal", story.startswith("euros")
        limit = count * (self.limits.meal if is_meal else self.limits.hotel)
        rate, sign = (self.rates[(claim.day.day - 1) // 7], "EUR ") if is_euros else (100, "$")
        spent = limit + dice.between(14, 40) if story in _OVER else limit - dice.between(1, 6)
        spent = {"euros over": limit - 1, "euros": limit * 3 // 4}.get(story, spent)
        side = dice.between(5, 12)
        main = f"Set menu, {count} diners" if is_meal else f"Room, {count} nights"
        items = [(dice.choice(_ALLOWED[claim.kind]), side)]
        if story in ("extras", "relented", "euros"):
            items.append((dice.choice(_EXTRAS[claim.kind]), dice.between(9, 24)))
        items = [(main, spent - side), *dice.sample(items)]
        total = sum(price for _, price in items)
        claim.claimed = total * rate + 900 * (story == "inflated")
        ceiling = self._correspond(claim, 100 * limit) if story in _OVER else 100 * limit
        claim.approved = min(spent * rate, ceiling or claim.claimed) * (story != "quote")
        end = "due on the day" if story == "quote" else dice.choice(("paid by card", "paid"))
        lines = [f"Guest: {claim.who.person.name}", day_text(claim.day)]
        lines += [f"{name}: {money(100 * price, sign)}" for name, price in items]
        lines.append(f"Total {money(100 * total, sign)}, {end}")
        self._scan(claim, lines, story != "quote")

    def _scan(self, claim: _Claim, lines: list[str], is_receipt: bool) -> None:
        with self.work.planting(Stage) as stage:
            name, text = f"Scan {self._numbers.pop()}.pdf", "\n".join(lines)
            claim.scan = stage.plant(self.folder, name, content=text, modified=stage.ago(1, 4))
        claim.last_line = lines[-1]
        claim.story = claim.story if is_receipt else "no receipt"

    def _correspond(self, claim: _Claim, limit: int) -> int:
        """Plant the mail about a claim that is over its limit. Returns the limit then, or 0."""
        dice, story, sender = self.dice, claim.story, claim.manager
        if story == "euros over":
            return limit
        age, says = (self.work.today - claim.day).days - 1, dice.choice(_YES)
        if story == "wrong manager":
            sender = claim.who.before if sender == claim.who.manager else claim.who.manager
        elif story == "relented":
            says = "I was asked about {what}. I see no reason to go beyond the limit."
        elif story == "partly":
            limit += 100 * dice.between(5, 12)
            says = f"For {{what}} I will go to {money(limit)} in all, and no further."
        subject = dice.choice(("Last month's trip", "One for you", "Before you close", "Travel"))
        first = self.work.mail(sender, subject, says.format(what=claim.what), age)
        self.mails.append(first)
        if story == "withdrawn":
            self.mails.append(self.work.mail(sender, "", dice.choice(_NO), age - 2, first))
        if story == "relented":
            says = f"I now have the whole story of {claim.what}. The limit need not apply."
            self.mails.append(self.work.mail(sender, "Second thoughts", says, age - 3))
        return 0 if story in ("allowed", "relented") else limit

    def workbook(self, settled: int) -> Workbook:
        dice, number = self.dice, self.dice.between(300, 800)
        rows = []
        for age in range(settled, 0, -1):
            name, paid = dice.choice(self.staff).person.name, money(10 * dice.between(150, 600))
            kind = dice.choice(("Meal", "Hotel", "Taxi"))
            rows.append([str(self.first - timedelta(age)), name, kind, paid, paid])
        rows += [[str(c.day), c.who.person.name, c.kind, money(c.claimed)] for c in self.claims]
        staff = [[e.person.name, e.manager.name, str(e.since), e.before.name] for e in self.staff]
        weeks = [[str(self.first + timedelta(7 * n)), money(r)] for n, r in enumerate(self.rates)]
        tables = {
            "Claims": [
                ["Claim", "Date", "Claimant", "Kind", "Claimed", "Approved"],
                *([f"EX-{number + at}", *row] for at, row in enumerate(rows)),
            ],
            "Staff": [["Name", "Manager", "Since", "Manager before that"], *staff],
            "Rates": [["From", "One euro"], *weeks],
        }
        hiding = "Taxi" * (self.work.case.difficulty == 3)
        return self.work.workbook(f"{self.work.name} claims", tables, hiding)


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def close_expenses(case: Case) -> Job:
    """Settle last month's expense claims against their receipts, the policy's limits and what
    managers have allowed, and tag the receipts."""
    work, dice = Accounts(case), case.dice
    spans = range(35, 61, 5), range(120, 200, 10), range(15, 35, 5)
    limits, old = map(_Limits._make, zip(*(dice.sample(each, 2) for each in spans), strict=True))
    month, settled = _Month(work, limits), case.level(3, 12, 40)
    book, claims, title = month.workbook(settled), month.claims, f"{work.name} claims policy"
    receipts = {c.scan: c for c in claims if c.scan and c.story != "no receipt"}
    editions = (_rules(each, f'"{month.folder_name}"') for each in (limits, old))
    for rule in work.rulebook(title, *editions):
        work.read(rule, "The edition in force says what is paid and tagged.", File, "answer")
    rows = range(settled + 1, settled + 1 + len(claims))
    work.goals += [book.see("Claims", row, "Claimed") for row in rows]
    work.read(book.see("Staff", 6, "Since"), "It says who may lift a limit.", book.file)
    if case.difficulty > 1:
        work.read(book.see("Rates", 4, "One euro"), "Each week has its own rate.", book.file)
    for scan, line in sorted((c.scan, c.last_line) for c in claims if c.scan):
        work.read(shown("view", scan, line), "The scan shows what was paid.", scan, book.file)
    for manager in month.managers:
        theirs = [each for each in month.mails if each.sender.address == manager.address]
        work.read_mail(f"from:{manager.address}", theirs, "A manager speaks of a limit.", book.file)
    entries = [
        book.fill("Claims", row, "Approved", figure(claim.approved))
        for row, claim in zip(rows, claims, strict=True)
    ]
    if late := next((each for each in claims if each.story == "late"), None):
        work.goals.append(entries.pop(int(late is claims[0])))
        says = f"Our travel money is used up. I take back what I allowed for {late.what}."
        news = work.arrives(late.manager, "Sorry for the late notice", says, 1, File)
        work.read(gist(news), "A manager takes back an exception.", book.file)
    tags = {s: "Approved" if c.approved == c.claimed else "Review" for s, c in receipts.items()}
    full, cut = (keys(s for s in tags if tags[s] == tag) for tag in ("Approved", "Review"))
    work.goals += [*entries, Tag(full, "Approved"), Tag(cut, "Review")]
    work.dropped += [Dropped(File, dice.choice(cut))] * (case.difficulty > 1)
    where, when = f'"{book.file.name}"', f"{month.first:%B}"
    asked = case.say(
        f"Close {when}'s expenses: settle every open claim in {where} as the {title} says, "
        "receipts included. How many dollars do those claims come to, as approved?",
        f"The claims for {when} in {where} have no approved amounts yet. Deal with them and their "
        f"receipts by the {title}, and tell me the total that you approved.",
        f"Please apply the {title} to {when}'s claims in {where} and to their receipts. What is "
        "the sum that you have approved, in dollars?",
    )
    return work.job(
        asked,
        expect=[book.pattern(), *(Changed(File, s.id, tags=(tag,)) for s, tag in tags.items())],
        answer=Number(Fraction(sum(each.approved for each in claims), 100), 2),
        near_miss=[*work.goals[:-1], Tag(cut, "Approved")],
        other_way=[*work.goals[:-1], *(Tag((key,), "Review") for key in cut)],
    )
