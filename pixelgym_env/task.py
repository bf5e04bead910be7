"""What a task is: a small pure program, which a family generates from a seed."""

import hashlib
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Literal, NamedTuple, Self, TypeAlias, TypeVar, get_args

from pixelgym_env.ui.classic import looks
from pixelgym_env.ui.classic.layout import Screen
from pixelgym_env.ui.controls import Pressed, Value, Values
from pixelgym_env.ui.theme import Theme

Split: TypeAlias = Literal["train", "validation", "test", "shifted"]
SPLITS: tuple[Split, ...] = get_args(Split)
SPLIT_SLOTS = 4
"""The most splits that there can be. Raising this number would change every split's tasks."""

T = TypeVar("T")


def digest(*parts: object) -> int:
    """A 64-bit hash of plain values, the same in every process."""
    return _hash(ascii(parts))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest())


@dataclass(frozen=True)
class Draw:
    """A task's randomness. Each draw is a hash of the task's identity and of its own purpose.

    Draws are therefore independent of each other and of their order, and the same purpose always
    gives the same draw.
    """

    family: str
    version: int
    split: Split
    seed: int
    salt: str | None = None
    difficulty: int = 1
    keep_facts: bool = False
    """Whether a fact that is shown once, and needed later, is to stay on the screen."""

    def below(self, purpose: str, limit: int) -> int:
        """An integer from 0 to `limit - 1`."""
        return _hash(f"{self._identity}{purpose!a})") % limit

    @cached_property
    def _identity(self) -> str:
        """The start of the text that `digest` would hash for the task's identity and a purpose."""
        return ascii((self.family, self.version, self.split, self.seed, self.salt))[:-1] + ", "

    def choice(self, purpose: str, options: Sequence[T]) -> T:
        return options[self.below(purpose, len(options))]

    def between(self, purpose: str, low: int, high: int) -> int:
        """An integer from `low` to `high`, with both ends included."""
        return low + self.below(purpose, high - low + 1)

    def sample(self, purpose: str, options: Sequence[T], count: int | None = None) -> list[T]:
        """`count` of the options, or all of them, in a random order."""
        left, picked = list(options), list[T]()
        for index in range(len(left) if count is None else count):
            picked.append(left.pop(self.below(f"{purpose} {index}", len(left))))
        return picked

    def level(self, easy: T, medium: T, hard: T) -> T:
        """The argument for this task's difficulty."""
        return (easy, medium, hard)[self.difficulty - 1]

    def wording(self, purpose: str, *usual: T, shifted: T) -> T:
        """One of the usual ways to say something, or the way kept for the `shifted` split."""
        return shifted if self.split == "shifted" else self.choice(purpose, usual)

    def theme(self) -> Theme:
        """A palette, font and spacing. The `shifted` split has palettes and a font of its own."""
        shifted = self.split == "shifted"
        palette = self.choice("palette", looks.SHIFTED_PALETTES if shifted else looks.PALETTES)
        traits = looks.SHIFTED if shifted else looks.USUAL
        return palette._replace(**{n: self.choice(f"theme {n}", traits[n]) for n in traits})

    def reserved(self, purpose: str, limit: int) -> int:
        """A number below `limit` that no other split can draw, to keep splits disjoint."""
        return self.below(purpose, limit // SPLIT_SLOTS) * SPLIT_SLOTS + SPLITS.index(self.split)


@dataclass(frozen=True, kw_only=True)
class State:
    """The base of every family's state. `update` submits with `state.submitting(values)`."""

    submissions: tuple[Values, ...] = ()

    def submitting(self, values: Values) -> Self:
        return replace(self, submissions=(*self.submissions, values))


class Fill(NamedTuple):
    """Part of a solution: make a widget hold a value."""

    widget: str
    value: Value


class Solution(NamedTuple):
    """What to do on the present screen: fill widgets, in any order, then press a button.

    The oracle finds its own way through tabs, menus, calendars and scrolling.
    """

    fills: tuple[Fill, ...]
    press: str


def filling(values: Values, press: str) -> Solution:
    """The solution that gives widgets these values, and then presses a button."""
    return Solution(tuple(Fill(*entry) for entry in values.items()), press)


class Reason(NamedTuple):
    """Why a solution fills a widget or presses a button, for demonstrations that show thoughts."""

    facts: Sequence[str] = ()
    """The texts on which the step rests. Each is as some screen draws it, but for punctuation."""
    because: str = ""
    """A sentence that follows from the facts. It puts drawn text in curly quotation marks."""
    way: Sequence[str] = ()
    """Buttons that lead toward a fact that has not been shown. The first that shows is pressed."""


S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Api(Generic[S]):
    """A task's text-only interface: one operation, which presses the buttons that a user would."""

    operation: str
    arguments: tuple[str, ...]
    describe: Callable[[S], object]
    """Returns what the screens would show in a state, as JSON values."""
    events: Callable[[S, Values], Sequence[Pressed]]
    """Returns the presses for a call. Raises `InvalidAction` if an argument names nothing real."""


@dataclass(frozen=True)
class Task(Generic[S]):
    """One task. `view` gives a state's screen, and `update` gives the state after a press."""

    instruction: str
    state: S
    view: Callable[[S], Screen]
    update: Callable[[S, Pressed], S]
    solve: Callable[[S, Values], Solution]
    """Returns the next step toward submitting a goal. The checks also pass it wrong goals."""
    goal: Values
    """The submission that wins."""
    theme: Theme
    rivals: Sequence[Sequence[Values]]
    """For each choice that the task asks for, its wrong answers, as changes to the goal."""
    near_misses: Sequence[Values] = ()
    """Other changes to the goal that must fail, such as typing mistakes and side effects."""
    tries: int = 1
    """How many submissions the agent may make. If the last is wrong too, the episode ends."""
    rejected: Callable[[S, int], S] = lambda state, tries_left: state
    """Returns the state after a wrong submission, from the state and the number of tries left."""
    equivalent: Mapping[str, Callable[[Value], bool]] = field(default_factory=dict)
    """For each entry of the goal that has several right forms, a test of whether a value is one."""
    api: Api[S] | None = None
    reason: Callable[[S, str], Reason] = lambda state, widget: Reason()
    """Returns the reason for a step of `solve`, from the state and the widget's or button's id."""

    @property
    def chance(self) -> float:
        """The chance of a win for a policy that can work the screens, but guesses every choice."""
        return min(self.tries / math.prod(1 + len(wrong) for wrong in self.rivals), 1.0)


def others(goal: Values, name: str, options: Iterable[Value]) -> list[Values]:
    """The wrong options for one entry of a goal, as changes to it."""
    return [{name: option} for option in dict.fromkeys(options) if option != goal[name]]


def typos(goal: Values, *names: str) -> list[Values]:
    """Changes that mistype these entries of a goal: a character more or less, or swapped case."""
    slips = (lambda text: text + ".", lambda text: text[:-1], str.swapcase)
    return [each for n in names for each in others(goal, n, (slip(str(goal[n])) for slip in slips))]


@dataclass(frozen=True)
class Family:
    """A kind of task. `generate` makes one task from each `Draw`."""

    name: str
    version: int
    """Any change to the family's generation, geometry or grading needs a new version."""
    max_steps: int
    generate: Callable[[Draw], Task[Any]]
    summary: str = ""

    def turns(self, split: Split) -> Sequence[str]:
        return ()

    @property
    def templates(self) -> Mapping[str, Any]:
        """Only the office's families are made of templates."""
        return {}

    def step_limit(self, actions: str) -> int:
        return self.max_steps

    @property
    def has_api(self) -> bool:
        return self.generate(Draw(self.name, self.version, "train", 0)).api is not None
