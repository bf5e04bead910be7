"""Free and busy times: a row for each person or room, across the hours of one day."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import Room, Schedule, Span, busy
from pixelgym_env.tasks.office.apps.calendar.route import GRID, ROOMS, Lane
from pixelgym_env.tasks.office.apps.calendar.wording import hour_text, span_text
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.lookups import folded
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_HOURS = range(7, 20)
_FIRST, _LAST = 60 * _HOURS.start, 60 * _HOURS.stop
_HEAD = 24


@dataclass(slots=True)
class Timeline:
    can: Planner
    id: str
    rows: Sequence[Lane]
    on_pick: Callable[[Lane, int, int | None], Effect]
    """Gets a row and a start, and after a drag an end too."""
    height: int
    """A row's height. A row of 36 pixels or more has a second line of text."""
    marked: Span | None = None
    but: int = 0
    """An event that does not count, because it is being edited."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, _HEAD + len(self.rows) * self.height

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), small, whole = rect, sized(sketch, -3), len(self.rows) * self.height
        names = 172 if w > 700 else 136
        hours = Rect(x + names, y, w - names - BAR * (whole > h - _HEAD), h)
        region = scroller(sketch, self.id, Rect(x, y + _HEAD, w, h - _HEAD), (1, whole))
        bottom = min(h, _HEAD + whole)
        for minute in range(_FIRST, _LAST, 30):
            left, is_hour = _x(hours, minute), minute % 60 == 0
            top = 6 if is_hour else _HEAD
            sketch.box((left, y + top, 1, bottom - top), "line" if is_hour else "bar")
            if is_hour:
                room, text = hours.w // len(_HOURS) - 3, hour_text(self.can.style, minute)
                text = text if small.width(text) <= room else text[:2].strip()
                sketch.text((left + 3, y + 4, room, 18), text, small, "muted")
        sketch.box((x, y + _HEAD - 1, w, 1), "outline")
        before, top = sketch.narrow(region.view), y + _HEAD - region.offset[1]
        sketch.around += (self.id,)
        marked = None
        if self.marked and self.marked[0] < self.marked[1]:
            left, right = (_x(hours, minute) for minute in self.marked)
            marked = Rect(left, top, right - left + 1, whole)
            # The outline lies under the busy times, so that it crosses out none of their labels.
            sketch.box(marked, None, "accent")
        for at, lane in enumerate(self.rows):
            row = Rect(hours.x, top + at * self.height, hours.w, self.height)
            self._draw_name(sketch, lane, Rect(x, row.y, names, row.h))
            if row.meets(region.view):
                self._draw_times(sketch, lane, row)
        if marked:
            sketch.tint(marked, "accent", 60)
        sketch.clip, sketch.around = before, region.outer

    def _draw_name(self, sketch: Sketch, lane: Lane, rect: Rect) -> None:
        (x, y, w, h), store = rect, self.can.store
        if lane.kind is Room:
            room = store[Room][lane.key]
            name, detail, icon = room.name, room.features, "door-open"
        else:
            person = store[Person][lane.key]
            name, detail, icon = "You" if lane.key == ME else person.name, person.title, "user"
        sketch.box((x, y + h - 1, w, 1), "line")
        sketch.icon((x + 6, y, 16, h), icon, "muted", 14)
        sketch.about(lane)
        is_tall = h >= 36
        line = x + 28, y + is_tall * (h // 2 - 17), w - 32, 18 if is_tall else h
        sketch.text(line, name, sized(sketch, -1))
        if is_tall:
            sketch.text((x + 28, y + h // 2, w - 32, 16), detail, sized(sketch, -2), "muted")
        sketch.subject = None

    def _draw_times(self, sketch: Sketch, lane: Lane, row: Rect) -> None:
        can, (x, y, w, h), small = self.can, row, sized(sketch, -3)
        sketch.box((x, y + h - 1, w, 1), "line")
        ground = Control(row, "region", "Times", on_drag=partial(self._dragged, lane, row))
        ground.on_click = partial(self._clicked, lane, row)
        sketch.add(ground)
        if lane.kind is Person and lane.key != ME and lane.key not in can.store[Schedule]:
            sketch.box((x + 1, y, w - 1, h - 1), "bar")
            sketch.text((x + 8, y, w - 8, h), "No information", small, "muted")
            return
        tone = "purple" if lane.kind is Room else "blue"
        for span in busy(can.store, lane.kind, lane.key, lane.day, self.but):
            left, right, text = _x(row, span[0]), _x(row, span[1]), span_text(can.style, span)
            if left < right:
                block = Rect(left, y + 3, right - left + 1, h - 7)
                sketch.box(block, f"{tone}-soft", tone, 2)
                if label := next((t for t in (text, "Busy") if small.width(t) < block.w - 4), ""):
                    sketch.text(block, label, small, tone, "center")
                sketch.add(Control(block, "cell", f"Busy {text}", tip=f"Busy {text}"))

    def _clicked(self, lane: Lane, row: Rect, click: Clicked) -> Effect | None:
        start = min(_minute(row, click.at) // 30 * 30, _LAST - 30)
        return None if click.is_right else self.on_pick(lane, start, None)

    def _dragged(self, lane: Lane, row: Rect, start: Point, end: Point) -> Effect:
        first, last = sorted((_minute(row, each) + 7) // 15 * 15 for each in (start, end))
        return self.on_pick(lane, first, max(last, first + 15))


def _x(hours: Rect, minute: int) -> int:
    return hours.x + (max(min(minute, _LAST), _FIRST) - _FIRST) * (hours.w - 1) // (_LAST - _FIRST)


def _minute(hours: Rect, point: Point) -> int:
    return max(min(_FIRST + (point.x - hours.x) * (_LAST - _FIRST) // (hours.w - 1), _LAST), _FIRST)


def _lanes(can: Planner, day: date) -> list[Lane]:
    if can.route.view == ROOMS:
        return [Lane(Room, each.id, day) for each in can.store[Room]]
    people = can.store[Person]
    keys = sorted((each.id for each in can.store[Schedule]), key=lambda k: folded(people[k].name))
    return [Lane(Person, key, day) for key in (ME, *keys)]


def availability(can: Planner) -> Widget:
    """The view of all rooms or all colleagues. A click or a drag starts an event with one."""

    def picked(lane: Lane, start: int, end: int | None) -> Effect:
        guests = (lane.key,) if lane.kind is Person and lane.key != ME else ()
        room = lane.key if lane.kind is Room else 0
        return can.write(drafts.blank(lane.day, start, end or start + 30, room=room, guests=guests))

    height = 42 if can.route.view == ROOMS else 28
    return Timeline(can, f"{GRID} {can.route.view}", _lanes(can, can.route.day), picked, height)
