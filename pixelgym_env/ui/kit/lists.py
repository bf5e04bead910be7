"""Lists, grids of tiles and tables. Only the rows that show are laid out."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, NamedTuple

from pixelgym_env.actions import Point
from pixelgym_env.ui.kit.choices import draw_check
from pixelgym_env.ui.kit.controls import Clicked, Control, Scroller, typed_ahead
from pixelgym_env.ui.kit.effects import Effect, Given, Items, Popup, Remember
from pixelgym_env.ui.kit.labels import Text, sized
from pixelgym_env.ui.kit.look import Look
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

CHECK_WIDTH = 28


@dataclass(slots=True)
class Rows:
    """What a list and a table share: their rows, and how rows are selected, opened and dragged.

    A row's subject, for facts, is `(kind, key)`.
    """

    id: str
    keys: Keys
    selection: Selection
    on_select: Callable[[Selection], Effect]
    name: Callable[[int], str]
    """A row's name as a control."""
    _: KW_ONLY
    kind: Hashable = None
    content: str = ""
    """Names what is listed, such as a folder. Each content has a scroll offset of its own."""
    on_pick: Callable[[int], Effect] | None = None
    """What a plain click or an arrow does, in place of selecting the row."""
    on_open: Callable[[int], Effect | None] | None = None
    """What a double click or Enter does."""
    menu: Items = ()
    """The context menu of the selected rows. A right click on any other row first selects it."""
    blank_menu: Items = ()
    carries: Callable[[tuple[int, ...]], object] | None = None
    """What a drag of these rows drops."""
    accepts: Callable[[int | None, Any], Effect | None] | None = None
    """What a drop does on a row, or on the blank part of the list."""
    checkboxes: bool = True
    type_ahead: bool = False
    """Whether typing goes to the next row whose name starts so."""
    empty: str = "Nothing here"

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 120

    def picking(self, key: int) -> Effect:
        return self.on_pick(key) if self.on_pick else self.on_select(Selection.of([key]))

    def _place_rows(
        self,
        sketch: Sketch,
        rect: Rect,
        cell: tuple[int, int],
        across: int,
        draw: Callable[[int, Rect], None],
        area: Rect | None = None,
    ) -> Scroller:
        keys, (w, h), cursor = self.keys, cell, self.selection.cursor

        def spot(key: object) -> Rect | None:
            if not isinstance(key, int) or key not in keys.places:
                return None
            row, column = divmod(keys.places[key], across)
            return Rect(column * w, row * h, w, h)

        def find(subject: Hashable) -> Rect | None:
            return spot(subject[1]) if type(subject) is tuple and subject[0] == self.kind else None

        follow = (cursor, at) if (at := spot(cursor)) else None
        size = w * across, -(-len(keys) // across) * h
        region = scroller(sketch, f"{self.id} {self.content}", rect, size, follow, find, area)
        view, (left, top) = region.view, region.offset

        def lasso(start: Point, end: Point) -> Effect:
            x, y = min(start.x, end.x) - view.x + left, min(start.y, end.y) - view.y + top
            band = Rect(x, y, abs(start.x - end.x) + 1, abs(start.y - end.y) + 1)
            near = keys[max(y, 0) // h * across : (band.bottom // h + 1) * across]
            return self.on_select(Selection.of(k for k in near if band.meets(spot(k) or band)))

        whole = Control(view, "list", self.id, None, self.id, True, widget=(self, region))
        whole.on_click, whole.menu = lambda _: self.on_select(Selection()), self.blank_menu
        whole.on_key = partial(self._pressed, across, max(view.h // h - 1, 1))
        whole.on_drag, whole.accepts = lasso, self.accepts and partial(self.accepts, None)
        whole.on_letters = self._typed if self.type_ahead else None
        sketch.add(whole)
        if not keys:
            sketch.text((view.x + 8, view.y, view.w - 16, 90), self.empty, None, "muted", "center")
        before, subject = sketch.narrow(view), sketch.subject
        sketch.around += (region.id,)
        first = top // h * across
        for place, key in enumerate(keys[first : ((top + view.h - 1) // h + 1) * across], first):
            row = Rect(view.x - left + place % across * w, view.y - top + place // across * h, w, h)
            sketch.about((self.kind, key))
            sketch.add(self._row_control(key, row))
            draw(key, row)
        sketch.clip, sketch.around, sketch.subject = before, region.outer, subject
        return region

    def _row_control(self, key: int, rect: Rect) -> Control:
        control = Control(rect, "row", self.name(key), tints=True, widget=key)
        control.on_click = partial(self._clicked, key)
        control.menu = self.menu
        if on_open := self.on_open:
            control.double = Given(lambda _: on_open(key))
        if self.carries:
            control.carries = partial(self._load, key)
        if self.accepts:
            control.accepts = partial(self.accepts, key)
        return control

    def _load(self, key: int) -> object:
        dragged = self.selection.among(self.keys) if key in self.selection.keys else (key,)
        return self.carries and self.carries(dragged)

    def _draw_checkbox(self, sketch: Sketch, key: int, rect: Rect) -> None:
        x, y, _, h = rect
        draw_check(sketch, x + 8, y + h // 2 - 7, "check" * (key in self.selection.keys))
        toggle = Given(lambda _: self.on_select(self.selection.toggling(key)))
        box = Rect(x + 4, y + h // 2 - 11, 22, 22)
        sketch.add(Control(box, "checkbox", f"Select {self.name(key)}", toggle, widget=key))

    def _clicked(self, key: int, click: Clicked) -> Effect | None:
        if click.is_right:
            return None if key in self.selection.keys else self.on_select(Selection.of([key]))
        if click.shift:
            return self.on_select(self.selection.extending(self.keys, key))
        return self.on_select(self.selection.toggling(key)) if click.ctrl else self.picking(key)

    def _typed(self, letters: str) -> Effect | None:
        keys, cursor = self.keys, self.selection.cursor
        at = -1 if cursor is None else keys.places.get(cursor, -1)
        found = typed_ahead([*map(self.name, keys)], at, letters)
        return None if found is None else self.picking(keys[found])

    def _pressed(self, across: int, page: int, key: str) -> Effect | None:
        keys, selection, cursor = self.keys, self.selection, self.selection.cursor
        at = -1 if cursor is None else keys.places.get(cursor, -1)
        if not keys:
            return None
        if key == "Ctrl+A":
            return self.on_select(selection._replace(keys=frozenset(keys)))
        if key == "Escape" and selection.keys:
            return self.on_select(Selection())
        if key == "Enter" and at >= 0:
            return (self.on_open or self.picking)(keys[at])
        if at >= 0 and (key == "Ctrl+ " or (key == " " and keys[at] not in selection.keys)):
            return self.on_select(selection.toggling(keys[at]))
        moves = {"ArrowUp": -across, "ArrowDown": across, "Home": -len(keys), "End": len(keys)}
        moves |= {"PageUp": -page * across, "PageDown": page * across}
        moves |= {"ArrowLeft": -1, "ArrowRight": 1} if across > 1 else {}
        held, _, name = key.rpartition("+")
        if name not in moves or held not in ("", "Shift", "Ctrl", "Ctrl+Shift"):
            return None
        place = 0 if at < 0 and name.startswith("Arrow") else at + moves[name]
        to = keys[max(min(place, len(keys) - 1), 0)]
        return (
            self.on_select(selection.extending(keys, to)) if "Shift" in held else self.picking(to)
        )


@dataclass(slots=True, kw_only=True)
class List(Rows):
    """Rows of one height, or with `tile_width`, a grid of tiles. Make each row a `Memo`."""

    row: Callable[[int], Widget]
    height: int
    tile_width: int = 0

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        tile, height = self.tile_width, self.height
        across = max((rect.w - BAR) // tile, 1) if tile else 1
        room = rect.w - BAR * (-(-len(self.keys) // across) * height > rect.h)

        def draw(key: int, place: Rect) -> None:
            (x, y, w, h), is_selected = place, key in self.selection.keys
            if tile:
                if is_selected:
                    sketch.box(place.inset(2), "selected", None, sketch.look.radius)
                self.row(key).arrange(sketch, place.inset(4))
                if self.checkboxes and is_selected | bool(self.selection.keys):
                    self._draw_checkbox(sketch, key, Rect(x, y + 2, w, 26))
                return
            if is_selected:
                sketch.box(place, "selected")
            sketch.box((x, y + h - 1, w, 1), "line")
            indent = CHECK_WIDTH * self.checkboxes
            if indent:
                self._draw_checkbox(sketch, key, place)
            self.row(key).arrange(sketch, Rect(x + indent, y, w - indent, h - 1))

        self._place_rows(sketch, rect, (room // across, height), across, draw)


class Heading(NamedTuple):
    """A table's column."""

    title: str
    width: int
    grows: bool = False
    """Whether the column takes a share of any room beyond the widths."""
    align: str = "left"
    sort: Effect | None = None
    """What a click on the title does."""
    order: int = 0
    """1 or -1 if the rows are in rising or falling order of this column."""
    filter: Items = ()
    """The menu of the column's filter button."""
    is_filtered: bool = False


def _cut_text(
    look: Look, cells: Sequence[str | Widget], widths: Sequence[int], left: int, point: Point
) -> str:
    """The whole text of the cell under the pointer, if its column cuts it short."""
    for cell, width in zip(cells, widths, strict=True):
        text = Text(cell) if isinstance(cell, str) else cell
        if left <= point.x < left + width and isinstance(text, Text):
            face = look.fonts[text.larger, text.bold, text.face]
            return text.text if face.width(text.text) > width - 12 else ""
        left += width
    return ""


@dataclass(slots=True, kw_only=True)
class Table(Rows):
    """A row is laid out again only when its cells are no longer equal to what they were."""

    columns: Sequence[Heading]
    cells: Callable[[int], Sequence[str | Widget]]
    """A row's cells. Text is muted in all columns but the first."""
    height: int = 0

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), columns = rect, self.columns
        head, height = sketch.look.row + 2, self.height or sketch.look.row
        indent = CHECK_WIDTH if self.checkboxes else 2
        room = w - BAR * (len(self.keys) * height > h - head)
        dragged = sketch.recall(f"widths {self.id}", {})
        growing = [each.grows and each.title not in dragged for each in columns]
        widths = [dragged.get(each.title, each.width) for each in columns]
        spare = max(room - indent - sum(widths), 0) // max(sum(growing), 1)
        widths = [width + spare * grows for width, grows in zip(widths, growing, strict=True)]

        def draw_cells(cells: Sequence[str | Widget], place: Rect) -> None:
            left, ink = place.x + indent, "ink"
            for cell, column, width in zip(cells, columns, widths, strict=True):
                if isinstance(cell, str):
                    sketch.text(
                        (left + 6, place.y, width - 12, height), cell, None, ink, column.align
                    )
                else:
                    cell.arrange(sketch, Rect(left + 6, place.y, width - 12, height))
                left, ink = left + width, "muted"

        def draw(key: int, place: Rect) -> None:
            cells, row = self.cells(key), sketch.controls[-1]
            row.tip_at = partial(_cut_text, sketch.look, cells, widths, place.x + indent)
            if key in self.selection.keys:
                sketch.box(place, "selected")
            if self.checkboxes:
                self._draw_checkbox(sketch, key, place)
            sketch.keep((self.id, place), (cells, widths), partial(draw_cells, cells, place))

        cell = max(indent + sum(widths), room), height
        region = self._place_rows(sketch, Rect(x, y + head, w, h - head), cell, 1, draw, rect)
        before = sketch.narrow(Rect(x, y, w, head))
        sketch.box((x, y + head - 1, w, 1), "line")
        left = x - region.offset[0]
        if self.checkboxes:
            SelectAll(self).arrange(sketch, Rect(left + 4, y + head // 2 - 11, 22, 22))
        left += indent
        for column, width in zip(columns, widths, strict=True):
            self._draw_heading(sketch, column, Rect(left, y, width, head - 1), dragged)
            # The columns before a dragged edge keep their widths, so that the edge itself moves.
            dragged = dragged | {column.title: width}
            left += width
        sketch.clip = before

    def _draw_heading(
        self, sketch: Sketch, column: Heading, rect: Rect, dragged: dict[str, int]
    ) -> None:
        (x, y, w, h), title = rect, column.title
        sketch.add(Control(rect, "columnheader", title, column.sort, tints=bool(column.sort)))
        end = x + w - 6
        if column.filter:
            end -= 18
            button, ink = (
                Rect(end + 2, y + h // 2 - 9, 18, 18),
                "accent" if column.is_filtered else "faint",
            )
            sketch.icon(button, "funnel", ink, 12)
            name = f"Filter by {title.lower()}"
            sketch.add(Control(button, "button", name, Popup(column.filter), tip=name, tints=True))
        if column.order:
            end -= 14
            sketch.icon(
                (end + 2, y, 12, h), "arrow-up" if column.order > 0 else "arrow-down", "accent", 12
            )
        sketch.text(
            (x + 6, y, end - x - 6, h), title, sized(sketch, -1, True), "muted", column.align
        )
        sketch.box((x + w - 1, y + 6, 1, h - 12), "line")

        def resized(start: Point, to: Point) -> Effect:
            return Remember(f"widths {self.id}", dragged | {title: max(w + to.x - start.x, 50)})

        sketch.add(
            Control(Rect(x + w - 4, y, 4, h), "separator", f"Resize {title}", on_drag=resized)
        )


@dataclass(slots=True)
class SelectAll:
    """The checkbox that selects all of a list's rows, or none if any is selected."""

    rows: Rows

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return 22, 22

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        rows = self.rows
        count = len(rows.selection.among(rows.keys))
        icon = "" if not count else "check" if count == len(rows.keys) else "minus"
        draw_check(sketch, rect.x + 4, rect.y + rect.h // 2 - 7, icon)
        effect = Given(lambda _: rows.on_select(Selection(frozenset(() if count else rows.keys))))
        name = "Select none" if count else "Select all"
        sketch.add(Control(rect, "checkbox", name, effect, tip=name, widget=self))
