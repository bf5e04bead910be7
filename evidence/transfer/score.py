"""Has a trained arm point at every captured control: `score.py SUITE FOLDER`. It needs PyTorch.

It writes `SUITE-points.json`, and refuses to write that file twice.
"""

import argparse
import json
from pathlib import Path

import numpy as np
import torch
from capture import HALVES  # type: ignore[import-not-found]
from network import Pointer  # type: ignore[import-not-found]
from PIL import Image
from train import STEPS  # type: ignore[import-not-found]


def score(suite: str, folder: Path) -> None:
    if (out := folder / f"{suite}-points.json").exists():
        raise SystemExit(f"{out} exists, and the unseen half is scored only once")
    log, (weights, *_) = torch.load(folder / f"{suite}-{STEPS}.pt")
    if log["steps"] < STEPS:
        raise SystemExit(f"{suite} is at step {log['steps']} of {STEPS}; run train.py again")
    torch.set_num_threads(1)
    network = Pointer().to(memory_format=torch.channels_last)
    network.load_state_dict(weights)
    points: dict[str, list[list[list[int]]]] = {half: [] for half in HALVES}
    for half in HALVES:
        for page in json.loads((folder / f"{half}.json").read_bytes())["pages"]:
            grey = Image.open(folder / "pages" / f"{page['sha256']}.png").convert("L")
            pixels = torch.from_numpy(np.asarray(grey, np.float32) / 255)
            points[half].append(network.point(pixels, [each["name"] for each in page["controls"]]))
    scored = {"torch": str(torch.__version__), "training": log, "points": points}
    out.write_text(json.dumps(scored), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=("classic", "office"))
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    score(args.suite, args.folder)
