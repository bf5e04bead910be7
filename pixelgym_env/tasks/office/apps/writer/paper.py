"""The pages in the window: scrolling them, and the pointer's work on them."""

from collections.abc import Hashable
from dataclasses import dataclass

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.writer import keys
from pixelgym_env.tasks.office.apps.writer.commands import MoveText
from pixelgym_env.tasks.office.apps.writer.document import (
    Place,
)
from pixelgym_env.tasks.office.apps.writer.drawing import Drawing
from pixelgym_env.tasks.office.apps.writer.route import PAGE, Reading
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.apps.writer.typesetting import (
    Pages,
)
from pixelgym_env.tasks.office.apps.writer.typist import Typing
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import Effect, Go, Items
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_WIDEST = 700
_EDGE = 12
"""The least room around a page."""


@dataclass(slots=True)
class Paper:
    spot: Spot
    menu: Items
    fill: str
    """The colour behind the pages."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 200

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        spot, route, room = self.spot, self.spot.route, rect.w - BAR
        pages = Pages.of(spot.document, min(room - 2 * _EDGE, _WIDEST), sketch.look.face)
        left = (room - pages.width) // 2

        def find(subject: Hashable) -> Rect | None:
            if isinstance(subject, Place):
                x, y, w, h = pages.caret(subject)
            elif isinstance(subject, Reading) and subject.kind == "paragraph":
                x, y, w, h = pages.blocks[subject.which][:4]
            else:
                return None
            return Rect(left + x, _EDGE + y, w, h)

        caret = pages.caret(route.span.start if route.is_jump else route.caret)
        # A match is shown with some text around it.
        near = rect.h // 4 if route.finding else 4
        above, h = (rect.h // 6, rect.h) if route.is_jump else (near, caret.h + 2 * near)
        follow = route.reveal, Rect(0, _EDGE + caret.y - above, 1, h)
        size = 1, max(pages.tops[-1] + _EDGE, rect.h + 1)
        sketch.box(rect, self.fill)
        region = scroller(sketch, f"pages of {spot.file.id}", rect, size, follow, find)
        origin = Point(rect.x + left, rect.y + _EDGE - region.offset[1])
        sketch.add(self._control(pages, region.view, origin))
        before = sketch.narrow(region.view)
        sketch.around += (region.id,)
        matches = route.finding.search.matches(spot.document) if route.finding else []
        Drawing(sketch, pages, origin, spot.span, matches, spot.file.id).draw()
        sketch.clip, sketch.around = before, region.outer

    def _control(self, pages: Pages, view: Rect, origin: Point) -> Control:
        spot, route = self.spot, self.spot.route

        def place(point: Point) -> Place:
            return pages.place_at(point.x - origin.x, point.y - origin.y)

        def selecting(anchor: Place, caret: Place) -> Effect:
            return Go(route.selecting(anchor, caret, reveal=route.reveal))

        def clicked(click: Clicked) -> Effect | None:
            at = place(click.at)
            if click.is_right and spot.span.start <= at <= spot.span.end:
                return None
            if click.count == 3:
                return selecting(*spot.paragraph_at(at.paragraph))
            if click.count == 2:
                # The word is the one under the pointer, even over the right half of its end.
                is_past = at.offset and pages.caret(at).x > click.at.x - origin.x
                return selecting(*spot.word_at(at._replace(offset=at.offset - bool(is_past))))
            if click.ctrl:
                return selecting(*spot.sentence_at(at))
            return selecting(route.anchor if click.shift or route.extends else at, at)

        def dragged(start: Point, end: Point) -> Effect:
            (first, last), held, to = spot.span, place(start), place(end)
            if first < held < last and not first <= to <= last:
                return spot.doing(MoveText(spot.file.id, spot.span, to))
            return selecting(held, to)

        control = Control(view, "region", "Page", None, PAGE, True, False, clicked, menu=self.menu)
        control.on_drag = dragged
        control.on_key = lambda key: keys.pressed(spot, pages, view.h, key)
        control.typist = Typing(spot, pages, origin)
        return control
