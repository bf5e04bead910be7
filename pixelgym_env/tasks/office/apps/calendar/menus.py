"""Calendar's menu bar, and the menus that its buttons share with it."""

from datetime import datetime
from functools import partial

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import WORK, ZONES, Calendar, Event
from pixelgym_env.tasks.office.apps.calendar.route import (
    AGENDA,
    INVITATIONS,
    MONTH,
    ONE_DAY,
    PEOPLE,
    PERIODS,
    ROOMS,
    WEEK,
    WORK_WEEK,
    Dropping,
    Jumping,
    Naming,
)
from pixelgym_env.tasks.office.apps.calendar.wording import zone_text
from pixelgym_env.ui.kit.effects import DIVIDER, Close, Focus, Go, Item, Items, Undo

VIEW_ICONS = {ONE_DAY: "calendar-1", WORK_WEEK: "calendar-range", WEEK: "columns-3"}
VIEW_ICONS |= {MONTH: "calendar-days", AGENDA: "list", PEOPLE: "users", ROOMS: "door-open"}
VIEW_ICONS |= {INVITATIONS: "inbox"}


def history(can_undo: bool, can_redo: bool) -> list[Item]:
    return [
        Item("Undo", Undo() if can_undo else None, "undo-2", "Ctrl+Z"),
        Item("Redo", Undo(again=True) if can_redo else None, "redo-2", "Ctrl+Y"),
    ]


def views(can: Planner) -> list[Item]:
    return [
        Item(view, can.show(view), icon, f"Ctrl+{number}", view == can.route.view)
        for number, (view, icon) in enumerate(VIEW_ICONS.items(), 1)
    ]


def zones(can: Planner) -> list[Item]:
    """The choices of a second time zone for the grid."""
    route, labels = can.route, {"": "None"} | {zone: zone_text(zone) for zone in ZONES}
    return [
        Item(label, Go(route._replace(second_zone=zone)), checked=zone == route.second_zone)
        for zone, label in labels.items()
    ]


def moves(can: Planner) -> list[Item]:
    route = can.route
    return [
        Item("Today", Go(route.at(can.today)), "calendar-check", "Ctrl+T"),
        Item("Previous", Go(route.turned(-1)), "chevron-left", "Alt+ArrowLeft"),
        Item("Next", Go(route.turned(1)), "chevron-right", "Alt+ArrowRight"),
        Item("Go to date…", Go(route.asking(Jumping(route.day))), "calendar-search", "Ctrl+G"),
    ]


def calendar_menu(can: Planner, calendar: Calendar) -> list[Item]:
    route, key, is_own = can.route, calendar.id, not calendar.is_read_only
    others = frozenset(each.id for each in can.calendars) - {key}
    dropping = Go(route.asking(Dropping(key))) if is_own and key != WORK else None
    return [
        Item("Show only this", Go(route._replace(hidden=others)), "eye"),
        Item("Show all", Go(route._replace(hidden=frozenset())) if route.hidden else None),
        DIVIDER,
        Item("Name and colour…", Go(route.asking(Naming(key))) if is_own else None, "palette"),
        Item("Delete calendar…", dropping, "trash-2"),
    ]


def _calendars(can: Planner) -> list[Item]:
    route = can.route
    return [
        Item(c.name, Go(route.toggling(c.id)), checked=c.id not in route.hidden)
        for c in can.calendars
    ]


def _file(can: Planner) -> list[Item]:
    all_day = can.write(drafts.blank(can.route.day, is_all_day=True))
    return [
        Item("New event…", can.new(), "calendar-plus", "Ctrl+N"),
        Item("New all-day event…", all_day, "sun"),
        Item("New calendar…", Go(can.route.asking(Naming())), "plus", "Ctrl+Shift+N"),
        DIVIDER,
        Item("Close window", Close(), "", "Ctrl+W"),
    ]


def _view(can: Planner) -> list[Item]:
    route, listed = can.route, views(can)
    sidebar = Go(route._replace(has_sidebar=not route.has_sidebar))
    return [
        *listed[: len(PERIODS)],
        DIVIDER,
        *listed[len(PERIODS) :],
        DIVIDER,
        Item("Calendars", None, "calendar", items=partial(_calendars, can)),
        Item("Second time zone", None, "globe", items=partial(zones, can)),
        Item("Side bar", sidebar, "", "F9", route.has_sidebar),
    ]


def menu_bar(
    can: Planner, context: Context, selected: Event | None, slot: datetime | None
) -> dict[str, Items]:
    def edit() -> list[Item]:
        paste = Item("Paste", can.paste(slot), "clipboard", "Ctrl+V")
        find = Item("Find", Focus("search"), "search", "Ctrl+F")
        undoing = history(context.can_undo, context.can_redo)
        return [*undoing, DIVIDER, *can.clipboard_items(selected), paste, DIVIDER, find]

    return {
        "File": partial(_file, can),
        "Edit": edit,
        "View": partial(_view, can),
        "Go": partial(moves, can),
        "Actions": partial(can.event_menu, selected),
    }
