"""Captures labelled controls from other people's web pages: `capture.py HALF FOLDER`.

`npm pack` fetches the packages, and nothing in them runs outside the browser. The folder gets the
screenshots, and `HALF.json` with their labels.
"""

import argparse
import hashlib
import json
import subprocess
import tarfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Page, Route, sync_playwright

from pixelgym_env.backends.chromium import find_chromium
from pixelgym_env.verification.evidence import sha256

PACKAGES = {
    "admin-lte@2.4.18": ("index*.html", "pages/**/*.html"),
    "equation-admin-template@1.0.0": ("ltr/*.html",),
    "gentelella@1.4.0": ("production/*.html",),
    "jquery-ui@1.12.1": ("demos/*/*.html",),
    "sneat-bootstrap-html-admin-template-free@1.0.0": ("html/*.html",),
    "startbootstrap-sb-admin-2@4.1.4": ("*.html",),
}
"""Each package's pages. In alphabetical order, the packages go to the two halves by turns."""
HALVES = ("tuning", "unseen")
MOST_PAGES, MOST_CONTROLS = 60, 12
HOST = "package.invalid"
_CONTROLS = Path(__file__).with_name("controls.js").read_text(encoding="utf-8")


def shuffled(text: str) -> bytes:
    """A sort key that gives a fixed order, which has nothing to do with the text's meaning."""
    return hashlib.sha256(text.encode()).digest()


def launch(playwright: Any) -> Browser:
    # Routes do not see a page's WebSockets or its hints to connect early, so no name resolves.
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
    browser: Browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
    return browser


def open_tab(browser: Browser, root: Path) -> Page:
    """A tab that is served the files under `root`, and nothing else."""

    def serve(route: Route) -> None:
        url = urlsplit(route.request.url)
        file = (root / unquote(url.path).lstrip("/")).resolve()
        if url.hostname == HOST and file.is_relative_to(root.resolve()) and file.is_file():
            route.fulfill(path=file)
        else:
            route.abort()

    context = browser.new_context(viewport={"width": 1024, "height": 768}, offline=True)
    context.route("**/*", serve)
    context.clock.set_system_time("2026-03-10T10:00:00Z")
    return context.new_page()


def look(tab: Page, path: str, settle_ms: int = 1000) -> tuple[bytes, list[Any]]:
    """A page's screenshot, and the controls that are the same before and after it is taken."""
    tab.goto(f"http://{HOST}/{path}", timeout=120_000)
    tab.wait_for_timeout(settle_ms)
    before = tab.evaluate(_CONTROLS)
    png = tab.screenshot()
    return png, [each for each in tab.evaluate(_CONTROLS) if each in before]


def choose(controls: list[Any], taken: set[str]) -> list[Any]:
    """A page's sample. A name counts once in a package, or its sidebar would be most of the set."""
    fresh = [each for each in controls if each["name"].lower() not in taken]
    chosen = sorted(fresh, key=lambda each: shuffled(each["name"]))[:MOST_CONTROLS]
    taken.update(each["name"].lower() for each in chosen)
    return chosen


def unpack(package: str, folder: Path) -> tuple[Path, str]:
    """The package's files, and its archive's hash."""
    command = ["npm", "pack", "--silent", "--ignore-scripts", package]
    archive = folder / subprocess.check_output(command, cwd=folder, text=True).strip()
    with tarfile.open(archive) as files:
        files.extractall(folder / package, filter="data")
    return folder / package / "package", sha256(archive.read_bytes())


def capture(half: str, folder: Path) -> None:
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    packages, pages = {}, []
    with sync_playwright() as playwright, launch(playwright) as browser:
        for package in sorted(PACKAGES)[HALVES.index(half) :: 2]:
            root, packages[package] = unpack(package, folder)
            files = (file for pattern in PACKAGES[package] for file in root.glob(pattern))
            paths = sorted((file.relative_to(root).as_posix() for file in files), key=shuffled)
            taken: set[str] = set()
            tab = open_tab(browser, root)
            for path in paths[:MOST_PAGES]:
                png, controls = look(tab, path)
                if chosen := choose(controls, taken):
                    (folder / "pages" / f"{sha256(png)}.png").write_bytes(png)
                    page = {"package": package, "path": path, "sha256": sha256(png)}
                    pages.append(page | {"controls": chosen})
            tab.context.close()
            print(f"{package}: {len(taken)} controls", flush=True)
        labels = {"chromium": browser.version, "packages": packages, "pages": pages}
    (folder / f"{half}.json").write_text(json.dumps(labels), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", choices=HALVES)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    capture(args.half, args.folder)
