"""What a CRM window can do, as effects."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.crm.commands import MERGEABLE, Create, Update, differences
from pixelgym_env.tasks.office.apps.crm.listing import Listed, Listing, Order, listed
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    Activity,
    Company,
    Deal,
    Ref,
    SavedView,
)
from pixelgym_env.tasks.office.apps.crm.route import (
    Changing,
    Deleting,
    Editing,
    Losing,
    Merging,
    Modal,
    Route,
    existing,
)
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, PANEL
from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail import route as mail
from pixelgym_env.tasks.office.apps.mail.records import Party
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Item, Launch

WIDE = 900
"""The least width at which a side panel leaves room for the list."""


def later(make: Callable[..., Effect | None], *arguments: object) -> Effect:
    """An effect that is made only when it is used."""
    return Given(lambda _: make(*arguments))


def writing_to(contacts: Sequence[Contact]) -> Effect | None:
    """Opens a new message in Mail, if any of the contacts has an address."""
    parties = [Party(each.name, each.address) for each in contacts if each.address]
    draft = drafts.Draft(drafts.listed(parties))
    return Launch("mail", mail.Route().writing(draft)) if parties else None


def merging(store: Store, kind: Any, keys: tuple[int, ...]) -> Merging:
    """The dialog as it opens: the first record's values are chosen, unless they are empty."""
    if len(keys) != 2:
        return Merging(kind, keys)
    first, second = (store[kind][key] for key in keys)
    taken = [name for name in differences(first, second) if getattr(first, name) in ("", 0, None)]
    return Merging(kind, keys, tuple(taken))


class Crm:
    """A window's view of the store. An action is on the open record, or else the selected rows."""

    def __init__(self, store: Store, route: Route, context: Context) -> None:
        self.store, self.context, self.layout = store, context, context.layout
        self.route = route = existing(store, route._replace(dialog=None))
        self.listing, self.module = route.listing, MODULES[route.listing.kind]
        self.opened: Record | None = route.trail[-1].found(store) if route.trail else None
        self.shows_list = not self.opened or (self.layout == PANEL and context.width >= WIDE)
        self.kind: Any = type(self.opened) if self.opened else self.listing.kind
        self.keys = (self.opened.id,) if self.opened else route.selection.among(self.listed.keys)
        self.one: Record | None = store[self.kind][self.keys[0]] if len(self.keys) == 1 else None

    @cached_property
    def listed(self) -> Listed:
        return listed(self.store, self.listing, self.route.order)

    @property
    def records(self) -> list[Record]:
        return [self.store[self.kind][key] for key in self.keys]

    @cached_property
    def view(self) -> SavedView | None:
        """The saved view whose filters the list has."""
        views = reversed([*self.store[SavedView]])
        return next((each for each in views if each[2:] == self.listing[:2]), None)

    @property
    def title(self) -> str:
        if self.view:
            return self.view.name
        start = "Filtered" if self.listing.filters else "All"
        return f"{start} {self.module.noun(self.layout, 2)}"

    def noun(self, kind: Any) -> str:
        return MODULES[kind].noun(self.layout)

    def go(self, listing: Listing) -> Effect:
        return Go(self.route.at(listing))

    def ask(self, dialog: Modal) -> Effect:
        return Go(self.route.asking(dialog))

    def open(self, key: int) -> Effect:
        return Go(self.route.opening(key))

    def follow(self, ref: Ref) -> Effect:
        return Go(self.route.following(ref))

    def sort(self, order: Order) -> Effect:
        return Go(self.route._replace(order=order, editing=None))

    def fill(self, record: Record) -> Effect:
        return Go(self.route.filling(record))

    def start(self, ref: Ref, field: str, is_in_list: bool = False) -> Effect:
        """Edit a field in place. A contact's name has two fields, and so needs the form."""
        if field not in MODULES[ref.kind].specs:
            return self.fill(ref.found(self.store))
        return Go(self.route.edit(Editing(ref, field, is_in_list)))

    def blank(self, kind: Any, parent: Record | None = None) -> Record:
        """A new record, which points to `parent` if one is given."""
        if kind is Activity:
            return Activity(0, related=parent and Ref.of(parent), day=self.store.now.date())
        if type(parent) is Contact and kind is Deal:
            return Deal(0, company=parent.company, contact=parent.id)
        return kind(0, company=parent.id) if type(parent) is Company else kind(0)

    def creating(self, record: Record) -> Effect:
        """A new record opens, unless it was begun on the page of another."""
        route, ref = self.route.filling(None), Ref(type(record), self.store[type(record)].new_id())
        then = route if self.opened else route.at(Listing(ref.kind)).opening(ref.id)
        return Do(Create(record), then, f"{self.noun(ref.kind).capitalize()} created.")

    def saving(self, command: Update) -> Effect:
        """Losing a deal first asks for the reason."""
        values, route = dict(command.values), self.route.filling(None)
        if values.get("stage") == LOST and "reason" not in values:
            return self.ask(Losing(command.keys))
        count = MODULES[command.kind].counted(len(command.keys), self.layout)
        return Do(command, route, "Saved." if len(command.keys) == 1 else f"{count} updated.")

    def _on_keys(self, dialog: Modal) -> Effect | None:
        return self.ask(dialog) if self.keys else None

    @cached_property
    def items(self) -> dict[str, Item]:
        """The actions on records, for toolbars and menus."""
        # Effects that referred back to this object would hold its store until a collection.
        return copy(self)._items()

    def _items(self) -> dict[str, Item]:
        kind, keys, one = self.kind, self.keys, self.one
        can_merge = kind in MERGEABLE and len(keys) in (1, 2)
        merge = later(lambda: self.ask(merging(self.store, kind, keys))) if can_merge else None
        write = later(lambda: writing_to(self.records)) if keys and kind is Contact else None
        field = {Contact: "status", Company: "tier", Deal: "stage"}.get(kind, "day")
        assign = ("Assign", "Change owner", "Reassign")[self.layout]
        return {
            "edit": Item("Edit", one and later(self.fill, one), "pencil", "Ctrl+E"),
            "assign": Item(assign, self._on_keys(Changing(kind, keys, "owner")), "user-check"),
            "change": Item(
                "Update field", self._on_keys(Changing(kind, keys, field)), "list-checks"
            ),
            "merge": Item("Merge", merge, "merge"),
            "write": Item(
                "Write in Mail", None if one and write and not one.address else write, "mail"
            ),
            "clone": Item("Clone", one and later(self.fill, one._replace(id=0)), "copy-plus"),
            "delete": Item("Delete", self._on_keys(Deleting(kind, keys)), "trash-2", "Delete"),
        }
