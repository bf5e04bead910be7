"""A document as an immutable value: paragraphs, their formats, and comments.

A table is a run of paragraphs, one for each cell, row by row. An ordinary paragraph always follows
a table, so two tables never touch.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

BODY, TITLE, QUOTE, BULLET, NUMBER = "body", "title", "quote", "bullet", "number"
HEADINGS = ("heading 1", "heading 2", "heading 3")
LISTS = (BULLET, NUMBER)
SIZES = {BODY: 13, TITLE: 22, QUOTE: 13, BULLET: 13, NUMBER: 13}
SIZES |= dict(zip(HEADINGS, (18, 16, 14), strict=True))
"""The size of each style's text."""
LEVELS = 3


class Format(NamedTuple):
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    color: str = ""
    highlight: str = ""
    size: int = 0
    """With none, the text has its style's size."""
    comments: tuple[int, ...] = ()
    """The ids of the comments that are about this text."""


PLAIN = Format()


class Paragraph(NamedTuple):
    text: str = ""
    style: str = BODY
    align: str = "left"
    level: int = 0
    """How far the paragraph is indented, which in a list is the item's level."""
    columns: int = 0
    """For a table's cell, how many columns the table has."""
    runs: tuple[tuple[int, Format], ...] = ()
    """The length and the format of each run of characters. Plain text has no runs."""

    def formats(self) -> list[Format]:
        """Each character's format."""
        listed: list[Format] = []
        for length, each in self.runs or ((len(self.text), PLAIN),):
            listed += [each] * length
        return listed

    def holding(self, text: str, formats: Iterable[Format]) -> "Paragraph":
        """Equal neighbours are merged, so that equal contents are equal values."""
        runs = tuple([(len([*same]), each) for each, same in groupby(formats)])
        return self._replace(text=text, runs=() if runs == ((len(text), PLAIN),) else runs)

    def part(self, start: int, end: int | None = None) -> "Paragraph":
        return self.holding(self.text[start:end], self.formats()[start:end])

    def joined(self, *others: "Paragraph") -> "Paragraph":
        parts = (self, *others)
        formats = [each for part in parts for each in part.formats()]
        return self.holding("".join(part.text for part in parts), formats)


class Place(NamedTuple):
    """Where a caret can stand."""

    paragraph: int
    offset: int = 0


class Span(NamedTuple):
    start: Place
    end: Place

    @classmethod
    def at(cls, paragraph: int, start: int = 0, end: int | None = None) -> "Span":
        """A span within one paragraph, which is empty if it has no end."""
        return cls(Place(paragraph, start), Place(paragraph, start if end is None else end))

    @property
    def is_empty(self) -> bool:
        return self.start == self.end

    @property
    def paragraphs(self) -> range:
        """A span that ends at the start of a later paragraph leaves that paragraph out."""
        (first, _), (last, offset) = self
        return range(first, last + (offset > 0 or first == last))

    def within(self, index: int, length: int) -> tuple[int, int]:
        """The start and the end of the span's part in one of its paragraphs."""
        (first, start), (last, end) = self
        return start if index == first else 0, end if index == last else length


class Remark(NamedTuple):
    author: str
    text: str
    when: datetime


class Comment(NamedTuple):
    id: int
    remarks: tuple[Remark, ...]
    """The comment itself, and then its replies."""
    is_resolved: bool = False


class Grid(NamedTuple):
    """Where a table is among the paragraphs."""

    first: int
    rows: int
    columns: int

    @property
    def stop(self) -> int:
        return self.first + self.rows * self.columns

    def cell(self, row: int, column: int) -> int:
        return self.first + row * self.columns + column

    def row_and_column(self, paragraph: int) -> tuple[int, int]:
        return divmod(paragraph - self.first, self.columns)


@dataclass(frozen=True)
class Document:
    paragraphs: tuple[Paragraph, ...] = (Paragraph(),)
    comments: tuple[Comment, ...] = ()
    face: str = ""
    """With none, the text is in the desktop's face."""
    origin: tuple[Hashable, "Document"] | None = field(default=None, compare=False)
    """The file's content before it was a `Document`, and what that content was read as."""

    def __repr__(self) -> str:
        return f"a document of {len(self.paragraphs)} paragraphs and {self.words} words"

    def spliced(self, start: int, stop: int, paragraphs: Sequence[Paragraph]) -> "Document":
        old = self.paragraphs
        return replace(self, paragraphs=(*old[:start], *paragraphs, *old[stop:]))

    @cached_property
    def derived(self) -> dict[Hashable, Any]:
        """Keeps what is worked out from this version, such as its pages at some width."""
        return {}

    @cached_property
    def words(self) -> int:
        return len(" ".join([each.text for each in self.paragraphs]).split())

    @cached_property
    def headings(self) -> tuple[int, ...]:
        return tuple([at for at, each in enumerate(self.paragraphs) if each.style in HEADINGS])

    @cached_property
    def open_comments(self) -> frozenset[int]:
        return frozenset(each.id for each in self.comments if not each.is_resolved)

    @cached_property
    def anchors(self) -> dict[int, Span]:
        """The text that each comment is about, in order. Deleting that text keeps the comment."""
        found: dict[int, Span] = {}
        for index, paragraph in enumerate(self.paragraphs if self.comments else ()):
            at = 0
            for length, each in paragraph.runs:
                for key in each.comments:
                    start = found[key].start if key in found else Place(index, at)
                    found[key] = Span(start, Place(index, at + length))
                at += length
        return found

    @cached_property
    def text(self) -> str:
        """A line for each paragraph and each row of a table, with a dash before a list's item."""
        lines = [
            " | ".join(each.text for each in row) if row[0].columns else row[0].text
            for row in rows_of(self.paragraphs)
        ]
        marks = ["- " * (row[0].style in LISTS) for row in rows_of(self.paragraphs)]
        return "\n".join(map(str.__add__, marks, lines))

    @property
    def end(self) -> Place:
        return Place(len(self.paragraphs) - 1, len(self.paragraphs[-1].text))

    def clamped(self, place: Place) -> Place:
        if place.paragraph >= len(self.paragraphs):
            return self.end
        return min(place, Place(place.paragraph, len(self.paragraphs[place.paragraph].text)))

    def text_in(self, span: Span) -> str:
        indexes = range(span.start.paragraph, span.end.paragraph + 1)
        texts = [(at, self.paragraphs[at].text) for at in indexes]
        return "\n".join([text[slice(*span.within(at, len(text)))] for at, text in texts])

    def table_at(self, index: int) -> Grid | None:
        paragraphs, first, stop = self.paragraphs, index, index
        if not (columns := paragraphs[index].columns):
            return None
        while first and paragraphs[first - 1].columns:
            first -= 1
        while paragraphs[stop].columns:
            stop += 1
        return Grid(first, (stop - first) // columns, columns)


def rows_of(paragraphs: Sequence[Paragraph]) -> list[Sequence[Paragraph]]:
    """Each ordinary paragraph on its own, and the cells of each table's row together."""
    rows, at = [], 0
    while at < len(paragraphs):
        rows.append(row := paragraphs[at : at + (paragraphs[at].columns or 1)])
        at += len(row)
    return rows


def list_marks(paragraphs: Sequence[Paragraph]) -> dict[int, str]:
    """The label of each numbered item: `1.`, `a.` a level down, and `1)` below that."""
    marks, counts = {}, [0] * LEVELS
    for index, each in enumerate(paragraphs):
        if each.style not in LISTS:
            counts = [0] * LEVELS
            continue
        level = each.level
        count = counts[level] + 1 if each.style == NUMBER else 0
        counts[level:] = [count, *[0] * (LEVELS - level - 1)]
        if count:
            marks[index] = (f"{count}.", f"{chr(97 + (count - 1) % 26)}.", f"{count})")[level]
    return marks
