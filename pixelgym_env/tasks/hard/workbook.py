"""Planting a workbook with a table on each sheet, and saying what it must become."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.book import Book, Filter, Style
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.templates.files.stage import Stage

Tables = Mapping[str, Sequence[Sequence[str]]]
"""Each sheet's rows. Row 0 holds the headings."""


class Workbook:
    """A new workbook on the drive. A column is given by its number or by its heading."""

    def __init__(
        self,
        work: Workplace,
        title: str,
        tables: Tables,
        folder: int | Literal["anywhere"] = DOCUMENTS,
        *,
        is_frozen: bool = False,
        has_buttons: bool = False,
        left_on: Filter | None = None,
    ) -> None:
        """`is_frozen` keeps the headings in view. The first sheet may have filter buttons, and a
        filter that someone has `left_on`."""
        header = Style(bold=True, fill=work.dice.choice(("grey", "blue", "green", "teal")))
        sheets = [table_sheet(name, rows, header) for name, rows in tables.items()]
        first, *rest = (replace(s, view=s.view._replace(is_frozen=is_frozen)) for s in sheets)
        filters = (left_on,) if left_on else ()
        view = first.view._replace(has_buttons=has_buttons or bool(filters), filters=filters)
        book = Book((replace(first, view=view), *rest))
        self.tables, self._expected = tables, Expected(book)
        with work.planting(Stage) as stage:
            place, when = stage.anywhere() if folder == "anywhere" else folder, stage.ago(0, 1)
            self.file = stage.plant(
                place, f"{title}.xlsx", content=book, modified=when, size=18_000, owner=ME
            )

    def cell(self, sheet: str, row: int, column: int | str) -> Cell:
        at = self.tables[sheet][0].index(column) if isinstance(column, str) else column
        return Cell(Tab(self.file.id, sheet), row, at)

    def see(self, sheet: str, row: int, column: int | str) -> See:
        cell = self.cell(sheet, row, column)
        return See("sheets", cell, self.tables[sheet][row][cell.column])

    def fill(self, sheet: str, row: int, column: int | str, text: str) -> Enter:
        """Expect a value in a cell. Returns the goal of entering it."""
        cell = self.cell(sheet, row, column)
        self._expected.cells(sheet, {(row, cell.column): text})
        return Enter(cell, text)

    def pattern(self) -> Pattern:
        """The workbook with all that `fill` has expected, and no other change."""
        return Changed(File, self.file.id, content=self._expected.such())
