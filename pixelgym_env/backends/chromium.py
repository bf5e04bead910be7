"""The Chromium backend. Environments share one browser, which lives while any of them is open.

Playwright is tied to one thread, so it runs on an event loop in a thread of its own. Callers may
then be on any thread, or inside another event loop.
"""

import asyncio
import base64
import json
import os
import shutil
import signal
import threading
import weakref
from collections.abc import Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pixelgym_env.actions import Input, Viewport
from pixelgym_env.backends import BackendError, web
from pixelgym_env.backends.web import playwright_input

if TYPE_CHECKING:
    from playwright.async_api import Browser, BrowserContext, CDPSession, Page, Playwright

T = TypeVar("T")

LAUNCH_SECONDS = 60.0
_CLOSE_SECONDS = 5.0
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_HOW_TO_GET_ONE = (
    "install one (`apt install chromium`, or `playwright install chromium`), "
    "or give its path in PIXELGYM_CHROMIUM"
)
_FLAGS = (
    # These make the pixels the same, however the page got to its state.
    "--disable-partial-raster",
    "--disable-lcd-text",
    "--disable-gpu",
    # A screenshot would otherwise wait for the next of 60 frames a second.
    "--disable-frame-rate-limit",
    "--disable-gpu-vsync",
    # The page needs no network, so the browser gets none.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-quic",
)


def chromium_backend() -> web.WebBackend:
    return web.WebBackend(partial(ChromiumWindow, need_chromium()))


def need_chromium() -> str | None:
    """As `find_chromium`, but this also raises `BackendError` if Playwright is missing."""
    if not find_spec("playwright"):
        raise BackendError(
            "this backend needs Playwright; in a clone: pip install '.[chromium]', "
            "or else: pip install 'pixelgym[chromium] @ git+URL'"
        )
    return find_chromium()


def find_chromium() -> str | None:
    """The browser's path, from PIXELGYM_CHROMIUM or else PATH. None means Playwright's browser."""
    if setting := os.environ.get("PIXELGYM_CHROMIUM"):
        if found := shutil.which(setting):
            return found
        raise BackendError(f"PIXELGYM_CHROMIUM={setting!r} is not a program; correct or unset it")
    return next(filter(None, map(shutil.which, _NAMES)), None)


class SharedBrowser:
    """One browser for a whole process. Other threads reach it only through `submit` and `run`.

    It is started with `flags`, and `without` some of Playwright's own.
    """

    def __init__(self, flags: Sequence[str], without: Sequence[str] = ()) -> None:
        self._flags, self._without = flags, without
        self._start_afresh()
        if hasattr(os, "register_at_fork"):
            # A forked child has the parent's objects, but not the thread that serves them.
            os.register_at_fork(after_in_child=self._start_afresh)

    def _start_afresh(self) -> None:
        self._starting = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._changing = asyncio.Lock()
        self.clipboard = asyncio.Lock()
        """All contexts share one clipboard. Whoever uses it holds this."""
        self._driver: Playwright | None = None
        self._contexts: set[BrowserContext] = set()
        self.browser: Browser | None = None
        self.pid = 0

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        with self._starting:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(
                    target=self._loop.run_forever, name="chromium", daemon=True
                ).start()
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        try:
            return self.submit(asyncio.wait_for(work, seconds)).result()
        except TimeoutError:
            raise BackendError(f"the browser gave no answer in {seconds:g} s") from None

    async def open(
        self, program: str | None, viewport: Viewport, **options: Any
    ) -> "BrowserContext":
        async with self._changing:
            try:
                async with asyncio.timeout(LAUNCH_SECONDS):
                    if not await self._answers():
                        await self._stop()
                    browser = self.browser or await self._launch(program)
                    size: Any = {"width": viewport[0], "height": viewport[1]}
                    context = await browser.new_context(viewport=size, locale="en-US", **options)
            except BaseException:
                if not self._contexts:
                    await self._stop()
                raise
            self._contexts.add(context)
            return context

    async def release(self, context: "BrowserContext") -> None:
        async with self._changing:
            if context not in self._contexts:
                return
            self._contexts.remove(context)
            if self._contexts:
                await _succeeds_in_time(context.close())
            else:
                await self._stop()

    async def _launch(self, program: str | None) -> "Browser":
        from playwright.async_api import Error, async_playwright

        self._driver = await async_playwright().start()
        chromium = self._driver.chromium
        if program is None and not Path(chromium.executable_path).exists():
            raise BackendError(f"no Chromium was found; {_HOW_TO_GET_ONE}")
        try:
            # Ctrl+C must not end the browser, because the program may handle it and go on.
            self.browser = await chromium.launch(
                executable_path=program,
                args=self._flags,
                ignore_default_args=list(self._without) or None,
                handle_sigint=False,
            )
        except Error as error:
            name = program or chromium.executable_path
            raise BackendError(f"{name} did not start as a browser; {_HOW_TO_GET_ONE}") from error
        session = await self.browser.new_browser_cdp_session()
        processes = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
        self.pid = next(each["id"] for each in processes if each["type"] == "browser")
        return self.browser

    async def _answers(self) -> bool:
        async def ping(browser: "Browser") -> None:
            await (await browser.new_browser_cdp_session()).detach()

        return self.browser is not None and await _succeeds_in_time(
            ping(self.browser), web.ANSWER_SECONDS
        )

    async def _stop(self) -> None:
        browser, driver, self.browser, self._driver = self.browser, self._driver, None, None
        self._contexts.clear()
        if browser and not await _succeeds_in_time(browser.close()) and self.pid:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self.pid = 0
        if driver:
            await _succeeds_in_time(driver.stop())


async def _succeeds_in_time(
    work: Coroutine[Any, Any, Any], seconds: float = _CLOSE_SECONDS
) -> bool:
    """Await the work, and return whether it finished in time without raising."""
    try:
        await asyncio.wait_for(work, seconds)
    except Exception:
        return False
    return True


shared = SharedBrowser(_FLAGS)


class ChromiumWindow:
    """One environment's page, in a context of its own inside the shared browser."""

    page: "Page"
    _session: "CDPSession"

    def __init__(self, program: str | None, viewport: Viewport, html: str) -> None:
        opening = shared.submit(shared.open(program, viewport))
        try:
            context = opening.result()
        except KeyboardInterrupt:
            # Playwright cannot be stopped halfway through starting, so let it finish first.
            opening.add_done_callback(
                lambda done: done.exception() or shared.submit(shared.release(done.result()))
            )
            raise
        # The finalizer serves an environment that is dropped without being closed. It need not
        # run at exit, when Playwright ends the browser itself.
        self._release = weakref.finalize(self, lambda: shared.submit(shared.release(context)))
        self._release.atexit = False
        try:
            shared.run(self._load(context, html), LAUNCH_SECONDS)
        except BaseException:
            self.close()
            raise

    def call(self, method: str, request: dict[str, Any], user_input: Input = None) -> Any:
        return shared.run(self._call(method, request, user_input), web.ANSWER_SECONDS)

    def screenshot(self) -> bytes:
        capture = self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(shared.run(capture, web.ANSWER_SECONDS)["data"])

    def close(self) -> None:
        if released := self._release():
            released.result()

    async def _load(self, context: "BrowserContext", html: str) -> None:
        self.page = await context.new_page()
        await self.page.set_content(html)
        self._session = await context.new_cdp_session(self.page)

    async def _call(self, method: str, request: dict[str, Any], user_input: Input) -> Any:
        # The input is delivered before the page is asked for its acknowledgement. Otherwise the
        # page could count a stray input in its place.
        await playwright_input.send(self.page, user_input, method == "report")
        # JSON strings are quicker than Playwright's serialisation, which visits each value in turn.
        script = "([name, json]) => pixelgym[name](JSON.parse(json)).then(JSON.stringify)"
        return json.loads(await self.page.evaluate(script, [method, json.dumps(request)]))
