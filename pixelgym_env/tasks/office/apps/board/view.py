"""The Board window, in its three layouts."""

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.board import menus, navigation
from pixelgym_env.tasks.office.apps.board.actions import Tracker
from pixelgym_env.tasks.office.apps.board.details import Details
from pixelgym_env.tasks.office.apps.board.dialogs import dialog_for
from pixelgym_env.tasks.office.apps.board.lanes import Lanes
from pixelgym_env.tasks.office.apps.board.navigation import Frame
from pixelgym_env.tasks.office.apps.board.records import counted
from pixelgym_env.tasks.office.apps.board.route import CARDS, SIDEBAR, TABS, Route
from pixelgym_env.tasks.office.apps.board.table import card_table
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Memo, Row, Sized, Split
from pixelgym_env.ui.kit.pages import Page, Popover
from pixelgym_env.ui.kit.sketch import Widget


def view(store: Store, route: Route, context: Context) -> Page:
    tracker = Tracker(store, route, context)
    frame, details = Frame.of(tracker), tracker.opened and Details(tracker, tracker.opened)
    cards = Lanes(tracker) if tracker.is_board else card_table(tracker)
    status, width = Sized(_status(tracker), 1, 22), context.width
    body: Widget
    if context.layout == SIDEBAR:
        top = Sized(Memo(navigation.heading_over_filters, frame), 1, 80)
        size = 200 if width >= 1200 else 172 if width >= 900 else 150
        body = Split(
            "side", Memo(navigation.sidebar, frame), Column(top, Grow(cards), status), size
        )
    elif context.layout == TABS:
        if details:
            cards = Split(
                "panel", cards, details.pane(), -min(max(width * 2 // 5, 380), 560), least=300
            )
        body = Column(Sized(Memo(navigation.tabs_over_views, frame), 1, 74), Grow(cards), status)
    else:
        top = Sized(Memo(navigation.switcher_and_filters, frame), 1, 40)
        main = Column(top, Grow(details.pane())) if details else Column(top, Grow(cards), status)
        body = Row(Sized(Memo(navigation.rail, frame), 42, 1), Grow(main), stretch=True)
    page = Page(frame.title, body, menus.menu_bar(tracker), menus.shortcuts(tracker), CARDS)
    under = details.dialog() if details and context.layout == SIDEBAR else None
    dialog = None if route.dialog is None else dialog_for(tracker, route.dialog)
    if isinstance(dialog, Popover):
        dialog.under = under
    page.dialog, page.basis = dialog or under, tracker.route
    return page


def _status(tracker: Tracker) -> Widget:
    count = counted(len(tracker.listing.keys)) + " found" * any(tracker.place.filter)
    shown = About(Text(count, "muted", -2), tracker.place)
    is_told = bool(tracker.keys) and not tracker.opened
    selected = Text(f"{len(tracker.keys):,} selected" * is_told, "accent", -2)
    prefix = Text(
        f"Key {tracker.project.prefix}" if tracker.project else "All projects", "muted", -2
    )
    return Row(shown, Grow(selected), prefix, gap=12, pad=(10, 0), fill="panel", edge="top")
