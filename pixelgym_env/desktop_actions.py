"""The `desktop` action set: the basic actions, and the other gestures of a mouse and a keyboard.

Each builder makes one action, which costs one step. `docs/actions.md` says what each one does.
"""

import re
import reprlib
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces

from pixelgym_env.actions import (
    BASIC,
    CHARACTERS,
    CHORD,
    CLICK,
    DRAG,
    FINISH,
    HOVER,
    KEYS,
    SCROLL,
    TYPE,
    Action,
    ActionSet,
    Click,
    Drag,
    Finish,
    Hover,
    Input,
    InvalidAction,
    Point,
    Typing,
    Viewport,
    Wheel,
    checked_field,
    click,
    key,
    noop,
)
from pixelgym_env.chords import MODIFIERS, chord_name, modifier_names

MAX_TEXT = 10_000
"""The most characters in a text to type, in an answer, and in one text control."""
MAX_NOTCHES = 100
BUTTONS = ("left", "right", "middle")

_UNTYPABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def scroll(x: int, y: int, dy: int = 3, dx: int = 0) -> Action:
    """Turn the wheel over a point, by notches. Positive numbers scroll down and to the right."""
    return {"action_type": SCROLL, "x": x, "y": y, "dy": dy, "dx": dx}


def drag(x0: int, y0: int, x1: int, y1: int) -> Action:
    """Press the left button at the first point, move to the second, and release the button."""
    return {"action_type": DRAG, "x0": x0, "y0": y0, "x1": x1, "y1": y1}


def hover(x: int, y: int) -> Action:
    """Move the pointer, and press nothing."""
    return {"action_type": HOVER, "x": x, "y": y}


def right_click(x: int, y: int) -> Action:
    return click(x, y, button="right")


def double_click(x: int, y: int) -> Action:
    return click(x, y, count=2)


def chord(keys: str) -> Action:
    """Press keys together, as in `"Ctrl+Shift+End"`. One of `KEYS` gives the same dict as `key`."""
    name = chord_name(keys)
    return key(name) if name in KEYS else {"action_type": CHORD, "keys": name}


def type_text(text: str) -> Action:
    """Type a whole text, in any script. A line break presses Enter, and a tab presses Tab."""
    return {"action_type": TYPE, "text": checked_text(text, "text")}


def finish(answer: str | None = None, impossible: bool = False) -> Action:
    """End the episode, with any answer that the task asks for, or saying that it is impossible."""
    action = {"action_type": FINISH, "answer": answer, "impossible": impossible}
    return action | vars(_finish(action, (0, 0)))


def checked_text(text: object, name: str) -> str:
    """The text with every kind of line break as `\\n`. Raises `InvalidAction`."""
    if not isinstance(text, str):
        raise InvalidAction(f"{name} is a {type(text).__name__}; use a string")
    if len(text) > MAX_TEXT:
        raise InvalidAction(f"{name} has {len(text):,} characters; use at most {MAX_TEXT:,}")
    plain = re.sub("\r\n?", "\n", "".join(text))
    if found := _UNTYPABLE.search(plain):
        raise InvalidAction(f"{name} holds {found[0]!a}, which is no character to type; remove it")
    return plain


_Fields = Mapping[str, Any]


def _point(action: _Fields, viewport: Viewport, suffix: str = "") -> Point:
    sides = zip("xy", viewport, strict=True)
    return Point(*(checked_field(action, n + suffix, side, "off the screen") for n, side in sides))


def _click(action: _Fields, viewport: Viewport) -> Point | Click:
    at, button, held = _point(action, viewport), action["button"], action["modifiers"]
    if not isinstance(button, str) or button not in BUTTONS:
        raise InvalidAction(f"{reprlib.repr(button)} is not a button; use {', '.join(BUTTONS)}")
    if not isinstance(held, list | tuple):
        raise InvalidAction(f"modifiers is a {type(held).__name__}; use a list, such as ['Shift']")
    count = checked_field(action, "count", 4, "not a number of clicks", least=1)
    checked = Click(at, BUTTONS[BUTTONS.index(button)], count, modifier_names(held))
    return at if checked == Click(at) else checked


def _wheel(action: _Fields, viewport: Viewport) -> Wheel:
    dy, dx = (
        checked_field(action, name, MAX_NOTCHES + 1, "too many notches", least=-MAX_NOTCHES)
        for name in ("dy", "dx")
    )
    return Wheel(_point(action, viewport), dy, dx)


def _finish(action: _Fields, viewport: Viewport) -> Finish:
    answer, impossible = action["answer"], action["impossible"]
    if not isinstance(impossible, bool | np.bool_):
        raise InvalidAction(f"impossible is a {type(impossible).__name__}; use True or False")
    return Finish(None if answer is None else checked_text(answer, "answer"), bool(impossible))


_READERS: dict[int, tuple[tuple[str, ...], Callable[[_Fields, Viewport], Input]]] = {
    CLICK: (("x", "y", "button", "count", "modifiers"), _click),
    SCROLL: (("x", "y", "dy", "dx"), _wheel),
    DRAG: (("x0", "y0", "x1", "y1"), lambda a, v: Drag(_point(a, v, "0"), _point(a, v, "1"))),
    HOVER: (("x", "y"), lambda action, viewport: Hover(_point(action, viewport))),
    CHORD: (("keys",), lambda action, _: chord_name(action["keys"])),
    TYPE: (("text",), lambda action, _: Typing(checked_text(action["text"], "text"))),
    FINISH: (("answer", "impossible"), _finish),
}
"""For each type of action that the basic set lacks, its other fields and how to check them."""


def _to_input(action: object, viewport: Viewport) -> Input:
    if not isinstance(action, Mapping) or "action_type" not in action:
        raise InvalidAction(
            f"an action is a dict with an action_type, not {reprlib.repr(action)}; build one "
            "with a function such as click(x, y), scroll(x, y) or type_text(text)"
        )
    kind = checked_field(action, "action_type", FINISH + 1, "not an action type")
    if kind not in _READERS or (kind == CLICK and "key" in action):
        return BASIC.to_input(action, viewport)
    fields, read = _READERS[kind]
    if action.keys() != {"action_type", *fields}:
        plain = "; a plain click may have action_type, x, y and key=0" if kind == CLICK else ""
        raise InvalidAction(
            f"an action of type {kind} has exactly the fields action_type, {', '.join(fields)}, "
            f"not {reprlib.repr(list(action))}{plain}"
        )
    return read(action, viewport)


def _to_action(user_input: Input) -> Action:
    match user_input:
        case Click(at, button, count, modifiers):
            return click(*at, button, count, modifiers)
        case Wheel(at, dy, dx):
            return scroll(*at, dy, dx)
        case Drag(at, to):
            return drag(*at, *to)
        case Hover(at):
            return hover(*at)
        case Typing(text):
            return type_text(text)
        case Finish(answer, impossible):
            return finish(answer, impossible)
        case str():
            return chord(user_input)
    return BASIC.to_action(user_input)


class DesktopSpace(spaces.Space[Action]):
    """Exactly the actions that an environment with this viewport accepts."""

    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.viewport = viewport

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def contains(self, x: Any) -> bool:
        try:
            _to_input(x, self.viewport)
        except InvalidAction:
            return False
        return True

    def sample(self, mask: None = None, probability: None = None) -> Action:
        """A random action. One in a hundred is `finish`, so that a random episode lasts a while."""
        if mask is not None or probability is not None:
            raise ValueError("the desktop space samples with no mask; leave it out")
        rng = self.np_random

        def pick(options: Any) -> Any:
            return options[rng.integers(len(options))]

        x, y, x1, y1 = rng.integers(self.viewport * 2).tolist()
        if rng.random() < 0.01:
            return finish()
        return dict(
            pick(
                [
                    noop(),
                    click(x, y),
                    key(pick(KEYS)),
                    click(x, y, pick(BUTTONS), pick((1, 2, 3)), pick([(), *zip(MODIFIERS)])),
                    scroll(x, y, *rng.integers(-5, 6, size=2).tolist()),
                    drag(x, y, x1, y1),
                    hover(x, y),
                    chord(f"{pick(MODIFIERS)}+{pick(KEYS)}"),
                    type_text("".join(pick(CHARACTERS) for _ in range(rng.integers(1, 12)))),
                ]
            )
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DesktopSpace) and other.viewport == self.viewport

    def __hash__(self) -> int:
        return hash(self.viewport)

    def __repr__(self) -> str:
        return "DesktopSpace({}x{})".format(*self.viewport)


DESKTOP = ActionSet(
    "desktop",
    KEYS,
    DesktopSpace,
    _to_input,
    _to_action,
    prompt_lines=(
        "The mouse, the keyboard and the clipboard work as on any desktop. There is no terminal, "
        "address bar or other application.",
        "You have {steps} steps. Each action costs one, and so does typing a whole text.",
    ),
)
