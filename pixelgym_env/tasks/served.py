"""Web tasks of our own, whose pages are files in an installed package."""

import os
import threading
from dataclasses import dataclass, field
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pixelgym_env.web import WebTask

_starting = threading.Lock()


@dataclass(frozen=True)
class ServedTask(WebTask):
    """`url` is a page's path in `folder`, which is served on loopback from the first reset on.

    `check` reads the reward from the page, on the host. A subclass may set `ends_when`.
    """

    parallel: bool = True
    folder: Path = field(kw_only=True)

    def start_url(self) -> str:
        with _starting:
            return f"http://127.0.0.1:{_served(self.folder, os.getpid())}/{self.url}"

    def _check_url(self) -> None:
        if not (self.folder / self.url).is_file():
            raise ValueError(f"{self.folder} has no page {self.url!r}; install its package again")


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path: Any) -> str:
        # Chromium detects UTF-8 in a file on disk, but not in one that comes from a server.
        kind = super().guess_type(path)
        return f"{kind}; charset=utf-8" if kind == "text/html" else kind

    def log_message(self, format: str, *args: Any) -> None:
        """The pages' requests are of no interest."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A page that closes while it is loading is no error."""


@cache
def _served(folder: Path, process: int) -> int:
    """The port of the folder's server. A forked process lacks the thread, and starts its own."""
    server = _Server(("127.0.0.1", 0), partial(_Files, directory=str(folder)))
    threading.Thread(target=server.serve_forever, name="pages", daemon=True).start()
    return server.server_port
