"""Planting many messages at once, and mail whose point comes last."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.apps.mail.records import Message, Party
from pixelgym_env.tasks.office.apps.mail.seeding import moment
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import ME, Person

_OPENINGS = (
    "I hope that the week is treating you kindly, and that things have calmed down at your end.",
    "Forgive the long message. I have been meaning to write for a while, and one thing led to "
    "another.",
    "It has been one of those weeks here, with the phone ringing from morning until night.",
    "I am writing this between two appointments, so please excuse any slips of the keyboard.",
    "Thank you for your patience with me. I know how much you have on your plate just now.",
    "I tried the phone first, but the line was busy, so here it is in writing instead.",
)
_ASIDES = (
    "Our lift is out of order again, and everyone here is getting fit on the stairs.",
    "The builders next door have started drilling, which does nothing for my concentration.",
    "My new glasses have come at last, so I can read my own screen again.",
    "The coffee machine has been mended, and the mood here is much the better for it.",
    "I took the early train today, and had the whole floor to myself for an hour.",
    "We have had the decorators in, and the whole place still smells of paint.",
)
_SUBJECTS = "Odds and ends", "One more thing", "Before I forget", "A quick word", "While I remember"
_TRIFLES = (
    "The window cleaners come on Friday, so do clear your sill.",
    "Someone has left a grey scarf by the lifts. Is it yours?",
    "There is cake in the kitchen, for as long as it lasts.",
    "The car park will be swept tonight. It needs nothing from you.",
)


def at_length(dice: Dice, point: str) -> str:
    """A body that comes to its point only after more small talk than a preview shows."""
    return f"{dice.choice(_OPENINGS)} {dice.choice(_ASIDES)}\n{point}"


class Post:
    """Messages to the user, which reach the store together at the end of `posting`."""

    def __init__(self, work: Workplace) -> None:
        self._dice, self._now, self._me = work.dice, work.store.now, work.store[Person][ME]
        self._first, self._to = work.store[Message].new_id(), (Party.of(self._me),)
        self.messages: list[Message] = []

    def mail(
        self, sender: Person, folder: int, days: int, about: str | Message, says: str, **fields: Any
    ) -> Message:
        """`about` is the subject, or the message that this one follows up."""
        dice, key = self._dice, self._first + len(self.messages)
        if isinstance(about, str):
            thread, subject = key, about
        else:
            thread, subject = about.thread, "Re: " + about.subject.removeprefix("Re: ")
        body = f"{dice.choice(('Hi', 'Hello', 'Dear'))} {self._me.first},\n{says}\n{sender.first}"
        when, party = moment(self._now, days, dice), Party.of(sender)
        made = Message(key, thread, folder, party, self._to, subject, body, when, **fields)
        self.messages.append(made)
        return made


@contextmanager
def posting(work: Workplace) -> Iterator[Post]:
    """No other mail may be planted inside this block."""
    yield (post := Post(work))
    work.store = work.store.put(*post.messages)


def arrives_quietly(
    work: Workplace, sender: Person, point: str, after: int, *kinds: type, **more: Any
) -> Message:
    """A later message whose subject and preview look like those of `arrives_idly`."""
    # Two arrivals with one subject could be taken for the same message.
    subject = _SUBJECTS[(work.dice.seed + len(work.later)) % len(_SUBJECTS)]
    return work.arrives(sender, subject, at_length(work.dice, point), after, *kinds, **more)


def arrives_idly(work: Workplace, senders: Sequence[Person], after: int) -> None:
    """A later message that needs nothing."""
    arrives_quietly(work, work.dice.choice(senders), work.dice.choice(_TRIFLES), after)
