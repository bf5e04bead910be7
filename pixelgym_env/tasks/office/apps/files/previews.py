"""A file's content and facts, for the preview pane, the viewer and the Properties dialog."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.contents import (
    SHEETS,
    entries_of,
    kind_text,
    text_of,
)
from pixelgym_env.tasks.office.apps.files.listing import weight
from pixelgym_env.tasks.office.apps.files.rows import Picture
from pixelgym_env.tasks.office.apps.files.wording import counted
from pixelgym_env.tasks.office.apps.sheets.reading import preview_rows
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView
from pixelgym_env.tasks.office.apps.slides.reading import cover_of, deck_of, is_deck
from pixelgym_env.tasks.office.apps.writer.document import Document
from pixelgym_env.tasks.office.apps.writer.drawing import Preview
from pixelgym_env.tasks.office.drive import HOME, TAGS, File, path_text, size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.imagery import picture_of
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.labels import Chip, Icon, Paragraphs, Rule, Text, Thumbnail
from pixelgym_env.ui.kit.layout import Center, Column, Flow, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.passages import Passage
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

Facts = tuple[tuple[str, str], ...]


def facts(store: Store, keys: Sequence[int]) -> Facts:
    """Labels and values that describe one item, or several together."""
    files, people = store[File], store[Person]
    items = [files[key] for key in keys]
    under = [weight(files, each.id) for each in items if each.is_folder]
    count, folders, size = (sum(each[part] for each in under) for part in range(3))
    size += sum(each.size for each in items)
    if len(items) > 1:
        count, folders = count + len(items) - len(under), folders + len(under)
    holds = f"{counted(count, 'file')}, {counted(folders, 'folder')}"
    if len(items) > 1:
        return ("Contains", holds), ("Total size", size_text(size))
    [file] = items
    found = {
        "Type": kind_text(file),
        "Location": path_text(files, file.parent) * (file.id != HOME),
        "Size": size_text(size),
        "Contains": holds * file.is_folder,
        "Modified": formats(store).moment(file.modified),
        "Deleted": formats(store).moment(file.binned_on) if file.binned_on else "",
        "Owner": people[file.owner].name,
        "Shared with": ", ".join(people[each.person].name for each in file.shared),
    }
    return tuple(each for each in found.items() if each[1])


def fact_lines(listed: Facts, larger: int, width: int) -> list[Widget]:
    return [
        Row(
            Sized(Paragraphs(label, "muted", larger), width),
            Grow(Paragraphs(value, "ink", larger)),
            stretch=True,
        )
        for label, value in listed
    ]


def chips(file: File) -> Widget | None:
    return Flow(*(Chip(tag, TAGS[tag]) for tag in file.tags), gap=4) if file.tags else None


def body(file: File) -> Widget:
    """All that is in a file, for the viewer."""
    if (entries := entries_of(file)) is not None:
        lines = [
            Row(
                Icon(*File(0, 0, each.path, each.is_folder).icon),
                Grow(Text(each.path)),
                Text("" if each.is_folder else size_text(each.size), "muted"),
                gap=8,
                pad=(4, 4),
                edge="bottom",
            )
            for each in entries
        ]
        return Column(Text(counted(len(entries), "item"), "muted", -1), *lines, pad=12, gap=1)
    if isinstance(file.content, Document):
        return Preview(file.content)
    if is_deck(file):
        deck = deck_of(file)
        pages = (SlideView(deck.theme, each, n) for n, each in enumerate(deck.slides, 1))
        return Column(*pages, pad=(28, 12), gap=12, fill="bar")
    if (text := text_of(file)) is not None:
        if not text.strip():
            return Center(Text("This file is empty", "muted"))
        return _page(file, text.split("\n"))
    if file.extension in SHEETS and (cells := preview_rows(file, 30)):
        return Column(*(_sheet_row(each, 6, -1) for each in cells), pad=12, gap=4)
    if picture := picture_of(file):
        return Center(Thumbnail(*picture, 420, 280))
    return Center(Picture(file, 96))


def _page(file: File, lines: list[str]) -> Widget:
    """A sheet of paper with the file's title. The line before a list is a heading."""
    parts: list[Widget] = [Paragraphs(file.stem.replace("_", " "), "accent", 4, True), Rule()]
    for at, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        name = f"paragraph {at}"
        if line.startswith("- "):
            parts.append(Row(Icon("dot", "ink"), Grow(Passage(line[2:], id=name)), gap=4))
        else:
            parts.append(Passage(line or " ", bold=following.startswith("- "), id=name))
    paper = Column(*parts, pad=(36, 26), gap=7, fill="surface", edge="all")
    return Column(Grow(paper), pad=(28, 12), fill="bar")


def _sheet_row(cells: Sequence[str], count: int = 3, larger: int = -3) -> Widget:
    """The first few cells, or a title that stands alone."""
    texts = [*cells, *[""] * count][: count if any(cells[1:]) else 1]
    return Row(*(Grow(Text(each, "muted", larger)) for each in texts), gap=6, edge="bottom")


def _glimpse(file: File, lines: int) -> Widget:
    """The start of what is in a file, in about as many lines."""
    if is_deck(file):
        return SlideView(*cover_of(file))
    entries, text = entries_of(file), text_of(file)
    if entries:
        shown: Widget = Column(*(Text(each.path, "muted", -2) for each in entries[:lines]), gap=1)
    elif file.extension in SHEETS and (cells := preview_rows(file, lines)):
        shown = Column(*map(_sheet_row, cells))
    elif text:
        shown = Paragraphs(text, "muted", -2, most=lines)
    else:
        return Center(Picture(file, lines * 14))
    return Column(shown, pad=8, fill="surface", edge="all", radius=3)


def _tall(file: File | None, title: str, listed: Facts) -> Widget:
    return Column(
        file and Sized(_glimpse(file, 9), h=176),
        Paragraphs(title, bold=True, most=3),
        file and chips(file),
        Rule(),
        *fact_lines(listed, -1, 76),
        Paragraphs(file.comment, "muted", -1, most=6) if file and file.comment else None,
        pad=12,
        gap=7,
    )


def _wide(file: File | None, title: str, listed: Facts) -> Widget:
    lines = [Row(Sized(Text(a, "muted", -1), 76), Text(b, larger=-1)) for a, b in listed]
    head = Row(Text(title, bold=True), file and chips(file), gap=8)
    halves = Row(
        Grow(Column(*lines[:3], gap=2)), Grow(Column(*lines[3:6], gap=2)), gap=12, stretch=True
    )
    return Row(
        file and Sized(_glimpse(file, 4), 230),
        Grow(Column(head, halves, gap=4)),
        gap=12,
        pad=8,
        stretch=True,
    )


def pane(can: Actions, is_wide: bool = False) -> Widget:
    """Describes the selection, or else the open folder."""
    keys = can.keys or ((can.here,) if can.here else ())
    if not keys:
        return Column(
            Grow(Center(Text("Select an item to see it here", "muted", -1))), fill="panel"
        )
    file = can.files[keys[0]] if len(keys) == 1 else None
    title = file.name if file else f"{counted(len(keys), 'item')} selected"
    shown: Widget = Memo(_wide if is_wide else _tall, file, title, facts(can.store, keys))
    if not is_wide and can.context.height < 600:
        shown = Scroll("preview", shown, takes_focus=False)
    return Column(Grow(shown), fill="panel")
