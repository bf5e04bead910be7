"""Changing settings, and adding and removing the records of lists."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.settings import list_pages
from pixelgym_env.tasks.office.apps.settings.catalog import GENERAL, TOPICS
from pixelgym_env.tasks.office.apps.settings.records import (
    Device,
    FileType,
    Network,
    Option,
    Printer,
    Program,
    UserAccount,
)
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.preferences import preferences
from pixelgym_env.tasks.office.store import Record, Store, Table

_OWN_TYPE = "You cannot change the type of your own account."
ASK = "Ask every time"
"""What opens a type of file that has no program."""


@dataclass(frozen=True)
class SettingsCommand(Command):
    app: ClassVar[str] = "settings"


def _names_by_role(programs: Table[Program]) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for each in sorted(programs, key=lambda each: each.name):
        names.setdefault(each.role, []).append(each.name)
    return names


def choices(store: Store, setting: Setting, record: Record) -> Mapping[str, Any]:
    if setting.kind is not FileType:
        return setting.choices
    able = store[Program].query(_names_by_role, "name role").get(record.role, ())
    return {each: each for each in (*able, ASK)}


def is_locked(store: Store, setting: Setting, key: int) -> bool:
    """Whether a setting is greyed out: its switch is off, or it is the user's own account type."""
    if setting.needs:
        return not setting.needs.read(store, key)
    return key == ME and setting == list_pages.ROLE


def _found(store: Store, kind: Any, key: int) -> Record:
    if (record := store[kind].get(key)) is None:
        raise Refused("That is no longer on this computer.")
    return record


def _check(store: Store, setting: Setting, record: Record, value: Any) -> None:
    if not setting.shape:
        if value not in ([*choices(store, setting, record).values()] or setting.values):
            raise Refused(f"{setting.label} cannot be {value}.")
    elif not re.fullmatch(setting.shape.pattern, value, re.ASCII):
        raise Refused(f"{setting.label} is not valid. {setting.shape.advice}")
    elif setting.attribute == ("user" if setting.kind is UserAccount else "name"):
        others = (each for each in store[setting.kind] if not record or each.id != record.id)
        if any(getattr(each, setting.attribute).casefold() == value.casefold() for each in others):
            raise Refused(f'"{value}" is taken. Choose another {setting.label.lower()}.')


def _only(store: Store, kind: Any, key: int, field: str) -> Store:
    """Set a mark on one record, and take it from any other."""
    marked = [each.id for each in store[kind] if getattr(each, field)]
    return store.update(kind, marked, **{field: False}).update(kind, [key], **{field: True})


@dataclass(frozen=True)
class Set(SettingsCommand):
    setting: Setting
    value: Any
    key: int = 0
    """The record, for a setting that each record of a list has."""

    def apply(self, store: Store) -> Store:
        setting, key = self.setting, self.setting.key or self.key
        record = _found(store, setting.kind, key)
        if is_locked(store, setting, key):
            needs = setting.needs
            raise Refused(f"Turn on {needs.label} first." if needs else _OWN_TYPE)
        _check(store, setting, record, self.value)
        return store.update(setting.kind, [key], **{setting.attribute: self.value})


@dataclass(frozen=True)
class ResetPage(SettingsCommand):
    page: str

    def apply(self, store: Store) -> Store:
        listed = [each for each in TOPICS[self.page].settings if each.default is not None]
        return store.put(*(Option(each.key, each.label, each.default) for each in listed))


@dataclass(frozen=True)
class Add(SettingsCommand):
    page: str
    values: tuple[Any, ...]
    """In the order of the list's form."""

    def apply(self, store: Store) -> Store:
        listing = TOPICS[self.page].listing
        assert listing
        fields = {}
        for setting, value in zip(listing.form, self.values, strict=True):
            _check(store, setting, None, value)
            fields[setting.attribute] = value
        return store.put(listing.kind(store[listing.kind].new_id(), **fields))


@dataclass(frozen=True)
class Remove(SettingsCommand):
    """The types of file that an uninstalled program opened are left with no program."""

    kind: Any
    keys: tuple[int, ...]
    """In rising order."""

    def apply(self, store: Store) -> Store:
        names = {_found(store, self.kind, key).name for key in self.keys}
        if self.kind is UserAccount and ME in self.keys:
            raise Refused("You cannot remove the account that you are signed in to.")
        if self.kind is Program:
            orphans = [each.id for each in store[FileType] if each.program in names]
            store = store.update(FileType, orphans, program=ASK)
        return store.remove(self.kind, self.keys)


@dataclass(frozen=True)
class Join(SettingsCommand):
    """A saved or an open network needs no password."""

    key: int
    password: str = ""

    def apply(self, store: Store) -> Store:
        network = _found(store, Network, self.key)
        if list_pages.lacks_wifi(preferences(store)):
            raise Refused("Turn Wi-Fi on and Flight mode off first.")
        if not network.is_saved and self.password != network.password:
            raise Refused(f"That is not the password of {network.name}.")
        return _only(store.put(network._replace(is_saved=True)), Network, self.key, "is_connected")


@dataclass(frozen=True)
class Leave(SettingsCommand):
    key: int
    forgets: bool = False

    def apply(self, store: Store) -> Store:
        network = _found(store, Network, self.key)
        is_saved = network.is_saved and not self.forgets
        return store.put(network._replace(is_connected=False, is_saved=is_saved))


@dataclass(frozen=True)
class Pair(SettingsCommand):
    key: int

    def apply(self, store: Store) -> Store:
        device = _found(store, Device, self.key)
        if list_pages.lacks_bluetooth(preferences(store)):
            raise Refused("Turn Bluetooth on and Flight mode off first.")
        today = store.now.date()
        return store.put(device._replace(is_paired=True, is_connected=True, last_used=today))


@dataclass(frozen=True)
class MakeDefault(SettingsCommand):
    key: int

    def apply(self, store: Store) -> Store:
        return _only(store, Printer, _found(store, Printer, self.key).id, "is_default")


def stray(store: Store, dice: Dice) -> Command:
    switches = [s for s in GENERAL if s.kind is Option and s.control == "switch" and not s.needs]
    setting = dice.choice(switches)
    return Set(setting, not setting.read(store))
