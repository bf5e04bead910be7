"""Deciding a round of leave requests, each of which may take the place that a later one needs."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.apps.calendar.records import TEAM, Event, moment
from pixelgym_env.tasks.office.apps.calendar.wording import days_text
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import Delivery, Message
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed, phrases
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.mail.planting import Scene, same_text, see
from pixelgym_env.tasks.office.twists import Dropped
from pixelgym_env.ui.kit.dates import WEEKDAYS

_BOOK, _SHEET, _MAIL = "Leave ledger", "Staff", "Leave requests"
_HEADINGS = ["Name", "Team", "Never works", "Allowance", "Carried", "Used", "Granted"]
_MOST_AWAY = 2
_ASKING = (
    "I would like to be off from {first} to {last}, both included.",
    "Could I take leave starting on {first}? I would be back at my desk on {back}.",
    "We have found a cottage. My first day away would be {first}, and my last {last}.",
)


class _Request(NamedTuple):
    person: Person
    first: date
    last: date
    story: str = ""


def _rules(carry: int, most: int, payroll: Person) -> list[str]:
    return [
        f"Requests are in the mail folder {_MAIL}. Only the person who asked can change or "
        "withdraw one. Decide them in the order in which they were sent. A request whose dates "
        "were changed counts as sent when they were changed.",
        "A day of leave is a day from Monday to Friday, except a day on which Calendar shows the "
        "office closed, and a weekday on which the person never works.",
        f"The workbook {_BOOK} has each person's balance: the allowance, plus at most {carry} of "
        "the carried days, less the used days. Refuse a request for more days than the balance.",
        f"Refuse a request if, on any of its days of leave, {most} or more others of the team have "
        "a day of leave. Count the leave that Calendar shows, and requests already granted in this "
        "round.",
        "A request is granted whole or not at all. Under Granted in the workbook, enter its days "
        "of leave, or 0 if it is refused or withdrawn. Change nothing else, there or in Calendar.",
        f"Last of all, mail {payroll.address} with the subject Leave granted, and as the text only "
        "the total of the days granted, in digits.",
    ]


def _spoken(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {day:%B}"


class _Round:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.people, dice = staff.colleagues(self.work), case.dice
        teams = dice.sample(("Accounts", "Dispatch", "Helpdesk", "Workshop"), case.level(1, 2, 3))
        self.team = {each: teams[at % len(teams)] for at, each in enumerate(self.people)}
        monday = staff.from_today(self.work, 21 - case.store.now.weekday())
        self.days = [monday + timedelta(n) for n in range(19) if n % 7 < 5]
        self.closed = self.days[dice.between(4, 10)]
        self.carry, self.old_carry = dice.sample((2, 3, 5), 2)
        count, booked = case.level(3, 7, 15), case.level(1, 2, 4)
        self.free_day = {each: dice.below(5) for each in self.people[:count:4]}
        self.booked = [self._drawn(each) for each in self.people[count : count + booked]]
        medium = ["moved", "meddled"]
        stories = self.case.level([], medium, [*medium, "moved", "withdrawn", "doubted"])
        stories += [""] * (count - len(stories))
        pairs = zip(self.people, dice.sample(stories), strict=False)
        self.requests = dice.sample([self._drawn(person, story) for person, story in pairs])
        """In the order of their first messages."""
        self.queue = sorted(self.requests, key=lambda each: each.story == "moved")
        self.spare = dict.fromkeys(self.people, 6)
        """By how much each person's balance is greater than what they ask for."""
        tight = (-1, 0, -1, 0, 0, 1)[: case.level(2, 3, 6)]
        self.spare |= dict(zip(dice.sample(self.people[:count], len(tight)), tight, strict=True))
        self.leave = {each.person: self._leave_days(each) for each in self.requests + self.booked}

    def _drawn(self, person: Person, story: str = "") -> _Request:
        """Three to six weekdays, so that at least one is a day of leave."""
        length = self.dice.between(3, 6)
        at = self.dice.between(0, len(self.days) - length)
        return _Request(person, self.days[at], self.days[at + length - 1], story)

    def _leave_days(self, request: _Request) -> list[date]:
        free, days = self.free_day.get(request.person), self.days
        inside = days[days.index(request.first) : days.index(request.last) + 1]
        return [day for day in inside if day != self.closed and day.weekday() != free]

    def decided(self, without: _Request | None = None) -> dict[Person, int]:
        """The days that each person is granted, in the order of deciding."""
        away = Counter((self.team[p], day) for p, *_ in self.booked for day in self.leave[p])
        granted = {}
        for request in self.queue:
            person = request.person
            places = [(self.team[person], day) for day in self.leave[person]]
            stands = request.story != "withdrawn" and request != without
            fits = self.spare[person] >= 0 and all(away[each] < _MOST_AWAY for each in places)
            away.update(places * (stands and fits))
            granted[person] = len(places) * (stands and fits)
        return granted

    def weightiest(self) -> _Request:
        """The request, other than the first, whose withdrawal changes the most decisions."""
        before = self.decided().items()
        standing = [each for each in self.queue[1:] if not each.story]
        return max(standing, key=lambda each: len(self.decided(each).items() - before))

    def plant_ledger(self) -> staff.Workbook:
        dice, rows = self.dice, []
        for person in self.people:
            allowance, carried = dice.between(22, 30), dice.between(0, 8)
            carried = dice.between(6, 9) if self.spare[person] < 0 else carried
            balance = len(self.leave.get(person, ())) + self.spare[person]
            numbers = allowance, carried, allowance + min(carried, self.carry) - balance
            free = WEEKDAYS[self.free_day[person]] if person in self.free_day else ""
            rows.append([person.name, self.team[person], free, *map(str, numbers), ""])
        return staff.Workbook(self.work, _BOOK, {_SHEET: [_HEADINGS, *sorted(rows)]})

    def _asking(self, request: _Request) -> str:
        back = request.last + timedelta(3 if request.last.weekday() == 4 else 1)
        is_at_work = back != self.closed and back.weekday() != self.free_day.get(request.person)
        line = self.dice.choice([each for each in _ASKING if is_at_work or "{back}" not in each])
        return line.format(
            first=_spoken(request.first), last=_spoken(request.last), back=_spoken(back)
        )

    def _turns(self, request: _Request) -> list[tuple[Person, str]]:
        person, asks = request.person, self._asking(request)
        off = "Our plans have fallen through, so I will be working as usual."
        match request.story:
            case "moved":
                at = (self.days.index(request.first) + 5) % 11
                early = self._asking(_Request(person, self.days[at], self.days[at + 3]))
                dates = f"{_spoken(request.first)} to {_spoken(request.last)}"
                return [(person, early), (person, f"Please make that {dates} instead, inclusive.")]
            case "withdrawn":
                return [(person, asks), (person, off)]
            case "doubted":
                doubt = "The trip may be off. Keep my request as it is unless I write again."
                return [(person, asks), (person, doubt)]
            case "meddled":
                says = f"I doubt that {person.first} still wants these days. You can strike them."
                return [(person, asks), (self.people[-1], says)]
        return [(person, asks)]

    def read_requests(self, ledger: File) -> None:
        """Each message that has a place in the order is sent on a day of its own."""
        mail, count = staff.Correspondence(self.work, _MAIL), len(self.requests)
        for at, request in enumerate(self.requests):
            ages = 2 * count + 2 - at, count + 1 - at
            turns = [
                (who, n, says) for (who, says), n in zip(self._turns(request), ages, strict=False)
            ]
            subject = f"{self.dice.choice(('Leave', 'Time off', 'Holiday'))}: {request.person.name}"
            for fact in mail.thread(subject, *turns):
                why = f"The mail says which days {request.person.name} asks for, and since when."
                self.work.read(fact, why, ledger, Delivery, Message)

    def read_calendar(self, ledger: File) -> None:
        work, events = self.work, self.work.store[Event]
        start, end = moment(self.days[0] - timedelta(2)), moment(self.days[-1] + timedelta(3))
        seeded = [e.id for e in events if e.is_all_day and e.start < end and start < e.end]
        spans = [(f"{each.person.name} on leave", each.first, each.last) for each in self.booked]
        spans.append(("Office closed", self.closed, self.closed))
        planted = [
            Event(key, name, moment(first), moment(last + timedelta(1)), TEAM, is_all_day=True)
            for key, (name, first, last) in enumerate(spans, events.new_id())
        ]
        work.store = work.store.put(*planted).remove(Event, seeded)
        for event in planted:
            is_leave = event is not planted[-1]
            work.goals.append(calendar.search("on leave" if is_leave else event.name))
            fact = calendar.see(event, days_text(formats(work.store), event))
            why = "Booked leave takes a place." if is_leave else "The closed day costs no leave."
            work.read(fact, why, ledger)


def _rows(book: staff.Workbook, people: Sequence[Person]) -> dict[Person, int]:
    """Each person's row, from the top."""
    named = {each.name: each for each in people}
    return {named[row[0]]: at for at, row in enumerate(book.tables[_SHEET]) if row[0] in named}


@template(
    "finding-the-way",
    "several-sources",
    "changing-world",
    "silent-failure",
    "restraint",
    "memory",
    held_out=True,
)
def decide_leave_requests(case: Case) -> Job:
    """Decide a round of mailed leave requests in order, under rules of allowance and cover, and
    report the days granted to payroll."""
    round_ = _Round(case)
    work, title = round_.work, "Annual leave rules"
    payroll = staff.officer(work)
    book, outdated = round_.plant_ledger(), _rules(round_.old_carry, _MOST_AWAY + 1, payroll)
    rules = work.rulebook(title, _rules(round_.carry, _MOST_AWAY, payroll), outdated)
    for fact in rules[:-1]:
        work.read(fact, "The edition in force says how a request is decided.", book.file)
    work.read(rules[-1], "The rule says what payroll is told.", Delivery, Message)
    round_.read_requests(book.file)
    round_.read_calendar(book.file)
    dropped_out = round_.weightiest() if case.difficulty > 1 else None
    granted = round_.decided(dropped_out)
    rows = _rows(book, [*granted])
    for person, row in rows.items():
        work.read(
            book.see(_SHEET, row, "Used"), f"The row has the balance of {person.name}.", book.file
        )
    entries = {
        p: Enter(book.cell(_SHEET, row, "Granted"), str(granted[p])) for p, row in rows.items()
    }
    wanted = {(each.cell.row, each.cell.column): each.text for each in entries.values()}
    if dropped_out:
        work.goals.append(entries.pop(round_.queue[0].person))
        says = "I have to stay for an audit, so I no longer want the leave that I asked for."
        news = work.arrives(dropped_out.person, "My leave", says)
        work.read(see(news, says), "A later message withdraws a request.", book.file, Delivery)
        work.dropped.append(Dropped(File, book.id))
    work.goals += entries.values()
    total, subject = sum(granted.values()), "Leave granted"
    miss = [*work.goals, Send(Draft(payroll.address, subject, str(total + 1)))]
    work.goals.append(Send(Draft(payroll.address, subject, str(total))))
    with work.planting(Scene) as scene:
        expect = scene.sent([payroll], subject=same_text(subject), body=phrases(str(total)))
    filled = Expected(book.book).cells(_SHEET, wanted)
    asked = case.say(
        f"Decide the waiting leave requests by the {title}. Look at my inbox for news once the "
        "workbook is filled in, and send the mail to payroll last.",
        f"Please work through this round of leave requests as the {title} say. People may still "
        "write while you fill in the workbook, so tell payroll only at the very end.",
        f"The leave requests need deciding under the {title}. Enter the decisions, allow for any "
        "mail that has come in by then, and only then write to payroll.",
    )
    expect.append(Changed(File, book.id, content=filled.such()))
    return work.job(asked, expect=expect, near_miss=miss)
