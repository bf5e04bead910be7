"""Booking a round of interviews with candidates in other time zones."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, spoken
from pixelgym_env.tasks.office.answers import Name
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
    overlaps,
)
from pixelgym_env.tasks.office.apps.calendar.route import Column, Lane
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import added, invited
from pixelgym_env.tasks.office.twists import Dropped

_TITLE, _WORKBOOK, _SUBJECT = "Interview booking guide", "Hiring round", "Interview availability"
_TEAMS = "Platform", "Design", "Support"
_OWN_EVENTS = "Budget review", "Team lunch", "Supplier call", "Focus time", "Leads meeting"
_OPENS, _CLOSES = 540, 1020
_OFFERS = (
    "I can do {day}, any time between {start} and {end}.",
    "On {day} I am free from {start}, and have to be gone by {end}.",
    "The only gap that I have is {start} to {end} on {day}.",
    "Would {day} work? Nothing before {start}, please, and I must finish by {end}.",
)
_HABITS = "plain", "travels", "corrects", "converts", "midway", "retracts", "travels", "plain"
"""How the candidates give their times. A lower level has the first few."""


class _Terms(NamedTuple):
    senior: int
    other: int
    gap: int


class _Offer(NamedTuple):
    """A day, and a span on the user's clock."""

    day: date
    span: Span


@dataclass
class _Candidate:
    person: Person
    team: str
    is_senior: bool
    habit: str
    offer: _Offer
    city: str = ""
    """The city in the workbook."""


def _rules(terms: _Terms) -> list[str]:
    return [
        f"Interview the candidates whom the workbook {_WORKBOOK} marks as Shortlisted, unless they "
        "have withdrawn by mail. Their times are in their mail, where the latest word counts.",
        "A candidate's times are on the clock of their city in the workbook, unless they say "
        "otherwise. Use the offsets in Calendar's list of time zones, and ignore summer time.",
        f"An interview takes {terms.senior} minutes at the grade Senior, and {terms.other} for any "
        "other. It is held by you and by the team's interviewer, who is on the sheet Panels.",
        "Take the candidates by score, from the highest. Each gets the earliest start on a quarter "
        "hour at which the whole interview is within their times, within 09:00 to 17:00 on our "
        "clock, and free for both of you. An invitation that was declined takes no time.",
        f"Keep at least {terms.gap} minutes between any two interviews. Other events need no gap.",
        'Put each in the calendar Work as "Interview: " and the full name, with the interviewer '
        "as the only guest. Fill in nothing else. Book nothing for a candidate who does not fit.",
        "If someone's times change, the bookings must end as if you had known from the start.",
    ]


class _Round(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice = self.dice
        self.days = self.workdays(case.level(2, 2, 3), dice.below(3))
        self.home = home_zone(self.store)
        gap, old_gap = dice.sample((15, 30))
        senior, old_senior = dice.sample((60, 75))
        self.terms, self.old_terms = _Terms(senior, 45, gap), _Terms(old_senior, 30, old_gap)
        teams = _TEAMS[: case.level(2, 2, 3)]
        self.panels = dict(zip(teams, self.colleagues(len(teams)), strict=True))
        self.busy: dict[tuple[int, date], list[Span]] = {}
        self.booked: list[Event] = []
        self.sent: list[tuple[Message, str]] = []
        self._plant_diaries()

    def _span(self, earliest: int, latest: int) -> Span:
        start = 15 * self.dice.between(earliest // 15, latest // 15)
        return start, start + self.dice.choice((30, 45, 60))

    def _plant_diaries(self) -> None:
        for person in self.panels.values():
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

    def earliest(self, who: _Candidate) -> Event | None:
        """The candidate's interview, after those that have been booked so far."""
        (day, (first, last)), (senior, other, gap) = who.offer, self.terms
        length, interviewer = senior if who.is_senior else other, self.panels[who.team]
        taken = [*self.busy[ME, day], *self.busy[interviewer.id, day]]
        taken += [(e.span[0] - gap, e.span[1] + gap) for e in self.booked if e.day == day]
        for start in range(max(first, _OPENS), min(last, _CLOSES) - length + 1, 15):
            if not any(overlaps((start, start + length), each) for each in taken):
                times = moment(day, start), moment(day, start + length)
                title = f"Interview: {who.person.name}"
                return Event(0, title, *times, guests=invited([interviewer]))
        return None

    def _offer(self) -> _Offer:
        start = 15 * self.dice.between(32, 60)
        return _Offer(self.dice.choice(self.days), (start, start + self.dice.choice((150, 180))))

    def applicant(self, habit: str, first: str = "") -> _Candidate:
        person, team = self.newcomer("Postbox", first), self.dice.choice([*self.panels])
        return _Candidate(person, team, self.dice.chance(0.4), habit, self._offer())

    def shortlist(self, habit: str) -> _Candidate | None:
        """Book a candidate, if possible one whose own first minute is not free."""
        who, found = self.applicant(habit), None
        for _ in range(30):
            who.offer = self._offer()
            if event := self.earliest(who):
                found = who.offer, event
                if event.span[0] > who.offer.span[0]:
                    break
        if not found:
            return None
        who.offer = found[0]
        self.booked.append(found[1])
        return who

    def _ahead(self, city: str) -> int:
        return ZONES[city] - ZONES[self.home]

    def _cities(self, span: Span) -> list[str]:
        """Cities abroad in which a span lies between early morning and late evening."""
        shifts = range(330 - span[0], 1380 - span[1])
        return self.dice.sample([c for c in ZONES if c != self.home and self._ahead(c) in shifts])

    def _worded(self, offer: _Offer, city: str) -> str:
        start, end = (self.time(each + self._ahead(city)) for each in offer.span)
        return self.dice.choice(_OFFERS).format(day=spoken(offer.day), start=start, end=end)

    def other_times(self, who: _Candidate) -> str:
        """The same hours on another day."""
        day = self.dice.choice([each for each in self.days if each != who.offer.day])
        return self._worded(who.offer._replace(day=day), who.city)

    def write(self, who: _Candidate) -> None:
        """Plant the mail in which a candidate gives their times."""
        who.city, elsewhere, *_ = self._cities(who.offer.span)
        right = says = self._worded(who.offer, who.city)
        replies: Sequence[str] = ()
        match who.habit:
            case "travels":
                says = self._worded(who.offer, elsewhere)
                says += f" I am with family in {elsewhere} that week, and go by the clock there."
            case "converts":
                says = f"{self._worded(who.offer, self.home)} I have put that into your time."
            case "corrects":
                says, replies = self.other_times(who), [f"Please forget that day. {right}"]
            case "midway":
                says = self.other_times(who)
            case "retracts":
                replies = [
                    f"My shifts have changed, so that day is out. {self.other_times(who)}",
                    "They have changed my shifts back. Only my first message holds.",
                ]
            case "withdraws":
                replies = ["I have said yes to another employer, so please give my time away."]
        first = self.mail(who.person, _SUBJECT, says, self.dice.between(6, 8))
        self.sent.append((first, f"It gives the times of {who.person.name}."))
        for at, reply in enumerate(replies):
            message = self.mail(who.person, first, reply, 4 - 2 * at)
            self.sent.append((message, f"It overrules what {who.person.name} wrote before."))

    def read_workbook(self, listed: Sequence[_Candidate], held: Sequence[_Candidate]) -> None:
        """The candidates `listed` have falling scores."""
        dice, rows = self.dice, list[list[str]]()
        scores = sorted(dice.sample(range(62, 97), len(listed)), reverse=True)
        for who, score in zip((*listed, *held), (*scores, 97), strict=False):
            grade = "Senior" if who.is_senior else dice.choice(("Junior", "Mid"))
            status = "Shortlisted" if who in listed else "On hold"
            rows.append([who.person.name, who.team, grade, who.city, str(score), status])
        for _ in range(self.case.level(4, 14, 30)):
            team, city = dice.choice([*self.panels]), dice.choice([*ZONES])
            score, status = dice.between(35, 80), dice.choice(("Rejected", "Rejected", "On hold"))
            rows.append([" ".join(self.name()), team, "Mid", city, str(score), status])
        rows = [["Name", "Team", "Grade", "City", "Score", "Status"], *sorted(rows)]
        panels = [["Team", "Interviewer"], *([t, each.name] for t, each in self.panels.items())]
        tables = self.workbook(_WORKBOOK, {"Candidates": rows, "Panels": panels})
        why = "The row gives a candidate's city, grade and turn."
        for at, row in enumerate(rows):
            if row[-1] == "Shortlisted":
                self.read(tables.see("Candidates", at, 3), why, Event, "answer")
        self.read(tables.see("Panels", len(self.panels), 1), "It names the interviewers.", Event)

    def read_diaries(self) -> None:
        for day, key in sorted({(each.day, each.guests[0].person) for each in self.booked}):
            lane = See("calendar", Lane(Person, key, day), self.store[Person][key].name[:8])
            self.read(lane, "The row shows when the interviewer is busy.", Event)
        for day in self.days:
            column = See("calendar", Column(day), str(day.day))
            self.read(column, "The grid shows the user's own events.", Event)

    def book(self, listed: Sequence[_Candidate]) -> None:
        """New times arrive for one candidate, before their turn has come."""
        for at, (who, event) in enumerate(zip(listed, self.booked, strict=True)):
            if who.habit == "midway":
                says = f"Sorry, my day has fallen through. {self._worded(who.offer, who.city)}"
                news = self.arrives(who.person, "New times", says, at, Event)
                self.read_mail(news, "A candidate's times change midway.", Event)
            self.goals.append(Save(event))


@template(
    "finding-the-way", "several-sources", "changing-world", "silent-failure", "precision", "memory"
)
def book_interviews(case: Case) -> Job:
    """Book the shortlisted candidates' interviews across time zones, each at the earliest quarter
    hour that the rules allow, and name the candidate who does not fit."""
    work, dice = _Round(case), case.dice
    first, *habits = _HABITS[: case.level(2, 4, 8)]
    listed = [*filter(None, map(work.shortlist, (first, *dice.sample(habits))))]
    unfit = work.applicant("plain")
    unfit.offer = _Offer(unfit.offer.day, dice.choice(((420, 570), (990, 1140))))
    gone = [work.applicant("withdraws") for _ in range(case.difficulty > 1)]
    held = [work.applicant("plain", listed[0].person.first) for _ in range(case.difficulty > 2)]
    ranked = [*listed]
    for each in (unfit, *gone):
        ranked.insert(dice.below(len(ranked)), each)
    for each in ranked:
        work.write(each)
    needed = sorted(work.sent, key=lambda each: each[0].when)
    for each in held:
        work.write(each)
    rules = work.rulebook(_TITLE, _rules(work.terms), _rules(work.old_terms))
    work.read(rules[2], "The edition in force says how long an interview is.", Event)
    work.read(rules[3], "The rule says which time each candidate gets.", Event, "answer")
    work.read(rules[5], "The rule says how an interview is entered.", Event)
    work.read_workbook(ranked, held)
    work.search_mail(_SUBJECT)
    for message, why in needed:
        work.read_mail(message, why, Event, "answer")
    work.read_diaries()
    work.book(listed)
    work.dropped += [Dropped(Event)] * (case.difficulty == 3)
    asked = case.say(
        f"Book the interviews of this hiring round as the document {_TITLE} says. Which "
        "shortlisted candidate still wants an interview, but cannot be fitted in?",
        "The candidates have mailed me their times. Please set up the interviews by the document "
        f"{_TITLE}, and tell me who on the shortlist is still keen but gets no slot.",
        f"Follow the document {_TITLE} to put the shortlist's interviews in my calendar. One who "
        "has not withdrawn will not fit: who?",
    )
    last = work.booked[-1]
    miss = [*work.goals[:-1], Save(last.starting(last.start + timedelta(minutes=15)))]
    answer = Name(unfit.person.name, "the full name")
    return work.job(asked, expect=[*map(added, work.booked)], answer=answer, near_miss=miss)
