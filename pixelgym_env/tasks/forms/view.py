"""The Forms application's page: a request's document on the left, and the form on the right."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pixelgym_env.tasks.forms import document
from pixelgym_env.tasks.forms.draft import Draft, Route
from pixelgym_env.tasks.forms.form import EXAMPLES
from pixelgym_env.tasks.forms.parts import Group, Leaf, Member, Place, Rows
from pixelgym_env.tasks.forms.records import Flag, Request
from pixelgym_env.tasks.forms.wording import BLANK, shown
from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Given, Go, Item, Popup, Undo
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Avatar, Chip, Icon, Paragraphs, Text
from pixelgym_env.ui.kit.layout import Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_CONTROL_HEIGHT = 28
_WIDE = 500
"""From this width of the form, two short fields share a line."""


@dataclass(slots=True)
class _Measured:
    """Remembers its child's size, which every section around it would otherwise ask for again."""

    child: Widget
    sizes: dict[object, tuple[int, int]] = field(default_factory=dict)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        if (key := (sketch.look, room)) not in self.sizes:
            self.sizes[key] = self.child.measure(sketch, room)
        return self.sizes[key]

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        self.child.arrange(sketch, rect)


def view(store: Store, draft: Draft, context: Context) -> Page:
    """The `shifted` split's layout has the document on the right."""
    requests, form = store[Request], draft.form
    request, submit = requests[draft.route.request], Given(draft.submitting)
    flag = Do(Flag(request.id, not request.is_flagged))
    listed = [
        Item(
            f"{each.name}, {each.sender}",
            Go(draft.route if each is request else Route(each.id)),
            checked=each is request,
        )
        for each in requests
    ]
    before, after = (
        Go(Route(k)) if k in requests else None for k in (request.id - 1, request.id + 1)
    )
    undo, redo = Undo() if context.can_undo else None, Undo(True) if context.can_redo else None
    tools = Toolbar(
        Button("Requests", Popup(listed), icon="inbox"),
        Tool("Previous request", before, "chevron-left"),
        Text(f"{request.id} of {len(listed)}", "muted"),
        Tool("Next request", after, "chevron-right"),
        SEPARATOR,
        Tool("Flag request", flag, "flag", on=request.is_flagged),
        Tool("Undo", undo, "undo-2", "Ctrl+Z"),
    )
    width = max(context.width * 2 // 5, 330)
    source = Sized(Column(Grow(Memo(_document, request)), fill="bar"), width, 1)
    fields = Column(
        Paragraphs(form.title, larger=4, bold=True, most=2),
        bool(form.note) and Paragraphs(form.note, "muted", most=3),
        *_members(draft, form.root, (), context.width - width >= _WIDE),
        gap=10,
        pad=(16, 14),
    )
    foot = Row(
        Grow(Row(Text("*", "red"), Text("Required", "muted", -1), gap=4)),
        Button("Submit", submit, "primary", "send"),
        pad=(16, 8),
        fill="panel",
        edge="top",
    )
    sheet = Column(Grow(Scroll(f"form {request.id}", _Measured(fields))), foot, fill="surface")
    panes: list[Widget] = [source, Grow(sheet)]
    body = Column(tools, Grow(Row(*panes[:: -1 if context.layout else 1], stretch=True)))
    menus = {
        "Form": [Item("Submit", submit, "send", "Ctrl+S"), Item("Flag request", flag, "flag")],
        "Edit": [Item("Undo", undo, keys="Ctrl+Z"), Item("Redo", redo, keys="Ctrl+Y")],
        "Go": listed,
    }
    return Page(request.name, body, menus)


def _document(request: Request) -> Widget:
    status = Chip("Entered", "green") if request.is_entered else Chip("Waiting", "orange")
    title = Grow(Text(f"Request {request.name}", larger=3, bold=True))
    sender = Column(Text(request.sender), Text(f"Received {request.received}", "muted", -1))
    paper = Column(
        Row(title, request.is_flagged and Icon("flag", "red"), status, gap=6),
        Row(Avatar(request.sender), Grow(sender), gap=8, pad=(0, 6), edge="bottom"),
        *document.body_of(request.id, request.lines),
        gap=5,
        pad=(14, 12),
        fill="surface",
        edge="all",
    )
    return Scroll(f"document {request.id}", _Measured(Column(paper, pad=10)))


def _members(draft: Draft, group: Group, place: Place, is_wide: bool) -> Iterator[Widget]:
    if not place and (message := _message(draft, place)):
        yield message
    waiting: list[Widget] = []
    for key, member in group.members.items():
        part, inner = member.part, (*place, key)
        if isinstance(part, Leaf):
            waiting.append(_Measured(_labelled(draft, member, part, inner)))
            if len(waiting) > is_wide:
                yield Row(*map(Grow, waiting), gap=12, stretch=True)
                waiting = []
        else:
            yield from waiting
            waiting = []
            yield _section(draft, member, part, inner, is_wide and len(place) < 3)
    yield from waiting


def _section(
    draft: Draft, member: Member, part: Group | Rows, place: Place, is_wide: bool
) -> Widget:
    heading = _marked(Text(member.label, larger=1, bold=True), member)
    inside = (
        _rows(draft, part, place, member.label, is_wide)
        if isinstance(part, Rows)
        else _members(draft, part, place, is_wide)
    )
    head = Column(heading, _note(member), _message(draft, place), gap=2)
    return _Measured(Column(head, *inside, gap=8, pad=(8, 10), edge="all", radius=4, fill="panel"))


def _rows(draft: Draft, part: Rows, place: Place, label: str, is_wide: bool) -> Iterator[Widget]:
    for number, row in enumerate(draft.rows(place, part), 1):
        inner, name = (*place, row), f"{label}, row {number}"
        remove = Tool(f"Remove {name}", draft.removing(place, part, row), "trash-2", small=True)
        if isinstance(part.row, Leaf):
            control = Grow(_control(draft, part.row, inner, name))
            line = Row(Sized(Text(str(number), "muted"), 18), control, remove, gap=6)
            yield Column(line, _message(draft, inner), gap=3)
            continue
        inside = (
            _rows(draft, part.row, inner, name, is_wide)
            if isinstance(part.row, Rows)
            else _members(draft, part.row, inner, is_wide)
        )
        head = Row(Grow(Text(f"Row {number}", "muted", bold=True)), remove)
        card = Column(
            head, _message(draft, inner), *inside, gap=6, pad=8, edge="all", fill="surface"
        )
        yield _Measured(card)
    yield Row(
        _AddButton(Button("Add row", draft.adding(place, part), icon="plus"), draft.control(place))
    )


@dataclass(slots=True)
class _AddButton:
    """A button's stop for Tab is named after its label, which every list here shares."""

    button: Button
    stop: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.button.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        self.button.arrange(sketch, rect)
        sketch.controls[-1].id = f"add {self.stop}" if self.button.effect else ""


def _labelled(draft: Draft, member: Member, leaf: Leaf, place: Place) -> Widget:
    control, under = _control(draft, leaf, place, member.label), _message(draft, place)
    if leaf.kind == "boolean":
        return Column(_marked(control, member), under or _note(member), gap=3)
    return Column(_marked(Text(member.label), member), control, under or _note(member), gap=3)


def _control(draft: Draft, leaf: Leaf, place: Place, label: str) -> Widget:
    name, first = draft.control(place), draft.stored.get(place, "")
    if leaf.kind == "boolean":
        return Checkbox(name, label, bool(first))
    if leaf.kind == "choice":
        return Sized(
            Select(name, label, (BLANK, *leaf.options), first or BLANK), 1, _CONTROL_HEIGHT
        )
    hint = EXAMPLES.get(leaf.rules.get("format", ""), "")
    return Sized(Field(name, label, first, hint), 1, _CONTROL_HEIGHT)


def _marked(label: Widget, member: Member) -> Widget:
    """A checkbox that may stay empty has no mark, which would say that it must be ticked."""
    part = member.part
    may_be_empty = isinstance(part, Leaf) and part.kind == "boolean" and part.accepts(False)
    return _Marked(label) if member.is_required and not may_be_empty else label


@dataclass(slots=True)
class _Marked:
    """A label with the mark of a required part, which a long label cannot push out."""

    label: Widget

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        w, h = self.label.measure(sketch, room - 12)
        return w + 12, h

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        w = self.label.measure(sketch, rect.w - 12)[0]
        self.label.arrange(sketch, rect._replace(w=w))
        sketch.text((rect.x + w + 3, rect.y, 9, rect.h), "*", color="red")


def _note(member: Member) -> Widget | None:
    return Paragraphs(member.note[:300], "muted", -1, most=2) if member.note else None


def _message(draft: Draft, place: Place) -> Widget | None:
    if not (text := draft.messages.get(place)):
        return None
    said = Paragraphs(shown(text[:300]) or "This value is not allowed.", "red", -1, most=3)
    return Row(Icon("circle-alert", "red", 14), Grow(said), gap=4)
