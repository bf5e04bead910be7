"""One episode for a user's own agent loop. `docs/rollout.md` describes it."""

import copy
import os
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from pixelgym.sdk_replies import read_reply
from pixelgym_env.chat.calls import offered
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.failures import backend_failure
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.chat.wires import wire_for
from pixelgym_env.chat.wires.computer_tool import ComputerTool
from pixelgym_env.evaluation import preparing
from pixelgym_env.mixes.levels import read_levels
from pixelgym_env.mixes.mix_file import with_mix
from pixelgym_env.mixes.selection import Names
from pixelgym_env.record import EpisodeRecord, Example
from pixelgym_env.runs.episodes import saved
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.settings import for_one_episode
from pixelgym_env.tasks.catalog import FAMILIES

_NOT_FOR_ONE_EPISODE = {
    "num_examples": "a Rollout is one episode, so make one for each seed",
    "request_timeout": "a Rollout sends no request, so set the timeout in your own client",
}


class Rollout:
    """The task that `reset(seed=seed)` starts, as a chat.

    Send `messages` and `tools` to a model, and give its answer to `reply`, until `done`. The
    options are those of `load_environment`, and `split` defaults to "train". Raises `ValueError`
    for a task, a seed or an option that is unknown or out of range. Where the options choose
    several templates or levels, the seed picks among them. With no task, the family is the
    template's, or else vendor-form.
    """

    def __init__(self, task: Names | None = None, seed: int = 0, **options: Any) -> None:
        if isinstance(seed, bool) or not isinstance(seed, Integral) or seed < 0:
            raise ValueError(f"seed={reprlib.repr(seed)}: use a whole number from 0 up")
        for name in sorted(options.keys() & _NOT_FOR_ONE_EPISODE):
            raise ValueError(f"{_NOT_FOR_ONE_EPISODE[name]}; leave out {name}")
        given = with_mix(options if task is None else {"task": task, **options})
        options = for_one_episode(given, int(seed))
        family = _one_family(options.pop("task", "vendor-form"))
        split = options.pop("split", None) or "train"
        settings = ChatSettings.checked(task=family, split=split, **options)
        (family,) = settings.families()
        self._levels: object = read_levels(given.get("difficulty", 1))
        self._chat: Conversation = Conversation(settings, Example(family, split, int(seed)))
        self._record: EpisodeRecord | None = None
        with self._ending_on_error():
            self._chat.start()

    @property
    def messages(self) -> list[Message]:
        """The messages to send now, in the format of OpenAI's chat completions.

        Once the rollout is done, they are the whole transcript. Each read gives a new copy, which
        the caller may change freely.
        """
        return copy.deepcopy(self._chat.log if self.done else self._chat.messages)

    @property
    def tools(self) -> list[dict[str, Any]]:
        """The request's `tools`, in the same format. The list is empty unless `tools` is set.

        With `tools="builtin"`, it holds the maker's computer tool, in the maker's own format.
        """
        settings = self._chat.settings
        if tool := ComputerTool.of(settings):
            request = wire_for(tool).request({"model": "", "messages": self._chat.log[:2]}, set())
            return list(request.body["tools"])
        return copy.deepcopy(offered(settings.functions()))

    @property
    def done(self) -> bool:
        return self._record is not None

    @property
    def reward(self) -> float:
        """1.0 once the task is won, and otherwise 0.0, unless `reward="shaped"` pays a loss."""
        return self._record.paid if self._record else 0.0

    @property
    def metrics(self) -> dict[str, int | float]:
        """The episode's metrics, such as `progress`. There are none until the rollout is done."""
        return dict(self._record.metrics) if self._record else {}

    @property
    def outcome(self) -> str | None:
        """How the episode ended, such as "success" or "out_of_steps", or None until it is done."""
        return self._record.outcome if self._record else None

    def reply(self, message: object, cut_off: bool = False) -> list[Message]:
        """Play one reply, and return the messages that answer it, or none after the last turn.

        The reply is text, an assistant message or a whole response, as a dict or an SDK's object.
        `cut_off` says that the token limit ended the reply, which a whole response says by itself.
        A reply that cannot be played raises nothing: the answer tells the model why it was refused.
        """
        if self._record:
            raise RuntimeError(f"the rollout is over ({self.outcome}); make a new Rollout")
        plain, was_cut_off = read_reply(message)
        with self._ending_on_error():
            answer = self._chat.reply(plain, cut_off or was_cut_off)
        if self._chat.outcome:
            self.close()
        return copy.deepcopy(answer)

    def fork(self) -> Self:
        """An independent copy, which goes on from the same turn. It needs the native backend."""
        twin = object.__new__(type(self))
        twin._levels = self._levels
        twin._chat, twin._record = self._chat if self.done else self._chat.fork(), self._record
        return twin

    def close(self) -> None:
        """End the episode, as "out_of_turns" unless it is done already, and release any browser."""
        self._record = self._record or self._chat.finish()

    def save(self, folder: str | os.PathLike[str], model: str = "unknown") -> int:
        """Add the finished episode to the run in `folder`, and return its index there.

        Raises `ValueError`, having changed nothing, unless the folder is new or empty, or holds
        rollouts of the same `model` with the same options. Their tasks and seeds may differ.
        """
        if not self._record:
            raise RuntimeError("the rollout is not over; reply until it is done, or close() it")
        if not isinstance(model, str):
            raise TypeError(f"model is a {type(model).__name__}; give the model's name")
        chat = self._chat
        manifest = preparing.manifest(
            chat.settings, [chat.example], from_rollouts=True, model=model, oracle=model == "oracle"
        )
        # Rollouts of any templates, or of any level of a mix, may share a folder. Each record
        # names its own.
        manifest.options.pop("template", None)
        manifest.options["difficulty"] = self._levels
        return RunFolder(Path(folder)).append(manifest, saved(chat, self._record))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __copy__(self) -> Self:
        return self.fork()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.fork()

    @contextmanager
    def _ending_on_error(self) -> Iterator[None]:
        """A turn that breaks or is interrupted is half played, so the episode ends as an error."""
        try:
            yield
        except BaseException as error:
            self._chat.fail(backend_failure(error))
            self.close()
            raise


def _one_family(task: object) -> str:
    if isinstance(task, str) and task in FAMILIES:
        return task
    remedy = f"use one of {', '.join(FAMILIES)}, or a file, as in tasks.py:NAME or form.json"
    raise ValueError(f"task={reprlib.repr(task)}: there is no such family; {remedy}")
