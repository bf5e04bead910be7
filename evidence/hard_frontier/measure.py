"""What a frontier model won of the suite `hard`, in rounds of 12 tasks at level 3.

    measure.py draw N        prints the tasks of round N, which depend on nothing but N
    measure.py add N RUN     keeps that round's records from a run, and one frame for each loss
    measure.py               writes the record, from the kept rounds and `losses.toml`

`losses.toml` names what was missed in each loss, and which of the episode's frames shows it.
"""

import gzip
import json
import random
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pixelgym_env.record import EpisodeRecord
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.verification import evidence

HERE = Path(__file__).resolve().parent
TASKS = 12


def draw(number: int) -> list[dict[str, Any]]:
    """The options of each task's `Rollout`."""
    rng = random.Random(f"round {number}")
    return [
        {"template": name, "seed": rng.randrange(10**6), "split": "test", "difficulty": 3}
        for name in rng.sample(sorted(FAMILIES.templates("hard")), TASKS)
    ]


def losses(number: int) -> dict[str, Any]:
    found: dict[str, Any] = tomllib.loads((HERE / "losses.toml").read_text(encoding="utf-8"))
    return dict(found.get(f"round-{number}", {}))


def add(number: int, run: RunFolder) -> None:
    (folder := HERE / f"round-{number}").mkdir(exist_ok=True)
    records = [each.record for each in run.episodes()]
    lines = "".join(json.dumps(each.to_json()) + "\n" for each in records)
    (folder / "episodes.jsonl.gz").write_bytes(gzip.compress(lines.encode(), mtime=0))
    for record in (each for each in records if not each.won):
        name = str(record.template).partition("/")[2]
        png = run.png(record.missed_frames[losses(number)[name]["frame"]])
        (folder / f"{name}.png").write_bytes(png or b"")


def observe() -> dict[str, list[dict[str, Any]]]:
    rounds = {}
    for path in sorted(HERE.glob("round-*/episodes.jsonl.gz")):
        notes = losses(int(path.parent.name.partition("-")[2]))
        lines = gzip.decompress(path.read_bytes()).splitlines()
        rounds[path.parent.name] = [
            {"template": each.template, "seed": each.seed, "reward": each.reward}
            | {"steps": len(each.actions), "cause": each.cause}
            | ({} if each.won else notes[str(each.template).partition("/")[2]])
            for each in (EpisodeRecord.from_json(json.loads(line)) for line in lines)
        ]
    return rounds


def claims(seen: dict[str, list[dict[str, Any]]]) -> dict[str, Any]:
    return {
        name: {
            "played": len(episodes),
            "won": sum(each["reward"] == 1 for each in episodes),
            "lost_by_the_tasks_fault": sum(each.get("is_unfair", False) for each in episodes),
        }
        for name, episodes in seen.items()
    }


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    """The suite may have changed since a round, so its episodes are not played again."""
    if observe() != seen:
        yield "it does not follow from the kept episodes"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", number]:
            print(json.dumps(draw(int(number)), indent=1))
        case ["add", number, run]:
            add(int(number), RunFolder(Path(run)))
        case []:
            evidence.save(__file__, seen := observe(), claims(seen))
        case _:
            sys.exit(__doc__)
