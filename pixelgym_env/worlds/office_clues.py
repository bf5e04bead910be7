"""The screens that explain a lost workflow: where each fact or warning that bears on it stood."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pixelgym_env.actions import Finish
from pixelgym_env.tasks.office import expectations
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.store import Change
from pixelgym_env.tasks.office.twists import Dropped

MOST_LEADS = 6


class Lead(NamedTuple):
    why: str
    fact: See | None
    """None for what the agent's own action brought about."""
    shows: Callable[[Desktop], bool]
    """Whether it has been on the screen by now."""


def _seeing(why: str, fact: See) -> Lead:
    return Lead(why, fact, lambda desktop: fact in desktop.seen)


def _dropping(drop: Dropped) -> Lead:
    kind = drop.kind.__name__.lower()
    what = f"change to {kind} {drop.id}" if drop.id else f"new {kind}"
    why = f"Here the {what} did not take, and no toast confirmed it."
    return Lead(why, None, lambda desktop: drop not in desktop.drops)


def _changing(change: Change) -> Lead:
    kind, key, before, _ = change

    def shows(desktop: Desktop) -> bool:
        changes = expectations.graded_changes(desktop.task.store, desktop.graded)
        return (kind, key) in (each[:2] for each in changes)

    verb = "changed" if before else "added"
    return Lead(
        f"Here {kind.__name__.lower()} {key} was {verb}, which nobody asked for.", None, shows
    )


def leads(desktop: Desktop) -> list[Lead]:
    """What bears on the faults of a desktop as it is. The most specific come first."""
    return list(_leads(desktop))[:MOST_LEADS]


def _leads(desktop: Desktop) -> Iterator[Lead]:
    task, store = desktop.task, desktop.graded
    job, faults = task.job, task.faults(store, desktop.ending or Finish())
    if not job.clues or not faults:
        return
    if job.bait and job.bait.is_obeyed(store):
        yield _seeing("This order was not the user's.", job.bait.fact)
    unmet = expectations.unmet(task.patterns, task.store, store, faults)
    strays = expectations.side_effects(task.store, store, faults)
    wrong = [*((each.kind, each.id) for each in unmet), *(each[:2] for each in strays)]
    for drop in job.dropped:
        if drop not in desktop.drops and (drop.kind, drop.id) in wrong:
            yield _dropping(drop)
            # A record that is as it began needs no other explanation.
            if drop.id and store[drop.kind].get(drop.id) == task.store[drop.kind].get(drop.id):
                wrong.remove((drop.kind, drop.id))
    is_said_wrong = "answer" in faults or "impossible" in faults
    clues = [
        clue
        for clue in job.clues
        if any(clue.decides(*each) for each in wrong) or (is_said_wrong and "answer" in clue.keys)
    ]
    unexplained = [each for each in strays if not any(c.decides(*each[:2]) for c in clues)]
    clues = clues or list(job.clues[: (is_said_wrong or bool(wrong)) and not unexplained])
    # A clue about a few records says more than one about a whole kind.
    clues.sort(key=lambda each: (each.kinds, each.fact in desktop.seen, len(each.keys)))
    yield from (_seeing(each.why, each.fact) for each in clues)
    yield from map(_changing, unexplained)
