"""What the window shows while no deck is open: the latest decks as covers, over a list of all."""

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.slides.actions import history, new_and_open
from pixelgym_env.tasks.office.apps.slides.dialogs import choose_file
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView
from pixelgym_env.tasks.office.apps.slides.reading import cover_of, decks
from pixelgym_env.tasks.office.apps.slides.route import RECENT, Choosing, Route
from pixelgym_env.tasks.office.drive import File, path_text, size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import Close, Go, Item
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import Area, Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget

_COVER_WIDTH, _COVER_HEIGHT = 178, 152
_COLUMNS = (
    Heading("Name", 220, True),
    Heading("Folder", 130, True),
    Heading("Owner", 120),
    Heading("Modified", 104),
    Heading("Size", 72, align="right"),
)


def _cover(file: File, day: str, opening: Route) -> Widget:
    page = Column(SlideView(*cover_of(file)), pad=1, edge="all")
    tile = Column(page, Text(file.stem, larger=-1, bold=True), Text(day, "muted", -2), gap=2, pad=7)
    return Area(tile, file.stem, Go(opening), tip=file.name)


def start_page(store: Store, route: Route, context: Context) -> Page:
    files, keys, style, layout = store[File], decks(store), formats(store), context.layout
    new, browse = new_and_open(route)

    def cells(key: int) -> list[str | Widget]:
        file = files[key]
        place, owner = path_text(files, file.parent), store[Person][file.owner].name
        name = Row(Icon(*file.icon), Text(file.name), gap=8)
        return [name, place, owner, style.date(file.modified), size_text(file.size)]

    table = Table(
        RECENT,
        keys,
        route.recent,
        lambda selection: Go(route._replace(recent=selection)),
        lambda key: files[key].name,
        kind=File,
        on_open=lambda key: Go(route.opening(key)),
        checkboxes=False,
        type_ahead=True,
        empty="No decks yet",
        columns=_COLUMNS,
        cells=cells,
    )
    room = (context.height - 100) // _COVER_HEIGHT if layout else context.width // _COVER_WIDTH
    covers = [
        Sized(
            Memo(_cover, files[key], style.date(files[key].modified), route.opening(key)),
            _COVER_WIDTH,
            _COVER_HEIGHT,
        )
        for key in keys[: min(room, 8)]
    ]
    picked = route.recent.among(keys)
    head = Row(
        Grow(Text(("Recent decks", "Your presentations", "Latest shows")[layout], "ink", 4, True)),
        Button("Open", Go(route.opening(picked[0])) if picked else None),
        Button("Browse…", browse.effect, icon=browse.icon),
        Button(("New deck", "Create", "New show")[layout], new.effect, "primary", "plus"),
        gap=8,
        pad=(14, 10),
        fill="panel",
        edge="bottom",
    )
    if layout:
        shelf = Column(*covers, pad=6, fill="panel", edge="right" if layout == 1 else "left")
        sides: list[Widget] = [Sized(shelf, _COVER_WIDTH + 13), Grow(table)]
        body: Widget = Row(*sides[:: 1 if layout == 1 else -1], stretch=True)
    else:
        body = Column(Row(*covers, pad=(7, 4), fill="panel", edge="bottom"), Grow(table))
    menus = {"File": [new, browse, Item("Quit", Close(), keys="Ctrl+Q")], "Edit": history(context)}
    state = route.dialog
    dialog = choose_file(store, route, state, None) if isinstance(state, Choosing) else None
    return Page("Decks", Column(head, Grow(body)), menus, focus=RECENT, dialog=dialog)
