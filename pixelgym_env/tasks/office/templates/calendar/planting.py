"""What the templates share: planting events and busy times, and the goals and patterns for them."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import Any
from unicodedata import normalize

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DAY,
    DECLINED,
    TENTATIVE,
    UNANSWERED,
    WORK,
    Event,
    Guest,
    Room,
    Schedule,
    Span,
    moment,
    overlaps,
)
from pixelgym_env.tasks.office.apps.calendar.route import SEARCH, Column, Details, Lane, Place
from pixelgym_env.tasks.office.apps.calendar.seeding import MEETINGS
from pixelgym_env.tasks.office.apps.calendar.wording import days_text, time_text, times_text
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, Pattern, Removed
from pixelgym_env.tasks.office.formats import MONTHS, formats
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.store import Store, graded_fields
from pixelgym_env.tasks.office.template import Case
from pixelgym_env.tasks.office.templates.mail.planting import same_text
from pixelgym_env.ui.kit.dates import WEEKDAYS

REPLIES = ACCEPTED, TENTATIVE, DECLINED, UNANSWERED


class Plan:
    """A store into whose calendar a template plants events. Times are minutes after midnight.

    To use another application's helper too, give it `replace(case, store=plan.store)`, and then
    set `plan.store` to its store.
    """

    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.store = case, case.dice, case.store
        self.today, self.style = case.store.now.date(), formats(case.store)
        self._planted: set[int] = set()
        self._taken = ""
        self._days: list[date] = []
        self._people = [ME]

    def put(self, *records: Any) -> None:
        self.store = self.store.put(*records)

    def _on(self, day: date) -> list[Event]:
        """Unlike `events_on`, this builds no index, which each planted event would make stale."""
        start, end = moment(day), moment(day, DAY)
        return [each for each in self.store[Event] if each.start < end and start < each.end]

    def project(self) -> str:
        """A name that a search finds in no event, room or person so far."""
        if not self._taken:
            texts = {t for e in self.store[Event] for t in (e.name, e.location, e.notes)}
            names = [each.name for each in self.store[Room]] + [p.name for p in self.store[Person]]
            letters = normalize("NFD", " ".join([*sorted(texts), *names, *MEETINGS]))
            self._taken = letters.encode("ascii", "ignore").decode().lower()
        while len(name := content.project(self.dice)) < 5 or name.lower() in self._taken:
            pass
        self._taken += f" {name.lower()}"
        return name

    def titles(self, count: int = 1) -> list[str]:
        """Titles that start with one new project's name."""
        project = self.project()
        return [f"{project} {kind}" for kind in self.dice.sample(MEETINGS, count)]

    def workdays(self, first: int, last: int) -> list[date]:
        """The days from Monday to Friday that lie between these numbers of days from today."""
        days = (self.today + timedelta(offset) for offset in range(first, last + 1))
        return [day for day in days if day.weekday() < 5]

    def day(self) -> date:
        """A coming workday, which has not been chosen before if one is left. It may lie further
        ahead at the higher levels."""
        days = self.workdays(1, self.case.level(14, 21, 28))
        self._days.append(self.dice.choice([d for d in days if d not in self._days] or days))
        return self._days[-1]

    def span(self, day: date, minutes: int = 0, latest: int = 1080) -> Span:
        """A time from 8:00 to `latest` that no planted event overlaps."""
        minutes = minutes or self.dice.choice((30, 45, 60, 60, 75, 90))
        taken = [each.span for each in self._on(day) if each.id in self._planted]
        step = self.case.level(30, 15, 15)
        spans = [(start, start + minutes) for start in range(480, latest - minutes + 1, step)]
        return self.dice.choice([s for s in spans if not any(overlaps(s, t) for t in taken)])

    def clear(self, day: date, span: Span) -> None:
        """Remove the events that overlap a time, but for planted and all-day ones."""
        events = [e for e in self._on(day) if e.id not in self._planted]
        gone = [each.id for each in events if not each.is_all_day and overlaps(each.span, span)]
        self.store = self.store.remove(Event, gone) if gone else self.store

    def unplanted(
        self, name: str, day: date | None = None, span: Span | None = None, **fields: Any
    ) -> Event:
        """An event for the agent to add, at a time that has been cleared for it."""
        day = day or self.day()
        self.clear(day, span := span or self.span(day))
        return Event(0, name, moment(day, span[0]), moment(day, span[1]))._replace(**fields)

    def event(
        self, name: str, day: date | None = None, span: Span | None = None, **fields: Any
    ) -> Event:
        """Plant an event. With an `organizer`, the user is a guest who has accepted, unless
        `guests` gives the user's reply."""
        key = self.store[Event].new_id()
        made = self.unplanted(name, day, span, id=key, **fields)
        if not made.reply_of():
            made = made._replace(guests=(Guest(ME, ACCEPTED), *made.guests))
        self._planted.add(key)
        self.put(made)
        return made

    def series(self, name: str, days: Sequence[date], rule: str, **fields: Any) -> list[Event]:
        span, series = self.span(days[0]), max(each.series for each in self.store[Event]) + 1
        return [self.event(name, day, span, series=series, repeat=rule, **fields) for day in days]

    def colleagues(self, count: int) -> list[Person]:
        """Colleagues who have not been chosen before, with ASCII names while any are left."""
        people = self.store[Person]
        left = [people[key] for key in self.dice.sample(COLLEAGUES) if key not in self._people]
        chosen = sorted(left, key=lambda each: not each.name.isascii())[:count]
        self._people += [each.id for each in chosen]
        return chosen

    def bystanders(self, count: int) -> tuple[Guest, ...]:
        """Guests who do not matter to the task: none whom `colleagues` has chosen so far."""
        keys = self.dice.sample([key for key in COLLEAGUES if key not in self._people], count)
        return tuple(Guest(key, self.dice.choice(REPLIES)) for key in sorted(keys))

    def meeting(self, **fields: Any) -> tuple[Event, Event, str]:
        """Plant an event among look-alikes. Returns it, a look-alike, and words that tell it apart.

        From level 2 on the project has other meetings, and at level 3 one has the very same title.
        """
        title, *others = self.titles(self.case.level(2, 3, 4))
        fields = {"guests": self.bystanders(2)} | fields
        target = self.event(title, **fields)
        others[0] = self.case.level(self.titles()[0], others[0], title)
        twins = [self.event(name, guests=self.bystanders(3)) for name in others]
        on = f" on {self.date(target.day)}" * (self.case.difficulty == 3)
        return target, twins[0], f'"{title}"{on}'

    def book(self, kind: type, key: int, day: date, span: Span, is_busy: bool = True) -> None:
        """Make a `Person` or a `Room` busy at a time, or free of all but planted events."""
        owner = self.store[Room][key] if kind is Room else self.store[Schedule][key]
        spans = owner.diary.on(day)
        if kind is Person:
            # An entry such as "Ana on leave" would contradict the free times.
            first, events = self.store[Person][key].first, self._on(day)
            away = [e.id for e in events if e.is_all_day and e.name.startswith(first)]
            self.store = self.store.remove(Event, away)
        if is_busy:
            spans += (span,)
        else:
            self.clear(day, span)
            parts = (p for a, b in spans for p in ((a, min(b, span[0])), (max(a, span[1]), b)))
            spans = tuple((start, end) for start, end in parts if start < end)
        self.put(owner._replace(diary=owner.diary.fixing(day, spans)))

    def time(self, minute: int) -> str:
        return time_text(self.style, minute)

    def find(self, event: Event) -> list[See]:
        """The goals of searching for an event's project, and of reading when the event is."""
        return [search(event.name.split()[0]), *self.when(event)]

    def grid(self, day: date) -> See:
        """The goal of seeing a day in the grid of hours."""
        return See("calendar", Column(day), str(day.day))

    def when(self, event: Event) -> list[See]:
        return [see(event, days_text(self.style, event)), see(event, times_text(self.style, event))]

    def replies(self, event: Event) -> list[See]:
        """The goals of reading who is invited, and what each has answered."""
        people = self.store[Person]
        return [see(event, f"{people[k].name} {reply}") for k, reply in event.guests if k != ME]

    def free_times(self, kind: type, key: int, day: date) -> See:
        """The goal of seeing the row of a `Person` or a `Room` for a day."""
        name = self.store[Room][key].name if kind is Room else self.store[Person][key].name
        is_me = kind is Person and key == ME
        return See("calendar", Lane(kind, key, day), "You" if is_me else name[:8])

    def date(self, day: date) -> str:
        """A day as a request words it."""
        return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"


def search(query: str) -> See:
    return See("calendar", Place(SEARCH, None, query), "result")


def row(event: Event, text: str = "") -> See:
    """The goal of seeing an event's row in a list, or its tile."""
    return See("calendar", (Event, event.id), text or event.name[:10])


def see(event: Event, text: str = "") -> See:
    """The goal of seeing a text among an event's details, or else its title."""
    return See("calendar", Details(event.id), text or event.name)


def invited(people: Iterable[Person], replies: Iterable[str] = ()) -> tuple[Guest, ...]:
    """Guests in the order that an event holds them. Those beyond the replies have not answered."""
    given = iter(replies)
    return tuple(sorted(Guest(each.id, next(given, UNANSWERED)) for each in people))


def added(event: Event) -> Pattern:
    """A new event with these fields. The case of its title and its location is free, and so is its
    calendar if that is the default one, which no request names."""
    return _like(event, ANYTHING if event.calendar == WORK else event.calendar)


def _like(event: Event, calendar: object) -> Pattern:
    fields = {name: getattr(event, name) for name in graded_fields(Event)}
    fields["calendar"] = calendar
    return Added(Event, **fields | {n: same_text(fields[n]) for n in ("name", "location")})


class Edited(Changed):
    """An event ends with these values. Deleting it and making it again with them counts too."""

    def __init__(self, event: Event, /, **fields: Any) -> None:
        super().__init__(Event, event.id, **fields)
        remade = event._replace(**fields)
        self._key, self._remade = event.id, _like(remade, remade.calendar)

    def resolved(self, start: Store, end: Store) -> Sequence[Pattern]:
        return (self,) if self._key in end[Event] else (Removed(Event, self._key), self._remade)


def retimed(event: Event, moved: Event) -> Pattern:
    return Edited(event, start=moved.start, end=moved.end)


def listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last
