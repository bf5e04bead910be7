"""The two interfaces through which a model plays a task: pixels, and the text-only baseline.

`play` carries out a whole reply, or raises `InvalidAction` having done nothing. It returns what
came of the turn, and the actions that it played, for the record. `repeat` carries out stored
actions.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import Any, TypeAlias, cast

import numpy as np
from PIL import Image

from pixelgym_env.actions import Input, InvalidAction, Viewport
from pixelgym_env.backends import Frame
from pixelgym_env.chat import decoding, operations, page_scrolls, prompts
from pixelgym_env.chat.gestures import Paging, Unavailable
from pixelgym_env.chat.hand import Hand, Reading, Region
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.png import data_url
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.episode import Episode
from pixelgym_env.record import Turn
from pixelgym_env.task import Api
from pixelgym_env.tasks.catalog import FAMILIES, OFFICE, WEB
from pixelgym_env.tasks.office.expectations import graded_changes
from pixelgym_env.ui.controls import open_select
from pixelgym_env.worlds.office import OfficeWorld
from pixelgym_env.worlds.program import ProgramWorld
from pixelgym_env.worlds.task_world import TaskWorld

Actions: TypeAlias = Sequence[dict[str, Any]]
Played: TypeAlias = tuple[Turn, Actions]
Watcher: TypeAlias = Callable[[Input], None]
"""Is given each input on the screen, just before the input is played."""


def image_part(frame: Frame, size: Viewport | None) -> dict[str, Any]:
    """A frame as part of a message, resized if it is not of this size."""
    if size and size != frame.shape[1::-1]:
        frame = np.asarray(Image.fromarray(frame).resize(size, Image.Resampling.LANCZOS))
    return {"type": "image_url", "image_url": {"url": data_url(frame)}}


@dataclass
class Pixels:
    settings: ChatSettings
    family: str
    hand: Hand = field(default_factory=Hand)

    def observe(self, episode: Episode[Any], zoom: Region | None = None) -> dict[str, Any]:
        return self.picture(episode.frame(borrow=True), zoom)

    def picture(self, frame: Frame, zoom: Region | None) -> dict[str, Any]:
        """The frame as it is sent, or a region of it, enlarged to fit the size of a screenshot."""
        if not zoom:
            return image_part(frame, self.settings.image)
        left, top, right, bottom = zoom
        width, height = right - left, bottom - top
        scale = min(self.settings.image[0] / width, self.settings.image[1] / height)
        size = max(round(width * scale), 1), max(round(height * scale), 1)
        return image_part(np.ascontiguousarray(frame[top:bottom, left:right]), size)

    def read(self, message: Message) -> tuple[Turn, list[Input]]:
        """The turn that a reply makes if all its inputs are played, and those inputs."""
        turn, found = self._read(message)
        return turn, found.inputs if found else []

    def _read(self, message: Message) -> tuple[Turn, Reading | None]:
        settings = self.settings
        sizes = settings.image, settings.viewport
        in_office = FAMILIES.kind(self.family) in (OFFICE, WEB)
        try:
            found = decoding.read(
                message, settings.reply_dialect, *sizes, settings.actions, self.hand, in_office
            )
        except Unavailable as absence:
            if settings.actions == "basic":
                raise
            return Turn(unavailable=str(absence)), None
        if not (settings.batch or found.is_one_action):
            raise InvalidAction(f"the reply holds {len(found.inputs)} actions; send exactly one")
        self.hand = found.hand
        notes = filter(None, (found.note, prompts.ZOOM_DROPPED if found.has_dropped_zoom else None))
        return Turn(len(found.inputs), note=" ".join(notes) or None, zoom=found.zoom), found

    def play(self, episode: Episode[Any], message: Message, before_step: Watcher) -> Played:
        turn, found = self._read(message)
        if not found:
            return turn, []
        played: list[dict[str, Any]] = []
        for index, user_input in enumerate(found.inputs):
            if episode.outcome:
                break
            if wheel := found.page_scrolls.get(index):
                user_input = page_scrolls.aimed(wheel, episode.world)
            elif isinstance(user_input, Paging):
                user_input = str(user_input)
                if reason := _why_withheld(episode.world, user_input):
                    user_input, turn = None, replace(turn, note=reason)
            before_step(user_input)
            played += self._act(episode, [user_input])
        return replace(turn, steps=len(played), dropped=len(found.inputs) - len(played)), played

    def repeat(self, episode: Episode[Any], actions: Actions) -> Actions:
        return self._act(
            episode,
            [self.settings.action_set.to_input(each, self.settings.viewport) for each in actions],
        )

    def _act(self, episode: Episode[Any], inputs: list[Input]) -> Actions:
        played = []
        for user_input in inputs:
            if not episode.outcome:
                episode.act(user_input)
                played.append(self.settings.action_set.to_action(user_input))
        return played


@singledispatch
def _why_withheld(world: TaskWorld, key: str) -> str | None:
    """Why a page key must not stand for a scroll now, or None if it may.

    The key changes the value of a focused select. In an open menu it moves the highlight, which
    Tab or Enter would then choose, even if the menu does not scroll.
    """
    return None


@_why_withheld.register
def _(world: OfficeWorld, key: str) -> str | None:
    (trial := world.native_copy()).act(key)
    before, after = world.desktop, trial.desktop
    if before.menus and after.menus:
        scrolls = before.menus[-1].offset != after.menus[-1].offset
        return None if scrolls else prompts.MENU_CANNOT_SCROLL
    # Scrolling may bring fields into view, or take them out of it.
    was, now = (each.active.values if each.active else {} for each in (before, after))
    changes = any(held[1] != now[n][1] for n, held in was.items() if now.get(n, "")[:1] == held[:1])
    changes = changes or bool(graded_changes(before.store, after.store))
    return prompts.SCROLL_WITHHELD if changes else None


@_why_withheld.register
def _(world: ProgramWorld, key: str) -> str | None:
    (trial := world.native_copy()).act(key)
    page, before, after = world.page, world.controls, trial.controls
    if select := open_select(page, before):
        scrolls = select.visible(before.menu or 0) != select.visible(after.menu or 0)
        return None if scrolls else prompts.MENU_CANNOT_SCROLL
    changes = any(after.values.get(widget) != before.values[widget] for widget in page.valued)
    return prompts.SCROLL_WITHHELD if changes else None


@dataclass(frozen=True)
class Operations:
    settings: ChatSettings
    family: str

    def observe(self, episode: Episode[Any], zoom: Region | None = None) -> dict[str, Any]:
        text = operations.describe(
            episode.world.task.instruction, _api(episode), episode.world.state
        )
        return {"type": "text", "text": text}

    def play(self, episode: Episode[Any], message: Message, before_step: Watcher) -> Played:
        api = _api(episode)
        arguments = operations.read(message.get("content") or "", api)
        return Turn(1), self.repeat(episode, [{"op": api.operation, **arguments}])

    def repeat(self, episode: Episode[Any], actions: Actions) -> Actions:
        api = _api(episode)
        for action in actions:
            events = api.events(episode.world.state, {name: action[name] for name in api.arguments})
            episode.spend_step(episode.world.operate, events)
        return actions


def _api(episode: Episode[Any]) -> Api[Any]:
    """The task's API. The settings have already checked that the task has an API."""
    return cast(Api[Any], episode.world.task.api)


INTERFACES: dict[str, type[Pixels | Operations]] = {"pixels": Pixels, "api": Operations}
