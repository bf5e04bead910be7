"""A model's own states, each labelled with the oracle's next reply."""

from collections.abc import Iterator
from typing import Any

from pixelgym_env.agents import teaching
from pixelgym_env.agents.demonstration import Move
from pixelgym_env.agents.narration import Narrator
from pixelgym_env.agents.planned import Sight
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.history import Message
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports import replaying
from pixelgym_env.training import rows, unseen
from pixelgym_env.training.rows import LeftOut, Row

NO_WIN = LeftOut("no_win")
UNSEEN_FACT = LeftOut("unseen_fact")


def of_run(
    record: EpisodeRecord, pngs: list[bytes], source: str, changes: dict[str, Any], thoughts: bool
) -> list[Row | LeftOut]:
    """For each turn of a saved episode, a row or the reason why there is none.

    A row holds what the model was sent, with its own earlier replies, and then the oracle's reply.
    """
    chat = replaying.fresh_chat(record, **changes, system_prompt=record.system_prompt)
    assert isinstance(chat, Conversation)
    chat.follow(record)
    labels: list[Message | LeftOut] = []

    def moves() -> Iterator[Move]:
        witness, shown = unseen.Witness(chat), list[Sight]()
        for reply in record.replies[: len(record.turns)]:
            witness.look()
            labels.append(_label(chat, witness, shown, thoughts))
            shown.append(Sight(chat.env.world))
            yield Move(reply)

    played = rows.play(record.index, chat, moves, source, pngs)
    return [
        label if isinstance(label, LeftOut) else row | {"messages": [*row["messages"][:-1], label]}
        for row, label in zip(played, labels, strict=True)
    ]


def _label(
    chat: Conversation, witness: unseen.Witness, shown: list[Sight], thoughts: bool
) -> Message | LeftOut:
    try:
        plan = teaching.plan_from(chat.env.episode, chat.settings, shown)
    except ValueError:
        return NO_WIN
    # After a zoom, the row's newest picture is only a part of the screen that the oracle aims at.
    if chat.turns and chat.turns[-1].zoom:
        return UNSEEN_FACT
    thought = None
    if thoughts:
        (narrator := Narrator(chat.env.world.task.instruction)).follow(plan)
        thought = narrator.think()
    reply = teaching.as_reply(plan[0].inputs, chat.settings, thought)
    label = rows.as_stored(
        {"role": "assistant", "content": reply} if isinstance(reply, str) else reply
    )
    messages = [*map(rows.as_stored, chat.messages), label]
    typed = unseen.typed_in([each.inputs for each in plan])[0]
    found = witness.judge(messages, typed, is_own_history=False)
    return UNSEEN_FACT if any(each.is_fault for each in found) else label
