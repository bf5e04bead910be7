"""What a book's cells compute and show, and which rows pass a filter."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any, NamedTuple

from pixelgym_env.formulas.workbook import (
    GENERAL,
    Block,
    Error,
    NumberFormat,
    Scalar,
    Workbook,
    is_formula,
    read_entry,
    show,
)
from pixelgym_env.tasks.office.apps.sheets.book import Book, Filter, Sheet

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "equals": operator.eq,
    "is greater than": operator.gt,
    "is at least": operator.ge,
    "is less than": operator.lt,
    "is at most": operator.le,
}
_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "contains": operator.contains,
    "does not contain": lambda text, part: part not in text,
    "starts with": str.startswith,
    "is empty": lambda text, _: not text,
    "is not empty": lambda text, _: bool(text),
}
TESTS = (*_COMPARISONS, "does not equal", *_TEXT_TESTS)


class Shown(NamedTuple):
    text: str = ""
    value: Scalar = None


def sort_key(value: Scalar) -> tuple[int, Any]:
    """Numbers come before text, and then booleans, errors and empty cells. Case is ignored."""
    if value is None or value == "":
        return 4, 0
    if isinstance(value, Error):
        return 3, value.value
    return (1, value.casefold()) if isinstance(value, str) else (2 * isinstance(value, bool), value)


_PRICE = re.compile(r"[$€£]([1-9][0-9]{0,2}(?:,[0-9]{3}){0,3})\.([0-9]{2})")


@lru_cache(maxsize=8192)
def _typed(text: str, chosen: NumberFormat | None) -> Shown:
    # Prices seldom recur, so no cache helps. They show as they are written.
    if chosen is None and (price := _PRICE.fullmatch(text)):
        return Shown(text, Fraction(int(price[1].replace(",", "") + price[2]), 100))
    value, implied = read_entry(text)
    return Shown(value if type(value) is str else show(value, chosen or implied), value)


def _chosen_format(
    sheets: Mapping[str, Sheet], sheet: str, row: int, column: int
) -> NumberFormat | None:
    return sheets[sheet].style(row, column).number


class Values:
    """Everything is computed when it is first asked for, and kept."""

    def __init__(self, book: Book, today: date) -> None:
        self._sheets = {sheet.name: sheet for sheet in book.sheets}
        rows = {sheet.name: sheet.rows for sheet in book.sheets}
        self.calculator = Workbook(rows, today, chosen_format=partial(_chosen_format, self._sheets))
        self._lines: dict[tuple[str, int], tuple[Shown, ...]] = {}
        self._passing: dict[tuple[str, tuple[Filter, ...]], list[int]] = {}
        self._choices: dict[object, Counter[str]] = {}
        self._summary: tuple[object, dict[str, str]] = None, {}

    def format(self, sheet: str, row: int, column: int) -> NumberFormat:
        chosen = _chosen_format(self._sheets, sheet, row, column)
        return chosen or self.calculator.implied_format(sheet, row, column)

    def cell(self, sheet: str, row: int, column: int) -> Shown:
        own = self._sheets[sheet]
        if not is_formula(text := own.text(row, column)):
            return _typed(text, own.style(row, column).number)
        value = self.calculator.value(sheet, row, column)
        is_number = type(value) is Fraction
        return Shown(show(value, self.format(sheet, row, column) if is_number else GENERAL), value)

    def line(self, sheet: str, row: int) -> tuple[Shown, ...]:
        if (line := self._lines.get((sheet, row))) is None:
            own = self._sheets[sheet]
            is_plain = not own.row_styles(row)
            line = self._lines[sheet, row] = tuple(
                [
                    _typed(text, None)
                    if is_plain and "=" not in text
                    else self.cell(sheet, row, at)
                    for at, text in enumerate(own.row(row))
                ]
            )
        return line

    def passing(self, sheet: str, filters: tuple[Filter, ...]) -> Sequence[int]:
        """The rows in use that show under some filters. The first row always shows."""
        rows = range(len(self._sheets[sheet].rows))
        if not filters:
            return rows
        if (sheet, filters) not in self._passing:
            left = list(rows[1:])
            for each in filters:
                passes = _test_of(each)
                left = [row for row in left if passes(self.cell(sheet, row, each.column))]
            self._passing[sheet, filters] = [*rows[:1], *left]
        return self._passing[sheet, filters]

    def choices(self, sheet: str, column: int, filters: tuple[Filter, ...]) -> Counter[str]:
        """The texts of a column under the other columns' filters, in order and with counts."""
        others = tuple(each for each in filters if each.column != column)
        if (key := (sheet, column, others)) not in self._choices:
            cells = [self.cell(sheet, row, column) for row in self.passing(sheet, others)[1:]]
            cells.sort(key=lambda cell: sort_key(cell.value))
            self._choices[key] = Counter(cell.text for cell in cells)
        return self._choices[key]

    def summary(
        self, sheet: str, blocks: tuple[Block, ...], filters: tuple[Filter, ...]
    ) -> dict[str, str]:
        """The sum, average, least, greatest and count of the cells that show, by their labels."""
        if self._summary[0] != (sheet, blocks, filters):
            self._summary = (sheet, blocks, filters), self._summed(sheet, blocks, filters)
        return self._summary[1]

    def _summed(
        self, name: str, blocks: tuple[Block, ...], filters: tuple[Filter, ...]
    ) -> dict[str, str]:
        sheet: Sheet = self._sheets[name]
        values = {
            (row, column): self.calculator.value(name, row, column)
            for top, left, bottom, right in blocks
            for row in (
                self.passing(name, filters) if filters else range(len(sheet.rows))[top : bottom + 1]
            )
            if top <= row <= bottom
            for column in range(left, min(right + 1, len(sheet.rows[row])))
            if sheet.rows[row][column]
        }
        numbers = {place: value for place, value in values.items() if type(value) is Fraction}
        count = {"Count": str(len(values))} if len(values) > 1 else {}
        if not numbers or not count:
            return count
        own, total = self.format(name, *next(iter(numbers))), sum(numbers.values(), Fraction(0))
        ends = {"Min": show(min(numbers.values()), own), "Max": show(max(numbers.values()), own)}
        if own.kind == "date":
            return ends | count
        mean = show(
            total / len(numbers),
            NumberFormat("number", grouped=False) if own.kind == "general" else own,
        )
        return {"Sum": show(total, own), "Average": mean} | count | ends


def _test_of(rule: Filter) -> Callable[[Shown], bool]:
    if rule.values:
        allowed = frozenset(rule.values)
        return lambda cell: cell.text in allowed
    kind, operand = sort_key(read_entry(rule.operand).value)
    if rule.test == "does not equal":
        return lambda cell: sort_key(cell.value) != (kind, operand)
    if rule.test in _TEXT_TESTS:
        return lambda cell: _TEXT_TESTS[rule.test](cell.text.casefold(), rule.operand.casefold())
    compare = _COMPARISONS[rule.test]
    return lambda cell: (key := sort_key(cell.value))[0] == kind and compare(key[1], operand)


def values_of(book: Book, today: date) -> Values:
    if today not in book.computed:
        book.computed[today] = Values(book, today)
    values: Values = book.computed[today]
    return values
