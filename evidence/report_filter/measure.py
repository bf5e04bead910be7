"""How long the report page takes to apply a filter, over 1,000 and over 10,000 episodes.

The runs are copies of 60 office episodes under new seeds, of which the oracle wins half. A time
runs from the control's event until Chromium has laid out the new list. The pages take turns.
"""

import tempfile
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from pixelgym_env import benchmarks
from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.reports import report
from pixelgym_env.runs.episodes import SavedEpisode, saved
from pixelgym_env.runs.manifest import Manifest
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.verification import evidence

SIZES, ROUNDS = (1000, 10_000), 15
TIMED = """([id, value]) => {
  const control = document.getElementById(id);
  const set = (to) => {
    const start = performance.now();
    control.value = to;
    control.dispatchEvent(new Event(id === "search" ? "input" : "change"));
    document.body.offsetHeight;
    return performance.now() - start;
  };
  const taken = set(value), found = document.getElementById("found").textContent;
  set("");
  return [taken, found];
}"""


def played() -> list[SavedEpisode]:
    settings, episodes = benchmarks.checked(task="office"), []
    for number, example in enumerate(islice(settings.examples("test"), 60)):
        (chat := benchmarks.new_chat(settings, example)).start()
        for move in benchmarks.for_settings(settings).oracle_moves(chat) if number % 2 else ():
            chat.reply(move.reply)
        if not chat.outcome:
            chat.reply('{"action": "FINISH"}')
        episodes.append(saved(chat, chat.finish()))
    return episodes


def page_of(episodes: list[SavedEpisode], size: int, folder: Path) -> str:
    (run := RunFolder(folder / str(size))).path.mkdir()
    run.begin(Manifest(model="copies"))
    for index in range(size):
        run.save(index, SavedEpisode(episodes[index % 60].record.with_fields(seed=index), {}))
    report.write(run, run.path / "report.html", picture_mb=0)
    return (run.path / "report.html").as_uri() + "#view=list"


def claims(seen: dict[str, Any]) -> dict[str, Any]:
    small, large = ({n: median(each["ms"]) for n, each in seen[str(s)].items()} for s in SIZES)
    ratios = {name: round(large[name] / small[name], 1) for name in small}
    return {
        "times_as_long": ratios,
        "most_times_as_long": max(ratios.values()),
        "most_ms_at_10000": max(large.values()),
    }


def measure(folder: Path) -> tuple[dict[str, Any], str]:
    episodes = played()
    lost = episodes[0].record
    filters = {
        "by-outcome": "lost",
        "by-cause": lost.cause,
        "by-family": lost.family,
        "by-template": lost.template,
        "by-tag": lost.tags[0],
        "search": "the folder",
    }
    urls = {str(size): page_of(episodes, size, folder) for size in SIZES}
    seen: dict[str, Any] = {size: {name: {"ms": []} for name in filters} for size in urls}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        pages = {size: browser.new_page(offline=True) for size in urls}
        for size, page in pages.items():
            page.goto(urls[size], timeout=120_000)
        for name, value in [*filters.items()] * ROUNDS:
            for size, page in pages.items():
                taken, seen[size][name]["found"] = page.evaluate(TIMED, [name, value])
                seen[size][name]["ms"].append(round(taken, 1))
        return seen, browser.version


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found, version = measure(Path(scratch))
    evidence.save(__file__, found, claims(found), versions={"chromium": version})
