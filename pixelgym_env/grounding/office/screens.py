"""The office's screens for grounding: a task that the oracle has partly played, then disturbed."""

from pixelgym_env.actions import Click, Finish, Viewport
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.planning.office.oracle import Oracle
from pixelgym_env.task import Draw, Split
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.desktop import screen, session
from pixelgym_env.tasks.office.desktop.performing import launch
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Popup
from pixelgym_env.ui.page import Rect
from pixelgym_env.worlds.office import OfficeWorld

APPS = (
    *("mail", "files", "sheets", "calendar", "crm"),
    *("writer", "orders", "board", "slides", "settings"),
)
"""The list is not read from the catalog, so that a plug-in changes no example."""
_MOST_STEPS = 12


def _family_of(number: int) -> OfficeFamily:
    family = FAMILIES[f"office/{APPS[number % len(APPS)]}"]
    assert isinstance(family, OfficeFamily)
    return family


def template_of(split: Split, number: int) -> str:
    """The applications take turns by a screen's number, and so do each one's templates."""
    names = _family_of(number).turns(split)
    return names[number // len(APPS) % len(names)]


def is_held_out(split: Split, number: int) -> bool:
    return _family_of(number).templates[template_of(split, number)].is_held_out


def desktop_of(
    split: Split, number: int, viewport: Viewport, salt: str | None, dice: Dice
) -> Desktop:
    """A desktop on which the pointer does not show."""
    family = _family_of(number)
    draw = Draw(family.name, family.version, split, dice.below(2**48), salt, dice.between(1, 3))
    task = family.generate(draw, template_of(split, number))
    world = OfficeWorld(lambda _: task, NativeBackend(), viewport)
    world.reset(0)
    desktop = _partly_played(world, dice)
    if dice.chance(0.2):
        _add_window(desktop, dice)
    if not desktop.menus and dice.chance(0.2):
        _open_menu(desktop, dice)
    # A tooltip would spell out an icon's name, and a tint would single out one control.
    desktop.pointer = None
    return desktop


def _partly_played(world: OfficeWorld, dice: Dice) -> Desktop:
    """The desktop after some of the oracle's steps, before it finishes."""
    desktop, oracle, passed = world.desktop, Oracle(world), list[Desktop]()
    for _ in range(dice.between(1, _MOST_STEPS)):
        (user_input,) = oracle.inputs(desktop)
        if isinstance(user_input, Finish):
            return dice.choice([*passed, desktop])
        passed.append(desktop.copy())
        session.act(desktop, user_input, True)
    return desktop


def _add_window(desktop: Desktop, dice: Dice) -> None:
    """Show the front window beside another application's, either of them partly covered."""
    if not (front := desktop.active):
        return
    desktop.menus, desktop.is_suggesting = (), False
    other, room = dice.choice([name for name in APPS if name != front.app]), desktop.workspace
    names = dice.sample([front.app, other])
    is_left = dice.chance(0.5)
    for name in names:
        launch(desktop, name)
        w, h = (side * dice.between(62, 80) // 100 for side in (room.w, room.h))
        is_left = not is_left
        x = dice.below(24) if is_left else room.w - w - dice.below(24)
        place = desktop.fitted(Rect(x, room.y + dice.below(room.h - h), w, h))
        desktop.update(name, rect=place, is_maximized=False)
    screen.settle(desktop)


def _open_menu(desktop: Desktop, dice: Dice) -> None:
    """Open a menu of the front window, from a button or with a right click."""
    if not (window := desktop.active) or not window.laid:
        return

    def can_open(control: Control) -> bool:
        opens = control.menu or isinstance(control.press, Popup)
        return bool(opens and control.box and control.role != "region")

    by_role: dict[str, list[Control]] = {}
    for control in filter(can_open, window.laid.panes[-1].controls):
        by_role.setdefault(control.role, []).append(control)
    if by_role:
        chosen = dice.choice(dice.choice(list(by_role.values())))
        assert chosen.box
        button = "left" if isinstance(chosen.press, Popup) else "right"
        session.act(desktop, Click(chosen.box.center, button, 1, ()), True)
