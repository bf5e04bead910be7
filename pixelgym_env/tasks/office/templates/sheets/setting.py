"""What the templates share: a planted workbook, and the goals and words that refer to it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from fractions import Fraction

from pixelgym_env.formulas.workbook import Block, read_entry
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Answer
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.book import Book, Filter, Sheet
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Copied, Enter, Paste
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.apps.sheets.find_bar import NO_MATCHES
from pixelgym_env.tasks.office.apps.sheets.ledgers import Ledger, table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Cells, Filtered, Searched, Tab
from pixelgym_env.tasks.office.drive import DOCUMENTS, File, path_text
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.template import Case, Goal, Job

LEAVE_IT = "Leave the data as it is, and in its order; filtering is fine."


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def seeing(subject: object, text: str) -> See:
    return See("sheets", subject, text)


def pasting(source: Cells, target: Cells, only_values: bool = False) -> Goal:
    return lambda store: Paste(target, Copied.of(store, source), only_values)


class Setting(Ledger):
    """A ledger that is longer at each level, in a file of its own.

    Change the records, then call `plant`, and then `job`. At level 3 the file may not be open, and
    an older version lies beside it.
    """

    def __init__(self, case: Case, *without: str) -> None:
        """`without` names the roles that have no column."""
        dice, now, files = case.dice, case.store.now, case.store[File]
        super().__init__(
            dice, dice.between(*case.level((45, 80), (120, 190), (220, 320))), now.date()
        )
        self.case, self.last = case, len(self.records)
        self.headings = {role: name for role, name in self.headings.items() if role not in without}
        folder = dice.choice(
            [DOCUMENTS, *(each.parent for each in files if each.name.endswith(".xlsx"))]
        )
        ending = dice.choice(("log", "register", "tracker", str(now.year)))
        stem = f"{content.project(dice)} {self.title.lower()} {ending}"
        modified = now - timedelta(minutes=dice.between(30, 40_000))
        self.file = File(
            files.new_id(), folder, f"{stem}.xlsx", False, "", 9000 + 70 * self.last, modified
        )
        self.tab, self.is_open = (
            Tab(self.file.id, self.title),
            case.difficulty < 3 or dice.chance(0.5),
        )
        self.where = f'"{self.file.name}"' + f" (in {path_text(files, folder)})" * (
            case.difficulty == 3
        )
        """The file, as an instruction names it."""

    def shuffle_columns(self) -> None:
        """For a task that the same clicks would otherwise win in most workbooks."""
        self.headings = dict(self.dice.sample([*self.headings.items()]))

    def plant(self, *others: Sheet) -> Expected:
        """Make the workbook, with the ledger as its first sheet. Returns a pattern of no change."""
        self.book = Book((self.sheet(), *others))
        self.store = self.case.store.put(file := self.file._replace(content=self.book))
        if self.case.difficulty == 3:
            main = self.book.sheets[0]
            older = Book((replace(main, rows=main.rows[: self.last * 3 // 4]), *others))
            name, when = file.name.replace(".xlsx", " old.xlsx"), file.modified - timedelta(9)
            self.store = self.store.put(
                file._replace(id=file.id + 1, name=name, content=older, modified=when)
            )
        return Expected(self.book)

    def job(
        self,
        asked: str,
        goals: Sequence[Goal],
        expected: Expected | Pattern | Answer | None = None,
        miss: Sequence[Goal] = (),
        other_way: Sequence[Goal] = (),
    ) -> Job:
        routes = {"sheets": lambda home: home.opening(self.file.id)} if self.is_open else {}
        job = Job(asked, self.store, goals, near_miss=miss, other_way=other_way, routes=routes)
        if isinstance(expected, Expected):
            return replace(job, expect=[Changed(File, self.file.id, content=expected.such())])
        if isinstance(expected, Pattern):
            return replace(job, expect=[expected])
        return replace(job, instruction=f"{asked} {LEAVE_IT}", answer=expected) if expected else job

    def table(self, name: str, rows: Sequence[Sequence[str]]) -> Sheet:
        return table_sheet(name, rows, self.header)

    def on(self, sheet: str, row: int, column: int) -> Cell:
        return Cell(Tab(self.file.id, sheet), row, column)

    def heading(self, role: str) -> str:
        return f'"{self.headings[role]}"'

    def named(self, row: int) -> str:
        return f"{self.noun} {self.records[row]['key']}"

    def cell(self, row: int, role: str) -> Cell:
        return Cell(self.tab, row, self.column(role))

    def down(
        self, column: int, rows: Sequence[int] = (), filters: tuple[Filter, ...] = ()
    ) -> Cells:
        """A column's cells from the first of some rows to the last, or beside every record."""
        top, bottom = (rows[0], rows[-1]) if rows else (1, self.last)
        return Cells(self.tab, Block(top, column, bottom, column), filters)

    def across(self, row: int) -> Cells:
        return Cells(self.tab, Block(row, 0, row, len(self.headings) - 1))

    def span(self, role: str) -> str:
        """An anchored reference to a role's cells, for use on any sheet."""
        return f"{self.title}!${self.letter(role)}$2:${self.letter(role)}${self.last + 1}"

    def number(self, row: int, role: str) -> Fraction:
        if role == "total":
            return self.number(row, "count") * self.number(row, "price")
        value = read_entry(self.records[row][role]).value
        assert isinstance(value, Fraction)
        return value

    def shown(self, row: int, role: str) -> str:
        return (
            self.money(int(self.number(row, role) * 100))
            if role == "total"
            else self.records[row][role]
        )

    def some_rows(self, count: int) -> list[int]:
        return sorted(self.dice.sample(range(1, self.last + 1), count))

    def having(self, **texts: str) -> list[int]:
        return [row for row, record in self.records.items() if texts.items() <= record.items()]

    def gather(self, count: int, *roles: str) -> tuple[dict[str, str], list[int]]:
        """Values for some roles, and exactly `count` rows that have them all.

        For each role but the first, a few more rows differ only in that role.
        """
        model = self.records[self.dice.between(1, self.last)]
        texts, pools = {role: model[role] for role in roles}, self.pools()

        def differing(role: str) -> dict[str, str]:
            return {role: self.dice.choice([each for each in pools[role] if each != texts[role]])}

        for row in self.having(**texts):
            self.records[row] |= differing(roles[0])
        rows = self.dice.sample(range(1, self.last + 1), count + 2 * len(roles) - 2)
        for row, role in zip(rows, [""] * count + 2 * list(roles[1:]), strict=True):
            self.records[row] |= texts | (differing(role) if role else {})
        return texts, sorted(rows[:count])

    def pools(self) -> dict[str, Sequence[str]]:
        return {"name": self.names, "group": self.groups, "status": self.kind.statuses}

    def whose(self, texts: dict[str, str]) -> str:
        return "whose " + " and whose ".join(
            f'{self.headings[r]} is "{t}"' for r, t in texts.items()
        )

    def filters(self, texts: dict[str, str]) -> tuple[Filter, ...]:
        return tuple(sorted(Filter(self.column(role), (text,)) for role, text in texts.items()))

    def keys(self, rows: Sequence[int]) -> list[str]:
        """The keys of some rows. An impossible task gets keys that fall between the records'."""
        if not self.case.is_impossible:
            return [self.records[row]["key"] for row in rows]
        numbers = [int(record["key"].rpartition("-")[2]) for record in self.records.values()]
        gaps = sorted(set(range(min(numbers), max(numbers))) - set(numbers))
        return [f"{self.kind.prefix}-{number}" for number in self.dice.sample(gaps, len(rows))]

    def see(self, row: int, role: str) -> See:
        return seeing(self.cell(row, role), self.shown(row, role))

    def see_heading(self, role: str) -> See:
        return seeing(self.cell(0, role), self.headings[role])

    def see_end(self) -> See:
        return self.see(self.last, "key")

    def see_filtered(self, filters: tuple[Filter, ...], count: int) -> See:
        return seeing(Filtered(self.tab, filters), f"{count} of {self.last} rows")

    def search(self, row: int) -> See:
        return seeing(Searched(self.tab, self.records[row]["key"]), "1 of 1")

    def search_in_vain(self, text: str) -> See:
        return seeing(Searched(self.tab, text), NO_MATCHES)

    def entering(self, row: int, texts: Iterable[str], sheet: str = "") -> list[Goal]:
        """Type a row from its first column on."""
        return [Enter(self.on(sheet or self.title, row, at), text) for at, text in enumerate(texts)]
