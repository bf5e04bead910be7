"""Deciding a round of leave requests, each of which may take the place that a later one needs."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.midway import News, Step, deliver, needed, work_through
from pixelgym_env.tasks.hard.templates.people import leave_wording as wording
from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import TEAM, Event, moment
from pixelgym_env.tasks.office.apps.calendar.wording import days_text
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import ARCHIVE, INBOX, Delivery, Message
from pixelgym_env.tasks.office.apps.mail.route import Place
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Pattern, phrases
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.mail.planting import Scene, same_text
from pixelgym_env.tasks.office.twists import Dropped
from pixelgym_env.ui.kit.dates import WEEKDAYS

_HEADINGS = ["Name", "Team", "Never works", "Allowance", "Carried", "Used", "Granted"]
_MOST_AWAY = 2


class _Request(NamedTuple):
    person: Person
    first: date
    last: date
    story: str = ""
    works_on: date | None = None
    """A day between the first and the last on which the person comes in."""
    partner: Person | None = None
    """The request only stands if this person's, which is decided earlier, is granted."""


def _spoken(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {day:%B}"


class _Round:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.people, dice = staff.colleagues(self.work), case.dice
        self.payroll, *more = staff.newcomers(self.work, case.level(1, 1, 19))
        self.people += more
        teams = ("Accounts", "Dispatch", "Helpdesk", "Workshop", "Stores")
        chosen = dice.sample(teams, case.level(1, 2, 5))
        self.team = {each: chosen[at % len(chosen)] for at, each in enumerate(self.people)}
        monday = staff.from_today(self.work, 21 - case.store.now.weekday())
        self.days = [monday + timedelta(n) for n in range(19) if n % 7 < 5]
        self.closed = self.days[dice.between(4, 10)]
        self.carry, self.old_carry = dice.sample((2, 3, 5), 2)
        count, booked = case.level(3, 7, dice.between(29, 32)), case.level(1, 2, 5)
        self.free_day = {each: dice.below(5) for each in self.people[:count:4]}
        self.booked = [self._drawn(each) for each in self.people[count : count + booked]]
        self.requests = self._requests(self.people[:count])
        """In the order of their first messages."""
        self.queue = sorted(self.requests, key=lambda each: each.story == "moved")
        self.spare = dict.fromkeys(self.people, 6)
        """By how much each person's balance is greater than what they ask for."""
        tight = (-1, 0, -1, 0, 0, 1, 0, 1, -1)[: case.level(2, 3, 9)]
        self.spare |= dict(zip(dice.sample(self.people[:count], len(tight)), tight, strict=True))
        self.leave = {each.person: self._leave_days(each) for each in self.requests + self.booked}
        self._places = {p: [(self.team[p], day) for day in self.leave[p]] for p in self.leave}

    def _requests(self, people: Sequence[Person]) -> list[_Request]:
        dice, medium = self.dice, ["moved", "meddled"]
        hard = [*medium, "moved", "withdrawn", "doubted", "chased", "chased"]
        for story in ("works", "longer", "together"):
            hard += [story] * dice.between(1, 3)
        stories = self.case.level([], medium, hard)
        first = self.case.level(0, 0, 4)
        stories = [""] * first + dice.sample(stories + [""] * (len(people) - len(stories) - first))
        made = list[_Request]()
        for person, story in zip(dice.sample(people), stories, strict=True):
            request = self._drawn(person, story)
            inner = self._leave_days(request)[1:-1]
            if story == "works":
                request = (
                    request._replace(works_on=dice.choice(inner)) if inner else self._drawn(person)
                )
            elif story == "together":
                request = request._replace(
                    partner=dice.choice([e for e in made if not e.story]).person
                )
            made.append(request)
        return made

    def _drawn(self, person: Person, story: str = "") -> _Request:
        """Three to six weekdays, so that at least one is a day of leave."""
        length = self.dice.between(3, 6)
        at = self.dice.between(0, len(self.days) - length)
        return _Request(person, self.days[at], self.days[at + length - 1], story)

    def _leave_days(self, request: _Request) -> list[date]:
        free, days = self.free_day.get(request.person), self.days
        inside = days[days.index(request.first) : days.index(request.last) + 1]
        return [
            d for d in inside if d not in (self.closed, request.works_on) and d.weekday() != free
        ]

    def decided(self, *struck: Person) -> dict[Person, int]:
        """The days that each person is granted, in the order of deciding, if some get none."""
        away = Counter(place for each in self.booked for place in self._places[each.person])
        granted = dict[Person, int]()
        for person, _, _, story, _, partner in self.queue:
            places = self._places[person]
            stands = story != "withdrawn" and person not in struck
            stands &= self.spare[person] >= 0 and (not partner or granted[partner] > 0)
            granted[person] = len(places) * (stands and all(away[n] < _MOST_AWAY for n in places))
            for each in places[: granted[person]]:
                away[each] += 1
        return granted

    def weightiest(self, *struck: Person) -> Person:
        """Of a few who have leave, the one whose loss of it changes the most decisions."""
        before = self.decided(*struck)
        plain = [each.person for each in self.queue[1:] if not each.story]
        options = sorted((p for p in plain if p not in struck), key=lambda p: not before[p])[:4]
        return max(options, key=lambda p: len(self.decided(*struck, p).items() - before.items()))

    def news(self, ledger: File) -> tuple[list[News], list[dict[Person, int]]]:
        """The messages that arrive, and the decisions before the first and after each."""
        plans, news = [self.decided()], list[News]()
        if self.case.difficulty == 1:
            return news, plans
        gone, decides = self.weightiest(), (ledger, Delivery, Event)
        says = "I have to stay for an audit, so I no longer want the leave that I asked for."
        news.append(News(gone, "Next month", says, 0.4, "It withdraws a request.", decides))
        plans.append(self.decided(gone))
        if self.case.difficulty == 3:
            says = (
                f"I have been through the days that {self.queue[0].person.name} has used, and the "
                "workbook has them right."
            )
            news.append(News(self.payroll, "The ledger", says, 0.6))
            short = self.weightiest(gone)
            more = max(self.spare[short] + 1, 1)
            says = (
                f"I have been through the days that {short.name} has used, and the workbook is "
                f"{more} too low."
            )
            news.append(
                News(self.payroll, "The ledger again", says, 0.9, "It cuts a balance.", decides)
            )
            plans += [plans[-1], self.decided(gone, short)]
        return news, plans

    def event(self, person: Person) -> Event:
        first, last = self.leave[person][0], self.leave[person][-1] + timedelta(1)
        return Event(
            0, f"{person.name} on leave", moment(first), moment(last), TEAM, is_all_day=True
        )

    def plant_ledger(self) -> Workbook:
        dice, rows = self.dice, []
        for person in self.people:
            allowance, carried = dice.between(22, 30), dice.between(0, 8)
            carried = dice.between(6, 9) if self.spare[person] < 0 else carried
            balance = len(self.leave.get(person, ())) + self.spare[person]
            numbers = allowance, carried, allowance + min(carried, self.carry) - balance
            free = WEEKDAYS[self.free_day[person]] if person in self.free_day else ""
            rows.append([person.name, self.team[person], free, *map(str, numbers), ""])
        tables = {wording.SHEET: [_HEADINGS, *sorted(rows)]}
        return Workbook(self.work, wording.BOOK, tables, is_frozen=True)

    def _asking(self, request: _Request) -> str:
        back = request.last + timedelta(3 if request.last.weekday() == 4 else 1)
        is_at_work = back != self.closed and back.weekday() != self.free_day.get(request.person)
        line = self.dice.choice(
            [each for each in wording.ASKING if is_at_work or "{back}" not in each]
        )
        return line.format(
            first=_spoken(request.first), last=_spoken(request.last), back=_spoken(back)
        )

    def _ending(self, request: _Request) -> str:
        """The last paragraph of a first message, which most often changes nothing."""
        dice, others = self.dice, [p for p in self.people[:9] if p != request.person]
        day = request.last if request.story == "longer" else request.works_on or request.first
        lines = {
            "longer": (wording.LONGER,),
            "works": wording.COMING_IN,
            "together": wording.TOGETHER,
        }
        line = dice.choice(lines.get(request.story, wording.REMARKS))
        return line.format(day=_spoken(day), partner=(request.partner or dice.choice(others)).name)

    def _turns(self, request: _Request) -> list[tuple[Person, str]]:
        """What the first message asks for, and any reply."""
        person, asks = request.person, self._asking(request)
        match request.story:
            case "moved":
                at = (self.days.index(request.first) + 5) % 11
                early = self._asking(_Request(person, self.days[at], self.days[at + 3]))
                dates = f"{_spoken(request.first)} to {_spoken(request.last)}"
                return [(person, early), (person, f"Please make that {dates} instead, inclusive.")]
            case "longer":
                last = self.days[self.days.index(request.last) - 1]
                return [(person, self._asking(request._replace(last=last)))]
            case "meddled":
                says = f"I doubt that {person.first} still wants these days. You can strike them."
                return [(person, asks), (self.people[-1], says)]
            case story if story in wording.FOLLOW_UPS:
                return [(person, asks), (person, wording.FOLLOW_UPS[story])]
        return [(person, asks)]

    def read_requests(self, ledger: File) -> None:
        """Each message that has a place in the order is sent on a day of its own."""
        mail, count = staff.Correspondence(self.work, wording.MAIL), len(self.requests)
        is_hard = self.case.difficulty == 3
        unfiled = self.dice.sample(range(count), self.dice.between(2, 4) * is_hard)
        self.work.goals.append(See("mail", Place("search", 0, f'"{wording.SUBJECT}"'), "Results"))
        for at, request in enumerate(self.requests):
            ages = 2 * count + 2 - at, count + 1 - at
            turns = [
                (who, n, says) for (who, says), n in zip(self._turns(request), ages, strict=False)
            ]
            lead = turns[0][2] * is_hard
            if is_hard:
                turns[0] = *turns[0][:2], self._ending(request)
            folder = self.dice.choice((INBOX, ARCHIVE)) if at in unfiled else 0
            facts = mail.thread(
                f"{wording.SUBJECT}: {request.person.name}", *turns, lead=lead, folder=folder
            )
            for fact in [replace(facts[0], text=lead)] * is_hard + facts:
                why = f"The mail says which days {request.person.name} asks for, and since when."
                self.work.read(fact, why, ledger, Delivery, Message, Event)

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


def _rows(book: Workbook, people: Sequence[Person]) -> dict[Person, int]:
    """Each person's row, from the top."""
    named = {each.name: each for each in people}
    return {
        named[row[0]]: at for at, row in enumerate(book.tables[wording.SHEET]) if row[0] in named
    }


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
    payroll, has_events, book = round_.payroll, case.difficulty == 3, round_.plant_ledger()
    outdated = wording.rules_text(round_.old_carry, _MOST_AWAY + 1, payroll, has_events)
    rules = work.rulebook(
        title, wording.rules_text(round_.carry, _MOST_AWAY, payroll, has_events), outdated
    )
    for fact in rules[:-1]:
        work.read(fact, "The edition in force says how a request is decided.", book.file)
    work.read(rules[-1], "The rule says what payroll is told.", Delivery, Message)
    round_.read_requests(book.file)
    round_.read_calendar(book.file)
    news, plans = round_.news(book.file)
    granted, added = plans[-1], list[Pattern]()
    rows = _rows(book, [*granted])
    for person, row in rows.items():
        work.read(
            book.see(wording.SHEET, row, "Used"),
            f"The row has the balance of {person.name}.",
            book.file,
        )
    entries = {
        p: book.fill(wording.SHEET, at, "Granted", str(granted[p])) for p, at in rows.items()
    }
    if has_events:
        events = {person: round_.event(person) for person, days in granted.items() if days}
        steps = [Step([Save(e)], needed([plan[p] for plan in plans])) for p, e in events.items()]
        work_through(work, steps, news, Event)
        added = [*map(calendar.added, events.values())]
        work.dropped.append(Dropped(Event))
    elif news:
        work.goals.append(entries.pop(round_.queue[0].person))
        deliver(work, news[0], 1)
    work.dropped += [Dropped(File, book.file.id)] * bool(news)
    work.goals += entries.values()
    total, subject = sum(granted.values()), "Leave granted"
    miss = [*work.goals, Send(Draft(payroll.address, subject, str(total + 1)))]
    work.goals.append(Send(Draft(payroll.address, subject, str(total))))
    with work.planting(Scene) as scene:
        expect = scene.sent([payroll], subject=same_text(subject), body=phrases(str(total)))
    asked = case.say(
        f"Decide the waiting leave requests by the {title}. Look at my inbox for news once "
        "everything is entered, and send the mail to payroll last.",
        f"Please work through this round of leave requests as the {title} say. People may still "
        "write while you enter the decisions, so tell payroll only at the very end.",
        f"The leave requests need deciding under the {title}. Enter the decisions, allow for any "
        "mail that has come in by then, and only then write to payroll.",
    )
    expect.append(book.pattern())
    return work.job(asked, expect=expect + added, near_miss=miss)
