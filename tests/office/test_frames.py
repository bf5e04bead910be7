"""Frames follow from the state alone, however it was reached."""

import hashlib
import os
import pickle
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

from office.showroom import showroom
from pixelgym_env import SUITES
from pixelgym_env.agents import oracle
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.conformance.office import random_input
from pixelgym_env.tasks.office.desktop import screen
from support import spread

FAMILIES = sorted(SUITES["office"])
STEPS = 480 // (len(FAMILIES) + 1) // 2
"""Each application lays itself out in its own way, so all share a fixed number of random steps."""


def afresh(world):
    """The frame with no kept layout and no kept pixels."""
    desktop = world.desktop.copy()
    desktop.fixtures = {}
    for name, window in desktop.windows.items():
        if window.laid:
            desktop.update(name, laid=window.laid._replace(key=(), kept={}))
    screen.settle(desktop)
    (backend := NativeBackend()).present(screen.scene(desktop))
    return backend.frame()


def wander(env, seed, count):
    rng, base = random.Random(seed), env.unwrapped
    for _ in range(count):
        action = base.action_set.to_action(random_input(base.world.desktop, rng))
        frame, _, ended, *_ = env.step(action)
        if ended:
            return
        yield action, frame


@pytest.mark.parametrize("family", [*FAMILIES, "showroom"])
def test_kept_layouts_and_pixels_never_show(family):
    for seed in range(2):
        if family == "showroom":
            env = showroom().env
        else:
            env = gymnasium.make(SUITES["office"][family], difficulty=2 + seed)
            env.reset(seed=seed)
        for action, frame in wander(env, seed, STEPS):
            assert np.array_equal(frame, afresh(env.unwrapped.world)), action


@pytest.mark.parametrize("family", spread(FAMILIES, 10))
def test_a_fork_and_a_pickle_go_on_alike_and_apart(family):
    env = gymnasium.make(SUITES["office"][family], difficulty=2, render_mode="rgb_array")
    env.reset(seed=3)
    plan = oracle(env)
    env.step(plan[0])
    twins, before = [env.unwrapped.fork(), pickle.loads(pickle.dumps(env))], env.render()
    assert len(list(wander(env.unwrapped.fork(), 0, 15))) > 0
    assert np.array_equal(env.render(), before)
    for action in plan[1:]:
        frame, reward, *_ = env.step(action)
        for twin in twins:
            twin_frame, twin_reward, *_ = twin.step(action)
            assert np.array_equal(twin_frame, frame)
            assert twin_reward == reward
    assert reward == 1.0


def digest_of_frames():
    digest = hashlib.sha256()
    for seed, family in enumerate(spread(FAMILIES, 10)):
        env = gymnasium.make(SUITES["office"][family], difficulty=3)
        frame, info = env.reset(seed=seed)
        digest.update(frame.tobytes() + info["instruction"].encode())
        for action in oracle(env):
            digest.update(env.step(action)[0][::4].tobytes())
    return digest.hexdigest()


@pytest.mark.system
def test_another_process_draws_the_same_frames():
    code = "from office.test_frames import digest_of_frames as d; print(d())"
    variables = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    found = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True)
    assert found.strip() == digest_of_frames()


@pytest.mark.parametrize("viewport", [(800, 600), (2560, 1440)])
def test_the_smallest_and_largest_screens_are_won(viewport):
    env = gymnasium.make(SUITES["office"]["files"], viewport=viewport, instruction="banner")
    assert env.reset(seed=1)[0].shape == (*viewport[::-1], 3)
    assert [env.step(action)[1] for action in oracle(env)][-1] == 1.0
