"""MiniWoB++: each task's reset twice, and the same moves here and in the package's environment.

The moves come from `privileged.py`, which reads the DOM. The comparison needs `chromedriver`.
"""

import argparse
import importlib
import json
import os
import runpy
import shlex
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from pixelgym_env import click, drag, scroll, type_text
from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.env import web_env
from pixelgym_env.tasks.miniwob import pages_folder
from pixelgym_env.tasks.miniwob.names import LEFT_OUT, NAMES
from pixelgym_env.verification import evidence, measuring

HERE = Path(__file__).parent
PRIVILEGED = runpy.run_path(str(HERE / "privileged.py"))
BUILDERS: dict[str, Callable[..., Any]] = {
    "click": click,
    "type": type_text,
    "drag": drag,
    "scroll": scroll,
}
SEED = 1
SEEDS = {"sign-agreement": 3}
"""Where `SEED` gives a task that can be won without its gesture."""
NOTCH_PIXELS, DRAG_MOVES = 120, 8
Move = list[Any]


def first_screens() -> dict[str, list[str]]:
    """Each task's instruction and the hash of its first frame, in a new browser."""
    seen = {}
    with web_env("miniwob/click-test") as keeps_the_browser:
        keeps_the_browser.reset(seed=SEED)
        for name in NAMES:
            with web_env(f"miniwob/{name}") as env:
                frame, info = env.reset(seed=SEED)
                seen[name] = [info["instruction"], evidence.sha256(frame.tobytes())[:16]]
    return seen


def play_here(name: str, moves_for: Callable[[Any], Iterable[Move]]) -> dict[str, Any]:
    with web_env(f"miniwob/{name}") as env:
        instruction = env.reset(seed=SEEDS.get(name, SEED))[1]["instruction"]
        world: Any = env.world
        moves, ended, reward = [], False, 0.0
        for move in moves_for(PRIVILEGED["Dom"](world.window.page, instruction)):
            moves.append(move)
            _, reward, ended, _, _ = env.step(BUILDERS[move[0]](*move[1:]))
            if ended:
                break
    return {"moves": moves, "here": {"instruction": instruction, "ended": ended, "reward": reward}}


def their_actions(move: Move) -> Iterator[tuple[str, dict[str, Any]]]:
    """A move in their actions. A drag passes the same points as ours, and a notch is as long."""
    kind, *values = move
    at = {"coords": np.array(values[:2])}
    if kind == "type":
        yield "TYPE_TEXT", {"text": values[0]}
    elif kind == "click":
        yield "CLICK_COORDS", at
    elif kind == "scroll":
        yield from [(f"SCROLL_{'DOWN' if values[2] > 0 else 'UP'}_COORDS", at)] * abs(values[2])
    else:
        yield "MOUSEDOWN_COORDS", at
        for point in np.linspace(values[:2], values[2:], DRAG_MOVES + 1)[1:]:
            yield "MOVE_COORDS", {"coords": point}
        yield "MOUSEUP_COORDS", {"coords": np.array(values[2:])}


def play_there(env: Any, seed: int, moves: list[Move]) -> dict[str, Any]:
    instruction = env.reset(seed=seed, options={"record_screenshots": False})[0]["utterance"]
    for number, move in enumerate(moves, 1):
        for kind, fields in their_actions(move):
            _, reward, ended, _, info = env.step(env.create_action(kind, **fields))
        if ended or number == len(moves):
            break
    verdict = {"ended": ended, "reward": max(reward, 0.0), "raw_reward": info["raw_reward"]}
    return {"instruction": instruction, "moves": number} | verdict


def use_local_driver(folder: Path) -> None:
    """Keep Selenium and its browser off the network."""
    driver, browser = shutil.which("chromedriver"), find_chromium()
    if not (driver and browser):
        raise SystemExit("this needs Chromium and chromedriver; apt install chromium-driver")
    offline = shlex.join([browser, "--host-resolver-rules=MAP * ~NOTFOUND"])
    (launcher := folder / "chromium").write_text(f'#!/bin/sh\nexec {offline} "$@"\n')
    launcher.chmod(0o755)
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    os.environ.update(MINIWOB_CHROME_BINARY=str(launcher), MINIWOB_CHROMEDRIVER=driver)


def compared(name: str) -> Iterator[dict[str, Any]]:
    """An episode that is meant to win, and one that is meant to lose."""
    actions = importlib.import_module("miniwob.action").ActionSpaceConfig.get_preset()
    actions.scroll_amount = NOTCH_PIXELS
    binary = importlib.import_module("miniwob.reward").get_binary_reward
    options = {"action_space_config": actions, "reward_processor": binary, "refresh_freq": 1}
    script, seed = PRIVILEGED["SCRIPTS"][name], SEEDS.get(name, SEED)
    with closing(gymnasium.make(f"miniwob/{name}-v1", wait_ms=50, **options)) as theirs:
        for wins in (True, False):
            episode = play_here(name, partial(script, wins=wins))
            there = play_there(theirs.unwrapped, seed, episode["moves"])
            yield {"task": name, "seed": seed, "meant_to_win": wins, **episode, "there": there}


def verdicts() -> Iterator[dict[str, Any]]:
    with (
        tempfile.TemporaryDirectory() as folder,
        web_env("miniwob/click-test") as keeps_the_browser,
    ):
        use_local_driver(Path(folder))
        keeps_the_browser.reset(seed=SEED)
        for name in PRIVILEGED["SCRIPTS"]:
            yield from compared(name)


def pages_hash(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return evidence.sha256(b"".join(path.read_bytes() for path in files))


def agrees(episode: dict[str, Any]) -> bool:
    """The same instruction, and the same verdict on the same move."""
    ours = episode["here"] | {"moves": len(episode["moves"])}
    return bool(ours["ended"] and ours.items() <= episode["there"].items())


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    (first, second), episodes = seen["resets"], seen["episodes"]
    tasks = {each["task"] for each in episodes}
    differ = {each["task"] for each in episodes if not agrees(each)}
    alike = [each for each in episodes if each["task"] not in differ]
    uses = {(move[0], each["task"]) for each in alike for move in each["moves"]}
    return {
        "tasks": len(first),
        "reset_the_same_way_twice": sum(first[name] == second[name] for name in first),
        "tasks_compared": len(tasks),
        "tasks_that_agree": len(tasks - differ),
        "tasks_that_differ": sorted(differ),
        "agreeing_tasks_by_move": dict(sorted(Counter(kind for kind, _ in uses).items())),
        "agreed_wins": sum(each["here"]["reward"] == 1 for each in alike),
        "agreed_losses": sum(each["here"]["reward"] == 0 for each in alike),
        "losses_with_partial_credit_there": sum(0 < e["there"]["raw_reward"] < 1 for e in episodes),
    }


def ends_as_recorded(episode: dict[str, Any]) -> bool:
    return bool(play_here(episode["task"], lambda _: episode["moves"])["here"] == episode["here"])


def recheck(seen: dict[str, Any], chromium: bool) -> Iterator[str]:
    if list(seen["resets"][0]) != list(NAMES) or seen["left_out"] != LEFT_OUT:
        yield "the tasks are no longer the ones that were measured"
    if not (folder := pages_folder()):
        return
    if pages_hash(folder) != seen["pages_sha256"]:
        yield "the installed miniwob has other pages than those that were measured"
    if chromium:
        for episode in filterfalse(ends_as_recorded, seen["episodes"]):
            yield f"an episode of {episode['task']} ends in another way"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["resets", "episodes"], help="keep the other part")
    only = parser.parse_args().only
    if not (pages := pages_folder()):
        raise SystemExit("this needs the miniwob extra; pip install '.[miniwob]'")
    seen = json.loads((HERE / "record.json").read_text())["observations"] if only else {}
    seen |= {"seed": SEED, "pages_sha256": pages_hash(pages), "left_out": LEFT_OUT}
    seen["moves_come_from"] = "privileged scripts that read the DOM"
    if only != "resets":
        seen["episodes"] = list(verdicts())
    if only != "episodes":
        seen["resets"] = [first_screens(), first_screens()]
    packages = ["miniwob", "playwright", "selenium"]
    evidence.save(__file__, seen, claims(seen), packages, measuring.browser_versions())
