"""The CRM's commands. Each works on every kind of record for which it makes sense."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.crm.records import (
    LINKS,
    LOST,
    TAGS,
    TEAM,
    Activity,
    Company,
    Deal,
    Filter,
    Ref,
    SavedView,
    linked,
)
from pixelgym_env.tasks.office.apps.crm.schema import MODULES
from pixelgym_env.tasks.office.apps.crm.values import conflicts
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.lookups import folded

MERGEABLE = (Contact, Company)


@dataclass(frozen=True)
class CrmCommand(Command):
    app = "crm"


def _existing(store: Store, kind: Any, keys: Iterable[int]) -> list[Record]:
    found = [store[kind].get(key) for key in keys]
    if not found or None in found:
        raise Refused("That record has been deleted. Choose another.")
    return found


def _checked(store: Store, record: Record, changed: dict[str, object]) -> Record:
    """The record without what its other fields rule out, or else a refusal."""
    if wrong := conflicts(store, record, changed):
        raise Refused(next(iter(wrong.values())))
    if type(record) is Deal and record.stage != LOST:
        return record._replace(reason="")
    if type(record) is Activity and record.type != "Task":
        return record._replace(is_done=False)
    return record


@dataclass(frozen=True)
class Create(CrmCommand):
    record: Record
    """Its id is 0."""

    def apply(self, store: Store) -> Store:
        record = _checked(store, self.record, self.record._asdict())
        return store.put(record._replace(id=store[type(record)].new_id(), created=store.now.date()))


@dataclass(frozen=True)
class Update(CrmCommand):
    """Give some records the same values. Make one with `Update.of`."""

    kind: Any
    keys: tuple[int, ...]
    values: tuple[tuple[str, Any], ...]

    @classmethod
    def of(cls, *records: Record, **values: object) -> "Update":
        keys = tuple(sorted(each.id for each in records))
        return cls(type(records[0]), keys, tuple(sorted(values.items())))

    def apply(self, store: Store) -> Store:
        values = dict(self.values)
        if len(self.keys) > 1 and (values.get("address") or "name" in values):
            raise Refused("Names and addresses are changed one record at a time.")
        records = _existing(store, self.kind, self.keys)
        return store.put(*(_checked(store, each._replace(**values), values) for each in records))


@dataclass(frozen=True)
class Transfer(CrmCommand):
    """Give companies to an owner, with all their contacts and their open deals."""

    keys: tuple[int, ...]
    owner: int

    def apply(self, store: Store) -> Store:
        moved = _existing(store, Company, self.keys)
        for firm in [Ref(Company, key) for key in self.keys]:
            moved += linked(store, firm, Contact)
            moved += [each for each in linked(store, firm, Deal) if each.is_open]
        values: dict[str, object] = {"owner": self.owner}
        return store.put(*(_checked(store, each._replace(**values), values) for each in moved))


@dataclass(frozen=True)
class Tag(CrmCommand):
    """Add a tag to contacts or take it off, and leave their other tags."""

    keys: tuple[int, ...]
    tag: str
    on: bool = True

    def apply(self, store: Store) -> Store:
        if self.tag not in TAGS:
            raise Refused(f'There is no tag "{self.tag}". Choose one from the list.')

        def tagged(contact: Contact) -> Contact:
            tags = [each for each in contact.tags if each != self.tag] + [self.tag] * self.on
            return contact._replace(tags=tuple(sorted(tags)))

        return store.put(*map(tagged, _existing(store, Contact, self.keys)))


@dataclass(frozen=True)
class Delete(CrmCommand):
    """A record's activities go with it. Contacts and deals stay, and lose their link to it."""

    kind: Any
    keys: tuple[int, ...]

    def apply(self, store: Store) -> Store:
        refs = [Ref.of(each) for each in _existing(store, self.kind, self.keys)]
        for kind, field in LINKS[self.kind]:
            keys = [each.id for ref in refs for each in linked(store, ref, kind)]
            is_lost = kind is Activity
            store = store.remove(kind, keys) if is_lost else store.update(kind, keys, **{field: 0})
        return store.remove(self.kind, self.keys)


def differences(first: Record, second: Record) -> list[str]:
    """The fields in which a merge has a choice. Tags are joined, and so need none."""
    names = MODULES[type(first)].specs
    return [n for n in names if n != "tags" and getattr(first, n) != getattr(second, n)]


@dataclass(frozen=True)
class Merge(CrmCommand):
    """Join two records in the one with the lower id, so that every route gives the same records.

    All that pointed to the other record then points to it.
    """

    kind: Any
    keys: tuple[int, ...]
    """In rising order."""
    taken: tuple[str, ...] = ()
    """The fields whose value comes from the second record, in the order of `differences`."""

    def apply(self, store: Store) -> Store:
        if self.kind not in MERGEABLE or len({*self.keys}) != 2:
            raise Refused("Select two contacts or two companies to merge.")
        kept, other = _existing(store, self.kind, self.keys)
        values = {name: getattr(other, name) for name in self.taken}
        values["created"] = min(kept.created, other.created)
        if self.kind is Contact:
            values["tags"] = tuple(sorted({*kept.tags, *other.tags}))
            values["person"] = kept.person or other.person
        for kind, field in LINKS[self.kind]:
            keys = [each.id for each in linked(store, Ref.of(other), kind)]
            store = store.update(
                kind, keys, **{field: Ref.of(kept) if kind is Activity else kept.id}
            )
        return store.put(kept._replace(**values)).remove(self.kind, [other.id])


@dataclass(frozen=True)
class SaveView(CrmCommand):
    """Save a list's filters under a name, or with a key, rename a view."""

    name: str
    kind: Any
    filters: tuple[Filter, ...]
    key: int = 0

    def fault(self, store: Store) -> str:
        others = (each for each in store[SavedView] if each.id != self.key)
        if not 0 < len(self.name) <= 40:
            return "Enter a name of at most 40 characters."
        if any(
            each.kind is self.kind and folded(each.name) == folded(self.name) for each in others
        ):
            return "Another view has this name."
        return "" if self.filters else "Filter the list first."

    def apply(self, store: Store) -> Store:
        if fault := self.fault(store):
            raise Refused(fault)
        key = self.key or store[SavedView].new_id()
        return store.put(SavedView(key, self.name, self.kind, self.filters))


@dataclass(frozen=True)
class DeleteView(CrmCommand):
    key: int

    def apply(self, store: Store) -> Store:
        return store.remove(
            SavedView, [each.id for each in _existing(store, SavedView, [self.key])]
        )


def stray(store: Store, dice: Dice) -> Command:
    record = dice.choice([*store[dice.choice((Contact, Company, Deal))]])
    return Update.of(record, owner=dice.choice(TEAM))
