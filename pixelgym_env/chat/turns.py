"""A chat: a dialogue about one example, which ends in a record. Every adapter wraps a `Chat`."""

import copy
import threading
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import Any, Self

from pixelgym_env.actions import InvalidAction, Viewport
from pixelgym_env.backends.native import RENDERER_VERSION
from pixelgym_env.chat.completions import sendable
from pixelgym_env.chat.dialogue import CUT_OFF, Dialogue
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.settings import ModelSettings
from pixelgym_env.record import RECORD_VERSION, EpisodeRecord, Example, Failure, Turn

DECODER_VERSION = 4
"""This version changes whenever the decoder would read some reply differently."""


class Chat(Dialogue, ABC):
    """One episode, played as a dialogue with a model.

    Call `start`. Then send `messages` to the model and pass its answer to `reply`, until there is
    an `outcome`. Everything privileged is in the record that `finish` returns.
    """

    METRICS: tuple[str, ...]
    settings: ModelSettings
    image_size: Viewport
    """The size of the screenshots that are sent. It is known once the chat has started."""

    def __init__(
        self, example: Example, turn_limit: int, history: int | None = None, stateless: bool = False
    ) -> None:
        super().__init__(turn_limit, history, stateless)
        self.example = example
        self.outcome: str | None = None
        self.failure: Failure | None = None
        # A cancelled rollout calls `finish` while another thread may still be in a turn.
        self._busy = threading.Lock()
        self._followed: EpisodeRecord | None = None
        self.stills: dict[int | None, dict[str, Any]] = {}
        """Pictures that a run keeps beside those in the log: the frame that an action was aimed at,
        by the action's index, and the final frame, under None."""
        self.missed_stills: list[dict[str, Any]] = []
        """The picture of each fact that the record lists as missed."""

    def follow(self, record: EpisodeRecord) -> None:
        """Declare, before `start`, that the coming replies are taken from this saved episode.

        If another version of the decoder read the replies, their stored actions are played instead.
        """
        self._followed = record

    def start(self) -> None:
        with self._busy:
            if not self.outcome:
                self._open()

    def reply(self, message: Message | str, cut_off: bool = False) -> list[Message]:
        """Play one turn, and return the messages that answer it, or none after the last turn."""
        if isinstance(message, str):
            message = {"role": "assistant", "content": message}
        plain = sendable(message)
        with self._busy:
            self.take_turn(plain, cut_off, self._play_saved if self._followed else self._play)
            self.outcome = self._outcome()
            return [] if self.outcome else self._answer()

    def fail(self, failure: Failure) -> None:
        """End the chat as broken. Only the first failure is kept."""
        self.outcome, self.failure = "error", self.failure or failure

    def finish(self) -> EpisodeRecord:
        """Release the chat's resources, and return the record of the episode.

        If there is no outcome yet, the caller's own turn limit or token limit has ended the
        episode.
        """
        with self._busy:
            self.outcome = self.outcome or "out_of_turns"
            own = self._own_fields()
            own["metrics"] = {
                "turns": len(self.turns),
                "refused_replies": sum(turn.refused is not None for turn in self.turns),
                "errors": int(self.failure is not None),
                **own["metrics"],
            }
            return EpisodeRecord(
                record_version=RECORD_VERSION,
                **self.example._asdict(),
                renderer_version=RENDERER_VERSION,
                decoder_version=DECODER_VERSION,
                outcome=self.outcome,
                error=self.failure,
                reward=float(self.outcome == "success"),
                turns=self.turns,
                **own,
            )

    def _copy(self) -> Self:
        """A copy with its own log and turns. Messages are never changed, so they are shared."""
        twin = copy.copy(self)
        twin.log, twin.turns, twin._busy = list(self.log), list(self.turns), threading.Lock()
        twin.stills = dict(self.stills)
        return twin

    def _play_saved(self, message: Message) -> Turn:
        assert self._followed
        saved = self._followed.turns[len(self.turns) - 1]
        decoder_differs = self._followed.decoder_version != DECODER_VERSION
        if saved.refused is not None and (decoder_differs or saved.refused == CUT_OFF):
            raise InvalidAction(saved.refused)
        if decoder_differs:
            return replace(saved, steps=self._repeat(self._followed, saved.steps))
        return self._play(message)

    @abstractmethod
    def _open(self) -> None:
        """Put the system prompt and the first observation in the log."""

    @abstractmethod
    def _play(self, message: Message) -> Turn:
        """Carry out the whole reply, or raise `InvalidAction` having done nothing."""

    @abstractmethod
    def _repeat(self, record: EpisodeRecord, steps: int) -> int:
        """Carry out the next `steps` of a record's stored actions. Returns how many were played."""

    @abstractmethod
    def _outcome(self) -> str | None: ...

    def _answer(self) -> list[Message]:
        """Add the next observation to the log. A chat of one turn has none."""
        return []

    @abstractmethod
    def _own_fields(self) -> dict[str, Any]:
        """The record's fields that are specific to this kind of chat.

        No other method is called after this method.
        """
