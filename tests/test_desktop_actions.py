"""The contract with `actions="desktop"`, and with the instruction as text."""

import pickle
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pixelgym_env as p
from pixelgym_env import TASKS, InvalidAction, wrappers
from pixelgym_env.agents import oracle
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.conformance import check_backend
from pixelgym_env.conformance.sequences import random_gesture
from support import click_on, play, started, texts


def desktop(seed=0, **options):
    return started(seed, actions="desktop", **options)


def test_the_released_actions_are_desktop_actions_too():
    env = desktop()
    assert p.click(3, 4) == {"action_type": 1, "x": 3, "y": 4, "key": 0}
    assert p.chord("shift+tab") == p.key("Shift+Tab")
    assert all(each in env.action_space for each in oracle(started()))
    assert play(env, oracle(started()))[-1] == (1.0, True, False)


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("shift+ctrl+end", "Ctrl+Shift+End"),
        ("Control_L + Page_Down", "Ctrl+PageDown"),
        ("cmd+c", "Meta+C"),
        ("ctrl++", "Ctrl++"),
        ("ctrl+minus", "Ctrl+-"),
    ],
)
def test_a_chord_has_one_name(written, name):
    assert p.chord(written)["keys"] == name


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: p.scroll(1024, 0), "x=1024 is off the screen"),
        (lambda: p.scroll(0, 0, dy=101), "too many notches"),
        (lambda: p.scroll(0, 0, dx=1.5), "dx"),
        (lambda: p.drag(0, 0, 5, 768), "y1=768 is off the screen"),
        (lambda: p.hover(-1, 0), "x=-1 is off the screen"),
        (lambda: p.double_click(0, 10**30), "off the screen"),
        (lambda: p.click(0, 0, count=4), "not a number of clicks"),
        (lambda: p.click(0, 0, button="back"), "not a button"),
        (lambda: p.click(0, 0, modifiers=["Tab"]), "not a modifier"),
        (lambda: p.chord("Ctrl+Launch"), "'Launch' is not a key"),
        (lambda: p.chord("a+b"), "not a modifier"),
        (lambda: p.chord("F1") | {"keys": ["Ctrl", "a"]}, "use one string"),
        (lambda: {"action_type": 1, "x": 5, "y": 5}, "a plain click may have .* key=0"),
        (lambda: p.chord("Ctrl+A") | {"keys": "Hyper"}, "fields"),
        (lambda: p.chord("F1") | {"keys": "Hyper"}, "'Hyper' is not a key"),
        (lambda: p.type_text("a" * 10_001), "10,001 characters; use at most 10,000"),
        (lambda: p.type_text("a") | {"text": "a" * 10_001}, "use at most 10,000"),
        (lambda: p.type_text("a\x00"), "no character to type"),
        (lambda: p.finish("a" * 10_001), "use at most 10,000"),
        (lambda: p.finish(42), "use a string"),
        (lambda: p.finish(impossible="yes"), "use True or False"),
        (lambda: p.hover(1, 1) | {"action_type": 99}, "not an action type"),
        (lambda: "finish", "an action is a dict"),
    ],
)
def test_an_invalid_action_is_named_and_changes_nothing(make, message):
    env = desktop()
    before = env.step(p.key("Tab"))[0]
    with pytest.raises(InvalidAction, match=message):
        env.step(make())
    assert np.array_equal(env.render(), before)
    assert env.episode.steps_left == env.step_limit - 1


def test_the_basic_set_refuses_a_gesture_and_names_the_remedy():
    for action in (p.finish(), p.scroll(1, 1), p.double_click(1, 1), p.type_text("a")):
        with pytest.raises(InvalidAction, match='actions="desktop"'):
            started().step(action)


def test_finish_ends_the_episode_with_what_was_submitted():
    env = desktop()
    *fill, submit = oracle(env)
    play(env, fill)
    unsent = env.fork()
    assert play(unsent, [p.finish()]) == [(0.0, True, False)]
    assert unsent.episode.outcome == "no_submission"
    play(env, [click_on(env, "company"), p.type_text("x"), submit])
    assert play(env, [p.finish()]) == [(0.0, True, False)]
    assert env.episode.outcome == "wrong_submission"


@pytest.mark.parametrize("keys", ["Ctrl+S", "Cmd+S"])
@pytest.mark.parametrize(("task", "presses"), [("append-text", 2), ("enter-formula", 1)])
def test_a_chord_saves_a_document(task, presses, keys):
    env = desktop(task=task)
    assert play(env, [p.chord(keys), *oracle(env)[:-presses]])[-1] == (0.0, False, False)
    assert play(env, [p.chord(keys)]) == [(1.0, True, False)]


def test_the_chord_saves_nothing_behind_a_dialog_and_submits_no_form():
    env = desktop(task="append-text")
    play(env, oracle(env)[:-1])
    env.step(click_on(env, "count"))
    assert play(env, [p.chord("Ctrl+S")]) == [(0.0, False, False)]
    env = desktop()
    assert play(env, [*oracle(env)[:-1], p.chord("Ctrl+S")])[-1] == (0.0, False, False)


@pytest.mark.parametrize("counts", [[2], [3], [1, 1]])
def test_what_is_typed_after_several_clicks_on_a_cell_replaces_its_text(counts):
    env = desktop(task="enter-formula")
    cell = env.world.page.controls["grid:B2"].rect.center
    play(env, [*(p.click(*cell, count=count) for count in counts), p.type_text("=1+1\n")])
    assert env.world.state.cells["B2"] == "=1+1"


def test_finish_on_the_last_step_is_no_truncation():
    assert play(desktop(max_steps=1), [p.finish()]) == [(0.0, True, False)]


@pytest.mark.parametrize("task", TASKS)
class TestEveryFamily:
    def test_a_bare_finish_pays_nothing(self, task):
        assert play(desktop(task=task), [p.finish()]) == [(0.0, True, False)]

    @pytest.mark.parametrize("instruction", ["banner", "text"])
    def test_the_oracle_wins(self, task, instruction):
        env = desktop(task=task, difficulty=3, split="shifted", instruction=instruction)
        assert play(env, oracle(env))[-1] == (1.0, True, False)

    def test_the_curriculum_starts_near_the_end(self, task):
        env = desktop(task=task, curriculum=1)
        assert play(env, oracle(env)) == [(1.0, True, False)]

    def test_random_gestures_paint_as_a_new_backend_would_and_survive_copying(self, task):
        env, rng = desktop(task=task, difficulty=2, max_steps=99), random.Random(task)
        for step in range(40):
            if step == 20:
                copies = [env.fork(), pickle.loads(pickle.dumps(env))]
            action = random_gesture(env.world.layout, rng)
            frame, _, is_over, *_ = env.step(action)
            assert np.array_equal(frame, env.world.native_copy().frame()), action
            for each in copies if step >= 20 else ():
                assert np.array_equal(each.step(action)[0], frame), action
            if is_over:
                for each in [env, *(copies if step >= 20 else ())]:
                    each.reset(seed=step)


def test_the_instruction_is_drawn_or_given_as_text_or_both():
    frames = {}
    for way in ("banner", "text", "both"):
        env = started(task="click-button", instruction=way)
        frames[way], info = env.reset(seed=0)
        instruction = env.world.task.instruction
        assert info == ({} if way == "banner" else {"instruction": instruction})
        assert (instruction in texts(env)) == (way != "text")
        assert env.step(p.noop())[4] == {}
    assert np.array_equal(frames["banner"], frames["both"])


def test_gymnasiums_checker_and_vector_environments():
    options = {"actions": "desktop", "instruction": "text", "viewport": (800, 600)}
    check_env(started(**options), skip_render_check=True)
    envs = gymnasium.make_vec(TASKS["vendor-form"], 2, "sync", **options)
    assert len(envs.reset(seed=0)[1]["instruction"]) == 2
    envs.step(envs.action_space.sample())
    envs.reset(seed=0)
    assert envs.step([p.finish(), p.hover(1, 1)])[2].tolist() == [True, False]


def test_the_space_holds_its_samples_which_are_of_every_type():
    space = desktop().action_space
    space.seed(0)
    samples = [space.sample() for _ in range(600)]
    assert all(each in space for each in samples)
    assert {each["action_type"] for each in samples} == set(range(9))


def test_the_wrappers_take_desktop_actions():
    env = wrappers.ShapedProgress(wrappers.ShapedStepPenalty(wrappers.SmallFrames(desktop()), 0))
    env.reset(seed=0)
    assert env.step(p.scroll(-1, 0))[1] == -0.05
    rewards = [reward for reward, *_ in play(env, oracle(env))]
    assert (max(rewards[:-1]), rewards[-1]) == (0.02, 1.0)
    grid = wrappers.ClickGrid(desktop(), 2, 2, keys=True)
    grid.step(4 + p.KEYS.index("Tab"))
    assert grid.unwrapped.world.controls.focus == "company"


def test_the_native_backend_conforms():
    passed = check_backend("native", sequences=1, actions="desktop")
    assert "idle_gestures_leave_no_trace" in passed


def test_a_backend_without_gestures_is_refused():
    class Released:
        def __init__(self):
            inner = NativeBackend()
            self.show, self.send, self.frame = inner.show, inner.send, inner.frame
            self.close = inner.close

    assert play(started(backend=Released), [p.noop()]) == [(0.0, False, False)]
    with pytest.raises(TypeError, match="display and deliver, which Released lacks"):
        desktop(backend=Released)
