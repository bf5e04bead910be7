"""How a card looks on the board. All the cards of a layout have one height."""

from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.board.records import BLOCKED_BY, PRIORITIES, Card, Label
from pixelgym_env.tasks.office.apps.board.route import RAIL, SIDEBAR, TABS
from pixelgym_env.ui.kit.fonts import fit, wrap
from pixelgym_env.ui.kit.labels import Avatar, sized
from pixelgym_env.ui.kit.look import Look
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect


class Face(NamedTuple):
    """All that decides how a card is drawn."""

    card: Card
    labels: tuple[Label, ...]
    assignee: str
    due: str
    is_late: bool
    is_selected: bool


def face_height(look: Look) -> int:
    return 2 * look.body.height + 56


@lru_cache(maxsize=512)
@lru_cache(maxsize=8)
def buttons_of(layout: int, rect: Rect) -> tuple[Rect, Rect, Rect]:
    """Where a card's menu, its priority and its assignee are."""
    x, y, w, h = rect
    right, bottom = x + w - 26, y + h - 25
    menu, priority, assignee = {
        SIDEBAR: ((right + 2, y + 4), (x + 5, bottom), (right, bottom)),
        TABS: ((right - 24, y + 5), (x + 5, y + 5), (right, y + 5)),
        RAIL: ((right + 2, y + 4), (right - 18, y + 4), (x + 12, bottom)),
    }[layout]
    return Rect(*menu, 20, 20), Rect(*priority, 20, 20), Rect(*assignee, 20, 20)


def draw_person(sketch: Sketch, rect: Rect, name: str) -> None:
    """An avatar of 20 pixels, or the sign for nobody."""
    if name:
        Avatar(name, 20).arrange(sketch, rect)
    else:
        sketch.icon(rect, "circle-user-round", "faint", 20)


def draw_labels(sketch: Sketch, rect: Rect, labels: tuple[Label, ...], as_pills: bool) -> int:
    """As many labels as fit, and a count of the rest. Returns the width that they take."""
    (x, y, w, h), small = rect, sized(sketch, -2)
    left, top, pad = x, y + (h - 17) // 2, 21 if as_pills else 10
    for at, label in enumerate(labels):
        room = x + w - left - 18 * (at + 1 < len(labels))
        width = fit(small, label.name, 200)[1] + pad
        if width > room and (at or room < 44):
            return (
                left
                - x
                + sketch.text((left, y, x + w - left, h), f"+{len(labels) - at}", small, "muted")
            )
        width = min(width, room)
        if as_pills:
            sketch.box((left, top, width, 17), None, "line", 8)
            sketch.box((left + 5, top + 5, 7, 7), label.tone, None, 3)
        else:
            sketch.box((left, top, width, 17), f"{label.tone}-soft", None, 3)
        ink = "muted" if as_pills else label.tone
        sketch.text((left + pad - 5 - as_pills, top, width - pad, 17), label.name, small, ink)
        left += width + 4
    return left - x


def _draw_badges(sketch: Sketch, rect: Rect, card: Card) -> None:
    """The badges that fit, from the left."""
    (x, y, w, h), small, items = rect, sized(sketch, -2), card.checklist
    badges = []
    if card.links and any(each.relation == BLOCKED_BY for each in card.links):
        badges.append(("ban", "", "red"))
    if card.estimate:
        badges.append(("gauge", str(card.estimate), "muted"))
    if items:
        done = sum(each.is_done for each in items)
        badges.append(
            ("square-check", f"{done}/{len(items)}", "green" if done == len(items) else "muted")
        )
    if card.comments:
        badges.append(("message-square", str(len(card.comments)), "muted"))
    if card.files:
        badges.append(("paperclip", str(len(card.files)), "muted"))
    right = x + w
    for icon, text, ink in badges:
        width = fit(small, text, 60)[1]
        if x + 14 + width <= right:
            sketch.icon((x, y, 12, h), icon, ink, 12)
            x += 19 + sketch.text((x + 14, y, width, h), text, small, ink)


def _draw_due(sketch: Sketch, right: int, y: int, face: Face) -> int:
    """The due date, which ends at `right`. Returns the width that it takes."""
    if not face.due:
        return 0
    small, ink = sized(sketch, -2), "red" if face.is_late else "muted"
    width = fit(small, face.due, 90)[1]
    sketch.icon((right - width - 15, y, 12, 20), "clock" if face.is_late else "calendar", ink, 12)
    return sketch.text((right - width, y, width, 20), face.due, small, ink) + 19


def _draw_title(sketch: Sketch, x: int, y: int, w: int, title: str) -> None:
    body = sketch.look.body
    first, *rest = wrap(body, title, w)
    sketch.text((x, y, w, body.height), title[: first[1]])
    if rest:
        sketch.text((x, y + body.height, w, body.height), title[rest[0][0] :])


def draw_face(sketch: Sketch, rect: Rect, face: Face, layout: int) -> None:
    (x, y, w, h), card, small = rect, face.card, sized(sketch, -2)
    menu, priority, assignee = buttons_of(layout, rect)
    fill, radius = "selected" if face.is_selected else "popup", sketch.look.radius
    border = "accent" if face.is_selected else "outline" if layout == RAIL else "line"
    if layout == SIDEBAR:
        sketch.box((x + 2, y + h, w - 4, 1), "outline")
    sketch.box(rect, fill, border, (radius, radius + 2, 0)[layout])
    icon, tone = PRIORITIES[card.priority]
    sketch.icon(priority, icon, tone, 16)
    sketch.icon(menu, "ellipsis-vertical" if layout == RAIL else "ellipsis", "muted", 14)
    draw_person(sketch, assignee, face.assignee)
    right, bottom = x + w - 8, y + h - 25
    if layout == SIDEBAR:
        _draw_title(sketch, x + 9, y + 6, w - 32, card.name)
        room = w - 17 - _draw_due(sketch, right, bottom - 22, face)
        draw_labels(sketch, Rect(x + 9, bottom - 22, room, 20), face.labels, False)
        left = (
            x
            + 34
            + sketch.text((x + 26, bottom, 80, 20), card.code, sized(sketch, -2, True), "muted")
        )
        _draw_badges(sketch, Rect(left, bottom, assignee.x - 3 - left, 20), card)
    elif layout == TABS:
        left = x + 34 + sketch.text((x + 26, y + 5, 80, 20), card.code, small, "muted")
        _draw_badges(sketch, Rect(left, y + 5, menu.x - left, 20), card)
        _draw_title(sketch, x + 9, y + 28, w - 17, card.name)
        room = w - 16 - _draw_due(sketch, right, bottom, face)
        draw_labels(sketch, Rect(x + 8, bottom, room, 20), face.labels, True)
    else:
        sketch.box((x, y, 4, h), tone)
        left = (
            x
            + 20
            + sketch.text((x + 12, y + 4, 80, 20), card.code, sized(sketch, -2, True), "accent")
        )
        draw_labels(sketch, Rect(left, y + 4, priority.x - left, 20), face.labels, False)
        _draw_title(sketch, x + 12, y + 27, w - 20, card.name)
        room = w - 48 - _draw_due(sketch, right, bottom, face)
        _draw_badges(sketch, Rect(x + 40, bottom, room, 20), card)
