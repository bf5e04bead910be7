"""Finding other rooms for the meetings of a room that is closing."""

from collections.abc import Sequence
from datetime import date, timedelta

from pixelgym_env.tasks.hard.midway import News, Step, clue, needed, work_through
from pixelgym_env.tasks.hard.templates.events import closure_wording as wording
from pixelgym_env.tasks.hard.templates.events.closure_wording import Needs
from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, spoken
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    TEAM,
    TENTATIVE,
    UNANSWERED,
    WORK,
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
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Edited, invited, search, see
from pixelgym_env.tasks.office.templates.mail.planting import same_text
from pixelgym_env.tasks.office.twists import Dropped

_CLOSES_AT, _STARTS = 750, range(450, 1080, 90)


class _Closure(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        dice = self.dice
        self.days = self.workdays(case.level(2, 3, 7), 2)
        self.manager, self.staff = self.newcomer(title="Facilities"), self.colleagues(20)
        self.lame, self.hurt = self.newcomer(), self.newcomer()
        """Guests who mail that they cannot climb stairs, one beforehand and one late in the job."""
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
        self.limping = [self.lame]
        self.needs: dict[Event, Needs] = {}
        projects = content.distinct(dice, content.project, 4)
        self.titles = dice.sample([f"{p} {kind}" for p in projects for kind in MEETINGS], 42)

    def _thinned(self, room: Room, kept: int) -> Room:
        """With at most so many of its bookings on each day, so that most meetings find a room."""
        diary = room.diary
        for day in self.days:
            spans = diary.on(day)
            diary = diary.fixing(day, self.dice.sample(spans, min(kept, len(spans))))
        return room._replace(diary=diary)

    def free(self, day: date, span: Span) -> list[Room]:
        return [
            room
            for room in self.rooms
            if room.id != self.reserved
            and (room.id, day) != self.lost
            and not any(overlaps(span, each) for each in room.diary.on(day))
        ]

    def fitting(self, guests: int, needs: Needs, free: Sequence[Room]) -> list[Room]:
        """The free rooms that will do, from the smallest."""
        return [
            room
            for room in free
            if room.seats >= 1 + guests - needs.declined + needs.seats
            and (not needs.video or (room.has_video and room.id != self.broken))
            and not (needs.step_free and room.id in self.upstairs)
        ]

    def rehoused(self, event: Event) -> Event:
        needs = self.needs[event]
        if any(event.reply_of(each.id) not in ("", DECLINED) for each in self.limping):
            needs = needs._replace(step_free=True)
        if rooms := self.fitting(len(event.guests), needs, self.free(event.day, event.span)):
            return event._replace(room=rooms[0].id)
        return event._replace(room=0, location=self.fallback)

    def meeting(self, day: date, span: Span, needs: Needs, repeats: bool = False) -> Event:
        """Its size is one at which overlooking its needs gives another room, if there is one."""
        dice, free = self.dice, self.free(day, span)
        for size in dice.sample(range(2 + needs.declined, 9)):
            right, hasty = (self.fitting(size, each, free)[:1] for each in (needs, Needs()))
            if right and (right != hasty or needs == Needs()):
                break
        # Whom the notes name is in no other meeting, on which they would otherwise bear too.
        named = [self.newcomer() for _ in range(max(each.count("{}") for each in needs.notes))]
        people = [*named, *dice.sample(self.staff, size - len(named))]
        if self.level == 3 and size > len(named) and dice.chance(0.6):
            people[dice.between(len(named), size - 1)] = dice.choice((self.lame, self.hurt))
        replies = [ACCEPTED] * 2 + [DECLINED] * needs.declined
        replies += [dice.choice((ACCEPTED, TENTATIVE, UNANSWERED)) for _ in range(size)]
        notes = point = dice.choice(needs.notes).format(*(each.name for each in people))
        if self.level == 3:
            notes = f"{dice.choice(wording.AGENDAS)} {notes} {dice.choice(wording.HOUSEKEEPING)}"
        calendar = TEAM if self.level == 3 and dice.chance(0.15) else WORK
        title, guests = self.titles.pop(), invited(people, replies)
        series = {"series": 9, "repeat": WEEKLY} if repeats else {}
        fields = {"guests": guests, "room": self.closing.id, "calendar": calendar, **series}
        made = [
            self.event(title, each, span, notes=notes, **fields)
            for each in (day, day - timedelta(7), day + timedelta(7))[: 3 if repeats else 1]
        ]
        self.needs[made[0]] = needs._replace(notes=(point,))
        return made[0]

    def crowd_out(self, event: Event) -> None:
        """Book every room that would do for a meeting."""
        fitting = self.fitting(
            len(event.guests), self.needs[event], self.free(event.day, event.span)
        )
        for room in fitting:
            diary = room.diary.fixing(event.day, (*room.diary.on(event.day), event.span))
            self.rooms[self.rooms.index(room)] = room._replace(diary=diary)

    def plant_meetings(self) -> tuple[list[Event], list[Event], list[Event]]:
        """The meetings to move, those of other people, and those just outside the closure."""
        dice, days = self.dice, self.days
        count = self.case.level(3, 5, dice.between(30, 33))

        def span(base: int) -> Span:
            start = base + 15 * dice.below(2)
            return start, start + dice.choice((45, 60, 75))

        first = (days[0], (_CLOSES_AT - 30, _CLOSES_AT + 30))
        repeats_on = days[self.case.level(1, 1, 2)]
        weekly, last = (repeats_on, span(_STARTS[0])), (days[-1], span(_STARTS[-1]))
        free = [(day, base) for day in days for base in _STARTS][4:-1]
        free = dice.sample([each for each in free if each != (repeats_on, _STARTS[0])])
        slots = [first, weekly, last, *((day, span(base)) for day, base in free[: count - 3])]
        more = [dice.choice((*wording.KINDS, *[Needs()] * 9)) for _ in range(count)]
        kinds = dice.sample((*wording.KINDS, *more)[:count])
        mine = [
            self.meeting(*slot, needs, slot is weekly and self.level > 1)
            for slot, needs in zip(sorted(slots), kinds, strict=True)
        ]
        if self.level > 1:
            self.crowd_out(dice.choice(mine[2:]))
        after = days[-1] + timedelta(3 if days[-1].weekday() == 4 else 1)
        outside = [self.meeting(day, span(540), Needs()) for day in (days[0], after)]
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

    def _attended(self, events: Sequence[Event], person: Person) -> list[Event]:
        return [each for each in events if each.reply_of(person.id) not in ("", DECLINED)]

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
            says = "My knee is being operated on, so stairs are beyond me for the next two months."
            note = self.mail(self.lame, f"Our meetings in {room}", says, 3)
            self.read_mail(note, "A guest cannot climb stairs.", *self._attended(mine, self.lame))
            says = f"A fitter told me that we can use it again from {spoken(days[-2])}. Good news!"
            self.mail(self.newcomer(first=self.manager.first), notice, says, 2)

    def read_register(self, mine: Sequence[Event]) -> None:
        remarks = {
            self.broken: "Camera removed; no video",
            self.reserved: "Board only; do not book",
        }
        rooms, rows = sorted([*self.rooms, self.closing]), [["Room", "Access", "Remarks"]]
        for room in rooms:
            access = (
                wording.STAIRS if room.id in self.upstairs else self.dice.choice(("Lift", "Level"))
            )
            remark = remarks.get(room.id) or self.dice.choice(("", "", "New chairs", "Repainted"))
            rows.append([room.name, access, remark])
        register = Workbook(self, wording.REGISTER, {"Rooms": rows})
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
        for each in theirs:
            self.read(see(each, "Organizer"), "Someone else organizes it.", "answer")

    def news(self, mine: Sequence[Event], plans: list[list[Event]]) -> list[News]:
        """Adds to `plans` where the meetings belong after each message. Facilities takes a room
        that an early meeting has been given, and at level 3 a guest then has a fall."""
        news, housed = list[News](), [each for each in plans[0][: len(mine) // 2] if each.room]
        if self.level > 1 and housed:
            moved = self.dice.choice(housed)
            self.lost = moved.room, moved.day
            says = (
                f"The furniture has to go somewhere, so {self.store[Room][moved.room].name} is out "
                f"of use for all of {spoken(moved.day)} as well, whatever Calendar shows."
            )
            that_day, why = [e for e in mine if e.day == moved.day], "A second room is out of use."
            news.append(News(self.manager, "The works", says, 0.5, why, that_day))
            plans.append([*map(self.rehoused, mine)])
        if self.level == 3:
            usual = "The electricians will leave their van in the yard, and their ladders in it."
            says = "I came off my bicycle last night, and will be on crutches for three months."
            attended = self._attended(mine, self.hurt)
            news.append(News(self.manager, "The works", usual, 0.7))
            news.append(
                News(self.hurt, "See you soon", says, 0.9, "It rules out stairs.", attended)
            )
            self.limping.append(self.hurt)
            plans += [plans[-1], [*map(self.rehoused, mine)]]
        return news

    def move(self, mine: Sequence[Event]) -> list[Event]:
        """Returns the meetings as they must end."""
        plans, steps = [[*map(self.rehoused, mine)]], []
        news = self.news(mine, plans)
        for each, *ends in zip(mine, *plans, strict=True):
            [point] = self.needs[each].notes
            notes = clue(self, see(each, point), "The notes say what it needs.", each)
            size = clue(self, see(each, f"{len(each.guests)} guests"), "It gives the size.", each)
            steps.append(Step([notes, size, Save(ends[-1])], needed(ends)))
        work_through(self, steps, news, Event)
        return plans[-1]

    def expected(self, event: Event, moved: Event) -> Pattern:
        if room := moved.room:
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
        wording.TITLE,
        wording.rules_text(name, work.fallback, True),
        wording.rules_text(name, work.old_fallback, False),
    )
    work.read(rules[1], "The rule says which meetings move, and to which room.", *mine, *outside)
    work.read(rules[2], "The edition in force says who takes a seat.", *mine)
    work.read(rules[5], "The edition in force says what to do if no room fits.", *mine)
    work.read_notices(mine, outside)
    work.read_register(mine)
    work.read_meetings(mine, theirs)
    expect, routes = [*map(work.expected, mine, work.move(mine))], {}
    if case.difficulty == 3:
        work.dropped += [Dropped(Event, each.id) for each in case.dice.sample(mine[-10:], 3)]
        routes["calendar"] = lambda home: home.toggling(TEAM)
    room = work.closing.name
    asked = case.say(
        f"{room} is closing for works; the dates are in my mail. Rehouse my meetings as the "
        f"document {wording.TITLE} says. Which meetings in the closure are for other people to "
        "move?",
        f"Facilities has mailed that the room {room} will be shut. Please apply the document "
        f"{wording.TITLE} to my calendar, and tell me which affected meetings others have to move.",
        f"My meetings cannot stay in {room} during the works that I was mailed about. Sort them "
        f"out by the document {wording.TITLE}, and list the affected ones that are not mine to "
        "move.",
    )
    miss = [*work.goals, Save(outside[0]._replace(room=0))]
    answer = Names([each.name for each in theirs], "their titles")
    return work.job(asked, expect=expect, answer=answer, near_miss=miss, routes=routes)
