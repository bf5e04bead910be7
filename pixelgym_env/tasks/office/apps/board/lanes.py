"""The board itself: columns side by side, each of which scrolls and lays out only what shows."""

import sys
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.board import commands, menus
from pixelgym_env.tasks.office.apps.board.actions import Dragged, Tracker, lazily
from pixelgym_env.tasks.office.apps.board.detail_commands import Attach
from pixelgym_env.tasks.office.apps.board.faces import Face, buttons_of, draw_face, face_height
from pixelgym_env.tasks.office.apps.board.project_commands import MoveColumn
from pixelgym_env.tasks.office.apps.board.records import Card, Lane, Project, lanes_of, stacks
from pixelgym_env.tasks.office.apps.board.route import CARDS, RAIL, SIDEBAR, TABS, Editing
from pixelgym_env.tasks.office.drive import Carried
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import (
    Do,
    Effect,
    Given,
    Go,
    Inputs,
    Item,
    Popup,
    Remember,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

NEW_CARD = "new card"
"""The id of the field at the foot of a column."""
_GAP, _HEAD, _ADD = 6, 32, 30
_NARROWEST, _WIDEST = (198, 196, 190), 310
"""A column's least width in each layout, and its greatest."""
_ARROWS = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}
_NO_CARDS = Keys()


class Slot(NamedTuple):
    """The gap under a card or at the `TOP` of a column, as a subject for the oracle to drag to."""

    column: int
    after: int


def to_last_column(project: int) -> Effect:
    """Scroll a project's board as far to the right as it goes."""
    return Remember(f"board {project}", (sys.maxsize, 0, None))


@dataclass(slots=True)
class Lanes:
    """A dropped card goes into the gap that is nearest in height. A column's head takes a card to
    the top, and a dragged head takes the place of the column that it is dropped on."""

    tracker: Tracker

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 200

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        tracker = self.tracker
        lanes, gap = lanes_of(tracker.store, tracker.place.project), (6, 0, 0)[tracker.layout]
        # The columns keep their widths while the side panel takes some of the room.
        room = tracker.context.width if tracker.layout == TABS else rect.w
        step = max(min((room - gap - _ADD) // len(lanes), _WIDEST), _NARROWEST[tracker.layout])
        heads: dict[Hashable, Rect] = {
            (Lane, lane.id): Rect(gap + at * step, gap, step - gap, _HEAD)
            for at, lane in enumerate(lanes)
        }
        editing, cursor = tracker.route.editing, tracker.cards.get(tracker.route.selection.cursor)
        is_adding = editing and editing.what == "card"
        column = editing.at if editing and is_adding else cursor and cursor.column
        token = is_adding or (cursor and cursor.id), column, tracker.opened is None
        follow = (token, heads[Lane, column]) if (Lane, column) in heads else None
        size, name = (gap + step * len(lanes) + _ADD, 1), f"board {tracker.place.project}"
        sketch.box(rect, ("surface", "panel", "panel")[tracker.layout])
        region = scroller(sketch, name, rect, size, follow, heads.get)
        view, left = region.view, rect.x - region.offset[0]
        whole = Control(view, "region", "Board", None, CARDS, True, on_key=self._pressed)
        whole.on_click = lambda _: Go(tracker.route.closed())
        whole.menu = partial(menus.project_menu, tracker.route, tracker.place.project)
        sketch.add(whole)
        before = sketch.narrow(view)
        sketch.around += (name,)
        # The wheel and a popover leave all of this as it is, and so lay out one column or none.
        tables = tracker.cards, tracker.lanes, tracker.labels, tracker.people
        shown = tracker.route, tracker.store[Project], tracker.formats, tracker.layout, *tables
        for at, lane in enumerate(lanes):
            place = Rect(left + gap + at * step, view.y + gap, step - gap, view.h - 2 * gap)
            sketch.keep(place, (lane, shown), partial(self._lane, sketch, place, lane, at))
        add = Tool("Add column", lazily(menus.asking, tracker.route, "lane"), "plus", color="muted")
        add.arrange(sketch, Rect(left + size[0] - _ADD + 1, view.y + gap + 3, 26, 26))
        sketch.clip, sketch.around = before, region.outer

    def _lane(self, sketch: Sketch, rect: Rect, lane: Lane, index: int) -> None:
        tracker, (x, y, w, h) = self.tracker, rect
        keys = tracker.listing.stacks.get(lane.id, _NO_CARDS)
        is_adding = tracker.route.editing == Editing("card", lane.id)
        foot = 2 * sketch.look.control + 16 if is_adding else 28 * (tracker.layout == SIDEBAR)
        menu = partial(menus.column_menu, tracker, lane)

        def dropped(load: object) -> Effect | None:
            if isinstance(load, Lane):
                return tracker.do(MoveColumn(load.id, index))
            return tracker.dropping(lane.id, commands.BOTTOM)(load)

        sketch.add(Control(rect, "region", lane.name, menu=menu, accepts=dropped))
        held = len(stacks(tracker.cards, lane.project).get(lane.id, ()))
        drawn = lane, len(keys), held, tracker.layout, index
        sketch.keep((Lane, rect), drawn, partial(_draw_lane, sketch, rect, *drawn))
        head = Control(Rect(x, y, w, _HEAD), "columnheader", lane.name, menu=menu, carries=lane)
        head.double = lazily(menus.asking, tracker.route, "lane", lane.id)
        head.accepts = tracker.dropping(lane.id, commands.TOP)
        sketch.add(head)
        add = lazily(tracker.add_card, lane.id)
        options = Tool(
            f"Options of {lane.name}", Popup(menu), "ellipsis", color="muted", small=True
        )
        options.arrange(sketch, Rect(x + w - 25, y + 6, 20, 20))
        if tracker.layout != SIDEBAR:
            tool = Tool(f"Add card to {lane.name}", add, "plus", color="muted", small=True)
            tool.arrange(sketch, Rect(x + w - 46, y + 6, 20, 20))
        self._cards(sketch, Rect(x, y + _HEAD, w - 1, h - _HEAD - foot), lane, keys)
        if is_adding:
            self._composer(lane).arrange(sketch, Rect(x, y + h - foot, w, foot))
        elif foot:
            row = Rect(x + 4, y + h - 26, w - 8, 23)
            sketch.icon((row.x + 4, row.y, 16, row.h), "plus", "muted", 14)
            sketch.text((row.x + 24, row.y, row.w - 24, row.h), "Add card", None, "muted")
            sketch.add(Control(row, "button", f"Add card to {lane.name}", add, tints=True))

    def _composer(self, lane: Lane) -> Column:
        route = self.tracker.route

        def adding(inputs: Inputs) -> Effect:
            shown = route._replace(selection=Selection(cursor=self.tracker.cards.new_id()))
            made = Do(commands.Create(lane.id, inputs.text(NEW_CARD)), shown)
            return Several(made, SetValue(NEW_CARD, ""))

        cancel, add = Go(route.edit(None)), Given(adding)
        field = Field(NEW_CARD, f"New card in {lane.name}", "", "What needs doing?", autofocus=True)
        field.on_enter, field.on_escape = add, cancel
        buttons = Row(Button("Add", add, "primary"), Grow(), Tool("Stop adding", cancel, "x"))
        return Column(field, buttons, gap=4, pad=6)

    def _cards(self, sketch: Sketch, rect: Rect, lane: Lane, keys: Keys) -> None:
        tracker, height = self.tracker, face_height(sketch.look)
        step, cursor = height + _GAP, tracker.route.selection.cursor

        def find(subject: Hashable) -> Rect | None:
            match subject:
                case Slot(lane.id, after) if after == commands.TOP or after in keys.places:
                    return Rect(0, (keys.places.get(after, -1) + 1) * step, rect.w - BAR, _GAP)
                case (kind, int(key)) if kind is Card and key in keys.places:
                    return Rect(0, keys.places[key] * step + _GAP, rect.w - BAR, height)
            return None

        spot = find((Card, cursor))
        follow = ((cursor, spot.y), Rect(0, spot.y - _GAP, 1, step + _GAP)) if spot else None
        size = 1, len(keys) * step + _GAP
        region = scroller(sketch, f"lane {lane.id}", rect, size, follow, find)
        view, top = region.view, region.offset[1]
        if not view.meets(sketch.clip):
            return
        before, subject = sketch.narrow(view), sketch.subject
        sketch.around += (region.id,)
        if not keys:
            empty = "No matching cards" if any(tracker.place.filter) else "No cards"
            sketch.text((view.x, view.y, view.w, 60), empty, sized(sketch, -1), "faint", "center")
        first, last = top // step, min((top + view.h - _GAP - 1) // step + 1, len(keys))
        for at in range(first, last + 1):
            zone = Rect(rect.x, view.y - top + at * step + _GAP // 2 - step // 2, view.w, step)
            drop = tracker.dropping(lane.id, keys[at - 1] if at else commands.TOP)
            sketch.add(Control(zone, "region", "Gap", accepts=drop))
        width = view.w - 6 - 5 * (view.w == rect.w)
        for at in range(first, last):
            place = Rect(view.x + 6, view.y - top + at * step + _GAP, width, height)
            self._card(sketch, place, tracker.cards[keys[at]])
        sketch.clip, sketch.around, sketch.subject = before, region.outer, subject

    def _card(self, sketch: Sketch, rect: Rect, card: Card) -> None:
        tracker, key, name = self.tracker, card.id, card.full_name
        face = Face(
            card,
            tuple([tracker.labels[each] for each in card.labels]),
            tracker.name_of(card.assignee),
            tracker.formats.date(card.due, False) if card.due else "",
            tracker.is_late(card),
            key in tracker.route.selection.keys,
        )
        sketch.about((Card, key))
        sketch.keep((Card, rect), face, partial(draw_face, sketch, rect, face, tracker.layout))
        menu = partial(self._menu, key)
        control = Control(rect, "row", name, None, "", False, False, partial(self._clicked, key))
        control.menu, control.carries, control.widget = menu, partial(self._load, key), key
        control.accepts, control.tip, control.tints = partial(self._attach, key), card.name, True
        sketch.add(control)
        more, priority, assignee = buttons_of(tracker.layout, rect)
        for place, what, tip in (
            (priority, "priority", card.priority + " priority"),
            (assignee, "assignee", face.assignee or "Unassigned"),
        ):
            label = f"Change {what} of {card.code}"
            effect = Given(partial(self._ask, what, key, label))
            sketch.add(Control(place, "button", label, effect, tip=tip, tints=True))
        label = f"Options of {card.code}"
        sketch.add(Control(more, "button", label, Popup(menu), tip="Options", tints=True))

    def _ask(self, what: str, key: int, anchor: str, inputs: Inputs) -> Effect:
        return self.tracker.ask(what, (key,), "", anchor)

    def _menu(self, key: int) -> list[Item]:
        return menus.card_menu(self.tracker, self.tracker.keys_with(key))

    def _load(self, key: int) -> Dragged:
        return Dragged(self.tracker.keys_with(key))

    def _attach(self, key: int, load: object) -> Effect | None:
        """Files that are dragged from Files become attachments."""
        said = f"Attached to {self.tracker.cards[key].code}"
        return Do(Attach(key, load.keys), say=said) if isinstance(load, Carried) else None

    def _clicked(self, key: int, click: Clicked) -> Effect | None:
        tracker, route = self.tracker, self.tracker.route
        if click.is_right:
            return None if key in tracker.keys else Go(route.selecting(Selection.of([key])))
        if click.shift:
            keys = tracker.listing.stacks[tracker.cards[key].column]
            return Go(route.selecting(route.selection.extending(keys, key)))
        return (
            Go(route.selecting(route.selection.toggling(key))) if click.ctrl else tracker.open(key)
        )

    def _pressed(self, key: str) -> Effect | None:
        tracker, route = self.tracker, self.tracker.route
        held, cursor = tracker.listing.stacks, route.selection.cursor
        filled = [
            held[e.id] for e in lanes_of(tracker.store, route.place.project) if held.get(e.id)
        ]
        column = next((at for at, keys in enumerate(filled) if cursor in keys.places), None)
        if column is None or cursor is None:
            return self._reaching(filled[0][0]) if key in _ARROWS and filled else None
        if key in ("Enter", " "):
            return tracker.open(cursor)
        keys, at = filled[column], filled[column].places[cursor]
        moves = _ARROWS | {"Home": (0, -at), "End": (0, len(keys))}
        if (name := key.removeprefix("Shift+")) not in moves:
            return None
        keys = filled[max(min(column + moves[name][0], len(filled) - 1), 0)]
        to = keys[max(min(at + moves[name][1], len(keys) - 1), 0)]
        if name != key:
            return Go(route.selecting(route.selection.extending(keys, to)))
        return self._reaching(to)

    def _reaching(self, key: int) -> Effect:
        """An open side panel follows the arrows."""
        route = self.tracker.route
        return Go(route.opening(key) if route.opened else route.selecting(Selection.of([key])))


def _draw_lane(
    sketch: Sketch, rect: Rect, lane: Lane, shown: int, held: int, layout: int, index: int
) -> None:
    (x, y, w, h), is_over = rect, 0 < lane.limit < held
    tone = "green" if lane.is_done else ("purple", "blue", "orange", "pink")[index % 4]
    left, right, bold = x + 10, x + w - 50, sized(sketch, -1, True)
    if layout == SIDEBAR:
        sketch.box(rect, "red-soft" if is_over else "bar", None, sketch.look.radius + 2)
        right += 22
    else:
        if layout == RAIL:
            sketch.box((x, y, w, _HEAD), f"{tone}-soft")
        else:
            icon = "circle-check" if lane.is_done else "circle-dot" if index else "circle-dashed"
            sketch.icon((left - 2, y, 14, _HEAD), icon, tone, 14)
            left += 18
        sketch.box((x + w - 1, y, 1, h), "line")
    count = f"{shown} of {held}" if shown != held else str(held)
    if lane.limit:
        count = f"{count} / {lane.limit}" if shown == held else f"{count}, max {lane.limit}"
    small = sized(sketch, -2, is_over)
    width = min(small.width(count), right - left - 44)
    sketch.about((Lane, lane.id))
    left += 7 + sketch.text((left, y, right - left - width - 7, _HEAD), lane.name, bold)
    sketch.text((left, y, width, _HEAD), count, small, "red" if is_over else "muted")
    sketch.about(None)
