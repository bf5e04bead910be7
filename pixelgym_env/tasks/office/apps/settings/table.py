"""A page's list of records: its bar, its table and its menus.

A row's subject, for facts, is `(page, key)`, and that of the count in the bar is the `Place`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.settings import controls
from pixelgym_env.tasks.office.apps.settings.catalog import TOPICS
from pixelgym_env.tasks.office.apps.settings.commands import choices, is_locked
from pixelgym_env.tasks.office.apps.settings.controls import Action
from pixelgym_env.tasks.office.apps.settings.form import CARDS, CLASSIC, GROUPS, badge
from pixelgym_env.tasks.office.apps.settings.records import (
    ROLES,
    SORTS,
    Device,
    Network,
    UserAccount,
)
from pixelgym_env.tasks.office.apps.settings.route import LIST, Place, Route, listed
from pixelgym_env.tasks.office.apps.settings.setting import Listing, Setting
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.preferences import preferences
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import DIVIDER, Effect, Go, Item, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Avatar, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Memo, Row, Sized
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

FILTER = "filter"
_SIGNALS = "wifi-low", "wifi-high", "wifi"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def listing_of(page: str) -> Listing:
    """The list on a page, or the list that the page's record is in."""
    listing = TOPICS[page].listing or TOPICS[TOPICS[page].parent].listing
    assert listing
    return listing


def _sign(record: Record, page: str) -> tuple[str, str]:
    """A record's icon and its tone."""
    if isinstance(record, Network):
        return _SIGNALS[record.signal // 34], "green" if record.is_connected else "blue"
    if isinstance(record, Device):
        return SORTS[record.sort], "blue"
    icon, tone, _ = ROLES.get(getattr(record, "role", ""), (TOPICS[page].icon, "teal", ()))
    return "file-text" if page == "queue" else icon, tone


@dataclass(slots=True)
class _Cell:
    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20


@dataclass(slots=True)
class _Name(_Cell):
    """A record's icon and name. The name is a link if the record has a page."""

    name: str
    sign: tuple[str, str] | None
    layout: int
    opening: Effect | None

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        if not self.sign:
            Avatar(self.name, 20).arrange(sketch, Rect(x - 2, y, 20, h))
        elif self.layout == GROUPS:
            badge(sketch, x - 2, y + h // 2 - 10, *self.sign)
        else:
            sketch.icon((x, y, 16, h), *self.sign)
        ink = "accent" if self.opening and self.layout == CLASSIC else "ink"
        used = sketch.text((x + 25, y, w - 25, h), self.name, None, ink)
        if self.opening:
            link = Rect(x + 23, y + h // 2 - 10, used + 4, 20)
            sketch.add(Control(link, "link", self.name, self.opening, tints=True))


@dataclass(slots=True)
class _Choice(_Cell):
    """A switch, or a select if it has `labels`."""

    setting: Setting
    key: int
    name: str
    value: Any
    labels: tuple[str, ...]
    layout: int

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), about = rect, (self.setting, self.key, self.name, self.value)
        if self.labels:
            controls.select_for(*about, self.labels).arrange(
                sketch, Rect(x, y + h // 2 - 11, w, 23)
            )
        else:
            switch = controls.switch_for(*about, self.layout != CLASSIC)
            switch.arrange(sketch, Rect(x, y + h // 2 - 11, 38, 22))
            if self.layout == CARDS:
                sketch.text((x + 38, y, w - 38, h), "On" if self.value else "Off", None, "muted")


@dataclass(slots=True)
class _Act(_Cell):
    action: Action
    name: str

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), (label, effect) = rect, self.action
        used = sketch.text(rect, label, None, "accent" if effect else "ink")
        if effect:
            place, name = Rect(x - 3, y + h // 2 - 11, used + 6, 22), f"{label} {self.name}"
            sketch.add(Control(place, "button", name, effect, name, tints=True))
        elif w - used > 18:
            sketch.icon((x + used + 4, y, 14, h), "check", "green", 14)


@dataclass(slots=True)
class _Open(_Cell):
    name: str
    effect: Effect

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        tool = Tool(f"Open {self.name}", self.effect, "chevron-right", color="muted", small=True)
        tool.arrange(sketch, Rect(rect.x - 4, rect.y + rect.h // 2 - 10, 20, 20))


def selected(store: Store, route: Route) -> tuple[int, ...]:
    """The selected records of a list, or the record of a page."""
    if TOPICS[route.place.page].kind:
        return (route.place.key,)
    return route.selection.among(listed(store, route.place))


def removing(route: Route, keys: tuple[int, ...]) -> Item:
    verb = listing_of(route.place.page).removal
    effect = Go(route.ask("remove", keys)) if keys and verb else None
    return Item(f"{verb or 'Remove'}…", effect, "trash-2", "Delete")


def adding(route: Route) -> Item:
    listing = TOPICS[route.place.page].listing
    if not listing or not listing.form:
        return Item("Add…", None, "plus", "Ctrl+N")
    return Item(f"Add {listing.noun}…", Go(route.ask("add")), "plus", "Ctrl+N")


def _row_menu(store: Store, route: Route) -> list[Item]:
    listing, keys, items = listing_of(route.place.page), selected(store, route), list[Item]()
    if len(keys) == 1:
        record = store[listing.kind][keys[0]]
        if listing.opens:
            items.append(Item("Open", Go(route.to(Place(listing.opens, record.id))), "arrow-right"))
        for title, setting, _ in listing.columns:
            if setting.control == "button":
                items.append(Item(*controls.action(setting, record, route)))
            elif setting.control == "switch":
                is_on = getattr(record, setting.attribute)
                items.append(
                    Item(title, controls.changing(setting, record.id, not is_on), checked=is_on)
                )
    return [*items, DIVIDER, *[removing(route, keys)] * bool(listing.removal)]


def _bar(route: Route, count: int, keys: tuple[int, ...], layout: int) -> Widget:
    listing, place = listing_of(route.place.page), route.place
    field = Field(
        FILTER, "Filter the list", place.text, "Filter this list", "list-filter", width=180
    )
    field.searching(lambda text: Go(route.filtering(text.strip())))
    field.on_escape = clear = Several(SetValue(FILTER, ""), Go(route.filtering("")))
    summary = counted(count, listing.noun) + f", {len(keys)} selected" * bool(keys)
    tools: list[Widget] = []
    for item in [adding(route)] * bool(listing.form) + [removing(route, keys)] * bool(
        listing.removal
    ):
        label = item.label.removesuffix("…")
        if layout == GROUPS:
            tools.append(Tool(label, item.effect, item.icon))
        else:
            tools.append(Button(label.split()[0], item.effect, icon=item.icon * (layout == CARDS)))
    finder = field, bool(place.text) and Tool("Clear the filter", clear, "x", color="muted")
    words = Grow(About(Text(summary, "muted", -1), place._replace(lit=None)))
    parts = (*finder, words, *tools) if layout == CARDS else (*tools, words, *finder)
    return Row(*parts, gap=8, pad=(8, 0), edge="bottom")


def records(store: Store, route: Route, context: Context) -> Widget:
    place, layout, written = route.place, context.layout, formats(store)
    listing, keys, plain = listing_of(place.page), listed(store, place), route.to(place)
    table = store[listing.kind]

    def opening(key: int) -> Effect | None:
        return Go(plain.to(Place(listing.opens, key))) if listing.opens else None

    def cell(setting: Setting, record: Record) -> str | Widget:
        value, kind = getattr(record, setting.attribute), setting.control
        if kind == "button":
            return _Act(controls.action(setting, record, plain), record.name)
        if kind in ("switch", "select") and not is_locked(store, setting, record.id):
            name, labels = f"{setting.label}: {record.name}", tuple(choices(store, setting, record))
            return _Choice(setting, record.id, name, value, labels, layout)
        return setting.text(value, written)

    def cells(key: int) -> Sequence[str | Widget]:
        record, effect = table[key], opening(key)
        sign = None if listing.kind is UserAccount else _sign(record, place.page)
        own = [cell(setting, record) for _, setting, _ in listing.columns]
        last = [_Open(record.name, effect)] if effect else []
        return [_Name(record.name, sign, layout, effect), *own, *last]

    def heading(title: str, field: str, width: int, align: str = "left") -> Heading:
        order = (place.order == field) * (-1 if place.is_falling else 1)
        grows = field in ("name", "publisher", "owner", "location", "server", "description")
        return Heading(title, width, grows, align, Go(route.sorting(field)), order)

    columns = [heading("Name", "name", 150)] + [
        heading(title, each.attribute, w, "right" if each.unit or title == "Pages" else "left")
        for title, each, w in listing.columns
    ]
    is_off = listing.is_off and listing.is_off(preferences(store))
    why = "Nothing matches the filter" if place.text else f"No {listing.noun}s"
    rows = Table(
        *(LIST, keys, route.selection),
        lambda selection: Go(route._replace(selection=selection)),
        lambda key: table[key].name,
        kind=place.page,
        content=str(place[:5]),
        on_open=opening,
        menu=partial(_row_menu, store, route),
        checkboxes=bool(listing.removal),
        type_ahead=True,
        empty="The radio is off, or Flight mode is on" if is_off else why,
        columns=columns + [Heading("", 26)] * bool(listing.opens),
        cells=cells,
        height=(34, 30, 26)[layout],
    )
    bar = Memo(_bar, route.plain, len(keys), selected(store, route), layout)
    return Column(Sized(bar, 1, 42), Grow(rows), fill="surface", edge="all", pad=1)
