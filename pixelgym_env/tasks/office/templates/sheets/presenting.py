"""Templates about styles, number formats and the view."""

from dataclasses import replace
from fractions import Fraction

from pixelgym_env.formulas.workbook import NumberFormat, show
from pixelgym_env.tasks.office.apps.sheets.book import PLAIN, Filter, View
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Format
from pixelgym_env.tasks.office.apps.sheets.dialogs import DATE_STYLES
from pixelgym_env.tasks.office.apps.sheets.places import VIEWS, Opened, Views
from pixelgym_env.tasks.office.apps.sheets.table_commands import Freeze, SetFilters
from pixelgym_env.tasks.office.expectations import Changed, Such
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, listed

_COLORS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")


@template("format", "several")
def style_headings(case: Case) -> Job:
    """Give a table's headings a style, and perhaps freeze them."""
    s, (fill, color) = Setting(case), case.dice.sample(_COLORS, 2)
    s.header, s.view = PLAIN, View()
    styles: list[tuple[str, object, str]] = [
        ("bold", True, "bold text"),
        ("italic", True, "italics"),
        ("underline", True, "an underline"),
        ("align", "center", "centred text"),
    ]
    styles += [
        ("fill", fill, f"the fill colour {fill}"),
        ("color", color, f"the text colour {color}"),
    ]
    chosen, freezes = case.dice.sample(styles, case.level(2, 3, 4)), case.difficulty > 1
    what, also = listed([words for *_, words in chosen]), " Freeze that row too." * freezes
    asked = case.say(
        f"In {s.where}, give the headings in row 1 {what}.{also}",
        f"The header row of {s.where} is hard to spot. Format all its headings with {what}.{also}",
        f"Please apply {what} to every heading in the first row of {s.where}.{also}",
    )
    places = [(0, column) for column in range(len(s.headings))]
    expected = s.plant().styled(s.title, places, **{name: value for name, value, _ in chosen})
    formats = [Format(s.across(0), name, value) for name, value, _ in chosen]
    whole_row = [replace(each, cells=each.cells.whole("rows")) for each in formats]
    freeze: list[Goal] = [Freeze(s.tab)] if freezes else []
    job = s.job(
        asked,
        [*formats, *freeze],
        expected,
        formats if freezes else formats[1:],
        [*freeze, *whole_row],
    )
    frozen = Such("the first row frozen", lambda views, _: views.get(s.tab, View()).is_frozen)
    return replace(job, expect=[*job.expect, *[Changed(Views, VIEWS, by_tab=frozen)] * freezes])


@template("format", "many")
def format_numbers(case: Case) -> Job:
    """Give columns of numbers or dates a number format."""
    s, places = Setting(case), case.dice.choice((0, 1, 3))
    for row, record in s.records.items():
        record["price"] = show(s.number(row, "price"))
    example, style = case.dice.choice(
        [pair for pair in DATE_STYLES.items() if pair[1] != s.date_format.style]
    )
    symbol, currency = case.dice.choice((("$", "dollars"), ("€", "euros"), ("£", "pounds")))
    plain = NumberFormat("number", places)
    formats = [
        ("price", NumberFormat("currency", 2, symbol), f"as {currency} with 2 decimal places"),
        ("date", NumberFormat("date", style=style), f'in the style "{example}"'),
        (
            "total",
            plain,
            f'as plain numbers in the style "{show(Fraction(12345678, 10000), plain)}"',
        ),
    ]
    chosen, expected = (
        case.dice.sample(formats[: case.level(1, 3, 3)], case.level(1, 2, 3)),
        s.plant(),
    )
    what = listed([f"the {s.heading(role)} values {words}" for role, _, words in chosen])
    asked = case.say(
        f"In {s.where}, format {what}.",
        f"Without changing any value, make {s.where} show {what}.",
        f"Please set the number formats in {s.where} so that we see {what}.",
    )
    for role, number, _ in chosen:
        expected.styled(s.title, [(row, s.column(role)) for row in s.records], number=number)
    goals = [Format(s.down(s.column(role)), "number", number) for role, number, _ in chosen]
    short = replace(goals[0], cells=s.down(s.column(chosen[0][0]), (1, s.last - 1)))
    whole = [replace(goal, cells=goal.cells.whole("columns")) for goal in goals]
    return s.job(asked, [s.see_end(), *goals], expected, [short, *goals[1:]], whole)


@template("format", "description", "filter", held_out=True)
def highlight_outliers(case: Case) -> Job:
    """Colour the cells whose numbers pass a limit, perhaps only within one group."""
    s, color = Setting(case), case.dice.choice(_COLORS)
    texts = s.gather(14, "group")[0] if case.difficulty == 3 else {}
    ranked = sorted(s.having(**texts), key=lambda row: s.number(row, "price"), reverse=True)
    count, column = case.level(3, 6, 5), s.column("price")
    rows, limit = sorted(ranked[:count]), show(s.number(ranked[count], "price"))
    field, words = case.level(
        ("fill", "fill"), *[case.dice.choice((("fill", "fill"), ("color", "text")))] * 2
    )
    which = f"{s.heading('price')} cell that is above {limit}"
    which += f", among the {s.noun}s {s.whose(texts)}" * bool(texts)
    asked = case.say(
        f"In {s.where}, set the {words} colour to {color} for every {which}. Colour only those "
        f"cells.",
        f"I want the expensive ones to stand out in {s.where}. Use the {words} colour {color} on "
        f"each {which}, and on no other cell.",
        f"Go through {s.where}, and apply the {words} colour {color} to nothing but each {which}.",
    )
    expected = s.plant().styled(s.title, [(row, column) for row in rows], **{field: color})
    filters = tuple(sorted((*s.filters(texts), Filter(column, (), "is greater than", limit))))
    goals: list[Goal] = [
        s.see_filtered(filters, count),
        Format(s.down(column, rows, filters), field, color),
    ]
    singly = [Format(s.down(column, [row]), field, color) for row in ranked[: count + 1]]
    return s.job(asked, goals, expected, singly, singly[:-1])


@template("filter", "description")
def leave_filtered(case: Case) -> Job:
    """Filter a table so that only the records of a description show."""
    s = Setting(case)
    texts, rows = s.gather(
        case.level(9, 12, 16), *case.level(("group",), ("group", "status"), ("group", "status"))
    )
    filters, which = s.filters(texts), f"{s.noun}s {s.whose(texts)}"
    if case.difficulty == 3:
        limit = sorted(s.number(row, "count") for row in rows)[5]
        rows = [row for row in rows if s.number(row, "count") >= limit]
        filters = tuple(
            sorted((*filters, Filter(s.column("count"), (), "is at least", str(limit))))
        )
        which += f" and whose {s.headings['count']} is at least {limit}"
    s.plant(s.rates_sheet())
    asked = case.say(
        f"Filter the {s.title} sheet of {s.where} to the {which}, and leave the filter on.",
        f"For the meeting, {s.where} should show only the {which}. Hide the rest with filters; do "
        f"not delete or sort anything.",
        f"Set up filters in {s.where} so that all we see are the {which}.",
    )

    def shows_them(_: object, store: Store) -> bool:
        view = store[Views][VIEWS].by_tab.get(s.tab, View())
        return list(Opened(s.store, s.tab).values.passing(s.title, view.filters)) == [0, *rows]

    expected = Changed(Views, VIEWS, by_tab=Such(f"filters that show only the {which}", shows_them))
    miss = SetFilters(
        s.tab,
        s.filters({"status": s.kind.statuses[0]}) if len(filters) == 1 else s.filters(texts)[:1],
    )
    return s.job(asked, [SetFilters(s.tab, filters)], expected, [miss])


TEMPLATES = (style_headings, format_numbers, highlight_outliers, leave_filtered)
