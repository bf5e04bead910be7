"""The days on which a repeating event falls."""

from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice, takewhile

from pixelgym_env.ui.kit.dates import YEARS, month_after

DAILY, WORKDAYS, WEEKLY, FORTNIGHTLY, MONTHLY = RULES = (
    "Daily",
    "Every weekday",
    "Weekly",
    "Every 2 weeks",
    "Monthly",
)
THIS, FOLLOWING, ALL = SCOPES = "This event", "This and following events", "All events"
MOST_REPEATS = 120


def _days(first: date, rule: str) -> Iterator[date]:
    """A monthly event keeps its day's number, and skips a month that has no such day."""
    yield first
    if rule == MONTHLY:
        for months in range(1, 12 * (YEARS.stop - first.year) - first.month + 1):
            if (day := month_after(first, months) + timedelta(first.day - 1)).day == first.day:
                yield day
    else:
        step = {WEEKLY: 7, FORTNIGHTLY: 14}.get(rule, 1)
        later = (first + timedelta(days) for days in count(step, step))
        yield from (day for day in later if rule != WORKDAYS or day.weekday() < 5)


def days_until(first: date, rule: str, until: date) -> list[date]:
    """At most one more than `MOST_REPEATS`, so that a caller can tell that there are too many."""
    return [*islice(takewhile(lambda day: day <= until, _days(first, rule)), MOST_REPEATS + 1)]


def last_of(first: date, rule: str, times: int) -> date:
    return [*islice(_days(first, rule), times)][-1]
