"""Web tasks without a browser: their files, their options and their stored runs."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from pyarrow import parquet

from pixelgym import Rollout
from pixelgym_env import benchmarks
from pixelgym_env.agents.server import AgentServer
from pixelgym_env.origins import Server
from pixelgym_env.tasks.web import read_task_file
from pixelgym_env.web import WebTask
from support import ROOT, command

URL = "http://app.invalid/"
TASKS = f"""
from pixelgym_env.web import WebTask
TASKS = {{
    "one": WebTask({URL!r}, "Do it.", lambda page, answer, case: True),
    "two": WebTask({URL!r}, "Do it.", lambda page, answer, case: True, parallel=True),
}}
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tasks.py").write_text(TASKS)


async def awaited(page, answer, case):
    return True


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"url": "file:///tmp/page.html"}, "python -m http.server"),
        ({"url": "localhost:8000"}, "use an address like"),
        ({"url": "http://app.invalid:99999"}, "use an address like"),
        ({"instruction": " "}, r"text, or a function of \(case\)"),
        ({"check": lambda page: True}, r"function of \(page, answer, case\)"),
        ({"check": awaited}, "no async"),
        ({"setup": 3}, r"function of \(page, seed\)"),
        ({"allow": URL}, "a list of origins"),
        ({"allow": ["cdn.invalid"]}, "not an origin"),
        ({"allow": ["https://*.cdn.invalid"]}, "no wildcard"),
        ({"allow": ["file:///tmp"]}, "not an origin"),
        ({"allow": ["https://cdn.invalid/scripts"]}, "drop the path"),
        ({"parallel": "no"}, "True or False"),
    ],
)
def test_a_bad_task_says_what_to_write(fault, message):
    with pytest.raises(ValueError, match=message):
        WebTask(**{"url": URL, "instruction": "Do it.", "check": lambda *_: True} | fault)


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("HTTPS://App.Invalid/a?b", "app.invalid:443"),
        ("ws://a.invalid@b.invalid:81", "b.invalid:81"),
        ("http://[0:0::1]/", "[::1]:80"),
        ("http://köln.invalid", "xn--kln-sna.invalid:80"),
    ],
)
def test_a_server_is_named_as_the_browser_names_it(url, server):
    assert str(Server.of(url)) == server


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "there is no file"),
        ("", "has no tasks"),
        ("TASKS = {'a': 1}", "'a' is 1"),
        ("TASKS = {'a,b': 1}", "name it like"),
        ("\n1 / 0", "line 2 failed to load: ZeroDivisionError"),
        ("raise SystemExit", "failed to load"),
        ("def", "SyntaxError"),
    ],
)
def test_a_bad_file_says_why(text, message):
    if text is not None:
        Path("bad.py").write_text(text)
    with pytest.raises(ValueError, match=message):
        Rollout("bad.py")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "name a web task"),
        ({"task": "tasks.py"}, "use one of tasks.py:one, tasks.py:two"),
        ({"task": "tasks.py:three"}, "has no task 'three'"),
        ({"task": "tasks.py:one", "actions": "basic"}, "leave out actions"),
        ({"task": "tasks.py:one", "difficulty": 2}, "takes no difficulty"),
    ],
)
def test_options_that_a_web_task_cannot_honour_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        gymnasium.make("pixelgym_env:PixelGym/Web-v0", **options)


def test_a_file_that_is_named_without_its_suffix_is_shown_the_spelling():
    with pytest.raises(ValueError, match=r"as in tasks\.py:NAME"):
        Rollout("tasks:one")


def test_a_files_tasks_take_turns_and_run_one_at_a_time_unless_all_are_parallel():
    settings = benchmarks.asked_for(task=Path("tasks.py"), num_examples=3)
    train, test = (list(settings.examples(split)) for split in ("train", "test"))
    assert [each.family for each in test] == ["tasks.py:one", "tasks.py:two", "tasks.py:one"]
    assert not {each.seed for each in train} & {each.seed for each in test}
    assert (settings.actions, settings.instruction, settings.capacity) == ("desktop", "text", 1)
    assert benchmarks.asked_for(task="tasks.py:two").capacity > 16


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["eval", "--model", "oracle"], "no oracle"),
        (["eval", "--model", "m", "--dry-run"], "no oracle"),
        (["eval", "--model", "m", "--base-url", URL, "--no-frames"], "leave out --no-frames"),
        (["eval", "--model", "m", "--base-url", URL, "--workers", 2], "one episode at a time"),
        (["export"], "with --run"),
    ],
)
def test_commands_refuse_what_needs_a_task_of_our_own(flags, message, capsys):
    assert message in command(capsys, *flags, "--task", "tasks.py", "--out", "out")
    assert not Path("out").exists()


@pytest.fixture
def stored():
    """A run of `tasks.py`, beside a file of that name that leaves a mark if it is run."""
    Path("tasks.py").write_text("open('ran', 'w')")
    yield Path(shutil.copytree(ROOT / "tests/data/formats/web-run-1", "run"))
    assert not Path("ran").exists()


def test_a_stored_run_opens_with_no_code_server_or_playwright(stored):
    script = """
import sys
sys.modules["playwright"] = None
from pixelgym_env.cli import main
for line in ("report run", "compare run run", "export --run run --out rows"):
    assert main(line.split()) == 0
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "1 check failed" in done.stdout
    rows = parquet.read_table(next(Path("rows").glob("*.parquet"))).to_pylist()
    assert [row["reward"] for row in rows] == [1.0] * 3 + [0.0] * 3
    assert "Type red." in json.dumps(rows[0]["messages"])
    frames = {path.read_bytes() for path in stored.glob("frames/*")}
    assert {image["bytes"] for row in rows for image in row["images"]} <= frames


def test_a_stored_run_is_exported_in_another_dialect_but_not_replayed(stored, capsys):
    flags = ["--run", stored, "--dialect", "pyautogui", "--out", "rows"]
    assert command(capsys, "export", *flags)["rows"] == 6
    assert "cannot be played again" in command(capsys, "replay", stored)


@pytest.mark.parametrize("line", ["report run", "replay run", "export --run run --out rows"])
def test_a_record_that_poses_as_one_of_our_tasks_runs_no_code(stored, line, capsys):
    for path in stored.glob("episodes/*"):
        record = json.loads(path.read_text())
        del record["blocked"], record["cause"]
        path.write_text(json.dumps(record))
    command(capsys, *line.split())


def test_resuming_with_another_file_does_not_import_the_stored_one(stored, capsys):
    Path("other.py").write_text(TASKS)
    flags = ["--task", "other.py", "--model", "scripted", "--base-url", URL, "--out", stored]
    assert "task was 'tasks.py'" in command(capsys, "eval", *flags)


def version_of(text):
    Path("tasks.py").write_bytes(text.encode())
    return next(iter(read_task_file(Path("tasks.py")).values())).version


def test_a_tasks_version_follows_its_code_and_not_its_layout():
    restyled = "# My tasks\n" + TASKS.replace('"', "'").replace("\n", "\r\n\r\n")
    assert version_of(restyled) == version_of(TASKS)
    edits = [TASKS.replace(": True", f": {each}") for each in ("True", "False", "None", "0", "[]")]
    assert len(set(map(version_of, edits))) == len(edits)


@pytest.mark.system
def test_a_run_is_not_resumed_with_an_edited_file(capsys):
    run = Path(shutil.copytree(ROOT / "tests/data/formats/web-run-1", "run"))
    manifest = json.loads((run / "run.json").read_text())
    with AgentServer().running() as url:
        text = TASKS.replace('"one"', '"red"').replace('"two"', '"blue"').replace(URL, url)
        manifest["versions"]["tasks"] = dict.fromkeys(manifest["prompts"], version_of(text))
        (run / "run.json").write_text(json.dumps(manifest | {"base_url": url}))
        flags = ["--task", "tasks.py", "--model", "scripted", "--base-url", url, "-n", 2]
        Path("tasks.py").write_text(text.replace(": True", ": False"))
        assert "the version of tasks.py:red was" in command(capsys, "eval", *flags, "--out", run)
        Path("tasks.py").write_text(text + "# A comment")
        assert command(capsys, "eval", *flags, "--out", run)["scored"] == 2
