"""The browser world: a web task on someone else's pages, judged by the task's own `check`."""

import reprlib
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import numpy as np

from pixelgym_env.actions import Finish, Input, Viewport
from pixelgym_env.backends import Backend, BackendError, Frame
from pixelgym_env.backends.chromium import need_chromium
from pixelgym_env.evaluator import Verdict
from pixelgym_env.origins import Server, allowed_server
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.tasks.web import WebFamily
from pixelgym_env.ui.controls import Value, Values
from pixelgym_env.worlds.exclusive import Claim
from pixelgym_env.worlds.standing import Standing
from pixelgym_env.worlds.task_world import TaskWorld

if TYPE_CHECKING:
    from pixelgym_env.backends.browser.window import Window

NO_ORACLE = "a web task has no oracle, because only its check knows what is right"
_GOAL: Values = {"check": True}
_NOT_THE_DOCUMENT = {"request", "context", "url", "add_init_script", "route"}
"""A `setup` that uses only these has changed what is behind the page, so it is loaded again."""


class _Stated(NamedTuple):
    instruction: str
    goal: Values = _GOAL


class _OpaqueWorld(TaskWorld):
    """A world that the host does not run, and so cannot copy, replay or look into."""

    def native_copy(self) -> NoReturn:
        raise ValueError(f"{NO_ORACLE}; play it with a model or a script")

    def elements(self) -> NoReturn:
        raise TypeError("a web task lists no elements; only its screenshots are known")

    control_boxes = elements

    def progress(self) -> NoReturn:
        raise TypeError("a web task is judged only at its end, so it has no progress")

    def standing(self) -> Standing:
        """A web task's check says only whether the task is won."""
        return Standing()

    def moves(self) -> NoReturn:
        raise TypeError("a web episode cannot be copied; copy it before reset() or after close()")

    def on(self, backend: Backend) -> NoReturn:
        self.moves()


class BrowserWorld(_OpaqueWorld):
    """`backend` is only kept: the pages are always in Chromium."""

    def __init__(
        self, family: WebFamily, backend: Backend, viewport: Viewport, has_banner: bool
    ) -> None:
        self._family, self.backend, self.viewport = family, backend, viewport
        self._has_banner = has_banner
        self._program = need_chromium() if family.task else None
        self.window: Window | None = None
        self._claim: Claim | None = None
        self._last_frame: Frame | None = None
        self._final, self.verdicts = None, ()
        self.blocked: Mapping[str, int] = {}
        """How often each place that is not allowed was asked for in this episode."""

    def reset(self, seed: int) -> None:
        if not (task := self._family.task):
            raise ValueError(f"{self._family.name} is not loaded; name its file as the task")
        # Playwright is an extra, which a stored run must open without.
        from pixelgym_env.backends.browser.window import Window

        self._task, self._final, self.verdicts, self._last_frame = task, None, (), None
        self._let_go()
        earlier, self.window = self.window, None
        try:
            with self._closing_on_failure():
                url = task.start_url()
                self._server = server = Server.of(url) or allowed_server(url)
                self._claim = None if task.parallel else Claim(server)
                allowed = [server, *map(allowed_server, task.allow)]
                self.window = Window(self._program, self.viewport, allowed)
                self.blocked = self.window.gate.blocked
                self._start(self.window, url, seed)
        finally:
            # The browser ends with its last window, so the earlier one is closed only now.
            if earlier:
                earlier.close()

    def _start(self, window: "Window", url: str, seed: int) -> None:
        task, self._case = self._task, None
        status = window.load(url)
        if task.setup:
            window.lend(dialog_answer=True)
            self._case = self._call("setup", task.setup, page := window.page, seed)
            status = None
            if page.used <= _NOT_THE_DOCUMENT:
                window.take_back()
                status = window.load(url)
        # The page may be missing until `setup` has stored its data.
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            raise BackendError(f"{url} answered with status {status}; correct the task's url")
        text = task.instruction
        text = text if isinstance(text, str) else self._call("instruction", text, self._case)
        if not (isinstance(text, str) and text.strip()):
            raise self._fault("instruction", f"returned {reprlib.repr(text)}; return text")
        self.task = _Stated(text)
        window.take_back(text if self._has_banner else "")

    def act(self, user_input: Input) -> None:
        with self._closing_on_failure():
            window = self._open_window()
            if isinstance(user_input, Finish):
                self._judge(window, user_input)
                return
            window.act(user_input)
            if self._task.ends_when and window.is_true(self._task.ends_when):
                self._judge(window, Finish())

    def _judge(self, window: "Window", ending: Finish) -> None:
        # A question that the agent has left open was not agreed to.
        window.lend(dialog_answer=False)
        window.complete(self._server)
        # The check may go to other pages, which the agent's last screenshot must not show.
        self._last_frame = window.frame()
        submitted: dict[str, Value] = {} if ending.answer is None else {"answer": ending.answer}
        if ending.impossible:
            self._final = Verdict(submitted | {"impossible": True}, ("impossible",))
        else:
            passed = self._call("check", self._task.check, window.page, ending.answer, self._case)
            if not isinstance(passed, bool | np.bool_):
                raise self._fault("check", f"returned {reprlib.repr(passed)}; return True or False")
            # This raises if the page or the server broke during the check.
            window.lend(dialog_answer=False)
            self._final = Verdict(submitted | {"check": bool(passed)}, () if passed else ("check",))
        self.verdicts = (self._final,)
        self._let_go()

    def frame(self, borrow: bool = False) -> Frame:
        if self._last_frame is not None:
            return self._last_frame.copy()
        with self._closing_on_failure():
            return self._open_window().frame()

    def close(self) -> None:
        self._let_go()
        window, self.window = self.window, None
        if window:
            window.close()

    def _let_go(self) -> None:
        """Leave the application to the next episode."""
        claim, self._claim = self._claim, None
        if self.window:
            self.window.stop()
        if claim:
            claim.release()

    def _open_window(self) -> "Window":
        if self._claim:
            self._claim.check()
        if not self.window:
            raise BackendError("the episode's browser window is closed; call reset()")
        return self.window

    def _call(self, name: str, function: Callable[..., Any], *arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise self._fault(name, _raised(error, name == "check")) from error

    def _fault(self, name: str, what: str) -> BackendError:
        return BackendError(f"the {name} of the task {self._family.name!r} {what}")

    @contextmanager
    def _closing_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise


def _raised(error: BaseException, is_check: bool) -> str:
    """A run keeps no traceback, so this names the last line that ran in the function's file."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [each for each in frames if each.filename == frames[0].filename]
    place = f" at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""
    said = f"raised {type(error).__name__}{place}" + f": {error}" * bool(str(error))
    is_loss = is_check and isinstance(error, AssertionError)
    return said + "; return False for a loss, because an error is not scored" * is_loss


class RecordedWorld(_OpaqueWorld):
    """A saved web episode, which needs no task, server or browser. Its frames are blank.

    It lets a chat put the episode's messages together again, and ends as the record says.
    """

    def __init__(self, record: EpisodeRecord, backend: Backend, viewport: Viewport) -> None:
        self._record, self.backend, self.viewport = record, backend, viewport
        self.task, self.verdicts = _Stated(record.instruction or ""), ()

    def reset(self, seed: int) -> None:
        self._final, self._steps = None, 0

    def act(self, user_input: Input) -> None:
        record, self._steps = self._record, self._steps + 1
        is_last = self._steps == len(record.actions) and "answer" not in record.actions[-1]
        if isinstance(user_input, Finish) or (is_last and record.verdict.submissions):
            self._final = Verdict({}, () if record.won else ("check",))

    def frame(self, borrow: bool = False) -> Frame:
        return np.zeros((self.viewport[1], self.viewport[0], 3), np.uint8)
