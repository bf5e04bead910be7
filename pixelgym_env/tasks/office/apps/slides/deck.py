"""A deck as an immutable value. Positions and sizes are in points, on a slide of 960 by 540."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.selection import Keys
from pixelgym_env.ui.kit.swatches import DEEP, PALE, STRONG
from pixelgym_env.ui.page import Rect

WIDTH, HEIGHT = 960, 540
PAGE = Rect(0, 0, WIDTH, HEIGHT)
WHITE = 0xFFFFFF
TEXT_SIZES = (16, 18, 20, 22, 24, 28, 32, 36, 44, 48)
KINDS = {
    "text": ("Text box", "type"),
    "rectangle": ("Rectangle", "square"),
    "rounded": ("Rounded rectangle", "squircle"),
    "ellipse": ("Ellipse", "circle"),
    "triangle": ("Triangle", "triangle"),
    "diamond": ("Diamond", "diamond"),
    "arrow": ("Arrow", "arrow-big-right"),
    "star": ("Star", "star"),
    "line": ("Line", "minus"),
    "picture": ("Picture", "image"),
}
"""The name and the icon of each kind of shape."""


class Picture(NamedTuple):
    name: str
    kind: str
    seed: int


class Shape(NamedTuple):
    """Any object on a slide. A line runs from its top left corner to its bottom right one."""

    id: int
    kind: str
    x: int
    y: int
    w: int
    h: int
    fill: Color | None = None
    text: str = ""
    size: int = 22
    bold: bool = False
    align: str = "center"
    role: str = ""
    """`title`, `subtitle` or `body` for a layout's placeholder, which shows a hint while empty."""
    outline: Color | None = None
    ink: Color | None = None
    """With none, the text gets a colour that reads well on what is behind it."""
    italic: bool = False
    bullets: bool = False
    picture: Picture | None = None

    @property
    def rect(self) -> Rect:
        return Rect(self.x, self.y, self.w, self.h)

    @property
    def name(self) -> str:
        if self.picture:
            return self.picture.name
        kind = self.role.capitalize() or f"{KINDS[self.kind][0]} {self.id}"
        return self.text.partition("\n")[0] or kind

    @property
    def holds_text(self) -> bool:
        return self.kind not in ("line", "picture")

    def at(self, rect: Rect) -> "Shape":
        return self._replace(x=rect.x, y=rect.y, w=rect.w, h=rect.h)


class Slide(NamedTuple):
    id: int
    shapes: tuple[Shape, ...] = ()
    """From the back to the front."""
    background: Color = WHITE
    notes: str = ""
    is_hidden: bool = False
    is_cover: bool = False
    """A cover has none of the theme's decoration, and no footer."""

    @property
    def title(self) -> str:
        return next((s.name for s in self.shapes if s.role == "title" and s.text), "Untitled slide")

    def get(self, key: int | None) -> Shape | None:
        return next((each for each in self.shapes if each.id == key), None)

    def adding(self, *shapes: Shape) -> "Slide":
        """The shapes go in front, with the next free ids."""
        first = max((each.id for each in self.shapes), default=0) + 1
        new = (each._replace(id=key) for key, each in enumerate(shapes, first))
        return self._replace(shapes=(*self.shapes, *new))


class Theme(NamedTuple):
    hue: int = 5
    """A column of the colour picker."""
    face: str = "inter"
    style: int = 0
    """Which of three decorations the slides have."""
    footer: str = ""

    @property
    def strong(self) -> Color:
        return STRONG[self.hue]

    @property
    def pale(self) -> Color:
        return PALE[self.hue]

    @property
    def deep(self) -> Color:
        return DEEP[self.hue]


@dataclass(frozen=True, repr=False)
class Deck:
    slides: tuple[Slide, ...]
    theme: Theme
    origin: tuple[Hashable, tuple[Slide, ...]] | None = field(default=None, compare=False)
    """The content that the deck was generated from, and the slides that this gave."""

    def __hash__(self) -> int:
        return len(self.slides)

    def __repr__(self) -> str:
        return f"a deck of {len(self.slides)} slides"

    @cached_property
    def keys(self) -> Keys:
        return Keys(each.id for each in self.slides)

    @cached_property
    def text(self) -> str:
        """What the slides say, for a search."""
        return "\n".join(each.text for slide in self.slides for each in slide.shapes if each.text)

    def __getitem__(self, key: int) -> Slide:
        return self.slides[self.keys.places[key]]

    def number(self, key: int) -> int:
        return self.keys.places[key] + 1

    def content_with(self, slides: Iterable[Slide]) -> Hashable:
        """What the file holds after an edit. Edits that cancel out give the first content back."""
        made = Deck(tuple(slides), self.theme, self.origin)
        return self.origin[0] if self.origin and self.origin[1] == made.slides else made

    def since(self, earlier: object) -> str:
        """For an episode's record: the slides that are not where, or what, they were."""
        old = earlier.slides if isinstance(earlier, Deck) else self.origin[1] if self.origin else ()
        numbers = [str(n + 1) for n, each in enumerate(self.slides) if old[n : n + 1] != (each,)]
        return f"{self!r}, which differs in slides {', '.join(numbers) or 'that are gone'}"


class At(NamedTuple):
    """A slide of a file. It is also the subject of the texts that the canvas shows."""

    file: int
    slide: int

    @property
    def notes(self) -> Hashable:
        """The subject of the slide's speaker notes."""
        return self, "notes"

    @property
    def row(self) -> Hashable:
        """The subject of the slide's caption in the strip."""
        return ("slide", self.file), self.slide
