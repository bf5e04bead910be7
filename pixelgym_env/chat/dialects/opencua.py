"""The `opencua` dialect: pyautogui calls in a code fence, in resized pixels.

It was checked against `evaluation/agentnetbench/agent/opencua.py` and `model/README.md` in
`xlang-ai/OpenCUA`, and against the maker's agent for OSWorld, `mm_agents/opencua/opencua_agent.py`,
as copied in `karakuri-ai/OSWorld-JP`.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from pixelgym_env.chat.dialect import Function
from pixelgym_env.chat.dialects.pyautogui import FENCE, PYAUTOGUI, read
from pixelgym_env.chat.gestures import Aim
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import FRACTIONS, RESIZED, Space
from pixelgym_env.chat.thoughts import Thought

_OF_COMPUTER = ("wait", "terminate")
_POSITIONAL = ("message", "keys", "key")
_FENCE = rf"{FENCE}|```(?=(?:python|code)\b)"
"""The maker's reader also finds a code block that opens in the middle of a line."""


def _as_fractions(aim: Aim) -> Space | None:
    """The maker reads a pair from 0 to 1 as fractions. Here a pair of whole numbers is pixels."""
    is_whole = all(each.denominator == 1 for each in aim)
    return FRACTIONS if min(aim) >= 0 and max(aim) <= 1 and not is_whole else None


def _source(name: str, fields: dict[str, Any]) -> str:
    """One call. The maker's readers want `x` and `y` by name, and a scroll's distance without."""
    arguments = list[str]()
    for field, value in fields.items():
        if field in _POSITIONAL or name.endswith("scroll"):
            arguments += map(repr, value if isinstance(value, list) else [value])
        else:
            arguments.append(f"{field}={value!r}")
    return f"{'computer' if name in _OF_COMPUTER else 'pyautogui'}.{name}({', '.join(arguments)})"


def _render(functions: list[Function]) -> str:
    # A backtick can only be inside a string, where three in a row would close the fence.
    code = "\n".join(_source(*each) for each in functions).replace("```", r"\x60" * 3)
    return f"```python\n{code}\n```"


def _with_thought(thought: Thought, code: str) -> str:
    lead = f"## Thought:\n{thought.reasoning}\n\n" if thought.reasoning else ""
    return f"{lead}## Action:\n{thought.step}\n\n## Code:\n{code}"


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    """The models move the pointer and then scroll, and the maker scales no point of a scroll."""
    turns = PYAUTOGUI.spelling.scroll(x, y, notches)
    bare: list[Function] = [(name, {"clicks": fields["clicks"]}) for name, fields in turns]
    return [*PYAUTOGUI.spelling.hover(x, y), *bare]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    given = {} if answer is None else {"answer": answer}
    return [("terminate", {"status": "failure" if impossible else "success", **given})]


OPENCUA = replace(
    PYAUTOGUI,
    space=RESIZED._replace(instead=_as_fractions),
    read=partial(read, fence=_FENCE),
    spelling=PYAUTOGUI.spelling._replace(wait=("wait", {}), scroll=_scroll, finish=_finish),
    render=_render,
    with_thought=_with_thought,
    batching="For several actions, put each call on a line of its own in one code block. No other "
    "Python is run.",
)

DIALECTS = {"opencua": OPENCUA}
