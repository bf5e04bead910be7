"""Templates that ask about the computer."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Names, Number
from pixelgym_env.tasks.office.apps.settings.list_pages import INSTALLED, PERMISSIONS
from pixelgym_env.tasks.office.apps.settings.records import FileType, Printer, PrintJob, Program
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.settings.computer import Computer, by_name, joined


@template("question", "description")
def pages_in_queue(case: Case) -> Job:
    """Add up the pages of one person's jobs in the print queue."""
    c, dice = Computer(case), case.dice
    jobs, owner = dice.sample([*c.store[PrintJob]]), ""
    while any(owner in each.owner for each in jobs):
        owner = " ".join(content.full_name(dice, True))
    printer, *others = dice.sample([*c.store[Printer]], 4)
    count, decoys = dice.between(*case.level((2, 3), (3, 4), (4, 6))), case.level(0, 2, 4)
    own = [c.put(each._replace(owner=owner, printer=printer.name)) for each in jobs[:count]]
    for each in jobs[count : count + decoys]:
        c.put(each._replace(owner=owner, printer=dice.choice(others).name))
    where = case.level("", f" for {printer.name}", f" for the printer in {printer.location}")
    if case.difficulty == 3:
        c.see_row("printers", printer, printer.location[:14])
    c.see_list("queue", owner)
    for each in by_name(own):
        c.see_row("queue", each, f"{printer.name} {each.pages}")
    asked = case.say(
        f"How many pages in all does {owner} have waiting in the print queue{where}?",
        f"Look at the print queue in Settings. What is the total number of pages of the jobs "
        f"that {owner} has sent{where}?",
        f"Add up the pages of every print job that {owner} has queued{where}.",
    )
    return c.job(asked, answer=Number(sum(each.pages for each in own)))


@template("question", "description", held_out=True)
def when_installed(case: Case) -> Job:
    """Find the day on which a program was installed that is known only by what it opens or by its
    size."""
    c, dice = Computer(case), case.dice
    kind, group = dice.choice([*c.store[FileType]]), c.publisher(dice.between(4, 6))
    opener = next(each for each in c.store[Program] if each.name == kind.program)
    publisher, is_largest = group[0].publisher, dice.chance(0.5)
    if case.difficulty == 3 and opener not in group:
        group.append(opener := c.put(opener._replace(publisher=publisher)))
    extreme = sorted(group, key=lambda each: each.size)[-is_largest]
    target, most = opener if case.difficulty == 1 else extreme, ("smallest", "largest")[is_largest]
    opens = f"the default program for {kind.name} files"
    which = case.level(
        opens,
        f"the {most} program from {publisher}",
        f"the {most} of all programs from the publisher of {opens}",
    )
    if case.difficulty != 2:
        c.see_row("defaults", kind, opener.name)
    if case.difficulty == 3:
        c.see_row("programs", opener, publisher[:10])
    if case.difficulty > 1:
        c.see_list("programs", publisher, "size")
        c.see_row("programs", target, f"{target.size:,} MB")
    c.see_value(INSTALLED, target.id)
    asked = case.say(
        f"On which day was {which} installed?",
        f"IT wants the installation date of {which}. What does Settings say?",
        f"Find {which} in Settings, and tell me when it was installed.",
    )
    return c.job(asked, answer=Day(target.installed))


@template("question", "description", "many")
def who_has_access(case: Case) -> Job:
    """Name the programs of a publisher that hold each of some permissions."""
    c, dice = Computer(case), case.dice
    names = dice.sample([*PERMISSIONS], case.difficulty)
    group = c.publisher(dice.between(6, 9))
    found = group[: dice.between(2, 4)]
    for each in group:
        lacks = "" if each in found else dice.choice(names)
        for name in names:
            c.start_with(PERMISSIONS[name], name != lacks, each.id)
    for name in names:
        c.see_list(name, group[0].publisher)
        for each in by_name(group):
            c.see_row(name, each)
    what = case.level("", "both ", "all three of ") + joined([f"my {each}" for each in names])
    asked = case.say(
        f"Which programs from {group[0].publisher} are allowed to use {what}?",
        f"Check the privacy settings. Of the programs that {group[0].publisher} publishes, which "
        f"have access to {what}?",
        f"List every program by {group[0].publisher} that has permission to use {what}.",
    )
    return c.job(asked, answer=Names([each.name for each in found], "the programs' full names"))


TEMPLATES = (pages_in_queue, when_installed, who_has_access)
