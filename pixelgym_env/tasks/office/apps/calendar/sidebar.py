"""The parts of the side bar: the small month, the calendars, and links to other views."""

from dataclasses import dataclass
from functools import partial

from pixelgym_env.tasks.office.apps.calendar import menus
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import Calendar
from pixelgym_env.tasks.office.apps.calendar.route import (
    GRIDS,
    INVITATIONS,
    PEOPLE,
    ROOMS,
    Naming,
    invitations,
)
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.dates import Month
from pixelgym_env.ui.kit.effects import Go, Popup
from pixelgym_env.ui.kit.labels import Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect


def small_month(can: Planner) -> Widget:
    route, first = can.route, can.style.first_weekday
    return Month(
        route.month or route.day,
        can.today,
        route.day,
        lambda day: Go(route.at(day)),
        lambda month: Go(route._replace(month=month)),
        first,
        route.days(first) if route.view in GRIDS[1:] else (),
    )


@dataclass(slots=True)
class _CalendarRow:
    can: Planner
    calendar: Calendar

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.row

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), route, (key, name, tone, _) = rect, self.can.route, self.calendar
        box, menu = (
            (x + 7, y + h // 2 - 7, 14, 14),
            partial(menus.calendar_menu, self.can, self.calendar),
        )
        sketch.box(box, "surface" if key in route.hidden else tone, tone, 3)
        if key not in route.hidden:
            sketch.icon(box, "check", "on-accent", 12)
        sketch.text((x + 29, y, w - 52, h), name)
        toggle = Go(route.toggling(key))
        sketch.add(
            Control(rect, "checkbox", name, toggle, f"calendar {key}", menu=menu, tints=True)
        )
        more = Tool(f"Options for {name}", Popup(menu), "ellipsis", color="muted", small=True)
        more.arrange(sketch, Rect(x + w - 22, y + h // 2 - 10, 20, 20))


@dataclass(slots=True)
class _Link:
    can: Planner
    view: str
    count: int = 0

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.row

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), view = rect, self.view
        if view == self.can.route.view:
            sketch.box(rect, "selected", None, sketch.look.radius)
        sketch.icon((x + 6, y, 16, h), menus.VIEW_ICONS[view], "muted", 14)
        sketch.text((x + 29, y, w - 60, h), view)
        if self.count:
            sketch.text(
                (x + w - 36, y, 30, h), str(self.count), sized(sketch, -1, True), "accent", "right"
            )
        sketch.add(Control(rect, "link", view, self.can.show(view), f"link {view}", tints=True))


def _section(title: str, *tools: Widget) -> Widget:
    return Row(Grow(Text(title, "muted", -1, True)), *tools, pad=(4, 3))


def calendars(can: Planner, title: str) -> Widget:
    add = Tool("New calendar", Go(can.route.asking(Naming())), "plus", color="muted", small=True)
    return Column(_section(title, add), *(_CalendarRow(can, each) for each in can.calendars))


def links(can: Planner) -> Widget:
    waiting = _Link(can, INVITATIONS, len(invitations(can.store)))
    return Column(_section("Planning"), waiting, _Link(can, PEOPLE), _Link(can, ROOMS))
