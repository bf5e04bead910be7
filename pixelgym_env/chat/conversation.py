"""An episode as a chat of many turns."""

import copy
from contextlib import closing
from itertools import count
from typing import Any, Self

from pixelgym_env.actions import Input, points_of
from pixelgym_env.chat import shaping
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.interfaces import INTERFACES, image_part
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.chat.turns import Chat
from pixelgym_env.env import PixelEnv
from pixelgym_env.planning.office.missed import missed
from pixelgym_env.record import (
    EpisodeRecord,
    Example,
    MissedFact,
    RecordedVerdict,
    Submission,
    Turn,
    are_mostly_unavailable,
)
from pixelgym_env.tasks.catalog import FAMILIES, WEB
from pixelgym_env.worlds.browser import BrowserWorld
from pixelgym_env.worlds.office import OfficeWorld
from pixelgym_env.worlds.standing import Standing
from pixelgym_env.worlds.task_world import TaskWorld

_CHAT_OPTIONS = {
    "interface",
    "dialect",
    "coordinates",
    "tools",
    "batch",
    "image_size",
    "history",
    "stateless",
    "max_turns",
    "reward",
}


class Conversation(Chat):
    METRICS = ("turns", "steps", "refused_replies", "dropped_actions", "errors", *shaping.METRICS)
    settings: ChatSettings

    def __init__(self, settings: ChatSettings, example: Example) -> None:
        turn_limit = settings.turn_limit(example.family)
        super().__init__(example, turn_limit, settings.history, settings.stateless)
        self.settings = settings = settings.for_family(example.family)
        self._revision = FAMILIES.kind(example.family).revision
        self._is_web = FAMILIES.kind(example.family) is WEB
        self.env: PixelEnv[TaskWorld] = PixelEnv.from_stored(settings.env_options(example))
        self.image_size = settings.image
        self._interface = INTERFACES[settings.interface](settings, example.family)
        self._actions: list[dict[str, Any]] = []
        self._head_start: Standing | None = None
        """What a curriculum had done before the first turn."""

    def fork(self) -> Self:
        """An independent copy of a started, native conversation, which goes on from this turn."""
        with self._busy:
            twin = self._copy()
            twin.env, twin._actions = self.env.fork(), list(self._actions)
            twin._interface = copy.copy(self._interface)
        return twin

    def _open(self) -> None:
        settings = self.settings
        observation = self._interface.observe(self.env.start(self.example.seed))
        self._head_start = self.env.world.standing() if settings.curriculum else None
        # The text-only interface states the task in every observation.
        as_text = settings.instruction != "banner" and settings.interface == "pixels"
        instruction = self.env.world.task.instruction if as_text else None
        self.open(settings.prompt(self.example), instruction)
        self.show(observation)
        self._keep_still(None, observation)

    def _play(self, message: Message) -> Turn:
        steps = count(len(self._actions))

        def before_step(user_input: Input) -> None:
            step, shown = next(steps), self.stills.pop(None, None)
            if points_of(user_input):
                self._keep_still(step, shown)

        turn, played = self._interface.play(self.env.episode, message, before_step)
        self._actions += played
        return turn

    def _repeat(self, record: EpisodeRecord, steps: int) -> int:
        self.stills.pop(None, None)
        stored = record.actions[len(self._actions) : len(self._actions) + steps]
        played = self._interface.repeat(self.env.episode, stored)
        self._actions += played
        return len(played)

    def _outcome(self) -> str | None:
        if outcome := self.env.episode.outcome or self.limit_reached():
            self._keep_still(None, self.stills.get(None))
        return outcome

    def _answer(self) -> list[Message]:
        observation = self._interface.observe(self.env.episode, zoom := self.turns[-1].zoom)
        self._keep_still(None, None if zoom else observation)
        return self.show(observation)

    def _keep_still(self, step: int | None, shown: dict[str, Any] | None) -> None:
        """Keep the present frame, if a later release could not draw it. `shown` saves drawing."""
        if self._revision is not None or self._is_web:
            self.stills[step] = shown or image_part(self.env.episode.frame(True), self.image_size)

    def _review(self) -> dict[str, Any]:
        """The fields by which the record of a task that may change can be read without it."""
        if isinstance(browser := self.env.world, BrowserWorld):
            return {"blocked": dict(browser.blocked), "cause": self._web_cause(browser)}
        if self._revision is None:
            return {}
        if not (review := self.log and self.env.world.review()):
            template = self.settings.template_of(self.example)
            held_out = self.settings.is_held_out(self.example)
            return {"template": template, "held_out": held_out, "revision": self._revision}
        cause = self._cause_in_replies() or (None if self.failure else review.cause)
        fields = review._replace(cause=cause)._asdict() | {"revision": self._revision}
        if cause and isinstance(world := self.env.world, OfficeWorld) and (found := missed(world)):
            self.missed_stills = [image_part(each.frame, self.image_size) for each in found]
            fields["missed"] = [MissedFact(*each[:3]) for each in found]
        return fields

    def _standing(self) -> Standing:
        if not self.log:
            return Standing()
        standing = self.env.world.standing()
        return standing.since(self._head_start) if self._head_start else standing

    def _web_cause(self, world: BrowserWorld) -> str | None:
        if self.outcome in ("success", "error"):
            return None
        if verdict := world.verdict():
            return "called_impossible" if "impossible" in verdict.wrong else "check_failed"
        return self._cause_in_replies() or "out_of_steps"

    def _cause_in_replies(self) -> str | None:
        """The cause of a loss to replies that could not be played, in any world."""
        if self.outcome == "out_of_turns" and are_mostly_unavailable(self.turns):
            return "unavailable_actions"
        return self.outcome if self.outcome == "refused_replies" else None

    def _own_fields(self) -> dict[str, Any]:
        with closing(self.env):
            world = self.env.world
            goal, verdicts = (world.task.goal, world.verdicts) if self.log else ({}, ())
            review, metrics = self._review(), shaping.metrics(self._standing(), self.outcome)
        if self.settings.is_shaped:
            obeyed = bool(review.get("obeyed"))
            review["shaped_reward"] = shaping.shaped_reward(metrics, self.outcome, obeyed)
        options = self.settings.env_options(self.example)
        blocked = (
            {"blocked_requests": sum(review["blocked"].values())} if "blocked" in review else {}
        )
        as_text: dict[str, Any] = (
            {} if self._instruction is None else {"instruction": self._instruction}
        )
        return (
            as_text
            | review
            | {
                "options": {
                    name: value for name, value in options.items() if name != "guest_address"
                },
                "chat_options": self.settings.model_dump(mode="json", include=_CHAT_OPTIONS),
                "interface": self.settings.interface,
                "task_version": self.env.family.version,
                "metrics": {
                    "steps": len(self._actions),
                    "dropped_actions": sum(turn.dropped for turn in self.turns),
                    **metrics,
                    **blocked,
                },
                "verdict": RecordedVerdict(
                    success=self.outcome == "success",
                    expected=dict(goal),
                    submissions=[Submission(dict(v.submitted), list(v.wrong)) for v in verdicts],
                ),
                "actions": self._actions,
            }
        )
