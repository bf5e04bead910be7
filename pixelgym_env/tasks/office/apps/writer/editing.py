"""Edits of a document's text, as pure functions. Each also returns where the caret ends."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    LISTS,
    PLAIN,
    Document,
    Format,
    Paragraph,
    Place,
    Span,
    rows_of,
)

MOST_COLUMNS = 8
Fragment: TypeAlias = tuple[Paragraph, ...]
"""What is copied. Its first and last paragraphs may be parts."""


class Search(NamedTuple):
    text: str = ""
    matches_case: bool = False
    whole_words: bool = False

    def matches(self, document: Document) -> list[Span]:
        if document.derived.get("search", (None,))[0] != self:
            pattern = re.escape(self.text)
            pattern = rf"(?<!\w){pattern}(?!\w)" if self.whole_words else pattern
            find = re.compile(pattern, 0 if self.matches_case else re.IGNORECASE).finditer
            paragraphs = enumerate(document.paragraphs if self.text else ())
            spans = [Span.at(at, *found.span()) for at, p in paragraphs for found in find(p.text)]
            document.derived["search"] = self, spans
        matches: list[Span] = document.derived["search"][1]
        return matches


def format_at(document: Document, span: Span) -> Format:
    """The format that typing takes: that of the first selected character, or else of the one
    before the caret. Typing at the edge of a comment's text does not extend the comment."""
    index, offset = span.start
    if not (paragraph := document.paragraphs[index]).runs:
        return PLAIN
    formats = paragraph.formats()
    if not span.is_empty and offset < len(formats):
        return formats[offset]
    found = formats[max(offset - 1, 0)]
    following = formats[offset].comments if 0 < offset < len(formats) else ()
    return found._replace(comments=tuple(key for key in found.comments if key in following))


def deleted(document: Document, span: Span) -> tuple[Document, Place]:
    """Cells are emptied and never merged. A table that lies wholly inside the span goes."""
    (first, start), (last, end), old = span.start, span.end, document.paragraphs
    if span.is_empty:
        return document, span.start
    head, tail = old[first].part(0, start), old[last].part(end)
    if first == last or not (head.columns or tail.columns):
        is_tails = not start and first < last and (tail.text or not end)
        merged = tail if is_tails else head.joined(tail)
        return document.spliced(first, last + 1, [merged]), span.start
    above, below = document.table_at(first), document.table_at(last)
    kept = [head]
    if above:
        kept += [each.part(0, 0) for each in old[first + 1 : min(above.stop, last)]]
    if below and below != above:
        kept += [Paragraph()] * bool(above) + [each.part(0, 0) for each in old[below.first : last]]
        if not above and not start and not (first and old[first - 1].columns):
            del kept[0]
    is_spare = not below and not tail.text and last + 1 < len(old) and not old[last + 1].columns
    return document.spliced(first, last + 1, kept + [tail] * (not is_spare)), span.start


def without_break(document: Document, span: Span) -> Span:
    """The span without a paragraph's end that closes it, which typing over the span keeps."""
    last = span.paragraphs[-1]
    return Span(span.start, min(span.end, Place(last, len(document.paragraphs[last].text))))


def typed(
    document: Document, span: Span, text: str, chosen: Format | None = None
) -> tuple[Document, Place]:
    """Replace a span with a text that holds no line break."""
    chosen = chosen or format_at(document, span)
    span = without_break(document, span) if text and not span.start.offset else span
    document, (index, offset) = deleted(document, span)
    old = document.paragraphs[index]
    whole = old.text[:offset] + text + old.text[offset:]
    if old.runs or chosen != PLAIN:
        formats = old.formats()
        new = old.holding(whole, formats[:offset] + [chosen] * len(text) + formats[offset:])
    else:
        new = old._replace(text=whole)
    return document.spliced(index, index + 1, [new]), Place(index, offset + len(text))


def broken(document: Document, span: Span) -> tuple[Document, Place]:
    """What Enter does. A list goes on until an item is left empty, and other styles do not."""
    document, (index, offset) = deleted(document, span)
    old = document.paragraphs[index]
    if old.columns:
        # A table at the very top would otherwise leave no way to write above it.
        return document.spliced(0, 0, [Paragraph()] * (not index)), Place(index)
    if old.style in LISTS and not old.text:
        new = old._replace(level=old.level - 1) if old.level else Paragraph()
        return document.spliced(index, index + 1, [new]), Place(index)
    head, tail = old.part(0, offset), old.part(offset)
    if not tail.text and old.style not in (BODY, *LISTS):
        tail = Paragraph()
    return document.spliced(index, index + 1, [head, tail]), Place(index + 1)


def reformatted(
    document: Document, span: Span, change: Callable[[Format, str], Format]
) -> Document:
    """`change` gets each character's format, and its paragraph's style."""
    changed = []
    for index in span.paragraphs:
        old = document.paragraphs[index]
        formats, part = old.formats(), slice(*span.within(index, len(old.text)))
        new = {each: change(each, old.style) for each in dict.fromkeys(formats[part])}
        formats[part] = map(new.__getitem__, formats[part])
        changed.append(old.holding(old.text, formats))
    return document.spliced(span.paragraphs.start, span.paragraphs.stop, changed)


def copied(document: Document, span: Span) -> Fragment:
    """Cells stay cells if they make whole rows, or lie in one row."""
    first, last = span.start.paragraph, span.end.paragraph
    parts = []
    for index in range(first, last + 1):
        old = document.paragraphs[index]
        parts.append(old.part(*span.within(index, len(old.text))))
    above, below = document.table_at(first), document.table_at(last)
    if below and not above and span.end == Place(below.first):
        return (*parts[:-1], Paragraph())
    if above and above.row_and_column(first)[0] == above.row_and_column(last)[0]:
        return tuple(each._replace(columns=len(parts) * (first < last)) for each in parts)
    if (above and above.row_and_column(first)[1]) or (below and below.row_and_column(last + 1)[1]):
        return tuple(each._replace(columns=0) for each in parts)
    return tuple(parts)


def fragment_text(fragment: Fragment) -> str:
    """Tabs separate cells, as they do in what Sheets copies."""
    return "\n".join("\t".join(each.text for each in row) for row in rows_of(fragment))


def fragment_of(text: str, chosen: Format = PLAIN) -> Fragment:
    """Lines that all hold the same number of tabs make a table."""
    rows = [line.split("\t") for line in text.removesuffix("\n").split("\n")]
    if {*map(len, rows)} == {columns := len(rows[0])} and 1 < columns <= MOST_COLUMNS:
        return tuple(Paragraph(cell, columns=columns) for row in rows for cell in row)
    lines = (" ".join(row) for row in rows)
    return tuple(Paragraph().holding(line, [chosen] * len(line)) for line in lines)


def pasted(document: Document, span: Span, fragment: Fragment) -> tuple[Document, Place]:
    """A whole paragraph brings its style along. In a table, several paragraphs fill cells."""
    span = without_break(document, span) if len(fragment) == 1 and not span.start.offset else span
    document, (index, offset) = deleted(document, span)
    old = document.paragraphs[index]
    if old.columns and len(fragment) == 2 and not (fragment[1].text or fragment[1].columns):
        fragment = fragment[:1]
    head, tail, parts = old.part(0, offset), old.part(offset), list(fragment)
    if len(parts) == 1:
        new = head.joined(parts[0], tail)
        return document.spliced(index, index + 1, [new]), Place(index, offset + len(parts[0].text))
    if old.columns:
        return _filled(document, index, fragment)
    if not parts[0].columns:
        parts[0] = head.joined(parts[0]) if offset else parts[0]
    elif offset or (index and document.paragraphs[index - 1].columns):
        parts.insert(0, head)
    last = Paragraph() if parts[-1].columns else parts.pop()
    model = last if last.text and not tail.text else tail
    parts.append(model.part(0, 0).joined(last, tail))
    return document.spliced(index, index + 1, parts), Place(index + len(parts) - 1, len(last.text))


def _filled(document: Document, index: int, fragment: Fragment) -> tuple[Document, Place]:
    """The table gains rows if it needs them. What lies beyond its last column is left out."""
    table, rows = document.table_at(index), rows_of(fragment)
    assert table
    (top, left), cells = (
        table.row_and_column(index),
        [*document.paragraphs[table.first : table.stop]],
    )
    cells += blank_rows(cells[-table.columns :], top + len(rows) - table.rows)
    for row, line in enumerate(rows, top):
        for column, new in zip(range(left, table.columns), line, strict=False):
            at = row * table.columns + column
            cells[at], index = cells[at].holding(new.text, new.formats()), table.first + at
    document = document.spliced(table.first, table.stop, cells)
    return document, Place(index, len(document.paragraphs[index].text))


def blank_rows(model: Sequence[Paragraph], count: int) -> list[Paragraph]:
    """Empty rows whose cells are aligned as those of a row are."""
    return [Paragraph(align=each.align, columns=each.columns) for each in model] * count
