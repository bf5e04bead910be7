"""The form in which a message is written: a page of its own, or a dialog."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from pixelgym_env.tasks.office.apps.mail import drafts, menus
from pixelgym_env.tasks.office.apps.mail.actions import Mailbox
from pixelgym_env.tasks.office.apps.mail.commands import Discard, SaveDraft, Send
from pixelgym_env.tasks.office.apps.mail.drafts import FIELDS, Draft
from pixelgym_env.tasks.office.apps.mail.reading import attachment_tile, quotation
from pixelgym_env.tasks.office.apps.mail.records import Party
from pixelgym_env.tasks.office.apps.mail.route import WIDE, Attaching, Compose, Route
from pixelgym_env.tasks.office.apps.mail.search import fold
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Do,
    Effect,
    Focus,
    Given,
    Go,
    Inputs,
    Item,
    Items,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field, Suggestion
from pixelgym_env.ui.kit.labels import Avatar, Rule, Text
from pixelgym_env.ui.kit.layout import Column, Flow, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.lists import List
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Widget

_TITLES = {"": "New message", "reply": "Reply", "forward": "Forward"}


def people_like(store: Store, typed: str) -> list[Party]:
    """The people of whom a name or the address starts with the text."""
    start = " " + fold(typed.strip())
    known = drafts.directory(store) if start.strip() else ()
    return [each for each in known if start in _searched(each)]


@lru_cache(maxsize=1024)
def _searched(party: Party) -> str:
    return fold(f" {party.name} {party.address} {party.address.partition('@')[2]}")


def _suggestions(store: Store, text: str) -> list[Suggestion]:
    last = re.split("[,;]", text)[-1]
    before = text.removesuffix(last)
    before += " " * bool(before)
    found = people_like(store, last)[:8]
    return [Suggestion(p.name, before + drafts.listed([p]), p.address) for p in found]


def with_draft(route: Route, draft: Draft) -> Route:
    assert route.compose
    return route._replace(compose=route.compose._replace(draft=draft), dialog=None)


def with_copies(route: Route) -> Route:
    assert route.compose
    return route._replace(compose=route.compose._replace(shows_copies=True))


def without(route: Route, index: int) -> Route:
    """The route with one attachment fewer."""
    assert route.compose
    draft = route.compose.draft
    files = draft.attachments[:index] + draft.attachments[index + 1 :]
    return with_draft(route, draft._replace(attachments=files))


def _contact(party: Party) -> Widget:
    names = Column(Text(party.name), Text(party.address, "muted", -2))
    return Row(Avatar(party.name, 26), Grow(names), gap=8, pad=(8, 0))


class Form:
    """The form's effects, which read its fields when they are used, and its two appearances."""

    def __init__(self, box: Mailbox, compose: Compose) -> None:
        self.box, self.compose, self.done = box, compose, box.route.writing(None)
        self.key = drafts.saved_key(box.store, compose.draft)
        self.title = "Draft" if self.key else _TITLES[compose.draft.mode]
        self.discard: Effect = Go(self.done)
        if self.key:
            self.discard = Do(Discard(self.key), self.done, "Draft discarded.")

    @property
    def send(self) -> Effect:
        return self._given(lambda draft: Do(Send(draft), self.done, "Message sent."))

    @property
    def save(self) -> Effect:
        return self._given(self._saving)

    @property
    def close(self) -> Effect:
        return self._given(self._closing)

    @property
    def attach(self) -> Effect:
        return self._given(lambda d: Go(with_draft(self.box.route, d).asking(Attaching())))

    def _given(self, make: Callable[[Draft], Effect]) -> Effect:
        def typed(inputs: Inputs) -> Effect:
            texts = [inputs.text(name) for name in FIELDS]
            to, cc, bcc, subject, body = texts
            draft = self.compose.draft
            return make(
                draft._replace(to=to, cc=cc, bcc=bcc, subject=subject, body=body, key=self.key)
            )

        return Given(typed)

    def _saving(self, draft: Draft) -> Effect:
        key = self.key or self.box.messages.new_id()
        compose = self.compose._replace(
            draft=self.compose.draft._replace(key=key), unchanged=draft._replace(key=key)
        )
        return Do(SaveDraft(draft), self.box.route._replace(compose=compose), "Draft saved.")

    def _closing(self, draft: Draft) -> Effect:
        if draft._replace(key=0) == self.compose.unchanged._replace(key=0):
            return Go(self.done)
        return Do(SaveDraft(draft), self.done, "Saved in Drafts.")

    def _line(self, name: str, *after: Widget) -> Widget:
        draft, is_flat = self.compose.draft, self.box.layout == WIDE
        text, title = getattr(draft, name), name.capitalize()
        field = Field(name, title, text, framed=not is_flat, select=(len(text), len(text)))
        field.autofocus = name == "to" and not text
        if name != "subject":
            field.suggest = partial(_suggestions, self.box.store)
        label = Sized(Text(title, "muted"), 58)
        if is_flat:
            return Row(label, Grow(field), *after, gap=6, pad=(8, 1), edge="bottom")
        return Row(label, Grow(field), *after, gap=6, pad=(0, 2))

    def body(self) -> Widget:
        box, draft = self.box, self.compose.draft
        shows_cc = self.compose.shows_copies or box.layout != WIDE
        hidden = () if self.compose.shows_copies else ("bcc",) if shows_cc else ("cc", "bcc")
        more = [
            Button(
                name.capitalize(),
                Several(Go(with_copies(box.route)), Focus(name)),
                "link",
                is_stop=False,
            )
            for name in hidden
        ]
        tiles = [
            attachment_tile(each, Tool(f"Remove {each.name}", Go(without(box.route, at)), "x"))
            for at, each in enumerate(draft.attachments)
        ]
        for tile in tiles:
            tile.children[-1].small = True
        files = Scroll("attached", Flow(*(Sized(each, 290) for each in tiles), gap=4))
        text = Field("body", "Message", draft.body, "Write your message", lines=4)
        text.framed, text.autofocus = box.layout != WIDE, bool(draft.to)
        text.select = len(draft.body), len(draft.body)
        is_low = box.context.height < 480
        quote = Scroll("quote", Column(quotation(draft.quote), pad=(8, 4)))
        return Column(
            self._line("to", *more),
            shows_cc and self._line("cc"),
            self.compose.shows_copies and self._line("bcc"),
            self._line("subject"),
            Sized(None, 0, 4),
            Grow(text, 3),
            bool(draft.quote) and Grow(Column(Grow(quote), pad=(0, 4)), 1 if is_low else 2),
            bool(tiles) and Sized(None, 0, 4),
            bool(tiles) and Sized(files, None, 30 if len(tiles) < 2 or is_low else 64),
            fill="surface" if box.layout == WIDE else None,
        )

    def dialog(self) -> Dialog:
        send = Button("Send", self.send, "primary", "send", "Ctrl+Enter")
        buttons: list[Widget] = [
            send,
            Tool("Attach files", self.attach, "paperclip", "Ctrl+Shift+A"),
            Tool("Save draft", self.save, "save", "Ctrl+S"),
            Grow(),
            Tool("Discard", self.discard, "trash-2"),
        ]
        if self.box.layout != WIDE:
            buttons = [Button("Add file…", self.attach, icon="paperclip"), Grow()]
            buttons += [Button("Discard", self.discard), Button("Keep as draft", self.save), send]
        keys = {"Ctrl+Enter": self.send, "Ctrl+S": self.save, "Ctrl+Shift+A": self.attach}
        return Dialog(
            self.title, self.body(), buttons, self.close, 700, 540, {**keys, "Enter": None}
        )

    def _contacts(self) -> Widget:
        known = drafts.directory(self.box.store)

        def adding(at: int) -> Effect:
            def added(inputs: Inputs) -> Effect:
                text = inputs.text("to").rstrip(",; ")
                return SetValue("to", f"{text}, " * bool(text) + drafts.listed([known[at]]))

            return Given(added)

        rows = List(
            "contacts",
            Keys(range(len(known))),
            Selection(),
            lambda _: Go(self.box.route),
            lambda at: known[at].name,
            on_pick=adding,
            checkboxes=False,
            row=lambda at: Memo(_contact, known[at]),
            height=42,
        )
        head = Row(Text("Contacts", bold=True), Text("Click to add", "muted", -2), gap=8, pad=8)
        return Column(head, Rule(), Grow(rows), fill="panel", edge="left")

    def page(self) -> Page:
        box = self.box
        items = [
            Item("Send", self.send, "send", "Ctrl+Enter"),
            Item("Attach files…", self.attach, "paperclip", "Ctrl+Shift+A"),
            Item("Save draft", self.save, "save", "Ctrl+S"),
            DIVIDER,
            Item("Discard", self.discard, "trash-2"),
            Item("Close", self.close, "x", "Ctrl+W"),
        ]
        tools = Toolbar(
            Button("Send", self.send, "primary", "send", "Ctrl+Enter"),
            SEPARATOR,
            Button("Attach", self.attach, "flat", "paperclip", "Ctrl+Shift+A"),
            Button("Save draft", self.save, "flat", "save", "Ctrl+S"),
            Button("Discard", self.discard, "flat", "trash-2"),
            end=[Tool("Close message", self.close, "x", "Escape")],
        )
        sender = Row(Sized(Text("From", "muted"), 58), Text(drafts.me(box.store).full), gap=6)
        form = Column(sender, Grow(self.body()), gap=6, pad=(14, 10))
        contacts = box.context.width >= 780 and Sized(self._contacts(), 230)
        body = Column(tools, Grow(Row(Grow(form), contacts, stretch=True)))
        bar: dict[str, Items] = {"File": items, "Edit": menus.history(box.context)}
        return Page(self.title, body, bar, {"Escape": self.close}, "body")
