"""Writer's commands. Each edit is stored at once, so there is nothing to save."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.writer import editing
from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    LEVELS,
    LISTS,
    SIZES,
    Comment,
    Document,
    Format,
    Grid,
    Paragraph,
    Place,
    Remark,
    Span,
    rows_of,
)
from pixelgym_env.tasks.office.apps.writer.editing import MOST_COLUMNS, Fragment, Search
from pixelgym_env.tasks.office.apps.writer.reading import EXTENSION, document_of, documents
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, children, is_live
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store

MOST_ROWS = 50
"""Of a new table."""
LONGEST_PARAGRAPH = 10_000
MOST_PARAGRAPHS = 20_000
LONGEST_REMARK = 600
TOO_LONG = f"A paragraph holds at most {LONGEST_PARAGRAPH:,} characters. Start another one."


def refusal(file: File | None) -> str:
    """Why a file cannot be edited, or nothing if it can."""
    if not file or not file.id:
        return "This document is not on the drive. Save a copy to edit it."
    return "This document is read-only. Save a copy to edit it." * file.is_read_only


@dataclass(frozen=True)
class Edit(Command):
    app = "writer"
    file: int

    def edited(self, document: Document, store: Store) -> tuple[Document, Place | None]:
        """The new document, and where the caret goes if the edit moves it."""
        raise NotImplementedError

    def apply(self, store: Store) -> Store:
        file = store[File].get(self.file)
        if (why := refusal(file)) or not file:
            raise Refused(why)
        new = self.edited(old := document_of(file), store)[0]
        if new == old:
            return store
        if len(new.paragraphs) > MOST_PARAGRAPHS:
            raise Refused(f"A document holds at most {MOST_PARAGRAPHS:,} paragraphs.")
        if max([len(each.text) for each in new.paragraphs]) > LONGEST_PARAGRAPH:
            raise Refused(TOO_LONG)
        # A document that is back as it was has its first content, and so has not changed.
        body = new.origin[0] if new.origin and new.origin[1] == new else new
        return store.put(file._replace(content=body, modified=store.now))


@dataclass(frozen=True)
class OnSpan(Edit):
    span: Span


@dataclass(frozen=True)
class Type(OnSpan):
    """Replace the span with a text, which is empty to delete and a line break for Enter."""

    text: str
    format: Format | None = None
    """With none, the text takes the format of what it follows or replaces."""

    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        if self.text == "\n":
            return editing.broken(document, self.span)
        return editing.typed(document, self.span, self.text, self.format)


@dataclass(frozen=True)
class Cut(OnSpan):
    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        return editing.deleted(document, self.span)


@dataclass(frozen=True)
class Paste(OnSpan):
    """A comment follows its text when that is cut and pasted, and is never copied."""

    fragment: Fragment

    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        loose = {each.id for each in document.comments} - document.anchors.keys()

        def kept(old: Format) -> Format:
            return old._replace(comments=tuple(key for key in old.comments if key in loose))

        parts = (p.holding(p.text, map(kept, p.formats())) if p.runs else p for p in self.fragment)
        return editing.pasted(document, self.span, tuple(parts))


@dataclass(frozen=True)
class MoveText(OnSpan):
    """Drop the span at a place outside it."""

    to: Place

    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        fragment, target = editing.copied(document, self.span), Span(self.to, self.to)
        if self.to < self.span.start:
            return editing.pasted(editing.deleted(document, self.span)[0], target, fragment)
        both, (index, offset) = editing.pasted(document, target, fragment)
        moved = editing.deleted(both, self.span)[0]
        # What follows the caret is the same before and after the span is deleted.
        at = max(index + len(moved.paragraphs) - len(both.paragraphs), 0)
        offset += len(moved.paragraphs[at].text) - len(both.paragraphs[index].text)
        return moved, Place(at, max(offset, 0))


@dataclass(frozen=True)
class SetFormat(OnSpan):
    """Set one field of the characters' `Format`, or with no field, make them plain."""

    field: str = ""
    value: Any = None

    def changing(self, old: Format, style: str) -> Format:
        if not self.field:
            return Format(comments=old.comments)
        is_usual = self.field == "size" and self.value == SIZES[style]
        changes: dict[str, Any] = {self.field: 0 if is_usual else self.value}
        return old._replace(**changes)

    def edited(self, document: Document, store: Store) -> tuple[Document, None]:
        return editing.reformatted(document, self.span, self.changing), None


@dataclass(frozen=True)
class SetParagraphs(Edit):
    """Set the `style` or the `align` of paragraphs, or add a number to their `level`."""

    paragraphs: range
    field: Literal["style", "align", "level"]
    value: Any

    def _changed(self, old: Paragraph) -> Paragraph:
        if self.field == "align":
            return old._replace(align=self.value)
        if old.columns:
            return old
        if self.field == "level":
            return old._replace(level=max(min(old.level + self.value, LEVELS - 1), 0))
        keeps_level = self.value in LISTS or old.style == self.value == BODY
        return old._replace(style=self.value, level=old.level * keeps_level)

    def edited(self, document: Document, store: Store) -> tuple[Document, None]:
        start, stop = self.paragraphs.start, self.paragraphs.stop
        changed = [*map(self._changed, document.paragraphs[start:stop])]
        return document.spliced(start, stop, changed), None


@dataclass(frozen=True)
class ReplaceAll(Edit):
    search: Search
    text: str

    def edited(self, document: Document, store: Store) -> tuple[Document, None]:
        if not (matches := self.search.matches(document)):
            raise Refused("There is nothing to replace. Check the text and the options.")
        paragraphs = list(document.paragraphs)
        for (index, start), (_, end) in reversed(matches):
            alone = Document((paragraphs[index],))
            [paragraphs[index]] = editing.typed(alone, Span.at(0, start, end), self.text)[
                0
            ].paragraphs
            if len(paragraphs[index].text) > LONGEST_PARAGRAPH:
                raise Refused(TOO_LONG)
        return replace(document, paragraphs=tuple(paragraphs)), None


@dataclass(frozen=True)
class InsertTable(Edit):
    """The table follows a paragraph, or stands in front of it if it is empty."""

    paragraph: int
    rows: int
    columns: int

    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        old, at = document.paragraphs, self.paragraph
        if not (0 < self.rows <= MOST_ROWS and 0 < self.columns <= MOST_COLUMNS):
            raise Refused(f"Use 1 to {MOST_COLUMNS} columns and 1 to {MOST_ROWS} rows.")
        if old[at].columns:
            raise Refused("A table cannot hold another. Click outside the table first.")
        at += bool(old[at].text or (at and old[at - 1].columns))
        cells = [Paragraph(columns=self.columns)] * (self.rows * self.columns)
        cells += [Paragraph()] * (at == len(old) or old[at].columns > 0)
        return document.spliced(at, at, cells), Place(at)


@dataclass(frozen=True)
class ChangeTable(Edit):
    """Add one row or column beside a cell's, or remove those of the cells up to `last`."""

    cell: int
    how: Literal["above", "below", "left", "right", "rows", "columns", "table"]
    last: int | None = None

    def edited(self, document: Document, store: Store) -> tuple[Document, Place]:
        if not (table := document.table_at(self.cell)):
            raise Refused("Click in a table first.")
        rows, (row, column) = self._rows(document, table)
        if (columns := len(rows[0]) if rows else 0) > MOST_COLUMNS:
            raise Refused(f"A table has at most {MOST_COLUMNS} columns.")
        cells = [each._replace(columns=columns) for line in rows for each in line]
        at = min(row, len(rows) - 1) * columns + min(column, columns - 1) if cells else 0
        return document.spliced(table.first, table.stop, cells), Place(table.first + at)

    def _rows(
        self, document: Document, table: Grid
    ) -> tuple[list[list[Paragraph]], tuple[int, int]]:
        """The new rows, and the row and the column for the caret."""
        rows = [list(each) for each in rows_of(document.paragraphs[table.first : table.stop])]
        how, (row, column) = self.how, table.row_and_column(self.cell)
        bottom, right = table.row_and_column(min(self.last or self.cell, table.stop - 1))
        if how in ("above", "below"):
            at = row + (how == "below")
            return [*rows[:at], editing.blank_rows(rows[row], 1), *rows[at:]], (at, 0)
        if how in ("left", "right"):
            at = column + (how == "right")
            return [[*each[:at], Paragraph(), *each[at:]] for each in rows], (0, at)
        if how == "columns":
            left, right = sorted((column, right))
            return [each[:left] + each[right + 1 :] for each in rows], (row, left)
        return rows[:row] + rows[bottom + 1 :] if how == "rows" else [], (row, column)


def _remark(store: Store, text: str) -> Remark:
    if not 0 < len(text.strip()) <= LONGEST_REMARK:
        raise Refused(f"Write a comment of 1 to {LONGEST_REMARK} characters.")
    return Remark(store[Person][ME].name, text.strip(), store.now)


@dataclass(frozen=True)
class AddComment(OnSpan):
    text: str

    def edited(self, document: Document, store: Store) -> tuple[Document, None]:
        if not document.text_in(self.span).strip():
            raise Refused("Select the text that the comment is about.")
        key = max([0, *(each.id for each in document.comments)]) + 1
        comments = (*document.comments, Comment(key, (_remark(store, self.text),)))
        marked = editing.reformatted(
            document, self.span, lambda old, _: old._replace(comments=(*old.comments, key))
        )
        return replace(marked, comments=comments), None


@dataclass(frozen=True)
class OnComment(Edit):
    comment: int

    def changed(self, old: Comment, store: Store) -> Comment:
        """A comment that is left with no remark is removed."""
        raise NotImplementedError

    def edited(self, document: Document, store: Store) -> tuple[Document, None]:
        key = self.comment
        comments = [self.changed(c, store) if c.id == key else c for c in document.comments]
        if key in document.anchors and not all(each.remarks for each in comments):
            document = editing.reformatted(
                document,
                document.anchors[key],
                lambda old, _: old._replace(comments=tuple(k for k in old.comments if k != key)),
            )
        return replace(document, comments=tuple(c for c in comments if c.remarks)), None


@dataclass(frozen=True)
class Reply(OnComment):
    text: str

    def changed(self, old: Comment, store: Store) -> Comment:
        return old._replace(remarks=(*old.remarks, _remark(store, self.text)))


@dataclass(frozen=True)
class Resolve(OnComment):
    on: bool = True

    def changed(self, old: Comment, store: Store) -> Comment:
        return old._replace(is_resolved=self.on)


@dataclass(frozen=True)
class DeleteRemark(OnComment):
    number: int = 0
    """Deleting the first remark deletes the replies too."""

    def changed(self, old: Comment, store: Store) -> Comment:
        at = self.number
        return old._replace(remarks=old.remarks[:at] + old.remarks[at + 1 :] if at else ())


@dataclass(frozen=True)
class NewDocument(Command):
    """An empty document, or a copy of a file. A name without the extension gets it."""

    app = "writer"
    folder: int
    name: str
    original: File | None = None

    def apply(self, store: Store) -> Store:
        files, name = store[File], self.name
        if not name.strip(". ") or "/" in name or len(name) > 120:
            raise Refused("Give the document a name of up to 120 characters, without a slash.")
        if not is_live(files, self.folder):
            raise Refused("That folder is in the bin. Choose another folder.")
        name += f".{EXTENSION}" * (File(0, 0, name).extension != EXTENSION)
        if name.casefold() in (files[key].name.casefold() for key in children(files, self.folder)):
            raise Refused(f"{files[self.folder].name} already has a file named {name}.")
        model = self.original or File(0, 0, name, content=Document(), size=12_000)
        made = File(files.new_id(), self.folder, name, False, model.content, model.size, store.now)
        return store.put(made)


def stray(store: Store, dice: Dice) -> Command:
    return Type(dice.choice(documents(store)), Span.at(0), "Draft ")
