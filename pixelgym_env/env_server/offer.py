"""The tasks and options that a server offers, and the check of a client's choice among them.

The catalog reads or imports any name that looks like a file's. So a client's `task` and `template`
are first looked up among what is served, by means that read no file.
"""

import difflib
import reprlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.mixes.mix_file import with_mix
from pixelgym_env.mixes.selection import Selection, names_in, targets
from pixelgym_env.settings import for_one_episode
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.suites import IN_THE_OFFICE

ENV_OPTIONS = (
    *("task", "template", "split", "difficulty", "actions", "instruction", "viewport"),
    *("max_steps", "keep_facts", "curriculum"),
)
CHAT_OPTIONS = (
    *("dialect", "coordinates", "tools", "batch", "image_size", "history", "stateless"),
    *("max_turns", "system_prompt", "reward"),
)
"""These two list what a client may set. Any other option is the operator's alone."""
MOST_STEPS = 2000
"""A chat keeps every screenshot, so a client's `max_steps` and `max_turns` have a limit."""
_NOT_FOR_A_SERVER = ("seed", "num_examples", "request_timeout")


class Refusal(ValueError):
    """A client's mistake. The message is sent to the client, so it holds nothing privileged."""


class Offer:
    """Made from the operator's options, of which `task` and `exclude` choose what is served.

    The others are fixed for every session. With no `task`, all installed families are served.
    Raises `ValueError` for a bad option or file.
    """

    def __init__(self, options: Mapping[str, Any]) -> None:
        given = with_mix({name: value for name, value in options.items() if value is not None})
        for name in sorted(given.keys() & _NOT_FOR_A_SERVER):
            raise ValueError(f"a server takes no {name}, as its clients start the episodes")
        FAMILIES.open_files(given.get("task"))
        self._default = _checked(given).model_dump(include={"task", "exclude"} & given.keys())
        self._fixed = {name: value for name, value in given.items() if name not in self._default}
        task = self._default.get("task") or [*FAMILIES.suites, "all", *FAMILIES]
        self._served = Selection(task, self._default.get("exclude"))
        self._families = self._served.families
        wholes = (n for n in names_in(task) if any(not template for _, template in targets(n)))
        self._tasks: dict[str, str] = {}
        for name in (*wholes, *self._families):
            if self._tasks.setdefault(_public(name), name) != name:
                raise ValueError(f"two files are called {_public(name)}; rename one of them")
        # A family that cannot be loaded is reported now, and not at a client's first reset.
        for family in self._families:
            # A broken plug-in that the operator did not name is in the way only of its own tasks.
            with suppress(*() if "task" in given else (ValueError,)):
                FAMILIES[family]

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
        options |= self._choice(options.get("task"), options.get("template"))
        FAMILIES.open_files(options.get("task"))
        try:
            settings = _checked(for_one_episode(options, seed))
            (family,) = settings.families()
        except ValueError as error:
            raise Refusal(self._without_folders(str(error))) from None
        for name in {"max_steps", "max_turns"} - self._fixed.keys():
            if (getattr(settings, name) or 0) > MOST_STEPS:
                raise Refusal(f"{name} is too large for this server; use at most {MOST_STEPS}")
        if settings.is_shaped and not is_chat:
            raise Refusal("this server pays a shaped reward, which only a chat has; add chat=True")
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

    def _choice(self, task: object, template: object) -> dict[str, Any]:
        """The options `task` and `exclude` that confine a client's choice to what is served."""
        if template is not None:
            if not (holder := self._holder(template)):
                raise _not_served("template", template, self._templates())
            return {"task": holder if task is None else self._task(task)}
        if task is None:
            return self._default
        if self._holder(task):
            return {"task": task}
        name = self._task(task)
        unserved: list[str] = []
        for family, _ in targets(name):
            if family in self._families:
                unserved += FAMILIES[family].templates.keys() - self._served.templates(family)
            else:
                unserved.append(family)
        return {"task": name, "exclude": unserved} if unserved else {"task": name}

    def _task(self, task: object) -> str:
        if isinstance(task, str):
            is_listed = not (FAMILIES.is_file(task) or FAMILIES.is_miniwob(task))
            if name := self._tasks.get((FAMILIES.task_name(task) if is_listed else None) or task):
                return name
        if isinstance(task, list | dict) or (isinstance(task, str) and {",", "="} & set(task)):
            raise Refusal(
                f"task={reprlib.repr(task)} is not served here; give a reset one name, or start "
                "the server with the names and weights as its --task, and leave task out"
            )
        raise _not_served("task", task, [*self._tasks, *self._templates()])

    def _holder(self, template: object) -> str | None:
        """The family that has a template, if the template is served."""
        holders = FAMILIES.holders(template) if isinstance(template, str) else ()
        return next((each for each in holders if template in self._served.templates(each)), None)

    def _templates(self) -> list[str]:
        ours = (family for suite in IN_THE_OFFICE for family in FAMILIES.suites[suite])
        return [name for f in ours if f in self._families for name in self._served.templates(f)]

    def _without_folders(self, text: str) -> str:
        for public, name in self._tasks.items():
            text = text.replace(name, public)
        return text


def _checked(options: Mapping[str, Any]) -> ChatSettings:
    settings = ChatSettings.checked(**{"split": "train", **options})
    if settings.tools == "builtin":
        raise ValueError("tools='builtin' is only for a maker's own API; use tools=True")
    return settings


def _public(name: str) -> str:
    return PurePath(name).name if FAMILIES.is_file(name) else name


def _not_served(option: str, value: object, served: Collection[str]) -> Refusal:
    names = difflib.get_close_matches(str(value)[:100], served) or list(served)[:40]
    remedy = f"try {', '.join(names)}" if names else "leave it out"
    return Refusal(f"{option}={reprlib.repr(value)} is not served here; {remedy}")
