"""Templates that need Files or Sheets as well."""

from dataclasses import replace
from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    TENTATIVE,
    UNANSWERED,
    Event,
    moment,
)
from pixelgym_env.tasks.office.apps.files.commands import Share
from pixelgym_env.tasks.office.apps.files.listing import Listing
from pixelgym_env.tasks.office.drive import EDIT, VIEW, File, Grant
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import Edited, Plan, added, invited, see
from pixelgym_env.tasks.office.templates.calendar.workbooks import Workbook
from pixelgym_env.tasks.office.templates.files.stage import Stage, row, status


@template("description", "attachment", impossible=True)
def attach_approved_file(case: Case) -> Job:
    """Attach to a meeting the version of a document that is tagged as approved, if one is."""
    stage, dice = Stage(case), case.dice
    folder = stage.subfolder(stage.anywhere(), f"{stage.word()} papers").id
    right, *others = stage.versions(folder, case.level(2, 3, 5), "pdf")
    tags = [
        "Review" if case.is_impossible else "Approved",
        *(dice.choice(("Draft", "Review")) for _ in others),
    ]
    files = [
        stage.put(f._replace(tags=(tag,))) for f, tag in zip([right, *others], tags, strict=True)
    ]
    plan = Plan(replace(case, store=stage.store))
    event, _, which = plan.meeting()
    asked = case.say(
        f"Attach the file in {stage.path(folder)} that is tagged Approved to {which}.",
        f"{which} needs its paper. Attach the one with the tag Approved, from "
        f"{stage.path(folder)}.",
        f"Find the version in {stage.path(folder)} that carries the Approved tag, and add it "
        f"to the event {which}.",
    )
    approved = Listing.of("Approved")
    if case.is_impossible:
        return Job(asked, plan.store, [status(Listing(folder)), status(approved)])
    attach, miss = (Save(event._replace(attachments=(each.id,))) for each in files[:2])
    goals: list[Goal] = [status(Listing(folder)), row(right, approved), *plan.find(event), attach]
    return Job(asked, plan.store, goals, [Edited(event, attachments=(right.id,))], near_miss=[miss])


@template("description", "attachment", "many")
def share_with_attendees(case: Case) -> Job:
    """Share a meeting's attachment, in Files, with the guests who have accepted."""
    stage, access = Stage(case), case.dice.choice((VIEW, EDIT))
    file, twin = (stage.put(each._replace(owner=ME)) for each in stage.target("pdf"))
    plan = Plan(replace(case, store=stage.store))
    coming, rest = plan.colleagues(case.level(1, 2, 3)), plan.colleagues(case.level(1, 2, 3))
    replies = [ACCEPTED] * len(coming) + case.dice.sample((DECLINED, TENTATIVE, UNANSWERED))
    event, _, which = plan.meeting(guests=invited(coming + rest, replies), attachments=(file.id,))
    asked = case.say(
        f'In Files, give "{access}" access to the file attached to {which} to each guest who '
        "has accepted.",
        f"Share the attachment of the event {which} with the guests who accepted it, as "
        f'"{access}".',
        f"Those who said yes to {which} need its attached file. Share it with them as "
        f'"{access}", and with nobody else.',
    )
    goals: list[Goal] = [*plan.find(event), see(event, file.name[:8]), *plan.replies(event)]
    goals += [Share(file.id, each.id, access) for each in coming]
    expect = [Changed(File, file.id, shared=tuple(sorted(Grant(p.id, access) for p in coming)))]
    miss = [Share(twin.id, each.id, access) for each in coming]
    return Job(asked, plan.store, goals, expect, near_miss=miss)


@template("description", "typing", "many")
def enter_trips_from_sheet(case: Case) -> Job:
    """Add an all-day event for each trip that a workbook lists for the user."""
    plan, dice, count = Plan(case), case.dice, case.level(1, 2, 2)
    me, others = plan.store[Person][ME], plan.colleagues(6)
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(8, 14, 20))
    mine = dice.sample(range(len(cities)), count + case.level(0, 0, 1))
    rows, trips = [], {}
    for at, (city, first) in enumerate(
        zip(cities, sorted(dice.sample(plan.workdays(2, 60), len(cities))), strict=True)
    ):
        last = first + timedelta(dice.between(case.level(0, 1, 1), 3))
        is_off = at in mine[count:] or (
            case.difficulty == 3 and at not in mine and dice.chance(0.3)
        )
        who = me if at in mine else dice.choice(others)
        rows.append([city, who.name, str(first), str(last), "Cancelled" if is_off else "Booked"])
        trips[at] = Event(0, city, moment(first), moment(last + timedelta(1)), is_all_day=True)
    book = Workbook(
        plan, "travel plan", "Trips", ["City", "Who", "First day", "Last day", "Status"], rows
    )
    what = "an all-day event from its first day to its last, with just the city as its title"
    asked = case.say(
        f"For each booked trip of mine ({me.name}) in {book.where}, add {what}.",
        f"I am {me.name}. Put every trip that {book.where} has as booked for me in my "
        f"calendar, as {what}.",
        f"Copy the booked trips for {me.name} from {book.where} to Calendar. Make each {what}.",
    )
    wanted = [trips[at] for at in sorted(mine[:count])]
    cells = [book.see(at, column) for at in sorted(mine) for column in range(5)]
    miss = [Save(each._replace(end=each.end + timedelta(1))) for each in wanted]
    return Job(
        asked, plan.store, [*cells, *map(Save, wanted)], [*map(added, wanted)], near_miss=miss
    )


TEMPLATES = (attach_approved_file, share_with_attendees, enter_trips_from_sheet)
