"""Templates that add, move and resize single events, and answer invitations."""

from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Respond, Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    CLIENTS,
    DECLINED,
    PERSONAL,
    REMINDERS,
    TEAM,
    TENTATIVE,
    Calendar,
    Event,
    Guest,
    moment,
)
from pixelgym_env.tasks.office.apps.calendar.route import INVITATIONS, Place
from pixelgym_env.tasks.office.apps.calendar.wording import length_text, times_text
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import (
    Edited,
    Plan,
    added,
    invited,
    listed,
    retimed,
    row,
    search,
    see,
)


@template("typing", "drag")
def create_event(case: Case) -> Job:
    """Add an event, with guests, a place, a calendar and a reminder at the higher levels."""
    plan, dice = Plan(case), case.dice
    people, event = plan.colleagues(case.level(0, 1, 2)), plan.unplanted(plan.titles()[0])
    (start, end), day, more = event.span, plan.date(event.day), ""
    when = f"on {day} from {plan.time(start)} to {plan.time(end)}"
    if people:
        event = event._replace(guests=invited(people), location=content.city(dice, True))
        when = f"on {day} at {plan.time(start)} for {event.minutes} minutes"
        more = f" Invite {listed(p.name for p in people)}."
        more += f' Give "{event.location}" as the location.'
    if case.difficulty == 3:
        calendar = plan.store[Calendar][dice.choice((TEAM, CLIENTS, PERSONAL))]
        event = event._replace(calendar=calendar.id, reminder=dice.choice([*REMINDERS][1:]))
        more += (
            f" Put it in the {calendar.name} calendar, with a reminder {REMINDERS[event.reminder]}."
        )
    asked = case.say(
        f'Add "{event.name}" to my calendar {when}.',
        f'Please set up an event {when}, and call it "{event.name}".',
        f'I need an entry named "{event.name}" {when}.',
    )
    late = event.starting(event.start + timedelta(minutes=15))

    def corrected(store: Store) -> Save:
        return Save(event._replace(id=store[Event].new_id() - 1))

    expect = [added(event)]
    other_way: list[Goal] = [Save(late), corrected]
    return Job(asked + more, plan.store, [Save(event)], expect, None, [Save(late)], other_way)


@template("drag", "description", impossible=True)
def move_event(case: Case) -> Job:
    """Move a meeting to another time, which cannot be done if a colleague organizes it."""
    plan, dice = Plan(case), case.dice
    (host, guest), (title, *others) = plan.colleagues(2), plan.titles(3)
    guests = tuple(sorted((Guest(guest.id, ACCEPTED), *plan.bystanders(1))))
    event = plan.event(title, guests=guests, organizer=host.id if case.is_impossible else ME)
    names = case.level(plan.titles(), others, [title, title, others[0]])
    twins = [plan.event(name, guests=plan.bystanders(2)) for name in names]
    week = [event.day + timedelta(n - event.day.weekday()) for n in range(case.level(5, 5, 12))]
    days = [day for day in week if day > plan.today and day.weekday() < 5]
    moved = event.starting(
        plan.unplanted("", day := dice.choice(days), plan.span(day, event.minutes)).start
    )
    to, shift = f"to {plan.date(day)} at {plan.time(moved.span[0])}", moved.span[0] - event.span[0]
    if case.difficulty > 1 and shift:
        way = "later" if shift > 0 else "earlier"
        to = f"to {plan.date(day)}, starting {length_text(abs(shift))} {way} in the day than now"
    which = (
        f'the "{title}" that has {guest.name} as a guest' if case.difficulty == 3 else f'"{title}"'
    )
    asked = case.say(
        f"Move {which} {to}. Keep its length.",
        f"Could you shift {which} {to}? It should last as long as before.",
        f"Reschedule {which} {to}, with the same duration.",
    )
    looks: list[Goal] = [*plan.find(event), *[see(event, guest.name)] * (case.difficulty == 3)]
    if case.is_impossible:
        return Job(asked, plan.store, [*looks, see(event, f"Only {host.name} can change")])
    if case.difficulty < 3:
        looks[1:] = [row(event, times_text(plan.style, event)), plan.grid(event.day)]
    miss = [Save(twins[0].starting(moved.start + timedelta(minutes=15)))]
    in_two_moves = [Save(event.starting(moved.start + timedelta(hours=1))), Save(moved)]
    return Job(
        asked, plan.store, [*looks, Save(moved)], [retimed(event, moved)], None, miss, in_two_moves
    )


@template("drag", "description")
def extend_to_next_event(case: Case) -> Job:
    """Lengthen a meeting up to the next event of its day, or to some minutes before that."""
    plan, dice = Plan(case), case.dice
    day, (title, other, skipped) = plan.day(), plan.titles(3)
    event = plan.event(title, day, plan.span(day, latest=840), guests=plan.bystanders(2))
    spare = case.level(0, dice.choice((15, 30)), dice.choice((15, 30, 45)))
    end = event.span[1] + 15 * dice.between(2, 9)
    plan.clear(day, (event.span[0], end + spare))
    following = plan.event(plan.titles()[0], day, (end + spare, end + spare + 60))
    plan.event(other)
    until = (
        f"{spare} minutes before my next event that day starts"
        if spare
        else "my next event that day starts"
    )
    if case.difficulty == 3:
        span, host = (event.span[1] + 15, event.span[1] + 45), plan.colleagues(1)[0]
        plan.event(skipped, day, span, organizer=host.id, guests=(Guest(ME, DECLINED),))
        until += ", not counting any that I have declined"
    asked = case.say(
        f'Extend "{title}" so that it runs until {until}.',
        f'"{title}" needs more time. Keep its start, and let it go on until {until}.',
        f'Make "{title}" longer: it should start as it does now, and last until {until}.',
    )
    longer = event._replace(end=moment(day, end))
    found = [search(title.split()[0]), row(event), plan.grid(day)]
    goals: list[Goal] = [*found, plan.when(following)[1], Save(longer)]
    miss = [Save(event._replace(end=moment(day, end + (spare or -15))))]
    return Job(asked, plan.store, goals, [Edited(event, end=longer.end)], near_miss=miss)


@template("description", "many")
def answer_invitations(case: Case) -> Job:
    """Accept a colleague's open invitations where the time is free, and refuse the rest."""
    plan, dice = Plan(case), case.dice
    host, other = plan.colleagues(2)
    seeded = [each.id for each in plan.store[Event] if each.organizer == host.id]
    plan.store, refusal = plan.store.remove(Event, seeded), dice.choice((DECLINED, TENTATIVE))
    clashes = dice.sample([True, False, dice.chance(0.5), dice.chance(0.5)][: case.level(2, 3, 4)])
    answers, goals = list[tuple[Event, str]](), list[Goal]()
    for is_clash in clashes:
        guests = (Guest(ME), *plan.bystanders(2))
        event = plan.event(plan.titles()[0], organizer=host.id, guests=guests)
        start = event.span[1] - is_clash * case.level(30, 30, 15)
        plan.event(plan.titles()[0], event.day, (start, start + 60))
        answers.append((event, refusal if is_clash else ACCEPTED))
    for _ in range(case.level(0, 1, 2)):
        plan.event(plan.titles()[0], organizer=other.id, guests=(Guest(ME),))
    goals.append(See("calendar", Place(INVITATIONS), "invitations"))
    goals += [row(event) for event, _ in answers]
    for event, reply in sorted(answers, key=lambda each: each[0].start):
        goals += [
            plan.grid(event.day),
            see(event, f"{host.name} Organizer"),
            Respond(event.id, reply),
        ]
    verb = "decline" if refusal == DECLINED else "tentatively accept"
    asked = case.say(
        f"Answer the invitations from {host.name} that I have not replied to: {verb} those that "
        "overlap another of my events, and accept the rest. All-day events do not count.",
        f"{host.name} is waiting for my replies. Accept each of their open invitations unless it "
        f"overlaps another event of mine that is not all-day; in that case, {verb} it.",
        f"Go through my unanswered invitations from {host.name}. If one clashes with something in "
        f"my calendar, all-day entries aside, {verb} it, and otherwise accept it.",
    )
    expect = [Changed(Event, event.id, guests=event.answered(reply)) for event, reply in answers]
    miss = [Respond(event.id, ACCEPTED) for event, _ in answers]
    return Job(asked, plan.store, goals, expect, near_miss=miss)


TEMPLATES = (create_event, move_event, extend_to_next_event, answer_invitations)
