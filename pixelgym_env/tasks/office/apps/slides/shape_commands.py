"""Commands that add, move, style and delete the shapes of one slide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.slides import geometry
from pixelgym_env.tasks.office.apps.slides.commands import (
    SlidesCommand,
    checked_text,
    opened,
    saved,
)
from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, WIDTH, At, Picture, Shape, Slide
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.imagery import PICTURES, picture_of
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.page import Rect

MOST_SHAPES = 100
_NEW_SIZES = {"text": (320, 60), "line": (240, 0), "picture": (300, 200), "arrow": (160, 100)}
_NEW_SIZES |= dict.fromkeys(("rectangle", "rounded"), (200, 120))
_COPY_OFFSET = 20


def new_rect(kind: str) -> Rect:
    """Where an inserted shape appears."""
    w, h = _NEW_SIZES.get(kind, (140, 140))
    return Rect((WIDTH - w) // 2, (HEIGHT - h) // 2, w, h)


@dataclass(frozen=True)
class OnSlide(SlidesCommand):
    at: At

    def apply(self, store: Store) -> Store:
        deck = opened(store, self.at.file)
        if self.at.slide not in deck.keys.places:
            raise Refused("This slide is no longer in the deck.")
        new = self.edited(deck[self.at.slide], store)
        if len(new.shapes) > MOST_SHAPES:
            raise Refused(f"A slide has at most {MOST_SHAPES} objects. Delete some first.")
        return saved(store, self.at.file, (new if s.id == new.id else s for s in deck.slides))

    def edited(self, slide: Slide, store: Store) -> Slide:
        raise NotImplementedError


@dataclass(frozen=True)
class Insert(OnSlide):
    """A new shape in the middle of the slide, in the theme's colour."""

    kind: str

    def edited(self, slide: Slide, store: Store) -> Slide:
        made = Shape(0, self.kind, *new_rect(self.kind), opened(store, self.at.file).theme.strong)
        return slide.adding(made._replace(fill=None, align="left") if self.kind == "text" else made)


@dataclass(frozen=True)
class InsertPicture(OnSlide):
    source: int

    def edited(self, slide: Slide, store: Store) -> Slide:
        file = store[File].get(self.source)
        if not file or file.extension not in PICTURES or not (drawn := picture_of(file)):
            raise Refused("Choose a JPEG or PNG image.")
        picture = Picture(file.name, *drawn)
        return slide.adding(Shape(0, "picture", *new_rect("picture"), picture=picture))


@dataclass(frozen=True)
class PasteShapes(OnSlide):
    """Copies keep their places, but are shifted for as long as that would hide their originals."""

    copied: tuple[Shape, ...]

    def edited(self, slide: Slide, store: Store) -> Slide:
        taken, rects = {(s.kind, s.rect) for s in slide.shapes}, [s.rect for s in self.copied]
        first, by = self.copied[0], 0
        while (first.kind, geometry.moved(first.rect, by, by)) in taken:
            by += _COPY_OFFSET
        step = geometry.limited(rects, by, by)
        return slide.adding(*(each.at(geometry.moved(each.rect, *step)) for each in self.copied))


@dataclass(frozen=True)
class OnShapes(OnSlide):
    keys: tuple[int, ...]
    """The ids of the selected shapes, in rising order."""

    def edited(self, slide: Slide, store: Store) -> Slide:
        chosen = [each for each in slide.shapes if each.id in self.keys]
        if not chosen or len(chosen) != len(self.keys):
            raise Refused("Select an object first.")
        return slide._replace(shapes=tuple(self.shapes(slide.shapes, chosen)))

    def shapes(self, shapes: Sequence[Shape], chosen: Sequence[Shape]) -> Iterable[Shape]:
        """All of the slide's shapes afterwards."""
        new = {each.id: each for each in self.changed(chosen)}
        return (new.get(each.id, each) for each in shapes)

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        raise NotImplementedError


@dataclass(frozen=True)
class DeleteShapes(OnShapes):
    def shapes(self, shapes: Sequence[Shape], chosen: Sequence[Shape]) -> Iterable[Shape]:
        return (each for each in shapes if each.id not in self.keys)


@dataclass(frozen=True)
class Place(OnShapes):
    """Give a shape its position and size."""

    rect: Rect

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        least, (_, _, w, h) = max(map(geometry.least_size, chosen)), self.rect
        if not (least <= w <= 2 * WIDTH and least <= h <= 2 * HEIGHT):
            raise Refused(
                f"Use a width of {least} to {2 * WIDTH}, and a height up to {2 * HEIGHT}."
            )
        if not geometry.is_on_slide(self.rect):
            raise Refused(f"Keep the object on the slide, which is {WIDTH} by {HEIGHT} points.")
        return (each.at(self.rect) for each in chosen)


@dataclass(frozen=True)
class Nudge(OnShapes):
    """Move shapes together. They stop before one of them would leave the slide."""

    dx: int
    dy: int

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        step = geometry.limited([each.rect for each in chosen], self.dx, self.dy)
        return (each.at(geometry.moved(each.rect, *step)) for each in chosen)


@dataclass(frozen=True)
class Align(OnShapes):
    edge: str
    """One of `geometry.EDGES`."""

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        return map(Shape.at, chosen, geometry.aligned([each.rect for each in chosen], self.edge))


@dataclass(frozen=True)
class Distribute(OnShapes):
    axis: int
    """0 is from left to right, and 1 from top to bottom."""

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        if len(chosen) < 3:
            raise Refused("Select at least three objects to distribute.")
        return map(Shape.at, chosen, geometry.distributed([s.rect for s in chosen], self.axis))


@dataclass(frozen=True)
class Restack(OnShapes):
    to: int
    """How many other shapes are behind the selected ones afterwards."""

    def shapes(self, shapes: Sequence[Shape], chosen: Sequence[Shape]) -> Iterable[Shape]:
        rest = [each for each in shapes if each.id not in self.keys]
        return *rest[: self.to], *chosen, *rest[self.to :]


@dataclass(frozen=True)
class Restyle(OnShapes):
    """Set `fill`, `outline`, `ink`, `size`, `bold`, `italic`, `bullets` or `align`.

    A shape on which the setting would not show is left alone, and a line always has a colour.
    """

    field: str
    value: Any

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        for each in chosen:
            if each.kind == "line":
                if self.field in ("fill", "outline") and self.value is not None:
                    yield each._replace(fill=self.value)
            elif each.holds_text or self.field == "outline":
                yield each._replace(**{self.field: self.value})


@dataclass(frozen=True)
class SetText(OnShapes):
    text: str

    def changed(self, chosen: Sequence[Shape]) -> Iterable[Shape]:
        if not all(each.holds_text for each in chosen):
            raise Refused("A line or a picture holds no text. Add a text box instead.")
        return (each._replace(text=checked_text(self.text)) for each in chosen)
