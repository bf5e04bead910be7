"""OpenEnv's server, with only the routes that a trainer needs, behind the guard."""

from functools import partial

import uvicorn
from fastapi import FastAPI
from openenv.core.env_server.http_server import HTTPEnvServer

from pixelgym_env.env_server.guard import MOST_MESSAGE_BYTES, Guard
from pixelgym_env.env_server.messages import Step, View
from pixelgym_env.env_server.offer import Offer
from pixelgym_env.env_server.session import Session

ROUTES = ("/ws", "/health", "/schema", "/metadata")
"""OpenEnv's other routes keep no episode, and would make environments outside the session limit."""


def make_server(
    offer: Offer, token: str | None, max_sessions: int, idle_seconds: float
) -> uvicorn.Server:
    app = FastAPI(openapi_url=None)
    HTTPEnvServer(partial(Session, offer), Step, View, max_sessions).register_routes(app)
    app.router.routes[:] = [each for each in app.routes if getattr(each, "path", "") in ROUTES]
    config = uvicorn.Config(
        Guard(app, token, idle_seconds),
        log_level="warning",
        # Up to this size, a message is read, so that the guard can refuse it and keep the session.
        ws_max_size=4 * MOST_MESSAGE_BYTES,
        # A trainer answers no ping while an update blocks its event loop.
        ws_ping_timeout=None,
        # The screenshots are compressed already.
        ws_per_message_deflate=False,
    )
    return uvicorn.Server(config)
