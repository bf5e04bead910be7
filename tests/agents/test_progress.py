"""Asked again after each of its own actions, the oracle goes on, and never starts over."""

import random

import pytest

from pixelgym_env import SUITES
from pixelgym_env.agents import oracle
from pixelgym_env.env import PixelEnv
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.tasks.catalog import CLASSIC, FAMILIES
from support import click_on, keys, play, random_action, started

ACTION_SETS = ("basic", "desktop")


@pytest.mark.parametrize("actions", ACTION_SETS)
@pytest.mark.parametrize("family", CLASSIC)
def test_each_classic_plan_is_shorter_than_the_last(family, actions):
    env, rng = started(3, family, actions=actions), random.Random(family)
    for _ in range(6):
        (trial := env.fork()).step(action := random_action(env, rng))
        if not trial.episode.outcome:
            env.step(action)
    plan = oracle(env)
    while len(plan) > 1:
        env.episode.act(env.action_set.to_input(plan[0], env.world.viewport))
        last, plan = plan, oracle(env)
        assert len(plan) < len(last)
    assert env.step(plan[0])[1] == 1


def test_a_half_typed_line_is_typed_to_its_end():
    env = started(0, "append-text")
    name = env.world.state.current
    line = env.world.task.goal[name].rpartition("\n")[2]
    play(env, [click_on(env, name), *keys("Enter", *line[:3])])
    assert oracle(env)[: len(line) - 3] == keys(*line[3:])


@pytest.mark.parametrize("actions", ACTION_SETS)
@pytest.mark.parametrize("family", [*SUITES["office"], *SUITES["hard"]])
def test_a_new_oracle_at_each_step_wins_in_the_office(family, actions):
    name = next(n for n, each in FAMILIES[family].templates.items() if each.needs == "basic")
    episode = PixelEnv(template=name, split="test", actions=actions).start(0)
    while not episode.outcome:
        episode.act(Oracle(episode.world).inputs(episode.world.desktop)[0])
    assert episode.reward == 1
