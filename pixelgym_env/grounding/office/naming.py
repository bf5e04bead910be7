"""Describing a control by itself: by its text, by its icon or by what it is for."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from pixelgym_env.grounding.office.looks import LOOKS
from pixelgym_env.grounding.office.purposes import PURPOSES, Purpose
from pixelgym_env.grounding.office.sight import Part, Sight, plain
from pixelgym_env.ui.page import Rect

_LABELLED = {
    "button": "button",
    "menubutton": "menu",
    "menuitem": "menu item",
    "tab": "tab",
    "treeitem": "entry",
    "link": "link",
    "checkbox": "checkbox",
    "radio": "option",
    "option": "option",
    "switch": "switch",
    "columnheader": "column heading",
}
FIELDS = {"textbox": "text box", "select": "drop-down list"}
ROWS = ("row", "listitem")
_CONTENT = (*ROWS, "link", "shape", "columnheader")
"""The roles whose names are content, and say nothing of what a click does."""
_LONGEST = 60


class Description(NamedTuple):
    kind: str
    form: str
    """Descriptions of one form are worded alike."""
    wordings: tuple[str, ...]
    rect: Rect
    is_absent: Callable[[Sight], bool]
    """Whether nothing on another screen could be what the words mean."""


def clicking(*phrases: str) -> tuple[str, ...]:
    return tuple(f"Click {phrase}." for phrase in phrases)


def is_wordy(text: str) -> bool:
    """Whether a text makes a natural name, as a bare number or a person's initials do not."""
    letters = sum(map(str.isalpha, text))
    is_code = len(text) > 4 and text[0] == "#"
    is_initials = len(text) < 3 and text.isupper() and text != "OK"
    return (letters > 1 or is_code) and not is_initials and len(text) <= _LONGEST


def lacks(text: str, sight: Sight) -> bool:
    """Whether no text and no control's name on a screen comes close to this text."""
    wanted = plain(text)
    if sight.count(text) or sight.reading(text):
        return False
    words = set(re.findall(r"\w+", wanted))
    stem = wanted.removesuffix("s")
    known = [each.rivals for (_, name), each in PURPOSES.items() if plain(name) == wanted]
    for name in {*(plain(p.name) for p in sight.parts), *(e.readings[0] for e in sight.lines)}:
        is_close = stem in name or 3 * len(words & set(re.findall(r"\w+", name))) >= 2 * len(words)
        if is_close or any(re.search(rivals, name) for rivals in known):
            return False
    return True


def label_of(part: Part) -> str:
    """The control's name if it is drawn whole, or else its only line, or else ""."""
    texts = [line.text.strip() for line in part.lines if line.is_whole]
    if part.name in texts and '"' not in part.name:
        return part.name
    return texts[0] if len(part.lines) == 1 and part.lines[0].is_quotable else ""


def title_of(part: Part) -> str:
    """The name of a row, a card or an event, which may be wrapped, if it shows whole."""
    shown = " ".join(line.text.strip() if line.is_quotable else "\0" for line in part.lines)
    names = [part.name, part.name.split(", ")[0]]
    names += [part.name.partition(" ")[2]] if part.app == "board" else []
    return next((name for name in names if f" {name} " in f" {shown} "), "")


def row_noun(row: Part) -> str:
    if row.rect.w > 4 * row.rect.h and row.rect.w > 300:
        return "row"
    return "card" if row.app == "board" else "item"


def namesakes(sight: Sight, part: Part, label: str) -> list[tuple[int, Rect]]:
    """The pane and place of everything else that shows this label, or is an icon of that name."""
    lines = [line for line in sight.reading(label) if line not in part.lines]
    wanted = plain(label)
    tools = [
        each
        for each in sight.with_role("button")
        if not each.lines and f"{plain(each.name)} ".startswith(f"{wanted} ")
    ]
    return [(e.pane, e.rect) for e in lines] + [(e.pane, e.rect) for e in tools]


def labelled(part: Part) -> tuple[str, str] | None:
    """The label of a control that has a short one, and a phrase for the control."""
    label = label_of(part)
    if part.role not in _LABELLED or _is_event(part) or not is_wordy(label):
        return None
    # A button that shows a value, such as a date or the formula bar's text, has no label.
    if part.role == "button" and plain(label) not in plain(part.name):
        return None
    return label, f'the "{label}" {_LABELLED[part.role]}'


def _is_event(part: Part) -> bool:
    return (part.app, part.role) == ("calendar", "button") and part.control.tip == part.name != ""


def by_text(sight: Sight, part: Part) -> Iterator[Description]:
    def described(form: str, text: str, *phrases: str) -> Description:
        return Description("text", form, clicking(*phrases), part.rect, partial(lacks, text))

    if part.role in ("row", "link", "shape") or (_is_event(part) and part.lines):
        title = title_of(part)
        if is_wordy(title) and sight.count(title) == 1:
            nouns = {"link": "link", "shape": "text", "button": "event"}
            noun = nouns.get(part.role) or row_noun(part)
            phrase = {"row": f'the row for "{title}"', "link": f'"{title}"'}.get(noun)
            yield described(noun, title, phrase or f'the {noun} "{title}"')
    elif part.role in FIELDS:
        text = label_of(part)
        if is_wordy(text) and not namesakes(sight, part, text):
            yield described(part.role, text, f'the {FIELDS[part.role]} that shows "{text}"')
    elif (named := labelled(part)) and not namesakes(sight, part, named[0]):
        label, phrase = named
        # Tags and the steps of a path are buttons, but do not look it.
        is_button_like = part.role != "button" or part.control.id
        yield described(part.role, label, *[phrase] * 2 * bool(is_button_like), f'"{label}"')


def by_icon(sight: Sight, part: Part) -> Iterator[Description]:
    if (look := LOOKS.get(part.icon)) and len(sight.icons_like(look.alike)) == 1:
        wordings = clicking(f"the {look.words}")
        yield Description(
            "icon", "icon", wordings, part.rect, lambda s: not s.icons_like(look.alike)
        )


def by_function(sight: Sight, part: Part) -> Iterator[Description]:
    purpose = _purpose_of(sight, part)
    if purpose and _serving(purpose, sight) == [part] and not _has_double(sight, part):
        words = purpose.words
        wordings = f"{words[0].upper()}{words[1:]}.", f"Click the control that lets you {words}."
        yield Description("function", "function", wordings, part.rect, partial(_cannot, purpose))


def _has_double(sight: Sight, part: Part) -> bool:
    """Whether another control of the application does exactly the same, under whatever name."""
    others = (each for each in sight.parts if each is not part and each.app == part.app)
    return part.effect is not None and any(each.effect == part.effect for each in others)


def _purpose_of(sight: Sight, part: Part) -> Purpose | None:
    name = "Volume" if not part.app and part.name.startswith("Volume ") else part.name
    if part.role in _CONTENT:
        return None
    if not part.app and name.lower() in sight.desktop.windows:
        return None
    # The files application restores files, and the window's own button has only an icon.
    if name == "Restore" and part.icon != "copy":
        return None
    return PURPOSES.get((part.app or "desktop", name)) or PURPOSES.get(("any", name))


def _serving(purpose: Purpose, sight: Sight) -> list[Part]:
    """The controls that might seem to serve a purpose, by their names or their labels."""
    is_rival = re.compile(purpose.rivals, re.MULTILINE).search
    return [part for part, names in _names(sight) if is_rival(names)]


@lru_cache(maxsize=2)
def _names(sight: Sight) -> list[tuple[Part, str]]:
    parts = (each for each in sight.parts if each.role not in (*ROWS, "menubutton"))
    return [(each, f"{plain(each.name)}\n{plain(label_of(each))}") for each in parts]


def _cannot(purpose: Purpose, sight: Sight) -> bool:
    """An application's purposes may be served in ways that no pattern foresees, so they count as
    absent only where none of its windows shows."""
    apps = {app for (app, _), each in PURPOSES.items() if each.words == purpose.words}
    is_open = any(part.app in apps for part in sight.parts)
    is_mentioned = any(re.search(purpose.rivals, line.readings[0]) for line in sight.lines)
    return not (is_open or is_mentioned or _serving(purpose, sight))
