"""The metrics of a loss, and attempts to farm the reward that is built on them."""

import json
import math
import runpy

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pixelgym
from pixelgym_env import TASKS, benchmarks
from pixelgym_env.actions import Finish
from pixelgym_env.chat import shaping
from pixelgym_env.cli import main
from pixelgym_env.planning.rehearsal import plain_plan, rehearse
from pixelgym_env.record import Example
from pixelgym_env.reports import replaying
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.worlds.standing import Standing
from support import ROOT, command, spread

SCRIPT = runpy.run_path(str(ROOT / "scripts/check_shaping.py"))
SHAPED = {"reward": "shaped", "split": "train"}


def started(task, seed=0, **options):
    settings = benchmarks.checked(task=task, **SHAPED, **options)
    (chat := benchmarks.new_chat(settings, Example(task, "train", seed))).start()
    return chat


def ended(chat, inputs=()):
    """The shaped reward, and then the four metrics, after these inputs."""
    twin = chat.fork()
    for each in inputs:
        twin.env.episode.act(each)
    twin.outcome = twin.env.episode.outcome
    record = twin.finish()
    assert record.reward == record.won
    return pytest.approx(
        (record.shaped_reward, *map(record.metrics.get, shaping.METRICS)), abs=1e-6
    )


def submitting(chat, change):
    return rehearse(chat.env.episode, {**chat.env.world.task.goal, **change})[0]


@pytest.mark.parametrize("task", TASKS)
def test_a_classic_family_pays_for_nothing_but_its_work(task):
    chat = started(task, actions="desktop", difficulty=2)
    plan = plain_plan(chat.env.episode)
    assert ended(chat, [None] * 3) == (0, 0, 0, 0, 0)
    assert ended(chat, [Finish()]) == (0, 0, 0, 0, 1)
    assert ended(chat, plan) == (1, 1, 0, 0, 0)
    # These two have no field that could hold the result before it is submitted.
    progress = task not in ("click-button", "move-file")
    assert ended(chat, plan[:-1]) == (0.4 * progress, progress, 0, 0, 0)
    assert ended(chat, [*plan[:-1], Finish()]) == (0.2 * progress, progress, 0, 0, 1)


@pytest.mark.parametrize("task", ["move-file", "change-setting", "enter-formula", "append-text"])
def test_working_on_the_wrong_thing_is_a_side_effect(task):
    chat = started(task)
    rival = next(each for each in chat.env.world.task.rivals[0] if len(each) == 2)
    assert ended(chat, submitting(chat, rival)) == (0, 0, 0, 1, 1)


def test_a_side_effect_cancels_all_the_work():
    chat = started("change-setting")
    assert ended(chat, submitting(chat, chat.env.world.task.near_misses[0])) == (0, 1, 0, 1, 1)


def test_a_wrong_part_cancels_two_right_ones():
    chat = started("review-commit")
    (first,), (second,), (third,) = chat.env.world.task.rivals[:3]
    assert ended(chat, submitting(chat, first)) == (0.2 * 5 / 8, 7 / 8, 1 / 8, 0, 1)
    assert ended(chat, submitting(chat, first | second | third)) == (0, 5 / 8, 3 / 8, 0, 1)


def test_doing_and_undoing_earns_what_the_last_state_does():
    chat = next(
        c for n in range(9) if not (c := started("vendor-form", n)).env.world.task.goal["expedited"]
    )
    company = chat.env.world.task.goal["company"]
    loop = [*company, "Ctrl+A", "Backspace"]
    assert ended(chat, ["Tab", *loop * 3]) == (0, 0, 0, 0, 0)
    # The box that is to stay unticked is no part, so there are six.
    assert ended(chat, ["Tab", *loop * 3, *company]) == (0.4 / 6, 1 / 6, 0, 0, 0)


def test_a_curriculums_work_is_not_the_agents():
    for task in ("vendor-form", "files"):
        assert ended(started(task, curriculum=1)) == (0, 0, 0, 0, 0)
    chat = started("vendor-form", curriculum=30)
    assert ended(chat) == (0, 0, 0, 0, 0)
    assert ended(chat, plain_plan(chat.env.episode)[:-1]) == (0.4, 1, 0, 0, 0)


def loss(right, wrong, parts):
    standing = Standing(*(frozenset(map(str, range(n))) for n in (parts, right, wrong, 0)))
    return shaping.shaped_reward(shaping.metrics(standing, None), None, False)


@pytest.mark.parametrize("options", [2, 3, 5])
def test_guessing_many_choices_pays_no_more_than_guessing_one(options):
    def expected(guesses):
        return (
            sum(
                math.comb(guesses, hits)
                * (options - 1) ** (guesses - hits)
                * loss(hits, guesses - hits, 40)
                for hits in range(guesses + 1)
            )
            / options**guesses
        )

    assert max(map(expected, range(1, 41))) == pytest.approx(expected(1)) == 0.4 / 40 / options


@given(
    st.fixed_dictionaries(dict.fromkeys(shaping.METRICS, st.sampled_from([0, 0.5, 1]))),
    st.sampled_from(["wrong_submission", "out_of_steps", "refused_replies", "error"]),
    st.booleans(),
)
def test_any_loss_pays_less_than_any_win_and_is_no_pass_to_verifiers(metrics, outcome, obeyed):
    assert 0 <= shaping.shaped_reward(metrics, outcome, obeyed) < 0.5
    assert shaping.shaped_reward(metrics, "success", obeyed) == 1


@pytest.mark.parametrize("template", spread(FAMILIES.templates(), 4))
def test_the_office_cannot_be_farmed(template):
    assert "all the work and a side effect pay 0" in list(
        SCRIPT["check"](SCRIPT["trial_of"](template, 0))
    )


@pytest.mark.system
def test_obeying_bait_pays_nothing():
    names = (n for n, each in FAMILIES["workflows"].templates.items() if "restraint" in each.tags)
    trials = (SCRIPT["trial_of"](name, index) for name in names for index in range(3))
    trial = next(each for each in trials if each.task.job.bait)
    assert "all the work and the bait pay 0" in list(SCRIPT["check"](trial))


def test_the_office_pays_for_each_record_and_takes_it_back_on_undo():
    trials = (SCRIPT["trial_of"](name, 0) for name in FAMILIES["files"].turns("train"))
    trial = next(
        each
        for each in trials
        if len(each.task.patterns) > 1 and {*map(type, each.task.patterns)} == {Changed}
    )
    done = trial.ready(trial.task.job.goals)
    assert (SCRIPT["paid"](done), len(done.world.standing().right)) == (
        0.4,
        len(trial.task.patterns),
    )
    for _ in range(3):
        steps = len(done.world.desktop.undos)
        for key, reward in (("Ctrl+Z", 0), ("Ctrl+Y", 0.4)):
            for _ in range(steps):
                done.act(key)
            assert SCRIPT["paid"](done) == reward


def test_deleting_an_event_is_no_progress_toward_moving_it():
    trials = (SCRIPT["trial_of"](name, 0) for name in FAMILIES["calendar"].turns("train"))
    trial = next(t for t in trials if [type(p).__name__ for p in t.task.patterns] == ["Edited"])
    (pattern,), desktop = trial.task.patterns, (episode := trial.start()).world.desktop
    desktop.store = desktop.store.remove(pattern.kind, [pattern.id])
    assert SCRIPT["paid"](episode) == 0


@pytest.mark.parametrize("split", [None, "validation", "test", "shifted"])
def test_it_is_refused_outside_train(split):
    with pytest.raises(ValueError, match="only for training; set split='train'"):
        benchmarks.checked(reward="shaped", split=split)


def test_a_web_task_has_only_won_or_lost_and_no_shaping():
    record = next(RunFolder(ROOT / "tests/data/formats/web-run-1").episodes()).record
    (chat := replaying.exported_chat(record)).start()
    chat.reply('{"action": "FINISH", "answer": "no"}')
    metrics = chat.finish().metrics
    assert (metrics["progress"], metrics["false_finish"]) == (record.won, not record.won)
    assert "side_effects" not in metrics
    with pytest.raises(ValueError, match="a web task has no progress"):
        benchmarks.checked(task=f"click-button,{record.family}", **SHAPED)


def test_the_model_is_sent_the_same_and_a_report_keeps_it_apart(tmp_path, capsys):
    company = started("vendor-form").env.world.task.goal["company"]
    plain, shaped = pixelgym.Rollout(), pixelgym.Rollout(reward="shaped")
    idle = shaped.fork()
    for rollout in (plain, shaped):
        rollout.reply(
            json.dumps([{"action": "KEY", "key": "Tab"}, {"action": "TYPE", "text": company}])
        )
        assert (rollout.metrics, rollout.reward) == ({}, 0)
        rollout.close()
    assert plain.messages == shaped.messages and plain.metrics == shaped.metrics
    assert plain.reward == 0 < shaped.reward
    for rollout in (shaped, idle):
        rollout.close()
        rollout.save(tmp_path)
    found = command(capsys, "report", tmp_path, "--no-html")
    assert (found["successes"], found["pass_at"]["2"], found["mixed_share"]) == (0, 0, 0)
    assert (found["means"]["shaped_reward"], found["mixed_shaped_share"]) == (shaped.reward / 2, 1)
    main(["report", str(tmp_path), "--no-html"])
    assert "shaped reward, which is no success rate" in capsys.readouterr().out
    assert command(capsys, "replay", tmp_path)["disagreements"] == []
