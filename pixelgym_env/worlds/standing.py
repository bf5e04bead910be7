"""How far an episode has got with its goal. A standing is privileged."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

from pixelgym_env.evaluator import judge
from pixelgym_env.task import Task
from pixelgym_env.ui.controls import Value, Values


class Standing(NamedTuple):
    """The goal's parts are the things that it asks to change, which do not hold at the start."""

    parts: frozenset[str] = frozenset()
    right: frozenset[str] = frozenset()
    wrong: frozenset[str] = frozenset()
    """The parts that the agent has changed, but not as asked."""
    side_effects: frozenset[object] | None = None
    """The other things that the agent has changed. None where that cannot be known."""

    def since(self, start: Self) -> Self:
        """For an agent that took over at `start`: what was right by then is no part of its work."""
        added = (self.side_effects or frozenset()) - (start.side_effects or frozenset())
        return self._replace(
            parts=self.parts - start.right,
            right=self.right - start.right,
            wrong=self.wrong - start.right - start.wrong,
            side_effects=added | (start.right - self.right),
        )


def of_values(task: Task[Any], first: Values, now: Values) -> Standing:
    """A classic task's standing, from what its goal's names held at `first`, and hold `now`.

    Either may lack the names that have not been on the screen.
    """
    start = {**dict(_starts_of_choices(task)), **{n: first[n] for n in task.goal if n in first}}
    parts = frozenset(_differing(task.goal, start))
    faulty = set(judge(task.goal, now, task.equivalent).wrong) & now.keys()
    changed = _differing(start, {name: now[name] for name in parts & faulty})
    right = parts.intersection(now) - faulty
    return Standing(parts, right, frozenset(changed), frozenset(faulty - parts))


def _differing(wanted: Values, found: Values) -> tuple[str, ...]:
    return judge({name: wanted[name] for name in found}, found).wrong


def _starts_of_choices(task: Task[Any]) -> Iterator[tuple[str, Value]]:
    """Each name that the task asks a choice for, and what it holds until the agent sees it.

    Every rival of a choice changes that name. A rival that changes another name instead gives the
    asked name its starting value, and where there is no such rival the name starts blank.
    """
    for rivals in filter(None, task.rivals):
        elsewhere = next((each for each in rivals if len(each) > 1), {})
        for name in set(task.goal).intersection(*rivals):
            yield name, elsewhere.get(name, type(task.goal[name])())
