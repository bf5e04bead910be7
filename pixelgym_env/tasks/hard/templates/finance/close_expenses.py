"""Settling a month's expense claims against receipts, limits and what managers have allowed."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.finance.accounts import (
    LEAVE_THE_REST,
    PUT_RIGHT,
    Accounts,
    figure,
    money,
)
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.files.commands import Tag
from pixelgym_env.tasks.office.apps.mail.records import Attachment, Message
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import keys, shown
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.twists import Dropped

_STORIES = ("exact", "extras", "allowed", "modest", "late", "euros", "quote", "wrong manager")
"""What is special about each claim. A lower level takes fewer of them."""
_ALWAYS = (*_STORIES, "fair", "fair", "fair", "not theirs", "refund", "misfiled", "mailed")
_RARE = (
    *("withdrawn", "relented", "partly", "namesake", "small", "euros over", "inflated"),
    *("extras", "refund", "misfiled"),
)
_USUAL = ("exact", "exact", "exact", "fare")
_FAIR = ("fair", "not theirs")
_FOOTERS = (
    "Thank you. We hope to see you again soon.",
    "Show this slip for $5 off your next visit.",
    "Prices include tax. Please keep this slip.",
    "Handwritten: collected 12 loyalty points.",
)
_REFUNDS = ("Handwritten: ${} given back in cash for the wait.", "Put back on the card: ${}.")
_FAIR_EXTRA = 20, 3
"""What a night may cost above the limit during the trade fair: at first, and in the end."""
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

    def manager_on(self, day: date) -> Person:
        return self.manager if day >= self.since else self.before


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
        return self.who.manager_on(self.day)

    @property
    def what(self) -> str:
        noun = "stay" if self.kind == "Hotel" else "dinner"
        return f"{self.who.person.name}'s {noun} of {self.day.day} {self.day:%B}"


def _rules(limits: _Limits, folder: str) -> list[str]:
    return [
        "This edition holds for every open claim, whatever its date. Enter in Approved, in "
        f"dollars, what each of them is paid. {LEAVE_THE_REST}",
        f"A claim's receipt is the scan with its claimant's name and its date. It is in {folder} "
        "or a folder inside that, unless the claimant has mailed it. A scan that shows no payment "
        "is no receipt.",
        f"A claim without a receipt is paid 0, unless it is for ${limits.small} or less: then it "
        "is paid as claimed.",
        "Start from the receipt's total, and take off alcoholic drinks, entertainment, spa or "
        "sauna charges, and money that it says was returned. Convert euros at the rate that held "
        "on the claim's date (sheet Rates).",
        f"What remains is limited to ${limits.meal} a diner for a meal, and ${limits.hotel} a "
        "night for a hotel. Taxis have no limit. Nobody is ever paid more than they claimed.",
        "A limit can be lifted or raised only by whoever managed the claimant on the claim's date "
        "(sheet Staff). Managers do this by mail, and their latest word on a claim stands.",
        "In Files, tag a receipt Approved if its claim is paid in full, and Review if it is paid "
        f"less. Other scans get no tag, and mailed ones stay in Mail. {PUT_RIGHT}",
    ]


class _Month:
    """Last month's claims, with their scans and the mail about them."""

    def __init__(self, work: Accounts, limits: _Limits) -> None:
        self.work, self.dice, self.limits = work, work.dice, limits
        dice, stories = work.dice, [*_STORIES[: work.case.level(3, 8, 0)]]
        stories = stories or work.cases(_ALWAYS, _RARE, _USUAL, 42)
        self.first = (work.today.replace(day=1) - timedelta(1)).replace(day=1)
        self.folder_name = f"{work.name} scans"
        self.folder = work.subfolder(self.folder_name)
        self.inner = work.subfolder("Handed in late", self.folder) if work.is_long else 0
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
        self.mailed: list[tuple[Message, str]] = []
        self._numbers = dice.sample(range(1100, 1190), len(stories))
        days, start = [self.first + timedelta(each) for each in range(23)], dice.between(3, 18)
        self.fair, days = days[start : start + 4], days[:start] + days[start + 4 :]
        bosses = Counter(who.manager_on(day) for who in self.staff for day in self.fair)
        self.host = bosses.most_common(1)[0][0]
        """The manager who raises the limit for the days of the trade fair."""
        # Namesakes never claim for the same day, so that a scan belongs to one claim at most.
        self._slots = dice.sample([(pair, day) for pair in range(3) for day in days])
        self._stays = dice.sample([(who, day) for who in self.staff for day in self.fair])
        self.claims = sorted(map(self._claim, stories), key=lambda each: each.day)

    def _claim(self, story: str) -> _Claim:
        dice, small = self.dice, 100 * self.limits.small
        is_taxi = story in ("small", "namesake", "modest", "fare")
        if story in _FAIR:
            self._stays.sort(
                key=lambda s: (s[0].manager_on(s[1]) == self.host) == (story == "fair")
            )
            claim = _Claim(story, *self._stays.pop(), "Hotel")
        else:
            pair, day = self._slots.pop()
            kind = "Taxi" if is_taxi else dice.choice(("Meal", "Hotel"))
            claim = _Claim(story, self.staff[pair + 3 * dice.below(2)], day, kind)
        if not is_taxi:
            self._itemise(claim)
            return claim
        fare = small if story == "small" else small + 10 * dice.between(12, 90)
        claim.claimed = fare - 100 * (story == "modest")
        claim.approved = claim.claimed * (story != "namesake")
        name = self.staff[self.staff.index(claim.who) - 3 * (story == "namesake")].person.name
        if story != "small":
            lines = [
                f"Passenger: {name}",
                day_text(claim.day),
                f"Total {money(fare)}, paid by card",
            ]
            self._scan(claim, ["Taxi to the station", *lines], story != "namesake")
        return claim

    def _itemise(self, claim: _Claim) -> None:
        dice, story, count = self.dice, claim.story, self.dice.between(2, 4)
        is_meal, is_euros = claim.kind == "Meal", story.startswith("euros")
        limit = count * (self.limits.meal if is_meal else self.limits.hotel)
        rate, sign = (self.rates[(claim.day.day - 1) // 7], "EUR ") if is_euros else (100, "$")
        spent = (
            limit + dice.between(14, 40)
            if story in (*_OVER, *_FAIR)
            else limit - dice.between(1, 6)
        )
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
        ceiling += 100 * count * _FAIR_EXTRA[1] * (story in _FAIR and claim.manager == self.host)
        back = dice.between(6, 19) * (story == "refund")
        claim.approved = min((spent - back) * rate, ceiling or claim.claimed) * (story != "quote")
        end = "due on the day" if story == "quote" else dice.choice(("paid by card", "paid"))
        lines = [f"Guest: {claim.who.person.name}", day_text(claim.day)]
        lines += [f"{name}: {money(100 * price, sign)}" for name, price in items]
        lines.append(f"Total {money(100 * total, sign)}, {end}")
        footers = {"refund": dice.choice(_REFUNDS).format(back), "quote": "We look forward to it."}
        self._scan(claim, lines, story != "quote", footers.get(story, ""))

    def _scan(self, claim: _Claim, lines: list[str], is_receipt: bool, footer: str = "") -> None:
        work, name = self.work, f"Scan {self._numbers.pop()}.pdf"
        lines += [footer or self.dice.choice(_FOOTERS)] * work.is_long
        claim.last_line, text = lines[-1], "\n".join(lines)
        if claim.story == "mailed":
            says, paper = (
                "The folder would not open, so here is my scan.",
                Attachment(name, 48_000, text),
            )
            mail = work.mail(claim.who.person, "", says, 2, attachments=(paper,))
            self.mailed.append((mail, claim.last_line))
            return
        folder = self.inner if claim.story == "misfiled" else self.folder
        claim.scan = work.paper(folder, name, text)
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

    def allow_for_the_fair(self) -> None:
        work, (first, *_, last) = self.work, self.fair
        says = f"The trade fair drove prices up. For my people's stays dated {first.day} to "
        says += f"{last.day} {last:%B}, allow ${_FAIR_EXTRA[0]} a night on top of the limit."
        self.mails.append(work.mail(self.host, "", says, (work.today - last).days - 1))
        for manager in self.managers * 2:
            says = work.aside(manager)[1]
            self.mails.append(work.mail(manager, "", says, self.dice.between(1, 25)))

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


def _settle(work: Accounts, month: _Month, book: Workbook, rows: range) -> dict[File, str]:
    """The oracle does what no late mail bears on, and then the rest. Returns the tags."""
    claims = month.claims
    entries = [
        (claim, book.fill("Claims", row, "Approved", figure(claim.approved)))
        for row, claim in zip(rows, claims, strict=True)
    ]
    receipts = {c.scan: c for c in claims if c.scan and c.story != "no receipt"}
    tags = {s: "Approved" if c.approved == c.claimed else "Review" for s, c in receipts.items()}

    def do(is_late: bool) -> list[File]:
        work.goals += [entry for claim, entry in entries if (claim.story in changed) == is_late]
        scans = [s for s, claim in receipts.items() if (claim.story in changed) == is_late]
        for folder, tag in sorted({(each.parent, tags[each]) for each in scans}):
            work.goals.append(
                Tag(keys(s for s in scans if (s.parent, tags[s]) == (folder, tag)), tag)
            )
        return scans

    changed = ("late", *_FAIR)
    done = do(False)
    if late := next((each for each in claims if each.story == "late"), None):
        says = f"Our travel money is used up. I take back what I allowed for {late.what}."
        letters = [(late.manager, says)]
        if work.is_long:
            says = "What I allowed for the trade fair was too much. "
            says += f"Make it ${_FAIR_EXTRA[1]} a night on top of the limit."
            letters += [(month.host, says), work.aside(month.staff[0].person)]
        for fact in work.news(letters, len(done) + 1 if work.is_long else 1, File):
            work.read(fact, "Late mail may take back an exception.", File, "answer")
        do(True)
        work.dropped += [Dropped(File, done[-2].id)]
    work.dropped += [Dropped(File, book.file.id)] * work.is_long
    return tags


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def close_expenses(case: Case) -> Job:
    """Settle last month's expense claims against their receipts, the policy's limits and what
    managers have allowed, and tag the receipts."""
    work, dice = Accounts(case), case.dice
    spans = range(35, 61, 5), range(120, 200, 10), range(15, 35, 5)
    limits, old = map(_Limits._make, zip(*(dice.sample(each, 2) for each in spans), strict=True))
    month, settled = _Month(work, limits), case.level(3, 12, 20)
    if work.is_long:
        month.allow_for_the_fair()
    book, claims, title = month.workbook(settled), month.claims, f"{work.name} claims policy"
    editions = (_rules(each, f'"{month.folder_name}"') for each in (limits, old))
    for rule in work.rulebook(title, *editions):
        work.read(rule, "The edition in force says what is paid and tagged.", File, "answer")
    rows = range(settled + 1, settled + 1 + len(claims))
    work.goals += [book.see("Claims", row, "Claimed") for row in rows]
    work.read(book.see("Staff", 6, "Since"), "It says who may lift a limit.", book.file)
    if case.difficulty > 1:
        work.read(book.see("Rates", 4, "One euro"), "Each week has its own rate.", book.file)
    scans = [(c.scan, c.last_line) for c in claims if c.scan]
    for scan, line in sorted(scans, key=lambda each: (each[0].parent, each[0].name)):
        work.read(shown("view", scan, line), "The scan shows what was paid.", scan, book.file)
    for mail, line in month.mailed:
        work.search_from(mail.sender)
        work.read(See("mail", mail.attachments[0], line), "A receipt came by mail.", book.file)
    for manager in month.managers:
        theirs = [each for each in month.mails if each.sender.address == manager.address]
        work.read_mail(manager, theirs, "A manager may speak of a limit.", book.file)
    tags, last = _settle(work, month, book, rows), work.goals[-1]
    assert isinstance(last, Tag)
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
        near_miss=[*work.goals[:-1], Tag(last.keys, "Urgent")],
        other_way=[*work.goals[:-1], *(Tag((key,), last.tag) for key in last.keys)],
    )
