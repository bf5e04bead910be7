"""The slide that is being edited, with its shapes, their handles and the field for their text."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.apps.slides import geometry
from pixelgym_env.tasks.office.apps.slides.actions import Actions
from pixelgym_env.tasks.office.apps.slides.deck import WIDTH, Shape
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView, fitted, on_screen
from pixelgym_env.tasks.office.apps.slides.geometry import BODY, GRID, HANDLES, Handle
from pixelgym_env.tasks.office.apps.slides.route import CANVAS, TEXT, Spot
from pixelgym_env.tasks.office.apps.slides.shape_commands import (
    DeleteShapes,
    InsertPicture,
    Nudge,
    Place,
    SetText,
)
from pixelgym_env.tasks.office.drive import Carried
from pixelgym_env.ui.kit.controls import Clicked, Control, topmost
from pixelgym_env.ui.kit.effects import Do, Effect, Focus, Given, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.scrolling import scroller
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_LONG_NUDGE = 10
_HANDLE = 11
_ROOM_FOR_SIDE_HANDLES = 30
_LEAST_HIT = 9
_LEAST_DRAG = 4
_OUTLINE = 0x1A73E8
"""Selections have one colour in every look, because a slide's own colours ignore the look."""


@dataclass(frozen=True)
class Grip:
    """The subject at which the oracle aims: an uncovered point of a shape or of one of its handles,
    or where that point is after a drag by so many points."""

    shape: int
    handle: Handle = BODY
    dx: int = 0
    dy: int = 0


class Canvas:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.actions = spot, Actions(spot)
        self.page = Rect(0, 0, WIDTH, 0)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 200

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        spot, slide, before = self.spot, self.spot.slide, sketch.narrow(rect)
        self.page = page = fitted(rect.inset(10 if rect.w < 560 else 16))
        sketch.box(rect, "bar")
        sketch.shadow(page)
        sketch.box(page.inset(-1), None, "outline")
        whole = Control(rect, "region", "Slide", None, CANVAS, True, menu=self.actions.canvas_menu)
        whole.on_click, whole.on_drag = lambda _: spot.selecting(Selection()), self._banded
        whole.on_key, whole.accepts = self._pressed, self._dropped
        sketch.add(whole)
        typed_in = spot.one if spot.route.editing == TEXT else None
        shown = slide
        if typed_in:
            blank = typed_in._replace(text="", role="")
            shown = slide._replace(
                shapes=tuple(blank if s is typed_in else s for s in slide.shapes)
            )
        view = SlideView(spot.deck.theme, shown, spot.route.near + 1, True)
        sketch.about(spot.at)
        sketch.keep("slide", (view, page), partial(view.arrange, sketch, page))
        sketch.about(None)
        controls = [self._shape_control(each) for each in slide.shapes]
        for each in () if typed_in else spot.chosen:
            controls += self._draw_selected(sketch, each)
        for control in controls:
            sketch.add(control)
        if typed_in:
            self._draw_field(sketch, typed_in, rect)
        scroller(sketch, CANVAS, rect, (1, 1), None, partial(self._find, rect, controls))
        sketch.clip = before

    def _hit_box(self, shape: Shape) -> Rect:
        x, y, w, h = on_screen(self.page, shape.rect)
        across, down = max(_LEAST_HIT - w, 0), max(_LEAST_HIT - h, 0)
        return Rect(x - across // 2, y - down // 2, w + across, h + down)

    def _shape_control(self, shape: Shape) -> Control:
        control = Control(self._hit_box(shape), "shape", shape.name, widget=Grip(shape.id))
        control.on_click, control.on_drag = self._clicked, self._moved
        control.menu = self.actions.shape_menu
        # The first click of a double click has selected the shape.
        control.double = Given(lambda _: self.actions.edit_text().effect)
        return control

    def _under(self, point: Point) -> Shape:
        """The frontmost shape whose outline holds the point, or failing that, whose box does."""
        pairs = ((shape, self._hit_box(shape)) for shape in reversed(self.spot.slide.shapes))
        boxed = [(shape, box) for shape, box in pairs if box.holds(point)]
        return next((s for s, box in boxed if geometry.covers(s.kind, box, point)), boxed[0][0])

    def _draw_selected(self, sketch: Sketch, shape: Shape) -> list[Control]:
        """Returns the controls of the shape's handles."""
        x, y, w, h = box = on_screen(self.page, shape.rect)
        sketch.box(box.inset(-1), None, _OUTLINE)
        if not self.spot.one:
            sketch.box(box.inset(-2), None, _OUTLINE)
            return []
        handles = []
        for (across, down), name in HANDLES.items():
            is_cramped = (w if down else h) < _ROOM_FOR_SIDE_HANDLES
            if shape.kind == "line":
                if (across, down) not in _line_ends(shape):
                    continue
            elif is_cramped and not (across and down):
                continue
            left, top = x + w * (across + 1) // 2, y + h * (down + 1) // 2
            sketch.box((left - 4, top - 4, 8, 8), 0xFFFFFF, _OUTLINE, 2 * self.spot.context.layout)
            grip = Rect(left - _HANDLE // 2, top - _HANDLE // 2, _HANDLE, _HANDLE)
            control = Control(grip, "handle", f"Resize {name}", on_click=lambda _: None)
            control.on_drag = partial(self._resized, shape, (across, down))
            control.widget, control.menu = Grip(shape.id, (across, down)), self.actions.shape_menu
            handles.append(control)
        return handles

    def _draw_field(self, sketch: Sketch, shape: Shape, room: Rect) -> None:
        """Enter ends a title or a label, and breaks the line in any other text."""
        spot, look = self.spot, sketch.look
        is_line = "\n" not in shape.text and (shape.role == "title" or shape.kind != "text")
        done = Given(
            lambda inputs: Several(
                spot.go(editing=""),
                Do(SetText(spot.at, spot.keys, inputs.text(TEXT).strip())),
                Focus(CANVAS),
            )
        )
        field = Field(TEXT, "Text", shape.text, autofocus=True, on_blur=done, on_escape=done)
        field.on_key = {"Ctrl+Enter": done}.get
        x, y, w, h = on_screen(self.page, shape.rect)
        if is_line:
            field.on_enter, height = done, look.control
        else:
            field.lines, field.select = 2, (len(shape.text),) * 2
            height = max(h, look.control + look.body.height + 1)
        width = min(max(w, 110), room.w)
        x = max(min(x - (width - w) // 2, room.right - width), room.x)
        y = max(min(y - (height - h) // 2, room.bottom - height), room.y)
        field.arrange(sketch, Rect(x, y, width, min(height, room.h)))

    def _points(self, start: Point, end: Point) -> tuple[int, int]:
        dx, dy = ((b - a) * WIDTH / self.page.w for a, b in zip(start, end, strict=True))
        return round(dx / GRID) * GRID, round(dy / GRID) * GRID

    def _clicked(self, click: Clicked) -> Effect | None:
        shape = self._under(click.at)
        spot, alone = self.spot, Selection.of([shape.id])
        if click.is_right:
            return None if shape.id in spot.keys else spot.selecting(alone)
        if click.shift or click.ctrl:
            return spot.selecting(spot.route.shapes.toggling(shape.id))
        if shape.role and not shape.text:
            return self.actions.typing(TEXT, alone)
        return spot.selecting(alone)

    def _moved(self, start: Point, end: Point) -> Effect:
        spot, shape = self.spot, self._under(start)
        chosen = spot.route.shapes if shape.id in spot.keys else Selection.of([shape.id])
        move = Nudge(spot.at, tuple(sorted(chosen.keys)), *self._points(start, end))
        return Several(spot.selecting(chosen), Do(move))

    def _resized(self, shape: Shape, handle: Handle, start: Point, end: Point) -> Effect:
        rect = geometry.resized(shape, handle, *self._points(start, end))
        return Do(Place(self.spot.at, (shape.id,), rect))

    def _banded(self, start: Point, end: Point) -> Effect:
        """A band selects the shapes that lie wholly inside it."""
        band = geometry.bounds([Rect(*start, 1, 1), Rect(*end, 1, 1)])
        inside = (s for s in self.spot.slide.shapes if band.contains(on_screen(self.page, s.rect)))
        return self.spot.selecting(Selection.of(each.id for each in inside))

    def _dropped(self, load: object) -> Effect | None:
        if not isinstance(load, Carried) or len(load.keys) != 1:
            return None
        return self.actions.adding_shapes(InsertPicture(self.spot.at, load.keys[0]))

    def _pressed(self, key: str) -> Effect | None:
        spot, one, name = self.spot, self.spot.one, key.removeprefix("Shift+")
        if name in _ARROWS and spot.keys:
            (dx, dy), far = _ARROWS[name], 1 if name == key else _LONG_NUDGE
            return Do(Nudge(spot.at, spot.keys, dx * far, dy * far))
        if key in ("Delete", "Ctrl+X") and not spot.keys:
            # The key must not reach the menu, where it would remove the whole slide.
            return Several()
        if key == "Backspace" and spot.keys:
            return Do(DeleteShapes(spot.at, spot.keys))
        if key == "Escape" and spot.keys:
            return spot.selecting(Selection())
        if one and name == "Tab":
            shapes = spot.slide.shapes
            following = shapes[(shapes.index(one) + (1 if name == key else -1)) % len(shapes)]
            return spot.selecting(Selection.of([following.id]))
        if one and one.holds_text and (key == "Enter" or len(key) == 1):
            typed = SetValue(TEXT, one.text + key) if len(key) == 1 else None
            return Several(self.actions.typing(TEXT), typed)
        near = spot.route.near
        pages = {"PageUp": near - 1, "PageDown": near + 1, "Home": 0}
        pages |= {"End": len(spot.deck.slides) - 1} | {a: near + sum(d) for a, d in _ARROWS.items()}
        return spot.turning(pages[key]) or Several() if key in pages else None

    def _find(self, room: Rect, controls: list[Control], subject: Hashable) -> Rect | None:
        if not isinstance(subject, Grip) or self.spot.route.editing == TEXT:
            return None
        held = Grip(subject.shape, subject.handle)
        control = next((each for each in controls if each.widget == held), None)
        if not control or not control.box:
            return None
        x, y, w, h = control.box
        parts = 4, 2, 6, 1, 7
        points = (Point(x + w * a // 8, y + h * b // 8) for b in parts for a in parts)
        free = (each for each in points if topmost(controls, each)[0] is control)
        is_body = held.handle == BODY
        start = next((p for p in free if not is_body or self._under(p).id == held.shape), None)
        if not start:
            return None
        dx, dy = (round(each * self.page.w / WIDTH) for each in (subject.dx, subject.dy))
        end = Point(start.x + dx, start.y + dy)
        is_exact = self._points(start, end) == (subject.dx, subject.dy) and room.holds(end)
        if subject != held and not (is_exact and max(abs(dx), abs(dy)) >= _LEAST_DRAG):
            return None
        return Rect(end.x - room.x, end.y - room.y, 1, 1)


def _line_ends(line: Shape) -> tuple[Handle, Handle]:
    across, down = int(line.w > 0 or not line.h), int(line.h > 0)
    return (-across, -down), (across, down)
