"""The desktop's own furniture: wallpaper, window frames, the taskbar, toasts and Finish."""

from collections.abc import Mapping
from functools import partial

from pixelgym_env.actions import Finish, Point
from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.desktop.state import (
    FINISH,
    LEAST_WINDOW,
    STRIP,
    TASKBAR,
    TITLE_BAR,
    Arrange,
    Desktop,
    Dismiss,
    Submit,
    Toast,
    Window,
)
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.preferences import preferences, statuses
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.twists import Strip
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Close,
    Effect,
    Given,
    Item,
    Launch,
    OpenRecord,
    Popup,
    Undo,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.fonts import font
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.look import hsl
from pixelgym_env.ui.kit.menus import MenuBar
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.sketch import Pane, Sketch, Widget
from pixelgym_env.ui.kit.wallpapers import draw_wallpaper
from pixelgym_env.ui.page import Rect

_BUTTON = 36
_STATUS = 22
_GRIP = 4
_BADGES = {"blue": (214, 78, 50), "yellow": (38, 88, 48), "green": (146, 58, 36)}
_BADGES |= {"red": (4, 70, 52), "orange": (20, 84, 50), "teal": (182, 70, 34)}
_BADGES |= {"purple": (266, 56, 54), "pink": (330, 64, 50), "accent": (240, 52, 54)}
_BADGES |= {"muted": (214, 12, 44)}
_BADGE_FILLS = {tone: hsl(*each) for tone, each in _BADGES.items()}


def _badge(sketch: Sketch, app: App, x: int, y: int, side: int, icon: int) -> None:
    sketch.box((x, y, side, side), _BADGE_FILLS.get(app.tone, app.tone), None, side // 4)
    sketch.icon((x, y, side, side), app.icon, "white", icon)


def wallpaper(sketch: Sketch, desktop: Desktop) -> Pane:
    screen, top, chosen = desktop.screen, desktop.workspace.y, preferences(desktop.store)
    draw_wallpaper(sketch, screen, chosen.wallpaper)
    sketch.add(Control(screen, "region", "Desktop", menu=partial(_launcher, desktop.task.apps)))
    down = max((desktop.workspace.h - 12) // 80, 1)
    for index, app in enumerate(desktop.task.apps.values() if chosen.shows_desktop_icons else ()):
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


def _launcher(apps: Mapping[str, App]) -> list[Item]:
    items = [Item(app.title, Launch(app.name), app.icon, tone=app.tone) for app in apps.values()]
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
    apps, chosen = desktop.task.apps, preferences(desktop.store)
    sketch.box(rect, "bar")
    sketch.box((0, y, w, 1), "outline")
    launcher = Tool("Applications", Popup(partial(_launcher, apps)), "layout-grid", color="accent")
    launcher.arrange(sketch, Rect(6, y + 4, 34, h - 7))
    spare = w - 218 - 46 - len(apps) * (_BUTTON + 2)
    icons = [*statuses(chosen)][: max(spare, 0) // _STATUS]
    end = w - 218 - len(icons) * _STATUS
    spare -= len(icons) * _STATUS
    # The front windows are the first to get their titles.
    widths = dict.fromkeys(apps, _BUTTON)
    for name in reversed(desktop.windows) if chosen.shows_titles else ():
        if name in apps and (more := sketch.look.body.width(apps[name].title) + 8) <= spare:
            widths[name], spare = _BUTTON + more, spare - more
    x = 46
    if chosen.shows_user and spare > 130:
        user, face = desktop.store[Person][ME].name, sized(sketch, -1)
        room = min(spare - 20, 170)
        spare -= sketch.text((end - 8 - room, y, room, h), user, face, "muted", "right") + 20
    if chosen.is_centered:
        x += max(min((w - sum(widths.values())) // 2 - len(apps) - x, spare), 0)
    for name, width in widths.items():
        _task_button(sketch, desktop, apps[name], Rect(x, y + 4, width, h - 7))
        x += width + 2
    for index, status in enumerate(reversed(icons)):
        place = Rect(end + index * _STATUS, y + 9, _STATUS, 22)
        Tool(status.name, OpenRecord(status), status.icon, small=True).arrange(sketch, place)
    Button("Finish", Launch(FINISH), icon="flag").arrange(sketch, Rect(w - 212, y + 6, 86, 28))
    _clock(sketch, desktop.store, Rect(w - 122, y + 3, 112, 34))
    return sketch.finish("taskbar", rect, rect)


def _task_button(sketch: Sketch, desktop: Desktop, app: App, rect: Rect) -> None:
    (x, y, w, h), name = rect, app.name
    if window := desktop.windows.get(name):
        is_active = window is desktop.active
        if is_active:
            sketch.box(rect, "surface", "line", 4)
        sketch.box((x + 11, y + h, 14, 2), "accent" if is_active else "faint")
        if w > _BUTTON:
            sketch.text((x + _BUTTON - 1, y, w - _BUTTON, h), app.title)
    _badge(sketch, app, x + 7, y + 5, 22, 14)
    if name in desktop.news:
        sketch.box((x + 22, y, 12, 12), hsl(*_BADGES["red"]), "white", 6)
    control = Control(rect, "button", app.title, Arrange(name, "toggle"), tip=app.title, tints=True)
    control.menu = (
        partial(_window_menu, name, window.is_maximized)
        if window
        else lambda: [Item("Open", Launch(name))]
    )
    sketch.add(control)


def _clock(sketch: Sketch, store: Store, rect: Rect) -> None:
    (x, y, w, h), now, small = rect, store.now, sized(sketch, -2)
    chosen, written = preferences(store), formats(store)
    if not chosen.shows_date:
        sketch.text(rect, written.time(now), None, "ink", "right")
        return
    day = f"{now:%a} " * chosen.shows_weekday + written.date(now)
    sketch.text((x, y, w, h // 2), written.time(now), small, "ink", "right")
    sketch.text((x, y + h // 2, w, h // 2), day, small, "muted", "right")


def frame(
    sketch: Sketch, app: App, page: Page, basis: object, rect: Rect, window: Window, is_active: bool
) -> Pane:
    """A window's title bar, its menu bar and its page, whose body follows from `basis`."""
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
    sketch.keep("window body", (basis, body), partial(page.body.arrange, sketch, body))
    sketch.clip = before
    if not is_full:
        for grip in rect.without(rect.inset(_GRIP - 1)):
            resize = partial(_resized, name, rect)
            sketch.add(Control(grip, "region", "Window edge", keeps_editing=True, on_drag=resize))
    return sketch.finish(name, rect, rect)


def under_strip(strip: Strip, body: Widget) -> Widget:
    words = About(Paragraphs(strip.text, larger=-1, most=2), strip)
    row = Row(
        Icon("info", "accent"), Grow(words), gap=10, pad=(12, 0), fill="selected", edge="bottom"
    )
    return Column(Sized(row, h=STRIP), Grow(body))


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
    control.double, control.menu = Arrange(name, "maximize"), partial(_window_menu, name, is_full)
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
    icon = Icon("bell", "accent") if shown.is_news else icon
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
