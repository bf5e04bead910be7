"""The inspector: the position, size, colours and text of the selection, or else the slide's own."""

import re
from collections.abc import Mapping, Sequence

from pixelgym_env.tasks.office.apps.slides.actions import Actions
from pixelgym_env.tasks.office.apps.slides.commands import HideSlides, SetBackground
from pixelgym_env.tasks.office.apps.slides.deck import HEIGHT, KINDS, TEXT_SIZES, WIDTH, Shape
from pixelgym_env.tasks.office.apps.slides.route import CANVAS, Spot
from pixelgym_env.tasks.office.apps.slides.shape_commands import Place, Restyle
from pixelgym_env.tasks.office.apps.slides.toolbars import tools
from pixelgym_env.tasks.office.apps.slides.wording import counted
from pixelgym_env.ui.kit.buttons import Tab, Tabs
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Effect, Focus, Given, Inputs, Say, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Rule, Text
from pixelgym_env.ui.kit.layout import Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget
from pixelgym_env.ui.kit.swatches import PALETTE, Swatches
from pixelgym_env.ui.page import Rect

MEASURES = {"x": "X", "y": "Y", "w": "Width", "h": "Height"}
"""The fields of a rectangle, which are also the ids of the inspector's fields."""
NOT_A_NUMBER = "Type a number of points, such as 120."
PAINTS = {"fill": "Fill", "outline": "Outline", "ink": "Text"}
_POINTS = re.compile(r"\s*(-?\d{1,5}(?:\.\d{0,9})?)\s*(?:pt)?\s*", re.ASCII)


def rect_from(texts: Mapping[str, str], rect: Rect) -> Rect | None:
    """The rectangle with the typed measures, or None if one of them is no number."""
    found = {name: _POINTS.fullmatch(text) for name, text in texts.items()}
    numbers = {name: round(float(match[1])) for name, match in found.items() if match}
    return rect._replace(**numbers) if len(numbers) == len(texts) else None


def _heading(text: str) -> Widget:
    return Text(text, "muted", -2, True)


def _measure(spot: Spot, shape: Shape, name: str) -> Widget:
    """A value that is refused is first put back, so that the field can be left."""
    now = str(getattr(shape, name))
    back = SetValue(name, now)

    def entered(inputs: Inputs) -> Effect | None:
        if (rect := rect_from({name: inputs.text(name)}, shape.rect)) == shape.rect:
            return None
        return Several(
            back, Do(Place(spot.at, spot.keys, rect)) if rect else Say(NOT_A_NUMBER, True)
        )

    field = Field(name, MEASURES[name], now, on_blur=Given(entered))
    field.on_enter = Several(field.on_blur, Focus(CANVAS))
    field.on_escape = Several(back, Focus(CANVAS))
    return Grow(Row(Sized(Text(name.upper(), "muted", -1), 17), Grow(field)))


def _of_shapes(spot: Spot, actions: Actions) -> Sequence[Widget | None]:
    one, first, field = spot.one, spot.chosen[0], spot.route.paint
    name, icon = KINDS[one.kind] if one else (counted(len(spot.keys), "object"), "shapes")
    parts: list[Widget | None] = [Row(Icon(icon), Text(name, bold=True), gap=6)]
    if one:
        parts += [Row(*(_measure(spot, one, n) for n in pair), gap=8) for pair in ("xy", "wh")]
    is_shared = all(getattr(each, field) == getattr(first, field) for each in spot.chosen)
    value = getattr(first, field) if is_shared else -1
    tabs = [Tab(label, spot.go(paint=each), each == field) for each, label in PAINTS.items()]

    def painted(color: Color | None) -> Effect:
        return Do(Restyle(*actions.shapes, field, color))

    parts += [Tabs(tabs), Swatches(f"{PAINTS[field]} colour", value, painted, (*PALETTE, None), 8)]
    arranging = tools(*actions.alignments(), *actions.distributions(), *actions.stackings())
    parts += [Rule(), _heading(("Arrange", "Align and order", "Placement")[spot.context.layout])]
    parts.append(Flow(*arranging, gap=0))
    if text := next((each for each in spot.chosen if each.holds_text), None):

        def resized(option: str) -> Effect:
            return Do(Restyle(*actions.shapes, "size", int(option.removesuffix(" pt"))))

        sizes = [f"{each} pt" for each in TEXT_SIZES]
        size = Select("text size", "Text size", sizes, f"{text.size} pt", resized)
        parts += [Rule(), Row(Grow(_heading("Text size")), size)]
    return parts


def _of_slides(spot: Spot, actions: Actions) -> Sequence[Widget | None]:
    slide, count, layout = spot.slide, len(spot.slide_keys), spot.context.layout
    name = f"Slide {spot.route.near + 1}" if count == 1 else counted(count, "slide")

    def painted(color: Color | None) -> Effect | None:
        return None if color is None else Do(SetBackground(*actions.slides, color))

    facts = {
        "Objects": str(len(slide.shapes)),
        "Words": str(sum(len(each.text.split()) for each in slide.shapes)),
        "Size": f"{WIDTH} x {HEIGHT} pt",
    }
    hiding = "Hide slide" + "s" * (count > 1)
    return [
        Row(Icon("presentation"), Text(name, bold=True), gap=6),
        _heading(("Background", "Slide colour", "Backdrop")[layout]),
        Swatches("Background", slide.background, painted),
        Checkbox("hidden", hiding, slide.is_hidden, lambda on: Do(HideSlides(*actions.slides, on))),
        Rule(),
        *(Row(Grow(Text(a, "muted", -1)), Text(b, larger=-1)) for a, b in facts.items()),
        Rule(),
        _heading("Add a slide"),
        Flow(*tools(*actions.layouts()), gap=0),
    ]


def inspector(spot: Spot) -> Widget:
    parts = (_of_shapes if spot.keys else _of_slides)(spot, Actions(spot))
    return Scroll("inspector", Column(*parts, pad=(10, 8), gap=5), takes_focus=False)
