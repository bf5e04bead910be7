"""Reading a file of the drive as a deck. Other applications may import this module."""

from collections.abc import Hashable
from functools import lru_cache

from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.deck import Deck, Slide, Theme
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, Seeded, is_live
from pixelgym_env.tasks.office.imagery import first_extension
from pixelgym_env.tasks.office.store import Store, Table
from pixelgym_env.ui.kit.selection import Keys

EXTENSION = "pptx"
_POINTS_A_SLIDE, _MOST_FROM_TEXT = 5, 100


def is_deck(file: File) -> bool:
    """Whether the file holds slides, whatever it has been renamed to."""
    is_seeded = isinstance(file.content, Seeded) and first_extension(file) == EXTENSION
    return is_seeded or isinstance(file.content, Deck)


def deck_of(file: File) -> Deck:
    """Seeded content is generated, and the lines of a text become bullet points."""
    return file.content if isinstance(file.content, Deck) else _made_from(file.content)


@lru_cache(maxsize=32)
def _made_from(content: Hashable) -> Deck:
    if isinstance(content, Seeded):
        dice = Dice(content.seed, content.shifted)
        theme, first = seeding.opening(dice, content.title)
        kinds = dice.sample(seeding.KINDS, dice.between(6, 12))
        made = [first, *seeding.body_slides(dice, theme, kinds)]
    else:
        theme, text = Theme(), content if isinstance(content, str) else ""
        points = [line for line in text.split("\n") if line.strip()][:_MOST_FROM_TEXT]
        parts = (points[at : at + _POINTS_A_SLIDE] for at in range(0, len(points), _POINTS_A_SLIDE))
        made = [designs.titled("", designs.bulleted(part)) for part in parts]
    slides = seeding.numbered(made or [designs.laid_out("Title slide", theme)])
    return Deck(slides, theme, (content, slides))


def cover_of(file: File) -> tuple[Theme, Slide]:
    """The theme and the first slide, without generating the other slides."""
    if isinstance(body := file.content, Seeded):
        return seeding.opening(Dice(body.seed, body.shifted), body.title)
    deck = deck_of(file)
    return deck.theme, deck.slides[0]


def decks(store: Store) -> Keys:
    """Every deck that is not in the bin, the latest first."""
    return store[File].query(_decks, "parent name is_binned modified")


def _decks(files: Table[File]) -> Keys:
    named = (each for each in files if each.name[-4:].lower() == EXTENSION)
    found = [each for each in named if each.extension == EXTENSION and is_live(files, each.id)]
    return Keys(each.id for each in sorted(found, key=lambda each: each.modified, reverse=True))
