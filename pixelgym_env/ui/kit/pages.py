"""What an application shows in its window: a page, and perhaps a dialog or a popover over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Item, Items, Remember, entries
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Pane, Sketch, Widget
from pixelgym_env.ui.page import Rect


@dataclass(slots=True)
class Dialog:
    """Dims its window, and takes all of that window's input. Enter presses its `primary` or
    `danger` button, and Escape cancels."""

    title: str
    body: Widget
    buttons: Sequence[Widget]
    cancel: Effect
    width: int = 420
    height: int = 0
    """With no height, the dialog is as high as its body, which scrolls if the screen is lower."""
    keys: Mapping[str, Effect | None] = field(default_factory=dict)

    def shortcut(self, key: str) -> Effect | None:
        if key == "Enter" and key not in self.keys:
            buttons = (each for each in self.buttons if isinstance(each, Button))
            return next((b.effect for b in buttons if b.style in ("primary", "danger")), None)
        return self.keys.get(key, self.cancel if key == "Escape" else None)

    def lay_out(self, sketch: Sketch, name: str, over: Rect, below: Sequence[Control] = ()) -> Pane:
        """The dialog stands in the middle of `over`, which it dims. `below` holds the controls of
        the pane under it."""
        radius = sketch.look.radius + 2
        close = Tool("Close dialog", self.cancel, "x", color="muted")
        head = Row(Grow(Text(self.title, larger=2, bold=True)), close, pad=(16, 10))
        gap = Grow not in map(type, self.buttons) and Grow()
        foot = Row(gap, *self.buttons, gap=8, pad=(16, 12))
        inner = Column(Grow(self.body) if self.height else self.body, pad=(16, 3))
        body = inner if self.height else Scroll(f"dialog {self.title}", inner, takes_focus=False)
        whole, w = Column(head, Grow(body), foot), min(self.width, over.w - 16)
        h = min(self.height or whole.measure(sketch, w)[1], over.h - 16)
        place = f"place of {self.title}"
        x, y = sketch.recall(place, ((over.w - w) // 2, (over.h - h) * 2 // 5))
        x, y = max(min(x, over.w - w), 0), max(min(y, over.h - h), 0)
        rect = Rect(over.x + x, over.y + y, w, h)

        def moved(start: Point, end: Point) -> Effect:
            return Remember(place, (x + end.x - start.x, y + end.y - start.y))

        sketch.tint(over, 0, 128 if sketch.look.dark else 64)
        sketch.add(Control(over, "dialog", self.title))
        sketch.box(rect, "panel", "outline", radius)
        sketch.add(Control(rect._replace(h=44), "titlebar", self.title, on_drag=moved))
        before = sketch.narrow(rect)
        whole.arrange(sketch, rect)
        sketch.clip = before
        return sketch.finish(name, over, rect.inset(radius))


@dataclass(slots=True)
class Popover(Dialog):
    """A dialog that opens at a control, and dims nothing. A click outside it cancels, as Escape
    does. With no title it has no head, and with no buttons no foot."""

    anchor: str = ""
    """The name or the tooltip of the control to open at: of several that show, the last that was
    laid out, and a column's heading only if it is alone. With none, it opens mid-window."""
    beside: bool = False
    """Whether to open at the anchor's side, and not under or over it."""
    under: Dialog | None = None
    """The dialog that holds the anchor. It stays on the screen, and keeps what it holds."""

    def lay_out(self, sketch: Sketch, name: str, over: Rect, below: Sequence[Control] = ()) -> Pane:
        radius, close = sketch.look.radius + 2, Tool("Close", self.cancel, "x", small=True)
        title = Grow(Text(self.title, "muted", -1, True))
        head = bool(self.title) and Row(title, close, pad=(4, 0))
        gap = Grow not in map(type, self.buttons) and Grow()
        foot = bool(self.buttons) and Row(gap, *self.buttons, gap=8, pad=(0, 2))
        body = self.body if self.height else Scroll("popover", self.body, takes_focus=False)
        whole, w = Column(head, Grow(body), foot, gap=6, pad=8), min(self.width, over.w - 16)
        h = min(self.height or whole.measure(sketch, w)[1], over.h - 16)
        named = [c for c in reversed(below) if self.anchor in (c.name, c.tip or c.name) and c.box]
        anchor = min(named, key=lambda c: c.role == "columnheader").box if named else None
        rect = _placed(w, h, anchor, self.beside, over.inset(8))
        sketch.add(Control(over, "dialog", self.title, on_click=lambda _: self.cancel))
        sketch.shadow(rect)
        sketch.box(rect, "popup", "outline", radius)
        sketch.add(Control(rect, "region", self.title, on_click=lambda _: None))
        before = sketch.narrow(rect)
        whole.arrange(sketch, rect)
        sketch.clip = before
        return sketch.finish(name, over, rect.inset(radius))


def _placed(w: int, h: int, anchor: Rect | None, beside: bool, room: Rect) -> Rect:
    """Under the anchor, or else over it, or else beside it, and always inside `room`."""
    if not anchor:
        x, y = room.center.x - w // 2, room.y + (room.h - h) // 3
    elif not beside and anchor.bottom + 4 + h <= room.bottom:
        x, y = anchor.x, anchor.bottom + 4
    elif not beside and anchor.y - 4 - h >= room.y:
        x, y = anchor.x, anchor.y - 4 - h
    else:
        fits_right = anchor.right + 4 + w <= room.right
        x, y = anchor.right + 4 if fits_right else anchor.x - 4 - w, anchor.y
    return Rect(max(min(x, room.right - w), room.x), max(min(y, room.bottom - h), room.y), w, h)


def labelled(label: str, control: Widget, width: int = 90) -> Row:
    """A line of a form."""
    return Row(Sized(Text(label, "muted"), width), Grow(control), gap=8)


@dataclass(slots=True, eq=False)
class Page:
    title: str
    body: Widget
    menus: Mapping[str, Items] = field(default_factory=dict)
    """The menu bar, by title."""
    keys: Mapping[str, Effect | None] = field(default_factory=dict)
    """Shortcuts that are in no menu, by their canonical names, such as `Ctrl+Shift+N`."""
    focus: str = ""
    """The control that gets keys when no other has the focus."""
    dialog: Dialog | None = None
    basis: object = None
    """All of the route that the body is made from, if that is less than the whole. The body is then
    not laid out again when only a dialog comes, changes or goes."""

    def dialogs(self) -> list[Dialog]:
        """The open dialogs, from the back to the front."""
        under = self.dialog.under if isinstance(self.dialog, Popover) else None
        return [each for each in (under, self.dialog) if each]

    def shortcut(self, key: str) -> Effect | None:
        if self.dialog:
            return self.dialog.shortcut(key)
        if key in self.keys:
            return self.keys[key]
        return next((item.effect for item in self.shortcuts() if item.keys == key), None)

    def shortcuts(self) -> list[Item]:
        """The menu bar's entries that have a shortcut, down to those of its submenus."""
        top = [item for items in self.menus.values() for item in entries(items)]
        below = [each for item in top for each in entries(item.items)]
        return [item for item in top + below if item.keys]
