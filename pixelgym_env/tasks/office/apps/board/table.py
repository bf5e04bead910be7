"""The list of cards, with the toolbar that acts on those that are selected."""

from dataclasses import dataclass
from functools import partial

from pixelgym_env.tasks.office.apps.board import menus
from pixelgym_env.tasks.office.apps.board.actions import Dragged, Tracker, lazily
from pixelgym_env.tasks.office.apps.board.faces import draw_labels, draw_person
from pixelgym_env.tasks.office.apps.board.listing import ARCHIVE, Order
from pixelgym_env.tasks.office.apps.board.records import PRIORITIES, Card, Label
from pixelgym_env.tasks.office.apps.board.route import CARDS, SIDEBAR, TABS
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

LISTED = "listed"
"""A row's status and its estimate are about `(LISTED, id)`."""


@dataclass(slots=True)
class Assignee:
    name: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        draw_person(sketch, Rect(x, y, 20, h), self.name)
        ink = "ink" if self.name else "muted"
        sketch.text((x + 26, y, w - 26, h), self.name or "Unassigned", None, ink)


class WholeAssignee(Assignee):
    """A name that wraps, so that a card's details never cut it short."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, max(Paragraphs(self.name).measure(sketch, room - 26)[1], 20)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        if sketch.look.body.width(self.name) <= w - 26:
            return super().arrange(sketch, rect)
        draw_person(sketch, Rect(x, y, 20, h), self.name)
        return Paragraphs(self.name).arrange(sketch, Rect(x + 26, y, w - 26, h))


@dataclass(slots=True)
class Priority:
    name: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        sketch.icon((x, y, 16, h), *PRIORITIES[self.name])
        if w > 60:
            sketch.text((x + 20, y, w - 20, h), self.name)


@dataclass(slots=True)
class Labels:
    labels: tuple[Label, ...]
    as_pills: bool

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        draw_labels(sketch, rect, self.labels, self.as_pills)


def _cells(tracker: Tracker, key: int) -> list[str | Widget]:
    card = tracker.cards[key]
    due = tracker.formats.date(card.due, False) if card.due else ""
    return [
        Text(card.code, "muted", -1),
        Text(card.name),
        About(Text(tracker.status_of(card), "muted"), (LISTED, key)),
        Assignee(tracker.name_of(card.assignee)),
        Priority(card.priority),
        Text(due, "red") if tracker.is_late(card) else due,
        About(Text(str(card.estimate or ""), "muted", align="right"), (LISTED, key)),
        Labels(tuple([tracker.labels[each] for each in card.labels]), tracker.layout == TABS),
    ]


def _toolbar(tracker: Tracker) -> Toolbar:
    keys, is_wordy = tracker.keys, tracker.layout == SIDEBAR
    actions = [
        (label, lazily(tracker.ask, what, keys) if keys else None, icon)
        for what, (label, icon, _) in menus.PROPERTIES.items()
        if what != "column" or tracker.place.view != ARCHIVE
    ]
    filing = [(i.label.rstrip("…"), i.effect, i.icon) for i in menus.filing(tracker, keys)]
    tools: list[Widget] = [
        Button(label, effect, "flat", icon) if is_wordy else Tool(label, effect, icon)
        for label, effect, icon in actions
    ]
    tools += [SEPARATOR, *(Button(label, effect, "flat", icon) for label, effect, icon in filing)]
    opening = Tool("Open", tracker.open(keys[0]) if len(keys) == 1 else None, "maximize-2", "Enter")
    return Toolbar(*tools, end=[opening], fill="surface" if is_wordy else "panel")


def card_table(tracker: Tracker) -> Widget:
    route, place = tracker.route, tracker.place

    def heading(title: str, width: int, grows: bool = False, align: str = "left") -> Heading:
        is_current = route.order.by == title
        order = Order(title, is_current and not route.order.is_falling)
        arrow = is_current * (-1 if route.order.is_falling else 1)
        return Heading(title, width, grows, align, Go(route._replace(order=order)), arrow)

    is_narrow = tracker.context.width < (1140 if tracker.layout == SIDEBAR else 960)
    columns = [
        heading("Key", 78),
        heading("Title", 192 if is_narrow else 232, True),
        heading("Status", 94),
        heading("Assignee", 126 if is_narrow else 156),
        heading("Priority", 94),
        heading("Due", 66),
        heading("Points", 66, align="right"),
        Heading("Labels", 88 if is_narrow else 140),
    ]
    is_empty = place.view == ARCHIVE and not any(place.filter)
    table = Table(
        CARDS,
        tracker.listing.keys,
        route.selection,
        lambda selection: Go(route.selecting(selection)),
        lambda key: tracker.cards[key].full_name,
        kind=Card,
        content=str(place),
        on_pick=tracker.open if tracker.layout == TABS else None,
        on_open=tracker.open,
        menu=partial(menus.card_menu, tracker, tracker.keys),
        carries=Dragged,
        empty="Nothing has been archived" if is_empty else "No cards match",
        columns=columns,
        cells=partial(_cells, tracker),
        height=(28, 30, 26)[tracker.layout],
    )
    return Column(_toolbar(tracker), Grow(table))
