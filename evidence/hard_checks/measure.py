"""The suite `hard`: how long its workflows are, what blind policies win, and wins in Chromium.

`conformance/blind.py` describes the policies. In Chromium, the oracle plans one task of level 1
natively, and its actions are played in the browser.
"""

import argparse
import gc
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from statistics import fmean, median
from typing import Any, cast

from pixelgym_env.agents import oracle
from pixelgym_env.backends import Backend
from pixelgym_env.backends.chromium import chromium_backend
from pixelgym_env.conformance import blind
from pixelgym_env.env import PixelEnv
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import REVISION, OfficeFamily
from pixelgym_env.verification import evidence, measuring

FAMILY = cast(OfficeFamily, FAMILIES["workflows"])
SEEDS = 3
SIZES = blind.Sizes(played=5, plans=3)


def steps(template: str, level: int, seed: int) -> int:
    (env := PixelEnv(template=template, split="test", difficulty=level)).start(seed)
    return len(oracle(env))


def observe(template: str) -> dict[str, Any]:
    scores = blind.blind_scores(FAMILY, template, SIZES)
    counts = [[steps(template, level, seed) for seed in range(SEEDS)] for level in blind.LEVELS]
    return {"steps": counts, **{name: [*score] for name, score in scores.items()}}


def reward_on(backend: Backend, template: str) -> float:
    (native := PixelEnv(template=template, split="test")).start(0)
    episode = PixelEnv(backend=lambda: backend, template=template, split="test").start(0)
    for action in oracle(native):
        episode.act(native.action_set.to_input(action, episode.world.viewport))
    return episode.reward


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    templates = seen["templates"].values()
    by_level = [[n for each in templates for n in each["steps"][at]] for at in range(3)]
    rates = {p: [blind.Score(*each[p]).rate for each in templates] for p in blind.POLICIES}
    return {
        "workflows": len(templates),
        "median_steps_by_level": [median(each) for each in by_level],
        "most_steps": max(by_level[-1]),
        "blind_over_the_suite": {name: round(fmean(each), 4) for name, each in rates.items()},
        "blind_on_one_workflow": {name: round(max(each), 4) for name, each in rates.items()},
        "won_in_chromium": sum(reward == 1 for reward in seen["chromium"].values()),
    }


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    """One task, since all of them take about ten minutes."""
    first = next(iter(FAMILY.templates))
    if (seen["revision"], {*seen["templates"]}) != (REVISION, {*FAMILY.templates}):
        yield "its workflows are not the installed ones; run its measure.py"
    elif steps(first, 1, 0) != seen["templates"][first]["steps"][0][0]:
        yield f"{first} does not take the recorded number of steps"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    names = [*FAMILY.templates]
    with ProcessPoolExecutor(
        parser.parse_args().workers, None, gc.set_threshold, (50_000,)
    ) as pool:
        templates = dict(zip(names, pool.map(observe, names), strict=True))
    with closing(chromium_backend()) as browser:
        rewards = {name: reward_on(browser, name) for name in names}
    seen = {"revision": REVISION, "templates": templates, "chromium": rewards}
    evidence.save(__file__, seen, claims(seen), ["playwright"], measuring.browser_versions())
