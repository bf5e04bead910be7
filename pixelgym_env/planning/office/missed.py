"""Finding the screen on which a missed fact or warning stood."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pixelgym_env.actions import Finish, Input
from pixelgym_env.backends import Frame
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.worlds.office import OfficeWorld
from pixelgym_env.worlds.office_clues import Lead, leads

_MOST_ORACLE_STEPS = 4000


class Missed(NamedTuple):
    why: str
    text: str | None
    step: int | None
    """After how many of the agent's steps it first showed. If it never did, this is None, and the
    frame is from the oracle's episode."""
    frame: Frame


def missed(world: OfficeWorld) -> list[Missed]:
    """What bears on the world's faults, each with a frame. The world is not changed."""
    if not (wanted := leads(world.desktop)):
        return []
    own = _frames(world.restarted(), world.moves(), [x for x in wanted if x.shows(world.desktop)])
    unseen = [lead for lead in wanted if lead not in own]
    theirs = {}
    if unseen:
        tour = world.restarted()
        theirs = _frames(tour, _oracle_inputs(tour, unseen), unseen)
    found = {lead: (None, frame) for lead, (_, frame) in theirs.items()} | own
    return [Missed(x.why, x.fact.text if x.fact else None, *found[x]) for x in wanted if x in found]


def _frames(
    world: OfficeWorld, inputs: Iterable[Input], wanted: Sequence[Lead]
) -> dict[Lead, tuple[int, Frame]]:
    """Play until every lead has shown, and give the step and the frame at which each first did."""
    found: dict[Lead, tuple[int, Frame]] = {}

    def note(step: int) -> bool:
        new = [lead for lead in wanted if lead not in found and lead.shows(world.desktop)]
        found.update({lead: (step, world.frame()) for lead in new})
        return len(found) == len(wanted)

    if not note(0):
        for step, user_input in enumerate(inputs, 1):
            world.act(user_input)
            if note(step):
                break
    return found


def _oracle_inputs(world: OfficeWorld, unseen: Sequence[Lead]) -> Iterator[Input]:
    oracle = Oracle(world, [*world.task.job.goals, *(x.fact for x in unseen if x.fact)])
    for _ in range(_MOST_ORACLE_STEPS):
        for user_input in oracle.inputs(world.desktop):
            if isinstance(user_input, Finish) or world.desktop.ending:
                return
            yield user_input
