"""What the keys that move the caret and delete text do on the page."""

import re

from pixelgym_env.chords import split_chord
from pixelgym_env.tasks.office.apps.writer.commands import ChangeTable, SetParagraphs, Type
from pixelgym_env.tasks.office.apps.writer.document import BODY, LISTS, Document, Place, Span
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.apps.writer.typesetting import Pages
from pixelgym_env.ui.kit.effects import Effect, Go

_FORWARD = {"ArrowLeft": False, "ArrowUp": False, "Home": False, "PageUp": False}
_FORWARD |= {"ArrowRight": True, "ArrowDown": True, "End": True, "PageDown": True}
_WORD_AHEAD = re.compile(r"(\w+|[^\w\s]+)?\s*")
_WORD_BEHIND = re.compile(r"\s*(\w+|[^\w\s]+)?")
_TAB = "    "


def pressed(spot: Spot, pages: Pages, height: int, key: str) -> Effect | None:
    """`height` is how much of the document shows. None passes the key on to the shortcuts."""
    (held, name), route = split_chord(key), spot.route
    if "Alt" in held:
        return None
    if name in _FORWARD:
        extends, column = "Shift" in held or route.extends, None
        if name in ("ArrowUp", "ArrowDown", "PageUp", "PageDown") and "Ctrl" not in held:
            column = pages.caret(route.caret).x if route.column is None else route.column
            caret = _up_or_down(pages, route.caret, name, column, height)
        elif name in ("ArrowLeft", "ArrowRight") and not (extends or held or spot.span.is_empty):
            caret = spot.span[_FORWARD[name]]
        else:
            caret = _along(pages, route.caret, name, "Ctrl" in held)
        anchor = route.anchor if extends else caret
        return Go(route.selecting(anchor, caret, column=column, extends=route.extends))
    if name in ("Backspace", "Delete"):
        return _deleting(spot, name == "Delete", "Ctrl" in held)
    if key in ("Enter", "Shift+Enter"):
        return _entering(spot)
    return tabbing(spot, -1 if held else 1) if key in ("Tab", "Shift+Tab") else None


def _up_or_down(pages: Pages, caret: Place, name: str, x: int, height: int) -> Place:
    step = 1 if _FORWARD[name] else -1
    if name.startswith("Arrow"):
        return pages.beyond(caret, x, step)
    found = pages.place_at(x, pages.caret(caret).y + step * (height - 40))
    return found if found != caret else pages.beyond(caret, x, step)


def _along(pages: Pages, caret: Place, name: str, is_far: bool) -> Place:
    """With Ctrl, the arrows go by words and paragraphs, and Home and End by the document."""
    document, forward, (index, offset) = pages.document, _FORWARD[name], caret
    if name in ("ArrowLeft", "ArrowRight"):
        return _beside(document, caret, forward, is_far)
    if name not in ("Home", "End"):
        return document.clamped(Place(index + 1 if forward else max(index - (not offset), 0)))
    if is_far:
        return document.end if forward else Place(0)
    setting = pages.blocks[index].setting
    line = setting.lines[setting.row_of(offset)]
    return Place(index, line.end if forward else line.start)


def _beside(document: Document, caret: Place, forward: bool, by_word: bool) -> Place:
    index, offset = caret
    text = document.paragraphs[index].text
    if not (rest := text[offset:] if forward else text[:offset][::-1]):
        if forward:
            return document.clamped(Place(index + 1))
        return Place(index - 1, len(document.paragraphs[index - 1].text)) if index else caret
    word = by_word and (_WORD_AHEAD if forward else _WORD_BEHIND).match(rest)
    return Place(index, offset + (word.end() if word else 1) * (1 if forward else -1))


def _deleting(spot: Spot, forward: bool, by_word: bool) -> Effect:
    """Backspace at the start of a paragraph first takes away its bullet or its indent."""
    span, paragraph, file = spot.span, spot.paragraph, spot.file.id
    if span.is_empty and not forward and not span.start.offset:
        if paragraph.style in LISTS:
            return spot.doing(SetParagraphs(file, span.paragraphs, "style", BODY))
        if paragraph.level:
            return spot.doing(SetParagraphs(file, span.paragraphs, "level", -1))
    if span.is_empty:
        other = _beside(spot.document, span.start, forward, by_word)
        if paragraph.columns and other.paragraph != span.start.paragraph:
            return Go(spot.route)
        span = Span(*sorted((span.start, other)))
    return spot.doing(Type(file, span, ""))


def _entering(spot: Spot) -> Effect:
    """A cell holds one paragraph, so Enter goes to the cell below."""
    columns, index = spot.paragraph.columns, spot.span.start.paragraph
    if not columns or (spot.span == Span.at(0) and spot.paragraph.text):
        return spot.doing(Type(spot.file.id, spot.span, "\n"))
    table = spot.document.table_at(index)
    assert table
    below = min(index + columns, table.stop)
    return Go(
        spot.route.selecting(*spot.paragraph_at(below) if below < table.stop else (Place(below),))
    )


def tabbing(spot: Spot, step: int) -> Effect:
    """Tab goes through a table's cells and adds a row after the last, and it indents a list."""
    span, file, index = spot.span, spot.file.id, spot.span.start.paragraph
    if table := spot.document.table_at(index):
        if index + step == table.stop:
            return spot.doing(ChangeTable(file, index, "below"))
        return Go(spot.route.selecting(*spot.paragraph_at(max(index + step, table.first))))
    if spot.paragraph.style in LISTS or step < 0 or not span.start.offset:
        return spot.doing(SetParagraphs(file, span.paragraphs, "level", step))
    return spot.doing(Type(file, span, _TAB))
