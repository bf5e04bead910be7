"""The short reasoning that a demonstration writes beside its actions."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Thought(NamedTuple):
    """Each part is on one line, and has drawn text only between curly quotation marks."""

    notes: tuple[str, ...]
    """What the present screen shows that a later turn will need."""
    reason: str
    """Why the step is taken. It is empty while the earlier turn's reason still holds."""
    step: str
    """What the reply's actions do, as an order."""

    @property
    def reasoning(self) -> str:
        noted = f"I note {'; '.join(self.notes)}." if self.notes else ""
        return f"{noted} {self.reason}".strip()

    @property
    def prose(self) -> str:
        return f"{self.reasoning} {self.step}".strip()


Form: TypeAlias = Callable[[Thought, str], str]
"""Returns a reply, from a thought and the text of the reply's actions."""


def before_actions(thought: Thought, actions: str) -> str:
    return f"{thought.prose}\n{actions}"
