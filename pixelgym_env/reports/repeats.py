"""Figures of a run that plays each task several times. The episodes of one task are a group.

The estimator of pass@k is that of Chen and others, "Evaluating Large Language Models Trained on
Code" (2021), and that of pass^k is from Yao and others, "tau-bench" (2024).
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports.rates import Rate
from pixelgym_env.runs.episodes import is_final


@dataclass(eq=False, slots=True)
class Group:
    template: str | None
    attempted: int = 0
    counted: int = 0
    """The episodes that were scored, and the overflows, which count as losses."""
    wins: int = 0
    shaped_rewards: frozenset[float] = frozenset()

    def add(self, record: EpisodeRecord) -> None:
        self.attempted += 1
        self.counted += is_final(record)
        self.wins += record.won
        if record.shaped_reward is not None and is_final(record):
            self.shaped_rewards |= {record.shaped_reward}


@lru_cache(1 << 16)
def pass_all(episodes: int, wins: int, k: int) -> float:
    """The chance that `k` of a group's episodes, drawn without replacement, are all wins."""
    return math.comb(wins, k) / math.comb(episodes, k)


def pass_at(episodes: int, wins: int, k: int) -> float:
    """The chance that at least one of `k` is a win."""
    return 1 - pass_all(episodes, episodes - wins, k)


def group_size(groups: Iterable[Group], stated: int) -> int:
    """The number of repeats: as the run states it, or else the commonest among repeated tasks."""
    sizes = Counter(each.attempted for each in groups if each.attempted > 1)
    return stated if stated > 1 else max(sizes, key=lambda size: (sizes[size], size), default=1)


def figures(groups: Collection[Group], size: int) -> dict[str, Any]:
    """Rates over the complete groups, so that every k speaks of the same tasks.

    `pass_at_of_attempted` is over all groups, with each error and missing episode as a loss.
    """
    complete = [each for each in groups if each.counted >= size]
    counts = [(each.counted, each.wins) for each in complete]

    def by_k(chance: Callable[..., float], pairs: list[tuple[int, int]]) -> dict[str, float]:
        weights, ks = Counter(pairs), range(1, size + 1) if pairs else ()
        return {str(k): fmean([chance(*each, k) for each in weights], weights.values()) for k in ks}

    def share(flags: list[bool]) -> float | None:
        return fmean(flags) if flags else None

    found = {
        "complete_groups": len(complete),
        "incomplete_groups": len(groups) - len(complete),
        "pass_at": by_k(pass_at, counts),
        "pass_all": by_k(pass_all, counts),
        "pass_at_of_attempted": by_k(pass_at, [(max(g.attempted, size), g.wins) for g in groups]),
        "mixed_share": share([0 < wins < count for count, wins in counts]),
    }
    if any(each.shaped_rewards for each in groups):
        found["mixed_shaped_share"] = share([len(each.shaped_rewards) > 1 for each in complete])
    return found


def intervals(groups: Collection[Group], size: int) -> dict[str, dict[str, list[float]]]:
    """95% intervals for the rates of `figures`, at each k of `shown_ks`, clustered by template."""

    def interval(chance: Callable[..., float], k: int) -> list[float]:
        rate = Rate()
        for each in complete:
            rate.add(each, each.template, chance(each.counted, each.wins, k))
        return list((rate.figures() or {})["interval"])

    complete = [each for each in groups if each.counted >= size]
    ks = shown_ks(size) if complete else []
    return {
        "pass_at_intervals": {str(k): interval(pass_at, k) for k in ks},
        "pass_all_intervals": {str(k): interval(pass_all, k) for k in ks},
    }


def shown_ks(size: int) -> list[int]:
    """The powers of two below the group's size, and the size."""
    return [*(2**power for power in range((size - 1).bit_length())), size]
