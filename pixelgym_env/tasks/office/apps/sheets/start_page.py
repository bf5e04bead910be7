"""What the window shows while no workbook is open."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.sheets.actions import choosing, history
from pixelgym_env.tasks.office.apps.sheets.book_commands import workbooks
from pixelgym_env.tasks.office.apps.sheets.dialogs import choose_file
from pixelgym_env.tasks.office.apps.sheets.route import RECENT, Choosing, Route
from pixelgym_env.tasks.office.drive import HOME, File, path_text, size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import DIVIDER, Close, Go, Item
from pixelgym_env.ui.kit.labels import Icon, Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget


def start_page(store: Store, route: Route, context: Context) -> Page:
    files, (new, browse) = store[File], choosing(route, HOME)

    def cells(key: int) -> Sequence[str | Widget]:
        file = files[key]
        name = Row(Icon(*file.icon), Text(file.name), gap=8)
        return (
            name,
            path_text(files, file.parent),
            formats(store).date(file.modified),
            size_text(file.size),
        )

    table = Table(
        RECENT,
        workbooks(store),
        route.recent,
        lambda selection: Go(route._replace(recent=selection)),
        lambda key: files[key].name,
        kind=File,
        on_open=lambda key: Go(route.opening(key)),
        checkboxes=False,
        type_ahead=True,
        empty="No workbooks yet",
        columns=[
            Heading("Name", 260, True),
            Heading("Folder", 180, True),
            Heading("Modified", 110),
            Heading("Size", 80, align="right"),
        ],
        cells=cells,
    )
    selected = route.recent.among(table.keys)
    head = Row(
        Grow(
            Text(
                ("Recent workbooks", "Your spreadsheets", "Pick up where you left off")[
                    context.layout
                ],
                larger=4,
                bold=True,
            )
        ),
        Button("Open selected", Go(route.opening(selected[0])) if selected else None),
        Button("Browse…", browse.effect, icon=browse.icon),
        Button("New workbook", new.effect, "primary", "plus"),
        gap=8,
        pad=(14, 12),
        fill="panel",
        edge="bottom",
    )
    menus = {
        "File": [new, browse, DIVIDER, Item("Quit", Close(), keys="Ctrl+Q")],
        "Edit": history(context),
    }
    dialog = choose_file(store, route, route.dialog) if isinstance(route.dialog, Choosing) else None
    return Page("Workbooks", Column(head, Grow(table)), menus, focus=RECENT, dialog=dialog)
