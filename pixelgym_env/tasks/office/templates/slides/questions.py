"""Templates that end in a typed answer about a deck, and change nothing."""

from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Names, Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.slides.designs import RULE, figure, label, titled
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.slides.planting import (
    COLORS,
    Studio,
    quoted,
    short,
    tokens,
)

_AXES = ("cost", "value"), ("effort", "impact"), ("risk", "return"), ("price", "quality")
_EVENTS = "sign-off", "launch", "site visit", "board vote", "handover", "audit", "press day"


@template("question", "description")
def add_up_markers(case: Case) -> Job:
    """Add up the numbers in the shapes of one colour and kind, on one slide or on two."""
    s, dice = Studio(case), case.dice
    kinds = dice.sample(("rectangle", "ellipse", "diamond"), case.level(1, 2, 3))
    wanted, *others = tokens(dice, case.level(3, 2, 3), kinds)
    titles = s.titles(3, "Seats by table, {}", "Footfall map of {}", "Stock by bay, {}")
    made, numbers = [], []
    for title in titles[: case.level(1, 2, 3)]:
        cells, count = (
            dice.sample(range(18), case.level(8, 12, 15)),
            dice.between(2, case.level(3, 4, 4)),
        )
        values = dice.sample(range(11, 99), len(cells))
        markers = [wanted] * count + [dice.choice(others) for _ in cells[count:]]
        shapes = [
            marker.at(85 + 140 * (n % 6), 135 + 120 * (n // 6), 100, str(value))
            for n, marker, value in sorted(zip(cells, markers, values, strict=True))
        ]
        made.append(titled(title, *shapes))
        numbers.append(values[:count])
    slides = s.plant(*made)[: case.level(1, 1, 2)]
    place = s.on(slides[0])
    if len(slides) > 1:
        place = f"the slides {quoted([each.title for each in slides])} of {s.where}"
    asked = case.say(
        f"What do the numbers in the {wanted}s on {place} add up to?",
        f"Look at {place}. I need the total of just the {wanted}s.",
        f"Sum the figures that stand inside {wanted}s on {place}.",
    )
    goals = [s.see(x, str(n)) for x, found in zip(slides, numbers, strict=False) for n in found]
    return s.job(asked, goals, Number(sum(map(sum, numbers[: len(slides)]))))


@template("question", "description", held_out=True)
def read_matrix(case: Case) -> Job:
    """Name the projects in one quarter of a two-by-two matrix, perhaps only those of one colour."""
    s, dice = Studio(case), case.dice
    (across, down), colors = dice.choice(_AXES), dice.sample([*COLORS], 2)
    names, quarter = iter(short(dice, content.project, 16)), dice.below(4)
    shapes = [figure("line", (530, 125, 0, 330), RULE), figure("line", (160, 290, 740, 0), RULE)]
    for n, level in enumerate(("Low", "High")):
        shapes.append(label((160 + 370 * n, 455, 370, 40), f"{level} {across}", 20, True))
        shapes.append(label((35, 335 - 165 * n, 120, 80), f"{level}\n{down}", 20, True))
    found, boxes = [], []
    for part in range(4):
        cells = dice.sample(range(4), dice.between(*case.level((2, 2), (2, 4), (3, 4))))
        for n, cell in enumerate(cells):
            x, y = (
                175 + 370 * (part % 2) + 175 * (cell % 2),
                305 - 165 * (part // 2) + 72 * (cell // 2),
            )
            name, color = next(names), colors[n // 2]
            boxes.append(figure("rounded", (x, y, 165, 60), COLORS[color], name))
            if part == quarter and (case.difficulty < 3 or color == colors[0]):
                found.append(name)
    [title] = s.titles(1, "{} portfolio", "Options for {}", "Bids from {}")
    [slide] = s.plant(titled(title, *shapes, *dice.sample(boxes)))
    side, height = ("low", "high")[quarter % 2], ("low", "high")[quarter // 2]
    which = f"{colors[0]} boxes" if case.difficulty == 3 else "boxes"
    asked = case.say(
        f"On {s.on(slide)}, which {which} are placed as {side} {across} and {height} {down}?",
        f"List the {which} in the {height} {down}, {side} {across} quarter of {s.on(slide)}.",
        f"Going by the matrix on {s.on(slide)}, name the {which} that combine {side} {across} "
        f"with {height} {down}.",
    )
    return s.job(asked, [s.see(slide, each) for each in found], Names(found))


@template("question", impossible=True)
def date_in_notes(case: Case) -> Job:
    """Read a date in a slide's speaker notes, which may point on to the notes of another slide."""
    s, dice, written = Studio(case), case.dice, formats(case.store).date
    event, other = dice.sample(_EVENTS, 2)
    days = [case.store.now.date() + timedelta(n) for n in dice.sample(range(5, 300), 5)]
    asked_about, source, decoy = s.fillers[:3]
    fact = f"The {event} is on {written(days[0])}."
    if case.difficulty > 1:
        fact = f"The {event} has moved from {written(days[1])} to {written(days[0])}."
    notes = [f"The {other} is on {written(days[2])}. {fact}", source.notes]
    if case.difficulty == 3:
        notes = [f'The date of the {event} is in the notes of "{source.title}".', notes[0]]
        notes[1] = source.notes if case.is_impossible else notes[1]
    notes.append(f"Last year's {event} was on {written(days[3] - timedelta(400))}.")
    del s.fillers[:3]
    planted = [
        x._replace(notes=n) for x, n in zip((asked_about, source, decoy), notes, strict=True)
    ]
    slides = s.plant(*planted[case.is_impossible :])
    place = f'the slide "{asked_about.title}" in {s.where}'
    asked = case.say(
        f"Going by the speaker notes of {place}, when is the {event}?",
        f"When is the {event}? Start from the notes under {place}.",
        f"Find the day of the {event}, beginning with my speaker notes for {place}.",
    )
    goals: list[Goal] = [See("slides", s.at(slides[0]).notes, fact)]
    if case.difficulty == 3:
        goals = [
            See("slides", s.at(x).notes, t) for x, t in zip(slides, (notes[0], fact), strict=False)
        ]
    return s.job(asked, s.survey() if case.is_impossible else goals, Day(days[0]))
