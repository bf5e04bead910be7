"""Where a Slides window is: its deck, what is selected, and what is open over them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Shape, Slide
from pixelgym_env.tasks.office.apps.slides.reading import deck_of
from pixelgym_env.tasks.office.drive import File, is_live
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Go
from pixelgym_env.ui.kit.selection import Selection

CANVAS, STRIP, OBJECTS, RECENT = "canvas", "slides", "objects", "recent"
TEXT, NOTES = "shape text", "notes"
"""The ids of controls."""


class Choosing(NamedTuple):
    purpose: Literal["open", "new", "copy", "picture"]
    chooser: Chooser = Chooser()


class Route(NamedTuple):
    file: int = 0
    """With no file and no attachment, the window lists the decks."""
    slides: Selection = Selection()
    """The cursor is the slide on the canvas."""
    shapes: Selection = Selection()
    near: int = 0
    """The index of the slide to show if the selected ones have gone."""
    mode: Literal["edit", "sorter", "present"] = "edit"
    editing: str = ""
    """`TEXT` or `NOTES`, while that field is open."""
    panel: Literal["format", "objects"] = "format"
    """Which tab shows, in a window that has no room for both."""
    paint: str = "fill"
    """The field of a shape that the swatches set."""
    has_notes: bool = True
    dialog: Literal["place", "position", "layouts", "replace"] | Choosing | None = None
    recent: Selection = Selection()
    attached: File | None = None
    """A mail's attachment, which is not on the drive and can only be read."""

    def opening(self, file: int, slide: int | None = None) -> "Route":
        return Route(file, Selection.of([slide] if slide else []), has_notes=self.has_notes)


@dataclass(frozen=True)
class Spot:
    """An open deck. Its route names only slides and shapes that exist."""

    file: File
    deck: Deck
    route: Route
    context: Context

    @cached_property
    def slide(self) -> Slide:
        return self.deck.slides[self.route.near]

    @cached_property
    def at(self) -> At:
        return At(self.file.id, self.slide.id)

    @cached_property
    def slide_keys(self) -> tuple[int, ...]:
        return tuple(sorted(self.route.slides.keys))

    @cached_property
    def keys(self) -> tuple[int, ...]:
        """The ids of the selected shapes."""
        return tuple(sorted(self.route.shapes.keys))

    @cached_property
    def chosen(self) -> tuple[Shape, ...]:
        """The selected shapes, from the back to the front."""
        return tuple(each for each in self.slide.shapes if each.id in self.route.shapes.keys)

    @property
    def one(self) -> Shape | None:
        return self.chosen[0] if len(self.chosen) == 1 else None

    def go(self, **changes: Any) -> Go:
        return Go(self.route._replace(**changes))

    def selecting(self, shapes: Selection) -> Go:
        return self.go(shapes=shapes, editing="")

    def choosing(self, slides: Selection) -> Go:
        """Select slides. With none, the slide on the canvas stays selected."""
        return self.go(slides=slides, shapes=Selection(), editing="")

    def turning(self, index: int) -> Go | None:
        is_there = 0 <= index < len(self.deck.slides)
        return self.choosing(Selection.of([self.deck.keys[index]])) if is_there else None


def spot_of(store: Store, route: Route, context: Context) -> Spot | None:
    if not route.attached and not (route.file and is_live(store[File], route.file)):
        return None
    file = route.attached or store[File][route.file]
    deck, slides, shapes = deck_of(file), route.slides, route.shapes
    if not (keys := slides.among(deck.keys)):
        slides = Selection.of([deck.keys[min(route.near, len(deck.keys) - 1)]])
        shapes = Selection()
    elif len(keys) < len(slides.keys) or slides.cursor not in keys:
        slides = Selection.of(keys)
    near = deck.keys.places[slides.cursor or 0]
    chosen = [each for each in deck.slides[near].shapes if each.id in shapes.keys]
    if len(chosen) < len(shapes.keys):
        shapes = Selection.of(each.id for each in chosen)
    can_type = route.editing == NOTES or (len(chosen) == 1 and chosen[0].holds_text)
    editing = route.editing if can_type and route.mode == "edit" else ""
    mended = route._replace(slides=slides, shapes=shapes, near=near, editing=editing)
    return Spot(file, deck, mended, context)
