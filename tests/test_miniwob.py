"""MiniWoB++ without a browser: its names, and what is said when it cannot be played."""

import sys
from importlib.metadata import EntryPoint

import pytest

from pixelgym import Rollout
from pixelgym_env import benchmarks
from pixelgym_env.settings import for_one_episode
from pixelgym_env.tasks.catalog import FAMILIES, PROGRAM, Catalog
from pixelgym_env.tasks.miniwob import Miniwob, pages_folder
from pixelgym_env.tasks.miniwob.names import LEFT_OUT, NAMES
from pixelgym_env.tasks.suites import SUITES
from support import ROOT, command
from system.web_pages import make


def test_each_page_is_played_or_else_listed_in_the_manual():
    pages = {path.stem for path in pages_folder().glob("miniwob/*.html")}
    assert pages - set(LEFT_OUT) == set(NAMES)
    manual = (ROOT / "docs/miniwob.md").read_text()
    assert [name for name in LEFT_OUT if f"`{name}`" not in manual] == []
    assert f"{len(NAMES)} tasks" in manual


def test_a_run_plays_each_task_once_and_a_seed_picks_one():
    settings = benchmarks.checked(task="miniwob", num_examples=len(NAMES))
    played = [each.family for each in settings.examples("test")]
    assert played == [f"miniwob/{name}" for name in NAMES]
    assert settings.round_size("test") == len(NAMES)
    assert for_one_episode({"task": "miniwob"}, len(NAMES) + 2)["task"] == played[2]
    assert not set(played) & set(FAMILIES)


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("miniwob/click-buton", "try miniwob/click-button"),
        ("miniwob/../core/core", "has no task"),
        ("miniwob/stock-market", "left out, because it runs in real time"),
        ("miniwob", "name one of its tasks"),
    ],
)
def test_a_bad_name_is_explained(task, message):
    with pytest.raises(ValueError, match=message):
        make(task)


def test_without_the_extra_the_error_says_what_to_install(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "miniwob", None)
    monkeypatch.setattr(FAMILIES, "_miniwob", Miniwob())
    for start in (make, Rollout):
        with pytest.raises(ValueError, match=r"pip install '\.\[miniwob\]'"):
            start("miniwob/click-button")
    flags = ["--task", "miniwob", "--model", "m", "--base-url", "http://model.invalid/v1"]
    assert "'.[miniwob]'" in command(capsys, "eval", *flags, "--out", tmp_path)


def test_a_plug_in_and_a_file_keep_their_names():
    catalog = Catalog(SUITES, [EntryPoint("miniwob-v1", "theirs:FAMILY", "pixelgym.families")])
    assert (catalog.select("miniwob"), catalog.kind("miniwob")) == (("miniwob",), PROGRAM)
    assert not FAMILIES.is_miniwob("miniwob/tasks.py")
