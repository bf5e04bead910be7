"""The Forms application, and a schema's family in the tools."""

import json
import pickle
import shutil
from pathlib import Path

import gymnasium
import pytest

import pixelgym
import pixelgym_env as px
from office.driving import Driver
from pixelgym_env.cli import main
from pixelgym_env.conformance import check_family
from pixelgym_env.conformance.office import CHECKS, Trial
from pixelgym_env.reports.summary import Summary
from pixelgym_env.runs.reading import open_run
from pixelgym_env.tasks.catalog import FAMILIES
from support import ROOT, command

EXAMPLE = str(ROOT / "examples/forms/order.schema.json")
SMALL = {
    "title": "<b>{x}</b> %s",
    "required": ["fee", "tags"],
    "properties": {
        "fee": {"type": "number", "minimum": 12.5, "maximum": 12.5},
        "tags": {"items": {"pattern": "^ab$"}, "minItems": 1, "maxItems": 2},
    },
}


@pytest.fixture
def small(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.json").write_text(json.dumps(SMALL))
    return "small.json"


class Clerk(Driver):
    def __init__(self, task):
        self.env = gymnasium.make("pixelgym_env:PixelGym/Form-v0", task=task, max_steps=99)
        self.frame, self.info = self.env.reset(seed=0)

    def enter(self, name, text):
        return self.click(name, "textbox").press("Ctrl+A").type(text)

    def score(self):
        return self.env.unwrapped.fork().step(px.finish())[1]


def test_the_example_passes_the_checks():
    assert check_family(EXAMPLE, [2]) == 1


def test_long_and_odd_text_can_be_read_on_the_smallest_screen(tmp_path):
    properties = {
        "a/b~": {"title": "Long\n" * 30 + "\U0001f600", "pattern": "^[0-9a-f]{70}$"},
        "город": {"pattern": "^[\u0430-\u044f]{5}$", "description": "東京"},
        "same": {"title": "Same", "enum": ["x" * 60 + f"{n}" + "y" * 60 for n in range(30)]},
        "other": {"title": "Same", "additionalProperties": {"type": "boolean"}},
    }
    (path := tmp_path / "odd.json").write_text(
        json.dumps({"properties": properties, "required": [*properties]})
    )
    family = FAMILIES[str(path)]
    [(name, template)] = family.templates.items()
    assert template.needs == "desktop"
    trial = Trial(family, name, 11)
    for check in CHECKS:
        check(trial)


def test_the_form_says_what_is_wrong_and_grades_exactly(small):
    clerk = Clerk(small)
    assert "<b>{x}</b> %s" in clerk.text
    assert "{x}" not in clerk.info["instruction"]
    clerk.click("Submit")
    assert "This is required." in clerk.text
    assert "Fill in 1 or more rows." in clerk.text
    clerk.enter("Fee", "12,5").enter("Tags, row 1", "no").click("Submit")
    assert "Enter a number" in clerk.text
    assert "This must match ^ab$" in clerk.text
    clerk.enter("Fee", " 12.50 ").click("Add row").enter("Tags, row 2", "ab")
    clerk.click("Remove Tags, row 1")
    assert clerk.find("Tags, row 1", "textbox").text == "ab"
    assert clerk.score() == 0
    assert clerk.click("Submit").score() == 1
    assert clerk.click("Add row").click("Submit").score() == 1
    assert clerk.click("Add row").enter("Tags, row 2", "ab").click("Submit").score() == 0
    twin = pickle.loads(pickle.dumps(clerk.env))
    twin.step(px.click(*clerk.at("Undo", "button")))
    assert twin.step(px.finish())[1] == 1


def test_only_a_box_that_must_be_ticked_is_marked_and_a_long_title_can_be_read(small):
    title = "I confirm that these costs were solely for the business"

    def text_with(**rules):
        box = {"type": "boolean", "title": title, **rules}
        Path(small).write_text(json.dumps({"properties": {"a": box}, "required": ["a"]}))
        return Clerk(small).text

    free, forced = text_with(), text_with(const=True)
    assert forced.count("*") == free.count("*") + 1
    assert title in free


def test_a_new_row_takes_the_keys_and_a_bad_date_is_told_its_format(small):
    days = {"items": {"properties": {"day": {"format": "date"}}}}
    Path(small).write_text(json.dumps({"properties": {"note": {}, "days": days}}))
    clerk = Clerk(small).enter("Note", "a").click("Add row").type("4 May")
    assert clerk.find("Note", "textbox").text == "a"
    assert "YYYY-MM-DD" in clerk.click("Submit").text


def test_a_rollout_plays_it(small):
    rollout = pixelgym.Rollout(task=small, seed=0)
    assert "{x}" not in str(rollout.messages)
    rollout.reply('{"action": "FINISH"}')
    assert (rollout.done, rollout.reward) == (True, 0)


def test_runs_of_different_schemas_never_mix(small, capsys):
    evaluate = ["eval", "--task", small, "--model", "oracle", "-n", "1", "--out"]
    assert main([*evaluate, "a"]) == main(["replay", "a"]) == 0
    Path(small).write_text(json.dumps(SMALL | {"title": "Other"}))
    assert main([*evaluate, "b"]) == 0
    capsys.readouterr()
    assert "the version of small.json was" in command(capsys, *evaluate, "a")
    assert "small.json changed between them" in command(capsys, "compare", "a", "b")
    assert "small.json has changed" in command(capsys, "export", "--run", "a", "--out", "rows")
    summary = Summary(open_run(Path("a")).manifest)
    with pytest.raises(ValueError, match="changed during the run"):
        for folder in "ab":
            summary.add(next(open_run(Path(folder)).episodes()).record)
    Path(small).unlink()
    assert main(["report", "a"]) == 0
    assert main(["replay", "a"]) == 1
    assert "there is no file" in capsys.readouterr().out


def test_a_copy_of_the_file_has_the_same_tasks(tmp_path):
    copy = shutil.copy(EXAMPLE, tmp_path / "copy.json")
    assert Clerk(str(copy)).info == Clerk(EXAMPLE).info
