"""Choosing office tasks: names, defaults, limits and the order of a dataset."""

import pickle
from dataclasses import replace
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from office_tools.finding import OFFICE, TEMPLATES, find

import pixelgym
from pixelgym_env import SUITES, TASKS, benchmarks, finish, noop
from pixelgym_env.agents import elements, oracle
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.env import PixelEnv
from pixelgym_env.play.game import Game
from pixelgym_env.tasks import suites
from pixelgym_env.tasks.catalog import CLASSIC, FAMILIES, Catalog
from pixelgym_env.wrappers import ClickGrid, ShapedProgress, SmallFrames
from support import click_on, command, play, started

FAMILY = OFFICE[0]
FIRST = next(iter(TEMPLATES))


def template_of(settings, example):
    return PixelEnv(**settings.env_options(example)).start(example.seed).world.task.template


def test_all_keeps_its_meaning_and_an_office_family_has_two_names():
    assert ChatSettings.checked(task="all").families() == list(TASKS) == list(CLASSIC)
    assert ChatSettings.checked(task="office").families() == OFFICE
    assert ChatSettings.checked(task=f"office/{FAMILY}").task == FAMILY
    assert ChatSettings.checked(task="office", template=FIRST).families() == [FAMILY]


@pytest.mark.parametrize("version", [0, 1])
def test_a_plug_in_keeps_the_name_of_an_office_family(version):
    theirs = replace(FAMILIES["click-button"], name=FAMILY, version=version)
    point = SimpleNamespace(name=f"{FAMILY}-v{version}", load=lambda: theirs)
    catalog, ours = Catalog(suites.SUITES, [point]), f"office/{FAMILY}"
    assert catalog[FAMILY] is theirs and catalog.all == (*CLASSIC, FAMILY)
    assert catalog[ours] is FAMILIES[FAMILY] and catalog.templates()[FIRST] == ours
    assert ours in catalog.select("office") and FAMILY not in catalog.select("office")
    assert len({entry.env_id for entry in catalog.entries.values()}) == len(catalog)


def test_in_a_mix_each_family_keeps_its_defaults_also_once_the_options_are_stored():
    stored = benchmarks.as_options(benchmarks.checked(task=f"click-button,{FAMILY}", tools=True))

    def shown(**changes):
        settings = benchmarks.checked(**stored | {"num_examples": 2} | changes)
        chats = [benchmarks.new_chat(settings, each) for each in settings.examples("test")]
        return [
            (
                c.env.settings.actions,
                c.env.settings.instruction,
                "FINISH" in str(c.settings.functions()),
            )
            for c in chats
        ]

    assert shown() == [("basic", "banner", False), ("desktop", "text", True)]
    assert shown(actions="basic") == [("basic", "banner", False), ("basic", "text", False)]


def test_only_the_office_takes_large_viewports():
    assert PixelEnv(task=FAMILY, viewport="2560x1440").reset(seed=0)[0].shape == (1440, 2560, 3)
    for task, size, limit in [
        ("click-button", (1921, 1080), "1920x1080"),
        (f"click-button,{FAMILY}", (2560, 1440), "1920x1080"),
        ("office", (2560, 1441), "2560x1440"),
        ("office", "wide", "2560x1440"),
    ]:
        with pytest.raises(ValueError, match=f"viewport=.*from 800x600 to {limit}$"):
            ChatSettings.checked(task=task, viewport=size)


def test_each_action_set_has_its_own_step_limit():
    limits = [PixelEnv(task=FAMILY, actions=each).step_limit for each in ("desktop", "basic")]
    assert limits[0] < limits[1]
    rollout = pixelgym.Rollout(FAMILY, actions="basic")
    assert f"You have {limits[1]} steps" in rollout.messages[0]["content"]


@pytest.mark.parametrize("make", [PixelEnv, ChatSettings.checked, pixelgym.Rollout])
def test_a_bad_template_is_refused_with_a_remedy(make):
    for options, message in [
        ({"task": FAMILY, "template": FIRST.partition("/")[2]}, f"no such template; try .*{FIRST}"),
        ({"template": "zzz"}, "pixelgym tasks --templates"),
        ({"task": "click-button", "template": FIRST}, f"use task='{FAMILY}'"),
        ({"task": FAMILY, "template": 3}, "template=3"),
    ]:
        with pytest.raises(ValueError, match=message):
            make(**options)


def test_a_template_of_another_family_is_refused_with_its_gymnasium_id():
    with pytest.raises(ValueError, match=r"task='mail' \(in Gymnasium, the id PixelGym/Mail-v0\)"):
        gymnasium.make("pixelgym_env:PixelGym/Files-v0", template="mail/file-message")


def test_the_play_page_is_told_the_template_that_the_seed_picked():
    game = Game(PixelEnv(task=FAMILY), 0)
    first = game.state()["template"]
    game.play({"restart": "next"})
    assert [first, game.state()["template"]] == FAMILIES[FAMILY].turns("train")[:2]
    assert "template" not in Game(PixelEnv(task="click-button"), 0).state()


def test_basic_leaves_out_a_template_that_needs_the_desktop_actions(monkeypatch):
    templates = FAMILIES[FAMILY].templates
    monkeypatch.setitem(templates, FIRST, replace(templates[FIRST], needs="desktop"))
    with pytest.raises(ValueError, match="needs the desktop actions"):
        PixelEnv(template=FIRST, actions="basic")
    env = PixelEnv(task=FAMILY, actions="basic")
    assert templates[env.start(0).world.task.template].needs == "basic"
    settings = ChatSettings.checked(task=FAMILY, actions="basic", num_examples=99)
    assert {settings.template_of(each) for each in settings.examples("test")} == {
        name for name, each in templates.items() if each.needs == "basic"
    }


def test_templates_take_turns_and_their_tasks_do_not_depend_on_the_selection():
    settings = ChatSettings.checked(task="office", num_examples=2 * len(TEMPLATES))
    examples = list(settings.examples("test"))
    names = [settings.template_of(each) for each in examples]
    assert (
        sorted(names[: len(TEMPLATES)]) == sorted(TEMPLATES)
        and names == names[: len(TEMPLATES)] * 2
    )
    assert len(set(examples)) == len(examples) and settings.round_size("test") == len(TEMPLATES)
    assert [template_of(settings, each) for each in examples[-3:]] == names[-3:]
    alone = ChatSettings.checked(template=names[-1], num_examples=2).examples("test")
    assert list(alone) == [examples[len(TEMPLATES) - 1], examples[-1]]


def test_a_rollout_of_the_office_is_the_task_that_reset_starts():
    seed = len(TEMPLATES) - 1
    info = PixelEnv(template=list(TEMPLATES)[seed], split="test").reset(seed=seed)[1]
    first = pixelgym.Rollout("office", seed, split="test").messages[1]["content"][0]
    assert info.keys() == {"instruction"} and first["text"] == f"Task: {info['instruction']}"


def test_the_list_of_templates(capsys):
    rows = command(capsys, "tasks", "--templates")
    listed = {**TEMPLATES, **FAMILIES.templates("hard")}
    assert [(row["name"], row["family"]) for row in rows] == list(listed.items())
    for row in rows:
        assert row["difficulty"] == [1, 2, 3] and "test" in row["splits"] and row["summary"]
        assert row["needs"] in ("basic", "desktop")


def test_make_refuses_a_backend_that_cannot_show_scenes():
    def released_backend():
        native = NativeBackend()
        return SimpleNamespace(
            **{n: getattr(native, n) for n in ("show", "send", "frame", "close")}
        )

    with pytest.raises(TypeError, match="present and touch"):
        gymnasium.make(SUITES["office"][FAMILY], backend=released_backend, actions="basic")
    with pytest.raises(ValueError, match="office has no api"):
        ChatSettings.checked(task="office", interface="api")


def changing(**options):
    template, seed = find("change")
    env = PixelEnv(template=template, split="test", **options)
    env.reset(seed=seed)
    return env, seed


def test_forks_and_pickles_go_on_alike():
    env, _ = changing()
    first, *rest = oracle(env)
    env.step(first)
    twins = [env.fork(), pickle.loads(pickle.dumps(env)), env]
    assert play(env.fork(), [finish()]) == [(0.0, True, False)]
    for action in rest:
        steps = [each.step(action) for each in twins]
        assert all(np.array_equal(step[0], steps[0][0]) for step in steps)
    assert [step[1] for step in steps] == [1.0] * 3


def test_a_curriculum_starts_near_the_end():
    env = PixelEnv(template=find("change")[0], curriculum=2)
    env.reset(seed=0)
    assert play(env, oracle(env)) == [(0.0, False, False), (1.0, True, False)]


def test_the_wrappers():
    env, seed = changing()
    (shaped := ShapedProgress(env, 0.25)).reset(seed=seed)
    assert sum(shaped.step(action)[1] for action in oracle(env)) == 1.25
    (small := SmallFrames(ClickGrid(env, keys=True), 4)).reset(seed=seed)
    assert small.step(small.action_space.n - 1)[0].shape == (192, 256, 3)


def test_the_elements_of_a_classic_screen():
    env = started(actions="desktop")
    play(env, [*oracle(env)[:2], noop()])
    company = next(each for each in elements(env) if each.role == "textbox")
    assert (company.name, company.text) == ("Company name", env.world.task.goal["company"])
    assert company.box == env.world.page.controls["company"].rect
    closed = elements(env)
    assert {each.role for each in closed} == {
        *("text", "textbox", "combobox", "radio", "checkbox", "button")
    }
    env.step(click_on(env, "country"))
    options = [each.text for each in elements(env) if each.role == "option"]
    assert options == list(env.world.page.controls["country"].options)
    assert any(each not in elements(env) for each in closed)
