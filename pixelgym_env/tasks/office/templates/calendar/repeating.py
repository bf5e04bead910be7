"""Templates about repeating events. They are graded by the occurrences that result."""

from datetime import timedelta

from pixelgym_env.tasks.office.apps.calendar.commands import Delete, Save
from pixelgym_env.tasks.office.apps.calendar.records import Event, events_on, moment
from pixelgym_env.tasks.office.apps.calendar.repeats import (
    ALL,
    FOLLOWING,
    FORTNIGHTLY,
    WEEKLY,
    WORKDAYS,
)
from pixelgym_env.tasks.office.expectations import Pattern, Removed
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Plan, added, retimed, search
from pixelgym_env.ui.kit.dates import WEEKDAYS


@template("typing", "repeat")
def create_series(case: Case) -> Job:
    """Add an event that repeats a number of times or until a day, perhaps with one day left out."""
    plan, dice = Plan(case), case.dice
    rule, times = case.level(WEEKLY, FORTNIGHTLY, WORKDAYS), dice.between(4, 9)
    first = plan.unplanted(plan.titles()[0], repeat=rule)
    days = [first.day + timedelta(n) for n in range(0, 130, case.level(7, 14, 1))]
    days = [day for day in days if day.weekday() < 5][:times]
    how = case.level(
        f"every week, {times} times in all",
        f"every other week, the last time on {plan.date(days[-1])}",
        f"every weekday up to and including {plan.date(days[-1])}",
    )
    goals: list[Goal] = [Save(first, until=days[-1], times=times * (case.difficulty == 1))]
    miss = [Save(first, until=days[-1 if case.difficulty == 3 else -2])]
    if case.difficulty == 3:
        days.remove(skipped := dice.choice(days[1:-1]))
        how += f", except on {plan.date(skipped)}"

        def skip(store: Store) -> Delete:
            return Delete(
                next(e.id for e in events_on(store[Event], skipped) if e.name == first.name)
            )

        goals.append(skip)
    hours, start = " to ".join(map(plan.time, first.span)), plan.date(first.day)
    asked = case.say(
        f'Schedule "{first.name}" from {hours}, starting on {start} and repeating {how}.',
        f'I want "{first.name}" in my calendar from {hours} {how}. The first one is on {start}.',
        f'Set up a series named "{first.name}" that begins on {start}, runs from {hours}, and '
        f"recurs {how}.",
    )
    each = [first.starting(moment(day, first.span[0]))._replace(repeat="") for day in days]
    singly = [*map(Save, each)] if len(each) < 6 else []
    return Job(asked, plan.store, goals, [*map(added, each)], None, miss, singly)


@template("repeat", "several", held_out=True)
def change_series(case: Case) -> Job:
    """End a series, or move it from one occurrence on, and perhaps cancel an earlier one."""
    plan, dice = Plan(case), case.dice
    (title, other), rule = plan.titles(2), dice.choice((WEEKLY, FORTNIGHTLY))
    first, step = dice.choice(plan.workdays(-12, -1)), 7 if rule == WEEKLY else 14
    days = [first + timedelta(step * n) for n in range(dice.between(7, 9))]
    events = plan.series(title, days, rule, location="Video call")
    plan.series(other, [day + timedelta(1 if day.weekday() < 4 else -1) for day in days], rule)
    at = dice.between(3, len(days) - 2)
    pivot, later, since = events[at], events[at:], plan.date(days[at])
    goals: list[Goal] = [search(title)]
    if case.difficulty == 1:
        asked = case.say(
            f'Cancel "{title}" on {since} and on every later date. Keep the earlier ones.',
            f'"{title}" is coming to an end. Delete the one on {since} and all that follow it.',
            f'Remove the occurrences of "{title}" from {since} onwards, that day included.',
        )
        gone, singly = [Removed(Event, e.id) for e in later], [Delete(e.id) for e in later]
        goals.append(Delete(pivot.id, FOLLOWING))
        return Job(asked, plan.store, goals, gone, None, [Delete(pivot.id, ALL)], singly)
    weekday = case.level(
        0, first.weekday(), dice.choice([n for n in range(5) if n != first.weekday()])
    )
    start, shift = plan.span(pivot.day, pivot.minutes)[0], timedelta(weekday - first.weekday())
    moved = [each.starting(moment(each.day + shift, start)) for each in later]
    to = f"{WEEKDAYS[weekday]} of the same week at " * bool(shift) + plan.time(start)
    asked = case.say(
        f'From the one on {since} onwards, move each "{title}" to {to}, with the same length.',
        f'Shift "{title}" to {to}, on {since} and for all later ones. It lasts as long as before.',
        f'Starting with its occurrence on {since}, "{title}" moves to {to}. Keep the duration.',
    )
    expect: list[Pattern] = [retimed(old, new) for old, new in zip(later, moved, strict=True)]
    cancelling: list[Goal] = []
    if case.difficulty == 3:
        dropped = dice.choice([each for each in events[:at] if each.day > plan.today])
        asked += f" Also cancel just the one on {plan.date(dropped.day)}."
        cancelling, expect = [Delete(dropped.id)], [*expect, Removed(Event, dropped.id)]
    goals += [*cancelling, Save(moved[0], FOLLOWING)]
    other_way = [search(title), *cancelling, *map(Save, moved)] if len(moved) < 4 else []
    return Job(asked, plan.store, goals, expect, None, [*cancelling, Save(moved[0])], other_way)


TEMPLATES = (create_series, change_series)
