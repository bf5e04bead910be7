"""The oracle's way through Slides: to a deck, a slide, a selection, and a control or a drag.

A fact's subject is an `At` for the text on a slide, or its `notes` or its `row`.
"""

from typing import Any

from pixelgym_env.tasks.office.app import Aim, Context, OpenRow, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.slides import commands as c
from pixelgym_env.tasks.office.apps.slides import dialogs, geometry
from pixelgym_env.tasks.office.apps.slides import shape_commands as s
from pixelgym_env.tasks.office.apps.slides.actions import Actions, Copied, asking, copying
from pixelgym_env.tasks.office.apps.slides.canvas import Grip
from pixelgym_env.tasks.office.apps.slides.deck import At, Shape
from pixelgym_env.tasks.office.apps.slides.inspector import MEASURES, PAINTS
from pixelgym_env.tasks.office.apps.slides.reading import deck_of, decks
from pixelgym_env.tasks.office.apps.slides.route import (
    NOTES,
    OBJECTS,
    RECENT,
    STRIP,
    TEXT,
    Choosing,
    Route,
    Spot,
    spot_of,
)
from pixelgym_env.tasks.office.drive import HOME, File
from pixelgym_env.tasks.office.file_chooser import way_to
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Go
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.page import Rect


def way(store: Store, route: Route, context: Context, goal: Any) -> list[Step]:
    spot = spot_of(store, route, context)
    route = spot.route if spot else route
    if spot and route.editing:
        return _typed(spot, goal)
    if isinstance(goal, c.NewDeck) and not goal.original:
        return _to_new_deck(store, route, goal, HOME)
    if source := _uncopied(store, context, goal):
        goal = source
    file = _file_of(goal)
    if not spot:
        return [OpenRow(RECENT, file)]
    if route.file != file:
        return [Use(Go(route.opening(0)))]
    if route.mode == "present":
        return [Use(spot.go(mode="edit"))]
    if isinstance(goal, See):
        return _to_fact(spot, goal.subject)
    if isinstance(goal, c.NewDeck):
        return _to_new_deck(store, route, goal, spot.file.parent)
    if isinstance(goal, c.ReplaceAll):
        fills = {dialogs.FIND: goal.old, dialogs.REPLACEMENT: goal.new}
        return [Use(Do(goal), fills), Use(spot.go(dialog="replace"))]
    if isinstance(goal, c.OnSlides):
        return _to_slides(spot, goal.keys) or _on_slides(spot, goal, source is not None)
    return _to_slide(spot, goal.at.slide) or _on_slide(store, spot, goal, source is not None)


def _file_of(goal: Any) -> int:
    if isinstance(goal, See):
        subject: Any = goal.subject
        return int(subject.file if isinstance(subject, At) else _holder(subject)[0])
    if isinstance(goal, c.NewDeck):
        return goal.original or 0
    return int(goal.at.file if isinstance(goal, s.OnSlide) else goal.file)


def _holder(subject: Any) -> At:
    """The slide of a subject that is its notes or its row."""
    return subject[0] if isinstance(subject[0], At) else At(subject[0][1], subject[1])


def _uncopied(store: Store, context: Context, goal: object) -> c.OnSlides | s.OnShapes | None:
    """For a paste of what the clipboard does not hold yet: where the originals are."""
    if not isinstance(goal, c.PasteSlides | s.PasteShapes):
        return None
    held, is_slides = context.clipboard.load, isinstance(goal, c.PasteSlides)
    if isinstance(held, Copied) and goal.copied in (held.shapes, held.slides):
        return None
    keys = tuple(sorted(each.id for each in goal.copied))
    for file in (_file_of(goal), *decks(store)):
        slides = deck_of(store[File][file]).slides
        if is_slides and all(each in slides for each in goal.copied):
            return c.OnSlides(file, keys)
        for slide in slides:
            if all(each in slide.shapes for each in goal.copied):
                return s.OnShapes(At(file, slide.id), keys)
    return None


def _typed(spot: Spot, goal: object) -> list[Step]:
    """With no step, the oracle leaves the field."""
    if spot.route.editing == TEXT and isinstance(goal, s.SetText):
        return [Use(Do(goal), {TEXT: goal.text})]
    if spot.route.editing == NOTES and isinstance(goal, c.SetNotes):
        return [Use(Do(goal), {NOTES: goal.text})]
    return []


def _choosing(
    store: Store, route: Route, purpose: str, start: int, folder: int, keys: tuple[int, ...] = ()
) -> list[Step]:
    if isinstance(state := route.dialog, Choosing) and state.purpose == purpose:
        return way_to(
            store, state.chooser, lambda to: dialogs.with_chooser(route, to), folder, keys
        )
    return [Use(asking(route, purpose, start))]


def _to_new_deck(store: Store, route: Route, goal: c.NewDeck, start: int) -> list[Step]:
    toward = _choosing(store, route, "copy" if goal.original else "new", start, goal.folder)
    return [Use(Do(goal), {dialogs.FILE_NAME: goal.name}), *toward]


def _panel(spot: Spot, panel: str) -> list[Step]:
    return [Use(spot.go(panel=panel))] * (spot.route.panel != panel)


def _to_fact(spot: Spot, subject: Any) -> list[Step]:
    if isinstance(subject, At):
        return _to_slide(spot, subject.slide)
    if subject == (at := _holder(subject)).notes:
        return _to_slide(spot, at.slide) or [Use(spot.go(has_notes=True))]
    return [Show(subject), *_panel(spot, "format")]


def _to_slides(spot: Spot, keys: tuple[int, ...]) -> list[Step]:
    """No steps once exactly these slides are selected. Only the sorter has checkboxes."""
    if spot.slide_keys == keys:
        return []
    sorter = Use(spot.go(mode="sorter", shapes=Selection()))
    return [Pick(STRIP, keys), *_panel(spot, "format"), *[sorter] * (len(keys) > 1)]


def _to_slide(spot: Spot, key: int) -> list[Step]:
    """No steps once the slide is on the canvas."""
    if spot.route.mode != "edit":
        return [Use(spot.go(mode="edit"))]
    return [] if spot.slide.id == key else _to_slides(spot, (key,))


def _to_shapes(spot: Spot, keys: tuple[int, ...]) -> list[Step]:
    """No steps once exactly these shapes are selected. The object list reaches what is covered."""
    if spot.keys == keys:
        return []
    is_begun = bool(spot.keys) and set(spot.keys) < set(keys)
    key = next(each for each in keys if not is_begun or each not in spot.keys)
    return [Aim(Grip(key), shift=is_begun), Pick(OBJECTS, keys), *_panel(spot, "objects")]


def _on_slides(spot: Spot, goal: c.OnSlides, only_copies: bool) -> list[Step]:
    # A click on the slide's own thumbnail leaves no shape selected.
    deselect: list[Step] = [Aim(spot.at.row), *_panel(spot, "format")]
    if only_copies:
        copied = Copied((), tuple(each for each in spot.deck.slides if each.id in goal.keys))
        return deselect if spot.keys else [Use(copying(copied))]
    match goal:
        case c.MoveSlides(_, _, to):
            typed = Use(Do(goal), {dialogs.POSITION: str(to + 1)})
            return [Use(Do(goal)), typed, Use(spot.go(dialog="position"))]
        case c.SetNotes() if spot.route.has_notes:
            return _to_slide(spot, goal.keys[0]) or [Use(Actions(spot).typing(NOTES))]
        case c.SetNotes():
            return [Use(spot.go(has_notes=True))]
        case c.SetBackground():
            toward = deselect if spot.keys else _panel(spot, "format")
            return _to_slide(spot, spot.slide.id) or [Use(Do(goal)), *toward]
    return [Use(Do(goal))]


def _on_slide(store: Store, spot: Spot, goal: s.OnSlide, only_copies: bool) -> list[Step]:
    done = Use(Do(goal))
    if isinstance(goal, s.InsertPicture):
        folder = store[File][goal.source].parent
        return [done, *_choosing(store, spot.route, "picture", HOME, folder, (goal.source,))]
    if not isinstance(goal, s.OnShapes):
        return [done]
    if steps := _to_shapes(spot, goal.keys):
        return steps
    first = spot.chosen[0]
    match goal:
        case _ if only_copies:
            return [Use(copying(Copied(spot.chosen)))]
        case s.Place(_, _, rect):
            return [*_drags(first, rect), *_typed_place(spot, first, goal)]
        case s.Nudge(_, _, dx, dy):
            drag = Aim(Grip(first.id), to=Grip(first.id, geometry.BODY, dx, dy))
            place = s.Place(goal.at, goal.keys, geometry.moved(first.rect, dx, dy))
            return [drag, *(_typed_place(spot, first, place) if spot.one else [])]
        case s.SetText():
            return [Aim(Grip(first.id), count=2), Use(Actions(spot).typing(TEXT))]
        case s.Restyle(_, _, field) if field != spot.route.paint and field in PAINTS:
            return [Use(spot.go(paint=field)), *_panel(spot, "format")]
    return [done, *_panel(spot, "format")]


def _drags(shape: Shape, rect: Rect) -> list[Step]:
    """The drags of the shape, or of one handle, that give it exactly this rectangle."""
    old = shape.rect
    moves = {geometry.BODY: (rect.x - old.x, rect.y - old.y)} if rect[2:] == old[2:] else {}
    for handle in geometry.HANDLES:
        by = handle[0] * (rect.w - old.w), handle[1] * (rect.h - old.h)
        if geometry.resized(shape, handle, *by) == rect:
            moves[handle] = by
    return [Aim(Grip(shape.id, h), to=Grip(shape.id, h, *by)) for h, by in moves.items()]


def _typed_place(spot: Spot, shape: Shape, goal: s.Place) -> list[Step]:
    """The inspector stores each field by itself, so it serves only if one measure differs."""
    texts = {name: str(getattr(goal.rect, name)) for name in MEASURES}
    differing = {name: text for name, text in texts.items() if text != str(getattr(shape, name))}
    in_dialog = Use(Do(goal), {f"place {name}": text for name, text in texts.items()})
    inline = [Use(Do(goal), differing)] * (len(differing) == 1)
    return [*inline, in_dialog, Use(spot.go(dialog="place"))]
