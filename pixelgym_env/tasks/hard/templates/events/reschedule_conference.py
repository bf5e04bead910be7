"""Moving a conference to another day, around its speakers and its hall."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, short_deck, spoken
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Delete, Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    Event,
    Room,
    Span,
    moment,
    overlaps,
)
from pixelgym_env.tasks.office.apps.calendar.route import Lane
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.apps.slides.designs import SOFT, bulleted, figure, label, titled
from pixelgym_env.tasks.office.apps.slides.shape_commands import SetText
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Removed, Such
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Edited, invited, see
from pixelgym_env.tasks.office.twists import Dropped
from pixelgym_env.ui.kit.dates import read_time

_TITLE, _NOON = "Conference running rules", 720
_TOPICS = (
    *("Pricing", "Open data", "Hiring well", "Safer sites", "Green freight", "Export law"),
    *("Small teams", "Cyber basics", "Brand voice", "Cash flow", "Field trials", "Automation"),
)
_AGREEING = (
    "The new day is fine by me, and my talk stays as it is.",
    "I shall come the night before, so put me wherever you like.",
    "No changes from my side. I may have to miss the dinner afterwards.",
)


class _Terms(NamedTuple):
    opens: int
    gap: int
    lunch: int


@dataclass
class _Session:
    topic: str
    speaker: Person
    story: str
    """What the mail says of it."""
    minutes: int
    """Its length on the new day."""
    arrives: int = 0

    @property
    def old_minutes(self) -> int:
        return self.minutes + {"shorter": 15, "midway": 15, "granted": -15}.get(self.story, 0)


class _Conference(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice = self.dice
        self.old_day, *later = self.workdays(5)
        self.day, self.dropped_day = dice.sample(later, 2)
        options = dice.sample((510, 540)), (15, dice.choice((5, 10))), dice.sample((45, 60))
        self.terms, self.old_terms = map(_Terms._make, zip(*options, strict=True))
        self.chair, self.neighbour = self.newcomer(), self.newcomer()
        *_, self.spare, self.hall = sorted(self.store[Room], key=lambda each: each.seats)
        self.sessions = self._sessions()
        self.spans = self._timetable()
        """The new times by topic, in their order."""
        self.events: dict[str, Event] = {}
        self.taken: list[Span] = []

    def _sessions(self) -> list[_Session]:
        """In the running order."""
        dice, stories = self.dice, ["plain", "shorter"]
        if self.level == 2:
            stories = ["late", *dice.sample(("shorter", "refused", "withdraws", "plain"))]
        if self.level == 3:
            stories = dice.sample(("shorter", "refused", "granted", "withdraws", "retracts"))
            stories.insert(dice.below(2), "late")
            stories += dice.sample(("midway", "plain"))
        topics, firms = dice.sample(_TOPICS), self.firms(len(stories))
        sessions = [
            _Session(topic, self.newcomer(firm), story, dice.choice((30, 45, 45, 60)))
            for topic, firm, story in zip(topics, firms, stories, strict=False)
        ]
        for each in sessions:
            each.minutes += 15 * (each.story == "granted")
            if each.story == "late":
                each.arrives = self.terms.opens + dice.choice((90, 105, 120))
        return sessions

    def _timetable(self) -> dict[str, Span]:
        waiting = [each for each in self.sessions if each.story != "withdraws"]
        at, has_eaten, spans = self.terms.opens, False, {}
        while waiting:
            waiting.remove(session := next(each for each in waiting if each.arrives <= at))
            spans[session.topic] = at, (end := at + session.minutes)
            is_lunch = end >= _NOON and not has_eaten
            at, has_eaten = end + (self.terms.lunch if is_lunch else self.terms.gap), end >= _NOON
        return spans

    def rules(self, terms: _Terms) -> list[str]:
        return [
            f"The chair, {self.chair.name}, sets the day. In any mail, the latest word counts.",
            f"The first session starts at {self.time(terms.opens)}. The sessions follow the slide "
            f"Running order, whatever order Calendar had, with {terms.gap} minutes between them.",
            f"The first session that ends at 12:00 or later is followed by {terms.lunch} minutes "
            "for lunch, in place of the usual gap. Lunch gets no event.",
            "A session keeps the length that it has in Calendar. Its speaker may shorten it, but "
            "only the chair may lengthen it. If a speaker withdraws, delete the session.",
            "At each start, hold the first remaining session of the running order whose speaker "
            "has arrived by then.",
            f"Sessions are in {self.hall.name}. One that overlaps someone else's booking of that "
            f"room keeps its time, and is held in {self.spare.name}.",
            "Move the existing events, and change only their times and rooms. Then put the time "
            "at which the last session ends in the box on the slide Close of the day.",
        ]

    def plant_sessions(self, name: str) -> None:
        """The calendar still has an order that the slide has since changed."""
        order, at = [*self.sessions], 510
        if self.level > 1:
            order.insert(self.dice.between(1, 2), order.pop())
        for each in order:
            span, guests = (at, at + each.old_minutes), invited([each.speaker], [ACCEPTED])
            title, at = f"{name}: {each.topic}", span[1] + 15
            made = self.event(title, self.old_day, span, guests=guests, room=self.hall.id)
            self.events[each.topic] = made
        self.plant_events(cleared=(self.old_day, self.day))
        if self.level == 3:
            self.taken.append(self._cutting_into(self.dice.between(1, 2), 30))
        self.put(self._booked(self.spare, ()), self._booked(self.hall, self.taken))

    def _cutting_into(self, place: int, minutes: int) -> Span:
        start = [*self.spans.values()][place][0] // 15 * 15 + 15
        return start, start + minutes

    def _booked(self, room: Room, spans: Sequence[Span]) -> Room:
        return room._replace(diary=room.diary.fixing(self.old_day, ()).fixing(self.day, spans))

    def _replies(self, session: _Session) -> list[tuple[Person, str]]:
        who, minutes, dice = session.speaker, session.minutes, self.dice
        asks = "I have new results, so please put me down for {} minutes."
        match session.story:
            case "late":
                come = f"I will be with you at {self.time(session.arrives)}"
                return [(who, f"My train gets in at {self.time(session.arrives - 30)}, so {come}.")]
            case "shorter":
                cuts = f"{minutes} minutes will do", "take a quarter of an hour off my slot"
                return [(who, f"The day suits me. I have cut the demo, so {dice.choice(cuts)}.")]
            case "refused":
                return [(who, asks.format(minutes + 15))]
            case "granted":
                grant = f"{who.name} wants {minutes + 15} minutes. I can allow {minutes}, no more."
                return [(who, asks.format(minutes + 15)), (self.chair, grant)]
            case "withdraws":
                sorry = "I spoke too soon: I am in court that day. You will have to do without me."
                return [(who, dice.choice(_AGREEING)), (who, sorry)]
            case "retracts":
                undone = "My other meeting is off, so I will be there from the start after all."
                return [(who, "I cannot get to you before 15:00 that day."), (who, undone)]
        return [(who, dice.choice(_AGREEING))]

    def read_letters(self, name: str) -> None:
        every, first_day = self.events.values(), self.dropped_day if self.level > 1 else self.day
        says = f"The strike rules out {spoken(self.old_day)}. We move to {spoken(first_day)}."
        notice = self.mail(self.chair, f"{name} conference is moving", says, 12)
        if self.level > 1:
            says = f"The caterers cannot do that day. Make it {spoken(self.day)}; speakers know."
            notice = self.mail(self.chair, notice, says, 10)
        self.search_mail(f"{name} conference")
        self.read_mail(notice, "The chair's latest message sets the day.", *every)
        for session in self.sessions:
            about: str | Message = f"My talk at the {name} conference"
            for at, (sender, says) in enumerate(self._replies(session)):
                last = self.mail(sender, about, says, 8 - 4 * at - self.dice.below(3))
                about = last if session.story != "granted" else f"{name} conference timings"
            if session.story not in ("plain", "midway"):
                why = f"It bears on the session {session.topic}, and so on those after it."
                self.read_mail(last, why, *every, File)

    def moved(self, topic: str) -> Event:
        span = self.spans[topic]
        room = self.spare if any(overlaps(span, each) for each in self.taken) else self.hall
        start, end = (moment(self.day, each) for each in span)
        return self.events[topic]._replace(start=start, end=end, room=room.id)

    def interrupt(self, after: int) -> None:
        """A colleague takes the hall, and at level 3 a speaker then gives back some time."""
        before = self.store[Room][self.hall.id]
        self.taken.append(span := self._cutting_into(max(len(self.spans) - 2, after), 60))
        self.put(self._booked(self.hall, self.taken))
        says = (
            f"I have had to book {self.hall.name} on {spoken(self.day)} from "
            f"{self.time(span[0])} to {self.time(span[1])}, for the auditors. Sorry!"
        )
        news = self.arrives(
            self.neighbour, "The hall", says, min(after, 2), Event, earlier=[before]
        )
        later = [self.events[topic] for topic in [*self.spans][after:]]
        self.read_mail(news, "A colleague takes the hall for an hour.", *later)
        for each in self.sessions:
            if each.story == "midway":
                says = f"My co-presenter is ill, so I will need only {each.minutes} minutes."
                news = self.arrives(each.speaker, "A shorter talk", says, after, Event)
                self.read_mail(news, "A session gets shorter midway.", *later, File)

    def move(self) -> list[Pattern]:
        lane = See("calendar", Lane(Room, self.hall.id, self.day), self.hall.name[:8])
        self.read(lane, "The row shows when others have the hall.", *self.events.values())
        for each in self.sessions:
            event = self.events[each.topic]
            self.read(see(event, each.speaker.name), "It gives the speaker and the length.", event)
        topics, after = [*self.spans], self.case.level(1, 2, 4)
        self.goals += [Save(self.moved(each)) for each in topics[:after]]
        self.interrupt(after)
        self.goals += [Save(self.moved(each)) for each in topics[after:]]
        gone = [self.events[each.topic].id for each in self.sessions if each.story == "withdraws"]
        self.goals += map(Delete, gone)
        self.dropped += [Dropped(Event, self.events[topics[-2]].id)] * (self.level == 3)
        pairs = ((self.events[each], self.moved(each)) for each in topics)
        edits = [Edited(old, start=new.start, end=new.end, room=new.room) for old, new in pairs]
        return [*edits, *(Removed(Event, key) for key in gone)]


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def reschedule_conference(case: Case) -> Job:
    """Move a conference's sessions to a new day by its running order and its speakers' replies,
    while a colleague takes the hall, and put the closing time on a slide."""
    work = _Conference(case)
    lines = [f"{at}. {each.topic}" for at, each in enumerate(work.sessions, 1)]
    columns = [
        bulleted(part, x, 410)._replace(bullets=False)
        for part, x in ((lines[:5], 60), (lines[5:], 490))
        if part
    ]
    box = figure("rounded", (330, 250, 300, 110), SOFT, "TBC")
    close = titled("Close of the day", label((280, 180, 400, 50), "The last session ends at"), box)
    with work.planting(short_deck) as deck:
        order, close = deck.plant(titled("Running order", *columns), close)
    name = deck.file.stem.split()[0]
    work.plant_sessions(name)
    every = work.events.values()
    rules = work.rulebook(_TITLE, work.rules(work.terms), work.rules(work.old_terms))
    work.read(rules[1], "The edition in force gives the start and the gaps.", *every, File)
    work.read(rules[3], "The rule says who may change a session's length.", *every)
    work.read(rules[6], "The rule says what goes on the slide.", File)
    work.read(deck.see(order, lines[-1]), "The slide gives the order of the sessions.", *every)
    work.read_letters(name)
    expect = work.move()
    end, box = max(work.spans.values())[1], close.shapes[-1]
    work.goals.append(SetText(deck.at(close), (box.id,), work.time(end)))
    is_end = Such(work.time(end), lambda text, _: read_time(text.strip()) == end)
    slides = deck.expected().shape(close.id, box, text=is_end)
    expect.append(Changed(File, deck.file.id, content=slides.such()))
    asked = case.say(
        f"The {name} conference has to move; see my mail. Reschedule its sessions in my calendar "
        f"and update the deck {deck.where}, as the document {_TITLE} says.",
        f"Please move the {name} conference to its new day by the document {_TITLE}. The chair "
        f"and the speakers have mailed me, and its slides are in {deck.where}.",
        f"Going by the document {_TITLE} and my mail, rebuild the {name} conference's timetable "
        f"in Calendar on the new date, and finish the deck {deck.where}.",
    )
    miss = [*work.goals[:-1], SetText(deck.at(close), (box.id,), work.time(end + 15))]
    return work.job(asked, expect=expect, near_miss=miss)
