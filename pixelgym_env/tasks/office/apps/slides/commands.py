"""Commands that make decks, and that add, change, move and delete whole slides."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.slides import designs
from pixelgym_env.tasks.office.apps.slides.deck import Deck, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.reading import EXTENSION, deck_of, decks
from pixelgym_env.tasks.office.apps.slides.seeding import numbered
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, children, is_live
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.look import Color

MOST_SLIDES = 200
LONGEST_TEXT = 2000
READ_ONLY = "This deck is read-only. Use File > Make a copy to change it."
NOT_FOUND = "That text is on no slide, and in no notes."
ATTACHED = "An attachment cannot be changed. Save it to a folder in Mail, and open that copy."


class SlidesCommand(Command):
    app = "slides"


def opened(store: Store, key: int) -> Deck:
    if not is_live(store[File], key):
        raise Refused("This deck is no longer on the drive." if key else ATTACHED)
    return deck_of(store[File][key])


def saved(store: Store, key: int, slides: Iterable[Slide]) -> Store:
    file = store[File][key]
    if (content := deck_of(file).content_with(slides)) == file.content:
        return store
    if file.is_read_only:
        raise Refused(READ_ONLY)
    return store.put(file._replace(content=content, modified=store.now))


def checked_text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refused(f"A text has at most {LONGEST_TEXT:,} characters.")
    return text.strip()


@dataclass(frozen=True)
class OnSlides(SlidesCommand):
    file: int
    keys: tuple[int, ...]
    """The ids of the selected slides, in rising order."""

    def apply(self, store: Store) -> Store:
        deck = opened(store, self.file)
        if not self.keys or not all(key in deck.keys.places for key in self.keys):
            raise Refused("Select a slide first.")
        return saved(store, self.file, self.slides(deck))

    def slides(self, deck: Deck) -> Iterable[Slide]:
        """The deck's slides afterwards."""
        return (self.changed(each) if each.id in self.keys else each for each in deck.slides)

    def changed(self, slide: Slide) -> Slide:
        raise NotImplementedError

    def followed_by(self, deck: Deck, new: Sequence[Slide]) -> tuple[Slide, ...]:
        """New slides get the next free ids, and follow the last selected slide."""
        if len(deck.slides) + len(new) > MOST_SLIDES:
            raise Refused(f"A deck has at most {MOST_SLIDES} slides. Delete some first.")
        at = max(map(deck.number, self.keys))
        return *deck.slides[:at], *numbered(new, max(deck.keys) + 1), *deck.slides[at:]


@dataclass(frozen=True)
class AddSlide(OnSlides):
    layout: str

    def slides(self, deck: Deck) -> Iterable[Slide]:
        return self.followed_by(deck, [designs.laid_out(self.layout, deck.theme)])


@dataclass(frozen=True)
class DuplicateSlides(OnSlides):
    def slides(self, deck: Deck) -> Iterable[Slide]:
        return self.followed_by(deck, [each for each in deck.slides if each.id in self.keys])


@dataclass(frozen=True)
class PasteSlides(OnSlides):
    copied: tuple[Slide, ...]

    def slides(self, deck: Deck) -> Iterable[Slide]:
        return self.followed_by(deck, self.copied)


@dataclass(frozen=True)
class DeleteSlides(OnSlides):
    def slides(self, deck: Deck) -> Iterable[Slide]:
        if len(self.keys) == len(deck.slides):
            raise Refused("A deck needs at least one slide. Add another first.")
        return (each for each in deck.slides if each.id not in self.keys)


@dataclass(frozen=True)
class MoveSlides(OnSlides):
    to: int
    """The index of the first moved slide afterwards."""

    def slides(self, deck: Deck) -> Iterable[Slide]:
        if not 0 <= self.to < len(deck.slides):
            raise Refused(f"Give a position from 1 to {len(deck.slides)}.")
        rest = [each for each in deck.slides if each.id not in self.keys]
        rest[self.to : self.to] = [each for each in deck.slides if each.id in self.keys]
        return rest


@dataclass(frozen=True)
class HideSlides(OnSlides):
    on: bool = True

    def changed(self, slide: Slide) -> Slide:
        return slide._replace(is_hidden=self.on)


@dataclass(frozen=True)
class SetBackground(OnSlides):
    color: Color

    def changed(self, slide: Slide) -> Slide:
        return slide._replace(background=self.color)


@dataclass(frozen=True)
class SetNotes(OnSlides):
    text: str

    def changed(self, slide: Slide) -> Slide:
        return slide._replace(notes=checked_text(self.text))


@dataclass(frozen=True)
class ReplaceAll(SlidesCommand):
    """Replace a text in every shape and in all notes, whatever its case."""

    file: int
    old: str
    new: str

    def apply(self, store: Store) -> Store:
        deck, pattern = opened(store, self.file), re.compile(re.escape(self.old), re.IGNORECASE)
        texts = (t for s in deck.slides for t in (s.notes, *(each.text for each in s.shapes)))
        if not self.old or not any(map(pattern.search, texts)):
            raise Refused(NOT_FOUND)

        def replaced(text: str) -> str:
            return checked_text(pattern.sub(lambda _: self.new, text))

        def edited(slide: Slide) -> Slide:
            shapes = tuple(each._replace(text=replaced(each.text)) for each in slide.shapes)
            return slide._replace(shapes=shapes, notes=replaced(slide.notes))

        return saved(store, self.file, map(edited, deck.slides))


@dataclass(frozen=True)
class NewDeck(SlidesCommand):
    """A deck of one empty title slide, or a copy of a file. The name gets `.pptx` if need be."""

    folder: int
    name: str
    original: int | None = None

    def apply(self, store: Store) -> Store:
        files, name = store[File], self.name
        if not name.strip(". ") or "/" in name or len(name) > 120:
            raise Refused("Give the deck a name of up to 120 characters, without a slash.")
        if not is_live(files, self.folder):
            raise Refused("That folder is no longer on the drive.")
        name += f".{EXTENSION}" * (File(0, 0, name).extension != EXTENSION)
        if name.casefold() in (files[key].name.casefold() for key in children(files, self.folder)):
            raise Refused(f"{files[self.folder].name} already has a file named {name}.")
        empty = Deck(numbered([designs.laid_out("Title slide", Theme())]), Theme())
        model = files.get(self.original) or File(0, 0, name, content=empty, size=36_000)
        made = File(files.new_id(), self.folder, name, False, model.content, model.size, store.now)
        return store.put(made)


def stray(store: Store, dice: Dice) -> Command:
    file = store[File][dice.choice(decks(store))]
    return HideSlides(file.id, deck_of(file).keys[:1])
