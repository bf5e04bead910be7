import copy
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from openai.types.chat import ChatCompletion

from pixelgym import Rollout
from pixelgym_env.agents import oracle, reader
from pixelgym_env.agents.server import completion
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.tasks.catalog import CLASSIC
from support import as_calls, as_reply, command, conversation, frames_in, started

WAIT = '{"action": "NOOP"}'


def winning_actions(seed=0, task="click-button", **options):
    return oracle(started(seed, task, **options))


def played(seed=0, task="click-button", wins=True, **options):
    rollout = Rollout(task, seed, **options)
    while not rollout.done:
        rollout.reply(as_reply(winning_actions(seed, task)) if wins else "No.")
    return rollout


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("task", CLASSIC)
def test_it_is_the_task_that_reset_starts(task):
    rollout, env = Rollout(task=task, seed=7), started(7, task)
    assert np.array_equal(*frames_in(rollout.messages), env.render())
    assert (rollout.done, rollout.reward, rollout.outcome, rollout.tools) == (False, 0, None, [])
    assert rollout.reply(as_reply(oracle(env))) == []
    assert (rollout.done, rollout.reward, rollout.outcome) == (True, 1, "success")


@pytest.mark.parametrize(
    "options",
    [{}, {"history": 2, "dialect": "qwen3-vl"}, {"stateless": True, "instruction": "both"}],
)
def test_it_sends_what_the_adapters_send(options):
    rollout, talk = Rollout(seed=3, split="test", **options), conversation(3, **options)
    for reply in ("Hm.", *[None] * 3):
        assert rollout.messages == talk.messages
        reply = reply or reader(talk.messages)
        assert rollout.reply(reply) == talk.reply(reply)


def test_the_messages_hold_nothing_privileged():
    def without_pictures(seed):
        rollout = Rollout(seed=seed, actions="desktop", tools=True, max_turns=3)
        for reply in (WAIT, "No.", WAIT):
            rollout.reply(reply)
        text = json.dumps([rollout.messages, rollout.tools]).split('"')
        return [each for each in text if not each.startswith("data:image/png")]

    assert without_pictures(1) == without_pictures(2)


def test_edits_by_the_caller_change_nothing():
    rollout, untouched = (Rollout(tools=True) for _ in range(2))
    message = as_calls([("computer", WAIT)])
    untouched.reply(copy.deepcopy(message))
    answer = rollout.reply(message)
    for edited in (message, *answer, *rollout.messages, *rollout.tools):
        for value in edited.values():
            for part in value if isinstance(value, list) else [value]:
                if isinstance(part, dict):
                    part.clear()
        edited.clear()
    rollout.messages.clear()
    assert (rollout.messages, rollout.tools) == (untouched.messages, untouched.tools)


@pytest.mark.parametrize(
    "shape",
    [
        lambda answer: answer,
        lambda answer: answer.model_dump(),
        lambda answer: answer.choices[0],
        lambda answer: answer.choices[0].message,
        lambda answer: answer.choices[0].message.model_dump(),
        lambda answer: {"role": "assistant", "tool_calls": answer.choices[0].message.tool_calls},
    ],
)
def test_openais_objects_are_replies(shape):
    (action,) = json.loads(as_reply(winning_actions()))
    answer = ChatCompletion.model_validate(completion("m", as_calls([("computer", action)])))
    rollout = Rollout("click-button", tools=True)
    assert rollout.tools[0]["function"]["name"] == "computer"
    rollout.reply(shape(answer))
    assert rollout.reward == 1


def test_a_reply_that_was_cut_off_is_refused():
    rollout, text = Rollout("click-button"), as_reply(winning_actions())
    whole = completion("m", text)
    whole["choices"][0]["finish_reason"] = "length"
    for answer in (rollout.reply(whole), rollout.reply(text, cut_off=True)):
        assert "cut off" in answer[0]["content"][0]["text"]
    rollout.reply({"role": "assistant", "content": [{"type": "text", "text": text}]})
    assert rollout.reward == 1


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (None, "of the type NoneType; give the model's text"),
        ([WAIT], "of the type list"),
        ({"role": "user", "content": WAIT}, "the role 'user'"),
        ({"action_type": 0}, "the keys \\['action_type'\\] is no reply"),
        ({"content": b"click"}, "of the type bytes"),
        ({"tool_calls": [3]}, "not a list of function calls"),
        ({"error": {"message": "overloaded"}}, "holds no reply .*overloaded"),
    ],
)
def test_what_is_no_reply_uses_no_turn(given, message):
    rollout = Rollout("click-button", max_turns=1)
    with pytest.raises((TypeError, ValueError), match=message):
        rollout.reply(given)
    assert (rollout.done, len(rollout.messages)) == (False, 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"task": t}, "task=.*one or more of") for t in ("wizard,move-file", ["a"], 3)),
        ({"task": "vendor_form"}, "no such family; use one of .*vendor-form"),
        *(({"seed": seed}, "a whole number from 0") for seed in (-1, 1.5, "3", None, True)),
        ({"num_examples": 3}, "one episode"),
        ({"dialekt": "json"}, "unknown option 'dialekt'; use dialect"),
        ({"split": "dev"}, "split='dev'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        Rollout(**options)


def test_a_numpy_seed_a_full_name_and_a_curriculum(tmp_path):
    rollout = Rollout("vendor-form-v1", np.int64(4), curriculum=1)
    rollout.reply(as_reply(winning_actions(4, "vendor-form", curriculum=1)))
    rollout.save(tmp_path)
    ((record, _),) = RunFolder(tmp_path).episodes()
    assert (record.example, record.reward) == (("vendor-form", "train", 4), 1)


def test_the_end(tmp_path):
    with Rollout(stateless=True) as rollout:
        rollout.reply(WAIT)
        with pytest.raises(RuntimeError, match="not over"):
            rollout.save(tmp_path)
    assert [each["role"] for each in rollout.messages] == ["system", "user", "assistant", "user"]
    for ended in (rollout, rollout.fork()):
        with pytest.raises(RuntimeError, match=r"is over \(out_of_turns\); make a new Rollout"):
            ended.reply(WAIT)


def test_a_broken_backend_ends_it_as_an_error(monkeypatch, tmp_path, capsys):
    rollout = Rollout()
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(NativeBackend, "send", lambda *_: 1 / 0)
        rollout.reply(WAIT)
    rollout.save(tmp_path)
    assert command(capsys, "report", tmp_path)["error_kinds"] == {"backend": 1}


@pytest.mark.parametrize("fork", [Rollout.fork, copy.copy, copy.deepcopy])
def test_forks_are_independent(fork, tmp_path, capsys):
    first, *rest = winning_actions(0, "enter-text")
    rollout = Rollout("enter-text")
    rollout.reply(as_reply([first]))
    before, loser, winner = rollout.messages, fork(rollout), fork(rollout)
    loser.reply(as_reply([*rest[:1], *rest]))
    loser.close()
    winner.reply(as_reply(rest))
    assert (rollout.messages, rollout.done, loser.reward, winner.reward) == (before, False, 0, 1)
    assert [each.save(tmp_path) for each in (loser, winner)] == [0, 1]
    assert command(capsys, "replay", tmp_path)["disagreements"] == []


def test_every_tool_opens_saved_rollouts(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for task, seed in (("click-button", 5), ("enter-text", 5), ("click-button", 9)):
        played(seed, task).save("runs/a", model="mine")
        played(seed, task, wins=False, instruction="text").save("runs/b", model="oracle")
    found = command(capsys, "report", "runs/a")
    assert (found["model"], found["successes"], found["missing"]) == ("mine", 3, 0)
    assert [group["scored"] for group in found["groups"]] == [2, 1]
    assert command(capsys, "report", "runs/b")["oracle"] is True
    assert command(capsys, "replay", "runs/b")["disagreements"] == []
    assert command(capsys, "compare", "runs/a", "runs/b")["difference"] == -1
    assert command(capsys, "export", "--run", "runs/a", "--out", "data")["rows"] == 3
    assert RunFolder(tmp_path / "runs/a").manifest.prompts.keys() == {"enter-text", "click-button"}


def test_saving_replaces_nothing(tmp_path, capsys):
    (other := tmp_path / "other").mkdir()
    (other / "notes.txt").write_text("Mine.")
    evaluate = ["eval", "--model", "oracle", "--task", "click-button", "-n", 1, "--out"]
    command(capsys, *evaluate, evaluated := tmp_path / "evaluated")
    (rollout := played()).save(saved := tmp_path / "saved")
    before = files_in(tmp_path)
    for save, message in [
        (lambda: rollout.save(other), "holds other files"),
        (lambda: rollout.save(other / "notes.txt"), "is not a folder"),
        (lambda: rollout.save(evaluated, "oracle"), "holds a run of `pixelgym eval`"),
        (lambda: rollout.save(saved, "another"), "model was 'unknown'"),
        (lambda: played(actions="desktop").save(saved), "actions was 'basic'"),
    ]:
        with pytest.raises(ValueError, match=message):
            save()
    assert "holds saved rollouts" in command(capsys, *evaluate, saved)
    assert "name no endpoint" in command(
        capsys, "release", "register", saved, "--store", tmp_path / "s"
    )
    assert {path: files_in(tmp_path)[path] for path in before} == before
    assert files_in(other).keys() == {other / "notes.txt"}


def test_savers_at_once_and_after_a_kill_lose_nothing(tmp_path):
    rollouts = [played(seed) for seed in range(9)]
    rollouts[0].save(tmp_path)
    uncounted = (tmp_path / "run.json").read_bytes()
    with ThreadPoolExecutor(4) as pool:
        indexes = list(pool.map(lambda each: each.save(tmp_path), rollouts[1:8]))
    (tmp_path / "run.json").write_bytes(uncounted)
    indexes = [0, *indexes, rollouts[8].save(tmp_path)]
    saved = {record.index: record.seed for record, _ in RunFolder(tmp_path).episodes()}
    assert ([saved[index] for index in indexes], len(saved)) == (list(range(9)), 9)
