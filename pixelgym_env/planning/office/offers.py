"""Finding what on the screen has an effect, and the next input toward using it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from pixelgym_env.actions import KEYS, Click, Drag, Input, Point, Typing
from pixelgym_env.planning.office.reaching import Reach
from pixelgym_env.tasks.office.app import Use
from pixelgym_env.tasks.office.desktop.state import Desktop, Window
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Items, Popup, SetValue, Several, entries
from pixelgym_env.ui.kit.sketch import Pane

STYLES = (
    ("button", "enter", "context", "menu", "shortcut", "drop", "double"),
    ("enter", "context", "button", "menu", "shortcut", "drop", "double"),
    ("drop", "shortcut", "double", "menu", "enter", "context", "button"),
)
"""Orders in which to prefer the ways of doing one thing."""
_MOST_ERASED = 8
"""A varied route may erase this many characters one by one, to correct the end of a text."""


class Offers:
    def __init__(self, desktop: Desktop, window: Window, reach: Reach, style: int) -> None:
        assert window.laid
        self.desktop, self.window, self.reach, self.style = desktop, window, reach, style
        self.page, self.pane = window.laid.page, window.laid.panes[-1]
        self.inputs = desktop.inputs(window.app)

    def use(self, step: Use) -> Input:
        held = self.inputs.values
        if not step.fills.keys() <= held.keys():
            return None
        inputs = self.inputs
        self.inputs = inputs._replace(values={**held, **step.fills})
        toward = self._toward(step.effect)
        self.inputs = inputs
        unfilled = next((name for name, value in step.fills.items() if held[name] != value), None)
        return self._fill(unfilled, step.fills[unfilled]) if toward and unfilled else toward

    def _has(self, effect: Effect | None, wanted: Effect) -> bool:
        if isinstance(effect, Given):
            return self._has(effect.effect(self.inputs), wanted)
        if isinstance(effect, Several):
            return any(self._has(part, wanted) for part in effect.parts)
        if isinstance(effect, Do) and isinstance(wanted, Do):
            return bool(effect.command == wanted.command)
        return effect == wanted

    def _index_in(self, items: Items, wanted: Effect) -> int | None:
        """The entry of a menu that has the effect, or whose submenu has it."""
        listed = entries(items)
        direct = (at for at, item in enumerate(listed) if self._has(item.effect, wanted))
        below = (at for at, item in enumerate(listed) if self._in_menu(item.items, wanted))
        return next(chain(direct, below), None)

    def _in_menu(self, items: Items, wanted: Effect) -> bool:
        return bool(items) and self._index_in(items, wanted) is not None

    def _toward(self, wanted: Effect) -> Input:
        desktop = self.desktop
        if desktop.menus and not desktop.is_suggesting:
            for depth in reversed(range(len(desktop.menus))):
                index = self._index_in(desktop.menus[depth].items, wanted)
                if index is not None and desktop.menu_owner == self.window.app:
                    pane = desktop.fixtures[f"menu {depth}"][1]
                    entry = next(each for each in pane.controls if each.widget == index)
                    return self.reach.control(pane, entry) or "Escape"
        for way in STYLES[self.style]:
            if self.reach.is_basic and way in ("context", "drop", "double"):
                continue
            if found := next(filter(None, getattr(self, f"_by_{way}")(wanted)), None):
                return self.with_no_menu(found)
        return None

    def with_no_menu(self, user_input: Input) -> Input:
        """Suggestions may stay open while the pointer is used or text is typed."""
        desktop, is_key = self.desktop, user_input in ("Enter", "Tab", "ArrowUp", "ArrowDown")
        return "Escape" if desktop.menus and (is_key or not desktop.is_suggesting) else user_input

    def click(self, control: Control, **how: Any) -> Input:
        """The next input toward a click on a control. `how` holds the fields of a `Click`."""
        if self.desktop.menus and not self.desktop.is_suggesting:
            return "Escape"
        found = self.reach.control(self.pane, control)
        is_click = how and isinstance(found, Point) and self.reach.is_at(found, control)
        return Click(found, **how) if is_click and isinstance(found, Point) else found

    def _by_button(self, wanted: Effect) -> Iterator[Input]:
        return (self.click(c) for c in self.pane.controls if self._has(c.press, wanted))

    def _by_menu(self, wanted: Effect) -> Iterator[Input]:
        for control in reversed(self.pane.controls):
            if isinstance(control.press, Popup) and self._in_menu(control.press.items, wanted):
                yield self.click(control)

    def _by_enter(self, wanted: Effect) -> Iterator[Input]:
        for control in self.pane.controls:
            if control.role == "textbox" and self._has(control.widget.field.on_enter, wanted):
                yield "Enter" if control.id == self.window.focus else self.click(control)
        if (view := self.window.field) and self._has(view.field.on_escape, wanted):
            yield "Escape"

    def _by_shortcut(self, wanted: Effect) -> Iterator[Input]:
        """A focused control may have its own use for a key, and a field has one for many."""
        control = self.window.focused
        for key, effect in self._shortcuts.items():
            is_taken = self.window.editor or (control and control.on_key and control.on_key(key))
            is_usable = not is_taken and key != "Enter" and (key in KEYS or not self.reach.is_basic)
            if is_usable and self._has(effect, wanted):
                yield key

    @cached_property
    def _shortcuts(self) -> Mapping[str, Effect | None]:
        """What `Page.shortcut` gives for each key, with the menus made only once."""
        if dialog := self.page.dialog:
            return {key: dialog.shortcut(key) for key in dialog.keys}
        found = dict(self.page.keys)
        for item in self.page.shortcuts():
            found.setdefault(item.keys, item.effect)
        return found

    def _holders(self) -> Iterator[Control]:
        """The controls whose context menu or load is as it would be when they are used."""
        lists = [c.widget[0] for c in self.pane.controls if c.role == "list"]
        selected = {key for rows in lists for key in rows.selection.keys}
        for control in self.pane.controls:
            is_whole = control.box and control.box.h == control.rect.h
            if is_whole and (
                control.widget in selected if control.role == "row" else not control.on_click
            ):
                yield control
                selected = set() if control.role == "row" else selected

    def _by_context(self, wanted: Effect) -> Iterator[Input]:
        for control in self._holders():
            if self._in_menu(control.menu, wanted):
                yield self.click(control, button="right")

    def _by_double(self, wanted: Effect) -> Iterator[Input]:
        for control in self._holders():
            if control.role != "row" and self._has(control.double, wanted):
                yield self.click(control, count=2)

    def _by_drop(self, wanted: Effect) -> Iterator[Input]:
        for source in (each for each in self._holders() if each.carries):
            load: Any = source.carries() if callable(source.carries) else source.carries
            for target in self.pane.controls:
                if target.accepts and target.box and self._has(target.accepts(load), wanted):
                    start, end = self.click(source), self.click(target)
                    if self.reach.is_at(start, source) and self.reach.is_at(end, target):
                        assert isinstance(start, Point) and isinstance(end, Point)
                        yield Drag(start, end)

    def _fill(self, name: str, value: str) -> Input:
        window = self.window
        assert window.laid
        if not (controls := window.laid.stops.get(name)):
            return None
        control = controls[0]
        if control.role == "slider":
            scroll = self.reach.scroll_to(self.pane, control.rect, control.scrollers)
            return self.with_no_menu(scroll or control.widget.place_of(control.rect, int(value)))
        if control.role != "textbox":
            return self._toward(SetValue(name, value))
        if window.focus != name or not window.editor:
            return next(filter(None, map(self.click, controls)), None)
        (start, end), text = window.editor.now.span, window.editor.now.text
        before, after = text[:start], text[end:]
        if not (value.startswith(before) and value[start:].endswith(after)):
            is_slip = start == len(text) and value.startswith(text[: max(start - _MOST_ERASED, 2)])
            erases = self.reach.dice and self.style and is_slip
            return self.with_no_menu("Backspace" if erases else "Ctrl+A")
        missing = value[start : len(value) - len(after)]
        return self.with_no_menu(Typing(missing) if missing else "Backspace")


def lists_in(pane: Pane) -> Mapping[str, Sequence[Any]]:
    """Each list's rows and scroller, by id."""
    return {control.id: control.widget for control in pane.controls if control.role == "list"}
