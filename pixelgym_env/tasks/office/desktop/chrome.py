"""The desktop's own furniture: wallpaper, window frames, the taskbar, toasts and Finish."""

from functools import lru_cache, partial

from pixelgym_env.actions import Finish, Point
from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.desktop.state import (
    FINISH,
    LEAST_WINDOW,
    TASKBAR,
    TITLE_BAR,
    Arrange,
    Desktop,
    Dismiss,
    Submit,
    Toast,
    Window,
)
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import DIVIDER, Close, Effect, Given, Item, Launch, Popup, Undo
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.fonts import font
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.look import Color, hsl, mix
from pixelgym_env.ui.kit.menus import MenuBar
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.sketch import Pane, Sketch, Widget
from pixelgym_env.ui.page import Rect

_BANDS = 32
_GRIP = 4
_BADGES = {"blue": (214, 78, 50), "yellow": (38, 88, 48), "green": (146, 58, 36)}
_BADGES |= {"red": (4, 70, 52), "orange": (20, 84, 50), "teal": (182, 70, 34)}
_BADGES |= {"purple": (266, 56, 54), "pink": (330, 64, 50), "accent": (240, 52, 54)}
_BADGES |= {"muted": (214, 12, 44)}


def _badge(sketch: Sketch, app: App, x: int, y: int, side: int, icon: int) -> None:
    fill = hsl(*_BADGES[app.tone]) if app.tone in _BADGES else app.tone
    sketch.box((x, y, side, side), fill, None, side // 4)
    sketch.icon((x, y, side, side), app.icon, "white", icon)


@lru_cache(maxsize=64)
def _sky(hue: int, dark: bool) -> list[Color]:
    top, bottom = hsl(hue, 42, 16 if dark else 34), hsl(hue + 35, 38, 26 if dark else 52)
    return [mix(top, bottom, band * 100 // _BANDS) for band in range(_BANDS)]


def wallpaper(sketch: Sketch, desktop: Desktop) -> Pane:
    screen, top = desktop.screen, desktop.workspace.y
    step = -(-screen.h // _BANDS)
    for band, color in enumerate(_sky(sketch.look.hue, sketch.look.dark)):
        sketch.box((0, band * step, screen.w, step), color)
    apps = desktop.task.apps.values()
    sketch.add(Control(screen, "region", "Desktop", menu=_launcher(desktop)))
    down = max((desktop.workspace.h - 12) // 80, 1)
    for index, app in enumerate(apps):
        x, y = 8 + index // down * 76, top + 12 + index % down * 80
        _badge(sketch, app, x + 16, y + 6, 40, 20)
        sketch.text((x, y + 48, 72, 22), app.title, None, "white", "center")
        sketch.add(Control(Rect(x, y, 72, 74), "button", app.title, Launch(app.name), tints=True))
    return sketch.finish("wallpaper", screen, screen)


def banner(sketch: Sketch, desktop: Desktop) -> Pane:
    rect = Rect(0, 0, desktop.screen.w, desktop.workspace.y)
    sketch.box(rect, 0xFFF4CC)
    words = Paragraphs(desktop.task.instruction, 0x1F1B10, 14 - sketch.look.size)
    words.arrange(sketch, Rect(12, 6, rect.w - 24, rect.h - 12))
    return sketch.finish("banner", rect, rect)


def _launcher(desktop: Desktop) -> list[Item]:
    apps = desktop.task.apps.values()
    items = [Item(app.title, Launch(app.name), app.icon, tone=app.tone) for app in apps]
    return [*items, DIVIDER, Item("Finish the task…", Launch(FINISH), "flag")]


def _window_menu(app: str, is_maximized: bool) -> list[Item]:
    return [
        Item("Minimize", Arrange(app, "minimize"), "minus"),
        Item("Restore" if is_maximized else "Maximize", Arrange(app, "maximize"), "square"),
        DIVIDER,
        Item("Close", Arrange(app, "close"), "x", "Alt+F4"),
    ]


def taskbar(sketch: Sketch, desktop: Desktop) -> Pane:
    rect = _, y, w, h = Rect(0, desktop.screen.h - TASKBAR, desktop.screen.w, TASKBAR)
    sketch.box(rect, "bar")
    sketch.box((0, y, w, 1), "outline")
    launcher = Tool("Applications", Popup(_launcher(desktop)), "layout-grid", color="accent")
    launcher.arrange(sketch, Rect(6, y + 4, 34, h - 7))
    x, active = 48, desktop.active
    is_roomy = 48 + len(desktop.task.apps) * 112 < w - 300
    for name, app in desktop.task.apps.items():
        window = desktop.windows.get(name)
        button = Rect(x, y + 4, 108 if window and is_roomy else 36, h - 7)
        if window:
            is_active = window is active
            sketch.box(button, "surface" if is_active else None, "line" if is_active else None, 4)
            sketch.box((x + 11, y + h - 3, 14, 2), "accent" if is_active else "faint")
            sketch.text((x + 36, y + 4, button.w - 40, h - 7), app.title)
        _badge(sketch, app, x + 7, y + 9, 22, 14)
        control = Control(button, "button", app.title, Arrange(name, "toggle"), tip=app.title)
        control.menu = (
            _window_menu(name, window.is_maximized) if window else [Item("Open", Launch(name))]
        )
        control.tints, x = True, button.right + 4
        sketch.add(control)
    now, small = desktop.store.now, sized(sketch, -2)
    sketch.text((w - 122, y + 3, 112, 17), f"{now:%H:%M}", small, "ink", "right")
    sketch.text(
        (w - 122, y + 20, 112, 17), f"{now:%a} {now.day} {now:%b %Y}", small, "muted", "right"
    )
    Button("Finish", Launch(FINISH), icon="flag").arrange(sketch, Rect(w - 212, y + 6, 86, 28))
    if w - 230 - x > 150:
        user = desktop.store[Person][ME].name
        sketch.text((w - 376, y, 150, h), user, sized(sketch, -1), "muted", "right")
    return sketch.finish("taskbar", rect, rect)


def frame(
    sketch: Sketch, app: App, page: Page, rect: Rect, window: Window, is_active: bool
) -> Pane:
    """A window's title bar, its menu bar and its page."""
    is_full, name = window.is_maximized, app.name
    inside = rect if is_full else rect.inset(1)
    if not is_full:
        sketch.shadow(rect)
        for side in rect.without(inside):
            sketch.box(side, "faint" if is_active else "outline")
    (x, y, w, h), top = inside, TITLE_BAR + 25 * bool(page.menus)
    before = sketch.narrow(inside)
    sketch.box((x, y + TITLE_BAR, w, h - TITLE_BAR), "surface")
    title = partial(_title_bar, sketch, app, page.title, inside, rect, is_full, is_active)
    sketch.keep("title bar", (page.title, rect, is_full, is_active), title)
    if page.menus:
        sketch.box((x, y + TITLE_BAR, w, 25), "panel")
        MenuBar(page.menus).arrange(sketch, Rect(x + 2, y + TITLE_BAR + 1, w - 4, 23))
    body = Rect(x, y + top, w, h - top)
    sketch.narrow(body)
    page.body.arrange(sketch, body)
    sketch.clip = before
    if not is_full:
        for grip in rect.without(rect.inset(_GRIP - 1)):
            resize = partial(_resized, name, rect)
            sketch.add(Control(grip, "region", "Window edge", keeps_editing=True, on_drag=resize))
    return sketch.finish(name, rect, rect)


def _title_bar(
    sketch: Sketch, app: App, title: str, inside: Rect, rect: Rect, is_full: bool, is_active: bool
) -> None:
    (x, y, w, _), name, ink = inside, app.name, "ink" if is_active else "muted"
    bar = Rect(x, y, w, TITLE_BAR)
    sketch.box(bar, "bar" if is_active else "panel")

    def moved(start: Point, end: Point) -> Effect:
        shrink = min(w, 900) if is_full else rect.w
        left = end.x - (start.x - rect.x) * shrink // rect.w
        return Arrange(name, Rect(left, rect.y + end.y - start.y, shrink, rect.h - 90 * is_full))

    control = Control(bar, "titlebar", title, keeps_editing=True, on_drag=moved)
    control.double, control.menu = Arrange(name, "maximize"), _window_menu(name, is_full)
    sketch.add(control)
    _badge(sketch, app, x + 8, y + 6, 18, 12)
    face = font(sketch.look.face, sketch.look.size - 1, True)
    sketch.text((x + 34, y, w - 150, TITLE_BAR), f"{title} \N{EN DASH} {app.title}", face, ink)
    buttons = [("Minimize", "minus", "minimize"), ("Maximize", "square", "maximize")]
    buttons[1] = ("Restore", "copy", "maximize") if is_full else buttons[1]
    for index, (label, icon, how) in enumerate([*buttons, ("Close window", "x", "close")]):
        place = Rect(x + w - 104 + 34 * index, y + 4, 32, 22)
        Tool(label, Arrange(name, how), icon, color=ink, small=True).arrange(sketch, place)


def _resized(app: str, rect: Rect, start: Point, end: Point) -> Effect:
    """Near a corner, a drag moves both of its edges."""
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    (dx, dy), (w, h), corner = (end.x - start.x, end.y - start.y), LEAST_WINDOW, 4 * _GRIP
    left = min(left + dx, right - w) if start.x < rect.x + corner else left
    top = min(top + dy, bottom - h) if start.y < rect.y + corner else top
    right += dx * (start.x >= rect.right - corner)
    bottom += dy * (start.y >= rect.bottom - corner)
    return Arrange(app, Rect(left, top, right - left, bottom - top))


def toast(sketch: Sketch, shown: Toast, workspace: Rect) -> Pane:
    icon = Icon("circle-alert", "red") if shown.is_error else Icon("circle-check", "green")
    undo = shown.offers_undo and Button("Undo", Undo(), "link")
    close = Tool("Dismiss", Dismiss(), "x", color="muted", small=True)
    w = min(sketch.look.body.width(shown.text) + 84 + 56 * shown.offers_undo, 520)
    row = Row(icon, Grow(Paragraphs(shown.text, most=3)), undo, close, gap=10, pad=(12, 7))
    h = row.measure(sketch, w)[1]
    # Over the title bar, a toast hides the fewest controls.
    rect = Rect(min((workspace.w - w) // 2 + 90, workspace.w - w - 160), workspace.y + 4, w, h)
    sketch.shadow(rect)
    sketch.box(rect, "popup", "red" if shown.is_error else "outline", sketch.look.radius)
    row.arrange(sketch, rect)
    return sketch.finish("toast", rect, rect.inset(sketch.look.radius))


def finish_page() -> Page:
    done = Given(lambda inputs: Submit(Finish(inputs.text("answer").strip() or None)))
    body = Column(
        Paragraphs("This ends the task. Nothing can be changed afterwards.", "muted"),
        Text("Answer, if the task asks for one"),
        Field("answer", "Answer", autofocus=True),
        gap=8,
    )
    give_up = Button("This cannot be done", Submit(Finish(impossible=True)))
    buttons: list[Widget] = [give_up, Grow()]
    buttons += [Button("Cancel", Close()), Button("Submit", done, "primary")]
    return Page("Finish", Grow(), dialog=Dialog("Finish the task", body, buttons, Close(), 460))
