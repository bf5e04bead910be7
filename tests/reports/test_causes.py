"""Faults planted in scripted agents."""

import json
from random import Random

import pytest

from pixelgym_env import click, key, noop
from pixelgym_env.actions import BASIC, CLICK
from pixelgym_env.agents import oracle
from pixelgym_env.planning.rehearsal import rehearse
from pixelgym_env.reports.causes import cause
from pixelgym_env.reports.causes.meanings import MEANINGS
from support import ROOT, as_reply, episode_of, script


def submits(change):
    def policy(chat):
        goal = chat.env.world.task.goal
        return as_reply(map(BASIC.to_action, rehearse(chat.env.episode, goal | change(goal))[0]))

    return policy


def then_idles(change):
    def policy(chat):
        return as_reply([noop()] * 50 if len(chat.log) > 2 else change(oracle(chat.env)))

    return policy


def astray(actions, number):
    at = [index for index, each in enumerate(actions) if each["action_type"] == CLICK][number]
    return [*actions[:at], click(3, 3), *actions[at + 1 :]]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("policy", "options", "found"),
    [
        (submits(lambda g: {}), {}, None),
        (submits(lambda g: {"phone": g["phone"][:-1] + "x"}), {}, "misread_value"),
        (submits(lambda g: {"phone": g["tax_id"], "tax_id": g["phone"]}), {}, "wrong_field"),
        (submits(lambda g: {"phone": g["phone"][:-1] + "x", "tax_id": "?"}), {}, "wrong_value"),
        (submits(lambda g: {"phone": "?", "expedited": not g["expedited"]}), {}, "unknown"),
        (then_idles(lambda a: [click(3, 3), *a[:-1]]), {}, "never_submitted"),
        (then_idles(lambda a: astray(a, 1)), {}, "missed_click"),
        (then_idles(lambda a: astray(a, -1)), {}, "missed_click"),
        (lambda chat: as_reply([click(3, 3)]), {"task": "click-button"}, "missed_click"),
        (then_idles(lambda a: a[:-1]), {}, "never_submitted"),
        (then_idles(lambda a: a[:-1]), {"task": "append-text"}, "never_submitted"),
        (lambda chat: "Done!", {}, "refused_replies"),
        (lambda chat: as_reply(oracle(chat.env)[:1] + [key("a")] * 300), {}, "out_of_steps"),
        (submits(lambda g: {"B2": "7"}), {"task": "enter-formula"}, "side_effect"),
        (lambda chat: "(1, 1)", {"task": "grounding"}, "missed_click"),
        (lambda chat: "(-1, -1)", {"task": "grounding"}, "said_absent"),
        (
            lambda chat: str(json.loads(chat.oracle_reply())["mark"] % 10 + 1),
            {"task": "grounding", "condition": "marks"},
            "wrong_mark",
        ),
    ],
)
def test_the_cause_is_found(policy, options, found, seed):
    assert cause(episode_of(policy, seed, **options).record) == found


PLANTING = script("causes")
IN_THE_OFFICE = [f for f in PLANTING["FAULTS"] if f.cause in ("wrong_record", "stuck", "cut_off")]


@pytest.mark.parametrize(
    ("suite", "fault"),
    [("classic", each) for each in PLANTING["FAULTS"] if "classic" in each.where]
    + [("office", each) for each in IN_THE_OFFICE],
    ids=lambda each: getattr(each, "cause", each),
)
def test_a_fault_of_the_evidence_record(suite, fault):
    assert cause(PLANTING["planted"](suite, fault, Random(0), True).record) == fault.cause


def test_every_cause_is_explained_on_the_page_and_in_the_manual():
    manual = (ROOT / "docs/reports.md").read_text()
    assert {each.cause for each in PLANTING["FAULTS"]} <= MEANINGS.keys()
    assert [name for name in MEANINGS if f"`{name}`" not in manual] == []


def test_a_family_that_is_gone_gets_no_guess():
    record = episode_of(submits(lambda g: {"phone": "?"})).record
    assert cause(record.with_fields(family="uninstalled")) == "unknown"
