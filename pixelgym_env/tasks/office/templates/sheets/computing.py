"""Templates that ask for formulas. Any formula that computes the same on other inputs wins."""

from pixelgym_env.formulas.workbook import Block, column_name
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter, Extend, Fill
from pixelgym_env.tasks.office.apps.sheets.expected import Expected, Formula
from pixelgym_env.tasks.office.apps.sheets.places import Cells, Tab
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, listed, seeing


def _new_column(
    s: Setting, asked: str, expected: Expected, heading: str, formula: str, wrong: str, *looks: See
) -> Job:
    """The job of filling the first empty column. `#` in a formula stands for its own row."""
    column = len(s.headings)
    formulas = {(row, column): Formula(formula.replace("#", str(row + 1))) for row in s.records}
    expected.cells(s.title, {(0, column): heading}).cells(s.title, formulas)
    head, first, miss = (
        Enter(s.on(s.title, row, column), text.replace("#", "2"))
        for row, text in ((0, heading), (1, formula), (1, wrong))
    )
    fill, by_handle = Fill(s.down(column)), Extend(s.down(column, [1]), "down", s.last)
    return s.job(
        asked,
        [*looks, s.see_end(), head, first, fill],
        expected,
        [head, miss, fill],
        [head, first, by_handle],
    )


def _new_place(s: Setting, heading: str) -> str:
    letter = column_name(len(s.headings))
    return f'a new column {letter}, headed "{heading}", on the {s.title} sheet'


@template("formula", "many")
def computed_column(case: Case) -> Job:
    """Add a column of formulas that multiply other columns, perhaps by a rate in a fixed cell."""
    s, fee = Setting(case, "total"), case.dice.between(3, 45)
    percents = [f"{percent}%" for percent in case.dice.sample(range(3, 26), 3)]
    labels = case.dice.sample(("Tax", "Contingency", "Commission"))
    expected = s.plant(
        s.table("Settings", [["Setting", "Value"], *map(list, zip(labels, percents, strict=True))])
    )
    product, at = f"={s.letter('count')}#*{s.letter('price')}#", case.dice.between(1, 3)
    heading, formula, more, wrong = case.level(
        (s.kind.headings["total"], product, "", product.replace("*", "+")),
        ("With fee", f"{product}+{fee}", f", plus a flat fee of {fee}", product),
        (
            labels[at - 1],
            f"{product}*Settings!$B${at + 1}",
            f" times the {labels[at - 1]} cell of the Settings sheet (refer to it, as it will "
            f"change)",
            f"{product}*{percents[at - 1]}",
        ),
    )
    what, place = f"{s.heading('count')} times {s.heading('price')}{more}", _new_place(s, heading)
    asked = case.say(
        f"In {s.where}, add {place}. For every {s.noun}, use a formula for {what}. Do not round.",
        f"I need {place} of {s.where}, with a formula in each {s.noun}'s row: {what}, unrounded.",
        f"Work out {what} for each {s.noun} in {s.where}. Put the formulas, with no rounding, in "
        f"{place}.",
    )
    looks = [seeing(s.on("Settings", at, 0), heading)] * (case.difficulty == 3)
    return _new_column(s, asked, expected, heading, formula, wrong, *looks, s.see_heading("price"))


@template("formula", "many", "lookup")
def lookup_column(case: Case) -> Job:
    """Add a column of formulas that look each record's group up on another sheet."""
    s = Setting(case, "detail")
    expected, group, rate = s.plant(s.rates_sheet()), s.heading("group"), f'"{s.kind.rate}"'
    table = f"Rates!$A$2:$C${len(s.groups) + 1}"
    lookup = f"VLOOKUP({s.letter('group')}#,{table},{case.level(2, 3, 3)},FALSE)"
    heading, formula, what = case.level(
        ("Lead", f"={lookup}", f'the "Lead" that the Rates sheet gives for its {group}'),
        (s.kind.rate, f"={lookup}", f"the {rate} that the Rates sheet gives for its {group}"),
        (
            "Adjustment",
            f"={s.letter('total')}#*{lookup}",
            f"its {s.heading('total')} times the {rate} that the Rates sheet gives for its "
            f"{group}, unrounded",
        ),
    )
    place = _new_place(s, heading)
    asked = case.say(
        f"In {s.where}, add {place}. For every {s.noun}, use a lookup formula that gives {what}.",
        f"Each {s.noun} in {s.where} should show {what}. Do that with formulas, in {place}.",
        f"Please extend {s.where} with {place}, in which a formula finds for each {s.noun} {what}.",
    )
    expected.shuffling(s.title, s.column("group")).shuffling("Rates", 1)
    look = seeing(s.on("Rates", len(s.groups), 0), s.groups[-1])
    return _new_column(s, asked, expected, heading, formula, formula.replace("$", ""), look)


@template("formula", "many")
def flag_column(case: Case) -> Job:
    """Add a column of formulas that choose a word by one condition or two."""
    s, status = Setting(case, "detail"), case.dice.below(4)
    limit = case.dice.between(s.kind.most_count // 3, s.kind.most_count * 2 // 3)
    for row in s.some_rows(3):
        s.records[row] |= {"count": str(limit), "status": s.kind.statuses[status]}
    signs = {">=": "at least", ">": "more than", "<": "less than", "<=": "at most"}
    sign, (yes, no) = (
        case.dice.choice(list(signs)),
        case.dice.choice((("Check", "OK"), ("Yes", "No"), ("Review", "Pass"), ("Flag", "Clear"))),
    )
    test, rule = (
        f"{s.letter('count')}#{sign}{limit}",
        f"{s.heading('count')} is {signs[sign]} {limit}",
    )
    if case.difficulty > 1:
        joint, text = case.level("", "AND", "OR"), s.kind.statuses[status - (case.difficulty == 3)]
        test = f'{joint}({test},{s.letter("status")}#="{text}")'
        rule += f' {joint.lower()} {s.heading("status")} is "{text}"'
    heading = case.dice.choice(("Audit", "Follow up", "Alert", "Attention"))
    formula, place = f'=IF({test},"{yes}","{no}")', _new_place(s, heading)
    asked = case.say(
        f'In {s.where}, add {place}. For every {s.noun}, a formula should give "{yes}" if {rule}, '
        f'and otherwise "{no}".',
        f'Use formulas to mark each {s.noun} in {s.where}: "{yes}" where {rule}, else "{no}". Put '
        f"them in {place}.",
        f'{s.where} needs {place}, whose formulas say "{yes}" when {rule} and "{no}" for every '
        f"other {s.noun}.",
    )
    wrong = formula.replace(f"#{sign}", f"#{sign[0]}{'=' * (len(sign) == 1)}", 1)
    expected = s.plant().shuffling(s.title, s.column("status"))
    return _new_column(s, asked, expected, heading, formula, wrong, s.see_heading("count"))


@template("formula", impossible=True)
def report_figures(case: Case) -> Job:
    """Fill in a report's cells with formulas for a sum, an average or an extreme."""
    s, words = (
        Setting(case),
        {"SUM": "Sum of", "AVERAGE": "Average of", "MAX": "Highest", "MIN": "Lowest"},
    )
    pairs = case.dice.sample(
        [(name, role) for name in words for role in ("count", "price", "total")], 6
    )
    labels = [f"{words[name]} {s.headings[role].lower()}" for name, role in pairs]
    rows = sorted(case.dice.sample(range(1, 7), case.level(1, 2, 3)))
    which = listed([f'"{labels[row - 1]}"' for row in rows])
    asked = case.say(
        f"On the Report sheet of {s.where}, put a formula beside {which}, over all {s.noun}s. Do "
        f"not round, and leave the other lines empty.",
        f"In {s.where}, the Report sheet lacks its figures. Fill in only {which}, by formula from "
        f"the whole {s.title} table and unrounded.",
        f"Next to {which} on the Report sheet of {s.where}, and nowhere else, enter a live formula "
        f"that covers every {s.noun}, without rounding.",
    )
    if case.is_impossible:
        s.plant(s.rates_sheet())
        return s.job(asked, [seeing(Tab(s.file.id, "Rates"), "Rates")])
    expected = s.plant(
        s.table("Report", [["Figure", "Value so far"], *([label] for label in labels)]),
        s.rates_sheet(),
    )
    formulas = {
        row: f"={pairs[row - 1][0]}({s.span(pairs[row - 1][1]).replace('$', '')})" for row in rows
    }
    expected.cells("Report", {(row, 1): Formula(text) for row, text in formulas.items()})
    goals, short, whole = (
        [
            Enter(s.on("Report", row, 1), text.replace(f"{s.last + 1})", f"{last})"))
            for row, text in formulas.items()
        ]
        for last in (s.last + 1, s.last, 999)
    )
    looks = [s.see_end(), *(seeing(s.on("Report", row, 0), labels[row - 1]) for row in rows)]
    return s.job(asked, [*looks, *goals], expected, short, whole)


@template("formula", "many", held_out=True)
def summarise_by_group(case: Case) -> Job:
    """Fill in a summary with formulas that count or add up each group's records."""
    s = Setting(case)
    groups, status = sorted(s.groups), case.dice.choice(s.kind.statuses)
    group, total, each = s.span("group"), s.span("total"), s.headings["group"].lower()
    formula, what = case.level(
        (f"=COUNTIF({group},A#)", f"how many {s.noun}s it has"),
        (f"=SUMIF({group},A#,{total})", f"the sum of {s.heading('total')} over its {s.noun}s"),
        (
            f'=SUMIFS({total},{group},A#,{s.span("status")},"{status}")',
            f"the sum of {s.heading('total')} over its {s.noun}s {s.whose({'status': status})}",
        ),
    )
    expected = s.plant(
        s.table("Summary", [[s.headings["group"], "Figure to date"], *([name] for name in groups)])
    )
    asked = case.say(
        f"On the Summary sheet of {s.where}, fill column B with formulas that give, for each "
        f"{each}, {what}.",
        f"The Summary sheet in {s.where} lists each {each}. Beside each, use a formula to show "
        f"{what}.",
        f"Complete the Summary sheet of {s.where}: for every {each} there, a formula in column B "
        f"should work out {what}.",
    )
    formulas = {
        (row, 1): Formula(formula.replace("#", str(row + 1))) for row in range(1, len(groups) + 1)
    }
    expected.cells("Summary", formulas).shuffling(s.title, s.column("group"), s.column("status"))
    fill = Fill(Cells(Tab(s.file.id, "Summary"), Block(1, 1, len(groups), 1)))
    first, fixed = (Enter(s.on("Summary", 1, 1), formula.replace("#", row)) for row in ("2", "$2"))
    looks = [s.see_end(), seeing(s.on("Summary", len(groups), 0), groups[-1])]
    return s.job(asked, [*looks, first, fill], expected, [fixed, fill])


@template("formula", "description")
def repair_formulas(case: Case) -> Job:
    """Restore the formulas of a column in which some have been broken or typed over."""
    s = Setting(case)
    s.shuffle_columns()
    rows = [row for row in s.some_rows(case.level(1, 2, 4) + 1) if row > 1][: case.level(1, 2, 4)]
    for at, row in enumerate(rows):
        typed_over = s.money(int(s.number(row, "total") * 100) + case.dice.between(100, 900))
        s.records[row]["total"] = typed_over if at % 2 else f"={s.letter('count')}{row + 1}*#REF!"
    expected, heading, column = s.plant(), s.heading("total"), s.column("total")
    what = f"{s.heading('count')} times {s.heading('price')}"
    fault = case.level("shows an error", *["shows an error or has been typed over"] * 2)
    asked = case.say(
        f"In {s.where}, {heading} should be a formula for {what}. Repair every cell there that "
        f"{fault}.",
        f"Something broke the {heading} column of {s.where}. Wherever a cell {fault}, restore the "
        f"formula: {what}.",
        f"Make every {heading} cell in {s.where} a working formula for {what} again. At least one "
        f"{fault}.",
    )
    expected.cells(s.title, {(row, column): Formula(s.total_formula(row)) for row in s.records})
    singly: list[Goal] = [Enter(s.cell(row, "total"), s.total_formula(row)) for row in rows]
    miss = [*singly[1:], Enter(s.cell(rows[0], "total"), s.shown(rows[0], "total"))]
    goals: list[Goal] = [
        seeing(s.cell(rows[0], "total"), "#REF!"),
        s.see_end(),
        Fill(s.down(column)),
    ]
    return s.job(asked, goals, expected, miss, singly)


TEMPLATES = (
    computed_column,
    lookup_column,
    flag_column,
    report_figures,
    summarise_by_group,
    repair_formulas,
)
