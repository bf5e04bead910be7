"""Templates that keep the CRM's own records up to date."""

from datetime import timedelta
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm import seeding, wording
from pixelgym_env.tasks.office.apps.crm.commands import Create, SaveView, Update
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN
from pixelgym_env.tasks.office.apps.crm.merging import Compared
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    OPEN_STAGES,
    SOURCES,
    TEAM,
    WON,
    Activity,
    Company,
    Deal,
    Ref,
    SavedView,
)
from pixelgym_env.tasks.office.expectations import Added, Changed, Removed, one_of
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import (
    Planter,
    changed,
    counting,
    listing,
    related,
    searching,
    spoken,
    words,
)


@template("description", "editing", impossible=True)
def revise_deal(case: Case) -> Job:
    """Change the amount of a company's deal at some stage, and at higher levels its date too."""
    crm, dice = Planter(case), case.dice
    firm, stages = crm.company(), dice.sample(OPEN_STAGES)
    contact, extra, day = crm.contact(firm), 50 * dice.between(4, 190), crm.day(120, 240)
    others = [crm.deal(firm, contact, stage=each) for each in stages[1 : case.difficulty + 1]]
    others += [crm.deal(crm.company(firm), stage=stages[0]) for _ in range(case.difficulty - 1)]
    deal = crm.deal(firm, contact, stage=WON if case.is_impossible else stages[0])
    amount = (deal.amount or 0) + extra
    what = (
        f"raise its amount by ${extra:,}"
        if case.difficulty == 3
        else f"set its amount to ${amount:,}"
    )
    what += f", and move its close date to {spoken(day)}" * (case.difficulty > 1)
    asked = case.say(
        f"The deal with {firm.name} that is at the {stages[0]} stage has a new price: {what}.",
        f"In the CRM, find our {stages[0]} stage deal with {firm.name}, and {what}.",
        f"{firm.name} changed the scope of the deal that is now in {stages[0]}. Please {what}.",
    )
    wanted: dict[str, Any] = {"amount": amount} | ({"closes": day} if case.difficulty > 1 else {})
    goals: list[Goal] = [related(firm, deal, deal.stage)]
    miss = [Update.of(others[-1], **wanted)]
    if case.is_impossible:
        return Job(asked, crm.store, goals, near_miss=miss)
    goals += [crm.see(deal, "amount"), Update.of(deal, **wanted)]
    singly = [Update.of(deal, **{name: value}) for name, value in wanted.items()]
    return Job(asked, crm.store, goals, changed([deal], **wanted), None, miss, singly)


@template("typing", "form", "many")
def log_call(case: Case) -> Job:
    """Log a call or a meeting with a contact, and at level 3 give a colleague a follow-up task."""
    crm, dice = Planter(case), case.dice
    firm, kind = crm.company(), dice.choice(("Call", "Meeting"))
    contact, helper = crm.contact(firm), crm.colleagues(1)[0]
    twin = (
        crm.contact(firm, contact) if case.difficulty < 3 else crm.namesake(contact, crm.company())
    )
    subject = crm.unused(Activity, lambda: wording.activity(dice, kind)[0])
    todo = crm.unused(Activity, lambda: wording.activity(dice, "Task")[0])
    day, due = crm.today if case.difficulty == 1 else crm.day(-20, -2), crm.day(3, 40)
    when = "today" if case.difficulty == 1 else f"on {spoken(day)}"
    who, noun = f"{contact.name} of {firm.name}", kind.lower()
    asked = case.say(
        f'I had a {noun} with {who} {when}. Log it on that contact, with the subject "{subject}".',
        f'On the contact {who}, log a {noun} that took place {when}. Its subject is "{subject}".',
        f'Record a {noun} of mine, "{subject}", held {when}, against the contact {who}.',
    )
    made = [Activity(0, subject, kind, Ref.of(contact), day)]
    if case.difficulty == 3:
        made.append(Activity(0, todo, "Task", Ref.of(contact), due, helper.id))
        asked += (
            f' Add a task there too, "{todo}", owned by {helper.name} and due on {spoken(due)}.'
        )
    expect = [
        Added(
            Activity, name=words(a.name), type=a.type, related=a.related, day=a.day, owner=a.owner
        )
        for a in made
    ]
    goals: list[Goal] = [crm.see(contact, "company"), *map(Create, made)]
    miss = [Create(each._replace(related=Ref.of(twin))) for each in made]
    return Job(asked, crm.store, goals, expect, near_miss=miss)


@template("merging", "description")
def merge_contacts(case: Case) -> Job:
    """Merge two records of one contact, with named fields from one and the rest from the other."""
    crm, dice = Planter(case), case.dice
    firm, owner, days = crm.company(), crm.colleagues(1)[0], dice.sample(range(30, 900, 30), 2)
    first = crm.contact(
        firm, tags=(), created=crm.day(-days[0], -days[0]), mobile=seeding.phone(dice)
    )
    others: dict[str, tuple[str, object]] = {
        "title": (
            "job title",
            next(t for t in content.distinct(dice, content.job_title, 2) if t != first.title),
        ),
        "address": ("email", f"{content.slug(first.first)}@{firm.website}"),
        "phone": ("phone", seeding.phone(dice)),
        "mobile": ("mobile", seeding.phone(dice)),
        "city": ("city", crm.unused(Company, lambda: content.city(dice, True))),
        "owner": ("owner", owner.id),
        "source": ("source", dice.choice([each for each in SOURCES if each != first.source])),
    }
    fields = {name: value for name, (_, value) in others.items()}
    second = crm.put(first, id=first.id + 1, created=crm.day(-days[1], -days[1]), **fields)
    if case.difficulty > 1:
        crm.namesake(first, crm.company(firm if case.difficulty == 3 else None))
    deal, note = crm.deal(firm, second), crm.activity(second)
    source, rest = dice.sample([first, second])
    names = dice.sample([*others], case.level(2, 3, 4))
    age, other_age = ("newer", "older") if source.created > rest.created else ("older", "newer")
    which = ", ".join(others[n][0] for n in names[:-1]) + f" and {others[names[-1]][0]}"
    asked = case.say(
        f"{first.name} of {firm.name} is in the CRM twice. Merge the two, keeping the {which} "
        f"of the {age} record and everything else from the {other_age} one.",
        f"Merge the duplicate contacts for {first.name} at {firm.name}. The {age} record has the "
        f"right {which}; for all other fields, trust the {other_age} record.",
        f"Two contacts stand for {first.name} ({firm.name}). Merge them so that the {which} come "
        f"from the {age} record, and the rest from the {other_age}.",
    )
    wanted = rest._replace(**{name: getattr(source, name) for name in names})
    merge, kept = crm.merge(wanted, [first, second])
    expect = [kept, Removed(Contact, second.id), Changed(Deal, deal.id, contact=first.id)]
    expect.append(Changed(Activity, note.id, related=Ref.of(first)))
    added = (formats(crm.store).date(each.created) for each in (first, second))
    dates = [See("crm", Compared(Contact, merge.keys), each) for each in added]
    goals: list[Goal] = [searching(Contact, first.name), *dates, merge]
    return Job(asked, crm.store, goals, expect, near_miss=[crm.merge(rest, [first, second])[0]])


@template("description", "filter", "many")
def reassign_deals(case: Case) -> Job:
    """Give a colleague's open deals to someone else, or split them between two by amount."""
    crm, dice = Planter(case), case.dice
    leaver, heir, second = crm.colleagues(3)
    firms, count = [*crm.store[Company]], dice.between(*case.level((2, 4), (4, 6), (5, 8)))
    amounts = sorted(crm.amounts(count))
    deals = [crm.deal(dice.choice(firms), owner=leaver.id, amount=each) for each in amounts]
    closed = [
        crm.deal(dice.choice(firms), owner=leaver.id, stage=dice.choice((WON, LOST)))
        for _ in range(case.level(1, 2, 3))
    ]
    cut = 0 if case.difficulty == 1 else dice.between(2, count - 2)
    least = amounts[cut] - 50 * dice.between(1, 5)
    which = "open deals" + f" of ${least:,} or more" * bool(cut)
    rest = f" The smaller open ones go to {second.name}." * (case.difficulty == 3)
    asked = case.say(
        f"{leaver.name} is changing teams. Give all of their {which} to {heir.name}.",
        f"Make {heir.name} the owner of {leaver.name}'s {which}. Won and lost deals stay as "
        "they are.",
        f"Reassign the {which} that {leaver.name} owns to {heir.name}.",
    )
    theirs = ("owner", "is", leaver.id), ("stage", "is", ANY_OPEN)
    large = listing(Deal, *theirs, *[("amount", "from", least)] * bool(cut))
    goals: list[Goal] = [counting(large), Update.of(*deals[cut:], owner=heir.id)]
    expect = changed(deals[cut:], owner=heir.id)
    if rest:
        goals += [counting(listing(Deal, *theirs)), Update.of(*deals[:cut], owner=second.id)]
        expect += changed(deals[:cut], owner=second.id)
    miss = [Update.of(*deals, closed[0], owner=heir.id)]
    singly = [Update.of(deals[-1], owner=heir.id), Update.of(*deals[cut:-1], owner=heir.id)]
    return Job(asked + rest, crm.store, goals, expect, None, miss, [*singly, *goals[2:]])


@template("filter", "typing")
def save_view(case: Case) -> Job:
    """Filter the deals by two to four conditions, and save the list as a view."""
    crm, dice = Planter(case), case.dice
    people = [crm.store[Person][key] for key in TEAM[1:]]
    owner = min(dice.sample(people), key=lambda each: not each.name.isascii())
    stage, source, day = dice.choice(OPEN_STAGES), dice.choice(SOURCES), crm.day(20, 120)
    least = 500 * dice.between(4, 90)
    tests: dict[str, tuple[str, str, Any]] = {
        f"the owner is {owner.name}": ("owner", "is", owner.id),
        f"the stage is {stage}": ("stage", "is", stage),
        f"the source is {source}": ("source", "is", source),
        f"the amount is at least ${least:,}": ("amount", "from", least),
        f"the close date is on or before {spoken(day)}": ("closes", "to", day),
    }
    for firm in dice.sample([*crm.store[Company]], dice.between(2, 4)):
        amount, closes = least + 500 * dice.below(20), day - timedelta(dice.below(15))
        crm.deal(firm, owner=owner.id, stage=stage, source=source, amount=amount, closes=closes)
    chosen = dice.sample([*tests], case.level(2, 3, 4))
    name = f"{content.project(dice)} {dice.choice(('watchlist', 'review', 'focus', 'shortlist'))}"
    where = ", ".join(chosen[:-1]) + f" and {chosen[-1]}"
    asked = case.say(
        f'In the CRM, save a view called "{name}" of the deals where {where}.',
        f'I keep needing the deals where {where}. Save that list as the view "{name}".',
        f'Set up a saved view "{name}" for deals, with just these filters: {where}.',
    )
    filters = listing(Deal, *map(tests.__getitem__, chosen)).filters
    expect = [Added(SavedView, name=words(name), kind=Deal, filters=filters)]
    miss = [SaveView(name, Deal, filters[1:])]
    return Job(asked, crm.store, [SaveView(name, Deal, filters)], expect, near_miss=miss)


@template("description", "form", "typing", held_out=True)
def open_renewal(case: Case) -> Job:
    """Create a renewal deal that takes its contact, owner and amount from the latest won deal."""
    crm, dice = Planter(case), case.dice
    firm, count = crm.company(), case.level(1, 2, 3)
    amounts, owners, ages = crm.amounts(4), crm.colleagues(4), sorted(dice.sample(range(9, 300), 3))
    won = [
        crm.deal(firm, crm.contact(firm), stage=WON, amount=n, owner=p.id, closes=crm.day(-a, -a))
        for n, p, a in zip(amounts[:count], owners, ages, strict=False)
    ]
    lost = crm.deal(firm, crm.contact(firm), stage=LOST, amount=amounts[3], closes=crm.day(-8, -1))
    name, day, stage = crm.deal_name(), crm.day(60, 330), dice.choice(OPEN_STAGES)
    new = f'a deal "{name}" with {firm.name}, at the {stage} stage and closing on {spoken(day)}'
    same = "contact, owner and amount" if case.difficulty > 1 else "contact and amount"
    asked = case.say(
        f"Create {new}. Give it the same {same} as the deal that we last won with them.",
        f"It is renewal time: add {new}. Copy the {same} from their most recently won deal.",
        f"Open {new}, taking the {same} of the latest deal that we won there.",
    )
    asked += " I will own it." * (case.difficulty == 1)
    model = won[0]
    made = Deal(0, name, firm.id, model.contact, stage=stage, amount=model.amount, closes=day)
    made = made._replace(owner=model.owner) if case.difficulty > 1 else made
    fields = {n: getattr(made, n) for n in ("company", "contact", "owner", "stage", "amount")}
    expect = [Added(Deal, name=words(name), closes=day, source=one_of("", model.source), **fields)]
    goals: list[Goal] = [related(firm, each, WON) for each in won]
    goals += [*(crm.see(model, each) for each in ("contact", "owner", "amount")), Create(made)]
    return Job(
        asked, crm.store, goals, expect, near_miss=[Create(made._replace(amount=lost.amount))]
    )


TEMPLATES = (revise_deal, log_call, merge_contacts, reassign_deals, save_view, open_renewal)
