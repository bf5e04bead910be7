"""Captures labelled controls from other people's web pages: `capture.py FOLDER`.

`npm pack` fetches the packages, and nothing in them runs outside the browser. The folder gets the
screenshots, and `pages.json` with their labels.
"""

import argparse
import hashlib
import json
import subprocess
import tarfile
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from playwright.sync_api import Browser, Route, sync_playwright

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
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND"]
    browser: Browser = playwright.chromium.launch(executable_path=find_chromium(), args=flags)
    return browser


def look(browser: Browser, root: Path, path: str, settle_ms: int = 1500) -> tuple[bytes, list[Any]]:
    """A page's screenshot, and the controls that are the same before and after it is taken."""

    def serve(route: Route) -> None:
        url = urlsplit(route.request.url)
        file = (root / unquote(url.path).lstrip("/")).resolve()
        if url.hostname == HOST and file.is_relative_to(root.resolve()) and file.is_file():
            route.fulfill(path=file)
        else:
            route.abort()

    with browser.new_context(viewport={"width": 1024, "height": 768}, offline=True) as context:
        context.route("**/*", serve)
        context.clock.set_system_time("2026-03-10T10:00:00Z")
        page = context.new_page()
        page.goto(f"http://{HOST}/{path}", timeout=120_000)
        page.wait_for_timeout(settle_ms)
        before = page.evaluate(_CONTROLS)
        png = page.screenshot()
        return png, [each for each in page.evaluate(_CONTROLS) if each in before]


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


def capture(folder: Path) -> None:
    (folder / "pages").mkdir(parents=True, exist_ok=True)
    packages, pages = {}, []
    with sync_playwright() as playwright, launch(playwright) as browser:
        for index, package in enumerate(sorted(PACKAGES)):
            root, digest = unpack(package, folder)
            packages[package] = {"half": HALVES[index % 2], "sha256": digest}
            files = (file for pattern in PACKAGES[package] for file in root.glob(pattern))
            paths = sorted((file.relative_to(root).as_posix() for file in files), key=shuffled)
            taken: set[str] = set()
            for path in paths[:MOST_PAGES]:
                png, controls = look(browser, root, path)
                if chosen := choose(controls, taken):
                    (folder / "pages" / f"{sha256(png)}.png").write_bytes(png)
                    page = {"package": package, "path": path, "sha256": sha256(png)}
                    pages.append(page | {"controls": chosen})
            print(f"{package}: {len(taken)} controls", flush=True)
        labels = {"chromium": browser.version, "packages": packages, "pages": pages}
    (folder / "pages.json").write_text(json.dumps(labels), encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    capture(parser.parse_args().folder)
