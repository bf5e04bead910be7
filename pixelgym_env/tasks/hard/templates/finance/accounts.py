"""What the finance workflows share: their workbooks, and the mail that amends the records."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pixelgym_env.tasks.hard.correspondence import Correspondence
from pixelgym_env.tasks.hard.workbook import Tables, Workbook
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    INBOX,
    Folder,
    Message,
    Party,
    own_folders,
)
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.twists import Subject

PUT_RIGHT = "If news comes in while you work, put right what you have already done."
LEAVE_THE_REST = "Change nothing else in the workbook, and keep its rows in their order."


def money(cents: int, sign: str = "$") -> str:
    return f"{'-' * (cents < 0)}{sign}{abs(cents) // 100:,}.{abs(cents) % 100:02}"


def figure(cents: int) -> str:
    """An amount as the oracle types it."""
    return f"{cents / 100:.2f}".removesuffix(".00")


def gist(message: Message) -> See:
    """The goal of reading the last sentence of a planted message, and so all that is above it."""
    return see(message, message.text.split("\n")[-3].split(". ")[-1])


class Accounts(Correspondence):
    """A workplace whose papers carry `name`, which no other file on the drive has."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        with self.planting(Stage) as stage:
            self.name, self.folder = stage.word(), stage.folder(1)
        own = [each.id for each in own_folders(self.store[Folder])]
        self._folders = [INBOX, ARCHIVE, *own][: case.level(1, 2, 5)]
        self._names = " ".join([each.name for each in self.store[Person]]).lower()

    def reserve(self, names: Iterable[str]) -> None:
        """No later person or firm will have a name that is part of one of these."""
        self._names += " " + " ".join(names).lower()

    def _unused(self, make: Callable[[Dice, bool], str]) -> str:
        while not (name := make(self.dice, True)).isalpha() or name.lower() in self._names:
            pass
        self._names += f" {name.lower()}"
        return name

    def someone(self, at: Person, first: str = "", last: str = "") -> Person:
        """A new person at the firm of `at`, who is in no address book."""
        first = first or self._unused(content.first_name)
        last = last or self._unused(content.last_name)
        address = f"{first}.{last}@{at.address.partition('@')[2]}".lower()
        return Person(0, first, last, address, at.company, "")

    def colleague(self, first: str = "") -> Person:
        """A new colleague, of whom the mailbox holds nothing so far."""
        key, title = self.store[Person].new_id(), content.job_title(self.dice)
        made = self.someone(self.me, first)._replace(id=key, title=title)
        self.store = self.store.put(made)
        return made

    def outsider(self, trade: str, stem: str = "") -> Person:
        """Someone at a new firm. No two firms have the same first word."""
        stem = stem or self._unused(content.last_name)
        domain = f"@{content.slug(stem)}-{trade.lower()}.example"
        return self.someone(Person(0, "", "", domain, f"{stem} {trade}", ""))

    def mail(
        self,
        sender: Person,
        subject: str,
        says: str,
        days: int,
        after: Message | None = None,
        folder: int = 0,
        **fields: Any,
    ) -> Message:
        """Plant a message. A reply lies with the message that it comes `after`."""
        folder = after.folder if after else folder or self.dice.choice(self._folders)
        return self.letter(sender, subject, says, days, after, folder, **fields)

    def read_mail(
        self, sender: Person | Party | str, messages: Sequence[Message], why: str, *decides: Subject
    ) -> None:
        """The oracle searches by a sender, or by a part of their name, and reads these messages."""
        if messages:
            self.search_from(sender)
        for each in messages:
            self.read(gist(each), why, *decides)

    def subfolder(self, name: str, parent: int = 0) -> int:
        with self.planting(Stage) as stage:
            return stage.subfolder(parent or self.folder, name).id

    def workbook(self, title: str, tables: Tables, hiding: str = "") -> Workbook:
        """With `hiding`, the first sheet has been left with a filter that hides that text."""
        left_on = None
        if hiding:
            rows = next(iter(tables.values()))[1:]
            column = next(row.index(hiding) for row in rows if hiding in row)
            left_on = Filter(column, tuple(sorted({row[column] for row in rows} - {hiding})))
        return Workbook(self, title, tables, self.folder, is_frozen=True, left_on=left_on)
