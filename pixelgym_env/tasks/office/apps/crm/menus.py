"""The CRM's menus."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, later
from pixelgym_env.tasks.office.apps.crm.commands import DeleteView, Tag, Update
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN, Listing, Order
from pixelgym_env.tasks.office.apps.crm.records import STAGES, TAGS, Activity, Deal, Ref, SavedView
from pixelgym_env.tasks.office.apps.crm.route import Filtering, Naming
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, Spec
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Clip,
    Copy,
    Do,
    Effect,
    Focus,
    Go,
    Item,
    Items,
    Several,
    Undo,
)
from pixelgym_env.ui.kit.selection import Selection


@dataclass(frozen=True)
class Dragged:
    kind: Any
    keys: tuple[int, ...]


def name_width(crm: Crm) -> int:
    return {Contact: 160, Activity: 230}.get(crm.module.kind, 184)


def columns(crm: Crm, width: int) -> tuple[str, ...]:
    """The user's columns, or else as many of the module's as fit."""
    if crm.route.columns is not None:
        return crm.route.columns
    room, shown = width - 40 - name_width(crm), list[str]()
    for name in crm.module.columns:
        if (room := room - crm.module.specs[name].width) >= 0:
            shown.append(name)
    return tuple(shown)


def columns_menu(crm: Crm, width: int) -> list[Item]:
    shown, module = columns(crm, width), crm.module

    def item(name: str) -> Item:
        chosen = tuple(each for each in module.columns if (each in shown) != (each == name))
        route = crm.route._replace(columns=chosen, editing=None)
        return Item(module.specs[name].label, Go(route), checked=name in shown)

    reset = Item("As many as fit", Go(crm.route._replace(columns=None, editing=None)))
    return [*map(item, module.columns), DIVIDER, reset]


def filter_choices(store: Store, spec: Spec) -> dict[str, object]:
    """The values by which a field can filter, by label."""
    if spec.options:
        return {each: each for each in [ANY_OPEN] * (spec.name == "stage") + [*spec.options]}
    return {each.label: each.key for each in values.options(store, spec.form)}


def filter_menu(crm: Crm, spec: Spec) -> list[Item]:
    now = crm.listing.value(spec.name)
    return [
        Item(label, crm.go(crm.listing.where(spec.name, "is", value)), checked=value == now)
        for label, value in ({"Any": None} | filter_choices(crm.store, spec)).items()
    ]


def sort_menu(crm: Crm) -> list[Item]:
    order, specs = crm.route.order, crm.module.specs
    labels = {"name": "Name"} | {name: specs[name].label for name in crm.module.columns}
    fields = [Item(t, crm.sort(Order(n)), checked=n == order.field) for n, t in labels.items()]
    ways = [
        Item(label, crm.sort(Order(order.field, falls)), checked=falls == order.is_falling)
        for label, falls in (("Ascending", False), ("Descending", True))
    ]
    return [*fields, DIVIDER, *ways]


def views_of(crm: Crm, kind: Any) -> list[SavedView]:
    return [each for each in crm.store[SavedView] if each.kind is kind]


def view_menu(crm: Crm, view: SavedView | None) -> list[Item]:
    rename = view and crm.ask(Naming(view.id))
    delete = view and Do(DeleteView(view.id), None, "View deleted.")
    return [Item("Rename view…", rename, "pencil"), Item("Delete view", delete, "trash-2")]


def saving_view(crm: Crm) -> Item:
    effect = crm.ask(Naming()) if crm.listing.filters and crm.shows_list else None
    return Item("Save as view…", effect, "bookmark-plus", "Ctrl+Shift+S")


def views_menu(crm: Crm) -> list[Item]:
    kind, every = crm.listing.kind, f"All {crm.module.noun(crm.layout, 2)}"
    items = [Item(every, crm.go(Listing(kind)), checked=not crm.listing.filters)]
    for each in views_of(crm, kind):
        items.append(Item(each.name, crm.go(Listing(*each[2:])), checked=each == crm.view))
    return [*items, DIVIDER, saving_view(crm), *view_menu(crm, crm.view)]


def dropping(crm: Crm, view: SavedView, load: object) -> Effect | None:
    """Rows that are dropped on a view of one owner or one choice get that value."""
    if not isinstance(load, Dragged) or load.kind is not view.kind or len(view.filters) > 1:
        return None
    field, test, value = view.filters[0]
    if test != "is" or value == ANY_OPEN:
        return None
    if field == "tags":
        return Do(Tag(load.keys, value), None, "Tag added.")
    return crm.saving(Update(load.kind, load.keys, ((field, value),)))


def new_menu(crm: Crm) -> list[Item]:
    return [
        Item(f"New {crm.noun(kind)}", later(crm.fill, crm.blank(kind)), module.icon, keys)
        for kind, module in MODULES.items()
        for keys in ["Ctrl+N" * (kind is crm.listing.kind)]
    ]


def tag_menu(crm: Crm) -> list[Item]:
    """A tag that all the contacts have is ticked, and choosing it takes it off."""
    contacts = crm.records

    def item(tag: str) -> Item:
        has = all(tag in each.tags for each in contacts)
        effect = Do(Tag(crm.keys, tag, not has), None, "Tag removed." if has else "Tag added.")
        return Item(tag, effect, "tag", checked=has, tone=TAGS[tag])

    return [*map(item, TAGS)]


def _stage_menu(crm: Crm) -> list[Item]:
    deals = crm.records
    return [
        Item(each, crm.saving(Update.of(*deals, stage=each)), checked=now == {each})
        for now in [{deal.stage for deal in deals}]
        for each in STAGES
    ]


def _copying(crm: Crm) -> Effect:
    """The selected records as lines of text, with a tab between fields."""
    module = MODULES[crm.kind]
    specs = [module.specs[name] for name in module.columns]
    lines = (
        "\t".join([each.name, *(values.shown(crm.store, s, getattr(each, s.name)) for s in specs)])
        for each in crm.records
    )
    return Copy(Clip("\n".join(lines)))


def record_menu(crm: Crm) -> list[Item]:
    items, kind, one = crm.items, crm.kind, crm.one
    dotted = {name: replace(item, label=f"{item.label}…") for name, item in items.items()}
    menu = [] if crm.opened else [Item("Open", one and later(crm.open, one.id), "", "Enter")]
    menu += [dotted["edit"], dotted["clone"], DIVIDER, dotted["assign"], dotted["change"]]
    if kind is Contact:
        menu += [Item("Tags", None, "tag", items=partial(tag_menu, crm) if crm.keys else ())]
    if kind is Deal:
        menu += [Item("Stage", None, "flag", items=partial(_stage_menu, crm) if crm.keys else ())]
    if kind is not Activity:
        log = one and later(crm.fill, crm.blank(Activity, one))
        menu += [Item("New activity…", log, "calendar-plus")]
    menu += [items["write"]] * (kind is Contact)
    return [*menu, DIVIDER, *[dotted["merge"]] * bool(items["merge"].effect), dotted["delete"]]


def list_menu(crm: Crm) -> list[Item]:
    clear = crm.go(Listing(crm.listing.kind)) if any(crm.listing[1:]) else None
    return [
        Item("Filter…", crm.ask(Filtering()), "funnel", "Ctrl+Shift+F"),
        Item("Clear filters and search", clear, "funnel-x"),
        Item("Sort by", None, "arrow-up-down", items=partial(sort_menu, crm)),
        Item("Saved views", None, "bookmark", items=partial(views_menu, crm)),
    ]


def finding(crm: Crm) -> Effect:
    """The search field belongs to the list, so a record that hides the list closes."""
    listed = None if crm.shows_list else Go(crm.route.selecting(crm.route.selection))
    return Several(listed, Focus("search"))


def history(crm: Crm) -> list[Item]:
    return [
        Item("Undo", Undo() if crm.context.can_undo else None, "undo-2", "Ctrl+Z"),
        Item("Redo", Undo(True) if crm.context.can_redo else None, "redo-2", "Ctrl+Y"),
    ]


def menu_bar(crm: Crm, width: int) -> dict[str, Items]:
    """`width` is the list's."""
    route, one = crm.route, crm.one

    def edit() -> list[Item]:
        every = later(lambda: Go(route.selecting(Selection(frozenset(crm.listed.keys)))))
        rename = one and later(crm.start, Ref.of(one), "name", not crm.opened)
        return [
            *history(crm),
            DIVIDER,
            Item("Copy", later(_copying, crm) if crm.keys else None, "copy", "Ctrl+C"),
            Item("Rename", rename, "text-cursor-input", "F2"),
            Item("Select all", every if crm.shows_list else None, "", "Ctrl+A"),
            Item("Find", finding(crm), "search", "Ctrl+F"),
        ]

    def view() -> list[Item]:
        chooser = Item("Columns", None, "columns-3", items=partial(columns_menu, crm, width))
        return [*list_menu(crm), chooser]

    def go() -> list[Item]:
        back = Go(route.back()) if crm.opened else None
        modules = [
            Item(module.title(crm.layout), crm.go(Listing(kind)), module.icon, f"Ctrl+{at}")
            for at, (kind, module) in enumerate(MODULES.items(), 1)
        ]
        return [Item("Back", back, "arrow-left", "Alt+ArrowLeft"), DIVIDER, *modules]

    record = partial(record_menu, crm)
    return {"File": partial(new_menu, crm), "Edit": edit, "View": view, "Record": record, "Go": go}
