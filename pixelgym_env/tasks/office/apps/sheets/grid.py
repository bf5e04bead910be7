"""The grid of cells. It draws only what shows, straight into the sketch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from pixelgym_env.actions import Point
from pixelgym_env.formulas.workbook import Axis, Block, Direction, Error, column_name, references_in
from pixelgym_env.tasks.office.apps.sheets import entering
from pixelgym_env.tasks.office.apps.sheets.book import COLUMNS, PLAIN, Place
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Clear, Copied, Extend, Paste
from pixelgym_env.tasks.office.apps.sheets.geometry import Band, Geometry
from pixelgym_env.tasks.office.apps.sheets.headers import draw_headers
from pixelgym_env.tasks.office.apps.sheets.places import (
    EVERYTHING,
    Cell,
    holds,
    spanning,
    whole_lines,
)
from pixelgym_env.tasks.office.apps.sheets.route import GRID, Editing, Filtering
from pixelgym_env.tasks.office.apps.sheets.spot import Spot
from pixelgym_env.ui.kit.controls import Clicked, Control
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Items, Several
from pixelgym_env.ui.kit.fonts import fit, font
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

_REFERENCE_COLORS = ("blue", "red", "purple", "green", "orange", "teal")
_BUTTON = 16
_MARGIN = 5
_RIGHT_PADDING = 3
"""Right-aligned text keeps its room but stands this much further from the next column."""


def fill_color(fill: str) -> str:
    """The key in the look's colours for a style's fill."""
    return "bar" if fill == "grey" else f"{fill}-soft"


@dataclass(slots=True)
class GridWidget:
    spot: Spot
    menu: Callable[[Axis | None], Items]
    """The context menu of cells, or of whole rows or columns."""
    clipboard: object
    padding: int
    header_fill: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 120

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        spot, editing = self.spot, self.spot.route.editing
        sketch.box(rect, "surface")
        grid = Geometry(sketch, rect, spot, self.padding)
        control = Control(
            grid.cells, "grid", "Cells", id=GRID, takes_focus=True, keeps_editing=bool(editing)
        )
        control.on_click, control.on_drag = partial(_clicked, grid), partial(_dragged, grid)
        control.on_key, control.menu = partial(_pressed, grid), self.menu(None)
        sketch.add(control)
        draw_headers(sketch, grid, self.header_fill, self.menu)
        before, around = sketch.clip, sketch.around
        covered = _editor_block(sketch, grid, editing) if editing and not spot.is_away else None
        for band in grid.bands:
            sketch.narrow(band.clip)
            sketch.around = (*around, grid.region.id) if band is grid.bands[-1] else around
            _draw_cells(sketch, grid, band, covered)
            if grid.frozen and band is grid.bands[0]:
                sketch.box((band.clip.x, band.clip.bottom - 1, band.clip.w, 1), "faint")
            self._draw_marks(sketch, grid, band)
            if editing and covered and band is grid.band_of(covered.top):
                place = grid.rect_of(covered, band)
                entering.editor(spot, editing, False).arrange(sketch, place.inset(1))
                _outline(sketch, place, "accent", 2)
            sketch.clip, sketch.around = before, around

    def _draw_marks(self, sketch: Sketch, grid: Geometry, band: Band) -> None:
        """The selection and its fill handle, what is copied, and a formula's references."""
        spot, copied, editing = self.spot, self.clipboard, self.spot.route.editing
        if isinstance(copied, Copied) and copied.book is spot.book and copied.cells.tab == spot.tab:
            _outline(sketch, grid.rect_of(copied.cells.block, band), "accent", 2, dash=5)
        # A key lays nothing out, so what has been typed since the last pointing is not known here.
        known = editing and (editing.pointed.before_caret if editing.pointed else editing.first)
        references = references_in(known or "")
        for index, each in enumerate(references):
            if spot.book.get(each.sheet or spot.route.sheet) is spot.sheet:
                color = _REFERENCE_COLORS[index % len(_REFERENCE_COLORS)]
                _outline(sketch, grid.rect_of(each.block, band), color, 2)
        if spot.is_away:
            return
        cursor = grid.rect_of(spanning(spot.cursor, spot.cursor), band)
        for block in spot.cells.blocks:
            if shown := grid.rect_of(block, band).within(sketch.clip):
                for part in shown.without(cursor):
                    sketch.tint(part, "accent", 36)
        whole = grid.rect_of(spot.block, band)
        if whole != cursor:
            _outline(sketch, whole, "accent", 1)
        _outline(sketch, cursor, "accent", 2)
        handle = Rect(whole.right - 6, whole.bottom - 6, 10, 10)
        if not editing and not spot.cells.others and band is grid.band_of(spot.block.bottom):
            sketch.box(handle.inset(1), "accent", "surface")
            control = Control(handle, "button", "Fill handle", Several(), tip="Drag to fill")
            control.on_drag = lambda _, end: _extending(spot, grid.place_at(end))
            control.double = Given(lambda _: _filling_down(spot))
            sketch.add(control)


def _outline(sketch: Sketch, rect: Rect, color: str, thickness: int, dash: int = 0) -> None:
    """A rectangle may be a million rows high, so its sides are cut to the clip first."""
    x, y, w, h = rect.x - 1, rect.y - 1, rect.w + 1, rect.h + 1
    across = [Rect(x, at, w, thickness) for at in (y, y + h - thickness)]
    upright = [Rect(at, y, thickness, h) for at in (x, x + w - thickness)]
    for side in across + upright if rect.h and rect.w else ():
        if shown := side.within(sketch.clip):
            sketch.box(shown, color)
            for at in range(dash, max(shown[2:]), 2 * dash) if dash else ():
                gap = (
                    (shown.x + at, shown.y, 3, shown.h)
                    if side in across
                    else (shown.x, shown.y + at, shown.w, 3)
                )
                sketch.box(gap, "surface")


def _editor_block(sketch: Sketch, grid: Geometry, editing: Editing) -> Block:
    """The editor covers as many cells as its first text needs."""
    (row, column), text = grid.spot.cursor, editing.first
    wanted = 0 if editing.is_typing else sketch.look.body.width(text) + 40
    right, room = column, grid.cells.right - grid.left
    while (
        right + 1 < COLUMNS
        and grid.edges[right + 1] - grid.edges[column] < wanted
        and grid.edges[right + 2] <= room
    ):
        right += 1
    return Block(row, column, row, right)


def _draw_cells(sketch: Sketch, grid: Geometry, band: Band, covered: Block | None) -> None:
    spot, step, (_, y, _, h) = grid.spot, grid.step, band.clip
    h = min(h, band.origin + band.lines.stop * step - y)
    sketch.keep(("lines", y), (grid.left, grid.edges, h), partial(_draw_lines, sketch, grid, y, h))
    line_at, row_styles, name = spot.values.line, spot.sheet.row_styles, spot.tab.sheet
    placing = spot.tab, grid.left, grid.edges, step
    for line in band.lines:
        row, top = spot.row_at(line), band.origin + line * step
        skipped = range(covered.left, covered.right + 1) if covered and covered.top == row else ()
        shown, styles = line_at(name, row), row_styles(row)
        has_buttons = not row and spot.view.has_buttons
        if shown or styles:
            key = row, shown, styles, placing, skipped, has_buttons
            sketch.keep(("row", top), key, partial(_draw_row, sketch, grid, row, top, skipped))
        for column in grid.columns if has_buttons else ():
            if column < spot.sheet.width and column not in skipped:
                _draw_button(sketch, grid, column, top)


def _draw_lines(sketch: Sketch, grid: Geometry, y: int, h: int) -> None:
    for column in grid.columns:
        sketch.box((grid.left + grid.edges[column + 1] - 1, y, 1, h), "line")


def _draw_row(sketch: Sketch, grid: Geometry, row: int, top: int, skipped: Sequence[int]) -> None:
    spot, edges, h, plain = grid.spot, grid.edges, grid.step - 1, grid.font
    shown, styles = spot.values.line(spot.tab.sheet, row), spot.sheet.row_styles(row)
    has_buttons = not row and spot.view.has_buttons
    for column, style in enumerate(styles[: grid.columns.stop]):
        if style.fill:
            sketch.box(
                (grid.left + edges[column], top, edges[column + 1] - edges[column] - 1, h),
                fill_color(style.fill),
            )
    for column, (text, value) in enumerate(shown[: grid.columns.stop]):
        if not text or column in skipped:
            continue
        style = styles[column] if column < len(styles) else PLAIN
        face = (
            font(plain.face, plain.size, style.bold, style.italic) if style is not PLAIN else plain
        )
        x, room = (
            grid.left + edges[column] + _MARGIN,
            edges[column + 1] - edges[column] - 2 * _MARGIN,
        )
        room, kind, ink = room - _BUTTON * has_buttons, type(value), style.color or "ink"
        align = style.align or (
            "left" if kind is str else "right" if kind is Fraction else "center"
        )
        if fit(face, text, room)[0] != text:
            if kind is Fraction:
                text = "#" * max(room // face.width("#"), 0)
            elif align == "left" and not has_buttons:
                room = _spill(sketch, grid, row, column, top, face.width(text), skipped)
        if align == "right":
            x -= _RIGHT_PADDING
        if sketch.watched:
            sketch.about(Cell(spot.tab, row, column))
        width = sketch.text((x, top, room, h), text, face, "red" if kind is Error else ink, align)
        if style.underline:
            x += {"left": 0, "center": (room - width) // 2, "right": room - width}[align]
            sketch.box((x, top + (h + face.height) // 2 - 3, width, 1), ink)
    sketch.subject = None


def _spill(
    sketch: Sketch,
    grid: Geometry,
    row: int,
    column: int,
    top: int,
    width: int,
    skipped: Sequence[int],
) -> int:
    """Let a text run on into empty cells, without their lines. Returns its room."""
    sheet, edges, end = grid.spot.sheet, grid.edges, column + 1
    while edges[end] - edges[column] - 2 * _MARGIN < width and end < COLUMNS:
        if sheet.text(row, end) or end in skipped:
            break
        fill = sheet.style(row, end).fill
        sketch.box(
            (grid.left + edges[end] - 1, top, 1, grid.step - 1),
            fill_color(fill) if fill else "surface",
        )
        end += 1
    return edges[end] - edges[column] - 2 * _MARGIN


def _draw_button(sketch: Sketch, grid: Geometry, column: int, top: int) -> None:
    spot = grid.spot
    rect = Rect(
        grid.left + grid.edges[column + 1] - _BUTTON - 3,
        top + (grid.step - 1 - _BUTTON) // 2,
        _BUTTON,
        _BUTTON,
    )
    if not rect.meets(sketch.clip):
        return
    is_on = any(each.column == column for each in spot.view.filters)
    sketch.box(rect, "accent" if is_on else "surface", None if is_on else "outline", 2)
    sketch.icon(rect, "funnel" if is_on else "chevron-down", "on-accent" if is_on else "muted", 12)
    name = f"Filter {spot.values.cell(spot.tab.sheet, 0, column).text or column_name(column)}"
    sketch.add(
        Control(
            rect, "button", name, Go(spot.route.showing(Filtering(column))), tip=name, tints=True
        )
    )


def _clicked(grid: Geometry, click: Clicked) -> Effect | None:
    spot, place = grid.spot, grid.place_at(click.at)
    route, reveal = spot.route, (place[0] if place[0] >= grid.frozen else -1, place[1])
    if (
        click.is_right
        and any(holds(block, place) for block in spot.cells.blocks)
        and not route.editing
    ):
        return None
    new = route.selecting(spot.cursor if click.shift else place, place, reveal)
    if click.ctrl and not click.is_right:
        new = new._replace(others=spot.cells.blocks)
    elif click.count > 1 and not route.editing:
        return entering.amending(Spot(spot.store, new))
    return entering.pointing(spot, place, place, Go(new), click.shift)


def _dragged(grid: Geometry, start: Point, end: Point) -> Effect:
    first, last, spot = grid.place_at(start), grid.place_at(end), grid.spot
    outline = grid.rect_of(spot.block, grid.band_of(first[0]))
    is_on_border = outline.inset(-1).holds(start) and not outline.inset(2).holds(start)
    if is_on_border and not spot.route.editing and not spot.cells.others:
        return _moving(spot, first, last)
    reveal = last[0] if last[0] >= grid.frozen else -1, last[1]
    return entering.pointing(
        grid.spot, first, last, Go(grid.spot.route.selecting(first, last, reveal))
    )


def _moving(spot: Spot, grabbed: Place, to: Place) -> Effect:
    """Dragging the selection's border moves its cells, as cutting and pasting would."""
    top, left, bottom, right = spot.block
    down = 0 if bottom == EVERYTHING.bottom else to[0] - min(max(grabbed[0], top), bottom)
    across = 0 if right == EVERYTHING.right else to[1] - min(max(grabbed[1], left), right)
    corner = max(top + down, 0), max(left + across, 0)
    target = spot.cells._replace(block=spanning(corner, corner))
    return Do(
        Paste(target, Copied.of(spot.store, spot.cells, is_cut=True)),
        spot.route.selecting(corner, None, (-1, -1)),
    )


def _pressed(grid: Geometry, key: str) -> Effect | None:
    spot, region = grid.spot, grid.region
    if len(key) == 1:
        return entering.typing(spot, key)
    if key == "Backspace":
        return Do(Clear(spot.cells))
    if key in ("Ctrl+ ", "Shift+ "):
        block = whole_lines(spot.block, "columns" if key == "Ctrl+ " else "rows")
        return Go(spot.route.selecting(block[:2], block[2:], (-1, -1)))
    page = max(region.view.h // grid.step - 1, 1)
    if not (route := spot.moved(key, page)):
        return None
    lines = page * (key.endswith("PageDown") - key.endswith("PageUp"))
    scrolled = region.to(region.offset[0], region.offset[1] + lines * grid.step)
    return Several(scrolled if lines else None, Go(route))


def _filling_down(spot: Spot) -> Effect | None:
    """Fill as far as the table goes, but not over a cell that follows an empty one."""
    (_, left, row, right), sheet = spot.block, spot.sheet
    is_empty = not sheet.text(row + 1, left)
    while sheet.row(row + 1) and is_empty != bool(sheet.text(row + 1, left)):
        row += 1
    return _extending(spot, (row, right))


def _extending(spot: Spot, to: tuple[int, int]) -> Effect | None:
    """Fill toward a place, along the axis on which it lies further from the selection."""
    top, left, bottom, right = spot.block
    ways: dict[Direction, int] = {
        "down": to[0] - bottom,
        "up": top - to[0],
        "right": to[1] - right,
        "left": left - to[1],
    }
    direction = max(ways, key=ways.__getitem__)
    if ways[direction] <= 0:
        return None
    row, column = (to[0], left) if direction in ("down", "up") else (top, to[1])
    route = spot.route.selecting(
        (min(top, row), min(left, column)), (max(bottom, row), max(right, column)), (-1, -1)
    )
    return Do(Extend(spot.cells, direction, row if direction in ("down", "up") else column), route)
