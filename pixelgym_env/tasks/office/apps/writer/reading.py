"""Reading a file of the drive as a document. Other applications may import this module."""

from collections.abc import Hashable
from functools import lru_cache

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    BULLET,
    HEADINGS,
    TITLE,
    Document,
    Paragraph,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, Seeded, is_live
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.selection import Keys

EXTENSION = "docx"


def is_document(file: File) -> bool:
    """Giving a workbook or a picture the extension does not make it a document."""
    body = file.content
    if isinstance(body, Seeded):
        was_text = body.title.rpartition(".")[2] in ("", EXTENSION, "txt", "md")
        return was_text and file.extension == EXTENSION
    return isinstance(body, Document | str) and file.extension == EXTENSION


def document_of(file: File) -> Document:
    """Seeded content is generated. In a text, a dash marks a list's item, and the line before a
    list is its heading."""
    return file.content if isinstance(file.content, Document) else _made_from(file.content)


@lru_cache(maxsize=64)
def _made_from(body: Hashable) -> Document:
    paragraphs, text = [], body if isinstance(body, str) else ""
    if isinstance(body, Seeded):
        text = content.document(Dice(body.seed, body.shifted), body.title)
        paragraphs.append(Paragraph(body.title.rpartition(".")[0].replace("_", " "), TITLE))
    lines = text.split("\n")
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if line.startswith("- "):
            paragraphs.append(Paragraph(line[2:], BULLET))
        else:
            paragraphs.append(Paragraph(line, HEADINGS[1] if following.startswith("- ") else BODY))
    return Document(tuple(paragraphs), origin=(body, Document(tuple(paragraphs))))


def documents(store: Store) -> Keys:
    """Every document that is not in the bin, the latest first."""
    return store[File].query(_documents, "parent name is_binned modified")


def _documents(files: Table[File]) -> Keys:
    named = [file for file in files if file.name[-4:].lower() == EXTENSION]
    found = [file for file in named if is_document(file) and is_live(files, file.id)]
    return Keys(file.id for file in sorted(found, key=lambda file: file.modified, reverse=True))
