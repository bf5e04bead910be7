"""The menu bar, the menus of cards and columns, and the shortcuts."""

from collections.abc import Mapping
from functools import partial

from pixelgym_env.tasks.office.apps.board import commands
from pixelgym_env.tasks.office.apps.board.actions import Tracker, lazily
from pixelgym_env.tasks.office.apps.board.listing import (
    ARCHIVE,
    BOARD,
    EVERYWHERE,
    LIST,
    Filter,
    Place,
)
from pixelgym_env.tasks.office.apps.board.project_commands import (
    SORTS,
    DeleteColumn,
    MoveColumn,
    SortColumn,
)
from pixelgym_env.tasks.office.apps.board.records import Lane, Project, lanes_of
from pixelgym_env.tasks.office.apps.board.route import Asking, Route
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Clip,
    Close,
    Copy,
    Effect,
    Focus,
    Go,
    Item,
    Items,
    Undo,
)
from pixelgym_env.ui.kit.selection import Selection

PROPERTIES = {
    "column": ("Move", "square-arrow-right", "M"),
    "assignee": ("Assign", "user-round", "A"),
    "labels": ("Labels", "tag", "L"),
    "priority": ("Priority", "flag", "P"),
    "due": ("Due date", "calendar", "D"),
    "estimate": ("Estimate", "gauge", "E"),
}
"""The label, the icon and the shortcut of each popover that sets a property of cards."""
FILTERS = {
    "assignee": ("Assignee", "user-round"),
    "label": ("Label", "tag"),
    "priority": ("Priority", "flag"),
    "due": ("Due", "calendar"),
    "column": ("Status", "columns-3"),
}
VIEWS = {BOARD: ("Board", "square-kanban"), LIST: ("List", "list"), ARCHIVE: ("Archive", "archive")}
MINE = Place(EVERYWHERE, LIST, Filter(assignee=(ME,)))
OVERVIEWS = {
    "My cards": (MINE, "circle-user-round"),
    "All cards": (Place(EVERYWHERE, LIST), "layers"),
    "All archived": (Place(EVERYWHERE, ARCHIVE), "archive"),
}
_SHIFTS = {"Alt+ArrowUp": (0, -1), "Alt+ArrowDown": (0, 1)}
_SHIFTS |= {"Alt+ArrowLeft": (-1, 0), "Alt+ArrowRight": (1, 0)}


def asking(route: Route, what: str, *keys: int, detail: str = "", anchor: str = "") -> Effect:
    """Open a dialog that is about no card. It does not depend on the selection, which it drops."""
    return Go(route.at(route.place).asking(Asking(what, keys, detail, anchor)))


def filter_items(route: Route, anchor: str = "Search") -> list[Item]:
    return [
        Item(f"{label}…", asking(route, "filter", detail=part, anchor=anchor), icon)
        for part, (label, icon) in FILTERS.items()
    ]


def filing(tracker: Tracker, keys: tuple[int, ...]) -> list[Item]:
    """Archiving, or for archived cards, restoring and deleting."""
    if tracker.cards[keys[0]].is_archived if keys else tracker.place.view == ARCHIVE:
        restore = tracker.leaving(commands.Restore(keys), "Restored") if keys else None
        delete = tracker.ask("delete", keys) if keys else None
        return [
            Item("Restore", restore, "archive-restore"),
            Item("Delete…", delete, "trash-2", "Delete"),
        ]
    archive = tracker.leaving(commands.Archive(keys), "Archived") if keys else None
    return [Item("Archive", archive, "archive", "Delete")]


def _moves(tracker: Tracker, keys: tuple[int, ...]) -> list[Item]:
    card = tracker.cards[keys[0]]
    columns = {tracker.cards[key].column for key in keys}
    items = [
        Item(lane.name, tracker.move(keys, lane.id), checked=columns == {lane.id})
        for lane in lanes_of(tracker.store, card.project)
    ]
    if len(columns) == 1:
        items += [
            DIVIDER,
            Item("Top", tracker.move(keys, card.column, commands.TOP), "arrow-up-to-line"),
            Item("Bottom", tracker.move(keys, card.column, commands.BOTTOM), "arrow-down-to-line"),
            Item("Position…", tracker.ask("position", keys), "list-ordered"),
        ]
    return [
        *items,
        DIVIDER,
        Item("Other project…", tracker.ask("column", keys), "folder-input", "M"),
    ]


def card_menu(tracker: Tracker, keys: tuple[int, ...]) -> list[Item]:
    """With no cards, the entries are greyed out."""
    card = tracker.cards[keys[0]] if len(keys) == 1 else None
    is_live = bool(keys) and not tracker.cards[keys[0]].is_archived
    copy = tracker.do(commands.Duplicate(keys), f"Duplicated {tracker.scope(keys)}")
    return [
        Item("Open", card and tracker.open(card.id), "maximize-2"),
        Item("Rename", card and tracker.edit(card.id, "title"), "pencil", "F2"),
        DIVIDER,
        Item(
            "Move to",
            None,
            "square-arrow-right",
            items=partial(_moves, tracker, keys) if is_live else (),
        ),
        *(
            Item(f"{label}…", tracker.ask(what, keys) if keys else None, icon, key)
            for what, (label, icon, key) in PROPERTIES.items()
            if what != "column"
        ),
        DIVIDER,
        Item("Copy key", card and Copy(Clip(card.code)), "clipboard"),
        Item("Duplicate", copy if is_live else None, "copy", "Ctrl+D"),
        *filing(tracker, keys),
    ]


def column_menu(tracker: Tracker, lane: Lane) -> list[Item]:
    lanes, held = lanes_of(tracker.store, lane.project), tracker.listing.stacks.get(lane.id, ())
    at, keys = lanes.index(lane), tuple(sorted(held))

    def moving(label: str, index: int, icon: str = "") -> Item:
        is_other = index != at and 0 <= index < len(lanes)
        return Item(label, tracker.do(MoveColumn(lane.id, index)) if is_other else None, icon)

    places = [
        moving(f"{'Before' if index < at else 'After'} {other.name}", index)
        for index, other in enumerate(lanes)
        if index != at
    ]
    sorts = [Item(by, tracker.do(SortColumn(lane.id, by))) for by in SORTS]
    everything = Go(tracker.route.selecting(Selection(frozenset(keys))))
    return [
        Item("Add card", tracker.add_card(lane.id), "plus"),
        Item("Rename or set limit…", asking(tracker.route, "lane", lane.id), "settings-2"),
        DIVIDER,
        moving("Move left", at - 1, "arrow-left"),
        moving("Move right", at + 1, "arrow-right"),
        Item("Move column", None, "columns-3", items=places),
        DIVIDER,
        Item("Sort cards by", None, "arrow-up-down", items=sorts),
        Item("Select these cards", everything if keys else None, "square-check"),
        Item("Move these cards…", tracker.ask("column", keys) if keys else None, "folder-input"),
        DIVIDER,
        Item("Delete column", tracker.do(DeleteColumn(lane.id), f"Deleted {lane.name}"), "trash-2"),
    ]


def project_menu(route: Route, key: int) -> list[Item]:
    shown = route if route.place[:2] == (key, BOARD) else route.at(Place(key))
    return [
        Item("New card…", asking(shown, "card"), "plus"),
        Item("Add column…", asking(shown, "lane"), "columns-3"),
        Item("Rename project…", asking(route, "project", key), "pencil"),
    ]


def _file(tracker: Tracker) -> list[Item]:
    route = tracker.route
    own = project_menu(route, tracker.project.id)[1:] if tracker.project else []
    return [
        Item("New card…", asking(route, "card"), "plus", "Ctrl+N"),
        Item("New project…", asking(route, "project"), "folder-plus"),
        DIVIDER,
        *own,
        DIVIDER,
        Item("Close window", Close(), "x"),
    ]


def history(tracker: Tracker) -> list[Item]:
    context = tracker.context
    return [
        Item("Undo", Undo() if context.can_undo else None, "undo-2", "Ctrl+Z"),
        Item("Redo", Undo(again=True) if context.can_redo else None, "redo-2", "Ctrl+Y"),
    ]


def _edit(tracker: Tracker) -> list[Item]:
    route = tracker.route
    every = lazily(lambda: Go(route.selecting(Selection(frozenset(tracker.listing.keys)))))
    return [
        *history(tracker),
        DIVIDER,
        Item("Select all", every, "square-check", "Ctrl+A"),
        Item("Select none", Go(route.closed()) if tracker.keys else None),
        DIVIDER,
        Item("Find", Focus("search"), "search", "Ctrl+F"),
    ]


def _view(tracker: Tracker) -> list[Item]:
    route, place = tracker.route, tracker.place
    views = [
        Item(
            label,
            Go(route.viewing(view)) if tracker.project or view != BOARD else None,
            icon,
            f"Ctrl+{at}",
            view == place.view,
        )
        for at, (view, (label, icon)) in enumerate(VIEWS.items(), 1)
    ]
    clear = Go(route.filtered(Filter())) if any(place.filter) else None
    return [
        *views,
        DIVIDER,
        Item("Filter by", None, "funnel", items=filter_items(route)),
        Item("Clear filters", clear, "funnel-x"),
    ]


def project_place(route: Route, key: int) -> Place:
    """Where choosing a project leads: its list from another project's list, or else its board."""
    is_listing = route.place.view == LIST and route.place.project not in (EVERYWHERE, key)
    return Place(key, LIST if is_listing else BOARD)


def places(route: Route, projects: tuple[Project, ...]) -> list[Item]:
    own = [
        Item(
            p.name,
            Go(route.at(project_place(route, p.id))),
            "folder-kanban",
            checked=p.id == route.place.project,
            tone=p.tone,
        )
        for p in projects
    ]
    others = [Item(name, Go(route.at(to)), icon) for name, (to, icon) in OVERVIEWS.items()]
    return [*own, DIVIDER, *others]


def menu_bar(tracker: Tracker) -> Mapping[str, Items]:
    return {
        "File": partial(_file, tracker),
        "Edit": partial(_edit, tracker),
        "View": partial(_view, tracker),
        "Card": partial(card_menu, tracker, tracker.keys),
        "Go": lambda: places(tracker.route, tuple(tracker.store[Project])),
    }


def shortcuts(tracker: Tracker) -> dict[str, Effect | None]:
    """The keys that are in no menu. A menu shows a letter as a capital, and either case works."""
    route, keys = tracker.route, tracker.keys
    found: dict[str, Effect | None] = {"/": Focus("search"), "c": lazily(asking, route, "card")}
    if route.editing:
        found["Escape"] = Go(route.edit(None))
    elif keys:
        found["Escape"] = Go(route.closed())
    if keys:
        found |= {
            key.lower(): lazily(tracker.ask, what, keys) for what, (*_, key) in PROPERTIES.items()
        }
    if len(keys) == 1:
        found |= {key: lazily(tracker.shift, keys[0], *by) for key, by in _SHIFTS.items()}
    return found
