"""Checks of one of the office's tasks. Each plays real episodes, and raises `AssertionError`."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product, takewhile
from operator import eq
from typing import NamedTuple

from pixelgym_env.actions import Click, Drag, Finish, Hover, Input, Point, Typing, Viewport, Wheel
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.conformance.legibility import illegible_in
from pixelgym_env.conformance.rules import require
from pixelgym_env.episode import Episode
from pixelgym_env.planning.office.oracle import Oracle, play
from pixelgym_env.planning.office.progress import Progress, progress_of
from pixelgym_env.task import Draw
from pixelgym_env.tasks.office import expectations
from pixelgym_env.tasks.office.app import Command, Refused, See
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.office.template import Goal, OfficeTask
from pixelgym_env.ui.kit.sketch import Pane
from pixelgym_env.worlds.office import OfficeWorld

VIEWPORTS: tuple[Viewport, ...] = ((1024, 768), (800, 600), (1280, 720), (1920, 1080), (1024, 768))
_KEYS = (
    *("Tab", "Shift+Tab", "Enter", "Escape", " ", "ArrowDown", "ArrowUp", "ArrowRight", "Delete"),
    *("ArrowLeft", "PageDown", "End", "Home", "Backspace", "F2", "Ctrl+A", "Ctrl+C", "Ctrl+X"),
    *("Ctrl+V", "Ctrl+Z", "Ctrl+Y", "Ctrl+F", "Shift+ArrowDown", "Alt+Tab", "Alt+F", "Meta", "a"),
)


class Walk(NamedTuple):
    """The oracle's episode with the desktop actions, which several checks share."""

    goals: list[Command | See]
    stages: list[tuple[int, Episode[OfficeWorld]]]
    """The episode as it was when the oracle turned to each goal, with that goal's index. The index
    `len(goals)` stands for the finish."""
    panes: list[Pane]
    """All that was on the screen."""
    ended: Episode[OfficeWorld]
    last_goal: Command | See | None


@dataclass(frozen=True)
class Trial:
    """A template's task number `index`. Tasks take turns over levels, viewports and the splits in
    which the template occurs."""

    family: OfficeFamily
    template: str
    index: int

    @cached_property
    def task(self) -> OfficeTask:
        splits = self.family.templates[self.template].splits
        split, level = splits[self.index % len(splits)], self.index % 3 + 1
        draw = Draw(self.family.name, self.family.version, split, self.index, None, level)
        return self.family.generate(draw, self.template)

    def start(self, actions: str = "desktop") -> Episode[OfficeWorld]:
        viewport, is_basic = VIEWPORTS[self.index % len(VIEWPORTS)], actions == "basic"
        world = OfficeWorld(lambda _: self.task, NativeBackend(), viewport, is_basic, actions)
        return Episode(world, self.family.step_limit(actions))

    @cached_property
    def walk(self) -> Walk:
        return _walk(self.start())

    def ready(self, goals: Sequence[Goal]) -> Episode[OfficeWorld]:
        """An episode in which the oracle has met some goals, and has yet to finish.

        The goals that they share with the start of the task's own are not played again.
        """
        made, walk = Progress(self.task, goals).goals, self.walk
        shared = len([*takewhile(bool, map(eq, made, walk.goals))])
        passed = [each for at, each in walk.stages[1:] if at <= shared]
        episode = (passed[-1] if passed else walk.stages[0][1]).native_copy()
        oracle = Oracle(episode.world, goals)
        while not isinstance(user_input := oracle.inputs(episode.world.desktop)[0], Finish):
            episode.act(user_input)
            require(not episode.outcome, f"the oracle never reaches {oracle.goal}")
        return episode


def _walk(episode: Episode[OfficeWorld]) -> Walk:
    oracle, stages = Oracle(episode.world), list[tuple[int, Episode[OfficeWorld]]]()
    places = {id(goal): at for at, goal in enumerate(oracle.goals)}
    panes = {id(pane): pane for _, pane in episode.world.desktop.panes}
    while not episode.outcome:
        inputs = oracle.inputs(episode.world.desktop)
        at = places.get(id(oracle.goal), len(oracle.goals))
        if not stages or stages[-1][0] < at:
            stages.append((at, episode.native_copy()))
        for user_input in inputs[: episode.steps_left]:
            episode.act(user_input)
        panes |= {id(pane): pane for _, pane in episode.world.desktop.panes}
    return Walk(oracle.goals, stages, [*panes.values()], episode, oracle.goal)


def check_wins(trial: Trial) -> None:
    """The oracle wins well within the limit with each action set, and every screen is legible."""
    needs = trial.family.templates[trial.template].needs
    require(bool(trial.task.job.goals), "the task has no goal")
    for actions in dict.fromkeys(("desktop", needs)):
        walk = trial.walk if actions == "desktop" else _walk(trial.start(actions))
        for pane in walk.panes:
            require(not (fault := next(illegible_in(pane), "")), fault)
        _require_win(walk.ended, f"the oracle with {actions}, working on {walk.last_goal},")
        left = walk.ended.steps_left
        used, slack = trial.family.step_limit(actions) - left, trial.family.slack
        fault = f"{used} steps with {actions} are over 1/{slack} of the limit"
        require(used * slack <= used + left, fault)


def check_losses(trial: Trial) -> None:
    """Finishing at once, a near miss, and the right result with a side effect each pay 0."""
    task, job = trial.task, trial.task.job
    (episode := trial.ready(())).act(Finish())
    require(episode.outcome == "no_submission", f"finishing at once is {episode.outcome}")
    misses: list[tuple[Sequence[Goal], Finish]] = [(job.near_miss, task.ending)] * bool(
        job.near_miss
    )
    if job.answer and not task.is_impossible:
        misses.append((job.goals, Finish(job.answer.near_miss)))
    require(bool(misses) or task.is_impossible, "the task has no near miss")
    misses.append((job.goals, replace(task.ending, impossible=not task.is_impossible)))
    for goals, ending in misses:
        (episode := trial.ready(goals)).act(ending)
        require(episode.outcome != "success", f"the near miss {goals} with {ending} wins")
    (episode := trial.ready([*job.goals, stray_goal(trial)])).act(task.ending)
    wrong = episode.world.verdicts[0].wrong
    require(any(each.startswith("side effect") for each in wrong), f"a side effect gives {wrong}")


def stray_goal(trial: Trial) -> Goal:
    """A command that changes a record which the task does not speak of."""
    task, dice = trial.task, Dice(trial.index)
    done = progress_of(task).stores[-1]
    for _ in range(50):
        try:
            after = (command := task.apps[task.app].stray(done, dice)).apply(done)
        except Refused:
            continue
        changed = {change[:2] for change in expectations.graded_changes(done, after)}
        spoken_of = {change[:2] for change in done.changes_since(task.store)}
        if changed and changed.isdisjoint(spoken_of | {(p.kind, p.id) for p in task.patterns}):
            return command
    raise AssertionError("the application's `stray` finds nothing to change")


def check_second_route(trial: Trial) -> None:
    """Other commands win, if the template has any, and so do other controls for the same ones."""
    task, episode = trial.task, trial.ready(())
    style = 0 if Oracle(episode.world).style == 2 else 2
    list(play(episode, oracle := Oracle(episode.world, task.job.other_way or None, style=style)))
    _require_win(episode, f"the second route, working on {oracle.goal},")


def check_asked_again(trial: Trial) -> None:
    """The oracle wins when each action comes from a new oracle, on a new copy of the episode."""
    for actions in dict.fromkeys(("desktop", trial.family.templates[trial.template].needs)):
        episode = trial.start(actions)
        while not episode.outcome:
            episode = episode.native_copy()
            episode.act(Oracle(episode.world).inputs(episode.world.desktop)[0])
        _require_win(episode, f"the oracle with {actions}, asked again after every action,")


def check_recovery(trial: Trial, strays: int = 12) -> None:
    """The oracle wins after random reversible actions, made at a random point of its plan."""
    episode, rng = trial.ready(()), random.Random(f"{trial.template} {trial.index}")
    plan, made = trial.walk.ended.world.moves(), list[Input]()
    for user_input in plan[: rng.randrange(len(plan))]:
        episode.act(user_input)
    for _ in range(strays):
        twin, before = episode.native_copy(), episode.world.desktop
        twin.act(user_input := random_input(before, rng))
        if not twin.outcome and _is_reversible(before, twin.world.desktop):
            episode, made = twin, [*made, user_input]
    try:
        list(play(episode, Oracle(episode.world)))
    except ValueError as error:
        raise AssertionError(f"after {made}, {error}") from error
    _require_win(episode, f"after {made}, the oracle")


def _is_reversible(before: Desktop, after: Desktop) -> bool:
    """Undo must take back all that has changed, and the task's own marks must be as they were."""
    if after.store is before.store:
        return True
    asked = {(p.kind, p.id): p.fields for p in after.task.patterns}
    is_undoable = after.undos != before.undos and len(after.undos) + len(after.redos) > 0
    is_final = len(after.undos) < len(before.undos) and len(after.redos) <= len(before.redos)
    touches = any(change[:2] in asked for change in after.store.changes_since(before.store))
    is_quiet = not expectations.graded_changes(before.store, after.store) and not touches
    return not is_final and (is_undoable or is_quiet)


def random_input(desktop: Desktop, rng: random.Random) -> Input:
    """Any gesture, most often on a control of what is in front."""

    def point() -> Point:
        boxes = [
            t.box for layer in desktop.layers[-rng.choice((1, 2, 3, 9)) :] for t in layer.targets
        ]
        box = rng.choice(boxes or [desktop.screen])
        return Point(box.x + rng.randrange(box.w), box.y + rng.randrange(box.h))

    makers: list[Callable[[], Input]] = [
        *[point] * 5,
        *[lambda: rng.choice(_KEYS)] * 3,
        lambda: Click(point(), "right"),
        lambda: Click(point(), count=rng.choice((2, 2, 3))),
        lambda: Click(point(), modifiers=(rng.choice(("Ctrl", "Shift")),)),
        lambda: Drag(point(), point()),
        lambda: Hover(point()),
        lambda: Wheel(point(), rng.randint(-9, 9), rng.choice((0, 0, 4))),
        lambda: Typing(rng.choice(("re", "12\n", "=A1+", "Köln/ \t", "x" * 300))),
    ]
    return rng.choice(makers)()


def _require_win(episode: Episode[OfficeWorld], who: str) -> None:
    wrong = [name for verdict in episode.world.verdicts for name in verdict.wrong]
    require(episode.outcome == "success", f"{who} ends in {episode.outcome} {wrong or ''}")


CHECKS = (check_wins, check_losses, check_second_route)
"""For every task of a sweep."""
SLOW_CHECKS = (check_asked_again, check_recovery)
"""For the first `SLOW_TASKS` of each template."""
SLOW_TASKS = 5


def check_templates(family: OfficeFamily, indices: Iterable[int]) -> int:
    """Check some tasks of every template, and draw their first screens. Returns their number."""
    count = 0
    for (at, index), template in product(enumerate(indices), family.templates):
        trial, count = Trial(family, template, index), count + 1
        try:
            trial.start().frame()
            for check in CHECKS + SLOW_CHECKS * (at < SLOW_TASKS):
                check(trial)
        except Exception as error:
            cause = error if isinstance(error, AssertionError) else repr(error)
            raise AssertionError(f"{template}, task {index}: {cause}") from error
    return count
