"""Drawing an event in the grid or the month, and placing events that overlap."""

from collections.abc import Sequence
from functools import partial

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
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.fonts import wrap
from pixelgym_env.ui.kit.labels import sized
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


def _ground(sketch: Sketch, can: Planner, event: Event, rect: Rect, is_selected: bool) -> str:
    """Draw a tile's box, and return the colour for its text. An invitation that is unanswered or
    declined has only an outline."""
    (x, y, w, h), tone, reply = rect, can.tone_of(event), event.reply_of()
    radius, ink = min(sketch.look.radius, 4), "ink"
    if reply in (UNANSWERED, DECLINED):
        ink = tone if reply == UNANSWERED else "muted"
        sketch.box(rect, "surface", tone if reply == UNANSWERED else "outline", radius)
    elif can.layout == CARDS and reply == ACCEPTED:
        ink = "on-accent"
        sketch.box(rect, tone, None, radius)
    elif can.layout == PANE:
        sketch.box(rect, f"{tone}-soft", None, radius // 2)
        sketch.box((x, y, 3, h), tone)
    else:
        sketch.box(rect, f"{tone}-soft", tone, radius)
    if is_selected:
        sketch.box(rect, None, "ink", radius)
        sketch.box((x + 1, y + 1, w - 2, h - 2), None, "ink", max(radius - 1, 0))
    return ink


def _title(sketch: Sketch, event: Event, line: Rect, text: str, ink: str, bold: bool) -> int:
    width = sketch.text(line, text, sized(sketch, -2, bold), ink)
    if event.reply_of() == DECLINED:
        sketch.box((line.x, line.y + line.h // 2, width, 1), ink)
    return width


def draw_tile(sketch: Sketch, can: Planner, event: Event, rect: Rect, is_selected: bool) -> None:
    """The title, and as far as there is room, the time, the place and small marks."""
    ink, (x, y, w, h) = _ground(sketch, can, event, rect, is_selected), rect
    small, title = sized(sketch, -2), event.title
    step, soft = small.height - 1, "muted" if ink == "ink" else ink
    x, w, rows = x + 6, w - 9, max((h - 3) // step, 1)
    y += 2 if rows > 1 else (min(h, 24) - step) // 2
    marks = ["circle-help"] * (event.reply_of() == TENTATIVE) + ["repeat"] * bool(event.series)
    marks = (marks + ["paperclip"] * bool(event.attachments))[: max(w - 50, 0) // 24]
    for at, icon in enumerate(marks, 1):
        sketch.icon((x + w - 13 * at + 1, y, 12, step), icon, soft, 12)
    room = w - 13 * len(marks)
    sketch.about((Event, event.id))
    breaks = wrap(sized(sketch, -2, True), title, room) if rows > 2 and room > 60 else ()
    cut = breaks[1][0] if len(breaks) > 1 and title[breaks[1][0] - 1] == " " else 0
    for text in (title[: cut - 1], title[cut:]) if cut else (title,):
        width = _title(sketch, event, Rect(x, y, room, step), text, ink, True)
        y, rows = y + step, rows - 1
    times = span_text(can.style, event.span)
    if not rows and room - width - 6 >= small.width(times):
        sketch.text((x + width + 6, y - step, room - width - 6, step), times, small, soft)
    elif rows:
        fitting = (t for t in (times, time_text(can.style, event.span[0])) if small.width(t) <= w)
        sketch.text((x, y, w, step), next(fitting, ""), small, soft)
    if rows > 1 and w > 50:
        sketch.text((x, y + step, w, step), place_of(can, event), small, soft)
    sketch.subject = None


def draw_bar(sketch: Sketch, can: Planner, event: Event, rect: Rect, is_selected: bool) -> None:
    """One line: a filled bar for an all-day event, and a dot and the start for any other."""
    (x, y, w, h), ink = rect, "ink"
    sketch.about((Event, event.id))
    if event.is_all_day:
        ink, indent = _ground(sketch, can, event, rect, is_selected), 6
    else:
        tone, is_open = can.tone_of(event), event.reply_of() != ACCEPTED
        if is_selected:
            sketch.box(rect, "selected", None, sketch.look.radius)
        sketch.box((x + 3, y + h // 2 - 3, 7, 7), None if is_open else tone, tone, 3)
        start, indent = time_text(can.style, event.span[0]), 13
        if w > 96:
            indent += sketch.text((x + 13, y, w, h), start, sized(sketch, -2), "muted") + 4
    _title(
        sketch, event, Rect(x + indent, y, w - indent - 2, h), event.title, ink, event.is_all_day
    )
    sketch.subject = None


def place_of(can: Planner, event: Event) -> str:
    room = can.store[Room].get(event.room) if event.room else None
    return room.name if room else event.location
