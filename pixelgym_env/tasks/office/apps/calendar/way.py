"""The oracle's way through Calendar.

A fact's subject is a `Place`, a day's `Column`, an event's `Details`, a `Lane` of free times, or
`(Event, key)` for an event's row or tile.
"""

from dataclasses import replace
from datetime import date
from typing import Any

from pixelgym_env.tasks.office.app import Aim, Command, Context, OpenRow, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.calendar import drafts
from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.commands import (
    Delete,
    DeleteCalendar,
    Respond,
    Save,
    SaveCalendar,
)
from pixelgym_env.tasks.office.apps.calendar.drafts import Draft
from pixelgym_env.tasks.office.apps.calendar.editor import GUEST
from pixelgym_env.tasks.office.apps.calendar.records import Event, Room
from pixelgym_env.tasks.office.apps.calendar.repeats import THIS
from pixelgym_env.tasks.office.apps.calendar.route import (
    AGENDA,
    GRIDS,
    LIST,
    LISTS,
    ONE_DAY,
    PANE,
    PEOPLE,
    ROOMS,
    SEARCH,
    WEEK,
    WORK_WEEK,
    Column,
    Details,
    Dropping,
    Jumping,
    Lane,
    Naming,
    Place,
    Route,
    listed,
)
from pixelgym_env.tasks.office.apps.calendar.week import SNAP, Grip, Spot
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser, way_to
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.dates import month_after
from pixelgym_env.ui.kit.effects import Do, Go

_LONGEST_DRAWN = 120
"""In minutes. Both ends of such an event show at once in any window that the oracle uses."""
_CHOICES = ("is_all_day", "calendar", "zone", "repeat", "ending", "scope", "room", "reminder")


def way(store: Store, route: Route, context: Context, goal: See | Command) -> list[Step]:
    """A step that a dialog or a card hides is not on offer, so the oracle cancels those."""
    can = Planner(store, route, context)
    if route.draft:
        is_wanted = isinstance(goal, Save) and goal.event.id == route.draft.key
        return _write(can, route, route.draft, goal) if is_wanted else [Use(Go(can.route))]
    match goal:
        case See(_, subject):
            return _see(can, route, subject)
        case SaveCalendar(name, tone, key):
            fills = {"name": name, "tone": tone.capitalize()}
            return [Use(Do(goal), fills), *_ask(can, Naming(key))]
        case DeleteCalendar(key):
            return [Use(Do(goal)), *_ask(can, Dropping(key))]
        case Save(event) if not event.id:
            return _create(can, route, goal)
    assert isinstance(goal, Save | Delete | Respond)
    return _change(can, route, goal)


def _ask(can: Planner, dialog: Naming | Dropping) -> list[Step]:
    """The side bar offers these dialogs, and it may be hidden or give way to an event's details."""
    return [Use(Go(can.route.asking(dialog))), Use(Go(can.route._replace(has_sidebar=True)))]


def _to_day(can: Planner, route: Route, day: date) -> list[Step]:
    """By the small month, turning it if the day is near, or else by typing the date."""
    here, there = can.route, Go(can.route.at(day))
    if isinstance(route.dialog, Jumping):
        return [Use(there, {"date": can.style.date(day)})]
    month = here.month or here.day
    months = (day.year - month.year) * 12 + day.month - month.month
    turn = Go(here._replace(month=month_after(month, 1 if months > 0 else -1)))
    steps: list[Step] = [Use(there), *[Use(Go(here))] * (route.selected is not None)]
    return [*steps, *[Use(turn)] * (0 < abs(months) <= 2), Use(Go(here.asking(Jumping(here.day))))]


def _to_place(can: Planner, route: Route, place: Place) -> list[Step]:
    here = can.route
    if place.view == SEARCH:
        if (here.view, here.query) == (SEARCH, place.query):
            return []
        return [Use(Go(here.searching(place.query)), {"search": place.query})]
    if here.view != place.view:
        return [Use(can.show(place.view))]
    return _to_day(can, route, place.day) if place.day and place.day != here.day else []


def _to_grid(can: Planner, route: Route, day: date) -> list[Step]:
    """The steps to a grid that holds a day. There are none if this one does."""
    here = can.route
    if here.view not in GRIDS or (here.view == WORK_WEEK and day.weekday() > 4):
        return [Use(can.show(WORK_WEEK if can.layout == PANE and day.weekday() < 5 else WEEK))]
    return [] if day in here.days(can.style.first_weekday) else _to_day(can, route, day)


def _is_listed(can: Planner, event: Event) -> bool:
    return can.route.view in LISTS and event.id in listed(can.store, can.route).places


def _to_event(can: Planner, route: Route, event: Event) -> list[Step]:
    """The steps to a list or a grid that holds an event. There are none if this view does."""
    if _is_listed(can, event):
        return []
    if event.calendar in route.hidden:
        return [Use(Go(can.route.toggling(event.calendar)))]
    return _to_grid(can, route, event.day)


def _select(can: Planner, route: Route, event: Event) -> list[Step]:
    if route.selected == event.id and (route.view not in LISTS or _is_listed(can, event)):
        return []
    if _is_listed(can, event):
        return [OpenRow(LIST, event.id)]
    # An all-day event may be behind "2 more", and is then found in the agenda.
    agenda = [Use(can.show(AGENDA, event.day))] * event.is_all_day
    clicks: list[Step] = [Show((Event, event.id)), Use(Go(can.route.selecting(event.id))), *agenda]
    return _to_event(can, route, event) or clicks


def _see(can: Planner, route: Route, subject: Any) -> list[Step]:
    if isinstance(subject, Place):
        return _to_place(can, route, subject)
    if isinstance(subject, Column):
        return _to_grid(can, route, subject.day)
    if isinstance(subject, Lane):
        return _to_place(can, route, Place(ROOMS if subject.kind is Room else PEOPLE, subject.day))
    if isinstance(subject, Details):
        return _select(can, route, can.events[subject.key])
    event = can.events[subject[1]]
    # Where the row or the tile shows but the fact is cut short, a day of its own gives it room.
    closing = [Use(Go(can.route))] * (route.selected is not None)
    wider = (
        []
        if (route.view, route.day) == (ONE_DAY, event.day)
        else _to_place(can, route, Place(ONE_DAY, event.day))
    )
    return _to_event(can, route, event) or [Show(subject), *closing, *wider]


def _is_on_grid(event: Event) -> bool:
    return not event.is_all_day and not any(minute % SNAP for minute in event.span)


def _create(can: Planner, route: Route, goal: Save) -> list[Step]:
    event, new = goal.event, Use(can.new())
    is_near = route.view in GRIDS and abs(event.day - route.day).days < 45
    if goal.zone or not is_near or not _is_on_grid(event) or event.minutes > _LONGEST_DRAWN:
        return [new]
    start, end = Spot(event.start, True), Spot(event.end, True)
    return _to_grid(can, route, event.day) or [Show(end), Aim(start, to=end), new]


def _change(can: Planner, route: Route, goal: Save | Delete | Respond) -> list[Step]:
    old = can.events[goal.event.id if isinstance(goal, Save) else goal.key]
    if isinstance(route.dialog, Save | Delete | Respond):
        return [Use(Do(goal), {"scope": goal.scope})]
    direct = Use(can.scoped(old, replace(goal, scope=THIS), ""))
    if not isinstance(goal, Save):
        return [direct, *_select(can, route, old)]
    editing = Use(can.write(drafts.draft_of(can.store, old)))
    if route.selected == old.id and route.view in LISTS:
        return [direct, editing, *_select(can, route, old)]
    steps = [] if route.selected == old.id else _to_event(can, route, old)
    return steps or [direct, *_drag(old, goal), editing, *_select(can, route, old)]


def _drag(old: Event, goal: Save) -> list[Step]:
    new = goal.event
    if goal.until or not _is_on_grid(new) or not _is_on_grid(old):
        return []
    if new == old.starting(new.start):
        return [Aim(Grip(old.id), to=Spot(new.start))]
    return [Aim(Grip(old.id, True), to=Spot(new.end))] * (new == old._replace(end=new.end))


def _write(can: Planner, route: Route, draft: Draft, goal: Any) -> list[Step]:
    """Type the texts, make each choice that differs, and save."""
    store, wanted = can.store, drafts.draft_for(can.store, goal)
    if not wanted.repeat:
        wanted = wanted._replace(ending=draft.ending)
    if route.dialog is not None:
        return _attach(can, route, draft, wanted) if isinstance(route.dialog, Chooser) else []
    texts, held = drafts.texts_of(store, wanted), drafts.texts_of(store, draft)
    fills = {name: texts[name] for name in held if name in texts}
    typed = drafts.typed(store, draft, fills)
    if drafts.texts_of(store, typed) != held | fills:
        # The end moves with the start, so it can be put right only once the start is taken.
        return [Use(can.write(typed), fills)]
    if draft.is_quick and drafts.saving(store, typed._replace(calendar=wanted.calendar)) != goal:
        return [Use(can.write(typed._replace(is_quick=False)), fills)]
    fills |= {} if draft.is_quick else {GUEST: ""}
    for name in _CHOICES:
        if getattr(draft, name) != getattr(wanted, name):
            return [Use(can.write(draft._replace(**{name: getattr(wanted, name)})), fills)]
    for name in ("guests", "attachments"):
        if extra := next((k for k in getattr(draft, name) if k not in getattr(wanted, name)), 0):
            rest: dict[str, Any] = {name: tuple(k for k in getattr(draft, name) if k != extra)}
            return [Use(can.write(draft._replace(**rest)), fills)]
    if key := next((each for each in wanted.guests if each not in draft.guests), 0):
        inviting = can.write(draft._replace(guests=tuple(sorted((*draft.guests, key)))))
        name = store[Person][key].name
        return [Use(inviting, fills | {GUEST: name if name.isascii() else ""})]
    if draft.attachments != wanted.attachments:
        return [Use(Go(can.route.editing(typed).asking(Chooser())), fills)]
    return [Use(Do(goal), fills)]


def _attach(can: Planner, route: Route, draft: Draft, wanted: Draft) -> list[Step]:
    assert isinstance(route.dialog, Chooser)
    if not (key := next((each for each in wanted.attachments if each not in draft.attachments), 0)):
        return []
    more = draft._replace(attachments=tuple(sorted((*draft.attachments, key))))
    folder = can.store[File][key].parent
    return [Use(can.write(more)), *way_to(can.store, route.dialog, route.asking, folder, (key,))]
