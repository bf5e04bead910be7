"""Performing effects: commands, undoing, windows, menus and the clipboard."""

from collections.abc import Sequence
from typing import Any

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.desktop import happenings
from pixelgym_env.tasks.office.desktop.screen import edit, focus, settle
from pixelgym_env.tasks.office.desktop.state import (
    FINISH,
    Arrange,
    Desktop,
    Dismiss,
    Submit,
    Toast,
    Undoable,
    Window,
)
from pixelgym_env.tasks.office.store import Change
from pixelgym_env.ui.kit import effects
from pixelgym_env.ui.kit.effects import Clip, Effect, Items
from pixelgym_env.ui.kit.menus import OpenMenu, tidy
from pixelgym_env.ui.page import Rect
from pixelgym_env.ui.text_editing import Editor, Selected

MOST_UNDOS = 200


def perform(desktop: Desktop, app: str, effect: Effect | None, anchor: Rect | None = None) -> bool:
    """Perform an effect for a window, and lay the result out. Returns False if it was refused."""
    try:
        _perform(desktop, app, effect, anchor)
    except Refused as refusal:
        desktop.toast = Toast(str(refusal), app, is_error=True)
        return False
    finally:
        settle(desktop)
    return True


def enter_typing(desktop: Desktop) -> None:
    """Store what has been typed into the active window's page."""
    window = desktop.active
    if window and (typist := window.typist) and (effect := typist.entering(window.route)):
        perform(desktop, window.app, effect)


def leave_field(desktop: Desktop) -> None:
    """End any editing in place, as a click beside the field would."""
    window = desktop.active
    if window and (view := window.field) and view.field.on_blur:
        perform(desktop, window.app, view.field.on_blur)


def _perform(desktop: Desktop, app: str, effect: Effect | None, anchor: Rect | None) -> None:
    match effect:
        case effects.Given(make):
            _perform(desktop, app, make(desktop.inputs(app)), anchor)
        case effects.Several():
            for part in effect.parts:
                if isinstance(part, effects.SetValue | effects.Focus | effects.Given):
                    settle(desktop)
                _perform(desktop, app, part, anchor)
        case effects.Do(command, then, say):
            _do(desktop, app, command, then, say)
        case effects.Undo(again):
            _undo(desktop, app, again)
        case effects.Popup(items):
            open_menu(desktop, app, items, anchor or Rect(*desktop.workspace.center, 0, 0))
        case effects.Say(text, is_error):
            desktop.toast = Toast(text, app, is_error)
        case effects.Copy(clip):
            desktop.clipboard = clip
        case effects.Launch(name, route):
            launch(desktop, name, route)
        case effects.OpenRecord(record, otherwise):
            for name, other in desktop.task.apps.items():
                if route := other.opens(desktop.store, record, desktop.task.layouts[name]):
                    launch(desktop, name, route)
                    break
            else:
                _perform(desktop, app, otherwise, anchor)
        case effects.Close():
            _arrange(desktop, app, "close")
        case Arrange(name, how):
            _arrange(desktop, name, how)
        case Submit(ending):
            desktop.ending = ending
        case Dismiss():
            desktop.toast = None
        case Effect() if app in desktop.windows:
            _in_window(desktop, desktop.windows[app], effect)


def _in_window(desktop: Desktop, window: Window, effect: Effect) -> None:
    app = window.app
    match effect:
        case effects.Go(route):
            desktop.update(app, route=route)
        case effects.Remember(name, value):
            desktop.update(app, memory={**window.memory, name: value})
        case effects.Focus(name) if window.laid and name in window.laid.stops:
            focus(desktop, app, window.laid.stops[name][0])
        case effects.SetValue(name, text, caret) if window.editor and name == window.focus:
            at = len(text) if caret is None else caret
            edit(desktop, window, Editor(Selected(text, at, at), (window.editor.now,)))
        case effects.SetValue(name, value) if name in window.values:
            desktop.update(app, values={**window.values, name: (window.values[name][0], value)})
        case effects.EditKey(key):
            edit_key(desktop, window, key)


def edit_key(desktop: Desktop, window: Window, key: str) -> None:
    """Apply one of `EDITING_KEYS` to the focused field. The arrows go by wrapped lines."""
    view, editor = window.field, window.editor
    if not view or not editor:
        return
    now, (held, _, name) = editor.now, key.rpartition("+")
    rows = view.rect.h // view.step if view.field.lines > 1 else 1
    lines = {"ArrowUp": -1, "ArrowDown": 1, "PageUp": -rows, "PageDown": rows, "Home": 0, "End": 0}
    if view.field.lines > 1 and name in lines and "Ctrl" not in held:
        x, y = view.place(now.text, now.caret)
        x = {"Home": 0, "End": view.rect.w}.get(name, x if editor.column is None else editor.column)
        caret = view.index_at(now.text, x, y + lines[name] * view.step)
        editor = editor.selecting(now.anchor if held else caret, caret, x if lines[name] else None)
    else:
        # Copied cells are separated by tabs, which a field cannot hold.
        editor, text = editor.pressed(key, desktop.clipboard.text.replace("\t", " "), rows)
        if key in ("Ctrl+C", "Ctrl+X") and now.anchor != now.caret:
            desktop.clipboard = Clip(text)
    edit(desktop, window, editor)


def _do(desktop: Desktop, app: str, command: Command, then: Any, say: str) -> None:
    before = desktop.store
    desktop.store = done = command.apply(before)
    is_dropped = command.undo == "undoable" and happenings.drop_change(desktop, before)
    changes = desktop.store.changes_since(before) if command.undo == "undoable" else []
    if changes or command.undo == "final":
        undos = [each for each in desktop.undos if changes or each.app != app]
        desktop.undos = (*undos, *[Undoable(app, changes)] * bool(changes))[-MOST_UNDOS:]
        desktop.redos = tuple(each for each in desktop.redos if each.app != app)
    if then is not None and app in desktop.windows:
        desktop.update(app, route=then(done) if callable(then) else then)
    # News waits for the next command, since its toast would hide that this one has none.
    if not is_dropped:
        desktop.toast = Toast(say, app, offers_undo=bool(changes)) if say else desktop.toast
        happenings.bring_due(desktop)


def _undo(desktop: Desktop, app: str, again: bool) -> None:
    source, other = (desktop.redos, desktop.undos) if again else (desktop.undos, desktop.redos)
    if (at := max((i for i, each in enumerate(source) if each.app == app), default=-1)) < 0:
        return
    changes: Sequence[Change] = source[at].changes
    inverse = [Change(kind, key, after, before) for kind, key, before, after in changes]
    desktop.store = desktop.store.redoing(inverse)
    source, other = source[:at] + source[at + 1 :], (*other, Undoable(app, inverse))
    desktop.undos, desktop.redos = (other, source) if again else (source, other)


def open_menu(desktop: Desktop, app: str, items: Items, anchor: Rect, highlight: int = -1) -> None:
    if listed := tidy(items):
        menu = OpenMenu(listed, anchor, highlight, least_width=max(min(anchor.w, 420), 120))
        desktop.menus, desktop.menu_owner, desktop.is_suggesting = (menu,), app, False


def launch(desktop: Desktop, app: str, route: Any = None) -> None:
    """Open an application's one window, or bring it to the front."""
    others, room = dict(desktop.windows), desktop.workspace
    if not (window := others.pop(app, None)):
        if route is None and app != FINISH:
            route = desktop.task.apps[app].home(desktop.store, desktop.task.layouts[app])
        w, h, shift = min(room.w - 64, 1500), min(room.h - 56, 960), 16 * (len(others) % 3 - 1)
        rect = Rect((room.w - w) // 2 + shift, room.y + (room.h - h) // 2 + shift, w, h)
        window = Window(app, route, desktop.fitted(rect), is_maximized=room.w < 960)
    others.pop(FINISH, None)
    desktop.news -= {app}
    shown = window._replace(route=window.route if route is None else route, is_minimized=False)
    desktop.windows = others | {app: shown}


def _arrange(desktop: Desktop, app: str, how: str | Rect) -> None:
    window = desktop.windows.get(app)
    if how == "toggle" and not (window and window is desktop.active):
        launch(desktop, app)
    elif window and how == "close":
        desktop.windows = {name: each for name, each in desktop.windows.items() if name != app}
    elif window and isinstance(how, Rect):
        desktop.update(app, rect=desktop.fitted(how), is_maximized=False)
    elif window and how == "maximize":
        desktop.update(app, is_maximized=not window.is_maximized)
        launch(desktop, app)
    elif window:
        desktop.update(app, is_minimized=True)
