"""The grid of hours for a day or a week, where a position is a time."""

from collections.abc import Hashable
from datetime import date, datetime, timedelta
from functools import lru_cache, partial
from typing import NamedTuple

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import (
    DAY,
    ZONES,
    Event,
    Span,
    home_zone,
    minute_of,
    moment,
)
from pixelgym_env.tasks.office.apps.calendar.route import AGENDA, CARDS, GRID, ONE_DAY, PANE, Column
from pixelgym_env.tasks.office.apps.calendar.tiles import draw_event, event_control, lanes
from pixelgym_env.tasks.office.apps.calendar.wording import day_text, hour_text, offset_text
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.dates import WEEKDAYS
from pixelgym_env.ui.kit.effects import Effect, Go
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

SNAP = 15
_MARGIN = 8
"""The room at the right of a day that no event covers, so that one can click beside an event."""
_BAR_HEIGHT, _LEAST_TILE, _GRIP = 20, 16, 5
_MORNING, _OFFICE_HOURS = 465, (480, 1080)


class Spot(NamedTuple):
    """For the oracle: a time in the grid, in the middle of its day or beside the day's events."""

    when: datetime
    is_beside: bool = False


class Grip(NamedTuple):
    """For the oracle: the top of an event, from which a drag moves it, or its lower edge."""

    key: int
    is_edge: bool = False


class Axes(NamedTuple):
    """Where days and times are. `top` is the height of midnight, which may be off the screen."""

    left: int
    width: int
    first: date
    columns: int
    top: int
    hour: int

    def x(self, column: int) -> int:
        return self.left + column * self.width // self.columns

    def y(self, minute: int) -> int:
        return self.top + minute * self.hour // 60

    def day_at(self, point: Point) -> date:
        column = ((point.x - self.left + 1) * self.columns - 1) // self.width
        return self.first + timedelta(max(min(column, self.columns - 1), 0))

    def minute_at(self, point: Point, step: int) -> int:
        """The start of the step that holds the point."""
        return max(min((point.y - self.top) * 60 // self.hour // step * step, DAY - step), 0)

    def snapped(self, pixels: int) -> int:
        """A distance in minutes, to the nearest quarter of an hour."""
        return (pixels * 8 + self.hour) // (2 * self.hour) * SNAP

    def tiles(self, shown: list[Event], column: int) -> list[tuple[Event, Rect]]:
        events = [each for each in shown if not each.is_all_day]
        left, right = self.x(column), self.x(column + 1)
        places = _places(tuple([each.span for each in events]), right - left - _MARGIN, self.hour)
        pairs = zip(events, places, strict=True)
        return [(event, Rect(left + x, self.top + y, w, h)) for event, (x, y, w, h) in pairs]


@lru_cache(maxsize=64)
def _places(times: tuple[Span, ...], room: int, hour: int) -> list[tuple[int, int, int, int]]:
    """Where a day's tiles lie, from the day's left and from midnight."""
    least = -(-(_LEAST_TILE + 1) * 60 // hour)
    spans, places = [(start, max(end, start + least)) for start, end in times], []
    for (start, end), (lane, count) in zip(spans, lanes(spans), strict=True):
        x, y = lane * room // count, start * hour // 60 + 1
        height = max(end * hour // 60 - y - 1, _LEAST_TILE)
        places.append((x + 2, y, max((lane + 1) * room // count - x - 1, 1), height))
    return places


class Week:
    def __init__(self, can: Planner, selected: Event | None, slot: datetime | None) -> None:
        self.can, self.selected, self.slot = can, selected, slot
        self.days = can.route.days(can.style.first_weekday)
        self.shown = [*map(can.shown_on, self.days)]
        self.zones = [*filter(None, (can.route.second_zone, home_zone(can.store)))]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 300

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        can, (x, y, w, h), days = self.can, rect, self.days
        gutter = 54 * len(self.zones)
        flat = Axes(x + gutter, w - gutter - BAR, days[0], len(days), 0, max(h // 52 * 4, 48))
        bars, head = self._bars(), 46 if can.layout == CARDS else 32
        rows = min(max((lane + 1 for *_, lane in bars), default=1), max(h // 130, 2))
        top = Rect(x, y, w, head + rows * _BAR_HEIGHT + 4)
        key = self.selected.id if self.selected and self.selected.is_all_day else 0
        draw = partial(self._draw_top, sketch, flat, top, head, bars)
        sketch.keep(("top", top), (can, key), draw)
        body = Rect(x, top.bottom, w, h - top.h)
        inside = flat._replace(left=gutter)
        follow = self._follow(sketch, inside, body.h)
        region = scroller(
            sketch, GRID, body, (1, inside.y(DAY)), follow, partial(self._find, inside)
        )
        view, axes = region.view, flat._replace(top=body.y - region.offset[1])
        before = sketch.narrow(view)
        sketch.keep(
            ("hours", view),
            (can.style, axes, self.zones),
            partial(self._draw_hours, sketch, axes, view),
        )
        self._add_ground(sketch, axes, view)
        sketch.around += (GRID,)
        for column, day in enumerate(days):
            key = self.selected.id if self.selected and self.selected.day == day else 0
            draw = partial(self._draw_day, sketch, axes, column, key)
            sketch.keep(("day", column), (can, axes, key), draw)
        sketch.clip, sketch.around = before, region.outer

    def _follow(self, sketch: Sketch, axes: Axes, height: int) -> tuple[Hashable, Rect] | None:
        """The grid opens at the morning, and then scrolls to what is selected or marked."""
        if sketch.recall(GRID, (0, 0, None))[2] is None:
            return "morning", Rect(0, axes.y(_MORNING), 1, height)
        is_timed = self.selected and not self.selected.is_all_day
        when = self.selected.start if self.selected and is_timed else self.slot
        return (when, Rect(0, axes.y(minute_of(when)), 1, 24)) if when and minute_of(when) else None

    def _find(self, axes: Axes, subject: Hashable) -> Rect | None:
        if isinstance(subject, Spot):
            if subject.when.date() not in self.days:
                return None
            column = self.days.index(subject.when.date())
            left, right = axes.x(column), axes.x(column + 1)
            x = right - 3 if subject.is_beside else (left + right) // 2
            return Rect(x, axes.y(minute_of(subject.when)) + 3, 1, 1)
        grip = subject if isinstance(subject, Grip) else None
        key = subject[1] if type(subject) is tuple and subject[0] is Event else grip and grip.key
        event = self.can.events.get(key)
        if not event or event.day not in self.days:
            return None
        tile = dict(axes.tiles(self.shown[column := self.days.index(event.day)], column)).get(event)
        if not tile or not grip:
            return tile
        return Rect(tile.center.x, tile.bottom - 2 if grip.is_edge else tile.y + 3, 1, 1)

    def _bars(self) -> list[tuple[Event, int, int, int]]:
        """Each all-day event, with its first column, the column after its last, and its lane."""
        found = dict.fromkeys(e for events in self.shown for e in events if e.is_all_day)
        first, count = self.days[0], len(self.days)
        spans = [
            (max((e.day - first).days, 0), min((e.last_day - first).days + 1, count)) for e in found
        ]
        return [
            (e, *span, lane) for e, span, (lane, _) in zip(found, spans, lanes(spans), strict=True)
        ]

    def _draw_top(
        self,
        sketch: Sketch,
        axes: Axes,
        rect: Rect,
        head: int,
        bars: list[tuple[Event, int, int, int]],
    ) -> None:
        can, (x, y, w, h), small = self.can, rect, sized(sketch, -3)
        if can.layout not in (CARDS, PANE):
            sketch.box((x, y, w, head), "bar")
        for column, day in enumerate(self.days):
            cell = Rect(axes.x(column), y, axes.x(column + 1) - axes.x(column), head)
            self._draw_heading(sketch, day, cell)
            sketch.box((cell.x, y + head * (can.layout == CARDS), 1, h), "line")
        sketch.box((x, rect.bottom - 1, w, 1), "outline")
        for at, zone in enumerate(self.zones):
            label = x + 54 * at, rect.bottom - 20, 51, 18
            sketch.text(label, offset_text(zone), small, "muted", "right")

        def dragged(start: Point, end: Point) -> Effect:
            return can.create_all_day(*sorted((axes.day_at(start), axes.day_at(end))))

        strip = Control(Rect(axes.left, y + head, axes.width, h - head), "region", "All day")
        strip.on_click = lambda click: None if click.is_right else dragged(click.at, click.at)
        strip.on_drag = dragged
        sketch.add(strip)
        rows = (h - head) // _BAR_HEIGHT
        rows -= any(lane >= rows for *_, lane in bars)
        for event, start, end, lane in (each for each in bars if each[3] < rows):
            width = axes.x(end) - axes.x(start) - _MARGIN - 1
            bar = Rect(axes.x(start) + 2, y + head + 1 + lane * _BAR_HEIGHT, width, _BAR_HEIGHT - 1)
            draw_event(sketch, can, event, bar, event == self.selected, is_line=True)
            control = event_control(can, event, bar)
            control.on_drag = partial(self._shifted, axes, event)
            sketch.add(control)
        for column, day in enumerate(self.days):
            if more := sum(start <= column < end and lane >= rows for _, start, end, lane in bars):
                line = Rect(axes.x(column) + 4, y + head + rows * _BAR_HEIGHT, 60, _BAR_HEIGHT)
                sketch.text(line, f"{more} more", sized(sketch, -2), "accent")
                sketch.add(
                    Control(line, "button", f"{more} more", can.show(AGENDA, day), tints=True)
                )

    def _draw_heading(self, sketch: Sketch, day: date, cell: Rect) -> None:
        can, (x, y, w, h), name = self.can, cell, WEEKDAYS[day.weekday()]
        is_today, number = day == can.today, str(day.day)
        ink = "accent" if is_today else "muted"
        sketch.about(Column(day))
        if can.layout == CARDS:
            sketch.text((x, y + 3, w, 14), name[:3].upper(), sized(sketch, -3, True), ink, "center")
            disc = x + w // 2 - 14, y + 17, 28, 28
            if is_today:
                sketch.box(disc, "accent", None, 14)
            sketch.text(
                disc, number, sized(sketch, 4), "on-accent" if is_today else "ink", "center"
            )
        elif can.layout == PANE:
            if is_today:
                sketch.box((x, y, w, 3), "accent")
            bold = sized(sketch, 3, True)
            used = sketch.text((x + 7, y, w, h), number, bold, ink if is_today else "ink") + 12
            sketch.text(
                (x + used, y + 2, w - used, h),
                name if w > 116 else name[:3],
                sized(sketch, -1),
                ink,
            )
        else:
            text = day_text(can.style, day, False) if w > 92 else f"{name[:3]} {number}"
            sketch.text(cell, text, sized(sketch, -1, True), ink if is_today else "ink", "center")
        sketch.subject = None
        sketch.add(
            Control(cell, "button", day_text(can.style, day), can.show(ONE_DAY, day), tints=True)
        )

    def _draw_hours(self, sketch: Sketch, axes: Axes, view: Rect) -> None:
        can, small, home = self.can, sized(sketch, -3), ZONES[self.zones[-1]]
        opens, closes = (axes.y(each) for each in _OFFICE_HOURS)
        if can.layout != CARDS:
            sketch.box((axes.left, view.y, axes.width, view.h), "panel")
            for column in (at for at, day in enumerate(self.days) if day.weekday() < 5):
                x = axes.x(column)
                sketch.box((x, opens, axes.x(column + 1) - x, closes - opens), "surface")
        for hour in range(
            (view.y - axes.top) // axes.hour, min((view.bottom + 8 - axes.top) // axes.hour + 1, 24)
        ):
            y = axes.y(60 * hour)
            sketch.box((axes.left - 4, y, axes.width + 4, 1), "line")
            sketch.box((axes.left, y + axes.hour // 2, axes.width, 1), "bar")
            for at, zone in enumerate(self.zones if hour else ()):
                text = hour_text(can.style, 60 * hour + ZONES[zone] - home)
                sketch.text((view.x + 54 * at, y - 8, 48, 16), text, small, "muted", "right")
        for column in range(axes.columns):
            sketch.box((axes.x(column), view.y, 1, view.h), "line")
        if can.today in self.days:
            column, y = self.days.index(can.today), axes.y(minute_of(can.store.now))
            sketch.box((axes.x(column), y, axes.x(column + 1) - axes.x(column), 2), "red")
            sketch.box((axes.x(column) - 4, y - 3, 8, 8), "red", None, 4)

    def _add_ground(self, sketch: Sketch, axes: Axes, view: Rect) -> None:
        can, slot = self.can, self.slot
        if slot and slot.date() in self.days and minute_of(slot):
            column = self.days.index(slot.date())
            width = axes.x(column + 1) - axes.x(column) - _MARGIN - 1
            mark = axes.x(column) + 2, axes.y(minute_of(slot)) + 1, width, _LEAST_TILE
            sketch.box(mark, "selected", None, 4)

        def clicked(click: Clicked) -> Effect:
            day, minute = axes.day_at(click.at), axes.minute_at(click.at, 30)
            if click.is_right:
                return Go(can.route._replace(slot=moment(day, minute)))
            return can.create(day, minute, minute + (30 if can.layout == PANE else 60))

        def dragged(start: Point, end: Point) -> Effect:
            upper, lower = sorted((start, end), key=lambda each: each.y)
            first = axes.minute_at(upper, SNAP)
            last = max(axes.snapped(lower.y - axes.top), first + SNAP)
            return can.create(axes.day_at(start), first, last)

        ground = Control(
            Rect(axes.left, view.y, axes.width, view.h), "grid", "Hours", None, GRID, True
        )
        ground.on_click, ground.on_drag, ground.menu = (
            clicked,
            dragged,
            partial(can.slot_menu, slot),
        )
        sketch.add(ground)

    def _draw_day(self, sketch: Sketch, axes: Axes, column: int, selected: int) -> None:
        can, top, bottom = self.can, sketch.clip.y, sketch.clip.bottom
        for event, rect in axes.tiles(self.shown[column], column):
            if top < rect.y + rect.h and rect.y < bottom:
                draw_event(sketch, can, event, rect, event.id == selected)
                control = event_control(can, event, rect)
                control.on_drag = partial(self._dragged, axes, event, rect)
                sketch.add(control)

    def _dragged(
        self, axes: Axes, event: Event, tile: Rect, start: Point, end: Point
    ) -> Effect | None:
        """A drag from the lower edge sets the end, and one from anywhere else moves the event."""
        first, last = event.span
        if start.y >= tile.bottom - _GRIP:
            last = min(max(axes.snapped(end.y - axes.top), first + SNAP), DAY)
            return self.can.move(event, event._replace(end=moment(event.day, last)))
        minute = axes.snapped(axes.y(first) + end.y - start.y - axes.top)
        minute = max(min(minute, DAY - (last - first)), 0)
        return self.can.move(event, event.starting(moment(axes.day_at(end), minute)))

    def _shifted(self, axes: Axes, event: Event, start: Point, end: Point) -> Effect | None:
        days = axes.day_at(end) - axes.day_at(start)
        return self.can.move(event, event.starting(event.start + days))
