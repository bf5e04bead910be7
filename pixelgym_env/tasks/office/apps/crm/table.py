"""The list of records: a table whose names are links, and whose cells can be edited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pixelgym_env.tasks.office.apps.crm import menus, values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, later
from pixelgym_env.tasks.office.apps.crm.entry import editor
from pixelgym_env.tasks.office.apps.crm.listing import Order
from pixelgym_env.tasks.office.apps.crm.records import TONES, TYPE_ICONS, Activity, Ref
from pixelgym_env.tasks.office.apps.crm.route import LIST
from pixelgym_env.tasks.office.apps.crm.schema import PANEL, RAIL, Spec
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import Effect, Go
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import Avatar, Chip
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_MARK = 26
_LEAST_EDITOR = 250


@dataclass(slots=True)
class _Name:
    """A record's name, after its initials if there is no icon."""

    text: str
    icon: str
    tone: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.row

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        if self.icon:
            sketch.icon((x, y, 20, h), self.icon, self.tone, 14)
        else:
            Avatar(self.text, 22).arrange(sketch, Rect(x, y, 22, h))
        sketch.text((x + _MARK, y, w - _MARK, h), self.text, None, "accent")


@dataclass(slots=True)
class _Records:
    """What depends on the route lies over the table, so that its rows keep their layout."""

    crm: Crm
    table: Table
    fields: Sequence[str]

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.table.measure(sketch, room)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        first, crm, table = len(sketch.controls), self.crm, self.table
        table.arrange(sketch, rect)
        added, region = sketch.controls[first:], sketch.scrollers[f"{LIST} {table.content}"]
        heads = [each.rect for each in added if each.role == "columnheader"]
        rows = {each.widget: each for each in added if each.role == "row"}
        before = sketch.narrow(region.view)
        sketch.around += (region.id,)
        left, room, font = heads[0].x + 6 + _MARK, heads[0].w - 12 - _MARK, sketch.look.body
        for key, row in rows.items():
            row.on_click, row.double = partial(self._clicked, heads, key, row.on_click), None
            link = Rect(left, row.rect.center.y - 9, fit(font, row.name, room)[1] or 20, 18)
            sketch.add(Control(link, "link", row.name, later(crm.open, key)))
        editing, cursor = crm.route.editing, crm.route.selection.cursor
        if editing and editing.is_in_list and editing.field in self.fields:
            if edited := rows.get(editing.ref.id):
                cell = heads[self.fields.index(editing.field)]
                self._draw_editor(sketch, editor(crm, editing), cell, edited.rect, region.view)
        elif cursor in rows and crm.keys == (cursor,) and not crm.opened:
            self._draw_pencils(sketch, heads, rows[cursor])
        sketch.clip, sketch.around = before, region.outer

    def _clicked(self, heads: list[Rect], key: int, usual: object, click: Clicked) -> Effect | None:
        """A double click opens the record by its name, and edits any other cell."""
        assert callable(usual)
        at = sum(each.x <= click.at.x for each in heads) - 1
        if click.count == 1 or click.is_right:
            effect: Effect | None = usual(click)
            return effect
        if at < 1:
            return self.crm.open(key)
        crm = self.crm
        selected = Crm(crm.store, crm.route.selecting(Selection.of([key])), crm.context)
        return selected.start(Ref(crm.listing.kind, key), self.fields[at], True)

    def _draw_pencils(self, sketch: Sketch, heads: list[Rect], row: Control) -> None:
        """A pencil stands in each cell of the one selected row in which its text leaves room."""
        ref, font, y = Ref(self.crm.listing.kind, row.widget), sketch.look.body, row.rect.center.y
        cells = self.table.cells(row.widget)
        for head, field, column, cell in zip(
            heads, self.fields, self.table.columns, cells, strict=True
        ):
            text = font.width(cell) if isinstance(cell, str) else cell.measure(sketch, head.w)[0]
            if text + 26 <= head.w:
                x = head.x if column.align == "right" else head.right - 20
                start, name = later(self.crm.start, ref, field, True), column.title.lower()
                tool = Tool(f"Edit {name}", start, "pencil", color="muted", small=True)
                tool.arrange(sketch, Rect(x, y - 10, 20, 20))

    def _draw_editor(
        self, sketch: Sketch, inner: Widget, cell: Rect, row: Rect, view: Rect
    ) -> None:
        w = min(max(cell.w, _LEAST_EDITOR), view.w)
        h = inner.measure(sketch, w - 8)[1] + 8
        x, y = max(min(cell.x, view.right - w), view.x), min(row.y - 4, view.bottom - h)
        box = Rect(x, max(y, view.y), w, h)
        # What lies under the editor is left out, so that no half of a word shows beside it.
        sketch.marks[:] = [
            mark
            for mark in sketch.marks
            if mark[3] - mark[1] > 24
            or mark[2] - mark[0] > view.w - 20
            or not box.meets(Rect(mark[0], mark[1] + 3, mark[2] - mark[0], mark[3] - mark[1] - 6))
        ]
        sketch.shadow(box)
        sketch.box(box, "popup", "accent", sketch.look.radius)
        sketch.add(Control(box, "region", "Editor", on_click=lambda _: None, keeps_editing=True))
        inner.arrange(sketch, box.inset(4))


def records_table(crm: Crm, width: int) -> Widget:
    """`width` is about how wide the table will be."""
    store, route, module, layout = crm.store, crm.route, crm.module, crm.layout
    table, shown = store[module.kind], menus.columns(crm, width)
    specs = [module.specs[name] for name in shown]

    def heading(spec: Spec) -> Heading:
        by, is_falling = route.order
        sort = later(crm.sort, Order(spec.name, spec.name == by and not is_falling))
        sign = (-1 if is_falling else 1) * (spec.name == by)
        align = "right" if spec.form in ("money", "count") else "left"
        grows = spec.form in ("text", "email", "web", "company", "related", "contact", "owner")
        made = Heading(spec.label, spec.width, grows, align, sort, sign)
        if spec.name not in module.filters or spec.form not in ("choice", "owner", "tags"):
            return made
        is_on = crm.listing.value(spec.name) is not None
        return made._replace(filter=partial(menus.filter_menu, crm, spec), is_filtered=is_on)

    def cells(key: int) -> Sequence[str | Widget]:
        record = table[key]
        icon, tone = "" if module.kind is Contact and layout == PANEL else module.icon, module.tone
        if module.kind is Activity:
            icon, tone = TYPE_ICONS[record.type], TONES[record.type]
        made: list[str | Widget] = [_Name(record.name, icon, tone)]
        for spec in specs:
            text = values.shown(store, spec, getattr(record, spec.name))
            made.append(Chip(text, TONES[text]) if spec.options and text in TONES else text)
        return made

    name = Spec("name", "Subject" if module.kind is Activity else "Name")
    rows = Table(
        LIST,
        crm.listed.keys,
        route.selection,
        lambda selection: Go(route.selecting(selection)),
        lambda key: table[key].name,
        kind=crm.listing,
        content=f"{module.noun()} {crm.listing[1:]} {route.order}",
        on_open=crm.open,
        menu=partial(menus.record_menu, crm),
        blank_menu=partial(menus.list_menu, crm),
        carries=lambda keys: menus.Dragged(module.kind, keys),
        type_ahead=True,
        empty=f"No {module.noun(layout, 2)} match",
        columns=[heading(name._replace(width=menus.name_width(crm))), *map(heading, specs)],
        cells=cells,
        height={PANEL: 31, RAIL: 25}.get(layout, 0),
    )
    if crm.opened:
        rows = replace(rows, on_pick=crm.open)
    return _Records(crm, rows, ("name", *shown))
