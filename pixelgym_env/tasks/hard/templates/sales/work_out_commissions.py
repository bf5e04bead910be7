"""Working out a quarter's commissions from the won deals and a chart of quotas."""

from collections.abc import Mapping
from datetime import date, timedelta
from fractions import Fraction
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.templates.sales.planting import SalesOffice
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, WON, Company, Deal
from pixelgym_env.tasks.office.apps.slides import designs
from pixelgym_env.tasks.office.apps.slides.deck import At, Slide, Theme
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import Planter, listing, row, spoken
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Dropped

_EASY = ("plain reseller", "plain early")
_MEDIUM = ("first reseller late", "shared plain early", "refunded plain lost")
_ALWAYS = (
    *("first", "last", "early", "late", "lost", "shared", "reshared", "refunded", "refunded"),
    *("reseller-refunded", "brokered", "brokered", "brokered", "signed sooner", "signed later"),
    *("newly refunded", "repaired", "refunded"),
)
_RARE = (
    *("unshared", "thanked", "unrefunded", "rumoured", "shared", "early", "signed sooner"),
    *("signed later", "refunded", "lost"),
)
"""The kinds of deal at each level: by seller, or at level 3 for all six together."""
_UNCOUNTED = ("early", "late", "lost", "signed later")
_REMARKS = (
    "{name} came along to the last meeting, and enjoyed it.",
    "They haggled over 10% to the very end.",
    "I must thank {name} for lending me the projector.",
    "Their buyer would like to see next year's range.",
)
_SHARES = (
    "{name} did the groundwork, so we agreed on {share}% of the credit for that.",
    "Could not have closed it alone. {share}% of this one goes to {name}.",
    "I keep {rest}% of the credit, and {name} has the remainder.",
)
_STEP, _POINTS = 10_000, 25
"""A quota is a multiple of this many dollars, which are this many points of its bar."""


class _Terms(NamedTuple):
    """Percentages, but for the bonus."""

    reseller: int
    base: int
    above: int
    bonus: int


def _rules(terms: _Terms, controller: Person, deck: str) -> list[str]:
    return [
        "A seller's credit comes from the deals that they own in the CRM and that were won in the "
        "quarter. Go by the close date, unless a deal's activities give another day of signing. "
        "Quarters follow the calendar year.",
        f"Whatever {controller.name} says of deals by mail overrides the CRM. Lower a deal's "
        "Amount there by any refund that such mail confirms, and change nothing else in the CRM. "
        "If news comes in while you work, put right what you have already done.",
        f"If a deal's source is Reseller, {terms.reseller}% of its amount, after any refund, "
        "counts. Of any other deal, all of it counts.",
        "If the activities on a deal give a colleague a share, that part of what counts is the "
        "colleague's credit, and not the owner's. The latest word on a share holds.",
        f'Quotas are multiples of $10,000, and are charted in the deck "{deck}". Its speaker '
        "notes hold any later changes.",
        f"Commission is {terms.base}% of the credit up to the quota, and {terms.above}% of any "
        "credit above the quota.",
        f"Whoever reaches the highest percentage of their quota gets ${terms.bonus:,} more.",
    ]


def _chart(title: str, quotas: Mapping[Person, int]) -> Slide:
    """Bars without figures, against a line for every $20,000."""
    shapes = []
    for steps in range(0, 13, 2):
        y = designs.BASELINE - steps * _POINTS
        shapes.append(designs.figure("line", (110, y, 790, 0), designs.RULE))
        shapes.append(designs.label((20, y - 20, 90, 40), f"${steps * 10}k", 18))
    width = 790 // len(quotas)
    for at, (person, quota) in enumerate(quotas.items()):
        x, h = 110 + at * width, quota // _STEP * _POINTS
        bar = x + width // 2 - 35, designs.BASELINE - h, 70, h
        shapes.append(designs.figure("rectangle", bar, Theme().strong))
        shapes.append(designs.label((x, designs.BASELINE + 2, width, 72), person.name, 18))
    return designs.titled(title, *shapes)


class _Commissions(SalesOffice):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice, scripts = self.dice, [each.split() for each in case.level(_EASY, _MEDIUM, ())]
        if self.is_long:
            kinds = dice.sample(self.cases(_ALWAYS, _RARE, ("plain", "small", "reseller"), 48))
            scripts = [kinds[at::6] for at in range(6)]
        self.controller, self.gossip, *rest = self.team
        self.sellers, self.title = rest[: len(scripts)], f"{self.word} quotas"
        self.last = date(self.today.year, (self.today.month - 1) // 3 * 3 + 1, 1) - timedelta(1)
        self.first, self.quarter = (
            date(self.last.year, self.last.month - 2, 1),
            self.last.month // 3,
        )
        options = (50, 60, 70, 80), (3, 4, 5, 6), (8, 9, 11, 12), (500, 750, 1200, 1500)
        self.terms, old = map(_Terms._make, zip(*(dice.sample(o, 2) for o in options), strict=True))
        self.rules = self.rulebook(
            "Commission plan",
            _rules(self.terms, self.controller, self.title),
            _rules(old, self.controller, self.title),
        )
        self.credit = dict.fromkeys(self.sellers, 0)
        self.facts: list[tuple[See, str]] = []
        self.firms = [*self.store[Company]]
        self.refunds: dict[Deal, int] = {}
        self.letters: list[tuple[Person, str]] = []
        self.late: list[Deal] = []
        """The deals on which the late `letters` bear."""
        self.brokered = self._broker() if self.is_long else self.firms[0]
        for seller, script in zip(self.sellers, dice.sample(scripts), strict=True):
            deals = {self._deal(seller, kind): kind for kind in script}
            theirs = listing(Deal, ("owner", "is", seller.id))
            why = "The seller's list gives each deal's amount, stage and close date."
            self.facts += [(row(theirs, d, f"${d.amount:,}"), why) for d in deals]
            for deal, kind in deals.items():
                if kind not in _UNCOUNTED:
                    self._count(seller, deal, kind)
                if self.is_long and kind != "lost" and not kind.endswith(("shared", "thanked")):
                    self._remark(seller, deal, kind)

    def _broker(self) -> Company:
        """Plant a customer whose deals all came through a reseller, whatever their source says."""
        with self.planting(Planter) as crm:
            firm = crm.company(tier="Customer")
        says = f"I have learnt that all our business with {firm.name} came through a reseller."
        for words in (says, *(self.aside(self.controller)[1] for _ in range(3))):
            message = self.mail(self.controller, "", words, self.dice.between(1, 12))
            self.facts.append((see(message, words), "The controller's mail overrides the CRM."))
        return firm

    def _remark(self, seller: Person, deal: Deal, kind: str) -> None:
        other = self.dice.choice([each for each in self.sellers if each != seller])
        says, closes = self.wording(_REMARKS, name=other.name), deal.closes or self.today
        if kind.startswith("signed"):
            day = self.last + timedelta(1 if kind == "signed later" else -2)
            says, closes = f"Their signature is dated {spoken(day)}.", max(day, closes)
        fact = self.log(deal, "Wrap-up", says, (self.today - closes).days)
        self.facts.append((fact, "An activity may give a share, or the day of signing."))

    def _deal(self, seller: Person, kind: str) -> Deal:
        dice, day = self.dice, timedelta(1)
        edges = {"first": self.first, "last": self.last}
        edges |= {"early": self.first - day, "late": self.last + day}
        edges |= {"signed sooner": self.last + day, "signed later": self.last - day}
        least, most = (3, 9) if kind == "small" else (8, 19) if self.is_long else (14, 34)
        with self.planting(Planter) as crm:
            return crm.deal(
                self.brokered if kind == "brokered" else dice.choice(self.firms),
                owner=seller.id,
                stage=LOST if kind == "lost" else WON,
                amount=1000 * dice.between(least, most),
                closes=edges.get(kind, self.first + day * dice.between(5, 80)),
                source="Reseller" if "reseller" in kind else dice.choice(("Referral", "Website")),
            )

    def _count(self, seller: Person, deal: Deal, kind: str) -> None:
        counts = (deal.amount or 0) - self._refund(deal, kind)
        if deal.source == "Reseller" or kind == "brokered":
            counts = counts * self.terms.reseller // 100
        self.facts.append((self.field(deal, "source"), "A reseller's deal counts in part."))
        colleague = self.dice.choice([each for each in self.sellers if each != seller])
        share = counts * self._share(deal, kind, colleague) // 100
        self.credit[seller] += counts - share
        self.credit[colleague] += share

    def _refund(self, deal: Deal, kind: str) -> int:
        if not kind.endswith(("refunded", "rumoured", "repaired")):
            return 0
        refund, subject = 1000 * self.dice.between(2, 7), "" if self.is_long else "A refund"
        sender = self.gossip if kind == "rumoured" else self.controller
        says = f"We are paying ${refund:,} back to the customer on {deal.name}."
        if kind not in ("unrefunded", "rumoured", "repaired"):
            self.refunds[deal] = refund
        if kind == "newly refunded":
            self.letters.append((sender, says))
            self.late.append(deal)
            return refund
        message = self.mail(sender, subject, says, self.dice.between(3, 6))
        if kind == "repaired":
            firm = self.store[Company][deal.company].name
            news = f"{firm} will take a repair instead, so no money goes back on {deal.name}."
            self.letters += [(sender, news), self.aside(self.gossip)]
        if kind == "unrefunded":
            says = "They have accepted a repair instead, so no money goes back after all."
            message = self.mail(sender, "", says, 1, after=message)
        self.facts.append((see(message, says), "Only the controller's last word makes a refund."))
        return self.refunds.get(deal, 0)

    def _share(self, deal: Deal, kind: str, colleague: Person) -> int:
        """Plant what is logged on a deal. Returns the colleague's percentage."""
        if not kind.endswith(("shared", "thanked")):
            return 0
        share, other = self.dice.sample((10, 20, 30, 40), 2)
        age = (self.today - (deal.closes or self.today)).days
        says = self.wording(_SHARES, name=colleague.name, share=share, rest=100 - share)
        if kind == "thanked":
            says, share = f"{colleague.name} asked for {share}% of the credit. I said no.", 0
        fact = self.log(deal, "Wrap-up", says, age)
        if kind == "unshared":
            fact, share = self.log(deal, "Wrap-up", "The split is off. It is all mine.", age - 3), 0
        if kind == "reshared":
            says, share = f"We talked again, and made it {other}% for {colleague.first}.", other
            fact = self.log(deal, "Wrap-up", says, age - 3)
        self.facts.append((fact, "The deal's latest activity says who shares its credit."))
        return share

    def plant_quotas(self) -> dict[Person, int]:
        """Returns the quotas in force. No two sellers reach the same percentage of theirs."""
        dice, quotas = self.dice, dict[Person, int]()
        for seller, credit in self.credit.items():
            taken = {Fraction(self.credit[each], quota) for each, quota in quotas.items()}
            options = [n * _STEP for n in range(2, 11) if Fraction(credit, n * _STEP) not in taken]
            quotas[seller] = dice.choice(sorted(options, key=lambda q: abs(q + _STEP - credit))[:3])
        slides, eased = [], self.sellers[-1]
        for quarter in range(1, 5):
            drawn = {each: _STEP * dice.between(3, 11) for each in dice.sample(self.sellers)}
            notes = "No changes."
            if quarter == self.quarter:
                drawn |= quotas
                if self.case.difficulty > 1:
                    drawn[eased] += 2 * _STEP
                    notes = f"Agreed since: {eased.name}'s quota is $20,000 lower than charted."
            slides.append(_chart(f"Q{quarter} {self.last.year}", drawn)._replace(notes=notes))
        at = At(self.deck(self.title, "Targets by quarter", slides).id, self.quarter + 1)
        chart = slides[self.quarter - 1]
        self.facts.append((See("slides", at, chart.title), "The bars give the quotas."))
        self.facts.append((See("slides", at.notes, chart.notes), "The notes may change a quota."))
        return quotas

    def book_refunds(self, book: Workbook) -> None:
        """The oracle lowers the amounts, and at level 3 hears of two more changes as it ends."""
        for deal in sorted(self.refunds, key=lambda each: each in self.late):
            if deal in self.late:
                for fact in self.news(self.letters, len(self.refunds) - 1, Deal):
                    self.read(fact, "Late mail may make or undo a refund.", Deal, book.file)
            amount = (deal.amount or 0) - self.refunds[deal]
            self.goals.append(Update.of(deal, amount=amount))
            self.expect.append(Changed(Deal, deal.id, amount=amount))
        if self.is_long:
            early = [each for each in self.refunds if each not in self.late]
            self.dropped += [Dropped(Deal, early[-1].id), Dropped(File, book.file.id)]

    def commissions(self, quotas: Mapping[Person, int]) -> dict[Person, int]:
        terms, best = self.terms, max(quotas, key=lambda p: Fraction(self.credit[p], quotas[p]))
        pay = {}
        for seller, credit in self.credit.items():
            within = min(credit, quotas[seller])
            earned = (within * terms.base + (credit - within) * terms.above) // 100
            pay[seller] = earned + terms.bonus * (seller == best)
        return pay


def _large_deals(home: Any) -> Any:
    return home.at(listing(Deal, ("amount", "from", 10_000), ("stage", "is", WON)))


@template(
    *("finding-the-way", "scale", "several-sources", "changing-world", "silent-failure"),
    *("precision", "memory"),
)
def work_out_commissions(case: Case) -> Job:
    """Work out each seller's credit and commission for the last quarter, from won deals, shares,
    refunds and a chart of quotas."""
    work = _Commissions(case)
    pay, sellers = work.commissions(work.plant_quotas()), sorted(work.sellers, key=lambda p: p.last)
    quarter = f"Q{work.quarter} {work.last.year}"
    rows = [("Seller", "Credit", "Commission"), *((each.name,) for each in sellers)]
    book = Workbook(work, f"{work.word} commissions", {quarter: rows})
    for rule in work.rules:
        work.read(rule, "The edition in force sets the rates and the bonus.", book.file, Deal)
    work.goals.append(book.see(quarter, len(sellers), 0))
    for app in ("slides", "mail", "crm"):
        if app == "mail" and case.difficulty > 1:
            work.search_from(work.controller)
        for fact, why in work.facts:
            if fact.app == app:
                work.read(fact, why, book.file)
    work.book_refunds(book)
    entries = [
        book.fill(quarter, at, column, str(figures[seller]))
        for column, figures in enumerate((work.credit, pay), 1)
        for at, seller in enumerate(sellers, 1)
    ]
    work.goals += entries
    work.expect.append(book.pattern())
    name = book.file.name
    asked = case.say(
        f"Work out the commissions for {quarter}, and do all that our Commission plan says. Enter "
        f'the credit and the commission of each seller in "{name}", in dollars and with any bonus.',
        f'Payroll is waiting for "{name}". Fill in the credit and commission of every seller for '
        f"{quarter}, bonus included, and do whatever else the document Commission plan says.",
        f'What has each seller in "{name}" earned in {quarter}? Complete both columns, and do all '
        "else that the Commission plan on the drive asks. The commission includes any bonus.",
    )
    return work.finished(asked, routes={"crm": _large_deals} if case.difficulty == 3 else {})
