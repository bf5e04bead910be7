"""What the rules may know of a failed episode."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pixelgym_env.actions import Click, Finish, Input, Point, Typing
from pixelgym_env.env import PixelEnv
from pixelgym_env.episode import Episode
from pixelgym_env.evaluator import judge
from pixelgym_env.planning.rehearsal import rehearse
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.settings import on_native
from pixelgym_env.ui.controls import Value
from pixelgym_env.ui.hits import hit_at
from pixelgym_env.ui.page import Check, Dropdown, Label, Radios
from pixelgym_env.worlds.desktop import DesktopWorld
from pixelgym_env.worlds.program import ProgramWorld

SIDE_EFFECT = "side effect on "
"""How the name of such a fault begins, in the record of an office episode."""
_NEAR = 24
"""A miss within this many pixels of a control was aimed at it."""
_LONGEST_LOOP, _LEAST_ROUNDS, _LEAST_TURNS = 4, 3, 5


class Attempt(NamedTuple):
    """Values that the model handed in, of which those named in `wrong` were not as wanted."""

    wanted: dict[str, Any]
    values: dict[str, Any]
    wrong: list[str]


@dataclass
class Replay:
    episode: Episode[ProgramWorld]
    """The episode after its last action, leaving out a `finish`."""
    starting_values: dict[str, Value] = field(default_factory=dict)
    """What each widget held when it first appeared."""
    choices: set[str] = field(default_factory=set)
    """The widgets whose values are chosen, and not typed."""
    shown_texts: dict[str, None] = field(default_factory=dict)
    """Each text that was on a screen, in order."""
    misses: list[bool] = field(default_factory=list)
    """For each click of the left button, whether it landed on no control."""
    nearly_hit: set[str] = field(default_factory=set)
    """The widgets that a miss landed close to."""
    changes: list[bool] = field(default_factory=list)
    """For each action but a `finish`, whether it changed anything."""
    typed: str = ""
    typed_after_misses: str = ""
    """What was typed to no effect after a miss."""
    ended_on_a_miss: bool = False
    """Whether the last click missed, and nothing changed afterwards."""
    edited_since_submitting: bool = False
    rejected: Attempt | None = None
    """What a screen would not accept, such as a form with an empty field, if no edit followed."""
    finish: Finish | None = None
    """The action by which the agent ended the episode, if it did."""

    def is_one_step_from_winning(self) -> bool:
        trial = self.episode.native_copy()
        trial.outcome, trial.steps_left = None, 1
        return rehearse(trial, trial.world.task.goal)[1].outcome == "success"

    def look(self) -> None:
        world = self.episode.world
        self.starting_values = {**world.controls.values, **self.starting_values}
        controls = world.page.controls.items()
        self.choices |= {name for name, c in controls if isinstance(c, Check | Dropdown | Radios)}
        self.shown_texts |= {
            each.text: None for each in world.page.items if isinstance(each, Label)
        }

    def play(self, user_input: Input) -> None:
        world, is_miss = self.episode.world, None
        match user_input:
            case Click(at, "left") | (Point() as at):
                self.misses.append(is_miss := hit_at(world.page, world.controls, at) is None)
                self.nearly_hit |= _near(world, at) if is_miss else set()
        before, values, submissions = _condition(world), world.controls.values, len(world.verdicts)
        state = world.state
        self.episode.act(user_input)
        self.look()
        self.changes.append(has_changed := _condition(world) != before)
        if is_miss is not None or has_changed:
            self.ended_on_a_miss = bool(is_miss)
        is_edit = self.edited_since_submitting or world.controls.values != values
        self.edited_since_submitting = is_edit and len(world.verdicts) == submissions
        if world.pressed and len(world.verdicts) == submissions:
            self.rejected = _rejected(world, state)
        elif world.pressed or world.controls.values != values:
            self.rejected = None
        text = user_input.text if isinstance(user_input, Typing) else user_input
        if isinstance(text, str) and (len(text) == 1 or isinstance(user_input, Typing)):
            self.typed += text
            self.typed_after_misses += text * self.ended_on_a_miss


@dataclass(frozen=True)
class FailedEpisode:
    record: EpisodeRecord

    @cached_property
    def replay(self) -> Replay:
        """The result of playing the stored actions natively, computed only if a rule needs it."""
        env = PixelEnv.from_stored(on_native(self.record.options))
        (replay := Replay(env.start(self.record.seed))).look()
        for action in self.record.actions if self.record.interface == "pixels" else ():
            if replay.episode.outcome:
                break
            user_input = env.action_set.to_input(action, env.world.viewport)
            if isinstance(user_input, Finish):
                replay.finish = user_input
                break
            replay.play(user_input)
        return replay

    @cached_property
    def attempt(self) -> Attempt | None:
        """The last submission, or with none, the values that a screen would not accept."""
        if not (verdict := self.record.verdict).submissions:
            return self.replay.rejected
        return Attempt(verdict.goal, verdict.submissions[-1].values, verdict.submissions[-1].wrong)

    @cached_property
    def unasked(self) -> list[str]:
        """The attempt's wrong names that needed no change."""
        goal, _, wrong = self.attempt or Attempt({}, {}, [])
        starting = self.replay.starting_values
        return [
            name
            for name in wrong
            if name not in goal
            or (name in starting and judge({name: goal[name]}, {name: starting[name]}).success)
        ]

    @property
    def ended_in_a_loop(self) -> bool:
        """Whether the last turns went round: the same screens, answered by the same actions."""
        record = self.record
        turns = list(
            zip(record.frames or record.observations, record.actions_by_turn(), strict=False)
        )
        for length in range(1, _LONGEST_LOOP + 1):
            last = turns[-(needed := max(length * _LEAST_ROUNDS, _LEAST_TURNS)) :]
            if len(last) == needed and last[length:] == last[:-length]:
                return True
        return False


def _rejected(world: ProgramWorld, earlier: object) -> Attempt | None:
    """The attempt, if the screen's right button was just pressed, and is still to be pressed."""
    task, values = world.task, dict(world.controls.values)
    before, now = (task.solve(state, task.goal) for state in (earlier, world.state))
    wanted = {widget: value for widget, value in now.fills if widget in values}
    wrong = judge(wanted, {name: values[name] for name in wanted}, task.equivalent).wrong
    is_rejected = wrong and before == now and now.press in world.pressed
    return Attempt(wanted, values, list(wrong)) if is_rejected else None


def _near(world: ProgramWorld, at: Point) -> set[str]:
    boxes = {name: control.rect for name, control in world.page.controls.items()}
    return {
        name
        for name, box in boxes.items()
        if -_NEAR <= at.x - box.x <= box.w + _NEAR and -_NEAR <= at.y - box.y <= box.h + _NEAR
    }


def _condition(world: ProgramWorld) -> object:
    """Everything that an action can change."""
    text = (world.text_view, world.clipboard) if isinstance(world, DesktopWorld) else ()
    return world.state, world.controls, text
