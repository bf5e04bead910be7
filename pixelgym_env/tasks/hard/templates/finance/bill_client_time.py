"""Checking consultants' timesheets against the calendar, before clients are billed."""

from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.finance.accounts import LEAVE_THE_REST, Accounts, gist
from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import ACCEPTED, CLIENTS, DECLINED, Event
from pixelgym_env.tasks.office.apps.calendar.seeding import MEETINGS
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.calendar.planting import Plan
from pixelgym_env.tasks.office.templates.mail.planting import Scene
from pixelgym_env.tasks.office.twists import Dropped

_STORIES = (
    *("ended early", "pause", "they cancelled", "late", "declined", "their delay", "modest"),
    *("started late", "withdrawn", "outsider", "came after all", "absent", "we cancelled"),
    *("ran over", "two pauses", "no session"),
)
"""What is special about each line of the timesheet. A lower level takes fewer of them."""
_NOTES = {
    "pause": "We stopped for {minutes} minutes to eat.",
    "two pauses": "Coffee took 15 minutes, and our own laptop failed for another {minutes}.",
    "their delay": "We sat for {minutes} minutes while they hunted for their figures.",
    "ran over": "Lost {minutes} minutes because we had brought the wrong files.",
    "they cancelled": "They rang that morning to call it off.",
    "we cancelled": "We had to call it off, as our train never came.",
    "came after all": "{name} got free after all, and was there throughout.",
    "absent": "{name} was ill, so the others managed alone.",
}
_REMARKS = ("Went through the open points.", "A good session.", "They want a summary.")
_UNBILLED = ("declined", "absent", "we cancelled", "no session")
_SHIFTS = {"ended early": (0, -45), "late": (0, -75), "started late": (45, 0), "ran over": (0, 45)}
"""By how many minutes a session's true start and end differ from the calendar's."""


class _Client(NamedTuple):
    contact: Person
    assistant: Person
    ahead: int
    """By how many hours its clock is ahead of the office's."""
    unit: int
    rate: int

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
        return min(rounded, self.claimed) * (self.story not in _UNBILLED)


def _hours(minutes: int) -> str:
    return f"{minutes / 60:g}"


def _rules(fee: int) -> list[str]:
    return [
        "This edition holds for all time that is not billed yet. Enter each timesheet line's "
        f"Billable time, in hours such as 1.25. {LEAVE_THE_REST}",
        "A client's contact (sheet Clients), and nobody else, may correct a session's times by "
        "mail. Contacts go by their own clock. Change the session in Calendar to their last word.",
        "A line gets 0 unless Calendar has a session with that client on that day which the "
        "consultant attended. Go by the session's notes or, if they do not say, by who accepted.",
        "From the session's length, take off breaks and time lost through our own fault. Round up "
        "to the client's unit, but never bill more than the line's Hours.",
        f"Whatever the rules above say, a session that the client called off is billed at a flat "
        f"{fee} minutes, and one that we called off gets 0.",
    ]


def _clients(work: Accounts) -> list[_Client]:
    dice, count = work.dice, work.case.level(1, 2, 4)
    with work.planting(Plan) as plan:
        names = [plan.project() for _ in range(count)]
    terms = zip(names, dice.sample((-2, -1, 1, 2, 3)), (15, 30, 15, 30), strict=False)
    with work.planting(Scene) as scene:
        return [
            _Client(
                contact := scene.person(at=scene.firm(name, "group")),
                scene.person(last=contact.last, at=contact),
                ahead,
                unit,
                20 * dice.between(5, 11),
            )
            for name, ahead, unit in terms
        ]


def _line(plan: Plan, story: str, client: _Client, day: date, team: list[Person]) -> _Line:
    dice = plan.dice
    (consultant, other), minutes = dice.sample(team, 2), dice.choice((20, 35, 40))
    start, length = 15 * dice.between(38, 58), 15 * dice.between(7, 11)
    reply = DECLINED if story in ("declined", "came after all") else ACCEPTED
    notes = _NOTES.get(story, dice.choice(_REMARKS)).format(minutes=minutes, name=consultant.name)
    guests = calendar.invited([consultant, other], [reply, ACCEPTED])
    name, span = f"{client.contact.company} {dice.choice(MEETINGS)}", (start, start + length)
    plant = plan.unplanted if story == "no session" else plan.event
    event = plant(name, day, span, calendar=CLIENTS, guests=guests, notes=notes)
    later, longer = (timedelta(minutes=each) for each in _SHIFTS.get(story, (0, 0)))
    true = event._replace(start=event.start + later, end=event.end + longer)
    claimed = length + {"modest": -30, "ran over": 60}.get(story, dice.choice((0, 15, 30)))
    lost = {"pause": minutes, "two pauses": minutes + 15, "ran over": minutes}.get(story, 0)
    return _Line(story, client, consultant, event, true, claimed, lost)


def _timesheet(work: Accounts, clients: list[_Client]) -> list[_Line]:
    """No client has two lines on one day."""
    stories = _STORIES[: work.case.level(3, 7, 16)]
    with work.planting(Plan) as plan:
        teams = {each: plan.colleagues(2) for each in clients}
        days = plan.workdays(-13, -3)
        free = {each: work.dice.sample(days) for each in clients}
        turns = work.dice.sample([clients[at % len(clients)] for at in range(len(stories))])
        lines = [
            _line(plan, story, client, free[client].pop(), teams[client])
            for story, client in zip(stories, turns, strict=True)
        ]
    return sorted(lines, key=lambda each: each.event.start)


def _correction(work: Accounts, line: _Line) -> str:
    """What the client says of a session's times, by the client's clock."""
    is_start, day = line.story == "started late", line.event.day
    minute = line.true.span[not is_start] - 45 * (line.true == line.event)
    with work.planting(Plan) as plan:
        time, when = plan.time(minute + 60 * line.client.ahead), plan.date(day)
    if is_start:
        return f"On {when} we did not begin until {time}. We did finish as planned."
    return work.dice.choice(
        (f"By my watch we finished at {time} on {when}.", f"Our session of {when} ended at {time}.")
    )


def _mails(work: Accounts, line: _Line) -> list[Message]:
    if line.story == "late" or line.story not in (*_SHIFTS, "withdrawn", "outsider"):
        return []
    sender = line.client.assistant if line.story == "outsider" else line.client.contact
    subject = work.dice.choice(("For your records", "A small thing", "Before you bill us"))
    mails = [work.mail(sender, subject, _correction(work, line), 2)]
    if line.story == "withdrawn":
        says = "I was thinking of a different meeting. Ours ran just as it was booked."
        mails.append(work.mail(sender, "", says, 1, mails[0]))
    return mails


@template("several-sources", "changing-world", "silent-failure", "precision", "restraint", "memory")
def bill_client_time(case: Case) -> Job:
    """Correct the calendar's client sessions from the clients' mail, work out the billable hours
    of each timesheet line, and report what they are worth."""
    work, dice = Accounts(case), case.dice
    clients, (fee, old_fee) = _clients(work), dice.sample((30, 45, 60, 90), 2)
    lines, title = _timesheet(work, clients), f"{work.name} billing rules"
    rows = [
        [str(each.event.day), each.consultant.name, each.client.row[0], _hours(each.claimed)]
        for each in lines
    ]
    heads = ["Client", "Contact", "Their clock", "Unit", "Hourly rate"]
    tables = {"Timesheet": [["Date", "Consultant", "Client", "Hours", "Billable"], *rows]}
    tables["Clients"] = [heads, *(each.row for each in clients)]
    hiding = clients[-1].contact.company * (case.difficulty == 3)
    book = work.workbook(f"{work.name} timesheet", tables, hiding)
    for rule in work.rulebook(title, _rules(fee), _rules(old_fee)):
        work.read(rule, "The edition in force says what is billed.", book.file, Event, "answer")
    work.goals += [book.see("Timesheet", at, "Hours") for at in range(1, len(lines) + 1)]
    fact = book.see("Clients", len(clients), "Hourly rate")
    work.read(fact, "Each client has its own clock, unit and rate.", book.file, Event, "answer")
    for client in clients:
        own = [each for each in lines if each.client == client]
        with work.planting(Scene) as scene:
            work.goals.append(scene.search(f"from:{client.contact.last}"))
        for line in own:
            for mail in _mails(work, line):
                work.read(gist(mail), "It speaks of the session's times.", line.event, book.file)
    for client in clients:
        work.goals.append(calendar.search(client.contact.company))
        for event in (each.event for each in lines if each.client == client and each.event.id):
            work.read(calendar.see(event, event.notes), "The notes say what happened.", book.file)
    moved = sorted((e for e in lines if e.true != e.event), key=lambda each: each.story == "late")
    for line in moved:
        if line.story == "late":
            news = work.arrives(line.client.contact, "One correction", _correction(work, line))
            work.read(gist(news), "The contact corrects one more session.", line.event, book.file)
            work.dropped.append(Dropped(Event, line.event.id))
        work.goals.append(Save(line.true))
    billed = [each.billable(fee) for each in lines]
    entries = [book.fill("Timesheet", at, "Billable", _hours(m)) for at, m in enumerate(billed, 1)]
    work.goals += entries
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
        near_miss=[*work.goals[:-1], Enter(entries[-1].cell, _hours(billed[-1] + 15))],
    )
