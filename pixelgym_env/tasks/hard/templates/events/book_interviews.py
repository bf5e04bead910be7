"""Booking a round of interviews with candidates in other time zones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.midway import News, Step, needed, work_through
from pixelgym_env.tasks.hard.templates.events import interview_wording as wording
from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, spoken
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    DECLINED,
    ZONES,
    Event,
    Guest,
    Schedule,
    Span,
    home_zone,
    moment,
)
from pixelgym_env.tasks.office.apps.calendar.route import Column, Lane
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import added, invited
from pixelgym_env.tasks.office.twists import Dropped

_TEAMS = "Platform", "Design", "Support"
_OWN_EVENTS = "Budget review", "Team lunch", "Supplier call", "Focus time", "Leads meeting"
_OPENS, _CLOSES = 540, 1020
_HABITS = "plain", "travels", "corrects", "converts", "retracts", "hurries", "promoted"
"""How the candidates give their times. A lower level has the first few."""


class _Offer(NamedTuple):
    """A day, and a span on the user's clock."""

    day: date
    span: Span


@dataclass(eq=False)
class _Candidate:
    person: Person
    team: str
    is_senior: bool
    habit: str
    offer: _Offer
    city: str = ""
    """The city in the workbook."""


_Bookings = dict[_Candidate, _Offer]


class _Round(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice = self.dice
        self.days = self.workdays(case.level(2, 2, 5), dice.below(3) * (self.level < 3))
        self.home = home_zone(self.store)
        gap, old_gap = dice.sample((15, 30))
        senior, old_senior = dice.sample((60, 75))
        self.terms, self.old_terms = (
            wording.Terms(senior, 45, gap),
            wording.Terms(old_senior, 30, old_gap),
        )
        teams = _TEAMS[: case.level(2, 2, 3)]
        self.stand_in, *interviewers = self.colleagues(len(teams) + 1)
        self.panels = dict(zip(teams, interviewers, strict=True))
        self.busy: dict[tuple[int, date], list[Span]] = {}
        self.recruiter = self.newcomer(title="Recruiter")
        self.relieved = (dice.choice(teams), dice.choice(self.days)) if self.level == 3 else None
        """A team and a day on which the stand-in takes the place of its interviewer."""
        self.sent: list[tuple[Message, str]] = []
        self._plant_diaries()

    def _span(self, earliest: int, latest: int) -> Span:
        start = 15 * self.dice.between(earliest // 15, latest // 15)
        return start, start + self.dice.choice((30, 45, 60))

    def _plant_diaries(self) -> None:
        for person in (*self.panels.values(), self.stand_in):
            diary = self.store[Schedule][person.id].diary
            for day in self.days:
                self.busy[person.id, day] = [self._span(510, 690), self._span(780, 960)]
                diary = diary.fixing(day, self.busy[person.id, day])
            self.put(Schedule(person.id, diary))
        host = self.newcomer().id
        for day, name in zip(self.days, self.dice.sample(_OWN_EVENTS), strict=False):
            self.busy[ME, day] = [self.event(name, day, self._span(690, 780)).span]
            guests = (Guest(ME, DECLINED),)
            self.event("Vendor webinar", day, self._span(840, 930), organizer=host, guests=guests)
        self.plant_events(cleared=self.days)

    def interviewer(self, who: _Candidate) -> Person:
        is_relieved = (who.team, who.offer.day) == self.relieved
        return self.stand_in if is_relieved else self.panels[who.team]

    def earliest(self, who: _Candidate, booked: _Bookings) -> _Offer | None:
        """The candidate's interview, after those that have been booked so far."""
        (day, (first, last)), (senior, other, gap) = who.offer, self.terms
        length = senior if who.is_senior else other
        taken = [*self.busy[ME, day], *self.busy[self.interviewer(who).id, day]]
        taken += [(start - gap, end + gap) for d, (start, end) in booked.values() if d == day]
        start = max(first, _OPENS)
        for begins, ends in sorted(taken):
            if begins < start + length and start < ends:
                start = ends
        return (
            _Offer(day, (start, start + length)) if start + length <= min(last, _CLOSES) else None
        )

    def timetable(self, ranked: Sequence[_Candidate]) -> _Bookings:
        booked: _Bookings = {}
        for who in ranked:
            if who.habit != "withdraws" and (slot := self.earliest(who, booked)):
                booked[who] = slot
        return booked

    def interview(self, who: _Candidate, slot: _Offer) -> Event:
        start, end = (moment(slot.day, each) for each in slot.span)
        guests = invited([self.interviewer(who)])
        return Event(0, f"Interview: {who.person.name}", start, end, guests=guests)

    def _offer(self) -> _Offer:
        start = 15 * self.dice.between(32, 60)
        return _Offer(self.dice.choice(self.days), (start, start + self.dice.choice((150, 180))))

    def applicant(self, habit: str, first: str = "") -> _Candidate:
        person, team = self.newcomer("Postbox", first), self.dice.choice([*self.panels])
        return _Candidate(person, team, self.dice.chance(0.4), habit, self._offer())

    def shortlist(self, habit: str, booked: _Bookings) -> None:
        """Book a candidate, if possible one whose own first minute is not free."""
        who, found = self.applicant(habit), None
        for tries in range(30):
            who.offer = self._offer()
            if slot := self.earliest(who, booked):
                found = who.offer, slot
                if slot.span[0] > who.offer.span[0] or tries > 4:
                    break
        if found:
            who.offer, booked[who] = found

    def _ahead(self, city: str) -> int:
        return ZONES[city] - ZONES[self.home]

    def _cities(self, span: Span) -> list[str]:
        """Cities abroad in which a span lies between early morning and late evening."""
        shifts = range(390 - span[0], 1380 - span[1])
        return self.dice.sample([c for c in ZONES if c != self.home and self._ahead(c) in shifts])

    def _worded(self, offer: _Offer, city: str) -> str:
        start, end = (self.time(each + self._ahead(city)) for each in offer.span)
        return self.dice.choice(wording.OFFERS).format(day=spoken(offer.day), start=start, end=end)

    def other_times(self, who: _Candidate) -> str:
        """The same hours on another day."""
        day = self.dice.choice([each for each in self.days if each != who.offer.day])
        return self._worded(who.offer._replace(day=day), who.city)

    def write(self, who: _Candidate) -> None:
        """Plant the mail in which a candidate gives their times."""
        who.city, elsewhere, *_ = self._cities(who.offer.span)
        right = says = self._worded(who.offer, who.city)
        replies: Sequence[str] = ()
        ending = self.dice.choice(wording.REMARKS).format(city=elsewhere) * (self.level == 3)
        match who.habit:
            case "travels":
                says = self._worded(who.offer, elsewhere)
                ending = f"I am with family in {elsewhere} that week, and go by the clock there."
            case "converts":
                says, ending = self._worded(who.offer, self.home), "I have put that into your time."
            case "hurries":
                start, end = who.offer.span
                says = self._worded(who.offer._replace(span=(start - 60, end)), who.city)
                ending = "I forgot the school run: I can only start an hour later than I said."
            case "corrects":
                says, replies = self.other_times(who), [f"Please forget that day. {right}"]
            case "retracts":
                replies = [
                    f"My shifts have changed, so that day is out. {self.other_times(who)}",
                    "They have changed my shifts back. Only my first message holds.",
                ]
            case "withdraws":
                replies = ["I have said yes to another employer, so please give my time away."]
        first = self.mail(who.person, wording.SUBJECT, ending, self.dice.between(6, 8), says)
        self.sent.append((first, f"It gives the times of {who.person.name}."))
        for at, reply in enumerate(replies):
            message = self.mail(who.person, first, reply, 4 - 2 * at)
            self.sent.append((message, f"It overrules what {who.person.name} wrote before."))

    def read_workbook(self, listed: Sequence[_Candidate], held: Sequence[_Candidate]) -> None:
        """The candidates `listed` have falling scores."""
        dice, rows = self.dice, list[list[str]]()
        scores = sorted(dice.sample(range(60, 97), len(listed)), reverse=True)
        for who, score in zip((*listed, *held), (*scores, 97), strict=False):
            grade = "Senior" if who.is_senior else dice.choice(("Junior", "Mid"))
            status = "Shortlisted" if who in listed and who.habit != "promoted" else "On hold"
            rows.append([who.person.name, who.team, grade, who.city, str(score), status])
        for _ in range(self.case.level(4, 14, 30)):
            team, city = dice.choice([*self.panels]), dice.choice([*ZONES])
            score, status = dice.between(35, 59), dice.choice(("Rejected", "Rejected", "On hold"))
            rows.append([" ".join(self.name()), team, "Mid", city, str(score), status])
        rows = [["Name", "Team", "Grade", "City", "Score", "Status"], *sorted(rows)]
        panels = [["Team", "Interviewer"], *([t, each.name] for t, each in self.panels.items())]
        tables = Workbook(self, wording.WORKBOOK, {"Candidates": rows, "Panels": panels})
        names = {each.person.name for each in listed}
        why = "The row gives a candidate's city, grade and turn."
        for at, row in enumerate(rows):
            if row[0] in names:
                self.read(tables.see("Candidates", at, 3), why, Event, "answer")
        self.read(tables.see("Panels", len(self.panels), 1), "It names the interviewers.", Event)

    def read_recruiter(self, ranked: Sequence[_Candidate]) -> None:
        lines = [
            f"{each.person.name} did so well in the exercise that I am taking them off hold, and "
            "onto the shortlist."
            for each in ranked
            if each.habit == "promoted"
        ]
        if self.relieved:
            team, day = self.relieved
            lines.append(
                f"{self.panels[team].name} cannot interview on {spoken(day)}, so "
                f"{self.stand_in.name} "
                "takes over for that one day."
            )
        for says in lines:
            note = self.mail(self.recruiter, "The hiring round", says, self.dice.between(1, 5))
            self.read_mail(note, "The recruiter overrules the workbook.", Event, "answer")

    def read_diaries(self, booked: _Bookings) -> None:
        for day, key in sorted({(slot.day, self.interviewer(w).id) for w, slot in booked.items()}):
            lane = See("calendar", Lane(Person, key, day), self.store[Person][key].name[:8])
            self.read(lane, "The row shows when the interviewer is busy.", Event)
        for day in self.days:
            column = See("calendar", Column(day), str(day.day))
            self.read(column, "The grid shows the user's own events.", Event)

    def news(self, ranked: Sequence[_Candidate], plans: list[_Bookings]) -> list[News]:
        """Adds to `plans` the bookings after each message. One candidate's times change, and late
        in the job the first to be booked withdraws."""
        if self.level < 3:
            return []
        best, *others = plans[0]
        moved, decides = (
            self.dice.choice([e for e in others if e.habit != "hurries"][:6]),
            (Event, "answer"),
        )
        day = self.dice.choice([each for each in self.days if each != moved.offer.day])
        moved.offer = moved.offer._replace(day=day)
        times = self._worded(moved.offer, self.home)
        moves = f"Sorry, my day has fallen through. {times} That is on your clock."
        plans += [self.timetable(ranked)] * 2
        usual = "I have sent everyone on the shortlist a link for the call, so you need not."
        quits = "My present employer has matched your terms, so I have decided to stay."
        best.habit = "withdraws"
        plans.append(self.timetable(ranked))
        return [
            News(moved.person, "Next month", moves, 0.45, "It gives new times.", decides),
            News(self.recruiter, "The hiring round", usual, 0.6),
            News(
                best.person,
                "Thank you",
                quits + " Please give my time away.",
                0.9,
                "It frees a time.",
                decides,
            ),
        ]


@template(
    "finding-the-way", "several-sources", "changing-world", "silent-failure", "precision", "memory"
)
def book_interviews(case: Case) -> Job:
    """Book the shortlisted candidates' interviews across time zones, each at the earliest quarter
    hour that the rules allow, and name the candidates who do not fit."""
    work, dice = _Round(case), case.dice
    first, *habits = _HABITS[: case.level(2, 4, 7)]
    habits += [dice.choice((*_HABITS[1:6], *["plain"] * 7)) for _ in range(case.level(0, 0, 15))]
    booked: _Bookings = {}
    for habit in (first, *dice.sample(habits)):
        work.shortlist(habit, booked)
    listed = [*booked]
    unfit = work.applicant("plain")
    unfit.offer = _Offer(unfit.offer.day, dice.choice(((420, 570), (990, 1140))))
    gone = [work.applicant("withdraws") for _ in range(case.difficulty > 1)]
    held = [work.applicant("plain", listed[0].person.first) for _ in range(case.difficulty > 2)]
    ranked = [*listed]
    for each in (unfit, *gone):
        ranked.insert(dice.below(len(ranked)), each)
    for each in ranked:
        work.write(each)
    letters = sorted(work.sent, key=lambda each: each[0].when)
    for each in held:
        work.write(each)
    current, outdated = (
        wording.rules_text(each, work.recruiter) for each in (work.terms, work.old_terms)
    )
    rules = work.rulebook(wording.TITLE, current, outdated)
    work.read(rules[3], "The edition in force says how long an interview is.", Event)
    work.read(rules[4], "The rule says which time each candidate gets.", Event, "answer")
    work.read(rules[6], "The rule says how an interview is entered.", Event)
    work.read_workbook(ranked, held)
    work.search_mail("subject:interview")
    for message, why in letters:
        work.read_mail(message, why, Event, "answer")
    work.read_recruiter(ranked)
    plans = [booked]
    news, events, steps = work.news(ranked, plans), [], []
    work.read_diaries(plans[-1])
    for who, slot in plans[-1].items():
        events.append(work.interview(who, slot))
        steps.append(Step([Save(events[-1])], needed([plan.get(who) for plan in plans])))
    work_through(work, steps, news, Event)
    work.dropped += [Dropped(Event)] * (case.difficulty == 3)
    asked = case.say(
        f"Book the interviews of this hiring round as the document {wording.TITLE} says. Who on "
        "the "
        "shortlist still wants an interview in the end, but cannot be fitted in?",
        "The candidates have mailed me their times. Please set up the interviews by the document "
        f"{wording.TITLE}, and tell me who on the shortlist is still keen but gets no slot.",
        f"Follow the document {wording.TITLE} to put the shortlist's interviews in my calendar. "
        "Who has "
        "not withdrawn, and yet does not fit?",
    )
    last = work.goals[-1]
    assert isinstance(last, Save)
    miss = [*work.goals[:-1], Save(last.event.starting(last.event.start + timedelta(minutes=15)))]
    left = [
        each.person.name for each in ranked if each not in plans[-1] and each.habit != "withdraws"
    ]
    answer = Names(left, "their full names")
    return work.job(asked, expect=[*map(added, events)], answer=answer, near_miss=miss)
