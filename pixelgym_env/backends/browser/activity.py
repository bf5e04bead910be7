"""What a context's pages are still busy with, and the rule by which a step waits for them."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.async_api import Request

SETTLE_SECONDS = 3.0
"""The longest that a step waits for requests."""
MOTION_SECONDS = 0.6
"""The longest that a step waits for timers, animations and changes to the document."""
FINISH_SECONDS = 10.0
"""The longest that `finish` waits for requests that may be changing the application's data."""
ANSWER_SECONDS = 30.0
"""A page that takes longer to arrive, or to take an input, is an error."""
_ANNOUNCED_SECONDS = 1.0
_ENDLESS = ("eventsource", "websocket", "media")


class Activity:
    def __init__(self) -> None:
        self._requests: set[Request] = set()
        self._overdue: set[Request] = set()
        self._announced: dict[str, float] = {}
        self.events = 0
        """Goes up whenever something starts or ends."""

    def announce(self, what: str) -> None:
        """A page has asked for a "tab" or a "document", which Playwright will report only later."""
        self._announced[what] = time.monotonic() + _ANNOUNCED_SECONDS
        self.events += 1

    def arrived(self, what: str) -> None:
        self._announced.pop(what, None)
        self.events += 1

    def started(self, request: "Request") -> None:
        if request.resource_type not in _ENDLESS:
            self._requests.add(request)
            self.arrived("document" if request.is_navigation_request() else "")

    def ended(self, request: "Request") -> None:
        self.forget(lambda each: each == request)

    def forget(self, is_gone: Callable[["Request"], bool]) -> None:
        for requests in (self._requests, self._overdue):
            requests -= {each for each in requests if is_gone(each)}
        self.events += 1

    @property
    def is_busy(self) -> bool:
        now = time.monotonic()
        return bool(self._requests) or any(now < end for end in self._announced.values())

    @property
    def is_writing(self) -> bool:
        return any(each.method != "GET" for each in self._requests | self._overdue)

    def give_up(self) -> None:
        """Hold up no later step for the requests that are open now, such as a long poll."""
        self._overdue |= self._requests
        self._requests.clear()


async def wait_while(condition: Callable[[], bool], deadline: float) -> None:
    while condition() and time.monotonic() < deadline:
        await asyncio.sleep(0.005)
