"""Templates that add, hide and reorder whole slides."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.slides import designs, seeding, wording
from pixelgym_env.tasks.office.apps.slides.commands import (
    AddSlide,
    HideSlides,
    MoveSlides,
    SetNotes,
)
from pixelgym_env.tasks.office.apps.slides.deck import At, Slide
from pixelgym_env.tasks.office.apps.slides.shape_commands import SetText
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.slides.planting import Studio, ids, quoted, tokens

_AGENDA_ITEMS = 7
_SHORT_POINTS = (
    "Pilot in {city}",
    "Brief {first}",
    "Start in {month}",
    "Hire {few} people",
    "Review {project}",
    "Cut costs by {percent}",
)


@template("drag", "many", held_out=True)
def follow_agenda(case: Case) -> Job:
    """Put a deck's slides into the order that its agenda lists."""
    s, dice = Studio(case, _AGENDA_ITEMS), case.dice
    order = list(s.fillers)
    undone: list[tuple[Slide, int]] = []
    for slide in dice.sample(s.fillers):
        # Several moves can cancel out, and another is then made.
        if len(undone) >= case.level(1, 2, 4) and order != s.fillers:
            break
        start = order.index(slide)
        to = dice.choice([n for n in range(_AGENDA_ITEMS) if abs(n - start) > 1])
        order.insert(to, order.pop(start))
        undone.append((slide, start))
    titles = [each.title for each in s.fillers]
    s.arrange([designs.titled("Agenda", designs.bulleted(titles)), *order])
    placed, (cover, agenda) = {x.title: x for x in s.deck.slides[2:]}, s.deck.slides[:2]
    moves = [MoveSlides(s.file.id, (placed[x.title].id,), to + 2) for x, to in reversed(undone)]
    asked = case.say(
        f"In {s.where}, put the slides after the agenda into the order that the agenda lists.",
        f"The slides of {s.where} no longer follow its agenda. Reorder the slides so that they do, "
        "and leave the first two where they are.",
        f"Slide 2 of {s.where} gives the right running order. Sort the later slides to match it.",
    )
    expected = s.expected().slides([cover, agenda, *map(placed.__getitem__, titles)])
    miss = [*moves, MoveSlides(s.file.id, (placed[titles[-1]].id,), _AGENDA_ITEMS)]
    return s.job(asked, [s.see(agenda, " ".join(titles)), *s.survey(), *moves], expected, miss)


@template("typing", "many", impossible=True)
def add_slide(case: Case) -> Job:
    """Add a slide after another, with a title and perhaps bullet points and speaker notes."""
    s, dice = Studio(case), case.dice
    anchor = s.fillers.pop() if case.is_impossible else s.fillers[-1]
    s.plant()
    after = next((x for x in s.deck.slides if x.title == anchor.title), s.deck.slides[1])
    title = content.topic(dice).capitalize()
    points = wording.lines(dice, _SHORT_POINTS, case.level(0, 2, 3))
    notes = f"Ask {content.first_name(dice, True)} to present this" * (case.difficulty == 3)
    layout = "Title and content" if points else "Title only"
    asked = case.say(
        f'In {s.where}, add a "{layout}" slide titled "{title}" right after "{anchor.title}".',
        f'I need a new slide straight after "{anchor.title}" in {s.where}. Use the layout '
        f'"{layout}", with the title "{title}".',
        f'Follow the slide "{anchor.title}" of {s.where} with a new one called "{title}", in the '
        f'"{layout}" layout.',
    )
    asked += f" Its bullet points are {quoted(points)}, in that order." if points else ""
    asked += f' Its speaker notes are "{notes}".' if notes else ""
    at = At(s.file.id, len(s.deck.slides) + 1)
    fills: list[Goal] = [SetText(at, (1,), title)]
    fills += [SetText(at, (2,), "\n".join(points))] * bool(points)
    fills += [SetNotes(at.file, (at.slide,), notes)] * bool(notes)
    new = designs.titled(title, *[designs.bulleted(points)] * bool(points))._replace(notes=notes)
    expected = s.expected().slides([*s.deck.slides[: after.id], new, *s.deck.slides[after.id :]])
    miss = [AddSlide(at.file, (after.id - 1,), layout), *fills]
    if case.is_impossible:
        return s.job(asked, s.survey(), expected, miss)
    goals = [s.see(after), AddSlide(at.file, (after.id,), layout), *fills]
    return s.job(asked, goals, expected, miss, [*miss, MoveSlides(at.file, (at.slide,), after.id)])


@template("description", "many")
def set_aside_marked(case: Case) -> Job:
    """Hide the slides that carry a certain sticker, and perhaps move them to the end."""
    dice, count, moves = case.dice, case.level(2, 2, 3), case.difficulty > 1
    kinds = [each for each in seeding.KINDS if each != "section"]
    s = Studio(case, case.level(8, 9, 12), kinds)
    sticker, *others = tokens(dice, *case.level((3, 1), (2, 2), (3, 2)))
    marked = sorted(dice.sample(range(len(s.fillers) - 1), count))
    decoys = dice.sample([n for n in range(len(s.fillers)) if n not in marked], case.level(1, 3, 6))
    shown = dict.fromkeys(marked, sticker) | {
        n: others[i % len(others)] for i, n in enumerate(decoys)
    }
    s.arrange(
        [x.adding(shown[n].at(850, 25, 80)) if n in shown else x for n, x in enumerate(s.fillers)]
    )
    slides, file = s.deck.slides, s.file.id
    targets = [slides[n + 1] for n in marked]
    expected = s.expected()
    if moves:
        expected.slides([*(each for each in slides if each not in targets), *targets])
    goals = s.survey()
    for each in targets:
        expected.slide(each.id, is_hidden=True)
        goals += [s.see(each), HideSlides(file, (each.id,))]
        goals += [MoveSlides(file, (each.id,), len(slides) - 1)] * moves
    asked = case.say(
        f"In {s.where}, hide every slide that has {sticker.one} in its top right corner.",
        f"I marked some slides of {s.where} with {sticker.one} at the top right. Hide just those.",
        f"A slide with {sticker.one} in its upper right corner is not ready. Hide all such slides "
        f"in {s.where}.",
    )
    asked += " Also move them to the end of the deck, in their present order." * moves
    together: list[Goal] = [HideSlides(file, ids(targets))]
    together += [MoveSlides(file, ids(targets), len(slides) - count)] * moves
    return s.job(asked, goals, expected, [*together, HideSlides(file, (decoys[0] + 2,))], together)
