"""The editor of an event: a quick dialog, a full dialog, or a page of its own.

Choices live in the route's draft. Texts live in the window, and join the draft when a date or a
time is left, so that the end and the free times follow the start.
"""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.drafts import AFTER, ENDINGS, Draft
from pixelgym_env.tasks.office.apps.calendar.records import (
    DAY,
    REMINDERS,
    ZONES,
    Room,
    home_zone,
    room_clash,
)
from pixelgym_env.tasks.office.apps.calendar.repeats import RULES, SCOPES
from pixelgym_env.tasks.office.apps.calendar.route import CARDS, GRIDS, LISTS, Lane
from pixelgym_env.tasks.office.apps.calendar.timeline import Timeline
from pixelgym_env.tasks.office.apps.calendar.wording import (
    DOT,
    day_text,
    length_text,
    time_text,
    times_text,
    zone_text,
)
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.dates import DateField
from pixelgym_env.ui.kit.effects import (
    Do,
    Effect,
    Given,
    Go,
    Inputs,
    Item,
    Popup,
    Say,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.lookups import Chips, Option, RemovableChip, folded, named, split_names
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

GUEST = "guest"
"""The id of the field that adds guests."""
_ICONS = {"When": "clock", "Zone": "globe", "Repeat": "repeat", "Room": "door-open"}
_ICONS |= {"Place": "map-pin", "Calendar": "calendar", "Apply to": "layers", "Title": "type"}


class Editor:
    def __init__(self, can: Planner, draft: Draft) -> None:
        self.can, self.draft, self.store = can, draft, can.store
        self.texts, self.event = (
            drafts.texts_of(can.store, draft),
            drafts.event_of(can.store, draft),
        )
        self.cancel, self.title = Go(can.route), "Edit event" if draft.key else "New event"

    @property
    def save(self) -> Effect:
        return self._with_texts(self._saving)

    @property
    def commit(self) -> Effect:
        return self._with_texts(lambda now, _: self.can.write(now), is_quiet=True)

    def _with_texts(
        self, make: Callable[[Draft, Inputs], Effect], is_quiet: bool = False
    ) -> Effect:
        """An effect of the draft with what has been typed, or a toast if that cannot be read."""

        def effect(inputs: Inputs) -> Effect | None:
            try:
                return make(drafts.typed(self.store, self.draft, inputs.values), inputs)
            except Refused as refusal:
                return None if is_quiet else Say(str(refusal), True)

        return Given(effect)

    def _saving(self, draft: Draft, inputs: Inputs) -> Effect:
        """A name that still stands in the guests' field is invited too."""
        typed = inputs.text(GUEST)
        for name in split_names(self._people(), typed) if typed else ():
            if not (option := named(self._people(), name)):
                raise Refused(
                    f'"{name[:30]}" is nobody\'s full name. Choose a guest from the list.'
                )
            draft = draft._replace(guests=(*draft.guests, option.key))
        command, route = drafts.saving(self.store, draft), self.can.route
        event = command.event
        if route.view not in LISTS and event.day not in route.days(self.can.style.first_weekday):
            route = route.at(event.day)
        slot = event.start if route.view in GRIDS else None
        route = route._replace(slot=slot, hidden=route.hidden - {event.calendar})
        return Do(command, route, "Event saved")

    def _setting(self, name: str, value: object) -> Effect:
        changes: dict[str, Any] = {name: value}
        return self.can.write(self.draft._replace(**changes))

    def _select(self, name: str, label: str, options: Mapping[Any, str]) -> Widget:
        values = {text: value for value, text in options.items()}
        now = options.get(getattr(self.draft, name), "")
        return Select(name, label, [*values], now, lambda text: self._setting(name, values[text]))

    def _field(self, name: str, label: str, width: int = 200, hint: str = "") -> Field:
        return Field(name, label, self.texts[name], hint, width=width)

    def _committing(self, name: str, label: str, width: int) -> Field:
        field = self._field(name, label, width)
        field.on_enter = field.on_blur = self.commit
        return field

    def _date(self, name: str, label: str) -> Widget:
        style, field = self.can.style, self._committing(name, label, 134)
        return DateField(
            field,
            style.date,
            self.can.today,
            style.first_weekday,
            self.commit,
            "day" * (name != "day"),
        )

    def _time(self, name: str, label: str) -> Widget:
        style, start = self.can.style, self.draft.start

        def items() -> list[Item]:
            ends = range(start + 15, min(start + 300, DAY) + 1, 15)
            return [
                Item(
                    text := time_text(style, minute),
                    Several(SetValue(name, text), self.commit),
                    keys=length_text(minute - start) if name == "end" else "",
                    checked=text == self.texts[name],
                )
                for minute in (ends if name == "end" else range(420, 1230, 30))
            ]

        field = self._committing(name, label, 58 if style.has_24_hours else 80)
        return Row(field, Tool(f"Pick {label.lower()}", Popup(items), "chevron-down", small=True))

    def _line(self, label: str, *controls: Widget | bool) -> Widget:
        row = Row(*controls, gap=6)
        if self.can.layout == CARDS:
            return Row(Icon(_ICONS[label]), Grow(row), gap=10)
        return labelled(label, row, 66)

    def _title(self) -> Widget:
        field = self._field("title", "Title", hint="Add a title")
        field.autofocus = True
        return self._line("Title", Grow(field))

    def _when(self) -> Widget:
        first, to = self._date("day", "Date"), Text("to", "muted")
        if self.draft.is_all_day:
            return self._line("When", first, to, self._date("last", "Last day"))
        return self._line("When", first, self._time("start", "Start"), to, self._time("end", "End"))

    def _all_day(self) -> Widget:
        return Checkbox(
            "all day", "All day", self.draft.is_all_day, partial(self._setting, "is_all_day")
        )

    def _calendar(self) -> Widget:
        names = {each.id: each.name for each in self.can.calendars if not each.is_read_only}
        return Grow(self._select("calendar", "Calendar", names))

    def _zone(self) -> list[Widget]:
        home, draft, event = home_zone(self.store), self.draft, self.event
        zones = {zone * (zone != home): zone_text(zone) for zone in ZONES}
        choice = self._select("zone", "Time zone", zones)
        if draft.is_all_day:
            choice = Button("No time zone", None, arrow=True)
        lines = [self._line("Zone", Grow(choice), self._all_day())]
        if draft.zone and not draft.is_all_day and event.start < event.end:
            style = self.can.style
            here = f"{day_text(style, event.day, False)}, {times_text(style, event)}"
            lines.append(Text(f"In {home}, that is {here}.", "muted", -1, align="right"))
        return lines

    def _repeat(self) -> list[Widget]:
        draft, rules = self.draft, {"": "No repeat"} | {each: each for each in RULES}
        parts: list[Widget] = [Grow(self._select("repeat", "Repeat", rules))]
        if draft.repeat:
            parts.append(self._select("ending", "Repeat ends", {each: each for each in ENDINGS}))
        if draft.repeat and draft.ending == AFTER:
            parts += [self._field("times", "Number of times", 44), Text("times", "muted")]
        elif draft.repeat:
            parts.append(self._date("until", "Last day of the repeat"))
        lines = [self._line("Repeat", *parts)]
        if self.event.series:
            scope = self._select("scope", "Apply to", {each: each for each in SCOPES})
            lines.append(self._line("Apply to", Grow(scope)))
        return lines

    def _room(self) -> list[Widget]:
        rooms, event, labels = self.store[Room], self.event, {0: "No room"}
        for room in rooms:
            is_taken = self._is_short and room_clash(self.store, event._replace(room=room.id))
            labels[room.id] = f"{room.name}{DOT}{room.features}" + f"{DOT}busy" * bool(is_taken)
        lines = [self._line("Room", Grow(self._select("room", "Room", labels)))]
        if (chosen := rooms.get(event.room)) and chosen.seats <= len(event.guests):
            warning = f"{len(event.guests) + 1} people are too many for {chosen.seats} seats."
            lines.append(Text(warning, "orange", -1, align="right"))
        return lines

    @property
    def _is_short(self) -> bool:
        """A mistyped year can make an event so long that looking at each day would take ages."""
        return (self.event.end - self.event.start).days < 100

    def _people(self) -> list[Option]:
        others = (Option(p.name, p.company, p.id) for p in self.store[Person] if p.id != ME)
        return sorted(others, key=lambda each: folded(each.label))

    def _guests(self) -> Widget:
        people = self.store[Person]

        def changed(names: tuple[str, ...]) -> Effect:
            return self._setting("guests", tuple(p.id for p in people if p.name in names))

        chosen = tuple(people[key].name for key in self.draft.guests)
        return Chips(GUEST, "Guests", self._people, chosen, changed, "Add guests", "user-plus")

    def _attachments(self) -> Widget:
        keys, chips = self.draft.attachments, list[Widget]()
        for key in keys:
            file, rest = self.store[File].get(key), tuple(each for each in keys if each != key)
            name = file.name if file else "A deleted file"
            chips.append(RemovableChip(name, self._setting("attachments", rest), "teal"))
        choose = self._with_texts(lambda now, _: Go(self.can.route.editing(now).asking(Chooser())))
        return Column(
            Row(Button("Attach file…", choose, icon="paperclip")),
            bool(chips) and Flow(*chips),
            gap=4,
        )

    def _free_times(self, day: date) -> Widget:
        draft, event = self.draft, self.event
        rows = [Lane(Person, key, day) for key in (ME, *draft.guests)]
        rows += [Lane(Room, draft.room, day)] * (draft.room in self.store[Room])

        def picked(lane: Lane, start: int, end: int | None) -> Effect:
            moved = draft._replace(day=day, last=day, zone="", is_all_day=False).starting(start)
            return self.can.write(moved._replace(end=end or moved.end))

        marked = None if event.is_all_day else event.span
        times = Timeline(self.can, "free times", rows, picked, 25, marked, draft.key)
        heading = Text(f"Availability on {day_text(self.can.style, day)}", "muted", -1, True)
        return Column(heading, Column(times, fill="surface", edge="all", pad=1), gap=4)

    def _form(self) -> Widget:
        reminder = Grow(self._select("reminder", "Reminder", REMINDERS))
        left = Column(
            self._title(),
            self._when(),
            *self._zone(),
            *self._repeat(),
            *self._room(),
            self._line("Place", Grow(self._field("location", "Location", hint="Add a location"))),
            self._line("Calendar", self._calendar(), reminder),
            gap=6,
        )
        notes = Field("notes", "Notes", self.texts["notes"], "Add notes", lines=5)
        right = Column(self._guests(), notes, self._attachments(), gap=6)
        width = (400 if self.can.layout == CARDS else 446) + 30 * (self.can.width > 760)
        both = Row(Sized(left, width), Grow(right), gap=16, stretch=True)
        return Column(both, self._free_times(self.event.day), gap=12)

    def dialog(self) -> Dialog:
        buttons: list[Widget] = [
            Button("Cancel", self.cancel),
            Button("Save", self.save, "primary"),
        ]
        keys = dict.fromkeys(("Ctrl+S", "Ctrl+Enter"), self.save)
        if not self.draft.is_quick:
            return Dialog(self.title, self._form(), buttons, self.cancel, 780, keys=keys)
        more = self._with_texts(lambda now, _: self.can.write(now._replace(is_quick=False)))
        calendar = self._line("Calendar", self._calendar(), self._all_day())
        body = Column(self._title(), self._when(), calendar, gap=8)
        buttons[:0] = [Button("More options", more, "link"), Grow()]
        return Dialog(self.title, body, buttons, self.cancel, 490, keys=keys)

    def page(self) -> Widget:
        bar = Row(
            Tool("Discard changes", self.cancel, "arrow-left", "Escape"),
            Grow(Text(self.title, larger=3, bold=True)),
            Button("Cancel", self.cancel),
            Button("Save", self.save, "primary", tip="Ctrl+S"),
            gap=8,
            pad=(12, 8),
            fill="panel",
            edge="bottom",
        )
        form = Column(self._form(), pad=(max((self.can.width - 1000) // 2, 16), 14))
        return Column(bar, Grow(Scroll("editor", form, takes_focus=False)))
