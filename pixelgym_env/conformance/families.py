"""What every task family must do. Episodes are played natively, without drawing frames."""

import random
import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from pixelgym_env.actions import BASIC, Input, Viewport
from pixelgym_env.conformance import authoring, declarations, office, screens
from pixelgym_env.conformance.rules import require
from pixelgym_env.conformance.sequences import random_action
from pixelgym_env.episode import Episode
from pixelgym_env.planning.rehearsal import rehearse
from pixelgym_env.task import SPLITS, Draw, Family
from pixelgym_env.tasks.catalog import FAMILIES, NAME
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.ui.controls import Values
from pixelgym_env.worlds.program import ProgramWorld

VIEWPORTS: tuple[Viewport, ...] = ((1024, 768), (800, 600), (1000, 740), (1920, 1080))
"""The default, the smallest, the smallest on which text keeps its full size, and the largest."""
_RANDOM_STEPS = 20


def check_family(family: str | Family | OfficeFamily, seeds: Iterable[int] = range(10)) -> int:
    """Check a family, or an installed one by name. Returns the number of tasks that it checked.

    Each seed is tried in every split and difficulty. In an office family, each is one task of every
    template, and the tasks take turns over splits and levels.
    Raises `AssertionError` at the first fault.
    """
    if isinstance(family, str):
        require(
            family in FAMILIES, f"{family!r} is not installed; use one of {', '.join(FAMILIES)}"
        )
        found = FAMILIES[family]
        family = found if isinstance(found, OfficeFamily) else FAMILIES.program(family)
    require(re.fullmatch(NAME, family.name), f"name it like my-task, not {family.name!r}")
    if isinstance(family, OfficeFamily):
        authoring.check_authoring(family, indices := list(seeds))
        return office.check_templates(family, indices)
    require(family.max_steps > 0, "`max_steps` must be at least 1")
    count = 0
    for count, draw in enumerate(draws(family, seeds), 1):
        try:
            check_task(family, draw, VIEWPORTS[(count + draw.seed) % len(VIEWPORTS)])
        except (AssertionError, ValueError) as error:
            raise AssertionError(f"{draw}: {error}") from error
    return count


def draws(family: Family, seeds: Iterable[int]) -> Iterator[Draw]:
    for seed, split, difficulty in product(seeds, SPLITS, (1, 2, 3)):
        keep_facts = (seed // len(VIEWPORTS) + difficulty) % 2 == 0
        yield Draw(family.name, family.version, split, seed, None, difficulty, keep_facts)


def start(family: Family, draw: Draw, viewport: Viewport = VIEWPORTS[0]) -> Episode[ProgramWorld]:
    return Episode(ProgramWorld.of(family.generate(draw), viewport), family.max_steps)


def check_task(family: Family, draw: Draw, viewport: Viewport) -> None:
    """Check one task of a family, at one viewport."""
    watched = declarations.guarded(family.generate(draw))
    rehearse(Episode(ProgramWorld.of(watched, viewport), family.max_steps), watched.goal)

    fresh, rng = start(family, draw, viewport), random.Random(repr(draw))
    task, again = fresh.world.task, start(family, draw, viewport)
    same = (again.world.task.goal, again.world.page.items) == (task.goal, fresh.world.page.items)
    require(same, "the same seed gave two tasks")

    plan, won = rehearse(fresh, task.goal)
    require(won.outcome == "success", f"the solution ends in {won.outcome}, at {viewport}")
    _check_screens(again, plan)

    idle = start(family, draw, viewport)
    _play(idle, [None] * family.max_steps)
    require(
        idle.outcome == "out_of_steps" and not idle.world.verdicts,
        "doing nothing submitted something",
    )

    strayed = start(family, draw, viewport)
    for _ in range(_RANDOM_STEPS):
        ahead = strayed.native_copy()
        ahead.act(BASIC.to_input(random_action(ahead.world.page, rng), viewport))
        strayed = strayed if ahead.world.verdicts else ahead
    require(rehearse(strayed, task.goal)[1].outcome == "success", "no win after random actions")

    rivals = [rng.choice(wrong) for wrong in task.rivals if wrong]
    for change in [*task.near_misses, *rng.sample(rivals, min(len(rivals), 3))]:
        verdicts = rehearse(fresh, {**task.goal, **change})[1].world.verdicts
        require(verdicts, f"the solution could not submit the wrong answer {change}")
        require(not verdicts[0].success, f"the wrong answer {change} was rewarded")


def _check_screens(episode: Episode[ProgramWorld], plan: list[Input]) -> None:
    """Check each screen just before the plan leaves it, when its fields hold the most text."""
    for user_input in plan:
        layout, values = episode.world.layout, episode.world.controls.values
        episode.act(user_input)
        if episode.world.layout is not layout or episode.outcome:
            for fault in screens.faults(layout, values):
                raise AssertionError(f"at {episode.world.viewport}, {fault}")


def _play(episode: Episode[ProgramWorld], plan: Iterable[Input]) -> None:
    for user_input in plan:
        if not episode.outcome:
            episode.act(user_input)


def random_policy_wins(episode: Episode[ProgramWorld], rng: random.Random) -> bool:
    while not episode.outcome:
        episode.act(BASIC.to_input(random_action(episode.world.page, rng), episode.world.viewport))
    return episode.outcome == "success"


def guesser_wins(episode: Episode[ProgramWorld], rng: random.Random) -> bool:
    """Whether a privileged policy wins that works the screens as the oracle does, but guesses."""
    task = episode.world.task
    while not episode.outcome:
        guess: dict[str, Any] = dict(task.goal)
        for wrong in task.rivals:
            right: Values = {}
            guess |= rng.choice([right, *wrong])
        _, episode = rehearse(episode, guess)
    return episode.outcome == "success"
