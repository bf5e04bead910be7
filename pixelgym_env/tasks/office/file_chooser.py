"""The dialog in which any application lets the user choose files, or a folder."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pixelgym_env.tasks.office.app import OpenRow, Pick, Step, Use
from pixelgym_env.tasks.office.drive import HOME, File, ancestry, children, size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.effects import Effect, Go
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.lists import Heading
from pixelgym_env.ui.kit.lists import Table as TableWidget
from pixelgym_env.ui.kit.pages import Dialog
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Widget

_LIST = "chooser"


class Chooser(NamedTuple):
    """The dialog's state, which an application keeps in its route."""

    folder: int = HOME
    selection: Selection = Selection()


def _listing(files: Table[File], folder: int, extensions: tuple[str, ...]) -> Keys:
    shown = children(files, folder)
    return Keys(k for k in shown if not extensions or files[k].extension in ("folder", *extensions))


def choose_dialog(
    store: Store,
    state: Chooser,
    route_of: Callable[[Chooser], object],
    title: str,
    verb: str,
    chosen: Callable[[tuple[int, ...]], Effect | None],
    cancel: Effect,
    extensions: tuple[str, ...] = (),
    below: Widget | None = None,
) -> Dialog:
    """`chosen` gets the selected files. With `extensions=("folder",)` it gets one folder: the
    selected one, or else the open one. `below` may hold further fields, such as a name."""
    files = store[File]
    folder = state.folder if state.folder in files else HOME
    keys = files.query(_listing, "parent name is_binned", folder, extensions)
    selected, wants_folder = state.selection.among(keys), extensions == ("folder",)

    def opening(key: int) -> Effect | None:
        return Go(route_of(Chooser(key))) if files[key].is_folder else chosen((key,))

    def cells(key: int) -> Sequence[str | Widget]:
        file = files[key]
        name = Row(Icon(*file.icon), Text(file.name), gap=8)
        return (
            name,
            formats(store).date(file.modified),
            "" if file.is_folder else size_text(file.size),
        )

    table = TableWidget(
        _LIST,
        keys,
        state.selection,
        lambda selection: Go(route_of(Chooser(folder, selection))),
        lambda key: files[key].name,
        kind=File,
        content=str(folder),
        on_open=opening,
        checkboxes=not wants_folder,
        type_ahead=True,
        empty="No folders here" if wants_folder else "No files here",
        columns=[
            Heading("Name", 200, True),
            Heading("Modified", 104),
            Heading("Size", 76, align="right"),
        ],
        cells=cells,
    )
    trail: list[Widget] = []
    for each in ancestry(files, folder):
        trail += [Icon("chevron-right", "faint", 12), Button(each.name, opening(each.id), "flat")]
    up = Tool("Up", opening(files[folder].parent) if folder != HOME else None, "arrow-up")
    if wants_folder:
        accept = chosen(selected or (folder,)) if len(selected) < 2 else None
    elif any(files[key].is_folder for key in selected):
        accept, verb = opening(selected[0]) if len(selected) == 1 else None, "Open"
    else:
        accept = chosen(selected) if selected else None
    listing = Column(Grow(table), fill="surface", edge="all", pad=1)
    body = Column(Row(up, *trail[1:]), Grow(listing), below, gap=6)
    buttons = [Button("Cancel", cancel), Button(verb, accept, "primary")]
    return Dialog(title, body, buttons, cancel, 600, 470)


def way_to(
    store: Store,
    state: Chooser,
    route_of: Callable[[Chooser], object],
    folder: int,
    keys: tuple[int, ...] = (),
) -> list[Step]:
    """The oracle's steps toward showing a folder, with these files of it selected."""
    path = [each.id for each in ancestry(store[File], folder)]
    if state.folder == folder:
        return (
            [Pick(_LIST, keys)]
            if keys
            else [Use(Go(route_of(Chooser(folder))))] * bool(state.selection.keys)
        )
    if state.folder in path:
        return [OpenRow(_LIST, path[path.index(state.folder) + 1])]
    return [Use(Go(route_of(Chooser(key)))) for key in reversed(path)]
