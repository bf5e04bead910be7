"""The dialog that merges two records, in which the user chooses each value that survives."""

from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, merging
from pixelgym_env.tasks.office.apps.crm.commands import Merge, differences
from pixelgym_env.tasks.office.apps.crm.entry import complaint, control
from pixelgym_env.tasks.office.apps.crm.records import Ref
from pixelgym_env.tasks.office.apps.crm.route import Merging
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, Spec
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_OTHER, _LABEL = "duplicate", 92


@dataclass(frozen=True)
class Compared:
    """The subject of the names and dates at the head of the dialog."""

    kind: Any
    keys: tuple[int, ...]


@dataclass(slots=True)
class _Choice:
    """One of a field's two values, with a radio button."""

    name: str
    text: Paragraphs
    is_on: bool
    press: Effect

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self.text.measure(sketch, room - 30)[1] + 8

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), on = rect, self.is_on
        if on:
            sketch.box(rect, "selected", None, sketch.look.radius)
        sketch.box(
            (x + 6, y + 6, 14, 14), "accent" if on else "surface", None if on else "faint", 7
        )
        if on:
            sketch.box((x + 10, y + 10, 6, 6), "on-accent", None, 3)
        self.text.arrange(sketch, Rect(x + 26, y + 4, w - 30, h - 8))
        sketch.add(Control(rect, "radio", self.name, self.press, tints=True))


def choosing(crm: Crm, modal: Merging, field: str, is_second: bool) -> Effect:
    first, second = (crm.store[modal.kind][key] for key in modal.keys)
    names = differences(first, second)
    taken = [name for name in names if (is_second if name == field else name in modal.taken)]
    return crm.ask(modal._replace(taken=tuple(taken)))


def _find_other(crm: Crm, modal: Merging) -> Dialog:
    store, (kind, keys, *_), cancel = crm.store, modal, Go(crm.route)
    spec = Spec(_OTHER, "Duplicate", "contact" if kind is Contact else "company", True)

    def comparing(inputs: Inputs) -> Effect:
        try:
            if (other := values.parsed(store, spec, inputs.text(_OTHER))) in keys:
                raise values.Invalid("That is the same record. Pick its duplicate.")
        except values.Invalid as fault:
            return crm.ask(modal._replace(errors=((_OTHER, str(fault)),)))
        return crm.ask(merging(store, kind, tuple(sorted((*keys, other)))))

    question = Paragraphs(f'Which record is a duplicate of "{store[kind][keys[0]].name}"?')
    entry = control(store, spec, _OTHER, "", autofocus=True)
    body = Column(question, entry, complaint(dict(modal.errors).get(_OTHER)), gap=8)
    buttons = [Button("Cancel", cancel), Button("Compare", Given(comparing), "primary")]
    return Dialog("Find the duplicate", body, buttons, cancel, 480)


def merge_dialog(crm: Crm, modal: Merging) -> Dialog:
    if len(modal.keys) == 1:
        return _find_other(crm, modal)
    store, module, cancel = crm.store, MODULES[modal.kind], Go(crm.route)
    pair = first, second = [store[modal.kind][key] for key in modal.keys]
    names = differences(first, second)

    def line(label: str, *cells: Widget) -> Widget:
        start = Column(Sized(Text(label, "muted", -1), _LABEL, 26))
        return Row(start, *map(Grow, cells), gap=6, pad=(0, 2), edge="top", stretch=True)

    def head(record: Record) -> Widget:
        every = crm.ask(modal._replace(taken=tuple(names) if record is second else ()))
        added = Text(f"Added {formats(store).date(record.created)}", "muted", -1)
        under = Row(added, Button("Use all", every, "link"), gap=8)
        column = Column(Text(record.name, bold=True), under, pad=(6, 3))
        return About(column, Compared(modal.kind, modal.keys))

    def choice(name: str, record: Record) -> Widget:
        spec, is_second = module.specs[name], record is second
        text = values.shown(store, spec, getattr(record, name))
        shown = Paragraphs(text) if text else Paragraphs("No" if spec.form == "check" else "Empty")
        label = f"{spec.label} of the {'second' if is_second else 'first'}"
        press = choosing(crm, modal, name, is_second)
        made = _Choice(label, shown, (name in modal.taken) == is_second, press)
        return About(made, (Ref.of(record), name))

    lines = [line(module.specs[n].label, *(choice(n, each) for each in pair)) for n in names]
    follow = "Tags, deals" if modal.kind is Contact else "Contacts, deals"
    note = f"Choose the value to keep wherever they differ. {follow} and activities of both stay."
    body = Column(Paragraphs(note, "muted"), Sized(None, 0, 8), line("", *map(head, pair)), *lines)
    command = Merge(modal.kind, modal.keys, tuple(n for n in names if n in modal.taken))
    shown = crm.route.following(Ref.of(first))
    merge = Do(command, shown._replace(trail=shown.trail[-1:]), "Records merged.")
    buttons = [Button("Cancel", cancel), Button("Merge", merge, "primary", "merge")]
    return Dialog(f"Merge {module.noun(crm.layout, 2)}", body, buttons, cancel, 760)
