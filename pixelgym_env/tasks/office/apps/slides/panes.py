"""The panes around the canvas: the strip of slides, the sorter, the object list and the notes."""

from dataclasses import dataclass, replace

from pixelgym_env.tasks.office.apps.slides.actions import Actions, divided
from pixelgym_env.tasks.office.apps.slides.commands import MoveSlides, SetNotes
from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, KINDS, WIDTH, At, Shape, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView
from pixelgym_env.tasks.office.apps.slides.route import NOTES, OBJECTS, STRIP, TEXT, Spot
from pixelgym_env.tasks.office.apps.slides.shape_commands import Restack
from pixelgym_env.tasks.office.apps.slides.wording import counted
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import About, Area, Column, Grow, Memo, Row
from pixelgym_env.ui.kit.lists import List
from pixelgym_env.ui.kit.scrolling import BAR, Scroll
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_CAPTION = 19
_NUMBER = 24
_TILE = 196
_OUTLINE_THUMBNAIL = 64


@dataclass(frozen=True)
class _Dragged:
    """Slides of a file, or shapes of a slide."""

    source: int | At
    keys: tuple[int, ...]


@dataclass(slots=True)
class _Card:
    """A slide's thumbnail, number and title. `style` is a layout's number."""

    theme: Theme
    slide: Slide
    number: int
    is_current: bool
    style: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, _card_height(room, self.style)

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, _), slide, style = rect, self.slide, self.style
        left = 8 if style else _NUMBER
        width = _OUTLINE_THUMBNAIL if style == 2 else w - left - 8
        page = Rect(x + left, y + 7, width, width * HEIGHT // WIDTH)
        subject, sketch.subject = sketch.subject, None
        SlideView(self.theme, slide).arrange(sketch, page)
        sketch.subject = subject
        for away in (1, 2)[: 1 + self.is_current]:
            sketch.box(page.inset(-away), None, "accent" if self.is_current else "outline")
        if slide.is_hidden:
            sketch.tint(page, "panel", 150)
            badge = page.right - 21, page.bottom - 19, 18, 16
            sketch.box(badge, "ink", None, 3)
            sketch.icon(badge, "eye-off", "surface", 12)
        small, ink = sized(sketch, -2), "faint" if slide.is_hidden else "ink"
        if style == 2:
            room = x + w - page.right - 13
            sketch.text((page.right + 7, y + 6, room, 19), slide.title, sized(sketch, -1), ink)
            sketch.text((page.right + 7, y + 25, room, 18), f"Page {self.number}", small, "muted")
            return
        caption = f"{self.number}.  {slide.title}" if style else slide.title
        sketch.text((page.x, page.bottom + 2, width + 4, _CAPTION), caption, small, ink)
        if not style:
            sketch.text((x, y + 5, left - 5, 16), str(self.number), small, "muted", "right")
            if slide.notes:
                sketch.icon((x + 5, y + 25, 14, 14), "notebook-text", "faint", 12)


def _card_height(width: int, style: int) -> int:
    if style == 2:
        return _OUTLINE_THUMBNAIL * HEIGHT // WIDTH + 15
    return (width - (16 if style else _NUMBER + 8)) * HEIGHT // WIDTH + _CAPTION + 11


def strip(spot: Spot, width: int) -> Widget:
    """The slides in a column, or in the sorter as a grid with checkboxes."""
    deck, file = spot.deck, spot.file.id
    # The strip's menu is about slides, even while shapes are selected.
    actions = Actions(replace(spot, route=spot.route._replace(shapes=Selection())))
    is_sorter = spot.route.mode == "sorter"
    style = 1 if is_sorter else spot.context.layout
    tile = (width - BAR) // max((width - BAR) // _TILE, 1) * is_sorter

    def card(key: int) -> Widget:
        return Memo(_Card, deck.theme, deck[key], deck.number(key), key == spot.slide.id, style)

    def dropped(key: int | None, load: object) -> Effect | None:
        if not isinstance(load, _Dragged) or load.source != file or key in load.keys:
            return None
        to = deck.number(key) - 1 if key else len(deck.slides) - 1
        to -= (len(load.keys) - 1) * (to >= min(map(deck.number, load.keys)))
        return Several(spot.choosing(Selection.of(load.keys)), Do(MoveSlides(file, load.keys, to)))

    return List(
        STRIP,
        deck.keys,
        spot.route.slides,
        spot.choosing,
        lambda key: f"Slide {deck.number(key)}",
        kind=("slide", file),
        content=f"{file} {spot.route.mode}",
        on_open=lambda key: spot.go(mode="edit", slides=Selection.of([key]), shapes=Selection()),
        menu=lambda: divided(actions.clipboard(), actions.slide_menu()),
        blank_menu=lambda: [actions.clipboard()[2], actions.new_slide()],
        carries=lambda keys: _Dragged(file, keys),
        accepts=dropped,
        checkboxes=is_sorter,
        row=card,
        height=_card_height(tile, style) + 6 if tile else _card_height(width, style),
        tile_width=tile,
    )


def _object_row(shape: Shape) -> Widget:
    name = " ".join(shape.text.split()) or shape.name
    return Row(Icon(KINDS[shape.kind][1], size=14), Grow(Text(name, larger=-1)), gap=6, pad=2)


def objects(spot: Spot) -> Widget:
    """The slide's shapes, the frontmost first. Dragging a row changes the order."""
    at, shapes, actions = spot.at, {each.id: each for each in spot.slide.shapes}, Actions(spot)

    def dropped(key: int | None, load: object) -> Effect | None:
        if not isinstance(load, _Dragged) or load.source != at or key in load.keys:
            return None
        order = list(shapes)
        to = order.index(key) if key else 0
        to -= (len(load.keys) - 1) * (to > min(map(order.index, load.keys)))
        return Several(spot.selecting(Selection.of(load.keys)), Do(Restack(at, load.keys, to)))

    return List(
        OBJECTS,
        Keys(reversed(shapes)),
        spot.route.shapes,
        spot.selecting,
        lambda key: shapes[key].name,
        kind=at,
        content=f"{at.file} {at.slide}",
        on_open=lambda key: actions.typing(TEXT, Selection.of([key])),
        menu=actions.shape_menu,
        carries=lambda keys: _Dragged(at, keys),
        accepts=dropped,
        empty="This slide is empty",
        row=lambda key: Memo(_object_row, shapes[key]),
        height=25,
    )


def notes_text(at: At, text: str, color: str = "ink") -> Widget:
    shown = Column(About(Paragraphs(text, color), at.notes), pad=(10, 0))
    return Scroll(f"notes {at.file} {at.slide}", shown, takes_focus=False)


def notes(spot: Spot) -> Widget:
    text = spot.slide.notes
    if spot.route.editing == NOTES:
        done = Given(
            lambda inputs: Several(
                spot.go(editing=""),
                Do(SetNotes(spot.file.id, (spot.slide.id,), inputs.text(NOTES).strip())),
            )
        )
        field = Field(NOTES, "Speaker notes", text, lines=2, autofocus=True, on_blur=done)
        field.on_escape, field.select = done, (len(text), len(text))
        save = Column(Button("Done", done, "primary"))
        return Row(Grow(field), save, gap=6, pad=5, edge="top", stretch=True)
    title = ("Speaker notes", "Notes", "Script")[spot.context.layout]
    words = bool(text) and Text(counted(len(text.split()), "word"), "faint", -2)
    head = Row(Grow(Text(title, "muted", -2, True)), words, pad=(10, 3))
    shown = notes_text(spot.at, text or "Click to add notes", "ink" if text else "faint")
    return Area(Column(head, Grow(shown), edge="top"), title, Actions(spot).typing(NOTES))
