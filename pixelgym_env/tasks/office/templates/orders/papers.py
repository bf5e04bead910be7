"""Planting the shop's paperwork on the drive: delivery notes, and workbooks of one table."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.orders.records import Line
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.templates.files.stage import Stage


class Workbook:
    """A new workbook in a folder that is no deeper than the task's level. Row 0 is the header."""

    def __init__(self, stage: Stage, name: str, sheet: str, rows: Sequence[Sequence[str]]) -> None:
        header = Style(bold=True, fill=stage.dice.choice(("grey", "blue", "green", "purple")))
        self.book, self.rows = Book((table_sheet(sheet, rows, header),)), rows
        when, folder = stage.ago(0, 1), stage.anywhere()
        self.file = stage.plant(folder, f"{name}.xlsx", content=self.book, modified=when, size=9400)
        self.tab = Tab(self.file.id, sheet)
        self.where = f'"{self.file.name}" (in {path_text(stage.store[File], folder)})'

    def cell(self, row: int, column: int) -> Cell:
        return Cell(self.tab, row, column)

    def see(self, row: int, column: int) -> See:
        return See("sheets", self.cell(row, column), self.rows[row][column])


def delivery_line(line: Line, short: int = 0) -> str:
    """What a delivery note says of a product, of which `short` more were ordered than came."""
    product, quantity = line
    counts = (
        f"ordered {quantity + short}, delivered {quantity}" if short else f"delivered {quantity}"
    )
    return f"{product.sku} {product.name}: {counts}"


def delivery_note(
    stage: Stage, folder: int, number: int, supplier: str, lines: Sequence[str]
) -> File:
    head = f"Delivery note {number}", f"From {supplier}", "Checked at goods inward."
    text = "\n".join([*head, *lines, "Please report any damage within five working days."])
    when = stage.ago(0, 4)
    return stage.plant(
        folder, f"Delivery note {number}.pdf", content=text, size=len(text), modified=when
    )
