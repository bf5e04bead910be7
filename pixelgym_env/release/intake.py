"""Checks on incoming requests: a valid token, a body of bounded size, and a readable image."""

import base64
import io
from collections.abc import Awaitable, Callable

import numpy as np
from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from PIL import Image

from pixelgym_env import bearer
from pixelgym_env.backends import Frame

MOST_BODY_BYTES, LEAST_SIDE, MOST_SIDE = 8 << 20, 32, 4096
_OPEN_PATHS = ("/healthz", "/readyz", "/openapi.json")

Next = Callable[[Request], Awaitable[Response]]


def refusal(status: int, detail: str) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)


def guard(token: str) -> Callable[[Request, Next], Awaitable[Response]]:
    """Middleware that checks the token and the body's size before any of the body is read."""

    async def check(request: Request, proceed: Next) -> Response:
        is_authorised = bearer.has_token(request.headers.get("Authorization", ""), token)
        if not is_authorised and request.scope["path"] not in _OPEN_PATHS:
            return refusal(401, bearer.REMEDY)
        if "Transfer-Encoding" in request.headers:
            return refusal(411, "send a Content-Length header")
        if int(request.headers.get("Content-Length", 0)) > MOST_BODY_BYTES:
            return refusal(
                413, f"the body is over {MOST_BODY_BYTES >> 20} MiB; send a smaller image"
            )
        return await proceed(request)

    return check


def invalid(request: Request, error: RequestValidationError) -> Response:
    """Answer an invalid request briefly. FastAPI's own answer would quote the whole image back."""
    faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
    return refusal(422, "; ".join(faults)[:1000])


def read_screenshot(text: str) -> Frame:
    try:
        data = base64.b64decode(text.partition(",")[2] if text.startswith("data:") else text)
        image = Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
        if min(image.size) >= LEAST_SIDE and max(image.size) <= MOST_SIDE:
            return np.asarray(image.convert("RGB"))
    except Image.DecompressionBombError:
        pass
    except (OSError, SyntaxError, ValueError):
        raise HTTPException(422, "the screenshot is not a whole PNG or JPEG, in base64") from None
    raise HTTPException(
        422, f"each side of the screenshot must be {LEAST_SIDE} to {MOST_SIDE} pixels"
    )
