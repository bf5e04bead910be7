"""Calendar's commands and its editor's drafts, against literal expectations."""

from datetime import date, datetime, timedelta

import pytest

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar import records as r
from pixelgym_env.tasks.office.apps.calendar import repeats as rules
from pixelgym_env.tasks.office.apps.calendar.commands import (
    Delete,
    DeleteCalendar,
    Respond,
    Save,
    SaveCalendar,
)
from pixelgym_env.tasks.office.apps.calendar.records import Event, Guest, Room
from pixelgym_env.tasks.office.apps.calendar.repeats import ALL, FOLLOWING, THIS, WEEKLY
from pixelgym_env.tasks.office.apps.calendar.route import SEARCH, Route, invitations, listed
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store

MONDAY = date(2026, 3, 2)
ADA, BO, OAK = 2, 3, 1


def march(day, hour=0, minute=0):
    return datetime(2026, 3, day, hour, minute)


def event(key, day, start=9, end=10, name="Sync", **fields):
    return Event(key, name, march(day, start), march(day, end), **fields)


def weekly(**fields):
    """Events 1 to 4, on the Mondays from 2 to 23 March."""
    return [event(n + 1, 2 + 7 * n, series=1, repeat=WEEKLY, **fields) for n in range(4)]


def store_of(*events):
    """The user is in Berlin. On 2 March, others have the room and Ada from 14:00 to 15:00."""
    diary = r.Diary(0, tuple((MONDAY + timedelta(n), ((840, 900),) * (n == 0)) for n in range(60)))
    names = (ME, "Max", "Reed"), (ADA, "Ada", "Köhl"), (BO, "Bo", "Lund")
    tables = {
        Event: events,
        r.Calendar: [
            r.Calendar(r.WORK, "Work", "blue"),
            r.Calendar(r.TEAM, "Team", "red"),
            r.Calendar(r.COMPANY, "Company", "green", True),
        ],
        Room: [Room(OAK, "Oak", 4, False, diary)],
        r.Schedule: [r.Schedule(ADA, diary)],
        r.HomeZone: [r.HomeZone(1, "Berlin")],
        Formats: [Formats()],
        Person: [Person(*each, "", "", "") for each in names],
    }
    seeders = {kind: lambda *_, rows=rows: rows for kind, rows in tables.items()}
    return Store(seeders, Dice(0), march(2, 8))


def after(events, *commands):
    store = store_of(*events)
    for each in commands:
        store = each.apply(store)
    return sorted(store[Event], key=lambda each: each.start)


def times(events):
    return [f"{each.start:%d %H:%M}" for each in events]


@pytest.mark.parametrize(
    ("first", "rule", "days"),
    [
        (date(2026, 3, 6), rules.DAILY, "03-06 03-07 03-08 03-09"),
        (date(2026, 3, 5), rules.WORKDAYS, "03-05 03-06 03-09 03-10"),
        (date(2026, 2, 16), rules.WEEKLY, "02-16 02-23 03-02 03-09"),
        (date(2026, 12, 7), rules.FORTNIGHTLY, "12-07 12-21 01-04 01-18"),
        (date(2026, 1, 31), rules.MONTHLY, "01-31 03-31 05-31 07-31"),
    ],
)
def test_the_days_of_a_repeat(first, rule, days):
    found = rules.days_until(first, rule, rules.last_of(first, rule, 4))
    assert [f"{each:%m-%d}" for each in found] == days.split()


def test_a_new_repeat_is_a_series_of_its_own():
    new = event(0, 3, name="Gym", repeat=WEEKLY)
    found = [e for e in after(weekly(), Save(new, until=date(2026, 3, 17))) if e.name == "Gym"]
    assert times(found) == ["03 09:00", "10 09:00", "17 09:00"]
    assert [(each.id, each.series) for each in found] == [(5, 2), (6, 2), (7, 2)]


@pytest.mark.parametrize(
    ("scope", "moved", "left"),
    [
        (THIS, ["02 09:00", "10 11:00", "16 09:00", "23 09:00"], [1, 3, 4]),
        (FOLLOWING, ["02 09:00", "10 11:00", "17 11:00", "24 11:00"], [1]),
        (ALL, ["03 11:00", "10 11:00", "17 11:00", "24 11:00"], []),
    ],
)
def test_a_scope_reaches_one_occurrence_the_rest_or_all(scope, moved, left):
    series = weekly()
    assert times(after(series, Save(series[1].starting(march(10, 11)), scope))) == moved
    assert [each.id for each in after(series, Delete(2, scope))] == left
    answered = after(weekly(organizer=ADA, guests=(Guest(ME),)), Respond(2, r.DECLINED, scope))
    assert [each.id for each in answered if each.reply_of() == r.UNANSWERED] == left


def test_exceptions_outlast_a_change_of_other_fields():
    first, second, *_ = series = weekly(guests=(Guest(ADA, r.ACCEPTED),))
    exception = second.starting(march(11, 15))._replace(guests=(Guest(ADA, r.DECLINED),))
    changed = first._replace(name="Huddle", guests=first.inviting([ADA, BO]))
    found = after(series, Save(exception), Delete(3), Save(changed, ALL))
    assert times(found) == ["02 09:00", "11 15:00", "23 09:00"]
    assert {each.name for each in found} == {"Huddle"}
    assert found[1].guests == (Guest(ADA, r.DECLINED), Guest(BO, r.UNANSWERED))


@pytest.mark.parametrize(
    ("repeat", "until", "days"),
    [
        ("", None, [2, 9]),
        (WEEKLY, date(2026, 3, 16), [2, 9, 16]),
        (WEEKLY, date(2026, 3, 31), [2, 9, 16, 23, 30]),
        (rules.DAILY, date(2026, 3, 11), [2, 9, 10, 11]),
    ],
)
def test_a_new_rule_or_end_replaces_the_later_occurrences(repeat, until, days):
    series = weekly()
    found = after(series, Save(series[1]._replace(repeat=repeat), until=until))
    assert [each.day.day for each in found] == days


@pytest.mark.parametrize(
    ("zone", "start", "here"),
    [
        ("New York", 9 * 60, march(4, 15)),
        ("Mumbai", 14 * 60, march(4, 9, 30)),
        ("Tokyo", 6 * 60, march(3, 22)),
        ("Los Angeles", 16 * 60, march(5, 1)),
    ],
)
def test_times_in_another_zone_are_stored_in_the_users_own(zone, start, here):
    store, draft = store_of(), drafts.blank(date(2026, 3, 4), start, start + 60, zone=zone)
    (saved,) = drafts.saving(store, draft).apply(store)[Event]
    assert (saved.start, saved.minutes) == (here, 60)
    assert drafts.event_of(store, draft._replace(is_all_day=True)).start == march(4)


@pytest.mark.parametrize(
    ("zone", "start", "day", "ending", "here"),
    [
        ("Tokyo", 6, 5, {"times": 3}, ["04 22:00", "05 22:00", "08 22:00"]),
        ("Los Angeles", 16, 5, {"times": 3}, ["06 01:00", "07 01:00", "10 01:00"]),
        (
            "Los Angeles",
            16,
            3,
            {"ending": drafts.ON, "until": date(2026, 3, 4)},
            ["04 01:00", "05 01:00"],
        ),
    ],
)
def test_a_repeat_follows_the_days_of_the_zone_that_it_is_entered_in(
    zone, start, day, ending, here
):
    fields = {"zone": zone, "repeat": rules.WORKDAYS} | ending
    draft = drafts.blank(date(2026, 3, day), 60 * start, 60 * start + 60, **fields)
    assert times(after([], drafts.saving(store_of(), draft))) == here


@pytest.mark.parametrize(
    ("texts", "span"),
    [
        ({"start": "2pm"}, (840, 900)),
        ({"start": "14:00", "end": "14:20"}, (840, 860)),
        ({"start": "23:30"}, (1410, 1440)),
        ({"end": "00:00"}, (540, 1440)),
    ],
)
def test_the_end_follows_the_start_unless_it_is_typed(texts, span):
    draft = drafts.typed(store_of(), drafts.blank(MONDAY), texts)
    assert (draft.start, draft.end) == span


@pytest.mark.parametrize("texts", [{"day": "30 Feb 2026"}, {"start": "25:00"}, {"times": "0"}])
def test_a_text_that_cannot_be_read_is_refused(texts):
    with pytest.raises(Refused, match="cannot be read"):
        drafts.typed(store_of(), drafts.blank(MONDAY, repeat=WEEKLY), texts)


def test_busy_times_leave_out_declined_and_all_day_events():
    store = store_of(
        event(1, 2, 13, 14, guests=(Guest(ADA),)),
        event(2, 2, 9, 10, guests=(Guest(ADA, r.DECLINED),)),
        Event(3, "Fair", march(3), march(5), room=OAK, is_all_day=True),
    )
    assert r.busy(store, Person, ADA, MONDAY) == ((780, 900),)
    assert r.busy(store, Person, ME, MONDAY) == ((540, 600), (780, 840))
    assert r.busy(store, Person, ME, date(2026, 3, 4)) == ()
    assert r.busy(store, Room, OAK, date(2026, 3, 4)) == ((0, 1440),)


def test_bookings_may_touch_and_an_event_is_not_in_its_own_way():
    booked = event(1, 2, 12, 13, room=OAK)
    found = after(
        [booked], Save(booked.starting(march(2, 12, 30))), Save(event(0, 2, 15, 16, room=OAK))
    )
    assert times(found) == ["02 12:30", "02 15:00"]


MINE = event(1, 16, room=OAK)
THEIRS = event(2, 3, name="Audit", organizer=ADA, guests=(Guest(ME), Guest(BO)))
HOLIDAY = event(3, 4, name="Payday", calendar=r.COMPANY)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Save(event(0, 2, 13, 15, room=OAK)), "Oak is taken 14:00.15:00 on Mon 2 Mar"),
        (Save(event(0, 9, room=OAK, repeat=WEEKLY), until=date(2026, 3, 30)), "on Mon 16 Mar"),
        (Save(event(0, 9, repeat=WEEKLY), until=MONDAY), "ends before the event starts"),
        (Save(event(0, 9, repeat=rules.DAILY), until=date(2026, 7, 7)), "at most 120 times"),
        (Save(event(0, 2, 10, 10)), "must end after it starts"),
        (Save(MINE.starting(march(2, 23, 30))), "past midnight"),
        (Save(THEIRS.starting(march(5, 9))), "Only Ada Köhl"),
        (Save(MINE._replace(calendar=r.COMPANY)), "read-only"),
        (Delete(HOLIDAY.id), "read-only"),
        (Delete(9), "no longer exists"),
        (Respond(MINE.id, r.DECLINED), "nothing to answer"),
        (SaveCalendar(" team ", "red"), "already a calendar"),
        (SaveCalendar(" ", "red"), "1 to 30 characters"),
        (DeleteCalendar(r.WORK), "cannot be deleted"),
    ],
)
def test_a_refusal_says_why(command, message):
    with pytest.raises(Refused, match=message):
        after([MINE, THEIRS, HOLIDAY], command)


def test_a_guest_answers_and_files_an_invitation():
    store = store_of(MINE, THEIRS, THEIRS._replace(id=3).starting(march(1, 9)))
    assert list(invitations(store)) == [2]
    store = Save(THEIRS._replace(calendar=r.TEAM, reminder=5)).apply(store)
    store = Respond(2, r.TENTATIVE).apply(store)
    assert store[Event][2].guests == (Guest(ME, r.TENTATIVE), Guest(BO, r.UNANSWERED))
    assert list(invitations(store)) == []
    assert [each.id for each in DeleteCalendar(r.TEAM).apply(store)[Event]] == [1, 3]


@pytest.mark.parametrize(
    ("query", "keys"), [("OAK", [1]), ("kohl", [2]), ("lund audit", [2]), ("lund sync", [])]
)
def test_a_search_needs_every_word(query, keys):
    assert list(listed(store_of(MINE, THEIRS), Route(SEARCH, MONDAY, query=query))) == keys
