"""The commands that change what is inside one card."""

from dataclasses import dataclass
from typing import TypeVar

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.board.commands import BoardCommand, card_in, one_line
from pixelgym_env.tasks.office.apps.board.records import (
    INVERSES,
    Card,
    Check,
    Comment,
    Link,
    holder_of,
    links_of,
)
from pixelgym_env.tasks.office.drive import File, is_live
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.store import Store

T = TypeVar("T")
NEW = -1
"""The index of an item or a comment that is being added."""
_LONGEST_TEXT = 4000


@dataclass(frozen=True)
class InCard(BoardCommand):
    key: int

    def apply(self, store: Store) -> Store:
        return store.put(self.changed(card_in(store, self.key)))

    def changed(self, card: Card) -> Card:
        raise NotImplementedError


def _entry(entries: tuple[T, ...], index: int) -> T:
    if not 0 <= index < len(entries):
        raise Refused("That entry has been removed.")
    return entries[index]


def _replacing(entries: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    _entry(entries, index)
    return (*entries[:index], *new, *entries[index + 1 :])


def _paragraphs(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise Refused(f"Shorten the text to {_LONGEST_TEXT:,} characters.")
    return text.strip()


def _own_comment(card: Card, index: int) -> Comment:
    if (comment := _entry(card.comments, index)).author != ME:
        raise Refused("You can change only your own comments.")
    return comment


@dataclass(frozen=True)
class Rename(InCard):
    name: str

    def changed(self, card: Card) -> Card:
        return card._replace(name=one_line(self.name, "a title", 120))


@dataclass(frozen=True)
class Describe(InCard):
    text: str

    def changed(self, card: Card) -> Card:
        text = _paragraphs(self.text)
        return card if text == card.text else card._replace(description=text)


@dataclass(frozen=True)
class WriteCheck(InCard):
    text: str
    index: int = NEW

    def changed(self, card: Card) -> Card:
        text, items = one_line(self.text, "the item's text", 120), card.checklist
        if self.index == NEW:
            return card._replace(checklist=(*items, Check(text)))
        item = _entry(items, self.index)._replace(text=text)
        return card._replace(checklist=_replacing(items, self.index, item))


@dataclass(frozen=True)
class Tick(InCard):
    index: int
    on: bool = True

    def changed(self, card: Card) -> Card:
        item = _entry(card.checklist, self.index)._replace(is_done=self.on)
        return card._replace(checklist=_replacing(card.checklist, self.index, item))


@dataclass(frozen=True)
class RemoveCheck(InCard):
    index: int

    def changed(self, card: Card) -> Card:
        return card._replace(checklist=_replacing(card.checklist, self.index))


@dataclass(frozen=True)
class WriteComment(InCard):
    text: str
    index: int = NEW

    def changed(self, card: Card) -> Card:
        if not (text := _paragraphs(self.text)):
            raise Refused("Write a comment first.")
        if self.index == NEW:
            return card._replace(comments=(*card.comments, Comment(ME, text)))
        old = _own_comment(card, self.index)
        new = old if text == card.said(old) else old._replace(text=text)
        return card._replace(comments=_replacing(card.comments, self.index, new))


@dataclass(frozen=True)
class RemoveComment(InCard):
    index: int

    def changed(self, card: Card) -> Card:
        _own_comment(card, self.index)
        return card._replace(comments=_replacing(card.comments, self.index))


@dataclass(frozen=True)
class SetLink(InCard):
    relation: str
    other: int
    on: bool = True

    def apply(self, store: Store) -> Store:
        card, other = card_in(store, self.key), card_in(store, self.other)
        if card is other:
            raise Refused("A card cannot be linked to itself.")
        opposite = Link(INVERSES[self.relation], other.id)
        is_directed = opposite.relation != self.relation
        if self.on and is_directed and opposite in links_of(store[Card], card):
            raise Refused(f"{card.code} {opposite.relation} {other.code}. Remove that link first.")
        key, link = holder_of(card.id, self.relation, other.id)
        links = {*store[Card][key].links} - {link} | ({link} if self.on else set())
        return store.update(Card, [key], links=tuple(sorted(links)))


@dataclass(frozen=True)
class Attach(InCard):
    """An attachment refers to a file of the drive, and follows it when it is moved or renamed."""

    files: tuple[int, ...]

    def apply(self, store: Store) -> Store:
        drive, card = store[File], card_in(store, self.key)
        if not all(is_live(drive, key) and not drive[key].is_folder for key in self.files):
            raise Refused("Choose files that are on the drive, and no folder.")
        return store.put(card._replace(files=tuple(sorted({*card.files, *self.files}))))


@dataclass(frozen=True)
class Detach(InCard):
    file: int

    def changed(self, card: Card) -> Card:
        return card._replace(files=tuple(each for each in card.files if each != self.file))
