"""Playwright's objects for code that does not await, on any thread but the browser's own.

Playwright's own blocking API serves one thread, and refuses to run beside an event loop. With this
one, a slow `setup` or `check` holds up no other episode.
"""

import asyncio
import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any

from pixelgym_env.backends.chromium import SharedBrowser

_TAKE_HANDLERS = ("on", "once", "route", "route_web_socket", "expose_function", "expose_binding")


class Blocking:
    """Has the attributes of the object that it wraps. `used` collects the names that were read."""

    def __init__(self, wrapped: Any, browser: SharedBrowser) -> None:
        self._wrapped, self._browser, self.used = wrapped, browser, set[str]()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self.used.add(name)
        if not inspect.isfunction(getattr(type(self._wrapped), name, None)):
            return self._run(lambda: getattr(self._wrapped, name))

        def given(value: Any) -> Any:
            is_handler = name in _TAKE_HANDLERS and inspect.isroutine(value)
            return self._handler(value) if is_handler else _unwrapped(value)

        def call(*args: Any, **options: Any) -> Any:
            method, named = getattr(self._wrapped, name), {n: given(options[n]) for n in options}
            return self._run(lambda: method(*map(given, args), **named))

        return call

    def __enter__(self) -> Any:
        return self._run(self._wrapped.__aenter__)

    def __exit__(self, *exception: object) -> None:
        self._run(lambda: self._wrapped.__aexit__(*exception))

    def __eq__(self, other: object) -> bool:
        return self._wrapped is _unwrapped(other)

    def __hash__(self) -> int:
        return id(self._wrapped)

    def __repr__(self) -> str:
        return repr(self._wrapped)

    def _run(self, work: Callable[[], Any]) -> Any:
        async def on_the_loop() -> Any:
            return await result if inspect.isawaitable(result := work()) else result

        return self._wrap(self._browser.submit(on_the_loop()).result())

    def _wrap(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._wrap(each) for each in value]
        is_playwrights = type(value).__module__.startswith("playwright.") and not isinstance(
            value, dict | BaseException
        )
        return Blocking(value, self._browser) if is_playwrights else value

    def _handler(self, handler: Callable[..., Any]) -> Callable[..., Any]:
        """A handler makes blocking calls too, so it needs a thread other than the browser's."""

        @wraps(handler)
        async def in_a_thread(*args: Any) -> Any:
            return await asyncio.to_thread(handler, *map(self._wrap, args))

        return in_a_thread


def _unwrapped(value: Any) -> Any:
    if type(value) is list:
        return [_unwrapped(each) for each in value]
    return value._wrapped if isinstance(value, Blocking) else value
