"""The UI-TARS dialects: `Action: click(start_box='(x,y)')`. The version sets only the scale."""

import re
import reprlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from pixelgym_env.actions import InvalidAction
from pixelgym_env.chat import loose_json, reasoning
from pixelgym_env.chat.dialect import Dialect, Function, Press, Spelling
from pixelgym_env.chat.dialects import objects
from pixelgym_env.chat.fields import take
from pixelgym_env.chat.gestures import coordinates, word
from pixelgym_env.chat.loose_json import Fields
from pixelgym_env.chat.scan import CutOff, Piece, last_batch
from pixelgym_env.chat.scrolls import USUAL_NOTCHES, Notches
from pixelgym_env.chat.spaces import THOUSANDTHS, resized
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.chat.verbs import Call
from pixelgym_env.chords import MODIFIERS, key_name

# Each of these punctuation marks may be full-width, as happens after a thought in Chinese.
_COLON, _COMMA, _OPEN, _CLOSE = r"[:\uff1a]", r"[,\uff0c]", r"[(\uff08]", r"[)\uff09]"
_ACTION = re.compile(f"Action{_COLON}")
_CALL = rf"\b[a-z_]++{_OPEN}(?=\s*+(?:\w++\s*+=|{_CLOSE}))"
_OPENING = (
    rf"Thought{_COLON}(?!\s*+(?:{reasoning.OPENING}))|Action{_COLON}"
    rf"|(?:^|(?<=\)))[ \t;]*+[a-z_]++\(|(?:^|{reasoning.AFTER_TAG}){_CALL}"
)
_HEAD = re.compile(rf"(?:Action{_COLON})?(?:[\s`;*]|<\|\w++\|>)*+(\w++){_OPEN}\s*+")
_END = re.compile(_CLOSE)
# The models often leave an apostrophe unescaped, so a quote closes only where the call goes on.
_ARGUMENT = rf"""(?P<name>\w++) \s*+=\s*+
    (?: (?P<quote>['"]) (?P<text>(?:\\.|[^\\])*?) (?P=quote)
      | (?P<numbers>\[\[[^\]]*+\]\] | [(\[][^)\]]*+[)\]] %s) )
    \s*+ (?: {_COMMA}\s*+(?=\w++\s*+=) | (?={_CLOSE}(?!['"])) )"""
_QUOTED_OR_LIST = re.compile(_ARGUMENT % "", re.VERBOSE | re.DOTALL)
_QUOTED_LIST_OR_NUMBER = re.compile(_ARGUMENT % r"| -?[\d.]++", re.VERBOSE | re.DOTALL)
_ESCAPES = str.maketrans({"\\": r"\\", "'": r"\'", "\n": r"\n", "\t": r"\t"})
_CLICKS = {"double_click": "left_double", "right_click": "right_single"}


def _piece_at(text: str, position: int) -> Piece[Call]:
    if text.startswith("Thought", position):
        action = _ACTION.search(text, position)
        return Piece(action.start() if action else len(text), None)
    return call_at(text, position, read_call)


def call_at(
    text: str, position: int, read: Callable[[str, Fields], Call], bare_numbers: bool = False
) -> Piece[Call]:
    """A call with named arguments. With `bare_numbers`, a number needs no quotes around it."""
    head = _HEAD.match(text, position)
    if not head:
        return Piece(position + len("Action:"), _no_call)
    pattern = _QUOTED_LIST_OR_NUMBER if bare_numbers else _QUOTED_OR_LIST
    arguments, end = [], head.end()
    while argument := pattern.match(text, end):
        arguments.append(
            (argument["name"], argument["numbers"] or loose_json.unescape(argument["text"]))
        )
        end = argument.end()
    if not _END.match(text, end):
        raise CutOff

    def calls() -> list[Call]:
        if len(dict(arguments)) < len(set(arguments)):
            raise InvalidAction("an argument has two different values; give one")
        return [read(head[1], dict(arguments))]

    return Piece(end + 1, calls)


def _no_call() -> list[Call]:
    raise InvalidAction("no call follows `Action:`; write one such as wait()")


def read_call(verb: str, fields: Fields) -> Call:
    """The call, with its points under the names that all dialects share."""
    plain = dict(fields)
    places = {str(plain.pop(n)) for n in ("start_box", "point", "start_point") if n in plain}
    if len(places) > 1:
        raise InvalidAction(f"{reprlib.repr(verb)} names two different points; give one")
    if places:
        numbers = coordinates(places.pop())
        plain["bbox_2d" if len(numbers) == 4 else "coordinate"] = numbers
    if word(verb) in ("drag", "select"):
        verb, plain["end_coordinate"] = "drag", take(plain, "end_box", "end_point")
    # In UI-TARS's code `press` holds a key down, which matters only for a modifier.
    holds = verb == "press" and key_name(plain.get("key")) in MODIFIERS
    return Call("key_down" if holds else verb, plain)


def _read_object(fields: Fields) -> list[Call]:
    return [read_call(*call) for call in objects.read_object(fields)]


def source(name: str, fields: Mapping[str, str | int]) -> str:
    """One call, as `call_at` reads it."""
    arguments = (
        f"{each}='{value.translate(_ESCAPES)}'" if isinstance(value, str) else f"{each}={value}"
        for each, value in fields.items()
    )
    return f"{name}({', '.join(arguments)})"


def render(functions: list[Function]) -> str:
    return "Action: " + "\n\n".join(source(*each) for each in functions)


def _with_thought(thought: Thought, actions: str) -> str:
    """A thought ends at the first `Action:`, so a quoted label of that name loses its colon."""
    return f"Thought: {_ACTION.sub('Action', thought.prose)}\n{actions}"


def _other_click(x: float, y: float, press: Press) -> list[Function]:
    name = _CLICKS.get(press.name or "")
    return [(name, {"start_box": f"({x},{y})"})] if name and not press.modifiers else []


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    """A scroll has one fixed length, so any other distance is written as the nearest multiple."""
    return [
        ("scroll", {"start_box": f"({x},{y})", "direction": each.direction})
        for each in notches.strokes()
        for _ in range(max(round(each.notches / USUAL_NOTCHES), bool(each.notches)))
    ]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    content = "IMPOSSIBLE" if impossible else answer
    return [] if answer and impossible else [("finished", {"content": content} if content else {})]


UI_TARS_1_0 = Dialect(
    THOUSANDTHS,
    partial(last_batch, opening=_OPENING, piece_at=_piece_at, sequel=_CALL),
    _read_object,
    Spelling(
        click=lambda x, y: ("click", {"start_box": f"({x},{y})"}),
        type=lambda text: ("type", {"content": text}),
        key=lambda name: ("hotkey", {"key": name.lower().replace("+", " ")}),
        wait=("wait", {}),
        other_click=_other_click,
        scroll=_scroll,
        drag=lambda x0, y0, x1, y1: [
            ("drag", {"start_box": f"({x0},{y0})", "end_box": f"({x1},{y1})"})
        ],
        hover=lambda x, y: [("hover", {"start_box": f"({x},{y})"})],
        finish=_finish,
    ),
    render,
    "For several actions, put each call on a line of its own after `Action:`.",
    with_thought=_with_thought,
)
UI_TARS_1_5 = replace(UI_TARS_1_0, space=resized(least_pixels=78400))

DIALECTS = {"ui-tars-1.0": UI_TARS_1_0, "ui-tars-1.5": UI_TARS_1_5}
