"""How every application writes dates and times."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.store import Store

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
DATE_STYLES = {
    "day first": ("{day} {month} {year}", "{day} {month}"),
    "month first": ("{month} {day}, {year}", "{month} {day}"),
    "year first": ("{year}-{number:02}-{day:02}", "{number:02}-{day:02}"),
    "dotted": ("{day:02}.{number:02}.{year}", "{day:02}.{number:02}."),
}
"""The pattern of a date with its year, and without it."""


class Formats(NamedTuple):
    """The store holds one, which Settings changes. A `Memo` that writes a date takes it as an
    argument."""

    id: int = 1
    date_style: str = "day first"
    has_24_hours: bool = True
    first_weekday: int = 0
    """Monday is 0."""

    def date(self, day: date, with_year: bool = True) -> str:
        pattern, month = DATE_STYLES[self.date_style][not with_year], MONTHS[day.month - 1][:3]
        return pattern.format(day=day.day, month=month, number=day.month, year=day.year)

    def time(self, moment: datetime) -> str:
        hour, minute = moment.hour, moment.minute
        if self.has_24_hours:
            return f"{hour:02}:{minute:02}"
        return f"{hour % 12 or 12}:{minute:02} {'PM' if hour >= 12 else 'AM'}"

    def moment(self, moment: datetime) -> str:
        return f"{self.date(moment)}, {self.time(moment)}"


def seed_formats(store: Store, dice: Dice) -> Iterator[Formats]:
    yield Formats()


def formats(store: Store) -> Formats:
    return store[Formats][1]
