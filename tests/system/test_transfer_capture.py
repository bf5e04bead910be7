"""The rules by which `evidence/transfer` labels a web page, in a real Chromium."""

import runpy
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from support import ROOT
from system.processes import need_chromium

CAPTURE = runpy.run_path(str(ROOT / "evidence/transfer/capture.py"))
PAGE = """<!doctype html><link rel=stylesheet href=style.css>
<img src="http://127.0.0.1:PORT/a.png"><script src="/..%2Foutside.js"></script>
<script src="http://elsewhere.invalid/inside.js"></script>
<button id=save>Save <span class=unseen>the draft</span></button>
<button title=Print></button> <button><span class=unseen>Close</span></button> <button></button>
<label>Email <input placeholder=you@example.com></label> <input placeholder=Search>
<select><option>Oslo<option>Rome</select> <label><input type=checkbox> Remember me</label>
<input type=submit value=Send> <button disabled>Disabled</button>
<a href=#>Twice</a> <a href=#>twice</a> <h1>Orders</h1> <a href=#>Orders</a>
<button hidden>Hidden</button> <button style="opacity: 0">Clear</button>
<button style="position: fixed; top: 750px; height: 30px">Cut off</button>
<button style="position: fixed; top: 600px">Covered</button>
<div style="position: fixed; top: 590px; left: 0; width: 100%; height: 50px; background: red"></div>
<a href=#>A name that is longer than forty characters</a>"""
STYLE = """#save { position: fixed; left: 500px; top: 400px; width: 90px; height: 30px }
button { min-height: 20px }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden }"""


def controls_of(root):
    with sync_playwright() as playwright, CAPTURE["launch"](playwright) as browser:
        return CAPTURE["look"](CAPTURE["open_tab"](browser, root), "index.html", 0)[1]


def test_only_visible_and_unique_controls_are_labelled_and_only_the_package_is_served(tmp_path):
    need_chromium()
    (root := tmp_path / "package").mkdir()
    (root / "style.css").write_text(STYLE)
    for path in (tmp_path / "outside.js", root / "inside.js"):
        path.write_text("document.write('<button>Leaked</button>')")
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as thread:
        (root / "index.html").write_text(PAGE.replace("PORT", str(listener.getsockname()[1])))
        # Playwright refuses to start in a thread in which another test has left an event loop.
        controls = thread.submit(controls_of, root).result()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert {each["name"]: each["kind"] for each in controls} == {
        **dict.fromkeys(["Save", "Remember me", "Send"], "text"),
        **dict.fromkeys(["Email", "Search", "Oslo"], "field"),
        **dict.fromkeys(["Print", "Close"], "icon"),
    }
    assert controls[0]["box"] == [500, 400, 90, 30]


def test_a_name_is_taken_once_in_a_package_and_a_page_gives_at_most_twelve():
    controls, taken = [{"name": f"Link {n}"} for n in range(15)], {"link 0"}
    first, second = (CAPTURE["choose"](controls, taken) for _ in range(2))
    assert (len(first), len(second)) == (12, 2)
    assert sorted(map(controls.index, first + second)) == [*range(1, 15)]
