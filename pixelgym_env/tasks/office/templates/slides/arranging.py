"""Templates that move, align, layer and colour shapes."""

from itertools import pairwise

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.slides import designs, wording
from pixelgym_env.tasks.office.apps.slides.deck import Shape
from pixelgym_env.tasks.office.apps.slides.designs import RULE, SOFT, figure, label, titled
from pixelgym_env.tasks.office.apps.slides.expected import TOLERANCE, between, near
from pixelgym_env.tasks.office.apps.slides.shape_commands import (
    Align,
    Distribute,
    Nudge,
    Place,
    Restack,
    Restyle,
)
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.slides.planting import (
    COLORS,
    WITHIN,
    Studio,
    cities,
    ids,
    listed,
    short,
    tokens,
)
from pixelgym_env.ui.kit.swatches import GREYS, STRONG

_MARKER = 70
_RING = (0, -70), (90, -20), (55, 55), (-55, 55), (-90, -20)
"""Cards at these offsets all overlap each other, and each keeps a part that none covers."""


@template("drag", "description")
def move_into_frames(case: Case) -> Job:
    """Move markers, known by colour and shape, into labelled frames."""
    s, dice, count = Studio(case), case.dice, case.level(1, 2, 3)
    markers = tokens(dice, *case.level((1, 5), (3, 2), (3, 3)))
    names, lefts = cities(dice, 4), dice.sample(range(70, 880, 90), len(markers))
    frames = [figure("rounded", (x, 290, w, 150), SOFT) for x, w in designs.columns(4, 20)]
    frames = [each._replace(outline=RULE) for each in frames]
    captions = [label((f.x, 445, f.w, 45), name) for f, name in zip(frames, names, strict=True)]
    drawn = [
        m.at(x, 5 * dice.between(27, 38), _MARKER) for m, x in zip(markers, lefts, strict=True)
    ]
    [title] = s.titles(1, "Stand plan, {} fair", "Rollout after {}", "Teams from {}")
    [slide] = s.plant(titled(title, *frames, *captions, *dice.sample(drawn)))
    expected, goals, moves = s.expected(), list[Goal](), []
    for marker, model, place in zip(markers, drawn, dice.sample(range(4), count), strict=False):
        shape, frame = next(each for each in slide.shapes if each[1:] == model[1:]), frames[place]
        x, y = (
            between(start - TOLERANCE, start + size - _MARKER + TOLERANCE)
            for start, size in ((frame.x, frame.w), (frame.y, frame.h))
        )
        expected.shape(slide.id, shape, x=x, y=y)
        last = Nudge(s.at(slide), (shape.id,), frame.x + 60 - shape.x, frame.y + 40 - shape.y)
        goals += [s.see(slide, names[place]), last]
        moves.append(f'the {marker} into the "{names[place]}" frame')
    asked = case.say(
        f"On {s.on(slide)}, move {listed(moves)}.",
        f"Please drag {listed(moves)}, on {s.on(slide)}.",
        f"Go to {s.on(slide)} and put {listed(moves)}.",
    )
    rule = f"A marker keeps its size, and may stick out of its frame by {TOLERANCE} points at most."
    miss = [*goals[:-1], Nudge(last.at, last.keys, last.dx, last.dy - 70)]
    other = [*goals[:-1], Place(last.at, last.keys, shape.rect._replace(x=frame.x, y=frame.y))]
    return s.job(f"{asked} {rule}", goals, expected, miss, other)


@template("select", "description", "many")
def line_up(case: Case) -> Job:
    """Align the shapes of one colour and kind, and at the higher levels space them evenly."""
    s, dice, count = Studio(case), case.dice, case.level(3, 4, 5)
    wanted, *others = tokens(dice, 2, dice.sample(("rectangle", "ellipse", "diamond"), 2))
    others = [each for each in others if case.difficulty > 1 or each.color != wanted.color]
    slots = list(range(count))
    while slots[-1] - slots[0] < count + 1 or len({b - a for a, b in pairwise(slots)}) < 2:
        slots = sorted(dice.sample(range(9), count))
    tops = dice.sample(range(140, 420, 45), count)
    drawn = [
        wanted.at(65 + 95 * n, tops[slots.index(n)], 60)
        if n in slots
        else dice.choice(others).at(65 + 95 * n, 5 * dice.between(28, 84), 60)
        for n in range(9)
    ]
    [title] = s.titles(1, "Touchpoints in {}", "{} site map", "Workshop board, {}")
    [slide] = s.plant(titled(title, *dice.sample(drawn)))
    row = [x for x in slide.shapes if (x.kind, x.fill) == (wanted.kind, COLORS[wanted.color])]
    row.sort(key=lambda each: each.x)
    edge, spreads = dice.choice(("top", "bottom")), case.difficulty > 1
    expected, (first, *_, last) = s.expected(), row
    for n, each in enumerate(row):
        x = first.x + (last.x - first.x) * n // (count - 1) if spreads else each.x
        expected.shape(slide.id, each, x=near(x), y=near((min if edge == "top" else max)(tops)))
    end = "highest" if edge == "top" else "lowest"
    asked = case.say(
        f"On {s.on(slide)}, align the {edge} edges of all the {wanted}s with the {end} of them.",
        f"The {wanted}s on {s.on(slide)} are untidy. Bring them all level with the {end} one.",
        f"Move each {wanted} on {s.on(slide)} straight {'up' if edge == 'top' else 'down'} to the "
        f"height of the {end} {wanted}.",
    )
    asked += " Then space them evenly between the leftmost and the rightmost one." * spreads
    at, keys = s.at(slide), ids(row)
    steps: list[Goal] = [Align(at, keys, edge), *[Distribute(at, keys, 0)] * spreads]
    miss = steps[:1] if spreads else [Align(at, keys, "middle")]
    return s.job(f"{asked} {WITHIN}", [s.see(slide), *steps], expected, miss, steps[::-1] * spreads)


@template("layer", "description")
def restack_cards(case: Case) -> Job:
    """Change the order of overlapping cards that are known by their colours."""
    s, dice = Studio(case), case.dice
    colors, x = dice.sample([*COLORS], 5), 5 * dice.between(40, 110)
    cards = [
        figure("rounded", (x + dx, 235 + dy, 220, 160), COLORS[color])
        for color, (dx, dy) in zip(colors, dice.sample(_RING), strict=True)
    ]
    [title] = s.titles(1, "Brand colours for {}", "{} poster concept", "Service layers, {}")
    [slide] = s.plant(titled(title, *cards))
    at, shapes, order = s.at(slide), dict(zip(colors, slide.shapes[1:], strict=True)), list(colors)
    if case.difficulty == 3:
        while sum(a != b for a, b in zip(order, colors, strict=True)) < 4:
            order = dice.sample(colors)
        change = f"stack the cards in this order from the front: {', '.join(order[::-1])}"
        moves = [(color, 5) for color in order[1:]]
        moves = moves[1:] if moves[0][0] == colors[-1] else moves
    else:
        to = dice.choice(case.level((0, 4), (1, 2, 3), ()))
        start = dice.choice([each for each in range(5) if abs(each - to) > 1])
        order.insert(to, color := order.pop(start))
        if case.difficulty == 1:
            place = "in front of" if to else "behind"
            change, moves = (
                f"put the {color} card {place} all the other cards",
                [(color, 5 * bool(to))],
            )
        else:
            change = f"put the {color} card directly behind the {order[to + 1]} one"
            step = 1 if to > start else -1
            moves = [(color, each + 1) for each in range(start + step, to + step, step)]
        change += ", and keep the order of the others"
    asked = case.say(
        f"On {s.on(slide)}, {change}. Do not move or resize any card.",
        f"Without shifting anything on {s.on(slide)}, {change}.",
        f"Only the layering on {s.on(slide)} is wrong: {change}.",
    )
    goals: list[Goal] = [s.see(slide), *(Restack(at, (shapes[c].id,), n) for c, n in moves)]
    expected = s.expected().stacked(slide.id, [slide.shapes[0], *map(shapes.__getitem__, order)])
    by_fronts = [Restack(at, (shapes[c].id,), 5) for c in order[order[0] == colors[-1] :]]
    miss = [*goals, Restack(at, (shapes[order[-1]].id,), 4)]
    return s.job(asked, goals, expected, miss, by_fronts)


@template("colour", "description")
def colour_by_key(case: Case) -> Job:
    """Give grey boxes the colours that a key, perhaps on another slide, shows for their teams."""
    s, dice, count = Studio(case), case.dice, case.level(1, 2, 3)
    teams, colors = short(dice, content.project, 6), dice.sample(STRONG, 6)
    key: list[Shape] = []
    for n, (team, color) in enumerate(zip(teams, colors, strict=True)):
        key.append(figure("rectangle", (715, 150 + 55 * n, 35, 35), color))
        key.append(label((755, 145 + 55 * n, 170, 45), team)._replace(align="left"))
    jobs, owners = (
        dice.sample((*dice.choice(wording.STEPS), "Budget", "Train")),
        dice.sample(range(6)),
    )
    blank = dice.sample(range(6), count + (case.difficulty == 1))
    boxes = [
        figure(
            "rounded",
            (60 + 210 * (n % 3), 150 + 170 * (n // 3), 190, 145),
            GREYS[2] if n in blank else colors[owners[n]],
            f"{jobs[n]}\n{teams[owners[n]]}",
        )
        for n in range(6)
    ]
    [title], is_apart = s.titles(1, "Work packages, {}", "Owners for {}"), case.difficulty == 3
    if is_apart:
        shown = [each._replace(x=each.x - 330) for each in key]
        slide, legend = s.plant(titled(title, *boxes), titled("Colour key", *shown))
    else:
        [slide] = [legend] = s.plant(titled(title, *boxes, *key))
    expected, fills = s.expected(), []
    for n in blank[:count]:
        expected.shape(slide.id, slide.shapes[n + 1], fill=colors[owners[n]])
        fills.append(Restyle(s.at(slide), (slide.shapes[n + 1].id,), "fill", colors[owners[n]]))
    which = f'the "{jobs[blank[0]]}" box' if count == 1 else "each grey box"
    source = 'the slide "Colour key"' if is_apart else "the key beside the boxes"
    asked = case.say(
        f"On {s.on(slide)}, fill {which} with the colour that {source} gives its team.",
        f"Colour {which} on {s.on(slide)} by the team named in it, exactly as {source} does.",
        f"Each box on {s.on(slide)} names a team. Match the fill of {which} to that team's colour "
        f"in {source}.",
    )
    looks = [s.see(slide, teams[owners[n]]) for n in blank[:count]]
    looks += [s.see(legend, teams[owners[n]]) for n in blank[:count] if is_apart]
    wrong = Restyle(fills[0].at, fills[0].keys, "fill", colors[owners[blank[0]] - 1])
    return s.job(asked, [*looks, *fills], expected, [wrong, *fills[1:]])
