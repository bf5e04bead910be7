"""The Files window, in its three layouts."""

from functools import partial

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.files import menus, previews
from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.dialogs import dialog
from pixelgym_env.tasks.office.apps.files.listing import FILTERS, weight
from pixelgym_env.tasks.office.apps.files.navigation import Path, search_field, side_bar
from pixelgym_env.tasks.office.apps.files.route import LIST, ZOOMS, Route, mended
from pixelgym_env.tasks.office.apps.files.rows import rows
from pixelgym_env.tasks.office.apps.files.wording import counted
from pixelgym_env.tasks.office.drive import HOME, size_text
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.choices import Checkbox, Slider
from pixelgym_env.ui.kit.effects import Effect, Go, Item, Popup
from pixelgym_env.ui.kit.labels import Icon, Meter, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row, Sized, Split
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget

_PREVIEW = 250
_QUOTA = 5 * 10**9


def view(store: Store, route: Route, context: Context) -> Page:
    route = mended(store, route)
    can = Actions(store, route, context)
    travel, now = can.travel(), can.listing
    body = (_desktop, _cloud, _workbench)[context.layout](can, route.renaming, travel)
    return Page(
        can.words.place(now.place) or can.files[now.folder].name,
        body,
        menus.menu_bar(can),
        menus.other_keys(can, travel[0], travel[2]),
        LIST,
        dialog(can, route.asking) if route.asking and not can.is_typing_path else None,
        basis=(can.route, route.renaming, can.is_typing_path),
    )


def _effect(item: Item) -> Effect | None:
    return Popup(item.items) if item.items else item.effect


def _tool(item: Item, small: bool = False) -> Tool:
    label, keys = item.label.rstrip("…"), item.keys.replace("Arrow", "")
    return Tool(label, _effect(item), item.icon, keys, item.checked, small=small)


def _button(item: Item, label: str = "") -> Button:
    return Button(label or item.label.rstrip("…"), _effect(item), "flat", item.icon)


def _side_width(can: Actions) -> int:
    return 160 if can.context.width < 900 else 200 if can.context.width < 1400 else 250


def _notice(can: Actions) -> Widget | None:
    """A strip over the list that says what is searched for and which filters are on."""
    now, route = can.listing, can.route
    if not now.text and not now.filters:
        return None
    said = [f'Results for "{now.text}"'] * bool(now.text)
    said += [f"Only {', '.join(value for _, value in now.filters)}"] * bool(now.filters)

    def scoped(on: bool) -> Effect:
        return Go(route.showing(now._replace(names_only=not on)))

    clear = Go(route.to(now._replace(text="", names_only=False, filters=())))
    return Row(
        Icon("search" if now.text else "funnel", "accent", 14),
        Grow(Text(" \N{MIDDLE DOT} ".join(said))),
        bool(now.text) and Checkbox("contents", "Look inside files", not now.names_only, scoped),
        Button("Clear", clear, "link"),
        gap=10,
        pad=(10, 4),
        fill="panel",
        edge="bottom",
    )


def _files(can: Actions, renaming: int | None, has_side_pane: bool) -> Widget:
    room = can.context.width - _side_width(can) - _PREVIEW * has_side_pane
    listing = Column(_notice(can), Grow(rows(can, renaming, room)))
    return (
        Split("preview", listing, previews.pane(can), -_PREVIEW, least=200)
        if has_side_pane
        else listing
    )


def _status(can: Actions, *end: Widget) -> Widget:
    keys, folders, size = can.listed
    whole = counted(len(keys), "item")
    if 0 < folders < len(keys):
        whole += f" ({counted(folders, 'folder')}, {counted(len(keys) - folders, 'file')})"
    whole += f", {size_text(size)}" * bool(size)
    chosen = sum(can.files[key].size for key in can.keys)
    selected = f"{len(can.keys):,} selected" + f", {size_text(chosen)}" * bool(chosen)

    def zoomed(zoom: int) -> Effect:
        return Go(can.route._replace(zoom=zoom, has_icons=True))

    return Row(
        About(Text(whole, "muted", -1), ("status", can.listing)),
        Grow(Text(selected, "ink", -1) if can.keys else None),
        Icon("image", "muted", 14),
        Slider("zoom", "Icon size", ZOOMS, can.route.zoom, zoomed, 84),
        *end,
        gap=10,
        pad=(10, 2),
        fill="panel",
        edge="top",
    )


def _bin_tools(can: Actions) -> list[Widget]:
    return [_button(each) for each in (can.restore(), can.purge(), can.empty())]


def _desktop(can: Actions, renaming: int | None, travel: list[Item]) -> Widget:
    """An address bar over a toolbar of icons, with the tree at the left."""
    search = search_field(can, min(can.context.width // 4, 320))
    address = Row(
        *map(_tool, travel), Grow(Path(can, 0, True)), search, gap=4, pad=(6, 3), fill="panel"
    )
    tools = (
        _bin_tools(can)
        if can.in_bin
        else [
            Button("New", Popup(can.new), "flat", "circle-plus"),
            SEPARATOR,
            *map(_tool, (can.cut(), can.copy(), can.paste(), can.rename(), can.delete())),
            SEPARATOR,
            _button(can.move_to()),
            *map(_tool, (can.share(), can.star(), can.tags(), can.compress(), can.properties())),
        ]
    )
    bar = Toolbar(
        *tools,
        SEPARATOR,
        Button("Sort", Popup(partial(menus.sorting, can)), "flat", "arrow-up-down"),
        Button("Filter", Popup(partial(menus.filters, can)), "flat", "funnel"),
        end=[_tool(can.undo()), _tool(can.redo()), SEPARATOR, _tool(can.preview())],
    )
    side = Column(Grow(side_bar(can)), fill="panel")
    panes = Split("side", side, _files(can, renaming, can.has_preview), _side_width(can))
    status = _status(can, *(_tool(each, True) for each in can.views()))
    return Column(address, bar, Grow(panes), status)


def _cloud(can: Actions, renaming: int | None, travel: list[Item]) -> Widget:
    """A side bar of full height, and filter buttons that give way to the selection's tools."""
    used = weight(can.files, HOME)[2]
    new = Button("New", Popup(can.new), "primary", "plus")
    storage = Column(
        Meter(max(used * 100 // _QUOTA, 4)),
        Text(f"{size_text(used)} of 5 GB used", "muted", -2),
        gap=5,
        pad=(14, 10),
    )
    side = Column(Column(new, pad=(12, 8)), Grow(side_bar(can)), storage, fill="panel")
    head = Row(
        *map(_tool, travel),
        Grow(Path(can, 2)),
        search_field(can, min(can.context.width // 4, 380)),
        gap=2,
        pad=(8, 8),
    )
    tools: list[Widget]
    if can.in_bin:
        tools = _bin_tools(can)
    elif can.keys:
        tools = [
            Tool("Clear selection", Go(can.route._replace(selection=Selection())), "x"),
            *(_button(can.share()), _button(can.move_to(), "Move"), _button(can.rename())),
            *map(_tool, (can.copy_to(), can.star(), can.tags(), can.delete(), can.properties())),
            Tool("More actions", Popup(partial(menus.for_rows, can)), "ellipsis-vertical"),
        ]
    else:
        on = dict(can.listing.filters)
        tools = [Button(c, Popup(partial(menus.filtering, can, c)), on=c in on) for c in FILTERS]
        tools += [_button(paste)] if (paste := can.paste()).effect else []
    order = Tool("Sort", Popup(partial(menus.sorting, can)), "arrow-up-down")
    end: list[Widget] = [order, *map(_tool, can.views()), SEPARATOR, _tool(can.preview())]
    bar = Toolbar(*tools, end=end, fill="panel" if can.keys else "surface")
    main = Column(head, bar, Grow(_files(can, renaming, can.has_preview)), _status(can))
    return Split("side", side, main, _side_width(can))


def _workbench(can: Actions, renaming: int | None, travel: list[Item]) -> Widget:
    """Labelled tools at the top, the tree at the right, and the preview under the list."""
    head = Row(
        search_field(can, min(can.context.width // 4, 300)),
        SEPARATOR,
        *map(_tool, travel),
        Grow(Path(can)),
        *map(_tool, (*can.views(), can.preview())),
        gap=2,
        pad=(6, 5),
        fill="panel",
        edge="bottom",
    )
    tools = (
        _bin_tools(can)
        if can.in_bin
        else [
            *(_button(can.new()[0], "Folder"), _button(can.rename()), _button(can.copy_to())),
            *(_button(can.move_to()), _button(can.delete(), "Recycle"), SEPARATOR),
            *(_button(can.share()), _button(can.tags()), _button(can.compress(), "Pack")),
            _button(can.properties()),
        ]
    )
    bar = Toolbar(*tools, end=[_tool(can.undo()), _tool(can.redo())], fill="bar")
    quick = can.has_preview and Sized(Column(Grow(previews.pane(can, True)), edge="top"), h=104)
    main = Column(Grow(_files(can, renaming, False)), quick)
    side = Column(Grow(side_bar(can)), fill="panel")
    return Column(bar, head, Grow(Split("side", main, side, -_side_width(can))), _status(can))
