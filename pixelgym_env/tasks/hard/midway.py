"""The mail that arrives during a job, and spreading it over the changes that the job makes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.pleasantries import ASIDES, SUBJECTS, at_length, wrapped
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Clue, Goal, Subject


class News(NamedTuple):
    """A message that arrives when about `share` of the job is done. It may decide nothing."""

    sender: Person
    subject: str
    says: str
    share: float
    why: str = ""
    decides: Sequence[Subject] = ()
    earlier: Sequence[Record] = ()
    """Records that change with it, as they are until then."""


class Step(NamedTuple):
    """Goals that change one record, and that are right once the first `needs` messages are in."""

    goals: Sequence[Goal]
    needs: int = 0


def needed(outcomes: Sequence[object]) -> int:
    """A step's `needs`, from a record's right outcome before any news and after each message."""
    return max((at for at, each in enumerate(outcomes, 1) if each != outcomes[-1]), default=0)


def clue(work: Workplace, fact: See, why: str, *decides: Subject) -> See:
    """Note a deciding fact that the oracle reads within a step, and not as its next goal."""
    work.clues.append(Clue(fact, why, *decides))
    return fact


def arrives_quietly(
    work: Workplace, sender: Person, point: str, after: int, *kinds: type, **more: Any
) -> Message:
    """A later message whose subject and preview look like those of `arrives_idly`."""
    # Two arrivals with one subject could be taken for the same message.
    subject = SUBJECTS[(work.dice.seed + len(work.later)) % len(SUBJECTS)]
    return work.arrives(sender, subject, at_length(work.dice, point), after, *kinds, **more)


def arrives_idly(work: Workplace, senders: Sequence[Person], after: int) -> None:
    """A later message that needs nothing."""
    arrives_quietly(work, work.dice.choice(senders), work.dice.choice(ASIDES), after)


def deliver(work: Workplace, news: News, after: int, *kinds: type) -> None:
    """Plant a message that arrives after so many changes, and let the oracle read it next."""
    says = wrapped(work.dice, news.says) if work.case.difficulty == 3 else news.says
    mail = work.arrives(news.sender, news.subject, says, after, *kinds, earlier=news.earlier)
    if news.decides:
        work.read(see(mail, news.says), news.why, *news.decides)
    else:
        work.goals.append(see(mail, news.says))


def work_through(
    work: Workplace, steps: Sequence[Step], news: Sequence[News], *kinds: type
) -> None:
    """Add the steps to the goals, with the news in between. Each step changes a record of `kinds`.

    A message waits for no more changes than there are steps that no later news bears on, so it
    reaches anyone who works correctly from what they know. The oracle takes those steps first.
    """
    afters, limit = list[int](), len(steps)
    for at, each in reversed([*enumerate(news)]):
        settled = sum(step.needs <= at for step in steps)
        limit = min(limit - 1, settled, max(at + 1, round(each.share * len(steps))))
        afters.insert(0, limit)
    if news and limit < 1:
        raise ValueError(f"too few steps come before {news[0].subject!r}; plant more plain cases")
    left = [*steps]
    for at, (each, after) in enumerate(zip(news, afters, strict=True)):
        ready = [step for step in left if step.needs <= at][: after - len(steps) + len(left)]
        work.goals += [goal for step in ready for goal in step.goals]
        taken = {*map(id, ready)}
        left = [step for step in left if id(step) not in taken]
        deliver(work, each, after, *kinds)
    work.goals += [goal for step in left for goal in step.goals]
