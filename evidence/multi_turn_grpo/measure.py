"""Gathers a run of `examples/training/multi_turn_grpo.py`, by the commands in `docs/training.md`.

The training cannot be replayed, but the model's replies can, and they must earn the same rewards.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pixelgym
from pixelgym_env.verification import evidence


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    steps = seen["steps"]
    episodes = [episode for step in steps for episode in step["replies"]]
    return {
        "groups": len(steps),
        "episodes": len(episodes),
        "turns": sum(map(len, episodes)),
        "won": sum(sum(step["rewards"]) for step in steps),
        "gradient_norms_of_mixed_groups": [
            round(step["grad_norm"], 2) for step in steps if len(set(step["rewards"])) > 1
        ],
        "weights_changed": seen["largest_change_of_a_weight"] > 0,
    }


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    for step in seen["steps"]:
        for replies, reward in zip(step["replies"], step["rewards"], strict=True):
            rollout = pixelgym.Rollout(seed=step["seed"], **step["options"])
            for text, cut_off in replies:
                rollout.reply(text, cut_off)
            if (rollout.done, rollout.reward) != (True, reward):
                yield f"an episode of seed {step['seed']} does not end with the reward {reward}"


def largest_change(before: Path, after: Path) -> float:
    from safetensors.numpy import load_file

    old, new = (load_file(folder / "model.safetensors") for folder in (before, after))
    return max(float(abs(new[name] - old[name]).max()) for name in old)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path, help="the model that the recipe started from")
    parser.add_argument("after", type=Path, help="the folder that the recipe wrote")
    args = parser.parse_args()
    seen = {
        "steps": list(map(json.loads, (args.after / "log.jsonl").read_bytes().splitlines())),
        "largest_change_of_a_weight": largest_change(args.before, args.after),
    }
    evidence.save(__file__, seen, claims(seen), ["torch", "transformers", "trl"])
