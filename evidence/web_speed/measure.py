"""A web task's step beside a bare Playwright action and screenshot, and many episodes at once."""

import argparse
import os
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import Any

from pixelgym_env import chord, click, finish, scroll, type_text
from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.env import web_env
from pixelgym_env.verification import evidence, measuring

ROW = "<tr><td><input type=checkbox><td>Order {0}<td><a href=#>Customer {0}</a><td>{0}.50<td>Open"
PAGE = (
    "<!doctype html><body style='font: 14px sans-serif; margin: 0'>"
    "<div style='position: sticky; top: 0; background: #dde'>"
    "<button style='width: 100px; height: 40px' onclick='this.textContent++'>0</button>"
    "<input style='width: 600px; height: 30px'></div>"
    f"<table border width=100%>{''.join(map(ROW.format, range(100)))}</table>"
)
TASKS = """from pixelgym_env.web import WebTask
def check(page, answer, case):
    return page.input_value("div input") == str(case)
task = WebTask({url!r}, "Type {{}}.".format, check, lambda page, seed: seed, parallel=True)
TASKS = {{"type": task}}
"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


def step_times(task: str, url: str, rounds: int) -> dict[str, dict[str, float]]:
    """In turns, on the same page. The bare side has its own browser, with default flags."""
    from playwright.sync_api import sync_playwright

    times: dict[str, dict[str, list[float]]] = {"ours": {}, "bare": {}}
    with web_env(task, max_steps=4 * rounds + 5) as env, sync_playwright() as playwright:
        env.reset(seed=0)
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page(viewport={"width": 1024, "height": 768})
        page.goto(url)

        def wheel(notches: int) -> None:
            page.mouse.move(500, 400)
            page.mouse.wheel(0, 120 * notches)

        for number in range(rounds + 1):
            notches = 1 - number % 2 * 2
            for kind, action, bare in [
                ("click", click(50, 20), partial(page.mouse.click, 50, 20)),
                ("tab", chord("Tab"), partial(page.keyboard.press, "Tab")),
                ("key", chord("a"), partial(page.keyboard.press, "a")),
                ("scroll", scroll(500, 400, notches), partial(wheel, notches)),
            ]:
                start = perf_counter()
                env.step(action)
                middle = perf_counter()
                bare()
                page.screenshot()
                # The first round warms both browsers up.
                if number:
                    times["ours"].setdefault(kind, []).append(middle - start)
                    times["bare"].setdefault(kind, []).append(perf_counter() - middle)
    return {
        side: {kind: round(fmean(each) * 1000, 1) for kind, each in kinds.items()}
        for side, kinds in times.items()
    }


def at_once(task: str, count: int) -> dict[str, float]:
    """Every episode is open before any acts, and each must find only its own text in its page."""
    import psutil

    seen: dict[str, float] = {}

    def look() -> None:
        family = psutil.Process().children(recursive=True)
        lines = [" ".join(each.cmdline()) for each in family]
        seen["browsers"] = sum("--remote-debugging" in s and "--type=" not in s for s in lines)
        seen["mb"] = round(sum(each.memory_full_info().pss for each in family) / 1e6)

    everyone = threading.Barrier(count, look, timeout=300)

    def play(seed: int) -> float:
        with web_env(task) as env:
            env.reset(seed=seed)
            everyone.wait()
            actions = click(300, 20), type_text(str(seed)), finish()
            rewards = [env.step(each)[1] for each in actions]
        return sum(rewards)

    start = perf_counter()
    with ThreadPoolExecutor(count) as pool:
        won = sum(pool.map(play, range(count)))
    return seen | {"episodes": count, "won": won, "seconds": round(perf_counter() - start, 1)}


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    ours, bare = (seen["mean_step_ms"][side] for side in ("ours", "bare"))
    return {
        "step_over_bare_playwright": round(sum(ours.values()) / sum(bare.values()), 2),
        "by_action": {kind: round(ours[kind] / bare[kind], 2) for kind in ours},
        "episodes_won_at_once": int(seen["at_once"]["won"]),
        "browsers": seen["at_once"]["browsers"],
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=50, help="of four actions each")
    parser.add_argument("--episodes", type=int, default=16, help="to run at once")
    args, load = parser.parse_args(), round(os.getloadavg()[0], 1)
    with (
        tempfile.TemporaryDirectory() as folder,
        ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, task = f"http://127.0.0.1:{server.server_port}/", Path(folder, "tasks.py")
        Path(folder, "index.html").write_text(PAGE)
        task.write_text(TASKS.format(url=url))
        seen = {
            "load_before": load,
            "rounds": args.rounds,
            "mean_step_ms": step_times(str(task), url, args.rounds),
            "at_once": at_once(str(task), args.episodes),
        }
        server.shutdown()
    evidence.save(__file__, seen, claims(seen), ["playwright"], measuring.browser_versions())
