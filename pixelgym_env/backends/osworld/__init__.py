"""PixelGym's page in an OSWorld guest, driven by real X input and OSWorld's screenshots.

The task and its evaluator stay on the host. OSWorld is imported only when it is used.
"""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from pixelgym_env.backends import Backend
from pixelgym_env.backends.osworld.guest import Guest, GuestWindow
from pixelgym_env.backends.web import WebBackend

__all__ = ["backend"]


def backend(guest: Any) -> Callable[[], Backend]:
    """A factory for the `backend` option, from a `DesktopEnv` or a guest server's `host:port`.

    A guest has one screen, so it serves one environment at a time. Closing that environment ends
    the browser and leaves the guest running.
    """
    server = Guest(guest)
    # On a busy guest, a click that follows another at once may never reach the page.
    return lambda: WebBackend(
        partial(GuestWindow, server, owner=secrets.token_hex(16)), splits_clicks=True
    )
