"""The dialogs: choosing files and layouts, placing a shape, moving slides, and replacing text."""

from pixelgym_env.tasks.office.apps.slides import commands, designs
from pixelgym_env.tasks.office.apps.slides.actions import Actions
from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, WIDTH, Shape
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView
from pixelgym_env.tasks.office.apps.slides.inspector import MEASURES, NOT_A_NUMBER, rect_from
from pixelgym_env.tasks.office.apps.slides.reading import EXTENSION
from pixelgym_env.tasks.office.apps.slides.route import Choosing, Route, Spot
from pixelgym_env.tasks.office.apps.slides.shape_commands import InsertPicture, Place
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser, choose_dialog
from pixelgym_env.tasks.office.imagery import PICTURES
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import Area, Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog, Popover, labelled
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget

FILE_NAME, POSITION, FIND, REPLACEMENT = "file name", "position", "find", "replacement"
"""The ids of fields."""


def with_chooser(route: Route, chooser: Chooser) -> Route:
    assert isinstance(route.dialog, Choosing)
    return route._replace(dialog=route.dialog._replace(chooser=chooser))


def choose_file(store: Store, route: Route, state: Choosing, spot: Spot | None) -> Dialog | None:
    purpose, below = state.purpose, None
    original = spot.file if spot and purpose == "copy" else None
    if purpose in ("copy", "picture") and not spot:
        return None

    def chosen(keys: tuple[int, ...]) -> Effect | None:
        if len(keys) > 1:
            return None
        if purpose == "open":
            return Go(route.opening(keys[0]))
        if spot and purpose == "picture":
            return Actions(spot).adding_shapes(InsertPicture(spot.at, keys[0]))
        shown, source = route.opening(store[File].new_id()), original and original.id
        return Given(
            lambda i: Do(commands.NewDeck(keys[0], i.text(FILE_NAME).strip(), source), shown)
        )

    if purpose in ("new", "copy"):
        name = f"{original.stem} copy" if original else "Untitled deck"
        below = labelled("Name", Field(FILE_NAME, "Name", name), 50)
    title, verb, extensions = {
        "open": ("Open a deck", "Open", (EXTENSION,)),
        "new": ("New deck", "Create", ("folder",)),
        "copy": ("Make a copy", "Save", ("folder",)),
        "picture": ("Insert a picture", "Insert", PICTURES),
    }[purpose]
    cancel = Go(route._replace(dialog=None))
    return choose_dialog(
        store,
        state.chooser,
        lambda chooser: with_chooser(route, chooser),
        title,
        verb,
        chosen,
        cancel,
        extensions,
        below,
    )


def _form(spot: Spot, title: str, verb: str, done: Given, *lines: Widget) -> Dialog:
    cancel = spot.go(dialog=None)
    buttons = [Button("Cancel", cancel), Button(verb, done, "primary")]
    return Dialog(title, Column(*lines, gap=8), buttons, cancel, 380)


def _place(spot: Spot, shape: Shape) -> Dialog:
    def entered(inputs: Inputs) -> Effect:
        rect = rect_from({name: inputs.text(f"place {name}") for name in MEASURES}, shape.rect)
        if not rect:
            return Say(NOT_A_NUMBER, True)
        return Do(Place(spot.at, spot.keys, rect), spot.route._replace(dialog=None))

    def measure(name: str) -> Widget:
        field = Field(f"place {name}", MEASURES[name], str(getattr(shape, name)))
        return Grow(labelled(MEASURES[name], field, 50))

    hint = f"In points, from the top left of the slide, which is {WIDTH} by {HEIGHT}."
    rows = [Row(*map(measure, pair), gap=16) for pair in ("xy", "wh")]
    return _form(spot, "Size and position", "Apply", Given(entered), *rows, _hint(hint))


def _hint(text: str) -> Widget:
    return Paragraphs(text, "muted", -1)


def _position(spot: Spot) -> Dialog:
    def entered(inputs: Inputs) -> Effect:
        text = inputs.text(POSITION).strip()
        to = int(text) - 1 if text.isdecimal() and len(text) < 6 else -1
        move = commands.MoveSlides(spot.file.id, spot.slide_keys, to)
        return Do(move, spot.route._replace(dialog=None))

    field = Field(POSITION, "Position", str(spot.route.near + 1))
    hint = _hint(f"The number that the slide is to have, from 1 to {len(spot.deck.slides)}.")
    return _form(spot, "Move slide", "Move", Given(entered), labelled("Position", field), hint)


def _replace(spot: Spot) -> Dialog:
    slides, near, cancel = spot.deck.slides, spot.route.near, spot.go(dialog=None)

    def found(inputs: Inputs) -> Effect:
        """Go to the next slide that has the text, and select the shapes that hold it."""
        text = inputs.text(FIND).casefold()
        for slide in (*slides[near + 1 :], *slides[: near + 1]) if text else ():
            holders = Selection.of(each.id for each in slide.shapes if text in each.text.casefold())
            if holders.keys or text in slide.notes.casefold():
                return spot.go(slides=Selection.of([slide.id]), shapes=holders, mode="edit")
        return Say(commands.NOT_FOUND, True)

    def replaced(inputs: Inputs) -> Effect:
        command = commands.ReplaceAll(spot.file.id, inputs.text(FIND), inputs.text(REPLACEMENT))
        return Do(command, cancel.route, "Replaced on every slide, and in the notes.")

    body = Column(
        labelled("Find", Field(FIND, "Find")),
        labelled("Replace with", Field(REPLACEMENT, "Replace with")),
        gap=8,
    )
    buttons = [Button("Close", cancel), Button("Replace all", Given(replaced))]
    buttons.append(Button("Find next", Given(found), "primary"))
    return Dialog("Find and replace", body, buttons, cancel, 400)


def _layouts(spot: Spot) -> Dialog:
    theme, tiles = spot.deck.theme, []
    for item in Actions(spot).layouts():
        page = SlideView(theme, designs.laid_out(item.label, theme), has_hints=True)
        caption = Text(item.label, larger=-1, align="center")
        tile = Column(Column(page, pad=1, edge="all"), caption, gap=3, pad=5)
        tiles.append(Sized(Area(tile, item.label, item.effect), 140))
    anchor = "Add slide" if spot.context.layout else "New slide"
    return Popover("Layouts", Flow(*tiles, gap=0), [], spot.go(dialog=None), 440, anchor=anchor)


def dialog_of(store: Store, spot: Spot) -> Dialog | None:
    match spot.route.dialog:
        case Choosing() as state:
            return choose_file(store, spot.route, state, spot)
        case "place" if spot.one:
            return _place(spot, spot.one)
        case "position":
            return _position(spot)
        case "replace":
            return _replace(spot)
        case "layouts":
            return _layouts(spot)
    return None
