"""What the window shows while no document is open."""

from collections.abc import Sequence
from dataclasses import dataclass

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.writer.actions import choosing, divided, history
from pixelgym_env.tasks.office.apps.writer.dialogs import choose_file
from pixelgym_env.tasks.office.apps.writer.reading import documents
from pixelgym_env.tasks.office.apps.writer.route import RECENT, Choosing, Route
from pixelgym_env.tasks.office.drive import DOCUMENTS, File, path_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Close, Effect, Go, Item
from pixelgym_env.ui.kit.labels import Icon, Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_COLUMNS = (
    Heading("Name", 250, True),
    Heading("Folder", 150, True),
    Heading("Owner", 130),
    Heading("Modified", 104),
)


@dataclass(slots=True)
class _Tile:
    """A large button, drawn as a sheet of paper."""

    label: str
    effect: Effect | None
    icon: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return 112, 92

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, _ = rect
        sketch.box((x + 26, y + 2, w - 52, 68), "surface", "outline", 2)
        sketch.icon((x, y + 2, w, 68), self.icon, "accent", 32)
        sketch.text((x, y + 72, w, 20), self.label, sized(sketch, -1), "ink", "center")
        sketch.add(Control(rect, "button", self.label, self.effect, self.label, tints=True))


def start_page(store: Store, route: Route, context: Context) -> Page:
    files, dates, (new, browse) = store[File], formats(store), choosing(route, DOCUMENTS)

    def cells(key: int) -> Sequence[str | Widget]:
        file = files[key]
        name, owner = Row(Icon(*file.icon), Text(file.name), gap=8), store[Person][file.owner]
        return name, path_text(files, file.parent), owner.name, dates.date(file.modified)

    table = Table(
        RECENT,
        documents(store),
        route.recent,
        lambda selection: Go(route._replace(recent=selection)),
        lambda key: files[key].name,
        kind=File,
        on_open=lambda key: Go(route.opening(key)),
        checkboxes=False,
        type_ahead=True,
        empty="No documents yet",
        columns=_COLUMNS,
        cells=cells,
    )
    title = ("Recent", "Recent documents", "Your documents")[context.layout]
    chosen = [Go(route.opening(key)) for key in route.recent.among(table.keys)[:1]]
    head = Row(
        Grow(Text(title, larger=3, bold=True)),
        Button("Open selected", next(iter(chosen), None)),
        pad=(14, 8),
        edge="bottom",
    )
    tiles = (
        _Tile("Blank document", new.effect, "file-plus"),
        _Tile("Browse", browse.effect, "folder-open"),
    )
    listing = Grow(Column(head, Grow(table)))
    if context.layout == 1:
        body: Widget = Column(Row(*tiles, pad=10, fill="bar", edge="bottom"), listing)
    else:
        edge = "left" if context.layout else "right"
        rail = Sized(Column(*tiles, gap=12, pad=(8, 16), fill="panel", edge=edge), 129)
        body = Row(*(listing, rail) if context.layout else (rail, listing), stretch=True)
    menus = {"File": divided([new, browse], [Item("Quit", Close(), keys="Ctrl+Q")])}
    menus["Edit"], state = history(context), route.dialog
    dialog = choose_file(store, route, state, None) if isinstance(state, Choosing) else None
    return Page("Documents", body, menus, focus=RECENT, dialog=dialog)
