"""Checking consultants' timesheets against the calendar, before clients are billed."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from pixelgym_env.tasks.hard.templates.finance.accounts import (
    LEAVE_THE_REST,
    PUT_RIGHT,
    Accounts,
    gist,
)
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    CLIENTS,
    DECLINED,
    Event,
    moment,
)
from pixelgym_env.tasks.office.apps.calendar.seeding import MEETINGS
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.calendar.planting import Plan
from pixelgym_env.tasks.office.twists import Dropped

_STORIES = (
    *("ended early", "pause", "they cancelled", "late", "declined", "their delay", "modest"),
)
"""What is special about each line of the timesheet. A lower level takes fewer of them."""
_ALWAYS = (*_STORIES, "started late", "stand-in", "retitled", "recalled", "ran over", "ended early")
_RARE = (
    *("withdrawn", "outsider", "came after all", "absent", "we cancelled", "two pauses"),
    *("no session", "stand-in too late", "retitled", "pause", "left early", "started late"),
)
_NOTES = {
    "pause": "We stopped for {minutes} minutes to eat.",
    "two pauses": "Coffee took 15 minutes, and our own laptop failed for another {minutes}.",
    "their delay": "We sat for {minutes} minutes while they hunted for their figures.",
    "ran over": "Lost {minutes} minutes because we had brought the wrong files.",
    "they cancelled": "They rang that morning to call it off.",
    "we cancelled": "We had to call it off, as our train never came.",
    "came after all": "{name} got free after all, and was there throughout.",
    "absent": "{name} was ill, so the others managed alone.",
    "left early": "{name} had to go {minutes} minutes before the end, and the others carried on.",
}
_SUMMARIES = (
    "Went through the open points from last time, and agreed who takes each of them.",
    "Most of the time went on their stock figures, which are in better shape than feared.",
    "They showed us the new plans, and we talked over what would have to change first.",
    "A good session. Their team had plenty of questions about the second chapter.",
)
_REMARKS = (
    "The first {minutes} minutes went on their forecast.",
    "{name} will write up a summary for them.",
    "They asked for the slides, which {name} has since sent.",
    "The liveliest {minutes} minutes were those on pricing.",
    "They would like the bigger room next time.",
)
_THANKS = (
    "Thank you for the session of {when}. My colleagues got a lot out of it.",
    "The notes of {when} have arrived, and I have nothing to add to them.",
    "Someone left a scarf with us on {when}. It is waiting at our front desk.",
    "We are still talking about the ideas that came up on {when}.",
)
_UNBILLED = ("declined", "absent", "we cancelled", "no session")
_SHIFTS = {"ended early": (0, -45), "late": (0, -75), "started late": (45, 0), "ran over": (0, 45)}
_SHIFTS |= {"stand-in": (0, -60), "recalled": (0, -60)}
"""By how many minutes a session's true start and end differ from the calendar's."""


@dataclass(eq=False)
class _Client:
    contact: Person
    assistant: Person
    ahead: int
    """By how many hours its clock is ahead of the office's."""
    unit: int
    rate: int
    free: date | None = None
    """The last day of a trial, during which it pays for an hour of a session at most."""

    @property
    def row(self) -> list[str]:
        hours = f"{abs(self.ahead)} h {'ahead of' if self.ahead > 0 else 'behind'} ours"
        return [self.contact.company, self.contact.name, hours, f"{self.unit} min", f"${self.rate}"]


@dataclass
class _Line:
    story: str
    client: _Client
    consultant: Person
    event: Event
    true: Event
    claimed: int
    lost: int
    """Like `claimed`, in minutes."""

    def billable(self, fee: int) -> int:
        if self.story == "they cancelled":
            return fee
        rounded = -((self.lost - self.true.minutes) // self.client.unit) * self.client.unit
        is_on_trial = self.client.free and self.event.day <= self.client.free
        return min(rounded, 60 if is_on_trial else self.claimed) * (self.story not in _UNBILLED)


def _hours(minutes: int) -> str:
    return f"{minutes / 60:g}"


def _rules(fee: int, partner: Person) -> list[str]:
    return [
        "This edition holds for all time that is not billed yet. Enter each timesheet line's "
        f"Billable time, in hours such as 1.25. {LEAVE_THE_REST}",
        "Only a client's contact (sheet Clients), or a stand-in whom the contact has named, may "
        "correct a session's times by mail. They go by their own clock. Change the session in "
        "Calendar to their last word.",
        "A line gets 0 unless Calendar has a session with that client on that day which the "
        "consultant attended. Its title names the client or the contact. Go by the session's notes "
        "or, if they do not say, by who accepted.",
        "From the session's length, take off breaks, time lost through our own fault and time for "
        "which the consultant was not there. Round up to the client's unit, but never bill more "
        "than the line's Hours.",
        f"Terms that {partner.name} has granted a client, and told by mail, stand. {PUT_RIGHT}",
        f"Whatever the rules above say, a session that the client called off is billed at a flat "
        f"{fee} minutes, and one that we called off gets 0.",
    ]


def _clients(work: Accounts) -> list[_Client]:
    dice, count = work.dice, work.case.level(1, 2, 5)
    with work.planting(Plan) as plan:
        names = [plan.project() for _ in range(count)]
    work.reserve(names)
    terms = zip(names, dice.sample((-2, -1, 1, 2, 3)), (15, 30, 15, 30, 15), strict=False)
    return [
        _Client(
            contact := work.outsider("Group", name)._replace(company=name),
            work.someone(contact, last=contact.last),
            ahead,
            unit,
            20 * dice.between(5, 11),
        )
        for name, ahead, unit in terms
    ]


def _line(
    work: Accounts, key: int, story: str, client: _Client, day: date, team: list[Person]
) -> _Line:
    dice = work.dice
    (consultant, other), minutes = dice.sample(team, 2), dice.choice((20, 35, 40))
    start, length = 15 * dice.between(38, 58), 15 * dice.between(7, 11)
    reply = DECLINED if story in ("declined", "came after all") else ACCEPTED
    named = consultant if story in _NOTES else other
    notes = _NOTES.get(story, dice.choice(_REMARKS)).format(minutes=minutes, name=named.name)
    is_off = story.endswith("cancelled")
    summary = "The plan was to go through their figures." if is_off else dice.choice(_SUMMARIES)
    guests = calendar.invited([consultant, other], [reply, ACCEPTED])
    name = f"{client.contact.company} {dice.choice(MEETINGS)}"
    name = f"Session with {client.contact.name}" if story == "retitled" else name
    times = moment(day, start), moment(day, start + length)
    event = Event(key * (story != "no session"), name, *times, CLIENTS, guests=guests)
    event = event._replace(notes=f"{summary} {notes}")
    later, longer = (timedelta(minutes=each) for each in _SHIFTS.get(story, (0, 0)))
    true = event._replace(start=event.start + later, end=event.end + longer)
    claimed = length + {"modest": -30, "ran over": 60}.get(story, dice.choice((0, 15, 30)))
    lost = minutes * (story in ("pause", "two pauses", "ran over", "left early"))
    return _Line(story, client, consultant, event, true, claimed, lost + 15 * story.count("two"))


def _timesheet(work: Accounts, clients: list[_Client]) -> list[_Line]:
    """No client has two lines on one day. The first client has the lines of a stand-in."""
    dice, stories = work.dice, [*_STORIES[: work.case.level(3, 7, 0)]]
    stories = stories or work.cases(_ALWAYS, _RARE, ("plain",), 40)
    with work.planting(Plan) as plan:
        teams = {each: plan.colleagues(2) for each in clients}
        days = plan.workdays(-work.case.level(13, 13, 24), -work.case.level(3, 3, 7))
    free, key = {each: dice.sample(days) for each in clients}, work.store[Event].new_id()
    lines = []
    for at, story in enumerate(dice.sample(stories)):
        client = clients[0 if story.startswith("stand-in") else at % len(clients)]
        lines.append(_line(work, key + at, story, client, free[client].pop(), teams[client]))
    work.store = work.store.put(*(each.event for each in lines if each.event.id))
    return sorted(lines, key=lambda each: each.event.start)


def _correction(work: Accounts, line: _Line, off: int = 0) -> str:
    """What the client says of a session's times, by the client's clock."""
    is_start, day = line.story == "started late", line.event.day
    minute = line.true.span[not is_start] - 45 * (line.true == line.event) + off
    with work.planting(Plan) as plan:
        time, when = plan.time(minute + 60 * line.client.ahead), plan.date(day)
    if is_start:
        return f"On {when} we did not begin until {time}. We did finish as planned."
    return work.dice.choice(
        (f"By my watch we finished at {time} on {when}.", f"Our session of {when} ended at {time}.")
    )


def _mails(work: Accounts, line: _Line) -> list[Message]:
    """A stand-in speaks for the contact from five days ago until three days ago."""
    story, (contact, assistant) = line.story, (line.client.contact, line.client.assistant)
    if story == "late":
        return []
    if story not in (*_SHIFTS, "withdrawn", "outsider", "stand-in too late"):
        if not work.is_long or story in (*_UNBILLED, "they cancelled") or work.dice.chance(0.4):
            return []
        with work.planting(Plan) as plan:
            says = work.wording(_THANKS, when=plan.date(line.event.day))
        return [work.mail(contact, "", says, work.dice.between(1, 2))]
    sender = assistant if story.startswith(("outsider", "stand-in")) else contact
    age = {"stand-in": 4, "stand-in too late": 1}.get(story, 2)
    mails = [work.mail(sender, "", _correction(work, line, 30 * (story == "recalled")), age)]
    if story == "withdrawn":
        says = "I was thinking of a different meeting. Ours ran just as it was booked."
        mails.append(work.mail(sender, "", says, 1, mails[0]))
    return mails


def _read_the_mail(work: Accounts, client: _Client, lines: list[_Line], book: Workbook) -> None:
    work.search_from(client.contact.last)
    if any(each.story == "stand-in" for each in lines):
        says = f"I am off for a few days. Until I am back, {client.assistant.first} speaks for me."
        away = work.mail(client.contact, "", says, 5)
        back = work.mail(client.contact, "", "I am back, and answer for myself again.", 3)
        events = [each.event for each in lines if each.story.startswith("stand-in")]
        for mail in (away, back):
            work.read(gist(mail), "The contact has a stand-in for a while.", book.file, *events)
    for line in lines:
        for mail in _mails(work, line):
            work.read(gist(mail), "It may speak of the session's times.", line.event, book.file)


def _grant_a_trial(work: Accounts, partner: Person, lines: list[_Line], book: Workbook) -> str:
    """Plant the trial of the client of these lines. Returns the words that lengthen it."""
    client = lines[0].client
    with work.planting(Plan) as plan:
        first, last = (plan.date(lines[at].event.day) for at in (1, -3))
    says = f"I promised {client.contact.name} a trial. Up to and including {first}, no session "
    says += "costs them more than one hour."
    chat = [work.mail(partner, "", work.aside(partner)[1], age) for age in (3, 16)]
    mails = [chat[0], work.mail(partner, "", says, 12), chat[1]]
    work.read_mail(partner, mails, "It may grant terms.", book.file, "answer")
    client.free = lines[-3].event.day
    return f"I gave you the wrong last day for that trial. It ran until the end of {last}."


def _retime(work: Accounts, lines: list[_Line], book: Workbook) -> None:
    """The sessions that are corrected before any late news but the first."""
    moved = [e for e in lines if e.true != e.event and e.story != "recalled"]
    for line in sorted(moved, key=lambda each: each.story == "late"):
        if line.story == "late":
            [news] = work.news([(line.client.contact, _correction(work, line))], 1)
            work.read(news, "The contact corrects one more session.", line.event, book.file)
        work.goals.append(Save(line.true))
    work.dropped += [Dropped(Event, each.event.id) for each in moved[-1:] * (len(moved) > 1)]


@template("several-sources", "changing-world", "silent-failure", "precision", "restraint", "memory")
def bill_client_time(case: Case) -> Job:
    """Correct the calendar's client sessions from the clients' mail, work out the billable hours
    of each timesheet line, and report what they are worth."""
    work, dice = Accounts(case), case.dice
    clients, (fee, old_fee) = _clients(work), dice.sample((30, 45, 60, 90), 2)
    lines, title = _timesheet(work, clients), f"{work.name} billing rules"
    own = {client: [each for each in lines if each.client is client] for client in clients}
    rows = [
        [str(each.event.day), each.consultant.name, each.client.row[0], _hours(each.claimed)]
        for each in lines
    ]
    heads = ["Client", "Contact", "Their clock", "Unit", "Hourly rate"]
    tables = {"Timesheet": [["Date", "Consultant", "Client", "Hours", "Billable"], *rows]}
    tables["Clients"] = [heads, *(each.row for each in clients)]
    hiding, partner = clients[-1].contact.company * work.is_long, work.colleague()
    book = work.workbook(f"{work.name} timesheet", tables, hiding)
    for rule in work.rulebook(title, _rules(fee, partner), _rules(old_fee, partner)):
        work.read(rule, "The edition in force says what is billed.", book.file, Event, "answer")
    work.goals += [book.see("Timesheet", at, "Hours") for at in range(1, len(lines) + 1)]
    fact = book.see("Clients", len(clients), "Hourly rate")
    work.read(fact, "Each client has its own clock, unit and rate.", book.file, Event, "answer")
    for client in clients:
        _read_the_mail(work, client, own[client], book)
    longer = _grant_a_trial(work, partner, own[clients[1]], book) if work.is_long else ""
    for client in clients:
        for query in (client.contact.company, client.contact.name):
            events = [e.event for e in own[client] if e.event.id and query in e.event.name]
            work.goals += [calendar.search(query)] * bool(events)
            for event in events:
                fact = calendar.see(event, event.notes)
                work.read(fact, "The notes say what happened.", book.file)
    _retime(work, lines, book)
    moved, billed = [e for e in lines if e.true != e.event], [e.billable(fee) for e in lines]
    entries = [book.fill("Timesheet", at, "Billable", _hours(m)) for at, m in enumerate(billed, 1)]
    is_open = [work.is_long and (e.story == "recalled" or bool(e.client.free)) for e in lines]
    work.goals += [each for each, waits in zip(entries, is_open, strict=True) if not waits]
    for line in (each for each in lines if each.story == "recalled"):
        with work.planting(Plan) as plan:
            says = f"The time that I gave you for {plan.date(line.event.day)} was when my taxi "
        says += "came. The session had ended half an hour before that."
        letters = [(line.client.contact, says), (partner, longer), work.aside(clients[2].contact)]
        for fact in work.news(letters, len(moved)):
            work.read(fact, "Late mail may change a line.", line.event, book.file, "answer")
        work.goals.append(Save(line.true))
        work.dropped.append(Dropped(File, book.file.id))
    work.goals += [each for each, waits in zip(entries, is_open, strict=True) if waits]
    last = work.goals[-1]
    assert isinstance(last, Enter)
    where = f'"{book.file.name}"'
    asked = case.say(
        f"Check {where} against my calendar and fill in the billable hours, as the {title} say. "
        "How many dollars do we bill in all, at the clients' rates?",
        f"We bill our clients today. Apply the {title} to {where} and to the sessions in my "
        "calendar, and tell me what all the billable time is worth in dollars.",
        f"Bring my calendar and {where} into line with the {title}. At each client's hourly rate, "
        "how many dollars does the billable time come to?",
    )
    worth = sum(minutes * each.client.rate for minutes, each in zip(billed, lines, strict=True))
    return work.job(
        asked,
        expect=[book.pattern(), *(calendar.retimed(each.event, each.true) for each in moved)],
        answer=Number(Fraction(worth, 60)),
        near_miss=[*work.goals[:-1], Enter(last.cell, _hours(billed[last.cell.row - 1] + 15))],
    )
