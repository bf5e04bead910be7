"""What the workflows share: one store for every application's planter, and the common twists."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from typing import Any, TypeVar

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import INBOX, Delivery, Message
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Job
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import Scene, day_text
from pixelgym_env.tasks.office.templates.writer import planting as writer
from pixelgym_env.tasks.office.twists import Bait, Clue, Dropped, Goal, Later, Strip, Subject

P = TypeVar("P")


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

        Each edition says from when it holds. Their files' names and dates do not tell them apart.
        """
        dice, today = self.dice, self.store.now.date()
        number, age = dice.between(2, 6), dice.between(10, 60)
        names = dice.sample((f"{title}.docx", f"{title} (shared).docx", f"{title} final.docx"))
        editions = [(rules, number, age), (outdated, number - 1, age + dice.between(90, 400))]
        facts: list[list[See]] = []
        with self.planting(Stage) as stage:
            for (lines, edition, days), name in zip(editions, names, strict=False):
                page, since = writer.Manuscript(title), day_text(today - timedelta(days))
                page.paragraph(f"Edition {edition}. It replaces all earlier ones from {since}.")
                page.heading("Rules")
                places = page.items(lines)
                place = stage.anywhere(), name, stage.ago(1, 9)
                stage.store, file = writer.plant(stage.store, page, *place)
                facts.append([writer.see(file, each) for each in places])
        return facts[0]

    def arrives(
        self, sender: Person, subject: str, says: str, after: int = 1, *kinds: type, **more: Any
    ) -> Message:
        """Plant a message that arrives once the agent has changed `after` records of `kinds`.

        `more` is for `Later`, if other records change with it.
        """
        with self.planting(Scene) as scene:
            now = self.store.now
            mail = scene.mail(sender, INBOX, 0, says, subject=subject, when=now, read=False)
        new, notice = [mail, *more.pop("new", ())], f"New mail from {sender.name}: {subject}"
        self.later.append(Later("mail", notice, new, after=after, kinds=kinds, **more))
        return mail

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
