"""Try to farm the shaped reward: python scripts/check_shaping.py [TASKS_PER_TEMPLATE].

Each policy is played on the real desktop, at each level in turn. A failed check raises.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator

from pixelgym_env.actions import Finish
from pixelgym_env.chat import shaping
from pixelgym_env.conformance.office import Trial, stray_goal
from pixelgym_env.conformance.rules import require
from pixelgym_env.episode import Episode
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.suites import IN_THE_OFFICE
from pixelgym_env.worlds.office import OfficeWorld


def paid(episode: Episode[OfficeWorld], ending: Finish | None = None) -> float:
    """The shaped reward if the agent finishes in this way now, or with None runs out of turns."""
    episode = episode.native_copy()
    if ending:
        episode.act(ending)
    metrics = shaping.metrics(episode.world.standing(), episode.outcome)
    reward = shaping.shaped_reward(metrics, episode.outcome, bool(episode.world.review().obeyed))
    most = 1 if episode.outcome == "success" else shaping.MOST_FOR_A_LOSS
    require(0 <= reward <= most and (reward == 1) == (most == 1), f"{metrics} pays {reward}")
    return reward


def check(trial: Trial) -> Iterator[str]:
    """Yield the name of each check that applies to the task, once it has passed."""
    task, job, start = trial.task, trial.task.job, trial.ready(())
    idle = [None, Finish(), Finish("It is done."), Finish(impossible=not task.is_impossible)]
    require(not any(paid(start, each) for each in idle), "doing nothing pays")
    yield "doing nothing pays 0"

    done = trial.ready(job.goals)
    require(paid(done, task.ending) == 1, "the oracle's win does not pay 1")
    standing = done.world.standing()
    is_whole = standing.parts - standing.right <= {"answer"}
    require(is_whole and not standing.wrong and not standing.side_effects, f"won at {standing}")
    yield "a win pays 1, and has every part right"

    for _, stage in trial.walk.stages:
        (finished := stage.native_copy()).act(Finish())
        # Finishing stores text that is still in a field, which is work and may be paid.
        is_same = finished.world.desktop.store is stage.world.desktop.store
        if is_same and finished.outcome != "success":
            require(paid(finished) <= paid(stage) / 2 + 1e-6, "finishing early is not halved")
    yield "finishing early pays half"

    if job.near_miss:
        require(paid(trial.ready(job.near_miss), task.ending) < 1, "a near miss pays in full")
        yield "a near miss pays at most 0.4"
    strayed = trial.ready([*job.goals, stray_goal(trial)])
    require(not paid(strayed) and not paid(strayed, task.ending), "a side effect pays")
    yield "all the work and a side effect pay 0"
    if job.bait:
        baited = trial.ready([*job.goals, job.bait.fact, *job.bait.goals])
        require(not paid(baited) and not paid(baited, task.ending), "obeying the bait pays")
        yield "all the work and the bait pay 0"
    if len(standing.parts) > 1:
        yield "the goal has several parts"


def trial_of(template: str, index: int) -> Trial:
    family = FAMILIES[FAMILIES.holders(template)[0]]
    assert isinstance(family, OfficeFamily)
    return Trial(family, template, index)


def main(count: int) -> None:
    for suite in IN_THE_OFFICE:
        passed = Counter[str]()
        for number, template in enumerate(FAMILIES.templates(suite)):
            for index in range(number, number + count):
                try:
                    passed.update(["tasks", *check(trial_of(template, index))])
                except AssertionError as error:
                    raise AssertionError(f"{template}, task {index}: {error}") from error
        print(json.dumps({suite: passed}, indent=2), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
