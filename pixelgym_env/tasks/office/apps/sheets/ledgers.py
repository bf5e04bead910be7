"""Generated tables of an office's records, such as orders, claims and stock."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from itertools import repeat, zip_longest

from pixelgym_env.formulas.workbook import NumberFormat, column_name, serial_of, show
from pixelgym_env.formulas.workbook.dates import DateStyle
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.sheets.book import (
    USUAL_WIDTH,
    Book,
    Sheet,
    Style,
    View,
    grid_of,
)
from pixelgym_env.tasks.office.apps.sheets.kinds import KINDS, person
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.ui.kit.fonts import font

_DATE_STYLES: tuple[DateStyle, ...] = ("iso", "iso", "day-month", "month-day")
_WIDE_RESULT = "$000,000.00"
"""A column of formulas gets room for this."""
_HEADER_FILLS = ("", "", "grey", "grey", "blue", "green", "teal", "orange", "purple")


def width_for(texts: Iterable[str]) -> int:
    """A column's width, in which the longest few of some texts fit in any of the faces."""
    longest = sorted(dict.fromkeys(texts), key=len)[-4:]
    widest = max(map(font("inter", 13).width, longest), default=0)
    return min(max(widest * 27 // 25 + 14, 60), 480) if widest else USUAL_WIDTH


def table_sheet(name: str, rows: Sequence[Sequence[str]], header: Style) -> Sheet:
    """A sheet whose columns fit their texts, and leave room for a filter button."""
    grid, widths = grid_of(rows, ""), list(View().widths)
    for column, texts in enumerate(zip_longest(*grid, fillvalue="")):
        typed = (_WIDE_RESULT,) if texts[-1].startswith("=") else texts
        widths[column] = max(width_for(typed), width_for(texts[:1]) + 18)
    styles = grid_of([[header] * len(grid[0])] if grid else [], Style())
    return Sheet(name, grid, styles, View(tuple(widths)))


class Ledger:
    """A table that can still be changed. Records count from 1, as do their rows in the sheet.

    A record holds texts by role. Its total is a formula unless the record has one of its own. No
    two records start with the same key or the same price.
    """

    def __init__(self, dice: Dice, count: int, today: date) -> None:
        self.dice, self.kind = dice, (kind := dice.choice(KINDS))
        self.title, self.noun, self.headings = kind.title, kind.noun, dict(kind.headings)
        self.symbol = dice.choice("$$$$€£")
        self.date_format = NumberFormat("date", style=dice.choice(_DATE_STYLES))
        self.header = Style(bold=True, fill=dice.choice(_HEADER_FILLS))
        self.view = View(is_frozen=dice.chance(0.6), has_buttons=dice.chance(0.4))
        self.names = _unalike(dice, kind.name, max(min(count // 8, 30), 5))
        self.groups = _unalike(dice, kind.group, dice.between(5, 7))
        self.leads = {group: person(dice) for group in self.groups}
        self.rates = dict(
            zip(self.groups, dice.sample(range(2, 25), len(self.groups)), strict=True)
        )
        is_goods = kind.group is content.category
        details = {
            group: [
                content.product(dice, group) if is_goods else kind.detail(dice) for _ in range(5)
            ]
            for group in self.groups
        }
        span, number, cents = dice.between(120, 300), dice.between(1100, 7000), dict[int, None]()
        while len(cents) < count:
            cents[dice.between(kind.most_price * 8, kind.most_price * 100 + 4 * count)] = None
        self.records: dict[int, dict[str, str]] = {}
        random, names, groups = dice.random, self.names, self.groups
        first, style = serial_of(today) - 1 - span, self.date_format.style
        for row, price in enumerate(cents, 1):
            number, group = number + 1 + int(random() * 4), groups[int(random() * len(groups))]
            self.records[row] = {
                "key": f"{kind.prefix}-{number}",
                "date": _day(first + row * span // count - int(random() * 9), style),
                "name": names[int(random() * len(names))],
                "group": group,
                "detail": details[group][int(random() * 5)],
                "status": kind.statuses[int(random() * len(kind.statuses))],
                "count": str(1 + int(random() * kind.most_count)),
                "price": self.money(price),
            }

    def money(self, cents: int) -> str:
        return f"{self.symbol}{cents // 100:,}.{cents % 100:02}"

    def column(self, role: str) -> int:
        return list(self.headings).index(role)

    def letter(self, role: str) -> str:
        return column_name(self.column(role))

    def total_formula(self, row: int) -> str:
        return f"={self.letter('count')}{row + 1}*{self.letter('price')}{row + 1}"

    def sheet(self) -> Sheet:
        roles, rows = list(self.headings), [list(self.headings.values())]
        rows += [[*map(record.get, roles, repeat(""))] for record in self.records.values()]
        count, price = map(self.letter, ("count", "price")) if "total" in roles else ("", "")
        for row, texts in zip(self.records, rows[1:], strict=True):
            while count and "" in texts:
                texts[texts.index("")] = f"={count}{row + 1}*{price}{row + 1}"
        made = table_sheet(self.title, rows, self.header)
        return Sheet(made.name, made.rows, made.styles, self.view._replace(widths=made.view.widths))

    def rates_sheet(self) -> Sheet:
        rows = [[group, self.leads[group], f"{self.rates[group]}%"] for group in self.groups]
        return table_sheet(
            "Rates", [[self.headings["group"], "Lead", self.kind.rate], *rows], self.header
        )

    def summary_sheet(self) -> Sheet:
        group, total = (f"{self.title}!{c}:{c}" for c in map(self.letter, ("group", "total")))
        rows = [[self.headings["group"], self.title, self.headings["total"]]]
        for row, name in enumerate(sorted(self.groups), 2):
            rows.append([name, f"=COUNTIF({group},A{row})", f"=SUMIF({group},A{row},{total})"])
        rows.append(["All", f"=SUM(B2:B{len(rows)})", f"=SUM(C2:C{len(rows)})"])
        return table_sheet("Summary", rows, self.header)


@lru_cache(maxsize=8192)
def _day(serial: int, style: DateStyle) -> str:
    return show(Fraction(serial), NumberFormat("date", style=style))


def _unalike(dice: Dice, make: Callable[[Dice], str], count: int) -> list[str]:
    """Texts of which none is part of another, and none holds a comma."""
    found: dict[str, str] = {}
    while len(found) < count:
        low = (text := make(dice)).casefold()
        if "," not in low and not any(low in other or other in low for other in found):
            found[low] = text
    return list(found.values())


def generated(seed: int) -> Book:
    """The workbook of a seeded file. Its dates come before any day on which the office is open."""
    dice = Dice(seed)
    ledger = Ledger(dice, dice.between(90, 320), date(2024, dice.between(6, 12), 20))
    return Book((ledger.sheet(), ledger.summary_sheet(), ledger.rates_sheet()))
