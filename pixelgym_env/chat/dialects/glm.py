"""The `glm-v` dialect: a call such as `left_click(start_box='[x,y]')` between box tokens.

It was checked against the desktop agent in `examples/gui-agent/glm-45v/gui_agent_45v.py` and
`glmv_reward/scripts/gui_agent/OSWorld.py`, both in `zai-org/GLM-V`. The same example's formats for
phones and for numbered marks are not read. GLM's `DONE()` takes no answer, so `answer=` is ours.
"""

import json
import re

from pixelgym_env.chat import reasoning
from pixelgym_env.chat.dialect import Dialect, Function, Press, Spelling
from pixelgym_env.chat.dialects import translation, ui_tars
from pixelgym_env.chat.fields import take
from pixelgym_env.chat.gestures import word
from pixelgym_env.chat.loose_json import Fields
from pixelgym_env.chat.scan import Piece, last_batch
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import THOUSANDTHS
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.chat.verbs import Call

_BOX_START, _BOX_END = "<|begin_of_box|>", "<|end_of_box|>"
_OPEN = r"[(\uff08]"
_BOXED = rf"<\|begin_of_box\|>(?=\s*+\w++{_OPEN})"
_CALL = rf"\b(?:\w++{_OPEN}(?=\s*+\w++\s*+=)|(?i:wait|done|fail){_OPEN}(?=\s*+[)\uff09]))"
_MEMORY = re.compile(r"\bMemory[:\uff1a](?=\s*+\[)")
_AFTER_CALL = re.compile(rf"\s*+{re.escape(_BOX_END)}")
_VERBS = {"leftdoubleclick": "double_click", "leftdrag": "drag"}
_CLICKS = {
    "right_click": "right_click",
    "middle_click": "middle_click",
    "double_click": "left_double_click",
}


def _read(reply: str) -> list[Call]:
    """Read boxed calls if there are any. Servers drop the box tokens unless told to keep them."""
    boxed = _BOX_START in reply and last_batch(reply, _BOXED, _piece_at, sequel=_CALL)
    return boxed or last_batch(reply, f"{_MEMORY.pattern}|{_CALL}", _piece_at)


def _piece_at(text: str, position: int) -> Piece[Call]:
    if _MEMORY.match(text, position):
        # The model's notes come last, and may quote calls.
        closing = reasoning.CLOSING.search(text, position)
        return Piece(closing.start() if closing else len(text), None)
    piece = ui_tars.call_at(text, position, _call, bare_numbers=True)
    box_end = _AFTER_CALL.match(text, piece.end)
    return piece._replace(end=box_end.end()) if box_end else piece


def _call(verb: str, fields: Fields) -> Call:
    if word(verb) == "scroll" and "step" in fields:
        fields["scroll_amount"] = take(fields, "step", "scroll_amount")
    return ui_tars.read_call(_VERBS.get(word(verb), verb), fields)


def _render(functions: list[Function]) -> str:
    return "\n".join(f"{_BOX_START}{ui_tars.source(*each)}{_BOX_END}" for each in functions)


def _with_thought(thought: Thought, calls: str) -> str:
    """The notes go in the `Memory` that follows the calls."""
    memory = json.dumps([{"note": each} for each in thought.notes], ensure_ascii=False)
    return f"{thought._replace(notes=()).prose}\n{calls}\nMemory:\n{memory}"


def _at(name: str, x: float, y: float, **fields: str | int) -> Function:
    return name, {"start_box": f"[{x},{y}]", **fields}


def _other_click(x: float, y: float, press: Press) -> list[Function]:
    name = _CLICKS.get(press.name or "")
    return [_at(name, x, y)] if name and not press.modifiers else []


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    return [_at("scroll", x, y, direction=way, step=far) for way, far, _ in notches.strokes()]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    return [("FAIL" if impossible else "DONE", {} if answer is None else {"answer": answer})]


GLM_V = Dialect(
    THOUSANDTHS,
    _read,
    translation.object_reader(lambda verb, fields: [_call(verb, fields)]),
    Spelling(
        click=lambda x, y: _at("left_click", x, y),
        type=lambda text: ("type", {"content": text}),
        key=lambda name: ("key", {"keys": name.lower().replace("arrow", "")}),
        wait=("WAIT", {}),
        other_click=_other_click,
        scroll=_scroll,
        drag=lambda x0, y0, x1, y1: [_at("left_drag", x0, y0, end_box=f"[{x1},{y1}]")],
        hover=lambda x, y: [_at("hover", x, y)],
        finish=_finish,
    ),
    _render,
    "For several actions, put each call on a line of its own.",
    with_thought=_with_thought,
)

DIALECTS = {"glm-v": GLM_V}
