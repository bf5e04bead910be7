"""The reading pane: a conversation, or what can be done to the selected rows."""

from functools import partial

from pixelgym_env.tasks.office.apps.mail import drafts, menus
from pixelgym_env.tasks.office.apps.mail.actions import Mailbox
from pixelgym_env.tasks.office.apps.mail.commands import Mark, Open
from pixelgym_env.tasks.office.apps.mail.records import (
    BIN,
    DRAFTS,
    Attachment,
    Folder,
    Label,
    Message,
    conversation,
    counted,
)
from pixelgym_env.tasks.office.apps.mail.route import TABLE, WIDE, Viewing
from pixelgym_env.tasks.office.apps.mail.rows import StarButton, short_date
from pixelgym_env.tasks.office.drive import size_text
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.effects import DIVIDER, Clip, Copy, Do, Effect, Go, Item, Popup
from pixelgym_env.ui.kit.labels import Avatar, Chip, Icon, Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Area, Center, Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.passages import Passage
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget


def quotation(text: str) -> Widget:
    lines = (Paragraphs(line, "muted") for line in text.split("\n") if line.strip())
    return Column(*lines, gap=7, pad=(10, 2), edge="left")


def attachment_tile(attachment: Attachment, tool: Tool) -> Row:
    name = Grow(Text(attachment.name, larger=-1))
    size = Text(size_text(attachment.size), "muted", -2)
    parts = Icon(*attachment.as_file().icon), name, size, tool
    return Row(*parts, gap=6, pad=(7, 5), fill="panel", edge="all", radius=4)


def _attachment(box: Mailbox, message: Message, attachment: Attachment) -> Widget:
    viewing = Viewing(message.id, attachment)
    preview, save = box.ask(viewing), box.ask(viewing._replace(chooser=Chooser()))
    tile = attachment_tile(attachment, Tool("Save attachment", save, "download", small=True))
    menu = [Item("Preview", preview, "eye"), Item("Save to folder…", save, "download")]
    return Area(tile, attachment.name, preview, menu=menu, tip=attachment.name)


def _own_menu(box: Mailbox, message: Message) -> list[Item]:
    """What can be done to one message of a conversation."""
    keys, sender = (message.id,), message.sender
    unread = Do(Mark(keys, False), box.route.closed())
    return [
        *box.answers(message),
        DIVIDER,
        Item("Mark this message as unread", unread, "mail"),
        Item("Delete this message", box.delete(keys), "trash-2"),
        DIVIDER,
        Item("Copy the text", Copy(Clip(message.text)), "copy"),
        Item("Copy the sender's address", Copy(Clip(sender.address)), "at-sign"),
        Item("Write to the sender", box.write(drafts.listed([sender])), "square-pen"),
        *menus.sender_items(box, message),
    ]


def _expanding(box: Mailbox, keys: tuple[int, ...]) -> Effect:
    route = box.route
    shown = route._replace(expanded=route.expanded | {*keys}, kept=route.kept | {*keys})
    return Do(Open(keys), shown)


def _collapsed(box: Mailbox, message: Message) -> Widget:
    name = Text("Draft", "red") if message.is_draft else Text(message.sender.short, bold=True)
    line = Row(
        Avatar(message.sender.short, 22),
        name,
        Grow(Text(message.preview, "muted" if message.read else "accent")),
        bool(message.attachments) and Icon("paperclip", size=14),
        Text(short_date(message.when, box.store.now, formats(box.store)), "muted", -2),
        gap=8,
        pad=(10, 6),
        fill="panel",
        edge="top" if box.layout == WIDE else "all",
        radius=4 * (box.layout != WIDE),
    )
    name_of = f"Expand the message from {message.sender.short}"
    return Area(
        line, name_of, _expanding(box, (message.id,)), menu=partial(_own_menu, box, message)
    )


def _header(box: Mailbox, message: Message, is_alone: bool) -> Widget:
    route, sender = box.route, message.sender
    answers = box.answers(message)[: 3 if box.context.width > 900 else 1]
    tools: list[Widget] = [Tool(i.label, i.effect, i.icon, i.keys, small=True) for i in answers]
    if message.folder == DRAFTS:
        tools = [Tool("Edit draft", box.edit(message), "pencil", small=True)]
    more = Tool("More for this message", Popup(partial(_own_menu, box, message)), "ellipsis")
    more.small = True
    name: Widget = Text(sender.short, bold=True)
    if not is_alone:
        collapse = Go(route._replace(expanded=route.expanded - {message.id}))
        name = Area(name, f"Collapse the message from {sender.short}", collapse)
    top = Row(Grow(name), StarButton((message.id,), message.starred), *tools, more, gap=3)
    lines = [f"From: {sender.address}"]
    for title, parties in (("To", message.to), ("Cc", message.cc), ("Bcc", message.bcc)):
        lines += [f"{title}: {', '.join(each.short for each in parties)}"] * bool(parties)
    when = f"{message.when:%a} {formats(box.store).moment(message.when)}"
    lines.append(f"{when} \N{MIDDLE DOT} {box.store[Folder][message.folder].name}")
    if box.layout == TABLE:
        lines = ["   ".join(lines[:-1]), lines[-1]]
    texts = (Passage(t, "muted", -1, id=f"head {message.id} {at}") for at, t in enumerate(lines))
    facts = Column(top, *texts)
    avatar = box.context.width > 760 and Column(Avatar(sender.short, 34))
    return Row(avatar, Grow(facts), gap=10, stretch=True)


def _body(message: Message) -> Widget:
    lines = enumerate(filter(str.strip, message.text.split("\n")))
    return Column(*(Passage(line, id=f"text {message.id} {at}") for at, line in lines), gap=7)


def _expanded(box: Mailbox, message: Message, is_alone: bool) -> Widget:
    files = [_attachment(box, message, each) for each in message.attachments]
    is_wide = box.layout in (WIDE, TABLE)
    card = Column(
        _header(box, message, is_alone),
        _body(message),
        bool(message.quote) and quotation(message.quote),
        bool(files)
        and (Flow(*(Sized(f, 380) for f in files)) if is_wide else Column(*files, gap=4)),
        gap=10,
        pad=10,
        fill="surface",
        edge="top" if box.layout == WIDE else "all",
        radius=4 * (box.layout != WIDE),
    )
    return Area(card, "Message", role="region", menu=partial(_own_menu, box, message))


def _conversation(box: Mailbox, opened: Message) -> Widget:
    route, labels = box.route, box.store[Label]
    thread = conversation(box.messages, opened.thread)
    thread = [each for each in thread if (each.folder == BIN) == (opened.folder == BIN)]
    cards = [
        About(_expanded(box, m, len(thread) == 1), (Message, m.id))
        if m.id in route.expanded or len(thread) == 1
        else _collapsed(box, m)
        for m in thread
    ]
    marks: list[Widget] = []
    for key in sorted({key for each in box.keys for key in box.messages[each].labels}):
        if label := labels.get(key):
            off = Tool(f"Remove {label.name}", box.tag(label, box.keys, False), "x", small=True)
            marks.append(Row(Chip(label.name, label.tone), off))
    if len(thread) > 1:
        hidden = tuple(each.id for each in thread if each.id not in route.expanded)
        fold = Go(route._replace(expanded=frozenset([opened.id])))
        toggle = (
            Button("Expand all", _expanding(box, hidden)) if hidden else Button("Collapse", fold)
        )
        toggle.style = "link"
        count = Text(f"{counted(len(thread))} in this conversation", "muted", -1)
        marks.append(Row(count, toggle, gap=6))
    buttons = [Button(i.label, i.effect, icon=i.icon) for i in box.answers(opened) if i.effect]
    if opened.folder == DRAFTS:
        buttons = [Button("Edit draft", box.edit(opened), "primary", "pencil")]
    title = About(Passage(opened.title, larger=3, bold=True, id="title"), (Message, opened.id))
    page = Column(
        title,
        bool(marks) and Flow(*marks),
        Column(*cards, gap=6 * (box.layout != WIDE)),
        Flow(*buttons),
        gap=8,
        pad=(20 if box.layout == WIDE else 12, 10),
    )
    return Scroll(f"reading {opened.id}", page)


def reading_pane(box: Mailbox) -> Widget:
    if box.opened:
        return _conversation(box, box.opened)
    if not box.keys:
        hint = Text("Select a message to read it", "muted")
        return Center(Column(Center(Icon("mail-open", "faint", 48)), hint, gap=10))
    items = [*box.filing(), *box.marking()]
    buttons = [Button(each.label, each.effect, "flat", each.icon) for each in items if each.effect]
    buttons.append(Button("Clear selection", Go(box.route.closed()), "flat", "x"))
    title = Paragraphs(f"{box.scope} selected", larger=2, bold=True)
    if box.layout == TABLE:
        return Scroll("selection", Column(title, Flow(*buttons), gap=10, pad=16))
    panel = Column(Icon("mails", "accent", 48), title, *buttons, gap=6, pad=12, stretch=False)
    return Scroll("selection", Center(panel))
