"""The `molmoweb` dialect: a JSON object with a `thought` and a named `action`, in percent.

It was checked against `agent/multimodal_agent.py`, `inference/client.py` and the training format in
`train/olmo/data/web_datasets.py`, all in `allenai/molmoweb`. That agent gives up on any key but
twelve, and moves a point that is off the screen to its edge. Here every key works, and such a
point is refused.
"""

import json
import re
import reprlib
from fractions import Fraction

from pixelgym_env.actions import InvalidAction
from pixelgym_env.chat.dialect import Dialect, Function, Press, Spelling
from pixelgym_env.chat.dialects import objects, translation
from pixelgym_env.chat.fields import take
from pixelgym_env.chat.gestures import Unavailable, whole_text, word
from pixelgym_env.chat.loose_json import Fields
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import PERCENT
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.chat.verbs import Call

_VERBS = {"keyboardtype": "type", "reportinfeasible": "fail"}
_DRAG_FIELDS = {"from_x": "x0", "from_y": "y0", "to_x": "x1", "to_y": "y1"}
_CLICK_TYPES = {"": "click", "single": "click", "double": "double_click"}
_ANSWER, _EXIT = "[ANSWER]", "[EXIT]"


def _translate(verb: str, fields: Fields) -> list[Call]:
    match word(verb):
        case "click" | "mouseclick" | "dblclick" as name:
            return [_click(fields, is_double=name == "dblclick")]
        case "draganddrop" | "mousedraganddrop":
            return [Call("drag", {_DRAG_FIELDS.get(n, n): value for n, value in fields.items()})]
        case "scroll" | "scrollat" if fields.keys() & {"delta_x", "delta_y"}:
            down, right = (translation.take_distance(fields, f"delta_{a}") / 100 for a in "yx")
            return [translation.scroll_by_screens(fields, down, right)]
        case "keypress" | "keyboardpress":
            if isinstance(key := fields.get("key"), str):
                fields["key"] = re.sub("(?i)ControlOrMeta", "Control", key)
            return [Call("key", fields)]
        case "geminitypetextat":
            # The model learnt this action from Gemini, and so gives its point in thousandths.
            fields.setdefault("press_enter", True)
            return [Call("type_text_at", translation.scaled_point(fields, Fraction(1, 10)))]
        case "sendmsgtouser":
            return [_message(fields)]
        case "goto" | "browsernav":
            raise Unavailable(reprlib.repr(verb))
    return [Call(_VERBS.get(word(verb), verb), fields)]


def _click(fields: Fields, is_double: bool) -> Call:
    """The training data writes an empty text for a button or a type of click that it lacks."""
    kind = fields.pop("click_type", None) or ""
    if not isinstance(kind, str) or word(kind) not in _CLICK_TYPES:
        raise InvalidAction(f"click_type is {reprlib.repr(kind)}; give single or double")
    fields["button"] = fields.get("button") or "left"
    return Call("double_click" if is_double else _CLICK_TYPES[word(kind)], fields)


def _message(fields: Fields) -> Call:
    text = whole_text(take(fields, "msg", "text") or "", "the message").strip()
    if text.startswith(_ANSWER):
        return Call("finish", fields | {"answer": text.removeprefix(_ANSWER).strip()})
    if text.startswith(_EXIT):
        return Call("finish", fields)
    raise Unavailable(f"a message that starts with neither {_ANSWER} nor {_EXIT}")


def _render(functions: list[Function]) -> str:
    steps = ({"thought": "", "action": {"name": name, **fields}} for name, fields in functions)
    return "\n".join(objects.as_json([("", step)]) for step in steps)


def _with_thought(thought: Thought, objects_by_line: str) -> str:
    said = json.dumps(thought.prose, ensure_ascii=False)
    return objects_by_line.replace('"thought": ""', f'"thought": {said}', 1)


def _other_click(x: float, y: float, press: Press) -> list[Function]:
    if press.modifiers or press.count > 2:
        return []
    return [("click" if press.count == 1 else "dblclick", {"x": x, "y": y, "button": press.button})]


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    deltas = {"delta_x": 0.0, "delta_y": 0.0}
    for each in notches.strokes():
        name = "delta_y" if each.is_vertical else "delta_x"
        deltas[name] = round(100 * each.sign * each.pixels / each.side, 1)
    return [("scroll_at", {"x": x, "y": y, **deltas})]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    if impossible:
        given = {} if answer is None else {"answer": answer}
        return [("report_infeasible", {"infeasibility_reason": "It cannot be done.", **given})]
    return [("send_msg_to_user", {"msg": _EXIT if answer is None else f"{_ANSWER} {answer}"})]


_read_object = translation.object_reader(_translate)

MOLMOWEB = Dialect(
    PERCENT,
    objects.reader("name", read=_read_object),
    _read_object,
    Spelling(
        click=lambda x, y: ("click", {"x": x, "y": y}),
        type=lambda text: ("keyboard_type", {"text": text}),
        key=lambda name: ("keyboard_press", {"key": name.replace("Ctrl+", "ControlOrMeta+")}),
        wait=("noop", {"noop_reason": "loading"}),
        other_click=_other_click,
        scroll=_scroll,
        drag=lambda *ends: [("mouse_drag_and_drop", dict(zip(_DRAG_FIELDS, ends, strict=True)))],
        hover=lambda x, y: [("hover_at", {"x": x, "y": y})],
        finish=_finish,
    ),
    _render,
    "For several actions, put each object on a line of its own.",
    scrolls_the_page=True,
    with_thought=_with_thought,
)

DIALECTS = {"molmoweb": MOLMOWEB}
