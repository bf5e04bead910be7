"""Sheets' templates that need Mail or Files."""

from dataclasses import replace

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Name
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.expectations import phrases
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, shown
from pixelgym_env.tasks.office.templates.mail.planting import Scene, same_text, see
from pixelgym_env.tasks.office.templates.sheets.setting import Setting, seeing


@template("description", "search", "typing")
def record_mailed_changes(case: Case) -> Job:
    """Enter the new figures that someone has mailed, of which a later message may correct one."""
    s = Setting(case)
    rows, expected = s.some_rows(case.level(1, 2, 2)), s.plant(s.rates_sheet())
    new = {row: int(s.number(row, "count")) + case.dice.between(1, 40) for row in rows}
    scene = Scene(replace(case, store=s.store))
    sender, ages, heading = scene.person(), scene.days(2), s.heading("count")
    lines = [f"{s.records[row]['key']} is now {figure}." for row, figure in new.items()]
    says = "\n".join([f"There is news about {heading}.", *lines])
    mail = scene.mail(sender, scene.somewhere(), ages[1], says, subject="New figures")
    goals: list[Goal] = [scene.search_from(sender), *(see(mail, line) for line in lines)]
    miss = [Enter(s.cell(row, "count"), str(new[row] + (case.difficulty < 3))) for row in rows]
    if case.difficulty == 3:
        new[row := case.dice.choice(rows)] += case.dice.between(1, 9)
        says = f"Correction: {s.records[row]['key']} should be {new[row]}."
        goals.append(see(scene.mail(sender, mail.folder, ages[0], says, mail), says))
    asked = case.say(
        f"{sender.name} has mailed me new figures. Enter the latest ones in {s.where}.",
        f"Bring {heading} in {s.where} up to date with what {sender.name} has written to me.",
        f"The mail from {sender.name} changes some values in {s.where}. Enter what now holds.",
    )
    goals += [
        g for row in rows for g in (s.search(row), Enter(s.cell(row, "count"), str(new[row])))
    ]
    expected.cells(s.title, {(row, s.column("count")): str(new[row]) for row in rows})
    return replace(s.job(asked, goals, expected, miss), store=scene.store)


@template("description", "reading", "typing")
def enter_from_documents(case: Case) -> Job:
    """Correct records from the signed documents in a folder, and pass over the unsigned ones."""
    s, count = Setting(case), case.level(1, 1, 2)
    rows, expected = case.dice.sample(s.some_rows(case.level(1, 2, 3))), s.plant(s.rates_sheet())
    new = {row: str(s.number(row, "count") + case.dice.between(1, 40)) for row in rows}
    stage, goals = Stage(replace(case, store=s.store)), list[Goal]()
    folder, signed = stage.subfolder(stage.folder(), f"{stage.word()} slips").id, rows[:count]
    for number, row in enumerate(sorted(rows), case.dice.between(100, 900)):
        signer = " ".join(content.full_name(case.dice, True))
        end = f"Signed by {signer}" if row in signed else "Not signed"
        lines = [f"Reference: {s.records[row]['key']}", f"{s.headings['count']}: {new[row]}", end]
        slip = stage.plant(folder, f"Slip {number}.pdf", content="\n".join(["Slip", *lines]))
        goals += [shown("view", slip, line) for line in lines]
    place, heading = stage.path(folder), s.heading("count")
    asked = case.say(
        f"For each signed slip in {place}, copy its {heading} to its {s.noun} in {s.where}.",
        f"The slips in {place} correct {heading} in {s.where}. Enter those that are signed.",
        f"Update {heading} in {s.where} from the slips in {place}, leaving out any unsigned slip.",
    )
    goals += [g for row in signed for g in (s.search(row), Enter(s.cell(row, "count"), new[row]))]
    expected.cells(s.title, {(row, s.column("count")): new[row] for row in signed})
    miss = [Enter(s.cell(row % s.last + 1, "count"), new[row]) for row in signed]
    return replace(s.job(asked, goals, expected, miss), store=stage.store)


@template("several", "lookup", "typing")
def flag_and_tell_lead(case: Case) -> Job:
    """Change a record's status, and mail the person whom another sheet lists for its group."""
    scene, status = Scene(case), case.dice.choice(("On hold", "Escalated", "Under review"))
    lead = scene.person()
    other = scene.namesake(lead) if case.difficulty > 1 else scene.person()
    s = Setting(replace(case, store=scene.store))
    (row,) = s.some_rows(1)
    key, at = s.records[row]["key"], s.groups.index(s.records[row]["group"])
    s.leads |= {s.groups[at]: lead.name, s.groups[at - 1]: other.name}
    expected, text = s.plant(s.rates_sheet()), "Please take a look"
    whom = f"the Lead that the Rates sheet gives for its {s.heading('group')}"
    change, note = (
        f'{s.heading("status")} of {s.named(row)} to "{status}"',
        f'"{key}" and the text "{text}"',
    )
    asked = case.say(
        f"In {s.where}, set {change}. Then mail {whom}, with the subject {note}.",
        f"Change {change} in {s.where}, and tell {whom} in a message with the subject {note}.",
        f"Two things for {s.where}: switch {change}, and send {whom} a mail with the subject "
        f"{note}.",
    )
    entry = Enter(s.cell(row, "status"), status)
    goals: list[Goal] = [
        s.search(row),
        s.see(row, "group"),
        entry,
        seeing(s.on("Rates", at + 1, 1), lead.name),
    ]
    expected.cells(s.title, {(row, s.column("status")): status})
    right, wrong = (Send(Draft(each.name, key, text)) for each in (lead, other))
    job = s.job(asked, [*goals, right], expected, [entry, wrong])
    return replace(
        job, expect=[*job.expect, *scene.sent([lead], subject=same_text(key), body=phrases(text))]
    )


@template("question", "description", "search", held_out=True)
def check_statement(case: Case) -> Job:
    """Say which line of a mailed statement disagrees with the workbook."""
    s = Setting(case)
    rows = s.some_rows(case.level(3, 4, 5))
    s.plant(s.rates_sheet())
    scene, odd = Scene(replace(case, store=s.store)), case.dice.choice(rows)
    sender, error = scene.person(), case.dice.between(*case.level((10, 40), (3, 9), (1, 2)))
    lines = [f"{s.records[r]['key']}: {s.number(r, 'count') + error * (r == odd)}" for r in rows]
    says = "\n".join([f"These are our figures for {s.heading('count')}.", *lines])
    mail = scene.mail(sender, scene.somewhere(), says=says, subject="Statement")
    asked = case.say(
        f"One line of the statement that {sender.name} mailed disagrees with {s.where}. Which?",
        f"Check {sender.name}'s statement, in my mail, against {s.where}. For which {s.noun} do "
        "the figures differ?",
        f"{sender.name} sent me a statement. Which {s.noun} has another figure there than in "
        f"{s.where}?",
    )
    goals = [scene.search_from(sender), *(see(mail, line) for line in lines)]
    goals += [goal for row in rows for goal in (s.search(row), s.see(row, "count"))]
    answer = Name(s.records[odd]["key"], f"its {s.heading('key')}")
    return replace(s.job(asked, goals, answer), store=scene.store)


TEMPLATES = (record_mailed_changes, enter_from_documents, flag_and_tell_lead, check_statement)
