"""Typing into a page without laying the window out."""

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.writer.commands import LONGEST_PARAGRAPH, TOO_LONG, refusal
from pixelgym_env.tasks.office.apps.writer.document import HEADINGS, Paragraph
from pixelgym_env.tasks.office.apps.writer.drawing import draw_line
from pixelgym_env.tasks.office.apps.writer.route import Route
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.apps.writer.typesetting import Pages, Setting, setting_of
from pixelgym_env.ui.kit.effects import Effect, Go, Say
from pixelgym_env.ui.kit.sketch import Sketch


class Typing:
    """The page's typist. A character only redraws the lines that it changes, unless it changes
    something else that shows: the paragraph's height, the count of words or the outline."""

    def __init__(self, spot: Spot, pages: Pages, origin: Point) -> None:
        self.spot, self.pages, self.origin = spot, pages, origin
        self.block = pages.blocks[spot.route.caret.paragraph]

    def typing(self, route: Route, text: str) -> Effect:
        spot, typed = self.spot, route.typed + text
        if why := refusal(spot.file):
            return Say(why, is_error=True)
        around = [spot.stored.paragraphs[at].text for at, _ in spot.held.span]
        start, end = spot.held.span
        if start.offset + len(typed) + len(around[1]) - end.offset > LONGEST_PARAGRAPH:
            return Say(TOO_LONG, is_error=True)
        reveal = route.reveal + 1
        return Go(route._replace(typed=typed, reveal=reveal, extends=False, is_jump=False))

    def entering(self, route: Route) -> Effect | None:
        return self.spot.entering(route) if route.typed else None

    def _grown(self, route: Route) -> tuple[Paragraph, Setting, int]:
        """The caret's paragraph and offset, with what has been typed since the layout."""
        old, at, block = self.spot.paragraph, self.spot.route.caret.offset, self.block
        more = route.typed[len(self.spot.held.typed) :]
        text = old.text[:at] + more + old.text[at:]
        if old.runs:
            formats = old.formats()
            new = old.holding(text, formats[:at] + [formats[at - 1]] * len(more) + formats[at:])
        else:
            new = Paragraph(text, *old[1:])
        return new, setting_of(new, block.w, self.pages.face, block.is_header), at + len(more)

    def holds(self, route: Route) -> bool:
        spot, before = self.spot, self.block.setting
        if not spot.held.typed or route.finding or spot.paragraph.style in HEADINGS:
            return False
        paragraph, setting, at = self._grown(route)
        return (
            setting.height == before.height
            and setting.row_of(at) == before.row_of(spot.route.caret.offset)
            and len(paragraph.text.split()) == len(spot.paragraph.text.split())
            and not spot.format.comments
        )

    def draw(self, sketch: Sketch, route: Route) -> None:
        spot, block, at = self.spot, self.block, self.spot.route.caret.offset
        x, y = corner = Point(self.origin.x + block.x, self.origin.y + block.y)
        if route.typed != spot.held.typed:
            paragraph, setting, at = self._grown(route)
            for line, old in zip(setting.lines, block.setting.lines, strict=False):
                if line.pieces != old.pieces:
                    fill = "panel" if block.is_header else "surface"
                    sketch.box((x, y + line.y, block.w, line.h), fill)
                    draw_line(sketch, paragraph, setting, line, corner, spot.document.open_comments)
            block = block._replace(setting=setting)
        if spot.span.is_empty:
            left, top, _, h = block.caret(at)
            sketch.box((self.origin.x + left, self.origin.y + top + 1, 1, h - 2), "ink")
