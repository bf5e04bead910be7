"""A record's page: two columns, a panel with tabs, or three columns."""

from functools import partial

from pixelgym_env.tasks.office.apps.crm import menus, values
from pixelgym_env.tasks.office.apps.crm.actions import Crm
from pixelgym_env.tasks.office.apps.crm.details import Details, StagePath
from pixelgym_env.tasks.office.apps.crm.records import Activity, Deal, Ref
from pixelgym_env.tasks.office.apps.crm.related import related_lists, timeline
from pixelgym_env.tasks.office.apps.crm.route import ACTIVITY, DETAILS, TABS
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, PANEL, RAIL
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.ui.kit.buttons import Button, Tab, Tabs, Tool
from pixelgym_env.ui.kit.effects import Go, Popup
from pixelgym_env.ui.kit.labels import Avatar, Icon, Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget


def _steps(crm: Crm, record: Record) -> list[Widget]:
    """Previous and Next, for a record that was opened from the list."""
    keys, is_listed = crm.listed.keys, type(record) is crm.listing.kind
    if not is_listed or len(crm.route.trail) > 1 or (at := keys.places.get(record.id)) is None:
        return []
    return [
        Text(f"{at + 1} of {len(keys):,}", "muted", -1),
        Tool("Previous", crm.open(keys[at - 1]) if at else None, "chevron-up", small=True),
        Tool(
            "Next", crm.open(keys[at + 1]) if keys[at + 1 :] else None, "chevron-down", small=True
        ),
    ]


def _crumbs(crm: Crm, record: Record) -> Widget:
    trail, back = crm.route.trail, Go(crm.route.back())
    before = trail[-2].found(crm.store) if len(trail) > 1 else None
    if crm.shows_list and not before:
        close = Tool("Close panel", back, "x", "Escape", small=True)
        start: list[Widget] = [close, Text(crm.noun(type(record)).capitalize(), "muted", -1)]
    else:
        arrow = Tool("Back", back, "arrow-left", "Alt+Left", small=True)
        start = [arrow, Button(before.name if before else crm.title, back, "link")]
    return Row(*start, Grow(), *_steps(crm, record), gap=4)


def _head(crm: Crm, record: Record, width: int) -> Widget:
    module, items, store = MODULES[type(record)], crm.items, crm.store
    mark: Widget = Avatar(record.name, 38)
    if module.kind is not Contact:
        icon = Grow(Icon(module.icon, module.tone, 20))
        mark = Sized(Row(icon, fill=f"{module.tone}-soft", radius=6), 38, 38)
    added = f"{crm.noun(module.kind).capitalize()}, added {formats(store).date(record.created)}"
    names = Column(Text(record.name, larger=4, bold=True), Text(added, "muted", -1))
    shown = [items[name] for name in ("write", "edit", "assign") if items[name].effect]
    actions: list[Widget] = [
        Button(each.label, each.effect, icon=each.icon)
        if width > 720
        else Tool(each.label, each.effect, each.icon, each.keys)
        for each in shown
    ]
    if width > 520:
        rest = (items[name] for name in ("merge", "clone", "delete"))
        actions += [Tool(each.label, each.effect, each.icon) for each in rest if each.effect]
    more = Tool("More actions", Popup(partial(menus.record_menu, crm)), "ellipsis-vertical")
    top = Row(mark, Sized(None, 4, 1), Grow(names), *actions, more, gap=4 if width > 720 else 1)

    def fact(name: str) -> Widget:
        spec = module.specs[name]
        text = values.shown(store, spec, getattr(record, name)) or "\N{EM DASH}"
        return Grow(Column(Text(spec.label, "muted", -2), Text(text)))

    has_facts = crm.layout != PANEL and crm.context.height > 560
    facts = has_facts and Row(*map(fact, module.summary), gap=12)
    path = module.kind is Deal and StagePath(crm, record)
    fill = None if crm.layout == PANEL else "surface"
    return Column(_crumbs(crm, record), top, facts, path, gap=6, pad=(12, 6), fill=fill)


def _scrolling(record: Record, name: str, *parts: Widget, pad: int = 10) -> Widget:
    return Scroll(f"{name} of {Ref.of(record)}", Column(*parts, gap=10, pad=(pad, 8)))


def _panel(crm: Crm, record: Record) -> Widget:
    names = TABS[:1] if type(record) is Activity else TABS
    tab = crm.route.tab if crm.route.tab in names else DETAILS
    tabs = [Tab(n, Go(crm.route._replace(tab=n, editing=None)), n == tab) for n in names]
    if tab == DETAILS:
        parts: list[Widget] = [Details(crm, record)]
    else:
        parts = [timeline(crm, record)] if tab == ACTIVITY else related_lists(crm, record)
    body = _scrolling(record, tab, *parts, pad=12)
    return Column(Row(Tabs(tabs), pad=(4, 0), edge="bottom"), Grow(body))


def record_page(crm: Crm, record: Record, width: int) -> Widget:
    """`width` is about how wide the page will be."""
    head = _head(crm, record, width)
    if crm.layout == PANEL:
        return Column(head, Grow(_panel(crm, record)))
    fields = Grow(_scrolling(record, "fields", Details(crm, record), pad=12))
    columns = [Grow(Column(fields, fill="surface", edge="right"), 11)]
    if type(record) is not Activity:
        lists, log = related_lists(crm, record), timeline(crm, record)
        if crm.layout == RAIL and width >= 940:
            columns += [Grow(_scrolling(record, "log", log), 10)]
            columns += [Grow(_scrolling(record, "lists", *lists, pad=4), 8)]
        else:
            parts = [log, *lists] if crm.layout == RAIL else [*lists, log]
            columns += [Grow(_scrolling(record, "related", *parts), 10)]
    return Column(head, Grow(Row(*columns, stretch=True, fill="panel", edge="top")))
