"""The parts of the window around the cards. None depends on the selection, so each is a `Memo`."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.board import commands, menus
from pixelgym_env.tasks.office.apps.board.actions import Dragged, Tracker
from pixelgym_env.tasks.office.apps.board.entries import Entry, small_tool
from pixelgym_env.tasks.office.apps.board.listing import ARCHIVE, BOARD, Filter
from pixelgym_env.tasks.office.apps.board.records import Card, Label, Lane, Project
from pixelgym_env.tasks.office.apps.board.route import CARDS, Route
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Table
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.effects import (
    Do,
    Effect,
    Focus,
    Given,
    Go,
    Inputs,
    Popup,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Avatar, Chip, Icon, Rule, Text
from pixelgym_env.ui.kit.layout import Area, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget


class Frame(NamedTuple):
    """All that those parts show. Tables are equal only if they are the same."""

    route: Route
    width: int
    projects: tuple[Project, ...]
    lanes: Table[Lane]
    labels: Table[Label]
    people: Table[Person]
    cards: Table[Card]

    @classmethod
    def of(cls, tracker: Tracker) -> "Frame":
        route, projects = tracker.route.at(tracker.place), tuple(tracker.store[Project])
        tables = tracker.lanes, tracker.labels, tracker.people, tracker.cards
        return cls(route, tracker.context.width, projects, *tables)

    @property
    def project(self) -> Project | None:
        return next((each for each in self.projects if each.id == self.route.place.project), None)

    @property
    def title(self) -> str:
        if project := self.project:
            return project.name
        place = self.route.place
        return (
            "My cards"
            if place == menus.MINE
            else "All archived"
            if place.view == ARCHIVE
            else "All cards"
        )

    def choosing(self, project: Project) -> Effect:
        return Go(self.route.at(menus.project_place(self.route, project.id)))


def _groups(card: Card) -> Iterable[Hashable]:
    return () if card.is_archived else (card.project,)


def _coded(cards: Table[Card], code: str) -> int | None:
    return next((each.id for each in cards if each.code == code), None)


def _moving_to(frame: Frame, project: Project) -> Callable[[object], Effect | None]:
    def dropped(load: object) -> Effect | None:
        keys = load.keys if isinstance(load, Dragged) else ()
        keys = tuple(key for key in keys if frame.cards[key].project != project.id)
        move = commands.Move(keys, project.columns[0])
        return Do(move, frame.route, f"Moved to {project.name}") if keys else None

    return dropped


def _archiving(route: Route, load: object) -> Effect | None:
    return Do(commands.Archive(load.keys), route, "Archived") if isinstance(load, Dragged) else None


def _search(frame: Frame, hint: str, width: int) -> Field:
    """A card's whole key opens that card, wherever it is."""
    route = frame.route

    def filtered(text: str) -> Effect:
        return Go(route.filtered(route.place.filter._replace(text=" ".join(text.split()))))

    def search(inputs: Inputs) -> Effect:
        text = " ".join(inputs.text("search").split())
        if key := frame.cards.query(_coded, "code", text.upper()):
            return Several(
                Go(route.opening(key)), SetValue("search", route.place.filter.text), Focus(CARDS)
            )
        return Several(filtered(text), Focus(CARDS))

    text = route.place.filter.text
    field = Field("search", "Search", text, hint, "search", width=width).searching(filtered, CARDS)
    field.on_enter = Given(search)
    return field


def _filter_button(frame: Frame, part: str, has_icon: bool) -> Button:
    """A button that says what a part of the filter is set to."""
    (label, icon), values = menus.FILTERS[part], getattr(frame.route.place.filter, part)
    if len(values) > 1:
        label = f"{label}: {len(values)}"
    elif values and part == "assignee":
        label = frame.people[values[0]].name if values[0] else "Unassigned"
    elif values and part in ("label", "column"):
        label = (frame.labels if part == "label" else frame.lanes)[values[0]].name
    elif values:
        label = values[0]
    tip = f"Filter by {menus.FILTERS[part][0].lower()}"
    effect = menus.asking(frame.route, "filter", detail=part, anchor=tip)
    return Button(label, effect, "flat", icon * has_icon, tip, on=bool(values), arrow=not has_icon)


def _clear(route: Route) -> Tool | bool:
    return any(route.place.filter) and Tool(
        "Clear filters", Go(route.filtered(Filter())), "funnel-x"
    )


def _team(frame: Frame) -> Row:
    route, wanted = frame.route, frame.route.place.filter
    avatars = []
    for key in frame.project.team if frame.project else ():
        name, fill = frame.people[key].name, "accent" if key in wanted.assignee else None
        toggle = Go(route.filtered(wanted.toggling("assignee", key)))
        ring = Row(Avatar(name, 22), pad=2, fill=fill, radius=13)
        avatars.append(Area(Sized(ring, 26, 26), f"Only {name}", toggle, tip=name))
    return Row(*avatars, pad=(4, 0))


def _views(frame: Frame) -> list[tuple[str, str, Effect, bool]]:
    """Each view's label, icon and effect, and whether it shows."""
    route = frame.route
    return [
        (label, icon, Go(route.viewing(view)), view == route.place.view)
        for view, (label, icon) in menus.VIEWS.items()
        if frame.project or view != BOARD
    ]


def _new_card(frame: Frame, label: str, style: str) -> Button:
    return Button(label, menus.asking(frame.route, "card"), style, "plus", "Ctrl+N")


def _options(frame: Frame) -> Tool | None:
    project = frame.project
    return project and Tool(
        "Project options", Popup(partial(menus.project_menu, frame.route, project.id)), "settings-2"
    )


def sidebar(frame: Frame) -> Widget:
    route, wanted = frame.route, frame.route.place.filter
    counts: Counter[int] = frame.cards.tally(_groups)
    add = small_tool("New project", menus.asking(route, "project"), "plus")
    rows: list[Widget] = [
        Entry(
            name,
            Go(route.at(place)),
            icon,
            is_current=not frame.project and name == frame.title,
            accepts=partial(_archiving, route) if place.view == ARCHIVE else None,
        )
        for name, (place, icon) in menus.OVERVIEWS.items()
    ]
    rows += [Sized(None, 1, 6), Entry("Projects", tools=[add])]
    for project in frame.projects:
        count = str(counts[project.id]) * (frame.width >= 1200)
        entry = Entry(project.name, frame.choosing(project), "folder-kanban", project.tone, count)
        entry.is_current, entry.accepts = project is frame.project, _moving_to(frame, project)
        entry.menu = partial(menus.project_menu, route, project.id)
        rows.append(entry)
    rows += [Sized(None, 1, 6), Entry("Labels")]
    used = frame.cards.query(_labels_in, "project labels is_archived", route.place.project)
    for key, name, tone in sorted((frame.labels[k] for k in used), key=lambda e: e.name.casefold()):
        toggle = Go(route.filtered(wanted.toggling("label", key)))
        rows.append(
            Entry(name, toggle, "tag", tone, str(used[key]), is_current=key in wanted.label)
        )
    return Column(Grow(Scroll("sidebar", Column(*rows, pad=6), takes_focus=False)), fill="panel")


def _labels_in(cards: Table[Card], project: int) -> Counter[int]:
    own = [c.labels for c in cards if project in (0, c.project) and not c.is_archived]
    return Counter([key for labels in own for key in labels])


def heading_over_filters(frame: Frame) -> Widget:
    """The top of the layout with a sidebar."""
    project, route = frame.project, frame.route
    tabs = [
        Tab(
            label, effect, shows, accepts=partial(_archiving, route) if label == "Archive" else None
        )
        for label, _, effect, shows in _views(frame)
    ]
    prefix = project and Chip(project.prefix, project.tone)
    name = Row(Text(frame.title, larger=4, bold=True), prefix, gap=8)
    parts = Grow(name), Tabs(tabs), _options(frame), _new_card(frame, "Create", "primary")
    filters = [_filter_button(frame, part, False) for part in menus.FILTERS]
    search, team = _search(frame, "Search or enter a key", 176), frame.width >= 980 and _team(frame)
    clear = _clear(route)
    bar = Toolbar(
        search, team, *filters, end=[clear] if isinstance(clear, Tool) else [], fill="surface"
    )
    return Column(Grow(Row(*parts, gap=8, pad=(10, 0))), bar)


def tabs_over_views(frame: Frame) -> Widget:
    """The top of the layout with a tab for each project."""
    route, wanted = frame.route, frame.route.place.filter
    tabs = [
        Tab(
            each.name,
            frame.choosing(each),
            each is frame.project,
            partial(menus.project_menu, route, each.id),
            accepts=_moving_to(frame, each),
        )
        for each in frame.projects
    ]
    add = Tool("New project", menus.asking(route, "project"), "plus", color="muted")
    overviews = [
        Tool(name, Go(route.at(place)), icon, on=not frame.project and name == frame.title)
        for name, (place, icon) in menus.OVERVIEWS.items()
    ]
    top = Row(
        Grow(Tabs(tabs)), add, SEPARATOR, *overviews, gap=2, pad=(6, 0), fill="bar", edge="bottom"
    )
    title = not frame.project and Row(Text(frame.title, bold=True), pad=(6, 0))
    views = [
        Button(label, effect, "flat", icon, on=shows)
        for label, icon, effect, shows in _views(frame)
    ]
    adding = Button(
        "Filter", Popup(partial(menus.filter_items, route, "Filter")), "flat", "list-filter"
    )
    active = [_filter_button(frame, part, True) for part in menus.FILTERS if getattr(wanted, part)]
    end: list[Widget] = [_search(frame, "Title or key", min(frame.width // 6, 300))]
    end.append(Row(_new_card(frame, "New card", "primary"), pad=(2, 0)))
    team = frame.width >= 980 and not active and _team(frame)
    bar = Toolbar(
        title, *views, SEPARATOR, adding, *active, _clear(route), team, end=end, fill="surface"
    )
    return Column(Grow(top), bar)


def rail(frame: Frame) -> Widget:
    route = frame.route
    views = [Tool(label, effect, icon, on=shows) for label, icon, effect, shows in _views(frame)]
    overviews = [
        Tool(name, Go(route.at(place)), "package" if place.view == ARCHIVE else icon)
        for name, (place, icon) in menus.OVERVIEWS.items()
    ]
    add = Tool("New project", menus.asking(route, "project"), "folder-plus")
    return Column(
        *views,
        Rule(),
        *overviews,
        Grow(),
        _options(frame),
        add,
        gap=6,
        pad=6,
        fill="bar",
        edge="right",
    )


def switcher_and_filters(frame: Frame) -> Widget:
    """The top of the layout with a rail."""
    route, project = frame.route, frame.project
    switcher = Button(
        frame.title, Popup(partial(menus.places, route, frame.projects)), tip="Switch project"
    )
    mark = Row(Icon("folder-kanban", project.tone if project else "muted", 20), pad=(4, 0))
    filters = [_filter_button(frame, part, True) for part in menus.FILTERS]
    end: list[Widget] = [_search(frame, "Find cards", min(frame.width // 7, 300))]
    end.append(_new_card(frame, "Add", "flat"))
    return Toolbar(mark, switcher, SEPARATOR, _clear(route), *filters, end=end, fill="surface")
