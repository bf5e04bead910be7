"""The office through a loopback model, the makers' tools, a served policy and a real browser."""

import base64
import json
import subprocess
import sys
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from office_tools.finding import OFFICE, TEMPLATES, find
from playwright.sync_api import expect, sync_playwright

from pixelgym_env.actions import Click, Drag, Hover, Point
from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.chat import encode_png
from pixelgym_env.chat.png import data_url
from pixelgym_env.cli import main
from pixelgym_env.env import PixelEnv
from pixelgym_env.planning.rehearsal import winning_plan
from pixelgym_env.release.registry import Registry
from pixelgym_env.release.routes import make_app
from pixelgym_env.release.serving import Service
from pixelgym_env.runs.store import RunFolder
from support import command
from system import makers
from system.oracle_model import OracleModel
from system.playing import Tab, serving
from system.processes import need_chromium

MIX = {"task": "click-button,office", "tools": True}


@pytest.mark.filterwarnings("ignore:The ``noload`` loader")
def test_a_mix_is_evaluated_released_and_served(tmp_path, capsys):
    (gates := tmp_path / "gates.toml").write_text("min_tasks = 2")
    run, store = tmp_path / "run", tmp_path / "store"
    with (model := OracleModel(**MIX, num_examples=2)).running() as url:
        flags = ["--model", "m", "--base-url", url, "-n", 2, "-a", json.dumps(MIX)]
        assert command(capsys, "eval", *flags, "--out", run)["successes"] == 2
        for words in (
            ["register", run, "--gates", gates],
            ["approve", 1, "--reason", "It passed."],
            ["deploy", 1],
        ):
            assert main(["release", *map(str, words), "--store", str(store)]) == 0
        record = list(RunFolder(run).episodes())[1].record
        frame, info = (env := PixelEnv(**record.options)).reset(seed=record.seed)
        app = make_app(Service(Registry(store), 60), "token")
        with TestClient(app, headers={"Authorization": "Bearer token"}) as client:
            opened = client.post("/v1/sessions", json={"family": record.family, **info})
            steps = f"/v1/sessions/{opened.json()['session_id']}/steps"
            for number in range(len(record.turns)):
                body = {"step": number, "screenshot": base64.b64encode(encode_png(frame)).decode()}
                answer = client.post(steps, json=body).json()
                for action in answer["actions"]:
                    frame = env.step(action)[0]
    assert (env.episode.outcome, answer["ended"]) == ("success", "finished")
    assert model.offered_finish == {(False, False), (True, True)}
    kept = [*record.action_frames.values(), record.final_frame]
    assert all(map(RunFolder(run).png, kept))


@pytest.mark.parametrize("maker", [makers.OpenAI, makers.Anthropic])
def test_a_built_in_tool_ends_with_prose(maker, tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("PIXELGYM_API_KEY", makers.KEY)
    options = json.dumps({"dialect": maker.DIALECT, "tools": "builtin"})
    (server := maker()).script.append(makers.Turn(prose="I counted them.\nANSWER: nobody"))
    with server.running() as url:
        flags = ["--model", "m", "--base-url", url, "--template", find("question")[0]]
        command(capsys, "eval", *flags, "-a", options, "--out", tmp_path)
    ((record, _),) = RunFolder(tmp_path).episodes()
    assert (record.outcome, record.changes) == ("wrong_submission", {"answer": "nobody"})


def test_the_oracle_plays_the_same_in_workers(tmp_path, capsys):
    flags = ["eval", "--model", "oracle", "--task", f"office/{OFFICE[0]}", "-n", 3]
    for name, more in (("a", []), ("b", ["--workers", 2])):
        assert command(capsys, *flags, *more, "--out", tmp_path / name)["successes"] == 3
    a, b = (list(RunFolder(tmp_path / name).episodes()) for name in "ab")
    assert a == b


@pytest.fixture(scope="module")
def context():
    need_chromium()
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
        shared = browser.new_context(viewport={"width": 1280, "height": 1000})
        shared.clock.install(time=0)
        shared.clock.pause_at(3600)
        yield shared


@pytest.fixture
def page(context):
    errors = []
    with context.new_page() as opened:
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert errors == []


def shows(locator, text):
    expect(locator).to_contain_text(text, timeout=30_000)


def middle(tab, role, index=0):
    x, y, w, h = [each for each in tab.world.elements() if each.role == role][index].box
    return Point(x + w // 2, y + h // 2)


def test_every_gesture_reaches_the_desktop_and_a_loss_is_explained(page):
    template, seed = find("change")
    with serving(seed, template=template, split="test") as server:
        tab = Tab(page, server)
        shows(page.locator("#instruction"), tab.world.task.instruction)
        launcher = tab.world.desktop.fixtures["taskbar"][1].controls[0].rect.center
        tab.mouse.move(*tab.at(*launcher))
        assert tab.played() == [Hover(launcher)]
        assert "Applications" in [each.text for each in tab.world.elements()]
        assert server.game.state()["steps_used"] == 0
        tab.click(*launcher)
        assert tab.played() == [launcher]
        tab.mouse.move(*tab.at(*(item := middle(tab, "menuitem"))))
        assert tab.played() == [Hover(item)] and tab.world.desktop.menus[0].highlight == 0
        tab.press("Escape", "F2", "Escape", "Control+r", "Escape")
        assert tab.played() == ["Escape", "F2", "Escape", "Ctrl+R", "Escape"]
        tab.press("F8")
        expect(page.locator("#leave")).to_be_focused()
        tab.click(500, 300, button="right")
        tab.press("Escape", "Control+a", "Alt+F", "Escape")
        tab.drag((500, 300), (520, 400))
        tab.click(500, 15, click_count=2)
        assert tab.played() == [
            *(Click(Point(500, 300), "right"), "Escape", "Ctrl+A", "Alt+F", "Escape"),
            *(Drag(Point(500, 300), Point(520, 400)), Click(Point(500, 15), count=2)),
        ]
        assert not tab.world.desktop.active.is_maximized
        frame = data_url(tab.world.frame())
        expect(page.get_by_role("img")).to_have_attribute("src", frame, timeout=30_000)
        tab.button("Finish…").click()
        page.get_by_label("This task is impossible").check()
        tab.button("Finish").click()
        shows(tab.message, "The task could be done. Reward 0")


def test_a_mouse_and_a_keyboard_win_through_the_finish_button(page):
    template, seed = find("question")
    with serving(seed, template=template, split="test", actions="basic") as server:
        tab = Tab(page, server)
        for user_input in winning_plan(server.game.env.episode):
            if isinstance(user_input, Point):
                tab.click(*user_input)
            else:
                tab.press(user_input.replace("Ctrl+", "Control+"))
        shows(tab.status, "You won.")


def test_the_command_plays_each_template_in_turn(page):
    words = [Path(sys.executable).with_name("pixelgym"), "play", "office", "--no-browser"]
    first, *_, last = TEMPLATES
    words += ["--seed", str(len(TEMPLATES) - 1), "--split", "test"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(server.stdout.readline().split()[2])
            shows(page.locator("#task"), last)
            page.get_by_role("button", name="Next task").click()
            shows(page.locator("#task"), first)
        finally:
            server.kill()
