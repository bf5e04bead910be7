"""Templates that end in a typed answer about events, and change nothing."""

from dataclasses import replace
from datetime import date, timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Names, Number
from pixelgym_env.tasks.office.apps.calendar.records import ACCEPTED, DECLINED, Event, Guest
from pixelgym_env.tasks.office.apps.calendar.wording import times_text
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.calendar.planting import (
    REPLIES,
    Plan,
    invited,
    row,
    search,
    see,
)
from pixelgym_env.tasks.office.templates.calendar.workbooks import Workbook
from pixelgym_env.tasks.office.templates.mail import planting as mail


@template("question", "description", "search")
def time_on_project(case: Case) -> Job:
    """Add up the minutes of a project's meetings, perhaps in a period and without declined ones."""
    plan, dice = Plan(case), case.dice
    titles, host = plan.titles(case.level(3, 6, 9)), plan.colleagues(1)[0]
    days = sorted(dice.sample(plan.workdays(-12, 28), len(titles)))
    inside = days[case.level(0, 1, 2) : len(days) - case.level(0, 1, 1)]
    declined = dice.sample(inside, case.level(0, 0, 2))
    events, total = [], 0
    for title, day in zip(titles, days, strict=True):
        span, guests = plan.span(day, 5 * dice.between(4, 32)), (Guest(ME, DECLINED),)
        fields = {"organizer": host.id, "guests": guests} if day in declined else {}
        events.append(plan.event(title, day, span, **fields))
        total += events[-1].minutes * (day in inside and day not in declined)
    project = titles[0].split()[0]
    which = f'the events with "{project}" in the title'
    if case.difficulty > 1:
        which += f" from {plan.date(inside[0])} to {plan.date(inside[-1])}, both days included"
    else:
        which += ", past and future"
    which += ", leaving out those that I have declined" * bool(declined)
    asked = case.say(
        f"How many minutes do {which}, take up in all?",
        f"For my timesheet, add up the length in minutes of {which}.",
        f"Take {which}. What is their total duration in minutes?",
    )
    rows = [row(e, times_text(plan.style, e)) for e in events if e.day in inside]
    replies = [see(each, "You Declined") for each in events if each.day in declined]
    return Job(asked, plan.store, [search(project), *rows, *replies], answer=Number(total))


@template("question", "description", "search")
def next_meeting_with_sender(case: Case) -> Job:
    """Give the date of the next meeting with whoever sent a certain message."""
    scene, dice = mail.Scene(case), case.dice
    sender = scene.person()
    twin, message = scene.namesake(sender), scene.mail(sender, scene.somewhere())
    plan = Plan(replace(case, store=scene.store))
    early, day, late = sorted(dice.sample(plan.workdays(1, 45), 3))

    def meeting(when: date, person: int = sender.id, reply: str = ACCEPTED) -> Event:
        return plan.event(
            plan.titles()[0], when, guests=(*plan.bystanders(2), Guest(person, reply))
        )

    target = meeting(day)
    meeting(late)
    meeting(early, twin.id)
    if case.difficulty > 1:
        meeting(plan.today - timedelta(7 * dice.between(1, 2)))
    refused = [meeting(early, reply=DECLINED)] if case.difficulty == 3 else []
    who = f'whoever sent me the message "{message.subject}"'
    asked = case.say(
        f"On which day is my next meeting with {who}?",
        f"When do I next have an event with {who}?",
        f"Look in my calendar for the first coming meeting with {who}. What is its date?",
    )
    asked += " Skip any that they have declined." * bool(refused)
    goals: list[Goal] = [
        scene.search(f'subject:"{message.subject}"'),
        mail.see(message, sender.name),
    ]
    goals += [search(sender.name), *(see(each, f"{sender.name} {DECLINED}") for each in refused)]
    goals += [see(target, f"{sender.name} {ACCEPTED}"), plan.when(target)[0]]
    return Job(asked, plan.store, goals, answer=Day(day))


@template("question", "description", "many", held_out=True)
def missing_from_meeting(case: Case) -> Job:
    """Name the people whom a workbook lists for a team, but who are not coming to its meeting."""
    plan, dice = Plan(case), case.dice
    teams = content.distinct(dice, content.department, 3)
    members, others = plan.colleagues(case.level(5, 6, 7)), plan.colleagues(case.level(0, 5, 7))
    missing = dice.sample(members, dice.between(1, 3))
    guests = [each for each in members if each not in missing] + others[:2]
    replies = [dice.choice(REPLIES if case.difficulty < 3 else REPLIES[:2]) for _ in guests]
    refusing = missing[: case.level(0, 0, 1)]
    event, _, which = plan.meeting(guests=invited(guests + refusing, [*replies, DECLINED]))
    rows = [
        [p.name, teams[0] if p in members else dice.choice(teams[1:]), p.title]
        for p in dice.sample(members + others)
    ]
    book = Workbook(plan, "staff list", "People", ["Name", "Team", "Role"], rows)
    lack = "not invited to" if not refusing else "not invited to, or have declined,"
    asked = case.say(
        f"Which people in the {teams[0]} team, according to {book.where}, are {lack} {which}?",
        f"Compare {book.where} with my calendar. Which members of {teams[0]} are {lack} {which}?",
        f"Find who is in {teams[0]} in {book.where}, and list those who are {lack} {which}.",
    )
    cells = [book.see(at, 0) for at, each in enumerate(rows) if each[1] == teams[0]]
    goals = [*cells, *plan.find(event), *plan.replies(event)]
    return Job(
        asked, plan.store, goals, answer=Names([p.name for p in missing], "their full names")
    )


TEMPLATES = (time_on_project, next_meeting_with_sender, missing_from_meeting)
