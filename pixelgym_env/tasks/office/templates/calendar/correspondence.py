"""Templates that need Mail as well."""

from dataclasses import replace

from pixelgym_env.tasks.office.apps.calendar.commands import Delete, Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    TENTATIVE,
    UNANSWERED,
    ZONES,
    Event,
    home_zone,
    moment,
)
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.expectations import Removed, phrases
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import (
    Edited,
    Plan,
    added,
    invited,
    listed,
)
from pixelgym_env.tasks.office.templates.mail import planting as mail


@template("description", "typing", "zones")
def call_across_zones(case: Case) -> Job:
    """Book a call at the time that a message proposes in another time zone."""
    scene, dice = mail.Scene(case), case.dice
    sender, ages = scene.person(), scene.days(2)
    plan, home = Plan(replace(case, store=scene.store)), ZONES[home_zone(case.store)]
    zone = dice.choice(
        [z for z, offset in ZONES.items() if 0 < abs(offset - home) <= case.level(240, 420, 420)]
    )
    ahead, minutes = ZONES[zone] - home, dice.choice((30, 45, 60, 90))
    start, other = dice.sample([m for m in range(480, 1021, 30) if 450 <= m + ahead <= 1170], 2)
    event = plan.unplanted(
        plan.titles()[0], None, (start, start + minutes), guests=invited([sender])
    )
    scene.store, is_changed = plan.store, case.difficulty == 3
    first = f"{plan.date(event.day)} at {plan.time((other if is_changed else start) + ahead)}"
    lines = [f"Shall we talk on {first}, {zone} time?", f"{minutes} minutes should be enough."]
    if case.difficulty > 1:
        lines.insert(1, f"I am travelling on {plan.date(plan.day())}, so that day is out.")
    proposal = scene.mail(sender, scene.somewhere(), ages[1], "\n".join(lines), subject="A call")
    goals: list[Goal] = [scene.search_from(sender), *(mail.see(proposal, each) for each in lines)]
    if is_changed:
        says = f"Sorry, please make that {plan.time(start + ahead)} my time, on the same day."
        goals.append(mail.see(scene.mail(sender, proposal.folder, ages[0], says, proposal), says))
    asked = case.say(
        f'{sender.name} has mailed me about a call. Book it as "{event.name}" for the time '
        "they now want, and invite them.",
        f'Put the call that {sender.name} asks for by mail in my calendar as "{event.name}", '
        "with them as a guest.",
        f"Find out from my mail when {sender.name} would like to talk, and invite them to "
        f'"{event.name}" for then.',
    )
    asked += " Go by the time zones as Calendar lists them."
    miss = [Save(event.starting(moment(event.day, start + ahead)))]
    return Job(
        asked,
        scene.store,
        [*goals, Save(event, zone=zone)],
        [added(event)],
        None,
        miss,
        [Save(event)],
    )


@template("description", "several")
def change_guests_as_mailed(case: Case) -> Job:
    """Add and remove the guests of a meeting as a colleague's message asks."""
    scene = mail.Scene(case)
    sender, plan = scene.person(), Plan(replace(case, store=scene.store))
    staying, leaving = plan.colleagues(2), plan.colleagues(case.level(0, 1, 2))
    joining = plan.colleagues(case.level(1, 2, 2))
    event, twin, which = plan.meeting(
        guests=invited(staying + leaving, [ACCEPTED, TENTATIVE, ACCEPTED])
    )
    scene.store, ages = plan.store, scene.days(2)
    dropped = staying[:1] * (case.difficulty == 3)
    lines = [f"This is about {which}.", f"Please add {listed(p.name for p in joining)}."]
    lines += [f"{p.name} can be taken off the list." for p in case.dice.sample(leaving + dropped)]
    request = scene.mail(sender, scene.somewhere(), ages[1], "\n".join(lines), subject="Guest list")
    goals: list[Goal] = [scene.search_from(sender), *(mail.see(request, each) for each in lines)]
    for person in dropped:
        says = f"On second thoughts, {person.name} should stay."
        goals.append(mail.see(scene.mail(sender, request.folder, ages[0], says, request), says))
    asked = case.say(
        f"{sender.name} has written to me about who should come to a meeting. Update its "
        "guests to match.",
        f"Change the guests of the meeting that {sender.name} mailed me about, as they ask.",
        f"See what {sender.name} wants done to a guest list in my mail, and do it in Calendar.",
    )
    guests = event.inviting(each.id for each in staying + joining)
    goals += [*plan.find(event), Save(event._replace(guests=guests))]
    miss = [Save(twin._replace(guests=twin.inviting([*dict(twin.guests), joining[0].id])))]
    return Job(asked, scene.store, goals, [Edited(event, guests=guests)], near_miss=miss)


@template("description", "several", "typing", held_out=True)
def cancel_and_tell(case: Case) -> Job:
    """Delete a meeting, and mail those of its guests who meant to come."""
    plan, dice = Plan(case), case.dice
    told = plan.colleagues(case.level(1, 2, 3))
    rest = plan.colleagues(case.level(1, 2, 3))
    replies = [ACCEPTED, case.level(ACCEPTED, ACCEPTED, TENTATIVE), ACCEPTED][: len(told)]
    replies += [DECLINED, case.level(DECLINED, TENTATIVE, UNANSWERED), DECLINED][: len(rest)]
    event, _, which = plan.meeting(guests=invited(told + rest, replies))
    scene, subject = (
        mail.Scene(replace(case, store=plan.store)),
        dice.choice(("Cancelled", "Called off")),
    )
    text = dice.choice(
        ("I will find a new date", "We no longer need to meet", "Sorry for the short notice")
    )
    who = "accepted it" + " or answered tentatively" * (case.difficulty == 3)
    message = f'one message with the subject "{subject}" that says "{text}"'
    asked = case.say(
        f"Delete {which} from my calendar, and mail the guests who had {who}: {message}.",
        f"{which} is off. Remove the event, and send just the guests who had {who} {message}.",
        f"Send {message} to the guests of {which} who have {who}, and to nobody else. Then "
        "delete the event.",
    )

    def telling(people: list[Person]) -> list[Goal]:
        return [Delete(event.id), Send(Draft(", ".join(p.name for p in people), subject, text))]

    expect = [
        Removed(Event, event.id),
        *scene.sent(told, subject=mail.same_text(subject), body=phrases(text)),
    ]
    goals = [*plan.find(event), *plan.replies(event), *telling(told)]
    return Job(
        asked, scene.store, goals, expect, None, telling(told + rest[:1]), telling(told)[::-1]
    )


TEMPLATES = (call_across_zones, change_guests_as_mailed, cancel_and_tell)
