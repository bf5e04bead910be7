"""The commands that change projects and their columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.board.commands import BoardCommand, lane_in, one_line
from pixelgym_env.tasks.office.apps.board.records import (
    PRIORITIES,
    Card,
    Lane,
    Project,
    counted,
    lanes_of,
    stack,
)
from pixelgym_env.tasks.office.apps.board.seeding import TONES
from pixelgym_env.tasks.office.store import Store

MOST_COLUMNS, MOST_PROJECTS, HIGHEST_LIMIT = 12, 8, 999
SORTS: Mapping[str, Callable[[Card], Any]] = {
    "Priority": lambda card: [*PRIORITIES].index(card.priority),
    "Due": lambda card: card.due or date.max,
    "Points": lambda card: card.estimate,
    "Title": lambda card: card.name.casefold(),
    "Key": lambda card: (card.project, card.number),
}
"""What cards can be ordered by, from the most pressing or the least."""


@dataclass(frozen=True)
class SaveColumn(BoardCommand):
    """Change a column, or with no key, add one at the right."""

    project: int
    name: str
    limit: int = 0
    is_done: bool = False
    key: int = 0

    def apply(self, store: Store) -> Store:
        name, project = one_line(self.name, "a name", 30), store[Project][self.project]
        others = [each for each in lanes_of(store, project.id) if each.id != self.key]
        if any(each.name.casefold() == name.casefold() for each in others):
            raise Refused(f'This project already has a column "{name}". Choose another name.')
        if not 0 <= self.limit <= HIGHEST_LIMIT:
            raise Refused(
                f"A limit is a whole number up to {HIGHEST_LIMIT}. Leave it empty for none."
            )
        if len(others) >= MOST_COLUMNS:
            raise Refused(f"A project has at most {MOST_COLUMNS} columns. Delete one first.")
        key = lane_in(store, self.key).id if self.key else store[Lane].new_id()
        columns = project.columns if self.key else (*project.columns, key)
        lane = Lane(key, project.id, name, self.limit, self.is_done)
        return store.put(lane, project._replace(columns=columns))


@dataclass(frozen=True)
class OnColumn(BoardCommand):
    key: int


@dataclass(frozen=True)
class MoveColumn(OnColumn):
    index: int
    """The column's place afterwards, from 0 at the left."""

    def apply(self, store: Store) -> Store:
        project = store[Project][lane_in(store, self.key).project]
        columns = [each for each in project.columns if each != self.key]
        columns.insert(self.index, self.key)
        return store.put(project._replace(columns=tuple(columns)))


@dataclass(frozen=True)
class DeleteColumn(OnColumn):
    def apply(self, store: Store) -> Store:
        lane = lane_in(store, self.key)
        project = store[Project][lane.project]
        if held := stack(store, lane.id):
            raise Refused(f"{lane.name} holds {counted(len(held))}. Empty it first.")
        if len(project.columns) == 1:
            raise Refused("A project needs at least one column.")
        columns = tuple(each for each in project.columns if each != lane.id)
        return store.remove(Lane, [lane.id]).put(project._replace(columns=columns))


@dataclass(frozen=True)
class SortColumn(OnColumn):
    by: str

    def apply(self, store: Store) -> Store:
        cards = [store[Card][key] for key in stack(store, lane_in(store, self.key).id)]
        pairs = zip(sorted(cards, key=SORTS[self.by]), cards, strict=True)
        return store.put(*(card._replace(rank=place.rank) for card, place in pairs))


@dataclass(frozen=True)
class SaveProject(BoardCommand):
    """Rename a project, or with no key, add one with three columns. A prefix never changes."""

    name: str
    prefix: str = ""
    key: int = 0

    def apply(self, store: Store) -> Store:
        name, prefix = one_line(self.name, "a name", 30), self.prefix.strip().upper()
        others = [each for each in store[Project] if each.id != self.key]
        if any(each.name.casefold() == name.casefold() for each in others):
            raise Refused(f'There is already a project "{name}". Choose another name.')
        if self.key:
            return store.update(Project, [self.key], name=name)
        if not re.fullmatch("[A-Z]{2,4}", prefix) or any(p.prefix == prefix for p in others):
            raise Refused("Enter a key of two to four letters that no other project has.")
        if len(others) >= MOST_PROJECTS:
            raise Refused(f"There can be at most {MOST_PROJECTS} projects.")
        key, first = store[Project].new_id(), store[Lane].new_id()
        names = enumerate(("To do", "In progress", "Done"))
        lanes = [Lane(first + at, key, each, 0, each == "Done") for at, each in names]
        columns = tuple(each.id for each in lanes)
        return store.put(*lanes, Project(key, name, prefix, columns, TONES[key % len(TONES)]))
