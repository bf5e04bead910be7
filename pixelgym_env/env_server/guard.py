"""Checks that stand before OpenEnv's server: who may connect, what they may send, and how long.

OpenEnv has no authentication. It ends a session on some malformed messages, and its own expiry
leaves the connection open, which keeps the episode in memory.
"""

import asyncio
import ipaddress
from contextlib import suppress

from openenv.core.env_server.types import WSErrorCode, WSErrorResponse, WSIncomingMessage
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pixelgym_env import bearer
from pixelgym_env.env_server.messages import Reset, Step
from pixelgym_env.origins import Server

MOST_MESSAGE_BYTES = 1 << 20
_INCOMING: TypeAdapter[WSIncomingMessage] = TypeAdapter(WSIncomingMessage)
"""This leaves out MCP's messages, with which one connection could open many sessions."""
_CODES = {"json_invalid": WSErrorCode.INVALID_JSON, "union_tag_invalid": WSErrorCode.UNKNOWN_TYPE}
_FORM = 'send a JSON object as text, such as {"type": "reset", "data": {"seed": 0}}'
_GOING_AWAY = 1001


class Guard:
    """ASGI middleware. With no token, it admits only this machine's programs, and no web page."""

    def __init__(self, app: ASGIApp, token: str | None, idle_seconds: float) -> None:
        self._app, self._token, self._idle_seconds = app, token, idle_seconds

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            await refusal(scope, receive, send)
        elif scope["type"] == "websocket":
            connection = _Connection(receive, send, self._idle_seconds)
            await self._app(scope, connection.receive, connection.send)
        else:
            await self._app(scope, receive, send)

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if self._token:
            is_open = (scope["type"], scope["path"]) == ("http", "/health")
            if is_open or bearer.has_token(headers.get("Authorization", ""), self._token):
                return None
            return JSONResponse({"detail": bearer.REMEDY}, 401, {"WWW-Authenticate": "Bearer"})
        # Any page may open a WebSocket to loopback, also under a name that it has pointed there.
        host = Server.of(f"http://{headers.get('Host', '')}")
        is_own_origin = "Origin" not in headers or Server.of(headers["Origin"]) == host
        if host and _is_loopback(host.host) and is_own_origin:
            return None
        detail = "web pages and other host names need a token; start the server with PIXELGYM_TOKEN"
        return JSONResponse({"detail": detail}, 403)


class _Connection:
    """Answers bad messages itself, and reports a silent client to OpenEnv as one that has left."""

    def __init__(self, receive: Receive, send: Send, idle_seconds: float) -> None:
        self._receive, self._send, self._idle_seconds = receive, send, idle_seconds
        self._is_gone = False

    async def receive(self) -> Message:
        while not self._is_gone:
            try:
                event = await asyncio.wait_for(self._receive(), self._idle_seconds)
            except TimeoutError:
                reason = f"the session expired after {self._idle_seconds:g} idle seconds"
                await self.send({"type": "websocket.close", "code": _GOING_AWAY, "reason": reason})
                self._is_gone = True
                break
            if event["type"] != "websocket.receive" or not (fault := _fault(event.get("text"))):
                return event
            answer = WSErrorResponse(data={"code": fault[0], "message": fault[1]})
            await self.send({"type": "websocket.send", "text": answer.model_dump_json()})
        return {"type": "websocket.disconnect", "code": _GOING_AWAY}

    async def send(self, event: Message) -> None:
        if not self._is_gone:
            try:
                # A client that has stopped reading would otherwise hold its session for ever.
                await asyncio.wait_for(self._send(event), self._idle_seconds)
            except OSError:
                self._is_gone = True


def _fault(text: str | None) -> tuple[WSErrorCode, str] | None:
    if text is None:
        return WSErrorCode.INVALID_JSON, f"the message is binary; {_FORM}"
    if len(text.encode()) > MOST_MESSAGE_BYTES:
        most = MOST_MESSAGE_BYTES >> 20
        return WSErrorCode.VALIDATION_ERROR, f"the message is over {most} MiB; send a shorter one"
    try:
        message = _INCOMING.validate_json(text)
        if message.type == "reset":
            Reset.model_validate(message.data)
        elif message.type == "step":
            Step.model_validate(message.data)
    except ValidationError as error:
        faults = error.errors()[:3]
        said = (f"{'.'.join(map(str, each['loc'])) or 'message'}: {each['msg']}" for each in faults)
        code = _CODES.get(faults[0]["type"], WSErrorCode.VALIDATION_ERROR)
        return code, "; ".join(said)[:500] + f"; {_FORM}" * (not faults[0]["loc"])
    return None


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"
