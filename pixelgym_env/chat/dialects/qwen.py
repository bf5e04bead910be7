"""The Qwen dialects: `computer_use` calls in JSON or XML, `point_2d`, `bbox_2d` and `<points>`."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from pixelgym_env.actions import InvalidAction
from pixelgym_env.chat import loose_json
from pixelgym_env.chat.dialect import Dialect, Function, Press, Spelling
from pixelgym_env.chat.dialects import objects, points
from pixelgym_env.chat.loose_json import Fields, Json
from pixelgym_env.chat.scan import CutOff, Piece, last_batch
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import RESIZED, THOUSANDTHS
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.chat.verbs import Call

_POINTING = ("point_2d", "bbox_2d")
_OPENING = rf"<function=|<points?\s++\w++\s*+=|{loose_json.OPENING}"
_PARAMETER = r"\s*+<parameter=(\w++)>((?:(?!<parameter=).)*?)</parameter>"
_FUNCTION = re.compile(rf"<function=(\w++)>((?>{_PARAMETER})*+)\s*+</function>", re.DOTALL)


def _read_object(fields: Fields) -> list[Call]:
    pointing = fields.keys() & _POINTING and "action" not in fields
    return [Call("click", fields)] if pointing else objects.read_object(fields)


def _piece_at(text: str, position: int) -> Piece[Call]:
    if text[position] != "<":
        return objects.object_at(text, position, (*objects.MARKERS, *_POINTING), _read_object)
    if text.startswith("<point", position):
        return points.point_at(text, position)
    element = _FUNCTION.match(text, position)
    if not element:
        raise CutOff
    return Piece(element.end(), lambda: _read_xml(element[1], element[2]))


def _read_xml(function: str, body: str) -> list[Call]:
    fields: Fields = {}
    for name, text in re.findall(_PARAMETER, body, re.DOTALL):
        # A value stands on lines of its own. Any other whitespace in the text to type is intended,
        # and so is kept.
        value: Json = text.removeprefix("\n").removesuffix("\n") if name == "text" else text.strip()
        if name != "text" and text.strip()[:1] in ("[", "("):
            value = loose_json.parse(text)
        if fields.setdefault(name.lower(), value) != value:
            raise InvalidAction(f"{name!r:.40} has two different values; give one")
    return objects.read_object({"name": function, "arguments": fields})


def as_json(functions: list[Function]) -> str:
    calls = (objects.as_json([(name, {"name": name, "arguments": f})]) for name, f in functions)
    return "\n".join(f"<tool_call>\n{call}\n</tool_call>" for call in calls)


def _as_xml(functions: list[Function]) -> str:
    lines = []
    for function, fields in functions:
        lines += ["<tool_call>", f"<function={function}>"]
        for name, value in fields.items():
            text = value if isinstance(value, str) else json.dumps(value)
            lines += [f"<parameter={name}>", text, "</parameter>"]
        lines += ["</function>", "</tool_call>"]
    return "\n".join(lines)


def _with_thought(thought: Thought, calls: str) -> str:
    """Qwen's chat templates drop `<think>` from earlier turns, and would drop the notes with it."""
    lead = f"Thought: {thought.reasoning}\n" if thought.reasoning else ""
    return f"{lead}Action: {thought.step}\n{calls}"


def _use(action: str, **fields: Any) -> Function:
    return "computer_use", {"action": action, **fields}


def _other_click(x: float, y: float, press: Press) -> list[Function]:
    return [_use(press.name, coordinate=[x, y])] if press.name and not press.modifiers else []


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    return [
        _use("scroll", coordinate=[x, y], pixels=-each.sign * each.pixels)
        if each.is_vertical
        else _use("hscroll", coordinate=[x, y], pixels=each.sign * each.pixels)
        for each in notches.strokes()
    ]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    text = {} if answer is None else {"text": answer}
    if text and not impossible:
        return [_use("answer", **text)]
    return [_use("terminate", status="failure" if impossible else "success", **text)]


QWEN_3_VL = Dialect(
    THOUSANDTHS,
    partial(last_batch, opening=_OPENING, piece_at=_piece_at),
    _read_object,
    Spelling(
        click=lambda x, y: ("computer_use", {"action": "left_click", "coordinate": [x, y]}),
        type=lambda text: ("computer_use", {"action": "type", "text": text}),
        key=lambda name: ("computer_use", {"action": "key", "keys": name.lower().split("+")}),
        wait=("computer_use", {"action": "wait"}),
        other_click=_other_click,
        scroll=_scroll,
        drag=lambda x0, y0, x1, y1: [
            _use("mouse_move", coordinate=[x0, y0]),
            _use("left_click_drag", coordinate=[x1, y1]),
        ],
        hover=lambda x, y: [_use("mouse_move", coordinate=[x, y])],
        finish=_finish,
    ),
    as_json,
    "For several actions, write one <tool_call> block after another.",
    with_thought=_with_thought,
)
QWEN_2_5_VL = replace(QWEN_3_VL, space=RESIZED)
QWEN_3_5 = replace(QWEN_3_VL, render=_as_xml)

DIALECTS = {"qwen2.5-vl": QWEN_2_5_VL, "qwen3-vl": QWEN_3_VL, "qwen3.5": QWEN_3_5}
