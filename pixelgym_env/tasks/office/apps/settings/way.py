"""The oracle's way through Settings.

A fact's subject is a form's row, `(setting, key)`; a list's row, `(page, key)`; a list's count,
which is its `Place`; or a search's result, `("search", label)`.
"""

from typing import Any

from pixelgym_env.tasks.office.app import Aim, Context, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.settings import catalog, dialogs
from pixelgym_env.tasks.office.apps.settings import commands as c
from pixelgym_env.tasks.office.apps.settings.catalog import PAGE_OF, SEARCH, TOPICS
from pixelgym_env.tasks.office.apps.settings.form import place_of
from pixelgym_env.tasks.office.apps.settings.route import LIST, Place, Route, listed, mended
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.apps.settings.table import FILTER, listing_of, selected
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Go

_LISTS = {name: topic.listing for name, topic in TOPICS.items() if topic.listing}
_COLUMN_OF = {
    setting: page
    for page, listing in _LISTS.items()
    for _, setting, _ in listing.columns
    if setting.control in ("switch", "select")
}
"""The list in whose rows a setting can be changed."""


def way(store: Store, route: Route, context: Context, goal: See | c.SettingsCommand) -> list[Step]:
    """A step that a dialog hides is not on offer, so the oracle cancels an unwanted dialog."""
    route = mended(store, route)
    if isinstance(goal, See):
        return _to_fact(store, route, goal.subject)
    do = Use(Do(goal))
    match goal:
        case c.Set():
            return _to_change(store, route, goal)
        case c.Add(page, values):
            filled = Use(Do(goal), dialogs.fills(listing_of(page).form, values))
            return [filled, *(_to(store, route, page) or [Use(Go(route.ask("add")))])]
        case c.Remove(kind, keys):
            page = next(name for name, each in _LISTS.items() if each.kind is kind and each.removal)
            if steps := _to_rows(store, route, page, keys):
                return [do, *steps]
            is_picked = selected(store, route) == keys
            return [do, Use(Go(route.ask("remove", keys))) if is_picked else Pick(LIST, keys)]
        case c.Join(key, password):
            typed = Use(Do(goal), {dialogs.ENTRY: password} if password else {})
            ask = Use(Go(route.to(route.place).ask("join", (key,))))
            return [typed, ask, *_to_row(store, route, "wifi", key)]
        case c.Leave(key):
            return [do, *_to(store, route, "wireless", key)]
        case c.Pair(key):
            return [do, *_to_row(store, route, "nearby", key)]
        case c.MakeDefault(key):
            return [do, *_to_row(store, route, "printers", key)]
    assert isinstance(goal, c.ResetPage)
    return [do, *_to(store, route, goal.page)]


def _to_change(store: Store, route: Route, goal: c.Set) -> list[Step]:
    setting, key, do = goal.setting, goal.key, Use(Do(goal))
    if setting in _COLUMN_OF:
        return [do, *_to_row(store, route, _COLUMN_OF[setting], key)]
    if steps := _to_setting(store, route, setting, key):
        return steps
    if setting.control == "text":
        ask = Go(route.ask("edit", (key,) * bool(key), setting))
        return [Use(Do(goal), {dialogs.ENTRY: goal.value}), Use(ask)]
    if setting.control == "slider":
        thumb, there = (setting, key, setting.read(store, key)), (setting, key, goal.value)
        is_far = abs(setting.steps.index(thumb[2]) - setting.steps.index(goal.value)) > 3
        return [*[Aim(thumb, to=there)] * is_far, Aim(there)]
    return [do]


def _to_fact(store: Store, route: Route, subject: Any) -> list[Step]:
    if isinstance(subject, Place):
        return _to_listing(store, route, subject)
    about, key = subject
    if isinstance(about, Setting):
        return _to_setting(store, route, about, key)
    if about != SEARCH:
        return _to_row(store, route, about, key)
    return [Use(Go(route.searching(key.lower())), {SEARCH: key.lower()})]


def _to_setting(store: Store, route: Route, setting: Setting, key: int) -> list[Step]:
    """A search that has found the setting is followed."""
    place = route.place
    if place.page == SEARCH:
        hits = [each for each in catalog.search(place.text) if each.setting == setting]
        if hits:
            return [Use(Go(route.to(place_of(hits[0]))))]
    if setting in TOPICS[place.page].settings and place.key == key:
        return []
    return _to(store, route, PAGE_OF[setting], key)


def _to(store: Store, route: Route, page: str, key: int = 0) -> list[Step]:
    """Toward a page, by the deepest page on its path that is on offer."""
    if route.place[:2] == (page, key):
        return []
    step, parent = Use(Go(route.to(Place(page, key)))), TOPICS[page].parent
    if key:
        return [step, *_to_row(store, route, parent, key)]
    return [step, *(_to(store, route, parent) if parent else ())]


def _to_rows(store: Store, route: Route, page: str, keys: tuple[int, ...]) -> list[Step]:
    """Toward a list that has all of these records. There are no steps if this one does."""
    if steps := _to(store, route, page):
        return steps
    places = listed(store, route.place).places
    return [] if all(key in places for key in keys) else [Use(Go(route.filtering("")))]


def _to_row(store: Store, route: Route, page: str, key: int) -> list[Step]:
    return _to_rows(store, route, page, (key,)) or [Show((page, key))]


def _to_listing(store: Store, route: Route, wanted: Place) -> list[Step]:
    if steps := _to(store, route, wanted.page):
        return steps
    if route.place.text != wanted.text:
        return [Use(Go(route.filtering(wanted.text)), {FILTER: wanted.text})]
    return [Use(Go(route.sorting(wanted.order)))]
