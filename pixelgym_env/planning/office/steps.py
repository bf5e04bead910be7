"""Turning an application's step into the next input. None means that the step is not on offer."""

from collections.abc import Hashable

from pixelgym_env.actions import KEYS, Click, Drag, Input, Typing
from pixelgym_env.planning.office.offers import Offers, lists_in
from pixelgym_env.planning.scatter import point_in
from pixelgym_env.tasks.office.app import Aim, OpenRow, Pick, Press, See, Show, Step, Use
from pixelgym_env.tasks.office.desktop.screen import shows
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.lists import Rows, SelectAll
from pixelgym_env.ui.page import Rect

_LEAST_CELL = 18
"""A smaller spot may be a place in a text, where only the middle will do."""


def take(offers: Offers, step: Step) -> Input:
    match step:
        case Use():
            return offers.use(step)
        case Pick(name, keys) if name in lists_in(offers.pane):
            found = _pick(offers, lists_in(offers.pane)[name][0], frozenset(keys))
        case OpenRow(name, key) if name in lists_in(offers.pane):
            found = _open(offers, lists_in(offers.pane)[name][0], key)
        case Show(subject):
            found = _show(offers, subject)
        case Aim():
            found = _aim(offers, step)
        case Press(control, key, text) if offers.window.focus == control:
            is_usable = not offers.reach.is_basic or not key or key in KEYS
            found = (key or Typing(text)) if is_usable else None
        case _:
            return None
    return found and offers.with_no_menu(found)


def read(offers: Offers, fact: See) -> Input:
    """Scroll to a fact, if it is laid out but does not show."""
    pane = offers.pane
    lines = [line for line in pane.sightings if line.subject == fact.subject]
    start = " ".join(line.text for line in lines).find(fact.text)
    if start < 0:
        return None
    holding, at = [], 0
    for line in lines:
        if start < at + len(line.text) and at < start + len(fact.text):
            holding.append(line)
        at += len(line.text) + 1
    hidden = next((line for line in holding if not shows(offers.desktop, pane, line)), holding[0])
    top, bottom = min(line.rect.y for line in holding), max(line.rect.bottom for line in holding)
    whole = Rect(hidden.rect.x, top, hidden.rect.w, bottom - top)
    found = offers.reach.scroll_to(pane, whole, hidden.scrollers) or offers.reach.uncover()
    return found and offers.with_no_menu(found)


def _spot(offers: Offers, subject: Hashable) -> tuple[Rect, tuple[str, ...]] | None:
    for region in offers.pane.scrollers.values():
        if rect := region.find and region.find(subject):
            return rect, (*region.outer, region.id)
    return None


def _show(offers: Offers, subject: Hashable) -> Input:
    spot = _spot(offers, subject)
    return offers.reach.scroll_to(offers.pane, *spot) if spot else None


def _aim(offers: Offers, step: Aim) -> Input:
    reach, spot, other = offers.reach, _spot(offers, step.subject), _spot(offers, step.to)
    is_plain = step == Aim(step.subject)
    if not spot or (reach.is_basic and not is_plain):
        return None
    if scroll := reach.scroll_to(offers.pane, *spot):
        return scroll
    point = spot[0].center
    if reach.dice and step.to is None and min(spot[0].w // 2, spot[0].h) >= _LEAST_CELL:
        point = point_in(spot[0].inset(min(spot[0].w, spot[0].h) // 8), reach.dice)
    if not reach.is_on(offers.pane, point):
        return reach.uncover()
    if step.to is None:
        return point if is_plain else Click(point, "left", step.count, ("Shift",) * step.shift)
    is_in_view = other and not reach.scroll_to(offers.pane, *other)
    if other and is_in_view and reach.is_on(offers.pane, other[0].center):
        return Drag(point, other[0].center)
    return None


def _on_row(offers: Offers, rows: Rows, key: int, role: str = "row", **how: object) -> Input:
    region = lists_in(offers.pane)[rows.id][1]
    if not (rect := region.find((rows.kind, key))):
        return None
    if scroll := offers.reach.scroll_to(
        offers.pane, rect._replace(w=min(rect.w, 60)), (*region.outer, region.id)
    ):
        return scroll
    own = (c for c in offers.pane.controls if region.id in c.scrollers and c.role == role)
    control: Control | None = next((each for each in own if each.widget == key), None)
    return offers.click(control, **how) if control else None


def _pick(offers: Offers, rows: Rows, wanted: frozenset[int]) -> Input:
    now, places = frozenset(rows.selection.among(rows.keys)), rows.keys.places
    if now == wanted or not wanted <= places.keys():
        return None
    is_basic, missing = offers.reach.is_basic, sorted(wanted - now, key=places.__getitem__)
    every = [c for c in offers.pane.controls if isinstance(c.widget, SelectAll)]
    if len(wanted) == len(places) > 2:
        if offers.window.focus == rows.id and (offers.style or not every):
            return "Ctrl+A"
        if every:
            return offers.click(every[0])
    extra = sorted(now - wanted, key=places.__getitem__)
    if not rows.on_pick and (extra or not now):
        return _on_row(offers, rows, min(wanted, key=places.__getitem__))
    if len(extra) > 1 and (every or offers.window.focus == rows.id):
        return offers.click(every[0]) if every else "Escape"
    first, last = min(map(places.__getitem__, wanted)), max(map(places.__getitem__, wanted))
    is_run = last - first + 1 == len(wanted) and rows.selection.anchor == rows.keys[first]
    if is_run and len(missing) > 1 and now and not is_basic:
        return _on_row(offers, rows, rows.keys[last], modifiers=("Shift",))
    key = (extra or missing)[0]
    by_checkbox = is_basic or (rows.checkboxes and (rows.on_pick or not offers.style))
    if by_checkbox and (found := _on_row(offers, rows, key, "checkbox")):
        return found
    return None if is_basic else _on_row(offers, rows, key, modifiers=("Ctrl",))


def _open(offers: Offers, rows: Rows, key: int) -> Input:
    if rows.on_pick:
        return _on_row(offers, rows, key)
    if rows.selection.cursor == key and offers.window.focus == rows.id:
        return "Enter"
    return (
        _on_row(offers, rows, key) if offers.reach.is_basic else _on_row(offers, rows, key, count=2)
    )
