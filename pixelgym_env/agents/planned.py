"""One turn of the oracle's plan, with the screen that it answers and what it is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pixelgym_env.actions import Input
from pixelgym_env.tasks.office.app import See
from pixelgym_env.ui.kit.elements import Element
from pixelgym_env.worlds.task_world import TaskWorld


def letters(text: str) -> str:
    """A text without case, spaces and punctuation, so that line breaks and cells do not matter."""
    return re.sub(r"[\W_]+", "", text.casefold())


class Sight:
    """A world as it is now. Its screen is read only if someone asks."""

    def __init__(self, world: TaskWorld) -> None:
        self.world = world.on(world.backend)
        """A copy that shares the backend, and so must never be acted on."""

    @cached_property
    def elements(self) -> list[Element]:
        return self.world.elements()

    @cached_property
    def _letters(self) -> str:
        return letters("".join(each.text for each in self.elements))

    def shows(self, text: str) -> bool:
        return letters(text) in self._letters


@dataclass
class PlannedTurn:
    sight: Sight
    aim: object
    """The turns that serve one goal, or fill one widget, have equal aims."""
    because: str = ""
    """The aim as a sentence, which states nothing that has not been shown."""
    facts: Sequence[str | See] = ()
    """The drawn texts on which the aim rests."""
    is_guess: bool = False
    """Whether one of the facts has not been shown, and the oracle has no way to it."""
    inputs: list[Input] = field(default_factory=list)
