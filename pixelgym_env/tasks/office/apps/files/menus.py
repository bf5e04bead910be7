"""The menu bar, the context menus, and the menus for sorting and filtering."""

from functools import partial

from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.listing import (
    BIN,
    FILTERS,
    RECENT,
    SHARED,
    STARRED,
    Listing,
    filter_values,
)
from pixelgym_env.tasks.office.apps.files.route import ZOOMS
from pixelgym_env.tasks.office.drive import DOCUMENTS, DOWNLOADS, HOME, TAGS
from pixelgym_env.ui.kit.effects import DIVIDER, Close, Effect, Focus, Go, Item, Items
from pixelgym_env.ui.kit.selection import Selection

PLACES = {RECENT: "clock", STARRED: "star", SHARED: "users", BIN: "trash-2"}
FIXED = {HOME: "house", DOCUMENTS: "files", DOWNLOADS: "download"}


def menu_bar(can: Actions) -> dict[str, Items]:
    go = ("Go", "Go", "Places")[can.context.layout]
    makers = {"File": _file, "Edit": _edit, "View": _view, go: _go}
    return {title: partial(make, can) for title, make in makers.items()}


def other_keys(can: Actions, back: Item, up: Item) -> dict[str, Effect | None]:
    """Backspace goes back, or up where there is nothing to go back to."""
    keys = {"Backspace": back.effect or up.effect, "F3": Focus("search"), "Ctrl+E": Focus("search")}
    return keys | ({"Delete": can.purge().effect} if can.in_bin else {})


def _file(can: Actions) -> list[Item]:
    return [
        *(*can.new(), DIVIDER, can.open(), can.glance(), can.edit(), can.locate(), DIVIDER),
        *(can.share(), can.star(), can.tags(), can.compress(), *can.extract(), DIVIDER),
        *(can.restore(), can.empty(), DIVIDER, can.properties()),
        Item("Close", Close(), keys="Ctrl+W"),
    ]


def _edit(can: Actions) -> list[Item]:
    return [
        *(can.undo(), can.redo(), DIVIDER, can.cut(), can.copy(), can.paste(), can.duplicate()),
        *(DIVIDER, can.move_to(), can.copy_to(), can.rename(), can.delete(), can.purge(), DIVIDER),
        *_selecting(can),
        Item("Find", Focus("search"), "search", "Ctrl+F"),
    ]


def _selecting(can: Actions) -> list[Item]:
    every = frozenset(can.listed.keys)

    def selecting(keys: frozenset[int]) -> Effect | None:
        return Go(can.route._replace(selection=Selection(keys))) if every else None

    return [
        Item("Select all", selecting(every), "square-check", "Ctrl+A"),
        Item("Invert selection", selecting(every.difference(can.keys))),
    ]


def _view(can: Actions) -> list[Item]:
    route = can.route

    def zoomed(step: int) -> Effect | None:
        zoom = route.zoom + step * ZOOMS.step
        return Go(route._replace(zoom=zoom, has_icons=True)) if zoom in ZOOMS else None

    return [
        *can.views(),
        DIVIDER,
        Item("Larger icons", zoomed(1), "zoom-in", "Ctrl+="),
        Item("Smaller icons", zoomed(-1), "zoom-out", "Ctrl+-"),
        DIVIDER,
        Item("Sort by", None, "arrow-up-down", items=partial(sorting, can)),
        Item("Filter by", None, "funnel", items=partial(filters, can)),
        DIVIDER,
        can.preview(),
    ]


def _go(can: Actions) -> list[Item]:
    route = can.route
    folders = [Item(can.files[k].name, Go(route.at(can.store, k)), i) for k, i in FIXED.items()]
    places = [Item(can.words.place(p), Go(route.to(Listing.of(p))), i) for p, i in PLACES.items()]
    tags = [Item(tag, Go(route.to(Listing.of(tag))), "tag", tone=TAGS[tag]) for tag in TAGS]
    return [
        *can.travel(),
        can.type_path(),
        DIVIDER,
        *folders,
        DIVIDER,
        *places,
        Item("Tagged", None, "tag", items=tags),
    ]


def sorting(can: Actions) -> list[Item]:
    now, showing = can.listing, can.route.showing
    columns = ["Name", "Modified", "Type", "Size", "Owner"]
    columns += ["Location"] * (not now.is_folder) + ["Deleted"] * (now.place == BIN)
    return [
        *(
            Item(
                each,
                Go(showing(now if each == now.sort else now.by(each))),
                checked=each == now.sort,
            )
            for each in columns
        ),
        DIVIDER,
        Item("Ascending", Go(showing(now._replace(falling=False))), checked=not now.falling),
        Item("Descending", Go(showing(now._replace(falling=True))), checked=now.falling),
    ]


def filters(can: Actions) -> list[Item]:
    now = can.listing
    clear = Go(can.route.showing(now._replace(filters=()))) if now.filters else None
    columns = [Item(each, items=partial(filtering, can, each)) for each in FILTERS]
    return [*columns, DIVIDER, Item("Clear all filters", clear, "x")]


def filtering(can: Actions, column: str) -> list[Item]:
    now, showing = can.listing, can.route.showing
    others = tuple(each for each in now.filters if each[0] != column)
    anything = Go(showing(now._replace(filters=others)))
    return [
        Item("Any", anything, checked=others == now.filters),
        DIVIDER,
        *(
            Item(v, Go(showing(now.toggling(column, v))), checked=(column, v) in now.filters)
            for v in filter_values(can.store, now, column)
        ),
    ]


def for_rows(can: Actions) -> list[Item]:
    """The context menu of the selection, without the entries that never apply to it."""
    if can.in_bin:
        return [can.restore(), can.move_to(), can.purge(), DIVIDER, can.properties()]
    one = can.one
    special = [can.edit(), can.locate(), *can.extract()]
    special += [can.paste(one.id)] if one and one.is_folder else []
    organise = [can.move_to(), can.copy_to(), can.duplicate(), can.compress()]
    return [
        *(can.open(), *(each for each in special if each.effect), DIVIDER, can.cut(), can.copy()),
        *(can.rename(), Item("Organise", None, "folder-input", items=organise), DIVIDER),
        *(can.share(), can.star(), can.tags(), DIVIDER, can.delete(), can.purge(), DIVIDER),
        can.properties(),
    ]


def for_folder(can: Actions, key: int) -> list[Item]:
    """The context menu of a folder in the tree or in the path."""
    own = Actions(can.store, can.route, can.context, (key,))
    changes = [] if key in FIXED else [own.cut(), own.rename(), own.move_to(), own.delete()]
    return [
        *(own.open(), *own.new(key), DIVIDER, own.copy(), own.paste(key), *changes, DIVIDER),
        own.properties(),
    ]


def for_headings(can: Actions) -> list[Item]:
    return [*sorting(can), DIVIDER, Item("Filter by", None, "funnel", items=partial(filters, can))]


def for_blank(can: Actions) -> list[Item]:
    first = [can.empty()] if can.in_bin else [*can.new(), can.paste()]
    return [
        *first,
        DIVIDER,
        Item("View", None, "layout-grid", items=can.views()),
        Item("Sort by", None, "arrow-up-down", items=partial(sorting, can)),
        _selecting(can)[0],
        DIVIDER,
        can.properties(),
    ]
