"""What people do in a calendar, played as real gestures."""

from dataclasses import replace
from datetime import timedelta

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.apps.calendar.records import DECLINED, TEAM, Event, Guest, moment
from pixelgym_env.tasks.office.apps.calendar.route import WEEK, Route
from pixelgym_env.tasks.office.apps.calendar.wording import day_text
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.people import ME, Person

LAYOUTS = pytest.mark.parametrize("layout", range(3))


class Week(Driver):
    """A week of known events. Days count from its Monday."""

    def __init__(self, layout=1):
        super().__init__("calendar/create-event", difficulty=1)
        desktop, today = self.desktop, self.store.now.date()
        self.monday = today - timedelta(today.weekday())
        events = [
            self.event(1, "Review", 1, 10),
            self.event(2, "Audit", 2, 12, organizer=2, guests=(Guest(ME),)),
            *(self.event(3 + n, "Sync", 4 + 7 * n, 9, series=1, repeat="Weekly") for n in range(3)),
        ]
        desktop.store = self.store.remove(Event, [e.id for e in self.store[Event]]).put(*events)
        desktop.task = replace(desktop.task, layouts={**desktop.task.layouts, "calendar": layout})
        desktop.update("calendar", route=Route(WEEK, today))
        self.click((500, 12))

    def event(self, key, name, day, hour, **fields):
        start = moment(self.monday + timedelta(day), 60 * hour)
        return Event(key, name, start, start + timedelta(hours=1), **fields)

    def spot(self, day, hour):
        """A point just below the line of an hour, which may have a fraction."""
        x = self.at(day_text(Formats(), self.monday + timedelta(day)), "button")[0]
        nine, ten = (self.at(each, "text")[1] for each in ("09:00", "10:00"))
        return x, nine + round((hour - 9) * (ten - nine)) + 3

    def tile(self, name):
        found = next(each for each in self.all("button") if each.name.startswith(f"{name}, "))
        return self.at(found.name, "button")

    def when(self, name):
        found = sorted((e for e in self.store[Event] if e.name == name), key=lambda e: e.start)
        return [f"{(e.day - self.monday).days} {e.start:%H:%M}-{e.end:%H:%M}" for e in found]

    def fill(self, name, text):
        return self.click(name, "textbox").press("Ctrl+A").type(text)


@pytest.fixture
def week():
    return Week()


@LAYOUTS
def test_a_drag_moves_an_event_or_its_end_and_can_be_undone(layout):
    week = Week(layout)
    week.drag(week.spot(1, 10.25), week.spot(3, 14))
    assert week.when("Review") == ["3 13:45-14:45"]
    x, y = week.spot(3, 14.75)
    week.drag((x, y - 6), week.spot(3, 16))
    assert week.when("Review") == ["3 13:45-16:00"]
    assert week.press("Ctrl+Z", "Ctrl+Z").when("Review") == ["1 10:00-11:00"]
    assert week.press("Ctrl+Y").when("Review") == ["3 13:45-14:45"]


@LAYOUTS
def test_a_drag_over_free_time_starts_an_event(layout):
    week = Week(layout)
    week.drag(week.spot(0, 13), week.spot(0, 11.5)).type("Lunch\n")
    assert week.when("Lunch") == ["0 11:30-13:00"]
    before = week.store
    assert week.click(week.spot(5, 9)).type("Nothing").press("Escape").store is before
    assert week.route.draft is None


def test_days_are_dragged_in_the_all_day_strip_and_in_the_month(week):
    y = next(each.box[1] + 9 for each in week.all("text") if each.name.startswith("UTC"))
    week.drag((week.spot(0, 9)[0], y), (week.spot(2, 9)[0], y)).type("Fair\n")
    week.drag(week.tile("Fair"), (week.spot(2, 9)[0], y))
    (fair,) = (each for each in week.store[Event] if each.is_all_day)
    assert [(each - week.monday).days for each in (fair.day, fair.last_day)] == [1, 3]
    week.press("m").drag(week.tile("Review"), week.tile("Audit"))
    assert week.when("Review") == ["2 10:00-11:00"]


def test_a_repeating_event_asks_which_occurrences_are_meant(week):
    week.drag(week.spot(4, 9.25), week.spot(3, 9.25)).click("All events").click("OK")
    assert week.when("Sync") == ["3 09:00-10:00", "10 09:00-10:00", "17 09:00-10:00"]
    week.press("Alt+ArrowRight").click(week.tile("Sync")).press("Delete", "Enter")
    assert week.when("Sync") == ["3 09:00-10:00", "17 09:00-10:00"]


@LAYOUTS
def test_an_invitation_is_answered_but_not_moved(layout):
    week = Week(layout)
    week.drag(week.spot(2, 12.25), week.spot(2, 15))
    assert "who organizes this event" in week.text
    week.right_click(week.tile("Audit")).click("Decline", "menuitem")
    assert week.store[Event][2] == week.event(
        2, "Audit", 2, 12, organizer=2, guests=(Guest(ME, DECLINED),)
    )


def test_context_menus_copy_an_event_and_change_its_calendar(week):
    week.right_click(week.tile("Review")).click("Copy", "menuitem")
    week.right_click(week.spot(3, 15.5)).click("Paste", "menuitem")
    assert week.when("Review") == ["1 10:00-11:00", "3 15:30-16:30"]
    week.right_click(week.tile("Review")).click("Move to calendar", "menuitem")
    team = next(each.name for each in week.all("menuitem") if each.name.endswith(" team"))
    assert week.click(team, "menuitem").store[Event][1].calendar == TEAM


@LAYOUTS
def test_keys_cut_edit_and_delete_the_selected_event(layout):
    week = Week(layout)
    week.click(week.tile("Review")).press("Ctrl+X", "Escape")
    week.right_click(week.spot(0, 11)).press("Escape", "Ctrl+V")
    assert week.when("Review") == ["0 11:00-12:00"]
    week.double_click(week.tile("Review")).fill("Start", "9:30\t").press("Ctrl+S")
    assert week.when("Review") == ["0 09:30-10:30"]
    assert week.click(week.tile("Review")).press("Delete").when("Review") == []


def test_keys_change_the_view_and_search(week):
    today = week.route.day
    assert week.press("d", "ArrowRight", "ArrowRight").route[:2] == ("Day", today + timedelta(2))
    assert week.press("Ctrl+3", "t").route[:2] == ("Week", today)
    assert len(week.press("/").type("sync\n").all("row")) == 3
    assert week.press("Escape").route.view == "Week"


def test_the_editor_invites_a_typed_name_and_keeps_a_refused_draft(week):
    guest = next(p for p in week.store[Person] if p.id != ME and p.name.isascii())
    week.click(week.spot(0, 11)).type("Plan").fill("End", "10:00").press("Ctrl+Enter")
    assert "must end after it starts" in week.text
    week.fill("End", "12:15").click("Guests")
    week.type(guest.name).press("Ctrl+S")
    assert week.when("Plan") == ["0 11:00-12:15"]
    assert [e.guests for e in week.store[Event] if e.name == "Plan"] == [(Guest(guest.id),)]
