"""What a window's route amounts to, and what can be done there, as entries of menus."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property, partial
from typing import Any

from pixelgym_env.tasks.office.app import Command, Context
from pixelgym_env.tasks.office.apps.orders import catalogue, commands
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.listing import (
    DASHBOARD,
    ORDERS,
    PLACES,
    SECTIONS,
    facet_counts,
    listed,
)
from pixelgym_env.tasks.office.apps.orders.records import Discount, Order, Product, counted
from pixelgym_env.tasks.office.apps.orders.route import ICONS, SEARCH, Route, title_of
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store, Table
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
    Say,
    Several,
    Undo,
)
from pixelgym_env.ui.kit.selection import Selection

_MARKS = {
    r.SHIPPED: ("Mark as shipped", "package-check"),
    r.DELIVERED: ("Mark as delivered", "circle-check"),
    r.ON_HOLD: ("Put on hold", "circle-pause"),
    r.UNFULFILLED: ("Mark as unfulfilled", "package-open"),
}


def copying(text: str) -> Effect:
    return Several(Copy(Clip(text)), Say("Copied to the clipboard"))


def facet_items(table: Table[Any], route: Route, today: date, facet: str) -> list[Item]:
    query = route.query
    items = [
        Item(
            value,
            Go(route.showing(query.toggling(facet, value))),
            keys=f"{count:,}",
            checked=(facet, value) in query.filters,
        )
        for value, count in facet_counts(table, query, today)[facet].items()
    ]
    clear = Go(route.showing(query.without(facet))) if query.chosen(facet) else None
    return [*items, DIVIDER, Item("Clear", clear, "x")]


def sort_items(route: Route) -> list[Item]:
    query = route.query
    now, is_falling = query.order

    def item(label: str, sort: str, falling: bool, is_current: bool) -> Item:
        changed = query._replace(sort=sort, is_falling=falling)
        return Item(label, Go(route.showing(changed)), checked=is_current)

    columns = [item(s, s, is_falling, s == now) for s in SECTIONS[query.section].sorts]
    ways = (("Ascending", False), ("Descending", True))
    return [*columns, DIVIDER, *(item(label, now, way, way == is_falling) for label, way in ways)]


class Desk:
    """Commands act on the record whose page is open, or else on the selected rows of all pages."""

    def __init__(self, store: Store, route: Route, context: Context) -> None:
        self.store, self.context, self.layout = store, context, context.layout
        self.today, self.formats, self.query = store.now.date(), formats(store), route.query
        self.is_list = route.query.section != DASHBOARD
        self.section = SECTIONS[route.query.section if self.is_list else ORDERS]
        self.kind, self.table = self.section.kind, store[self.section.kind]
        self.opened = self.table.get(route.opened)
        self.route = route.plain if self.opened or not route.opened else route.opening(0)
        asking = route.asking
        self.asking = asking if asking and all(k in self.table for k in asking.keys) else None
        self.keys = listed(store, route.query if self.is_list else Route().query)
        self.paging = route.paging.within(len(self.keys))
        self.targets = (route.opened,) if self.opened else route.selection.among(self.keys)
        self._shown = self.route, self.layout, self.formats, self.table, store[Order]

    def __eq__(self, other: object) -> bool:
        """Equal desks give the same page, so a `Memo` keeps the page while a dialog is used."""
        return isinstance(other, Desk) and self._shown == other._shown

    @cached_property
    def records(self) -> list[Any]:
        return [self.table[key] for key in self.targets]

    def ask(self, what: str, keys: tuple[int, ...] | None = None) -> Effect:
        return Go(self.route.ask(what, self.targets if keys is None else keys))

    def select(self, selection: Selection) -> Effect:
        return Go(self.route._replace(selection=selection))

    def select_all(self) -> Effect:
        return self.select(Selection(frozenset(self.keys)))

    def open(self, key: int) -> Effect:
        return (
            self.ask("discount", (key,)) if self.kind is Discount else Go(self.route.opening(key))
        )

    def _asking(self, label: str, icon: str, what: str, is_usable: object, keys: str = "") -> Item:
        return Item(f"{label}…", self.ask(what) if is_usable else None, icon, keys)

    def _doing(
        self, label: str, icon: str, command: Command, done: str, suits: Callable[[Any], object]
    ) -> Item:
        count = sum(map(bool, map(suits, self.records)))
        said = f"{counted(count, self.kind.__name__.lower())} {done}"
        return Item(label, Do(command, say=said) if count else None, icon)

    def new(self) -> Item | None:
        what = self.kind.__name__.lower()
        return (
            None
            if self.kind is Order
            else Item(f"New {what}…", self.ask(what, ()), "plus", "Ctrl+N")
        )

    def export(self) -> Item:
        is_usable = self.is_list and self.keys
        return Item("Export…", self.ask("export") if is_usable else None, "download", "Ctrl+E")

    def actions(self) -> list[Item]:
        """What can be done to the targets. The most usual entries come first."""
        one = self.records[0] if len(self.targets) == 1 else None
        if self.kind is Order:
            return self._order_actions(one)
        return self._product_actions(one) if self.kind is Product else self._discount_actions(one)

    def _order_actions(self, one: Order | None) -> list[Item]:
        keys, orders, asking = self.targets, self.records, self._asking

        def mark(status: str) -> Item:
            command, before = commands.SetFulfilment(keys, status), commands.COMES_FROM[status]
            done = "put on hold" if status == r.ON_HOLD else f"marked as {status.lower()}"
            return self._doing(*_MARKS[status], command, done, lambda o: o.fulfilment in before)

        ship = "Edit tracking" if one and one.fulfilment in (r.SHIPPED, r.DELIVERED) else "Ship"
        paid = commands.MarkPaid(keys)
        return [
            asking(ship, "truck", "ship", one and commands.can_track(one), "Ctrl+Shift+S"),
            asking("Refund", "rotate-ccw", "refund", one and commands.can_refund(one), "Ctrl+R"),
            self._doing("Mark as paid", "banknote", paid, "paid", lambda o: o.payment == r.PENDING),
            asking("Add tags", "tag", "tag", keys, "Ctrl+T"),
            Item("Remove tag", None, "tags", items=self._untagging if keys else ()),
            DIVIDER,
            *map(mark, _MARKS),
            DIVIDER,
            asking("Edit note", "sticky-note", "note", one),
            asking("Edit address", "map-pin", "address", one and commands.is_unshipped(one)),
            DIVIDER,
            asking(
                "Cancel order" + "s" * (len(keys) > 1),
                "ban",
                "cancel",
                any(map(commands.is_unshipped, orders)),
            ),
        ]

    def _untagging(self) -> list[Item]:
        tags = sorted({tag for order in self.records for tag in order.tags})
        removals = [
            Item(tag, Do(commands.Tag(self.targets, (tag,), False), say=f'Removed "{tag}"'))
            for tag in tags
        ]
        return removals or [Item("No tags")]

    def _product_actions(self, one: Product | None) -> list[Item]:
        def status(label: str, icon: str, to: str) -> Item:
            command, done = catalogue.SetStatus(self.targets, to), f"set to {to.lower()}"
            return self._doing(label, icon, command, done, lambda each: each.status != to)

        return [
            self._asking("Adjust stock", "boxes", "adjust", one, "Ctrl+J"),
            self._asking("Edit product", "pencil", "product", one, "F2"),
            self._asking("Bulk edit", "table-properties", "bulk", self.targets, "Ctrl+B"),
            DIVIDER,
            status("Set as active", "circle-check", r.ACTIVE),
            status("Set as draft", "circle-dashed", r.DRAFT),
            status("Archive", "archive", r.ARCHIVED),
        ]

    def _discount_actions(self, one: Discount | None) -> list[Item]:
        on, off = (catalogue.SwitchDiscounts(self.targets, each) for each in (True, False))
        return [
            self._asking("Edit discount", "pencil", "discount", one, "F2"),
            self._doing("Disable", "circle-pause", off, "disabled", lambda each: each.is_on),
            self._doing("Enable", "circle-play", on, "enabled", lambda each: not each.is_on),
            self._asking("Duplicate", "copy-plus", "duplicate", one, "Ctrl+D"),
            self._asking("Delete", "trash-2", "delete", self.targets, "Delete"),
        ]

    def _copy(self) -> Item:
        field = {Order: "number", Product: "sku", Discount: "code"}[self.kind]
        text = ", ".join(str(getattr(each, field)) for each in self.records)
        label = f"Copy {'SKU' if field == 'sku' else field}"
        return Item(label, copying(text) if text else None, "copy", "Ctrl+C")

    def row_menu(self) -> list[Item]:
        is_openable = len(self.targets) == 1 and self.kind is not Discount
        opening = (
            [Item("Open", self.open(self.targets[0]), "arrow-up-right")] if is_openable else []
        )
        return [*opening, DIVIDER, *self.actions(), DIVIDER, self._copy(), self.export()]

    def menus(self) -> Mapping[str, Items]:
        menus: dict[str, Items] = {
            "File": lambda: [*filter(None, [self.new()]), self.export()],
            "Edit": self._edit_menu,
            "View": self._view_menu,
            "Go": self._go_menu,
        }
        return menus | ({"Actions": self.actions} if self.is_list else {})

    def _edit_menu(self) -> list[Item]:
        context, has_rows = self.context, self.is_list and not self.opened
        everything = self.select_all() if has_rows and self.keys else None
        return [
            Item("Undo", Undo() if context.can_undo else None, "undo-2", "Ctrl+Z"),
            Item("Redo", Undo(again=True) if context.can_redo else None, "redo-2", "Ctrl+Y"),
            DIVIDER,
            self._copy(),
            Item("Select all that match", everything, "list-checks", "Ctrl+Shift+A"),
            Item("Find", Focus(SEARCH) if has_rows else None, "search", "Ctrl+F"),
        ]

    def _view_menu(self) -> list[Item]:
        route, query, has_rows = self.route, self.query, self.is_list and not self.opened
        at, count = self.paging.page, self.paging.count(len(self.keys))

        def turning(label: str, page: int, keys: str) -> Item:
            is_usable = has_rows and 0 <= page < count
            return Item(
                label, Go(route.turned(self.paging.to(page))) if is_usable else None, "", keys
            )

        def facets() -> list[Item]:
            values = partial(facet_items, self.table, route, self.today)
            return [Item(name, items=partial(values, name)) for name in self.section.facets]

        clear = Go(route.at(query.section)) if has_rows and (query.filters or query.text) else None
        return [
            Item("Filter by", None, "list-filter", items=facets if has_rows else ()),
            Item(
                "Sort by",
                None,
                "arrow-up-down",
                items=partial(sort_items, route) if has_rows else (),
            ),
            Item("Clear search and filters", clear, "filter-x"),
            DIVIDER,
            turning("Previous page", at - 1, "Alt+PageUp"),
            turning("Next page", at + 1, "Alt+PageDown"),
        ]

    def _go_menu(self) -> list[Item]:
        back = Go(self.route.opening(0)) if self.opened else None
        places = [
            Item(title_of(each, self.layout), Go(self.route.at(each)), ICONS[each], f"Ctrl+{at}")
            for at, each in enumerate(PLACES, 1)
        ]
        return [Item("Back to the list", back, "arrow-left", "Alt+ArrowLeft"), DIVIDER, *places]
