"""Which of a task's goals comes next, judged from the store and the facts that have been seen."""

from collections.abc import Sequence
from itertools import takewhile

from pixelgym_env.tasks.office.app import Command, Refused, See
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.expectations import graded_changes
from pixelgym_env.tasks.office.store import Store, graded_fields
from pixelgym_env.tasks.office.template import Goal, OfficeTask


class Astray(Exception):
    """The store holds a change that none of the goals makes."""


class Progress:
    def __init__(self, task: OfficeTask, goals: Sequence[Goal]) -> None:
        self.task = task
        self.goals: list[Command | See] = []
        self.stores = [task.store]
        """The store before each goal, and then after the last."""
        for goal in goals:
            store = self.stores[-1]
            self.goals.append(made := goal(store) if callable(goal) else goal)
            try:
                self.stores.append(store if isinstance(made, See) else made.apply(store))
            except Refused as refusal:
                raise ValueError(f"{task.template} has a goal that is refused: {refusal}") from None
        self._asked = {
            (pattern.kind, pattern.id): [
                n for n in pattern.fields if n not in graded_fields(pattern.kind)
            ]
            for pattern in task.patterns
        }
        """The ungraded fields that this task asks about."""
        self._matched: tuple[Store | None, Store, range] = None, task.store, range(0)

    def next_goal(self, desktop: Desktop) -> Command | See | None:
        """Returns None once every goal is met. Raises `Astray`."""
        known, store, matching = self._matched
        if desktop.store is not known:
            matching = self._matching(store := desktop.graded)
            self._matched = desktop.store, store, matching
        for at in range(matching.start, len(self.goals)):
            goal = self.goals[at]
            if isinstance(goal, See):
                if goal not in desktop.seen:
                    return goal
            elif at + 1 not in matching or self._matters(store, goal.apply(store)):
                return goal
        return None

    def facts_before(self, goal: Command | See | None) -> list[See]:
        """The facts on which a goal rests, or with None the finish. Going to look rests on none."""
        earlier = takewhile(lambda each: each is not goal, self.goals)
        return [] if isinstance(goal, See) else [e for e in earlier if isinstance(e, See)]

    def _matching(self, store: Store) -> range:
        """The places of the latest run of `stores` that equal this one.

        Goals that change nothing graded leave the same store, so the run of them is gone through.
        """
        found: list[int] = []
        compared, is_equal = None, False
        for at, each in reversed([*enumerate(self.stores)]):
            if each is not compared:
                compared, is_equal = each, not graded_changes(each, store)
            if is_equal:
                found.append(at)
            elif found:
                break
        if not found:
            raise Astray
        return range(found[-1], found[0] + 1)

    def _matters(self, before: Store, after: Store) -> bool:
        return any(
            getattr(old, name) != getattr(new, name)
            for kind, key, old, new in after.changes_since(before)
            for name in self._asked.get((kind, key), ())
        )


_latest: Progress | None = None


def progress_of(task: OfficeTask) -> Progress:
    """The progress toward a task's own goals. The latest is kept, because an oracle may be asked
    again after every action, and working through a long job's goals takes longer than a step."""
    global _latest
    if not (found := _latest) or found.task is not task:
        _latest = found = Progress(task, task.job.goals)
    return found
