"""Which cards a window lists, and in what order."""

from collections.abc import Mapping
from datetime import date
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.board.project_commands import SORTS
from pixelgym_env.tasks.office.apps.board.records import STAFF, Card, Lane, Project, stacks
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.popovers import folded
from pixelgym_env.ui.kit.selection import Keys

BOARD, LIST, ARCHIVE = "board", "list", "archive"
EVERYWHERE = 0
"""In place of a project: all of them. There is no board of all projects."""
DUE_FILTERS = ("Overdue", "Due in the next 7 days", "Has a due date", "No due date")
_READS = "project column rank is_archived name code assignee labels priority due estimate"


class Filter(NamedTuple):
    """A card must hold every word, and for each other part that is set, one of its values."""

    text: str = ""
    assignee: tuple[int, ...] = ()
    label: tuple[int, ...] = ()
    priority: tuple[str, ...] = ()
    column: tuple[int, ...] = ()
    due: tuple[str, ...] = ()

    def toggling(self, part: str, value: object) -> "Filter":
        changes: dict[str, Any] = {part: tuple(sorted({*getattr(self, part)} ^ {value}))}
        return self._replace(**changes)


class Place(NamedTuple):
    """What is listed. It is also the subject of what the status bar says."""

    project: int
    view: str = BOARD
    filter: Filter = Filter()


class Order(NamedTuple):
    by: str = "Status"
    is_falling: bool = False


class Listing(NamedTuple):
    keys: Keys
    """In the list's order."""
    stacks: Mapping[int, Keys]
    """For a board: the listed cards of each column that has any, from the top."""


def is_overdue(card: Card, today: date, is_finished: bool) -> bool:
    return card.due is not None and card.due < today and not is_finished


def listing_of(store: Store, place: Place, order: Order) -> Listing:
    columns = tuple(key for each in store[Project] for key in each.columns)
    finished = tuple(each.id for each in store[Lane] if each.is_done)
    order, people = Order() if place.view == BOARD else order, store[Person]
    by_name = sorted(STAFF, key=lambda k: folded(people[k].name)) if order.by == "Assignee" else ()
    arguments = place, order, store.now.date(), columns, finished, tuple(by_name)
    return store[Card].query(_listing, _READS, *arguments)


def _listing(
    cards: Table[Card],
    place: Place,
    order: Order,
    today: date,
    columns: tuple[int, ...],
    finished: tuple[int, ...],
    people: tuple[int, ...],
) -> Listing:
    project, is_archive, wanted = place.project, place.view == ARCHIVE, place.filter
    found = [c for c in cards if c.is_archived == is_archive and project in (EVERYWHERE, c.project)]
    if any(wanted):
        words = folded(wanted.text).replace('"', " ").split()
        found = [c for c in found if _passes(c, wanted, words, today, c.column in finished)]
    places = {key: at for at, key in enumerate(people or columns)}
    sorts = {
        "Status": lambda card: (places.get(card.column, -1), card.rank),
        "Assignee": lambda card: places.get(card.assignee, len(places)),
        **SORTS,
    }
    keys = Keys([c.id for c in sorted(found, key=sorts[order.by], reverse=order.is_falling)])
    whole = stacks(cards, project) if place.view == BOARD else {}
    if any(wanted):
        whole = {at: Keys(k for k in held if k in keys.places) for at, held in whole.items()}
    return Listing(keys, whole)


def _passes(card: Card, wanted: Filter, words: list[str], today: date, is_finished: bool) -> bool:
    due, text = card.due, folded(card.full_name) if words else ""
    states = (
        is_overdue(card, today, is_finished),
        due and 0 <= (due - today).days <= 7,
        due,
        not due,
    )
    return (
        all(word in text for word in words)
        and (not wanted.assignee or card.assignee in wanted.assignee)
        and (not wanted.label or any(each in wanted.label for each in card.labels))
        and (not wanted.priority or card.priority in wanted.priority)
        and (not wanted.column or card.column in wanted.column)
        and (not wanted.due or any(states[DUE_FILTERS.index(each)] for each in wanted.due))
    )
