"""What the workflows about projects share: a software project whose cards are all planted."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board import wording
from pixelgym_env.tasks.office.apps.board.listing import LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import POINTS, Card, Comment, Label, Lane, Project
from pixelgym_env.tasks.office.apps.board.seeding import TONES, USUAL_PRIORITIES
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.templates.board.planting import read, visit

FEATURES = (
    *("billing", "search", "export", "import", "login", "uploads"),
    *("reports", "alerts", "sync", "printing", "profiles", "invoices"),
)
_CHORES = (
    *("Speed up {}", "Redesign {}", "Translate {}", "Simplify {} on phones", "Add help to {}"),
    *("Simplify {} on tablets", "Add audit logs to {}", "Add dark mode to {}", "Document {}"),
    *("Add shortcuts to {}", "Open {} to guests", "Open {} to partners", "Measure use of {}"),
    *("Make {} work offline", "Tidy the settings of {}", "Add an API for {}"),
)
_LANES = ("Backlog", "To do", "In progress", "In review", "Done")
_TEAM = 8
_CHATTER = (
    "The sketches for this are in the usual place.",
    "Support asked what this card is about, and I have explained.",
    "I have put the meeting's notes on the team's page.",
    "We talked this over with 3 customers, who liked the idea.",
    "The old tracker had 2 entries on the same topic.",
    "Thanks for the clear write-up.",
    "The help pages will want a new picture one day.",
    "This came up at lunch, and made for a lively quarter of an hour.",
)

Thread = Sequence[tuple[Person, str]]
"""Who said what, from the oldest."""


class Product:
    """Takes the place of one of the board's projects, so that no seeded card meets a rule by
    accident. Its cards reach the store with `plant`."""

    def __init__(self, work: Workplace) -> None:
        self.work, self.dice, store = work, work.dice, work.store
        projects = self.dice.sample([*store[Project]])
        old = max(projects, key=lambda each: each.trade == "software")
        first = (old.id - 1) * len(_LANES) + 1
        lanes = [Lane(first + at, old.id, n, 0, n == "Done") for at, n in enumerate(_LANES)]
        self.backlog, self.to_do, self.in_progress, self.in_review, self.done = self.lanes = lanes
        self.team = self._team()
        self.word = old.name.split()[0]
        self.project = old._replace(
            name=f"{self.word} {self.dice.choice(wording.TRADES['software'].nouns)}",
            columns=tuple(each.id for each in lanes),
            team=(ME, *(each.id for each in self.team[:5])),
            trade="software",
        )
        self.name = self.project.name
        self.cards: dict[int, Card] = {}
        self._first = store[Card].new_id()
        self._titles = [*product(_CHORES, FEATURES)]
        start = self.dice.between(100, 700)
        self._numbers = [*range(start, start + len(self._titles))]
        gone = [each.id for each in store[Card] if each.project == old.id]
        work.store = store.remove(Card, gone).put(self.project, *lanes)

    def _team(self) -> list[Person]:
        """Colleagues whose first names tell them apart, with the ASCII names first."""
        people = [self.work.store[Person][key] for key in self.dice.sample(COLLEAGUES)]
        distinct = {each.first: each for each in people}.values()
        return sorted(distinct, key=lambda each: not each.name.isascii())[:_TEAM]

    def label(self, name: str) -> int:
        key = self.work.store[Label].new_id()
        self.work.store = self.work.store.put(Label(key, name, TONES[key % len(TONES)]))
        return key

    def card(self, lane: Lane, name: str = "", **fields: Any) -> Card:
        dice, key = self.dice, self._first + len(self.cards)
        chore, feature = self._titles.pop(dice.below(len(self._titles)))
        made = Card(
            key,
            self.project.id,
            lane.id,
            name or chore.format(feature),
            f"{self.project.prefix}-{self._numbers.pop(dice.below(len(self._numbers)))}",
            dice.below(50_000) * 1000 + key,
            dice.choice(self.team).id,
            dice.choice(USUAL_PRIORITIES),
            estimate=dice.choice(POINTS[:6]),
            reporter=dice.choice(self.team).id,
            days_old=dice.between(20, 90),
        )
        return self.put(made, **fields)

    def put(self, card: Card, **fields: Any) -> Card:
        self.cards[card.id] = card = card._replace(**fields) if fields else card
        return card

    def fill(self, count: int, lanes: Sequence[Lane] = (), labels: tuple[int, ...] = ()) -> None:
        """Add cards that the job is not about."""
        for _ in range(count):
            text = wording.text_seed(self.dice)
            self.card(self.dice.choice(lanes or self.lanes), labels=labels, description=text)

    def discussed(self, card: Card, thread: Thread) -> Card:
        """Give a card comments, the latest of which is some three days old. At level 3, remarks
        that bear on nothing stand before and after them."""
        if self.work.case.difficulty == 3:
            dice = self.dice
            first, last = ((dice.choice(self.team), each) for each in dice.sample(_CHATTER, 2))
            thread = [*[first] * dice.below(2), *thread, last]
        ages = [1500 + 400 * at + self.dice.below(300) for at in reversed(range(len(thread)))]
        pairs = zip(thread, ages, strict=True)
        return self.put(card, comments=tuple(Comment(p.id, text, age) for (p, text), age in pairs))

    def plant(self) -> None:
        self.work.store = self.work.store.put(*self.cards.values())

    def listing(self, wanted: Filter, view: str = LIST) -> See:
        return visit(Place(self.project.id, view, wanted))

    def tell(
        self, sender: Person, subject: str, says: str, days: int = 1, after: Message | None = None
    ) -> Message:
        """Plant a message in the inbox. A reply takes the subject of what it comes `after`. At
        level 3, small talk comes first."""
        return self.work.post(sender, after or subject, self.work.told(says), days, read=True)


def in_list_order(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=lambda each: (each.column, each.rank))


def comments_of(card: Card) -> list[See]:
    """The goals of reading a card's comments, from the top."""
    return [read(card, card.said(each)) for each in reversed(card.comments)]
