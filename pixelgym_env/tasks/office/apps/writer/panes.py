"""The panes beside the page: the outline, and the comments."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import partial

from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.actions import Actions
from pixelgym_env.tasks.office.apps.writer.document import HEADINGS, Comment, Span
from pixelgym_env.tasks.office.apps.writer.route import COMMENT, Reading
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Item, Popup
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.fonts import wrap
from pixelgym_env.ui.kit.labels import Avatar, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_ROW = 22
_MOST_QUOTED = 80


def _note(sketch: Sketch, rect: Rect, text: str) -> None:
    Paragraphs(text, "muted", -1).arrange(sketch, rect.inset(12))


@dataclass(slots=True)
class Outline:
    do: Actions

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 100

    def _jumping(self, index: int, inputs: Inputs) -> Effect:
        return self.do.spot.selecting(Span.at(index), True)

    def _menu(self, index: int) -> list[Item]:
        return [Item("Select section", self.do.spot.selecting(self.do.section(index), True))]

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        document, start = self.do.document, self.do.route.span.start
        if not (headings := document.headings):
            return _note(sketch, rect, "Headings that you add to the document appear here.")
        current = bisect_right(headings, start.paragraph) - 1
        follow = current, Rect(0, max(current, 0) * _ROW, 1, _ROW)
        region = scroller(sketch, "outline", rect, (1, len(headings) * _ROW), follow)
        (x, y, w, h), offset, before = region.view, region.offset[1], sketch.narrow(region.view)
        sketch.around += (region.id,)
        for at in range(offset // _ROW, min((offset + h) // _ROW + 1, len(headings))):
            index, row = headings[at], Rect(x + 4, y + at * _ROW - offset, w - 8, _ROW)
            text, style = document.paragraphs[index][:2]
            left, ink = 8 + 12 * HEADINGS.index(style), "ink" if style == HEADINGS[0] else "muted"
            if at == current:
                sketch.box(row, "selected", None, sketch.look.radius)
            sketch.text((row.x + left, row.y, row.w - left - 4, _ROW), text, sized(sketch, -1), ink)
            control = Control(
                row, "treeitem", text, Given(partial(self._jumping, index)), tints=True
            )
            control.menu = partial(self._menu, index)
            sketch.add(control)
        sketch.clip, sketch.around = before, region.outer
        return None


def reply_field(comment: Comment) -> str:
    """The field's id changes with each reply, which empties the field."""
    return f"reply {len(comment.remarks)} to {comment.id}"


def _form(name: str, label: str, verb: str, send: Effect, cancel: Effect) -> Widget:
    field = Field(name, label, hint=f"{verb}…", autofocus=True, on_enter=send, on_escape=cancel)
    field.lines, field.on_key = 2, {"Ctrl+Enter": send}.get
    buttons = Row(Grow(), Button("Cancel", cancel, "flat"), Button(verb, send, "primary"), gap=4)
    return Column(field, buttons, gap=6)


class _Card:
    """A comment with its replies. It is drawn at the width with which it was made."""

    def __init__(self, sketch: Sketch, do: Actions, comment: Comment, width: int) -> None:
        self.do, self.comment, self.face = do, comment, sized(sketch, -1)
        self.lines = [wrap(self.face, each.text, width - 20) for each in comment.remarks]
        self.form: Widget | None = None
        self.height = 28 + sum(36 + len(each) * self.face.height for each in self.lines)
        if comment.id == do.route.comment and not comment.is_resolved:
            name, closed = reply_field(comment), do.route._replace(comment=0)
            send = Given(lambda i: Do(c.Reply(do.key, comment.id, i.text(name)), closed))
            self.form = _form(name, f"Reply to comment {comment.id}", "Reply", send, Go(closed))
            self.height += self.form.measure(sketch, width - 20)[1] + 6

    def _menu(self) -> list[Item]:
        do, (key, remarks, is_resolved) = self.do, self.comment
        items = [Item("Reply", None if is_resolved else Go(do.to_comment(key)), "reply")]
        if last := len(remarks) - 1:
            items.append(Item("Delete last reply", Do(c.DeleteRemark(do.key, key, last)), "x"))
        return [*items, Item("Delete comment", Do(c.DeleteRemark(do.key, key)), "trash-2")]

    def draw(self, sketch: Sketch, rect: Rect) -> None:
        do, (key, remarks, is_resolved), (x, y, w, _) = self.do, self.comment, rect
        is_current = key == do.route.comment or key in do.spot.format.comments
        ink, small = "muted" if is_resolved else "ink", sized(sketch, -3)
        fill = "panel" if is_resolved else "surface"
        sketch.box(rect, fill, "accent" if is_current else "line", sketch.look.radius + 2)
        opening = Given(lambda _: Go(do.to_comment(key)))
        sketch.add(
            Control(rect, "button", f"Comment by {remarks[0].author}", opening, menu=self._menu)
        )
        anchor = do.document.anchors.get(key)
        quoted = do.document.text_in(anchor)[:_MOST_QUOTED] if anchor else "The text was deleted"
        sketch.box((x + 10, y + 8, 2, 14), "outline" if is_resolved else "gold")
        sketch.text((x + 17, y + 5, w - 88, 20), quoted, sized(sketch, -2), "muted")
        label, icon = ("Reopen", "rotate-ccw") if is_resolved else ("Resolve", "check")
        for at, tool in enumerate(
            (
                Tool("Comment options", Popup(self._menu), "ellipsis-vertical"),
                Tool(label, Do(c.Resolve(do.key, key, not is_resolved)), icon),
                Tool("Write a reply", None if is_resolved else opening, "reply"),
            ),
            1,
        ):
            tool.small, tool.color = True, "muted"
            tool.arrange(sketch, Rect(x + w - 4 - 21 * at, y + 5, 20, 20))
        y, dates = y + 26, formats(do.spot.store)
        for remark, lines in zip(remarks, self.lines, strict=True):
            Avatar(remark.author, 24).arrange(sketch, Rect(x + 10, y + 4, 24, 24))
            note = dates.date(remark.when) + " · Resolved" * (is_resolved and remark is remarks[0])
            sketch.text((x + 40, y + 17, w - 46, 14), note, small, "muted")
            sketch.about(Reading(do.key, "comment", key))
            sketch.text((x + 40, y + 1, w - 46, 16), remark.author, sized(sketch, -1, True), ink)
            y += 32
            for start, end in lines:
                line = x + 10, y, w - 20, self.face.height
                sketch.text(line, remark.text[start:end], self.face, ink)
                y += self.face.height
            y, sketch.subject = y + 4, None
        if self.form:
            self.form.arrange(sketch, Rect(x + 10, y, w - 20, rect.bottom - y - 8))


@dataclass(slots=True)
class Comments:
    """Cards in the order of their texts, below the form for a new comment if that is open."""

    do: Actions

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 100

    def _composer(self, span: Span) -> Widget:
        do, closed = self.do, self.do.route._replace(commenting=None)
        send = Given(lambda i: Do(c.AddComment(do.key, span, i.text(COMMENT)), closed))
        quoted = Text(do.document.text_in(span)[:_MOST_QUOTED], "muted", -2)
        form = _form(COMMENT, "Text of the comment", "Comment", send, Go(closed))
        return Column(quoted, form, gap=6, pad=10, fill="surface", edge="bottom")

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        do, document = self.do, self.do.document
        if span := do.route.commenting:
            h = (composer := self._composer(span)).measure(sketch, rect.w)[1]
            composer.arrange(sketch, rect._replace(h=h))
            rect = Rect(rect.x, rect.y + h, rect.w, rect.h - h)
        elif not document.comments:
            _note(sketch, rect, "There are no comments yet. Select some text to add one.")
        order, w = [*document.anchors], rect.w - BAR - 8
        listed = sorted(document.comments, key=lambda e: order.index(e.id) if e.id in order else -1)
        cards, y, follow = [], 6, None
        for comment in listed:
            cards.append((card := _Card(sketch, do, comment, w), y))
            if comment.id in (do.route.comment, *do.spot.format.comments):
                follow = (comment.id, card.height), Rect(0, y - 6, 1, card.height + 12)
            y += card.height + 6
        region = scroller(sketch, "comments", rect, (1, y), follow)
        before = sketch.narrow(region.view)
        sketch.around += (region.id,)
        for card, top in cards:
            card.draw(sketch, Rect(rect.x + 8, rect.y + top - region.offset[1], w, card.height))
        sketch.clip, sketch.around = before, region.outer


def titled(title: str, close: Effect | None, pane: Widget, edge: str) -> Widget:
    shut = Tool(f"Close {title.split()[0].lower()}", close, "x", color="muted", small=True)
    head = Row(Grow(Text(title, bold=True)), shut, pad=(10, 7))
    return Column(head, Grow(pane), fill="panel", edge=edge)
