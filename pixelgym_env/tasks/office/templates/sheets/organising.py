"""Templates about whole sheets and new workbooks."""

from dataclasses import replace

from pixelgym_env.formulas.workbook import Block
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.sheets.book import Book, Sheet
from pixelgym_env.tasks.office.apps.sheets.book_commands import (
    AddSheet,
    DeleteSheet,
    DuplicateSheet,
    MoveSheet,
    NewBook,
    RenameSheet,
)
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Clear, Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Cells, Tab
from pixelgym_env.tasks.office.drive import DOCUMENTS, File, path_text
from pixelgym_env.tasks.office.expectations import Added
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, listed, pasting, seeing


def _weeks(s: Setting, count: int) -> list[Sheet]:
    """Small sheets of one form, each named after a week."""
    first, head = s.dice.between(2, 44), [s.headings["group"], "Target", "Actual"]

    def figures() -> list[list[str]]:
        return [
            [group, str(s.dice.between(20, 400)), str(s.dice.between(20, 400))]
            for group in s.groups
        ]

    return [s.table(f"Week {first + at}", [head, *figures()]) for at in range(count)]


@template("sheets", "typing", impossible=True)
def rename_sheet(case: Case) -> Job:
    """Rename a sheet, and perhaps move it to one end."""
    s = Setting(case)
    weeks = _weeks(s, case.level(3, 4, 6))
    at, new = (
        case.dice.below(len(weeks) - 1),
        f"{content.project(case.dice)} {case.dice.choice(('launch', 'peak', 'audit'))}",
    )
    old, end = weeks[at].name, case.level("", "first", "last")
    expected = s.plant(*(each for each in weeks if each.name != old or not case.is_impossible))
    also = f" Make it the {end} sheet too." * bool(end)
    asked = case.say(
        f'In {s.where}, rename the sheet "{old}" to "{new}".{also}',
        f'The "{old}" tab of {s.where} should be called "{new}".{also}',
        f'Please give the name "{new}" to the sheet that is now "{old}" in {s.where}.{also}',
    )
    if case.is_impossible:
        return s.job(asked, [seeing(Tab(s.file.id, weeks[-1].name), weeks[-1].name)])
    names = [name for name in s.book.names if name != old]
    names.insert(to := {"": at + 1, "first": 0, "last": len(names)}[end], new)
    expected.sheets({name: old if name == new else name for name in names})
    tab, renamed = Tab(s.file.id, old), Tab(s.file.id, new)
    goals: list[Goal] = [RenameSheet(tab, new), *[MoveSheet(renamed, to)] * bool(end)]
    other_way: list[Goal] = [MoveSheet(tab, to), RenameSheet(tab, new)] if end else []
    return s.job(
        asked, goals, expected, [RenameSheet(Tab(s.file.id, weeks[-1].name), new)], other_way
    )


@template("sheets", "several", held_out=True)
def start_next_week(case: Case) -> Job:
    """Duplicate a sheet as the last, rename the copy, and clear its figures."""
    s = Setting(case)
    *weeks, coming = _weeks(s, case.level(3, 4, 5))
    expected, model = (
        s.plant(*weeks),
        weeks[case.level(-1, -1, case.dice.below(len(weeks) - 1))].name,
    )
    also = ' In the copy, clear the numbers under "Actual".' * (case.difficulty > 1)
    asked = case.say(
        f'In {s.where}, duplicate the sheet "{model}", name the copy "{coming.name}", and have it '
        f"as the last sheet.{also}",
        f'{s.where} needs a last sheet called "{coming.name}". Start it as a copy of '
        f'"{model}".{also}',
        f'Make a copy of the "{model}" tab in {s.where}. It goes at the end, under the name '
        f'"{coming.name}".{also}',
    )
    tab, rows = Tab(s.file.id, coming.name), range(1, len(s.groups) + 1)
    expected.sheets({name: name for name in s.book.names} | {coming.name: model})
    goals: list[Goal] = [
        DuplicateSheet(Tab(s.file.id, model)),
        RenameSheet(Tab(s.file.id, f"{model} (2)"), coming.name),
    ]
    goals += [MoveSheet(tab, len(weeks) + 1)] * (case.difficulty == 3)
    if also:
        goals.append(Clear(Cells(tab, Block(1, 2, rows[-1], 2))))
        expected.cells(coming.name, {(row, 2): "" for row in rows})
    return s.job(asked, goals, expected, goals[:-1])


@template("sheets", "description")
def delete_unused_sheets(case: Case) -> Job:
    """Look through a workbook's sheets, and delete those that have no figures in a column."""
    s = Setting(case)
    weeks = _weeks(s, case.level(5, 6, 6))
    order = case.dice.sample(range(len(weeks)))
    unused, nearly = sorted(order[: case.level(2, 2, 3)]), order[-1]
    for at in unused + [nearly] * (case.difficulty > 1):
        spared = case.dice.between(2, len(s.groups)) if at == nearly else 0
        weeks[at] = weeks[at].written(
            {(r, 2): "" for r in range(1, len(s.groups) + 1) if r != spared}
        )
    expected, tabs = s.plant(*weeks), [Tab(s.file.id, week.name) for week in weeks]
    asked = case.say(
        f'In {s.where}, delete every weekly sheet that has no number at all under "Actual".',
        f'Some "Week" tabs of {s.where} were never filled in: their "Actual" column is empty. '
        f"Delete just those tabs.",
        f'Keep a weekly sheet in {s.where} only if it has at least one "Actual" figure, and remove '
        f"the others.",
    )
    gone = [weeks[at].name for at in unused]
    expected.sheets({name: name for name in s.book.names if name not in gone})
    looks, deletes = (
        [seeing(Cell(tab, 0, 2), "Actual") for tab in tabs],
        [DeleteSheet(tabs[at]) for at in unused],
    )
    return s.job(
        asked, [*looks, *deletes], expected, [*deletes, DeleteSheet(tabs[nearly])], deletes[::-1]
    )


@template("sheets", "description", "filter", "clipboard", "several")
def extract_to_sheet(case: Case) -> Job:
    """Copy the headings and the records of a description to a new sheet."""
    s, name = (
        Setting(case, "total"),
        case.dice.choice(("Extract", "Shortlist", "To review", "Handover")),
    )
    texts, rows = s.gather(
        case.level(4, 7, 9),
        *case.level(("name",), ("group", "status"), ("name", "status", "group")),
    )
    expected, filters, which = s.plant(), s.filters(texts), f"{s.noun}s {s.whose(texts)}"
    asked = case.say(
        f'In {s.where}, add a second sheet named "{name}". Copy to it, from A1 on, the header row '
        f"and the {which}, in their present order.",
        f'I need the {which} on a sheet of their own in {s.where}. Call it "{name}", put it last, '
        f"and copy them there in order, under the same headings in row 1.",
        f'Give {s.where} a new last sheet, "{name}", that starts at A1 with the headings and then '
        f"holds copies of just the {which}, in the same order.",
    )
    expected.sheets({s.title: s.title, name: None})
    for to, record in enumerate([s.headings, *(s.records[row] for row in rows)]):
        expected.cells(name, {(to, at): record[role] for at, role in enumerate(s.headings)})
    source = Cells(s.tab, Block(0, 0, rows[-1], len(s.headings) - 1), filters)

    target = Cells(Tab(s.file.id, name), Block(0, 0, 0, 0))
    made: list[Goal] = [AddSheet(s.file.id), RenameSheet(Tab(s.file.id, "Sheet2"), name)]
    goals = [*made, s.see_filtered(filters, len(rows)), pasting(source, target)]
    return s.job(
        asked,
        goals,
        expected,
        [*made, pasting(source._replace(block=source.block._replace(top=1)), target)],
    )


@template("files", "typing", "several")
def new_workbook(case: Case) -> Job:
    """Create a workbook in a folder, and type a small table into it."""
    s = Setting(case)
    s.plant(s.rates_sheet())
    folder, files = case.level(DOCUMENTS, s.file.parent, s.file.parent), s.store[File]
    name, head = f"{content.project(case.dice)} headcount plan.xlsx", ["Team", "People"]
    teams = content.distinct(case.dice, content.department, case.level(1, 2, 3))
    table = [head, *([team, str(case.dice.between(2, 48))] for team in teams)]
    lines = listed([f'"{team}" with {people}' for team, people in table[1:]])
    body = f'Put "Team" in A1 and "People" in B1. Under them, with a row to a team, enter {lines}.'
    place = path_text(files, folder)
    asked = case.say(
        f'Create a workbook named "{name}" in {place}. {body}',
        f'Please start a new spreadsheet, "{name}", in the folder {place}. {body}',
        f'We need a fresh workbook in {place}, called "{name}". {body}',
    )
    cells = {(row, at): text for row, line in enumerate(table) for at, text in enumerate(line)}
    expected = Added(
        File, parent=folder, name=name, content=Expected(Book()).cells("Sheet1", cells).such()
    )
    tab = Tab(files.new_id(), "Sheet1")
    goals = [
        NewBook(folder, name),
        *(Enter(Cell(tab, *place), text) for place, text in cells.items()),
    ]
    job = s.job(asked, goals, expected, goals[:-1])
    return replace(job, routes={}) if case.dice.chance(0.5) else job


TEMPLATES = (rename_sheet, start_next_week, delete_unused_sheets, extract_to_sheet, new_workbook)
