"""The Slides window: its menus, and its three layouts."""

from collections.abc import Callable, Sequence

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.slides import panes
from pixelgym_env.tasks.office.apps.slides.actions import Actions, divided, history
from pixelgym_env.tasks.office.apps.slides.canvas import Canvas
from pixelgym_env.tasks.office.apps.slides.dialogs import dialog_of
from pixelgym_env.tasks.office.apps.slides.inspector import inspector
from pixelgym_env.tasks.office.apps.slides.presenting import presentation
from pixelgym_env.tasks.office.apps.slides.route import CANVAS, NOTES, STRIP, Route, Spot, spot_of
from pixelgym_env.tasks.office.apps.slides.start_page import start_page
from pixelgym_env.tasks.office.apps.slides.toolbars import status_bar, toolbar
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Tab, Tabs
from pixelgym_env.ui.kit.effects import Effect, Item
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget

_TITLES = (
    ("File", "Edit", "View", "Insert", "Slide", "Text", "Arrange"),
    ("File", "Edit", "View", "Add", "Slide", "Type", "Object"),
    ("File", "Edit", "Show", "Draw", "Page", "Lettering", "Arrange"),
)
_TOOLBAR, _STATUS_BAR, _INSPECTOR = 40, 24, 204
_TALL = 660
"""In a window as high as this, layout 0 shows the object list under the inspector."""


def view(store: Store, route: Route, context: Context) -> Page:
    if not (spot := spot_of(store, route, context)):
        return start_page(store, route, context)
    do, file, mode = Actions(spot), spot.file, spot.route.mode
    place = "attachment" if route.attached else f"in {path_text(store[File], file.parent)}"
    listed: list[Callable[[], list[Item]]] = [
        do.file,
        lambda: divided(
            history(context), [*do.clipboard(), *do.removals()], [do.select_all(), do.replace()]
        ),
        lambda: divided(do.views(), do.presenting()),
        lambda: divided(do.inserts(), [do.new_slide()]),
        do.slide_menu,
        do.format_menu,
        do.arrange_menu,
    ]
    keys: dict[str, Effect | None] = {"Ctrl+H": do.replace().effect}
    if mode == "present":
        (body, keys), listed = presentation(spot), [listed[0], lambda: history(context), listed[2]]
    else:
        body = _editor(spot)
    menus = dict(zip(_TITLES[context.layout], listed, strict=False))
    focus = STRIP if mode == "sorter" else CANVAS
    return Page(f"{file.name} ({place})", body, menus, keys, focus, dialog_of(store, spot))


def _tabbed(spot: Spot, names: Sequence[str], first: Widget) -> list[Widget]:
    """Two tabs, of which the second holds the object list."""
    panel = spot.route.panel
    tabs = [
        Tab(name, spot.go(panel=each), each == panel)
        for name, each in zip(names, ("format", "objects"), strict=True)
    ]
    shown = first if panel == "format" else Memo(panes.objects, spot)
    return [Row(Tabs(tabs), pad=(4, 0), edge="bottom"), Grow(shown)]


def _side(parts: Sequence[Widget], width: int, edge: str) -> Widget:
    return Sized(Column(*parts, fill="panel", edge=edge), width, 1)


def _editor(spot: Spot) -> Widget:
    context, route = spot.context, spot.route
    bar = Sized(Memo(toolbar, spot), 1, _TOOLBAR)
    status = Sized(Memo(status_bar, spot), 1, _STATUS_BAR)
    if route.mode == "sorter":
        middle: Widget = Column(Grow(Memo(panes.strip, spot, context.width)), fill="panel")
    else:
        notes = Sized(Memo(panes.notes, spot), 1, max(min(context.height // 6, 150), 66))
        has_notes = route.has_notes or route.editing == NOTES
        stage = Grow(Column(Grow(Memo(Canvas, spot)), has_notes and notes))
        middle = Row(*_around(spot, stage), stretch=True)
    parts = (bar, Grow(middle), status)
    return Column(*parts[:: -1 if context.layout == 2 else 1])


def _around(spot: Spot, stage: Widget) -> list[Widget]:
    context, styles = spot.context, Memo(inspector, spot)
    width = max(min(context.width // 6, 230), 136) + 20 * (context.layout == 2)
    strip = Memo(panes.strip, spot, width)
    if context.layout == 2:
        left = _side(_tabbed(spot, ("Pages", "Items"), strip), width, "right")
        return [left, stage, _side([Grow(styles)], _INSPECTOR, "left")]
    if context.layout == 1:
        left = _side(_tabbed(spot, ("Style", "Layers"), styles), _INSPECTOR, "right")
        return [left, stage, _side([Grow(strip)], width, "left")]
    if context.height < _TALL:
        right = _tabbed(spot, ("Format", "Objects"), styles)
    else:
        head = Row(Text("Objects, from the front", "muted", -2, True), pad=(10, 5), edge="top")
        right = [Sized(styles, 1, 400), head, Grow(Memo(panes.objects, spot))]
    return [_side([Grow(strip)], width, "right"), stage, _side(right, _INSPECTOR, "left")]
