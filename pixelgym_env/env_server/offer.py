"""The tasks and options that a server offers, and the check of a client's choice among them.

The catalog reads or imports any name that looks like a file's. So a client's `task` and `template`
are first looked up among what is served, by means that read no file.
"""

import difflib
import reprlib
from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import Any

from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.settings import for_one_episode
from pixelgym_env.task import digest
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.suites import IN_THE_OFFICE

ENV_OPTIONS = (
    *("task", "template", "split", "difficulty", "actions", "instruction", "viewport"),
    *("max_steps", "keep_facts", "curriculum"),
)
CHAT_OPTIONS = (
    *("dialect", "coordinates", "tools", "batch", "image_size", "history", "stateless"),
    *("max_turns", "system_prompt"),
)
"""These two list what a client may set. Any other option is the operator's alone."""
MOST_STEPS = 2000
"""A chat keeps every screenshot, so a client's `max_steps` and `max_turns` have a limit."""
_NOT_FOR_A_SERVER = ("seed", "num_examples", "request_timeout")


class Refusal(ValueError):
    """A client's mistake. The message is sent to the client, so it holds nothing privileged."""


class Offer:
    """Made from the operator's options, of which `task` chooses what is served.

    The others are fixed for every session. With no `task`, all installed families are served.
    Raises `ValueError` for a bad option or file.
    """

    def __init__(self, options: Mapping[str, Any]) -> None:
        self._fixed = {name: value for name, value in options.items() if value is not None}
        for name in sorted(self._fixed.keys() & _NOT_FOR_A_SERVER):
            raise ValueError(f"a server takes no {name}, as its clients start the episodes")
        FAMILIES.open_files(self._fixed.get("task"))
        _checked(self._fixed).families()
        task = self._fixed.pop("task", None)
        if not isinstance(task, str | list | None):
            raise ValueError("a server's task is a list of names; a client draws its own mix")
        named = [
            each.strip() for each in (task.split(",") if isinstance(task, str) else task or ())
        ]
        self._default = [pick for name in named for pick in _picks(name)] or ["vendor-form"]
        self._tasks: dict[str, tuple[str, ...]] = {}
        for name in named or [*FAMILIES, *FAMILIES.suites, "all"]:
            families = FAMILIES.all if name == "all" else FAMILIES.select(name)
            for each in (name, *families):
                if self._tasks.setdefault(_public(each), _picks(each)) != _picks(each):
                    raise ValueError(f"two files are called {_public(each)}; rename one of them")

    @property
    def names(self) -> list[str]:
        """What a client may give as `task`. A file is known by its name, without its folder."""
        return list(self._tasks)

    def settings(self, asked: Mapping[str, Any], seed: int, is_chat: bool) -> ChatSettings:
        """The settings of one episode, with one family and a split.

        Raises `Refusal` for the client's mistakes, and other errors if a served file has gone bad.
        """
        options = {name: value for name, value in asked.items() if value is not None}
        self._check_names(options, is_chat)
        options |= self._fixed
        task = options["task"] = self._task(options.get("task"), options.get("template"), seed)
        FAMILIES.open_files(task)
        try:
            settings = _checked(for_one_episode(options, seed))
            (family,) = settings.families()
        except ValueError as error:
            raise Refusal(str(error).replace(task, _public(task))) from None
        for name in {"max_steps", "max_turns"} - self._fixed.keys():
            if (getattr(settings, name) or 0) > MOST_STEPS:
                raise Refusal(f"{name} is too large for this server; use at most {MOST_STEPS}")
        return settings.model_copy(update={"task": family})

    def _check_names(self, options: Mapping[str, Any], is_chat: bool) -> None:
        for name, value in options.items():
            if name not in ENV_OPTIONS + CHAT_OPTIONS:
                known = ("seed", "episode_id", "chat", *ENV_OPTIONS, *CHAT_OPTIONS)
                raise Refusal(f"reset takes no {reprlib.repr(name)}; use {', '.join(known)}")
            if name in CHAT_OPTIONS and not is_chat:
                raise Refusal(f"{name} is an option of a chat; add chat=True, or leave it out")
            if self._fixed.get(name, value) != value:
                raise Refusal(f"this server fixes {name} at {self._fixed[name]!r}; leave it out")

    def _task(self, task: Any, template: Any, seed: int) -> str:
        holder = None if template is None else self._holder(template)
        if task is None and holder:
            return holder
        if isinstance(task, str) and not (FAMILIES.is_file(task) or FAMILIES.is_miniwob(task)):
            task = FAMILIES.task_name(task) or task
        if task is not None and not (isinstance(task, str) and task in self._tasks):
            raise _not_served("task", task, self._tasks)
        picks = self._default if task is None else self._tasks[task]
        # The seed itself picks the template, so using it here too would leave some templates out.
        return picks[digest("served", seed) % len(picks)]

    def _holder(self, template: object) -> str:
        """The served family that has a template."""
        for family in FAMILIES.holders(template) if isinstance(template, str) else ():
            if family in self._tasks:
                return family
        ours = (each for suite in IN_THE_OFFICE for each in FAMILIES.templates(suite).items())
        raise _not_served("template", template, [n for n, family in ours if family in self._tasks])


def _checked(options: Mapping[str, Any]) -> ChatSettings:
    settings = ChatSettings.checked(**{"split": "train", **options})
    if settings.tools == "builtin":
        raise ValueError("tools='builtin' is only for a maker's own API; use tools=True")
    return settings


def _picks(name: str) -> tuple[str, ...]:
    """The tasks among which a name chooses, each of which `for_one_episode` takes."""
    if name in IN_THE_OFFICE or name not in (*FAMILIES.suites, "all"):
        return (FAMILIES.task_name(name) or name,)
    return FAMILIES.all if name == "all" else FAMILIES.select(name)


def _public(name: str) -> str:
    return PurePath(name).name if FAMILIES.is_file(name) else name


def _not_served(option: str, value: object, served: Collection[str]) -> Refusal:
    names = difflib.get_close_matches(str(value)[:100], served) or list(served)[:40]
    remedy = f"try {', '.join(names)}" if names else "leave it out"
    return Refusal(f"{option}={reprlib.repr(value)} is not served here; {remedy}")
