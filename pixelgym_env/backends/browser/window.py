"""One episode's browser window, which any thread may work. Each has a context of its own."""

import asyncio
import base64
import io
import time
import weakref
from collections.abc import Callable, Collection, Coroutine
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import numpy as np
from PIL import Image
from playwright.async_api import Error, Page

from pixelgym_env.actions import Click, Input, Point, Typing, Viewport, points_of
from pixelgym_env.backends import BackendError, Frame
from pixelgym_env.backends.browser import activity, inputs, surround
from pixelgym_env.backends.browser.blocking import Blocking
from pixelgym_env.backends.browser.gate import Gate
from pixelgym_env.backends.browser.tabs import Tabs
from pixelgym_env.backends.chromium import SharedBrowser
from pixelgym_env.backends.web.gestures import keys_of
from pixelgym_env.origins import Server
from pixelgym_env.ui.page import Rect

T = TypeVar("T")

WAIT_SECONDS = 0.25
"""How long the action that does nothing lets pass."""
_FLAGS = (
    "--disable-gpu",
    "--disable-lcd-text",
    "--disable-smooth-scrolling",
    # The gates listen on this address, and resolve every name themselves.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Whatever the browser sends outside any context goes to a proxy that cannot be found.
    "--proxy-server=socks5://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    # UDP would pass the gates by. Chromium and its headless shell each read one of the last two.
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
_HISTORY_KEYS = {
    **dict.fromkeys(("Alt+ArrowLeft", "BrowserBack"), "history.back()"),
    **dict.fromkeys(("Alt+ArrowRight", "BrowserForward"), "history.forward()"),
    **dict.fromkeys(("F5", "Ctrl+R"), "location.reload()"),
}
_TAB_KEYS = {"Ctrl+Tab": 1, "Ctrl+PageDown": 1, "Ctrl+Shift+Tab": -1, "Ctrl+PageUp": -1}
_COPY_KEYS = ("Ctrl+C", "Ctrl+X", "Ctrl+Insert", "Shift+Delete")
_PASTE_KEYS = ("Ctrl+V", "Ctrl+Shift+V", "Shift+Insert", "Meta+V")

shared = SharedBrowser(_FLAGS, without=("--hide-scrollbars",))


class Window:
    """Each method returns when the pages have settled, or raises `BackendError`."""

    def __init__(
        self, program: str | None, viewport: Viewport, allowed: Collection[Server]
    ) -> None:
        self._viewport, self.gate = viewport, Gate(allowed)
        self._banner, self._banner_height = "", 0
        self._last_png: bytes | None = None
        self._titles: dict[Page, str] = {}
        opening = shared.submit(_open(program, viewport, self.gate))
        # The finalizer serves a window that is dropped unclosed, or is interrupted here.
        self._release = weakref.finalize(self, lambda: shared.submit(_close(opening)))
        self._release.atexit = False
        self._tabs = opening.result()

    @property
    def page(self) -> Blocking:
        """The active tab, for the host's own code."""
        return Blocking(self._tabs.active, shared)

    def load(self, url: str) -> int | None:
        """Returns the status of the answer, if there was one."""
        return self._run(self._load(url))

    def act(self, user_input: Input) -> None:
        self._run(self._act(user_input))

    def is_true(self, expression: str) -> bool:
        """Evaluate JavaScript in the active tab. It counts as false while a dialog is open."""
        return bool(self._run(self._ask(self._tabs.active.evaluate(expression))))

    def lend(self, dialog_answer: bool) -> None:
        """Until `take_back`, give this answer to every dialog, so that none holds up the host."""
        self._run(self._lend(dialog_answer))

    def take_back(self, banner: str = "") -> None:
        self._tabs.dialog_answer = None
        self._banner = banner
        self._banner_height = surround.banner_height(banner, self._viewport) if banner else 0
        self._run(self._settle())

    def complete(self, server: Server) -> None:
        """Wait for the application to store what it was sent, and make sure that it still runs."""
        self._run(self._complete(server))

    def frame(self) -> Frame:
        width, height = self._viewport
        titles, active, dialog = self._run(self._capture())
        frame = np.full((height, width, 3), 255, np.uint8)
        if self._last_png:
            image = Image.open(io.BytesIO(self._last_png))
            pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
            frame[: image.height, : image.width] = pixels[:height, :width]
        if dialog:
            dialog.draw(frame, self._page_size)
        if len(titles) > 1:
            surround.draw_tabs(frame, titles, active, self._strip)
        if self._banner:
            box = Rect(0, height - self._banner_height, width, self._banner_height)
            surround.draw_banner(frame, self._banner, box)
        return frame

    def stop(self) -> None:
        """Cut the pages off from the application, but keep the browser for the next episode."""
        shared.submit(_called(self.gate.close)).result()

    def close(self) -> None:
        if released := self._release():
            released.result()

    @property
    def _strip(self) -> Rect:
        width, height = self._viewport
        top = height - self._banner_height - surround.STRIP_HEIGHT
        return Rect(0, top, width, surround.STRIP_HEIGHT)

    @property
    def _page_size(self) -> Viewport:
        strip = self._strip
        return strip.w, strip.y + (0 if len(self._tabs.pages) > 1 else strip.h)

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        try:
            result = shared.submit(work).result()
        except Error as error:
            cause = self._tabs.failure or f"the browser failed: {error.message.splitlines()[0]}"
            raise BackendError(cause) from None
        if failure := self._tabs.failure:
            raise BackendError(failure)
        return result

    async def _ask(self, work: Coroutine[Any, Any, T]) -> T | None:
        """Await a call to the active tab. Returns None if a dialog opens or the tab closes."""
        tabs, page = self._tabs, self._tabs.active
        if tabs.interrupted.is_set():
            work.close()
            return None
        call, interruption = tabs.in_background(work), asyncio.create_task(tabs.interrupted.wait())
        done, _ = await asyncio.wait(
            (call, interruption),
            timeout=activity.ANSWER_SECONDS,
            return_when=asyncio.FIRST_COMPLETED,
        )
        interruption.cancel()
        if not done:
            seconds = activity.ANSWER_SECONDS
            raise BackendError(f"the page or its server gave no answer in {seconds:g} s")
        return call.result() if call.done() and not page.is_closed() else None

    async def _load(self, url: str) -> int | None:
        try:
            response = await self._ask(self._tabs.active.goto(url, wait_until="commit", timeout=0))
        except Error as error:
            if "ERR_HTTP_RESPONSE_CODE_FAILURE" in error.message:
                raise BackendError(f"{url} answered with an error status; see its log") from None
            if self.gate.blocked and not self._tabs.failure:
                places = ", ".join(self.gate.blocked)
                raise BackendError(f"{url} leads to {places}; add that origin to allow") from None
            raise
        if response and response.status >= 500:
            raise BackendError(f"{url} answered with status {response.status}; see its log")
        await self._settle()
        return response.status if response else None

    async def _lend(self, dialog_answer: bool) -> None:
        self._tabs.dialog_answer = dialog_answer
        while self._tabs.dialogs:
            await self._tabs.answer(dialog_answer)

    async def _complete(self, server: Server) -> None:
        await self._settle()
        deadline = time.monotonic() + activity.FINISH_SECONDS
        if self._tabs.activity.is_writing:
            await activity.wait_while(lambda: self._tabs.activity.is_writing, deadline)
            await self._settle()
        if connection := await self.gate.connect(server):
            connection[1].close()

    async def _act(self, user_input: Input) -> None:
        if user_input is None:
            await asyncio.sleep(WAIT_SECONDS)
        elif isinstance(user_input, Typing):
            for key in keys_of(user_input.text):
                await self._give(key)
                if key == "Enter":
                    await self._settle()
        else:
            await self._give(user_input)
        await self._settle()

    async def _give(self, user_input: Input) -> None:
        tabs, page = self._tabs, self._tabs.active
        if tabs.dialogs:
            shown = tabs.dialogs[0].shown
            keys: list[Input] = [*tabs.clipboard] if user_input in _PASTE_KEYS else [user_input]
            for key in keys:
                if (is_accepted := shown.take(key, self._page_size)) is not None:
                    await tabs.answer(is_accepted)
                    break
        elif any(at.y >= self._page_size[1] for at in points_of(user_input)[:1]):
            await self._click_below(user_input)
        elif user_input in _TAB_KEYS and len(tabs.pages) > 1:
            place = tabs.pages.index(page) + _TAB_KEYS[str(user_input)]
            tabs.active = tabs.pages[place % len(tabs.pages)]
        elif user_input == "Ctrl+W":
            await self._close_tab(page)
        elif user_input in _HISTORY_KEYS:
            await self._go(_HISTORY_KEYS[str(user_input)])
        elif user_input in (*_COPY_KEYS, *_PASTE_KEYS):
            async with shared.clipboard:
                if user_input in _PASTE_KEYS:
                    fill = "text => window.__pixelgym?.fillClipboard(text)"
                    await self._ask(page.evaluate(fill, tabs.clipboard))
                await self._ask(inputs.send(page, user_input))
        else:
            await self._ask(inputs.send(page, user_input))

    async def _click_below(self, user_input: Input) -> None:
        tabs = self._tabs
        if isinstance(user_input, Point | Click) and len(tabs.pages) > 1:
            (at,), boxes = points_of(user_input), surround.tab_boxes(len(tabs.pages), self._strip)
            for page, (tab, closer) in zip(list(tabs.pages), boxes, strict=True):
                if closer.holds(at):
                    await self._close_tab(page)
                elif tab.holds(at):
                    tabs.active = page

    async def _close_tab(self, page: Page) -> None:
        if len(self._tabs.pages) > 1:
            await self._ask(page.close())

    async def _go(self, script: str) -> None:
        # The first entry of the first tab's history is the blank page that it opened with.
        session = await self._tabs.session(self._tabs.active)
        history = await session.send("Page.getNavigationHistory")
        place = history["currentIndex"] + ("forward" in script) - ("back" in script)
        if (
            0 <= place < len(history["entries"])
            and history["entries"][place]["url"] != "about:blank"
        ):
            self._tabs.activity.announce("document")
            with suppress(Error):
                await self._ask(self._tabs.active.evaluate(script))

    async def _settle(self) -> None:
        """Wait until nothing has started or ended for a whole frame, or until the limit."""
        tabs, busy = self._tabs, self._tabs.activity
        deadline, motion = time.monotonic() + activity.SETTLE_SECONDS, activity.MOTION_SECONDS
        while True:
            await activity.wait_while(
                lambda: busy.is_busy and not tabs.interrupted.is_set(), deadline
            )
            if tabs.interrupted.is_set() or tabs.failure:
                return
            seen = busy.events, tabs.active
            seconds = max(min(motion, deadline - time.monotonic()), 0)
            try:
                await self._ask(self._calm(tabs.active, seconds))
                is_still = seen == (busy.events, tabs.active) and not busy.is_busy
            except Error:
                # The document was replaced while it was being asked.
                is_still = False
            if is_still or time.monotonic() > deadline:
                busy.give_up()
                return

    async def _calm(self, page: Page, seconds: float) -> None:
        width, height = self._page_size
        if page.viewport_size != {"width": width, "height": height}:
            await page.set_viewport_size({"width": width, "height": height})
        session = await self._tabs.session(page)
        script = f"window.__pixelgym?.settle({seconds * 1000})"
        await session.send("Runtime.evaluate", {"expression": script, "awaitPromise": True})
        if page in self._tabs.strayed and page.url.startswith("chrome-error:"):
            self._tabs.strayed.remove(page)
            await self._go("history.back()")

    async def _capture(self) -> tuple[list[str], int, surround.Dialog | None]:
        """Take a screenshot, unless a dialog holds the page. Returns what is drawn around it."""
        tabs = self._tabs
        for tries_left in reversed(range(3)):
            try:
                if await self._ask(self._shoot(tabs.active)) or tabs.interrupted.is_set():
                    break
            except Error:
                # A page cannot be captured at the moment when it replaces another.
                if not tries_left:
                    raise
                await self._settle()
        titles = [self._titles.get(page, "") for page in tabs.pages]
        active = tabs.pages.index(tabs.active) if tabs.pages else 0
        return titles, active, tabs.dialogs[0].shown if tabs.dialogs else None

    async def _shoot(self, page: Page) -> bool:
        session = await self._tabs.session(page)
        if len(self._tabs.pages) > 1:
            await page.bring_to_front()
            self._titles = {each: await self._tabs.title(each) for each in list(self._tabs.pages)}
        shot = await session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        self._last_png = base64.b64decode(shot["data"])
        return True


async def _open(program: str | None, viewport: Viewport, gate: Gate) -> Tabs:
    # Without this rule, Chromium would reach loopback and link-local addresses directly.
    proxy = {"server": await gate.open(), "bypass": "<-loopback>"}
    try:
        context = await shared.open(program, viewport, proxy=proxy, accept_downloads=False)
    except BaseException:
        gate.close()
        raise
    tabs = Tabs(context, gate)
    try:
        await asyncio.wait_for(tabs.open(), activity.ANSWER_SECONDS)
    except (Error, TimeoutError) as error:
        await tabs.close(shared)
        raise BackendError("the browser did not open a page") from error
    return tabs


async def _close(opening: Future[Tabs]) -> None:
    with suppress(BackendError):
        await (await asyncio.wrap_future(opening)).close(shared)


async def _called(function: Callable[[], None]) -> None:
    function()
