"""What is inside files: text, pictures and the entries of archives."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.slides.reading import deck_of, is_deck
from pixelgym_env.tasks.office.apps.writer.document import Document
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, Seeded, dated, usual_size
from pixelgym_env.tasks.office.imagery import PICTURES, first_extension

EDITABLE = ("txt", "md")
SHEETS = ("xlsx", "csv")
_KINDS = {"folder": "Folder", "pdf": "PDF document", "docx": "Document", "xlsx": "Spreadsheet"}
_KINDS |= {"csv": "CSV table", "pptx": "Presentation", "png": "PNG image", "jpg": "JPEG image"}
_KINDS |= {"zip": "ZIP archive", "txt": "Plain text", "md": "Markdown"}


class Entry(NamedTuple):
    """A file or a folder in an archive. Its path has a slash after each folder above it."""

    path: str
    is_folder: bool
    content: Hashable
    size: int


class Archive(NamedTuple):
    """The content of a ZIP file. Its entries are in the order of their paths."""

    entries: tuple[Entry, ...]


def kind_text(file: File) -> str:
    return _KINDS.get(file.extension) or f"{file.extension.upper()} file".strip().capitalize()


def text_of(file: File) -> str | None:
    """The text of a document, a presentation or a note, and None for any other file."""
    body = file.content
    if file.is_folder or first_extension(file) in (*SHEETS, *PICTURES, "zip"):
        return None
    if is_deck(file):
        return deck_of(file).text
    if isinstance(body, Seeded):
        return _document(body)
    if isinstance(body, Document):
        return body.text
    return body if isinstance(body, str) else None


@lru_cache(maxsize=1024)
def _document(body: Seeded) -> str:
    return content.document(Dice(body.seed, body.shifted), body.title)


def is_editable(file: File) -> bool:
    is_text = text_of(file) is not None and not isinstance(file.content, Document)
    return file.extension in EDITABLE and is_text


def entries_of(file: File) -> tuple[Entry, ...] | None:
    """An archive's entries, and None for any other file."""
    body = file.content
    if isinstance(body, Archive):
        return body.entries
    if not isinstance(body, Seeded) or first_extension(file) != "zip":
        return None
    dice, found = Dice(body.seed, body.shifted), dict[str, Entry]()
    area = dice.choice(content.AREAS)
    for _ in range(dice.between(4, 9)):
        kind = dice.choice(("pdf", "pdf", "docx", "xlsx", "jpg", "png", "txt"))
        name = dated(content.file_name(dice, area, kind), file.modified)
        inner = Seeded(dice.below(2**31), name, body.shifted)
        found[name.casefold()] = Entry(name, False, inner, usual_size(kind, dice.random()))
    return tuple(found[name] for name in sorted(found))
