"""Mail and papers in bulk, whose point lies below what a list shows, for long runs of cases."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, TypeVar

from pixelgym_env.tasks.hard.pleasantries import ASIDES, SUBJECTS
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Message
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.template import Case, Job
from pixelgym_env.tasks.office.templates.mail.planting import see

T = TypeVar("T")


class Correspondence(Workplace):
    """A workplace for many cases and their messages. At level 3 each starts with small talk."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.today, self.is_long = case.store.now.date(), case.difficulty == 3
        self.me = case.store[Person][ME]
        self._turns: dict[Sequence[str], list[str]] = {}
        self._keys: dict[type, int] = {}
        self.batch: list[Record] = []
        """Records that enter the store together, when the job is complete."""

    def new_id(self, kind: Any) -> int:
        """An id for a record of the `batch`. No planter may add records of the same kind."""
        key = self._keys.get(kind) or self.store[kind].new_id()
        self._keys[kind] = key + 1
        return key

    def job(self, instruction: str, **fields: Any) -> Job:
        self.store = self.store.put(*self.batch)
        return super().job(instruction, **fields)

    def wording(self, options: Sequence[str], **fields: object) -> str:
        """One of some sentences. None comes again until all have been used."""
        if not self._turns.get(options):
            self._turns[options] = self.dice.sample(options)
        return self._turns[options].pop().format(**fields)

    def cases(self, always: Sequence[T], rare: Sequence[T], usual: Sequence[T], n: int) -> list[T]:
        """About `n` cases, in this order: all of `always`, half or more of `rare`, and then any of
        `usual`."""
        dice = self.dice
        chosen = [*always, *dice.sample(rare, dice.between((len(rare) + 1) // 2, len(rare)))]
        return chosen + [dice.choice(usual) for _ in range(n + dice.between(-2, 2) - len(chosen))]

    def letter(
        self,
        sender: Person,
        subject: str,
        says: str,
        days: int,
        after: Message | None = None,
        folder: int = INBOX,
        **fields: Any,
    ) -> Message:
        """Plant a message that ends with what it `says`. With no subject it gets a bland one, and
        a reply takes that of the message which it comes `after`."""
        about = after or subject or self.wording(SUBJECTS)
        return self.post(sender, about, self.told(says), fields.pop("when", days), folder, **fields)

    def aside(self, sender: Person) -> tuple[Person, str]:
        """For `news`: a message that needs nothing."""
        return sender, self.wording(ASIDES)

    def news(
        self,
        letters: Sequence[tuple[Person, str]],
        after: int,
        *kinds: type,
        files: Sequence[File] = (),
        **fields: Any,
    ) -> list[See]:
        """Plant messages that arrive once the agent has changed `after` records of `kinds`.
        Returns the fact of what each says."""
        fields |= {"when": self.store.now, "read": False}
        order = self.dice.sample(letters)
        mails = {each: self.letter(each[0], "", each[1], 0, **fields) for each in order}
        self.announce([*mails.values()], after, *kinds, new=files)
        return [see(mails[each], each[1]) for each in letters]

    def paper(self, folder: int, name: str, text: str, days: int = 1) -> File:
        """Plant a file of text that is a little over some days old."""
        when = self.store.now - timedelta(days, 60 * self.dice.between(30, 4000))
        size, key = self.dice.between(30_000, 190_000), self.store[File].new_id()
        self.store = self.store.put(made := File(key, folder, name, False, text, size, when))
        return made
