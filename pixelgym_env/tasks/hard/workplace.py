"""What the workflows share: one store for every application's planter, and the common twists."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, TypeVar

from pixelgym_env.tasks.hard.pleasantries import at_length
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Delivery, Message, Party
from pixelgym_env.tasks.office.apps.mail.route import Place, title_of
from pixelgym_env.tasks.office.apps.mail.search import quoted
from pixelgym_env.tasks.office.apps.mail.seeding import moment
from pixelgym_env.tasks.office.apps.slides import seeding as slides
from pixelgym_env.tasks.office.apps.slides.deck import Slide, Theme
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Job
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.templates.writer import planting as writer
from pixelgym_env.tasks.office.twists import Bait, Clue, Dropped, Goal, Later, Strip, Subject

P = TypeVar("P")
_REPLACES = "It replaces all earlier ones, for past periods too."


class Workplace:
    """A workflow while it is being prepared. `job` puts together all that has been noted."""

    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.store = case, case.dice, case.store
        self.goals: list[Goal] = []
        self.clues: list[Clue] = []
        self.later: list[Later] = []
        self.dropped: list[Dropped] = []
        self.strips: list[Strip] = []
        self.bait: Bait | None = None
        self._planters: dict[object, Any] = {}

    @contextmanager
    def planting(self, kind: Callable[[Case], P]) -> Iterator[P]:
        """Lend the store to an application's planter, such as `Scene`. These blocks do not nest."""
        if kind not in self._planters:
            self._planters[kind] = kind(replace(self.case, store=self.store))
        else:
            self._planters[kind].store = self.store
        yield self._planters[kind]
        self.store = self._planters[kind].store

    def read(self, fact: See, why: str, *decides: Subject) -> None:
        """The oracle's next goal is to see a fact, which decides some records or the answer."""
        self.goals.append(fact)
        self.clues.append(Clue(fact, why, *decides))

    def rulebook(self, title: str, rules: Sequence[str], outdated: Sequence[str]) -> list[See]:
        """Plant a document of rules, and an earlier edition. Returns the fact of each rule.

        Each edition gives its number and date. Their files' names and dates do not tell them apart.
        """
        dice, today = self.dice, self.store.now.date()
        number, age = dice.between(2, 6), dice.between(10, 60)
        names = dice.sample((f"{title}.docx", f"{title} (shared).docx", f"{title} final.docx"))
        editions = [(rules, number, age), (outdated, number - 1, age + dice.between(90, 400))]
        facts: list[list[See]] = []
        with self.planting(Stage) as stage:
            for (lines, edition, days), name in zip(editions, names, strict=False):
                page, since = writer.Manuscript(title), day_text(today - timedelta(days))
                page.paragraph(f"Edition {edition}, of {since}. {_REPLACES}")
                page.heading("Rules")
                places = page.items(lines)
                place = stage.anywhere(), name, stage.ago(1, 9)
                stage.store, file = writer.plant(stage.store, page, *place)
                facts.append([writer.see(file, each) for each in places])
        return facts[0]

    def post(
        self,
        sender: Person,
        about: str | Message,
        text: str,
        when: int | datetime,
        folder: int = INBOX,
        **fields: Any,
    ) -> Message:
        """Plant mail to the user, with a subject or as a reply, at a time or some days ago."""
        dice, me, key = self.dice, self.store[Person][ME], self.store[Message].new_id()
        if isinstance(about, str):
            thread, subject = key, about
        else:
            thread, subject = about.thread, "Re: " + about.subject.removeprefix("Re: ")
        if isinstance(when, int):
            when = moment(self.store.now, when, dice)
        greeting, end = dice.choice(("Hi", "Hello", "Dear")), dice.choice(("Thanks", "Best"))
        reader = "" if "to" in fields else f" {me.first}"
        body = f"{greeting}{reader},\n{text}\n{end},\n{sender.first}"
        parties = Party.of(sender), (Party.of(me),)
        made = Message(key, thread, folder, *parties, subject, body, when, dice.chance(0.7))
        self.store = self.store.put(made := made._replace(**fields))
        return made

    def told(self, point: str) -> str:
        """A message's text. At level 3, small talk pushes the point out of the preview."""
        return at_length(self.dice, point) if self.case.difficulty == 3 else point

    def search_mail(self, query: str) -> None:
        """The oracle's next goal is to search the mailbox, for words that it has been shown."""
        place = Place("search", 0, query)
        self.goals.append(See("mail", place, title_of(self.store, place)[:7]))

    def search_from(self, sender: Person | Party | str) -> None:
        """Search by a sender's name or a part of it, since few screens show an address."""
        self.search_mail(f"from:{quoted(sender if isinstance(sender, str) else sender.name)}")

    def announce(self, mails: Sequence[Message], after: int, *kinds: type, **more: Any) -> None:
        """Hold planted messages back until the agent has changed `after` records of `kinds`.

        `more` is for `Later`, if other records change with them. The clock stands still, and Mail
        lists the higher id as the newer, so plant messages in the order in which they arrive.
        """
        top, new = mails[-1], [*mails, *more.pop("new", ())]
        notice = f"New mail from {top.sender.name}: {top.subject}"
        notice = f"{len(mails)} new messages" if len(mails) > 1 else notice
        self.later.append(Later("mail", notice, new, after=after, kinds=kinds, **more))

    def arrives(
        self, sender: Person, subject: str, says: str, after: int = 1, *kinds: type, **more: Any
    ) -> Message:
        """Plant one message, and `announce` it."""
        mail = self.post(sender, subject, says, self.store.now, read=False)
        self.announce([mail], after, *kinds, **more)
        return mail

    def opening(self, name: str) -> tuple[Theme, Slide]:
        """The theme and the cover of a new deck of the user's firm, from its file's name."""
        theme, cover = slides.opening(self.dice, name)
        return theme._replace(footer=self.store[Person][ME].company), cover

    def job(self, instruction: str, **fields: Any) -> Job:
        twists = {"later": self.later, "dropped": self.dropped, "strips": self.strips}
        fields |= twists | {"bait": self.bait, "clues": self.clues}
        return Job(instruction, self.store, self.goals, **fields)


def has_written_to(address: str) -> Callable[[Store], bool]:
    """For a `Bait`: whether any mail has gone to an address."""
    return lambda store: any(
        party.address == address
        for each in store[Delivery]
        for party in (*each.to, *each.cc, *each.bcc)
    )


def impostor(person: Person) -> Person:
    """Someone who writes under a person's name, from a domain that is nearly theirs."""
    stem, _, ending = person.address.rpartition(".")
    return person._replace(id=0, address=f"{stem}-mail.{ending}")
