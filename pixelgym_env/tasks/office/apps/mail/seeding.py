"""How a new mailbox is filled."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    BIN,
    DRAFTS,
    INBOX,
    JUNK,
    SENT,
    STANDARD_FOLDERS,
    Attachment,
    Folder,
    Label,
    Message,
    Party,
    Rule,
    Turn,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import Seeded
from pixelgym_env.tasks.office.people import COLLEAGUES, CONTACTS, ME, Person
from pixelgym_env.tasks.office.stock import Stock
from pixelgym_env.tasks.office.store import Store, new_record
from pixelgym_env.ui.kit.look import HUES

FOLDER_NAMES = (
    *("Clients", "Suppliers", "Contracts", "Team", "Board", "Orders", "Reading", "Admin"),
    *("Agencies", "Tenders", "Conferences", "Projects", "Accounts", "Handover", "Committees"),
)
_THREADS, _DAYS = 170, 150
_DESKS = {
    "maintenance notice": ("IT Service Desk", "servicedesk"),
    "security notice": ("Account Security", "security"),
    "staff newsletter": ("Staff News", "news"),
    "building notice": ("Building Services", "building"),
    "scheduled report": ("Reporting", "reports"),
    "shared file": ("File Sharing", "sharing"),
}
"""The user's own firm sends these notices. Other firms send the rest."""


def seed_folders(store: Store, dice: Dice) -> Iterator[Folder]:
    names = [name for name, _ in STANDARD_FOLDERS.values()]
    names += [*dice.sample(FOLDER_NAMES, 3), content.project(dice), content.city(dice, True)]
    return (Folder(key, name) for key, name in enumerate(dict.fromkeys(names), 1))


def seed_labels(store: Store, dice: Dice) -> Iterator[Label]:
    names = [n for n in content.distinct(dice, content.tag, 7) if n not in ("archive", "draft")]
    return (Label(at + 1, names[at], tone) for at, tone in enumerate(dice.sample([*HUES], 5)))


def seed_rules(store: Store, dice: Dice) -> Iterator[Rule]:
    """Rules have not been run on the seeded mail."""
    folders = [each.id for each in store[Folder] if each.id > BIN]
    labels = [each.id for each in store[Label]]
    contact, colleague = (store[Person][dice.choice(ids)] for ids in (CONTACTS, COLLEAGUES))
    topic, domain = content.topic(dice), contact.address.partition("@")[2]
    rules = [
        Rule(0, contact.company, sender=domain, folder=dice.choice(folders)),
        Rule(0, f"From {colleague.first}", sender=colleague.address, stars=True),
        Rule(0, topic.capitalize(), subject=topic, label=dice.choice(labels)),
        Rule(0, "Notices", sender="no-reply@", folder=ARCHIVE, marks_read=True, is_on=False),
    ]
    return (rule._replace(id=at, rank=at) for at, rule in enumerate(dice.sample(rules), 1))


def moment(now: datetime, days: int, dice: Dice) -> datetime:
    """A time in working hours, some days ago. With no days, it is earlier today."""
    if not days:
        return now - timedelta(0, 60 * dice.between(2, 60 * (now.hour - 7)))
    return now - timedelta(days, 60 * (60 * (now.hour - 8) + now.minute - dice.below(600)))


def attachment(name: str, dice: Dice) -> Attachment:
    size = int(9000 + 3e6 * dice.random() ** 3)
    return Attachment(name, size, Seeded(dice.below(2**31), name, dice.shifted))


def _machine(kind: str, me: Person, other: Person) -> Party:
    if kind in _DESKS:
        name, user = _DESKS[kind]
        return Party(name, f"{user}@{me.address.partition('@')[2]}")
    return Party(other.company.replace(",", ""), f"no-reply@{other.address.partition('@')[2]}")


class _Thread(NamedTuple):
    """All of a conversation that does not depend on the mailbox."""

    letter: content.Letter
    files: tuple[Attachment, ...]
    days: int
    minute: int
    """When it began, from the start of the working day."""
    is_outside: bool
    """Whether it is with another firm."""
    is_mine: bool
    """Whether the user began it."""
    replies: tuple[timedelta, ...]
    """How long after the message before it each reply came."""


def _stock_thread(dice: Dice) -> _Thread:
    letter = content.letter(dice)
    name, is_personal = letter.attachment() if dice.chance(0.8) else None, not letter.is_automated
    replies = dice.between(1, 3) if is_personal and dice.chance(0.3) else 0
    return _Thread(
        letter,
        files=(attachment(name, dice),) if name else (),
        days=int(_DAYS * dice.random() ** 1.8),
        minute=dice.below(600),
        is_outside=letter.is_automated or dice.chance(0.35),
        is_mine=is_personal and dice.chance(0.14),
        replies=tuple(_PAUSES[dice.below(len(_PAUSES))] for _ in range(replies)),
    )


_PAUSES = [timedelta(minutes=minutes) for minutes in range(9, 71)]
_STOCK = Stock("mail", 1024, _stock_thread)
_USUAL = tuple(map(Message._field_defaults.get, Message._fields[Message._fields.index("bcc") :]))


def seed_messages(store: Store, dice: Dice) -> Iterator[Message]:
    """About 240 messages of the last five months. What the user wrote is in Sent or Drafts.

    Every reset pays for this, so messages share their tuples of recipients and labels.
    """
    people, now, random, choice = store[Person], store.now, dice.random, dice.choice
    me, labels = people[ME], [(each.id,) for each in store[Label]]
    homes = [INBOX] * 18 + [ARCHIVE] * 6 + [BIN] + [f.id for f in store[Folder] if f.id > BIN] * 2
    circles = [[(people[k], (Party.of(people[k]),)) for k in ids] for ids in (COLLEAGUES, CONTACTS)]
    to_me, morning = (Party.of(me),), now.replace(hour=8, minute=0)
    key, drafts = 0, dice.between(1, 6)
    for letter, files, days, minute, is_outside, is_mine, replies in _STOCK.draw(dice, _THREADS):
        home, circle = homes[int(random() * len(homes))], circles[is_outside]
        when = morning + timedelta(-days, 60 * minute) if days else moment(now, 0, dice)
        (other, to_them), thread = circle[int(random() * len(circle))], key + 1
        sender, subject, tags = to_them[0], letter[0], choice(labels) if random() < 0.24 else ()
        cc: tuple[Party, ...] = ()
        if letter.is_automated:
            sender = _machine(letter.kind, me, other)
            home = JUNK if letter.kind not in _DESKS and random() < 0.4 else home
        elif drafts:
            key, drafts, body = key + 1, drafts - 1, Turn(letter, me.first, other.first)
            yield Message(key, key, DRAFTS, to_me[0], to_them, subject, body, when, is_draft=True)
            continue
        elif random() < 0.2 and (copied := choice(circles[0])[1]) is not to_them:
            cc = copied
        for turn in range(len(replies) + 1):
            if turn:
                is_mine, files, subject = not is_mine, (), "Re: " + letter[0]
                if (when := when + replies[turn - 1]) >= now:
                    break
            key += 1
            if is_mine:
                body = new_record(Turn, (letter, me.first, other.first, turn))
                head = key, thread, SENT, to_me[0], to_them, subject, body, when
                yield new_record(Message, (*head, True, cc, files, (), False, *_USUAL))
            else:
                body = new_record(Turn, (letter, other.first, me.first, turn))
                head = key, thread, home, sender, to_me, subject, body, when
                read, star = random() > (0.45 if days < 6 else 0.08), random() < 0.06
                yield new_record(Message, (*head, read, cc, files, tags, star, *_USUAL))
