"""An open card: a dialog, a side panel or a page, as the layout has it."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from pixelgym_env.tasks.office.app import Command
from pixelgym_env.tasks.office.apps.board import detail_commands as changes
from pixelgym_env.tasks.office.apps.board import menus
from pixelgym_env.tasks.office.apps.board.actions import Tracker, lazily
from pixelgym_env.tasks.office.apps.board.detail_commands import NEW
from pixelgym_env.tasks.office.apps.board.entries import Entry, Property, small_tool
from pixelgym_env.tasks.office.apps.board.records import (
    INVERSES,
    Card,
    Project,
    counted,
    links_of,
)
from pixelgym_env.tasks.office.apps.board.route import RAIL, TABS, Editing
from pixelgym_env.tasks.office.apps.board.table import Priority, WholeAssignee
from pixelgym_env.tasks.office.drive import File, InFolder, is_live, size_text
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.effects import (
    Do,
    Effect,
    Given,
    Go,
    Item,
    OpenRecord,
    Popup,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Avatar, Chip, Meter, Paragraphs, Rule, Text
from pixelgym_env.ui.kit.layout import About, Area, Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog
from pixelgym_env.ui.kit.passages import Passage
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

DETAILS = "details"
"""An open card is about `(DETAILS, id)`."""
EDITED = "edited"
"""The id of the field that is open in place."""
_SPACE = Sized(None, 1, 8)


def comment_field(key: int) -> str:
    return f"comment on {key}"


class Details:
    def __init__(self, tracker: Tracker, card: Card) -> None:
        self.tracker, self.card, self.editing = tracker, card, tracker.route.editing
        self.close = Go(tracker.route.closed())
        self.menu = Popup(partial(menus.card_menu, tracker, (card.id,)))
        self.project = tracker.store[Project][card.project].name

    def _edit(self, what: str, index: int = 0) -> Effect:
        return lazily(self.tracker.edit, self.card.id, what, index)

    def _form(self, label: str, text: str, make: Callable[[str], Command], lines: int) -> Widget:
        """One line is saved by Enter or a click elsewhere, and several by Ctrl+Enter."""
        tracker = self.tracker
        save = Given(lambda inputs: tracker.do(make(inputs.text(EDITED))))
        cancel = Go(tracker.route.edit(None))
        field = Field(EDITED, label, text, label, lines=lines, autofocus=True, on_escape=cancel)
        field.on_key = {"Ctrl+Enter": save}.get
        if lines > 1:
            field.select = len(text), len(text)
            buttons = Row(Button("Save", save, "primary"), Button("Cancel", cancel), gap=6)
            return Column(field, buttons, gap=6, pad=4)
        field.on_enter = field.on_blur = save
        return Column(field, pad=(4, 1))

    def _title(self) -> list[Widget]:
        card = self.card
        if self.editing == Editing("title"):
            return [self._form("Title", card.name, partial(changes.Rename, card.id), 1)]
        title = Column(Paragraphs(card.name, larger=4, bold=True), pad=4)
        return [Area(title, "Edit title", self._edit("title"))]

    def _properties(self) -> list[Widget]:
        tracker, card, written = self.tracker, self.card, self.tracker.formats
        none, labels = Text("None", "muted"), [tracker.labels[each] for each in card.labels]
        due = card.due and Text(written.date(card.due), "red" if tracker.is_late(card) else "ink")
        values: dict[str, tuple[str, Widget]] = {
            "column": ("Status", Text(tracker.status_of(card), bold=True)),
            "assignee": ("Assignee", WholeAssignee(tracker.name_of(card.assignee))),
            "priority": ("Priority", Priority(card.priority)),
            "labels": (
                "Labels",
                Flow(*(Chip(e.name, e.tone) for e in labels), gap=4) if labels else none,
            ),
            "due": ("Due date", due or none),
            "estimate": (
                "Estimate",
                Text(counted(card.estimate, "point")) if card.estimate else none,
            ),
        }
        rows: list[Widget] = [
            Property(label, value, f"Change {what}", lazily(tracker.ask, what, (card.id,)))
            for what, (label, value) in values.items()
        ]
        if card.is_archived:
            rows[0] = Property("Status", Text(f"Archived from {tracker.status_of(card)}", "orange"))
        made = written.date(tracker.today - timedelta(card.days_old))
        rows.append(Property("Reporter", WholeAssignee(tracker.name_of(card.reporter))))
        return [*rows, Property("Created", Text(made, "muted"))]

    def _description(self) -> list[Widget]:
        card, edit = self.card, self._edit("description")
        head = Entry(
            "Description", None, "text", tools=[small_tool("Edit description", edit, "pencil")]
        )
        if self.editing == Editing("description"):
            return [
                head,
                self._form("Description", card.text, partial(changes.Describe, card.id), 5),
            ]
        if not card.text:
            return [head, Entry("Add a description", edit, "plus")]
        text = Column(Passage(card.text, id="description"), pad=(4, 0))
        return [head, Area(text, "Description", role="region", double=edit)]

    def _checklist(self) -> list[Widget]:
        card, items = self.card, self.card.checklist
        done = sum(each.is_done for each in items)
        add = small_tool("Add checklist item", self._edit("check", NEW), "plus")
        count = f"{done} of {len(items)}" * bool(items)
        rows: list[Widget] = [Entry("Checklist", None, "list-checks", detail=count, tools=[add])]
        if items:
            rows.append(Column(Meter(100 * done // len(items), "green"), pad=(4, 2)))
        for at, (text, is_done) in enumerate(items):
            if self.editing == Editing("check", at):
                rows.append(
                    self._form("Item", text, partial(changes.WriteCheck, card.id, index=at), 1)
                )
                continue
            tools = [
                small_tool(f"Edit {text}", self._edit("check", at), "pencil"),
                small_tool(
                    f"Remove {text}", self.tracker.do(changes.RemoveCheck(card.id, at)), "x"
                ),
            ]
            look = ("square-check-big", "green") if is_done else ("square", "muted")
            tick = Do(changes.Tick(card.id, at, not is_done))
            rows.append(Entry(text, tick, *look, tools=tools, role="checkbox"))
        if self.editing == Editing("check", NEW):
            add_item = Given(
                lambda inputs: Several(
                    Do(changes.WriteCheck(card.id, inputs.text(EDITED))), SetValue(EDITED, "")
                )
            )
            stop = Go(self.tracker.route.edit(None))
            field = Field(EDITED, "New item", "", "New item", autofocus=True)
            field.on_enter, field.on_escape = add_item, stop
            tools = [Tool("Add item", add_item, "check"), Tool("Stop adding", stop, "x")]
            rows.append(Row(Grow(field), *tools, pad=(4, 2)))
        return rows

    def _links(self) -> list[Widget]:
        tracker, card = self.tracker, self.card

        def relations() -> list[Item]:
            return [
                Item(f"{each.capitalize()}…", tracker.ask("link", (card.id,), each, "Add link"))
                for each in INVERSES
            ]

        add, last = small_tool("Add link", Popup(relations), "plus"), ""
        rows: list[Widget] = [Entry("Links", None, "link", tools=[add])]
        for relation, key in sorted(links_of(tracker.cards, card)):
            other, remove = tracker.cards[key], changes.SetLink(card.id, relation, key, False)
            if relation != last:
                rows.append(Column(Text(last := relation, "muted", -1), pad=(4, 1)))
            look = (
                ("circle-check", "green") if tracker.is_finished(other) else ("circle-dot", "blue")
            )
            status = "Archived" if other.is_archived else tracker.status_of(other)
            tools = [small_tool(f"Unlink {other.code}", Do(remove), "x")]
            rows.append(Entry(other.full_name, tracker.open(key), *look, status, tools=tools))
        return rows

    def _attachments(self) -> list[Widget]:
        tracker, card = self.tracker, self.card
        add = small_tool("Attach files", Go(tracker.route.edit(None).asking(Chooser())), "plus")
        rows: list[Widget] = [Entry("Attachments", None, "paperclip", tools=[add])]
        for key in card.files:
            drive, view = tracker.store[File], tracker.ask("file", (key,))
            name = drive[key].name if key in drive else "Deleted file"
            detach = Item("Detach", Do(changes.Detach(card.id, key)), "x")
            tools = [small_tool(f"Detach {name}", detach.effect, "x")]
            if is_live(drive, key):
                file = drive[key]
                opening = OpenRecord(file, view)
                reveal = Item("Show in Files", OpenRecord(InFolder(file)), "folder-open")
                entry = Entry(name, opening, *file.icon, size_text(file.size), tools=tools)
                entry.menu = [Item("Open", opening, "maximize-2"), reveal, detach]
                rows.append(entry)
            else:
                rows.append(Entry(name, None, "file-x", detail="Deleted", tools=tools))
        return rows

    def _comments(self) -> list[Widget]:
        tracker, card, name = self.tracker, self.card, comment_field(self.card.id)
        post = Given(
            lambda inputs: Several(
                Do(changes.WriteComment(card.id, inputs.text(name))), SetValue(name, "")
            )
        )
        field = Field(name, "Comment", "", "Write a comment", on_enter=post)
        field.on_key = {"Ctrl+Enter": post}.get
        rows: list[Widget] = [
            Entry("Comments", None, "message-square", detail=str(len(card.comments) or "")),
            Row(Grow(field), Button("Post", post), gap=6, pad=(4, 2)),
        ]
        for at, comment in reversed([*enumerate(card.comments)]):
            author, text = tracker.name_of(comment.author), card.said(comment)
            when = tracker.formats.moment(comment.when(tracker.store.now))
            tools = [
                small_tool("Edit comment", self._edit("comment", at), "pencil"),
                small_tool(
                    "Delete comment", tracker.do(changes.RemoveComment(card.id, at)), "trash-2"
                ),
            ] * (comment.author == ME)
            names = Avatar(author, 20), Text(author, larger=-1, bold=True)
            head = Row(*names, Grow(Text(when, "muted", -2)), *tools, gap=6, pad=(4, 0))
            body: Widget = Column(Passage(text, id=f"comment {at}"), pad=(30, 0))
            if self.editing == Editing("comment", at):
                body = self._form(
                    "Edited comment", text, partial(changes.WriteComment, card.id, index=at), 3
                )
            rows += [_SPACE, Sized(head, 1, 22), body]
        return rows

    def _sections(self) -> list[Widget]:
        parts = self._description, self._checklist, self._links, self._attachments, self._comments
        return [row for part in parts for row in (_SPACE, *part())]

    def _scrolling(self, name: str, rows: list[Widget], pad: tuple[int, int]) -> Widget:
        key = self.card.id
        return Scroll(f"{name} {key}", About(Column(*rows, pad=pad), (DETAILS, key)))

    def _neighbours(self) -> list[Tool]:
        tracker, keys = self.tracker, self.tracker.listing.keys
        at = keys.places.get(self.card.id, -2)
        steps = ("Previous card", at - 1, "chevron-up"), ("Next card", at + 1, "chevron-down")
        return [
            Tool(label, tracker.open(keys[to]) if 0 <= to < len(keys) else None, icon)
            for label, to, icon in steps
        ]

    def _filing(self) -> list[Item]:
        return menus.filing(self.tracker, (self.card.id,))

    def dialog(self) -> Dialog:
        main = self._scrolling("card", [*self._title(), *self._sections()], (0, 0))
        side = self._scrolling("properties", [Entry("Details"), *self._properties()], (6, 4))
        body = Row(
            Grow(main),
            Sized(Column(Grow(side), fill="surface", edge="all", pad=1, radius=4), 262, 1),
            gap=14,
            stretch=True,
        )
        buttons: list[Widget] = [Button(i.label, i.effect, "plain", i.icon) for i in self._filing()]
        buttons += [
            Button("More", self.menu),
            Grow(),
            *self._neighbours(),
            Button("Close", self.close),
        ]
        keys = {each.keys: each.effect for each in menus.history(self.tracker)}
        keys |= {"F2": self._edit("title")}
        cancel = Go(self.tracker.route.edit(None)) if self.editing else self.close
        title = f"{self.project} / {self.card.code}"
        return Dialog(title, body, buttons, self.close, 780, 580, keys | {"Escape": cancel})

    def pane(self) -> Widget:
        """The side panel, or the page."""
        layout, more = self.tracker.layout, Tool("Card options", self.menu, "ellipsis")
        trail = Grow(
            Row(Text(self.card.code, bold=True), Text(self.project, "muted"), gap=8, pad=(4, 0))
        )
        filing = [Tool(i.label.rstrip("…"), i.effect, i.icon) for i in self._filing()]
        back = layout == RAIL and Button("Back", self.close, "flat", "arrow-left", "Escape")
        close = layout == TABS and Tool("Close card", self.close, "x", "Escape")
        head = Row(
            back, trail, *self._neighbours(), *filing, more, close, pad=(8, 3), edge="bottom"
        )
        if layout == TABS:
            rows = [*self._title(), *self._properties(), _SPACE, Rule(), *self._sections()]
            return Column(head, Grow(self._scrolling("card", rows, (8, 6))), fill="surface")
        side = Column(
            Grow(self._scrolling("properties", self._properties(), (8, 10))),
            fill="panel",
            edge="right",
        )
        main = self._scrolling("card", [*self._title(), *self._sections()], (16, 8))
        return Column(head, Grow(Row(Sized(side, 270, 1), Grow(main), stretch=True)))
