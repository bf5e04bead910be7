"""The control in which a field is entered, and the editor that opens in place."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.actions import Crm
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, TAGS
from pixelgym_env.tasks.office.apps.crm.route import Editing
from pixelgym_env.tasks.office.apps.crm.schema import LOOKUPS, MODULES, Spec
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.choices import ON, Checkbox, Select
from pixelgym_env.ui.kit.dates import DateField
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Paragraphs
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.lookups import Chips, Lookup, Option
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_ICONS = {"owner": "user", "company": "building-2", "contact": "contact", "related": "link"}
_ICONS |= {"money": "dollar-sign", "email": "at-sign", "phone": "phone", "web": "globe"}


def control(store: Store, spec: Spec, name: str, text: str, **how: Any) -> Widget:
    """`name` is the control's id, and `how` holds more arguments of a text field."""
    if spec.form == "choice":
        return Select(name, spec.label, _choices(spec), text)
    if spec.form == "check":
        return Checkbox(name, spec.label, bool(text))
    field = Field(name, spec.label, text, icon=_ICONS.get(spec.form, ""), **how)
    field.lines = 3 if spec.form == "long" else 1
    if spec.form == "date":
        style = formats(store)
        return DateField(field, style.date, store.now.date(), style.first_weekday)
    if spec.form in LOOKUPS:
        field.hint = field.hint or "Type to search"
        return Lookup(field, partial(values.options, store, spec.form))
    return field


def _choices(spec: Spec) -> list[str]:
    return [values.NONE] * (not spec.is_required) + [*spec.options]


def tag_chips(name: str, tags: tuple[str, ...], on_change: Any) -> Chips:
    options = [*map(Option, TAGS)]
    return Chips(name, "Tags", lambda: options, tags, on_change, "Add a tag", tone=TAGS.__getitem__)


def complaint(message: str | None) -> Widget | None:
    """What stands under a field that is wrong."""
    if not message:
        return None
    return Row(Icon("circle-alert", "red", 12), Grow(Paragraphs(message, "red", -1)), gap=4)


@dataclass(slots=True)
class _KeepsEditing:
    """A click on the child does not first save the field."""

    child: Widget

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.child.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        self.child.arrange(sketch, rect)
        sketch.controls[-1].keeps_editing = True


def editor_id(field: str) -> str:
    return f"edit {field}"


def editor(crm: Crm, editing: Editing) -> Widget:
    """Enter or a click elsewhere saves, and Escape cancels. A choice is saved as it is made."""
    store, name, record = crm.store, editor_id(editing.field), editing.ref.found(crm.store)
    assert record
    spec, cancel = MODULES[type(record)].specs[editing.field], Go(crm.route.edit(None))
    first = values.typed(store, spec, getattr(record, spec.name))

    def saving(text: str) -> Effect:
        try:
            change = {spec.name: values.parsed(store, spec, text)} if text != first else {}
        except values.Invalid as fault:
            return Go(crm.route.edit(editing._replace(error=str(fault))))
        if (changed := record._replace(**change)) == record:
            return cancel
        wrong = values.conflicts(store, changed, change)
        if wrong and change != {"stage": LOST}:
            return Go(crm.route.edit(editing._replace(error=next(iter(wrong.values())))))
        return crm.saving(Update.of(record, **change))

    save = Given(lambda inputs: saving(inputs.text(name)))
    tools = [Tool("Stop editing", cancel, "x", "Escape", color="muted", small=True)]
    entry: Widget
    if spec.form == "choice":
        entry = Select(name, spec.label, _choices(spec), first, saving)
    elif spec.form == "check":
        entry = Checkbox(name, spec.label, bool(first), lambda on: saving(ON * on))
    elif spec.form == "tags":
        entry = tag_chips(name, record.tags, lambda t: Do(Update.of(record, tags=tuple(sorted(t)))))
    else:
        enter = None if spec.form == "long" else save
        how = {"autofocus": True, "on_enter": enter, "on_escape": cancel, "on_blur": save}
        entry = control(store, spec, name, first, **how)
        tools.insert(0, Tool("Save field", save, "check", color="accent", small=True))
    line = Row(Grow(entry), *map(_KeepsEditing, tools), gap=2)
    return Column(line, complaint(editing.error), gap=2)
