"""Settling the reviewers' comments on a specification."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from pixelgym_env.tasks.hard.midway import arrives_quietly
from pixelgym_env.tasks.hard.templates.projects.product import Product, Thread
from pixelgym_env.tasks.hard.templates.projects.requirements import SECTIONS
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import Create
from pixelgym_env.tasks.office.apps.board.listing import Filter
from pixelgym_env.tasks.office.apps.board.records import Card
from pixelgym_env.tasks.office.apps.writer.commands import Resolve, Type
from pixelgym_env.tasks.office.apps.writer.document import Remark, Span
from pixelgym_env.tasks.office.apps.writer.expected import Expected
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, Pattern, Such
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import listed
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.templates.writer import planting as writer
from pixelgym_env.tasks.office.twists import Dropped

_PROPOSALS = ("I would make this {}.", "Customers expect {} here.", "{} would be safer.")
_STORIES = (
    *("adopted", "kept", "hearsay"),
    *("handed", "mailed", "midway", "reopened"),
    *("proposed", "reverted", "handed-silent", "carded", "revised", "doubled", "conditional"),
    *("following", "mailed-only", "conditional", "conditional", "echoing", "trimmed", "endorsed"),
    *("hearsay", "mailed", "quoted"),
)
"""In the order in which the levels take them up."""
_ROUTINE = (
    *("adopted", "adopted", "kept", "kept", "midway", "doubled", "reverted", "handed"),
    *("proposed", "trimmed", "endorsed", "reopened", "quoted"),
)
_FOLLOWS = {"following": "revised", "echoing": "conditional"}


def _rules(word: str) -> list[str]:
    return [
        f'The workbook "{word} decision rights" says who decides each section. An agreed handover '
        "there gives a single requirement to someone else.",
        "Only the decider's own latest word counts, whether in the comment's thread or by mail.",
        "A decision that rests on a fact, or on another figure, follows any change in it.",
        "If that settles the figure, whether anew or as drafted, resolve the comment. Put a new "
        "figure into the requirement, changing nothing but its digits. Write no replies.",
        "If the decider has not spoken, or has left the matter open, leave the text and the "
        "comment as they are. Add a card to Backlog, assigned to the decider, with just the "
        "requirement's number as its title. Set nothing else.",
        "Add no card, though, where one that is not in Done has that number in its title already.",
    ]


@dataclass
class _Point:
    """A requirement under review."""

    number: str
    decider: Person
    figure: int
    span: Span
    story: str
    settled: int | None = None
    comment: int = 0
    last_word: str = ""


class _Review:
    def __init__(self, work: Workplace) -> None:
        self.work, self.dice, self.board = work, work.dice, Product(work)
        self.title = f"{self.board.word} specification"
        self.page = writer.Manuscript(self.title)
        self.owners = dict(
            zip([*SECTIONS][: work.case.level(4, 4, 9)], self.board.team * 2, strict=False)
        )
        self.handovers: list[tuple[str, str, str]] = []
        self.points: list[_Point] = []
        self._numbers: dict[str, str] = {}

    def write(self) -> list[int]:
        """Returns the paragraphs of the appendix."""
        dice, page, sections = self.dice, self.page, self.dice.sample([*self.owners])
        chief = self.board.team[0].name
        page.paragraph(f"{chief} has chosen to run the product on a supplier's servers, not ours.")
        page.paragraph("This draft is under review. The appendix says how comments are settled.")
        told = self.work.case.level(
            _STORIES[:3], _STORIES[:7], (*_STORIES, *dice.sample(_ROUTINE, 12))
        )
        stories = dice.sample([*told, *[""] * (4 * len(sections) - len(told))])
        first = dice.between(11, 60)
        self._numbers = {story: f"R{first + at}" for at, story in enumerate(stories)}
        queue = enumerate(stories, first)
        for section in sections:
            page.heading(section)
            for sentence in dice.sample(SECTIONS[section]):
                count, story = next(queue)
                number, (figure, *others) = f"R{count}", dice.sample(range(12, 50, 2), 4)
                at = page.paragraph(f"{number}: {sentence.format(figure)}")
                start = len(number) + 2 + sentence.index("{")
                span = Span.at(at, start, start + len(str(figure)))
                if story:
                    point = _Point(number, self.owners[section], figure, span, story)
                    self._comment(point, self._thread(point, *others))
        for point in self.having(*_FOLLOWS):
            point.settled = self.having(_FOLLOWS[point.story])[-1].settled
        page.heading("Appendix: settling comments")
        return page.items(_rules(self.board.word))

    def _thread(self, point: _Point, x: int, y: int, z: int) -> Thread:
        """What was said, which also settles the point if it is settled."""
        owner, team = point.decider, self.board.team
        a, b = self.dice.sample([each for each in team if each != owner], 2)
        first, second = self.dice.sample(_PROPOSALS, 2)
        by_a, by_b, ruling = (a, first.format(x)), (b, second.format(y)), f"We will go with {z}."
        hearsay = b, f"{owner.first} told me that {y} is fine, so that is decided."
        model = self._numbers.get(_FOLLOWS.get(point.story, ""))
        threads: dict[str, tuple[Thread, int | None]] = {
            "adopted": ([by_a, by_b, (owner, f"{a.first} has it right.")], x),
            "kept": ([by_a, (owner, "I see no reason to change it."), by_b], point.figure),
            "hearsay": ([by_a, hearsay], None),
            "handed": ([(a, f"Make it {x}."), (owner, ruling)], x),
            "proposed": ([(owner, ruling), (a, f"This one is mine now. Make it {x}.")], z),
            "handed-silent": ([by_b, (owner, ruling)], None),
            "mailed": ([by_a, (owner, ruling)], y),
            "revised": ([by_a, (owner, ruling)], y),
            "midway": ([by_a, by_b, (owner, "Meet halfway between your two.")], (x + y) // 2),
            "reopened": ([(owner, ruling), by_a, (owner, "Hm. Then I must think again.")], None),
            "reverted": (
                [(owner, ruling), by_a, (owner, "Scrap my figure. The draft had it right.")],
                point.figure,
            ),
            "carded": ([by_a, by_b], None),
            "doubled": ([by_a, (owner, "No: twice what the draft says."), by_b], 2 * point.figure),
            "conditional": ([by_a, (owner, f"{z} if we host the product, or else {y}.")], z),
            "echoing": (
                [by_a, (owner, f"Keep this the same as {model}, come what may."), by_b],
                None,
            ),
            "trimmed": (
                [by_a, (owner, ruling), by_b, (owner, "Fine, two less than I said.")],
                z - 2,
            ),
            "endorsed": (
                [by_a, by_b, (owner, "The lower of your two."), (a, "A pity.")],
                min(x, y),
            ),
            "quoted": (
                [by_a, (owner, f"Our rivals have {z}. I have yet to make up my mind.")],
                None,
            ),
            "following": ([by_a, (owner, f"Use the figure that {model} ends up with.")], None),
            "mailed-only": ([by_a, by_b], z),
        }
        if point.story in ("handed", "handed-silent", "proposed"):
            is_agreed = point.story != "proposed"
            self.handovers.append((point.number, a.name, "Agreed" if is_agreed else "Turned down"))
            point.decider = a if is_agreed else owner
        thread, point.settled = threads[point.story]
        return thread

    def _comment(self, point: _Point, thread: Thread) -> None:
        now, span = self.work.store.now, self.page.span(point.span.start.paragraph, point.number)
        remarks = [Remark(p.name, t, now - timedelta(9 - at)) for at, (p, t) in enumerate(thread)]
        point.comment, point.last_word = self.page.comment(span, *remarks), thread[-1][1]
        self.points.append(point)

    def having(self, *stories: str) -> list[_Point]:
        return [each for each in self.points if each.story in stories]

    def read_rights(self) -> None:
        owners = [(section, person.name) for section, person in self.owners.items()]
        sheets: dict[str, Sequence[Sequence[str]]] = {
            "Sections": [("Section", "Decider"), *owners],
            "Handovers": [("Requirement", "Handed to", "Outcome"), *self.handovers],
        }
        book = Workbook(self.work, f"{self.board.word} decision rights", sheets, "anywhere")
        for sheet, rows in sheets.items():
            for row in range(1, len(rows)):
                self.work.read(book.see(sheet, row, 1), "This names a decider.", File, Card)

    def read_mail(self) -> None:
        board, work = self.board, self.work
        if self.having("mailed"):
            work.search_mail(self.title)
        for point in self.having("mailed"):
            says = f"On {point.number}, I have slept on it, and want {point.settled} instead."
            mail = board.tell(point.decider, self.title, says, 3)
            work.read(see(mail, says), "The decider's mail is later than the thread.", File)
        for point in self.having("mailed-only"):
            says = f"I cannot comment in the {self.title}. For {point.number}, put {point.settled}."
            mail = board.tell(point.decider, "From the train", says, 4)
            work.read(see(mail, says), "The decider has spoken only by mail.", File)
        for point in self.having("kept") * (work.case.difficulty == 3):
            other = next(each for each in reversed(board.team) if each != point.decider)
            says = f"Whatever the thread says, {point.number} must be {point.figure + 5}."
            board.tell(other, self.title, says, 2)
        for point in self.having("endorsed", "trimmed"):
            says = f"I was asked to think again about {point.number}. My last comment stands."
            mail = board.tell(point.decider, self.title, says, self.dice.between(1, 4))
            work.read(see(mail, says), "This mail changes nothing.", File)

    def plant_board(self) -> list[See]:
        board, facts = self.board, []
        for point in self.having("carded", "reopened"):
            lane = board.in_progress if point.story == "carded" else board.done
            card = board.card(lane, f"Find the right figure for {point.number}")
            facts += [board.listing(Filter("figure")), listed(card, lane.name[:4])]
        board.fill(self.work.case.level(10, 30, 40))
        board.plant()
        return list(dict.fromkeys(facts))

    def raise_card(self, point: _Point) -> Pattern:
        number, lane, person = point.number, self.board.backlog, point.decider.id
        self.work.goals.append(Create(lane.id, number, person))
        name = Such(number, lambda text, _: re.findall(r"R\d+", text.upper()) == [number])
        place = {"project": lane.project, "column": lane.id}
        return Added(Card, **place, name=name, assignee=person, description=ANYTHING)


@template(
    "several-sources", "changing-world", "silent-failure", "restraint", "memory", held_out=True
)
def settle_spec_review(case: Case) -> Job:
    """Settle reviewers' conflicting comments on a specification by who has the say, and raise
    cards for what is undecided."""
    work = Workplace(case)
    review = _Review(work)
    rules, board = review.write(), review.board
    with work.planting(Stage) as stage:
        place = stage.anywhere(), f"{review.title}.docx", stage.ago(1, 5)
        stage.store, file = writer.plant(stage.store, review.page, *place)
    for rule in rules:
        work.read(writer.see(file, rule), "The appendix says how to settle comments.", file, Card)
    for point in review.points:
        fact = writer.see_comment(file, point.comment, point.last_word)
        work.read(fact, "The thread shows what the decider has said.", file, Card)
    review.read_rights()
    review.read_mail()
    for fact in review.plant_board():
        work.read(fact, "Only an unfinished card makes a new one needless.", Card)
    undecided = [p for p in review.points if p.settled is None and p.story != "carded"]
    wanted = Expected(review.page.document())

    def settle(points: Sequence[_Point]) -> None:
        for point in (each for each in points if each.settled):
            if point.settled != point.figure:
                work.goals.append(Type(file.id, point.span, str(point.settled)))
                wanted.reworded(point.span, str(point.settled))
            work.goals.append(Resolve(file.id, point.comment))
            wanted.resolved(point.comment)

    expect = [*map(review.raise_card, undecided)]
    for point in review.having("revised"):
        says = f"I have changed my mind on {point.number}. Please put {point.settled}."
        mail = work.arrives(point.decider, "Second thoughts", says, 2, File, Card)
        work.read(see(mail, says), "A later message changes a figure that another follows.", file)
    hosted = review.having("conditional", "echoing")
    settle([each for each in review.points if each not in hosted])
    if hosted:
        says = (
            "The supplier has let us down, so the product will run on our own servers after all. "
            "Leave the opening of the specification to me."
        )
        mail = arrives_quietly(work, board.team[0], says, len(undecided), File, Card)
        work.read(see(mail, says), "Several decisions rest on who hosts the product.", file)
        settle(hosted)
        work.dropped.append(Dropped(File, file.id))
    work.dropped += [Dropped(Card)] * (case.difficulty > 1)
    name = f'"{review.title}"'
    asked = case.say(
        f"Settle the review comments in the document {name}, as its appendix says. Its board is "
        f"{board.name}.",
        f"The reviewers of the document {name} disagree. Go through their comments by the rules "
        f"at its end, with any cards on the board of {board.name}.",
        f"Please close the review of {name} on the drive. Its appendix says how, and cards go to "
        f"{board.name}.",
    )
    expect.append(Changed(File, file.id, content=wanted.such()))
    return work.job(asked, expect=expect, near_miss=work.goals[:-1])
