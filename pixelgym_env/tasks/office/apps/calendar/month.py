"""The month: a cell for each day, with a line for each event."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import partial

from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import Event, moment
from pixelgym_env.tasks.office.apps.calendar.route import CARDS, GRID, ONE_DAY
from pixelgym_env.tasks.office.apps.calendar.tiles import draw_event, event_control
from pixelgym_env.tasks.office.apps.calendar.wording import day_text
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.dates import WEEKDAYS
from pixelgym_env.ui.kit.effects import Effect, Given, Go
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_HEAD, _NUMBER = 24, 22


@dataclass(frozen=True)
class _Dragged:
    """An event, and the day of it at which the drag began."""

    event: Event
    day: date


@dataclass(slots=True)
class MonthView:
    can: Planner
    selected: Event | None
    slot: datetime | None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 300

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        can, (x, y, w, h), chosen = self.can, rect, self.selected
        days, small = can.route.days(can.style.first_weekday), sized(sketch, -2, True)
        weeks, align = len(days) // 7, "center" if can.layout == CARDS else "left"
        xs = [x + column * w // 7 for column in range(8)]
        ys = [y + _HEAD + row * (h - _HEAD) // weeks for row in range(weeks + 1)]
        sketch.add(Control(rect, "grid", "Month", None, GRID, True))
        for column, day in enumerate(days[:7]):
            name = WEEKDAYS[day.weekday()][: 3 if can.layout == CARDS or w < 700 else None]
            sketch.text((xs[column] + 6, y, w // 7 - 12, _HEAD), name, small, "muted", align)
        for at, day in enumerate(days):
            row, column = divmod(at, 7)
            cell = Rect(xs[column], ys[row], xs[column + 1] - xs[column], ys[row + 1] - ys[row])
            key = chosen.id if chosen and chosen.day <= day <= chosen.last_day else 0
            is_marked = self.slot is not None and self.slot.date() == day
            draw = partial(self._draw_day, sketch, day, cell, key, is_marked)
            sketch.keep(("cell", cell), (can, key, is_marked), draw)

    def _draw_day(self, sketch: Sketch, day: date, cell: Rect, key: int, is_marked: bool) -> None:
        can, (x, y, w, h), small = self.can, cell, sized(sketch, -2)
        is_inside, name = day.month == can.route.day.month, day_text(can.style, day)
        if is_marked or not is_inside:
            sketch.box(cell, "selected" if is_marked else "panel")
        sketch.box((x, y, w, 1), "line")
        sketch.box((x + w - 1, y, 1, h), "line")
        ground = Control(cell, "cell", name, menu=partial(can.slot_menu, moment(day)))
        ground.press = Given(lambda _: can.create(day, 540, 600))
        ground.carries, ground.accepts = day, partial(self._dropped, day)
        ground.on_click = lambda click: (
            Go(can.route._replace(slot=moment(day))) if click.is_right else ground.press
        )
        sketch.add(ground)
        number = can.style.date(day, False) if day.day == 1 else str(day.day)
        width = max(small.width(number) + 8, _NUMBER - 2)
        disc = Rect(x + ((w - width) // 2 if can.layout == CARDS else 2), y + 2, width, _NUMBER - 2)
        if day == can.today:
            sketch.box(disc, "accent", None, 10)
        ink = "on-accent" if day == can.today else "ink" if is_inside else "muted"
        sketch.text(disc, number, small, ink, "center")
        opening = can.show(ONE_DAY, day)
        sketch.add(Control(disc, "button", f"Show {name}", opening, tints=True))
        events, step = can.shown_on(day), small.height + 1
        rows = max((h - _NUMBER - 1) // step, 1)
        shown = events if len(events) <= rows else events[: rows - 1]
        line = Rect(x + 1, y + _NUMBER + 1, w - 4, step - 1)
        for event in shown:
            draw_event(sketch, can, event, line, event.id == key, is_line=True)
            control = event_control(can, event, line)
            control.carries = _Dragged(event, day)
            sketch.add(control)
            line = Rect(line.x, line.y + step, line.w, line.h)
        if more := len(events) - len(shown):
            sketch.text((x + 5, line.y, w - 8, line.h), f"{more} more", small, "accent")
            sketch.add(Control(line, "button", f"{more} more", opening, tints=True))

    def _dropped(self, day: date, load: object) -> Effect | None:
        if isinstance(load, date):
            return self.can.create_all_day(min(load, day), max(load, day))
        if not isinstance(load, _Dragged) or load.event.id not in self.can.events:
            return None
        return self.can.move(load.event, load.event.starting(load.event.start + (day - load.day)))
