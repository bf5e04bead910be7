"""Templates that end in an answer, and change nothing."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Name, Names, Number
from pixelgym_env.tasks.office.apps.files.listing import Listing
from pixelgym_env.tasks.office.drive import EDIT, HOME, VIEW, File, Grant
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import KINDS, Stage, row, shown, status


@template("question", impossible=True)
def who_owns(case: Case) -> Job:
    """Say who owns a file."""
    stage = Stage(case)
    (file, twin), (owner, other) = stage.target(), stage.colleagues(2, case.difficulty == 3)
    stage.put(file._replace(owner=owner.id))
    stage.put(twin._replace(owner=other.id))
    place = stage.path(file.parent)
    asked = case.say(
        f'Who owns "{file.name}" in {place}?',
        f'I need access to "{file.name}" in {place}. Who is its owner?',
        f'Find out to whom "{file.name}" in {place} belongs.',
    )
    goals = stage.missing(file) if case.is_impossible else [shown("properties", file, owner.name)]
    return Job(asked, stage.store, goals, answer=Name(owner.name, "the person's full name"))


@template("question", "search")
def count_by_type(case: Case) -> Job:
    """Count the files of one type in a folder and in all the folders under it."""
    stage, kind = Stage(case), case.dice.choice(KINDS[:6])
    top = stage.folder(1)
    folders = [top]
    for _ in range(case.level(1, 2, 4)):
        folders.append(stage.subfolder(case.dice.choice(folders), f"{stage.word()} files").id)
    for _ in range(case.dice.between(2, case.level(24, 26, 28))):
        stage.plant(case.dice.choice(folders), kind=kind)
    count, place = sum(each.extension == kind for each in stage.under(top)), stage.path(top)
    asked = case.say(
        f"How many .{kind} files are in {place}, counting all its subfolders but not the bin?",
        f"Count the .{kind} files anywhere under {place}. Deleted ones do not count.",
        f"Leaving out the bin, what number of .{kind} files does {place} hold at all depths?",
    )
    goals = [status(Listing(top, text=f"*.{kind}"), f"{count} items")]
    return Job(asked, stage.store, goals, answer=Number(count))


@template("question", "description", "filter", held_out=True)
def when_last_changed(case: Case) -> Job:
    """Say when the newest of a colleague's files in a folder was modified."""
    stage = Stage(case)
    folder, (owner, other) = stage.folder(), stage.colleagues(2, case.difficulty == 3)
    for _ in range(case.level(2, 3, 5)):
        stage.plant(folder, owner=owner.id, modified=stage.ago(10, 300))
    stage.plant(folder, owner=other.id, modified=stage.ago(0, 8))
    owned = [each for each in stage.inside(folder) if each.owner == owner.id]
    latest, place = max(owned, key=lambda each: each.modified), stage.path(folder)
    asked = case.say(
        f"Of the files directly in {place} that {owner.name} owns, "
        "when was the newest last modified?",
        f"What is the latest modified date among the files owned by {owner.name} in {place}, "
        "not counting subfolders?",
        f"On what day did a file that belongs to {owner.name}, directly in {place}, last change?",
    )
    only = Listing(folder, sort="Modified", falling=True, filters=(("Owner", owner.name),))
    goals = [row(latest, only, str(latest.modified.year))]
    return Job(asked, stage.store, goals, answer=Day(latest.modified.date()))


@template("question", "search")
def which_folder(case: Case) -> Job:
    """Say in which folder a mislaid file is."""
    stage = Stage(case)
    file, *twins = stage.versions(HOME, case.level(2, 3, 5))
    homes = [
        stage.subfolder(stage.folder(), f"{stage.word()} {content.tag(case.dice)}")
        for _ in range(2)
    ]
    file = stage.put(file._replace(parent=homes[0].id))
    for at, twin in enumerate(twins):
        stage.put(twin._replace(parent=stage.anywhere() if at else homes[1].id))
    asked = case.say(
        f'I cannot find "{file.name}". Which folder is it directly in?',
        f'Somebody moved "{file.name}". What is the folder that now holds it called?',
        f'Locate the file named exactly "{file.name}", and tell me its immediate folder.',
    )
    path, name = stage.path(file.parent).strip('"'), homes[0].name
    goals = [
        row(file, Listing(HOME, text=file.name)),
        shown("properties", file, name),
    ]
    return Job(
        asked, stage.store, goals, answer=Name(name, "the folder's name", [path, f"Home/{path}"])
    )


@template("question", "sharing")
def who_can_edit(case: Case) -> Job:
    """Name the colleagues with whom a file is shared for editing."""
    stage = Stage(case)
    (file, twin), people = stage.target(), stage.colleagues(case.level(3, 4, 6))
    editors = people[: case.dice.between(2, len(people) - 1)]
    for each, allowed in ((file, editors), (twin, people[1:])):
        grants = sorted(Grant(p.id, EDIT if p in allowed else VIEW) for p in people)
        stage.put(each._replace(owner=ME, shared=tuple(grants)))
    place = stage.path(file.parent)
    asked = case.say(
        f'Apart from its owner, who can edit "{file.name}" in {place}?',
        f'"{file.name}" in {place} is shared. Which colleagues were given the right to edit it? '
        "Leave out its owner.",
        f'List everyone but the owner who may edit, and not just view, "{file.name}" in {place}.',
    )
    goals = [shown("share", file, each.name) for each in people]
    return Job(
        asked, stage.store, goals, answer=Names([p.name for p in editors], "their full names")
    )


@template("question", "reading")
def total_of_invoices(case: Case) -> Job:
    """Add up the amounts that are due on a supplier's invoices."""
    stage, dice = Stage(case), case.dice
    folder, firms, number = stage.folder(), (stage.word(), stage.word()), dice.between(3000, 9000)
    due = {}
    for firm in [firms[0]] * case.level(2, 3, 4) + [firms[1]] * case.difficulty:
        number, paid, when = number + dice.between(1, 60), dice.between(20, 99), stage.ago(1, 90)
        prices = [dice.between(60, 900) for _ in range(dice.between(2, case.level(3, 8, 18)))]
        amount = sum(prices) - paid
        lines = [
            f"Issued by {firm} Supplies on {when:%d %B %Y}",
            f"Supplied to our {content.city(dice, True)} office",
            *(f"- {dice.between(1, 12)} x {content.product(dice)}: ${each}" for each in prices),
            f"Subtotal: ${amount + paid:,}\nDeposit received: ${paid}\nAmount due: ${amount:,}",
        ]
        name = f"{firm} invoice {number}.pdf"
        due[stage.plant(folder, name, content="\n".join(lines), modified=when)] = amount
    own, place = (
        {f: n for f, n in due.items() if f.name.startswith(f"{firms[0]} ")},
        stage.path(folder),
    )
    asked = case.say(
        f"Open the {firms[0]} invoices in {place}. What is the total amount due on them, "
        "in dollars?",
        f"How many dollars do we owe {firms[0]}? "
        f"Add up the amount due on each of their invoices in {place}.",
        f'Sum the "Amount due" lines, in dollars, '
        f"of all invoices from {firms[0]} that are in {place}.",
    )
    goals = [shown("view", file, f"Amount due: ${amount:,}") for file, amount in own.items()]
    return Job(asked, stage.store, goals, answer=Number(sum(own.values())))


@template("question", "description", "properties", held_out=True)
def heaviest_folder(case: Case) -> Job:
    """Say which of a folder's subfolders takes the most space."""
    stage, dice = Stage(case), case.dice
    top = stage.subfolder(stage.folder(case.level(1, 1, 2)), f"{stage.word()} sites")
    names = content.distinct(dice, lambda d: content.city(d, True), case.level(3, 4, 6))
    sites, size = list[File](), dice.between(20, 60) * 10**6
    for name in names:
        sites.append(site := stage.subfolder(top.id, name))
        size, part = size + dice.between(1, case.level(20, 8, 3)) * 10**6, dice.between(20, 45)
        inner = stage.subfolder(site.id, "Earlier").id if case.difficulty > 1 else site.id
        stage.plant(site.id, kind="pptx", size=size * part // 100)
        stage.plant(inner, kind="zip", size=size - size * part // 100)
    place = stage.path(top.id)
    asked = case.say(
        f"Which folder directly in {place} takes up the most space, with everything inside it?",
        f"Storage is tight. Of the subfolders of {place}, which is the largest in total size?",
        f"Compare the total sizes of the folders in {place}. Which one is the biggest?",
    )
    goals = [shown("properties", each, "MB") for each in sorted(sites, key=lambda f: f.name)]
    return Job(asked, stage.store, goals, answer=Name(names[-1], "the folder's name"))


TEMPLATES = (
    *(who_owns, count_by_type, when_last_changed, which_folder),
    *(who_can_edit, total_of_invoices, heaviest_folder),
)
