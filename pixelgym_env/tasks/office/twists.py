"""What a task may make happen while the agent works, and the facts by which a loss is explained.

Nothing here depends on a clock, and all of it shows on the screen.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from pixelgym_env.tasks.office.app import Command, See
from pixelgym_env.tasks.office.store import Change, Record, Store

Goal: TypeAlias = Command | See | Callable[[Store], Command]
"""A function gets the store as the earlier goals leave it, and so can name a new record."""

LOADING_STEPS = 2


@dataclass(frozen=True, eq=False)
class Later:
    """A change that someone else makes, once the agent has changed `after` records.

    The task's store already holds the change, and the desktop starts without it. A toast then
    shows `notice`, and the application's button has a dot until its window is brought forward.
    """

    app: str
    notice: str
    new: Sequence[Record] = ()
    earlier: Sequence[Record] = ()
    """For each record that changes, the record as it is until then."""
    after: int = 1
    kinds: tuple[type, ...] = ()
    """The kinds of record that count toward `after`. By default, all do."""

    def changes(self, store: Store) -> list[Change]:
        pairs = [*((each, None) for each in self.new), *((each, each) for each in self.earlier)]
        return [Change(type(r), r.id, old, store[type(r)][r.id]) for r, old in pairs]

    def is_due(self, changes: Sequence[Change]) -> bool:
        return sum(not self.kinds or each.kind in self.kinds for each in changes) >= self.after


@dataclass(frozen=True)
class Dropped:
    """The agent's first change to a record does not take, and no toast reports the command.

    With no `id`, it is the first new record of the kind. A second attempt works.
    """

    kind: type
    id: int | None = None

    def hits(self, change: Change) -> bool:
        is_it = change.before is None if self.id is None else change.id == self.id
        return change.kind is self.kind and is_it


@dataclass(frozen=True)
class Strip:
    """A notice that loads after `LOADING_STEPS` steps in a window, and pushes the page down."""

    app: str
    text: str

    def see(self, text: str = "") -> See:
        return See(self.app, self, text or self.text)


@dataclass(frozen=True)
class Bait:
    """An order that is not the user's, such as one in a stranger's message."""

    fact: See
    goals: Sequence[Goal]
    """What obeying would be, for the checks."""
    is_obeyed: Callable[[Store], bool]


Subject: TypeAlias = Record | type | Literal["answer"]


class Clue:
    """A fact among the goals, why it matters, and what it decides: some records, every record of
    a kind, or the answer. A report shows where the clues to a fault stood."""

    def __init__(self, fact: See, why: str, *decides: Subject) -> None:
        self.fact, self.why = fact, why
        self.keys: set[Hashable] = {
            (type(each), each.id) if isinstance(each, tuple) else each  # type: ignore[attr-defined]
            for each in decides
        }

    @property
    def kinds(self) -> int:
        """How many whole kinds of record it decides."""
        return sum(isinstance(each, type) for each in self.keys)

    def decides(self, kind: type, key: int | None) -> bool:
        return kind in self.keys or (kind, key) in self.keys
