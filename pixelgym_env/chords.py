"""The names of keys and chords. Every common spelling is read into one canonical name.

A canonical name is the modifiers in the order of `MODIFIERS`, and then one key, joined by `+`, as
in `Ctrl+Shift+End`. A chord that types a character, such as Shift with `a`, is that character.
"""

import re
import reprlib
from collections.abc import Iterable

from pixelgym_env.actions import CHARACTERS, InvalidAction

MODIFIERS = ("Ctrl", "Alt", "Shift", "Meta")
NAMED_KEYS = (
    *("Tab", "Enter", "Backspace", "Delete", "Insert", "Escape", "Home", "End", "PageUp"),
    *("PageDown", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "CapsLock", "NumLock"),
    *("ScrollLock", "PrintScreen", "Pause", "ContextMenu", "BrowserBack", "BrowserForward"),
    *(f"F{number}" for number in range(1, 25)),
)

_LONGEST_NAME = 100
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
"""What Shift makes of each key that is not a letter, on a US keyboard."""
_OTHER_NAMES = {
    "Ctrl": "control ctl controlormeta",
    "Alt": "option opt",
    "Meta": "cmd command super win windows",
    "Enter": "return kpenter numpadenter",
    "Escape": "esc",
    "Delete": "del",
    "Insert": "ins",
    "PageUp": "pgup prior",
    "PageDown": "pgdn pgdown next",
    "ArrowLeft": "left leftarrow",
    "ArrowRight": "right rightarrow",
    "ArrowUp": "up uparrow",
    "ArrowDown": "down downarrow",
    "PrintScreen": "print prtsc prtscr prntscrn",
    "ContextMenu": "menu apps",
}
# These are xdotool's names, and then the browser's where they differ.
_CHARACTER_NAMES = {
    " ": "space spacebar", "!": "exclam", '"': "quotedbl", "#": "numbersign", "$": "dollar",
    "%": "percent", "&": "ampersand", "'": "apostrophe quote", "(": "parenleft",
    ")": "parenright", "*": "asterisk", "+": "plus", ",": "comma", "-": "minus", ".": "period",
    "/": "slash", ":": "colon", ";": "semicolon", "<": "less", "=": "equal", ">": "greater",
    "?": "question", "@": "at", "[": "bracketleft", "\\": "backslash", "]": "bracketright",
    "^": "asciicircum", "_": "underscore", "`": "grave backquote", "{": "braceleft", "|": "bar",
    "}": "braceright", "~": "asciitilde",
}  # fmt: skip
_KEYS = {
    **{name.lower(): name for name in (*MODIFIERS, *NAMED_KEYS)},
    **{
        other: name
        for name, others in (_OTHER_NAMES | _CHARACTER_NAMES).items()
        for other in others.split()
    },
}
_KEYS |= {
    other + side: name
    for other, name in _KEYS.items()
    if name in MODIFIERS
    for side in ("l", "r", "left", "right")
}


def key_name(name: object) -> str | None:
    """The canonical name of one key or modifier, or None if there is no such key."""
    if not isinstance(name, str) or len(name) > _LONGEST_NAME:
        return None
    if len(name) == 1:
        return name if name in CHARACTERS else {"\n": "Enter", "\t": "Tab"}.get(name)
    return _KEYS.get(re.sub(r"[\s_-]", "", name).lower())


def modifier_names(names: Iterable[object]) -> tuple[str, ...]:
    """The canonical names of held modifiers, in order. Raises `InvalidAction` for any other key."""
    held = set()
    for name in names:
        if (modifier := key_name(name)) not in MODIFIERS:
            raise InvalidAction(
                f"{reprlib.repr(name)} is not a modifier; use {', '.join(MODIFIERS)}"
            )
        held.add(modifier)
    return tuple(each for each in MODIFIERS if each in held)


def chord_name(keys: object) -> str:
    """The canonical name of a chord such as `ctrl+shift+end`. Raises `InvalidAction`."""
    if not isinstance(keys, str):
        raise InvalidAction(f"{reprlib.repr(keys)} is not a key; use one string, such as 'Ctrl+A'")
    *before, last = (part.strip() or part for part in re.split(r"(?<=[^+])\+", keys))
    if (key := key_name(last)) is None:
        raise InvalidAction(
            f"{reprlib.repr(last)} is not a key; use one printable ASCII character, F1 to F24, or "
            f"one of {', '.join(NAMED_KEYS[:14])}, after any of {'+, '.join(MODIFIERS)}+"
        )
    if key in MODIFIERS:
        return "+".join(modifier_names([*before, key]))
    held = modifier_names(before)
    if len(key) == 1 and held == ("Shift",):
        return _SHIFTED.get(key, key.upper())
    return "+".join((*held, key.upper() if held and len(key) == 1 else key))


def split_chord(name: str) -> tuple[tuple[str, ...], str]:
    """The modifiers and the last key of a canonical name."""
    *held, key = re.split(r"(?<=[^+])\+", name)
    return tuple(held), key
