"""Bringing a colleague's deals up to date, from what their customers have said."""

from datetime import timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.sales.planting import SalesOffice, as_sender
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, WON, Deal
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.crm.planting import Planter, counting, listing
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Dropped

_QUALIFIED, _PROPOSAL, _NEGOTIATION = "Qualified", "Proposal", "Negotiation"
_SAYINGS = {
    _QUALIFIED: (
        "The project is on ice until next year. Come back to us then.",
        "We still want this, but not before our reorganisation is over. It has to wait.",
    ),
    _PROPOSAL: (
        "Your quote has arrived, and we are reading it.",
        "We have your offer in hand. Give us a week to go through it.",
    ),
    _NEGOTIATION: (
        "It is a yes from us. The signature should follow in a few days.",
        "Consider it won, as soon as our director is back to sign.",
        "We could live with the price, but only with sixty days to pay.",
        "Our lawyer wants the liability clause changed before anyone signs.",
    ),
    WON: (
        "The contract went back to you this morning with both signatures.",
        "No more haggling: our purchase order has been issued.",
        "Our director has put her name to the agreement.",
    ),
    LOST: (
        "Yours was a fine offer, but we have signed with another supplier.",
        "The purchase order has gone out, I am afraid to one of your rivals.",
    ),
    "amount": (
        "With the second site, the total comes to {total}.",
        "We need more units, which at your prices makes {total} in all.",
    ),
    "less": (
        "We are dropping the training, which takes {part} off the total.",
        "We need fewer licences, so the order shrinks by {part}.",
    ),
    "chat": ("Our switchboard has a new number.", "Thank you for the lunch last week."),
}
_Script = tuple[str, str]
"""A deal's stage, and then all that is said of it from the earliest, as `source:news`."""
_EASY: tuple[_Script, ...] = (
    (_PROPOSAL, "mail:Won"),
    (_QUALIFIED, "call:Negotiation"),
    (_NEGOTIATION, "call:Qualified meeting:Negotiation"),
)
_MEDIUM = (
    *_EASY[:2],
    (_PROPOSAL, "mail:Negotiation meeting:Lost"),
    (_QUALIFIED, "call:Proposal note:Won"),
    (_PROPOSAL, "call:Qualified late:Negotiation"),
    (_PROPOSAL, "mail:amount call:chat"),
)
_HARD = (
    *_MEDIUM,
    (_NEGOTIATION, "mail:Qualified call:Negotiation"),
    (_NEGOTIATION, "call:amount mail:less bystander:amount"),
    (_PROPOSAL, "call:Negotiation bystander:Lost"),
    (_NEGOTIATION, "meeting:Qualified hearsay:Won"),
    (_PROPOSAL, "call:amount meeting:less mail:Won"),
    (_PROPOSAL, "meeting:Negotiation mail:Qualified call:chat"),
    (_QUALIFIED, "mail:Proposal guest:Negotiation"),
    (_NEGOTIATION, "mail:Negotiation call:Won mail:chat"),
)
_FIELDS = ("stage", "amount", "reason")
_WITHOUT_A_SAY = ("note", "bystander", "hearsay", "guest")


class _Fact(NamedTuple):
    deal: Deal
    seen: See
    why: str


def _rules(negotiation: int, proposal: int) -> list[str]:
    return [
        "Only the word of a deal's own contact counts: their mail, the calls logged on the deal, "
        "and what they said in meetings, by the notes in the calendar. Notes in the CRM, hearsay "
        "and other people at the customer do not count.",
        "Go by their latest word on the stage, and apply every change of the amount in the order "
        "in which they made them. A larger or smaller order says nothing about the stage. Change "
        "nothing but stage, amount and loss reason.",
        "A deal is Won once a contract is signed or a purchase order is issued to us. It is Lost, "
        "for the reason Competitor, once they have bought elsewhere.",
        "It is in Negotiation while they argue over terms, or have agreed but not signed. It is in "
        "Proposal while they study our quote. If they put it off, it goes back to Qualified.",
        f"The forecast adds up Won deals in full, {negotiation}% of those in Negotiation and "
        f"{proposal}% of those in Proposal. Other stages count for nothing.",
    ]


class _Pipeline(SalesOffice):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.rep = self.team[0]
        high, low = self.dice.sample((60, 70, 75, 80), 2), self.dice.sample((20, 25, 30, 40), 2)
        self.weights = {WON: 100, _NEGOTIATION: high[0], _PROPOSAL: low[0]}
        self.rules = self.rulebook(
            "Forecast handbook", _rules(high[0], low[0]), _rules(high[1], low[1])
        )
        self.ages = [n for n in range(1, 17) if (self.today - timedelta(n)).weekday() < 5]
        self.facts: list[_Fact] = []
        self.late: list[_Fact] = []
        self.ends: dict[Deal, Deal] = {}
        """Each deal, and what it must become."""

    def add_deal(self, stage: str, script: str) -> None:
        dice, words = self.dice, [each.split(":") for each in script.split()]
        with self.planting(Planter) as crm:
            firm = crm.company(owner=self.rep.id)
            contact = crm.contact(firm, owner=self.rep.id)
            other = crm.contact(firm, contact, owner=self.rep.id)
            amount = 100 * dice.between(120, 780)
            deal = end = crm.deal(firm, contact, owner=self.rep.id, stage=stage, amount=amount)
        ages = sorted(dice.sample(self.ages, len(words)), reverse=True)
        for (source, news), age in zip(words, ages, strict=True):
            part = 100 * dice.between(11, 49)
            total = (end.amount or 0) + {"amount": part, "less": -part}.get(news, 0)
            says = self.wording(_SAYINGS[news], total=f"${total:,}", part=f"${part:,}")
            speaker = other if source in ("bystander", "guest") else contact
            fact = self._tell(source, deal, speaker, says, age)
            if source in _WITHOUT_A_SAY or news == "chat":
                continue
            end = end._replace(amount=total, stage=end.stage if news.islower() else news)
            what = "the amount" if news.islower() else "the stage"
            found = _Fact(deal, fact, f"The deal's own contact speaks of {what}.")
            (self.late if source == "late" else self.facts).append(found)
        self.ends[deal] = end._replace(reason="Competitor" * (end.stage == LOST))

    def _tell(self, source: str, deal: Deal, speaker: Contact, says: str, age: int) -> See:
        if source == "call":
            return self.log(deal, f"Call with {speaker.name}", f'"{says}"', age, type="Call")
        if source == "note":
            return self.log(deal, "My feeling", "As good as signed. Count it as won.", age)
        if source in ("meeting", "guest"):
            with self.planting(calendar.Plan) as plan:
                day, notes = self.today - timedelta(age), f'{speaker.name} said: "{says}"'
                return calendar.see(plan.event(f"Deal review: {deal.name}", day, notes=notes), says)
        if source == "hearsay":
            says = f"I hear that {speaker.name} has signed. You can put it down as won."
            return see(self.mail(self.team[1], deal.name, says, age), says)
        if source == "late":
            says = f"Good news: the project is back on. {says}"
            return see(self.arrives(as_sender(speaker), deal.name, says), says)
        subject = self.wording(
            ("{deal}", "Where we stand", "An update", "Your offer"), deal=deal.name
        )
        return see(self.mail(as_sender(speaker), subject, says, age), says)

    def read_the_news(self) -> None:
        for rule in self.rules[:4]:
            self.read(rule, "The handbook says whose word counts, and what it means.", Deal)
        self.read(self.rules[4], "The edition in force weights the stages.", "answer")
        theirs = listing(Deal, ("owner", "is", self.rep.id))
        starts = {
            "mail": [],
            "calendar": [calendar.search("Deal review")],
            "crm": [counting(theirs)],
        }
        for app, start in starts.items():
            self.goals += start
            for deal, fact, why in self.facts:
                if fact.app == app:
                    self.read(fact, why, deal, "answer")

    def update(self) -> None:
        moved = {deal: end for deal, end in self.ends.items() if end.stage != deal.stage}
        for stage in (WON, LOST, _QUALIFIED, _PROPOSAL, _NEGOTIATION):
            if deals := [deal for deal, end in moved.items() if end.stage == stage]:
                reason = {"reason": "Competitor"} if stage == LOST else {}
                self.goals.append(Update.of(*deals, stage=stage, **reason))
            for deal, fact, why in self.late if stage == WON else ():
                self.read(fact, why, deal, "answer")
        for deal, end in self.ends.items():
            self.goals += [Update.of(deal, amount=end.amount)] * (end.amount != deal.amount)
            if end != deal:
                fields = {name: getattr(end, name) for name in _FIELDS}
                self.expect.append(Changed(Deal, deal.id, **fields))
        if self.case.difficulty == 3:
            back = [deal for deal, end in moved.items() if end.stage == _QUALIFIED]
            self.dropped.append(Dropped(Deal, back[-1].id))

    def forecast(self) -> int:
        return (
            sum((d.amount or 0) * self.weights.get(d.stage, 0) for d in self.ends.values()) // 100
        )


@template(
    "finding-the-way", "several-sources", "changing-world", "silent-failure", "restraint", "memory"
)
def update_pipeline(case: Case) -> Job:
    """Bring an absent colleague's deals up to date from their customers' mail, calls and meetings,
    and work out the forecast."""
    work = _Pipeline(case)
    for stage, script in case.dice.sample(case.level(_EASY, _MEDIUM, _HARD)):
        work.add_deal(stage, script)
    work.read_the_news()
    work.update()
    name = work.rep.name
    asked = case.say(
        f"I am covering for {name}, whose deals in the CRM are three weeks behind. Update them by "
        "the Forecast handbook, from my mail, the logged calls and the deal reviews in my "
        "calendar. What is the forecast for those deals then, in dollars?",
        f"Please bring {name}'s CRM deals up to date as the document Forecast handbook says. The "
        "last three weeks' news is in my mail, in call logs and in my calendar's deal reviews. How "
        "many dollars is their forecast afterwards?",
        f"Nobody has updated {name}'s deals for three weeks. Do it by the Forecast handbook on the "
        "drive, using my mail, the CRM's calls and my deal review meetings, and give me the "
        "forecast for those deals in dollars.",
    )
    singly = [
        Update.of(
            deal, **{n: getattr(end, n) for n in _FIELDS if getattr(end, n) != getattr(deal, n)}
        )
        for deal, end in work.ends.items()
        if end != deal
    ]
    return work.finished(asked, answer=Number(work.forecast()), other_way=singly)
