"""Groups of episodes: pass@k, comparing runs with repeats, and writing a mix."""

import json
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from pixelgym_env import benchmarks
from pixelgym_env.cli import main
from pixelgym_env.reports import repeats
from pixelgym_env.tasks.catalog import FAMILIES
from support import ROOT, broken, command, episode_of, write_run

A, B, C = FAMILIES["files"].turns("train")[:3]
HELD_OUT = next(name for name, each in FAMILIES["files"].templates.items() if each.is_held_out)
ERRORS = {"E": "provider", "O": "overflow"}


@cache
def lost():
    return episode_of(lambda chat: '{"action": "FINISH"}', template=A, viewport=(800, 600))


def run_of(folder, groups, **fields):
    """Each group is a template and its episodes: Won, Lost, an Error or an Overflow."""
    episodes = []
    for seed, (template, letters) in enumerate(groups):
        task = {"seed": seed, "template": template, "held_out": template == HELD_OUT}
        for letter in letters:
            won = {"outcome": "success", "reward": 1.0, "cause": None} if letter == "W" else {}
            episode = lost()._replace(record=lost().record.with_fields(**task, **won), pngs={})
            episodes.append(broken(episode, ERRORS[letter]) if letter in ERRORS else episode)
    return write_run(folder, episodes, **fields)


def printed(capsys, *arguments):
    assert main([*map(str, arguments)]) == 0
    return capsys.readouterr().out


def by_k(*values):
    return pytest.approx({str(k): value for k, value in enumerate(values, 1)})


def test_pass_at_k_equals_a_case_computed_by_hand(tmp_path, capsys):
    # Of the 6 pairs of four episodes, 3 hold a single win, and 5 hold at least one of two wins.
    # Of the 4 triples, 3 hold a single win. Only 1 pair holds both of two wins.
    groups = [(A, "LLLL"), (A, "LWLL"), (B, "WLLW"), (B, "WWWW")]
    found = command(capsys, "report", run := run_of(tmp_path / "run", groups, repeats=4))
    assert found["pass_at"] == by_k(7 / 16, 7 / 12, 11 / 16, 3 / 4)
    assert found["pass_all"] == by_k(7 / 16, 7 / 24, 1 / 4, 1 / 4)
    assert (found["repeats"], found["mixed_share"], found["complete_groups"]) == (4, 0.5, 4)
    templates = {each["template"]: each for each in found["templates"]}
    assert templates[A]["pass_at"] == by_k(1 / 8, 1 / 4, 3 / 8, 1 / 2)
    assert templates[B]["pass_all"] == by_k(3 / 4, 7 / 12, 1 / 2, 1 / 2)
    assert found["pass_at_intervals"]["1"] == pytest.approx(found["over_scored"]["interval"])
    lines = [each.split() for each in printed(capsys, "report", run, "--no-html").splitlines()]
    assert [A, "2", "12.5%", "50.0%", "0.0%", "50.0%"] in lines
    assert "pass@2 58.3%" in (run / "report.html").read_text()


@pytest.mark.parametrize("k", [1, 2, 3, 5])
def test_the_estimators_are_unbiased(k):
    p, at, every = Fraction(3, 10), 0.0, 0.0
    for wins in map(sum, product((0, 1), repeat=5)):
        chance = p**wins * (1 - p) ** (5 - wins)
        at += chance * repeats.pass_at(5, wins, k)
        every += chance * repeats.pass_all(5, wins, k)
    assert (at, every) == pytest.approx((1 - 0.7**k, 0.3**k))


def test_an_overflow_is_a_loss_and_other_gaps_leave_a_group_incomplete(tmp_path, capsys):
    run = run_of(tmp_path / "run", [(A, "WO"), (A, "WW"), (B, "LE"), (B, "L")], repeats=2)
    found = command(capsys, "report", run, "--no-html")
    assert (found["complete_groups"], found["incomplete_groups"]) == (2, 2)
    assert (found["pass_at"], found["mixed_share"]) == (by_k(3 / 4, 1), 0.5)
    assert found["pass_at_of_attempted"] == by_k(3 / 8, 1 / 2)
    assert "left out of pass@k: 2." in printed(capsys, "report", run, "--no-html")


def test_a_run_with_no_whole_group_or_no_repeat_claims_no_pass_at_k(tmp_path, capsys):
    cut_short = run_of(tmp_path / "a", [(A, "W")], repeats=3)
    assert command(capsys, "report", cut_short)["pass_at"] == {}
    assert "pass_at" not in command(capsys, "report", run_of(tmp_path / "b", [(A, "W"), (A, "L")]))


def test_eval_repeats_each_task_and_resumes_only_with_the_same_number(tmp_path, capsys):
    flags = ["eval", "--model", "oracle", "--task", "click-button", "--out", tmp_path]
    command(capsys, *flags, "-n", 1, "-r", 3)
    found = command(capsys, *flags, "-n", 2, "-r", 3)
    assert (found["attempted"], found["distinct_tasks"], found["pass_all"]["3"]) == (6, 2, 1)
    assert "(-r was 3)" in command(capsys, *flags, "-n", 3, "-r", 2)
    assert "(-n was 2)" in command(capsys, *flags, "-n", 1, "-r", 3)
    assert command(capsys, *flags, "-n", 2, "-r", 3, "--dry-run")["calls"] == 6


def test_traces_with_no_task_number_open(tmp_path, capsys):
    row = json.loads((ROOT / "tests/data/formats/vf-eval-0.4/traces.jsonl").read_text())
    del row["task"]["data"]["idx"]
    (path := tmp_path / "traces.jsonl").write_text(f"{json.dumps(row)}\n" * 2)
    assert command(capsys, "report", path)["pass_at"] == by_k(1, 1)


@pytest.fixture
def compare(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("pixelgym_env.reports.comparison.plot", lambda *_: None)
    monkeypatch.chdir(tmp_path)

    def compared(*runs, show=command):
        folders = (tmp_path / str(len([*tmp_path.iterdir()])) for _ in runs)
        named = [[(A, each) for each in run.split()] for run in runs]
        return show(capsys, "compare", *map(run_of, folders, named))

    return compared


def test_copies_of_the_same_outcomes_do_not_narrow_a_comparison(compare):
    once = compare("L L W L W", "W W W L L")
    thrice = compare("LLL LLL WWW LLL WWW", "WWW WWW WWW LLL LLL")
    for name in ("pairs", "difference", "interval", "mcnemar_p"):
        assert thrice[name] == once[name]
    assert thrice["repeats"] == [3, 3] and "repeats" not in once


def test_a_comparison_pairs_each_tasks_share_of_wins(compare):
    found = compare("WL LL EE WE", "WWWL LLOW WWWW WWWW")
    assert (found["pairs"], found["left_out"], found["short_pairs"]) == (3, 1, 1)
    assert (found["a"], found["b"], found["mcnemar_p"]) == (1 / 2, 2 / 3, 0.5)
    text = compare("W E", "L L", show=printed)
    assert " 1 pair." in text and "1 pair is left out" in text and "1 pairs" not in text


def test_a_written_mix_holds_the_templates_in_between_and_is_a_task(tmp_path, capsys):
    groups = [(A, "WLLL"), (A, "LLLL"), (B, "WWEE"), (C, "WWWO"), (HELD_OUT, "WLWL")]
    run, out = run_of(tmp_path / "run", groups), tmp_path / "mix.toml"
    found = command(capsys, "mix", run, "--out", out)
    assert (found["too_easy"], found["held_out"]) == ([B], [HELD_OUT])
    assert f'"{A}" = 1  # won 1 of 8' in out.read_text()
    settings = benchmarks.asked_for(task=str(out), num_examples=4)
    assert sorted(map(settings.template_of, settings.examples("train"))) == sorted([A, A, C, C])
    assert command(capsys, "mix", run, "--out", out, "--above", 0.125)["too_hard"] == [A]
    assert command(capsys, "export", "--task", out, "-n", 1, "--out", tmp_path / "data")["rows"]


def test_mix_writes_nothing_that_is_empty_and_replaces_only_its_own(tmp_path, capsys):
    run, out = run_of(tmp_path / "run", [(A, "W"), (B, "LL")]), tmp_path / "mix.toml"
    message = command(capsys, "mix", run, "--out", out)
    assert "1 too hard, 1 with fewer than two" in message and not out.exists()
    assert "end --out in .toml" in command(capsys, "mix", run, "--out", tmp_path / "mix.json")
    out.write_text("mix_version = 1")
    assert "left alone" in command(capsys, "mix", run, "--out", out)
    grounding = ROOT / "tests/data/formats/grounding-run-1"
    assert "no templates" in command(capsys, "mix", grounding, "--out", tmp_path / "new.toml")
