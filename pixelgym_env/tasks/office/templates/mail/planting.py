"""What the templates share: planting mail whose people and subjects occur nowhere else."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail import drafts, seeding
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    INBOX,
    SENT,
    Attachment,
    Delivery,
    Folder,
    Label,
    Message,
    Party,
    Turn,
    own_folders,
)
from pixelgym_env.tasks.office.apps.mail.route import Place, title_of
from pixelgym_env.tasks.office.apps.mail.search import fold, quoted
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, Pattern, Such
from pixelgym_env.tasks.office.people import CONTACTS, ME, Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case


class Scene:
    """A mailbox into which a template plants its people and messages."""

    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.store = case, case.dice, case.store
        self.me = self.store[Person][ME]
        self.folders = self.dice.sample(own_folders(self.store[Folder]))
        """The user's own folders, in a random order."""
        self.labels = self.dice.sample([*self.store[Label]])
        self._reserved: list[str] = []
        self._subjects = "\n".join([each.subject for each in self.store[Message]]).lower()

    def put(self, *records: Any) -> None:
        self.store = self.store.put(*records)

    def person(self, first: str = "", last: str = "", at: Person | None = None) -> Person:
        """A new person with an ASCII name, at the firm of `at` or else at any known firm. No name
        or address of another person holds the new one, and it holds none of theirs."""
        people, dice = self.store[Person], self.dice
        firm = at or people[dice.choice((ME, dice.choice(CONTACTS)))]
        taken = [each.address.partition("@")[0] for each in people]
        while True:
            names = first or content.first_name(dice, True), last or content.last_name(dice, True)
            user = ".".join(map(content.slug, names))
            if not any(user in each or each in user for each in taken):
                break
        address = f"{user}@{firm.address.partition('@')[2]}"
        made = Person(people.new_id(), *names, address, firm.company, content.job_title(dice))
        self.put(made)
        return made

    def firm(self, stem: str, ending: str) -> Person:
        """Stands for a new firm, as the `at` of `person`. Its address is an @ and a domain."""
        return Person(0, "", "", f"@{content.slug(stem)}-{ending}.example", stem, "")

    def namesake(self, person: Person) -> Person:
        """Someone else with the same first name or the same last name."""
        is_first = self.dice.chance(0.5)
        return self.person(first=person.first) if is_first else self.person(last=person.last)

    def unused(self, make: Callable[[], str]) -> str:
        """A text that is in no subject and no name of an attachment, a folder or a label. No
        later letter will have it in its subject."""
        texts = [self._subjects, *self._reserved]
        texts += [file.name for each in self.store[Message] for file in each.attachments]
        texts += [each.name for each in self.store[Folder]] + [n.name for n in self.store[Label]]
        taken = "\n".join(texts).lower()
        while (text := make()).lower() in taken:
            pass
        self._reserved.append(text.lower())
        return text

    def project(self) -> str:
        return self.unused(lambda: content.project(self.dice))

    def letter(self) -> content.Letter:
        """A letter between people, whose subject is part of no other subject."""
        while True:
            letter = content.letter(self.dice)
            subject = letter.subject.lower()
            is_clear = not any(each in subject for each in ('"', *self._reserved))
            if is_clear and not letter.is_automated and subject not in self._subjects:
                return letter

    def days(self, count: int = 1) -> list[int]:
        """Different ages in days, from the youngest. They are greater at the higher levels."""
        low, high = self.case.level((0, 6), (2, 30), (8, 110))
        return sorted(self.dice.sample(range(low, high + 2 * count), count))

    def somewhere(self) -> int:
        """The inbox at level 1, perhaps the archive at level 2, and any folder at level 3."""
        anywhere = [INBOX, ARCHIVE, *(each.id for each in self.folders[2:])]
        return self.dice.choice(self.case.level([INBOX], [INBOX, ARCHIVE], anywhere))

    def mail(
        self,
        sender: Person,
        folder: int = INBOX,
        days: int | None = None,
        says: str = "",
        after: Message | None = None,
        **fields: Any,
    ) -> Message:
        """Plant a message to the user. It is a conversation of its own unless it comes `after`
        another. Its body is a letter's unless it `says` something."""
        dice, key, letter = self.dice, self.store[Message].new_id(), self.letter()
        when = seeding.moment(self.store.now, self.days()[0] if days is None else days, dice)
        reader = fields["to"][0].name.split()[0] if "to" in fields else self.me.first
        body: str | Turn = Turn(letter, sender.first, reader)
        if says:
            greeting, end = dice.choice(("Hi", "Hello", "Dear")), dice.choice(("Thanks", "Best"))
            body = f"{greeting} {reader},\n{says}\n{end},\n{sender.first}"
        is_read = sender == self.me or dice.chance(0.7)
        to = (Party.of(self.me),)
        made = Message(key, key, folder, Party.of(sender), to, letter.subject, body, when, is_read)
        if after:
            subject = "Re: " + after.subject.removeprefix("Re: ")
            made = made._replace(thread=after.thread, subject=subject)
        self.put(made := made._replace(**fields))
        self._subjects += "\n" + made.subject.lower()
        return made

    def file(self, name: str, text: str = "") -> tuple[Attachment]:
        made = seeding.attachment(name, self.dice)
        return (made._replace(content=text, size=len(text)) if text else made,)

    def visit(self, place: Place) -> See:
        return See("mail", place, title_of(self.store, place)[:7])

    def search(self, query: str) -> See:
        """The goal of seeing a search's results, which is how the oracle finds its messages."""
        return self.visit(Place("search", 0, query))

    def search_from(self, person: Person, more: str = "") -> See:
        return self.search(f"from:{quoted(person.name)} {more}".strip())

    def sent(
        self, to: Sequence[Person | str], folder: object = SENT, **fields: Any
    ) -> list[Pattern]:
        """The two records that sending adds. Recipients are people or addresses."""
        fields |= {name: addressed(fields[name]) for name in ("cc", "bcc") if name in fields}
        fields = {"to": addressed(to), "subject": ANYTHING, "body": ANYTHING} | fields
        copy = Added(
            Message, thread=ANYTHING, folder=folder, sender=drafts.me(self.store), **fields
        )
        return [Added(Delivery, **fields), copy]


def addressed(wanted: Sequence[Person | str]) -> Such:
    addresses = sorted(each if isinstance(each, str) else each.address for each in wanted)
    return Such(
        ", ".join(addresses) or "nobody",
        lambda parties, _: sorted(each.address for each in parties) == addresses,
    )


def attached(*wanted: Attachment) -> Such:
    names = ", ".join(each.name for each in wanted)
    return Such(names or "no file", lambda files, _: {*files} == {*wanted})


def is_named(store: Store, kind: type[Folder] | type[Label], key: int, name: str) -> bool:
    record = store[Folder].get(key) if kind is Folder else store[Label].get(key)
    return record is not None and fold(record.name) == fold(name)


def same_text(wanted: str) -> Such:
    """A text, whatever its case."""
    return Such(repr(wanted), lambda text, _: fold(text.strip()) == fold(wanted))


def see(message: Message, text: str = "") -> See:
    """The goal of seeing a text of a message, or else its subject."""
    return See("mail", (Message, message.id), text or message.subject)


def keys_of(messages: Iterable[Message]) -> tuple[int, ...]:
    return tuple(sorted(each.id for each in messages))


def changed(messages: Iterable[Message], **fields: object) -> list[Pattern]:
    return [Changed(Message, each.id, **fields) for each in messages]


def day_text(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
