"""A small workbook, for the templates that read a table in Sheets."""

from collections.abc import Sequence
from datetime import timedelta

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.templates.calendar.planting import Plan


class Workbook:
    """Plants a file with one table in Documents. Rows count from 0, under the headings."""

    def __init__(
        self, plan: Plan, kind: str, sheet: str, headings: list[str], rows: Sequence[list[str]]
    ) -> None:
        key, name = plan.store[File].new_id(), f"{plan.project()} {kind}.xlsx"
        book = Book((table_sheet(sheet, [headings, *rows], Style(bold=True)),))
        modified = plan.store.now - timedelta(minutes=plan.dice.between(30, 9000))
        plan.put(File(key, DOCUMENTS, name, False, book, 9000 + 70 * len(rows), modified))
        self.rows, self.tab, self.where = rows, Tab(key, sheet), f'the workbook "{name}"'

    def see(self, row: int, column: int) -> See:
        return See("sheets", Cell(self.tab, row + 1, column), self.rows[row][column])
