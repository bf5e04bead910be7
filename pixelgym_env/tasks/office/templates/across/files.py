"""Files' templates that need Mail or Sheets."""

from dataclasses import replace

from pixelgym_env.tasks.office.answers import Name
from pixelgym_env.tasks.office.apps.files.commands import Bin, Move, Share
from pixelgym_env.tasks.office.apps.mail.commands import SaveAttachment
from pixelgym_env.tasks.office.drive import EDIT, VIEW, File, Grant
from pixelgym_env.tasks.office.expectations import Added, Changed
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, row, shown
from pixelgym_env.tasks.office.templates.mail.planting import Scene, see
from pixelgym_env.tasks.office.templates.sheets.setting import Setting


@template("sharing", "description")
def share_as_requested(case: Case) -> Job:
    """Give a colleague the access to a file that they ask for by mail, and may later correct."""
    stage, (access, other) = Stage(case), case.dice.sample((VIEW, EDIT))
    file, twin = (stage.put(each._replace(owner=ME)) for each in stage.target())
    (asker,), subject = stage.colleagues(1), f"Access for {stage.word()}"
    scene, needs = Scene(replace(case, store=stage.store)), {VIEW: "view", EDIT: "edit"}
    first, ages = other if case.difficulty == 3 else access, scene.days(2)
    says = f'Could you share "{file.name}" with me?\nIt is in {stage.path(file.parent)}.\n'
    says += f"I need to {needs[first]} it."
    mail = scene.mail(asker, scene.somewhere(), ages[1], says, subject=subject)
    goals: list[Goal] = [scene.search(f'subject:"{subject}"'), see(mail, f"{needs[first]} it")]
    if first != access:
        says = f"Sorry, my mistake. The right level is to {needs[access]} it."
        goals.append(
            see(scene.mail(asker, mail.folder, ages[0], says, mail), f"{needs[access]} it")
        )
    asked = case.say(
        f'Give {asker.name} exactly the access that they ask for in the conversation "{subject}".',
        f'{asker.name} mailed me under "{subject}". Share the file just as they want it.',
        f'Read "{subject}" in my mail, and set up just the sharing that {asker.name} needs.',
    )
    goals += [see(mail, file.name), Share(file.id, asker.id, access)]
    expect = [Changed(File, file.id, shared=(Grant(asker.id, access),))]
    return Job(asked, scene.store, goals, expect, near_miss=[Share(twin.id, asker.id, access)])


@template("many", "description", "search")
def move_by_status(case: Case) -> Job:
    """Move the documents of those records that a workbook gives a certain status."""
    s, count = Setting(case), case.level(1, 2, 2)
    rows, (wanted, *others) = (
        case.dice.sample(s.some_rows(case.level(3, 4, 5))),
        case.dice.sample(s.kind.statuses),
    )
    for at, each in enumerate(rows):
        s.records[each]["status"] = wanted if at < count else case.dice.choice(others)
    s.plant(s.rates_sheet())
    stage = Stage(replace(case, store=s.store))
    source, target = stage.subfolder(stage.folder(), f"{stage.word()} papers").id, stage.anywhere()
    papers = [stage.plant(source, f"{s.records[each]['key']}.pdf") for each in rows]
    here, there, which = stage.path(source), stage.path(target), s.whose({"status": wanted})
    asked = case.say(
        f"{here} has a PDF for each of several {s.noun}s. Move to {there} those {which} in "
        f"{s.where}.",
        f"Look up in {s.where} the {s.noun}s that have a file in {here}. The files of those "
        f"{which} go to {there}.",
        f"According to {s.where}, which of the {s.noun}s filed in {here} are ones {which}? Move "
        f"their files to {there}.",
    )
    goals: list[Goal] = [row(each) for each in sorted(papers, key=lambda each: each.name)]
    goals += [goal for each in sorted(rows) for goal in (s.search(each), s.see(each, "status"))]
    job = s.job(
        asked, [*goals, Move(keys(papers[:count]), target)], None, [Move(keys(papers), target)]
    )
    return replace(
        job,
        store=stage.store,
        expect=[Changed(File, each.id, parent=target) for each in papers[:count]],
    )


@template("steps", "description")
def replace_with_attachment(case: Case) -> Job:
    """Save the newest mailed revision of a document beside the old one, and bin the old one."""
    stage = Stage(case)
    folder, word = stage.folder(), stage.word()
    old, _ = (stage.plant(folder, f"{word} {part}.pdf") for part in ("plan", "costs"))
    scene, place = Scene(replace(case, store=stage.store)), stage.path(folder)
    sender, says = scene.person(), "Here is the plan with my changes."
    marks, ages = case.dice.sample("BCDEF", case.difficulty), scene.days(case.difficulty)
    mails = [
        scene.mail(sender, scene.somewhere(), age, says, subject=f"{word} plan", attachments=files)
        for age, files in zip(
            ages, (scene.file(f"{word} plan {m}.pdf") for m in marks), strict=True
        )
    ]
    asked = case.say(
        f"Save the {word} plan that {sender.name} mailed most recently in {place}, under its own "
        f'name, and bin "{old.name}" there.',
        f'"{old.name}" in {place} is out of date. Bin it, and put the attachment of '
        f"{sender.name}'s latest mail in that folder, without renaming it.",
        f'The file in the newest message from {sender.name} supersedes "{old.name}". Store it in '
        f"{place} as it is named, and move the old one to the bin.",
    )
    new = mails[0].attachments[0]
    goals: list[Goal] = [
        scene.search_from(sender),
        SaveAttachment(mails[0].id, new, folder),
        Bin((old.id,)),
    ]
    expect = [
        Added(File, parent=folder, name=new.name, content=new.content),
        Changed(File, old.id, is_binned=True),
    ]
    return Job(asked, scene.store, goals, expect, near_miss=goals[:2], other_way=goals[::-1])


@template("question", "description", held_out=True)
def owner_of_mentioned_file(case: Case) -> Job:
    """Say who owns the file of which a message complains."""
    stage = Stage(case)
    (file, twin), (owner, other) = stage.target(), stage.colleagues(2, case.difficulty == 3)
    stage.put(file._replace(owner=owner.id))
    stage.put(twin._replace(owner=other.id))
    scene = Scene(replace(case, store=stage.store))
    sender, says = (
        scene.person(),
        f'I cannot open "{file.name}".\nIt is in {stage.path(file.parent)}.',
    )
    if case.difficulty > 1:
        says = f'"{twin.name}" works for me now.\n{says}'
    mail = scene.mail(sender, scene.somewhere(), says=says, subject="Trouble with a file")
    asked = case.say(
        f"{sender.name} wrote that a file will not open. Who owns that file?",
        f"Who is the owner of the file that {sender.name} cannot open, according to my mail?",
        f"My mail has a complaint from {sender.name} about a file. Whose is the faulty one?",
    )
    goals = [scene.search_from(sender), see(mail, file.name), shown("properties", file, owner.name)]
    return Job(asked, scene.store, goals, answer=Name(owner.name, "the person's full name"))


TEMPLATES = (share_as_requested, move_by_status, replace_with_attachment, owner_of_mentioned_file)
