"""What a client sends and receives. `/schema` publishes these models and their descriptions."""

from typing import Annotated, Any

from openenv.core.env_server import types
from pydantic import BaseModel, ConfigDict, Field

from pixelgym_env.actions import KEYS


class Reset(BaseModel):
    """The fields of a reset that are not options of the task."""

    model_config = ConfigDict(extra="allow", strict=True)

    seed: Annotated[int, Field(ge=0, lt=2**63)] | None = None
    episode_id: Annotated[str, Field(max_length=255)] | None = None
    chat: bool = False


class Step(types.Action):
    """One action of PixelGym's Gymnasium environment, or after `reset(chat=True)` one reply."""

    # The action set checks an action's other fields, and its messages name the remedy.
    model_config = ConfigDict(extra="allow", strict=True, use_attribute_docstrings=True)

    action_type: int | None = Field(
        default=None,
        description=(
            "0 waits, 1 clicks and 2 presses a key; each has the fields x, y and key, which is an "
            f"index into {list(KEYS)}. The desktop actions add the types 3 to 8."
        ),
    )
    reply: str | dict[str, Any] | None = None
    """The model's text, or its assistant message in the format of OpenAI's chat completions."""
    cut_off: bool = False
    """Whether the token limit ended the reply."""


class View(types.Observation):
    """What the agent may see. The reward and `done` travel beside these fields."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    image: str | None = None
    """The screenshot, as a PNG in base64. In a chat it is null, as `messages` holds it."""
    instruction: str | None = None
    """The task as text. It is null in a chat, and if the task is only drawn on the screen."""
    messages: list[dict[str, Any]] = Field(default_factory=list)
    """In a chat that is not done, the messages to send to the model now."""
    tools: list[dict[str, Any]] = Field(default_factory=list)
    """In a chat that is not done, the request's tools."""
    truncated: bool = False
    """Whether the limit on steps or turns has ended the episode."""
