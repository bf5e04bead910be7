"""Wrapped text that can be selected and copied, but not edited."""

from dataclasses import dataclass

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import Clip, Copy, Effect, Item, Remember
from pixelgym_env.ui.kit.fields import nearest_index
from pixelgym_env.ui.kit.fonts import wrap
from pixelgym_env.ui.kit.labels import Paragraphs, sized
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect
from pixelgym_env.ui.text_editing import Selected

_SELECTED = "selected passage"
"""A window has one such selection at a time."""


@dataclass(slots=True, kw_only=True)
class Passage(Paragraphs):
    id: str

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        face, text = sized(sketch, self.larger, self.bold, self.face), self.text
        lines, step, held = (
            wrap(face, text, rect.w),
            face.height + 1,
            sketch.recall(_SELECTED, None),
        )
        now = (
            held[1]
            if held and held[0] == self.id and held[1].text == text
            else Selected(text, 0, 0)
        )
        low, high = now.span
        for row, (start, end) in enumerate(lines if low < high else ()):
            a, b = (face.width(text[start : max(min(at, end), start)]) for at in (low, high))
            sketch.box((rect.x + a, rect.y + row * step, b - a, step), "highlight")
        Paragraphs.arrange(self, sketch, rect)

        def index(point: Point) -> int:
            return nearest_index(face, text, lines, point.x - rect.x, point.y - rect.y)

        def selecting(anchor: int, caret: int) -> Effect:
            return Remember(_SELECTED, (self.id, Selected(text, anchor, caret)))

        def clicked(click: Clicked) -> Effect | None:
            at = index(click.at)
            spans = (
                (now.anchor if click.shift else at, at),
                now.word_around(at),
                now.line_around(at),
            )
            return None if click.is_right else selecting(*spans[click.count - 1])

        copy = Copy(Clip(text[low:high])) if low < high else None
        keys = {"Ctrl+C": copy, "Ctrl+A": selecting(0, len(text))}
        control = Control(rect, "region", "Text", None, self.id, True, False, clicked)
        control.on_drag, control.on_key = lambda a, b: selecting(index(a), index(b)), keys.get
        control.menu = [Item("Copy", copy, "copy", "Ctrl+C")] if copy else ()
        sketch.add(control)
