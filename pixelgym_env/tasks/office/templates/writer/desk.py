"""What Writer's templates share: a long document on the drive, and a workbook to go with it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Answer
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.apps.writer.commands import Type
from pixelgym_env.tasks.office.apps.writer.document import QUOTE, Grid, Remark, Span
from pixelgym_env.tasks.office.apps.writer.expected import Expected
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.drive import DOCUMENTS, DOWNLOADS, File, path_text, work_folders
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.people import COLLEAGUES, Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job
from pixelgym_env.tasks.office.templates.writer import prose
from pixelgym_env.tasks.office.templates.writer.planting import Manuscript, filled, plant, see

_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


class Section(NamedTuple):
    name: str
    heading: int
    paragraphs: list[int]


class Desk:
    """A document that is longer at each level. Write to `page`, then call `plant`, and then `job`.

    At level 3 the document may not be open, and an older and shorter copy lies beside it.
    """

    def __init__(self, case: Case, store: Store | None = None) -> None:
        self.case, self.dice, self.store = case, case.dice, store or case.store
        dice, files = self.dice, self.store[File]
        names = "\n".join([each.name for each in files]).lower()
        while (project := content.project(dice)).lower() in names:
            pass
        self.project, self.title = project, f"{project} {dice.choice(prose.KINDS)}"
        folders = [each.id for each in work_folders(files) if each.id > DOWNLOADS]
        self.folder = dice.choice(folders) if case.difficulty > 1 else DOCUMENTS
        self.path = path_text(files, self.folder)
        self.where = f'"{self.title}.docx"' + f" (in {self.path})" * (case.difficulty == 3)
        """The document, as an instruction names it."""
        self.page = Manuscript(self.title, "serif" * dice.chance(0.3))
        self.page.paragraph(filled(dice, prose.BYLINES, 1)[0], QUOTE)
        if dice.chance(0.6):
            self.page.heading(dice.choice(("In brief", "At a glance", "Main points")))
            self.page.items(filled(dice, prose.SUMMARY, dice.between(2, 4)))
        self.sections: list[Section] = []
        self._headings = dice.sample([*prose.SECTIONS])

    def write(self, count: int = 0) -> list[Section]:
        """Add some sections, or as many as suit the level. Returns them in a random order."""
        start = len(self.sections)
        for _ in range(count or self.dice.between(*self.case.level((3, 4), (5, 6), (7, 9)))):
            paragraphs = self.page.section(self.dice, name := self._headings.pop())
            self.sections.append(Section(name, paragraphs[0] - 1, paragraphs))
        return self.dice.sample(self.sections[start:])

    def amid(self) -> None:
        """Add a few sections. Call this before and after a part that should lie among others."""
        self.write(self.dice.between(*self.case.level((1, 2), (1, 3), (2, 4))))

    def paragraphs(self) -> list[int]:
        """The sections' paragraphs, in a random order."""
        return self.dice.sample([at for each in self.sections for at in each.paragraphs])

    def insert(self, index: int, sentence: str) -> Span:
        """Put a sentence into a paragraph that has no formats yet. Returns where the sentence is,
        or the part of it that stands between angle brackets."""
        old, plain = self.page.paragraphs[index], re.sub("[<>]", "", sentence)
        at = self.dice.choice(
            [*(m.start() for m in _SENTENCE_END.finditer(old.text)), len(old.text)]
        )
        self.page.paragraphs[index] = old._replace(text=f"{old.text[:at]} {plain}{old.text[at:]}")
        start, end = (
            (sentence.index("<"), sentence.index(">") - 1) if "<" in sentence else (0, len(plain))
        )
        return Span.at(index, at + 1 + start, at + 1 + end)

    def text(self, span: Span) -> str:
        return self.page.paragraphs[span.start.paragraph].text[span.start.offset : span.end.offset]

    def opening(self, index: int) -> Span:
        """A paragraph's first few words."""
        words = self.page.paragraphs[index].text.split()[: self.dice.between(3, 6)]
        return self.page.span(index, " ".join(words))

    def colleagues(self, count: int) -> list[str]:
        """Full names in ASCII. Those of strangers make up for any that the firm lacks."""
        people = self.store[Person]
        names = self.dice.sample([people[n].name for n in COLLEAGUES if people[n].name.isascii()])
        while len(names) < count:
            names = list(dict.fromkeys([*names, " ".join(content.full_name(self.dice, True))]))
        return names[:count]

    def remark(self, author: str, text: str = "", is_reply: bool = False) -> Remark:
        """A remark from before the document was last changed. A reply is later than any comment."""
        days = self.dice.between(13, 15) if is_reply else self.dice.between(16, 40)
        [usual] = filled(self.dice, prose.REPLIES if is_reply else prose.REMARKS, 1)
        return Remark(author, text or usual, self.store.now - timedelta(days))

    def plant(self) -> Expected:
        """Put the document on the drive. Returns a pattern of no change."""
        page, when = self.page, self.store.now - timedelta(minutes=self.dice.between(30, 17_000))
        self.store, self.file = plant(self.store, page, self.folder, f"{self.title}.docx", when)
        self.key, self.document = self.file.id, document_of(self.file)
        if self.case.difficulty == 3:
            older = Manuscript(self.title, page.face)
            for section in self.sections[:3]:
                older.section(self.dice, section.name)
            name = f"{self.title} {self.dice.choice(('old', 'draft', 'v1'))}.docx"
            self.store = plant(self.store, older, self.folder, name, when - timedelta(30))[0]
        return Expected(self.document)

    def see(self, where: Span | int) -> See:
        """The goal of reading a span, or a whole paragraph."""
        if isinstance(where, Span):
            return see(self.file, where.start.paragraph, self.text(where))
        return see(self.file, where)

    def job(
        self,
        asked: str,
        goals: Sequence[Goal],
        wanted: Expected | Sequence[Pattern] | Answer | None = None,
        miss: Sequence[Goal] = (),
        other_way: Sequence[Goal] = (),
    ) -> Job:
        is_open = self.case.difficulty < 3 or self.dice.chance(0.5)
        routes = {"writer": lambda home: home.opening(self.key)} if is_open else {}
        job = Job(asked, self.store, goals, near_miss=miss, other_way=other_way, routes=routes)
        if isinstance(wanted, Expected):
            return replace(job, expect=[Changed(File, self.key, content=wanted.such())])
        return (
            replace(job, expect=wanted)
            if isinstance(wanted, Sequence)
            else replace(job, answer=wanted)
        )


class Item(NamedTuple):
    """A row of a stock list. Its parts are texts, as a cell shows them."""

    code: str
    product: str
    stock: str
    price: str


class Stock:
    """A workbook that lists goods by their codes, beside a desk's document."""

    def __init__(self, desk: Desk) -> None:
        dice, count = desk.dice, desk.dice.between(*desk.case.level((14, 20), (26, 36), (44, 60)))
        self._letters, number = (
            dice.choice("BCDFGHKMPRT") + dice.choice("ALNSVX"),
            dice.between(100, 500),
        )
        self.items = []
        for product in content.distinct(dice, content.product, count):
            number += dice.between(2, 7)
            figures = str(dice.between(12, 980)), str(dice.between(3, 240))
            self.items.append(Item(f"{self._letters}-{number}", product, *figures))
        sheet = table_sheet(
            "Stock", [("Code", "Product", "In stock", "Price"), *self.items], Style(True)
        )
        self.name = f"{desk.project} {dice.choice(('stock list', 'inventory', 'catalogue'))}.xlsx"
        when, key = (
            desk.store.now - timedelta(minutes=dice.between(30, 9000)),
            desk.store[File].new_id(),
        )
        desk.store = desk.store.put(
            File(key, desk.folder, self.name, False, Book((sheet,)), 9000 + 70 * count, when)
        )
        self.tab = Tab(key, sheet.name)

    def unused_code(self, near: Item) -> str:
        return f"{self._letters}-{int(near.code[3:]) + 1}"

    def see(self, item: Item, *parts: str) -> list[See]:
        row = self.items.index(item) + 1
        cells = ((Item._fields.index(part), getattr(item, part)) for part in ("code", *parts))
        return [See("sheets", Cell(self.tab, row, column), text) for column, text in cells]


def typing_cells(file: int, table: Grid, row: int, texts: Sequence[str]) -> list[Goal]:
    """Type into empty cells, from the start of a row on."""
    return [Type(file, Span.at(table.cell(row, at)), text) for at, text in enumerate(texts)]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
