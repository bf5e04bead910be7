"""Templates that change, add and move single records."""

from fractions import Fraction

from pixelgym_env.formulas.workbook import Block, serial_of, show
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter, Extend, Fill
from pixelgym_env.tasks.office.apps.sheets.places import Cells, Tab
from pixelgym_env.tasks.office.apps.sheets.table_commands import DeleteLines, InsertLines
from pixelgym_env.tasks.office.content.spelling import with_article
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, listed, pasting, seeing


@template("search", "typing", impossible=True)
def change_cells(case: Case) -> Job:
    """Find records by their keys, and change one value in each."""
    s, role = Setting(case), case.dice.choice(("count", "price"))
    rows, expected = s.some_rows(case.level(1, 2, 3)), s.plant(s.rates_sheet())
    step = {row: Fraction(case.dice.between(1, 19)) for row in rows}
    new = {row: show(s.number(row, role) + step[row]) for row in rows}
    keys = s.keys(rows)
    changes = listed(
        [f"{new[row]} for {s.noun} {key}" for row, key in zip(rows, keys, strict=True)]
    )
    asked = case.say(
        f"In {s.where}, set {s.heading(role)} to {changes}.",
        f"The {s.heading(role)} column of {s.where} needs correcting. It should be {changes}.",
        f"Could you update {s.where}? Under {s.heading(role)} we now have {changes}.",
    )
    if case.is_impossible:
        return s.job(asked, [*map(s.search_in_vain, keys)])
    goals = [goal for row in rows for goal in (s.search(row), Enter(s.cell(row, role), new[row]))]
    expected.cells(s.title, {(row, s.column(role)): new[row] for row in rows})
    miss = [Enter(s.cell(row % s.last + 1, role), new[row]) for row in rows]
    return s.job(asked, goals, expected, miss)


@template("typing", "several")
def append_record(case: Case) -> Job:
    """Add a record under the last, with some of its values taken from another record."""
    s = Setting(case, "total", "detail")
    expected, (model,), row = s.plant(s.rates_sheet()), s.some_rows(1), s.last + 1
    today = show(Fraction(serial_of(case.store.now.date())), s.date_format)
    number = int(s.records[s.last]["key"].rpartition("-")[2]) + case.dice.between(1, 9)
    given = {
        "key": f"{s.kind.prefix}-{number}",
        "date": today,
        "count": str(case.dice.between(2, 60)),
    }
    new, copied = (
        s.records[model] | given,
        case.level((), ("name", "group"), ("name", "group", "price")),
    )
    new["price"] = show(s.number(model, "price"))
    values = ", ".join(
        f'{name} "{new[role]}"' for role, name in s.headings.items() if role not in copied
    )
    if copied:
        values += (
            f", and the same {listed([s.headings[role] for role in copied])} as {s.named(model)}"
        )
    asked = case.say(
        f"Add {with_article(s.noun)} in the first empty row of the {s.title} sheet of "
        f"{s.where}: {values}.",
        f"One {s.noun} is missing from {s.where}. Enter it right under the last one: {values}.",
        f"At the bottom of the {s.title} table in {s.where}, please record this: {values}.",
    )
    texts = [new[role] for role in s.headings]
    looks = [s.search(model), *(s.see(model, role) for role in copied)] if copied else []
    goals = [*looks, s.see_end(), *s.entering(row, texts)]
    expected.cells(s.title, {(row, at): text for at, text in enumerate(texts)})
    return s.job(asked, goals, expected, s.entering(row, texts[:-1]))


@template("description", "many", "filter")
def mark_matching(case: Case) -> Job:
    """Give a new status to every record that fits a description."""
    s = Setting(case)
    status = case.dice.choice(("On hold", "Under review", "Escalated", "Closed", "Audited"))
    texts, rows = s.gather(
        case.level(3, 5, 8), *case.level(("name",), ("name",), ("name", "group"))
    )
    expected, column, filters = s.plant(s.rates_sheet()), s.column("status"), s.filters(texts)
    which, heading = f"every {s.noun} {s.whose(texts)}", s.heading("status")
    asked = case.say(
        f'In {s.where}, set {heading} to "{status}" for {which}.',
        f'Please put "{status}" under {heading} for {which}. The file is {s.where}.',
        f'In {s.where}, {which} should have "{status}" as its {heading}. Update them all.',
    )
    singly = [Enter(s.cell(row, "status"), status) for row in rows]
    goals: list[Goal] = [
        s.see_filtered(filters, len(rows)),
        singly[0],
        Fill(s.down(column, rows, filters)),
    ]
    expected.cells(s.title, {(row, column): status for row in rows})
    return s.job(
        asked,
        goals,
        expected,
        [singly[0], Fill(s.down(column, rows))] if rows[-1] - rows[0] >= len(rows) else singly[1:],
        singly,
    )


@template("description", "search", "several", held_out=True)
def apply_corrections(case: Case) -> Job:
    """Copy the approved corrections on one sheet into the records that they name."""
    s, count = Setting(case), case.level(1, 2, 3)
    rows = case.dice.sample(s.some_rows(count + case.level(1, 2, 4)))
    new = {row: str(s.number(row, "count") + case.dice.between(1, 25)) for row in rows}
    lines, approved = case.dice.sample(rows), rows[:count]
    decisions = {
        row: "Approved" if row in approved else case.dice.choice(("Declined", "Not yet approved"))
        for row in rows
    }
    head = [s.headings["key"], "New figure", "Decision"]
    table = s.table(
        "Corrections", [head, *([s.records[r]["key"], new[r], decisions[r]] for r in lines)]
    )
    expected, heading = s.plant(table, s.rates_sheet()), s.heading("count")
    asked = case.say(
        f"The Corrections sheet of {s.where} lists new figures for {heading}. Enter the approved "
        f"ones, and no others, on the {s.title} sheet.",
        f"In {s.where}, update {heading} on the {s.title} sheet for each approved line of the "
        f"Corrections sheet.",
        f"Some {heading} figures in {s.where} are wrong. Carry over to the {s.title} sheet those "
        f"that are approved under Corrections.",
    )
    goals: list[Goal] = [
        seeing(s.on("Corrections", lines.index(r) + 1, 1), new[r]) for r in approved
    ]
    goals += [
        goal for row in approved for goal in (s.search(row), Enter(s.cell(row, "count"), new[row]))
    ]
    expected.cells(s.title, {(row, s.column("count")): new[row] for row in approved})
    return s.job(
        asked, goals, expected, [Enter(s.cell(r, "count"), new[r]) for r in rows[: count + 1]]
    )


@template("search", "several", "clipboard", impossible=True)
def archive_records(case: Case) -> Job:
    """Move records to the end of another sheet, and delete their rows."""
    s = Setting(case, "total")
    archived = [s.records.pop(s.last - at) for at in range(case.dice.between(3, 9))]
    s.last, roles = len(s.records), list(s.headings)
    table = [list(s.headings.values()), *([record[role] for role in roles] for record in archived)]
    expected, rows = s.plant(s.table("Archive", table)), s.some_rows(case.level(1, 2, 3))[::-1]
    keys = s.keys(rows)
    which = f"{s.noun} {keys[0]}" if len(keys) == 1 else f"{s.noun}s {listed(keys)}, in that order,"
    asked = case.say(
        f"In {s.where}, move {which} to the end of the Archive sheet. Leave no empty row behind.",
        f"Archive {which} in {s.where}: add the data under the last row of the Archive sheet, and "
        f"delete the original rows.",
        f"Please take {which} off the {s.title} sheet of {s.where}, with no gap left, and append "
        f"the data to Archive.",
    )
    if case.is_impossible:
        last = seeing(s.on("Archive", len(archived), 0), archived[-1]["key"])
        return s.job(asked, [*map(s.search_in_vain, keys), last])
    goals: list[Goal] = []
    for to, row in enumerate(rows, len(table)):
        source, target = s.across(row), Cells(Tab(s.file.id, "Archive"), Block(to, 0, to, 0))
        goals += [s.search(row), pasting(source, target)]
        goals.append(DeleteLines(source.whole("rows"), "rows"))
        expected.cells("Archive", {(to, at): s.records[row][role] for at, role in enumerate(roles)})
    expected.rows(s.title, [row for row in range(s.last + 1) if row not in rows])
    return s.job(asked, goals, expected, goals[:-1])


@template("several", "series", needs="desktop")
def number_the_rows(case: Case) -> Job:
    """Insert a column, and fill it with a series."""
    s, heading = Setting(case), case.dice.choice(("Seq", "No.", "Position", "Serial", "Index"))
    start, step = case.level(
        (1, 1),
        (case.dice.between(101, 900), 1),
        (case.dice.between(2, 90) * 100, case.dice.choice((5, 10, 25))),
    )
    expected, at = s.plant(), case.level(0, 0, 1)
    place = f"just before the {s.heading(list(s.headings)[at])} column"
    series = f"{start}, {start + step}, {start + 2 * step} and so on"
    asked = case.say(
        f'In {s.where}, insert a column headed "{heading}" {place}, and number every {s.noun} '
        f"{series}.",
        f"Each {s.noun} in {s.where} needs a running number: {series}. Put them in a new "
        f'"{heading}" column {place}.',
        f'Give {s.where} a new column "{heading}", {place}, that counts {series} down to the last '
        f"{s.noun}.",
    )
    texts = [heading, *(str(start + step * row) for row in range(s.last))]
    begun = [
        InsertLines(s.tab, "columns", at),
        *(Enter(s.on(s.title, row, at), texts[row]) for row in range(3)),
    ]
    order: list[int | None] = [*range(at), None, *range(at, len(s.headings))]
    expected.columns(s.title, order).cells(
        s.title, {(row, at): text for row, text in enumerate(texts)}
    )
    goals = [*begun, Extend(s.down(at, (1, 2)), "down", s.last)]
    return s.job(asked, goals, expected, [*begun, Fill(s.down(at, (2, s.last)))])


TEMPLATES = (
    change_cells,
    append_record,
    mark_matching,
    apply_corrections,
    archive_records,
    number_the_rows,
)
