"""Templates that read when colleagues and rooms are free."""

from datetime import date, timedelta

from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    Room,
    Span,
    busy,
    overlaps,
)
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import (
    Edited,
    Plan,
    added,
    invited,
    listed,
    see,
)

_OPENS = 540


def _cutting_in(plan: Plan, span: Span) -> Span:
    """A time on the half hours that overlaps the span by half an hour or more."""
    start = plan.dice.choice(range(-(-span[0] // 30) * 30, span[1] - 29, 30))
    return start - plan.dice.choice((0, 30, 60)), start + plan.dice.choice((30, 60))


def _first_free(plan: Plan, keys: list[int], day: date, minutes: int) -> int:
    taken = [span for key in keys for span in busy(plan.store, Person, key, day)]
    starts = range(_OPENS, 1440, 15)
    return next(s for s in starts if not any(overlaps((s, s + minutes), each) for each in taken))


@template("description", "typing", "availability", held_out=True)
def find_common_time(case: Case) -> Job:
    """Book a meeting at the earliest time of a day at which everyone is free."""
    plan, dice = Plan(case), case.dice
    people, day = plan.colleagues(case.level(1, 2, 3)), plan.day()
    start, minutes = 30 * dice.between(19, 33), dice.choice(case.level((30, 60), (60,), (60, 90)))
    event = plan.unplanted(plan.titles()[0], day, (start, start + minutes), guests=invited(people))
    keys = [ME, *(each.id for each in people)]
    for key in keys[1:]:
        plan.book(Person, key, day, event.span, is_busy=False)
    while (free := _first_free(plan, keys, day, minutes)) < start:
        taken = min((free + minutes - 1) // 30 * 30, start - 30)
        plan.book(
            Person, dice.choice(keys[1:]), day, (taken, min(taken + dice.choice((30, 60)), start))
        )
    who, opens = listed(each.name for each in people), plan.time(_OPENS)
    asked = case.say(
        f'Book "{event.name}" with {who} for {minutes} minutes on {plan.date(day)}, at the '
        f"earliest time from {opens} on when none of us is busy.",
        f"Find the first {minutes} minutes on {plan.date(day)}, not before {opens}, that {who} "
        f'and I have free. Invite them to "{event.name}" then.',
        f'I need {minutes} minutes with {who} on {plan.date(day)}. Set up "{event.name}", with '
        f"them invited, in the first gap from {opens} on that we all share.",
    )
    goals: list[Goal] = [*(plan.free_times(Person, key, day) for key in keys), Save(event)]
    miss = [Save(event.starting(event.start + timedelta(minutes=30)))]
    return Job(asked, plan.store, goals, [added(event)], near_miss=miss)


@template("description", "availability", impossible=True)
def book_room(case: Case) -> Job:
    """Give a meeting the smallest free room that is large enough, if there is one."""
    plan, dice = Plan(case), case.dice
    people, declining = plan.colleagues(dice.between(4, 8)), case.level(0, 0, dice.between(1, 3))
    replies = [DECLINED] * declining + [ACCEPTED] * dice.between(1, 3)
    day, start = plan.day(), 30 * dice.between(17, 32)
    span = start, start + dice.choice((60, 90))
    event, _, which = plan.meeting(day=day, span=span, guests=invited(people, replies))
    seats, rooms = len(people) + 1 - declining, sorted(plan.store[Room], key=lambda r: r.seats)
    large = [each for each in rooms if each.seats >= seats]
    best = dice.choice(large[:-1][:4])
    plan.put(best._replace(has_video=True))
    suitable = [r for r in large if r is best or r.has_video or case.difficulty < 3]
    taken = [r for r in suitable if case.is_impossible or r.seats < best.seats]
    for room in rooms:
        if room in taken:
            plan.book(Room, room.id, day, _cutting_in(plan, span))
        elif room in (best, rooms[-1]) or dice.chance(0.5):
            plan.book(Room, room.id, day, span, is_busy=False)
    need = case.level(
        f"has at least {seats} seats",
        "has a seat for me and for every guest",
        "has video, and a seat for me and for every guest who has not declined",
    )
    asked = case.say(
        f"Book the smallest free room for {which} that {need}. Do not change its time.",
        f"{which} has no room yet. Keep its time, and give it the smallest available one that "
        f"{need}.",
        f"Of the rooms that are free during {which}, reserve the smallest that {need}.",
    )
    looks: list[Goal] = [*plan.find(event), see(event, f"{len(people)} guests")]
    looks += [see(event, f"{declining} declined")] * bool(declining)
    looks += [plan.free_times(Room, each.id, day) for each in sorted({*taken, best})]
    if case.is_impossible:
        return Job(asked, plan.store, looks)
    goals, miss = (
        [*looks, Save(event._replace(room=best.id))],
        [Save(event._replace(room=rooms[-1].id))],
    )
    return Job(asked, plan.store, goals, [Edited(event, room=best.id)], near_miss=miss)


@template("question", "description", "availability")
def who_is_free(case: Case) -> Job:
    """Name those of some colleagues who are free for the whole of a meeting."""
    plan, dice = Plan(case), case.dice
    people, day, start = plan.colleagues(case.level(5, 6, 7)), plan.day(), 30 * dice.between(17, 32)
    span = start, start + dice.choice((60, 90, 120))
    event, _, which = plan.meeting(day=day, span=span)
    free = dice.sample(people, dice.between(1, len(people) - 2))
    for person in people:
        if person not in free:
            plan.book(Person, person.id, day, _cutting_in(plan, span))
            continue
        plan.book(Person, person.id, day, span, is_busy=False)
        if case.difficulty > 1:
            plan.book(
                Person, person.id, day, dice.choice(((start - 60, start), (span[1], span[1] + 30)))
            )
    who = listed(each.name for each in people)
    asked = case.say(
        f"Which of {who} are free for the whole of {which}? Do not invite anyone yet.",
        f"I may add people to {which}. Without changing it, tell me who of {who} has nothing "
        "else on at any point during it.",
        f"Check {who} against {which}, and leave the event as it is. Who could attend from "
        "start to end?",
    )
    goals = [*plan.find(event), *(plan.free_times(Person, each.id, day) for each in people)]
    return Job(asked, plan.store, goals, answer=Names([p.name for p in free], "their full names"))


TEMPLATES = (find_common_time, book_room, who_is_free)
