"""Finding other rooms for the meetings of a room that is closing."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, spoken
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    TENTATIVE,
    UNANSWERED,
    Event,
    Guest,
    Room,
    Span,
    overlaps,
)
from pixelgym_env.tasks.office.apps.calendar.repeats import WEEKLY
from pixelgym_env.tasks.office.apps.calendar.route import Lane
from pixelgym_env.tasks.office.apps.calendar.seeding import MEETINGS
from pixelgym_env.tasks.office.expectations import Pattern
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Edited, invited, search, see
from pixelgym_env.tasks.office.templates.mail.planting import same_text
from pixelgym_env.tasks.office.twists import Dropped

_TITLE, _REGISTER, _STAIRS = "Room closure procedure", "Room register", "Stairs only"
_CLOSES_AT = 750


class _Needs(NamedTuple):
    """What a meeting's replies and notes add to its list of guests."""

    declined: int = 0
    seats: int = 0
    video: bool = False
    step_free: bool = False
    notes: Sequence[str] = ("Bring the latest figures.", "The agenda follows the day before.")


_REMOTE = "{} is abroad that week and will be on the screen.", "{} is dialling in from home."
_HURT = "{} is on crutches for another month.", "{} will be in a wheelchair after the operation."
_VISITORS = "Two auditors will sit in; they have no invitation.", "{} is bringing both trainees."
_KINDS = (
    _Needs(declined=2),
    _Needs(seats=2, notes=_VISITORS),
    _Needs(step_free=True, notes=_HURT),
    _Needs(seats=-1, video=True, notes=_REMOTE),
    _Needs(declined=1, seats=1, notes=("Our new intern will come along to take the minutes.",)),
    _Needs(notes=("{} had meant to dial in, but will be with us in person after all.",)),
    _Needs(1, -1, True, True, ("{} joins by camera. {} cannot manage steps at present.",)),
    _Needs(notes=("{} is off the crutches at last, and is taking the stairs again.",)),
    _Needs(declined=1, notes=("The two auditors who were to sit in have called it off.",)),
)


def _rules(manager: str, fallback: str, is_current: bool) -> list[str]:
    who = "who has not declined" if is_current else "who has accepted"
    return [
        f"Only {manager} of Facilities says when a room is out of use, and the latest word counts.",
        "Every meeting that you organize in the room, and that overlaps the closure even in part, "
        "keeps its time and gets the free room with the fewest seats that meets its needs. Of a "
        "repeating meeting, change only the occurrences in the closure.",
        f"A meeting needs a seat for you, for each guest {who}, and for anyone else whom its notes "
        "say will come. Someone who joins from elsewhere takes no seat, but the room needs video.",
        "If the notes say that someone cannot walk freely, the way there must have no stairs.",
        f"The workbook {_REGISTER} says how each room is reached. Its remarks overrule Calendar.",
        f'If no room will do, set the meeting to No room, and its location to "{fallback}".',
        "Meetings that other people organize are theirs to move. Leave them as they are.",
    ]


class _Closure(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice = self.dice
        self.days = self.workdays(case.level(2, 3, 5), 2)
        self.manager, self.staff = self.newcomer(title="Facilities"), self.colleagues(20)
        self.fallback, self.old_fallback = dice.sample(("Online", "Video call", "Remote"), 2)
        *rooms, closing, largest = sorted(self.store[Room], key=lambda each: each.seats)
        self.broken, self.reserved, *others = (each.id for each in dice.sample(rooms[1:6]))
        self.upstairs = {*dice.sample([self.broken, *others, rooms[0].id, rooms[6].id], 3)}
        self.closing = self._thinned(closing, 0)
        self.rooms = [self._thinned(each, 1) for each in (*rooms, largest)]
        for at, each in enumerate(self.rooms):
            if each.id in (self.broken, others[0], largest.id):
                self.rooms[at] = each._replace(has_video=True)
        self.lost: tuple[int, date] | None = None
        """A room that Facilities takes for a day, once the work has begun."""
        self.needs: dict[Event, _Needs] = {}
        projects = content.distinct(dice, content.project, 4)
        self.titles = dice.sample([f"{p} {kind}" for p in projects for kind in MEETINGS], 24)

    def _thinned(self, room: Room, kept: int) -> Room:
        """With at most so many of its bookings on each day, so that most meetings find a room."""
        diary = room.diary
        for day in self.days:
            spans = diary.on(day)
            diary = diary.fixing(day, self.dice.sample(spans, min(kept, len(spans))))
        return room._replace(diary=diary)

    def fitting(self, guests: int, needs: _Needs, day: date, span: Span) -> list[Room]:
        """The rooms that will do, from the smallest."""
        return [
            room
            for room in self.rooms
            if room.seats >= 1 + guests - needs.declined + needs.seats
            and (not needs.video or (room.has_video and room.id != self.broken))
            and not (needs.step_free and room.id in self.upstairs)
            and room.id != self.reserved
            and (room.id, day) != self.lost
            and not any(overlaps(span, each) for each in room.diary.on(day))
        ]

    def rehoused(self, event: Event) -> Event:
        rooms = self.fitting(len(event.guests), self.needs[event], event.day, event.span)
        if rooms:
            return event._replace(room=rooms[0].id)
        return event._replace(room=0, location=self.fallback)

    def meeting(self, day: date, span: Span, needs: _Needs, repeats: bool = False) -> Event:
        """Its size is one at which overlooking its needs gives another room, if there is one."""
        dice = self.dice
        for size in dice.sample(range(2 + needs.declined, 9)):
            right, hasty = (self.fitting(size, each, day, span)[:1] for each in (needs, _Needs()))
            if right and right != hasty:
                break
        people = dice.sample(self.staff, size)
        replies = [ACCEPTED] * 2 + [DECLINED] * needs.declined
        replies += [dice.choice((ACCEPTED, TENTATIVE, UNANSWERED)) for _ in range(size)]
        notes = dice.choice(needs.notes).format(*(each.name for each in people))
        title, guests = self.titles.pop(), invited(people, replies)
        series = {"series": 9, "repeat": WEEKLY} if repeats else {}
        made = [
            self.event(
                title, each, span, guests=guests, room=self.closing.id, notes=notes, **series
            )
            for each in (day, day - timedelta(7), day + timedelta(7))[: 3 if repeats else 1]
        ]
        self.needs[made[0]] = needs
        return made[0]

    def crowd_out(self, event: Event) -> None:
        """Book every room that would do for a meeting."""
        fitting = self.fitting(len(event.guests), self.needs[event], event.day, event.span)
        for room in fitting:
            diary = room.diary.fixing(event.day, (*room.diary.on(event.day), event.span))
            self.rooms[self.rooms.index(room)] = room._replace(diary=diary)

    def plant_meetings(self) -> tuple[list[Event], list[Event], list[Event]]:
        """The meetings to move, those of other people, and those just outside the closure."""
        dice, days, count = self.dice, self.days, self.case.level(3, 5, 12)

        def span(base: int) -> Span:
            start = base + 15 * dice.below(3)
            return start, start + dice.choice((45, 60, 90))

        first = (days[0], (_CLOSES_AT - 30, _CLOSES_AT + 30))
        weekly, last = (days[1], span(510)), (days[-1], span(960))
        free = [(day, base) for day in days for base in (510, 660, 810, 960)][2:-1]
        free = dice.sample([each for each in free if each != (days[1], 510)])
        slots = [first, weekly, last, *((day, span(base)) for day, base in free[: count - 3])]
        kinds = dice.sample((*_KINDS, *_KINDS[1:4])[:count])
        mine = [
            self.meeting(*slot, needs, slot is weekly and self.level > 1)
            for slot, needs in zip(sorted(slots), kinds, strict=True)
        ]
        if self.level > 1:
            self.crowd_out(dice.choice(mine[2:]))
        after = days[-1] + timedelta(3 if days[-1].weekday() == 4 else 1)
        outside = [self.meeting(day, span(510), _Needs()) for day in (days[0], after)]
        theirs = [
            self.event(
                self.titles.pop(),
                day,
                span(base),
                organizer=dice.choice(self.staff).id,
                guests=(Guest(ME, ACCEPTED),),
                room=self.closing.id,
            )
            for day, base in [*free[count - 3 :][: self.level], (after, 810)]
        ]
        self.put(self.closing, *self.rooms)
        self.plant_events(loses_room=lambda each: each.room == self.closing.id or each.day in days)
        return mine, theirs[:-1], outside

    def read_notices(self, mine: Sequence[Event], outside: Sequence[Event]) -> None:
        room, days = self.closing.name, self.days
        says = (
            f"{room} is being rewired. It closes at {self.time(_CLOSES_AT)} on {spoken(days[0])}, "
            f"and stays shut until the evening of {spoken(days[-2 if self.level > 1 else -1])}."
        )
        notice = self.mail(self.manager, f"Works in {room}", says, 9)
        self.search_mail(room)
        self.read_mail(notice, "The notice says when the room closes.", mine[0], outside[0])
        if self.level > 1:
            says = f"The electricians need longer, so it is shut all of {spoken(days[-1])} too."
            longer = self.mail(self.manager, notice, says, 5)
            self.read_mail(longer, "A reply extends the closure.", mine[-1], outside[1], "answer")
        if self.level > 2:
            says = f"A fitter told me that we can use it again from {spoken(days[-2])}. Good news!"
            self.mail(self.newcomer(first=self.manager.first), notice, says, 2)

    def read_register(self, mine: Sequence[Event]) -> None:
        remarks = {
            self.broken: "Camera removed; no video",
            self.reserved: "Board only; do not book",
        }
        rooms, rows = sorted([*self.rooms, self.closing]), [["Room", "Access", "Remarks"]]
        for room in rooms:
            access = _STAIRS if room.id in self.upstairs else self.dice.choice(("Lift", "Level"))
            remark = remarks.get(room.id) or self.dice.choice(("", "", "New chairs", "Repainted"))
            rows.append([room.name, access, remark])
        register = self.workbook(_REGISTER, {"Rooms": rows})
        for row, room in enumerate(rooms, 1):
            if room.id in remarks:
                self.read(register.see("Rooms", row, 2), "A remark limits a room's use.", *mine)
            if room.id in self.upstairs:
                climbing = [each for each in mine if self.needs[each].step_free]
                self.read(register.see("Rooms", row, 1), "The room is up some stairs.", *climbing)

    def read_meetings(self, mine: Sequence[Event], theirs: Sequence[Event]) -> None:
        for each in mine:
            room = self.store[Room][self.rehoused(each).room or self.rooms[-1].id]
            lane = See("calendar", Lane(Room, room.id, each.day), room.name[:8])
            self.read(lane, "The rooms' times show which of them is free.", each)
        self.goals.append(search(self.closing.name))
        for each in sorted((*mine, *theirs), key=lambda each: each.start):
            if each in theirs:
                self.read(see(each, "Organizer"), "Someone else organizes it.", "answer")
            else:
                self.read(see(each, each.notes), "The notes say what the room must offer.", each)
                self.read(
                    see(each, f"{len(each.guests)} guests"), "The replies give its size.", each
                )

    def move(self, mine: Sequence[Event]) -> None:
        """Half way through, Facilities takes a room that an early meeting has been given."""
        early = {each: self.rehoused(each) for each in mine[: len(mine) // 2]}
        self.goals += [Save(each) for each in early.values()]
        if self.level > 1 and (housed := [each for each in early.values() if each.room]):
            moved = self.dice.choice(housed)
            self.lost = moved.room, moved.day
            says = (
                f"The furniture has to go somewhere, so {self.store[Room][moved.room].name} is out "
                f"of use for all of {spoken(moved.day)} as well, whatever Calendar shows."
            )
            news = self.arrives(self.manager, "One more room", says, len(early), Event)
            that_day = [each for each in mine if each.day == moved.day]
            self.read_mail(news, "A second room is out of use for a day.", *that_day)
        self.goals += [Save(new) for e in mine if (new := self.rehoused(e)) != early.get(e)]

    def expected(self, event: Event) -> Pattern:
        if room := self.rehoused(event).room:
            return Edited(event, room=room)
        pattern = Edited(event, room=0, location=self.fallback)
        pattern.fields = {"room": 0, "location": same_text(self.fallback)}
        return pattern


@template(
    "finding-the-way", "scale", "several-sources", "changing-world", "silent-failure", "restraint"
)
def rehouse_meetings(case: Case) -> Job:
    """Give every meeting of a room that is closing the smallest other room that meets its needs,
    and name the meetings that only other people can move."""
    work = _Closure(case)
    mine, theirs, outside = work.plant_meetings()
    name = work.manager.name
    rules = work.rulebook(
        _TITLE, _rules(name, work.fallback, True), _rules(name, work.old_fallback, False)
    )
    work.read(rules[1], "The rule says which meetings move, and to which room.", *mine, *outside)
    work.read(rules[2], "The edition in force says who takes a seat.", *mine)
    work.read(rules[5], "The edition in force says what to do if no room fits.", *mine)
    work.read_notices(mine, outside)
    work.read_register(mine)
    work.read_meetings(mine, theirs)
    work.move(mine)
    work.dropped += [Dropped(Event, mine[-3].id)] * (case.difficulty == 3)
    room = work.closing.name
    asked = case.say(
        f"{room} is closing for works; the dates are in my mail. Rehouse my meetings as the "
        f"document {_TITLE} says. Which meetings in the closure are for other people to move?",
        f"Facilities has mailed that the room {room} will be shut. Please apply the document "
        f"{_TITLE} to my calendar, and tell me which affected meetings others have to move.",
        f"My meetings cannot stay in {room} during the works that I was mailed about. Sort them "
        f"out by the document {_TITLE}, and list the affected ones that are not mine to move.",
    )
    miss = [*work.goals, Save(outside[0]._replace(room=0))]
    answer = Names([each.name for each in theirs], "their titles")
    return work.job(asked, expect=[*map(work.expected, mine)], answer=answer, near_miss=miss)
