"""The form in which a whole record is made or edited: a page of its own, or a dialog."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.apps.crm import menus, values
from pixelgym_env.tasks.office.apps.crm.actions import Crm
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.entry import complaint, control, tag_chips
from pixelgym_env.tasks.office.apps.crm.route import Form
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, PANEL, SIDEBAR, Spec
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import DIVIDER, Effect, Focus, Given, Go, Inputs, Item, Several
from pixelgym_env.ui.kit.labels import Icon, Rule, Text, sized
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.kit.trees import Node, Tree
from pixelgym_env.ui.page import Rect

_GAP, _WIDEST, _LABEL, _ABOVE = 8, 820, 116, 21


def form_id(field: str) -> str:
    return f"form {field}"


@dataclass(slots=True)
class _Lines:
    """A form's lines, which scroll, and go to the line that `jump` names whenever it changes."""

    id: str
    lines: Sequence[tuple[Sequence[str], Widget]]
    """Each line has the names of its section or its fields."""
    jump: tuple[str, int]
    pad: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 300

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        w, y, places = min(rect.w - BAR - 2 * self.pad, _WIDEST), _GAP, []
        follow = None
        for names, line in self.lines:
            places.append(Rect(self.pad, y, w, line.measure(sketch, w)[1]))
            if self.jump[0] in names:
                follow = self.jump, Rect(0, y - _GAP, 1, rect.h - 1)
            y += places[-1].h + _GAP
        region = scroller(sketch, self.id, rect, (w, y), follow)
        before, top = sketch.narrow(region.view), rect.y - region.offset[1]
        sketch.around += (self.id,)
        for (_, line), (x, y, w, h) in zip(self.lines, places, strict=True):
            line.arrange(sketch, Rect(rect.x + x, top + y, w, h))
        sketch.clip, sketch.around = before, region.outer


@dataclass(slots=True)
class _Field:
    """A control with its label above or beside it, and any message under it."""

    spec: Spec
    entry: Widget
    error: Widget | None
    is_beside: bool

    def _heights(self, sketch: Sketch, room: int) -> tuple[int, int]:
        room -= _LABEL * self.is_beside
        is_tall = self.spec.form in ("long", "tags")
        entry = self.entry.measure(sketch, room)[1] if is_tall else sketch.look.control
        return entry, self.error.measure(sketch, room)[1] + 3 if self.error else 0

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sum(self._heights(sketch, room)) + _ABOVE * (not self.is_beside)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, _), (entry, error), spec = rect, self._heights(sketch, rect.w), self.spec
        face, h = sized(sketch, -1), sketch.look.control if self.is_beside else _ABOVE - 3
        if spec.form != "check":
            used = sketch.text((x, y, w, h), spec.label, face, "red" if error else "muted")
            sketch.text((x + used + 2, y, 12, h), "*" * spec.is_required, face, "red")
        x, y, w = (x + _LABEL, y, w - _LABEL) if self.is_beside else (x, y + _ABOVE, w)
        self.entry.arrange(sketch, Rect(x, y, w, entry))
        if self.error:
            self.error.arrange(sketch, Rect(x, y + entry + 3, w, error - 3))


class RecordForm:
    def __init__(self, crm: Crm, form: Form) -> None:
        self.crm, self.form, self.module = crm, form, MODULES[type(form.record)]
        record, noun = form.record, crm.noun(self.module.kind)
        self.title = f"Edit {noun}" if record.id else f"New {noun}"
        self.cancel, self.save = Go(crm.route.filling(None)), Given(self._saving)
        self.first = {
            name: values.typed(crm.store, spec, getattr(record, name))
            for name, spec in self.module.specs.items()
            if name != "tags"
        }

    def with_tags(self, tags: tuple[str, ...]) -> Effect:
        return Go(self.crm.route._replace(form=self.form._replace(tags=tuple(sorted(tags)))))

    def _jumping(self, name: str, form: Form) -> Effect:
        return Go(self.crm.route._replace(form=form._replace(jump=(name, form.jump[1] + 1))))

    def _saving(self, inputs: Inputs) -> Effect:
        """Only what the user has changed is saved."""
        store, start, specs = self.crm.store, self.form.record, self.module.specs
        entered: dict[str, Any] = {"tags": self.form.tags} if "tags" in specs else {}
        wrong: Mapping[str, str] = {}
        for name, first in self.first.items():
            try:
                if (text := inputs.text(form_id(name))) != first or not start.id:
                    entered[name] = values.parsed(store, specs[name], text)
            except values.Invalid as fault:
                wrong = {**wrong, name: str(fault)}
        changed = {n: v for n, v in entered.items() if v != getattr(start, n) or not start.id}
        record = (store[type(start)].get(start.id) or type(start)(0))._replace(**changed)
        if wrong := {**values.conflicts(store, record, changed), **wrong}:
            errors = tuple((name, wrong[name]) for name in specs if name in wrong)
            jump = self._jumping(errors[0][0], self.form._replace(errors=errors))
            return Several(jump, Focus(form_id(errors[0][0])))
        if not start.id:
            return self.crm.creating(record)
        return self.crm.saving(Update.of(record, **changed)) if changed else self.cancel

    def _field(self, spec: Spec) -> Widget:
        name, is_first = form_id(spec.name), spec.name == next(iter(self.first))
        if spec.form == "tags":
            entry: Widget = tag_chips(name, self.form.tags, self.with_tags)
        else:
            how = {"autofocus": is_first, "on_enter": None if spec.form == "long" else self.save}
            entry = control(self.crm.store, spec, name, self.first[spec.name], **how)
        error = complaint(dict(self.form.errors).get(spec.name))
        return _Field(spec, entry, error, self.crm.layout not in (SIDEBAR, PANEL))

    def _body(self, pad: int) -> Widget:
        lines: list[tuple[Sequence[str], Widget]] = []
        across = 2 if self.crm.layout in (SIDEBAR, PANEL) else 1
        for title, specs in self.module.sections.items():
            heading = Column(Text(title, "accent", bold=True), Rule(), gap=4, pad=(0, 3))
            lines.append(([title], heading))
            short = [each for each in specs if each.form != "long"]
            for at in range(0, len(short), across):
                pair = short[at : at + across]
                cells = [Grow(self._field(each)) for each in pair] + [Grow()] * (across - len(pair))
                lines.append(([each.name for each in pair], Row(*cells, gap=16, stretch=True)))
            lines += [([each.name], self._field(each)) for each in specs if each.form == "long"]
        names = ", ".join(self.module.specs[name].label for name, _ in self.form.errors)
        notice = Icon("triangle-alert", "red"), Grow(Text(f"Not saved. Check: {names}", "red"))
        banner = bool(names) and Row(*notice, gap=8, pad=(12, 6), fill="red-soft")
        name = f"form of {self.module.noun()} {self.form.record.id}"
        return Column(banner, Grow(_Lines(name, lines, self.form.jump, pad)))

    def dialog(self) -> Dialog:
        save = Button("Save", self.save, "primary", tip="Ctrl+S")
        note, cancel = Text("* Required", "muted", -1), Button("Cancel", self.cancel)
        buttons: list[Widget] = [note, Grow(), cancel, save]
        keys = {"Ctrl+S": self.save, "Ctrl+Enter": self.save}
        width = 620 if self.crm.layout == PANEL else 520
        return Dialog(self.title, self._body(0), buttons, self.cancel, width, 560, keys)

    def page(self) -> Page:
        crm, form, wrong = self.crm, self.form, dict(self.form.errors)
        nodes = [Node("Sections")]
        for title, specs in self.module.sections.items():
            count = sum(each.name in wrong for each in specs)
            icon, tone = ("circle-alert", "red") if count else ("list", "muted")
            jump = self._jumping(title, form)
            nodes.append(Node(title, jump, icon, is_current=form.jump[0] == title, tone=tone))
        head = Row(
            Icon(self.module.icon, self.module.tone, 20),
            Text(self.title, larger=3, bold=True),
            Grow(Text(form.record.name * bool(form.record.id), "muted")),
            Text("* Required", "muted", -1),
            Button("Cancel", self.cancel),
            Button("Save", self.save, "primary", "check", "Ctrl+S"),
            gap=8,
            pad=(14, 8),
            fill="panel",
            edge="bottom",
        )
        side = Sized(Column(Grow(Tree("sections", nodes)), fill="panel", edge="right"), 176)
        body = Column(head, Grow(Row(side, Grow(self._body(18)), stretch=True)))
        file = [
            Item("Save", self.save, "check", "Ctrl+S"),
            DIVIDER,
            Item("Cancel", self.cancel, "x"),
        ]
        keys = {"Escape": self.cancel, "Ctrl+Enter": self.save}
        return Page(self.title, body, {"File": file, "Edit": menus.history(crm)}, keys)
