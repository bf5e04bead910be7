"""Letting one episode at a time use an application, among all of this user's processes."""

import os
import tempfile
import threading
import warnings
import weakref
from pathlib import Path

from pixelgym_env.backends import BackendError
from pixelgym_env.origins import Server
from pixelgym_env.task import digest

WAIT_SECONDS = 1800.0
_QUIET_SECONDS = 10.0
_REMEDY = "close that episode, or give the task parallel=True"
_held: "weakref.WeakValueDictionary[Server, Claim]" = weakref.WeakValueDictionary()


class Claim:
    """The use of a server, until `release`. Making one waits for the claim before it.

    A thread cannot wait for itself, so its new claim displaces its earlier one.
    """

    def __init__(self, server: Server) -> None:
        # A Gymnasium environment of any other kind needs no lock, and so does not import it.
        from filelock import FileLock

        self._server, self._is_displaced = server, False
        self._owner = os.getpid(), threading.current_thread()
        if (earlier := _held.get(server)) and earlier._owner == self._owner:
            earlier._is_displaced = True
            earlier.release()
        name = f"pixelgym-{digest(str(Path.home()), *server):x}.lock"
        self._lock = FileLock(Path(tempfile.gettempdir(), name), thread_local=False)
        if not self._acquire(_QUIET_SECONDS):
            warnings.warn(f"waiting for another episode on {server}; {_REMEDY}", stacklevel=1)
            if not self._acquire(WAIT_SECONDS):
                raise BackendError(f"another episode still uses {server}; {_REMEDY}")
        _held[server] = self

    def check(self) -> None:
        if self._is_displaced:
            raise BackendError(
                f"a later episode has taken over {self._server}, whose data they would share; "
                "play one at a time, or give the task parallel=True"
            )

    def release(self) -> None:
        if _held.get(self._server) is self:
            del _held[self._server]
        self._lock.release()

    def _acquire(self, seconds: float) -> bool:
        try:
            self._lock.acquire(seconds)
        except TimeoutError:
            return False
        return True
