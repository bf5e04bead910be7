"""The parts of `evidence/transfer` that need neither PyTorch nor a browser."""

import json
import runpy

import numpy as np
import pytest

from pixelgym_env.ui.kit.elements import Element
from support import ROOT, script

FOLDER = ROOT / "evidence/transfer"
BATCHES = runpy.run_path(str(FOLDER / "batches.py"))
BOX = (10, 10, 80, 24)


@pytest.mark.parametrize(
    ("shown", "names"),
    [
        ([("treeitem", "Junk", "2 Junk")], ["junk"]),
        ([("button", "1 October 2026", "1")], ["1"]),
        ([("button", "Insert function", "")], ["insert function"]),
        ([("button", "Options of THA-378", ""), ("cell", "grid:B9", "")], []),
        ([("text", "Email", "Email"), ("textbox", "Email", "a@b.example")], ["email"]),
        ([("textbox", "Search", "Title or key"), ("textbox", "Notes", "")], ["title or key"]),
        ([("text", "Total", "Total"), ("text", "a" * 41, "a" * 41)], ["total"]),
    ],
)
def test_a_target_is_named_by_what_the_screen_shows(shown, names):
    found = BATCHES["targets"]([Element(*each, BOX) for each in shown])
    assert [each.name for each in found] == names


def test_squeezing_shortens_only_long_runs_of_equal_columns():
    strip, new_x = BATCHES["squeeze"](np.array([[7, 7, 7, 7, 1, 2, 2, 3, 3, 3]]), 2)
    assert strip.tolist() == [[7, 7, 1, 2, 2, 3, 3]]
    assert new_x.tolist() == [0, 1, 2, 2, 2, 3, 4, 5, 6, 7, 7]


def test_a_box_stays_on_its_control_through_the_augmentation(tmp_path):
    grey = np.full((1, 600, 800), 255, np.uint8)
    grey[0, 300:320, 500:560] = 0
    grey[0, 300:320, 500:560:2] = 10  # or the control itself would be squeezed
    np.save(tmp_path / "one.npy", grey)
    (tmp_path / "one.json").write_text(json.dumps([[["button", "Go", "Go", [500, 300, 60, 20]]]]))
    batches = BATCHES["Batches"](tmp_path, "one")
    pixels, targets = batches.ribbon([0, 1])
    assert pixels.shape == (64, 6144) and len(targets) > 20
    assert np.array_equal(pixels, batches.ribbon([0, 1])[0])
    for _, box, _ in targets:
        x, y, w, h = map(round, box)
        ink = abs(pixels[:, x - 6 : x + w + 6] - pixels[y + h // 2, x + w // 2]) < 0.15
        rows, columns = np.nonzero(ink)
        found = columns.min() - 6, rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1
        assert found == pytest.approx((0, y, w, h), abs=3)


@pytest.mark.parametrize("suite", ["classic", "office"])
def test_each_suites_screens_give_batches(suite, tmp_path):
    runpy.run_path(str(FOLDER / "screens.py"))["draw"](suite, tmp_path, 4)
    pixels, targets = BATCHES["Batches"](tmp_path, suite).ribbon([0, 0])
    assert 0 <= pixels.min() < pixels.max() <= 1
    assert len({each.name for each in targets}) > 5


def test_the_figures_equal_a_case_worked_by_hand():
    inside, on_the_far_edge = [10, 33], [90, 20]
    classics = [("text", inside), ("text", on_the_far_edge), ("field", inside), ("icon", [0, 0])]
    controls = [["Go", kind, BOX, point, inside] for kind, point in classics]
    pages = [{"package": package, "controls": controls} for package in "aab"]
    summary = script("transfer")["summarise"](pages)
    assert (summary["ratio"], summary["gain"]) == (2, 0.5)
    # The pages are alike, so only the interval over controls has any width.
    classic = {"found": 6, "interval": [0.254, 0.746], "by_page": [0.5, 0.5]}
    assert summary["all"]["classic"] == classic
    assert [each["classic"]["found"] for each in summary["kinds"].values()] == [3, 3, 0]
    assert [each["controls"] for each in summary["packages"].values()] == [8, 4]


def test_an_interval_by_page_is_wide_when_whole_pages_are_won_or_lost():
    figures = script("transfer")["rates"](np.array([[50, 0, 50], [50, 0, 0]]))
    assert figures["office"] == {"found": 50, "interval": [0.404, 0.596], "by_page": [0, 1]}


@pytest.mark.parametrize(
    ("forge", "fault"),
    [
        (lambda seen: seen["misses"]["label"].pop(), "does not list exactly"),
        (lambda seen: seen["training"]["classic"].update(steps=10), "different numbers of steps"),
        (lambda seen: seen["unseen"]["packages"].update(seen["tuning"]["packages"]), "both halves"),
    ],
)
def test_an_unfair_or_unexplained_record_is_refused(forge, fault):
    seen = json.loads((FOLDER / "record.json").read_bytes())["observations"]
    forge(seen)
    (found,) = script("transfer")["recheck"](seen, False)
    assert fault in found


def table_rows():
    claims = json.loads((FOLDER / "record.json").read_bytes())["claims"]
    for half in ("unseen", "tuning"):
        groups = {f"**{half} half**": claims[half]["all"]}
        for name, group in (groups | claims[half]["packages"] | claims[half]["kinds"]).items():
            cells = [name, str(group["pages"]), str(count := group["controls"])]
            for arm in (group["classic"], group["office"]):
                low, high = (round(100 * end) for end in arm["by_page"])
                # A bootstrap of nothing but misses has no width, which would claim a certainty.
                cells.append(f"{arm['found'] / count:.0%} [{low}, {high}]" if high else "none")
            yield f"| {' | '.join(cells)} |"


def test_the_manuals_table_is_the_records():
    assert "\n".join(table_rows()) in (ROOT / "docs/transfer.md").read_text()
