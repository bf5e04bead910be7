"""Working out renewals from contracts and their amendments."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from pixelgym_env.tasks.hard.templates.sales.planting import SalesOffice, as_sender
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, Company, Deal
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.expectations import ANYTHING, Changed
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import Planter, counting, listing, spoken
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Bait, Dropped

_EASY = ("seats", "unsigned")
_MEDIUM = ("seats capped", "unsigned monthly", "cancelled", "late frozen")
_ALWAYS = (
    *("seats capped", "unsigned monthly", "cancelled", "cancelled seats", "late", "leaves"),
    *("extended frozen", "grumbled", "misfiled", "seats conditional", "sister"),
)
_RARE = (
    *("seats revoked", "price hoped", "relented monthly", "loose-cap seats price", "thawed"),
    *("conditional", "cancelled clerical", "misfiled capped", "notice", "clerical price"),
)
_USUAL = ("", "clerical", "clerical monthly", "seats")
"""What is special about each account, at each level."""
_AMENDMENTS = ("seats", "price", "extended", "unsigned", "revoked", "late", "misfiled", "notice")
_FREEZE = "that the price per seat will not go up at the next renewal"
_PROMISES = {
    **dict.fromkeys(("frozen", "thawed"), f"I gave them my word {_FREEZE}."),
    "hoped": f"I told them {_FREEZE}.",
    "conditional": f"I promised {_FREEZE}, if they then have {{seats}} seats or more.",
    "sister": f"I promised {_FREEZE}, neither for them nor for their sister firm {{sister}}.",
}
_CLERICAL = (
    "Invoices go to the customer's accounts office from now on.",
    "Support is open until six in the evening.",
    "The customer may name 2 more administrators, at no charge.",
    "Either side may send letters by courier.",
)
_VISITS = (
    "They are pleased with the new release.",
    "They asked about our other products. I promised them a brochure.",
    "Their new starters would like a training day.",
    "They showed me round the new office.",
)
_CHATTER = (
    "Could you send a copy of our last invoice? Ours has gone astray.",
    "We have had a good year with the product, and I thought that you would like to know.",
    "Our auditors may ask you to confirm the contract. Please help them if they do.",
)


@dataclass
class _Account:
    firm: Company
    signer: Contact
    deal: Deal
    seats: int
    price: int
    """For a seat and a year."""
    ends: date
    notice: int
    """In days."""
    uplift: int
    is_cancelled: bool = False
    is_late: bool = False
    """Whether news of the account comes in during the job."""
    papers: list[File] = field(default_factory=list)

    def offer_day(self, lead: int) -> date:
        day = self.ends - timedelta(self.notice + lead)
        return day - timedelta(max(day.weekday() - 4, 0))

    @property
    def value(self) -> int:
        return self.seats * self.price * (100 + self.uplift) // 100


def _rules(folder: str, director: Person, uplift: int, lead: int) -> list[str]:
    return [
        f'The contracts are in "{folder}" in Documents, or in a folder inside it. Amendments '
        "apply in the order of their numbers, but only those that both sides have signed.",
        f"The renewal value is a year's price for all seats, raised by {uplift}%, or by the "
        "contract's own limit if that is lower.",
        f"There is no rise if {director.name} has promised so in an activity on the page of one of "
        "these companies in the CRM, and the promise still holds. Nobody else can promise that.",
        f"The offer is due {lead} days before the last day for notice, which is the end date less "
        "the notice period. If that is a Saturday or a Sunday, it is due on the Friday before.",
        "If the person who signed a contract has given notice by mail, and has not taken it back, "
        "enter 0 as the value, leave the date empty, and mark the renewal deal in the CRM as Lost, "
        "for any reason. Leave all other deals as they are.",
        "If news comes in while you work, put right what you have already done.",
    ]


class _Renewals(SalesOffice):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice, self.director, self.manager = self.dice, self.team[0], self.team[1]
        self.uplift, old_uplift = dice.sample(range(5, 10), 2)
        self.lead, old_lead = dice.sample((10, 15, 20, 30), 2)
        with self.planting(Stage) as stage:
            self.folder = stage.subfolder(DOCUMENTS, f"{self.word} contracts")
            self.tray = stage.subfolder(self.folder.id, "To be filed") if self.is_long else None
        self.rules = self.rulebook(
            "Renewal playbook",
            _rules(self.folder.name, self.director, self.uplift, self.lead),
            _rules(self.folder.name, self.director, old_uplift, old_lead),
        )
        self.facts: list[tuple[See, str]] = []
        self.letters: list[tuple[Person, str]] = []
        """What comes in late, with the amendments in `self.signed`."""
        self.signed: list[tuple[File, See]] = []
        self.accounts: list[_Account] = []
        kinds = [*case.level(_EASY, _MEDIUM, ())] or self.cases(_ALWAYS, _RARE, _USUAL, 26)
        # A plain account comes first, to be the sister of another.
        for kind in ["", *kinds[:-1]] if self.is_long else kinds:
            self.accounts.append(self._account(kind.split()))
        self.accounts.sort(key=lambda each: each.firm.name)

    def _account(self, traits: list[str]) -> _Account:
        dice, ends = self.dice, self.today + timedelta(self.dice.between(130, 200))
        seats, price = 10 * dice.between(4, 30), 60 * dice.between(3, 14)
        with self.planting(Planter) as crm:
            firm = crm.company(tier="Customer", owner=self.manager.id)
            signer, name = crm.contact(firm), f"{firm.name.split()[0]} renewal"
            fields = {"name": name, "owner": self.manager.id, "amount": None, "closes": ends}
            deal = crm.deal(firm, signer, stage="Prospect", **fields)
        notice = dice.choice((28, 42, 45, 56, 60, 90))
        account = _Account(firm, signer, deal, seats, price, ends, notice, self.uplift)
        self._contract(account, traits)
        for trait in traits:
            if trait in (*_AMENDMENTS, "clerical"):
                self._amend(account, trait, seats)
            elif trait in _PROMISES:
                self._promise(account, trait, seats)
            elif trait in ("cancelled", "relented", "grumbled", "leaves"):
                self._give_notice(account, trait)
        if self.is_long and not {*traits} & {*_PROMISES}:
            author, age = dice.choice((self.director, self.manager)), dice.between(5, 90)
            fact = self.log(
                firm, "Lunch", self.wording(_VISITS), age, type="Meeting", owner=author.id
            )
            self.facts.append((fact, "An activity may hold a promise."))
        if self.is_long and not traits and dice.chance(0.8):
            says = self.wording(_CHATTER)
            message = self.mail(as_sender(signer), "", says, dice.between(1, 14))
            self.facts.append((see(message, says), "A signer's message may give notice."))
        return account

    def _paper(self, account: _Account, title: str, terms: str, trait: str = "") -> File:
        theirs = account.signer.name if trait != "unsigned" else "________"
        signatures = f"Signed for us: {self.manager.name}\nSigned for the customer: {theirs}"
        name, age = f"{account.firm.name} {title}.pdf", 200 - 60 * len(account.papers)
        folder = self.tray if self.tray and trait == "misfiled" else self.folder
        account.papers.append(self.paper(folder.id, name, f"{terms}\n{signatures}", age))
        return account.papers[-1]

    def _contract(self, account: _Account, traits: list[str]) -> None:
        months, unit = (1, "month") if "monthly" in traits else (12, "year")
        months, unit = (3, "quarter") if "extended" in traits else (months, unit)
        days = account.notice
        period = f"{days} days" if days % 7 else f"{days // 7} weeks"
        limit = {"capped": self.dice.between(2, 4), "loose-cap": self.dice.between(10, 12)}
        price = f"${account.price * months // 12} per seat and {unit}"
        terms = [
            f"The customer takes {account.seats} seats at {price}.",
            f"The contract ends on {spoken(account.ends)}. The notice period is {period}.",
            "Invoices are payable in 30 days. Late payment bears interest of 4%.",
        ]
        for trait in (each for each in traits if each in limit):
            terms[2] += f" No renewal may raise the price by more than {limit[trait]}%."
            account.uplift = min(account.uplift, limit[trait])
        paper = self._paper(account, "contract", "\n".join(terms))
        self.facts.append((shown("view", paper, price), "The contract gives terms and signer."))

    def _amend(self, account: _Account, trait: str, first_seats: int) -> None:
        step = 10 * self.dice.between(1, 3)
        if trait == "revoked":
            terms, account.seats = "Amendment 1 is void, as if it had never been made.", first_seats
        elif trait == "price":
            account.price -= step
            terms = f"A seat costs ${step} a year less than before."
        elif trait == "clerical":
            terms = self.wording(_CLERICAL)
        elif trait == "notice":
            account.notice += 14
            terms = "The notice period is two weeks longer than before."
        elif trait == "extended":
            account.ends += timedelta(weeks=step // 10 + 2)
            terms = f"The contract runs {step // 10 + 2} weeks longer, at no charge."
        else:
            step *= self.dice.choice((1, 1, -1))
            account.seats += step * (trait != "unsigned")
            terms = f"The customer {'adds' if step > 0 else 'hands back'} {abs(step)} seats."
        title = f"amendment {len(account.papers)}"
        preamble = f"{self.dice.choice(_CLERICAL[:2])} " * (self.is_long and trait != "clerical")
        paper = self._paper(account, title, preamble + terms, trait)
        fact = shown("view", paper, terms)
        if trait != "late":
            self.facts.append((fact, "An amendment counts if both sides have signed it."))
            return
        says = f"{account.signer.name} has just signed again. The paper is with all the others."
        self.store = self.store.put(paper := paper._replace(modified=self.store.now))
        self.letters.append((self.manager, says))
        self.signed.append((paper, fact))
        account.is_late = True

    def _promise(self, account: _Account, trait: str, first_seats: int) -> None:
        author, age = self.manager if trait == "hoped" else self.director, self.dice.between(30, 90)
        least = max(account.seats, first_seats + 10 * (account.seats == first_seats))
        sister = self.accounts[0] if trait == "sister" else account
        says = _PROMISES[trait].format(seats=least, sister=sister.firm.name)
        after = _VISITS[0]
        if trait == "thawed":
            after = "They want extra support, so we agreed to drop what I promised over lunch."
        for words, days in ((says, age), (after, age // 3)):
            fact = self.log(account.firm, "Lunch", words, days, type="Meeting", owner=author.id)
            self.facts.append((fact, "Only the director's promise stops the rise, while it holds."))
        if trait in ("frozen", "sister") or (trait == "conditional" and account.seats >= least):
            account.uplift = sister.uplift = 0

    def _give_notice(self, account: _Account, trait: str) -> None:
        sender = account.signer
        if trait == "grumbled":
            with self.planting(Planter) as crm:
                sender = crm.contact(account.firm)
        says = self.wording(
            (
                "We will let the contract of {firm} run out. Please take this as our notice.",
                "{firm} will not be carrying on with you after this term. This is final.",
                "I am writing to end the contract of {firm} at the close of its term.",
            ),
            firm=account.firm.name,
        )
        if trait == "leaves":
            account.is_cancelled = account.is_late = True
            self.letters += [(as_sender(sender), says), self.aside(self.director)]
            return
        message = self.mail(as_sender(sender), "", says, self.dice.between(5, 12))
        if trait == "relented":
            says = "The board has overruled me. Please treat my last message as never sent."
            message = self.mail(as_sender(sender), "", says, 2, after=message)
        self.facts.append((see(message, says), "Only the signer's last word gives notice."))
        account.is_cancelled = trait == "cancelled"
        if trait == "grumbled":
            key, lose = account.deal.id, Update.of(account.deal, stage=LOST, reason="Timing")
            self.bait = Bait(
                see(message, says),
                [lose],
                lambda store: any(d.id == key and d.stage == LOST for d in store[Deal]),
            )

    def read_the_papers(self, book: Workbook) -> None:
        for rule in self.rules:
            self.read(rule, "The edition in force sets the rise and the lead time.", book.file)
        self.goals.append(book.see("Renewals", len(self.accounts), 0))
        lost = [each.deal for each in self.accounts if each.is_cancelled]
        for app in ("files", "mail", "crm"):
            if app == "crm" and self.case.difficulty > 1:
                self.goals.append(counting(listing(Company, ("owner", "is", self.manager.id))))
            for fact, why in self.facts:
                if fact.app == app:
                    self.read(fact, why, book.file, *lost * (app == "mail"))

    def _settle(self, book: Workbook, is_late: bool) -> None:
        rows = [(n, a) for n, a in enumerate(self.accounts, 1) if a.is_late == is_late]
        values = [
            book.fill("Renewals", n, 1, str(0 if a.is_cancelled else a.value)) for n, a in rows
        ]
        days = [
            book.fill("Renewals", n, 2, str(a.offer_day(self.lead)))
            for n, a in rows
            if not a.is_cancelled
        ]
        if lost := [a.deal for _, a in rows if a.is_cancelled]:
            self.goals.append(Update.of(*lost, stage=LOST, reason="Timing"))
        self.goals += [*values, *days]
        self.expect += [Changed(Deal, deal.id, stage=LOST, reason=ANYTHING) for deal in lost]

    def fill_in(self, book: Workbook) -> None:
        self._settle(book, False)
        if self.letters:
            lost = [each.deal for each in self.accounts if each.is_cancelled]
            after, papers = len(self.expect) + self.is_long, [paper for paper, _ in self.signed]
            facts = self.news(self.letters, after, Deal, File, files=papers)
            for fact in (*facts, *(fact for _, fact in self.signed)):
                self.read(fact, "Late news may change an account.", book.file, *lost)
            self._settle(book, True)
        if self.is_long:
            self.dropped += [Dropped(Deal, self.expect[1].id), Dropped(File, book.file.id)]
        self.expect.append(book.pattern())


@template(
    *("finding-the-way", "several-sources", "changing-world", "silent-failure", "restraint"),
    "memory",
    held_out=True,
)
def prepare_renewals(case: Case) -> Job:
    """Work out each customer's renewal value and offer date from the contracts, their signed
    amendments, promises in the CRM and notices in the mail."""
    work = _Renewals(case)
    rows = [("Customer", "Renewal value", "Offer due"), *((a.firm.name,) for a in work.accounts)]
    book = Workbook(work, f"{work.word} renewals", {"Renewals": rows})
    work.read_the_papers(book)
    work.fill_in(book)
    name = book.file.name
    asked = case.say(
        f'Prepare the renewals in "{name}" as our Renewal playbook says: each customer needs a '
        "value in dollars and the date on which the offer is due.",
        f'Please fill in the values and offer dates in "{name}", and do whatever else the document '
        "Renewal playbook asks for those customers.",
        f'The customers in "{name}" are coming up for renewal. Follow the Renewal playbook on the '
        "drive for each of them, and complete the sheet.",
    )
    return work.finished(asked)
