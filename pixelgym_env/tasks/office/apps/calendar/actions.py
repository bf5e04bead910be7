"""What the controls of a Calendar window do."""

from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar.commands import Delete, Respond, Save
from pixelgym_env.tasks.office.apps.calendar.drafts import Draft
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    REMINDERS,
    TENTATIVE,
    WORK,
    Calendar,
    Event,
    Guest,
    events_on,
    minute_of,
    moment,
    occurrences,
)
from pixelgym_env.tasks.office.apps.calendar.route import PANE, Route
from pixelgym_env.tasks.office.apps.calendar.wording import day_text, days_text, times_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import DIVIDER, Clip, Copy, Do, Effect, Given, Go, Item

REPLY_ICONS = {ACCEPTED: ("check", "green"), TENTATIVE: ("circle-help", "yellow")}
REPLY_ICONS |= {DECLINED: ("x", "red")}
_VERBS = {ACCEPTED: "Accept", TENTATIVE: "Tentative", DECLINED: "Decline"}


class Copied(NamedTuple):
    """An event on the clipboard. Pasting one that was cut moves it."""

    event: Event
    is_cut: bool


class Planner:
    """A window's store and its route with nothing selected or open, from which effects are made.

    Two planners are equal if their effects are, so a `Memo` of one outlasts a change of selection.
    """

    def __init__(self, store: Store, route: Route, context: Context) -> None:
        self.store, self.route, self.layout = store, route.plain, context.layout
        self.events, self.calendars, self.style = store[Event], store[Calendar], formats(store)
        self.today, self.width, self.load = store.now.date(), context.width, context.clipboard.load
        self._key = self.events, self.calendars, self.style, self.route, self.width, self.load

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Planner) and self._key == other._key

    def shown_on(self, day: date) -> list[Event]:
        return [e for e in events_on(self.events, day) if e.calendar not in self.route.hidden]

    def tone_of(self, event: Event) -> str:
        calendar = self.calendars.get(event.calendar)
        return calendar.tone if calendar else "blue"

    def is_writable(self, event: Event) -> bool:
        calendar = self.calendars.get(event.calendar)
        return calendar is not None and not calendar.is_read_only

    def is_own(self, event: Event) -> bool:
        return event.organizer == ME and self.is_writable(event)

    def show(self, view: str, day: date | None = None) -> Effect:
        return Go(self.route.showing(view, day))

    def write(self, draft: Draft) -> Effect:
        return Go(self.route.editing(draft))

    def new(self) -> Effect:
        """A new event on the day that shows. Today it starts at the next half hour."""
        day = self.route.day
        start = minute_of(self.store.now) // 30 * 30 + 30 if day == self.today else 540
        return self.write(drafts.blank(day, start, start + 60))

    def create(self, day: date, start: int, end: int) -> Effect:
        """A new event at a place in the grid."""
        return self.write(drafts.blank(day, start, end, is_quick=self.layout != PANE))

    def create_all_day(self, first: date, last: date) -> Effect:
        is_quick = self.layout != PANE
        return self.write(drafts.blank(first, last=last, is_all_day=True, is_quick=is_quick))

    def edit(self, event: Event) -> Effect | None:
        if not self.is_own(event):
            return None
        return Given(lambda _: self.write(drafts.draft_of(self.store, event)))

    def _copy_of(self, event: Event) -> Event:
        """A new event of the user's own. It has no room, since the original holds that."""
        people = sorted({event.organizer, *dict(event.guests)} - {ME})
        calendar = event.calendar if self.is_writable(event) else WORK
        copy = event._replace(id=0, organizer=ME, guests=tuple(map(Guest, people)), room=0)
        return copy._replace(calendar=calendar, series=0, repeat="")

    def duplicate(self, event: Event) -> Effect:
        return Given(lambda _: self.write(drafts.draft_of(self.store, self._copy_of(event))))

    def copy(self, event: Event, is_cut: bool = False) -> Effect:
        text = f"{event.title}, {days_text(self.style, event)}, {times_text(self.style, event)}"
        return Copy(Clip(text, Copied(event, is_cut)))

    def paste(self, slot: datetime | None) -> Effect | None:
        """At the marked time, or else at the event's own time on the day that shows."""
        if not isinstance(self.load, Copied):
            return None
        event, is_cut = self.load
        event = (is_cut and self.events.get(event.id)) or self._copy_of(event)
        is_timed = slot and minute_of(slot) and not event.is_all_day
        minute = minute_of(slot) if slot and is_timed else event.span[0]
        placed = event.starting(moment(slot.date() if slot else self.route.day, minute))
        return self.scoped(event, Save(placed), "Event pasted")

    def scoped(self, event: Event, command: Save | Delete | Respond, say: str) -> Effect:
        """Do a command, or for a repeating event, first ask which occurrences it is for."""
        if len(occurrences(self.events, event)) > 1:
            return Go(self.route.asking(command))
        return Do(command, say=say)

    def move(self, event: Event, moved: Event) -> Effect | None:
        if moved == event:
            return None
        when = f"{day_text(self.style, moved.day, False)}, {times_text(self.style, moved).lower()}"
        return self.scoped(event, Save(moved), f"Now on {when}")

    def delete(self, event: Event) -> Effect | None:
        return (
            self.scoped(event, Delete(event.id), "Event deleted")
            if self.is_writable(event)
            else None
        )

    def replies(self, event: Event) -> list[Item]:
        """There are none for an event that the user organizes."""
        if event.organizer == ME:
            return []
        now = event.reply_of()
        return [
            Item(
                verb,
                self.scoped(event, Respond(event.id, to), f"Your reply: {to}"),
                REPLY_ICONS[to][0],
                checked=to == now,
            )
            for to, verb in _VERBS.items()
        ]

    def calendar_menu(self, event: Event) -> list[Item]:
        return [
            Item(
                each.name,
                self.scoped(event, Save(event._replace(calendar=each.id)), f"Moved to {each.name}"),
                "calendar",
                checked=each.id == event.calendar,
                tone=each.tone,
            )
            for each in self.calendars
            if not each.is_read_only
        ]

    def reminder_menu(self, event: Event) -> list[Item]:
        return [
            Item(
                label,
                self.scoped(event, Save(event._replace(reminder=minutes)), "Reminder changed"),
                checked=minutes == event.reminder,
            )
            for minutes, label in REMINDERS.items()
        ]

    def clipboard_items(self, event: Event | None) -> list[Item]:
        cut = self.copy(event, True) if event and self.is_own(event) else None
        return [
            Item("Cut", cut, "scissors", "Ctrl+X"),
            Item("Copy", event and self.copy(event), "copy", "Ctrl+C"),
        ]

    def event_menu(self, event: Event | None) -> list[Item]:
        """With no event, every entry is greyed out."""
        open_to = event if event and self.is_writable(event) else None
        return [
            Item("Edit…", event and self.edit(event), "pencil", "Ctrl+E"),
            Item("Duplicate…", event and self.duplicate(event), "copy-plus", "Ctrl+D"),
            DIVIDER,
            *(self.replies(event) if event else ()),
            DIVIDER,
            Item(
                "Move to calendar",
                None,
                "calendar",
                items=partial(self.calendar_menu, open_to) if open_to else (),
            ),
            Item(
                "Reminder",
                None,
                "bell",
                items=partial(self.reminder_menu, open_to) if open_to else (),
            ),
            DIVIDER,
            Item("Delete", event and self.delete(event), "trash-2", "Delete"),
        ]

    def context_menu(self, event: Event) -> list[Item]:
        *most, delete = self.event_menu(event)
        return [*most, *self.clipboard_items(event), delete]

    def slot_menu(self, slot: datetime | None) -> list[Item]:
        day, minute = (slot.date(), minute_of(slot) or 540) if slot else (self.route.day, 540)
        return [
            Item("New event…", self.write(drafts.blank(day, minute, minute + 60)), "calendar-plus"),
            Item("New all-day event…", self.write(drafts.blank(day, is_all_day=True)), "sun"),
            Item("Paste", self.paste(slot), "clipboard", "Ctrl+V"),
            DIVIDER,
            Item("Go to today", Go(self.route.at(self.today)), "calendar-check", "Ctrl+T"),
        ]
