"""Mail's templates that need a fact from Files or Sheets."""

from dataclasses import replace

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail.commands import Send, Star
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.expectations import phrases
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, row, shown
from pixelgym_env.tasks.office.templates.mail.planting import (
    Scene,
    changed,
    keys_of,
    same_text,
    see,
)
from pixelgym_env.tasks.office.templates.sheets.setting import Setting


@template("typing", "description", "search")
def reply_with_figure(case: Case) -> Job:
    """Answer a message with a figure that must be looked up in a workbook."""
    s = Setting(case)
    first, second = case.dice.sample(s.some_rows(2))
    s.plant(s.rates_sheet())
    scene = Scene(replace(case, store=s.store))
    asker, figure, key = scene.person(), s.records[first]["count"], s.records[first]["key"]
    says = f"What do we have under {s.heading('count')} for {s.named(first)}?"
    if case.difficulty > 1:
        says = f"I already have the figures for {s.named(second)}.\n{says}"
    question = scene.mail(asker, scene.somewhere(), says=says, subject="Quick question")
    for _ in range(case.level(0, 1, 2)):
        says = f"Is {s.named(second)} up to date?"
        scene.mail(scene.namesake(asker), says=says, subject=question.subject)
    asked = case.say(
        f'Reply to "Quick question" from {asker.name} with the figure from {s.where}.',
        f"{asker.name} has mailed me about a figure. Look it up in {s.where}, and reply with it.",
        f"{s.where} has the figure for which {asker.name} is asking. Give it in a reply.",
    )
    draft = drafts.reply(scene.store, question)._replace(body=f"It is {figure}.")
    looks = [scene.search_from(asker), see(question, key), s.search(first), s.see(first, "count")]
    expect = scene.sent([asker], body=phrases(figure), mode="reply", origin=question.id)
    miss = [Send(draft._replace(body=f"It is {int(figure) + 1}."))]
    job = s.job(f"{asked} Write no other number or code.", [*looks, Send(draft)], None, miss)
    return replace(job, store=scene.store, expect=expect)


@template("typing", "description")
def write_to_owner(case: Case) -> Job:
    """Send a message to whoever owns a file of the drive."""
    stage = Stage(case)
    (file, twin), (owner, other) = stage.target(), stage.colleagues(2, case.difficulty == 3)
    stage.put(file._replace(owner=owner.id))
    stage.put(twin._replace(owner=other.id))
    scene, what = (
        Scene(replace(case, store=stage.store)),
        f'"{file.name}" in {stage.path(file.parent)}',
    )
    subject = content.topic(case.dice).capitalize()
    text = case.dice.choice(("May I edit your file", "Is your file final", "Who else uses it"))
    asked = case.say(
        f'Mail the owner of {what}, with the subject "{subject}" and the text "{text}".',
        f'Find out who owns {what}, and send them "{text}" under the subject "{subject}".',
        f'Whoever owns {what} should get a message from me: subject "{subject}", text "{text}".',
    )
    goals: list[Goal] = [
        shown("properties", file, owner.name),
        Send(Draft(owner.name, subject, text)),
    ]
    expect = scene.sent([owner], subject=same_text(subject), body=phrases(text))
    return Job(
        asked, scene.store, goals, expect, near_miss=[Send(Draft(other.name, subject, text))]
    )


@template("many", "description", "search")
def star_listed_invoices(case: Case) -> Job:
    """Star the invoices that a note on the drive lists as disputed."""
    stage, dice = Stage(case), case.dice
    numbers = [f"INV-{n}" for n in dice.sample(range(1000, 9999, 7), case.level(5, 7, 9))]
    count = case.level(2, 2, 3)
    lines = [
        "Disputed:",
        *numbers[:count],
        *["Settled since:", numbers[-1]] * (case.difficulty > 1),
    ]
    note = stage.plant(stage.folder(), f"{stage.word()} disputes.pdf", content="\n".join(lines))
    scene = Scene(replace(case, store=stage.store))
    sender, says = scene.person(), "Please find our invoice in your supplier account."
    mails = [
        scene.mail(sender, scene.somewhere(), None, says, subject=f"Invoice {n}") for n in numbers
    ]
    what = f'"{note.name}" in {stage.path(note.parent)}'
    asked = case.say(
        f"Star each invoice message from {sender.name} that {what} lists as disputed.",
        f"{what} says which invoices are disputed. Star {sender.name}'s mails for those.",
        f"Some invoices that {sender.name} mailed are disputed, according to {what}. Give each of "
        "those messages a star.",
    )
    goals: list[Goal] = [shown("view", note, each) for each in numbers[:count]]
    goals += [scene.search_from(sender), Star(keys_of(mails[:count]))]
    miss = [Star(keys_of([*mails[:count], mails[-1]]))]
    return Job(asked, scene.store, goals, changed(mails[:count], starred=True), near_miss=miss)


@template("question", "description", "files", held_out=True)
def unsaved_attachments(case: Case) -> Job:
    """Name those of a message's attachments that are missing from a folder of the drive."""
    stage, dice = Stage(case), case.dice
    folder = stage.subfolder(stage.folder(), f"{stage.word()} papers").id
    names = [f"{stage.word()}.pdf" for _ in range(case.level(3, 4, 5))]
    missing = dice.sample(names, dice.between(1, case.level(2, 2, 3)))
    saved = [stage.plant(folder, name) for name in names if name not in missing]
    for name in missing[: case.difficulty - 1]:
        stage.plant(folder, name.replace(".pdf", ".docx"))
    scene, place = Scene(replace(case, store=stage.store)), stage.path(folder)
    sender, files = scene.person(), tuple(scene.file(name)[0] for name in names)
    mail = scene.mail(sender, scene.somewhere(), attachments=files)
    what = f'"{mail.subject}" from {sender.name}'
    asked = case.say(
        f"Which attachments of {what} have no file of the same name in {place}?",
        f"I meant to save every file that came with {what} in {place}. Which are not there?",
        f"Compare the attachments of {what} with the files in {place}. Which does the folder lack?",
    )
    goals = [scene.search_from(sender), *(see(mail, name[:5]) for name in names), *map(row, saved)]
    return Job(asked, scene.store, goals, answer=Names(missing, "the whole file names"))


TEMPLATES = (reply_with_figure, write_to_owner, star_listed_invoices, unsaved_attachments)
