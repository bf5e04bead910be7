"""The interface through which the tools use a benchmark without testing which benchmark it is."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from pixelgym_env.actions import Viewport
from pixelgym_env.agents.demonstration import Move
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.settings import ModelSettings
from pixelgym_env.chat.turns import Chat
from pixelgym_env.record import EpisodeRecord, Example

S = TypeVar("S", bound=ModelSettings)
C = TypeVar("C", bound=Chat)
Options: TypeAlias = dict[str, Any]


class Description(NamedTuple):
    """How the tools present and group one saved episode."""

    name: str
    """The episode's name in a list of episodes."""
    group: str
    """The row of a summary in which the episode is counted."""
    cluster: str
    """Episodes of one cluster are not independent of each other."""
    screen_size: Viewport
    instruction: str = ""
    """The instruction, if it was sent as text and so is not on the screen."""
    condition: str | None = None
    """Episodes under different conditions are never pooled."""
    plays_on_backends: bool = False
    """Whether the episode is made of clicks and keys, which any backend can play again."""


class Figures(Protocol):
    """A benchmark's own figures for a summary, from records that are given one at a time."""

    def add(self, record: EpisodeRecord) -> None: ...

    def figures(self) -> dict[str, Any]: ...


class Benchmark(ABC, Generic[S, C]):
    name: str
    settings_type: type[S]
    is_single_turn: bool
    content_options: tuple[str, ...]
    """The options that change what an example asks, and not only how it is shown or answered."""

    @abstractmethod
    def claims(self, task: object) -> bool:
        """Whether this benchmark owns a value of the `task` option, or a record's family."""

    @abstractmethod
    def checked(self, options: Options) -> S:
        """Return the settings.

        Raises `ValueError` for an option that is unknown or out of range.
        """

    @abstractmethod
    def as_options(self, settings: S) -> Options:
        """The inverse of `checked`, as JSON values."""

    @abstractmethod
    def with_command_defaults(self, options: Options, split: str, count: int) -> Options:
        """The options, with a command's default split and number of examples where they apply."""

    @abstractmethod
    def with_export_defaults(self, options: Options, mistakes: float) -> Options:
        """The options for exporting the oracle's play.

        Raises `ValueError` if `mistakes` is set and this benchmark's oracle cannot make mistakes.
        """

    @abstractmethod
    def portable(self, options: Options) -> Options:
        """The options of the same policy, changed to need no browser and no file of the user's."""

    @abstractmethod
    def is_servable(self, settings: S) -> bool:
        """Whether a policy with these settings needs nothing but screenshots."""

    @abstractmethod
    def task_version(self, family: str) -> int: ...

    def revision(self, settings: S) -> int | None:
        """The installed revision of the office if the examples depend on it, and otherwise None."""
        return None

    @abstractmethod
    def new_chat(self, settings: S, example: Example) -> C: ...

    @abstractmethod
    def oracle_moves(self, chat: C, mistakes: float = 0.0) -> Iterator[Move]:
        """Yield the oracle's replies, which are privileged.

        The caller must give each reply to the chat before it asks for the next.
        """

    def typical_replies(self, chat: C) -> Iterator[Message | str]:
        """Replies as many and as long as an efficient model's, for estimating costs."""
        return (move.reply for move in self.oracle_moves(chat))

    def as_reply(self, settings: S, actions: Sequence[Mapping[str, Any]]) -> Message | str:
        """A turn's stored actions, written in the dialect of these settings."""
        raise ValueError("only clicks and keys can be written anew; leave out --dialect")

    @abstractmethod
    def describe(self, record: EpisodeRecord) -> Description: ...

    def is_misgraded(self, record: EpisodeRecord) -> bool:
        """Whether a grader that has since been corrected gave this episode the wrong verdict."""
        return False

    def own_figures(self) -> Figures | None:
        return None
