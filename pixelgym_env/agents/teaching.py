"""Demonstrations with thoughts, or by varied routes. Both go to see a fact before they use it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from pixelgym_env.actions import Input, InvalidAction
from pixelgym_env.agents import classic_turns, office_turns
from pixelgym_env.agents.demonstration import Move, slip
from pixelgym_env.agents.narration import Narrator
from pixelgym_env.agents.planned import PlannedTurn, Sight
from pixelgym_env.chat import decoding
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.episode import Episode
from pixelgym_env.worlds.office import OfficeWorld


def moves(chat: Conversation, mistakes: float, thoughts: bool, vary: bool) -> Iterator[Move]:
    """Yield the oracle's replies, as `demonstration.moves` does. The example seeds all chance."""
    settings, episode, shown = chat.settings, chat.env.episode, list[Sight]()
    if settings.interface == "api":
        raise ValueError("the oracle plays through pixels only; leave out interface")
    slips = Random(repr(chat.example))
    dice = Random(f"vary {chat.example!r}") if vary else None
    narrator = Narrator(episode.world.task.instruction) if thoughts else None
    plan, has_slipped = list[PlannedTurn](), False
    while not chat.outcome:
        if not plan or has_slipped:
            plan = plan or plan_from(episode, settings, shown, dice)
            if narrator:
                narrator.follow(plan, has_slipped)
        turn, *plan = plan
        shown.append(turn.sight)
        inputs, has_slipped = turn.inputs, False
        if slips.random() < mistakes:
            wrong = slip(episode.world, inputs, slips)
            if recovery := _recovery(episode, wrong, settings, shown, dice):
                inputs, plan, has_slipped = wrong, recovery, True
        thought = narrator.think() if narrator else None
        yield Move(as_reply(inputs, settings, thought), has_slipped)


def plan_from(
    episode: Episode[Any],
    settings: ChatSettings,
    shown: Sequence[Sight],
    dice: Random | None = None,
) -> list[PlannedTurn]:
    """Turns that win from the present state. Raises `ValueError` if the oracle finds none.

    A varied route that does not fit the step limit gives way to the plain route.
    """
    if dice:
        with suppress(ValueError):
            return _planned(episode, settings, shown, dice)
    try:
        return _planned(episode, settings, shown, None)
    except ValueError:
        if isinstance(episode.world, OfficeWorld):
            raise
        return classic_turns.hurried(episode, settings)


def _planned(
    episode: Episode[Any], settings: ChatSettings, shown: Sequence[Sight], dice: Random | None
) -> list[PlannedTurn]:
    if isinstance(episode.world, OfficeWorld):
        return office_turns.planned(episode, settings, dice)
    return classic_turns.planned(episode, settings, shown, dice)


def _recovery(
    episode: Episode[Any],
    mistake: Sequence[Input],
    settings: ChatSettings,
    shown: Sequence[Sight],
    dice: Random | None,
) -> list[PlannedTurn]:
    """The plan after a mistake. Empty if the mistake submits, or leaves no win without a guess."""
    trial = episode.native_copy()
    try:
        for each in (heard for made in mistake for heard in office_turns.as_heard(made, settings)):
            trial.act(each)
            if trial.outcome or trial.world.verdicts != episode.world.verdicts:
                return []
        plan = _planned(trial, settings, shown, dice)
    except ValueError:
        return []
    return [] if any(turn.is_guess for turn in plan) else plan


def as_reply(
    inputs: Sequence[Input], settings: ChatSettings, thought: Thought | None
) -> Message | str:
    """The inputs with as much of the thought as the decoder reads back to the same actions.

    Quoted text may look like the dialect's own syntax, and Fara-7B takes the words before a finish
    for the answer.
    """
    dialect, sizes = settings.reply_dialect, (settings.image, settings.viewport)
    functions = dialect.spell(inputs, *sizes)

    def read(reply: Message | str) -> Sequence[Input]:
        message = {"content": reply} if isinstance(reply, str) else reply
        return decoding.read(message, dialect, *sizes, settings.actions, in_office=True).inputs

    bare = dialect.reply(functions, bool(settings.tools))
    for each in (thought, _without_symbols(thought)) if thought else ():
        reply = dialect.reply(functions, bool(settings.tools), each)
        with suppress(InvalidAction):
            if read(reply) == read(bare):
                return reply
    return bare


def _without_symbols(thought: Thought) -> Thought:
    blanks = str.maketrans(dict.fromkeys("(){}[]<>`/*\\", " "))
    notes = tuple(each.translate(blanks) for each in thought.notes)
    return Thought(notes, thought.reason.translate(blanks), thought.step.translate(blanks))
