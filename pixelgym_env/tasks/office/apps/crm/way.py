"""The oracle's way through the CRM.

A fact's subject is a `Listing` for a list's count, `(listing, id)` for a row, `(ref, field)` for a
field of a record, `(ref, "entry")` for an activity in a timeline, `(ref, ref)` for a row of a
related list, or `Compared` for the head of the merge dialog.
"""

from typing import Any

from pixelgym_env.tasks.office.app import Command, Context, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.crm import commands, dialogs, values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, merging
from pixelgym_env.tasks.office.apps.crm.entry import editor_id
from pixelgym_env.tasks.office.apps.crm.forms import RecordForm, form_id
from pixelgym_env.tasks.office.apps.crm.listing import Listing
from pixelgym_env.tasks.office.apps.crm.merging import Compared, choosing
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    Activity,
    Company,
    Ref,
    SavedView,
    linked,
)
from pixelgym_env.tasks.office.apps.crm.related import LOG, quick_activity
from pixelgym_env.tasks.office.apps.crm.route import (
    ACTIVITY,
    DETAILS,
    LIST,
    RELATED,
    Changing,
    Deleting,
    Filtering,
    Losing,
    Merging,
    Modal,
    Naming,
    Route,
)
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, PANEL
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.choices import ON
from pixelgym_env.ui.kit.effects import Do, Go
from pixelgym_env.ui.kit.lookups import folded

_FEW_ROWS = 14


def way(store: Store, route: Route, context: Context, goal: See | Command) -> list[Step]:
    """A step that a dialog hides is not on offer, so the oracle cancels an unwanted dialog."""
    crm = Crm(store, route, context)
    if crm.route.form:
        return _in_form(crm, goal)
    if editing := crm.route.editing:
        stop: list[Step] = [Use(Go(crm.route.edit(None)))]
        if isinstance(goal, commands.Update) and goal.keys == (editing.ref.id,):
            fills = _texts(crm, goal.kind, dict(goal.values[:1]), editor_id)
            return [Use(Do(goal), fills), Use(Do(goal)), *stop]
        return stop
    if isinstance(goal, See):
        return _see(crm, route.dialog, goal.subject)
    do = Use(Do(goal))
    match goal:
        case commands.Create(record):
            return _create(crm, goal, record)
        case commands.Update():
            return _update(crm, route.dialog, goal)
        case commands.Transfer(keys, owner):
            fills = _texts(crm, Company, {"owner": owner}, lambda _: dialogs.VALUE)
            asking = _ask(crm, Company, keys, Changing(Company, keys, "owner"))
            return [Use(Do(goal), fills | {dialogs.TRANSFERS: ON}), *asking]
        case commands.Tag(keys):
            return [do, *_select(crm, Contact, keys)]
        case commands.Delete(kind, keys):
            return [do, *_ask(crm, kind, keys, Deleting(kind, keys))]
        case commands.Merge():
            return [do, *_merge(crm, route.dialog, goal)]
        case commands.SaveView(name, kind, filters, key):
            toward = _list(crm, route.dialog, Listing(kind, filters)) or [Use(crm.ask(Naming(key)))]
            return [Use(Do(goal), {dialogs.VIEW_NAME: name}), *toward]
    assert isinstance(goal, commands.DeleteView)
    return [do, *_list(crm, route.dialog, Listing(*store[SavedView][goal.key][2:]))]


def _texts(crm: Crm, kind: Any, wanted: dict[str, Any], control: Any) -> dict[str, str]:
    """What to enter for some values. A name is typed without its accents."""
    texts = {}
    for name, value in wanted.items():
        text = values.typed(crm.store, MODULES[kind].specs[name], value)
        texts[control(name)] = text if text.isascii() else folded(text)
    return texts


def _list(crm: Crm, dialog: Modal | None, wanted: Listing) -> list[Step]:
    """The steps to a list. There are none once it shows, with no record open."""
    now, there = crm.listing, crm.go(wanted)
    if now == wanted:
        return [Use(Go(crm.route.back())), Use(there)] if crm.opened else []
    every = Use(crm.go(Listing(wanted.kind)))
    if now.kind is not wanted.kind or not crm.shows_list or (now.filters and not wanted.filters):
        return [Use(there), every]
    if now.filters == wanted.filters:
        return [Use(there), Use(there, {"search": wanted.query}), every]
    if now.query:
        return [Use(there), every]
    filtered = wanted._replace(query="")
    apply = Use(crm.go(filtered), dialogs.filter_texts(crm.store, filtered))
    return [apply] if dialog else [Use(crm.go(filtered)), Use(crm.ask(Filtering()))]


def _search_for(record: Record) -> Listing:
    words = [each for each in folded(record.name).split() if each.isascii()]
    return Listing(type(record), query=" ".join(words[:3]))


def _open(crm: Crm, ref: Ref, tab: str = "") -> list[Step]:
    """The steps toward a record's page: a link to it, its row in a short list, or a search."""
    if crm.route.trail[-1:] == (ref,):
        is_there = crm.layout != PANEL or tab in ("", crm.route.tab)
        return [] if is_there else [Use(Go(crm.route._replace(tab=tab)))]
    record, keys, steps = ref.found(crm.store), crm.listed.keys, list[Step]()
    if crm.opened:
        steps.append(Use(crm.follow(ref)))
        if crm.route.trail[-2:-1] == (ref,):
            steps.append(Use(Go(crm.route.back())))
        if crm.layout == PANEL and _is_related(crm, ref):
            steps.append(Use(Go(crm.route._replace(tab=RELATED))))
    search = _search_for(record)
    if ref.kind is crm.listing.kind and ref.id in keys.places:
        if not crm.shows_list and (len(keys) <= _FEW_ROWS or crm.listing == search):
            return [*steps, *_list(crm, None, crm.listing)]
        steps.append(Use(crm.open(ref.id)))
        if len(keys) <= _FEW_ROWS or crm.listing == search:
            steps.append(Show((crm.listing, ref.id)))
    return [*steps, *_list(crm, None, search)]


def _is_related(crm: Crm, ref: Ref) -> bool:
    is_company = type(crm.opened) is Company and ref.kind not in (Company, Activity)
    if not is_company or crm.route.tab == RELATED:
        return False
    return ref.found(crm.store) in linked(crm.store, crm.route.trail[-1], ref.kind)


def _see(crm: Crm, dialog: Modal | None, subject: Any) -> list[Step]:
    if isinstance(subject, Listing):
        return _list(crm, dialog, subject)
    if isinstance(subject, Compared):
        return _ask(crm, subject.kind, subject.keys, merging(crm.store, subject.kind, subject.keys))
    place, part = subject
    if isinstance(place, Listing):
        return _list(crm, dialog, place) or [Show(subject)]
    if part == "entry":
        return _open(crm, place.found(crm.store).related, ACTIVITY)
    return _open(crm, place, RELATED if isinstance(part, Ref) else DETAILS)


def _select(crm: Crm, kind: Any, keys: tuple[int, ...]) -> list[Step]:
    """There are no steps once the window's actions are on exactly these records."""
    if (crm.kind, crm.keys) == (kind, keys):
        return []
    if crm.listing.kind is kind and all(key in crm.listed.keys.places for key in keys):
        return _list(crm, None, crm.listing) or [Pick(LIST, keys)]
    return _list(
        crm, None, _search_for(crm.store[kind][keys[0]]) if keys[1:] == () else Listing(kind)
    )


def _ask(crm: Crm, kind: Any, keys: tuple[int, ...], dialog: Modal) -> list[Step]:
    return _select(crm, kind, keys) or [Use(crm.ask(dialog))]


def _create(crm: Crm, goal: Command, record: Record) -> list[Step]:
    kind = type(record)
    if kind is Activity:
        if steps := _open(crm, record.related, ACTIVITY):
            return steps
        if record == quick_activity(crm, record.related, record.type, record.name):
            tab = Go(crm.route._replace(logs=record.type))
            return [Use(Do(goal), {LOG: record.name}), Use(tab)]
    starts = [crm.blank(kind, crm.opened), crm.blank(kind)]
    return [*(Use(crm.fill(each)) for each in starts), *_list(crm, None, Listing(kind))]


def _in_form(crm: Crm, goal: See | Command) -> list[Step]:
    form = crm.route.form
    assert form
    start, made = form.record, RecordForm(crm, form)
    if isinstance(goal, commands.Create) and type(goal.record) is type(start) and not start.id:
        wanted = goal.record
    elif isinstance(goal, commands.Update) and (goal.kind, goal.keys) == (type(start), (start.id,)):
        wanted = start._replace(**dict(goal.values))
    else:
        return [Use(made.cancel)]
    changed = {n: getattr(wanted, n) for n in made.first if getattr(wanted, n) != getattr(start, n)}
    fills = {form_id(name): text for name, text in made.first.items()}
    fills |= _texts(crm, type(start), changed, form_id)
    tags = getattr(wanted, "tags", ())
    for tag in sorted({*tags} ^ {*form.tags})[:1]:
        return [Use(made.with_tags(tuple({*form.tags} ^ {tag})))]
    return [Use(Do(goal), fills), Use(made.cancel)]


def _update(crm: Crm, dialog: Modal | None, goal: commands.Update) -> list[Step]:
    kind, keys, wanted, do = goal.kind, goal.keys, dict(goal.values), Use(Do(goal))
    field, ref = goal.values[0][0], Ref(goal.kind, keys[0])
    if wanted.keys() == {"reason", "stage"} and wanted["stage"] == LOST:
        reason = Use(Do(goal), {dialogs.VALUE: wanted["reason"]})
        toward = _select(crm, kind, keys) if keys[1:] else _open(crm, ref)
        return [reason, *(toward or [Use(crm.ask(Losing(keys)))])]
    if len(keys) > 1:
        apply = Use(Do(goal), _texts(crm, kind, wanted, lambda _: dialogs.VALUE))
        asking = [Use(crm.ask(Changing(kind, keys, each))) for each in (field, "owner")]
        return [apply, *(_select(crm, kind, keys) or [do, *asking])]
    if len(wanted) > 1:
        return _open(crm, ref) or [Use(crm.fill(ref.found(crm.store)))]
    in_cell: list[Step] = [Use(crm.start(ref, field, True))]
    places = crm.listed.keys.places if crm.listing.kind is kind and not crm.opened else {}
    if ref.id in places and len(places) <= _FEW_ROWS and field in MODULES[kind].columns[:4]:
        in_cell.append(Pick(LIST, keys))
    return [do, *in_cell, *(_open(crm, ref, DETAILS) or [Use(crm.start(ref, field))])]


def _merge(crm: Crm, dialog: Modal | None, goal: commands.Merge) -> list[Step]:
    if isinstance(dialog, Merging) and dialog[:2] == (goal.kind, goal.keys):
        wrong = sorted({*dialog.taken} ^ {*goal.taken})
        return [Use(choosing(crm, dialog, name, name in goal.taken)) for name in wrong]
    return _ask(crm, goal.kind, goal.keys, merging(crm.store, goal.kind, goal.keys))
