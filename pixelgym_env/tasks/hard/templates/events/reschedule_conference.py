"""Moving a conference to another day, around its speakers and its hall."""

from collections.abc import Sequence
from dataclasses import dataclass

from pixelgym_env.tasks.hard.midway import News, Step, needed, work_through
from pixelgym_env.tasks.hard.templates.events import conference_wording as wording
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
from pixelgym_env.tasks.office.apps.slides.deck import Slide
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


@dataclass(eq=False)
class _Session:
    topic: str
    speaker: Person
    story: str
    """What the mail says of it."""
    minutes: int
    """Its length, once all the mail has come."""
    arrives: int = 0
    day: int = 0
    """The day of the conference on which it is held, from 0."""

    @property
    def old_minutes(self) -> int:
        return self.minutes + {"shorter": 15, "midway": 15, "granted": -15}.get(self.story, 0)


_Slots = dict[_Session, Span]


class _Conference(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice, days, length = self.dice, self.workdays(8), case.level(1, 1, 2)
        starts = (0, *dice.sample(case.level((1, 2, 3, 4), (1, 2, 3, 4), (2, 3, 5, 6)), 2))
        self.old_days, self.days, self.dropped_days = (days[at : at + length] for at in starts)
        options = dice.sample((510, 540)), (15, dice.choice((5, 10))), dice.sample((45, 60))
        self.terms, self.old_terms = map(wording.Terms._make, zip(*options, strict=True))
        self.chair, self.neighbour = self.newcomer(), self.newcomer()
        *_, self.spare, self.hall = sorted(self.store[Room], key=lambda each: each.seats)
        self.sessions = self._sessions()
        """In the running order, as the mail has changed it."""
        self.printed = [*self.sessions]
        """In the running order on the slides."""
        self.swapped = [each for each in self.sessions if each.story == "swaps"]
        for each, other in zip(self.swapped, reversed(self.swapped), strict=True):
            self.printed[self.sessions.index(each)] = other
        self.events: dict[_Session, Event] = {}
        self.taken: list[tuple[int, Span]] = []
        """The days of the conference and the times at which others have the hall."""

    def _stories(self, day: int) -> list[str]:
        """In the running order. A talk that gets shorter midway is late in the first day."""
        dice = self.dice
        if self.level < 3:
            medium = ["late", *dice.sample(("shorter", "refused", "withdraws", "plain"))]
            return ["plain", "shorter"] if self.level == 1 else medium
        rare = ("shorter", "refused", "granted", "retracts", "shorter", "plain", "plain")
        stories = dice.sample(
            [*dice.sample(rare, 4), "swaps", *["plain"] * 4, "withdraws" if day else "plain"]
        )
        stories.insert(dice.below(2), "late")
        stories.insert(dice.between(6, 8), "plain" if day else "midway")
        return stories

    def _sessions(self) -> list[_Session]:
        dice, sessions = self.dice, list[_Session]()
        stories = [(day, each) for day in range(len(self.days)) for each in self._stories(day)]
        lengths = self.case.level((30, 45, 45, 60), (30, 45, 45, 60), (15, 30, 30, 30, 45))
        drawn = zip(dice.sample(wording.TOPICS), self.firms(len(stories)), stories, strict=False)
        for topic, firm, (day, story) in drawn:
            minutes = dice.choice(lengths) + 15 * (story == "granted")
            arrives = (self.terms.opens + dice.choice((90, 105, 120))) * (story == "late")
            sessions.append(_Session(topic, self.newcomer(firm), story, minutes, arrives, day))
        return sessions

    def timetable(self, knows_all: bool = True) -> _Slots:
        """In the order of the new times. Without `knows_all`, no talk has got shorter midway."""
        spans: _Slots = {}
        for day in range(len(self.days)):
            waiting = [e for e in self.sessions if e.day == day and e.story != "withdraws"]
            at, has_eaten = self.terms.opens, False
            while waiting:
                waiting.remove(session := next(each for each in waiting if each.arrives <= at))
                is_longer = session.story == "midway" and not knows_all
                spans[session] = at, (end := at + session.minutes + 15 * is_longer)
                pause = self.terms.lunch if end >= _NOON and not has_eaten else self.terms.gap
                at, has_eaten = end + pause, end >= _NOON
        return spans

    def running_orders(self) -> list[tuple[Slide, str]]:
        """A slide for each day, with its last line."""
        slides, count = [], len(self.printed) // len(self.days)
        for day in range(len(self.days)):
            listed = enumerate(self.printed[day * count :][:count], 1)
            lines, half = [f"{at}. {each.topic}" for at, each in listed], max(5, count // 2)
            parts = (lines[:half], 60), (lines[half:], 490)
            columns = [bulleted(part, x, 410)._replace(bullets=False) for part, x in parts if part]
            title = "Running order" + f", day {day + 1}" * (len(self.days) > 1)
            slides.append((titled(title, *columns), lines[-1]))
        return slides

    def plant_sessions(self, name: str) -> None:
        """The calendar still has an order that the slides have since changed."""
        count = len(self.printed) // len(self.days)
        for number, day in enumerate(self.old_days):
            order, at = self.printed[number * count :][:count], 510
            if self.level > 1:
                order.insert(self.dice.between(1, 2), order.pop())
            for each in order:
                span, guests = (at, at + each.old_minutes), invited([each.speaker], [ACCEPTED])
                title, at = f"{name}: {each.topic}", span[1] + 15
                self.events[each] = self.event(title, day, span, guests=guests, room=self.hall.id)
        self.plant_events(cleared=(*self.old_days, *self.days))
        if self.level == 3:
            self.taken.append(self._cutting_into(self.dice.between(14, 20), 30))
        self.put(self._booked(self.spare, ()), self._booked(self.hall, self.taken))

    def _cutting_into(self, place: int, minutes: int) -> tuple[int, Span]:
        session, span = [*self.timetable().items()][place]
        start = span[0] // 15 * 15 + 15 * (session.minutes > 15)
        return session.day, (start, start + minutes)

    def _booked(self, room: Room, taken: Sequence[tuple[int, Span]]) -> Room:
        diary = room.diary
        for at, (old, new) in enumerate(zip(self.old_days, self.days, strict=True)):
            diary = diary.fixing(old, ()).fixing(new, [span for day, span in taken if day == at])
        return room._replace(diary=diary)

    def _replies(self, session: _Session) -> list[tuple[Person, str]]:
        who, minutes, dice = session.speaker, session.minutes, self.dice
        asks = "I have new results, so please put me down for {} minutes."
        match session.story:
            case "late":
                come = f"I will be with you at {self.time(session.arrives)}"
                return [
                    (
                        who,
                        "On the day of my talk, my train gets in at "
                        f"{self.time(session.arrives - 30)}, so {come}.",
                    )
                ]
            case "shorter":
                cuts = f"{minutes} minutes will do", "take a quarter of an hour off my slot"
                return [(who, f"I have cut the demo, so {dice.choice(cuts)}.")]
            case "refused":
                return [(who, asks.format(minutes + 15))]
            case "granted":
                grant = f"{who.name} wants {minutes + 15} minutes. I can allow {minutes}, no more."
                return [(who, asks.format(minutes + 15)), (self.chair, grant)]
            case "withdraws":
                sorry = (
                    "I spoke too soon: I am in court all that week. You will have to do without me."
                )
                return [(who, dice.choice(wording.AGREEING)), (who, sorry)]
            case "retracts":
                undone = "My other meeting is off, so I will be there from the start after all."
                return [(who, "I cannot get to you before 15:00 on the day."), (who, undone)]
            case "swaps" if session is self.swapped[0]:
                other = self.swapped[1].speaker.name
                swap = f"{who.name} cannot do the second day, and changes places with {other}."
                return [(who, "I would sooner speak on the first day."), (self.chair, swap)]
        return [(who, dice.choice(wording.REMARKS if self.level == 3 else wording.AGREEING))]

    def read_letters(self, name: str) -> None:
        every, first = self.events.values(), self.dropped_days if self.level > 1 else self.days
        old, planned, new = (
            " and ".join(map(spoken, d)) for d in (self.old_days, first, self.days)
        )
        says = f"The strike rules out {old}. We move to {planned}."
        notice = self.mail(self.chair, f"{name} conference is moving", says, 12)
        if self.level > 1:
            says = f"The caterers cannot manage that. Make it {new}; the speakers know."
            notice = self.mail(self.chair, notice, says, 10)
        self.search_mail(f"{name} conference")
        self.read_mail(notice, "The chair's latest message sets the date.", *every)
        for session in self.sessions:
            about: str | Message = f"My talk at the {name} conference"
            for at, (sender, says) in enumerate(self._replies(session)):
                lead = wording.SUITS * (self.level == 3 and not at)
                last = self.mail(sender, about, says, 8 - 4 * at - self.dice.below(3), lead)
                is_chairs = session.story in ("granted", "swaps")
                about = f"{name} conference timings" if is_chairs else last
            if self.level == 3 or session.story != "plain":
                why = f"It may bear on the session {session.topic}, and so on those after it."
                self.read_mail(last, why, *every, File)

    def moved(self, knows_all: bool = True) -> dict[_Session, Event]:
        events = {}
        for each, span in self.timetable(knows_all).items():
            is_taken = any(day == each.day and overlaps(span, other) for day, other in self.taken)
            start, end = (moment(self.days[each.day], minute) for minute in span)
            room = self.spare if is_taken else self.hall
            events[each] = self.events[each]._replace(start=start, end=end, room=room.id)
        return events

    def news(self, plans: list[dict[_Session, Event]]) -> list[News]:
        """Adds to `plans` the events after each message. A colleague takes the hall, and at level
        3 a speaker of the first day gives back some time once that day is done."""
        before, every = self.store[Room][self.hall.id], [*self.events.values()]
        day, span = taken = self._cutting_into(self.case.level(1, 2, self.dice.between(1, 3)), 60)
        self.taken.append(taken)
        self.put(self._booked(self.hall, self.taken))
        plans.append(self.moved(False))
        says = (
            f"I have had to book {self.hall.name} on {spoken(self.days[day])} from "
            f"{self.time(span[0])} to {self.time(span[1])}, for the auditors. Sorry!"
        )
        news = [
            News(self.neighbour, "The auditors", says, 0.4, "It takes the hall.", every, [before])
        ]
        for each in (each for each in self.sessions if each.story == "midway"):
            usual = "I have ordered the badges, and will bring them along myself."
            says = f"My co-presenter is ill, so I will need only {each.minutes} minutes."
            news.append(News(self.chair, "Conference odds and ends", usual, 0.6))
            news.append(
                News(
                    each.speaker,
                    "See you there",
                    says,
                    0.9,
                    "A session gets shorter.",
                    [*every, File],
                )
            )
            plans += [plans[-1], self.moved()]
        return news

    def move(self) -> list[Pattern]:
        for day in self.days:
            lane = See("calendar", Lane(Room, self.hall.id, day), self.hall.name[:8])
            self.read(lane, "The row shows when others have the hall.", *self.events.values())
        for each, event in self.events.items():
            self.read(see(event, each.speaker.name), "It gives the speaker and the length.", event)
        plans = [self.moved(False)]
        news, ends = self.news(plans), plans[-1]
        steps = [Step([Save(ends[s])], needed([plan[s] for plan in plans])) for s in ends]
        gone = [event.id for each, event in self.events.items() if each not in ends]
        work_through(self, [*steps, *(Step([Delete(key)]) for key in gone)], news, Event)
        if self.level == 3:
            lost = self.dice.sample([*ends.values()][-12:], 2)
            self.dropped += [Dropped(Event, each.id) for each in lost]
        pairs = ((self.events[each], new) for each, new in ends.items())
        edits = [Edited(old, start=new.start, end=new.end, room=new.room) for old, new in pairs]
        return [*edits, *(Removed(Event, key) for key in gone)]


@template("finding-the-way", "several-sources", "changing-world", "silent-failure", "memory")
def reschedule_conference(case: Case) -> Job:
    """Move a conference's sessions to a new date by its running order and its speakers' replies,
    while a colleague takes the hall, and put the closing time on a slide."""
    work = _Conference(case)
    orders = work.running_orders()
    box = figure("rounded", (330, 250, 300, 110), SOFT, "TBC")
    close = titled(
        "Close of the day",
        label(
            (280, 180, 400, 50),
            "Day 1 ends at" if case.difficulty == 3 else "The last session ends at",
        ),
        box,
    )
    with work.planting(short_deck) as deck:
        *slides, close = deck.plant(*(slide for slide, _ in orders), close)
    name = deck.file.stem.split()[0]
    work.plant_sessions(name)
    every = work.events.values()
    names = work.chair.name, work.hall.name, work.spare.name
    editions = (
        wording.rules_text(t, work.time(t.opens), *names) for t in (work.terms, work.old_terms)
    )
    rules = work.rulebook(_TITLE, *editions)
    work.read(rules[1], "The edition in force gives the start and the gaps.", *every, File)
    work.read(rules[3], "The rule says who may change a session's length.", *every)
    work.read(rules[6], "The rule says what goes on the slide.", File)
    for slide, (_, line) in zip(slides, orders, strict=True):
        work.read(deck.see(slide, line), "The slide gives the order of the sessions.", *every)
    work.read_letters(name)
    expect = work.move()
    end = max(span[1] for each, span in work.timetable().items() if not each.day)
    box = close.shapes[-1]
    work.goals.append(SetText(deck.at(close), (box.id,), work.time(end)))
    work.dropped += [Dropped(File, deck.file.id)] * (case.difficulty == 3)
    is_end = Such(work.time(end), lambda text, _: read_time(text.strip()) == end)
    filled = deck.expected().shape(close.id, box, text=is_end)
    expect.append(Changed(File, deck.file.id, content=filled.such()))
    asked = case.say(
        f"The {name} conference has to move; see my mail. Reschedule its sessions in my calendar "
        f"and update the deck {deck.where}, as the document {_TITLE} says.",
        f"Please move the {name} conference to its new date by the document {_TITLE}. The chair "
        f"and the speakers have mailed me, and its slides are in {deck.where}.",
        f"Going by the document {_TITLE} and my mail, rebuild the {name} conference's timetable "
        f"in Calendar on the new date, and finish the deck {deck.where}.",
    )
    miss = [*work.goals[:-1], SetText(deck.at(close), (box.id,), work.time(end + 15))]
    return work.job(asked, expect=expect, near_miss=miss)
