"""Where a Board window is, and what is open in it."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from pixelgym_env.tasks.office.apps.board.listing import BOARD, EVERYWHERE, Filter, Order, Place
from pixelgym_env.tasks.office.apps.board.records import Card, Label, Lane, Project
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.selection import Selection

SIDEBAR, TABS, RAIL = range(3)
"""The layouts, by where the projects are. A card opens in a dialog, a side panel or a page."""
CARDS = "cards"
"""The id of the control that holds the cards: the board, or the list."""


@dataclass(frozen=True)
class Asking:
    """A popover or a dialog. Two that differ only in their anchors are the same to the oracle."""

    what: str
    keys: tuple[int, ...] = ()
    """The cards, the column, the project or the file that it is about."""
    detail: str = ""
    """The relation of a new link, or the part of the filter."""
    anchor: str = field(default="", compare=False)


class Editing(NamedTuple):
    """A field that is open in place: a `title`, a `description`, a `check` or a `comment` with its
    index, or a new `card` with its column."""

    what: str
    at: int = 0


Modal: TypeAlias = Asking | Chooser
"""A `Chooser` stands for the dialog that attaches files to the open card."""


class Route(NamedTuple):
    place: Place
    order: Order = Order()
    selection: Selection = Selection()
    opened: int | None = None
    editing: Editing | None = None
    dialog: Modal | None = None

    def at(self, place: Place) -> "Route":
        return Route(place, self.order)

    def viewing(self, view: str) -> "Route":
        """Another view of the same project. The board and the list share their filter."""
        project, before, wanted = self.place
        is_kept = "archive" not in (view, before)
        return self.at(Place(project, view, wanted if is_kept else Filter()))

    def filtered(self, wanted: Filter) -> "Route":
        return self.at(self.place._replace(filter=wanted))

    def selecting(self, selection: Selection) -> "Route":
        return Route(self.place, self.order, selection)

    def opening(self, key: int) -> "Route":
        return Route(self.place, self.order, Selection.of([key]), key)

    def closed(self) -> "Route":
        return self.selecting(Selection(cursor=self.selection.cursor))

    def edit(self, editing: Editing | None) -> "Route":
        return self._replace(editing=editing, dialog=None)

    def asking(self, dialog: Modal | None) -> "Route":
        return self._replace(dialog=dialog)


def home(store: Store, layout: int) -> Route:
    return Route(Place(1))


def existing(store: Store, route: Route) -> Route:
    """The route without whatever Undo has removed from the store."""
    project, _, wanted = route.place
    if project != EVERYWHERE and project not in store[Project]:
        return Route(Place(1), route.order)
    if wanted.label or wanted.column:
        label = tuple(key for key in wanted.label if key in store[Label])
        column = tuple(key for key in wanted.column if key in store[Lane])
        place = route.place._replace(filter=wanted._replace(label=label, column=column))
        route = route._replace(place=place)
    if route.opened is not None and route.opened not in store[Card]:
        return route.closed()
    return route


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    """A board of exactly that many cards, made of copies of the first project's."""
    cards, project = store[Card], store[Project][1]
    models, first = [c for c in cards if c.project == 1 and not c.is_archived], cards.new_id()
    copies = (
        models[n % len(models)]._replace(
            id=first + n, code=f"{project.prefix}-{1000 + n}", rank=n, links=()
        )
        for n in range(rows)
    )
    return store.remove(Card, [each.id for each in models]).put(*copies), Route(Place(1, BOARD))
