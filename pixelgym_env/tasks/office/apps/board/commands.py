"""The commands that act on whole cards: making, moving, setting a property, and archiving."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import ClassVar

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.board.records import (
    NOBODY,
    PRIORITIES,
    STAFF,
    Card,
    Label,
    Lane,
    Project,
    stack,
)
from pixelgym_env.tasks.office.apps.board.seeding import TONES
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.store import Store

TOP, BOTTOM = 0, -1
"""Places in a column, beside the id of the card to follow."""
MOST_POINTS = 999


@dataclass(frozen=True)
class BoardCommand(Command):
    app: ClassVar[str] = "board"


@dataclass(frozen=True)
class OnCards(BoardCommand):
    keys: tuple[int, ...]
    """In rising order."""

    def cards(self, store: Store) -> list[Card]:
        return [card_in(store, key) for key in self.keys]

    def setting(self, store: Store, **fields: object) -> Store:
        return store.update(Card, [each.id for each in self.cards(store)], **fields)


def card_in(store: Store, key: int) -> Card:
    if not (card := store[Card].get(key)):
        raise Refused("That card has been deleted.")
    return card


def lane_in(store: Store, key: int) -> Lane:
    if not (lane := store[Lane].get(key)):
        raise Refused("That column has been deleted. Choose another.")
    return lane


def one_line(text: str, what: str, most: int) -> str:
    """The text with single spaces. `what` names it in a refusal, as in "a title"."""
    if not (line := " ".join(text.split())):
        raise Refused(f"Enter {what}.")
    if len(line) > most:
        raise Refused(f"That is {len(line)} characters long. Enter {what} of at most {most}.")
    return line


def _codes(store: Store, project: int, count: int) -> list[str]:
    last = max((each.number for each in store[Card] if each.project == project), default=0)
    return [f"{store[Project][project].prefix}-{last + n + 1}" for n in range(count)]


def _ranks(store: Store, others: Sequence[int], at: int, count: int) -> list[int | Fraction]:
    """Rising ranks for cards that go before the card at an index of a column's other cards."""
    ranks = [store[Card][key].rank for key in others[max(at - 1, 0) : at + 1]] or [0]
    if 0 < at < len(others):
        step = Fraction(ranks[1] - ranks[0], count + 1)
        return [ranks[0] + step * (n + 1) for n in range(count)]
    return [ranks[0] + (n + 1 if at else n - count) for n in range(count)]


def _require_points(points: int) -> None:
    if not 0 <= points <= MOST_POINTS:
        raise Refused(f"An estimate is a whole number of points, up to {MOST_POINTS}.")


@dataclass(frozen=True)
class Create(BoardCommand):
    """A new card goes to the bottom of its column."""

    column: int
    name: str
    assignee: int = NOBODY
    priority: str = "Medium"
    due: date | None = None
    estimate: int = 0
    description: str = ""

    def apply(self, store: Store) -> Store:
        lane, name = lane_in(store, self.column), one_line(self.name, "a title", 120)
        _require_points(self.estimate)
        others, [code] = stack(store, lane.id), _codes(store, lane.project, 1)
        [rank] = _ranks(store, others, len(others), 1)
        card = Card(store[Card].new_id(), lane.project, lane.id, name, code, rank, self.assignee)
        card = card._replace(priority=self.priority, due=self.due, estimate=self.estimate)
        return store.put(card._replace(description=self.description.strip()))


@dataclass(frozen=True)
class Duplicate(OnCards):
    """Each copy follows its card, and has neither its comments nor its links."""

    def apply(self, store: Store) -> Store:
        for card in self.cards(store):
            if card.is_archived:
                raise Refused("Restore a card before you duplicate it.")
            others, [code] = stack(store, card.column), _codes(store, card.project, 1)
            [rank] = _ranks(store, others, others.places[card.id] + 1, 1)
            copy = card._replace(id=store[Card].new_id(), name=f"{card.name} (copy)", code=code)
            store = store.put(
                copy._replace(rank=rank, comments=(), links=(), reporter=ME, days_old=0)
            )
        return store


@dataclass(frozen=True)
class Move(OnCards):
    """Put cards into a column, in their present order. In another project they get new keys."""

    column: int
    after: int | None = None
    """`TOP`, `BOTTOM` or a card. With None, the cards that are not yet there go to the bottom."""

    def apply(self, store: Store) -> Store:
        lane, cards, after = lane_in(store, self.column), self.cards(store), self.after
        if any(each.is_archived for each in cards):
            raise Refused("Restore a card before you move it.")
        moving = [each for each in cards if after is not None or each.column != lane.id]
        moving.sort(
            key=lambda c: (c.project, store[Project][c.project].columns.index(c.column), c.rank)
        )
        ids, before = [each.id for each in moving], stack(store, lane.id)
        if after not in (None, TOP, BOTTOM) and after not in before.places:
            raise Refused(f"The card to follow is not in {lane.name}.")
        above = (
            before if after in (None, BOTTOM) else before[: before.places.get(after or 0, -1) + 1]
        )
        moved = set(ids)
        others, at = [k for k in before if k not in moved], sum(k not in moved for k in above)
        if (*others[:at], *ids, *others[at:]) == before:
            return store
        codes = iter(_codes(store, lane.project, len(ids)))
        return store.put(
            *(
                card._replace(
                    project=lane.project,
                    column=lane.id,
                    rank=rank,
                    code=card.code if card.project == lane.project else next(codes),
                )
                for card, rank in zip(moving, _ranks(store, others, at, len(ids)), strict=True)
            )
        )


@dataclass(frozen=True)
class Assign(OnCards):
    person: int

    def apply(self, store: Store) -> Store:
        if self.person not in (NOBODY, *STAFF):
            raise Refused("A card can be assigned only to a colleague.")
        return self.setting(store, assignee=self.person)


@dataclass(frozen=True)
class Prioritize(OnCards):
    priority: str

    def apply(self, store: Store) -> Store:
        if self.priority not in PRIORITIES:
            raise Refused(f"Choose one of the priorities {', '.join(PRIORITIES)}.")
        return self.setting(store, priority=self.priority)


@dataclass(frozen=True)
class SetDue(OnCards):
    day: date | None

    def apply(self, store: Store) -> Store:
        return self.setting(store, due=self.day)


@dataclass(frozen=True)
class Estimate(OnCards):
    points: int

    def apply(self, store: Store) -> Store:
        _require_points(self.points)
        return self.setting(store, estimate=self.points)


@dataclass(frozen=True)
class Tag(OnCards):
    label: int
    on: bool = True

    def apply(self, store: Store) -> Store:
        if self.label not in store[Label]:
            raise Refused("That label no longer exists.")
        new = {self.label} if self.on else set()
        return store.put(
            *(
                each._replace(labels=tuple(sorted({*each.labels} - {self.label} | new)))
                for each in self.cards(store)
            )
        )


@dataclass(frozen=True)
class NewLabel(OnCards):
    """Make a label, and give it to the cards."""

    name: str

    def apply(self, store: Store) -> Store:
        name, key = one_line(self.name, "a label's name", 24), store[Label].new_id()
        if any(each.name.casefold() == name.casefold() for each in store[Label]):
            raise Refused(f'There is already a label "{name}". Choose it from the list.')
        return Tag(self.keys, key).apply(store.put(Label(key, name, TONES[key % len(TONES)])))


@dataclass(frozen=True)
class Archive(OnCards):
    def apply(self, store: Store) -> Store:
        return self.setting(store, is_archived=True)


@dataclass(frozen=True)
class Restore(OnCards):
    """A card returns to the bottom of its column, or of the first if its own has been deleted."""

    def apply(self, store: Store) -> Store:
        for card in (each for each in self.cards(store) if each.is_archived):
            columns = store[Project][card.project].columns
            others = stack(store, column := card.column if card.column in columns else columns[0])
            [rank] = _ranks(store, others, len(others), 1)
            store = store.put(card._replace(is_archived=False, column=column, rank=rank))
        return store


@dataclass(frozen=True)
class Delete(OnCards):
    def apply(self, store: Store) -> Store:
        if not all(each.is_archived for each in self.cards(store)):
            raise Refused("Archive a card before you delete it.")
        return store.remove(Card, self.keys)


def stray(store: Store, dice: Dice) -> Command:
    card = dice.choice([each for each in store[Card] if not each.is_archived])
    return Prioritize((card.id,), "Low" if card.priority != "Low" else "High")
