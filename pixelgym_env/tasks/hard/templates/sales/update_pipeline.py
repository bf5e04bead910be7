"""Bringing a colleague's deals up to date, from what their customers have said."""

from datetime import timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.sales.planting import SalesOffice, as_sender
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.records import Event, moment
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, WON, Deal
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.crm.planting import Planter, counting, listing, row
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
    "undo": ("Forget the last change to the size of our order. It is as it was before that.",),
    "handover": ("I am moving to other work. {other} has taken this over from me.",),
    "chat": (
        "Our switchboard has a new number.",
        "Thank you for the lunch last week.",
        "A neighbour of ours has just signed with you, and speaks well of you.",
        "Your brochure has a misprint on page 3, in case nobody has told you.",
        "I am away next Friday, in case you should try to ring.",
    ),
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
_ALWAYS = (
    *_MEDIUM,
    (_PROPOSAL, "mail:handover bystander:Won"),
    (_NEGOTIATION, "call:amount meeting:less mail:undo"),
    (_NEGOTIATION, "mail:less call:chat late:undo"),
    (_PROPOSAL, "mail:Negotiation call:chat late:Lost"),
    (_QUALIFIED, "call:Proposal late:chat"),
    (_NEGOTIATION, "mail:Qualified call:chat"),
)
_RARE = (
    (_QUALIFIED, "bystander:less call:handover guest:Negotiation"),
    (_PROPOSAL, "meeting:handover bystander:amount call:chat"),
    (_NEGOTIATION, "mail:Qualified call:Negotiation"),
    (_NEGOTIATION, "call:amount mail:less bystander:amount"),
    (_PROPOSAL, "call:Negotiation bystander:Lost"),
    (_NEGOTIATION, "meeting:Qualified hearsay:Won"),
    (_PROPOSAL, "call:amount meeting:less mail:Won"),
    (_PROPOSAL, "meeting:Negotiation mail:Qualified call:chat"),
    (_QUALIFIED, "mail:Proposal guest:Negotiation"),
    (_NEGOTIATION, "mail:Negotiation call:Won mail:chat"),
)
_USUAL = (
    (_PROPOSAL, "call:chat mail:chat"),
    (_NEGOTIATION, "mail:Negotiation call:chat"),
    (_QUALIFIED, "call:Proposal mail:chat"),
    (_PROPOSAL, "call:chat mail:Negotiation"),
    (_QUALIFIED, "meeting:chat call:chat"),
    (_NEGOTIATION, "call:less meeting:chat"),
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
        "If a contact hands the matter over to a colleague, that colleague's word counts from then "
        "on. If news comes in while you work, put right what you have already done.",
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
        self.late: list[tuple[Deal, Contact, str]] = []
        self.ends: dict[Deal, Deal] = {}
        """Each deal, and what it must become."""

    def add_deal(self, stage: str, script: str) -> None:
        dice, words = self.dice, [each.split(":") for each in script.split()]
        with self.planting(Planter) as crm:
            firm = crm.company(owner=self.rep.id)
            contact = crm.contact(firm, owner=self.rep.id)
            is_alone = self.is_long and "bystander" not in script and "guest" not in script
            other = contact if is_alone else crm.contact(firm, contact, owner=self.rep.id)
            amount = 100 * dice.between(120, 780)
            deal = end = crm.deal(firm, contact, owner=self.rep.id, stage=stage, amount=amount)
        ages = sorted(dice.sample(self.ages, len(words)), reverse=True)
        earlier, has_handed_over = amount, False
        for (source, news), age in zip(words, ages, strict=True):
            part, now = 100 * dice.between(11, 49), end.amount or 0
            total = {"amount": now + part, "less": now - part, "undo": earlier}.get(news, now)
            figures = {"total": f"${total:,}", "part": f"${part:,}"}
            says = self.wording(_SAYINGS[news], other=other.first, **figures)
            is_other = source in ("bystander", "guest")
            speaker = other if is_other or has_handed_over else contact
            if source == "late":
                self.late.append((deal, speaker, says))
            else:
                fact = self._tell(source, deal, speaker, says, age)
            counts = source not in _WITHOUT_A_SAY or (is_other and has_handed_over)
            if source != "late" and (self.is_long or (counts and news != "chat")):
                self.facts.append(_Fact(deal, fact, "It may be the word of the deal's contact."))
            if counts:
                earlier = now if total != now else earlier
                end = end._replace(amount=total, stage=end.stage if news.islower() else news)
                has_handed_over |= news == "handover"
        self.ends[deal] = end._replace(reason="Competitor" * (end.stage == LOST))

    def _tell(self, source: str, deal: Deal, speaker: Contact, says: str, age: int) -> See:
        if source == "call":
            return self.log(deal, f"Call with {speaker.name}", f'"{says}"', age, type="Call")
        if source == "note":
            return self.log(deal, "My feeling", "As good as signed. Count it as won.", age)
        if source in ("meeting", "guest"):
            day, start = self.today - timedelta(age), 30 * self.dice.between(17, 33)
            times, key = (moment(day, start), moment(day, start + 30)), self.new_id(Event)
            notes = "We went through the agenda. " * self.is_long + f'{speaker.name} said: "{says}"'
            event = Event(key, f"Deal review: {deal.name}", *times, notes=notes)
            self.batch.append(event)
            return calendar.see(event, says)
        if source == "hearsay":
            says = f"I hear that {speaker.name} has signed. You can put it down as won."
            return see(self.mail(self.team[1], deal.name, says, age), says)
        subject = self.wording(
            ("{deal}", "Where we stand", "An update", "Your offer"), deal=deal.name
        )
        return see(self.mail(as_sender(speaker), subject, says, age), says)

    def read_the_news(self) -> None:
        for rule in self.rules[:5]:
            self.read(rule, "The handbook says whose word counts, and what it means.", Deal)
        self.read(self.rules[5], "The edition in force weights the stages.", "answer")
        theirs = listing(Deal, ("owner", "is", self.rep.id))
        by_name = sorted(self.ends, key=lambda each: each.name)
        starts = {
            "mail": [],
            "calendar": [calendar.search("Deal review")],
            "crm": [counting(theirs), *(row(theirs, each) for each in by_name)],
        }
        for app, start in starts.items():
            self.goals += start
            for deal, fact, why in self.facts:
                if fact.app == app:
                    self.read(fact, why, deal, "answer")

    def _update(self, deals: list[Deal]) -> None:
        ends = {deal: self.ends[deal] for deal in deals}
        for stage in (WON, LOST, _QUALIFIED, _PROPOSAL, _NEGOTIATION):
            if moved := [deal for deal, end in ends.items() if end.stage == stage != deal.stage]:
                reason = {"reason": "Competitor"} if stage == LOST else {}
                self.goals.append(Update.of(*moved, stage=stage, **reason))
        for deal, end in ends.items():
            self.goals += [Update.of(deal, amount=end.amount)] * (end.amount != deal.amount)
            if end != deal:
                fields = {name: getattr(end, name) for name in _FIELDS}
                self.expect.append(Changed(Deal, deal.id, **fields))

    def update(self) -> None:
        """The oracle leaves until last the deals of which there is late news."""
        late = [deal for deal, _, _ in self.late]
        early = [deal for deal, end in self.ends.items() if deal not in late and end != deal]
        self._update(early)
        if late:
            letters = [(as_sender(speaker), says) for _, speaker, says in self.late]
            for fact in self.news(letters, len(early) if self.is_long else 1, Deal):
                self.read(fact, "The contact's late mail may change the deal.", *late, "answer")
            self._update(late)
        if self.is_long:
            self.dropped += [Dropped(Deal, each.id) for each in self.dice.sample(early, 3)]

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
    scripts = case.level(_EASY, _MEDIUM, ()) or work.cases(_ALWAYS, _RARE, _USUAL, 32)
    for stage, script in case.dice.sample(scripts):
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
