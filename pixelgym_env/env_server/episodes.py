"""The two ways to play a served episode: with actions as data, or with a model's replies.

Each only translates. Gymnasium's environment and the conversation hold the rules.
"""

import base64

from pixelgym_env.actions import InvalidAction
from pixelgym_env.backends import Frame
from pixelgym_env.chat.calls import offered
from pixelgym_env.chat.completions import read_message
from pixelgym_env.chat.conversation import Conversation
from pixelgym_env.chat.history import Message
from pixelgym_env.chat.png import encode_png
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.env import PixelEnv
from pixelgym_env.env_server.messages import Step, View
from pixelgym_env.env_server.offer import Refusal
from pixelgym_env.record import Example
from pixelgym_env.worlds.task_world import TaskWorld


class ActionEpisode:
    def __init__(self, settings: ChatSettings, example: Example) -> None:
        self._env: PixelEnv[TaskWorld] = PixelEnv.from_stored(settings.env_options(example))
        self._seed = example.seed

    def start(self) -> View:
        frame, info = self._env.reset(seed=self._seed)
        self._instruction = info.get("instruction")
        return self._view(frame, 0.0, False, False)

    def step(self, step: Step) -> View:
        if step.reply is not None:
            raise Refusal("this episode takes actions; to send replies, reset with chat=True")
        if step.action_type is None:
            raise Refusal(
                "an action needs an action_type, as in the click "
                '{"action_type": 1, "x": 300, "y": 200, "key": 0}; '
                "to send a model's replies, reset with chat=True"
            )
        action = {"action_type": step.action_type, **(step.model_extra or {})}
        try:
            self._env.action_set.to_input(action, self._env.settings.viewport)
        except InvalidAction as error:
            raise Refusal(str(error)) from None
        return self._view(*self._env.step(action)[:4])

    def close(self) -> None:
        self._env.close()

    def _view(self, frame: Frame, reward: float, terminated: bool, truncated: bool) -> View:
        return View(
            image=base64.b64encode(encode_png(frame)).decode(),
            instruction=self._instruction,
            reward=reward,
            done=terminated or truncated,
            truncated=truncated,
        )


class ChatEpisode:
    def __init__(self, settings: ChatSettings, example: Example) -> None:
        self._chat = Conversation(settings, example)

    def start(self) -> View:
        self._chat.start()
        return self._view()

    def step(self, step: Step) -> View:
        if step.reply is None or step.action_type is not None or step.model_extra:
            raise Refusal('this episode is a chat; send {"reply": TEXT}, and optionally cut_off')
        self._chat.reply(_as_message(step.reply), step.cut_off)
        return self._view()

    def close(self) -> None:
        self._chat.env.close()

    def _view(self) -> View:
        chat = self._chat
        if chat.outcome:
            is_truncated = chat.outcome in ("out_of_steps", "out_of_turns")
            return View(reward=chat.finish().paid, done=True, truncated=is_truncated)
        return View(messages=chat.messages, tools=offered(chat.settings.functions()), reward=0.0)


def _as_message(reply: str | Message) -> Message:
    fields = {"content": reply} if isinstance(reply, str) else reply
    is_assistants = fields.get("role", "assistant") == "assistant"
    if not (is_assistants and fields.keys() & {"role", "content", "tool_calls"}):
        raise Refusal("the reply is no assistant message; send the model's text or its message")
    try:
        return read_message(fields)
    except (AttributeError, TypeError, ValueError):
        raise Refusal("the reply's tool_calls are not a list of function calls") from None
