"""A new computer's settings, programs, networks, devices, printers and accounts."""

from collections.abc import Iterator
from datetime import date, timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.settings import list_pages, option_pages
from pixelgym_env.tasks.office.apps.settings.catalog import GENERAL
from pixelgym_env.tasks.office.apps.settings.records import (
    ROLES,
    SORTS,
    Device,
    FileType,
    Network,
    Option,
    Printer,
    PrintJob,
    Program,
    UserAccount,
    Vpn,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import COLLEAGUES, ME, Person
from pixelgym_env.tasks.office.store import Seeder, Store

_OPTIONS = [(each, each.values) for each in GENERAL if each.kind is Option]
_FIRMS = "Labs", "Software", "Systems", "Works", "Digital", "Apps"
_FILE_TYPES = {
    "Archives": {"zip": "Compressed folder", "tar": "Tape archive", "7z": "Compressed archive"},
    "Browser": {"html": "Web page", "xml": "Structured data", "url": "Web link"},
    "Documents": {"docx": "Document", "txt": "Plain text", "md": "Marked-up text"},
    "Media": {"mp3": "Audio", "mp4": "Video", "wav": "Sound recording"},
    "Pictures": {"png": "Picture", "jpg": "Photograph", "svg": "Drawing"},
    "Reader": {"pdf": "Portable document", "pptx": "Presentation", "epub": "Electronic book"},
    "Tables": {"xlsx": "Workbook", "csv": "Comma-separated table", "tsv": "Tab-separated table"},
}
_NETWORKS = "Staff", "Guest", "Office", "Visitors", "5G", "Lab", "Cafe", "Events", "Depot"
_PRINTERS = "Laser", "Inkjet", "Copier", "Colour", "Mono"


def days_ago(store: Store, dice: Dice, least: int, most: int) -> date:
    return store.now.date() - timedelta(dice.between(least, most))


def code(dice: Dice, length: int) -> str:
    """Capitals and digits, without those that are mistaken for each other."""
    return "".join([dice.choice("ACDEFHJKMNPRTUVWXY34679") for _ in range(length)])


def ip_address(dice: Dice) -> str:
    return f"10.{dice.below(60)}.{dice.below(250)}.{dice.between(2, 250)}"


def password(dice: Dice) -> str:
    """In lower case, so that no letter can be mistaken for another."""
    return f"{content.project(dice)}-{dice.between(2000, 9999)}-{content.tag(dice)}".lower()


def user_name(dice: Dice, first: str, last: str) -> str:
    return f"{content.slug(first)[0]}{content.slug(last)[:7]}{dice.between(20, 99)}"


def _options(store: Store, dice: Dice) -> Iterator[Option]:
    o, capacity = option_pages, dice.choice((256, 512, 1024))
    own: dict[int, int | str] = {
        o.COMPUTER.key: f"{content.project(dice).lower()}-{dice.between(10, 99)}",
        o.PROXY_SERVER.key: ip_address(dice),
        o.PROXY_PORT.key: dice.choice(("8080", "3128", "8888")),
        o.SERIAL.key: f"{code(dice, 4)}-{code(dice, 6)}",
        o.ASSET.key: f"AT-{dice.between(10_000, 99_999)}",
        o.MODEL.key: f"{content.project(dice)} {dice.between(13, 16)} {dice.choice('GSTX')}",
        o.MEMORY.key: dice.choice((8, 16, 24, 32, 64)),
        o.BUILD.key: f"{dice.between(11, 19)}.{dice.below(10)}.{dice.between(1000, 9999)}",
        o.CAPACITY.key: capacity,
        o.OTHER_FILES.key: dice.between(30, capacity // 2),
    }
    for each, values in _OPTIONS:
        value = own.get(each.key) or (each.default if dice.chance(0.4) else dice.choice(values))
        yield Option(each.key, each.label, value)


def _programs(store: Store, dice: Dice) -> Iterator[Program]:
    """Each role has at least three programs. No two have the same first word or the same size."""
    count, roles, chance = dice.between(34, 46), [*ROLES], dice.chance
    words = content.distinct(dice, content.project, count + 7)
    publishers = [f"{word} {dice.choice(_FIRMS)}" for word in words[count:]]
    for at, word in enumerate(words[:count]):
        role, age = roles[at % len(roles)] if at < 27 else dice.choice(roles), dice.between(20, 900)
        yield Program(
            *(at + 1, f"{word} {dice.choice(ROLES[role][2])}", role, dice.choice(publishers)),
            f"{dice.between(1, 24)}.{dice.below(10)}.{dice.between(10, 480)}",
            int(dice.random() ** 2 * 60) * 50 + 20 + at,
            *(days_ago(store, dice, age, age), days_ago(store, dice, 0, min(age, 240))),
            *(chance(0.65), chance(0.7), chance(0.5)),
            dice.choice(("Low", "Normal", "Normal", "High")),
            *(chance(0.35), chance(0.35), chance(0.35), chance(0.35), chance(0.3)),
        )


def _file_types(store: Store, dice: Dice) -> Iterator[FileType]:
    key = 0
    for role, types in _FILE_TYPES.items():
        able = [each.name for each in store[Program] if each.role == role]
        for extension, description in types.items():
            yield FileType(key := key + 1, f".{extension}", description, role, dice.choice(able))


def _networks(store: Store, dice: Dice) -> Iterator[Network]:
    """The first is the one that is connected."""
    for key, word in enumerate(content.distinct(dice, content.project, dice.between(14, 22)), 1):
        name = f"{word}{dice.choice('- _')}{dice.choice(_NETWORKS)}"
        band, secret = dice.choice(("2.4 GHz", "5 GHz")), password(dice) * dice.chance(0.8)
        yield Network(
            key, name, dice.between(12, 99), band, secret, key == 1 or dice.chance(0.2), key == 1
        )


def _vpns(store: Store, dice: Dice) -> Iterator[Vpn]:
    me, protocols = store[Person][ME], list_pages.PROTOCOL.values
    user = user_name(dice, me.first, me.last)
    for key, city in enumerate(content.distinct(dice, content.city, dice.between(4, 9)), 1):
        server = f"vpn{dice.between(2, 9)}.{content.project(dice).lower()}.example"
        port, name = str(dice.between(1100, 9900)), f"{city} {dice.choice(('office', 'depot'))}"
        yield Vpn(key, name, server, port, dice.choice(protocols), user, dice.chance(0.4))


def _devices(store: Store, dice: Dice) -> Iterator[Device]:
    sorts = [*SORTS]
    for key, word in enumerate(content.distinct(dice, content.project, dice.between(20, 28)), 1):
        name, is_paired = f"{word} {dice.choice('GMSXZ')}{dice.between(2, 95)}", key % 2 == 0
        address = ":".join([f"{dice.below(256):02X}" for _ in range(4)])
        yield Device(
            *(key, name, dice.choice(sorts), address, dice.between(5, 100)),
            *(days_ago(store, dice, 0, 200), is_paired, is_paired and dice.chance(0.3)),
        )


def _printers(store: Store, dice: Dice) -> Iterator[Printer]:
    """The first is the default."""
    count = dice.between(9, 15)
    rooms = content.distinct(dice, content.room, count)
    for key, word in enumerate(content.distinct(dice, content.project, count), 1):
        yield Printer(
            *(key, f"{word} {dice.choice(_PRINTERS)}", ip_address(dice), rooms[key - 1]),
            *(dice.between(3, 100), dice.between(800, 98_000), key == 1),
            *(dice.choice(each.values) for each in list_pages.PRINTING),
        )


def _print_jobs(store: Store, dice: Dice) -> Iterator[PrintJob]:
    owners = [store[Person][key].name for key in dice.sample(COLLEAGUES, 6)]
    printers = [each.name for each in dice.sample([*store[Printer]], 4)]
    for key, topic in enumerate(content.distinct(dice, content.topic, dice.between(26, 40)), 1):
        name = f"{topic.capitalize()}.{dice.choice(('pdf', 'docx', 'xlsx'))}"
        yield PrintJob(key, name, dice.choice(owners), dice.choice(printers), dice.between(1, 64))


def _accounts(store: Store, dice: Dice) -> Iterator[UserAccount]:
    """The user's own account has the user's id."""
    for key in (ME, *dice.sample(COLLEAGUES, dice.between(12, 17))):
        person = store[Person][key]
        user = user_name(dice, *person.address.partition("@")[0].split(".", 1))
        role = dice.choice(("Standard", *list_pages.ROLE.values)) if key != ME else "Administrator"
        last = days_ago(store, dice, 0, 120 * (key != ME))
        yield UserAccount(key, person.name, user, role, dice.chance(0.3), last)


SEEDERS: dict[type, Seeder] = {
    Option: _options,
    Program: _programs,
    FileType: _file_types,
    Network: _networks,
    Vpn: _vpns,
    Device: _devices,
    Printer: _printers,
    PrintJob: _print_jobs,
    UserAccount: _accounts,
}
