"""What the templates share: a planted deck, and the goals and words that refer to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Answer
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.slides import designs, seeding, wording
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Shape, Slide
from pixelgym_env.tasks.office.apps.slides.expected import TOLERANCE, Expected
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import (
    DOCUMENTS,
    HOME,
    File,
    Seeded,
    path_text,
    usual_size,
    work_folders,
)
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.people import COLLEAGUES, ME
from pixelgym_env.tasks.office.template import Case, Goal, Job
from pixelgym_env.tasks.office.templates.mail.planting import Scene
from pixelgym_env.ui.kit.swatches import STRONG

COLORS = {"red": STRONG[0], "orange": STRONG[1], "yellow": STRONG[2], "green": STRONG[3]}
COLORS |= {"blue": STRONG[5], "purple": STRONG[6], "pink": STRONG[7]}
"""The swatches that everyone calls by the same name."""
NOUNS = {"rectangle": "square", "ellipse": "circle", "triangle": "triangle", "star": "star"}
NOUNS |= {"diamond": "diamond"}
"""What an instruction calls each kind of shape, when it is as wide as it is high."""
WITHIN = f"An edge may be up to {TOLERANCE} points off."
_OCCASIONS = "review", "update", "briefing", "kickoff", "pitch", "workshop", "overview", "roadshow"


class Token(NamedTuple):
    """A shape that is known by its looks."""

    color: str
    kind: str

    def __str__(self) -> str:
        return f"{self.color} {NOUNS[self.kind]}"

    @property
    def one(self) -> str:
        return f"{'an' if self.color[0] in 'aeiou' else 'a'} {self}"

    def at(self, x: int, y: int, size: int, text: str = "") -> Shape:
        return designs.figure(self.kind, (x, y, size, size), COLORS[self.color], text)


def tokens(dice: Dice, colors: int, kinds: int | Sequence[str]) -> list[Token]:
    """Every pairing of some colours with some kinds, in a random order."""
    shapes = dice.sample([*NOUNS], kinds) if isinstance(kinds, int) else kinds
    return dice.sample([Token(c, k) for c in dice.sample([*COLORS], colors) for k in shapes])


def short(dice: Dice, make: Callable[[Dice], str], count: int, most: int = 9) -> list[str]:
    """Single words that fit a small shape, none of which is part of another."""
    found: list[str] = []
    while len(found) < count:
        low = (word := make(dice)).lower()
        is_new = not any(low in each.lower() or each.lower() in low for each in found)
        if 4 <= len(word) <= most and word.isascii() and word.isalpha() and is_new:
            found.append(word)
    return found


def cities(dice: Dice, count: int) -> list[str]:
    return short(dice, lambda each: content.city(each, True), count)


def listed(words: Sequence[object]) -> str:
    *first, last = map(str, words)
    return f"{', '.join(first)} and {last}" if first else last


def quoted(texts: Sequence[str]) -> str:
    return listed([f'"{each}"' for each in texts])


class Studio:
    """A deck of ordinary slides, which is longer at each level, in a file of its own.

    Call `plant` with the slides that the task is about, and then `job`. At level 3 the deck may not
    be open, and an older version lies beside it.
    """

    def __init__(self, case: Case, count: int = 0, kinds: Sequence[str] = seeding.KINDS) -> None:
        """`count` is how many ordinary slides follow the cover, and `kinds` what they may be."""
        self.case, self.dice, self.store = case, case.dice, case.store
        dice, files = case.dice, case.store[File]
        folders = [each.id for each in work_folders(files) if each.parent == HOME]
        self._names = "\n".join([each.name for each in files]).lower()
        self.file = self.new_file(dice.choice(case.level([DOCUMENTS], folders, folders)), "pptx")
        self.theme, self.cover = seeding.opening(dice, self.file.name)
        count = count or dice.between(*case.level((5, 7), (7, 9), (9, 12)))
        self.fillers = seeding.body_slides(dice, self.theme, dice.sample(kinds, count))
        self.is_open = case.difficulty < 3 or dice.chance(0.5)
        self.where = self.path(self.file, case.difficulty == 3)
        """The deck, as an instruction names it."""
        for _ in range(2):
            self.put(self.new_file(dice.choice(folders), "pptx"))

    def put(self, *files: File) -> None:
        self.store = self.store.put(*files)

    def new_file(self, folder: int, extension: str, ending: str = "", **fields: Any) -> File:
        """Put a file with a new name on the drive."""
        dice, stem = self.dice, ""
        while stem.lower() in self._names:
            stem = f"{content.project(dice)} {ending or dice.choice(_OCCASIONS)}"
        self._names += f"\n{stem.lower()}"
        name, when = f"{stem}.{extension}", self.store.now - timedelta(0, 60 * dice.below(60_000))
        body, size = Seeded(dice.below(2**31), name, dice.shifted), usual_size(extension, 0.3)
        owner, key = dice.choice((ME, dice.choice(COLLEAGUES))), self.store[File].new_id()
        made = File(key, folder, name, False, body, size + dice.below(size), when, owner)
        self.put(made := made._replace(**fields))
        return made

    def path(self, file: File, with_folder: bool = True) -> str:
        return f'"{file.name}"' + f" (in {path_text(self.store[File], file.parent)})" * with_folder

    def titles(self, count: int, *patterns: str) -> list[str]:
        """Titles that no ordinary slide has. Each is one of the patterns, with a city for `{}`."""
        pattern = self.dice.choice(patterns)
        return [pattern.format(each) for each in cities(self.dice, count)]

    def plant(self, *slides: Slide) -> list[Slide]:
        """Put the slides at random places after the cover. Returns them with their ids."""
        body = self.dice.sample([*self.fillers, *slides])
        self.arrange(body)
        return [self.deck.slides[body.index(each) + 1] for each in slides]

    def arrange(self, body: Sequence[Slide]) -> None:
        """Make the deck of the cover and exactly these slides. A slide's id is its number."""
        self.deck = Deck(seeding.numbered([self.cover, *body]), self.theme)
        self.file = self.file._replace(content=self.deck)
        self.put(self.file)
        if self.case.difficulty == 3:
            older = Deck(self.deck.slides[: len(body) * 2 // 3], self.theme)
            key, when = self.store[File].new_id(), self.file.modified - timedelta(9)
            name = f"{self.file.stem} old.pptx"
            self.put(self.file._replace(id=key, name=name, content=older, modified=when))

    def mailbox(self) -> Scene:
        """For planting mail, once the deck is planted. Give the scene's store to `job`."""
        return Scene(replace(self.case, store=self.store))

    def at(self, slide: Slide) -> At:
        return At(self.file.id, slide.id)

    def on(self, slide: Slide) -> str:
        """A slide and its deck, as an instruction names them. Level 1 gives the slide's number."""
        name = f"slide {slide.id}" if self.case.difficulty == 1 else f'the slide "{slide.title}"'
        return f"{name} of {self.where}"

    def see(self, slide: Slide, text: str = "") -> See:
        """The goal of seeing a text on a slide. For what is only drawn, that is the title."""
        return See("slides", self.at(slide), text or slide.title)

    def survey(self) -> list[Goal]:
        """The goals of seeing every slide's thumbnail."""
        return [See("slides", self.at(s).row, s.title[:3]) for s in self.deck.slides[1:]]

    def expected(self) -> Expected:
        return Expected(self.deck)

    def job(
        self,
        asked: str,
        goals: Sequence[Goal],
        wanted: Expected | Sequence[Pattern] | Answer,
        miss: Sequence[Goal] = (),
        other_way: Sequence[Goal] = (),
        scene: Scene | None = None,
    ) -> Job:
        routes = {"slides": lambda home: home.opening(self.file.id)} if self.is_open else {}
        store = scene.store if scene else self.store
        job = Job(asked, store, goals, near_miss=miss, other_way=other_way, routes=routes)
        if isinstance(wanted, Expected):
            return replace(job, expect=[Changed(File, self.file.id, content=wanted.such())])
        return (
            replace(job, expect=wanted)
            if isinstance(wanted, Sequence)
            else replace(job, answer=wanted)
        )

    def scorecard(self, title: str, figures: dict[str, int]) -> Slide:
        """A slide of large figures. `figure_of` finds each one's shape."""
        [remark] = wording.lines(self.dice, wording.REMARKS)
        pairs = [(name, str(value)) for name, value in figures.items()]
        return designs.titled(title, *designs.cards(self.theme, pairs, remark))

    def figures(self, names: Sequence[str] = ()) -> dict[str, int]:
        """Different numbers of three digits, for these measures or else for four others."""
        names = names or self.dice.sample(wording.MEASURES, 4)
        hundreds = self.dice.sample(range(10, 99), len(names))
        return {n: 10 * h + self.dice.below(10) for n, h in zip(names, hundreds, strict=True)}


def figure_of(slide: Slide, caption: str) -> Shape:
    """The figure over a caption of a scorecard."""
    return slide.shapes[[each.text for each in slide.shapes].index(caption) + 1]


def ids(shapes: Sequence[Shape | Slide]) -> tuple[int, ...]:
    return tuple(sorted(each.id for each in shapes))
