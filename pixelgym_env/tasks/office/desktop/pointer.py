"""Clicks, drags, hovering and the wheel."""

import re
from dataclasses import replace
from typing import Any

from pixelgym_env.actions import Point
from pixelgym_env.tasks.office.desktop import menu_input
from pixelgym_env.tasks.office.desktop.performing import launch, leave_field, open_menu, perform
from pixelgym_env.tasks.office.desktop.screen import edit, focus, settle
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.kit.controls import CONTAINERS, Clicked, Control, topmost
from pixelgym_env.ui.kit.effects import DIVIDER, EditKey, Item, Remember
from pixelgym_env.ui.kit.fields import GUTTER, TextView
from pixelgym_env.ui.kit.scrolling import NOTCH
from pixelgym_env.ui.page import Rect
from pixelgym_env.ui.text_editing import Editor

_LEAST_DRAG = 4
_STEPPING = re.compile(
    r"(Next|Previous|Zoom|Increase|Decrease|Larger|Smaller|Undo|Redo)\b|.* places$"
)
"""The names of buttons that go one step further at each click, and so twice at a double click."""


def _text_menu(desktop: Desktop, editor: Editor) -> list[Item]:
    def item(label: str, icon: str, key: str, is_usable: object) -> Item:
        return Item(label, EditKey(key) if is_usable else None, icon, key)

    has_selection = editor.now.anchor != editor.now.caret
    return [
        item("Undo", "undo-2", "Ctrl+Z", editor.undos),
        DIVIDER,
        item("Cut", "scissors", "Ctrl+X", has_selection),
        item("Copy", "copy", "Ctrl+C", has_selection),
        item("Paste", "clipboard", "Ctrl+V", desktop.clipboard.text),
        item("Select all", "", "Ctrl+A", editor.now.text),
    ]


def under(desktop: Desktop, point: Point) -> tuple[str, list[Control]]:
    owner, pane = desktop.pane_at(point)
    return owner, topmost(pane.controls, point)


def _first(controls: list[Control], *uses: str) -> Any:
    return next((each for each in controls if any(getattr(each, use) for use in uses)), None)


def _again(desktop: Desktop, point: Point, control: Control) -> Control:
    """The same control after a click has laid its window out again, and perhaps scrolled it."""
    same = (
        each
        for each in desktop.pane_at(point)[1].controls
        if (each.role, each.name, each.scrollers) == (control.role, control.name, control.scrollers)
        and (each.widget == control.widget if each.role == "row" else each.rect.meets(control.rect))
    )
    return next(same, control)


def _press_down(desktop: Desktop, point: Point) -> tuple[str, list[Control]]:
    """Raise the window, end any editing in it, and move its focus. Returns what is then there."""
    owner, controls = under(desktop, point)
    if desktop.pane_at(point)[1].layer.name == "toast":
        return owner, controls
    if not desktop.active or owner != desktop.active.app:
        leave_field(desktop)
    if owner not in desktop.windows:
        return owner, controls
    if desktop.windows[owner] is not desktop.active:
        launch(desktop, owner)
        settle(desktop)
        owner, controls = under(desktop, point)
    window = desktop.windows[owner]
    if controls and controls[0].keeps_editing and window.editor:
        return owner, controls
    left = window.field.field if window.field else None
    if left and left.on_blur and (not controls or controls[0].id != window.focus):
        if not perform(desktop, owner, left.on_blur):
            return owner, []
        aimed_at = [each.name for each in controls]
        owner, controls = under(desktop, point)
        # A search moves the rows, and the click must not act on one that was never aimed at.
        if left.is_search and [each.name for each in controls] != aimed_at:
            controls = [each for each in controls if each.role in CONTAINERS and each.takes_focus]
    if (target := _first(controls, "takes_focus")) and owner in desktop.windows:
        window = desktop.windows[owner]
        if target.id != window.focus:
            focus(desktop, owner, target)
        else:
            desktop.update(owner, part=target.name)
    return owner, controls


def click(desktop: Desktop, clicked: Clicked, places_caret: bool = True) -> None:
    """Without `places_caret`, as with the basic actions, a field's caret goes to its end."""
    stepper = _stepper(desktop, clicked.at) if clicked.count > 1 and not clicked.is_right else ""
    if not stepper:
        return _click(desktop, clicked, places_caret)
    for _ in range(clicked.count):
        if _stepper(desktop, clicked.at) == stepper:
            _click(desktop, replace(clicked, count=1), places_caret)
    return None


def _stepper(desktop: Desktop, point: Point) -> str:
    """The name of the stepping button at a point, if there is one."""
    for top in under(desktop, point)[1][:1]:
        if top.role in ("button", "menuitem") and not top.double and _STEPPING.match(top.name):
            return top.name
    return ""


def _click(desktop: Desktop, clicked: Clicked, places_caret: bool) -> None:
    point = clicked.at
    if desktop.menus and _click_with_menu_open(desktop, clicked):
        return
    had_focus = desktop.active.focus if desktop.active else ""
    owner, controls = _press_down(desktop, point)
    if controls and controls[0].role == "textbox":
        field = controls[0].widget.field
        if not field.selects_on_click or field.id == had_focus or clicked.is_right:
            _click_in_field(desktop, owner, controls[0].widget, clicked, places_caret)
    elif clicked.is_right:
        _right_click(desktop, owner, controls, clicked)
    else:
        acting, double = _first(controls, "on_click", "press"), _first(controls, "double")
        if acting and acting.on_click:
            perform(desktop, owner, acting.on_click(clicked), acting.rect)
        elif acting:
            perform(desktop, owner, acting.press, acting.rect)
        if clicked.count == 1:
            return
        if double and (not acting or controls.index(double) <= controls.index(acting)):
            perform(desktop, owner, _again(desktop, point, double).double, double.rect)
        elif acting and acting.role in ("checkbox", "switch"):
            click(desktop, replace(clicked, count=clicked.count - 1))


def _click_with_menu_open(desktop: Desktop, clicked: Clicked) -> bool:
    """Returns whether the click is used up. A click outside a menu mostly just closes it."""
    pane = desktop.pane_at(clicked.at)[1]
    top, depth = next(iter(topmost(pane.controls, clicked.at)), None), menu_input.depth_of(pane)
    if top and depth is not None:
        if top.role == "menuitem":
            menu_input.choose(desktop, depth, top.widget)
        elif top.on_click:
            menu_input.scroll(desktop, depth, top.on_click(clicked))
        return True
    is_other_title = top and top.role == "menubutton" and top.rect != desktop.menus[0].anchor
    menu_input.close(desktop)
    return not (desktop.is_suggesting or clicked.is_right or is_other_title)


def _right_click(desktop: Desktop, owner: str, controls: list[Control], clicked: Clicked) -> None:
    acting = _first(controls, "on_click")
    if acting and acting.role not in ("scrollbar", "slider"):
        perform(desktop, owner, acting.on_click(clicked))
        controls = [_again(desktop, clicked.at, each) for each in controls]
    if holder := _first(controls, "menu"):
        open_menu(desktop, owner, holder.menu, Rect(*clicked.at, 0, 0))
        if desktop.menus and holder.role in ("treeitem", "tab", "button"):
            desktop.menus = (desktop.menus[0]._replace(source=holder.box),)


def _click_in_field(
    desktop: Desktop, owner: str, view: TextView, clicked: Clicked, places_caret: bool
) -> None:
    window, at = desktop.windows[owner], clicked.at
    assert window.editor
    now, most = window.editor.now, view.most_offset(window.editor.now.text)
    if clicked.is_right:
        return open_menu(desktop, owner, _text_menu(desktop, window.editor), Rect(*at, 0, 0))
    if view.field.lines > 1 and most and at.x >= view.rect.right - GUTTER:
        offset = (at.y - view.rect.y) * (most + view.rect.h) // view.rect.h - view.rect.h // 2
        perform(desktop, owner, Remember(f"offset {window.focus}", max(min(offset, most), 0)))
        return None
    offset = min(window.offset, most)
    index = view.index_under(now.text, at, offset) if places_caret else len(now.text)
    spans = (
        (now.anchor if clicked.shift else index, index),
        now.word_around(index),
        now.line_around(index),
    )
    edit(desktop, window, window.editor.selecting(*spans[clicked.count - 1]))
    return None


def drag(desktop: Desktop, start: Point, end: Point) -> None:
    if max(abs(start.x - end.x), abs(start.y - end.y)) < _LEAST_DRAG:
        return click(desktop, Clicked(start))
    if desktop.menus:
        pane = desktop.pane_at(start)[1]
        bar, depth = _first(topmost(pane.controls, start), "on_drag"), menu_input.depth_of(pane)
        if bar and depth is not None:
            return menu_input.scroll(desktop, depth, bar.on_drag(start, end))
        return click(desktop, Clicked(start))
    owner, controls = _press_down(desktop, start)
    top, source = controls[0] if controls else None, _first(controls, "on_drag", "carries")
    if top and top.role == "textbox":
        window = desktop.windows[owner]
        assert window.editor
        text = window.editor.now.text
        ends = (top.widget.index_under(text, each, window.offset) for each in (start, end))
        edit(desktop, window, window.editor.selecting(*ends))
    elif top and not top.on_drag and top.rect.holds(end) and (top.press or top.role == "row"):
        click(desktop, Clicked(start))
    elif source and source.carries:
        load = source.carries() if callable(source.carries) else source.carries
        taker, targets = under(desktop, end)
        drops = (each.accepts(load) for each in targets if each.accepts)
        perform(desktop, taker, next(filter(None, drops), None), Rect(*end, 0, 0))
    elif source:
        perform(desktop, owner, source.on_drag(start, end))
    return None


def wheel(desktop: Desktop, point: Point, dx: int, dy: int) -> None:
    """Scroll the innermost region under the pointer that can move that way."""
    owner, pane = desktop.pane_at(point)
    depth, controls = menu_input.depth_of(pane), topmost(pane.controls, point)
    if depth is None:
        desktop.menus = ()
    if controls and controls[0].role == "textbox" and controls[0].widget.field.lines > 1:
        window, name = desktop.windows[owner], controls[0].id
        before, most = (
            window.memory.get(f"offset {name}", 0),
            controls[0].widget.most_offset(window.values[name][1]),
        )
        if (offset := max(min(before + dy * NOTCH, most), 0)) != before:
            desktop.update(owner, memory={**window.memory, f"offset {name}": offset})
            return
    for region in reversed(pane.scrollers.values()):
        x, y = region.offset[0] + dx * NOTCH, region.offset[1] + dy * NOTCH
        if region.area.holds(point) and region.clamped(x, y) != region.offset:
            if depth is None:
                perform(desktop, owner, region.to(x, y))
            else:
                menu_input.scroll(desktop, depth, region.to(x, y))
            return
