"""The first calendars, rooms and events: seven weeks of meetings around today."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import chain, count

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    CLIENTS,
    COMPANY,
    DECLINED,
    PERSONAL,
    TEAM,
    TENTATIVE,
    UNANSWERED,
    WORK,
    Calendar,
    Diary,
    Event,
    Guest,
    HomeZone,
    Room,
    Schedule,
    moment,
    overlaps,
)
from pixelgym_env.tasks.office.apps.calendar.repeats import FORTNIGHTLY, WEEKLY
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import COLLEAGUES, CONTACTS, ME, Person
from pixelgym_env.tasks.office.store import Store, new_record
from pixelgym_env.ui.kit.look import HUES

WEEKS = range(-2, 5)
MEETINGS = (
    *("review", "kickoff", "planning", "workshop", "demo", "check-in", "briefing", "handover"),
    *("retro", "walkthrough", "debrief", "sign-off", "triage", "rehearsal", "budget", "roadmap"),
)
_WITH_CLIENTS = ("Call with {}", "{} visit", "{} renewal", "Pitch to {}", "{} onboarding")
_WITH_ONE = ("Coffee with {}", "Catch-up with {}", "Mentoring {}", "Pairing with {}")
_ERRANDS = (
    *("Dentist", "Gym", "Physiotherapy", "School pickup", "Car service", "Haircut", "Yoga"),
    *("Eye test", "Bank appointment", "Swimming", "Collect parcel", "Language lesson", "Vet"),
)
_PASTIMES = ("Market", "Family lunch", "Hike", "Tennis", "Concert", "Museum", "Gardening", "Cinema")
_ALONE = ("Focus time", "Expenses", "Write report", "Prepare slides", "Timesheets", "Reading")
_ROUTINES = ("stand-up", "team sync", "pipeline review", "office hours", "leads meeting", "forum")
_OCCASIONS = ("Volunteer day", "Stocktaking", "Payday", "Fire drill", "Open day", "Expenses due")
_AWAY = ("{} on leave", "{} out of office", "{} in training", "{} working remotely")
_ONLINE = ("Video call", "Phone", "Video call", "Their office")
_NOTES = (
    *("", "", "", "Bring the latest figures.", "The agenda follows the day before."),
    *("Please read the notes from last time.", "We need a decision by the end of this one."),
    *("Ten minutes for each update, and then questions.", "Dial in if you are travelling."),
)
_REPLIES = (ACCEPTED, ACCEPTED, ACCEPTED, ACCEPTED, TENTATIVE, DECLINED, UNANSWERED)
_MY_REPLIES = (*[ACCEPTED] * 7, TENTATIVE, DECLINED, UNANSWERED, UNANSWERED)
_LENGTHS = (30, 30, 45, 60, 60, 60, 90, 90, 120)
_GAPS = (-30, 0, 30, 30, 60, 60, 90, 120, 150, 180)
_PLAIN = False, (), 0, ""
"""The last fields of an event that has a time, no attachment and no repeat."""
_AFTER_MIDNIGHT = {minute: timedelta(minutes=minute) for minute in range(0, 1441, 15)}


def seed_calendars(store: Store, dice: Dice) -> Iterator[Calendar]:
    names = "Work", f"{content.department(dice)} team", "Clients", "Personal", "Company"
    tones = ["blue", *dice.sample([each for each in HUES if each != "blue"], 4)]
    for key, (name, tone) in enumerate(zip(names, tones, strict=True), 1):
        yield Calendar(key, name, tone, key == COMPANY)


def seed_zone(store: Store, dice: Dice) -> Iterator[HomeZone]:
    yield HomeZone(1, dice.choice(("London", "Berlin", "Athens", "New York", "Chicago", "Dubai")))


def seed_rooms(store: Store, dice: Dice) -> Iterator[Room]:
    """No two rooms have the same number of seats."""
    seats = dice.sample((2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 40), 10)
    for key, name in enumerate(sorted(content.distinct(dice, content.room, len(seats))), 1):
        yield Room(key, name, seats[key - 1], dice.chance(0.55), Diary(dice.below(2**40)))


def seed_schedules(store: Store, dice: Dice) -> Iterator[Schedule]:
    return (Schedule(key, Diary(dice.below(2**40))) for key in COLLEAGUES)


def _party(dice: Dice) -> tuple[int, tuple[Guest, ...]]:
    """An organizer and guests, of whom the user is one or the other."""
    host, *others = dice.sample(COLLEAGUES, dice.between(2, 5))
    guests = tuple([Guest(key, dice.choice(_REPLIES)) for key in sorted(others)])
    return (
        (host, (Guest(ME, dice.choice(_MY_REPLIES)), *guests)) if dice.chance(0.5) else (ME, guests)
    )


def seed_events(store: Store, dice: Dice) -> Iterator[Event]:
    """About 190 events. No two bookings of a room clash."""
    monday = moment(store.now.date() - timedelta(store.now.weekday()))
    keys = count(1)
    return chain(*(each(store, dice, monday, keys) for each in (_routines, _whole_days, _meetings)))


def _routines(store: Store, dice: Dice, monday: datetime, keys: Iterator[int]) -> Iterator[Event]:
    names = [f"{content.department(dice)} {each}" for each in dice.sample(_ROUTINES, 3)]
    for at, (name, weekday) in enumerate(zip(names, dice.sample(range(5), 3), strict=True)):
        start = monday + timedelta(weekday - 35, 60 * dice.choice((540, 570, 840, 960)))
        length, (host, guests) = _AFTER_MIDNIGHT[dice.choice((30, 45, 60))], _party(dice)
        guests = guests if host == ME else (Guest(ME, ACCEPTED), *guests[1:])
        rest = TEAM, host, guests, 0, "Video call", "", 5, False, (), at + 1
        rule, step = (FORTNIGHTLY, timedelta(14)) if at == 2 else (WEEKLY, timedelta(7))
        for _ in range(98 // step.days):
            yield new_record(Event, (next(keys), name, start, start + length, *rest, rule))
            start += step


def _whole_days(store: Store, dice: Dice, monday: datetime, keys: Iterator[int]) -> Iterator[Event]:
    for week in WEEKS:
        weekday, who = dice.below(5), store[Person][dice.choice(COLLEAGUES)]
        start = monday + timedelta(7 * week + weekday)
        end, name = start + timedelta(dice.between(1, 5 - weekday)), dice.choice(_AWAY)
        yield Event(next(keys), name.format(who.first), start, end, TEAM, is_all_day=True)
        if dice.chance(0.6):
            start, name = monday + timedelta(7 * week + dice.below(5)), dice.choice(_OCCASIONS)
            yield Event(next(keys), name, start, start + timedelta(1), COMPANY, is_all_day=True)


def _meetings(store: Store, dice: Dice, monday: datetime, keys: Iterator[int]) -> Iterator[Event]:
    people, rooms, random, choice = store[Person], [*store[Room]], dice.random, dice.choice
    projects = [content.project(dice) for _ in range(7)]
    topics = [content.topic(dice).capitalize() for _ in range(14)]
    parties = [_party(dice) for _ in range(12)]
    after = _AFTER_MIDNIGHT
    for offset in range(7 * WEEKS.start, 7 * WEEKS.stop):
        midnight, is_weekend = monday + timedelta(offset), offset % 7 > 4
        at, free = 480 + 120 * is_weekend + 30 * int(random() * 5), rooms[offset % 3 :: 3]
        while at < 1030 and not (is_weekend and random() < 0.6):
            end, kind, key = at + choice(_LENGTHS), random(), next(keys)
            calendar, host, room, place, notes = WORK, ME, 0, "", ""
            guests: tuple[Guest, ...] = ()
            if is_weekend or kind < 0.07:
                name, calendar = choice(_PASTIMES if is_weekend else _ERRANDS), PERSONAL
            elif kind < 0.17:
                name = choice(_ALONE)
            elif kind < 0.28:
                who = people[choice(COLLEAGUES)]
                name, guests = choice(_WITH_ONE).format(who.first), (Guest(who.id, ACCEPTED),)
            elif kind < 0.46:
                who, calendar, place = people[choice(CONTACTS)], CLIENTS, choice(_ONLINE)
                name = choice(_WITH_CLIENTS).format(who.company.partition(" ")[0])
                guests = (Guest(who.id, choice(_REPLIES[:5])),)
            else:
                name = choice(topics) if kind < 0.7 else f"{choice(projects)} {choice(MEETINGS)}"
                (host, guests), notes = choice(parties), choice(_NOTES)
                if free and (wanted := free.pop()).seats > len(guests):
                    taken = wanted.diary.on(midnight.date())
                    room = wanted.id * (not any(overlaps(each, (at, end)) for each in taken))
            times, reminder = (midnight + after[at], midnight + after[end]), 15 * (key % 3 == 0)
            head = key, name, *times, calendar, host, guests, room, place, notes, reminder
            yield new_record(Event, head + _PLAIN)
            at = max(-(-end // 30) * 30 + choice(_GAPS), at + 30) + 180 * is_weekend
