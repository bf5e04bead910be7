"""The small widgets of a record's page."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, later, writing_to
from pixelgym_env.tasks.office.apps.crm.commands import Update
from pixelgym_env.tasks.office.apps.crm.entry import editor
from pixelgym_env.tasks.office.apps.crm.records import STAGES, TAGS, TONES, Deal, Ref
from pixelgym_env.tasks.office.apps.crm.schema import MODULES, Spec
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Clip, Copy, Effect, Item
from pixelgym_env.ui.kit.labels import Chip, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import Flow
from pixelgym_env.ui.kit.look import Look
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_LABEL, _HEADING = 96, 34


def value_widget(crm: Crm, spec: Spec, record: Record) -> tuple[Widget, Effect | None]:
    """A field's value as a page shows it, and what a click on it does."""
    value = getattr(record, spec.name)
    if not (text := values.shown(crm.store, spec, value)):
        return Text("No" if spec.form == "check" else "\N{EM DASH}", "faint"), None
    if spec.form == "tags":
        return Flow(*(Chip(each, TAGS[each]) for each in value), gap=3), None
    if spec.options and text in TONES:
        return Chip(text, TONES[text]), None
    press = later(writing_to, [record]) if spec.form == "email" else None
    if spec.form in ("company", "contact", "related"):
        press = later(crm.follow, values.target(spec, value))
    return Paragraphs(text, "accent" if press else "ink"), press


class Details:
    """A record's fields in sections. A pencil or a double click edits one in place."""

    def __init__(self, crm: Crm, record: Record) -> None:
        self.crm, self.ref, self.record = crm, Ref.of(record), record
        self.sections, editing = MODULES[self.ref.kind].sections, crm.route.editing
        self.edited = editing.field if editing and not editing.is_in_list else ""
        self.shown = {
            name: value_widget(crm, spec, record)
            for name, spec in MODULES[self.ref.kind].specs.items()
        }
        if editing and self.edited:
            self.shown[self.edited] = editor(crm, editing), None
        self._sizes: dict[tuple[Look, int], dict[str, tuple[int, int]]] = {}

    def _measured(self, sketch: Sketch, room: int) -> dict[str, tuple[int, int]]:
        """A page may be laid out again, and the size of an editor may follow what it holds."""
        if (key := (sketch.look, room)) not in self._sizes or self.edited:
            self._sizes[key] = {
                name: widget.measure(sketch, room - _LABEL - 22 * (name != self.edited))
                for name, (widget, _) in self.shown.items()
            }
        return self._sizes[key]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        heights = (max(h + 8, sketch.look.row) for _, h in self._measured(sketch, room).values())
        return room, sum(heights) + _HEADING * len(self.sections)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, _), sizes, line = rect, self._measured(sketch, rect.w), sketch.look.row
        small, bold, before = sized(sketch, -1), sized(sketch, 0, True), sketch.subject
        for title, specs in self.sections.items():
            sketch.text((x, y + 8, w, _HEADING - 8), title, bold)
            y += _HEADING
            for spec in specs:
                (widget, press), (width, height) = self.shown[spec.name], sizes[spec.name]
                h = max(height + 8, line)
                sketch.box((x, y, w, 1), "line")
                sketch.text((x, y, _LABEL - 6, line), spec.label, small, "muted")
                place = Rect(x + _LABEL, y + (h - height + 1) // 2, w - _LABEL, height)
                if spec.name == self.edited:
                    widget.arrange(sketch, place)
                else:
                    sketch.about((self.ref, spec.name))
                    widget.arrange(sketch, place._replace(w=place.w - 22))
                    sketch.subject = before
                    self._add_controls(
                        sketch, spec, Rect(x, y, w, h), place._replace(w=width), press
                    )
                y += h

    def _add_controls(
        self, sketch: Sketch, spec: Spec, row: Rect, value: Rect, press: Effect | None
    ) -> None:
        crm, start = self.crm, later(self.crm.start, self.ref, spec.name)
        text = values.shown(crm.store, spec, getattr(self.record, spec.name))

        def menu() -> list[Item]:
            return [Item("Edit", start, "pencil"), Item("Copy", Copy(Clip(text)), "copy")]

        sketch.add(Control(row, "listitem", spec.label, double=start, menu=menu))
        if press:
            sketch.add(Control(value, "link", text, press, tints=True))
        tool = Tool(f"Edit {spec.label.lower()}", start, "pencil", color="faint", small=True)
        tool.arrange(sketch, Rect(row.right - 20, row.y + sketch.look.row // 2 - 10, 20, 20))


@dataclass(slots=True)
class StagePath:
    """A deal's stages from left to right. A click moves the deal."""

    crm: Crm
    deal: Deal

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 26

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), deal, stages = rect, self.deal, [*STAGES]
        now, face = stages.index(deal.stage), sized(sketch, -2 if w < 460 else -1)
        widths = [face.width(stage) for stage in stages]
        spare = (w + 2 - sum(widths)) // len(stages)
        for at, (stage, width) in enumerate(zip(stages, widths, strict=True)):
            fill, ink = ("selected", "accent") if at < min(now, 4) else ("bar", "muted")
            if at == now:
                fill, ink = "accent" if deal.is_open else STAGES[stage], "on-accent"
            step = Rect(x, y, width + spare - 2, h)
            sketch.box(step, fill, None, sketch.look.radius)
            sketch.text(step, stage, face, ink, "center")
            move = None if at == now else later(self.crm.saving, Update.of(deal, stage=stage))
            sketch.add(Control(step, "button", stage, move, tip=f"Move to {stage}", tints=True))
            x += width + spare


@dataclass(slots=True)
class Line:
    """A row of a related list: a name over a detail, with a figure over a chip at the right."""

    subject: Hashable
    icon: str
    name: str
    detail: str
    press: Effect
    figure: str = ""
    chip: str = ""
    menu: Sequence[Item] = ()

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 42

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), before, small = rect, sketch.subject, sized(sketch, -1)
        sketch.add(Control(rect, "link", self.name, self.press, menu=self.menu, tints=True))
        sketch.box((x, y, w, 1), "line")
        sketch.icon((x + 2, y, 20, h), self.icon, "muted")
        sketch.about(self.subject)
        used = sketch.text((x, y + 3, w - 4, 19), self.figure, None, "ink", "right")
        sketch.text((x + 30, y + 3, w - 42 - used, 19), self.name, None, "accent")
        chip = Chip(self.chip, TONES.get(self.chip, "blue"))
        used = chip.measure(sketch, w)[0] if self.chip else 0
        sketch.text((x + 30, y + 22, w - 42 - used, 17), self.detail, small, "muted")
        if used:
            chip.arrange(sketch, Rect(x + w - 4 - used, y + 22, used, 17))
        sketch.subject = before
