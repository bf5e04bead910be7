"""Planting documents, and the facts that the oracle reads in them. Any family may use this.

page = Manuscript("Travel policy")
page.heading("Limits")
rule = page.paragraph("A hotel may cost up to $180 a night.")
rates = page.table([("Grade", "Limit"), ("A", "$90")])
store, file = plant(store, page, DOCUMENTS, "Travel policy.docx")
goals = [see(file, rule, "$180"), see(file, rates.cell(1, 1))]
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    BULLET,
    HEADINGS,
    TITLE,
    Comment,
    Document,
    Grid,
    Paragraph,
    Remark,
    Span,
)
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.apps.writer.route import Reading
from pixelgym_env.tasks.office.content.phrases import SEEDS, phrases
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.templates.writer import prose


class Manuscript:
    """A document that is written from the top down. Each method returns where its part is."""

    def __init__(self, title: str, face: str = "") -> None:
        self.paragraphs, self.face = [Paragraph(title, TITLE)], face
        self.comments: list[Comment] = []

    def paragraph(self, text: str, style: str = BODY, level: int = 0) -> int:
        self.paragraphs.append(Paragraph(text, style, level=level))
        return len(self.paragraphs) - 1

    def heading(self, text: str, rank: int = 1) -> int:
        return self.paragraph(text, HEADINGS[rank - 1])

    def items(self, texts: Iterable[str], style: str = BULLET) -> list[int]:
        return [self.paragraph(text, style) for text in texts]

    def table(self, rows: Sequence[Sequence[str]]) -> Grid:
        """The first row is the header. Every row has as many cells as the first."""
        if self.paragraphs[-1].columns:
            self.paragraph("")
        table = Grid(len(self.paragraphs), len(rows), len(rows[0]))
        self.paragraphs += [Paragraph(cell, columns=table.columns) for row in rows for cell in row]
        return table

    def section(self, dice: Dice, heading: str) -> list[int]:
        """One of `prose.SECTIONS`, with two paragraphs that hold no rule. Returns those two."""
        sentences = filled(dice, prose.SECTIONS[heading])
        self.heading(heading)
        return [self.paragraph(" ".join(part)) for part in (sentences[:3], sentences[3:])]

    def span(self, index: int, text: str = "") -> Span:
        """The first place of a text in a paragraph, or else the whole paragraph."""
        whole = self.paragraphs[index].text
        start = whole.index(text)
        return Span.at(index, start, start + len(text or whole))

    def mark(self, span: Span, **fields: Any) -> None:
        """Set fields of the `Format` of a span that lies in one paragraph."""
        (index, start), (_, end) = span
        formats = (old := self.paragraphs[index]).formats()
        formats[start:end] = [each._replace(**fields) for each in formats[start:end]]
        self.paragraphs[index] = old.holding(old.text, formats)

    def comment(self, span: Span, *remarks: Remark, is_resolved: bool = False) -> int:
        """A comment and its replies, on a span that has no other. Returns the comment's id."""
        self.comments.append(Comment(key := len(self.comments) + 1, remarks, is_resolved))
        self.mark(span, comments=(key,))
        return key

    def document(self) -> Document:
        end = [Paragraph()] * bool(self.paragraphs[-1].columns)
        return Document((*self.paragraphs, *end), tuple(self.comments), self.face)


def filled(dice: Dice, lines: str, count: int | None = None) -> list[str]:
    """All the lines of a grammar in order, or some of them in a random order."""
    seed, options = dice.below(SEEDS), phrases(lines, dice.shifted)
    return [each(seed) for each in (options if count is None else dice.sample(options, count))]


def plant(
    store: Store, page: Manuscript, folder: int, name: str, modified: datetime | None = None
) -> tuple[Store, File]:
    """Put a document on the drive, under a name that ends in .docx."""
    size, key = 14_000 + 190 * len(page.paragraphs), store[File].new_id()
    file = File(key, folder, name, False, page.document(), size, modified or store.now)
    return store.put(file), file


def see(file: File, paragraph: int, text: str = "") -> See:
    """The goal of reading a text in a paragraph or a cell, or else all of it, in Writer."""
    whole = document_of(file).paragraphs[paragraph].text
    return See("writer", Reading(file.id, "paragraph", paragraph), text or whole)


def see_comment(file: File, comment: int, text: str) -> See:
    """The goal of reading a text in a comment or one of its replies, or an author's name."""
    return See("writer", Reading(file.id, "comment", comment), text)
