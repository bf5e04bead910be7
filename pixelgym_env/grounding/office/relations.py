"""Describing a control by where it stands: in a row, beside a label, in a dialog or a window."""

import re
from collections.abc import Iterator
from functools import partial

from pixelgym_env.grounding.office.looks import LOOKS
from pixelgym_env.grounding.office.naming import (
    FIELDS,
    ROWS,
    Description,
    clicking,
    is_wordy,
    label_of,
    labelled,
    lacks,
    namesakes,
    row_noun,
    title_of,
)
from pixelgym_env.grounding.office.sight import Line, Part, Sight, plain
from pixelgym_env.ui.page import Rect

_SETTERS = FIELDS | {"switch": "switch", "slider": "slider"}
_IN_HOLDER = {"row": "in the row for", "card": "on the card", "item": "of the item"}
_NAME = re.compile(r"[^\W\d]+ [^\W\d]+")
_NEAR = 12
"""The widest gap between two buttons of a toolbar, or between a field and a label above it."""


def by_relation(sight: Sight, part: Part) -> Iterator[Description]:
    for describe in (_in_holder, _by_label, _beside_icon, _in_pane):
        yield from describe(sight, part)


def anchors(sight: Sight, row: Part) -> list[tuple[str, str]]:
    """Each text that picks out a row, with the words for being in that row.

    The text is the row's title or a name in the row, and stands nowhere else on the screen.
    """
    noun, texts = row_noun(row), (line.text.strip() for line in row.lines if line.is_quotable)
    names = [text for text in texts if noun == "row" and text.istitle() and _NAME.fullmatch(text)]
    places = dict.fromkeys(names, "in the row with") | {title_of(row): _IN_HOLDER[noun]}
    return [
        (text, f'{place} "{text}"')
        for text, place in places.items()
        if is_wordy(text) and sight.count(text) == 1
    ]


def _alike(sight: Sight, part: Part) -> tuple[str, list[tuple[int, Rect]]] | None:
    """A phrase for a control, and the pane and place of everything else that the phrase fits."""
    if look := LOOKS.get(part.icon):
        icons = (each for each in sight.icons_like(look.alike) if each not in part.icons)
        return f"the {look.words}", [(each.pane, each.rect) for each in icons]
    if part.role == "checkbox" and not part.lines:
        boxes = (each for each in sight.with_role("checkbox") if each is not part)
        return "the checkbox", [(each.pane, each.rect) for each in boxes]
    if named := labelled(part):
        return named[1], namesakes(sight, part, named[0])
    return None


def _in_holder(sight: Sight, part: Part) -> Iterator[Description]:
    """One of several like controls, by the row, card, entry or heading that holds it."""
    holders = [e for e in sight.with_role(*ROWS, "treeitem", "columnheader") if e.holds(part)]
    holders = [each for each in holders if each.rect.contains(part.rect) and each.rect != part.rect]
    if len(holders) != 1 or part.role == "link" or not (alike := _alike(sight, part)):
        return
    (holder,), (phrase, others) = holders, alike
    if part.lines and not part.control.id:
        phrase = f'"{label_of(part)}"'
    if any(pane == holder.pane and holder.rect.holds(rect.center) for pane, rect in others):
        return
    if holder.role in ROWS:
        noun, places = row_noun(holder), anchors(sight, holder)
    else:
        noun, label = holder.role, label_of(holder)
        place = f'next to "{label}"' if noun == "treeitem" else f'in the "{label}" column heading'
        places = [(label, place)] if is_wordy(label) and len(sight.reading(label)) == 1 else []
    for text, place in places:
        wordings = clicking(f"{phrase} {place}")
        form = f"{'box' if part.role == 'checkbox' else 'button'} in {noun}"
        yield Description("relation", form, wordings, part.rect, partial(lacks, text))


def _by_label(sight: Sight, part: Part) -> Iterator[Description]:
    """A field, a switch or a slider, by its name where that is drawn at its left or above it."""
    if part.role not in _SETTERS or not is_wordy(part.name):
        return
    labels = sight.reading(part.name)
    if len(labels) != 1 or not labels[0].is_quotable or labels[0] in part.lines:
        return
    if labels[0].pane == part.pane and _is_label_of(sight, labels[0], part):
        noun, text = _SETTERS[part.role], labels[0].text.strip().rstrip(":")
        wordings = clicking(f'the {noun} for "{text}"', f'the {noun} labelled "{text}"')
        yield Description("relation", "label", wordings, part.rect, partial(lacks, text))


def _is_label_of(sight: Sight, label: Line, part: Part) -> bool:
    """Whether the label is level with the control or just above it, and with no other like it."""
    text = label.rect

    def is_level(rect: Rect) -> bool:
        return rect.y - _NEAR < text.center.y < rect.bottom + 2 and text.right <= rect.x

    def is_under(rect: Rect) -> bool:
        return -2 <= rect.y - text.bottom <= _NEAR + 2 and rect.x - _NEAR - 2 <= text.x < rect.right

    like = [each for each in sight.with_role(part.role) if each.pane == part.pane]
    under = [each for each in like if is_under(each.rect)]
    level = sorted((each for each in like if is_level(each.rect)), key=lambda each: each.rect.x)
    return {*under, *level[:1]} == {part}


def _beside_icon(sight: Sight, part: Part) -> Iterator[Description]:
    """A button with only an icon, by its neighbour's icon."""
    for other in sight.with_role("button") if part.icon else ():
        ours, theirs = part.rect, other.rect
        if (other.pane, theirs.y) != (part.pane, ours.y) or not other.is_clear:
            continue
        # A long description of the neighbour would make the sentence hard to follow.
        if not (look := LOOKS.get(other.icon)) or not look.words.endswith(" icon"):
            continue
        for side, gap in (("right", ours.x - theirs.right), ("left", theirs.x - ours.right)):
            if 0 <= gap <= _NEAR and len(sight.icons_like(look.alike)) == 1:
                wordings = clicking(f"the button just to the {side} of the {look.words}")
                is_absent = partial(_lacks_icon, look.alike)
                yield Description("relation", "beside", wordings, ours, is_absent)


def _lacks_icon(alike: str, sight: Sight) -> bool:
    return not sight.icons_like(alike)


def _in_pane(sight: Sight, part: Part) -> Iterator[Description]:
    """A control that has a twin elsewhere, by the menu, dialog or window that it is in."""
    place = _places(sight).get(part.pane)
    if not place or not (alike := _alike(sight, part)):
        return
    phrase, others = alike
    # A window's menus and dialogs could be said to be in it.
    is_window = place.endswith("window")
    owners = [app for app, _ in sight.desktop.panes]
    is_inside = (at == part.pane or (is_window and owners[at] == part.app) for at, _ in others)
    if others and not any(is_inside) and (part.lines or part.icon):
        label, look = label_of(part), LOOKS.get(part.icon)

        def is_absent(other: Sight) -> bool:
            if is_window and all(each.app != part.app for each in other.parts):
                return True
            return _lacks_icon(look.alike, other) if look else lacks(label, other)

        phrase = f'"{label}"' if part.role == "menuitem" else phrase
        yield Description("relation", "pane", clicking(f"{phrase} {place}"), part.rect, is_absent)


def _places(sight: Sight) -> dict[int, str]:
    """Words for the panes that a viewer can tell from all others."""
    apps, found = sight.desktop.task.apps, dict[int, str]()
    names = [pane.layer.name for pane in sight.panes]
    for at, name in enumerate(names):
        if name == "menu 0" and "menu 1" not in names:
            found[at] = "in the open menu"
        elif name.endswith(" dialog") and sum(" dialog" in each for each in names) == 1:
            is_modal = any(control.name == "Close dialog" for control in sight.panes[at].controls)
            found |= {at: "in the dialog"} if is_modal else {}
        elif name in apps and sum(each in apps for each in names) > 1:
            ending = plain(f"\N{EN DASH} {apps[name].title}")
            own = (line for line in sight.lines if line.pane == at and line.is_whole)
            if any(line.readings[0].endswith(ending) for line in own):
                found[at] = f"in the {apps[name].title} window"
    return found
