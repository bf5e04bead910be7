"""Reading typed dates and times, a month to pick a day from, and a field that offers both."""

import re
from collections.abc import Callable, Container
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Given, Inputs, Item, Popup, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
YEARS = range(1900, 2200)
_RELATIVE = {"yesterday": -1, "today": 0, "tomorrow": 1}
_TIME = re.compile(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?(?:m\.?)?)?", re.ASCII)
_MOVES = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -7, "ArrowDown": 7}
_DAYS_SHOWN = 42
_BUTTON = 26


def _starting(word: str, names: tuple[str, ...]) -> int:
    """The number, from 1, of the name that starts with a word of three letters or more, or 0."""
    found = (n for n, name in enumerate(names, 1) if name.lower().startswith(word))
    return next(found, 0) if len(word) >= 3 else 0


def read_date(text: str, today: date, month_first: bool = False) -> date | None:
    """Reads `2026-03-09`, `9 Mar 2026`, `Monday, March 9th`, `9.3.26`, `9/3/2026` or `tomorrow`.

    `month_first` decides what `3/9` means. A date with no year is the one nearest to `today`.
    Returns None for any other text, and for a year outside `YEARS`.
    """
    text = text.strip().lower()
    if text in _RELATIVE:
        return today + timedelta(_RELATIVE[text])
    if len(text) > 40 or not re.fullmatch(r"[a-z0-9 ,./-]+", text):
        return None
    parts = re.findall(r"[a-z]+|\d+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text))
    words = [p for p in parts if p.isalpha() and p != "of" and not _starting(p, WEEKDAYS)]
    digits = [part for part in parts if part.isdigit()]
    if is_iso := bool(digits) and len(digits[0]) == 4:
        digits = [*digits[:0:-1], digits[0]]
    numbers = [*map(int, digits)]
    if words:
        numbers.insert(1, _starting(words[0], MONTHS))
    elif not is_iso and (("/" in text and month_first) or ("-" in text and len(numbers) == 2)):
        numbers[:2] = numbers[1::-1]
    if len(words) > 1 or len(numbers) not in (2, 3) or (is_iso and len(numbers) == 2):
        return None
    day, month, *given = numbers
    years = [y + 2000 * (y < 100) for y in given] or [today.year + n for n in (0, 1, -1)]
    days = [found for year in years if (found := _date(year, month, day))]
    return min(days, key=lambda each: abs(each - today), default=None)


def _date(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year in YEARS else None
    except (ValueError, OverflowError):
        return None


def read_time(text: str) -> int | None:
    """Minutes after midnight, from `14:30`, `1430`, `14`, `2:30 pm` or `2p`. `24:00` is 1440."""
    if not (found := _TIME.fullmatch(text.strip().lower())):
        return None
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (found[3] == "p")
    elif found[3]:
        return None
    return hour * 60 + minute if minute < 60 and hour * 60 + minute <= 1440 else None


def month_after(day: date, months: int) -> date:
    """The first day of a later or an earlier month, within `YEARS`."""
    count = max(min(day.year * 12 + day.month - 1 + months, YEARS[-1] * 12 + 11), YEARS[0] * 12)
    return date(count // 12, count % 12 + 1, 1)


def week_start(day: date, first_weekday: int) -> date:
    return day - timedelta((day.weekday() - first_weekday) % 7)


@dataclass(slots=True)
class Month:
    """Six weeks of days to pick from, under the month's name and arrows that turn it."""

    month: date
    """Any day of the month."""
    today: date
    chosen: date | None
    on_pick: Callable[[date], Effect]
    on_turn: Callable[[date], Effect]
    """Gets the first day of the month to show."""
    first_weekday: int = 0
    shaded: Container[date] = ()
    """Days to shade, such as those of the week that shows elsewhere."""
    highlight: int | None = None
    """In a menu, the index of the highlighted entry. Anywhere else it is None."""

    def days(self) -> list[date]:
        first = week_start(self.month.replace(day=1), self.first_weekday).toordinal()
        return [*map(date.fromordinal, range(first, first + _DAYS_SHOWN))]

    def _turns(self) -> list[Item]:
        steps = ("Previous month", -1, "chevron-left"), ("Next month", 1, "chevron-right")
        return [Item(n, self.on_turn(month_after(self.month, by)), icon) for n, by, icon in steps]

    def entries(self) -> list[Item]:
        """The month as a menu: an entry for each day, and then the two arrows."""
        items = [Item(_name(day), self.on_pick(day)) for day in self.days()]
        return [Item(items[0].label, items[0].effect, panel=self), *items[1:], *self._turns()]

    def moved(self, at: int, key: str) -> int:
        """The entry that an arrow key leads to."""
        if at < 0:
            days = self.days()
            return days.index(self.chosen if self.chosen in days else self.month)
        to = at + _MOVES[key]
        return _DAYS_SHOWN if to < 0 else min(to, _DAYS_SHOWN + 1)

    def highlighting(self, at: int) -> "Month":
        return replace(self, highlight=at)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return min(room, 7 * 30), 28 + 7 * (sketch.look.row - 3)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), month, small = rect, self.month, sized(sketch, -2)
        title, bold = f"{MONTHS[month.month - 1]} {month.year}", sized(sketch, 0, True)
        sketch.text((x + 6, y, w - 52, 26), title, bold)
        for at, item in enumerate(self._turns()):
            place = Rect(x + w - 44 + 22 * at, y + 2, 22, 22)
            self._add(sketch, place, _DAYS_SHOWN + at, item.label, item.effect)
            sketch.icon(place, item.icon, "muted", 14)
        across, down = w // 7, (h - 28) // 7
        x, y, disc = x + w % 7 // 2, y + 28, min(across, down)
        for column in range(7):
            initials = WEEKDAYS[(self.first_weekday + column) % 7][:2]
            sketch.text((x + column * across, y, across, down), initials, small, "muted", "center")
        for at, day in enumerate(self.days()):
            cell = Rect(x + at % 7 * across, y + (at // 7 + 1) * down, across, down)
            ink = "ink" if day.month == month.month else "faint"
            if day in self.shaded:
                sketch.box(cell, "selected")
            self._add(sketch, cell, at, _name(day), Given(partial(self._picked, day)))
            if day == self.today or day == self.chosen:
                fill, ink = ("accent", "on-accent") if day == self.today else ("highlight", "ink")
                spot = cell.x + (across - disc) // 2, cell.y + (down - disc) // 2, disc, disc
                sketch.box(spot, fill, None, disc // 2)
            sketch.text(cell, str(day.day), small, ink, "center")

    def _picked(self, day: date, inputs: Inputs) -> Effect:
        return self.on_pick(day)

    def _add(self, sketch: Sketch, rect: Rect, at: int, name: str, effect: Effect | None) -> None:
        if self.highlight is None:
            sketch.add(Control(rect, "button", name, effect, tints=True))
            return
        if at == self.highlight:
            sketch.box(rect, "selected", None, sketch.look.radius)
        sketch.add(Control(rect, "menuitem", name, widget=at))


def _name(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


@dataclass(slots=True)
class DateField:
    """A field for a date, with a button that opens a month to pick from.

    Its value is text, which need not be a date: get the date with `read`, or with `read_date`. The
    oracle fills it as it fills any field.
    """

    field: Field
    write: Callable[[date], str]
    """Writes a picked day into the field."""
    today: date
    first_weekday: int = 0
    on_pick: Effect | None = None
    """What happens once a picked day stands in the field."""
    start: str = ""
    """For an end date, the id of the start's field. No month before the start's opens first."""

    def read(self, inputs: Inputs) -> date | None:
        return self._read(inputs.text(self.field.id))

    def _read(self, text: str) -> date | None:
        return read_date(text, self.today, self.write(self.today)[0].isalpha())

    def _picking(self, day: date) -> Effect:
        return Several(SetValue(self.field.id, self.write(day)), self.on_pick)

    def _opening(self, chosen: date | None, month: date) -> Effect:
        turning = partial(self._opening, chosen)
        shown = Month(month, self.today, chosen, self._picking, turning, self.first_weekday)
        return Popup(shown.entries)

    def _open(self, inputs: Inputs) -> Effect:
        chosen = self.read(inputs)
        start = self._read(inputs.text(self.start)) if self.start else None
        return self._opening(chosen, max(chosen or self.today, start or date.min))

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.field.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), name = rect, f"Pick {self.field.label.lower()}"
        self.field.arrange(sketch, Rect(x, y, w - _BUTTON + 1, h))
        button = Rect(x + w - _BUTTON, y, _BUTTON, h)
        sketch.box(button, "panel", "outline", sketch.look.radius)
        sketch.icon(button, "calendar-days", "muted", 14)
        control = Control(button, "button", name, Given(self._open), tip=name, tints=True)
        control.keeps_editing = True
        sketch.add(control)
