"""A page's rows of settings and links, in each layout.

A row's subject, for facts, is `(setting, key)`. The place on a slider's track at which it has some
value is the subject `(setting, key, value)`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.settings import catalog, controls, galleries
from pixelgym_env.tasks.office.apps.settings.catalog import TOPICS, Hit
from pixelgym_env.tasks.office.apps.settings.commands import is_locked
from pixelgym_env.tasks.office.apps.settings.controls import SLIDER_WIDTH, Action
from pixelgym_env.tasks.office.apps.settings.route import Place, Route
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Clip, Copy, Effect, Go, Item, Say, Several
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

CARDS, GROUPS, CLASSIC = range(3)
WIDEST = 920
MARGIN = 16
ROW_HEIGHTS = 50, 44, 32
_HEADING = 32
_LEAST_HINT = 150
_LABELS = 210
"""The width of the labels' column in the classic layout."""


class Entry(NamedTuple):
    """All that a setting's row shows."""

    setting: Setting
    key: int
    value: Any
    text: str
    is_locked: bool
    is_lit: bool
    action: Action | None


class Link(NamedTuple):
    page: str
    label: str
    hint: str
    effect: Effect


Sections = Sequence[tuple[str, Sequence[Entry | Link]]]


def sections(store: Store, route: Route, layout: int) -> Sections:
    place, written = route.place, formats(store)

    def row(item: Setting | str) -> Entry | Link:
        if isinstance(item, str):
            return Link(item, TOPICS[item].title, TOPICS[item].hint, Go(route.to(Place(item))))
        key, action = 0 if item.key else place.key, None
        record = store[item.kind][item.key or key]
        value = getattr(record, item.attribute)
        if item.control == "button":
            action = controls.action(item, record, route)
        elif item.control == "text":
            verb = ("Edit", "Change…", "Modify…")[layout]
            action = Action(verb, Go(route.ask("edit", (key,) * bool(key), item)))
        text, locked = item.text(value, written), is_locked(store, item, key)
        if item.control == "usage":
            value = galleries.usage(store)
        return Entry(item, key, value, text, locked, item is place.lit, action)

    def found(hit: Hit) -> Link:
        path = (catalog.title(each, layout) for each in catalog.lineage(hit.page))
        return Link(hit.page, hit.label, " / ".join(path), Go(route.to(place_of(hit))))

    if place.page == catalog.SEARCH:
        hits = catalog.search(place.text)
        count = f"{len(hits) or 'No'} result{'s' * (len(hits) != 1)}"
        return [(f'{count} for "{place.text}"', [*map(found, hits)])]
    return [(name, [*map(row, items)]) for name, items in TOPICS[place.page].sections.items()]


def place_of(hit: Hit) -> Place:
    return Place(hit.page, lit=hit.setting)


def badge(sketch: Sketch, x: int, y: int, icon: str, tone: str, side: int = 20) -> None:
    sketch.box((x, y, side, side), tone, None, min(sketch.look.radius + 1, 6))
    sketch.icon((x, y, side, side), icon, "on-accent", 14)


@dataclass(slots=True)
class Form:
    place: Place
    sections: Sections
    layout: int

    def _plan(self, room: int) -> tuple[list[tuple[str, Rect, list[Rect]]], int]:
        """Each section's heading, its rectangle and its rows' rectangles, and the whole height."""
        w, y, plan = min(room - 2 * MARGIN, WIDEST), 0, []
        x = (room - w) // 2 if self.layout == GROUPS else MARGIN
        for heading, rows in self.sections:
            top = y = y + (_HEADING if heading else 10)
            places = []
            for row in rows:
                more = galleries.height(row.setting, w, self.layout) if type(row) is Entry else 0
                places.append(Rect(x, y, w, ROW_HEIGHTS[self.layout] + more))
                y += places[-1].h
            plan.append((heading, Rect(x, top, w, y - top), places))
        return plan, y + 8

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self._plan(room)[1]

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        plan, height = self._plan(rect.w)
        if height > rect.h:
            plan, height = self._plan(rect.w - BAR)
        spots: dict[object, Rect] = {
            (row.setting, row.key) if isinstance(row, Entry) else (catalog.SEARCH, row.label): spot
            for (_, rows), (_, _, places) in zip(self.sections, plan, strict=True)
            for row, spot in zip(rows, places, strict=True)
        }

        def find(subject: Any) -> Rect | None:
            spot = spots.get(subject[:2]) if type(subject) is tuple else None
            if not spot or len(subject) == 2:
                return spot
            track = _track(spot, self.layout)
            x, y = controls.slider_for(*subject).place_of(track, subject[2])
            return Rect(x - 1, y - 10, 2, 20)

        place = self.place
        follow = (place.lit, lit) if (lit := spots.get((place.lit, 0))) else None
        name = f"form {place.page} {place.key} {place.text * (place.page == catalog.SEARCH)}"
        region = scroller(sketch, name, rect, (rect.w - BAR, height), follow, find)
        # A click anywhere takes the focus from the search field, which would keep Ctrl+Z.
        sketch.add(Control(region.view, "region", "Page", None, "page", True))
        before, left, top = sketch.narrow(region.view), rect.x, rect.y - region.offset[1]
        sketch.around += (name,)
        for (_, rows), (heading, (x, y, w, h), places) in zip(self.sections, plan, strict=True):
            self._draw_section(sketch, heading, Rect(left + x, top + y, w, h))
            for at, (row, (x, y, w, h)) in enumerate(zip(rows, places, strict=True)):
                spot = Rect(left + x, top + y, w, h)
                draw = partial(_draw_row, sketch, row, spot, self.layout, at)
                sketch.keep(("setting", spot), (row, at), draw)
        sketch.clip, sketch.around = before, region.outer

    def _draw_section(self, sketch: Sketch, heading: str, rect: Rect) -> None:
        (x, y, w, h), layout = rect, self.layout
        face = sized(sketch, -(layout == GROUPS), True)
        ink = ("ink", "muted", "accent")[layout]
        used = sketch.text((x + 2, y - 26, w - 4, 22), heading, face, ink)
        if layout == GROUPS and h:
            sketch.box(rect, "panel", "line", sketch.look.radius * 3 // 2)
        elif layout == CLASSIC and heading:
            sketch.box((x + used + 12, y - 15, max(w - used - 12, 0), 1), "outline")


def _track(spot: Rect, layout: int) -> Rect:
    x = spot.x + _LABELS if layout == CLASSIC else spot.right - 12 - SLIDER_WIDTH
    return Rect(
        x, spot.y + (ROW_HEIGHTS[layout] - 3 * (layout == CARDS) - 20) // 2, SLIDER_WIDTH, 20
    )


def _draw_row(sketch: Sketch, row: Entry | Link, spot: Rect, layout: int, at: int) -> None:
    (x, y, w, h), gap = spot, 3 * (layout == CARDS)
    whole, is_lit = Rect(x, y, w, h - gap), isinstance(row, Entry) and row.is_lit
    if layout == CARDS or is_lit:
        fill, border = ("selected", "accent") if is_lit else ("surface", "line")
        sketch.box(whole, fill, border, sketch.look.radius)
    elif layout == GROUPS and at:
        sketch.box((x + 12, y, w - 24, 1), "line")
    line = Rect(x, y, w, ROW_HEIGHTS[layout] - gap)
    if isinstance(row, Link):
        sketch.about((catalog.SEARCH, row.label))
        _draw_link(sketch, row, line, layout)
    else:
        sketch.about((row.setting, row.key))
        name, tip = f"{row.setting.label} row", row.setting.hint * (layout == CLASSIC)
        sketch.add(Control(whole, "region", name, menu=partial(_menu, row), tip=tip))
        (_draw_classic if layout == CLASSIC else _draw_modern)(sketch, row, line, layout)
        galleries.draw(sketch, row.setting, row.value, Rect(x, line.bottom, w, 0), layout)
    sketch.about(None)


def _draw_names(sketch: Sketch, label: str, hint: str, rect: Rect, is_locked: bool) -> None:
    (x, y, w, h), ink = rect, "faint" if is_locked else "ink"
    if not hint:
        sketch.text(rect, label, None, ink)
        return
    sketch.text((x, y + h // 2 - 18, w, 19), label, None, ink)
    sketch.text((x, y + h // 2, w, 17), hint, sized(sketch, -2), "faint" if is_locked else "muted")


def _draw_link(sketch: Sketch, link: Link, rect: Rect, layout: int) -> None:
    (x, y, w, h), icon = rect, TOPICS[link.page].icon
    if layout == GROUPS:
        badge(sketch, x + 12, y + h // 2 - 11, icon, catalog.tone(link.page), 22)
    else:
        sketch.icon((x + 12, y, 20, h), icon, "accent", 20 if layout == CARDS else 16)
    if layout == CLASSIC:
        sketch.text((x + 40, y, _LABELS - 16, h), link.label, None, "accent")
        sketch.text((x + _LABELS + 32, y, w - _LABELS - 36, h), link.hint, None, "muted")
    else:
        _draw_names(sketch, link.label, link.hint, Rect(x + 46, y, w - 84, h), False)
        sketch.icon((x + w - 30, y, 16, h), "chevron-right", "muted", 14)
    stop = f"link {link.page} {link.label}"
    sketch.add(Control(rect, "link", link.label, link.effect, stop, tints=True))


def _resetting(row: Entry) -> Effect | None:
    default = row.setting.default
    can_reset = default is not None and default != row.value and not row.is_locked
    return controls.changing(row.setting, row.key, default) if can_reset else None


def _copying(row: Entry) -> Effect:
    return Several(Copy(Clip(row.text)), Say(f"Copied {row.text}."))


def _menu(row: Entry) -> list[Item]:
    copy = _copying(row) if row.text and row.setting.control != "button" else None
    return [
        Item("Reset to default", _resetting(row), "rotate-ccw"),
        Item("Copy value", copy, "copy"),
    ]


def _draw_tool(sketch: Sketch, row: Entry, rect: Rect) -> None:
    """Copy for a fact, and Reset for a setting that is not at its default."""
    label = row.setting.label
    if row.setting.control == "fact" and row.text:
        Tool(f"Copy {label}", _copying(row), "copy", color="muted", small=True).arrange(
            sketch, rect
        )
    elif effect := _resetting(row):
        Tool(f"Reset {label}", effect, "rotate-ccw", color="muted", small=True).arrange(
            sketch, rect
        )


def _draw_control(sketch: Sketch, row: Entry, line: Rect, x: int, w: int, layout: int) -> None:
    """A select or a button, in a place of the row that starts at `x`."""
    setting, tall = row.setting, sketch.look.control - 2 * (layout != CARDS)
    rect = Rect(x, line.y + (line.h - tall) // 2, w, tall)
    if row.action:
        Button(row.action.label, None if row.is_locked else row.action.effect).arrange(sketch, rect)
        # Several rows have a button with the same label, and each needs its own stop for Tab.
        control = sketch.controls[-1]
        control.id = control.id and setting.label
        control.name += f" {setting.label}" * (setting.control == "text")
    elif row.is_locked:
        sketch.box(rect, None, "line", sketch.look.radius)
        sketch.text((x + 8, rect.y, w - 32, tall), row.text, None, "faint")
        sketch.icon((x + w - 22, rect.y, 16, tall), "chevron-down", "outline", 14)
    else:
        labels = tuple(setting.choices)
        controls.select_for(setting, row.key, setting.label, row.text, labels).arrange(sketch, rect)


def _draw_slider(sketch: Sketch, row: Entry, line: Rect, layout: int) -> Rect:
    slider, track = controls.slider_for(row.setting, row.key, row.value), _track(line, layout)
    if row.is_locked:
        x, y = slider.place_of(track, row.value)
        sketch.box((track.x + 2, y - 2, track.w - 4, 4), "line", None, 2)
        sketch.box((x - 7, y - 7, 14, 14), "outline", None, 7)
    else:
        slider.arrange(sketch, track)
    return track


def _draw_modern(sketch: Sketch, row: Entry, line: Rect, layout: int) -> None:
    """The label over the hint, and the control at the right."""
    (x, y, w, h), setting, kind = line, row.setting, row.setting.control
    end, ink = line.right - 12, "faint" if row.is_locked else "muted"
    if kind == "switch":
        end -= 32
        if row.is_locked:
            sketch.box((end, y + h // 2 - 8, 30, 16), "line", None, 8)
            sketch.box((end + 2 + 14 * row.value, y + h // 2 - 6, 12, 12), "surface", None, 6)
        else:
            switch = controls.switch_for(setting, row.key, setting.label, row.value, True)
            switch.arrange(sketch, Rect(end, y + h // 2 - 11, 38, 22))
    elif kind == "slider":
        end = _draw_slider(sketch, row, line, layout).x
    elif kind == "select" or row.action:
        width = 160 if kind == "select" else 100 if kind == "button" else 84
        _draw_control(sketch, row, line, end := end - width, width, layout)
    elif kind == "fact":
        _draw_tool(sketch, row, Rect(end := end - 20, y + h // 2 - 10, 20, 20))
    if kind not in ("select", "button") and (kind != "switch" or layout == CARDS):
        room = w // 2 - 24
        end -= 8 + sketch.text((end - 8 - room, y, room, h), row.text, None, ink, "right")
    if _resetting(row):
        _draw_tool(sketch, row, Rect(end := end - 28, y + h // 2 - 10, 20, 20))
    x += 12 + 16 * bool(setting.needs)
    _draw_names(sketch, setting.label, setting.hint, Rect(x, y, end - 8 - x, h), row.is_locked)


def _draw_classic(sketch: Sketch, row: Entry, line: Rect, layout: int) -> None:
    """The label, the control and the hint in three columns. A switch is a checkbox."""
    (x, y, w, h), setting, kind = line, row.setting, row.setting.control
    left, at = x + 6 + 22 * bool(setting.needs), x + _LABELS
    ink, label = "faint" if row.is_locked else "ink", Rect(left, y, at - left - 6, h)
    if kind != "switch":
        sketch.text(label, f"{setting.label}:", None, ink)
    elif row.is_locked:
        sketch.box((left + 1, y + h // 2 - 7, 14, 14), "panel", "line", 3)
        if row.value:
            sketch.icon((left + 1, y, 14, h), "check", "faint", 12)
        sketch.text((left + 22, y, label.w - 22, h), setting.label, None, ink)
    else:
        box = controls.switch_for(setting, row.key, setting.label, row.value, False, setting.label)
        box.arrange(sketch, Rect(left, y + h // 2 - 11, label.w, 22))
    if kind == "slider":
        at = _draw_slider(sketch, row, line, layout).right + 6
        at += sketch.text((at, y, 64, h), row.text, None, ink)
    elif kind not in ("switch", "select", "button"):
        room = w - _LABELS - 124
        at += max(sketch.text((at, y, room, h), row.text, None, ink), min(room, 140)) + 10
    if kind == "select" or row.action:
        width = SLIDER_WIDTH if kind == "select" else 100 if kind == "button" else 84
        _draw_control(sketch, row, line, at, width, layout)
        at += width + 12
    if at <= line.right - 24:
        _draw_tool(sketch, row, Rect(line.right - 24, y + h // 2 - 10, 20, 20))
    if kind != "switch":
        at = max(at, x + _LABELS + SLIDER_WIDTH + 70)
    if (room := line.right - 28 - at) >= _LEAST_HINT:
        sketch.text((at, y, room, h), setting.hint, sized(sketch, -1), "muted")
