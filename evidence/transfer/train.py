"""Trains one arm, or goes on from its checkpoint: `train.py SUITE FOLDER`. It needs PyTorch."""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from batches import Batches, Target  # type: ignore[import-not-found]
from network import STRIDE, Pointer  # type: ignore[import-not-found]

STEPS = 8000
RATE = 4e-3
SAVE_EVERY = 250


def misspelled(names: Sequence[str], rng: random.Random) -> list[str]:
    """Names that are nearly right: up to half of each is replaced by a piece of another."""
    wrong = set()
    for name in names:
        size, other = rng.randint(1, max(len(name) // 2, 1)), rng.choice(names)
        at, start = rng.randint(0, len(name) - size), rng.randrange(len(other))
        wrong.add(name[:at] + other[start : start + size] + name[at + size :])
    return sorted(wrong - set(names))


def loss_of(network: Pointer, pixels: Any, targets: Sequence[Target], rng: random.Random) -> Any:
    """Each name must choose a cell in its box, and its best cell there must choose the name."""
    weights = {each.name: each.weight for each in targets}
    names = list(weights)
    queries, cells = network(torch.from_numpy(pixels), names + misspelled(names, rng))
    is_inside = torch.zeros(len(names), *cells.shape[:2], dtype=torch.bool)
    for name, (x, y, w, h), _ in targets:
        rows, columns = (
            slice(first := max(round(start / STRIDE), 0), max(round(end / STRIDE), first + 1))
            for start, end in ((y, y + h), (x, x + w))
        )
        is_inside[names.index(name), rows, columns] = True
    is_inside, cells = is_inside.flatten(1), cells.flatten(0, 1)
    scores = queries[: len(names)] @ cells.T
    inside = scores.masked_fill(~is_inside, -50)
    pointing = scores.logsumexp(1) - inside.logsumexp(1)
    naming = -(cells[inside.argmax(1)] @ queries.T).log_softmax(1).diagonal()
    shares = torch.tensor([*weights.values()]) * is_inside.any(1)
    return (pointing + naming) @ shares / shares.sum()


def as_matrix(weights: Any) -> Any:
    """A view of a layer's weights with one row for each output, since Muon takes only matrices."""
    return (weights.permute(0, 2, 3, 1) if weights.ndim == 4 else weights).view(len(weights), -1)


def train(suite: str, folder: Path, steps: int) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    batches, network = Batches(folder, suite), Pointer().to(memory_format=torch.channels_last)
    layers = [p for p in network.parameters() if p.ndim > 1 and p is not network.characters.weight]
    others = [p for p in network.parameters() if all(p is not each for each in layers)]
    matrices = [as_matrix(each.data) for each in layers]
    optimizers = [
        torch.optim.Muon(matrices, RATE, weight_decay=0.05, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, RATE, weight_decay=0),
    ]
    parts, path = [network, *optimizers], folder / f"{suite}-{steps}.pt"
    log: dict[str, Any] = {"steps": 0, "cpu_seconds": 0.0, "queries": 0, "losses": []}
    if path.exists():
        log, states = torch.load(path)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    log |= {
        "parameters": sum(each.numel() for each in network.parameters()),
        "screens": len(batches.targets),
        "targets": batches.names.total(),
        "names": len(batches.names),
    }

    while log["steps"] < steps:
        started, losses = time.process_time(), []
        for step in range(log["steps"], min(log["steps"] + SAVE_EVERY, steps)):
            pixels, targets = batches.ribbon([0, step])
            network.zero_grad()
            (loss := loss_of(network, pixels, targets, random.Random(step))).backward()
            for matrix, layer in zip(matrices, layers, strict=True):
                matrix.grad = as_matrix(layer.grad)
            for optimizer in optimizers:
                # The rate rises for 50 steps, holds, and falls to nothing over the last 60%.
                share = min((step + 1) / 50, 1, (1 - step / steps) / 0.6)
                optimizer.param_groups[0]["lr"] = RATE * share
                optimizer.step()
            losses.append(loss.item())
            log["queries"] += len({each.name for each in targets})
        log["steps"] += len(losses)
        log["cpu_seconds"] += time.process_time() - started
        log["losses"].append(round(sum(losses) / len(losses), 3))
        torch.save((log, [part.state_dict() for part in parts]), path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)
        print(f"step {log['steps']}: loss {log['losses'][-1]}, {log['cpu_seconds']:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=("classic", "office"))
    parser.add_argument("folder", type=Path, help="the folder that screens.py wrote")
    parser.add_argument("--steps", type=int, default=STEPS)
    args = parser.parse_args()
    train(args.suite, args.folder, args.steps)
