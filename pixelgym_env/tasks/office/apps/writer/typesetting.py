"""Breaking paragraphs into lines, and a document into pages. Places are in pixels.

A paragraph is set once for each width, so an edit sets only the paragraphs that it changes.
"""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    HEADINGS,
    LISTS,
    PLAIN,
    QUOTE,
    SIZES,
    TITLE,
    Document,
    Format,
    Paragraph,
    Place,
    list_marks,
)
from pixelgym_env.ui.kit.fonts import Font, font, line_height
from pixelgym_env.ui.page import Rect

PAGE_HEIGHT, PAGE_GAP, MARGIN = 860, 14, 44
CELL_PADDING = 7, 4
_INDENT = 24
_MOST_WIDTHS = 2
_SPACE = {BODY: (0, 8), TITLE: (0, 12), QUOTE: (2, 10)} | dict.fromkeys(LISTS, (0, 3))
_SPACE |= dict(zip(HEADINGS, ((10, 5), (6, 4), (4, 3)), strict=True))
"""The room above and below a paragraph of each style."""


class Piece(NamedTuple):
    """Text of one format on one line."""

    x: int
    w: int
    text: str
    font: Font
    format: Format


class Line(NamedTuple):
    start: int
    end: int
    x: int
    y: int
    h: int
    pieces: tuple[Piece, ...]


class Setting(NamedTuple):
    """A paragraph's lines, from its own top left."""

    lines: tuple[Line, ...]
    edges: Sequence[int]
    """Where each character would start if the paragraph were one line."""
    height: int

    def row_of(self, offset: int) -> int:
        return bisect_right(self.lines, offset, key=lambda line: line.start) - 1

    def x_of(self, line: Line, offset: int) -> int:
        return line.x + self.edges[max(min(offset, line.end), line.start)] - self.edges[line.start]

    def offset_at(self, x: int, y: int) -> int:
        line = self.lines[max(bisect_right(self.lines, y, key=lambda each: each.y) - 1, 0)]
        edges, x = self.edges, x - line.x + self.edges[line.start]
        at = max(bisect_right(edges, x, line.start, line.end + 1) - 1, line.start)
        return at + (at < line.end and edges[at + 1] - x < x - edges[at])


@lru_cache(maxsize=512)
def setting_of(paragraph: Paragraph, room: int, face: str, is_header: bool) -> Setting:
    text, style = paragraph.text, paragraph.style
    is_bold, size = is_header or style == TITLE or style in HEADINGS, SIZES[style]
    runs, at, edges = [], 0, [0]
    for length, each in paragraph.runs or ((len(text), PLAIN),):
        own = font(face, each.size or size, is_bold or each.bold, each.italic != (style == QUOTE))
        widths = own.edges(text[at : at + length])
        edges += [edges[-1] + edge for edge in widths[1:]] if at else widths[1:]
        runs.append((at, at + length, own, each))
        at += length
    breaks, align = _breaks(text, edges, room), paragraph.align
    if align == "justify":
        edges = _justified(text, edges, breaks[:-1], room)
    lines, y = [], 0
    for start, end in breaks:
        spare, pieces, h = max(room - edges[end] + edges[start], 0), [], 0
        x = spare if align == "right" else spare // 2 if align == "center" else 0
        for a, b, own, each in runs:
            if (a := max(a, start)) < (b := min(b, end)):
                h = max(h, own.height)
                gaps = (
                    [i for i in range(a + 1, b) if text[i - 1] == " "] if align == "justify" else ()
                )
                for c, d in pairwise((a, *gaps, b)):
                    left = x + edges[c] - edges[start]
                    pieces.append(Piece(left, edges[d] - edges[c], text[c:d], own, each))
        lines.append(Line(start, end, x, y, h := (h or line_height(size)) + 2, tuple(pieces)))
        y += h
    return Setting(tuple(lines), array("i", edges), y)


def _breaks(text: str, edges: list[int], room: int) -> list[tuple[int, int]]:
    """The start and the end of each line. The space at which a line breaks is on neither."""
    lines, start = [], 0
    while edges[-1] - edges[start] > room and start < len(text) - 1:
        end = max(bisect_right(edges, edges[start] + room) - 1, start + 1)
        space = text.rfind(" ", start, end + 1)
        lines.append((start, space if space > start else end))
        start = space + 1 if space > start else end
    return [*lines, (start, len(text))]


def _justified(text: str, edges: list[int], lines: list[tuple[int, int]], room: int) -> list[int]:
    widths = [b - a for a, b in pairwise(edges)]
    for start, end in lines:
        spaces = [at for at in range(start, end) if text[at] == " "]
        for count, at in enumerate(spaces):
            widths[at] += (room - edges[end] + edges[start] + count) // len(spaces)
    return list(accumulate(widths, initial=0))


class Block(NamedTuple):
    """A paragraph on its page. A cell is as high as its row."""

    x: int
    y: int
    w: int
    h: int
    setting: Setting
    is_header: bool = False

    def caret(self, offset: int) -> Rect:
        line = self.setting.lines[self.setting.row_of(offset)]
        return Rect(self.x + self.setting.x_of(line, offset), self.y + line.y, 1, line.h)


class Pages:
    """A document's blocks, from the top left of its first page. No paragraph or row is split."""

    def __init__(self, document: Document, width: int, face: str) -> None:
        self.document, self.width, self.face = document, width, face
        self.blocks: list[Block] = []
        self.tops = [0]
        """Where each page starts, and then where one more would."""
        self.marks = list_marks(document.paragraphs)
        self._margin = max(min(width // 11, 60), 20)
        paragraphs, at, y, was_list = document.paragraphs, 0, MARGIN, False
        while at < len(paragraphs):
            paragraph = paragraphs[at]
            above, below = _SPACE[paragraph.style]
            if paragraph.columns:
                above, below = CELL_PADDING[1], CELL_PADDING[1] + 1
                above += 6 * (not at or not paragraphs[at - 1].columns)
                below += 10 * (not paragraphs[at + paragraph.columns].columns)
            y += above + 5 * (was_list and paragraph.style not in LISTS)
            row, was_list = self._row(at, y), paragraph.style in LISTS
            # A heading keeps some room below it, so that it does not end a page.
            needed = row[0].h + 70 * (paragraph.style in HEADINGS)
            if at and y + needed > self.tops[-1] + PAGE_HEIGHT - MARGIN:
                self._turn(y)
                row = self._row(at, y := self.tops[-1] + MARGIN)
            self.blocks += row
            at, y = at + len(row), y + row[0].h + below
        self._turn(y)

    @classmethod
    def of(cls, document: Document, width: int, face: str) -> "Pages":
        kept: dict[tuple[int, str], Pages] = document.derived.setdefault("pages", {})
        if (key := (width, document.face or face)) not in kept:
            for stale in [*kept][:-_MOST_WIDTHS]:
                del kept[stale]
            kept[key] = cls(document, *key)
        return kept[key]

    def _turn(self, y: int) -> None:
        """A paragraph that is longer than a page makes its page longer."""
        self.tops.append(max(self.tops[-1] + PAGE_HEIGHT, y + MARGIN - 24) + PAGE_GAP)

    def _row(self, at: int, y: int) -> list[Block]:
        paragraphs, x = self.document.paragraphs, self._margin
        paragraph, room = paragraphs[at], self.width - 2 * x
        if not (columns := paragraph.columns):
            indent = _INDENT * (paragraph.level + (paragraph.style in (QUOTE, *LISTS)))
            setting = setting_of(paragraph, room - indent, self.face, False)
            return [Block(x + indent, y, room - indent, setting.height, setting)]
        is_header, step, pad = (
            not at or not paragraphs[at - 1].columns,
            room // columns,
            CELL_PADDING[0],
        )
        w = max(step - 2 * pad, 8)
        settings = [
            setting_of(each, w, self.face, is_header) for each in paragraphs[at : at + columns]
        ]
        h = max([each.height for each in settings])
        return [Block(x + n * step + pad, y, w, h, s, is_header) for n, s in enumerate(settings)]

    def page_of(self, y: int) -> int:
        return max(min(bisect_right(self.tops, y), len(self.tops) - 1) - 1, 0)

    def index_at(self, y: int) -> int:
        """The last paragraph that starts at or above a height, or else the first."""
        return max(bisect_right(self.blocks, y, key=lambda block: block.y) - 1, 0)

    def place_at(self, x: int, y: int) -> Place:
        blocks, index = self.blocks, self.index_at(y + CELL_PADDING[1])
        while (
            index
            and blocks[index - 1].y == blocks[index].y
            and x < blocks[index].x - CELL_PADDING[0]
        ):
            index -= 1
        block = blocks[index]
        return Place(index, block.setting.offset_at(x - block.x, y - block.y))

    def caret(self, place: Place) -> Rect:
        return self.blocks[place.paragraph].caret(place.offset)

    def beyond(self, place: Place, x: int, step: int) -> Place:
        """The place at some x on the line above or below, or else the document's start or end."""
        block, at = self.blocks[place.paragraph], place.paragraph
        lines, row = block.setting.lines, block.setting.row_of(place.offset) + step
        if 0 <= row < len(lines):
            return Place(at, block.setting.offset_at(x - block.x, lines[row].y))
        while 0 <= at < len(self.blocks) and self.blocks[at].y == block.y:
            at += step
        if not 0 <= at < len(self.blocks):
            return self.document.end if step > 0 else Place(0)
        block = self.blocks[at]
        return self.place_at(x, block.y + (block.h - 8) * (step < 0))
