"""Where a CRM window is."""

from typing import Any, NamedTuple, TypeAlias

from pixelgym_env.tasks.office.apps.crm.listing import Listing, Order
from pixelgym_env.tasks.office.apps.crm.records import Activity, Ref
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.selection import Selection

LIST = "records"
DETAILS, ACTIVITY, RELATED = TABS = ("Details", "Activity", "Related")
Errors: TypeAlias = tuple[tuple[str, str], ...]
"""Messages, each with the id of the control beside which it stands."""
_LONGEST_TRAIL = 12


class Editing(NamedTuple):
    """A field that is being edited in place, on a record's page or in a cell of the list."""

    ref: Ref
    field: str
    is_in_list: bool = False
    error: str = ""


class Form(NamedTuple):
    record: Record
    """What the fields began with. A new record's id is 0."""
    tags: tuple[str, ...] = ()
    errors: Errors = ()
    jump: tuple[str, int] = ("", 0)
    """The section or field to scroll to, and how many such jumps there have been."""


class Filtering(NamedTuple):
    errors: Errors = ()


class Changing(NamedTuple):
    """The dialog that gives one field of some records the same value."""

    kind: Any
    keys: tuple[int, ...]
    field: str
    errors: Errors = ()


class Losing(NamedTuple):
    """The dialog that asks why deals were lost."""

    keys: tuple[int, ...]
    errors: Errors = ()


class Deleting(NamedTuple):
    kind: Any
    keys: tuple[int, ...]
    asks: str = "delete"


class Merging(NamedTuple):
    """With one key, the dialog asks for the other record."""

    kind: Any
    keys: tuple[int, ...]
    taken: tuple[str, ...] = ()
    errors: Errors = ()
    asks: str = "merge"


class Naming(NamedTuple):
    """The dialog that renames a view, or with no key, saves the list's filters as one."""

    key: int = 0
    errors: Errors = ()
    asks: str = "name"


Modal: TypeAlias = Filtering | Changing | Losing | Deleting | Merging | Naming
"""Named tuples of equal values are equal, so `asks` keeps those of one shape apart."""


class Route(NamedTuple):
    listing: Listing = Listing()
    order: Order = Order()
    columns: tuple[str, ...] | None = None
    """The columns that the user has chosen for this list."""
    selection: Selection = Selection()
    trail: tuple[Ref, ...] = ()
    """The open record, after those from which links have led to it."""
    tab: str = DETAILS
    logs: str = "Note"
    """The type of activity that the open record's page is ready to log."""
    shows_mail: bool = False
    editing: Editing | None = None
    form: Form | None = None
    dialog: Modal | None = None

    def at(self, listing: Listing) -> "Route":
        if listing.kind is self.listing.kind:
            return Route(listing, self.order, self.columns)
        return Route(listing, Order("day", True) if listing.kind is Activity else Order())

    def selecting(self, selection: Selection) -> "Route":
        return Route(self.listing, self.order, self.columns, selection)

    def opening(self, key: int) -> "Route":
        """A record of the list."""
        trail = (Ref(self.listing.kind, key),)
        return Route(self.listing, self.order, self.columns, Selection.of([key]), trail)

    def following(self, ref: Ref) -> "Route":
        return self.selecting(self.selection)._replace(trail=(*self.trail, ref)[-_LONGEST_TRAIL:])

    def back(self) -> "Route":
        return self.selecting(self.selection)._replace(trail=self.trail[:-1])

    def filling(self, record: Record | None) -> "Route":
        form = record and Form(record, getattr(record, "tags", ()))
        return self._replace(form=form, editing=None, dialog=None)

    def asking(self, dialog: Modal | None) -> "Route":
        return self._replace(dialog=dialog, editing=None)

    def edit(self, editing: Editing | None) -> "Route":
        return self._replace(editing=editing)


def home(store: Store, layout: int) -> Route:
    return Route()


def existing(store: Store, route: Route) -> Route:
    """The route without whatever names a record that has gone."""
    if route.trail:
        route = route._replace(trail=tuple(each for each in route.trail if each.found(store)))
    if route.editing and not route.editing.ref.found(store):
        route = route.edit(None)
    if route.form and route.form.record.id and not Ref.of(route.form.record).found(store):
        route = route.filling(None)
    return route


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    """A list of exactly that many contacts, made of copies of the seeded ones."""
    models = [*store[Contact]]
    copies = (models[n % len(models)]._replace(id=n + 1) for n in range(rows))
    return store.remove(Contact, [each.id for each in models]).put(*copies), Route()
