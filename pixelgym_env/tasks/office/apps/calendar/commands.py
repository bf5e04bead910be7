"""What Calendar can do to events and calendars. Every command can be undone."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.calendar.records import (
    WORK,
    Calendar,
    Event,
    Room,
    moment,
    occurrences,
    room_clash,
)
from pixelgym_env.tasks.office.apps.calendar.repeats import (
    ALL,
    FOLLOWING,
    MOST_REPEATS,
    THIS,
    days_until,
)
from pixelgym_env.tasks.office.apps.calendar.wording import day_text, span_text
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store

LONGEST_TITLE, LONGEST_NAME, MOST_DAYS = 120, 30, 92


class CalendarCommand(Command):
    app = "calendar"


def _present(store: Store, key: int) -> Event:
    if not (event := store[Event].get(key)):
        raise Refused("That event no longer exists.")
    _require_writable(store, event.calendar)
    return event


def _require_writable(store: Store, key: int) -> None:
    if not (calendar := store[Calendar].get(key)):
        raise Refused("That calendar no longer exists. Choose another.")
    if calendar.is_read_only:
        raise Refused(f"The calendar {calendar.name} is read-only.")


def in_scope(store: Store, event: Event, scope: str) -> list[Event]:
    """The occurrences that a command on one of them reaches."""
    every = [event] if scope == THIS else occurrences(store[Event], event)
    return every if scope == ALL else every[every.index(event) :]


@dataclass(frozen=True)
class Save(CalendarCommand):
    """Add an event, if its id is 0, or else change one. Dragging an event saves it too.

    Other occurrences in the scope get the fields that have changed, and move by as many days.
    """

    event: Event
    scope: str = THIS
    until: date | None = None
    """For a new or changed repeat: the last day. The repeat starts afresh from this event."""
    lead: timedelta = timedelta()
    """A repeat and its last day follow the dates of the zone in which they were entered. This is
    how far that zone's date is ahead of the event's."""
    zone: str = field(default="", compare=False)
    """The time zone in which the oracle enters the times, if it is not the user's own."""
    times: int = field(default=0, compare=False)
    """How many occurrences the oracle asks for, in place of entering `until`."""

    def apply(self, store: Store) -> Store:
        new = self.event
        old = _present(store, new.id) if new.id else new._replace(id=store[Event].new_id())
        new = new._replace(id=old.id, series=old.series if new.id else 0)
        _require_sound(store, old, new)
        reached = in_scope(store, old, self.scope) if self.event.id else [old]
        saved = {each.id: _carried(each, old, new) for each in reached} | {new.id: new}
        if self.until or new.repeat != old.repeat:
            later = in_scope(store, old, FOLLOWING)[1:] if self.event.id else []
            repeated = self._repeated(store, new, [each.id for each in later])
            saved = {k: each for k, each in saved.items() if each.id not in [e.id for e in later]}
            saved |= {each.id: each for each in repeated}
            after = store.remove(Event, [each.id for each in later]).put(*saved.values())
        else:
            after = store.put(*saved.values())
        for each in saved.values():
            before = store[Event].get(each.id)
            if each.room and (not before or _booking(before) != _booking(each)):
                _require_free_room(after, each)
        return after

    def _repeated(self, store: Store, first: Event, spare: list[int]) -> list[Event]:
        """The occurrences from `first` on. They take the ids of those that they replace."""
        if not first.repeat:
            return [first._replace(series=0)]
        origin = first.day + self.lead
        days = days_until(origin, first.repeat, self.until or origin)
        if not days:
            raise Refused("The repeat ends before the event starts. Choose a later end.")
        if len(days) > MOST_REPEATS:
            raise Refused(f"An event can occur at most {MOST_REPEATS} times. End it sooner.")
        fresh = max(store[Event].new_id(), first.id + 1)
        keys = [first.id, *spare, *range(fresh, fresh + len(days))]
        series = first.series or max(each.series for each in [first, *store[Event]]) + 1
        return [
            first.starting(first.start + (day - origin))._replace(id=key, series=series)
            for key, day in zip(keys, days, strict=False)
        ]


def _booking(event: Event) -> tuple[object, ...]:
    return event.room, event.start, event.end


def _carried(other: Event, old: Event, new: Event) -> Event:
    """Another occurrence, changed as `old` has been changed into `new`."""
    pairs = zip(Event._fields, old, new, strict=True)
    changed: dict[str, Any] = {name: after for name, before, after in pairs if before != after}
    timed = new if (old.span, old.minutes) != (new.span, new.minutes) else other
    start = moment(other.day + (new.day - old.day), timed.span[0])
    changed |= {"start": start, "end": start + (timed.end - timed.start)}
    changed["is_all_day"] = timed.is_all_day
    if "guests" in changed:
        before, after, own = (dict(each.guests).keys() for each in (old, new, other))
        changed["guests"] = other.inviting(own - (before - after) | (after - before))
    return other._replace(**changed)


def _require_sound(store: Store, old: Event, new: Event) -> None:
    _require_writable(store, new.calendar)
    if old.organizer != ME and old._replace(calendar=new.calendar, reminder=new.reminder) != new:
        organizer = store[Person][old.organizer].name
        raise Refused(f"Only {organizer}, who organizes this event, can change it.")
    if len(new.name) > LONGEST_TITLE:
        raise Refused(f"Shorten the title to {LONGEST_TITLE} characters.")
    if new.end <= new.start:
        raise Refused("The event must end after it starts.")
    if new.is_all_day and (new.end - new.start).days > MOST_DAYS:
        raise Refused(f"An event can last at most {MOST_DAYS} days.")
    if not new.is_all_day and new.end > moment(new.day + timedelta(1)):
        raise Refused("The event would run past midnight here. Shorten it, or make it all day.")


def _require_free_room(store: Store, event: Event) -> None:
    if event.room not in store[Room]:
        raise Refused("That room no longer exists. Choose another.")
    if clash := room_clash(store, event):
        style, room = formats(store), store[Room][event.room].name
        when = f"{span_text(style, clash[1])} on {day_text(style, clash[0], False)}"
        raise Refused(f"{room} is taken {when}. Choose another room or time.")


@dataclass(frozen=True)
class Delete(CalendarCommand):
    key: int
    scope: str = THIS

    def apply(self, store: Store) -> Store:
        reached = in_scope(store, _present(store, self.key), self.scope)
        return store.remove(Event, [each.id for each in reached])


@dataclass(frozen=True)
class Respond(CalendarCommand):
    """Give the user's reply to an invitation."""

    key: int
    reply: str
    scope: str = THIS

    def apply(self, store: Store) -> Store:
        if (event := _present(store, self.key)).organizer == ME:
            raise Refused("You organize this event, so there is nothing to answer.")
        reached = in_scope(store, event, self.scope)
        return store.put(*(each._replace(guests=each.answered(self.reply)) for each in reached))


@dataclass(frozen=True)
class SaveCalendar(CalendarCommand):
    """Change the calendar `key`, or with no key make one."""

    name: str
    tone: str
    key: int = 0

    def apply(self, store: Store) -> Store:
        name, calendars = " ".join(self.name.split()), store[Calendar]
        if self.key:
            _require_writable(store, self.key)
        if not 0 < len(name) <= LONGEST_NAME:
            raise Refused(f"Give the calendar a name of 1 to {LONGEST_NAME} characters.")
        if any(c.name.casefold() == name.casefold() and c.id != self.key for c in calendars):
            raise Refused(f"There is already a calendar named {name}. Choose another name.")
        return store.put(Calendar(self.key or calendars.new_id(), name, self.tone))


@dataclass(frozen=True)
class DeleteCalendar(CalendarCommand):
    """The calendar's events go with it."""

    key: int

    def apply(self, store: Store) -> Store:
        _require_writable(store, self.key)
        if self.key == WORK:
            raise Refused("Your default calendar cannot be deleted.")
        inside = [each.id for each in store[Event] if each.calendar == self.key]
        return store.remove(Event, inside).remove(Calendar, [self.key])


def stray(store: Store, dice: Dice) -> Command:
    near = (each for each in store[Event] if abs(each.start - store.now).days < 8)
    return Delete(dice.choice([each for each in near if each.calendar == WORK]).id)
