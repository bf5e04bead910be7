"""Templates that need a document in Files, or a workbook in Sheets, as well."""

from collections.abc import Sequence

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.settings import seeding
from pixelgym_env.tasks.office.apps.settings.commands import Add, Set
from pixelgym_env.tasks.office.apps.settings.list_pages import PRINTED, PROTOCOL, VERSION, VPN_FORM
from pixelgym_env.tasks.office.apps.settings.records import (
    Option,
    Printer,
    Program,
    UserAccount,
    Vpn,
)
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Added
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.mail.planting import same_text
from pixelgym_env.tasks.office.templates.settings.computer import (
    ADJUSTABLE,
    Computer,
    by_name,
    page_title,
    removal,
)

_POLICIES = [each for each in ADJUSTABLE if each.kind is Option]


def _plant(c: Computer, name: str, body: str | Book) -> tuple[File, str]:
    """A file whose name starts with a new word, and how an instruction names it."""
    stage = Stage(c.so_far)
    file = stage.plant(folder := stage.folder(), f"{stage.word()} {name}", content=body)
    c.store = stage.store
    return file, f'"{file.name}" in {stage.path(folder)}'


def _book(c: Computer, title: str, rows: Sequence[Sequence[str]]) -> Book:
    header = Style(bold=True, fill=c.dice.choice(("", "grey", "blue", "green")))
    return Book((table_sheet(title, rows, header),))


@template("reading", "slider", "several")
def apply_policy(case: Case) -> Job:
    """Give settings the values that a document lays down for one department."""
    c, dice = Computer(case), case.dice
    teams = content.distinct(dice, content.department, case.difficulty)
    rules = [c.change(each) for each in c.spread(_POLICIES, case.level(2, 3, 4))]

    def line(rule: Set) -> str:
        return f"{page_title(rule.setting)} / {rule.setting.label}: {c.value_text(rule)}"

    lines = ["These values apply to every computer of the department that is named."]
    for team in dice.sample(teams):
        others = [Set(each.setting, c.other_value(each.setting)) for each in rules]
        lines += [
            f"For {team}:",
            *(f"- {line(r)}" for r in (rules if team == teams[0] else others)),
        ]
    file, where = _plant(c, "computer policy.pdf", "\n".join(lines))
    c.goals[:0] = [shown("view", file, text) for text in (f"For {teams[0]}:", *map(line, rules))]
    asked = case.say(
        f"Set this computer up as {where} requires for {teams[0]}.",
        f"I have moved to {teams[0]}. Read {where}, and apply that team's values in Settings.",
        f"Settings must match the rules for {teams[0]}, which are in the file {where}. See to it.",
    )
    return c.job(asked, c.slip())


@template("reading", "typing")
def add_vpn(case: Case) -> Job:
    """Add a VPN connection with the details that a document gives for one site."""
    c, dice = Computer(case), case.dice
    me, name = c.store[Person][ME], f"{c.new_word(Vpn)} link"
    user, domain = seeding.user_name(dice, me.first, me.last), content.project(dice).lower()
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(2, 4, 6))
    sites, lines = {}, [f"Sign in at every site with the user name {user}"]
    for city, number in zip(cities, dice.sample(range(20, 99), len(cities)), strict=True):
        server, port = f"gw{number}.{domain}.example", str(dice.between(1100, 9900))
        sites[city] = server, port, dice.choice(PROTOCOL.values)
    texts = {
        city: f"{city}: server {s}, port {p}, protocol {x}" for city, (s, p, x) in sites.items()
    }
    lines += [f"- {texts[city]}" for city in dice.sample(cities)]
    (server, port, protocol), facts = sites[cities[0]], [lines[0], texts[cities[0]]]
    if case.difficulty == 3:
        port = str(int(port) + dice.between(1, 90))
        lines.append(f"Correction: {cities[0]} now uses port {port}")
        facts.append(lines[-1])
    file, where = _plant(c, "remote access.pdf", "\n".join(lines))
    values = name, server, port, protocol, user, case.difficulty > 1 and dice.chance(0.5)
    c.goals += [*(shown("view", file, each) for each in facts), Add("vpns", values)]
    fields = dict(zip((each.attribute for each in VPN_FORM), values, strict=True))
    c.patterns.append(Added(Vpn, **fields | {"name": same_text(name), "server": same_text(server)}))
    more = " Have it send all traffic." * values[-1] + " Do not connect yet."
    asked = case.say(
        f'Add a VPN connection called "{name}" for the {cities[0]} site, as {where} describes it.',
        f"The file {where} explains how to reach our sites. Set up a VPN for {cities[0]} in "
        f'Settings, and name it "{name}".',
        f'I need a new VPN named "{name}", with what {where} gives for {cities[0]}.',
    )
    return c.job(asked + more, c.with_last(Add("vpns", (name, *sites[cities[1]], *values[4:]))))


@template("description", "many", held_out=True)
def remove_leavers(case: Case) -> Job:
    """Remove the accounts of the people who have left, as a workbook lists them."""
    c, dice = Computer(case), case.dice
    accounts = dice.sample([each for each in c.store[UserAccount] if each.id != ME])
    count, teams = (
        dice.between(*case.level((1, 2), (2, 4), (3, 4))),
        content.distinct(dice, content.department, 3),
    )
    gone, kept = accounts[:count], accounts[count : count + case.level(3, 6, 8)]
    rows = [[each.name, each.user, teams[0], "Left"] for each in gone]
    for at, each in enumerate(kept):
        is_elsewhere = case.difficulty == 3 and at % 3 == 0
        status = "Left" if is_elsewhere else dice.choice(("Active", "Active", "On leave"))
        rows.append([each.name, each.user, dice.choice(teams[is_elsewhere:]), status])
    for _ in range(case.level(0, 1, 2)):
        first, last = content.full_name(dice, True)
        if all(f"{first} {last}" != each.name for each in accounts):
            rows.append([f"{first} {last}", f"{content.slug(last)}7", teams[0], "Left"])
    rows = [["Name", "User name", "Department", "Status"], *dice.sample(rows)]
    file, where = _plant(c, "staff list.xlsx", _book(c, "Staff", rows))
    for at, row in enumerate(rows):
        if row[3] == "Left":
            c.goals += [
                See("sheets", Cell(Tab(file.id, "Staff"), at, n), row[n]) for n in (1, 2, 3)
            ]
    c.remove(gone)
    who = case.level("everyone", "everyone", f"everyone from {teams[0]}")
    asked = case.say(
        f'Remove from this computer the account of {who} whose status is "Left" in {where}.',
        f'The workbook {where} marks some people as "Left". In Settings, delete the account of '
        f"{who} who is marked so and has one.",
        f'Check {where}: {who} with the status "Left" must no longer have an account here.',
    )
    singly = c.with_last(*(removal([each]) for each in gone))
    return c.job(asked, c.with_last(removal([*gone, kept[0]])), other_way=singly)


@template("typing", "several")
def log_page_counts(case: Case) -> Job:
    """Fill the gaps in a workbook with the numbers of pages that printers have printed."""
    c, dice = Computer(case), case.dice
    printers = dice.sample([*c.store[Printer]], case.level(4, 7, 9))
    gaps, key = sorted(dice.sample(range(len(printers)), case.level(1, 2, 3))), case.difficulty == 3
    rows = [[("Printer", "Location")[key], "Last month", "Pages printed"]]
    for at, each in enumerate(printers):
        before = str(each.pages - dice.between(40, 700))
        rows.append([(each.name, each.location)[key], before, str(each.pages) * (at not in gaps)])
    file, where = _plant(c, "meter readings.xlsx", book := _book(c, "Readings", rows))
    tab = Tab(file.id, "Readings")
    c.goals += [See("sheets", Cell(tab, at + 1, 0), rows[at + 1][0]) for at in gaps]
    for at in gaps:
        c.see_value(PRINTED, printers[at].id)
    counts = {(at + 1, 2): str(printers[at].pages) for at in gaps}
    c.goals += [Enter(Cell(tab, *place), text) for place, text in counts.items()]
    c.expect(File, file.id, content=Expected(book).cells("Readings", counts).such())
    asked = case.say(
        f'Fill each empty cell under "Pages printed" in {where} with the figure that Settings '
        "shows for that printer.",
        f'The workbook {where} lacks some of its "Pages printed" readings. Look each up on the '
        "printer's page in Settings, and enter it.",
        f'Settings counts the pages that each printer has printed. Complete the column "Pages '
        f'printed" of {where} from there.',
    )
    last = gaps[-1] + 1
    return c.job(asked, c.with_last(Enter(Cell(tab, last, 2), rows[last][1])))


@template("question", "reading", "description")
def unsafe_programs(case: Case) -> Job:
    """Name the programs on a security notice that are installed, in a version that it warns of."""
    c, dice = Computer(case), case.dice
    programs, count = dice.sample([*c.store[Program]]), dice.between(2, 3)
    unsafe, safe = programs[:count], programs[count : count + case.level(0, 1, 3)]
    endings = [each.name.split()[-1] for each in programs]
    absent = content.distinct(dice, lambda _: c.new_word(Program), case.level(3, 3, 2))
    limits = {f"{word} {dice.choice(endings)}": dice.between(3, 24) for word in absent}
    for each in unsafe + safe:
        major = dice.between(4, 20)
        c.put(each._replace(version=f"{major}.{each.version.partition('.')[2]}"))
        limits[each.name] = major + (dice.between(1, 3) if each in unsafe else -dice.below(3))
    older = ", in versions below {}.0" * (case.difficulty > 1)
    lines = [name + older.format(limits[name]) for name in dice.sample([*limits])]
    text = "\n".join(["Flaws have been found in these programs:", *(f"- {n}" for n in lines)])
    file, where = _plant(c, "security notice.pdf", text)
    c.goals += [shown("view", file, each) for each in lines]
    for word in absent:
        c.see_list("programs", word)
    for each in by_name(unsafe + safe):
        c.see_row("programs", each)
        if case.difficulty > 1:
            c.see_value(VERSION, each.id)
    which = case.level("", *[" in an affected version"] * 2)
    asked = case.say(
        f"Which of the programs that {where} warns of are installed on this computer{which}?",
        f"Read the notice {where}, and compare it with Settings. Which of its programs do I "
        f"have{which}?",
        f"IT has listed flawed programs in {where}. Name those that are on this computer{which}.",
    )
    return c.job(asked, answer=Names([each.name for each in unsafe], "the programs' full names"))


TEMPLATES = (apply_policy, add_vpn, remove_leavers, log_page_counts, unsafe_programs)
