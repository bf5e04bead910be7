"""Templates that sort, clean and cut down a table."""

from pixelgym_env.formulas.workbook import Block
from pixelgym_env.tasks.office.apps.sheets.cell_commands import (
    Enter,
    Replace,
    Search,
)
from pixelgym_env.tasks.office.apps.sheets.expected import Typed
from pixelgym_env.tasks.office.apps.sheets.kinds import person
from pixelgym_env.tasks.office.apps.sheets.table_commands import DeleteLines, RemoveDuplicates, Sort
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, listed, pasting


def _records(s: Setting) -> Block:
    return Block(1, 0, s.last, len(s.headings) - 1)


@template("sort")
def sort_table(case: Case) -> Job:
    """Sort a table by one, two or three columns."""
    s = Setting(case)
    roles = [*case.dice.sample(("group", "status", "name"), case.level(0, 1, 2)), "price"]
    keys, expected, order = (
        [(role, case.dice.chance(0.5)) for role in roles],
        s.plant(),
        list(s.records),
    )
    order.sort(key=lambda row: s.number(row, "price"), reverse=keys[-1][1])
    for role, is_descending in keys[-2::-1]:
        texts = {row: s.records[row][role].casefold() for row in order}
        order.sort(key=texts.__getitem__, reverse=is_descending)
    words = {"price": ("lowest first", "highest first")}
    by = ", then by ".join(
        f"{s.heading(r)} ({words.get(r, ('A to Z', 'Z to A'))[down]})" for r, down in keys
    )
    asked = case.say(
        f"Sort the {s.noun}s in {s.where} by {by}.",
        f"I need the table in {s.where} ordered by {by}. Keep the headings on top.",
        f"Rearrange the rows of {s.where} so that they run by {by}.",
    )
    columns = tuple((s.column(role), is_descending) for role, is_descending in keys)
    miss = Sort(s.tab, _records(s), (*columns[:-1], (columns[-1][0], not columns[-1][1])))
    in_turn = [Sort(s.tab, _records(s), (key,)) for key in reversed(columns)]
    goals: list[Goal] = [s.see_heading("price"), Sort(s.tab, _records(s), columns)]
    return s.job(asked, goals, expected.rows(s.title, [0, *order]), [miss], in_turn)


@template("description", "many", "filter")
def delete_matching(case: Case) -> Job:
    """Delete every row that fits a description."""
    s = Setting(case)
    texts, rows = s.gather(
        case.level(3, 5, 7),
        *case.level(("name",), ("group", "status"), ("name", "status", "group")),
    )
    expected, filters, which = s.plant(), s.filters(texts), f"{s.noun} {s.whose(texts)}"
    asked = case.say(
        f"In {s.where}, delete the row of every {which}.",
        f"Remove from {s.where} each {which}. Leave no empty rows, and keep the rest in order.",
        f"We no longer track any {which}. Delete those rows in {s.where}.",
    )
    goals: list[Goal] = [
        s.see_filtered(filters, len(rows)),
        DeleteLines(s.down(0, rows, filters).whole("rows"), "rows"),
    ]
    singly = [DeleteLines(s.across(row).whole("rows"), "rows") for row in reversed(rows)]
    expected.rows(s.title, [row for row in range(s.last + 1) if row not in rows])
    return s.job(asked, goals, expected, singly[:-1], singly)


@template("many", "replace")
def replace_name(case: Case) -> Job:
    """Replace a name wherever it stands, and spare a longer name that starts with it."""
    s = Setting(case)
    texts, rows = s.gather(case.level(4, 7, 11), "name")
    old = texts["name"]
    new = next(
        name
        for name in iter(lambda: s.kind.name(case.dice), "")
        if all(name not in n and n not in name for n in s.names)
    )
    alike = old + (
        case.dice.choice((" Jr", "-Hale", "-Moss")) if s.kind.name is person else " Overseas"
    )
    others = [row for row in s.records if row not in rows]
    for row in case.dice.sample(others, case.level(0, 2, 3)):
        s.records[row]["name"] = alike
    contacts = [
        [s.headings["name"], "Extension"],
        *([n, str(case.dice.between(200, 899))] for n in s.names),
    ]
    has_list, what = case.difficulty == 3, s.headings["name"].lower()
    expected, scope = (
        s.plant(*[s.table("Contacts", contacts)] * has_list),
        "on every sheet" if has_list else "everywhere",
    )
    asked = case.say(
        f'The {what} "{old}" is now called "{new}". Change the name {scope} in {s.where}, and '
        f"leave other {what}s alone.",
        f'In {s.where}, replace the {what} "{old}" with "{new}" {scope}. Only that exact name '
        f"should change.",
        f'The {what} "{old}" in {s.where} is out of date. Make exactly that name "{new}" {scope}.',
    )
    expected.cells(s.title, {(row, s.column("name")): new for row in rows})
    if has_list:
        expected.cells("Contacts", {(s.names.index(old) + 1, 0): new})
    goal = Replace(
        s.tab, Search(old, is_whole_cell=case.difficulty > 1, in_all_sheets=has_list), new
    )
    miss = (
        Replace(s.tab, Search(old), new)
        if case.difficulty > 1
        else Enter(s.cell(rows[0], "name"), new)
    )
    return s.job(asked, [s.see(rows[0], "name"), goal], expected, [miss])


@template("description", "many")
def remove_duplicates(case: Case) -> Job:
    """Delete the rows that repeat an earlier record in one, two or three columns."""
    s = Setting(case)
    s.shuffle_columns()
    roles = case.level(("key",), ("key", "name"), ("key", "group", "name"))
    rows = s.some_rows(2 * case.level(3, 6, 9) + 2)
    firsts, repeats = rows[: len(rows) // 2], rows[len(rows) // 2 :]
    for first, repeat in zip(firsts, repeats, strict=True):
        s.records[repeat] |= {role: s.records[first][role] for role in roles}
    if case.difficulty > 1:
        spared = s.records[repeats.pop()]
        spared["name"] = next(name for name in s.names if name != spared["name"])
    same = listed([s.heading(role) for role in roles])
    asked = case.say(
        f"Remove the duplicates in {s.where}: rows that match an earlier row in {same}. Keep the "
        f"first of each.",
        f"Some {s.noun}s were entered twice in {s.where}. Where two rows agree in {same}, delete "
        f"the later one.",
        f"Tidy {s.where} so that no two rows are the same in {same}. The upper row stays, and no "
        f"gaps are left.",
    )
    expected = s.plant().rows(s.title, [row for row in range(s.last + 1) if row not in repeats])
    goal = RemoveDuplicates(s.tab, _records(s), tuple(sorted(map(s.column, roles))))
    miss = RemoveDuplicates(
        s.tab, _records(s), (s.column("key" if case.difficulty > 1 else "name"),)
    )
    return s.job(asked, [s.see_heading("key"), goal], expected, [miss])


@template("columns")
def delete_columns(case: Case) -> Job:
    """Delete columns that are named by their headings."""
    roles = case.dice.sample(("detail", "date", "status", "name", "group"), case.level(1, 2, 3))
    s = Setting(case)
    which = listed([s.heading(role) for role in roles]) + " column" + "s" * (len(roles) > 1)
    expected = s.plant()
    asked = case.say(
        f"Delete the {which} from {s.where}.",
        f"We are sharing {s.where} outside the team. Remove the {which} first, without leaving a "
        f"gap.",
        f"Nobody uses the {which} in {s.where}. Please take out the cells and the heading, and "
        f"close up the rest.",
    )
    columns = sorted(map(s.column, roles), reverse=True)
    goals: list[Goal] = [
        DeleteLines(s.down(column).whole("columns"), "columns") for column in columns
    ]
    expected.columns(s.title, [at for at in range(len(s.headings)) if at not in columns])
    miss = [*goals[:-1], DeleteLines(s.down(columns[-1] - 1).whole("columns"), "columns")]
    return s.job(asked, [*map(s.see_heading, roles), *goals], expected, miss)


@template("clipboard", "several", held_out=True)
def keep_values_only(case: Case) -> Job:
    """Turn a column's formulas into their values, and then delete the columns that they read."""
    s = Setting(case)
    roles, total = case.level((), ("price",), ("price", "count")), s.column("total")
    expected, heading = s.plant(), s.heading("total")
    then = (
        f" Then delete the {listed([s.heading(r) for r in roles])} column{'s' * (len(roles) > 1)}."
        if roles
        else ""
    )
    asked = case.say(
        f"In {s.where}, replace the formulas under {heading} with the values that they show.{then}",
        f"The {heading} figures in {s.where} are final. Turn them from formulas into plain "
        f"numbers.{then}",
        f"Fix the {heading} column of {s.where}, so that it holds its present results and no "
        f"formula.{then}",
    )

    deletes: list[Goal] = [
        DeleteLines(s.down(s.column(role)).whole("columns"), "columns") for role in roles
    ]
    left = [at for at, role in enumerate(s.headings) if role not in roles]
    values = {(row, left.index(total)): Typed(s.shown(row, "total")) for row in s.records}
    expected.columns(s.title, left).cells(s.title, values)
    miss = deletes or [Enter(s.cell(1, "total"), s.shown(1, "total"))]
    return s.job(
        asked, [s.see_end(), pasting(s.down(total), s.down(total), True), *deletes], expected, miss
    )


TEMPLATES = (
    sort_table,
    delete_matching,
    replace_name,
    remove_duplicates,
    delete_columns,
    keep_values_only,
)
