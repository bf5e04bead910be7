"""Drawing a document's pages, for Writer and for previews."""

from bisect import bisect_left
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.writer.document import (
    BULLET,
    HEADINGS,
    QUOTE,
    SIZES,
    TITLE,
    Document,
    Paragraph,
    Span,
)
from pixelgym_env.tasks.office.apps.writer.route import Reading
from pixelgym_env.tasks.office.apps.writer.typesetting import (
    CELL_PADDING,
    PAGE_GAP,
    Block,
    Line,
    Pages,
    Setting,
)
from pixelgym_env.ui.kit.controls import Sighting
from pixelgym_env.ui.kit.fonts import font
from pixelgym_env.ui.kit.look import HUES, hsl
from pixelgym_env.ui.kit.scene import Words
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_INKS = {QUOTE: "muted"} | dict.fromkeys(HEADINGS[:2], "blue")
_MARKERS = {name: (hsl(hue + 8, 100, 76), hsl(hue + 8, 70, 28)) for name, hue in HUES.items()}
"""Each highlight's colour on a light page and on a dark one."""


def draw_line(
    sketch: Sketch,
    paragraph: Paragraph,
    setting: Setting,
    line: Line,
    corner: Point,
    open_comments: Container[int],
    lit: Sequence[tuple[int, int, str]] = (),
) -> None:
    """`corner` is the paragraph's top left. `lit` holds ranges of it, each with a colour."""
    x, y, h = corner.x, corner.y + line.y, line.h
    for left, w, _, _, each in line.pieces if paragraph.runs else ():
        is_noted = any(key in open_comments for key in each.comments)
        if each.highlight or is_noted:
            marker = each.highlight and _MARKERS[each.highlight][sketch.look.dark]
            sketch.box((x + left, y + 1, w, h - 2), marker or "yellow-soft")
        if is_noted:
            sketch.box((x + left, y + h - 2, w, 2), "gold")
    for start, end, color in lit:
        if start <= line.end and line.start < end:
            a, b = setting.x_of(line, start), setting.x_of(line, end) + 5 * (end > line.end)
            # A tint lets a highlight show through, so that a new one can be seen.
            sketch.tint((x + a, y, b - a, h), color, 64)
    for left, w, text, face, each in line.pieces:
        ink = sketch.colors[each.color or _INKS.get(paragraph.style, "ink")]
        top = y + 1 + (h - 2 - face.height) * 3 // 4
        width = face.width(text) if paragraph.align == "justify" else w
        sketch.put(x + left, top, width, face.height, Words(text, face, ink))
        if each.underline:
            sketch.box((x + left, top + face.height * 5 // 6 + 1, w, 1), ink)
        if each.strike:
            sketch.box((x + left, top + face.height * 5 // 9, w, 1), ink)


@dataclass(slots=True)
class Drawing:
    """Draws the pages and the paragraphs that lie within the sketch's clip."""

    sketch: Sketch
    pages: Pages
    origin: Point
    selection: Span | None = None
    matches: Sequence[Span] = ()
    file: int | None = None
    """With a file, each paragraph is a subject of its own."""

    def draw(self) -> None:
        sketch, pages, (x, y) = self.sketch, self.pages, self.origin
        top, bottom, subject = sketch.clip.y - y, sketch.clip.bottom - y, sketch.subject
        if subject:
            # The oracle scrolls to a fact only if the fact has been laid out.
            top, bottom = 0, pages.tops[-1]
        sketch.subject = None
        for page in range(pages.page_of(top), pages.page_of(bottom) + 1):
            start, end = y + pages.tops[page], y + pages.tops[page + 1] - PAGE_GAP
            sketch.box((x, start, pages.width, end - start), "surface", "line")
            foot = f"Page {page + 1} of {len(pages.tops) - 1}"
            sketch.text(
                (x, end - 22, pages.width, 16), foot, font(pages.face, 10), "faint", "center"
            )
        first = pages.index_at(top)
        while first and pages.blocks[first - 1].y == pages.blocks[first].y:
            first -= 1
        for index in range(first, pages.index_at(bottom + CELL_PADDING[1]) + 1):
            self._paragraph(index, pages.blocks[index], subject)
        sketch.subject = subject

    def _paragraph(self, index: int, block: Block, subject: Hashable) -> None:
        sketch, document, setting = self.sketch, self.pages.document, block.setting
        paragraph, span = document.paragraphs[index], self.selection
        x, y = self.origin.x + block.x, self.origin.y + block.y
        sketch.subject = None
        self._ornament(index, block, x, y)
        lit = []
        for at in range(bisect_left(self.matches, Span.at(index)), len(self.matches)):
            if (match := self.matches[at]).start.paragraph > index:
                break
            lit.append((match.start.offset, match.end.offset, "orange"))
        if span and span.start.paragraph <= index <= span.end.paragraph and not span.is_empty:
            lit.append((*span.within(index, len(paragraph.text) + 1), "accent"))
        sketch.about(subject if self.file is None else Reading(self.file, "paragraph", index))
        for line in setting.lines:
            draw_line(sketch, paragraph, setting, line, Point(x, y), document.open_comments, lit)
            if sketch.subject:
                # A fact may run over several formats, so a line is sighted whole.
                box = Rect(x + line.x, y + line.y, setting.x_of(line, line.end) - line.x, line.h)
                text, shows = paragraph.text[line.start : line.end], sketch.clip.contains(box)
                sketch.sightings.append(Sighting(sketch.subject, text, box, shows, sketch.around))

    def _ornament(self, index: int, block: Block, x: int, y: int) -> None:
        """What goes with a paragraph beside its text: a cell's frame, a rule or a list's mark."""
        sketch, paragraph = self.sketch, self.pages.document.paragraphs[index]
        style, line = paragraph.style, block.setting.lines[0]
        if paragraph.columns:
            across, down = CELL_PADDING
            frame = x - across, y - down - 1, block.w + 2 * across + 1, block.h + 2 * down + 2
            sketch.box(frame, "panel" if block.is_header else None, "outline")
        elif style == BULLET:
            dot, level = (x - 15, y + line.h - 12, 5, 5), paragraph.level
            sketch.box(dot, None if level == 1 else "ink", "ink", 2 * (level < 2))
        elif mark := self.pages.marks.get(index):
            face = font(self.pages.face, SIZES[style])
            sketch.text((x - 46, y + line.h - 20, 40, 20), mark, face, "ink", "right")
        elif style == QUOTE:
            sketch.box((x - 14, y, 3, block.h), "outline")
        elif style in (TITLE, HEADINGS[0]):
            sketch.box((x, y + block.h + 1, block.w, 1), "outline" if style == TITLE else "line")


@dataclass(slots=True)
class Preview:
    """All of a document's pages, without its comments, for a `Scroll` of another application."""

    document: Document

    def _pages(self, sketch: Sketch, room: int) -> Pages:
        return Pages.of(self.document, max(room - 24, 240), sketch.look.face)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self._pages(sketch, room).tops[-1] + 12

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        sketch.box(rect, "bar")
        Drawing(sketch, self._pages(sketch, rect.w), Point(rect.x + 12, rect.y + 12)).draw()
