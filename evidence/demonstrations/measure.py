"""Whether every label of an export follows from its own row, and whether the oracle makes progress.

`training/unseen.py` is the check. Each family and template gives one episode for each of its
levels below, with thoughts, varied routes, and only the newest screenshot in each row. The classic
families also have mistakes, and are checked without thoughts too, which must fail.
"""

import gc
from collections.abc import Iterator
from typing import Any

from pixelgym_env import SUITES, benchmarks
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.env import PixelEnv
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.planning.rehearsal import winning_plan
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import REVISION
from pixelgym_env.training import rows, unseen
from pixelgym_env.verification import evidence
from pixelgym_env.worlds.office import OfficeWorld

LEVELS = 1, 2, 3
MISTAKES = 0.1
NAMES = {
    suite: [name for family in SUITES[suite] for name in FAMILIES[family].templates or [family]]
    for suite in ("classic", "office", "hard")
}


def chosen(name: str) -> dict[str, Any]:
    family, _, template = name.partition("/")
    return {"task": family, "split": "test"} | ({"template": name} if template else {})


def checked(name: str, level: int, thoughts: bool = True, mistakes: float = 0.0) -> dict[str, Any]:
    settings = benchmarks.checked(**chosen(name), difficulty=level, history=1)
    assert isinstance(settings, ChatSettings)
    example = next(settings.examples("test"))
    made = rows.of_oracle(0, example, settings, mistakes, thoughts, vary=thoughts)
    found = unseen.findings(made, settings)
    faults = [each for each in found if each.is_fault]
    return {
        "level": level,
        "rows": len(made),
        "computed": len({each.turn for each in found if not each.is_fault}),
        "faulty": len({each.turn for each in faults}),
        "texts": [*dict.fromkeys(each.text for each in faults)][: 9 if thoughts else 1],
    }


def wins_when_asked_again(name: str, actions: str) -> bool:
    """Only the first input of each answer is played, in a task of level 1."""
    episode = PixelEnv(**chosen(name), actions=actions).start(0)
    world = episode.world
    # An oracle that loops until few steps are left may still win, by then taking its shortest way.
    for _ in range(episode.steps_left * 2 // 3 if "/" in name else len(winning_plan(episode))):
        if isinstance(world, OfficeWorld):
            episode.act(Oracle(world).inputs(world.desktop)[0])
        else:
            episode.act(winning_plan(episode)[0])
        if episode.outcome:
            break
    return episode.outcome == "success"


def action_sets(name: str) -> list[str]:
    template = FAMILIES[name.partition("/")[0]].templates.get(name)
    return ["desktop"] if template and template.needs == "desktop" else ["basic", "desktop"]


def observe(suite: str, name: str, levels: list[int]) -> dict[str, Any]:
    is_classic = suite == "classic"
    seen: dict[str, Any] = {
        "thoughts": [checked(name, level, True, MISTAKES * is_classic) for level in levels],
        "asked_again": {each: wins_when_asked_again(name, each) for each in action_sets(name)},
    }
    return seen | ({"plain": [checked(name, 3, thoughts=False)]} if is_classic else {})


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    def totals(suite: dict[str, Any], kind: str) -> dict[str, Any]:
        episodes = [each for one in suite.values() for each in one[kind]]
        return {
            "templates": len(suite),
            "levels": sorted({each["level"] for each in episodes}),
            **{n: sum(each[n] for each in episodes) for n in ("rows", "computed", "faulty")},
            "faulty_in": [n for n, one in suite.items() if any(e["faulty"] for e in one[kind])],
        }

    suites = seen["suites"]
    again = [
        won for s in suites.values() for one in s.values() for won in one["asked_again"].values()
    ]
    return {
        "with_thoughts": {name: totals(suite, "thoughts") for name, suite in suites.items()},
        "classic_without_thoughts": totals(suites["classic"], "plain"),
        "asked_again": {"episodes": len(again), "won": sum(again)},
    }


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    """One classic family, since all the templates take minutes."""
    names = {suite: [*each] for suite, each in seen["suites"].items()}
    if (seen["revision"], names) != (REVISION, NAMES):
        yield "its templates are not the installed ones; run its measure.py"
    elif checked("gather-facts", 3, False) != seen["suites"]["classic"]["gather-facts"]["plain"][0]:
        yield "gather-facts does not have the recorded faults without thoughts"


if __name__ == "__main__":
    gc.set_threshold(50_000)
    suites: dict[str, Any] = {suite: {} for suite in NAMES}
    for suite, names in NAMES.items():
        for at, name in enumerate(names):
            levels = [*LEVELS] if suite == "classic" else [LEVELS[at % 3]]
            one = suites[suite][name] = observe(suite, name, levels)
            print(name, [text for each in one["thoughts"] for text in each["texts"]], flush=True)
    seen = {"revision": REVISION, "suites": suites}
    evidence.save(__file__, seen, claims(seen))
