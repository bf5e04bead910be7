"""What the workflows about people share: the staff, their letters, and their workbooks."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from pixelgym_env.tasks.hard.pleasantries import wrapped
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Folder, Message, Party
from pixelgym_env.tasks.office.apps.mail.seeding import moment
from pixelgym_env.tasks.office.apps.sheets.book import Book, Filter, Sheet, Style
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.templates.mail.planting import see


def new_names(dice: Dice, count: int, taken: Sequence[Person] = ()) -> list[tuple[str, str]]:
    """Short names of ASCII letters. No first or last name occurs twice, or is one of `taken`."""
    used = {part for each in taken for part in (each.first, each.last)}
    names: list[tuple[str, str]] = []
    while len(names) < count:
        first, last = content.full_name(dice, True)
        is_plain = (first + last).isalpha() and len(first + last) <= 15 and first != last
        if is_plain and used.isdisjoint((first, last)):
            used |= {first, last}
            names.append((first, last))
    return names


def renamed(person: Person, first: str, last: str) -> Person:
    address = f"{content.slug(first)}.{content.slug(last)}@{person.address.partition('@')[2]}"
    return person._replace(first=first, last=last, address=address)


def colleagues(work: Workplace) -> list[Person]:
    """All colleagues in a random order, once those with hard names to type have got new ones."""
    people = work.store[Person]
    staff = [people[key] for key in COLLEAGUES]
    hard = [each for each in staff if not each.name.isascii() or len(each.name) > 18]
    names = new_names(work.dice, len(hard), [*people])
    new = [renamed(each, *name) for each, name in zip(hard, names, strict=True)]
    work.store = work.store.put(*new)
    return [work.store[Person][key] for key in work.dice.sample(COLLEAGUES)]


def namesake(work: Workplace, person: Person, of: Person) -> Person:
    """Give a colleague another's last name, and a new first name."""
    [(first, _)] = new_names(work.dice, 1, [*work.store[Person]])
    work.store = work.store.put(person := renamed(person, first, of.last))
    return person


def newcomers(work: Workplace, count: int) -> list[Person]:
    """New people at the user's firm, who have therefore written no mail but what is planted."""
    people = work.store[Person]
    names = enumerate(new_names(work.dice, count, [*people]), people.new_id())
    made = [renamed(people[ME]._replace(id=key), *name) for key, name in names]
    work.store = work.store.put(*made)
    return made


def officer(work: Workplace) -> Person:
    return newcomers(work, 1)[0]


def impostor(person: Person) -> Person:
    """The same name, at a domain that only looks like the firm's."""
    stem, _, ending = person.address.rpartition(".")
    return person._replace(id=0, address=f"{stem}-staff.{ending}")


def from_today(work: Workplace, days: int) -> date:
    return work.store.now.date() + timedelta(days)


class Correspondence:
    """The mail about one job, in a new folder if that is given a name."""

    def __init__(self, work: Workplace, name: str = "") -> None:
        self.work, self.folder = work, INBOX
        if name:
            self.folder = work.store[Folder].new_id()
            work.store = work.store.put(Folder(self.folder, name))

    def thread(
        self, subject: str, *turns: tuple[Person, int, str], lead: str = "", folder: int = 0
    ) -> list[See]:
        """Plant a conversation from each message's sender, age in days and point. Returns the
        fact of each point. The first message starts with `lead`, and level 3 adds small talk."""
        work, dice, me = self.work, self.work.dice, self.work.store[Person][ME]
        first, to, made = work.store[Message].new_id(), (Party.of(me),), list[Message]()
        for key, (sender, days, says) in enumerate(turns, first):
            start = "" if made else lead
            text = wrapped(dice, says, start) if work.case.difficulty == 3 else f"{start} {says}"
            greeting, end = dice.choice(("Hi", "Hello", "Dear")), dice.choice(("Thanks", "Best"))
            body = f"{greeting} {me.first},\n{text.strip()}\n{end},\n{sender.first}"
            title, when = "Re: " * bool(made) + subject, moment(work.store.now, days, dice)
            place = key, first, folder or self.folder
            made.append(Message(*place, Party.of(sender), to, title, body, when, dice.chance(0.7)))
        work.store = work.store.put(*made)
        return [see(message, turn[2]) for message, turn in zip(made, turns, strict=True)]


class Workbook:
    """A planted workbook in Documents. Each table's first row is its header."""

    def __init__(
        self,
        work: Workplace,
        title: str,
        tables: dict[str, list[list[str]]],
        filters: tuple[Filter, ...] = (),
    ) -> None:
        """`filters` have been left on in the first sheet."""
        first, *rest = (table_sheet(n, rows, Style(bold=True)) for n, rows in tables.items())
        view = first.view._replace(is_frozen=True, has_buttons=bool(filters), filters=filters)
        sheets: tuple[Sheet, ...] = (replace(first, view=view), *rest)
        self.tables, self.book, self.id = tables, Book(sheets), work.store[File].new_id()
        when = work.store.now - timedelta(minutes=work.dice.between(200, 4000))
        self.file = File(self.id, DOCUMENTS, f"{title}.xlsx", False, self.book, 18_400, when)
        work.store = work.store.put(self.file)

    def cell(self, sheet: str, row: int, heading: str) -> Cell:
        return Cell(Tab(self.id, sheet), row, self.tables[sheet][0].index(heading))

    def see(self, sheet: str, row: int, heading: str) -> See:
        cell = self.cell(sheet, row, heading)
        return See("sheets", cell, self.tables[sheet][row][cell.column])
