"""Checks that name an office author's mistake, before it fails as a lost episode or not at all."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from pixelgym_env.conformance.office import Trial
from pixelgym_env.conformance.rules import require
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.planning.office.progress import Progress
from pixelgym_env.tasks.office import expectations
from pixelgym_env.tasks.office.app import App, Command, Refused, See
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Goal, Job, OfficeTask
from pixelgym_env.ui.kit.effects import Do


def check_authoring(family: OfficeFamily, indices: Iterable[int]) -> None:
    """Raise an `AssertionError` with the first mistake's template, cause and remedy."""
    for index, template in product(indices, family.templates):
        trial = Trial(family, template, index)
        try:
            for check in (_check_goals, _check_repeats, _check_ending, _check_undo):
                check(trial)
        except Exception as error:
            cause = error if isinstance(error, AssertionError) else repr(error)
            raise AssertionError(f"{template}, task {index}: {cause}") from error


def _check_goals(trial: Trial) -> None:
    job = trial.task.job
    require(isinstance(job, Job), f"the template returned {job!r:.60}; return a `Job`")
    for goals in (job.near_miss, job.other_way, [*job.goals, *_stray(trial.task)]):
        _store_after(trial.task, goals)


def _store_after(task: OfficeTask, goals: Sequence[Goal]) -> Store:
    store = task.store
    for goal in goals:
        if isinstance(made := goal(store) if callable(goal) else goal, See):
            continue
        for name, value in vars(made).items():
            require(not isinstance(value, list), f"{made} has a list as `{name}`; use a tuple")
        # The oracle reports a goal that is refused.
        with suppress(Refused):
            store = made.apply(store)
        require(
            isinstance(store, Store),
            f"`{type(made).__name__}.apply` returned {store!r:.60}; a store is immutable, so "
            "return the new one, as in `return store.update(...)`",
        )
    return store


def _stray(task: OfficeTask) -> list[Command]:
    """A further command to follow the task's goals, unless the application refuses it."""
    done = _store_after(task, task.job.goals)
    try:
        (command := task.apps[task.app].stray(done, Dice(task.seed))).apply(done)
    except Refused:
        return []
    return [command]


def _check_repeats(trial: Trial) -> None:
    for (part, first), (_, second) in zip(_parts(trial), _parts(replace(trial)), strict=True):
        require(
            first == second,
            f"one seed gave two tasks, which differ in their {part}; make every choice with the "
            "dice, as in `case.dice.sample`, and never with `random` or the clock",
        )


def _parts(trial: Trial) -> Iterator[tuple[str, object]]:
    task = trial.task
    for kind in task.apps[task.app].seeders:
        yield f"{kind.__name__} records", [*task.store[kind]]
    yield "instruction", task.instruction
    yield "goals", Progress(task, task.job.goals).goals
    yield "expected result", task.goal
    yield "near miss", Progress(task, task.job.near_miss).goals
    yield "first frame", trial.start().frame().tobytes()


def _check_ending(trial: Trial) -> None:
    """Explain why the oracle loses, if the commands or the changes show the reason."""
    task, walk = trial.task, trial.walk
    if walk.ended.outcome == "success":
        return
    if isinstance(goal := walk.last_goal, Command):
        effects = (control.press for pane in walk.panes for control in pane.controls)
        alike = [e.command for e in effects if isinstance(e, Do) and type(e.command) is type(goal)]
        if alike and goal not in alike:
            raise AssertionError(
                f"the goal is {goal}, but the page offers {alike[-1]}; make the two equal, with "
                "tuples in place of lists, and keys in rising order"
            )
    elif walk.ended.world.verdicts:
        end = walk.ended.world.desktop.store
        wrong = expectations.faults(task.patterns, task.store, end)
        expected = expectations.expected_text(task.patterns, task.store)
        found = expectations.actual_text(task.patterns, task.store, end)
        require(
            not wrong,
            f"`expect` does not hold after the goals ({', '.join(wrong)}): expected "
            f"{_listed(expected)}, but found {_listed(found)}; correct `expect` or the command",
        )


def _listed(changes: dict[str, str]) -> str:
    return " and ".join(f"{name} [{text}]" for name, text in changes.items()) or "no change"


def _check_undo(trial: Trial) -> None:
    """The oracle takes back the first change that can be undone in a new application."""
    if not isinstance(trial.family.app, App):
        return
    task, episode = trial.task, trial.start(trial.family.templates[trial.template].needs)
    world = episode.world
    oracle = Oracle(world, [*task.job.goals, *_stray(task)])
    while not (
        world.desktop.undos
        and world.desktop.undos[-1].app == task.app
        and expectations.graded_changes(task.store, world.desktop.store)
    ):
        if episode.outcome:
            return
        episode.act(oracle.inputs(world.desktop)[0])
    undoer = Oracle(world, ())
    # The oracle raises `ValueError` once it has looked everywhere for Undo.
    with suppress(ValueError):
        while not (episode.outcome or world.desktop.redos):
            episode.act(undoer.inputs(world.desktop)[0])
    require(
        world.desktop.redos,
        f"the oracle cannot undo {oracle.goal}, so it could not mend a mistake; give the page "
        '`menus={"Edit": [Item("Undo", Undo(), keys="Ctrl+Z")]}`',
    )
