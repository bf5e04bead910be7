"""Draws one arm's training screens: `screens.py SUITE FOLDER`.

Each screen is a random moment of one of the oracle's train episodes, with all that `elements` lists
on it. The suite's families and levels take turns.
"""

import argparse
import json
import random
from collections.abc import Iterator
from pathlib import Path

import gymnasium
import numpy as np
from PIL import Image

from pixelgym_env import SUITES
from pixelgym_env.agents import elements, oracle
from pixelgym_env.backends import Frame
from pixelgym_env.ui.kit.elements import Element

SCREENS = 8000
PER_EPISODE = 2
# The smallest viewport has text of the same size as any other, and the least empty space.
WIDTH, HEIGHT = 800, 600


def moments(suite: str) -> Iterator[tuple[Frame, list[Element]]]:
    rng = random.Random(0)
    envs = [
        gymnasium.make(env_id, split="train", difficulty=level, viewport=(WIDTH, HEIGHT))
        for level in (1, 2, 3)
        for env_id in SUITES[suite].values()
    ]
    while True:
        for env in envs:
            frame, _ = env.reset(seed=rng.randrange(2**31))
            plan = oracle(env)
            stops = rng.sample(range(len(plan)), min(PER_EPISODE, len(plan)))
            for step, action in enumerate(plan[: max(stops) + 1]):
                if step in stops:
                    yield frame, elements(env)
                frame = env.step(action)[0]


def draw(suite: str, folder: Path, count: int = SCREENS) -> None:
    """Write the screens in grey to `SUITE.npy`, and their elements to `SUITE.json`."""
    folder.mkdir(parents=True, exist_ok=True)
    shape = count, HEIGHT, WIDTH
    greys = np.lib.format.open_memmap(folder / f"{suite}.npy", "w+", np.uint8, shape)
    shown = []
    for grey, (frame, found) in zip(greys, moments(suite), strict=False):
        grey[:] = Image.fromarray(frame).convert("L")
        shown.append(found)
    greys.flush()
    (folder / f"{suite}.json").write_text(json.dumps(shown), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=("classic", "office"))
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    draw(args.suite, args.folder)
