"""How a new CRM is filled: 30 companies, about 70 contacts, 64 deals and 120 activities."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import lru_cache

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.crm import records, wording
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    OPEN_STAGES,
    SOURCES,
    TEAM,
    WON,
    Activity,
    Company,
    Deal,
    Filter,
    Ref,
    SavedView,
    ordered,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import CONTACTS, ME, Contact, Person
from pixelgym_env.tasks.office.store import Store

_COMPANIES, _CONTACTS, _DEALS, _ACTIVITIES = 30, 70, 64, 120
_STAGES = (*OPEN_STAGES, *OPEN_STAGES, WON, WON, LOST)
_STATUSES = ("Lead",) * 3 + ("Active",) * 6 + ("Dormant", "Dormant", "Left")
_TIERS = ("Target",) * 2 + ("Customer",) * 4 + ("Partner", "Former")
_TYPES = ("Note", "Call", "Call", "Meeting", "Task")
_COUNTRIES = ("+44 20", "+44 161", "+1 415", "+1 312", "+49 30", "+33 1", "+31 20", "+46 8")
_TAG_SETS = ((),) * 14 + tuple((tag,) for tag in records.TAGS)
_TAG_SETS += (("Buyer", "VIP"), ("Decision maker", "Executive"), ("Newsletter", "Technical"))


def phone(dice: Dice) -> str:
    number = int(dice.random() * 8_000_000)
    return f"{_COUNTRIES[number % 8]} 555 {1000 + number // 889}"


def amount(dice: Dice) -> int:
    chance = dice.random()
    return 1500 + 50 * int(3600 * chance * chance)


def _ago(today: int, dice: Dice) -> date:
    return date.fromordinal(today - 120 - int(900 * dice.random()))


def new_company(dice: Dice, key: int, name: str, today: int, website: str = "") -> Company:
    """`today` is an ordinal."""
    choice, size = dice.choice, dice.random()
    industry = wording.industry_of(name) or choice(records.INDUSTRIES)
    return Company(
        *(key, name, industry, choice(_TIERS), choice(TEAM), website or content.domain(name)),
        *(phone(dice), content.street(dice), content.city(dice, True)),
        *(8 + int(2400 * size**3), "", _ago(today, dice)),
    )


def new_contact(
    dice: Dice, key: int, first: str, last: str, firm: Company, today: int, person: Person | None
) -> Contact:
    choice = dice.choice
    address = person.address if person else f"{_user(first)}.{_user(last)}@{firm.website}"
    return Contact(
        *(key, first, last, address, firm.id, person.title if person else content.job_title(dice)),
        *(phone(dice), phone(dice) if key % 3 else "", firm.city),
        *(firm.owner if key % 4 else choice(TEAM), "Active" if person else choice(_STATUSES)),
        *(choice(SOURCES), choice(_TAG_SETS), key % 11 == 0, "", _ago(today, dice)),
        person.id if person else 0,
    )


@lru_cache(maxsize=4096)
def _user(name: str) -> str:
    return content.slug(name)


def new_deal(dice: Dice, key: int, name: str, firm: Company, contact: int, today: int) -> Deal:
    choice, stage = dice.choice, dice.choice(_STAGES)
    is_open, days = stage in OPEN_STAGES, 3 + int(110 * dice.random())
    return Deal(
        *(key, name, firm.id, contact, firm.owner if key % 2 else choice(TEAM), stage),
        *(amount(dice), date.fromordinal(today + (days if is_open else -days)), choice(SOURCES)),
        *(choice(wording.NEXT_STEPS) * is_open, choice(records.REASONS) * (stage == LOST), ""),
        date.fromordinal(today - 120 - days // 2),
    )


def new_activity(dice: Dice, key: int, kind: str, related: Ref, today: int) -> Activity:
    days = 1 + int(110 * dice.random()) - 40 * (kind == "Task")
    name, about = wording.activity(dice, kind)
    day, is_done = date.fromordinal(today - days), kind == "Task" and days > 6
    created = date.fromordinal(today - max(days, 1))
    return Activity(key, name, kind, related, day, dice.choice(TEAM), is_done, about, created)


def seed_companies(store: Store, dice: Dice) -> Iterator[Company]:
    """The firms of the user's correspondents come first. No two firms share a name or a domain."""
    people, today = store[Person], store.now.toordinal()
    sites = {people[key].company: people[key].address.partition("@")[2] for key in CONTACTS}
    taken = {people[ME].address.partition("@")[2], *sites.values()}
    while len(sites) < _COMPANIES:
        if (site := content.domain(name := content.company(dice))) not in taken:
            taken.add(sites.setdefault(name, site))
    for key, (name, site) in enumerate(sites.items(), 1):
        yield new_company(dice, key, name, today, site)


def seed_contacts(store: Store, dice: Dice) -> Iterator[Contact]:
    """Every firm has a contact, and no contact has the name of another person."""
    people, firms, today = store[Person], [*store[Company]], store.now.toordinal()
    by_name, taken = {firm.name: firm for firm in firms}, {each[1:3] for each in people}
    for key, known in enumerate(map(people.__getitem__, CONTACTS), 1):
        yield new_contact(dice, key, known.first, known.last, by_name[known.company], today, known)
    for key in range(len(CONTACTS) + 1, _CONTACTS + 1):
        while (names := content.full_name(dice)) in taken:
            pass
        taken.add(names)
        yield new_contact(dice, key, *names, firms[key % len(firms)], today, None)


def seed_deals(store: Store, dice: Dice) -> Iterator[Deal]:
    """No two deals share a name."""
    firms, contacts, today = store[Company], [*store[Contact]], store.now.toordinal()
    for key, name in enumerate(content.distinct(dice, wording.deal_name, _DEALS), 1):
        contact = dice.choice(contacts)
        yield new_deal(dice, key, name, firms[contact.company], contact.id, today)


def seed_activities(store: Store, dice: Dice) -> Iterator[Activity]:
    today, kinds = store.now.toordinal(), ((Contact, _CONTACTS), (Deal, _DEALS))
    for key in range(1, _ACTIVITIES + 1):
        kind, count = kinds[key % 2] if key % 4 else (Company, _COMPANIES)
        related = Ref(kind, 1 + dice.below(count))
        yield new_activity(dice, key, dice.choice(_TYPES), related, today)


def seed_views(store: Store, dice: Dice) -> Iterator[SavedView]:
    mine, is_open = Filter("owner", "is", ME), Filter("stage", "is", ANY_OPEN)
    soon = Filter("closes", "to", store.now.date() + timedelta(30))
    views = (
        ("My contacts", Contact, mine),
        ("New leads", Contact, Filter("status", "is", "Lead")),
        ("Decision makers", Contact, Filter("tags", "is", "Decision maker")),
        ("My accounts", Company, mine),
        ("Customers", Company, Filter("tier", "is", "Customer")),
        ("Open pipeline", Deal, is_open),
        ("My open deals", Deal, mine, is_open),
        ("Closing soon", Deal, is_open, soon),
        ("My tasks", Activity, mine, Filter("type", "is", "Task")),
        ("Calls", Activity, Filter("type", "is", "Call")),
    )
    for key, (name, kind, *filters) in enumerate(views, 1):
        yield SavedView(key, name, kind, ordered(*filters))
