"""What the workflows about people share: the staff and their letters."""

from collections.abc import Sequence
from datetime import date, timedelta

from pixelgym_env.tasks.hard.pleasantries import wrapped
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Folder, Message
from pixelgym_env.tasks.office.dice import Dice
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
        work, made = self.work, list[Message]()
        for sender, days, says in turns:
            start, about = ("", made[0]) if made else (lead, subject)
            is_long = work.case.difficulty == 3
            text = wrapped(work.dice, says, start) if is_long else f"{start} {says}".strip()
            made.append(work.post(sender, about, text, days, folder or self.folder))
        return [see(message, turn[2]) for message, turn in zip(made, turns, strict=True)]
