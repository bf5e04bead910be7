"""Bringing a roadmap slide in line with the board."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from pixelgym_env.tasks.hard.midway import arrives_quietly
from pixelgym_env.tasks.hard.templates.projects.product import (
    FEATURES,
    Product,
    Thread,
    comments_of,
    in_list_order,
)
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import SetDue
from pixelgym_env.tasks.office.apps.board.listing import Filter
from pixelgym_env.tasks.office.apps.board.records import BLOCKED_BY, Card, Lane, Link
from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.deck import WHITE, At, Deck, Shape, Slide
from pixelgym_env.tasks.office.apps.slides.expected import TOLERANCE, Expected, edges_near
from pixelgym_env.tasks.office.apps.slides.shape_commands import Place, Restyle
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import read
from pixelgym_env.tasks.office.templates.board.planting import see as see_card
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import day_text, see
from pixelgym_env.tasks.office.twists import Dropped
from pixelgym_env.ui.kit.swatches import GREYS, STRONG
from pixelgym_env.ui.page import Rect

_STATES = _FINISHED, _BLOCKED, _LATE, _ON_TRACK = "Finished", "Blocked", "Late", "On track"
_WEEKS, _LEFT, _WEEK, _TOP, _ROW = 10, 200, 70, 165, 40
_WORK = ("Design", "Build", "Test", "Document", "Launch", "Review", "Polish", "Translate")


def _rules(ignored: str) -> list[str]:
    return [
        "A bar stands for the cards that have its name as a label, apart from archived ones"
        f"{ignored}.",
        "First put the board right. If the assignee of such a card has given a new date for it, in "
        "a comment or by mail, that becomes its due date. Their latest word counts, and nobody "
        "else's.",
        "A column of the slide is a week from Monday to Sunday, headed by its Monday. A bar ends "
        "at the right edge of the week with the latest due date among its cards. Its other edges "
        f"stay. An edge may be {TOLERANCE} points off.",
        "A bar has the key's colour for the first of these that fits. Finished: all its cards are "
        "in Done. Blocked: one of them is blocked by any card that is not in Done. Late: it ends "
        "in a later week than that of the diamond in its row. Otherwise it is On track.",
        "The slide's speaker notes may make exceptions. Nothing else in the deck changes.",
    ]


@dataclass
class _Stream:
    """A row of the roadmap. Weeks count from 0."""

    name: str
    label: int
    end: int
    target: int
    state: str
    drawn_end: int
    drawn_state: str
    cards: list[Card] = field(default_factory=list)


class _Roadmap:
    """Methods such as `slipped` and `blocked` each plant one kind of row."""

    def __init__(self, work: Workplace) -> None:
        self.work, self.dice, self.board = work, work.dice, Product(work)
        today = work.store.now.date()
        self.monday = today + timedelta(7 - today.weekday())
        self.colors = dict(zip(_STATES, self.dice.sample(STRONG), strict=False))
        self._names = self.dice.sample(FEATURES)
        self._work: list[str] = []
        self.streams: list[_Stream] = []
        self.dates: dict[Card, date] = {}
        self.mails: list[tuple[See, Card]] = []
        self.notes = "Walk through the rows from the top."
        self.juror = self.board.team[-1]
        """At level 3, this person's cards all slip by a week, late in the job."""
        self.delayed: list[Card] = []

    def _day(self, week: int) -> date:
        return self.monday + timedelta(7 * week + self.dice.choice((0, 0, 2, 3, 4, 4)))

    def _stream(self, state: str, slack: int, drawn_state: str = "") -> _Stream:
        """`slack` is how many weeks lie between the bar's end and its diamond."""
        dice, name, end = self.dice, self._names.pop(), self.dice.between(5, 7)
        drawn = end + dice.choice((-2, -1, 1, 2))
        drawn_state = drawn_state or dice.choice([each for each in _STATES if each != state])
        made = _Stream(name, self.board.label(name), end, end + slack, state, drawn, drawn_state)
        self.streams.append(made)
        self._work = dice.sample(_WORK)
        for _ in range(self.work.case.level(1, 2, 5)):
            is_done = state == _FINISHED or dice.chance(0.3)
            self._card(made, dice.between(2, end - 2), self.board.done if is_done else None)
        return made

    def _card(self, stream: _Stream, week: int, lane: Lane | None = None, **more: object) -> Card:
        lane = lane or self.dice.choice(self.board.lanes[1:4])
        priority, owner = (
            self.dice.choice(("Urgent", "High", "Medium")),
            self.dice.choice(self.board.team[:-1]),
        )
        fields = {"priority": priority, "assignee": owner.id} | more
        name, labels = f"{self._work.pop()} the new {stream.name}", (stream.label,)
        card = self.board.card(lane, name, labels=labels, due=self._day(week), **fields)
        stream.cards.append(card)
        return card

    def _discussed(self, stream: _Stream, thread: Thread) -> Card:
        stream.cards[-1] = self.board.discussed(stream.cards[-1], thread)
        return stream.cards[-1]

    def _people(self, card: Card) -> tuple[Person, Person]:
        """The assignee, and someone else."""
        others = [each for each in self.board.team if each.id != card.assignee]
        return self.work.store[Person][card.assignee], self.dice.choice(others)

    def slipped(self) -> None:
        stream = self._stream(_LATE, -1)
        self._card(stream, stream.end - 1)
        card = self._card(stream, stream.end - 2)
        (owner, other), due = self._people(card), card.due
        assert due
        thread = [(owner, "The supplier is slow, so this will land two weeks after its due date.")]
        thread.append((other, "One extra week ought to be enough."))
        self.dates[self._discussed(stream, thread)] = due + timedelta(14)

    def padded(self) -> None:
        stream = self._stream(_ON_TRACK, 0)
        self._card(stream, stream.end + 2, priority="Low")
        _, other = self._people(self._card(stream, stream.end, assignee=self.juror.id))
        says = f"Expect this on {day_text(self._day(stream.end + 2))}."
        card = self._discussed(stream, [(other, says)])
        if self.work.case.difficulty == 3:
            self.delayed.append(card)
            stream.end, stream.state, stream.drawn_state = stream.end + 1, _LATE, _ON_TRACK

    def blocked(self) -> None:
        stream, blocker = self._stream(_BLOCKED, -1), self.board.card(self.board.in_review)
        self._card(stream, stream.end)
        self._card(stream, 2, links=(Link(BLOCKED_BY, blocker.id),))

    def finished(self) -> None:
        stream, blocker = self._stream(_FINISHED, -1), self.board.card(self.board.to_do)
        self._card(stream, stream.end, self.board.done)
        self._card(stream, stream.end + 1, priority="Low", links=(Link(BLOCKED_BY, blocker.id),))

    def hastened(self) -> None:
        stream, blocker = self._stream(_ON_TRACK, 0), self.board.card(self.board.done)
        self._card(stream, stream.end, links=(Link(BLOCKED_BY, blocker.id),))
        owner, other = self._people(self._card(stream, stream.end + 1))
        feared, day = self._day(stream.end + 2), self._day(stream.end - 1)
        card = self._discussed(stream, [(owner, f"I now need until {day_text(feared)}.")])
        subject, says = self.subject, f'Good news: "{card.name}" will be ready on {day_text(day)}.'
        mail = self.board.tell(owner, subject, says, 2)
        self.board.tell(other, subject, f"Too hopeful. Keep {day_text(feared)}.", 1, mail)
        self.dates[card] = day
        self.mails.append((see(mail, says), card))

    def promised(self) -> None:
        stream = self._stream(_LATE, -1, _ON_TRACK)
        self._card(stream, stream.end)
        stream.drawn_end, stream.end = stream.target, stream.target
        self.notes = f"Customers were shown the {stream.name} bar: keep its length, whatever the "
        self.notes += "board says. Its colour still follows the cards' real last date."

    def surprised(self) -> Card:
        """Returns the card whose new date has yet to be mailed."""
        stream = self._stream(_LATE, -2, _ON_TRACK)
        card, stream.drawn_end = self._card(stream, stream.target), stream.target
        self.dates[card] = self._day(stream.end)
        return card

    def discuss_early_cards(self) -> None:
        """New dates for cards that are due too early to move the end of a bar. In two rows, one
        is the juror's, and another follows it."""
        board, dice = self.board, self.dice
        streams = dice.sample([each for each in self.streams if each.state != _FINISHED])
        early = dice.sample(
            [(s, at) for s in streams for at in range(5) if at > 1 or s not in streams[:2]]
        )
        early[:0] = [(each, 0) for each in streams[:2]]
        told = [
            *dice.sample(range(2), 2),
            *dice.sample([*range(9), *range(9), *dice.sample(range(9), 3)]),
        ]
        for story, (stream, at) in zip(told, early, strict=True):
            is_jurors = not at and stream in streams[:2]
            card = stream.cards[at]
            card = board.put(
                card,
                column=board.in_progress.id,
                assignee=self.juror.id if is_jurors else card.assignee,
            )
            thread, says, day = self._news(card, story)
            stream.cards[at] = card = board.discussed(card, thread)
            self.dates[card] = day
            self.delayed += [card] * is_jurors
            if says:
                mail = board.tell(self._people(card)[0], self.subject, says, dice.between(1, 2))
                self.mails.append((see(mail, says), card))
        for stream in streams[:2]:
            leader, card = stream.cards[0], board.put(stream.cards[1], column=board.to_do.id)
            says = f"This goes out with {leader.code}, so give it the date that card ends up with."
            stream.cards[1] = card = board.discussed(card, [(self._people(card)[0], says)])
            self.dates[card] = self.dates[leader]
            self.delayed.append(card)
        for card in self.delayed:
            assert card.due
            self.dates[card] = self.dates.get(card, card.due) + timedelta(7)
        self.dates = {card: day for card, day in self.dates.items() if day != card.due}
        self.delayed = [each for each in self.delayed if each in self.dates]

    def _news(self, card: Card, story: int) -> tuple[Thread, str, date]:
        """A card's comments, what its assignee has mailed since, and the date that results."""
        (owner, other), due = self._people(card), card.due
        assert due
        tuesday = due + timedelta(8 - due.weekday())
        named, thursday = day_text(tuesday), tuesday + timedelta(2)
        moved = owner, f"This moves to {named}."
        stories: list[tuple[Thread, str, date]] = [
            ([(other, f"Shall we say {named}?"), (owner, "Yes, let's.")], "", tuesday),
            ([moved, (owner, "Make it the Thursday of that week.")], "", thursday),
            ([(owner, "I can deliver a week sooner than planned.")], "", due - timedelta(7)),
            ([moved, (owner, "Help has come, so the old date holds after all.")], "", due),
            ([(other, f"{owner.first} will surely need until {named}.")], "", due),
            ([(owner, f"I am at a conference on {named}, which changes nothing here.")], "", due),
            ([moved], f"For {card.code} I need two days more than my comment says.", thursday),
            ([moved], f"I was asked to hurry {card.code}, but my comment there stands.", tuesday),
            ([], f'"{card.name}" will now be ready on {named}.', tuesday),
        ]
        return stories[story]

    @property
    def subject(self) -> str:
        return f"{self.board.word} dates"

    def read_cards(self) -> None:
        work, style = self.work, formats(self.work.store)
        work.goals.append(self.board.listing(Filter("the new")))
        cards = in_list_order(card for stream in self.streams for card in stream.cards)
        for card in cards:
            assert card.due
            fact = see_card(card, style.date(card.due, False))
            work.read(fact, "The last date among a bar's cards is where it ends.", File)
        for card in (each for each in cards if each.priority != "Low"):
            for _, key in card.links:
                fact = read(card, self.board.cards[key].code)
                work.read(fact, "A blocker counts unless it is in Done.", File)
            for fact in comments_of(card):
                work.read(fact, "Only the assignee can give a new date.", card, File)

    def _frame(self) -> list[Shape]:
        """The columns with their headings, and the key."""
        shapes, height = list[Shape](), _ROW * len(self.streams)
        for week in range(_WEEKS):
            x, day = _LEFT + _WEEK * week, self.monday + timedelta(7 * week)
            fill = GREYS[1 + week % 2]
            shapes.append(designs.figure("rectangle", (x, _TOP, _WEEK, height), fill))
            shapes.append(designs.label((x, _TOP - 60, _WEEK, 60), f"{day.day}\n{day:%b}", 18))
        for at, state in enumerate(self.dice.sample(_STATES)):
            x, y = _LEFT + 175 * at, _TOP + height + 10
            shapes.append(designs.figure("rectangle", (x, y + 5, 25, 25), self.colors[state]))
            shapes.append(designs.label((x + 25, y, 140, 35), state, 18)._replace(align="left"))
        return shapes

    def draw(self) -> tuple[Slide, list[Shape]]:
        """The slide as it was last time, and its bars."""
        slide, bars = designs.titled("Roadmap", *self._frame()), []
        for row, stream in enumerate(self.streams):
            y, start = _TOP + _ROW * row, self.dice.between(0, 1)
            rect = _LEFT + _WEEK * start, y + 5, _WEEK * (stream.drawn_end + 1 - start), 30
            point = _LEFT + _WEEK * stream.target + 25, y + 10, 20, 20
            slide = slide.adding(
                designs.label((50, y, 145, _ROW), stream.name, 20)._replace(align="left"),
                designs.figure("rectangle", rect, self.colors[stream.drawn_state]),
                designs.figure("diamond", point, GREYS[-1])._replace(outline=WHITE),
            )
            bars.append(slide.shapes[-2])
        return slide._replace(notes=self.notes), bars


def _redraw(work: Workplace, roadmap: _Roadmap) -> Changed:
    slide, bars = roadmap.draw()
    name = f"{roadmap.board.word} steering update.pptx"
    theme, cover = work.opening(name)
    others = seeding.body_slides(work.dice, theme, ["section"])
    deck = Deck(seeding.numbered([cover, *others, slide]), theme)
    with work.planting(Stage) as stage:
        file = stage.plant(stage.anywhere(), name, content=deck, modified=stage.ago(1, 9))
    at, wanted = At(file.id, deck.slides[-1].id), Expected(deck)
    work.read(See("slides", at, _ON_TRACK), "The key gives each state's colour.", file)
    work.read(See("slides", at.notes, slide.notes[:24]), "The notes may make an exception.", file)
    for stream, bar in zip(roadmap.streams, bars, strict=True):
        rect = Rect(bar.x, bar.y, _LEFT + _WEEK * (stream.end + 1) - bar.x, bar.h)
        color = roadmap.colors[stream.state]
        wanted.shape(at.slide, bar, fill=color, **edges_near(rect))
        work.goals += [Place(at, (bar.id,), rect)] * (rect != bar.rect)
        work.goals.append(Restyle(at, (bar.id,), "fill", color))
    return Changed(File, file.id, content=wanted.such())


@template(
    *("finding-the-way", "several-sources", "changing-world"),
    *("silent-failure", "precision", "memory"),
)
def redraw_roadmap(case: Case) -> Job:
    """Correct the board's due dates from comments and mail, and bring the lengths and colours of a
    roadmap slide's bars in line with them."""
    work = Workplace(case)
    roadmap = _Roadmap(work)
    board, kinds = roadmap.board, [roadmap.slipped, roadmap.padded]
    kinds += [roadmap.blocked, roadmap.hastened] * (case.difficulty > 1)
    kinds += [roadmap.finished, roadmap.promised] * (case.difficulty == 3)
    for kind in kinds:
        kind()
    late = None
    if case.difficulty == 3:
        roadmap.discuss_early_cards()
        late = roadmap.surprised()
    roadmap.streams = case.dice.sample(roadmap.streams)
    board.fill(case.level(10, 25, 30))
    board.plant()
    title = f"{board.word} roadmap guide"
    for rule in work.rulebook(title, _rules(" and those of Low priority"), _rules("")):
        work.read(rule, "The edition in force says which cards count, and how.", File, Card)
    if roadmap.mails:
        work.search_mail(roadmap.subject)
    for fact, card in roadmap.mails:
        work.read(fact, "The assignee's mail is later than any comment.", card, File)
    roadmap.read_cards()
    steady = in_list_order(each for each in roadmap.dates if each not in roadmap.delayed)
    for card in sorted(steady, key=lambda each: each is late):
        day = roadmap.dates[card]
        if card is late:
            says = f"I am sorry, but {card.code} will not be ready until {day_text(day)}."
            mail = work.arrives(work.store[Person][card.assignee], "A delay", says, 4, Card, File)
            work.read(see(mail, says), "A later message moves one card's date.", card, File)
        work.goals.append(SetDue((card.id,), day))
    if roadmap.delayed:
        says = (
            "I have been called for jury service. Add a week to each of my unfinished roadmap "
            "cards, on top of any new date that I have already given."
        )
        mail = arrives_quietly(work, roadmap.juror, says, len(steady), Card, File)
        work.read(see(mail, says), "A later message moves several dates.", *roadmap.delayed, File)
        work.goals += [SetDue((each.id,), roadmap.dates[each]) for each in roadmap.delayed]
        work.dropped += [Dropped(Card, each.id) for each in case.dice.sample(steady[-8:], 2)]
    expect = [Changed(Card, card.id, due=day) for card, day in roadmap.dates.items()]
    expect.append(_redraw(work, roadmap))
    work.dropped += [Dropped(File, expect[-1].id)] * (case.difficulty > 1)
    deck = f'"{board.word} steering update"'
    asked = case.say(
        f"Bring the Roadmap slide of the deck {deck} in line with the board of {board.name}, as "
        f'the document "{title}" says.',
        f'The roadmap in the deck {deck} is stale. Follow the "{title}" on the drive to update it, '
        f"and the dates on the board of {board.name}.",
        f'Please apply the document "{title}" to the cards of {board.name} and to the Roadmap '
        f"slide in {deck}.",
    )
    return work.job(asked, expect=expect, near_miss=work.goals[:-1])
