"""A task on your own web application. `docs/web.md` describes it."""

import inspect
import reprlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pixelgym_env.origins import Server, allowed_server

__all__ = ["WebTask"]


@dataclass(frozen=True)
class WebTask:
    """A page to start on, what to do there, and how to tell whether it was done.

    `page` is a Playwright page, used without `await`. Raises `ValueError` for a bad argument.
    """

    url: str
    instruction: str | Callable[[Any], str]
    """Text, or a function of the case."""
    check: Callable[[Any, str | None, Any], bool]
    """`check(page, answer, case)` runs once, when the agent finishes."""
    setup: Callable[[Any, int], Any] | None = None
    """`setup(page, seed)` runs before the agent starts, and returns the case."""
    allow: Sequence[str] = ()
    """The origins that the page may reach, besides that of `url`."""
    parallel: bool = False
    """Whether episodes may overlap, because none can see or undo another's work."""

    # These and `start_url` are for our own kinds of web task, and are not public.
    max_steps: ClassVar[int] = 100
    ends_when: ClassVar[str | None] = None
    """JavaScript. Once it is true after a step, the task is judged with no `finish`."""

    def __post_init__(self) -> None:
        self._check_url()
        if not (isinstance(self.instruction, str) and self.instruction.strip()):
            _check_function("instruction", self.instruction, "text, or a function", "case")
        _check_function("check", self.check, "a function", "page", "answer", "case")
        if self.setup is not None:
            _check_function("setup", self.setup, "a function", "page", "seed")
        if not isinstance(self.allow, list | tuple | set | frozenset):
            raise ValueError(f"allow={reprlib.repr(self.allow)}: use a list of origins")
        for origin in self.allow:
            allowed_server(origin)
        if not isinstance(self.parallel, bool):
            raise ValueError(f"parallel={reprlib.repr(self.parallel)}: use True or False")

    def start_url(self) -> str:
        """Called at each reset, so a task that serves its own pages can start its server here."""
        return self.url

    def _check_url(self) -> None:
        url = self.url
        if not (isinstance(url, str) and url.lower().startswith("http") and Server.of(url)):
            raise ValueError(
                f"url={reprlib.repr(url)}: use an address like http://127.0.0.1:8000/; "
                "serve local files with `python -m http.server`"
            )


def _check_function(name: str, function: Any, what: str, *parameters: str) -> None:
    remedy = f"use {what} of ({', '.join(parameters)})"
    if not callable(function):
        raise ValueError(f"{name}={reprlib.repr(function)}: {remedy}")
    if inspect.iscoroutinefunction(function):
        raise ValueError(f"{name} is async; {remedy} with no async and no await")
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        raise ValueError(f"{name} takes {inspect.signature(function)}; {remedy}") from None
    except ValueError:
        # Some built-in functions do not tell their parameters.
        return
