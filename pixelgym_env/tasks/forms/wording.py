"""Turns a schema's names and titles into text that the screen can show."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from pixelgym_env.tasks.office.content.spelling import capital
from pixelgym_env.ui.kit.fonts import ELLIPSIS, FACES, font

BLANK = "Select" + ELLIPSIS
"""What a select shows while nothing is chosen."""
FONTS = "the fonts have only Latin, Greek and Cyrillic letters"
_WORD_BREAK = re.compile(r"[\s_.-]+|(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z0-9])(?=[A-Z][a-z]{2})")
_ACRONYMS = ("api", "iban", "id", "ip", "sku", "ssn", "uri", "url", "uuid", "vat")


@cache
def _is_drawn(character: str) -> bool:
    is_visible = character.isprintable()
    return is_visible and (
        character.isascii() or all(font(f, 13).can_draw(character) for f in FACES)
    )


def is_typable(text: str) -> bool:
    """Whether a reader can tell from the screen exactly what to type."""
    return bool(text) and text == " ".join(text.split()) and all(map(_is_drawn, text))


def shown(text: object) -> str:
    """One line without the symbols that the fonts lack. It is empty if they lack its letters."""
    line = " ".join(unicodedata.normalize("NFC", text).split()) if isinstance(text, str) else ""
    if any(each.isalnum() and not _is_drawn(each) for each in line):
        return ""
    return " ".join("".join(filter(_is_drawn, line)).split())


def words_of(name: str) -> list[str]:
    return [each for each in _WORD_BREAK.split(name) if each]


def spoken(name: str) -> str:
    """A property's name as a label: `postalCode` becomes "Postal code"."""
    words = [
        w.upper() if w.isupper() or w.lower() in _ACRONYMS else w.lower() for w in words_of(name)
    ]
    return capital(" ".join(words)) or name or "Value"


def distinct_labels(texts: Iterable[str], most: int) -> list[str]:
    """A long text loses its middle, and a repeated one gets a number."""
    labels, taken = [], {BLANK}
    for text in texts:
        if len(text) > most:
            text = text[: most - 13].rstrip() + ELLIPSIS + text[-12:].lstrip()
        label, number = text, 1
        while label in taken:
            number += 1
            label = f"{text} ({number})"
        taken.add(label)
        labels.append(label)
    return labels
