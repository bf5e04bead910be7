"""Templates that ask about the CRM's records."""

from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Name, Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN
from pixelgym_env.tasks.office.apps.crm.records import LOST, OPEN_STAGES, WON, Company, Deal, Ref
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import (
    Planter,
    counting,
    listing,
    related,
    spoken,
)


@template("question", "filter")
def pipeline_total(case: Case) -> Job:
    """Give the total amount of a colleague's open deals that meet up to two more conditions."""
    crm, dice = Planter(case), case.dice
    owner, firms, day = crm.colleagues(1)[0], [*crm.store[Company]], crm.day(40, 80)
    stage = ANY_OPEN if case.difficulty == 1 else dice.choice(OPEN_STAGES)
    own: dict[str, Any] = {} if case.difficulty == 1 else {"stage": stage}
    deals = [
        crm.deal(dice.choice(firms), owner=owner.id, closes=crm.day(3, 39), **own)
        for _ in range(dice.between(2, 3 + case.difficulty))
    ]
    for other in [WON, LOST, *(each for each in OPEN_STAGES if own and each != stage)]:
        crm.deal(dice.choice(firms), owner=owner.id, stage=other)
    tests = [("owner", "is", owner.id), ("stage", "is", stage)]
    which = f"deals at the {stage} stage" if own else "open deals"
    if case.difficulty == 3:
        crm.deal(dice.choice(firms), owner=owner.id, stage=stage, closes=crm.day(81, 99))
        tests.append(("closes", "to", day))
        which += f" that close on or before {spoken(day)}"
    asked = case.say(
        f"What is the total amount, in dollars, of {owner.name}'s {which}?",
        f"For the forecast I need the dollar sum of the {which}, counting only {owner.name}'s.",
        f"Among the {which}, how many dollars are those that {owner.name} owns worth together?",
    )
    total = sum(each.amount or 0 for each in deals)
    goals = [counting(listing(Deal, *tests), f"${total:,}")]
    return Job(asked, crm.store, goals, answer=Number(total))


@template("question", "description")
def last_call_date(case: Case) -> Job:
    """Say when the latest call or meeting was logged on a contact, or on any of a company's."""
    crm, dice = Planter(case), case.dice
    firm, (kind, other) = crm.company(), dice.sample(("Call", "Meeting"))
    contacts = [crm.contact(firm) for _ in range(case.level(1, 2, 3))]
    ages = sorted(dice.sample(range(1, 200), 2 * len(contacts) + 2))
    days = [crm.day(-age, -age) for age in ages]
    crm.activity(dice.choice(contacts), other, day=days[0])
    crm.activity(crm.contact(crm.company(firm), contacts[0]), kind, day=days[0])
    logged = [
        crm.activity(contact, kind, day=day)
        for contact, day in zip([*dice.sample(contacts), *contacts], days[1:], strict=False)
    ]
    who = contacts[0].name if case.difficulty == 1 else f"any contact at {firm.name}"
    asked = case.say(
        f"When was our last {kind.lower()} with {who}, going by the activities in the CRM?",
        f"What is the date of the most recent {kind.lower()} that the CRM has logged with {who}?",
        f"According to the CRM, on which day did we last have a {kind.lower()} with {who}?",
    )
    goals: list[Goal] = [related(firm, each) for each in contacts if case.difficulty > 1]
    for each, day in zip(logged[: len(contacts)], days[1:], strict=False):
        goals.append(See("crm", (Ref.of(each), "entry"), formats(crm.store).date(day)))
    return Job(asked, crm.store, goals, answer=Day(days[1]))


@template("question", "description", impossible=True)
def deal_contact_title(case: Case) -> Job:
    """Give the job title of the contact on a company's largest or smallest open deal."""
    crm, dice = Planter(case), case.dice
    firm, count, is_largest = crm.company(), case.level(2, 3, 5), dice.chance(0.5)
    amounts = sorted(crm.amounts(count + 1), reverse=is_largest)
    titles = content.distinct(dice, content.job_title, count + 1)
    stages = [dice.choice((WON, LOST) if case.is_impossible else OPEN_STAGES) for _ in amounts]
    stages[0] = WON if case.difficulty > 1 or case.is_impossible else stages[0]
    contacts = [crm.contact(firm, title=each) for each in titles]
    deals = [
        crm.deal(firm, contact, amount=amount, stage=stage)
        for contact, amount, stage in zip(contacts, amounts, stages, strict=True)
    ]
    if case.difficulty == 3:
        crm.deal(twin := crm.company(firm), crm.contact(twin))
    size, at = "largest" if is_largest else "smallest", int(case.difficulty > 1)
    asked = case.say(
        f"What is the job title of the contact on our {size} open deal with {firm.name}?",
        f"Take the open deal with {firm.name} that has the {size} amount. What is its "
        "contact's job?",
        f"I am meeting the contact of the {size} deal still open with {firm.name}. What is "
        "their title?",
    )
    goals: list[Goal] = [related(firm, d, d.stage) for d in sorted(deals, key=lambda d: d.name)]
    if not case.is_impossible:
        goals += [crm.see(deals[at], "contact"), crm.see(contacts[at], "title")]
    return Job(asked, crm.store, goals, answer=Name(titles[at], "the job title"))


TEMPLATES = (pipeline_total, last_call_date, deal_contact_title)
