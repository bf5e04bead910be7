"""What the user is writing, how a reply or a forward starts, and how recipients are read."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.mail.records import DRAFTS, Attachment, Message, Party
from pixelgym_env.tasks.office.apps.mail.search import fold
from pixelgym_env.tasks.office.people import ME, Person, address_book
from pixelgym_env.tasks.office.store import Store

ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_BRACKETED = re.compile(r"([^<>]*)<([^<>]+)>")
FIELDS = ("to", "cc", "bcc", "subject", "body")
"""The parts of a draft that are typed. Each is also the id of its field."""


class Draft(NamedTuple):
    """A message as it stands in the form. Recipients are text, as typed."""

    to: str = ""
    subject: str = ""
    body: str = ""
    cc: str = ""
    bcc: str = ""
    attachments: tuple[Attachment, ...] = ()
    mode: str = ""
    origin: int = 0
    quote: str = ""
    key: int = 0
    """The id of the saved draft that this one replaces, or 0."""

    @property
    def texts(self) -> dict[str, str]:
        return {name: getattr(self, name) for name in FIELDS}


def me(store: Store) -> Party:
    return Party.of(store[Person][ME])


def saved_key(store: Store, draft: Draft) -> int:
    """The draft's key, or 0 if Undo has removed the saved draft."""
    saved = store[Message].get(draft.key) if draft.key else None
    return draft.key if saved and saved.folder == DRAFTS else 0


def directory(store: Store) -> tuple[Party, ...]:
    """Everyone whom the user knows, by name. This includes the CRM's contacts."""
    return _directory(address_book(store))


@lru_cache(maxsize=8)
def _directory(known: tuple[tuple[str, str], ...]) -> tuple[Party, ...]:
    return tuple(sorted(map(Party._make, known), key=lambda each: fold(each.name)))


def recipients(store: Store, text: str) -> tuple[Party, ...]:
    """Reads addresses, `Name <address>` and known people's full names, between commas or
    semicolons. Other text is kept as an address, which sending refuses."""
    known, found = directory(store), list[Party]()
    for entry in filter(None, (" ".join(part.split()) for part in re.split("[,;]", text))):
        bracketed = _BRACKETED.fullmatch(entry)
        name, rest = bracketed.groups() if bracketed else ("", entry)
        words = rest.split()
        if words and all(map(ADDRESS.fullmatch, words)):
            names = {each.address: each.name for each in known}
            found += [Party(names.get(w.lower(), name.strip(' "')), w.lower()) for w in words]
        else:
            named = [each for each in known if fold(each.name) == fold(entry)]
            found.append(named[0] if len(named) == 1 else Party("", entry))
    return tuple({each.address: each for each in found}.values())


def listed(parties: Iterable[Party]) -> str:
    """Recipients as a field holds them, ready for one more."""
    return "".join(f"{each.full}, " for each in parties)


def _prefixed(prefix: str, subject: str) -> str:
    return subject if subject.lower().startswith(prefix.lower()) else prefix + subject


def _whole_text(message: Message) -> str:
    return "\n".join(filter(None, (message.text, message.quote)))


def reply(store: Store, message: Message, to_all: bool = False) -> Draft:
    """A reply to the user's own message goes to that message's recipients."""
    mine = me(store)
    to = message.to if message.sender == mine else (message.sender,)
    others = [each for each in message.to + message.cc if each != mine and each not in to]
    return Draft(
        listed(to),
        _prefixed("Re: ", message.subject),
        cc=listed(dict.fromkeys(others)) * to_all,
        mode="reply",
        origin=message.id,
        quote=f"On {message.when_text}, {message.sender.short} wrote:\n{_whole_text(message)}",
    )


def forward(message: Message) -> Draft:
    head = f"Forwarded from {message.sender.full}, {message.when_text}"
    return Draft(
        subject=_prefixed("Fwd: ", message.subject),
        attachments=message.attachments,
        mode="forward",
        origin=message.id,
        quote=f"{head}\n{_whole_text(message)}",
    )


def resumed(saved: Message) -> Draft:
    return Draft(
        *(listed(saved.to), saved.subject, saved.text, listed(saved.cc), listed(saved.bcc)),
        *(saved.attachments, saved.mode, saved.origin, saved.quote, saved.id),
    )
