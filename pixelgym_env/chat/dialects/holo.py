"""The `holo` dialect: H Company's JSON actions and `Click(x, y)`, in resized pixels.

It was checked against `skills/navigation_models.py`, `skills/localization_1_5.py` and `surferh.py`
in `hcompai/surfer-h-cli`, and against `utils/` and the notebooks in `hcompai/hai-cookbook`. They
cover Holo 1 and 1.5, and the pointing of Holo 2, which needs `coordinates="thousandths"`. The code
that carries out the actions of Holo 3 could not be found, so those actions are not read.

Holo has no keys, no typing without a point and only the one kind of click, so such actions are
written as in the `json` dialect.
"""

import json
import re
import reprlib
from dataclasses import replace
from fractions import Fraction
from functools import partial

from pixelgym_env.chat import loose_json
from pixelgym_env.chat.dialect import Function
from pixelgym_env.chat.dialects import objects, translation
from pixelgym_env.chat.gestures import Unavailable, word
from pixelgym_env.chat.loose_json import Fields, Number
from pixelgym_env.chat.scan import CutOff, Piece, last_batch
from pixelgym_env.chat.scrolls import Notches
from pixelgym_env.chat.spaces import RESIZED
from pixelgym_env.chat.thoughts import Thought
from pixelgym_env.chat.verbs import Call

_CLICK_OPENING = r"\bClick\((?=\s*+[-\d])"
_CLICK = re.compile(r"Click\(([-\d.,\s]++)\)")
_PAGE = Fraction(7, 8)
"""The share of the screen that a page key scrolls in Chromium."""


def _translate(verb: str, fields: Fields) -> list[Call]:
    match word(verb):
        case "clickabsolute" | "clickelement":
            return [Call("click", fields)]
        case "writeelement" | "writeelementabs":
            # The maker's loop clears the field first, and presses Enter afterwards.
            fields["text"] = fields.pop("content", fields.get("text"))
            return [Call("type_text_at", {"press_enter": True, **fields})]
        case "scroll" if not fields.keys() & {"scroll_amount", "dy", "dx"}:
            return [_key_scroll(fields)]
        case "refresh" | "restart" | "goto":
            raise Unavailable(reprlib.repr(verb))
    return [Call(verb, fields)]


def _key_scroll(fields: Fields) -> Call:
    """A scroll as far as the maker's goes: it presses a page key, or sideways an arrow key."""
    if word(fields.setdefault("direction", "down")) in ("up", "down"):
        return Call("scroll", fields | {"magnitude": translation.as_number(_PAGE * 1000)})
    return Call("scroll", fields | {"scroll_amount": Number("1")})


_read_action = translation.object_reader(_translate)


def _read_object(fields: Fields) -> list[Call]:
    return [Call("click", fields)] if fields.keys() == {"x", "y"} else _read_action(fields)


def _piece_at(text: str, position: int) -> Piece[Call]:
    if not text.startswith("Click", position):
        return objects.object_at(text, position, (*objects.MARKERS, "x"), _read_object)
    if not (click := _CLICK.match(text, position)):
        raise CutOff
    return Piece(click.end(), lambda: [Call("click", {"coordinate": click[1]})])


def _scroll(x: float, y: float, notches: Notches) -> list[Function]:
    """Holo's own scroll has only a direction. The other fields are ours."""
    return [
        ("computer", {"action": "scroll", "direction": way, "x": x, "y": y, "scroll_amount": far})
        for way, far, _ in notches.strokes()
    ]


def _finish(answer: str | None, impossible: bool) -> list[Function]:
    flag = {"impossible": True} if impossible else {}
    return [("computer", {"action": "answer", "content": answer or "", **flag})]


def _with_thought(thought: Thought, actions: str) -> str:
    said = {"thought": thought._replace(notes=()).prose, "notes": " ".join(thought.notes)}
    return json.dumps(said | {"action": json.loads(actions)}, ensure_ascii=False)


_WRITE = {"action": "write_element", "content": "text", "x": 12, "y": 34, "press_enter": False}

HOLO = replace(
    objects.JSON,
    space=RESIZED,
    read=partial(last_batch, opening=f"{_CLICK_OPENING}|{loose_json.OPENING}", piece_at=_piece_at),
    read_object=_read_object,
    spelling=objects.JSON.spelling._replace(
        click=lambda x, y: ("computer", {"action": "click_absolute", "x": x, "y": y}),
        wait=("computer", {"action": "wait"}),
        scroll=_scroll,
        finish=_finish,
    ),
    extras={"Click a field and replace its text": ("computer", _WRITE)},
    scrolls_the_page=True,
    with_thought=_with_thought,
)

DIALECTS = {"holo": HOLO}
