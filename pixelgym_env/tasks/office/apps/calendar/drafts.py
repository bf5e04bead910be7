"""An event as it stands in the editor, and how the editor's texts are read."""

from collections.abc import Callable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    DAY,
    WORK,
    ZONES,
    Event,
    home_zone,
    minute_of,
    moment,
    occurrences,
)
from pixelgym_env.tasks.office.apps.calendar.repeats import MOST_REPEATS, THIS, last_of
from pixelgym_env.tasks.office.apps.calendar.wording import time_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.dates import read_date, read_time

AFTER, ON = ENDINGS = "Ends after", "Ends on"


class Draft(NamedTuple):
    """Times are minutes after midnight, on the clocks of `zone`."""

    day: date
    start: int
    end: int
    last: date
    """The last day, if the event is all day."""
    until: date
    key: int = 0
    title: str = ""
    is_all_day: bool = False
    zone: str = ""
    """Empty for the user's own zone."""
    calendar: int = WORK
    room: int = 0
    location: str = ""
    notes: str = ""
    reminder: int = 0
    guests: tuple[int, ...] = ()
    attachments: tuple[int, ...] = ()
    repeat: str = ""
    ending: str = AFTER
    times: int = 10
    scope: str = THIS
    is_quick: bool = False
    """Whether only the title, the time and the calendar show."""

    def starting(self, start: int) -> "Draft":
        return self._replace(start=start, end=min(start + max(self.end - self.start, 15), DAY))


def blank(day: date, start: int = 540, end: int = 600, **fields: Any) -> Draft:
    return Draft(day, start, min(end, DAY), day, day + timedelta(70))._replace(**fields)


def draft_of(store: Store, event: Event) -> Draft:
    """An event whose id is 0 is a new one."""
    shared = "is_all_day", "calendar", "room", "location", "notes", "reminder", "attachments"
    draft = blank(
        event.day,
        *(() if event.is_all_day else event.span),
        last=event.last_day,
        key=event.id,
        title=event.name,
        guests=tuple(each.person for each in event.guests),
        repeat=event.repeat,
        **{name: getattr(event, name) for name in shared},
    )
    if not event.id or not event.series:
        return draft
    return draft._replace(ending=ON, until=occurrences(store[Event], event)[-1].day)


def texts_of(store: Store, draft: Draft) -> dict[str, str]:
    """What the editor's fields hold, by their ids and in their order."""
    style = formats(store)
    texts = {"title": draft.title, "day": style.date(draft.day)}
    if draft.is_all_day:
        texts["last"] = style.date(draft.last)
    else:
        texts |= {"start": time_text(style, draft.start), "end": time_text(style, draft.end)}
    if draft.is_quick:
        return texts
    if draft.repeat:
        is_counted = draft.ending == AFTER
        texts |= {"times": str(draft.times)} if is_counted else {"until": style.date(draft.until)}
    return texts | {"location": draft.location, "notes": draft.notes}


def _count(text: str) -> int | None:
    is_number = text.isascii() and text.strip().isdigit() and len(text) < 9
    return int(text) if is_number and 1 <= int(text) <= MOST_REPEATS else None


def typed(store: Store, draft: Draft, texts: Mapping[str, str]) -> Draft:
    """The draft with what has been typed. An end that is left alone moves with the start.

    Raises `Refused` for a text that cannot be read.
    """
    style, today, shown = formats(store), store.now.date(), texts_of(store, draft)

    def day(text: str) -> date | None:
        return read_date(text, today, style.date_style == "month first")

    readers: dict[str, tuple[Callable[[str], object], str]] = {
        **dict.fromkeys(("day", "last", "until"), (day, f"a date such as {style.date(today)}")),
        **dict.fromkeys(("start", "end"), (read_time, f"a time such as {time_text(style, 870)}")),
        "times": (_count, f"a number from 1 to {MOST_REPEATS}"),
    }
    edits: dict[str, Any] = {}
    for name in shown:
        if (text := texts.get(name, shown[name])) != shown[name]:
            read, wanted = readers.get(name, (str, ""))
            edits[name] = read(text)
            if edits[name] is None:
                raise Refused(f'"{text[:30]}" cannot be read. Enter {wanted}.')
    if "start" in edits:
        draft = draft.starting(edits.pop("start") % DAY)
    if "day" in edits:
        draft = draft._replace(last=edits["day"] + max(draft.last - draft.day, timedelta()))
    if edits.get("end") == 0:
        edits["end"] = DAY
    return draft._replace(**edits)


def _ahead(store: Store, zone: str) -> timedelta:
    """How far a zone's clocks are ahead of the user's."""
    return timedelta(minutes=ZONES[zone] - ZONES[home_zone(store)]) if zone else timedelta()


def event_of(store: Store, draft: Draft) -> Event:
    """The event that saving would give, in the user's own zone."""
    if draft.is_all_day:
        start, end = moment(draft.day), moment(draft.last, DAY)
    else:
        ahead = _ahead(store, draft.zone)
        start, end = moment(draft.day, draft.start) - ahead, moment(draft.day, draft.end) - ahead
    old = store[Event].get(draft.key) or Event(draft.key, "", start, end)
    return Event(
        draft.key,
        " ".join(draft.title.split()),
        start,
        end,
        calendar=draft.calendar,
        organizer=old.organizer,
        guests=old.inviting(draft.guests),
        room=draft.room,
        location=draft.location.strip(),
        notes=draft.notes.strip(),
        reminder=draft.reminder,
        is_all_day=draft.is_all_day,
        attachments=draft.attachments,
        series=old.series,
        repeat=draft.repeat,
    )


def saving(store: Store, draft: Draft) -> Save:
    event, old = event_of(store, draft), store[Event].get(draft.key)
    if not draft.repeat:
        return Save(event, draft.scope)
    until = draft.until if draft.ending == ON else last_of(draft.day, draft.repeat, draft.times)
    is_kept = old and old.repeat == draft.repeat and draft_of(store, old).until == until
    return Save(event, draft.scope, None if is_kept else until, draft.day - event.day)


def draft_for(store: Store, command: Save) -> Draft:
    """A draft whose saving is the command."""
    event, old = command.event, store[Event].get(command.event.id)
    draft = draft_of(store, event._replace(series=0))._replace(scope=command.scope)
    if command.zone:
        there = event.start + _ahead(store, command.zone)
        draft = draft.starting(minute_of(there))._replace(day=there.date(), zone=command.zone)
    if command.times:
        return draft._replace(times=command.times)
    if event.repeat:
        until = command.until or (draft_of(store, old).until if old else event.day)
        return draft._replace(ending=ON, until=until)
    return draft
