"""What the templates share: planting records whose names occur nowhere else, and naming facts."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from typing import Any, TypeVar

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.crm import seeding, values, wording
from pixelgym_env.tasks.office.apps.crm.commands import Merge, differences
from pixelgym_env.tasks.office.apps.crm.listing import Listing
from pixelgym_env.tasks.office.apps.crm.records import (
    LOST,
    OPEN_STAGES,
    REASONS,
    TEAM,
    Activity,
    Company,
    Deal,
    Filter,
    Ref,
    ordered,
)
from pixelgym_env.tasks.office.apps.crm.schema import MODULES
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Such
from pixelgym_env.tasks.office.people import COLLEAGUES, Contact, Person
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.tasks.office.template import Case
from pixelgym_env.ui.kit.dates import MONTHS
from pixelgym_env.ui.kit.lookups import folded

R = TypeVar("R", Company, Contact, Deal, Activity)
_TRADES = ("Logistics", "Foods", "Labs", "Systems", "Energy", "Media", "Marine", "Tools", "Health")
_LONGEST_NAME = 26


class Planter:
    """A CRM into which a template plants its records. Their names are ASCII and new.

    To plant in another application too, give its helper `planter.case`, and take its store back.
    """

    def __init__(self, case: Case) -> None:
        self._case, self.dice, self.store = case, case.dice, case.store
        self.today = case.store.now.date()
        self._taken: dict[type, str] = {}

    @property
    def case(self) -> Case:
        """The template's case, with all that has been planted."""
        return replace(self._case, store=self.store)

    def put(self, record: R, **fields: Any) -> R:
        """Add a record, or replace the one with its id, after changing some of its fields."""
        record = record._replace(**fields) if fields else record
        self.store = self.store.put(record)
        return record

    def unused(self, kind: Any, make: Callable[[], str]) -> str:
        """A short ASCII text that is part of no name of that kind, now or later."""
        if kind not in self._taken:
            self._taken[kind] = "\n".join([each.name for each in self.store[kind]]).lower()
        while True:
            text = make()
            is_plain = text.isascii() and len(text) <= _LONGEST_NAME and "," not in text
            if is_plain and text.lower() not in self._taken[kind]:
                self._taken[kind] += f"\n{text.lower()}"
                return text

    def colleagues(self, count: int) -> list[Person]:
        """Colleagues who own no seeded record. Those with ASCII names are taken first."""
        free = [self.store[Person][key] for key in COLLEAGUES if key not in TEAM]
        return sorted(self.dice.sample(free), key=lambda each: not each.name.isascii())[:count]

    def day(self, least: int, most: int) -> date:
        """A day that many days from today."""
        return self.today + timedelta(self.dice.between(least, most))

    def company(self, like: Company | None = None, **fields: Any) -> Company:
        """With `like`, its name starts with the same word as that company's."""
        dice = self.dice
        stem = like.name.split()[0] if like else self.unused(Company, self._stem)
        name = self.unused(Company, lambda: f"{stem} {dice.choice(_TRADES)}")
        key = self.store[Company].new_id()
        return self.put(seeding.new_company(dice, key, name, self.today.toordinal()), **fields)

    def _stem(self) -> str:
        stem = content.company(self.dice, True).split()[0]
        return stem if stem.isalpha() and 4 < len(stem) < 15 else self._stem()

    def stranger(self, firm: Company, like: Contact | None = None) -> Contact:
        """A contact who is not in the CRM yet. With `like`, they share a last name."""
        dice = self.dice
        last = like.last if like else self.unused(Contact, lambda: content.last_name(dice, True))
        name = self.unused(Contact, lambda: f"{content.first_name(dice, True)} {last}")
        first, key = name.removesuffix(f" {last}"), self.store[Contact].new_id()
        title = content.job_title(dice)
        made = seeding.new_contact(dice, key, (first, last), title, firm, self.today.toordinal())
        return made._replace(status="Active", has_opted_out=False)

    def contact(self, firm: Company, like: Contact | None = None, **fields: Any) -> Contact:
        return self.put(self.stranger(firm, like), **fields)

    def namesake(self, contact: Contact, firm: Company) -> Contact:
        """Another person with the same whole name, at another company."""
        address = f"{contact.address.partition('@')[0]}@{firm.website}"
        return self.contact(firm, first=contact.first, last=contact.last, address=address)

    def deal_name(self) -> str:
        return self.unused(Deal, lambda: wording.deal_name(self.dice))

    def deal(self, firm: Company, contact: Contact | None = None, **fields: Any) -> Deal:
        """An open deal, unless a stage is given."""
        dice, key, person = self.dice, self.store[Deal].new_id(), contact.id if contact else 0
        made = seeding.new_deal(dice, key, self.deal_name(), firm, person, self.today.toordinal())
        stage = fields.get("stage") or dice.choice(OPEN_STAGES)
        is_open, reason = stage in OPEN_STAGES, dice.choice(REASONS) * (stage == LOST)
        closes = fields.get("closes") or (self.day(5, 110) if is_open else self.day(-110, -5))
        created = min(made.created, closes - timedelta(21))
        made = made._replace(stage=stage, closes=closes, reason=reason, created=created)
        return self.put(made._replace(next_step=made.next_step * is_open), **fields)

    def activity(self, related: Record, kind: str = "Note", **fields: Any) -> Activity:
        key, today = self.store[Activity].new_id(), self.today.toordinal()
        return self.put(
            seeding.new_activity(self.dice, key, kind, Ref.of(related), today), **fields
        )

    def amounts(self, count: int) -> list[int]:
        """Different amounts, in a random order."""
        return [50 * each for each in self.dice.sample(range(40, 2400, 7), count)]

    def see(self, record: Record, field: str) -> See:
        """The goal of seeing a field on a record's page."""
        text = values.shown(self.store, MODULES[type(record)].specs[field], getattr(record, field))
        return See("crm", (Ref.of(record), field), text)

    def merge(self, wanted: Record, pair: Sequence[Record]) -> tuple[Merge, Pattern]:
        """The command that leaves the values of `wanted`, and the pattern of the kept record."""
        first, second = sorted(pair, key=lambda each: each.id)
        names = differences(first, second)
        taken = tuple(n for n in names if getattr(wanted, n) != getattr(first, n))
        kept = Changed(type(first), first.id, **{name: getattr(wanted, name) for name in names})
        return Merge(type(first), (first.id, second.id), taken), kept


def listing(kind: Any, *filters: tuple[str, str, Any], query: str = "") -> Listing:
    return Listing(kind, ordered(*map(Filter._make, filters)), query)


def counting(listed: Listing, text: str = " ") -> See:
    """The goal of seeing a list, by a text of the line that counts it."""
    return See("crm", listed, text)


def searching(kind: Any, name: str) -> See:
    return counting(listing(kind, query=name))


def row(listed: Listing, record: Record, text: str = "") -> See:
    return See("crm", (listed, record.id), text or record.name[:8].strip())


def related(parent: Record, child: Record, text: str = "") -> See:
    """The goal of seeing a text of a row in a related list."""
    return See("crm", (Ref.of(parent), Ref.of(child)), text or child.name[:8].strip())


def changed(records: Iterable[Record], **fields: object) -> list[Pattern]:
    return [Changed(type(each), each.id, **fields) for each in records]


def words(wanted: str) -> Such:
    """A text, whatever its case, and with or without a full stop."""
    return Such(repr(wanted), lambda text, _: folded(text).rstrip(".") == folded(wanted))


def digits(number: str) -> Such:
    """A telephone number, however it is spaced."""
    return Such(number, lambda text, _: re.sub(r"\D", "", text) == re.sub(r"\D", "", number))


def spoken(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"
