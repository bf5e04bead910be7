"""What the templates share: planting cards, naming them, and saying where they must end up."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board import wording
from pixelgym_env.tasks.office.apps.board.commands import Move
from pixelgym_env.tasks.office.apps.board.details import DETAILS
from pixelgym_env.tasks.office.apps.board.listing import ARCHIVE, EVERYWHERE, LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import (
    POINTS,
    Card,
    Label,
    Lane,
    Project,
    lanes_of,
    stack,
)
from pixelgym_env.tasks.office.apps.board.seeding import LONGEST_TITLE, USUAL_PRIORITIES
from pixelgym_env.tasks.office.apps.board.table import LISTED
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Such
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import COLLEAGUES, Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case

_MARKS = (
    ("(part 1)", "(part 2)", "(part 3)", "(part 4)"),
    ("(north)", "(south)", "(east)", "(west)"),
    ("(draft)", "(final)", "(pilot)", "(redo)"),
    ("(week 11)", "(week 12)", "(week 21)", "(week 22)"),
)
_LONGEST_MARK = 10


class Backlog:
    """The tracker's records while a task is being prepared. Planted titles are ASCII, and are part
    of no other title. To plant in another application too, give its helper `self.lent()`, and then
    set `self.store` to that helper's store."""

    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.store = case, case.dice, case.store
        self.today, projects = case.store.now.date(), [*case.store[Project]]
        self.project = projects[0] if case.difficulty == 1 else self.dice.choice(projects)
        """The project that the task is about. At level 1 it is the one at which Board opens."""
        self.others = self.dice.sample([each for each in projects if each != self.project])
        self.lanes = lanes_of(case.store, self.project.id)
        cards = [*case.store[Card]]
        self._titles = "\n".join([each.name for each in cards]).lower()
        self._codes = {each.code for each in cards}
        self._firsts = {each.project: each for each in reversed(cards)}

    def lent(self) -> Case:
        return replace(self.case, store=self.store)

    def put(self, card: Card, **fields: Any) -> Card:
        """Store a card with some fields changed, and return it."""
        self.store = self.store.put(card := card._replace(**fields))
        return card

    def open_lanes(self, project: Project | None = None) -> list[Lane]:
        """A project's columns of unfinished cards, in a random order."""
        lanes = lanes_of(self.store, (project or self.project).id)
        return self.dice.sample([each for each in lanes if not each.is_done])

    def inside(self, lane: Lane) -> list[Card]:
        """A column's cards, from the top."""
        return [self.store[Card][key] for key in stack(self.store, lane.id)]

    def live(self, project: Project | None = None) -> list[Card]:
        """The cards of one project, or of all, that are not archived."""
        cards = (each for each in self.store[Card] if not each.is_archived)
        return [each for each in cards if not project or each.project == project.id]

    def is_finished(self, card: Card) -> bool:
        return self.store[Lane][card.column].is_done

    def colleagues(self, count: int) -> list[Person]:
        """Different colleagues with ASCII names, unless the firm has too few of those."""
        people = [self.store[Person][key] for key in self.dice.sample(COLLEAGUES)]
        return sorted(people, key=lambda each: not each.name.isascii())[:count]

    def label(self, project: Project | None = None) -> Label:
        """One of a project's usual labels, or with no project, one that all projects use."""
        labels, last = [*self.store[Label]], 3 * (project.id if project else len(self._firsts))
        usual: list[Label] = labels[last - 3 : last] if project else labels[last:]
        return self.dice.choice(usual)

    def day(self, least: int = 2, most: int = 60) -> date:
        return self.today + timedelta(self.dice.between(least, most))

    def title(self, project: Project | None = None, longest: int = LONGEST_TITLE) -> str:
        lines = wording.TRADES[(project or self.project).trade].titles
        while True:
            title = wording.line(lines, self.dice)
            if len(title) <= longest and title.lower() not in self._titles:
                self._titles += f"\n{title.lower()}"
                return title

    def code(self, project: Project) -> str:
        """A key that no card has, among those that the project's cards have."""
        first, span = self._firsts[project.id].number, 85
        while (code := f"{project.prefix}-{first + self.dice.below(span)}") in self._codes:
            span += 1
        self._codes.add(code)
        return code

    def card(self, lane: Lane | None = None, **fields: Any) -> Card:
        """Plant a card at a random height of a column, or else of any unfinished one."""
        dice, lane = self.dice, lane or self.open_lanes()[0]
        project, key = self.store[Project][lane.project], self.store[Card].new_id()
        made = Card(
            key,
            project.id,
            lane.id,
            fields.get("name") or self.title(project),
            self.code(project),
            dice.below(2**26 // 1000) * 1000 + key,
            dice.choice(project.team),
            dice.choice(USUAL_PRIORITIES),
            (self.label(project).id,),
            self.day() if dice.chance(0.6) and not lane.is_done else None,
            dice.choice(POINTS[:6]),
            wording.text_seed(dice),
            reporter=dice.choice(project.team),
            days_old=dice.between(45, 90),
        )
        return self.put(made, **fields)

    def fill(self, lane: Lane, least: int) -> list[Card]:
        """Plant cards until a column holds so many. Returns all of its cards, from the top."""
        for _ in range(least - len(self.inside(lane))):
            self.card(lane)
        return self.inside(lane)

    def alike(self, lane: Lane | None = None, **fields: Any) -> list[Card]:
        """A card in a column, and then look-alikes anywhere in its project: more at each level."""
        lane = lane or self.open_lanes()[0]
        project = self.store[Project][lane.project]
        stem = self.title(project, LONGEST_TITLE - _LONGEST_MARK)
        first, *marks = self.dice.sample(self.dice.choice(_MARKS), self.case.level(2, 3, 4))
        target = self.card(lane, name=f"{stem} {first}", **fields)
        lanes = self.open_lanes(project)
        return [target, *(self.card(self.dice.choice(lanes), name=f"{stem} {m}") for m in marks)]

    def named(self, card: Card) -> str:
        """A card in a request: with its key at level 1, and with its project after that."""
        if self.case.difficulty == 1:
            return f'{card.code} "{card.name}"'
        return f'"{card.name}" in {self.store[Project][card.project].name}'

    def missing(self, card: Card) -> list[See]:
        """Delete a card. The goals are to search all projects for it, and then the archive."""
        self.store = self.store.remove(Card, [card.id])
        places = (Place(EVERYWHERE, view, Filter(card.name)) for view in (LIST, ARCHIVE))
        return [visit(each) for each in places]

    def see_due(self, card: Card) -> See:
        """The goal of seeing a card's due date on the board or in a list."""
        assert card.due
        return see(card, formats(self.store).date(card.due, False))


def see(card: Card, text: str = "") -> See:
    """The goal of seeing a card on the board or in a list."""
    return See("board", (Card, card.id), text or card.code)


def read(card: Card, text: str) -> See:
    """The goal of seeing a text of an open card."""
    return See("board", (DETAILS, card.id), text)


def listed(card: Card, text: str) -> See:
    """The goal of seeing a card's status or its estimate in a list."""
    return See("board", (LISTED, card.id), text)


def visit(place: Place) -> See:
    return See("board", place, "card")


def keys_of(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(sorted(each.id for each in cards))


def changed(cards: Iterable[Card], **fields: object) -> list[Pattern]:
    return [Changed(Card, each.id, **fields) for each in cards]


def placing(card: Card, lane: Lane, after: int) -> list[Move]:
    """The goals of putting a card into a place. The oracle takes a move for done once the graded
    records are right, which is once the column is. The repeat then holds it to the height."""
    return [Move((card.id,), lane.id, after)] * (1 + (card.column != lane.id))


def in_a_run(lane: Lane, run: Sequence[Card], at_top: bool = False) -> Such:
    """For a card's `rank`: these cards stand directly under one another, by whatever moves."""
    wanted = tuple(each.id for each in run)

    def test(rank: object, store: Store) -> bool:
        held = stack(store, lane.id) if lane.id in store[Lane] else ()
        starts = [0] if at_top else range(len(held))
        return any(held[at : at + len(wanted)] == wanted for at in starts)

    where = "at the top" if at_top else "together"
    return Such(f"{', '.join(each.code for each in run)} {where} in {lane.name}", test)


def spelled(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
