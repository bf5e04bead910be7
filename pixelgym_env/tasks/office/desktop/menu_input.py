"""How the pointer and the keys work an open menu."""

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.desktop.performing import open_menu, perform
from pixelgym_env.tasks.office.desktop.screen import settle
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.kit.controls import Control, topmost, typed_ahead
from pixelgym_env.ui.kit.effects import Effect, Popup, Remember
from pixelgym_env.ui.kit.menus import OpenMenu, is_usable, tidy
from pixelgym_env.ui.kit.sketch import Pane


def depth_of(pane: Pane) -> int | None:
    """Which of the open menus a pane is, if it is one."""
    kind, _, depth = pane.layer.name.partition(" ")
    return int(depth) if kind == "menu" else None


def close(desktop: Desktop, keep: int = 0) -> None:
    desktop.menus = desktop.menus[:keep]
    settle(desktop)


def scroll(desktop: Desktop, depth: int, effect: Effect | None) -> None:
    if isinstance(effect, Remember):
        desktop.menus = (*desktop.menus[:depth], desktop.menus[depth]._replace(offset=effect.value))
        settle(desktop)


def highlight(desktop: Desktop, depth: int, index: int, opens: bool) -> None:
    menu, pane = desktop.menus[depth], desktop.fixtures[f"menu {depth}"][1]
    if menu.highlight == index and (not opens or not menu.items[index].items):
        return
    region, item = pane.scrollers["menu"], menu.items[index]
    menu = menu._replace(highlight=index, offset=(*region.offset, index if opens else None))
    desktop.menus = (*desktop.menus[:depth], menu)
    if opens and (items := tidy(item.items)):
        row = next(each.rect for each in pane.controls if each.widget == index)
        desktop.menus += (OpenMenu(items, row, least_width=120),)
    settle(desktop)


def choose(desktop: Desktop, depth: int, index: int) -> None:
    item = desktop.menus[depth].items[index]
    if item.items:
        highlight(desktop, depth, index, True)
    elif item.effect:
        anchor, desktop.menus = desktop.menus[0].anchor, ()
        perform(desktop, desktop.menu_owner, item.effect, anchor)


def hover(desktop: Desktop, point: Point) -> None:
    """The highlight follows the pointer, and so does the menu of a menu bar."""
    owner, pane = desktop.pane_at(point)
    under, depth = topmost(pane.controls, point), depth_of(pane)
    if depth is not None and under[0].role == "menuitem":
        if is_usable(desktop.menus[depth].items[under[0].widget]):
            highlight(desktop, depth, under[0].widget, True)
    elif under and under[0] in _titles(desktop) and under[0].rect != desktop.menus[0].anchor:
        perform(desktop, owner, under[0].press, under[0].rect)


def _titles(desktop: Desktop) -> list[Control]:
    """The titles of the menu bar from which the open menu came, if it came from one."""
    window = desktop.windows.get(desktop.menu_owner)
    controls = window.laid.panes[0].controls if window and window.laid else []
    titles = [each for each in controls if each.role == "menubutton"]
    return titles if any(each.rect == desktop.menus[0].anchor for each in titles) else []


def press(desktop: Desktop, key: str) -> None:
    depth, menu = len(desktop.menus) - 1, desktop.menus[-1]
    at = menu.highlight
    if desktop.letters:
        labels = [item.label * is_usable(item) for item in menu.items]
        if (found := typed_ahead(labels, at, desktop.letters)) is not None:
            highlight(desktop, depth, found, False)
    elif menu.items[0].panel and key.startswith("Arrow"):
        highlight(desktop, depth, menu.items[0].panel.moved(at, key), False)
    elif key == "Escape" or (key == "ArrowLeft" and depth):
        close(desktop, depth)
    elif key in ("Enter", " ") or (key == "ArrowRight" and at >= 0 and menu.items[at].items):
        if at >= 0:
            choose(desktop, depth, at)
        if len(desktop.menus) > depth + 1:
            press(desktop, "ArrowDown")
    elif key in ("ArrowLeft", "ArrowRight") and (titles := _titles(desktop)):
        now = [each.rect for each in titles].index(desktop.menus[0].anchor)
        beside = titles[(now + (1 if key == "ArrowRight" else -1)) % len(titles)]
        assert isinstance(beside.press, Popup)
        open_menu(desktop, desktop.menu_owner, beside.press.items, beside.rect)
        settle(desktop)
    elif key in ("ArrowDown", "ArrowUp", "Home", "End"):
        start = menu._replace(highlight=-1) if key in ("Home", "End") else menu
        if (index := start.next_usable(-1 if key in ("ArrowUp", "End") else 1)) >= 0:
            highlight(desktop, depth, index, False)
    elif key == "Tab":
        close(desktop)
