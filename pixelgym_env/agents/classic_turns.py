"""A classic task's solution in turns, by a route that sees each fact before it uses it."""

from collections.abc import Sequence
from random import Random

from pixelgym_env.actions import Input, Point
from pixelgym_env.agents.office_turns import as_heard
from pixelgym_env.agents.planned import PlannedTurn, Sight
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.episode import Episode
from pixelgym_env.planning.rehearsal import toward, unfilled, winning_plan
from pixelgym_env.planning.scatter import point_in
from pixelgym_env.task import Fill, Solution
from pixelgym_env.ui.hits import hit_at
from pixelgym_env.ui.page import Rect
from pixelgym_env.worlds.program import ProgramWorld

_LOOKING = "I have not seen what I need for that yet, so I look for it."


def planned(
    episode: Episode[ProgramWorld],
    settings: ChatSettings,
    earlier: Sequence[Sight],
    dice: Random | None = None,
) -> list[PlannedTurn]:
    """Turns that win from the present state. Raises `ValueError` if there are none.

    `earlier` has the screens that have been shown. With `dice`, the order of the fills, the way to
    do each and the points of clicks vary.
    """
    trial, sights, turns = episode.native_copy(), list(earlier), list[PlannedTurn]()
    world, fill = trial.world, None
    while not trial.outcome:
        solution = world.task.solve(world.state, world.task.goal)
        left = unfilled(world, solution)
        fill = fill if fill in left else _choose(world, left, dice)
        turn, step = _turn(world, fill, solution.press, sights)
        for user_input in toward(world, step, dice):
            is_new = not turns or turns[-1].aim != turn.aim or not settings.batch
            if is_new or isinstance(user_input, Point):
                sights.append(sight := Sight(world))
                turns.append(PlannedTurn(sight, turn.aim, turn.because, turn.facts, turn.is_guess))
            if dice and isinstance(user_input, Point):
                user_input = _scattered(turns[-1].sight, world, user_input, dice)
            turns[-1].inputs.append(user_input)
            _play(trial, as_heard(user_input, settings))
            if trial.outcome:
                break
    if trial.outcome != "success":
        raise ValueError(f"the oracle cannot win from here: {trial.outcome}")
    return turns


def hurried(episode: Episode[ProgramWorld], settings: ChatSettings) -> list[PlannedTurn]:
    """The shortest plan, for when no other fits the steps left. It does not go to look."""
    trial, turns = episode.native_copy(), list[PlannedTurn]()
    for user_input in winning_plan(episode):
        if not turns or not settings.batch or isinstance(user_input, Point):
            turns.append(PlannedTurn(Sight(trial.world), None, is_guess=True))
        turns[-1].inputs.append(user_input)
        trial.act(user_input)
    return turns


def _play(trial: Episode[ProgramWorld], inputs: Sequence[Input]) -> None:
    for each in inputs:
        if not trial.outcome:
            trial.act(each)


def _choose(world: ProgramWorld, left: list[Fill], dice: Random | None) -> Fill | None:
    """The fill to do next. A varied route finishes the focused field, and may skip ahead."""
    if not (dice and left):
        return next(iter(left), None)
    focused = [each for each in left if each.widget == world.controls.focus]
    showing = [each for each in left if each.widget in world.page.controls]
    if showing and not focused and dice.random() < 0.3:
        return dice.choice(showing)
    return (focused or left)[0]


def _turn(
    world: ProgramWorld, fill: Fill | None, press: str, sights: Sequence[Sight]
) -> tuple[PlannedTurn, Solution]:
    """What the next inputs are for: the fill or the press, or first seeing its facts."""
    widget, now = fill.widget if fill else press, Sight(world)
    facts, because, way = world.task.reason(world.state, widget)
    is_seen = all(any(each.shows(fact) for each in (*sights[::-1], now)) for fact in facts)
    if way and not is_seen:
        button = next((each for each in way if each in world.page.controls), way[-1])
        return PlannedTurn(now, "look", _LOOKING), Solution((), button)
    turn = PlannedTurn(now, (widget, fill), because if is_seen else "", facts, not is_seen)
    return turn, Solution((fill,) if fill else (), press)


def _scattered(sight: Sight, world: ProgramWorld, point: Point, dice: Random) -> Point:
    """Another point of the same control."""
    boxes = [box for each in sight.elements if (box := Rect(*each.box)).holds(point)]
    other = point_in(boxes[-1], dice) if boxes else point
    first, second = (hit_at(world.page, world.controls, each) for each in (point, other))
    return other if first == second else point
