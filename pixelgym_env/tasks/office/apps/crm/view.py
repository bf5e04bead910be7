"""The CRM window, in its three layouts."""

from functools import partial

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.crm import menus
from pixelgym_env.tasks.office.apps.crm.actions import WIDE, Crm, later
from pixelgym_env.tasks.office.apps.crm.dialogs import dialog_for
from pixelgym_env.tasks.office.apps.crm.forms import RecordForm
from pixelgym_env.tasks.office.apps.crm.listing import Listing, filter_text
from pixelgym_env.tasks.office.apps.crm.record_page import record_page
from pixelgym_env.tasks.office.apps.crm.records import Deal, SavedView
from pixelgym_env.tasks.office.apps.crm.route import LIST, Filtering, Route
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, PANEL, SIDEBAR
from pixelgym_env.tasks.office.apps.crm.table import records_table
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tab, Tabs, Tool, Toolbar
from pixelgym_env.ui.kit.effects import Effect, Focus, Go, Popup, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import About, Column, Flow, Grow, Row, Sized, Split
from pixelgym_env.ui.kit.lookups import RemovableChip
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget
from pixelgym_env.ui.kit.trees import Node, Tree

_SIDE, _RAIL, _FACETS = 176, 44, 168


def view(store: Store, route: Route, context: Context) -> Page:
    crm = Crm(store, route, context)
    form = crm.route.form and RecordForm(crm, crm.route.form)
    if form and context.layout == SIDEBAR:
        return form.page()
    here, body = crm.route, (_sidebar, _panel, _rail)[context.layout](crm)
    back = here.back() if crm.opened else here.selecting(Selection())
    keys = {"Escape": Go(here.edit(None) if here.editing else back), "/": menus.finding(crm)}
    title = crm.opened.name if crm.opened else crm.title
    page = Page(title, body, menus.menu_bar(crm, list_width(crm)), keys, LIST, basis=here)
    if route.dialog is not None:
        page.dialog = dialog_for(crm, route.dialog)
    elif form:
        page.dialog = form.dialog()
    return page


def _panel_width(crm: Crm) -> int:
    return min(crm.context.width * 46 // 100, 620)


def list_width(crm: Crm) -> int:
    width = crm.context.width
    if crm.layout == PANEL:
        return width - _panel_width(crm) * bool(crm.opened)
    return width - (_SIDE if crm.layout == SIDEBAR else _RAIL + _FACETS * (width >= WIDE))


def _search(crm: Crm, width: int) -> list[Widget]:
    listing, hint = crm.listing, f"Search {crm.module.noun(crm.layout, 2)}"

    def found(text: str) -> Effect:
        return crm.go(listing._replace(query=" ".join(text.split())))

    field = Field("search", "Search", listing.query, hint, "search", width=width)
    clear = [Tool("Clear search", Several(found(""), Focus(LIST)), "x")] if listing.query else []
    return [field.searching(found, LIST), *clear]


def _new(crm: Crm, label: str) -> Button:
    add = later(crm.fill, crm.blank(crm.listing.kind))
    return Button(label, add, "primary", "plus", "Ctrl+N")


def _actions(crm: Crm, labelled: int) -> list[Widget]:
    """The first few have labels."""
    is_contact, items = crm.kind is Contact, crm.items
    names = ["assign", "change", "edit", "merge", *["write"] * is_contact, "clone", "delete"]
    tools: list[Widget] = [
        Button(each.label, each.effect, "flat", each.icon)
        if at < labelled
        else Tool(each.label, each.effect, each.icon, each.keys)
        for at, each in enumerate(map(items.__getitem__, names))
    ]
    tag = Tool("Tags", Popup(partial(menus.tag_menu, crm)) if crm.keys else None, "tag")
    return [*tools[:3], *[tag] * is_contact, *tools[3:]]


def _list_tools(crm: Crm) -> list[Widget]:
    save, columns = menus.saving_view(crm), partial(menus.columns_menu, crm, list_width(crm))
    return [
        Tool("Filter", crm.ask(Filtering()), "funnel", "Ctrl+Shift+F", bool(crm.listing.filters)),
        Tool("Save as view", save.effect, save.icon, save.keys),
        Tool("Sort", Popup(partial(menus.sort_menu, crm)), "arrow-up-down"),
        Tool("Columns", Popup(columns), "columns-3"),
    ]


def _count(crm: Crm) -> Widget:
    """The list's length, and its total. Its subject, for facts, is the listing."""
    parts = [crm.module.counted(len(crm.listed.keys), crm.layout)]
    parts += [f"${crm.listed.total:,} in total"] * (crm.listing.kind is Deal)
    parts += [f"{len(crm.keys):,} selected"] * bool(crm.keys and not crm.opened)
    return About(Text(" \N{MIDDLE DOT} ".join(parts), "muted", -1), crm.listing)


def _list(crm: Crm) -> Widget:
    listing = crm.listing
    chips = [
        RemovableChip(
            filter_text(crm.store, listing.kind, each), crm.go(listing.where(*each[:2], None))
        )
        for each in listing.filters
    ]
    bar = bool(chips) and Column(Flow(*chips, gap=4), pad=(8, 5), edge="bottom")
    return Column(bar, Grow(records_table(crm, list_width(crm))))


def _view_node(crm: Crm, saved: SavedView) -> Node:
    go, is_current = later(crm.go, Listing(*saved[2:])), saved == crm.view
    node = Node(saved.name, go, "bookmark", 0, is_current, tone=MODULES[saved.kind].tone)
    node.menu = partial(menus.view_menu, crm, saved)
    node.accepts = partial(menus.dropping, crm, saved)
    return node


def _sidebar(crm: Crm) -> Widget:
    width, nodes = list_width(crm), [Node("Records")]
    for kind, module in MODULES.items():
        is_current = kind is crm.listing.kind and not crm.view
        go = later(crm.go, Listing(kind))
        nodes.append(Node(module.title(SIDEBAR), go, module.icon, 0, is_current))
    views = [each for kind in MODULES for each in menus.views_of(crm, kind)]
    nodes += [Node("Saved views"), *(_view_node(crm, each) for each in views)]
    side = Column(Grow(Tree("navigation", nodes)), fill="panel")
    if crm.opened:
        return Split("side", side, record_page(crm, crm.opened, width), _SIDE)
    top = Row(
        Icon(crm.module.icon, crm.module.tone, 20),
        Grow(Text(crm.title, larger=4, bold=True)),
        *_search(crm, min(width // 3, 320)),
        _new(crm, f"New {crm.module.noun()}" if width > 600 else "New"),
        gap=8,
        pad=(10, 7),
    )
    tools = Toolbar(*_actions(crm, 3 if width > 700 else 1), end=_list_tools(crm), fill="surface")
    foot = Row(_count(crm), pad=(10, 3), fill="panel", edge="top")
    return Split("side", side, Column(top, tools, Grow(_list(crm)), foot), _SIDE)


def _panel(crm: Crm) -> Widget:
    width = crm.context.width
    tabs = [
        Tab(module.title(PANEL), later(crm.go, Listing(kind)), kind is crm.listing.kind)
        for kind, module in MODULES.items()
    ]
    create = Button("Create", Popup(partial(menus.new_menu, crm)), "primary")
    search = _search(crm, min(max(width - 540, 130), 340))
    top = Row(Tabs(tabs), Grow(), *search, create, gap=6, pad=(6, 5), fill="bar", edge="bottom")
    if crm.opened and not crm.shows_list:
        return Column(top, Grow(record_page(crm, crm.opened, width)))
    views = Button(crm.title, Popup(partial(menus.views_menu, crm)), "plain", "bookmark")
    actions = [] if crm.opened else [SEPARATOR, *_actions(crm, 2 * (width >= WIDE))]
    tools = Toolbar(views, *actions, end=_list_tools(crm), fill="surface")
    foot = Row(Grow(), _count(crm), pad=(10, 4), edge="top")
    content: Widget = Column(tools, Grow(_list(crm)), foot)
    if crm.opened:
        size = _panel_width(crm)
        content = Split("panel", content, record_page(crm, crm.opened, size), -size, least=380)
    return Column(top, Grow(content))


def _facets(crm: Crm) -> Widget:
    """A click on a value filters by it, and a second click takes that filter off."""
    nodes, listing = [], crm.listing
    for spec in map(crm.module.specs.__getitem__, crm.module.filters):
        if spec.form == "choice":
            nodes.append(Node(spec.label))
            for label, value in menus.filter_choices(crm.store, spec).items():
                is_on = listing.value(spec.name) == value
                go = later(crm.go, listing.where(spec.name, "is", None if is_on else value))
                icon, tone = ("circle-dot", "accent") if is_on else ("circle", "faint")
                nodes.append(Node(label, go, icon, tone=tone))
    return Sized(Column(Grow(Tree("facets", nodes)), fill="panel", edge="left"), _FACETS)


def _rail(crm: Crm) -> Widget:
    width, kind, layout = crm.context.width, crm.listing.kind, crm.layout
    icons = [
        Tool(module.title(layout), later(crm.go, Listing(each)), module.icon, on=each is kind)
        for each, module in MODULES.items()
    ]
    undo = [Tool(each.label, each.effect, each.icon, each.keys) for each in menus.history(crm)]
    rail = Sized(Column(*icons, Grow(), *undo, gap=6, pad=6, fill="bar", edge="right"), _RAIL)
    if crm.opened:
        return Row(rail, Grow(record_page(crm, crm.opened, width - _RAIL)), stretch=True)
    title = Text(crm.module.title(layout), larger=4, bold=True)
    search = _search(crm, min(width // 5 + 20, 340))
    tabs = [Tab("All", later(crm.go, Listing(kind)), not crm.listing.filters)]
    for each in menus.views_of(crm, kind):
        node = _view_node(crm, each)
        go = later(crm.go, Listing(*each[2:]))
        tabs.append(Tab(each.name, go, node.is_current, node.menu, accepts=node.accepts))
    views = Row(Grow(Tabs(tabs)), *_list_tools(crm), gap=2, pad=(4, 0), edge="bottom")
    tools = Toolbar(*_actions(crm, 8 if width >= WIDE else 2))
    table = Row(Grow(_list(crm)), width >= WIDE and _facets(crm), stretch=True)
    top = Row(title, Grow(_count(crm)), *search, _new(crm, "Add"), gap=8, pad=(10, 6))
    return Row(rail, Grow(Column(top, views, Grow(table), Column(tools, edge="top"))), stretch=True)
