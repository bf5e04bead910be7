"""The Mail window, in its three layouts."""

import re
from functools import partial

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.mail import drafts, menus
from pixelgym_env.tasks.office.apps.mail.actions import Mailbox
from pixelgym_env.tasks.office.apps.mail.composing import Form, people_like
from pixelgym_env.tasks.office.apps.mail.dialogs import dialog_for
from pixelgym_env.tasks.office.apps.mail.message_list import heading, message_list
from pixelgym_env.tasks.office.apps.mail.reading import reading_pane
from pixelgym_env.tasks.office.apps.mail.records import BIN, JUNK, counted_as
from pixelgym_env.tasks.office.apps.mail.route import (
    FILTERS,
    LIST,
    PANES,
    RULES,
    Place,
    Route,
    title_of,
)
from pixelgym_env.tasks.office.apps.mail.rule_views import rules_page
from pixelgym_env.tasks.office.apps.mail.sidebar import sidebar
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.choices import Select
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Clip,
    Copy,
    Effect,
    Focus,
    Go,
    Item,
    Popup,
)
from pixelgym_env.ui.kit.fields import Field, Suggestion
from pixelgym_env.ui.kit.labels import Avatar, Text
from pixelgym_env.ui.kit.layout import Area, Column, Grow, Row, Sized, Split
from pixelgym_env.ui.kit.lists import SelectAll
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget

_PERSON_TERM = re.compile(r"(.*\b(?:from|to|cc):)([^\s\"]+)", re.IGNORECASE)


def view(store: Store, route: Route, context: Context) -> Page:
    box = Mailbox(store, route, context)
    form = route.compose and Form(box, route.compose)
    if form and context.layout == PANES:
        page = form.page()
    else:
        body = (_panes, _wide, _table)[context.layout](box)
        back = Go(box.route.closed()) if box.keys else None
        keys: dict[str, Effect | None] = {"Escape": back, "/": Focus("search")}
        if box.hides_list:
            keys |= {"ArrowLeft": box.neighbour(-1), "ArrowRight": box.neighbour(1)}
        page = Page(title_of(store, box.route.place), body, menus.menu_bar(box), keys, LIST)
        page.dialog, page.basis = form.dialog() if form else None, box.route
    if route.dialog is not None:
        page.dialog = dialog_for(box, route.dialog)
    return page


def _addresses(store: Store, text: str) -> list[Suggestion]:
    found = _PERSON_TERM.fullmatch(text)
    people = people_like(store, found[2]) if found else []
    return [Suggestion(p.name, f"{found[1]}{p.address} ", p.address) for p in people if found]


def _search(box: Mailbox, hint: str, width: int) -> list[Widget]:
    route = box.route
    field = Field("search", "Search", route.place.query, hint, "search", width=width)
    field.searching(lambda text: Go(route.searching(text)), LIST)
    field.suggest, field.eager = partial(_addresses, box.store), False
    clear = [Tool("Clear search", box.go(Place()), "x")] if route.place.query else []
    options = Tool("Advanced search", menus.advanced_search(box), "sliders-horizontal")
    return [field, *clear, options]


def _tools(items: list[Item]) -> list[Tool]:
    return [Tool(each.label, each.effect, each.icon, each.keys) for each in items]


def _buttons(items: list[Item]) -> list[Button]:
    return [Button(each.label, each.effect, "flat", each.icon, each.keys) for each in items]


def _organizing(box: Mailbox) -> list[Item]:
    return [
        Item("Move to", Popup(box.move_menu), "folder-input"),
        Item("Label", Popup(box.label_menu), "tag"),
    ]


def _list_tools(box: Mailbox) -> list[Tool]:
    route = box.route
    return [
        Tool(
            "Group by conversation", Go(route.regrouped()), "messages-square", on=route.is_grouped
        ),
        Tool("Sort", Popup(partial(menus.sort_menu, box)), "arrow-up-down"),
        Tool(
            "List options", Popup(partial(menus.place_menu, box, route.place)), "ellipsis-vertical"
        ),
    ]


def _filter_tabs(box: Mailbox) -> Tabs:
    route, short = box.route, {"Attachments": "Files"} if box.context.width < 860 else {}
    return Tabs([Tab(short.get(n, n), Go(route.filtered(n)), n == route.filter) for n in FILTERS])


def _emptying(box: Mailbox) -> Widget | None:
    if box.folder not in (JUNK, BIN):
        return None
    item = menus.emptying(box, box.folder)
    return Button(item.label.rstrip("…"), item.effect, "link")


def _status(box: Mailbox) -> Widget:
    unread = box.messages.tally(counted_as)[box.route.place[:2]]
    parts = [f"{box.scope} selected"] * bool(box.keys) + [f"{unread} unread"] * bool(unread)
    account = Text(drafts.me(box.store).address, "muted", -2)
    state = Grow(Text(" \N{MIDDLE DOT} ".join(parts), "muted", -2))
    return Row(state, account, pad=(10, 3), fill="panel", edge="top")


def _conversation_alone(box: Mailbox, actions: list[Widget]) -> Widget:
    """The open conversation in place of the list."""
    place = f"{box.listing.keys.places[box.rows[0]] + 1} of {len(box.listing.keys):,}"
    steps: list[Widget] = [Text(place, "muted", -1)]
    steps.append(Tool("Previous", box.neighbour(-1), "chevron-left"))
    steps.append(Tool("Next", box.neighbour(1), "chevron-right"))
    back = Tool("Back to the list", Go(box.route.closed()), "arrow-left", "Escape")
    has_room = box.context.width >= 900 or not actions
    scope = has_room and Row(Text(f"Actions apply to {box.scope}", "muted", -1), pad=(8, 0))
    bar = Toolbar(back, SEPARATOR, *actions, scope, end=steps, fill="surface")
    return Column(bar, Grow(reading_pane(box)))


def _panes(box: Mailbox) -> Widget:
    width = box.context.width
    tools = Toolbar(
        Button("New mail", box.write(), "primary", "square-pen", "Ctrl+N"),
        SEPARATOR,
        *(_buttons if width >= 1240 else _tools)(box.filing()),
        *(_buttons if width >= 1000 else _tools)(_organizing(box)),
        SEPARATOR,
        *_tools(box.answers()),
        SEPARATOR,
        *_tools(box.marking()),
        SEPARATOR,
        Tool("Rules", box.go(RULES), "workflow", on=box.route.place == RULES),
        end=_search(box, "Search mail", min(width // 5 + 20, 380)),
    )
    if box.route.place == RULES:
        content = rules_page(box)
    elif box.hides_list:
        content = _conversation_alone(box, [])
    else:
        rows = message_list(box)
        top = Row(Grow(heading(box)), _emptying(box), *_list_tools(box), pad=(8, 3))
        filters = Row(SelectAll(rows), _filter_tabs(box), gap=2, pad=(4, 0), edge="bottom")
        listing = Column(top, filters, Grow(rows))
        size = min(width * 9 // 25, 480)
        content = Split("list", listing, reading_pane(box), size, least=240)
    side = Column(Grow(sidebar(box)), fill="panel")
    panes = Split("side", side, content, 176 if width >= 900 else 160 if width >= 780 else 144)
    return Column(tools, Grow(panes), _status(box))


def _wide(box: Mailbox) -> Widget:
    width, me = box.context.width, drafts.me(box.store)
    account = [
        Item(me.name, None, "user"),
        Item(me.address),
        DIVIDER,
        Item("Copy my address", Copy(Clip(me.address)), "at-sign"),
        Item("Write to myself", box.write(drafts.listed([me])), "square-pen"),
    ]
    side = 196 if width >= 900 else 168
    top = Row(
        Sized(Button("Compose", box.write(), "primary", "pencil", "Ctrl+N"), side - 16),
        Sized(None, 8, 1),
        *_search(box, "Search in mail", min(width - side - 190, 620)),
        Grow(),
        Tool("Rules", box.go(RULES), "workflow", on=box.route.place == RULES),
        Area(Avatar(me.name, 26), "Account", Popup(account), tip=me.full),
        gap=4,
        pad=(8, 6),
        fill="panel",
        edge="bottom",
    )
    actions: list[Widget] = [*_tools(box.filing()), SEPARATOR, *_tools(box.marking())]
    actions += [SEPARATOR, *_tools(_organizing(box))]
    if box.route.place == RULES:
        content = rules_page(box)
    elif box.opened:
        content = _conversation_alone(box, actions)
    else:
        rows = message_list(box)
        state = Text(f"{box.scope} selected" if box.keys else "", "muted", -1)
        bar_row = Row(
            SelectAll(rows),
            *actions,
            Grow(Row(state, pad=(8, 0))),
            *_list_tools(box),
            gap=2,
            pad=(4, 3),
            edge="bottom",
        )
        title = Row(Grow(heading(box)), _emptying(box), _filter_tabs(box), gap=8, pad=(12, 2))
        content = Column(title, bar_row, Grow(rows))
    return Column(top, Grow(Split("side", Column(Grow(sidebar(box)), fill="panel"), content, side)))


def _table(box: Mailbox) -> Widget:
    route, width = box.route, box.context.width
    tools = Toolbar(
        Button("Write", box.write(), "flat", "mail-plus", "Ctrl+N"),
        SEPARATOR,
        *(_buttons if width >= 1000 else _tools)(box.answers()),
        SEPARATOR,
        *_buttons(_organizing(box)),
        *(_buttons if width >= 1200 else _tools)(box.filing()),
        SEPARATOR,
        *_tools(box.marking()),
        end=_tools(menus.history(box.context)),
        fill="bar",
    )

    def filtered(name: str) -> Effect:
        return Go(route.filtered(name))

    search = _search(box, "Find messages", min(width // 5, 360))
    show = Select("filter", "Show", [*FILTERS], route.filter, filtered)
    if route.place == RULES or box.hides_list:
        title = Grow(
            Text(title_of(box.store, route.place) if box.opened else "Settings", bold=True)
        )
        page = _conversation_alone(box, []) if box.opened else rules_page(box)
        top = Row(title, *search, gap=4, pad=(8, 4), fill="panel", edge="bottom")
        content = Column(top, Grow(page))
    else:
        parts = Grow(heading(box)), width >= 900 and _emptying(box), *search, show
        top = Row(*parts, _list_tools(box)[0], gap=4, pad=(8, 4), fill="panel", edge="bottom")
        height = (box.context.height - 130) * 9 // 20
        panes = Split("list", message_list(box), reading_pane(box), height, True, 90)
        content = Column(top, Grow(panes))
    size = 190 if width >= 900 else 164
    return Column(tools, Grow(Split("side", content, sidebar(box), -size)), _status(box))
