"""What the rules may know of a failed episode."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pixelgym_env.actions import Click, Finish, Point
from pixelgym_env.env import PixelEnv
from pixelgym_env.episode import Episode
from pixelgym_env.planning.rehearsal import rehearse
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.settings import on_native
from pixelgym_env.ui.controls import Values
from pixelgym_env.ui.hits import hit_at
from pixelgym_env.worlds.desktop import DesktopWorld
from pixelgym_env.worlds.program import ProgramWorld


class Replay(NamedTuple):
    episode: Episode[ProgramWorld]
    """The episode after its last action, leaving out a `finish`."""
    starting_values: Values
    """What each widget held when it first appeared."""
    misses: list[bool]
    """For each click of the left button, whether it landed on no control."""
    changes: list[bool]
    """For each action but a `finish`, whether it changed anything."""
    finish: Finish | None
    """The action by which the agent ended the episode, if it did."""

    @property
    def mostly_missed(self) -> bool:
        return any(self.misses) and 2 * sum(self.misses) >= len(self.misses)

    def is_one_step_from_winning(self) -> bool:
        trial = self.episode.native_copy()
        trial.outcome, trial.steps_left = None, 1
        return rehearse(trial, trial.world.task.goal)[1].outcome == "success"


@dataclass(frozen=True)
class FailedEpisode:
    record: EpisodeRecord

    @cached_property
    def replay(self) -> Replay:
        """The result of playing the stored actions natively, computed only if a rule needs it."""
        env = PixelEnv.from_stored(on_native(self.record.options))
        episode, world = env.start(self.record.seed), env.world
        starting_values, misses, changes, finish = dict(world.controls.values), [], [], None
        for action in self.record.actions if self.record.interface == "pixels" else ():
            if episode.outcome:
                break
            match user_input := env.action_set.to_input(action, world.viewport):
                case Finish():
                    finish = user_input
                    break
                case Click(at, "left") | (Point() as at):
                    misses.append(hit_at(world.page, world.controls, at) is None)
            before = _condition(world)
            episode.act(user_input)
            starting_values = {**world.controls.values, **starting_values}
            changes.append(_condition(world) != before)
        return Replay(episode, starting_values, misses, changes, finish)


def _condition(world: ProgramWorld) -> object:
    """Everything that an action can change."""
    text = (world.text_view, world.clipboard) if isinstance(world, DesktopWorld) else ()
    return world.state, world.controls, text
