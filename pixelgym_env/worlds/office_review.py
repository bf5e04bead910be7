"""What an office episode has changed, and why it is lost. `docs/runs.md` lists the causes."""

from pixelgym_env.actions import Finish
from pixelgym_env.tasks.office import expectations
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern
from pixelgym_env.tasks.office.store import Change, Store
from pixelgym_env.tasks.office.template import OfficeTask
from pixelgym_env.worlds.task_world import Review


def review(task: OfficeTask, store: Store, ending: Finish | None, has_acted: bool) -> Review:
    """`ending` is None if the agent has not finished. `has_acted` leaves out waits and `finish`."""
    verdict = task.judge(store, ending or Finish())
    faults = task.faults(store, ending or Finish())
    obeyed = task.job.bait.is_obeyed(store) if task.job.bait else None
    if obeyed:
        cause = "obeyed_bait"
    elif not ending:
        cause = "out_of_steps" if faults else "never_finished"
    elif not (has_acted or (task.job.answer and ending.answer) or ending.impossible):
        cause = "finished_at_once"
    else:
        cause = _first_fault(task, store, ending, faults)
    is_won = ending and verdict.success
    changes = dict(verdict.submitted)
    about = task.template, list(task.tags), task.is_held_out, task.needed_apps
    return Review(*about, changes, faults, None if is_won else cause, obeyed)


def _first_fault(task: OfficeTask, store: Store, ending: Finish, faults: list[str]) -> str:
    if "impossible" in faults:
        return "missed_impossible" if task.is_impossible else "called_impossible"
    unmet = expectations.unmet(task.patterns, task.store, store, faults)
    changes = expectations.graded_changes(task.store, store)
    strays = expectations.side_effects(task.store, store, faults)
    # A new record of the kind that is missing is a wrong attempt at it, and not a side effect.
    wanted = {each.kind for each in unmet if isinstance(each, Added)}
    if any(each.before or each.kind not in wanted for each in strays):
        return "side_effect"
    if strays or any(_is_wrong(change, each, store) for each in unmet for change in changes):
        return "wrong_change"
    if unmet:
        return "unfinished_change"
    return "wrong_answer" if ending.answer else "no_answer"


def _is_wrong(change: Change, pattern: Pattern, store: Store) -> bool:
    """Whether a change gave a field that the pattern asks about some other value."""
    if (change.kind, change.id) != (pattern.kind, pattern.id) or not change.after:
        return False
    touched = {name: pattern.fields[name] for name in change.fields() if name in pattern.fields}
    return not Changed(change.kind, change.id, **touched).fits(change.after, store)
