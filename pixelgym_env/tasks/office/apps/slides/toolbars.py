"""The toolbar and the status bar of each layout."""

from pixelgym_env.tasks.office.apps.slides.actions import Actions, history
from pixelgym_env.tasks.office.apps.slides.route import Spot
from pixelgym_env.tasks.office.apps.slides.wording import counted
from pixelgym_env.ui.kit.buttons import SEPARATOR, Button, Tool, Toolbar
from pixelgym_env.ui.kit.effects import Item, Items, Popup
from pixelgym_env.ui.kit.labels import Chip, Text
from pixelgym_env.ui.kit.layout import Grow, Row
from pixelgym_env.ui.kit.sketch import Widget


def tools(*items: Item, small: bool = False) -> list[Tool]:
    return [
        Tool(i.label, i.effect, i.icon, i.keys.replace("Arrow", ""), i.checked, small=small)
        for i in items
    ]


def _opener(label: str, icon: str, items: Items, is_usable: object = True) -> Button:
    return Button(label, Popup(items) if is_usable else None, "flat", icon, arrow=True)


def _icons(spot: Spot, do: Actions) -> Toolbar:
    return Toolbar(
        Button("New slide", spot.go(dialog="layouts"), "flat", "plus", arrow=True),
        SEPARATOR,
        *tools(*history(spot.context)),
        SEPARATOR,
        *tools(do.insert("text"), do.insert("picture"), *do.figures()),
        SEPARATOR,
        *tools(*do.emphasis(), *do.text_alignments()),
        SEPARATOR,
        *tools(*do.removals()),
        end=[Button("Present", do.presenting()[0].effect, "primary", "play")],
    )


def _labels(spot: Spot, do: Actions) -> Toolbar:
    return Toolbar(
        Button("Play", do.presenting()[0].effect, "plain", "play"),
        SEPARATOR,
        Button("Add slide", spot.go(dialog="layouts"), "flat", "square-plus", arrow=True),
        Button("Text", do.insert("text").effect, "flat", "type"),
        _opener("Shape", "shapes", do.figures),
        Button("Image", do.insert("picture").effect, "flat", "image"),
        _opener("Order", "layers", do.arrange_menu, spot.keys),
        SEPARATOR,
        *tools(*do.emphasis(), *do.text_alignments()),
        end=tools(*history(spot.context)),
        fill="bar",
    )


def _dock(spot: Spot, do: Actions) -> Toolbar:
    return Toolbar(
        *tools(do.close(), *history(spot.context), *do.clipboard()),
        Grow(),
        _opener("Page", "file-plus", do.slide_menu),
        _opener("Draw", "pencil-ruler", do.inserts),
        _opener("Lettering", "type", do.format_menu, spot.keys),
        *tools(*do.removals(), *do.emphasis()[:2]),
        Grow(),
        end=[Button("Run show", do.presenting()[0].effect, "plain", "monitor-play")],
        fill="surface",
    )


def toolbar(spot: Spot) -> Widget:
    return (_icons, _labels, _dock)[spot.context.layout](spot, Actions(spot))


def status_bar(spot: Spot) -> Widget:
    route, slides, do = spot.route, spot.deck.slides, Actions(spot)
    hidden, one = sum(each.is_hidden for each in slides), spot.one
    if route.editing:
        state = "Editing text. Press Escape or click elsewhere to apply."
    elif one:
        state = f"{one.w} x {one.h} pt at {one.x}, {one.y}"
    elif spot.keys or len(spot.slide_keys) > 1:
        state = counted(len(spot.keys or spot.slide_keys), "object" if spot.keys else "slide")
        state += " selected"
    else:
        state = "All changes saved"
    is_fixed = bool(route.attached) or spot.file.is_read_only
    return Row(
        Text(f"Slide {route.near + 1} of {len(slides)}", "muted", -1),
        bool(hidden) and Text(f"{hidden} hidden", "muted", -1),
        is_fixed and Chip("Read-only", "orange"),
        Grow(Text(state, "muted", -1)),
        Row(*tools(*do.views(), do.presenting()[1], small=True), gap=4),
        gap=16,
        pad=(10, 1),
        fill="panel",
        edge="top",
    )
