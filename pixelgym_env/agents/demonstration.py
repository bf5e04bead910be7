"""The oracle's actions written as a model's replies: each turn is a click and the keys after it."""

import random
from collections.abc import Iterator, Sequence
from functools import singledispatch
from string import ascii_lowercase
from typing import Any, NamedTuple

from pixelgym_env.actions import Input, Point, Typing
from pixelgym_env.agents import office_turns
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.episode import Episode
from pixelgym_env.planning.rehearsal import rehearse, winning_plan
from pixelgym_env.worlds.office import OfficeWorld
from pixelgym_env.worlds.program import ProgramWorld
from pixelgym_env.worlds.task_world import TaskWorld


class Move(NamedTuple):
    reply: Message | str
    is_mistake: bool = False


def moves(chat: Conversation, mistakes: float = 0.0) -> Iterator[Move]:
    """Yield the oracle's replies, which are privileged.

    The caller must give each reply to the chat before it asks for the next. `mistakes` is the
    chance that a turn holds a mistake, which later turns correct.
    """
    if chat.settings.interface == "api":
        raise ValueError("the oracle plays through pixels only; leave out interface")
    rng, plan = random.Random(repr(chat.example)), turns(chat)
    while not chat.outcome:
        # A dialect may read a whole turn a little differently from its inputs one by one.
        plan = plan or turns(chat)
        mistake = _harmless_mistake(chat, plan[0], rng) if rng.random() < mistakes else None
        yield Move(as_reply(mistake or plan.pop(0), chat.settings), bool(mistake))
        if mistake and not chat.outcome:
            plan = turns(chat)


def _harmless_mistake(
    chat: Conversation, turn: list[Input], rng: random.Random
) -> list[Input] | None:
    """A slip, or None if it would submit anything, or would leave the task impossible to win."""
    mistake, trial = slip(chat.env.world, turn, rng), chat.env.episode.native_copy()
    return mistake if _can_mend(trial.world, trial, mistake, chat.settings) else None


def slip(world: TaskWorld, turn: list[Input], rng: random.Random) -> list[Input]:
    """The turn with one wrong character, or a click somewhere else in its place."""
    if typed := [
        (at, index) for at, each in enumerate(turn) for index in range(len(_typed_by(each)))
    ]:
        at, index = rng.choice(typed)
        text = _typed_by(turn[at])
        wrong = rng.choice(ascii_lowercase.replace(text[index], ""))
        text = text[:index] + wrong + text[index + 1 :]
        mistake = [*turn[:at], Typing(text) if isinstance(turn[at], Typing) else text]
        mistake += turn[at + 1 :]
    else:
        rects, aim = world.control_boxes(), turn[0]
        others = [rect for rect in rects if not (isinstance(aim, Point) and rect.holds(aim))]
        mistake = [rng.choice(others).center if others else Point(0, 0)]
    return mistake


@singledispatch
def _can_mend(
    world: TaskWorld, trial: Episode[Any], mistake: list[Input], settings: ChatSettings
) -> bool:
    """Play a mistake in a trial, and say whether the oracle can still win."""
    return False


@_can_mend.register
def _(
    world: ProgramWorld, trial: Episode[Any], mistake: list[Input], settings: ChatSettings
) -> bool:
    _play(trial, mistake)
    harmless = not trial.outcome and not world.verdicts
    return harmless and rehearse(trial, world.task.goal)[1].outcome == "success"


@_can_mend.register
def _(
    world: OfficeWorld, trial: Episode[Any], mistake: list[Input], settings: ChatSettings
) -> bool:
    try:
        _play(trial, [each for made in mistake for each in office_turns.as_heard(made, settings)])
        return not trial.outcome and bool(office_turns.turns(trial, settings))
    except ValueError:
        return False


def _play(trial: Episode[Any], inputs: list[Input]) -> None:
    for user_input in inputs:
        if not trial.outcome:
            trial.act(user_input)


def _typed_by(user_input: Input) -> str:
    if isinstance(user_input, Typing):
        return user_input.text
    return user_input if isinstance(user_input, str) and len(user_input) == 1 else ""


def turns(chat: Conversation) -> list[list[Input]]:
    if isinstance(world := chat.env.world, OfficeWorld):
        return office_turns.turns(chat.env.episode.on(world), chat.settings)
    grouped: list[list[Input]] = []
    for user_input in winning_plan(chat.env.episode, resumes=False):
        if not grouped or not chat.settings.batch or isinstance(user_input, Point):
            grouped.append([])
        grouped[-1].append(user_input)
    return grouped


def as_reply(inputs: Sequence[Input], settings: ChatSettings) -> Message | str:
    dialect = settings.reply_dialect
    functions = dialect.spell(inputs, settings.image, settings.viewport)
    return dialect.reply(functions, bool(settings.tools))
