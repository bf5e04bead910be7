"""Generating decks that look like a firm's presentations."""

from collections.abc import Callable, Iterable

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.slides import designs, wording
from pixelgym_env.tasks.office.apps.slides.deck import Picture, Shape, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.wording import POINTS, lines
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import MONTHS


def opening(dice: Dice, name: str) -> tuple[Theme, Slide]:
    """The theme and the first slide of a deck, from its file's name."""
    title = (name.rpartition(".")[0] or name).replace("_", " ")
    face, firm = dice.choice(("inter", "open", "roboto")), content.company(dice, True)
    theme = Theme(dice.choice((0, 1, 3, 4, 5, 5, 6, 7)), face, dice.below(3), firm)
    [subtitle] = lines(dice, ("{name}, {department}", "Prepared for the {topic}\n{name}"))
    return theme, designs.cover(theme, title[:1].upper() + title[1:], subtitle)._replace(id=1)


def _columns(dice: Dice, theme: Theme) -> list[Shape]:
    points = lines(dice, POINTS, 6)
    return [designs.bulleted(points[:3], 60, 410), designs.bulleted(points[3:], 490, 410)]


def _process(dice: Dice, theme: Theme) -> list[Shape]:
    steps = zip(dice.choice(wording.STEPS), lines(dice, wording.STEP_CAPTIONS, 4), strict=True)
    return designs.process(theme, [*steps])


def _cards(dice: Dice, theme: Theme) -> list[Shape]:
    names = dice.sample(wording.MEASURES, dice.between(3, 4))
    figures = [(name, f"{dice.between(40, 9000):,}") for name in names]
    return designs.cards(theme, figures, lines(dice, wording.REMARKS)[0])


def _bars(dice: Dice, theme: Theme) -> list[Shape]:
    months = MONTHS[dice.below(7) :][:6]
    return designs.bars(theme, [(each[:3], 5 * dice.between(14, 58)) for each in months])


def _timeline(dice: Dice, theme: Theme) -> list[Shape]:
    months = [MONTHS[at] for at in sorted(dice.sample(range(12), 4))]
    return designs.timeline(theme, [*zip(months, lines(dice, wording.MILESTONES, 4), strict=True)])


def _hierarchy(dice: Dice, theme: Theme) -> list[Shape]:
    head, *members = lines(dice, ["{first}\n{department}"] * 4, 4)
    return designs.hierarchy(theme, head, members)


def _picture(dice: Dice, theme: Theme) -> list[Shape]:
    photo = Picture(f"{content.city(dice, True)}.jpg", "photo", dice.below(2**31))
    shown = Shape(0, "picture", 500, 145, 400, 300, picture=photo)
    return [designs.bulleted(lines(dice, POINTS, 3), 60, 420), shown]


_BODIES: dict[str, Callable[[Dice, Theme], list[Shape]]] = {
    "points": lambda dice, _: [designs.bulleted(lines(dice, POINTS, dice.between(4, 6)))],
    "columns": _columns,
    "process": _process,
    "cards": _cards,
    "bars": _bars,
    "timeline": _timeline,
    "hierarchy": _hierarchy,
    "picture": _picture,
}
KINDS = (*_BODIES, "points", "points", "points", "columns", "picture", "section")
"""A deck has no kind of slide more often than this lists it."""


def body_slides(dice: Dice, theme: Theme, kinds: Iterable[str]) -> list[Slide]:
    """Slides with different titles, which have no ids yet. About half have speaker notes."""
    slides, left = [], {kind: list(titles) for kind, titles in wording.TITLES.items()}
    for kind in kinds:
        title = left[kind].pop(dice.below(len(left[kind])))
        if kind == "section":
            made = designs.section(theme, title, lines(dice, wording.REMARKS)[0])
        else:
            made = designs.titled(title, *_BODIES[kind](dice, theme))
        notes = " ".join(lines(dice, wording.NOTES, dice.choice((0, 0, 1, 2))))
        slides.append(made._replace(notes=notes))
    return slides


def numbered(slides: Iterable[Slide], first: int = 1) -> tuple[Slide, ...]:
    """The slides with new ids, in rising order."""
    return tuple(each._replace(id=key) for key, each in enumerate(slides, first))
