"""What the workflows about events share: new people, their mail and events."""

from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from typing import Any

from pixelgym_env.tasks.hard.pleasantries import wrapped
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.calendar.records import Event, Span, moment
from pixelgym_env.tasks.office.apps.calendar.wording import time_text
from pixelgym_env.tasks.office.apps.crm.records import Company
from pixelgym_env.tasks.office.apps.crm.seeding import new_company
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.formats import MONTHS, formats
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.template import Case
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.templates.slides.planting import Studio
from pixelgym_env.tasks.office.twists import Subject
from pixelgym_env.ui.kit.dates import WEEKDAYS

FIRMS = (
    *("Arvello", "Belkor", "Brisca", "Caldrin", "Corvia", "Delmur", "Elvaro", "Fentra"),
    *("Galvik", "Hestor", "Istrel", "Jorvana", "Kelvia", "Lutrix", "Marvik", "Nolvera"),
    *("Orlith", "Pelgrin", "Quorra", "Ruvelle", "Selkin", "Torvex", "Ulvera", "Vintrel"),
)
"""First words of companies' names that fit a small shape, and that no seeded company has."""
TRADES = ("Foods", "Labs", "Systems", "Energy", "Media", "Marine", "Tools", "Health")


def spoken(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]}"


def short_deck(case: Case) -> Studio:
    """A planter of a deck of the user's firm that has two ordinary slides."""
    studio = Studio(case, 2)
    studio.theme = studio.theme._replace(footer=case.store[Person][ME].company)
    return studio


class EventDesk(Workplace):
    """A workplace that plants for Calendar and Mail. Times of day are minutes after midnight."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.level, self.today = case.difficulty, case.store.now.date()
        self.me = self.store[Person][ME]
        self._names = {word for each in self.store[Person] for word in (each.first, each.last)}
        self._events: list[Event] = []
        self._points: dict[int, list[str]] = {}

    def put(self, *records: Any) -> None:
        self.store = self.store.put(*records)

    def workdays(self, count: int, weekday: int = 0) -> list[date]:
        """Workdays in a row, from a weekday of the week after next."""
        first = self.today + timedelta(14 - self.today.weekday() + weekday)
        days = (first + timedelta(offset) for offset in range(2 * count + 2))
        return [each for each in days if each.weekday() < 5][:count]

    def time(self, minute: int) -> str:
        return time_text(formats(self.store), minute)

    def colleagues(self, count: int) -> list[Person]:
        """Seeded colleagues, who have diaries. Those with ASCII names are taken first."""
        people = [self.store[Person][key] for key in self.dice.sample(COLLEAGUES)]
        return sorted(people, key=lambda each: not each.name.isascii())[:count]

    def name(self, first: str = "") -> tuple[str, str]:
        """An ASCII name whose last word nobody has yet."""
        while (last := content.last_name(self.dice, True)) in self._names or not last.isalpha():
            pass
        self._names.add(last)
        return first or content.first_name(self.dice, True), last

    def newcomer(self, company: str = "", first: str = "", title: str = "") -> Person:
        """A new colleague, or someone at another company. No seeded record mentions them."""
        names, key = self.name(first), self.store[Person].new_id()
        domain = content.domain(company) if company else self.me.address.partition("@")[2]
        address = f"{'.'.join(map(content.slug, names))}@{domain}"
        title = title or content.job_title(self.dice)
        self.put(made := Person(key, *names, address, company or self.me.company, title))
        return made

    def firms(self, count: int) -> list[str]:
        return [f"{stem} {self.dice.choice(TRADES)}" for stem in self.dice.sample(FIRMS, count)]

    def company(self, name: str, **fields: Any) -> Company:
        made = new_company(self.dice, self.store[Company].new_id(), name, self.today.toordinal())
        self.put(made := made._replace(**fields))
        return made

    def lookalike(self, name: str, **fields: Any) -> Company:
        """Another company whose name starts with the same word."""
        stem, trade = name.split()
        other = self.dice.choice([each for each in TRADES if each != trade])
        return self.company(f"{stem} {other}", **fields)

    def moments(self, count: int, oldest: int, youngest: int) -> list[datetime]:
        """Different times in working hours, in order, between two numbers of days ago."""
        hours = sorted(self.dice.sample(range(9 * (oldest - youngest + 1)), count))
        first = moment(self.today - timedelta(oldest), 480)
        return [first + timedelta(h // 9, 3600 * (h % 9) + 60 * self.dice.below(50)) for h in hours]

    def mail(
        self, sender: Person, about: str | Message, says: str, when: int | datetime, lead: str = ""
    ) -> Message:
        """Plant mail in the inbox, with a subject or as a reply, at a time or some days ago.

        It starts with `lead`. At level 3, small talk pushes what it `says` out of the preview.
        """
        points = [each for each in (lead, says) if each]
        text = wrapped(self.dice, says, lead) if self.level == 3 else "\n".join(points)
        made = self.post(sender, about, text, when)
        self._points[made.id] = points
        return made

    def read_mail(self, message: Message, why: str, *decides: Subject) -> None:
        """The oracle's next goal is to read what a planted message says."""
        for text in self._points[message.id]:
            self.read(see(message, text), why, *decides)

    def event(self, name: str, day: date, span: Span, **fields: Any) -> Event:
        """An event with an id of its own, which `plant_events` puts in the calendar."""
        key = self._events[-1].id + 1 if self._events else self.store[Event].new_id()
        self._events.append(Event(key, name, moment(day, span[0]), moment(day, span[1]), **fields))
        return self._events[-1]

    def plant_events(
        self,
        cleared: Iterable[date] = (),
        kept_free: Iterable[Event] = (),
        loses_room: Callable[[Event], bool] = lambda event: False,
    ) -> None:
        """Seeded events give way to the planted ones, on the days `cleared`, and to `kept_free`."""
        taken: dict[date, list[Event]] = {}
        for each in (*self._events, *kept_free):
            taken.setdefault(each.day, []).append(each)
        days, gone, roomless = {*cleared}, [], []
        for each in self.store[Event]:
            if each.is_all_day:
                is_in_the_way = any(each.day <= day <= each.last_day for day in days)
            else:
                near = taken.get(day := each.day, ())
                is_in_the_way = day in days or any(
                    each.start < other.end and other.start < each.end for other in near
                )
            if is_in_the_way:
                gone.append(each.id)
            elif each.room and loses_room(each):
                roomless.append(each._replace(room=0))
        self.store = self.store.remove(Event, gone).put(*roomless, *self._events)
