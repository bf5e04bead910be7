"""Drawing an event in the grid or the month, and placing events that overlap."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    TENTATIVE,
    UNANSWERED,
    Event,
    Room,
    Span,
)
from pixelgym_env.tasks.office.apps.calendar.route import CARDS, PANE
from pixelgym_env.tasks.office.apps.calendar.wording import control_name, span_text, time_text
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.fonts import Font, fit, wrap
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.look import Look
from pixelgym_env.ui.kit.scene import Mark
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect


def lanes(spans: Sequence[Span]) -> list[tuple[int, int]]:
    """For spans in the order of their starts: the lane of each, and how many lanes its run of
    overlapping spans needs."""
    placed: list[tuple[int, int]] = []
    run: list[int] = []
    ends: list[int] = []
    for start, end in spans:
        if ends and start >= max(ends):
            placed += [(lane, len(ends)) for lane in run]
            run, ends = [], []
        lane = next((at for at, each in enumerate(ends) if each <= start), len(ends))
        ends[lane : lane + 1] = [end]
        run.append(lane)
    return placed + [(lane, len(ends)) for lane in run]


def event_control(can: Planner, event: Event, rect: Rect) -> Control:
    name = control_name(can.style, event)
    control = Control(rect, "button", name, Go(can.route.selecting(event.id)), tip=name, tints=True)
    control.double, control.menu = can.edit(event), partial(can.context_menu, event)
    return control


class _Face(NamedTuple):
    """All that an event's marks depend on, beside the look."""

    event: Event
    reply: str
    tone: str
    place: str
    layout: int
    style: Formats
    is_selected: bool


def draw_event(
    sketch: Sketch, can: Planner, event: Event, rect: Rect, is_selected: bool, is_line: bool = False
) -> None:
    """A tile of the grid, or a line of the month or of the all-day strip."""
    tone, place, (x, y, w, h) = can.tone_of(event), place_of(can, event), rect
    face = _Face(event, event.reply_of(), tone, place, can.layout, can.style, is_selected)
    draw = _draw_line if is_line else _draw_tile
    if (Event, event.id) in sketch.watched:
        sketch.about((Event, event.id))
        draw(sketch, face, rect)
        sketch.subject = None
        return
    for _, _, right, bottom, left, top, shape in _marks(draw, sketch.look, face, w, h):
        sketch.put(x + left, y + top, right - left, bottom - top, shape)


@lru_cache(maxsize=256)
def _marks(
    draw: Callable[[Sketch, _Face, Rect], None], look: Look, face: _Face, w: int, h: int
) -> tuple[Mark, ...]:
    """An event as drawn at the origin, so that scrolling only moves its marks."""
    sketch = Sketch(look, Rect(-8, -8, w + 16, h + 16))
    draw(sketch, face, Rect(0, 0, w, h))
    return tuple(sketch.marks)


def _ground(sketch: Sketch, face: _Face, rect: Rect) -> str:
    """Draw an event's box, and return the colour for its text. An invitation that is unanswered or
    declined has only an outline."""
    (x, y, w, h), tone, reply = rect, face.tone, face.reply
    radius, ink = min(sketch.look.radius, 4), "ink"
    if reply in (UNANSWERED, DECLINED):
        ink = tone if reply == UNANSWERED else "muted"
        sketch.box(rect, "surface", tone if reply == UNANSWERED else "outline", radius)
    elif face.layout == CARDS and reply == ACCEPTED:
        ink = "on-accent"
        sketch.box(rect, tone, None, radius)
    elif face.layout == PANE:
        sketch.box(rect, f"{tone}-soft", None, radius // 2)
        sketch.box((x, y, 3, h), tone)
    else:
        sketch.box(rect, f"{tone}-soft", tone, radius)
    if face.is_selected:
        sketch.box(rect, None, "ink", radius)
        sketch.box((x + 1, y + 1, w - 2, h - 2), None, "ink", max(radius - 1, 0))
    return ink


def _title(
    sketch: Sketch, face: _Face, line: tuple[int, int, int, int], text: str, font: Font, ink: str
) -> int:
    width = sketch.text(line, text, font, ink)
    if face.reply == DECLINED:
        sketch.box((line[0], line[1] + line[3] // 2, width, 1), ink)
    return width


def _draw_tile(sketch: Sketch, face: _Face, rect: Rect) -> None:
    """The title, and as far as there is room, the time, the place and small marks."""
    ink, event, (x, y, w, h) = _ground(sketch, face, rect), face.event, rect
    small, bold, title, span = sized(sketch, -2), sized(sketch, -2, True), event.title, event.span
    step, soft = small.height - 1, "muted" if ink == "ink" else ink
    x, w, rows = x + 6, w - 9, max((h - 3) // step, 1)
    y += 2 if rows > 1 else (min(h, 24) - step) // 2
    marks = ["circle-help"] * (face.reply == TENTATIVE) + ["repeat"] * bool(event.series)
    marks = (marks + ["paperclip"] * bool(event.attachments))[: max(w - 50, 0) // 24]
    for at, icon in enumerate(marks, 1):
        sketch.icon((x + w - 13 * at + 1, y, 12, step), icon, soft, 12)
    room = w - 13 * len(marks)
    breaks = wrap(bold, title, room) if rows > 2 and room > 60 else ()
    cut = breaks[1][0] if len(breaks) > 1 and title[breaks[1][0] - 1] == " " else 0
    for text in (title[: cut - 1], title[cut:]) if cut else (title,):
        width = _title(sketch, face, (x, y, room, step), text, bold, ink)
        y, rows = y + step, rows - 1
    times = span_text(face.style, span)
    needed = fit(small, times, 400)[1]
    if not rows and room - width - 6 >= needed:
        sketch.text((x + width + 6, y - step, needed, step), times, small, soft)
    elif rows and needed <= w:
        sketch.text((x, y, w, step), times, small, soft)
    elif rows and fit(small, start := time_text(face.style, span[0]), 400)[1] <= w:
        sketch.text((x, y, w, step), start, small, soft)
    if rows > 1 and w > 50 and face.place:
        sketch.text((x, y + step, w, step), face.place, small, soft)


def _draw_line(sketch: Sketch, face: _Face, rect: Rect) -> None:
    """A filled bar for an all-day event, and a dot and the start for any other."""
    (x, y, w, h), event, ink, indent = rect, face.event, "ink", 13
    font = sized(sketch, -2, event.is_all_day)
    if event.is_all_day:
        ink, indent = _ground(sketch, face, rect), 6
    else:
        if face.is_selected:
            sketch.box(rect, "selected", None, sketch.look.radius)
        fill = face.tone if face.reply == ACCEPTED else None
        sketch.box((x + 3, y + h // 2 - 3, 7, 7), fill, face.tone, 3)
        if w > 96:
            start = time_text(face.style, event.span[0])
            indent += sketch.text((x + indent, y, w, h), start, font, "muted") + 4
    _title(sketch, face, (x + indent, y, w - indent - 2, h), event.title, font, ink)


def place_of(can: Planner, event: Event) -> str:
    room = can.store[Room].get(event.room) if event.room else None
    return room.name if room else event.location
