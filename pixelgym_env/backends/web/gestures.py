"""The events that a gesture must cause in the page, and what the page says that it landed on."""

from collections.abc import Mapping
from dataclasses import replace

from pixelgym_env.actions import KEYS, Click, Drag, Input, Point, Typing, Wheel
from pixelgym_env.ui.controls import Controls, open_select
from pixelgym_env.ui.hits import Hit, hit_on
from pixelgym_env.ui.page import Page
from pixelgym_env.ui.text_editing import EDITING_KEYS

_BUTTONS = {"left": 0, "middle": 1, "right": 2}
_PIECE_LENGTH = 200

SAFE_CHORDS = frozenset(
    {*KEYS, *EDITING_KEYS, *(f"Ctrl+{letter}" for letter in "BFIS")}
    | {"F2", "Ctrl+Enter", "Shift+Enter", "Shift+Backspace", "Shift+Delete", "Ctrl+Shift+Z"}
)
"""The keys and chords that reach the page, and do nothing once the page has cancelled them."""
_SAFE_MODIFIERS = ("Ctrl", "Shift")


def harmless(gesture: Input) -> Input:
    """What may be sent of an agent's own gesture, which is None for a chord that is held back.

    A browser, a window manager or an input method may act on any other chord before the page can
    cancel it. A window manager also takes a click with Alt or Meta, so those are left out.
    """
    if isinstance(gesture, Click):
        held = tuple(each for each in gesture.modifiers if each in _SAFE_MODIFIERS)
        return replace(gesture, modifiers=held)
    return None if isinstance(gesture, str) and gesture not in SAFE_CHORDS else gesture


def pieces(gesture: Input, splits_clicks: bool) -> list[Input]:
    """The parts of a gesture that are sent and acknowledged one at a time.

    A long text would outlast the wait for an answer. Characters beyond ASCII are left out, because
    the keyboard has no keys for them; the host holds the text, and so still shows them.
    """
    if splits_clicks and isinstance(gesture, Click):
        return [replace(gesture, count=1)] * gesture.count
    if not isinstance(gesture, Typing):
        return [gesture]
    text = "".join(filter(str.isascii, gesture.text))
    return [Typing(text[at : at + _PIECE_LENGTH]) for at in range(0, len(text) or 1, _PIECE_LENGTH)]


def keys_of(text: str) -> list[str]:
    return [{"\n": "Enter", "\t": "Tab"}.get(character, character) for character in text]


def expected_events(gesture: Input) -> list[str]:
    """The events of one gesture, as `events.js` names them. Moving the pointer has none."""
    match gesture:
        case Point():
            return _press(gesture, gesture)
        case Click(at, button, count, modifiers):
            return _press(at, at, button, *modifiers) * count
        case Drag(at, to):
            return _press(at, to)
        case Wheel((x, y), dy, dx):
            turns = (("dy", dy), ("dx", dx))
            return [
                f"wheel {x} {y} {axis} {n // abs(n)}" for axis, n in turns for _ in range(abs(n))
            ]
        case Typing(text):
            return keys_of(text)
    return [gesture] if isinstance(gesture, str) else []


def _press(down: Point, up: Point, button: str = "left", *held: str) -> list[str]:
    places = {"mousedown": down, "mouseup": up}
    return [" ".join(map(str, (name, _BUTTONS[button], *at, *held))) for name, at in places.items()]


def hit_from(found: Mapping[str, int] | None, page: Page, controls: Controls) -> Hit | None:
    """The hit for an element that the browser found. An open menu's parts are of no page item."""
    if found is None:
        return None
    if select := open_select(page, controls):
        return Hit(select, found.get("option"), found.get("scroll"))
    return hit_on(page, page.items[found["item"]], found.get("option"))
