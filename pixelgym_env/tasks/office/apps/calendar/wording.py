"""How Calendar writes days, times and lengths of time."""

from datetime import date
from functools import lru_cache

from pixelgym_env.tasks.office.apps.calendar.records import ZONES, Event, Span, moment
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.ui.kit.dates import WEEKDAYS

DASH = "\N{EN DASH}"
DOT = " \N{MIDDLE DOT} "


@lru_cache(maxsize=1024)
def time_text(style: Formats, minute: int) -> str:
    return style.time(moment(date.min, minute))


@lru_cache(maxsize=1024)
def span_text(style: Formats, span: Span) -> str:
    return f"{time_text(style, span[0])}{DASH}{time_text(style, span[1])}"


@lru_cache(maxsize=256)
def hour_text(style: Formats, minute: int) -> str:
    """A time on an axis, where "9 AM" needs no minutes."""
    return time_text(style, minute % 1440).replace(":00 ", " ")


@lru_cache(maxsize=1024)
def day_text(style: Formats, day: date, with_year: bool = True) -> str:
    return f"{WEEKDAYS[day.weekday()][:3]} {style.date(day, with_year)}"


def days_text(style: Formats, event: Event) -> str:
    first, last = event.day, event.last_day
    if first == last:
        return day_text(style, first)
    return f"{day_text(style, first, False)} {DASH} {day_text(style, last)}"


def times_text(style: Formats, event: Event) -> str:
    return "All day" if event.is_all_day else span_text(style, event.span)


def length_text(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{rest} min"] * bool(rest))


def offset_text(zone: str) -> str:
    hours, rest = divmod(abs(ZONES[zone]), 60)
    return f"UTC{'-' if ZONES[zone] < 0 else '+'}{hours}" + f":{rest}" * bool(rest)


def zone_text(zone: str) -> str:
    return f"{zone} ({offset_text(zone)})"


def control_name(style: Formats, event: Event) -> str:
    return f"{event.title}, {day_text(style, event.day, False)}, {times_text(style, event)}"


def counted(number: int, noun: str = "event") -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
