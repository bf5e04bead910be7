"""Templates that move cards and columns."""

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import TOP, Move
from pixelgym_env.tasks.office.apps.board.project_commands import MoveColumn, SaveColumn
from pixelgym_env.tasks.office.apps.board.records import Lane, Project
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern, Such
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.board.planting import (
    Backlog,
    changed,
    in_a_run,
    keys_of,
    placing,
    see,
)
from pixelgym_env.tasks.office.templates.mail.planting import same_text

_COLUMN_NAMES = (
    *("Blocked", "Testing", "Triage", "Parked", "Peer check", "Handover", "Costing", "This week"),
    *("Legal check", "With supplier", "Rework", "Escalated", "Scoping", "Trial", "Needs info"),
    *("Next month", "Final check", "With client", "Paused", "Priced", "Shortlist", "Booked"),
)


@template("drag", impossible=True)
def move_card(case: Case) -> Job:
    """Move a card to another column, which at level 3 is in another project."""
    backlog = Backlog(case)
    card, twin, *_ = backlog.alike()
    project = backlog.others[0] if case.difficulty == 3 else backlog.project
    columns = [key for key in project.columns if key not in (card.column, twin.column)]
    lane, what = backlog.store[Lane][case.dice.choice(columns)], backlog.named(card)
    where = f'"{lane.name}"' + f" in {project.name}" * (case.difficulty == 3)
    asked = case.say(
        f"Move the card {what} to the column {where}.",
        f"The card {what} belongs under {where} now. Please put it there.",
        f"Update the tracker so that the card {what} has the status {where}.",
    )
    miss = [Move((twin.id,), lane.id)]
    if case.is_impossible:
        goals = backlog.missing(card)
        return Job(asked, backlog.store, goals, near_miss=miss)
    return Job(
        asked,
        backlog.store,
        [see(card), Move((card.id,), lane.id)],
        changed([card], project=project.id, column=lane.id),
        near_miss=miss,
        other_way=placing(card, lane, TOP),
    )


@template("drag", "order")
def place_card(case: Case) -> Job:
    """Put one card, or two, directly above or below another card."""
    backlog, is_above = Backlog(case), case.dice.chance(0.5)
    lane, elsewhere, *_ = backlog.open_lanes()
    cards = [backlog.alike(lane if case.difficulty == 1 else elsewhere)[0]]
    cards += [backlog.card() for _ in range(case.difficulty == 3)]
    held = backlog.fill(lane, 7)
    near = {n + by for n, each in enumerate(held) if each in cards for by in (-1, 0, 1)}
    anchor = case.dice.choice([each for n, each in enumerate(held) if n not in near])
    others = [TOP, *(each.id for each in held if each not in cards)]
    above, below = others[others.index(anchor.id) - 1], anchor.id

    def moves(after: int) -> list[Move]:
        afters = after, cards[0].id
        return [m for c, a in zip(cards, afters, strict=False) for m in placing(c, lane, a)]

    what = f"the card {backlog.named(cards[0])}"
    what += "".join(f', followed by that project\'s "{each.name}",' for each in cards[1:])
    where = f'directly {"above" if is_above else "below"} {anchor.code} in the column "{lane.name}"'
    asked = case.say(
        f"Put {what} {where}.",
        f"We have changed the order of work. Please place {what} {where}.",
        f"Rearrange the board to have {what} {where}.",
    )
    run = in_a_run(lane, [*cards, anchor] if is_above else [anchor, *cards])
    goals: list[Goal] = [*map(see, (anchor, *cards)), *moves(above if is_above else below)]
    expect = changed(cards, column=lane.id, rank=run)
    return Job(asked, backlog.store, goals, expect, near_miss=moves(below if is_above else above))


@template("drag", "description", held_out=True)
def respect_limit(case: Case) -> Job:
    """Bring a column down to its limit by moving back the cards that are due last."""
    backlog, dice = Backlog(case), case.dice
    at, excess = dice.between(1, len(backlog.lanes) - 2), case.difficulty + dice.below(2)
    back, lane = backlog.lanes[at - 1], backlog.lanes[at]
    held = dice.sample(backlog.fill(lane, excess + case.level(3, 5, 7)))
    days = sorted(dice.sample(range(1, case.level(70, 40, 24)), len(held)), reverse=True)
    held = [backlog.put(c, due=backlog.day(n, n)) for c, n in zip(held, days, strict=True)]
    backlog.store = backlog.store.put(lane := lane._replace(limit=len(held) - excess))
    where, late = f'"{lane.name}" in {backlog.project.name}', held[:excess]
    asked = case.say(
        f"The column {where} is over its limit. Move the cards with the latest due dates back to "
        f'"{back.name}", until the column is exactly at its limit.',
        f"{where} holds more cards than its limit allows. Keep those that are due soonest, as "
        f'many as the limit, and move the rest to "{back.name}".',
        f'Bring {where} down to exactly its card limit, by returning to "{back.name}" whatever '
        "is due last.",
    )
    facts = [
        See("board", (Lane, lane.id), str(lane.limit)),
        *map(backlog.see_due, backlog.inside(lane)),
    ]
    return Job(
        asked,
        backlog.store,
        [*facts, *(Move((each.id,), back.id) for each in late)],
        changed(late, column=back.id),
        near_miss=[Move(keys_of(held[1 : excess + 1]), back.id)],
        other_way=[Move(keys_of(late), back.id)],
    )


@template("drag", "columns")
def arrange_columns(case: Case) -> Job:
    """Add a column with a limit in a given place, and rename and move others."""
    backlog, dice = Backlog(case), case.dice
    project, limit, (name, new_name) = (
        backlog.project,
        dice.between(2, 25),
        dice.sample(_COLUMN_NAMES, 2),
    )
    before, renamed = dice.sample(backlog.lanes[:-1], 2)
    order = [*project.columns]
    order.insert(at := order.index(before.id) + 1, key := backlog.store[Lane].new_id())
    added = SaveColumn(project.id, name, limit)
    goals: list[Goal] = [added, MoveColumn(key, at)]
    expect: list[Pattern] = [Added(Lane, project=project.id, name=same_text(name), limit=limit)]
    column = f'a column "{name}" with a limit of {limit} cards, directly after "{before.name}"'
    asked = case.say(
        f"In {project.name}, add {column}.",
        f"The board of {project.name} needs {column}. Please set that up.",
        f"Give {project.name} {column}.",
    )
    if case.difficulty > 1:
        asked += f' Rename "{renamed.name}" to "{new_name}".'
        goals.append(SaveColumn(project.id, new_name, renamed.limit, False, renamed.id))
        expect.append(Changed(Lane, renamed.id, name=same_text(new_name)))
    if case.difficulty > 2:
        first = dice.choice([each for each in backlog.lanes[1:] if each not in (before, renamed)])
        asked += f' Then make "{first.name}" the leftmost column.'
        goals.append(MoveColumn(first.id, 0))
        order.insert(0, order.pop(order.index(first.id)))

    def is_in_order(columns: tuple[int, ...], store: Store) -> bool:
        return [each if each in project.columns else key for each in columns] == order

    expect.append(Changed(Project, project.id, columns=Such(f"in the order {order}", is_in_order)))
    miss = [added, MoveColumn(key, at - 1), *goals[2:]]
    return Job(asked, backlog.store, goals, expect, near_miss=miss)


TEMPLATES = move_card, place_card, respect_limit, arrange_columns
