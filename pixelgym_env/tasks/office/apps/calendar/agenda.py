"""Lists of events: the agenda, the unanswered invitations, and what a search finds."""

from dataclasses import dataclass
from functools import partial

from pixelgym_env.tasks.office.apps.calendar.actions import REPLY_ICONS, Planner
from pixelgym_env.tasks.office.apps.calendar.records import DECLINED, Event
from pixelgym_env.tasks.office.apps.calendar.route import AGENDA, INVITATIONS, LIST, listed
from pixelgym_env.tasks.office.apps.calendar.tiles import place_of
from pixelgym_env.tasks.office.apps.calendar.wording import control_name, day_text, times_text
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.layout import Memo
from pixelgym_env.ui.kit.lists import List
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_EMPTY = {AGENDA: "No events from this day on", INVITATIONS: "No invitations to answer"}


@dataclass(slots=True)
class _Line:
    can: Planner
    event: Event
    starts_day: bool

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 30

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        can, event, (x, y, w, h), style = self.can, self.event, rect, self.can.style
        small, reply, right = sized(sketch, -1), event.reply_of(), rect.right - 6
        has_year = w > 700 or event.day.year != can.today.year
        ink = "accent" if event.day == can.today else "ink" if self.starts_day else "faint"
        width = 122 if has_year else 88
        day = day_text(style, event.day, has_year)
        sketch.text((x + 10, y, width, h), day, sized(sketch, -1, self.starts_day), ink)
        x += width + 14
        sketch.box((x, y + h // 2 - 4, 9, 9), can.tone_of(event), None, 4)
        width = 86 if style.has_24_hours else 132
        sketch.text((x + 16, y, width, h), times_text(style, event), small, "muted")
        x += width + 20
        if can.route.view == INVITATIONS:
            for item in reversed(can.replies(event)):
                right -= 24
                tool = Tool(item.label, item.effect, item.icon, color="muted", small=True)
                tool.arrange(sketch, Rect(right, y + h // 2 - 10, 20, 20))
        else:
            marks = [("repeat", "muted")] * bool(event.series)
            marks += [("paperclip", "muted")] * bool(event.attachments)
            marks += [REPLY_ICONS.get(reply, ("mail", "accent"))] * (event.organizer != ME)
            for at, (icon, tone) in enumerate(marks, 1):
                sketch.icon((right - 17 * at, y, 16, h), icon, tone, 14)
            right -= 52
        if right - x > 330:
            is_invited = event.organizer != ME
            host = f"From {can.store[Person][event.organizer].name}" if is_invited else ""
            detail = host if can.route.view == INVITATIONS else place_of(can, event) or host
            width = (right - x) * 3 // 8
            right -= width
            sketch.text((right, y, width - 4, h), detail, small, "muted")
        ink = "muted" if reply == DECLINED else "ink"
        width = sketch.text((x, y, right - x - 6, h), event.title, None, ink)
        if reply == DECLINED:
            sketch.box((x, y + h // 2, width, 1), ink)


def event_list(can: Planner, selected: Event | None) -> Widget:
    keys, events, route = listed(can.store, can.route), can.events, can.route

    def row(key: int) -> Widget:
        at = keys.places[key]
        return Memo(_Line, can, events[key], not at or events[keys[at - 1]].day != events[key].day)

    return List(
        LIST,
        keys,
        Selection.of([selected.id] if selected else []),
        lambda selection: Go(route.selecting(selection.cursor)),
        lambda key: control_name(can.style, events[key]),
        kind=Event,
        content=f"{route.view} {route.query or route.day}",
        on_pick=lambda key: Go(route.selecting(key)),
        on_open=lambda key: can.edit(events[key]),
        menu=partial(can.context_menu, selected) if selected else (),
        checkboxes=False,
        empty=_EMPTY.get(route.view, "No events match"),
        row=row,
        height=31,
    )
