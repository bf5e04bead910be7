"""Starting a desktop for a task, and giving it one input."""

from pixelgym_env.actions import (
    Click,
    Drag,
    Finish,
    Hover,
    Input,
    Point,
    Typing,
    Viewport,
    Wheel,
    pointer_after,
)
from pixelgym_env.tasks.office.desktop import happenings, keyboard, menu_input, pointer
from pixelgym_env.tasks.office.desktop.performing import enter_typing, launch, leave_field
from pixelgym_env.tasks.office.desktop.screen import note_facts, settle
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.template import OfficeTask
from pixelgym_env.ui.kit.controls import Clicked


def start(task: OfficeTask, viewport: Viewport, has_banner: bool) -> Desktop:
    """At level 1 the task's application fills the screen. At level 2 it may be an ordinary window,
    and at level 3 it may be closed, minimized or behind another. In a family that opens no
    application, only the windows that the task gives a route are open."""
    desktop, dice = Desktop(task, viewport, has_banner), Dice(task.seed)
    others = [name for name in task.apps if name != task.app]
    starts = (["full"], ["full", "window"], ["window", "closed", "minimized", "behind"])
    how = dice.choice(starts[task.difficulty - 1]) if task.opens_app else "closed"
    names = [task.app] * (how != "closed" or task.app in task.job.routes)
    names += [dice.choice(others)] if others and how == "behind" else []
    for name in dict.fromkeys([*(each for each in task.job.routes if each not in names), *names]):
        launch(desktop, name)
        if name in task.job.routes:
            desktop.update(name, route=task.job.routes[name](desktop.windows[name].route))
    if how in ("full", "minimized"):
        desktop.update(task.app, is_maximized=True, is_minimized=how == "minimized")
    settle(desktop)
    note_facts(desktop)
    return desktop


def act(desktop: Desktop, user_input: Input, places_caret: bool) -> None:
    """A toast stays until the next input that is more than a wait or a move of the pointer."""
    layers, window = desktop.layers, desktop.active if desktop.loading else None
    if user_input is not None:
        _take(desktop, user_input, places_caret)
    if window and happenings.load(desktop, window.app):
        settle(desktop)
    if desktop.layers is not layers:
        note_facts(desktop)


def _take(desktop: Desktop, user_input: Input, places_caret: bool) -> None:
    toast = desktop.toast
    desktop.pointer, desktop.shows_tip = pointer_after(user_input), isinstance(user_input, Hover)
    match user_input:
        case str():
            keyboard.press(desktop, user_input)
        case Hover(at):
            if desktop.menus:
                menu_input.hover(desktop, at)
            toast = None
        case Typing(text):
            desktop.letters = ""
            keyboard.type_text(desktop, text)
        case Finish():
            # Nobody could notice a save that fails now.
            desktop.drops, drops = (), desktop.drops
            enter_all(desktop)
            desktop.drops = drops
            desktop.ending = user_input
        case Point() | Click() | Drag() | Wheel():
            desktop.shows_ring, desktop.letters = False, ""
            enter_typing(desktop)
            _point(desktop, user_input, places_caret)
            settle(desktop)
    if toast and desktop.toast is toast:
        desktop.toast = None
        settle(desktop, only_menus=True)


def enter_all(desktop: Desktop) -> None:
    """Store text that shows in place but is still being edited, so that it counts as it shows."""
    enter_typing(desktop)
    leave_field(desktop)


def _point(desktop: Desktop, gesture: Point | Click | Drag | Wheel, places_caret: bool) -> None:
    match gesture:
        case Point():
            pointer.click(desktop, Clicked(gesture), places_caret)
        case Click(at, button, count, held) if button != "middle":
            is_ctrl = "Ctrl" in held or "Meta" in held
            pointer.click(desktop, Clicked(at, count, is_ctrl, "Shift" in held, button == "right"))
        case Drag(at, to):
            pointer.drag(desktop, at, to)
        case Wheel(at, dy, dx):
            pointer.wheel(desktop, at, dx, dy)
