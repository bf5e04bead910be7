"""Templates that end in a typed answer, and change nothing."""

from datetime import date, timedelta
from fractions import Fraction

from pixelgym_env.formulas.workbook import serial_of, show
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Name, Names, Number
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, seeing


@template("question", "search", impossible=True)
def read_value(case: Case) -> Job:
    """Find a record by its key and read a number, or the difference between two records."""
    s, role = Setting(case), case.level("price", "total", "total")
    rows = sorted(s.some_rows(case.level(1, 1, 2)), key=lambda row: -s.number(row, role))
    s.plant(s.summary_sheet(), s.rates_sheet())
    key = s.keys(rows)[0]
    what, value = f"the {s.heading(role)} of {s.noun} {key}", s.number(rows[0], role)
    if len(rows) > 1:
        what, value = f"{what} minus that of {s.named(rows[1])}", value - s.number(rows[1], role)
    asked = case.say(
        f"In {s.where}, what is {what}?",
        f"Could you look up {what} for me? It is in {s.where}.",
        f"I need {what}, according to {s.where}.",
    )
    goals = [goal for row in rows for goal in (s.search(row), s.see(row, role))]
    return s.job(asked, [s.search_in_vain(key)] if case.is_impossible else goals, Number(value, 2))


@template("question", "description", "filter")
def add_up_matching(case: Case) -> Job:
    """Add up a column over the records that fit a description."""
    s = Setting(case)
    texts, rows = s.gather(
        case.level(5, 9, 14),
        *case.level(("name",), ("group", "status"), ("name", "status", "group")),
    )
    s.plant(s.rates_sheet())
    which, filters = f"the {s.noun}s {s.whose(texts)}", s.filters(texts)
    total = sum((s.number(row, "total") for row in rows), Fraction(0))
    asked = case.say(
        f"In {s.where}, what does {s.heading('total')} add up to for {which}?",
        f"What is the sum of {s.heading('total')} over {which}? See {s.where}.",
        f"Using {s.where}, total the {s.heading('total')} column for just {which}.",
    )
    summed = seeing(s.down(s.column("total"), rows, filters), f"Sum: {s.money(int(total * 100))}")
    return s.job(asked, [s.see_filtered(filters, len(rows)), summed], Number(total, 2))


@template("question", "description", "filter")
def count_in_period(case: Case) -> Job:
    """Count the records that are dated on or after a day, perhaps of one group and status."""
    s, roles = Setting(case), case.level((), ("group",), ("group", "status"))
    texts, rows = s.gather(case.dice.between(40, 60), *roles) if roles else ({}, list(s.records))
    s.plant(s.rates_sheet())
    limit = sorted(s.number(row, "date") for row in rows)[case.dice.between(2, len(rows) - 6)]
    count, day = sum(s.number(row, "date") >= limit for row in rows), show(limit, s.date_format)
    which = f"{s.noun}s {s.whose(texts)}" if texts else f"{s.noun}s"
    asked = case.say(
        f"In {s.where}, how many {which} have {day} or a later day under {s.heading('date')}?",
        f"Count the {which} in {s.where} that are dated on or after {day}.",
        f"From {day} on, that day included, how many {which} does {s.where} list?",
    )
    filters = tuple(sorted((*s.filters(texts), Filter(s.column("date"), (), "is at least", day))))
    return s.job(asked, [s.see_filtered(filters, count)], Number(count))


@template("question", "description", "filter", held_out=True)
def latest_date(case: Case) -> Job:
    """Give the date of the latest or earliest record that fits a description."""
    s, is_latest = Setting(case), case.dice.chance(0.6)
    texts, rows = s.gather(
        case.level(3, 5, 8), *case.level(("name",), ("name", "status"), ("name", "status", "group"))
    )
    for record, day in zip(
        s.records.values(), case.dice.sample([r["date"] for r in s.records.values()]), strict=True
    ):
        record["date"] = day
    s.plant(s.rates_sheet())
    serial = int((max if is_latest else min)(s.number(row, "date") for row in rows))
    which = f"the {'latest' if is_latest else 'earliest'} {s.noun} {s.whose(texts)}"
    asked = case.say(
        f"In {s.where}, what is the date of {which}?",
        f"Look in {s.where} for {which}. Which day does it have under {s.heading('date')}?",
        f"When is {which} dated, going by {s.where}?",
    )
    goals = [s.see_filtered(s.filters(texts), len(rows)), *(s.see(row, "date") for row in rows)]
    epoch = date(2000, 1, 1)
    return s.job(asked, goals, Day(epoch + timedelta(serial - serial_of(epoch))))


@template("question", "description", "filter")
def who_has_most(case: Case) -> Job:
    """Name who has the dearest of the records that fit a description."""
    s = Setting(case)
    texts, rows = s.gather(
        case.level(7, 11, 15), *case.level(("group",), ("group",), ("group", "status"))
    )
    s.plant(s.rates_sheet())
    is_highest, who = case.dice.chance(0.6), s.headings["name"].lower()
    best = (max if is_highest else min)(rows, key=lambda row: s.number(row, "price"))
    which, end = (
        f"the {s.noun}s {s.whose(texts)}",
        f"{'highest' if is_highest else 'lowest'} {s.heading('price')}",
    )
    asked = case.say(
        f"In {s.where}, among {which}, which {who} has the one with the {end}?",
        f"Take {which} in {s.where}, and find the one with the {end}. Who is its {who}?",
        f"Of {which} in {s.where}, one has the {end}. I need to know its {who}.",
    )
    goals = [
        s.see_filtered(s.filters(texts), len(rows)),
        *(s.see(row, "price") for row in rows),
        s.see(best, "name"),
    ]
    return s.job(asked, goals, Name(s.records[best]["name"], f"the {who}'s name"))


@template("question", "description", "filter", "many")
def list_matching(case: Case) -> Job:
    """List the keys of the records that fit a description."""
    s = Setting(case)
    texts, rows = s.gather(
        case.level(2, 4, 5), *case.level(("name",), ("name", "status"), ("name", "status", "group"))
    )
    s.plant(s.summary_sheet())
    which = f"{s.noun}s {s.whose(texts)}"
    asked = case.say(
        f"In {s.where}, which are the {which}?",
        f"I am chasing the {which}. List them from {s.where}.",
        f"Go through {s.where}, and tell me all the {which}.",
    )
    goals = [s.see_filtered(s.filters(texts), len(rows)), *(s.see(row, "key") for row in rows)]
    return s.job(
        asked,
        goals,
        Names(
            [s.records[row]["key"] for row in rows],
            f"their codes from the {s.heading('key')} column",
        ),
    )


@template("question", "search", "lookup", held_out=True)
def who_is_lead(case: Case) -> Job:
    """Follow a record's group to another sheet, and name the person who is listed there."""
    s = Setting(case)
    (row,), has_cover = s.some_rows(1), case.difficulty == 3
    group, names = s.records[row]["group"], case.dice.sample(list(s.leads.values()))
    covers = {lead: " ".join(content.full_name(case.dice, plain=True)) for lead in names}
    cover = s.table("Cover", [["Lead", "Stand-in"], *map(list, covers.items())])
    s.plant(*[s.summary_sheet()] * (case.difficulty > 1), s.rates_sheet(), *[cover] * has_cover)
    lead, role = (
        s.leads[group],
        f"{'the stand-in for ' * has_cover}the lead of the {s.headings['group'].lower()}",
    )
    asked = case.say(
        f"According to {s.where}, who is {role} that {s.named(row)} belongs to?",
        f"I have a question about {s.named(row)}, and must ask {role} it is listed under. Who is "
        f"that? See {s.where}.",
        f"Find {s.named(row)} in {s.where}, and then the name of {role} in its row.",
    )
    goals = [
        s.search(row),
        s.see(row, "group"),
        seeing(s.on("Rates", s.groups.index(group) + 1, 1), lead),
    ]
    goals += [seeing(s.on("Cover", names.index(lead) + 1, 1), covers[lead])] * has_cover
    return s.job(asked, goals, Name(covers[lead] if has_cover else lead, "the person's full name"))


TEMPLATES = (
    read_value,
    add_up_matching,
    count_in_period,
    latest_date,
    who_has_most,
    list_matching,
    who_is_lead,
)
