"""The list of messages, in each layout."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.mail import drafts, menus
from pixelgym_env.tasks.office.apps.mail.actions import Mailbox
from pixelgym_env.tasks.office.apps.mail.records import Folder, Label, Message, counted
from pixelgym_env.tasks.office.apps.mail.route import LIST, PANES, TABLE, terms_of, title_of
from pixelgym_env.tasks.office.apps.mail.rows import (
    Card,
    Line,
    SubjectCell,
    Summary,
    WhoCell,
    summarize,
)
from pixelgym_env.tasks.office.apps.mail.search import Order
from pixelgym_env.tasks.office.apps.mail.sidebar import Dragged
from pixelgym_env.tasks.office.drive import size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import About, Row
from pixelgym_env.ui.kit.lists import Heading, List, Table
from pixelgym_env.ui.kit.sketch import Widget


def heading(box: Mailbox) -> Widget:
    """The list's name and length. Its subject, for facts, is the place."""
    rows, total = len(box.listing.keys), len(box.listing.row_of)
    size = counted(total) if rows == total else f"{counted(rows, 'conversation')}, {counted(total)}"
    name = Text(title_of(box.store, box.route.place), larger=2, bold=True)
    return About(Row(name, Text(size, "muted", -1), gap=8), box.route.place)


def _why_empty(box: Mailbox) -> str:
    place = box.route.place
    if place.kind != "search":
        return "No messages here" if box.route.filter == "All" else "No messages pass this filter"
    terms = terms_of(box.store, place)
    if problem := next((term.value for term in terms if term.kind == "invalid"), ""):
        return str(problem)
    is_placed = any(term.kind == "in" for term in terms)
    return "No messages match" + " outside Junk and Bin" * (not is_placed)


def message_list(box: Mailbox) -> List | Table:
    store, route, messages, listing = box.store, box.route, box.messages, box.listing
    labels, folders, me = tuple(store[Label]), store[Folder], drafts.me(store)
    written = formats(store)

    def summary(key: int) -> Summary:
        members = tuple([messages[each] for each in listing.members[key]])
        folder = "" if box.folder else folders[members[-1].folder].name
        return summarize(members, labels, folder, me, store.now, written)

    shared: dict[str, Any] = {
        "id": LIST,
        "keys": listing.keys,
        "selection": route.selection._replace(keys=frozenset(box.rows)),
        "on_select": lambda selection: Go(route.selecting(selection)),
        "name": lambda key: messages[key].title,
        "kind": Message,
        "content": str((*route.place, *route.order, route.filter)),
        "on_pick": box.open,
        "on_open": box.edit_or_open,
        "menu": partial(menus.message_menu, box),
        "blank_menu": partial(menus.place_menu, box, route.place),
        "carries": lambda rows: Dragged(listing.messages_in(rows)),
        "empty": "" if listing.keys else _why_empty(box),
    }
    if box.layout != TABLE:
        form = Card if box.layout == PANES else Line
        return List(**shared, row=lambda key: form(summary(key)), height=form.HEIGHT)

    def column(title: str, width: int, align: str = "left") -> Heading:
        by, is_falling = route.order
        order = Order(title, not is_falling if title == by else title in ("Date", "Size"))
        sign = (-1 if is_falling else 1) * (title == by)
        return Heading(title, width, title == "Subject", align, menus.sorting(box, order), sign)

    def cells(key: int) -> Sequence[str | Widget]:
        row = summary(key)
        size, when = row.newest.size, row.newest.when
        date = Text(written.moment(when), "muted", -1)
        return (SubjectCell(row), WhoCell(row), date, size_text(max(size, 1)))[: len(columns)]

    is_roomy = box.context.width >= 900
    columns = [
        column("Subject", 190),
        column("From", 170 if is_roomy else 130),
        column("Date", 140 if written.has_24_hours else 164),
    ]
    columns += [column("Size", 76, "right")] * is_roomy
    return Table(**shared, columns=columns, cells=cells)
