"""What a window shows of the store, and the effects that its controls share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pixelgym_env.tasks.office.app import Command, Context
from pixelgym_env.tasks.office.apps.board import commands
from pixelgym_env.tasks.office.apps.board.listing import BOARD, is_overdue, listing_of
from pixelgym_env.tasks.office.apps.board.records import (
    Card,
    Label,
    Lane,
    Project,
    counted,
    stack,
)
from pixelgym_env.tasks.office.apps.board.route import Asking, Editing, Route, existing
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go


@dataclass(frozen=True)
class Dragged:
    """Cards that are being dragged."""

    keys: tuple[int, ...]


def lazily(make: Callable[..., Effect | None], *arguments: object) -> Effect:
    """An effect that is made only when it is used."""
    return Given(lambda _: make(*arguments))


class Tracker:
    """A window's view of the store. `route` has no dialog, and is where a dialog returns to."""

    def __init__(self, store: Store, route: Route, context: Context) -> None:
        self.store, self.context, self.layout = store, context, context.layout
        self.route = route = existing(store, route).asking(None)
        self.place, self.listing = route.place, listing_of(store, route.place, route.order)
        self.cards, self.lanes, self.labels = store[Card], store[Lane], store[Label]
        self.people, self.formats, self.today = store[Person], formats(store), store.now.date()
        self.project = store[Project].get(route.place.project)
        self.is_board = route.place.view == BOARD
        self.opened = self.cards.get(route.opened)
        self.keys = (self.opened.id,) if self.opened else route.selection.among(self.listing.keys)
        """The cards that the menu bar and the shortcuts act on."""

    def keys_with(self, key: int) -> tuple[int, ...]:
        """What a gesture on a card acts on: the selection, if the card is part of it."""
        return self.keys if key in self.keys else (key,)

    def name_of(self, person: int) -> str:
        return self.people[person].name if person else ""

    def status_of(self, card: Card) -> str:
        return lane.name if (lane := self.lanes.get(card.column)) else "No column"

    def is_finished(self, card: Card) -> bool:
        return bool((lane := self.lanes.get(card.column)) and lane.is_done)

    def is_late(self, card: Card) -> bool:
        return is_overdue(card, self.today, self.is_finished(card))

    def scope(self, keys: Sequence[int]) -> str:
        return self.cards[keys[0]].code if len(keys) == 1 else counted(len(keys))

    def ask(self, what: str, keys: tuple[int, ...], detail: str = "", anchor: str = "") -> Effect:
        return Go(self.route.edit(None).asking(Asking(what, keys, detail, anchor)))

    def edit(self, key: int, what: str, index: int = 0) -> Effect:
        return Go(self.route.opening(key).edit(Editing(what, index)))

    def add_card(self, column: int) -> Effect:
        return Go(self.route.closed().edit(Editing("card", column)))

    def open(self, key: int) -> Effect:
        return Go(self.route.opening(key))

    def do(self, command: Command, say: str = "") -> Effect:
        """Do a command, and close any dialog or field."""
        return Do(command, self.route.edit(None), say)

    def move(self, keys: tuple[int, ...], column: int, after: int | None = None) -> Effect:
        lane, is_away = (
            self.lanes[column],
            self.lanes[column].project != self.cards[keys[0]].project,
        )
        name = self.store[Project][lane.project].name if is_away else lane.name
        is_seen = self.is_board and not is_away
        say = "" if is_seen else f"Moved {self.scope(keys)} to {name}"
        return self.do(commands.Move(keys, column, after), say)

    def shift(self, key: int, across: int, down: int) -> Effect | None:
        """Move a card by one column, or past one of the cards that show in its column."""
        card = self.cards[key]
        if card.is_archived:
            return None
        if across:
            columns = self.store[Project][card.project].columns
            to = columns.index(card.column) + across
            return self.move((key,), columns[to]) if 0 <= to < len(columns) else None
        shown = self.listing.stacks.get(card.column)
        shown = shown if shown and key in shown.places else stack(self.store, card.column)
        if not 0 <= (to := shown.places[key] + down) < len(shown):
            return None
        after = shown[to] if down > 0 else shown[to - 1] if to else commands.TOP
        return self.move((key,), card.column, after)

    def leaving(self, command: commands.OnCards, verb: str) -> Effect:
        """Do a command that takes its cards out of the present list."""
        return Do(command, self.route.closed(), f"{verb} {self.scope(command.keys)}")

    def dropping(self, column: int, after: int | None) -> Callable[[object], Effect | None]:
        return partial(self._dropped, column, after)

    def _dropped(self, column: int, after: int | None, load: object) -> Effect | None:
        return self.move(load.keys, column, after) if isinstance(load, Dragged) else None
