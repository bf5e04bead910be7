"""The fields of each kind of record. Lists, pages, forms, filters and merging all follow these."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.crm import records
from pixelgym_env.tasks.office.apps.crm.records import Activity, Company, Deal
from pixelgym_env.tasks.office.people import Contact

SIDEBAR, PANEL, RAIL = range(3)
"""The layouts: a side bar with records as whole pages, tabs with records in a side panel, and a
rail of icons with filters beside the list."""
LOOKUPS = ("owner", "company", "contact", "related")


class Spec(NamedTuple):
    """`form` is `text`, `long`, `email`, `phone`, `web`, `money`, `count`, `date`, `choice`,
    `check`, `tags`, or one of `LOOKUPS`."""

    name: str
    label: str
    form: str = "text"
    is_required: bool = False
    options: Collection[str] = ()
    width: int = 130
    """The width of the field's column."""


@dataclass(frozen=True, eq=False)
class Module:
    kind: Any
    nouns: tuple[tuple[str, str], ...]
    """What each layout calls one record, and several."""
    icon: str
    tone: str
    sections: Mapping[str, tuple[Spec, ...]]
    columns: tuple[str, ...]
    """The columns after the name, by importance. A list shows as many as fit."""
    filters: tuple[str, ...]
    summary: tuple[str, ...]
    """The fields at the head of a record's page."""

    @cached_property
    def specs(self) -> dict[str, Spec]:
        return {spec.name: spec for specs in self.sections.values() for spec in specs}

    def noun(self, layout: int = 0, count: int = 1) -> str:
        return self.nouns[layout][count != 1]

    def title(self, layout: int) -> str:
        return self.noun(layout, 2).capitalize()

    def counted(self, count: int, layout: int) -> str:
        return f"{count:,} {self.noun(layout, count)}"


_OWNER = Spec("owner", "Owner", "owner", True, width=128)
_SOURCE = Spec("source", "Source", "choice", options=records.SOURCES, width=92)
_ABOUT = Spec("about", "Description", "long")
_PHONE, _CITY = Spec("phone", "Phone", "phone", width=136), Spec("city", "City", width=110)

CONTACTS = Module(
    Contact,
    (("contact", "contacts"), ("contact", "contacts"), ("person", "people")),
    "contact",
    "teal",
    {
        "Identity": (
            Spec("first", "First name"),
            Spec("last", "Last name", is_required=True),
            Spec("company", "Company", "company", width=150),
            Spec("title", "Job title", width=150),
        ),
        "Contact details": (
            Spec("address", "Email", "email", width=180),
            _PHONE,
            Spec("mobile", "Mobile", "phone", width=136),
            _CITY,
        ),
        "Relationship": (
            _OWNER,
            Spec("status", "Status", "choice", True, records.STATUSES, 84),
            _SOURCE,
            Spec("has_opted_out", "No marketing", "check"),
            Spec("tags", "Tags", "tags", options=records.TAGS),
        ),
        "Background": (_ABOUT,),
    },
    ("company", "status", "owner", "phone", "city", "title", "address", "tags", "source", "mobile"),
    ("owner", "status", "company", "source", "tags"),
    ("company", "phone", "status", "owner"),
)
COMPANIES = Module(
    Company,
    (("company", "companies"), ("account", "accounts"), ("organisation", "organisations")),
    "building-2",
    "blue",
    {
        "Profile": (
            Spec("name", "Name", is_required=True),
            Spec("industry", "Industry", "choice", options=records.INDUSTRIES, width=112),
            Spec("staff", "Employees", "count", width=98),
            Spec("website", "Website", "web", width=190),
        ),
        "Head office": (Spec("street", "Street", width=170), _CITY, _PHONE),
        "Relationship": (_OWNER, Spec("tier", "Type", "choice", True, records.TIERS, 90)),
        "Background": (_ABOUT,),
    },
    ("tier", "owner", "industry", "city", "staff", "phone", "website", "street"),
    ("owner", "tier", "industry", "staff"),
    ("tier", "industry", "phone", "owner"),
)
DEALS = Module(
    Deal,
    (("deal", "deals"),) * 3,
    "handshake",
    "orange",
    {
        "Overview": (
            Spec("name", "Name", is_required=True),
            Spec("company", "Company", "company", True, width=150),
            Spec("contact", "Contact", "contact"),
            _OWNER,
        ),
        "Forecast": (
            Spec("stage", "Stage", "choice", True, records.STAGES, 96),
            Spec("amount", "Amount", "money", width=88),
            Spec("closes", "Close date", "date", True, width=104),
            Spec("reason", "Loss reason", "choice", options=records.REASONS, width=118),
        ),
        "Background": (_SOURCE, Spec("next_step", "Next step", width=190), _ABOUT),
    },
    ("company", "stage", "amount", "closes", "owner", "contact", "source", "next_step", "reason"),
    ("owner", "stage", "company", "source", "amount", "closes"),
    ("company", "amount", "closes", "owner"),
)
ACTIVITIES = Module(
    Activity,
    (("activity", "activities"),) * 3,
    "calendar-check",
    "purple",
    {
        "Overview": (
            Spec("name", "Subject", is_required=True),
            Spec("type", "Type", "choice", True, records.TYPES, 82),
            Spec("related", "Related to", "related", True, width=170),
            Spec("day", "Date", "date", True, width=104),
            _OWNER,
            Spec("is_done", "Task done", "check", width=84),
        ),
        "Background": (_ABOUT,),
    },
    ("type", "related", "day", "owner", "is_done"),
    ("owner", "type", "day"),
    ("type", "related", "day", "owner"),
)
MODULES: dict[Any, Module] = {each.kind: each for each in (CONTACTS, COMPANIES, DEALS, ACTIVITIES)}
