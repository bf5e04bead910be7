"""The Fara dialects: Qwen's `computer_use` calls, with a browser's actions and other defaults.

Both were checked against `microsoft/fara`. `fara` is Fara-7B, in resized pixels
(`src/fara/fara_agent.py` and `_prompts.py`). `fara-1.5` is in thousandths
(`src/fara/agents/fara/fara15_agent.py`).

Fara-7B's own loop ignores a `type` that has no point. Here such a call types where the focus is,
as it does for Fara 1.5, and presses Enter only if it says so.
"""

import reprlib
from dataclasses import replace
from typing import Any

from pixelgym_env.chat import reasoning
from pixelgym_env.chat.dialect import Dialect, Function
from pixelgym_env.chat.dialects import objects, translation
from pixelgym_env.chat.dialects.qwen import QWEN_2_5_VL, QWEN_3_VL
from pixelgym_env.chat.fields import take, take_flag
from pixelgym_env.chat.gestures import Unavailable, word
from pixelgym_env.chat.loose_json import Fields, Number
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.thoughts import before_actions
from pixelgym_env.chat.verbs import Call

_UNAVAILABLE = ("visiturl", "websearch", "historyback", "readpageanswerquestion", "askuserquestion")
_SCROLL_PIXELS = 400
"""How far Fara-7B's loop scrolls, whatever distance the model asks for."""


def _shared(verb: str, fields: Fields) -> list[Call]:
    if word(verb) in _UNAVAILABLE:
        raise Unavailable(reprlib.repr(verb))
    if word(verb) == "pauseandmemorizefact":
        return [Call("wait", fields)]
    if word(verb) not in ("type", "inputtext"):
        return [Call(verb, fields)]
    fields["text"] = take(fields, "text", "text_value")
    clears = take_flag(fields, "delete_existing_text", default=False)
    if fields.get("coordinate"):
        enters = take_flag(fields, "press_enter", default=True)
        return [
            Call("type_text_at", fields | {"clear_before_typing": clears, "press_enter": enters})
        ]
    select_all = [Call("key", {"keys": "Ctrl+A"})] if clears else []
    return [*select_all, Call("type", fields)]


def _translate_7b(verb: str, fields: Fields) -> list[Call]:
    if word(verb) != "scroll" or "pixels" not in fields:
        return _shared(verb, fields)
    if not (up := translation.take_distance(fields, "pixels")):
        return [Call("wait", {})]
    fields["magnitude_in_pixels"] = Number(str(_SCROLL_PIXELS))
    return [Call(verb, fields | {"direction": "up" if up > 0 else "down"})]


def _translate_1_5(verb: str, fields: Fields) -> list[Call]:
    """`pixels` counts thousandths of the screen. It is positive for up, or in `hscroll` right."""
    if word(verb) == "type":
        fields.setdefault("press_enter", False)
    if word(verb) not in ("scroll", "hscroll") or "pixels" not in fields:
        return _shared(verb, fields)
    share = translation.take_distance(fields, "pixels") / 1000
    down, right = (-share, 0) if word(verb) == "scroll" else (0, share)
    return [translation.scroll_by_screens(fields, down, right)]


_read_object_7b = translation.object_reader(_translate_7b)
_read_object_1_5 = translation.object_reader(_translate_1_5)
_read_calls_7b = objects.reader(read=_read_object_7b)


def _read_7b(reply: str) -> list[Call]:
    """The words before a `terminate` that has no `answer` are Fara-7B's answer."""
    calls = _read_calls_7b(reply)
    if calls and word(calls[-1].verb) in ("terminate", "stop"):
        before = reasoning.text_after(reply.rpartition("<tool_call>")[0])
        calls[-1].fields.setdefault("text", before.rpartition("</tool_call>")[2].strip())
    return calls


def _use(action: str, **fields: Any) -> Function:
    return "computer_use", {"action": action, **fields}


def _scroll_7b(x: float, y: float, notches: Notches) -> list[Function]:
    """A scroll has one fixed length, so any other distance is written as the nearest multiple."""
    if notches.dx:
        return []
    (stroke,) = notches.strokes()
    times = max(round(stroke.pixels / _SCROLL_PIXELS), bool(stroke.pixels))
    turn = _use("scroll", pixels=-stroke.sign * _SCROLL_PIXELS)
    return [_use("mouse_move", coordinate=[x, y]), *[turn] * times]


def _scroll_1_5(x: float, y: float, notches: Notches) -> list[Function]:
    functions = [_use("mouse_move", coordinate=[x, y])]
    for each in notches.strokes():
        verb, sign = ("scroll", -each.sign) if each.is_vertical else ("hscroll", each.sign)
        functions.append(_use(verb, pixels=sign * round(1000 * each.pixels / each.side)))
    return functions


def _finish_7b(answer: str | None, impossible: bool) -> list[Function]:
    given = {} if answer is None else {"answer": answer}
    return [_use("terminate", status="failure" if impossible else "success", **given)]


def _finish_1_5(answer: str | None, impossible: bool) -> list[Function]:
    """Fara 1.5 must give an answer, and has no status. Fara-7B's status stands in for that."""
    return [_use("terminate", answer=answer or "", **({"status": "failure"} if impossible else {}))]


FARA: Dialect = replace(
    QWEN_2_5_VL,
    read=_read_7b,
    read_object=_read_object_7b,
    spelling=QWEN_2_5_VL.spelling._replace(
        type=lambda text: _use("type", text=text, press_enter=False),
        scroll=_scroll_7b,
        finish=_finish_7b,
    ),
    extras={
        "Click a field and replace its text": _use(
            "type", coordinate=[12, 34], text="text", press_enter=False, delete_existing_text=True
        )
    },
    scrolls_the_page=True,
    with_thought=before_actions,
)
FARA_1_5: Dialect = replace(
    QWEN_3_VL,
    read=objects.reader(read=_read_object_1_5),
    read_object=_read_object_1_5,
    spelling=QWEN_3_VL.spelling._replace(scroll=_scroll_1_5, finish=_finish_1_5),
    scrolls_the_page=True,
    with_thought=before_actions,
)

DIALECTS = {"fara": FARA, "fara-1.5": FARA_1_5}
