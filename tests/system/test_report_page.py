import base64
import json

import pytest
from playwright.sync_api import sync_playwright

from pixelgym_env import benchmarks
from pixelgym_env.agents import reader
from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.reports import report
from pixelgym_env.runs import reading
from pixelgym_env.runs.episodes import saved
from support import broken, command, episode_of, write_run

HOSTILE = "</script><img src=x onerror='window.hit=1'><!--<script>window.hit=1</script>"


@pytest.fixture
def opened(tmp_path):
    """Offline, and with any request or script error a failure."""
    with sync_playwright() as playwright:
        flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        page = playwright.chromium.launch(executable_path=find_chromium(), args=flags).new_page(
            offline=True
        )
        faults = []
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))

        def show(episodes):
            run = reading.open_run(write_run(tmp_path / "run", episodes))
            report.write(run, tmp_path / "report.html")
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show
        assert faults == []


def test_a_thousand_episodes_by_keyboard(opened):
    won = episode_of(lambda chat: reader(chat.messages))
    page = opened([won, episode_of(lambda chat: HOSTILE), *[won] * 998])
    assert page.locator("#episodes option").count() == 1000
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#position").startswith("Turn 2 of")
    assert page.inner_text("#reply") == won.record.to_json()["replies"][1]["content"]
    second = won.record.to_json()["actions"][won.record.to_json()["turns"][0]["steps"]]
    assert page.get_attribute("circle", "cy") == str(second["y"])
    assert won.record.to_json()["verdict"]["expected"]["email"] in page.inner_text("#values")
    joined = page.evaluate("episode.frames[1].map((id) => $(`c${id}`).textContent)")
    assert b"".join(map(base64.b64decode, joined)) == won.pngs[won.record.to_json()["frames"][1]]
    width = (
        "async () => { const i = new Image(); i.src = address; await i.decode(); return i.width }"
    )
    assert page.evaluate(width) == 1024

    page.keyboard.press("ArrowDown")
    assert (page.inner_text("#reply"), page.evaluate("window.hit")) == (HOSTILE, None)
    assert page.locator("img").count() == 0
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.is_hidden("#scores")
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    assert page.locator("#episodes option").all_inner_texts() == ["1 refused replies: vendor-form"]


def test_grounding_shows_the_target_and_the_point(opened):
    page = opened([episode_of(lambda chat: "(12.5, 30)", task="grounding")])
    assert (page.get_attribute("circle", "cx"), page.get_attribute("rect", "x")) == ("12.5", "467")
    assert "missed click" in page.inner_text("#title")


def test_the_summary_is_a_table(opened):
    won = episode_of(lambda chat: reader(chat.messages))
    failed = broken(episode_of(lambda chat: "No.", task="click-button"), "provider")
    page = opened([won, failed])
    assert page.inner_text("#heading") == "scripted; pixels"
    assert [" ".join(row.split()) for row in page.locator("#rows tr").all_inner_texts()] == [
        "click-button (test) 0 0 1 - 0.0% 0.0% to 79.3%",
        "vendor-form (test) 1 1 0 100.0% 20.7% to 100.0% 100.0% 20.7% to 100.0%",
        "all 1 1 1 100.0% 20.7% to 100.0% 50.0% 9.5% to 90.5%",
    ]
    assert "Errors: 1 provider" in page.locator("#remarks li").all_inner_texts()
    page.set_viewport_size({"width": 390, "height": 844})
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_lost_workflow_shows_where_a_missed_fact_stood(opened):
    settings = benchmarks.checked(task="hard")
    (chat := benchmarks.new_chat(settings, next(settings.examples("test")))).start()
    chat.reply('{"action": "FINISH"}')
    episode = saved(chat, chat.finish())
    page, [fact, *_] = opened([episode]), episode.record.missed
    page.locator("#leads button").first.click()
    assert "never had this on its screen" in page.inner_text("#position")
    assert page.inner_text("#told").startswith(fact.why)
    joined = page.evaluate("episode.frames[turn].map((id) => $(`c${id}`).textContent)")
    assert b"".join(map(base64.b64decode, joined)) == episode.pngs[episode.record.missed_frames[0]]


def test_a_zoomed_region_is_shown_in_its_place(opened):
    zoom = {"action": "zoom", "region": [100, 50, 300, 150]}
    replies = iter([json.dumps(zoom), '{"action": "navigate"}', "It is done."])
    options = {"actions": "desktop", "instruction": "text", "dialect": "anthropic"}
    episode = episode_of(lambda chat: next(replies), **options)
    page = opened([episode])

    def placed():
        return [int(page.get_attribute("image", name)) for name in ("x", "y", "width", "height")]

    assert page.inner_text("#note") == episode.record.instruction
    assert (page.locator("line").count(), placed()) == (4, [0, 0, 1024, 768])
    page.click("#next")
    assert placed() == [100, 50, 200, 100]
    assert page.inner_text("#told") == "The model was told: 'navigate' is not available here"
    page.click("#next")
    assert (page.inner_text("#played"), placed()) == ("finish", [0, 0, 1024, 768])
    assert page.get_attribute("#next", "aria-disabled") == "true"


def test_a_native_run_replays_on_chromium(tmp_path, capsys):
    command(
        capsys, "eval", "--model", "oracle", "--task", "choose-option", "-n", 2, "--out", tmp_path
    )
    found = command(capsys, "replay", tmp_path, "--backend", "chromium")
    assert (found["episodes"], found["disagreements"]) == (2, [])
