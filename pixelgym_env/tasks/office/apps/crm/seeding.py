"""How a new CRM is filled: 26 companies, 60 contacts, 52 deals and 96 activities."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.crm import records, wording
from pixelgym_env.tasks.office.apps.crm.listing import ANY_OPEN
from pixelgym_env.tasks.office.apps.crm.records import (
    INDUSTRIES,
    LOST,
    OPEN_STAGES,
    REASONS,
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
from pixelgym_env.tasks.office.store import Store, new_record

_COMPANIES, _CONTACTS, _DEALS, _ACTIVITIES = 26, 60, 52, 96
_DRAWS = 2**52
_STAGES = (*OPEN_STAGES, *OPEN_STAGES, WON, WON, LOST)
_STATUSES = ("Lead",) * 3 + ("Active",) * 7 + ("Dormant", "Dormant", "Left")
_TIERS = ("Target",) * 2 + ("Customer",) * 4 + ("Partner", "Former")
_TYPES = ("Note", "Call", "Call", "Meeting", "Task")
_COUNTRIES = ("+44 20", "+44 161", "+1 415", "+1 312", "+49 30", "+33 1", "+31 20", "+46 8")
_TAG_SETS: tuple[tuple[str, ...], ...] = ((),) * 15 + tuple((tag,) for tag in records.TAGS)
_TAG_SETS += (("Buyer", "VIP"), ("Decision maker", "Executive"), ("Newsletter", "Technical"))


def _phone(number: int) -> str:
    return f"{_COUNTRIES[number % 8]} 555 {1000 + number // 8 % 8999}"


def phone(dice: Dice) -> str:
    return _phone(dice.below(_DRAWS))


def new_company(dice: Dice, key: int, name: str, today: int, website: str = "") -> Company:
    """`today` is an ordinal. Every reset pays for these records, so one draw makes many choices."""
    n = int(dice.random() * _DRAWS)
    industry = wording.industry_of(name) or INDUSTRIES[n % len(INDUSTRIES)]
    fields = (
        *(
            key,
            name,
            industry,
            _TIERS[n >> 4 & 7],
            TEAM[n >> 7 & 7],
            website or content.domain(name),
        ),
        *(_phone(n >> 10), content.street(dice), content.city(dice, True)),
        *(8 + (n >> 30 & 127) ** 3 // 900, "", date.fromordinal(today - 120 - (n >> 40) % 900)),
    )
    made: Company = new_record(Company, fields)
    return made


def new_contact(
    dice: Dice, key: int, names: tuple[str, str], title: str, firm: Company, today: int
) -> Contact:
    (first, last), n = names, int(dice.random() * _DRAWS)
    fields = (
        *(key, first, last, f"{_user(first)}.{_user(last)}@{firm.website}", firm.id, title),
        *(_phone(n >> 8), _phone(n >> 26) if n & 3 else "", firm.city),
        *(
            firm.owner if n & 12 else TEAM[n >> 4 & 7],
            _STATUSES[n % len(_STATUSES)],
            SOURCES[n % len(SOURCES)],
        ),
        *(
            _TAG_SETS[n % len(_TAG_SETS)],
            n % 11 == 0,
            "",
            date.fromordinal(today - 120 - (n >> 40) % 900),
            0,
        ),
    )
    made: Contact = new_record(Contact, fields)
    return made


def _user(name: str) -> str:
    return name.lower() if name.isascii() and name.isalpha() else content.slug(name)


def new_deal(dice: Dice, key: int, name: str, firm: Company, contact: int, today: int) -> Deal:
    n = int(dice.random() * _DRAWS)
    stage, days = _STAGES[n % len(_STAGES)], 3 + (n >> 8) % 110
    is_open, amount = stage in OPEN_STAGES, 1500 + (n >> 20 & 1023) ** 2 // 290 * 50
    fields = (
        *(key, name, firm.id, contact, firm.owner if n & 1 else TEAM[n >> 1 & 7], stage, amount),
        *(date.fromordinal(today + (days if is_open else -days)), SOURCES[n % len(SOURCES)]),
        wording.NEXT_STEPS[(n >> 32) % len(wording.NEXT_STEPS)] if is_open else "",
        REASONS[(n >> 40) % len(REASONS)] if stage == LOST else "",
        *("", date.fromordinal(today - 120 - days // 2)),
    )
    made: Deal = new_record(Deal, fields)
    return made


def new_activity(dice: Dice, key: int, kind: str, related: Ref, today: int) -> Activity:
    n, (name, about) = int(dice.random() * _DRAWS), wording.activity(dice, kind)
    days = 1 + n % 110 - 40 * (kind == "Task")
    day, is_done = date.fromordinal(today - days), kind == "Task" and days > 6
    fields = key, name, kind, related, day, TEAM[n >> 8 & 7], is_done, about, day
    made: Activity = new_record(Activity, fields)
    return made if days > 0 else made._replace(created=date.fromordinal(today - 1))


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
        made = new_contact(dice, key, known[1:3], known.title, by_name[known.company], today)
        yield new_record(Contact, (*made[:3], known.address, *made[4:-1], known.id))
    titles = [each.title for each in people]
    for key in range(len(CONTACTS) + 1, _CONTACTS + 1):
        while (names := content.full_name(dice)) in taken:
            pass
        taken.add(names)
        yield new_contact(dice, key, names, dice.choice(titles), firms[key % len(firms)], today)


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
    views: tuple[tuple[Any, ...], ...] = (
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
