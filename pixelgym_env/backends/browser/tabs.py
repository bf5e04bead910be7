"""A confined browser context and its tabs: what is open, what is loading, and what has broken.

Everything here runs on the browser's thread.
"""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from playwright.async_api import (
    BrowserContext,
    CDPSession,
    ConsoleMessage,
    Dialog,
    Error,
    Frame,
    Page,
    Request,
    Route,
)

from pixelgym_env.backends.browser import surround
from pixelgym_env.backends.browser.activity import Activity
from pixelgym_env.backends.browser.gate import Gate
from pixelgym_env.backends.chromium import SharedBrowser
from pixelgym_env.origins import Server

MOST_TABS = 8
_LOCAL_REFUSAL = re.compile(r"Not allowed to load local resource: ([a-z-]+:)")
_BROKEN_SERVER = re.compile(r"ERR_(EMPTY_RESPONSE|CONNECTION_|TIMED_OUT|CERT_|SSL_|INVALID_HTTP)")


class OpenDialog(NamedTuple):
    handle: Dialog
    shown: surround.Dialog


@cache
def _scripts() -> str:
    return "\n".join(
        Path(__file__).with_name(n).read_text("utf-8") for n in ("pickers.js", "page.js")
    )


class Tabs:
    active: Page

    def __init__(self, context: BrowserContext, gate: Gate) -> None:
        self.context, self._gate, self.activity = context, gate, Activity()
        self.pages: list[Page] = []
        self.dialogs: list[OpenDialog] = []
        self.dialog_answer: bool | None = None
        """How every dialog is answered at once, or None while dialogs are the agent's."""
        self.clipboard = ""
        self.strayed: set[Page | None] = set()
        """The tabs that a redirect has left on an error page. None is one that is opening."""
        self.interrupted = asyncio.Event()
        """Set while a dialog is open or something has broken, when a page would give no answer."""
        self._failure: str | None = None
        self._sessions: dict[Page, asyncio.Task[CDPSession]] = {}
        self._background: set[asyncio.Task[Any]] = set()

    async def open(self) -> None:
        context = self.context
        context.on("page", self._on_page)
        context.on("dialog", self._on_dialog)
        context.on("console", self._on_console)
        context.on("request", lambda request: self.activity.started(request))
        context.on("requestfinished", lambda request: self.activity.ended(request))
        context.on("requestfailed", self._on_failed)
        context.on("close", lambda _: self._fail("the browser has closed or crashed"))
        # The gate alone would be enough, but it would leave an error page where a link was.
        own = "|".join(re.escape(str(each)) for each in self._gate.allowed)
        await context.route(re.compile(f"^https?://(?!(?:{own})/)"), self._on_route)
        await context.expose_function("__pixelgymTell", self._on_told)
        await context.add_init_script(_scripts())
        await self.session(await context.new_page())

    async def close(self, browser: SharedBrowser) -> None:
        self._gate.close()
        await browser.release(self.context)

    @property
    def failure(self) -> str | None:
        return self._gate.failure or self._failure

    async def session(self, page: Page) -> CDPSession:
        if page not in self._sessions:
            raise Error("the tab has closed")
        return await asyncio.shield(self._sessions[page])

    async def title(self, page: Page) -> str:
        """This asks the browser and not the page, which may be busy."""
        history = await (await self.session(page)).send("Page.getNavigationHistory")
        entries = history["entries"][history["currentIndex"] :]
        return str(entries[0]["title"]) if entries else ""

    def in_background(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        """Start work that may never be awaited, because a dialog or a closing tab cuts it short."""
        self._background.add(task := asyncio.create_task(work))
        task.add_done_callback(self._background.discard)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return task

    async def answer(self, is_accepted: bool) -> None:
        """Close the first dialog."""
        handle, shown = self.dialogs.pop(0)
        if not (self.dialogs or self._failure):
            self.interrupted.clear()
        with suppress(Error):
            await (handle.accept(shown.text) if is_accepted else handle.dismiss())

    def _fail(self, cause: str) -> None:
        self._failure = self._failure or cause
        self.interrupted.set()

    def _on_page(self, page: Page) -> None:
        self.activity.arrived("tab")
        has_strayed = None in self.strayed and page.url.startswith("chrome-error:")
        self.strayed.discard(None)
        if has_strayed or len(self.pages) >= MOST_TABS:
            self.in_background(page.close())
            return
        self.pages.append(page)
        self.active, self._sessions[page] = page, self.in_background(self._attach(page))
        page.on("close", self._on_close)
        page.on("crash", lambda _: self._fail("the page has crashed"))
        page.on("framenavigated", self._on_navigated)
        # Listening is what keeps the chooser from opening.
        page.on("filechooser", lambda _: None)

    async def _attach(self, page: Page) -> CDPSession:
        def on_requested(event: dict[str, Any]) -> None:
            if event["url"].startswith("http"):
                is_here = event.get("disposition") in ("currentTab", "download")
                self.activity.announce("document" if is_here else "tab")

        session = await self.context.new_cdp_session(page)
        session.on("Page.windowOpen", lambda _: self.activity.announce("tab"))
        session.on("Page.frameRequestedNavigation", on_requested)
        await session.send("Page.enable")
        return session

    def _on_close(self, page: Page) -> None:
        place = self.pages.index(page)
        del self.pages[place], self._sessions[page]
        self.activity.forget(lambda request: _page_of(request) == page)
        self.dialogs = [each for each in self.dialogs if each.handle.page != page]
        if not self.pages:
            self._fail("the last tab has closed or crashed")
        elif page == self.active:
            self.active = self.pages[max(place - 1, 0)]
        if not (self.dialogs or self._failure):
            self.interrupted.clear()

    def _on_navigated(self, frame: Frame) -> None:
        self.activity.arrived("document")

    def _on_dialog(self, dialog: Dialog) -> None:
        if self.dialog_answer is not None:
            self.in_background(dialog.accept() if self.dialog_answer else dialog.dismiss())
            return
        shown = surround.Dialog(dialog.type, dialog.message, dialog.default_value)
        self.dialogs.append(OpenDialog(dialog, shown))
        self.interrupted.set()

    def _on_console(self, message: ConsoleMessage) -> None:
        """Chromium itself refuses `file:` to a web page, and says so only here."""
        if found := _LOCAL_REFUSAL.match(message.text):
            self._gate.count(found[1])

    def _on_told(self, kind: object, text: object) -> None:
        if kind == "copy":
            self.clipboard = str(text)
        else:
            self._gate.count(str(text)[:40])

    async def _on_route(self, route: Route) -> None:
        with suppress(Error):
            if (server := Server.of(route.request.url)) in self._gate.allowed:
                await route.continue_()
                return
            self._gate.count(server or "others")
            await route.abort(
                "aborted" if route.request.is_navigation_request() else "accessdenied"
            )

    def _on_failed(self, request: Request) -> None:
        self.activity.ended(request)
        page, cause = _page_of(request), request.failure or ""
        if not request.is_navigation_request() or (page and request.frame != page.main_frame):
            return
        if not page:
            self.activity.arrived("tab")
        if "ERR_UNSAFE_REDIRECT" in cause:
            self._gate.count("others")
            self.strayed.add(page)
        elif (server := Server.of(request.url)) not in self._gate.allowed:
            if "ERR_ABORTED" not in cause:
                self.strayed.add(page)
        elif _BROKEN_SERVER.search(cause):
            self._fail(f"the server at {server} sent no page ({cause}); see its log")


def _page_of(request: Request) -> Page | None:
    """None for a service worker's request, and for the first request of a new tab."""
    try:
        return request.frame.page
    except Error:
        return None
