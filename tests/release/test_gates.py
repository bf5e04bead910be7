import json
import shutil

import pytest

from pixelgym_env.cli import main
from pixelgym_env.release import gates, sessions
from pixelgym_env.runs.store import RunFolder
from support import ROOT, command


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    """The oracle's episodes, under a manifest that passes them off as a model's."""
    folder = tmp_path_factory.mktemp("run")
    main(["eval", "--model", "oracle", "--task", "click-button", "--out", str(folder)])
    edit(folder / "run.json", lambda run: run.update(oracle=False))
    return folder


def edit(path, change):
    change(value := json.loads(path.read_bytes()))
    path.write_text(json.dumps(value))


FIRST = "episodes/0000000.json"
DOWN = {"outcome": "error", "error": {"kind": "provider", "message": ""}}


@pytest.mark.parametrize(
    ("name", "change", "limits", "failed"),
    [
        (FIRST, lambda e: None, {}, []),
        (FIRST, lambda e: None, {"min_tasks": 21}, ["distinct_tasks"]),
        (FIRST, lambda e: None, {"splits": ["shifted"]}, ["split"]),
        (FIRST, lambda e: None, {"max_cost_per_episode": 9}, ["cost_per_episode"]),
        (FIRST, lambda e: None, {"max_p95_seconds": 9}, ["p95_seconds"]),
        (FIRST, lambda e: e.update(seconds=[2]), {"max_p95_seconds": 9}, []),
        (FIRST, lambda e: e.update(seconds=[20]), {"max_p95_seconds": 9}, ["p95_seconds"]),
        (FIRST, lambda e: e.update(DOWN), {}, ["error_rate"]),
        (
            FIRST,
            lambda e: e.update(DOWN),
            {"max_error_rate": 1, "min_success_rate": 1},
            ["success_rate"],
        ),
        (FIRST, lambda e: e["replies"][0].update(content="No."), {}, ["disagreements_on_replay"]),
        (
            "run.json",
            lambda r: r["options"].update(dialect="molmo"),
            {},
            ["disagreements_on_replay"],
        ),
        ("run.json", lambda r: r.update(oracle=True), {}, ["not_an_oracle"]),
        ("run.json", lambda r: r.update(episodes=21), {}, ["missing_episodes"]),
        ("run.json", lambda r: r["versions"].update(scorer=0), {}, ["versions"]),
    ],
)
def test_each_gate(good, tmp_path, name, change, limits, failed):
    shutil.copytree(good, run := tmp_path / "run")
    edit(run / name, change)
    found = gates.apply(RunFolder(run), gates.Thresholds(**limits))
    assert [gate.name for gate in found if not gate.passed] == failed


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_sucess_rate = 0.9", "use min_success_rate"),
        ("min_success_rate = 90", "less than or equal to 1"),
        ("min_success_rate = true", "valid number"),
        ("min_success_rate = 0,9", "line 1"),
    ],
)
def test_bad_thresholds(tmp_path, text, message):
    (tmp_path / "gates.toml").write_text(text)
    with pytest.raises(ValueError, match=message):
        gates.Thresholds.read(tmp_path / "gates.toml")


def test_thresholds_as_windows_saves_them(tmp_path):
    (tmp_path / "gates.toml").write_bytes(b"\xef\xbb\xbfmin_tasks = 5\r\n\r\n")
    assert gates.Thresholds.read(tmp_path / "gates.toml").min_tasks == 5


def test_a_missing_store_and_an_open_address(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("PIXELGYM_TOKEN", raising=False)
    store = ["--store", str(tmp_path / "none")]
    for action in ("status", "rollback"):
        assert "there is no store" in command(capsys, "release", action, *store)
    for flags, message in (([], "there is no store"), (["--host", "0.0.0.0"], "PIXELGYM_TOKEN")):
        assert main(["serve", *store, *flags]) == 1
        assert message in capsys.readouterr().err
    assert not (tmp_path / "none").exists()


def test_sessions_are_limited_and_expire(tmp_path, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_SESSIONS", 2)
    kept = sessions.Sessions(tmp_path / "sessions.db")
    first, _, third = (kept.open(1, "vendor-form") for _ in range(3))
    for reply in "ab":
        kept.add_turn(first, 0, {"reply": reply})
    assert (third, kept.get(first).turns) == (None, [{"reply": "a"}])
    monkeypatch.setattr(sessions, "IDLE_SECONDS", -1)
    assert kept.get(first) is None and kept.open(1, "vendor-form")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_sessions_open_and_take_an_instruction(tmp_path, monkeypatch, version):
    monkeypatch.setattr(sessions, "IDLE_SECONDS", float("inf"))
    path, samples = tmp_path / "pixelgym-sessions.db", ROOT / "tests/data/formats"
    if version == 1:
        shutil.unpack_archive(samples / "store-1.zip", tmp_path)
    else:
        shutil.copy(samples / "sessions-2.db", path)
    new = sessions.Sessions(path).open(1, "click-button", "Type Köln.")
    stored, added = map(sessions.Sessions(path).get, ("0" * 32, new))
    assert (stored.instruction, len(stored.turns)) == ({1: None, 2: "Click Save."}[version], 1)
    assert (added.instruction, added.turns) == ("Type Köln.", [])


def test_repeats_of_a_mix_are_all_needed_and_are_no_further_tasks(tmp_path, capsys):
    mix = ["--task", "click-button=1", "--difficulty", "1,2", "-n", 2, "-r", 2]
    command(capsys, "eval", "--model", "oracle", *mix, "--out", tmp_path)
    (tmp_path / FIRST).unlink()
    found = {gate.name: gate.found for gate in gates.apply(RunFolder(tmp_path), gates.Thresholds())}
    counts = [found[n] for n in ("missing_episodes", "distinct_tasks", "disagreements_on_replay")]
    assert counts == [1, 2, 0]
