"""Keys. Each goes to the first that has a use for it: an open menu, the desktop, the focused
control, and then the page's shortcuts."""

import re

from pixelgym_env.chords import MODIFIERS, split_chord
from pixelgym_env.tasks.office.desktop import menu_input
from pixelgym_env.tasks.office.desktop.performing import (
    edit_key,
    enter_typing,
    launch,
    leave_field,
    open_menu,
    perform,
)
from pixelgym_env.tasks.office.desktop.screen import edit, focus, settle
from pixelgym_env.tasks.office.desktop.state import FINISH, Arrange, Desktop, Toast, Window
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Go, Item, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.scrolling import paging
from pixelgym_env.ui.page import Rect
from pixelgym_env.ui.text_editing import EDITING_KEYS

MOST_PRESSES = 1000
"""Each key that no field takes as text may lay a window out, so one action has only so many."""
_MOST_SUGGESTIONS = 7
_MOST_LETTERS = 100
_WINDOW_KEYS = {"Alt+F4": "close", "Ctrl+Q": "close", "Meta+ArrowUp": "maximize"}
_WINDOW_KEYS |= {"Meta+ArrowDown": "minimize"}


def type_text(desktop: Desktop, text: str) -> None:
    """A field takes a run of characters at once, and anything else takes them one at a time."""
    presses = 0
    for run in re.findall("[\n\t]|[^\n\t]+", text):
        while run and not desktop.ending:
            if presses == MOST_PRESSES:
                notice = f"Typing stopped after {MOST_PRESSES:,} keys. Type the rest separately."
                desktop.toast = Toast(notice, "", is_error=True)
                settle(desktop)
                return
            window = desktop.active
            is_free = not desktop.menus or desktop.is_suggesting
            if window and (window.editor or window.typist) and is_free and run not in "\n\t":
                _insert(desktop, window, run)
                break
            press(desktop, {"\n": "Enter", "\t": "Tab"}.get(run[0], run[0]))
            run, presses = run[1:], presses + 1


def press(desktop: Desktop, key: str) -> None:
    """The desktop is left laid out, but for the focused field's text, which is drawn live."""
    window, is_in_menu = desktop.active, desktop.menus and not desktop.is_suggesting
    if window and len(key) == 1 and not is_in_menu and (window.editor or window.typist):
        return _insert(desktop, window, key)
    enter_typing(desktop)
    desktop.letters = (desktop.letters + key).lstrip()[:_MOST_LETTERS] if len(key) == 1 else ""
    if is_in_menu:
        return menu_input.press(desktop, key)
    if desktop.menus and _press_in_suggestions(desktop, key):
        return None
    window = desktop.active
    if _press_on_desktop(desktop, window, key) or not window:
        return None
    key = _as_on_a_pc(key)
    control = window.focused
    if window.field and _press_in_field(desktop, window, window.field.field, key):
        return None
    if control and control.on_letters and desktop.letters:
        perform(desktop, window.app, control.on_letters(desktop.letters))
        return None
    effect = _effect_of(window, control, key)
    if effect:
        perform(desktop, window.app, effect, control.box if control else None)
    elif key in ("Tab", "Shift+Tab"):
        _tab(desktop, window, 1 if key == "Tab" else -1)
    elif key in ("ContextMenu", "Shift+F10") and control:
        _context_menu(desktop, window, control)
    return None


def _as_on_a_pc(key: str) -> str:
    held, name = split_chord(key)
    held = tuple(each for each in MODIFIERS if each in ("Ctrl" if m == "Meta" else m for m in held))
    key = "+".join((*held, name))
    return "Ctrl+Y" if key == "Ctrl+Shift+Z" else key


def _insert(desktop: Desktop, window: Window, text: str) -> None:
    if window.editor:
        _suggest(desktop, edit(desktop, window, window.editor.inserting(text, "typing")))
    elif typist := window.typist:
        effect = typist.typing(window.route, text)
        if isinstance(effect, Go) and typist.holds(effect.route):
            desktop.update(window.app, route=effect.route)
        else:
            perform(desktop, window.app, effect)


def _suggest(desktop: Desktop, window: Window) -> None:
    control = window.focused
    assert control and window.editor
    field: Field = control.widget.field
    if field.filters:
        settle(desktop)
    if not field.suggest:
        return
    found = field.suggest(window.editor.now.text)[:_MOST_SUGGESTIONS]
    items = [Item(s.label, s.effect or SetValue(field.id, s.text), keys=s.detail) for s in found]
    shown = desktop.menus[0].items if desktop.menus else []
    if items != shown:
        desktop.menus = ()
        open_menu(desktop, window.app, items, control.rect, 0 if field.eager else -1)
        desktop.is_suggesting = True
        settle(desktop, only_menus=True)


def _press_in_suggestions(desktop: Desktop, key: str) -> bool:
    at = desktop.menus[0].highlight
    if key in ("ArrowUp", "ArrowDown", "Escape"):
        menu_input.press(desktop, key)
    elif key == "Tab" or (key == "Enter" and at >= 0):
        view = desktop.windows[desktop.menu_owner].field
        menu_input.choose(desktop, 0, max(at, 0))
        return not (view and key in view.field.passes_on)
    else:
        menu_input.close(desktop)
        return False
    return True


def _press_on_desktop(desktop: Desktop, window: Window | None, key: str) -> bool:
    if window and window.app == FINISH:
        return False
    if key == "Meta":
        launcher = desktop.fixtures["taskbar"][1].controls[0]
        perform(desktop, "", launcher.press, launcher.rect)
    elif key in ("Alt+Tab", "Meta+Tab", "Alt+Shift+Tab") and desktop.windows:
        behind = [name for name, each in desktop.windows.items() if each is not window]
        if behind:
            leave_field(desktop)
            launch(desktop, behind[0 if "Shift" in key else -1])
            settle(desktop)
    elif key == "Meta+D":
        perform(desktop, "", Several(*(Arrange(name, "minimize") for name in desktop.windows)))
    elif window and key in _WINDOW_KEYS:
        perform(desktop, window.app, Arrange(window.app, _WINDOW_KEYS[key]))
    elif window and window.laid and (key == "F10" or re.fullmatch(r"Alt\+[A-Z]", key)):
        titles = [each for each in window.laid.panes[-1].controls if each.role == "menubutton"]
        title = next((each for each in titles if key in ("F10", f"Alt+{each.name[0]}")), None)
        return bool(title and perform(desktop, window.app, title.press, title.rect))
    else:
        return False
    return True


def _press_in_field(desktop: Desktop, window: Window, field: Field, key: str) -> bool:
    own = {"Enter": field.on_enter, "Escape": field.on_escape}.get(key)
    if effect := (field.on_key and field.on_key(key)) or own:
        perform(desktop, window.app, effect)
    elif key in ("Enter", "Shift+Enter") and field.lines > 1:
        _insert(desktop, window, "\n")
    elif key in EDITING_KEYS:
        edit_key(desktop, window, key)
        if key in ("Backspace", "Delete", "Ctrl+V"):
            _suggest(desktop, desktop.windows[window.app])
    else:
        # A shortcut acts on what the field has become, as a click elsewhere would.
        is_shortcut = window.laid and window.laid.page.shortcut(key)
        if field.on_blur and (is_shortcut or key.endswith("Tab")):
            if (
                perform(desktop, window.app, field.on_blur)
                and not (desktop.active or window).editor
            ):
                press(desktop, key)
                return True
            return bool(desktop.toast and desktop.toast.is_error)
        return False
    return True


def _effect_of(window: Window, control: Control | None, key: str) -> Effect | None:
    assert window.laid
    if control and control.press and (key == " " or (key == "Enter" and not control.takes_focus)):
        return control.press
    if effect := (control and control.on_key and control.on_key(key)) or window.laid.page.shortcut(
        key
    ):
        return effect
    regions = [
        each for each in window.laid.panes[-1].scrollers.values() if each.size[1] > each.view.h
    ]
    return (
        paging(max(regions, key=lambda each: each.view.w * each.view.h), key) if regions else None
    )


def _tab(desktop: Desktop, window: Window, step: int) -> None:
    """Move the focus, and scroll to it."""
    window = desktop.windows[window.app]
    assert window.laid
    if not (order := list(window.laid.stops)):
        return
    at = order.index(window.focus) if window.focus in order else -(step > 0)
    control = window.laid.stops[order[(at + step) % len(order)]][0]
    focus(desktop, window.app, control)
    desktop.shows_ring = True
    regions = [window.laid.panes[-1].scrollers[name] for name in control.scrollers[-1:]]
    perform(desktop, window.app, Several(*(r.to(*r.showing(control.rect)) for r in regions)))


def _context_menu(desktop: Desktop, window: Window, control: Control) -> None:
    rows = control.widget[0] if control.role == "list" else None
    items = rows.menu if rows and rows.selection.keys else control.menu
    open_menu(desktop, window.app, items, Rect(*control.rect.center, 0, 0))
    settle(desktop)
