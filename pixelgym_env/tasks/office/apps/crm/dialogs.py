"""The CRM's small dialogs: filters, changes to many records, deleting, and naming a view."""

from collections.abc import Callable, Iterator
from typing import Any

from pixelgym_env.tasks.office.apps.crm import menus, values
from pixelgym_env.tasks.office.apps.crm.actions import Crm
from pixelgym_env.tasks.office.apps.crm.commands import Delete, SaveView, Transfer, Update
from pixelgym_env.tasks.office.apps.crm.entry import complaint, control
from pixelgym_env.tasks.office.apps.crm.listing import Listing, filter_text
from pixelgym_env.tasks.office.apps.crm.merging import merge_dialog
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    Activity,
    Company,
    Deal,
    Filter,
    Ref,
    SavedView,
    linked,
    ordered,
)
from pixelgym_env.tasks.office.apps.crm.route import (
    Changing,
    Deleting,
    Filtering,
    Losing,
    Merging,
    Modal,
    Naming,
)
from pixelgym_env.tasks.office.apps.crm.schema import DEALS, MODULES, Spec
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget

VALUE, TRANSFERS, VIEW_NAME = "new value", "transfers", "view name"
"""The ids of controls."""
_ANY = "Any"
_ONE_BY_ONE = ("name", "first", "last", "address", "tags", "about", "reason", "is_done")


def dialog_for(crm: Crm, modal: Modal) -> Dialog | None:
    """None if the dialog's records have gone."""
    if isinstance(modal, Filtering):
        return _filter(crm, modal)
    if isinstance(modal, Naming):
        return _name(crm, modal)
    kind = Deal if isinstance(modal, Losing) else modal.kind
    if not all(key in crm.store[kind] for key in modal.keys):
        return None
    if isinstance(modal, Merging):
        return merge_dialog(crm, modal)
    if isinstance(modal, Deleting):
        return _delete(crm, modal)
    return _lose(crm, modal) if isinstance(modal, Losing) else _change(crm, modal)


def _dialog(crm: Crm, title: str, verb: str, act: Callable[[Inputs], Effect], *body: Any) -> Dialog:
    cancel, style = Go(crm.route), "danger" if verb == "Delete" else "primary"
    buttons = [Button("Cancel", cancel), Button(verb, Given(act), style)]
    return Dialog(title, Column(*body, gap=8), buttons, cancel, 460)


def _line(label: str, entry: Widget, error: str | None = None) -> Widget:
    message = complaint(error)
    return Column(labelled(label, entry), message and labelled("", message), gap=3)


def _named(crm: Crm, kind: Any, keys: tuple[int, ...]) -> str:
    many = MODULES[kind].counted(len(keys), crm.layout)
    return f'"{crm.store[kind][keys[0]].name}"' if len(keys) == 1 else many


def _tests(kind: Any) -> Iterator[tuple[str, Spec, str]]:
    """The id, the field and the test of each control of the filter dialog."""
    for name in MODULES[kind].filters:
        spec = MODULES[kind].specs[name]._replace(is_required=False)
        for test in ("from", "to") if spec.form in ("money", "count", "date") else ("is",):
            yield f"{name} {test}", spec, test


def filter_texts(store: Store, listing: Listing) -> dict[str, str]:
    """What the filter dialog's controls hold for a list."""
    return {
        name: (value or _ANY) if spec.options else values.typed(store, spec, value)
        for name, spec, test in _tests(listing.kind)
        for value in [listing.value(spec.name, test)]
    }


def _filter(crm: Crm, modal: Filtering) -> Dialog:
    store, listing, errors = crm.store, crm.listing, dict(modal.errors)

    def applying(inputs: Inputs) -> Effect:
        found, wrong = [], {}
        for name, spec, test in _tests(listing.kind):
            try:
                if (text := inputs.text(name).strip()) and (text != _ANY or not spec.options):
                    value = text if spec.options else values.parsed(store, spec, text)
                    found.append(Filter(spec.name, test, value))
            except values.Invalid as fault:
                wrong[spec.name] = str(fault)
        if wrong:
            return crm.ask(Filtering(tuple(wrong.items())))
        return crm.go(listing._replace(filters=ordered(*found)))

    entries: dict[str, list[Widget]] = {}
    texts, specs = filter_texts(store, listing), crm.module.specs
    for name, spec, test in _tests(listing.kind):
        hint = {"is": _ANY, "from": "From", "to": "Up to"}[test]
        label = spec.label + f" {hint.lower()}" * (test != "is")
        if spec.options:
            choices = [_ANY, *menus.filter_choices(store, spec)]
            entry: Widget = Select(name, label, choices, texts[name])
        else:
            entry = control(store, spec._replace(label=label), name, texts[name], hint=hint)
        entries.setdefault(spec.name, []).append(Grow(entry))
    lines = [_line(specs[n].label, Row(*each, gap=8), errors.get(n)) for n, each in entries.items()]
    dialog = _dialog(crm, f"Filter {crm.module.noun(crm.layout, 2)}", "Apply", applying, *lines)
    clear = Button("Clear all", crm.go(listing._replace(filters=())), "flat")
    dialog.buttons = [clear, Grow(), *dialog.buttons]
    return dialog


def _change(crm: Crm, modal: Changing) -> Dialog:
    (kind, keys, field, errors), store = modal, crm.store
    specs = {s.label: s for s in MODULES[kind].specs.values() if s.name not in _ONE_BY_ONE}
    spec, can_transfer = MODULES[kind].specs[field], kind is Company and field == "owner"

    def changing(inputs: Inputs) -> Effect:
        try:
            value = values.parsed(store, spec, inputs.text(VALUE))
        except values.Invalid as fault:
            return crm.ask(modal._replace(errors=((VALUE, str(fault)),)))
        if can_transfer and inputs.checked(TRANSFERS):
            return Do(Transfer(keys, value), crm.route, "Handed over.")
        return crm.saving(Update(kind, keys, ((field, value),)))

    def choosing(label: str) -> Effect:
        return crm.ask(Changing(kind, keys, specs[label].name))

    first = ([values.NONE] * (not spec.is_required) + [*spec.options])[0] if spec.options else ""
    label, related = "New " + spec.label.lower(), f"open {DEALS.noun(crm.layout, 2)}"
    entry = control(store, spec._replace(label=label), VALUE, first, autofocus=True)
    return _dialog(
        crm,
        "Change owner" if field == "owner" else "Update a field",
        "Apply",
        changing,
        Paragraphs(f"This changes {_named(crm, kind, keys)}.", "muted"),
        _line("Field", Select("field", "Field", [*specs], spec.label, choosing)),
        _line("New value", entry, dict(errors).get(VALUE)),
        can_transfer and _line("", Checkbox(TRANSFERS, f"Also their contacts and {related}")),
    )


def _lose(crm: Crm, modal: Losing) -> Dialog:
    def losing(inputs: Inputs) -> Effect:
        if (reason := inputs.text(VALUE)) == values.NONE:
            return crm.ask(modal._replace(errors=((VALUE, "Say why the deal was lost."),)))
        return crm.saving(Update(Deal, modal.keys, (("reason", reason), ("stage", LOST))))

    entry = control(crm.store, DEALS.specs["reason"], VALUE, values.NONE)
    question = Paragraphs(f"Why did we lose {_named(crm, Deal, modal.keys)}?")
    line = _line("Loss reason", entry, dict(modal.errors).get(VALUE))
    return _dialog(crm, "Close as lost", "Mark as lost", losing, question, line)


def _delete(crm: Crm, modal: Deleting) -> Dialog:
    kind, keys, _ = modal
    refs = [] if kind is Activity else [Ref(kind, key) for key in keys]
    count = sum(len(linked(crm.store, ref, Activity)) for ref in refs)
    also = f" This also deletes {MODULES[Activity].counted(count, crm.layout)}." * bool(count)
    text = Paragraphs(f"Delete {_named(crm, kind, keys)}?{also}")
    delete = Do(Delete(kind, keys), crm.route, "Deleted.")
    title = f"Delete {MODULES[kind].noun(crm.layout, len(keys))}"
    return _dialog(crm, title, "Delete", lambda _: delete, text)


def _name(crm: Crm, modal: Naming) -> Dialog:
    view = crm.store[SavedView].get(modal.key)
    kind, filters = view[2:] if view else crm.listing[:2]

    def naming(inputs: Inputs) -> Effect:
        name = " ".join(inputs.text(VIEW_NAME).split())
        command = SaveView(name, kind, filters, view.id if view else 0)
        if fault := command.fault(crm.store):
            return crm.ask(modal._replace(errors=((VIEW_NAME, fault),)))
        return Do(command, crm.route, "View saved.")

    field = Field(VIEW_NAME, "View name", view.name if view else "", autofocus=True)
    kept = "\n".join(filter_text(crm.store, kind, each) for each in filters)
    name = _line("Name", field, dict(modal.errors).get(VIEW_NAME))
    title = "Rename view" if view else "Save as view"
    return _dialog(crm, title, "Save", naming, name, _line("Filters", Paragraphs(kept)))
