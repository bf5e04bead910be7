"""The metrics of how far an episode got, and the shaped reward that is built on them.

All are computed once, from the episode's last state, so the route to that state earns nothing.
"""

from collections.abc import Mapping

from pixelgym_env.worlds.standing import Standing

METRICS = ("progress", "wrong_parts", "side_effects", "false_finish")
MOST_FOR_A_LOSS = 0.4
"""Verifiers counts a reward of 0.5 as a pass, so a loss stays below that."""
COST_OF_A_WRONG_PART = 2
"""In right parts. At a cost of 2, guessing many two-way choices pays no more than guessing one."""


def metrics(standing: Standing, outcome: str | None) -> dict[str, int | float]:
    """`side_effects` is left out where the world cannot know it."""
    is_won, parts = outcome == "success", len(standing.parts) or 1
    found: dict[str, int | float] = {
        "progress": 1.0 if is_won else len(standing.right) / parts,
        "wrong_parts": 0.0 if is_won else len(standing.wrong) / parts,
    }
    if standing.side_effects is not None:
        found["side_effects"] = 0 if is_won else len(standing.side_effects)
    return found | {"false_finish": int(outcome in ("wrong_submission", "no_submission"))}


def shaped_reward(found: Mapping[str, float], outcome: str | None, obeyed_bait: bool) -> float:
    if outcome == "success":
        return 1.0
    if outcome == "error" or obeyed_bait or found.get("side_effects"):
        return 0.0
    net = max(found["progress"] - COST_OF_A_WRONG_PART * found["wrong_parts"], 0.0)
    return round(MOST_FOR_A_LOSS * net / (1 + found["false_finish"]), 6)
