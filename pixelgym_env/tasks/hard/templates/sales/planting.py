"""What the sales workflows share: a team, customers who write, and decks."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from pixelgym_env.tasks.hard.correspondence import Correspondence
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.records import Activity, Ref
from pixelgym_env.tasks.office.apps.mail.records import ARCHIVE, INBOX, Message
from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.deck import Deck, Slide, Theme
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.expectations import Pattern
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.template import Case, Job
from pixelgym_env.tasks.office.templates.crm.planting import Planter
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.twists import Goal

_PLEASANTRIES = (
    "We talked about the weather and the traffic first.",
    "It took a few tries to find a quiet moment.",
    "A friendly talk, if a little rushed.",
    "We went over old ground for a while.",
    "They were in good spirits after the holidays.",
)


class SalesOffice(Correspondence):
    """A workplace with a team of colleagues who own no seeded record in the CRM."""

    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.expect = list[Pattern]()
        with self.planting(Planter) as crm:
            self.team = crm.colleagues(8)
        with self.planting(Stage) as stage:
            self.word = stage.word()
            """A name that no file has, for the fair, the campaign or the product."""

    def mail(self, sender: Person, subject: str, says: str, days: int, **fields: Any) -> Message:
        """Plant a message that is exactly that many days old, in the inbox or the archive."""
        folder = INBOX if days < 5 or self.case.difficulty == 1 else ARCHIVE
        fields.setdefault("folder", folder)
        return self.letter(sender, subject, says, days, **fields)

    def log(self, record: Record, subject: str, says: str, days: int, **fields: Any) -> See:
        """Plant an activity on a record's page. Returns the fact of what it says."""
        about = f"{self.dice.choice(_PLEASANTRIES)} {says}" if self.is_long else says
        day, key = self.today - timedelta(days), self.new_id(Activity)
        made = Activity(key, subject, "Note", Ref.of(record), day, record.owner, False, about, day)
        self.batch.append(made._replace(**fields))
        return See("crm", (Ref.of(made), "entry"), says)

    def field(self, record: Record, name: str) -> See:
        with self.planting(Planter) as crm:
            return crm.see(record, name)

    def document(self, name: str, content: Any, folder: int = DOCUMENTS, days: int = 1) -> File:
        with self.planting(Stage) as stage:
            return stage.plant(folder, name, content=content, modified=stage.ago(days, days + 5))

    def deck(self, title: str, subtitle: str, slides: Sequence[Slide]) -> File:
        """Plant a deck. Its cover is slide 1, so the given slides have the ids from 2."""
        theme = Theme(self.dice.below(8))
        pages = seeding.numbered([designs.cover(theme, title, subtitle), *slides])
        return self.document(f"{title}.pptx", Deck(pages, theme))

    def finished(self, instruction: str, miss: Sequence[Goal] = (), **fields: Any) -> Job:
        """The near miss does `miss` in place of the last goal."""
        near_miss = [*self.goals[:-1], *miss]
        return self.job(instruction, expect=self.expect, near_miss=near_miss, **fields)


def as_sender(contact: Contact) -> Person:
    return Person(0, contact.first, contact.last, contact.address, "", contact.title)
