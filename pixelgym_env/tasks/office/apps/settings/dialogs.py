"""The dialogs: editing a text, adding a record, removing records, and a network's password."""

from collections.abc import Sequence
from typing import Any

from pixelgym_env.tasks.office.apps.settings.commands import Add, Join, Remove
from pixelgym_env.tasks.office.apps.settings.controls import changing
from pixelgym_env.tasks.office.apps.settings.records import Network
from pixelgym_env.tasks.office.apps.settings.route import Asking, Route
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.apps.settings.table import counted, listing_of
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import ON, Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import Column
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget

ENTRY = "entry"
_MOST_NAMED = 8


def fills(form: Sequence[Setting], values: Sequence[Any]) -> dict[str, str]:
    """What the controls of the dialog for a new record hold, by their ids."""
    pairs = zip(form, values, strict=True)
    return {f"new {s.attribute}": ON * v if isinstance(v, bool) else v for s, v in pairs}


def _framed(
    route: Route,
    title: str,
    body: Sequence[Widget],
    verb: str,
    effect: Effect,
    style: str = "primary",
) -> Dialog:
    cancel = Go(route.plain)
    buttons = Button("Cancel", cancel), Button(verb, effect, style)
    return Dialog(title, Column(*body, gap=8), buttons, cancel)


def _edit(store: Store, route: Route, asking: Asking) -> Dialog:
    setting, key = asking.setting, route.place.key
    assert setting

    def saved(inputs: Inputs) -> Effect:
        return Several(changing(setting, key, inputs.text(ENTRY).strip()), Go(route.plain))

    field = Field(ENTRY, setting.label, setting.read(store, key), autofocus=True)
    return _framed(route, setting.label, [Text(setting.hint, "muted"), field], "Save", Given(saved))


def _add(store: Store, route: Route, asking: Asking) -> Dialog:
    listing = listing_of(route.place.page)
    form = {f"new {each.attribute}": each for each in listing.form}

    def line(name: str, setting: Setting) -> Widget:
        label, labels = setting.label, [*setting.choices]
        if setting.control == "switch":
            return labelled("", Checkbox(name, label))
        field = Field(name, label, hint=setting.hint, autofocus=setting is listing.form[0])
        return labelled(label, Select(name, label, labels, labels[0]) if labels else field, 96)

    def added(inputs: Inputs) -> Effect:
        values = tuple(
            inputs.checked(name) if each.control == "switch" else inputs.text(name).strip()
            for name, each in form.items()
        )
        return Do(Add(route.place.page, values), route.filtering(""), f"Added {values[0]}.")

    lines = [line(*each) for each in form.items()]
    return _framed(route, f"Add {listing.noun}", lines, "Add", Given(added))


def _remove(store: Store, route: Route, asking: Asking) -> Dialog:
    listing, keys = listing_of(route.place.page), asking.keys
    names = [store[listing.kind][key].name for key in keys[:_MOST_NAMED]]
    more = f" and {len(keys) - len(names):,} more" * (len(keys) > len(names))
    what = counted(len(keys), listing.noun)
    body = [Paragraphs(f"{', '.join(names)}{more} will be taken off this computer.")]
    effect = Do(Remove(listing.kind, keys), route.to(route.place), f"Removed {what}.")
    return _framed(route, f"{listing.removal} {what}?", body, listing.removal, effect, "danger")


def _join(store: Store, route: Route, asking: Asking) -> Dialog:
    network = store[Network][asking.keys[0]]

    def joined(inputs: Inputs) -> Effect:
        command = Join(network.id, inputs.text(ENTRY).strip())
        return Do(command, route.plain, f"Connected to {network.name}.")

    body = Text("This network needs a password.", "muted"), Field(ENTRY, "Password", autofocus=True)
    return _framed(route, f"Connect to {network.name}", body, "Connect", Given(joined))


def dialog(store: Store, route: Route) -> Dialog | None:
    makers = {"edit": _edit, "add": _add, "remove": _remove, "join": _join}
    return makers[route.asking.what](store, route, route.asking) if route.asking else None
