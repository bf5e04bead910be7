"""A backend that shows pages and scenes in a local or remote browser, and checks every answer.

Each `show` sends a fresh nonce, and the page counts the real inputs that follow. An acknowledgement
must carry that nonce, exactly the number of inputs sent, and the stamp (a serial number) of the
request that it answers. The page also paints the stamp in its last pixel, so that a screenshot
proves which request it follows. With the desktop actions, and in the office, the page must also
list exactly the events that each gesture should cause.
"""

import io
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn, Protocol

import numpy as np
from PIL import Image

from pixelgym_env.actions import BasicInput, Input, Viewport, points_of
from pixelgym_env.backends import BackendError, Frame, Response
from pixelgym_env.backends.web import document, gestures, scenes
from pixelgym_env.backends.web.document import page_json, texts_json
from pixelgym_env.ui.controls import Controls
from pixelgym_env.ui.hits import Hit
from pixelgym_env.ui.kit.scene import Scene, Target
from pixelgym_env.ui.page import ButtonItem, Page, Scrim, Tile
from pixelgym_env.ui.text_view import TextView

ANSWER_SECONDS = 20.0
"""How long a page may take to acknowledge, and then to paint."""
_STRIP = 32


class _BadAnswer(BackendError):
    """The window answered, but its answer failed a check."""


class Window(Protocol):
    """A browser window that holds one of our documents. Any exception means that it is broken."""

    def call(self, method: str, request: dict[str, Any], user_input: Input = None) -> Any:
        """Deliver the input once, if there is one; then await `pixelgym[method](request)`."""

    def screenshot(self) -> bytes:
        """Return an image file of the window's content."""

    def close(self) -> None:
        """Close the window. This must never raise."""


class WebBackend:
    """This backend opens a window when it is first shown something, and again if it breaks.

    `open_window` is given the viewport and the document. Pages and scenes have a document each.
    With `splits_clicks`, each click of a double or triple click is acknowledged before the next.
    """

    _page: Page
    _controls: Controls
    _text_view: TextView | None
    """The text view that was displayed, or None if the page holds its own controls."""

    def __init__(
        self, open_window: Callable[[Viewport, str], Window], splits_clicks: bool = False
    ) -> None:
        self._open_window, self._splits_clicks = open_window, splits_clicks
        self.window: Window | None = None
        self._viewport: Viewport = (0, 0)
        self._html = ""
        self._scene: Scene | None = None
        """The scene that the open window shows, if it shows one."""
        self._nonce, self._inputs, self._stamp = "", 0, 0

    def show(self, page: Page, controls: Controls) -> None:
        self._replace(page, controls, None)

    def send(self, given: BasicInput) -> Response:
        self._inputs += given is not None
        with self._closing_on_failure():
            return _response(self._exchange("acknowledge", {}, given))

    def display(self, page: Page, controls: Controls, text_view: TextView) -> None:
        is_same_page = self.window is not None and not self._scene and page is self._page
        if not is_same_page or (controls, text_view) != (self._controls, self._text_view):
            self._replace(page, controls, text_view)

    def deliver(self, gesture: Input) -> tuple[Hit | None, ...]:
        with self._closing_on_failure():
            found = self._make(gesture)
            return tuple(gestures.hit_from(each, self._page, self._controls) for each in found)

    def present(self, scene: Scene) -> None:
        # A new episode has new layers, even if equal ones, and so always gets a new nonce.
        if not (self._scene and scene.layers is self._scene.layers and scene == self._scene):
            self._draw(scene.viewport, document.scene_html(), partial(self._send_scene, scene))

    def touch(self, gesture: Input) -> tuple[Target | None, ...]:
        with self._closing_on_failure():
            return tuple(map(scenes.target_from, self._make(gestures.harmless(gesture))))

    def _make(self, gesture: Input) -> Any:
        """Make a gesture, check its events, and return what the page found under its points."""
        for piece in gestures.pieces(gesture, self._splits_clicks):
            expected = gestures.expected_events(piece)
            self._inputs += len(expected)
            answer = self._exchange("report", {"points": points_of(piece)}, piece)
            _check_events(answer["events"], expected)
        return answer["found"]

    def _replace(self, page: Page, controls: Controls, text_view: TextView | None) -> None:
        self._page, self._controls, self._text_view = page, controls, text_view
        self._draw(page.viewport, document.html(), self._send_page)

    def _draw(self, viewport: Viewport, html: str, send: Callable[[], None]) -> None:
        """Call `send` under a fresh nonce, with a window that has this size and this document."""
        if (viewport, html) != (self._viewport, self._html):
            self.close()
        self._viewport, self._html, was_open = viewport, html, self.window is not None
        self._nonce, self._inputs = secrets.token_hex(16), 0
        try:
            with self._closing_on_failure():
                self.window = self.window or self._open_window(viewport, html)
                send()
        except BackendError as error:
            # The window may have died while idle. Drawing sets all state, so a new window will do.
            if not was_open or isinstance(error, _BadAnswer):
                raise
            self._draw(viewport, html, send)

    def _send_page(self) -> None:
        page, controls = self._page, self._controls
        request = {"nonce": self._nonce, "page": page_json(page), "controls": controls._asdict()}
        if self._text_view:
            texts = texts_json(page, controls, self._text_view)
            self._exchange("display", request | {"texts": texts}, None)
        elif _response(self._exchange("show", request, None)) != (controls, ()):
            raise _BadAnswer("the page does not hold what it was given")

    def _send_scene(self, scene: Scene) -> None:
        request = scenes.scene_json(scene, self._scene.layers if self._scene else ())
        self._scene = scene
        self._exchange("present", request | {"nonce": self._nonce}, None)

    def frame(self) -> Frame:
        deadline = time.monotonic() + ANSWER_SECONDS
        with self._closing_on_failure():
            while not self._is_current(frame := self._capture()):
                if time.monotonic() > deadline:
                    raise BackendError("the screen does not show the page; is something over it?")
        frame[-1, -1] = frame[-1, -2]
        return frame

    def close(self) -> None:
        window, self.window, self._scene = self.window, None, None
        if window:
            window.close()

    def __getstate__(self) -> NoReturn:
        raise TypeError(
            "a browser window cannot be pickled or copied; use backend='native', or give the "
            "backend by name and copy the environment before its first reset()"
        )

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        """After any failure the window's state is unknown, so the window is closed."""
        try:
            yield
        except BaseException as error:
            self.close()
            if isinstance(error, BackendError) or not isinstance(error, Exception):
                raise
            reason = str(error).partition("\n")[0] or type(error).__name__
            raise BackendError(f"the browser failed ({reason}); reset() opens it again") from error

    def _open(self) -> Window:
        if self.window is None:
            raise BackendError("the browser is closed; call reset()")
        return self.window

    def _exchange(self, method: str, request: dict[str, Any], user_input: Input) -> Any:
        self._stamp = self._stamp % 0xFFFF + 1
        answer = self._open().call(
            method, {**request, "inputs": self._inputs, "stamp": self._stamp}, user_input
        )
        self._check(answer)
        return answer

    def _check(self, answer: Any) -> None:
        if (answer["nonce"], answer["stamp"]) != (self._nonce, self._stamp):
            raise _BadAnswer("the page acknowledged another request than the one just made")
        if answer["inputs"] != self._inputs:
            raise _BadAnswer(f"the page saw {answer['inputs']} inputs, not {self._inputs}")
        _check_size("browser window", tuple(answer["viewport"]), self._viewport)
        if self._scene or self._text_view:
            return
        page = self._page
        buttons = {item.id for item in page.items if isinstance(item, ButtonItem | Tile | Scrim)}
        if {*answer["controls"]["values"]} != {*page.valued} or {*answer["pressed"]} - buttons:
            raise _BadAnswer("the page reported controls that it was not given")

    def _capture(self) -> Frame:
        image = Image.open(io.BytesIO(self._open().screenshot()))
        _check_size("screenshot", image.size, self._viewport)
        # Converting the whole image at once would make two more copies, and allocating their
        # memory would be most of the cost. So the image is converted in strips.
        frame = np.empty((image.height, image.width, 3), np.uint8)
        for top in range(0, image.height, _STRIP):
            strip = image.crop((0, top, image.width, min(top + _STRIP, image.height)))
            frame[top : top + _STRIP] = np.asarray(strip.convert("RGB"))
        return frame

    def _is_current(self, frame: Frame) -> bool:
        return int.from_bytes(frame[-1, -1].tobytes()) == self._stamp


def _response(answer: Any) -> Response:
    return Controls(**answer["controls"]), tuple(answer["pressed"])


def _check_events(seen: list[str], expected: list[str]) -> None:
    for got, wanted in zip(seen, expected, strict=True):
        if got != wanted:
            raise _BadAnswer(f"the page saw the input {got!r:.60}, not {wanted!r}")


def _check_size(what: str, size: tuple[int, ...], viewport: Viewport) -> None:
    if size != viewport:
        raise BackendError(
            f"the {what} is {size[0]}x{size[1]}, but the viewport is {viewport[0]}x{viewport[1]}; "
            "set `viewport` to the screen's size, or change the screen's"
        )
