"""The oracle's way through Board.

A fact's subject is a `Place`, for what the status bar says; `(Lane, id)`, for a column's head;
`(Card, id)`, for a card on the board or in a list; `(LISTED, id)`, for its status and estimate
in a list; or `(DETAILS, id)`, for an open card.
"""

from collections.abc import Mapping
from typing import Any

from pixelgym_env.tasks.office.app import Aim, Command, Context, OpenRow, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.board import commands, menus
from pixelgym_env.tasks.office.apps.board import detail_commands as changes
from pixelgym_env.tasks.office.apps.board import project_commands as projects
from pixelgym_env.tasks.office.apps.board.actions import Tracker
from pixelgym_env.tasks.office.apps.board.details import DETAILS, EDITED, comment_field
from pixelgym_env.tasks.office.apps.board.dialogs import UNASSIGNED
from pixelgym_env.tasks.office.apps.board.lanes import NEW_CARD, Slot
from pixelgym_env.tasks.office.apps.board.listing import (
    ARCHIVE,
    BOARD,
    EVERYWHERE,
    LIST,
    Filter,
    Place,
)
from pixelgym_env.tasks.office.apps.board.pickers import DUE
from pixelgym_env.tasks.office.apps.board.records import Card, Lane, Project
from pixelgym_env.tasks.office.apps.board.route import CARDS, Asking, Editing, Route
from pixelgym_env.tasks.office.apps.board.table import LISTED
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser, way_to
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.choices import ON
from pixelgym_env.ui.kit.effects import Do, Go
from pixelgym_env.ui.kit.popovers import SEARCH


def way(store: Store, route: Route, context: Context, goal: See | Command) -> list[Step]:
    """A step that a dialog hides is not on offer, so the oracle cancels an unwanted dialog."""
    tracker = Tracker(store, route, context)
    if (editing := tracker.route.editing) and not route.dialog:
        wanted, fills = _typing(goal)
        is_same_card = not isinstance(goal, changes.InCard) or goal.key == route.opened
        typing: list[Step] = [Use(Do(goal), fills)] * (wanted == editing and is_same_card)
        return [*typing, Use(Go(tracker.route.edit(None)))]
    if isinstance(goal, See):
        return _see(tracker, goal.subject)
    if isinstance(goal, commands.OnCards):
        return _on_cards(tracker, goal)
    if isinstance(goal, changes.InCard):
        return _in_card(tracker, route, goal)
    if isinstance(goal, commands.Create):
        return _create(tracker, goal)
    return _on_project(tracker, goal)


def _typing(goal: object) -> tuple[Editing | None, Mapping[str, str]]:
    """The field in place in which a command is given, if any, and what is typed there."""
    match goal:
        case changes.Rename(_, name):
            return Editing("title"), {EDITED: name}
        case changes.Describe(_, text):
            return Editing("description"), {EDITED: text}
        case changes.WriteCheck(_, text, index):
            return Editing("check", index), {EDITED: text}
        case changes.WriteComment(_, text, index) if index != changes.NEW:
            return Editing("comment", index), {EDITED: text}
        case commands.Create(column, name) if goal == commands.Create(column, name):
            return Editing("card", column), {NEW_CARD: name}
    return None, {}


def _closing(tracker: Tracker) -> list[Step]:
    return [Use(Go(tracker.route.closed()))]


def _go(tracker: Tracker, place: Place) -> list[Step]:
    """The steps to a place, with no card open. There are none once it shows."""
    route, now = tracker.route, tracker.place
    if tracker.opened:
        return _closing(tracker)
    if now.project != place.project:
        whole = Place(EVERYWHERE, place.view)
        return [
            Use(Go(route.at(menus.project_place(route, place.project) if place.project else whole)))
        ]
    if now.view != place.view:
        return [Use(Go(route.viewing(place.view)))]
    have, want = now.filter, place.filter
    if have.text not in ("", want.text) or any(
        {*a} - {*b} for a, b in zip(have[1:], want[1:], strict=True)
    ):
        return [Use(Go(route.filtered(Filter())))]
    if have.text != want.text:
        return [Use(Go(route.filtered(have._replace(text=want.text))), {"search": want.text})]
    for part in menus.FILTERS:
        for value in sorted({*getattr(want, part)} - {*getattr(have, part)}):
            after, asking = route.filtered(have.toggling(part, value)), Asking("filter", (), part)
            opening = menus.asking(route, "filter", detail=part)
            return [Use(Go(after.asking(asking))), Use(Go(after)), Use(opening)]
    return []


def _list(tracker: Tracker, keys: tuple[int, ...], view: str = "") -> list[Step]:
    """The steps to a board or a list that holds all of these cards. `view` asks for one of them."""
    cards, now = [tracker.cards[key] for key in keys], tracker.place
    if all(key in tracker.listing.keys.places for key in keys):
        view = view if view and now.view != ARCHIVE else now.view
        if now.project or view != BOARD:
            return _go(tracker, now._replace(view=view))
    homes = {each.project for each in cards}
    project = homes.pop() if len(homes) == 1 else EVERYWHERE
    usual = now.view if now.project == project and now.view == LIST else BOARD
    return _go(tracker, Place(project, ARCHIVE if cards[0].is_archived else view or usual))


def _open(tracker: Tracker, key: int) -> list[Step]:
    if tracker.route.opened == key:
        return []
    if tracker.opened:
        return [Use(tracker.open(key)), *_closing(tracker)]
    return _list(tracker, (key,)) or [Aim((Card, key)) if tracker.is_board else OpenRow(CARDS, key)]


def _see(tracker: Tracker, subject: Any) -> list[Step]:
    if isinstance(subject, Place):
        return _go(tracker, subject)
    kind, key = subject
    if kind == DETAILS:
        return _open(tracker, key)
    if kind is Lane:
        return _go(tracker, Place(tracker.lanes[key].project)) or [Show(subject)]
    return _list(tracker, (key,), LIST * (kind == LISTED)) or [Show((Card, key))]


def _popover(tracker: Tracker, goal: commands.OnCards) -> tuple[str, Mapping[str, str]]:
    """The popover in which a command is given, and what is typed there."""
    match goal:
        case commands.Assign(_, person):
            name = tracker.name_of(person)
            return "assignee", {SEARCH: name} if name and name.isascii() else {}
        case commands.Tag(_, label):
            return "labels", {SEARCH: tracker.labels[label].name}
        case commands.NewLabel(_, name):
            return "labels", {SEARCH: name}
        case commands.SetDue(_, day):
            return "due", {DUE: tracker.formats.date(day) if day else ""}
        case commands.Estimate(_, points):
            return "estimate", {SEARCH: str(points)}
        case commands.Move(_, _, after):
            return "column" if after is None else "position", {}
    return {commands.Prioritize: "priority", commands.Delete: "delete"}.get(type(goal), ""), {}


def _on_cards(tracker: Tracker, goal: commands.OnCards) -> list[Step]:
    keys, key = goal.keys, goal.keys[0]
    what, fills = _popover(tracker, goal)
    is_placing = isinstance(goal, commands.Move) and goal.after is not None
    uses: list[Step] = [Use(Do(goal), fills), *[Use(tracker.ask(what, keys))] * bool(what)]
    if isinstance(goal, commands.Move) and is_placing and tracker.cards[key].column != goal.column:
        # Without a drag, the card first goes to the column, and then to its place there.
        first = commands.Move(keys, goal.column)
        uses = [Use(Do(first)), Use(tracker.ask("column", keys))]
    if tracker.opened:
        return [*uses * (tracker.keys == keys), *_closing(tracker)]
    if steps := _list(tracker, keys, LIST if len(keys) > 1 else BOARD * is_placing):
        return steps
    if not tracker.is_board:
        return uses if tracker.keys == keys else [uses[0], Pick(CARDS, keys)]
    if tracker.keys_with(key) != keys:
        return _closing(tracker)
    # The card's id decides between routes that are equally good, so that episodes show them all.
    if isinstance(goal, commands.Move):
        uses[:0] = _drags(tracker, goal) if key % 4 else []
    elif what and key % 2:
        return [uses[0], Aim((Card, key))]
    return [*uses, Show((Card, key))]


def _drags(tracker: Tracker, goal: commands.Move) -> list[Step]:
    """A card whose place does not matter is dropped near the top of the column."""
    source, held = (Card, goal.keys[0]), tracker.listing.stacks.get(goal.column) or (commands.TOP,)
    after = {None: held[0], commands.BOTTOM: held[-1]}.get(goal.after, goal.after)
    to_head = [Aim(source, to=(Lane, goal.column))] * (goal.after in (None, commands.TOP))
    return [Aim(source, to=Slot(goal.column, after or commands.TOP)), *to_head]


def _in_card(tracker: Tracker, route: Route, goal: changes.InCard) -> list[Step]:
    if steps := _open(tracker, goal.key):
        return steps
    if editing := _typing(goal)[0]:
        return [Use(Go(tracker.route.opening(goal.key).edit(editing)))]
    match goal:
        case changes.WriteComment(key, text):
            return [Use(Do(goal), {comment_field(key): text})]
        case changes.SetLink(key, relation, other, True):
            typed = Use(Do(goal), {SEARCH: tracker.cards[other].code})
            return [typed, Use(Do(goal)), Use(tracker.ask("link", (key,), relation))]
        case changes.Attach(_, files) if isinstance(route.dialog, Chooser):
            folder = tracker.store[File][files[0]].parent
            steps = way_to(tracker.store, route.dialog, tracker.route.asking, folder, files)
            return [Use(Do(goal)), *steps]
        case changes.Attach():
            return [Use(Go(tracker.route.asking(Chooser())))]
    return [Use(Do(goal))]


def _create(tracker: Tracker, goal: commands.Create) -> list[Step]:
    lane = tracker.lanes[goal.column]
    is_quick = _typing(goal)[0] is not None
    if (
        tracker.opened
        or tracker.place.project != lane.project
        or (is_quick and not tracker.is_board)
    ):
        return _go(tracker, Place(lane.project))
    if is_quick:
        return [Use(tracker.add_card(lane.id))]
    fills = {
        "title": goal.name,
        "text": goal.description,
        "column": lane.name,
        "assignee": tracker.name_of(goal.assignee) or UNASSIGNED,
        "priority": goal.priority,
        "estimate": str(goal.estimate or ""),
        DUE: tracker.formats.date(goal.due) if goal.due else "",
    }
    return [Use(Do(goal), fills), Use(menus.asking(tracker.route, "card"))]


def _on_project(tracker: Tracker, goal: Command) -> list[Step]:
    route, do = tracker.route, Use(Do(goal))
    match goal:
        case projects.SaveProject(name, prefix, key):
            fills = {"name": name} if key else {"name": name, "prefix": prefix}
            asking = menus.asking(route, "project", *[key] * bool(key))
            return [Use(Do(goal), fills), Use(asking), *_go(tracker, Place(key or 1))]
        case projects.SaveColumn(project, name, limit, is_done, key):
            fills = {"name": name, "limit": str(limit or ""), "done": ON * is_done}
            asking = menus.asking(route, "lane", *[key] * bool(key))
            return _go(tracker, Place(project)) or [Use(Do(goal), fills), Use(asking)]
    assert isinstance(goal, projects.OnColumn)
    project, drags = tracker.lanes[goal.key].project, list[Step]()
    if isinstance(goal, projects.MoveColumn):
        other = tracker.store[Project][project].columns[goal.index]
        drags.append(Aim((Lane, goal.key), to=(Lane, other)))
    return _go(tracker, Place(project)) or [*drags, do]
