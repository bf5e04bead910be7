"""Templates that end in an answer which Board alone holds."""

from itertools import pairwise

from pixelgym_env.tasks.office.answers import Name, Number
from pixelgym_env.tasks.office.apps.board.listing import EVERYWHERE, LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import BLOCKED_BY, POINTS, Link
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import Backlog, listed, read, visit


@template("question", "filter")
def total_points(case: Case) -> Job:
    """Add up the estimates of the cards in a column, of a colleague, or with a label."""
    backlog, dice = Backlog(case), case.dice
    project, lane, label = backlog.project, backlog.open_lanes()[0], backlog.label()
    [person], level = backlog.colleagues(1), case.difficulty
    for _ in range(dice.between(2, case.level(5, 8, 8))):
        home = (
            lane
            if level == 1
            else backlog.open_lanes(dice.choice([project, *backlog.others * (level == 3)]))[0]
        )
        marks = {"labels": (label.id,)} if level == 3 else {}
        who = {"assignee": person.id} if level > 1 else {}
        backlog.card(home, estimate=dice.choice(POINTS[2:]), **marks, **who)
    for other in backlog.others[: level - 1]:
        backlog.card(backlog.open_lanes(other)[0], assignee=person.id)
    which, wanted = case.level(
        (f'in the column "{lane.name}" of {project.name}', Filter(column=(lane.id,))),
        (f"in {project.name} that are assigned to {person.name}", Filter(assignee=(person.id,))),
        (
            f'in any project that are assigned to {person.name} and labelled "{label.name}"',
            Filter(assignee=(person.id,), label=(label.id,)),
        ),
    )
    cards = [
        each
        for each in backlog.live(None if level == 3 else project)
        if (each.column == lane.id if level == 1 else each.assignee == person.id)
        and (level < 3 or label.id in each.labels)
    ]
    asked = case.say(
        f"How many points in all are estimated for the cards {which}?",
        f"Add up the estimates of the cards {which}.",
        f"I am planning capacity. What is the total of the points on the cards {which}?",
    )
    cards.sort(key=lambda each: (each.column, each.rank))
    goals = [visit(Place(EVERYWHERE if level == 3 else project.id, LIST, wanted))]
    goals += [listed(each, str(each.estimate)) for each in cards if each.estimate]
    answer = Number(sum(each.estimate for each in cards))
    return Job(f"{asked} Archived cards do not count.", backlog.store, goals, answer=answer)


@template("question", "links", "description", impossible=True)
def root_blocker(case: Case) -> Job:
    """Follow a chain of blocking cards to its end, and say who has the last."""
    backlog, dice = Backlog(case), case.dice
    card, twin, *_ = backlog.alike()
    people = backlog.colleagues(case.difficulty + dice.below(2) + 1)
    homes = [backlog.project, *backlog.others[: case.difficulty - 1]]
    decoy, *blockers = (
        backlog.card(backlog.open_lanes(dice.choice(homes))[0], assignee=each.id) for each in people
    )
    chain = [card, *blockers]
    for blocked, blocker in [*pairwise(chain), (twin, decoy)]:
        backlog.put(blocked, links=(Link(BLOCKED_BY, blocker.id),))
    what = backlog.named(card)
    asked = case.say(
        f'Start at the card {what}, and follow its "is blocked by" links to the card that nothing '
        "blocks. Who is that card's assignee?",
        f"The card {what} is blocked, perhaps through other cards. Who has the card at the far "
        "end of that chain, which is not blocked itself?",
        f"Whose card is the root cause that holds up the card {what}? Follow the blockers until "
        "one has no blocker.",
    )
    goals = [read(blocked, blocker.code) for blocked, blocker in pairwise(chain)]
    goals = (
        backlog.missing(card) if case.is_impossible else [*goals, read(chain[-1], people[-1].name)]
    )
    return Job(asked, backlog.store, goals, answer=Name(people[-1].name, "the person's full name"))


TEMPLATES = total_points, root_blocker
