"""The Writer window: its menus, and its three layouts."""

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.writer import toolbars
from pixelgym_env.tasks.office.apps.writer.actions import Actions, divided
from pixelgym_env.tasks.office.apps.writer.bars import find_bar, status_bar
from pixelgym_env.tasks.office.apps.writer.dialogs import dialog_of
from pixelgym_env.tasks.office.apps.writer.panes import Comments, Outline, titled
from pixelgym_env.tasks.office.apps.writer.paper import Paper
from pixelgym_env.tasks.office.apps.writer.route import PAGE, Route
from pixelgym_env.tasks.office.apps.writer.spot import spot_of
from pixelgym_env.tasks.office.apps.writer.start_page import start_page
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Tab, Tabs
from pixelgym_env.ui.kit.effects import Given, Go, Item, Items
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Page
from pixelgym_env.ui.kit.sketch import Widget

_TITLES = (
    ("File", "Edit", "View", "Insert", "Format", "Table", "Review"),
    ("File", "Edit", "View", "Insert", "Format", "Table", "Tools"),
    ("File", "Edit", "Show", "Add", "Style", "Table", "Proofing"),
)
_OUTLINE_WIDTH, _COMMENTS_WIDTH = 176, 240


def view(store: Store, route: Route, context: Context) -> Page:
    if not (spot := spot_of(store, route)):
        return start_page(store, route, context)
    do, file, route = Actions(spot, context), spot.file, spot.route
    where = f"in {path_text(store[File], file.parent)}" if file.id else "attachment"
    escape = route._replace(extends=False) if route.extends else route._replace(finding=None)
    return Page(
        f"{file.name} ({where})",
        (_with_ribbon, _with_icon_row, _with_side_panel)[context.layout](do),
        dict(zip(_TITLES[context.layout], _menus(do), strict=True)),
        {"Escape": Go(escape), "Ctrl+Shift+L": Given(lambda _: do.lists()[0].effect)},
        PAGE,
        dialog_of(spot),
    )


def _outline(do: Actions, edge: str) -> Widget | bool:
    title = do.named("Navigation", "Outline", "Contents")
    return do.shows_outline and Sized(
        titled(title, do.panes()[0].effect, Outline(do), edge), _OUTLINE_WIDTH
    )


def _comments(do: Actions) -> Widget | bool:
    if not do.spot.shows_comments:
        return False
    title = f"Comments ({len(do.document.comments)})"
    return Sized(titled(title, do.panes()[1].effect, Comments(do), "left"), _COMMENTS_WIDTH)


def _find_bar(do: Actions, edge: str) -> Widget | None:
    return find_bar(do, do.route.finding, edge) if do.route.finding else None


def _with_ribbon(do: Actions) -> Widget:
    paper = Grow(Paper(do.spot, do.context_menu, "bar"))
    middle = Row(_outline(do, "right"), paper, _comments(do), stretch=True)
    return Column(
        toolbars.ribbon(do), _find_bar(do, "bottom"), Grow(middle), status_bar(do, "panel")
    )


def _with_icon_row(do: Actions) -> Widget:
    """One sidebar holds the outline and the comments, as tabs."""
    route, shows, side = do.route, do.spot.shows_comments, None
    if shows or do.shows_outline:
        outline = Go(route._replace(has_outline=True, has_comments=False))
        label = f"Comments ({len(do.document.comments)})"
        tabs = Tabs(
            [
                Tab("Outline", outline, not shows),
                Tab(label, Go(route._replace(has_comments=True)), shows),
            ]
        )
        pane = Comments(do) if shows else Column(Grow(Outline(do)), pad=(2, 6))
        head = Row(tabs, pad=(6, 0), edge="bottom")
        side = Sized(Column(head, Grow(pane), fill="surface", edge="left"), _COMMENTS_WIDTH)
    middle = Row(Grow(Paper(do.spot, do.context_menu, "bar")), side, stretch=True)
    return Column(
        toolbars.icon_row(do), _find_bar(do, "bottom"), Grow(middle), status_bar(do, "surface")
    )


def _with_side_panel(do: Actions) -> Widget:
    paper = Grow(Paper(do.spot, do.context_menu, "line"))
    middle = Row(toolbars.side_panel(do), paper, _outline(do, "left"), _comments(do), stretch=True)
    return Column(Grow(middle), _find_bar(do, "top"), status_bar(do, "bar"))


def _menus(do: Actions) -> list[Items]:
    def formats() -> list[Item]:
        text = [Item("Size", None, "a-large-small", items=do.sizes), *do.colors(), *do.steps()]
        style = Item("Paragraph style", None, "pilcrow", items=do.styles)
        align = Item("Alignment", None, "align-left", items=do.alignments)
        return divided(do.emphases(), text, [style, align], do.lists())

    return [
        do.file,
        lambda: divided(do.history(), do.clipboard(), do.selects(), do.finds()),
        do.panes,
        do.inserts,
        formats,
        lambda: toolbars.table_menu(do),
        lambda: divided([do.new_comment(), *do.reviews()[:2]], do.reviews()[2:]),
    ]
