"""The targets that are no controls: cells of sheets and tables, days, and spans of text."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pixelgym_env.grounding.office.naming import Description, clicking, label_of, lacks
from pixelgym_env.grounding.office.relations import anchors
from pixelgym_env.grounding.office.sight import Part, Sight
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.ui.page import Rect

_PROSE = 6
"""The fewest words in a line that spans are taken from."""
_DAY = re.compile(r"(\d+) ([A-Z][a-z]+ \d{4})")
_SMALL_WORD = re.compile(
    ".{1,3}|about|after|also|been|before|could|does|each|from|have|here|into|more|must|only|over|"
    "should|some|th(an|at|eir|em|en|ere|ese|ey|is|ose)|under|until|very|were|wh(at|en|ere|ich|ile)|"
    "will|with|would|your"
)
"""No span starts or ends with one of these."""
_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?=[.,;:!?]?(?: |$))")


class Patch(NamedTuple):
    """A place that can be marked. Its descriptions are worked out only if it is."""

    group: str
    rect: Rect
    describe: Callable[[], Iterator[Description]]


def sheet_cells(sight: Sight) -> Iterator[Patch]:
    """The cells whose column letter and row number both show."""
    rows = [each for each in sight.with_role("rowheader") if _is_legible(each)]
    for column in sight.with_role("columnheader") if rows else ():
        for row in rows if column.pane == rows[0].pane and _is_legible(column) else ():
            rect = Rect(column.rect.x, row.rect.y, column.rect.w, row.rect.h)
            if sight.is_reached(row.pane, rect):
                yield Patch("sheet", rect, partial(_sheet_cell, sight, column, row, rect))


def _is_legible(heading: Part) -> bool:
    return heading.is_clear and label_of(heading) == heading.name != ""


def _sheet_cell(sight: Sight, column: Part, row: Part, rect: Rect) -> Iterator[Description]:
    letter, number = column.name, row.name

    def is_absent(other: Sight) -> bool:
        shown = {(each.role, each.name) for each in other.parts}
        has_both = {("columnheader", letter), ("rowheader", number)} <= shown
        # With a heading covered, a viewer can still count the way to the cell.
        is_covered = any(not each.is_clear for each in other.with_role("rowheader")[1:-1])
        is_sheet = any(each.app == "sheets" for each in other.parts)
        is_alone = not is_sheet or sum(bool(app) for app, _ in other.desktop.panes) == 1
        return is_alone and not (has_both or is_covered or other.reading(letter + number))

    # The name box shows the address of the selected cell.
    if not sight.reading(letter + number):
        wordings = clicking(f"cell {letter}{number}", f"the cell in column {letter}, row {number}")
        yield Description("cell", "address", wordings, rect, is_absent)
    lines = [each for each in sight.lines if each.pane == row.pane and each.rect.meets(rect)]
    if len(lines) == 1 and lines[0].is_quotable and rect.contains(lines[0].rect):
        text = lines[0].text.strip()
        if len(text) > 3 and "##" not in text and sight.count(text) == 1:
            wordings = clicking(f'the cell that shows "{text}"')
            yield Description("cell", "content", wordings, rect, partial(lacks, text))


def table_cells(sight: Sight) -> Iterator[Patch]:
    """Where a table's rows cross the columns whose headings show."""
    for row in sight.with_role("row"):
        tables = (c.box for c in sight.panes[row.pane].controls if c.role == "list" and c.box)
        table = next((each for each in tables if each.contains(row.rect)), None)
        if not table or row.rect.h != row.control.rect.h:
            continue
        for column in sight.with_role("columnheader"):
            rect = Rect(column.rect.x, row.rect.y, column.rect.w, row.rect.h)
            is_above = column.pane == row.pane and 0 <= table.y - column.rect.bottom <= 2
            is_clear = is_above and row.rect.contains(rect) and sight.is_reached(row.pane, rect)
            if is_clear and _is_legible(column):
                yield Patch("table", rect, partial(_table_cell, sight, column, row, rect))


def _table_cell(sight: Sight, column: Part, row: Part, rect: Rect) -> Iterator[Description]:
    inside = " ".join(line.text for line in row.lines if rect.holds(line.rect.center))
    twins = [each for each in sight.with_role("columnheader") if each.name == column.name]
    for text, place in anchors(sight, row) if inside and len(twins) == 1 else ():
        if text not in inside:
            wordings = clicking(
                f'the "{column.name}" cell {place}',
                f'the cell under "{column.name}" {place}',
            )
            yield Description("cell", "table", wordings, rect, partial(lacks, text))


def by_day(sight: Sight, part: Part) -> Iterator[Description]:
    """A day of the only small calendar, in the month that the calendar's title names."""
    if not (day := _DAY.fullmatch(part.name)) or label_of(part) != day[1]:
        return
    days = _days(sight)
    is_titled = any(e.is_whole and e.pane == part.pane for e in sight.reading(day[2]))
    # The last days of the month before and the first of the next show too, in a fainter colour.
    if is_titled and len(days) == 42 and sum(label_of(each) == day[1] for each in days) == 1:
        wordings = clicking(f"{part.name} in the small calendar")
        yield Description("cell", "day", wordings, part.rect, partial(_lacks_day, day[2]))


def _days(sight: Sight) -> list[Part]:
    return [each for each in sight.with_role("button", "menuitem") if _DAY.fullmatch(each.name)]


def _lacks_day(month: str, sight: Sight) -> bool:
    name = month.split()[0]
    return not any(name in each.name for each in _days(sight)) and not sight.count(month)


def spans(sight: Sight, dice: Dice) -> Iterator[Patch]:
    """One run of up to four whole words in each line of prose."""
    holders = [each for each in sight.parts if each.role != "textbox"]
    in_controls = {line for each in holders if each.role != "shape" for line in each.lines}
    for line in sight.lines:
        words = list(_WORD.finditer(line.text))
        if len(words) < _PROSE or not line.is_whole or line in in_controls:
            continue
        ends = [at for at, word in enumerate(words) if not _SMALL_WORD.fullmatch(word[0].lower())]
        if not (runs := [words[a : b + 1] for a in ends for b in ends if 0 <= b - a < 4]):
            continue
        run = dice.choice(runs)
        start, end = run[0].start(), run[-1].end()
        text, edges = line.text[start:end], line.font.edges(line.text)
        rect = line.rect._replace(x=line.rect.x + edges[start], w=edges[end] - edges[start])
        is_one_run = text == " ".join(word[0] for word in run)
        if is_one_run and sight.is_reached(line.pane, rect):
            yield Patch("span", rect, partial(_span, sight, text, rect))


def _span(sight: Sight, text: str, rect: Rect) -> Iterator[Description]:
    if sight.count(text) == 1:
        noun = "words" if " " in text else "word"
        yield Description(
            "span", noun, clicking(f'the {noun} "{text}"'), rect, partial(lacks, text)
        )
