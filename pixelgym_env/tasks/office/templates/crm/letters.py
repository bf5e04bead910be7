"""Templates that need the CRM and Mail."""

from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.crm import seeding
from pixelgym_env.tasks.office.apps.crm.commands import Create, Update
from pixelgym_env.tasks.office.apps.crm.records import LOST, REASONS, Company, Deal
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.expectations import Added, Changed, Removed, phrases
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import (
    Planter,
    changed,
    digits,
    searching,
    words,
)
from pixelgym_env.tasks.office.templates.mail.planting import Scene, see

_EXCUSES = (
    ("your quote is more than we are willing to pay", "the price was too high for us"),
    ("we have signed with another supplier", "a rival of yours has won the work"),
    ("all our funds for this have been withdrawn", "there is no money for it at all"),
    ("this is simply the wrong time for us", "it has to wait until a later year"),
    ("your product lacks a function we need", "it cannot do one thing that we require"),
    ("our own team has built it instead", "we made our own solution in the end"),
)
"""How a customer puts each of `REASONS`."""


def sender(contact: Contact) -> Person:
    """Stands for a contact as the writer of a planted message."""
    return Person(0, contact.first, contact.last, contact.address, "", contact.title)


@template("form", "typing")
def contact_from_mail(case: Case) -> Job:
    """Add the sender of a message as a contact, from the details that they give in their mail."""
    crm, dice = Planter(case), case.dice
    firm = crm.company()
    twin, new = crm.company(firm), crm.stranger(firm)
    title = crm.unused(Contact, lambda: content.job_title(dice))
    phone, old, owner = seeding.phone(dice), seeding.phone(dice), crm.colleagues(1)[0]
    scene, writer = Scene(crm.case), sender(new)
    ages, stated = scene.days(2), old if case.difficulty == 3 else phone
    says = f"Good to meet you. For your records:\n{title}, {firm.name}\nPhone: {stated}"
    first = latest = scene.mail(writer, scene.somewhere(), ages[1], says, subject="My details")
    if case.difficulty == 3:
        says = f"Our lines have changed, so please forget the number I sent.\nNew phone: {phone}"
        latest = scene.mail(writer, first.folder, ages[0], says, subject="New number")
    what = "their email address, company, job title and current phone number"
    asked = case.say(
        f"{new.name} has mailed me their details. Add them to the CRM as a contact, with {what}.",
        f"Create a CRM contact for {new.name}. Take {what} from the mail that they sent me.",
        f"{new.name} is not in the CRM yet. Find their mail, and enter them with {what}.",
    )
    made = Contact(0, new.first, new.last, new.address, firm.id, title, phone)
    if case.difficulty > 1:
        made = made._replace(owner=owner.id)
        asked += f" Make {owner.name} the owner."
    texts = {name: words(getattr(made, name)) for name in ("first", "last", "title")}
    fields: dict[str, Any] = {"address": new.address, "company": firm.id, "owner": made.owner}
    goals: list[Goal] = [scene.search_from(writer), see(first, title), see(latest, phone)]
    expect = [Added(Contact, phone=digits(phone), **texts, **fields)]
    miss = [Create(made._replace(company=twin.id))]
    return Job(asked, scene.store, [*goals, Create(made)], expect, near_miss=miss)


@template("description", held_out=True)
def lose_deal(case: Case) -> Job:
    """Close the deals that a customer turns down by mail as lost, for the reasons given."""
    crm, dice = Planter(case), case.dice
    firm, count = crm.company(), case.level(1, 1, 2)
    contact = crm.contact(firm)
    deals = [crm.deal(firm, contact) for _ in range(count + case.level(1, 2, 2))]
    scene, writer, picks = Scene(crm.case), sender(contact), dice.sample(range(len(REASONS)), 3)
    goals: list[Goal] = [scene.search_from(writer)]
    ages = scene.days(3)
    for deal, pick, age in zip(deals[:count], picks, ages, strict=False):
        excuse = dice.choice(_EXCUSES[pick])
        says = f'We will not go ahead with "{deal.name}".\nThe reason is that {excuse}.'
        message = scene.mail(writer, scene.somewhere(), age, says, subject="Our decision")
        goals += [see(message, deal.name), see(message, excuse)]
    if case.difficulty > 1:
        says = f'We are still weighing up "{deals[-1].name}", and have not decided yet.'
        scene.mail(writer, scene.somewhere(), ages[2], says, subject="No decision yet")
    asked = case.say(
        f"{contact.name} has turned down some business by mail. In the CRM, mark whatever they "
        "declined as lost, with the loss reason that fits their explanation.",
        f"Read the mail from {contact.name}. Close each deal that they reject as lost, "
        "choosing the "
        "reason that matches what they wrote.",
        f"Bring the CRM in line with {contact.name}'s mail: a deal that they said no to is "
        "lost, for "
        "the reason that they give.",
    )
    reasons = {deal: REASONS[pick] for deal, pick in zip(deals[:count], picks, strict=False)}
    goals += [Update.of(deal, stage=LOST, reason=why) for deal, why in reasons.items()]
    expect = [Changed(Deal, deal.id, stage=LOST, reason=why) for deal, why in reasons.items()]
    miss = [Update.of(deal, stage=LOST, reason=REASONS[picks[2]]) for deal in reasons]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


@template("editing", "typing", "many", "description")
def correct_and_write(case: Case) -> Job:
    """Correct a contact's email address from a colleague's message, and write to it."""
    crm, dice = Planter(case), case.dice
    firm, colleague = crm.company(), crm.colleagues(1)[0]
    contact = crm.contact(firm)
    other = crm.contact(firm, contact if case.difficulty > 1 else None)
    deal = crm.deal(firm, contact)
    crm.deal(firm, other)
    domain, first, last = firm.website, content.slug(contact.first), content.slug(contact.last)
    new, wrong = dice.sample([f"{first[0]}{last}@{domain}", f"{last}.{first[0]}@{domain}"])
    scene, topic = Scene(crm.case), content.topic(dice).capitalize()
    lines = [f"{contact.name}: {new}"]
    lines += [f"{other.name}: {content.slug(other.first)}@{domain}"] * (case.difficulty > 1)
    says = f"{firm.name} is changing its mail addresses.\n" + "\n".join(dice.sample(lines))
    notice = scene.mail(colleague, scene.somewhere(), says=says, subject="New addresses")
    who = f'the contact on the deal "{deal.name}"' if case.difficulty == 3 else contact.name
    text = f"Can we talk on {dice.choice(('Monday', 'Tuesday', 'Wednesday', 'Thursday'))}"
    send = f'the subject "{topic}" and the text "{text}?"'
    asked = case.say(
        f"{colleague.name} mailed me a new address for {who}. Correct that one contact in the CRM, "
        f"then send them a message there with {send}",
        f"Update the CRM email of {who}, and nobody else's, from {colleague.name}'s mail about new "
        f"addresses. Then write to the new address, with {send}",
        f"The address of {who} has changed; {colleague.name} sent it to me. Fix just that contact, "
        f"and mail them at the new address with {send}",
    )
    goals: list[Goal] = [crm.see(deal, "contact")] if case.difficulty == 3 else []
    goals += [scene.search_from(colleague, "address"), see(notice, new)]
    fix, draft = Update.of(contact, address=new), Draft(contact.name, topic, text)
    expect = [
        *changed([contact], address=new),
        *scene.sent([new], subject=words(topic), body=phrases(text)),
    ]
    miss = [Update.of(contact, address=wrong), Send(draft)]
    other_way = [Send(draft._replace(to=new)), fix]
    return Job(asked, scene.store, [*goals, fix, Send(draft)], expect, None, miss, other_way)


@template("merging", "description", held_out=True)
def merge_companies_by_mail(case: Case) -> Job:
    """Merge two records of one company, keeping the details that its contact confirms by mail."""
    crm, dice = Planter(case), case.dice
    streets = [f"{dice.between(2, 98)} {content.project(dice)} {end}" for end in ("Road", "Way")]
    first = crm.company(street=streets[0])
    sizes, site = dice.sample(range(20, 900), 2), first.website.replace("-", "")
    fields = {
        "phone": seeding.phone(dice),
        "street": streets[1],
        "staff": sizes[0],
        "website": site,
    }
    fields["city"] = crm.unused(Company, lambda: content.city(dice, True))
    first = crm.put(first, staff=sizes[1])
    ending = dice.choice(("Ltd", "Inc", "Group"))
    second = crm.put(first, id=first.id + 1, name=f"{first.name} {ending}", **fields)
    if case.difficulty > 1:
        crm.company(first)
    contact = crm.contact(second)
    deals = [crm.deal(second, contact) for _ in range(case.difficulty)]
    wanted = first._replace(
        **{n: getattr(dice.choice((first, second)), n) for n in ("name", *fields)}
    )
    labels = {"name": "Company name", "street": "Street", "city": "City", "phone": "Phone"}
    labels |= {"website": "Website", "staff": "Employees"}
    lines = [f"{label}: {getattr(wanted, name)}" for name, label in labels.items()]
    scene, writer = Scene(crm.case), sender(contact)
    ages = scene.days(2)
    says = "Here are our current details.\n" + "\n".join(dice.sample(lines))
    message = scene.mail(writer, scene.somewhere(), ages[0], says, subject="Company details")
    if case.difficulty == 3:
        says = f"As requested:\nStreet: {dice.choice(streets)}\nPhone: {first.phone}"
        scene.mail(writer, scene.somewhere(), ages[1], says, subject="Our details")
    asked = case.say(
        f"{first.name} is in the CRM twice. Merge the two companies, keeping the details that "
        f"{contact.name} gave in their latest mail.",
        f"Merge {first.name} and {second.name} in the CRM. Where they differ, the newest mail from "
        f"{contact.name} says what is right.",
        f"{second.name} duplicates {first.name}. Make them one company, with the values in "
        f"{contact.name}'s most recent message.",
    )
    merge, kept = crm.merge(wanted, [first, second])
    goals: list[Goal] = [scene.search_from(writer), *(see(message, each) for each in lines)]
    goals += [searching(Company, first.name), merge]
    expect = [kept, Removed(Company, second.id), *changed([contact, *deals], company=first.id)]
    wrong = wanted._replace(phone=first.phone if wanted.phone == second.phone else second.phone)
    return Job(asked, scene.store, goals, expect, near_miss=[crm.merge(wrong, [first, second])[0]])


TEMPLATES = (contact_from_mail, lose_deal, correct_and_write, merge_companies_by_mail)
