"""Helpers that several test files share."""

import base64
import io
import json
import re
import runpy
from pathlib import Path

import gymnasium
import numpy as np
from hypothesis import strategies as st
from PIL import Image

from pixelgym_env import TASKS, benchmarks, click, key
from pixelgym_env.actions import BASIC
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.cli import main
from pixelgym_env.conformance import sequences
from pixelgym_env.planning import rehearsal as planning
from pixelgym_env.record import Example
from pixelgym_env.runs import store
from pixelgym_env.runs.episodes import with_transcript
from pixelgym_env.runs.manifest import Manifest
from pixelgym_env.runs.vf_eval import VfEvalResults
from pixelgym_env.task import filling
from pixelgym_env.ui.page import Label

ROOT = Path(__file__).parent.parent


def script(name):
    """The globals of an evidence script."""
    return runpy.run_path(str(ROOT / "evidence" / name / "measure.py"))


def audits(backend):
    """Each hack that is tried on this backend, with its audit."""
    both = (script(name)["AUDIT"] for name in ("audit", "gesture_audit"))
    return {name: each for each in both for name, (on, _) in each.hacks.items() if on == backend}


def read_records(results):
    """What vf-eval saved, in the order of the examples, without its timings."""
    records = sorted(
        (each.record.to_json() for each in VfEvalResults(results).episodes()),
        key=lambda r: r["index"],
    )
    return [record | {"seconds": len(record["seconds"])} for record in records]


def started(seed=0, task="vendor-form", **options):
    env = gymnasium.make(TASKS[task], render_mode="rgb_array", **options).unwrapped
    env.reset(seed=seed)
    return env


def play(env, actions):
    """Each step's reward, terminated and truncated."""
    return [env.step(action)[1:4] for action in actions]


def keys(*names):
    return [key(name) for name in names]


def click_on(env, widget):
    return click(*env.world.page.controls[widget].rect.center)


def submitting(env, values):
    """Actions that enter these values, right or wrong, and press Submit."""
    plan, after = [], env.fork().episode
    solution = filling(values, "submit")
    while True:
        inputs = planning._next(after.world, solution, thrifty=False)
        plan += map(BASIC.to_action, inputs)
        for user_input in inputs:
            after.act(user_input)
        if "submit" in after.world.pressed:
            return plan


def texts(env):
    return [item.text for item in env.world.page.items if isinstance(item, Label)]


def random_action(env, rng):
    return sequences.random_action(env.world.page, rng)


randoms = st.randoms(use_true_random=True)


def conversation(seed=0, **options):
    settings = ChatSettings.checked(**options)
    talk = Conversation(settings, Example(settings.task, "test", seed))
    talk.start()
    return talk


def finish_with(talk, policy):
    while not talk.outcome:
        talk.reply(policy(talk.messages))
    return talk.finish().to_json()


def as_reply(actions):
    names = ("NOOP", "CLICK", "KEY")
    fields = {"NOOP": (), "CLICK": ("x", "y"), "KEY": ("key",)}
    objects = []
    for action in actions:
        name = names[action["action_type"]]
        objects.append({"action": name} | {field: action[field] for field in fields[name]})
    return json.dumps(objects)


def as_calls(functions):
    """An assistant message that calls these functions, each a name and its arguments."""
    calls = [
        {"id": f"call{index}", "type": "function", "function": {"name": name, "arguments": text}}
        for index, (name, arguments) in enumerate(functions)
        for text in [arguments if isinstance(arguments, str) else json.dumps(arguments)]
    ]
    return {"role": "assistant", "content": None, "tool_calls": calls}


def frames_in(messages):
    """The images in OpenAI-format messages, decoded by Pillow."""
    lists = (message["content"] for message in messages if isinstance(message.get("content"), list))
    urls = (part["image_url"]["url"] for parts in lists for part in parts if "image_url" in part)
    return [np.asarray(Image.open(io.BytesIO(base64.b64decode(u.split(",")[1])))) for u in urls]


def command(capsys, *arguments):
    """A `pixelgym` command's JSON, or its message if it failed."""
    try:
        status = main([*map(str, arguments), "--json"])
    except SystemExit as stop:
        status = stop.code
    printed = capsys.readouterr()
    return printed.err if status and not printed.out else json.loads(printed.out)


def episode_of(policy, seed=0, **options):
    """A saved episode of `policy(chat)`, which returns a reply."""
    settings = benchmarks.checked(**options)
    chat = benchmarks.new_chat(settings, next(settings.examples("test"))._replace(seed=seed))
    chat.start()
    while not chat.outcome:
        chat.reply(policy(chat))
    return with_transcript(
        chat.finish(), chat.log, [0.5], {"input_tokens": 100, "output_tokens": 10}
    )


def write_run(folder, episodes, **fields):
    folder.mkdir()
    versions = {"tasks": {}, "renderer": 1}
    run = store.RunFolder(folder)
    fields = {"model": "scripted"} | fields
    run.begin(Manifest(episodes=len(episodes), versions=versions, **fields))
    for index, episode in enumerate(episodes):
        run.save(index, episode)
    return folder


def page_data(report, name):
    """One piece of a report's data: `run`, or an episode such as `episode0`."""
    return json.loads(re.search(f'id="{name}">(.*?)</script>', report.read_text("utf-8"))[1])


def broken(episode, kind):
    error = {"outcome": "error", "reward": 0.0, "error": {"kind": kind, "message": "down"}}
    return episode._replace(record=episode.record.with_fields(**error))


def spread(options, count):
    """At most `count` of the options, evenly spaced, so that a sample's cost does not grow."""
    listed = list(options)
    return [listed[at] for at in sorted({n * len(listed) // count for n in range(count)})]
