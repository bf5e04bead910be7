"""Where a Calendar window is, and what it lists there."""

from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from pixelgym_env.tasks.office.apps.calendar.commands import Delete, Respond, Save
from pixelgym_env.tasks.office.apps.calendar.drafts import Draft
from pixelgym_env.tasks.office.apps.calendar.records import UNANSWERED, Event, Room, moment
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.dates import YEARS, month_after, week_start
from pixelgym_env.ui.kit.lookups import folded
from pixelgym_env.ui.kit.selection import Keys

CARDS, PANE, STRIP = range(3)
"""The layouts: an event's details show in a card beside it, in a pane, or in a strip below."""
ONE_DAY, WORK_WEEK, WEEK, MONTH, AGENDA = PERIODS = "Day", "Work week", "Week", "Month", "Agenda"
PEOPLE, ROOMS, INVITATIONS, SEARCH = "People", "Rooms", "Invitations", "Search"
GRIDS, LISTS = (ONE_DAY, WORK_WEEK, WEEK), (AGENDA, INVITATIONS, SEARCH)
GRID, LIST = "grid", "events"
"""The ids of the controls that get the keys."""


class Place(NamedTuple):
    """As a fact's subject, the heading of a view of a day, or of a search."""

    view: str
    day: date | None = None
    query: str = ""


class Details(NamedTuple):
    """As a fact's subject, all that shows of an event once it is selected."""

    key: int


class Column(NamedTuple):
    """As a fact's subject, the heading of a day in the grid of hours."""

    day: date


class Lane(NamedTuple):
    """A row of free and busy times. `kind` is `Person` or `Room`."""

    kind: type
    key: int
    day: date


class Naming(NamedTuple):
    """The dialog that changes a calendar, or with no key makes one."""

    key: int = 0


class Dropping(NamedTuple):
    """The dialog that confirms deleting a calendar."""

    key: int


class Jumping(NamedTuple):
    """The dialog that goes to a date."""

    day: date


Modal: TypeAlias = Naming | Dropping | Jumping | Chooser | Save | Delete | Respond
"""A command stands for the dialog that asks which occurrences it is for."""


class Route(NamedTuple):
    view: str
    day: date
    month: date | None = None
    """The month that the small calendar has been turned to."""
    query: str = ""
    before: str = WEEK
    """The view that leaving a search or the invitations leads back to."""
    hidden: frozenset[int] = frozenset()
    second_zone: str = ""
    has_sidebar: bool = True
    selected: int | None = None
    slot: datetime | None = None
    """The time that is marked in the grid: the grid scrolls to it, and Paste puts events there."""
    draft: Draft | None = None
    dialog: Modal | None = None

    @property
    def plain(self) -> "Route":
        return Route(*self[:8])

    def showing(self, view: str, day: date | None = None, query: str = "") -> "Route":
        day = day if day and day.year in YEARS else self.day
        before = view if view in PERIODS else self.before
        return Route(view, day, None, query, before, *self[5:8])

    def at(self, day: date) -> "Route":
        return self.showing(self.before if self.view in (SEARCH, INVITATIONS) else self.view, day)

    def searching(self, query: str) -> "Route":
        return self.showing(SEARCH, None, query.strip()) if query.strip() else self.at(self.day)

    def turned(self, step: int) -> "Route":
        """The next period, or the previous one."""
        if self.view == MONTH:
            return self.at(month_after(self.day, step))
        return self.at(
            self.day + timedelta(step if self.view in (ONE_DAY, PEOPLE, ROOMS) else 7 * step)
        )

    def selecting(self, key: int | None) -> "Route":
        return Route(*self[:8], key)

    def editing(self, draft: Draft) -> "Route":
        return Route(*self[:8], None, None, draft)

    def asking(self, dialog: Modal | None) -> "Route":
        return self._replace(selected=None, slot=None, dialog=dialog)

    def toggling(self, calendar: int) -> "Route":
        return self.plain._replace(hidden=self.hidden ^ {calendar})

    def days(self, first_weekday: int) -> list[date]:
        """The days that a grid or a month shows, and for any other view only its own day."""
        first, count = self.day, 1
        if self.view == WORK_WEEK:
            first, count = week_start(first, 0), 5
        elif self.view == WEEK:
            first, count = week_start(first, first_weekday), 7
        elif self.view == MONTH:
            first = week_start(first.replace(day=1), first_weekday)
            count = 42 if (first + timedelta(35)).month == self.day.month else 35
        return [*map(date.fromordinal, range(first.toordinal(), first.toordinal() + count))]


def home(store: Store, layout: int) -> Route:
    view = WORK_WEEK if layout == PANE else WEEK
    return Route(view, store.now.date(), before=view)


def listed(store: Store, route: Route) -> Keys:
    """The rows of a list, by start. Only the agenda leaves hidden calendars out."""
    events = store[Event]
    if route.view == INVITATIONS:
        return invitations(store)
    if route.view == AGENDA:
        return events.query(_agenda, "start end calendar", moment(route.day), route.hidden)
    reads = "start name location notes guests organizer room"
    return events.query(_found, reads, route.query, store[Person], store[Room])


def invitations(store: Store) -> Keys:
    """The invitations that are unanswered, and not yet over."""
    return store[Event].query(_unanswered, "start end guests", store.now)


def _by_start(events: list[Event]) -> Keys:
    return Keys(each.id for each in sorted(events, key=lambda each: (each.start, each.id)))


def _agenda(events: Table[Event], start: datetime, hidden: frozenset[int]) -> Keys:
    return _by_start([each for each in events if each.end > start and each.calendar not in hidden])


def _unanswered(events: Table[Event], now: datetime) -> Keys:
    waiting = ME, UNANSWERED
    return _by_start([each for each in events if waiting in each.guests and each.end > now])


def _found(events: Table[Event], query: str, people: Table[Person], rooms: Table[Room]) -> Keys:
    """Each word must be in the title, the place, the notes or the name of another person."""
    found = [*events]
    for word in dict.fromkeys(folded(query).replace('"', " ").split()):
        named = {each.id for each in people if each.id != ME and word in folded(each.name)}
        places = {each.id for each in rooms if word in folded(each.name)}
        found = [
            each
            for each in found
            if word in folded(f"{each.name} {each.location} {each.notes}")
            or each.room in places
            or (named and not named.isdisjoint([each.organizer, *dict(each.guests)]))
        ]
    return _by_start(found)


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    """An agenda of exactly that many rows, made of copies of the seeded events."""
    models, today = [each for each in store[Event] if not each.is_all_day], store.now.date()
    first = store[Event].new_id()
    copies = (
        models[n % len(models)]
        .starting(moment(today + timedelta(n // 5), 480 + n % 5 * 120))
        ._replace(id=first + n, room=0, series=0, repeat="")
        for n in range(rows)
    )
    emptied = store.remove(Event, [each.id for each in store[Event]])
    return emptied.put(*copies), home(store, layout).showing(AGENDA)
