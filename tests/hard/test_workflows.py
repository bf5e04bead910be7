"""The suite's range, and a sample of what `make sweep-hard` checks."""

import pickle
from collections import Counter
from zlib import crc32

import gymnasium
import pytest

from pixelgym_env import SUITES
from pixelgym_env.agents import oracle
from pixelgym_env.conformance import office, workflows
from pixelgym_env.planning.office.progress import Progress
from pixelgym_env.settings import for_one_episode
from pixelgym_env.task import Draw
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.apps.slides.deck import Deck
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.people import ME, Person
from support import spread

FAMILY = FAMILIES["workflows"]
TEMPLATES = FAMILY.templates
HELD_OUT = """allot-stands correct-board-deck decide-leave-requests prepare-renewals prepare-sale
run-recall settle-spec-review"""
"""Moving a workflow off this list would put it into training, and spoil the unseen scores."""


def test_there_are_30_workflows_and_five_for_each_kind_of_difficulty():
    counts = Counter(tag for each in TEMPLATES.values() for tag in each.tags)
    assert len(TEMPLATES) >= 30 and {*counts} == {*workflows.TAGS} and min(counts.values()) >= 5
    assert sum(each.needs == "desktop" for each in TEMPLATES.values()) <= len(TEMPLATES) / 5


def test_a_fixed_fifth_is_held_out():
    held_out = {each.name for each in TEMPLATES.values() if each.is_held_out}
    assert held_out == {*HELD_OUT.split()} and 0.18 <= len(held_out) / len(TEMPLATES) <= 0.25
    played = {for_one_episode({"task": "hard"}, n)["template"] for n in range(len(TEMPLATES))}
    assert played == {name for name, each in TEMPLATES.items() if not each.is_held_out}


@pytest.mark.parametrize("name", TEMPLATES)
def test_the_goals_of_each_level_make_what_is_expected(name):
    sizes = []
    for level in (1, 2, 3):
        task = FAMILY.generate(Draw("workflows", 0, "test", 0, None, level), name)
        assert not task.faults(Progress(task, task.job.goals).stores[-1], task.ending)
        assert task.faults(task.store, task.ending) and len(task.needed_apps) >= 3
        # Mail lists the higher id as the newer of two messages that have the same time.
        arrivals = [
            each.id for later in task.job.later for each in later.new if type(each) is Message
        ]
        assert arrivals == sorted(arrivals)
        decks = [each.content for each in task.store[File] if isinstance(each.content, Deck)]
        assert {each.theme.footer for each in decks} <= {"", task.store[Person][ME].company}
        sizes.append(len(task.job.goals))
    assert sizes[0] < sizes[2]


@pytest.mark.system
@pytest.mark.parametrize("name", TEMPLATES)
def test_a_task_passes_the_checks(name):
    """A few tasks are of level 3 and get every check. The others are of level 1."""
    is_full = name in spread(TEMPLATES, 3)
    trial = office.Trial(FAMILY, name, crc32(name.encode()) % 16 * 3 + 2 * is_full)
    assert trial.walk.ended.outcome == "success"
    for check in workflows.WORKFLOW_CHECKS + office.CHECKS * is_full:
        check(trial)


def test_a_workflow_starts_with_only_the_windows_that_it_asks_for():
    env = gymnasium.make(SUITES["hard"]["workflows"], difficulty=1).unwrapped
    for seed in range(6):
        env.reset(seed=seed)
        assert {*env.world.desktop.windows} == {*env.world.task.job.routes}


def test_a_pickled_episode_goes_on_to_win():
    env = gymnasium.make(SUITES["hard"]["workflows"]).unwrapped
    env.reset(seed=0)
    actions = oracle(env)
    for action in actions[:-5]:
        frame = env.step(action)[0]
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.episode.frame() == frame).all()
    assert [twin.step(action)[1] for action in actions[-5:]] == [0, 0, 0, 0, 1]
