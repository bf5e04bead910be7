"""The layouts of new slides, and the diagrams that seeded decks and templates are built from."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.apps.slides.deck import Shape, Slide, Theme
from pixelgym_env.ui.kit.look import Color
from pixelgym_env.ui.kit.swatches import GREYS
from pixelgym_env.ui.page import Rect

BODY = Rect(60, 130, 840, 360)
"""The part of a slide between its title and its footer."""
BASELINE = 440
"""Where the bars of a chart stand."""
LAYOUTS = {
    "Title slide": "presentation",
    "Title and content": "list",
    "Two columns": "columns-2",
    "Section header": "heading",
    "Title only": "panel-top",
    "Blank": "square-dashed",
}
"""Each layout's icon."""
SOFT, RULE = GREYS[1], GREYS[3]


def label(rect: Sequence[int], text: str, size: int = 22, bold: bool = False) -> Shape:
    x, y, w, h = rect
    return Shape(0, "text", x, y, w, h, None, text, size, bold)


def figure(kind: str, rect: Sequence[int], fill: Color | None, text: str = "") -> Shape:
    x, y, w, h = rect
    return Shape(0, kind, x, y, w, h, fill, text)


def bulleted(lines: Sequence[str], x: int = BODY.x, w: int = BODY.w) -> Shape:
    text = "\n".join(lines)
    return Shape(
        0, "text", x, BODY.y, w, BODY.h, None, text, 24, False, "left", "body", bullets=True
    )


def titled(title: str, *shapes: Shape) -> Slide:
    heading = Shape(0, "text", 60, 35, 840, 70, None, title, 36, True, "left", "title")
    return Slide(0).adding(heading, *shapes)


def cover(theme: Theme, title: str, subtitle: str) -> Slide:
    return Slide(0, background=theme.deep, is_cover=True).adding(
        Shape(0, "text", 80, 120, 800, 180, None, title, 48, True, "left", "title"),
        figure("rectangle", (90, 310, 140, 10), theme.strong),
        Shape(0, "text", 80, 335, 800, 90, None, subtitle, 24, False, "left", "subtitle"),
    )


def section(theme: Theme, title: str, subtitle: str) -> Slide:
    return Slide(0, background=theme.pale, is_cover=True).adding(
        Shape(0, "text", 130, 190, 750, 90, None, title, 44, True, "left", "title"),
        figure("rectangle", (95, 200, 15, 140), theme.strong),
        Shape(0, "text", 130, 280, 750, 60, None, subtitle, 24, False, "left", "subtitle"),
    )


def laid_out(layout: str, theme: Theme) -> Slide:
    """An empty slide. `layout` is one of `LAYOUTS`."""
    if layout in ("Title slide", "Section header"):
        return (cover if layout == "Title slide" else section)(theme, "", "")
    columns = {"Title and content": [(60, 840)], "Two columns": [(60, 410), (490, 410)]}
    bodies = [bulleted((), x, w) for x, w in columns.get(layout, ())]
    return Slide(0) if layout == "Blank" else titled("", *bodies)


def columns(count: int, gap: int) -> list[tuple[int, int]]:
    """The left and the width of equal columns across the body, in multiples of five points."""
    w = (BODY.w - gap * (count - 1)) // count // 5 * 5
    return [(BODY.x + n * (w + gap), w) for n in range(count)]


def process(theme: Theme, steps: Sequence[tuple[str, str]]) -> list[Shape]:
    """Boxes with arrows between them, and a caption under each."""
    shapes: list[Shape] = []
    for (x, w), (step, caption) in zip(columns(len(steps), 60), steps, strict=True):
        if shapes:
            shapes.append(figure("arrow", (x - 50, 235, 40, 40), RULE))
        shapes.append(figure("rounded", (x, 195, w, 120), theme.strong, step))
        shapes.append(label((x - 20, 325, w + 40, 90), caption, 20))
    return shapes


def cards(theme: Theme, figures: Sequence[tuple[str, str]], remark: str) -> list[Shape]:
    """Large figures, each over its caption. The figure's shape follows the caption's."""
    shapes = []
    for (x, w), (caption, value) in zip(columns(len(figures), 20), figures, strict=True):
        shapes.append(figure("rectangle", (x, 285, w, 90), SOFT, caption))
        shapes.append(Shape(0, "rectangle", x, 165, w, 120, theme.pale, value, 36, True))
    return [*shapes, label((60, 405, 840, 70), remark)._replace(italic=True)]


def bars(theme: Theme, heights: Sequence[tuple[str, int]]) -> list[Shape]:
    """The bars first, and then their captions and the axis."""
    places = [*zip(columns(len(heights), 10), heights, strict=True)]
    drawn = [
        figure("rectangle", (x + w // 10 * 5 - 35, BASELINE - h, 70, h), theme.strong)
        for (x, w), (_, h) in places
    ]
    captions = [label((x, BASELINE + 10, w, 45), name, 20) for (x, w), (name, _) in places]
    return [*drawn, *captions, figure("line", (60, BASELINE, 840, 0), RULE)]


def timeline(theme: Theme, events: Sequence[tuple[str, str]]) -> list[Shape]:
    shapes = [figure("line", (60, 280, 840, 0), RULE)]
    for (x, w), (when, what) in zip(columns(len(events), 10), events, strict=True):
        shapes.append(label((x, 195, w, 50), when, 24, True))
        shapes.append(figure("diamond", (x + w // 2 - 20, 260, 40, 40), theme.strong))
        shapes.append(label((x, 315, w, 100), what, 20))
    return shapes


def hierarchy(theme: Theme, head: str, members: Sequence[str]) -> list[Shape]:
    places = columns(len(members), 25)
    first, last = (x + w // 2 for x, w in (places[0], places[-1]))
    shapes = [
        figure("line", (480, 240, 0, 50), RULE),
        figure("line", (first, 290, last - first, 0), RULE),
        figure("rounded", (350, 145, 260, 95), theme.deep, head),
    ]
    for (x, w), member in zip(places, members, strict=True):
        shapes.append(figure("line", (x + w // 2, 290, 0, 45), RULE))
        shapes.append(figure("rounded", (x, 335, w, 115), theme.pale, member))
    return shapes
