"""A field's value as text: how it is shown, how it is typed, and what is wrong with a text."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pixelgym_env.tasks.office.apps.crm.records import LOST, Activity, Company, Deal, Ref
from pixelgym_env.tasks.office.apps.crm.schema import LOOKUPS, MODULES, Spec
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Contact, Person
from pixelgym_env.tasks.office.store import Record, Store, Table
from pixelgym_env.ui.kit.choices import ON
from pixelgym_env.ui.kit.dates import read_date
from pixelgym_env.ui.kit.lookups import Option, folded, matching, named

NONE = "None"
"""The option of a choice that is left empty."""
TARGETS: dict[str, Any] = {"owner": Person, "company": Company, "contact": Contact}
_RELATED = (Company, Contact, Deal)
_MOST_CHARACTERS = {"long": 1000, "email": 100}
_DOMAIN = r"[a-z0-9-]+(\.[a-z0-9-]+)+"
_PATTERNS = {
    "email": (rf"[\w.+'-]+@{_DOMAIN}", "Enter an address such as ann@firm.example."),
    "web": (rf"(https?://)?{_DOMAIN}(/\S*)?", "Enter a site such as firm.example."),
    "phone": (r"\+?[ ().-]*(\d[ ().-]*){7,15}", "Enter a number of 7 to 15 digits."),
}
_WHOLE = re.compile(r"\$? ?(\d{1,9}|\d{1,3}(,\d{3}){1,2})(\.00?)?", re.ASCII)


class Invalid(Exception):
    """A text is no value of its field. The message stands beside the field."""


def target(spec: Spec, value: Any) -> Ref | None:
    """The record that a look-up field's value names."""
    return (value if spec.form == "related" else Ref(TARGETS[spec.form], value)) if value else None


def shown(store: Store, spec: Spec, value: Any) -> str:
    form = spec.form
    if not value and (value is None or form not in ("money", "count")):
        return ""
    if form in LOOKUPS:
        record = value.found(store) if form == "related" else store[TARGETS[form]].get(value)
        return record.name if record else ""
    if form == "date":
        return formats(store).date(value)
    if form in ("money", "count"):
        return f"${value:,}" if form == "money" else f"{value:,}"
    return ", ".join(value) if form == "tags" else "Yes" if form == "check" else str(value)


def options(store: Store, form: str) -> list[Option]:
    """What a look-up field offers. Records with one name get labels that tell them apart."""
    if form == "owner":
        return store[Person].query(_owners, "first last title")
    if form != "related":
        return store[TARGETS[form]].query(_options, "name first last address city")
    found = [
        Option(each.label, MODULES[kind].noun().capitalize(), each.key * len(_RELATED) + at)
        for at, kind in enumerate(_RELATED)
        for each in store[kind].query(_options, "name first last address city")
    ]
    return _told_apart(found)


def _owners(people: Table[Person]) -> list[Option]:
    return _told_apart([Option(people[k].name, people[k].title, k) for k in (ME, *COLLEAGUES)])


def _options(table: Table[Any]) -> list[Option]:
    def detail(record: Record) -> str:
        return str(getattr(record, "address", None) or getattr(record, "city", ""))

    return _told_apart([Option(each.name, detail(each), each.id) for each in table])


def _told_apart(found: list[Option]) -> list[Option]:
    names = Counter(folded(each.label) for each in found)
    pairs = Counter((folded(each.label), each.detail) for each in found)

    def distinct(each: Option) -> Option:
        if names[name := folded(each.label)] == 1:
            return each
        mark = each.detail if each.detail and pairs[name, each.detail] == 1 else each.key
        return Option(f"{each.label} ({mark})", "", each.key)

    return sorted(map(distinct, found), key=lambda each: folded(each.label))


def typed(store: Store, spec: Spec, value: Any) -> str:
    """What the field's control holds for a value."""
    if spec.form in LOOKUPS and value:
        is_ref = spec.form == "related"
        key = value.id * len(_RELATED) + _RELATED.index(value.kind) if is_ref else value
        return next((each.label for each in options(store, spec.form) if each.key == key), "")
    if spec.form in ("money", "count"):
        return "" if value is None else str(value)
    if spec.form == "check":
        return ON if value else ""
    return shown(store, spec, value) or NONE * (spec.form == "choice")


def parsed(store: Store, spec: Spec, text: str) -> Any:
    """The value that a control's text stands for. Raises `Invalid`."""
    form = spec.form
    text = text.strip() if form == "long" else " ".join(text.split())
    if form == "check":
        return bool(text)
    if not text or (form == "choice" and text == NONE):
        if spec.is_required:
            raise Invalid(f"{spec.label} is required.")
        return None if form in ("money", "count", "date") else 0 if form in LOOKUPS else ""
    if form in LOOKUPS:
        if not (option := named(options(store, form), text)):
            noun = {"owner": "colleague", "related": "record"}.get(form, form)
            is_near = matching(options(store, form), text)
            raise Invalid("Pick a match from the list." if is_near else f"No {noun} has this name.")
        key, at = divmod(option.key, len(_RELATED))
        return Ref(_RELATED[at], key) if form == "related" else option.key
    if form == "date":
        is_month_first = formats(store).date_style == "month first"
        if not (day := read_date(text, store.now.date(), is_month_first)):
            raise Invalid(f"Enter a date such as {formats(store).date(store.now)}.")
        return day
    if form in ("money", "count"):
        if not (number := _WHOLE.fullmatch(text)):
            raise Invalid("Enter a whole number, such as 1200.")
        return int(number[1].replace(",", ""))
    if len(text) > (most := _MOST_CHARACTERS.get(form, 80)):
        raise Invalid(f"Use at most {most:,} characters.")
    if form in _PATTERNS and not re.fullmatch(_PATTERNS[form][0], text := text.lower()):
        raise Invalid(_PATTERNS[form][1])
    return text


def conflicts(store: Store, record: Record, changed: Mapping[str, object]) -> dict[str, str]:
    """What is wrong with a record as a whole once some fields have changed, by field."""
    kind, wrong = type(record), {}
    for name, spec in MODULES[kind].specs.items():
        value = getattr(record, name)
        if spec.is_required and not value and name in changed:
            wrong[name] = f"{spec.label} is required."
        elif value and name in changed and not _is_offered(store, spec, value):
            wrong[name] = f"That {spec.label.lower()} does not exist."
    unique = {Contact: "address", Company: "name"}.get(kind, "")
    if unique in changed and (wanted := folded(getattr(record, unique))):
        others = (each for each in store[kind] if each.id != record.id)
        if twin := next((o for o in others if folded(getattr(o, unique)) == wanted), None):
            wrong[unique] = f"{twin.name} already " + ("has it." if kind is Contact else "exists.")
    if kind is Deal and record.stage == LOST and not record.reason:
        wrong["reason"] = "Say why the deal was lost."
    if kind is Deal and record.stage != LOST and changed.get("reason"):
        wrong["reason"] = "Only a lost deal has a loss reason."
    if kind is Activity and record.type != "Task" and changed.get("is_done"):
        wrong["is_done"] = "Only a task can be done."
    return wrong


def _is_offered(store: Store, spec: Spec, value: Any) -> bool:
    if spec.form in LOOKUPS:
        return bool((ref := target(spec, value)) and ref.found(store))
    return not spec.options or set(value if spec.form == "tags" else [value]) <= {*spec.options}
