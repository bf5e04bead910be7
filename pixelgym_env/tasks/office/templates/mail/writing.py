"""Templates that write, answer and forward mail, and that handle attachments."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail.commands import Move, SaveAttachment, SaveDraft, Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    DRAFTS,
    SENT,
    Attachment,
    Message,
    Party,
)
from pixelgym_env.tasks.office.apps.mail.route import Place
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import (
    DOCUMENTS,
    DOWNLOADS,
    HOME,
    File,
    path_text,
    work_folders,
)
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Removed, one_of, phrases
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import (
    Scene,
    addressed,
    attached,
    changed,
    same_text,
    see,
)

_DAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"


def _sentence(dice: Dice) -> str:
    """A few words to type, with no full stop."""
    day, topic = dice.choice(_DAYS), content.topic(dice)
    return dice.choice(
        (
            f"I will get back to you on {day}",
            f"Let us talk about it on {day}",
            f"This can wait until after the {topic}",
            f"Please have a look before {day}",
            f"I am in {content.city(dice, True)} until {day}",
        )
    )


def _through_a_draft(draft: Draft) -> list[Goal]:
    def send(store: Store) -> Send:
        return Send(draft._replace(key=store[Message].new_id() - 1))

    return [SaveDraft(draft), send]


def _drive_folder(case: Case) -> int:
    """A folder of the drive, which lies deeper at the higher levels."""
    folders = [each for each in work_folders(case.store[File]) if not each.is_binned]
    folders = [each for each in folders if each.id > DOWNLOADS]
    top = [each.id for each in folders if each.parent == HOME]
    deep = [each.id for each in folders if each.parent in top]
    return case.dice.choice(case.level([DOCUMENTS, DOWNLOADS], top, deep))


@template("typing")
def write_message(case: Case) -> Job:
    """Send a new message, with copies and blind copies at the higher levels."""
    scene, dice = Scene(case), case.dice
    to, other = scene.person(), scene.person()
    twin = scene.namesake(to)
    cc, bcc = [other] * (case.difficulty > 1), [scene.person()] * (case.difficulty > 2)
    subject, text = content.topic(dice).capitalize(), _sentence(dice)
    copies = "".join(f" Put {p.name} in {n}." for n, ps in (("Cc", cc), ("Bcc", bcc)) for p in ps)
    asked = case.say(
        f'Send {to.name} a message with the subject "{subject}" that says "{text}".',
        f'Please send a mail to {to.name}: subject "{subject}", text "{text}".',
        f'Mail the words "{text}" to {to.name}, under the subject "{subject}".',
    )
    draft = Draft(to.name, subject, text, "".join(p.name for p in cc), "".join(p.name for p in bcc))
    expect = scene.sent([to], cc=cc, bcc=bcc, subject=same_text(subject), body=phrases(text))
    return Job(
        asked + copies,
        scene.store,
        [Send(draft)],
        expect,
        near_miss=[Send(draft._replace(to=twin.name))],
        other_way=_through_a_draft(draft),
    )


@template("typing", "description", "search")
def reply_with_reference(case: Case) -> Job:
    """Answer a question with a booking reference that is in another message."""
    scene, dice = Scene(case), case.dice
    asker, agent = scene.person(), scene.person()
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(1, 3, 3))
    codes = content.distinct(dice, lambda d: f"{d.choice('BKRTW')}X{d.between(10_000, 99_999)}", 4)
    ages, bookings = scene.days(4), []
    for city, code, age in zip(cities, codes, ages[1:], strict=False):
        says = f"Your room in {city} is booked, with breakfast.\nThe reference is {code}."
        bookings.append(scene.mail(agent, scene.somewhere(), age, says, subject=f"Hotel in {city}"))
    source, code = bookings[0], codes[0]
    if case.difficulty == 3:
        code = codes[3]
        says = f"The hotel had to rebook your room in {cities[0]}.\nThe new reference is {code}."
        source = scene.mail(agent, source.folder, ages[0], says, source)
    says = f"What is the current reference for your hotel in {cities[0]}? I need it for the claim."
    question = scene.mail(asker, days=0, says=says, subject="Hotel reference")
    asked = case.say(
        f"{asker.name} is asking for a hotel reference. Find it in the mail from {agent.name}, "
        "and reply to the question with that reference and no other.",
        f'Reply to "Hotel reference" from {asker.name} with just the reference they want. '
        f"{agent.name} made the booking.",
        f"{agent.name} has sent me the reference that {asker.name} asked for today. Give it, and "
        f"no other reference, in a reply to {asker.first}'s message.",
    )
    draft = drafts.reply(scene.store, question)._replace(body=f"The reference is {code}.")
    goals: list[Goal] = [scene.search_from(asker), see(question, f"in {cities[0]}")]
    goals += [scene.search_from(agent), see(source, code), Send(draft)]
    body = phrases(code)
    expect = scene.sent([asker], body=body, mode="reply", origin=question.id)
    miss = [Send(draft._replace(body=f"It is {codes[case.difficulty != 3]}."))]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


@template("typing", "many")
def reply_all_and_archive(case: Case) -> Job:
    """Reply to everyone on a message, perhaps copying one more person, and then archive it."""
    scene = Scene(case)
    sender, text = scene.person(), _sentence(case.dice)
    copied = [scene.person() for _ in range(case.level(1, 2, 3))]
    target = scene.mail(sender, cc=tuple(map(Party.of, copied)))
    added = [scene.person()] * (case.difficulty > 1)
    for _ in range(case.level(0, 1, 2)):
        scene.mail(sender, cc=(Party.of(copied[0]),))
    if case.difficulty == 3:
        scene.mail(scene.namesake(sender), subject=target.subject)
    more = "".join(f", adding {each.name} in Cc" for each in added)
    asked = case.say(
        f'Reply to all on "{target.subject}" from {sender.name} with "{text}"{more}. '
        "Then archive the message that you answered.",
        f'Answer {sender.name}\'s "{target.subject}" so that everyone on it gets the reply{more}. '
        f'Say "{text}", and afterwards move the original to Archive.',
        f'Use Reply all to say "{text}" on "{target.subject}" from {sender.name}{more}, and '
        "archive the original once that is sent.",
    )
    start = drafts.reply(scene.store, target, True)
    draft = start._replace(body=text, cc=start.cc + "".join(each.name for each in added))
    found, archive = scene.search_from(sender, "in:inbox"), Move((target.id,), ARCHIVE)
    # Archiving the conversation takes the reply along, and is as good as archiving the message.
    kept = one_of(SENT, ARCHIVE)
    expect = scene.sent(
        [sender], kept, cc=copied + added, body=phrases(text), mode="reply", origin=target.id
    )
    goals: list[Goal] = [found, see(target), Send(draft), archive]
    miss: list[Goal] = [found, Send(draft._replace(cc="")), archive]
    return Job(
        asked, scene.store, goals, expect + changed([target], folder=ARCHIVE), near_miss=miss
    )


@template("description", "search", impossible=True)
def forward_file(case: Case) -> Job:
    """Forward the message that carries one version of a file."""
    scene, dice = Scene(case), case.dice
    sender, to = scene.person(), scene.person()
    title = f"{scene.project()} {content.topic(dice)}"
    versions, mails = dice.sample(range(1, 9), case.level(2, 3, 5)), []
    for version in versions:
        says, files = "Here is the file as it stands.", scene.file(f"{title} v{version}.docx")
        mails.append(
            scene.mail(sender, scene.somewhere(), None, says, subject=title, attachments=files)
        )
    target, name = mails[0], mails[0].attachments[0].name
    asked = case.say(
        f'Forward the message from {sender.name} that has "{name}" attached to {to.name}, with '
        "the attachment.",
        f'{to.name} needs "{name}", which {sender.name} mailed to me. Forward that very message, '
        "file included.",
        f'Find the mail in which {sender.name} sent "{name}", and forward it whole to {to.name}.',
    )
    right, wrong = (Send(drafts.forward(each)._replace(to=to.name)) for each in mails[:2])
    if case.is_impossible:
        found = scene.search(f'in:anywhere filename:"{name}"')
        return Job(asked, scene.store.remove(Message, [target.id]), [found], near_miss=[wrong])
    files_sent = attached(*target.attachments)
    expect = scene.sent([to], attachments=files_sent, mode="forward", origin=target.id)
    goals: list[Goal] = [scene.search(f'filename:"{name}"'), see(target), right]
    return Job(asked, scene.store, goals, expect, near_miss=[wrong])


@template("typing", "files")
def send_files(case: Case) -> Job:
    """Send files from the drive as attachments."""
    scene, dice = Scene(case), case.dice
    to, folder, project = scene.person(), _drive_folder(case), scene.project()
    names = [f"{project} {each}.pdf" for each in content.distinct(dice, content.topic, 2)]
    names += [names[0].replace(".pdf", end) for end in (" (old).pdf", ".docx")]
    first, now = scene.store[File].new_id(), scene.store.now
    made = (scene.file(name)[0].as_file(first + at, folder) for at, name in enumerate(names))
    files = [each._replace(modified=now) for each in made]
    scene.put(*files[: case.level(3, 4, 4)])
    wanted = tuple(map(Attachment.of, files[: case.level(1, 1, 2)]))
    what, path = (
        " and ".join(f'"{each.name}"' for each in wanted),
        path_text(scene.store[File], folder),
    )
    asked = case.say(
        f'Send {to.name} one message with the subject "{project}" and attach {what} from {path}.',
        f"{to.name} is waiting for {what}, in {path} on the drive. Send a single mail with the "
        f'subject "{project}" and nothing else attached.',
        f'Attach {what} (see {path}) to a new message titled "{project}", and send it '
        f"to {to.name}.",
    )
    draft = Draft(to.name, project, attachments=wanted)
    expect = scene.sent([to], subject=same_text(project), attachments=attached(*wanted))
    miss = [Send(draft._replace(attachments=(Attachment.of(files[2]),)))]
    return Job(asked, scene.store, [Send(draft)], expect, near_miss=miss)


@template("typing", "description")
def finish_draft(case: Case) -> Job:
    """Add a sentence to a saved draft, and send it."""
    scene, dice = Scene(case), case.dice
    to, text, saved = scene.person(), _sentence(dice), list[tuple[str, Message]]()
    for topic in content.distinct(dice, content.topic, case.level(2, 3, 4)):
        reader = to if not saved or case.difficulty > 1 else scene.person()
        body = f"Hi {reader.first},\nI have been through the {topic} and have no changes."
        subject = "My comments" if case.difficulty == 3 else f"Comments on the {topic}"
        readers = (Party.of(reader),)
        mail = scene.mail(scene.me, DRAFTS, to=readers, subject=subject, body=body, is_draft=True)
        saved.append((topic, mail))
    (topic, target), other = saved[0], saved[1][1]
    asked = case.say(
        f'I began a draft to {to.name} about the {topic}. Add "{text}" to its text and send it.',
        f"Finish my draft about the {topic} for {to.name}: keep what it says, add "
        f'"{text}", and send.',
        f'Among my drafts is one to {to.name} on the {topic}. Append "{text}" and send it off.',
    )
    right, wrong = (drafts.resumed(m)._replace(body=f"{m.text}\n{text}") for m in (target, other))
    body_sent = phrases(text, f"through the {topic} and have no changes")
    expect = [
        *scene.sent([to], subject=target.subject, body=body_sent),
        Removed(Message, target.id),
    ]
    goals: list[Goal] = [scene.visit(Place(key=DRAFTS)), see(target, f"the {topic}"), Send(right)]
    other_way: list[Goal] = [SaveDraft(right), Send(right)]
    return Job(asked, scene.store, goals, expect, near_miss=[Send(wrong)], other_way=other_way)


@template("typing", "description")
def draft_to_new_address(case: Case) -> Job:
    """Save, without sending, a message to an address that is given in the text of a mail."""
    scene, dice = Scene(case), case.dice
    sender, domain = scene.person(), f"{content.slug(scene.project())}.example"
    desks = dice.sample(
        ("orders", "returns", "invoices", "repairs", "tenders"), case.level(1, 2, 4)
    )
    addresses = [f"desk{number}@{domain}" for number in dice.sample(range(10, 99), 5)]
    lines = [
        f"For {desk}, write to {to} from now on."
        for desk, to in zip(desks, addresses, strict=False)
    ]
    says = "\n".join(["We have reorganised our mailboxes.", *dice.sample(lines)])
    note = scene.mail(sender, scene.somewhere(), says=says, subject="New contact details")
    scene.mail(sender)
    subject, text = f"Question about {desks[0]}", _sentence(dice)
    asked = case.say(
        f"{sender.name} told me of a new address for {desks[0]}. Write a new message to it with "
        f'the subject "{subject}" and the text "{text}". Save it as a draft; do not send it.',
        f'Prepare, but do not send, a new message titled "{subject}" that says '
        f'"{text}". Address it '
        f"to the mailbox that {sender.name} gave for {desks[0]}, and leave it in Drafts.",
        f'Leave a new message in Drafts, unsent, with the subject "{subject}" and the '
        f'words "{text}", '
        f"addressed to where {sender.name} says {desks[0]} should now go.",
    )
    draft = Draft(addresses[0], subject, text)
    goals: list[Goal] = [scene.search_from(sender), see(note, addresses[0]), SaveDraft(draft)]
    fields = {"to": addressed(addresses[:1]), "subject": same_text(subject), "body": phrases(text)}
    mine = drafts.me(scene.store)
    added = Added(Message, thread=ANYTHING, folder=DRAFTS, sender=mine, is_draft=True, **fields)
    return Job(asked, scene.store, goals, [added], near_miss=[Send(draft)])


@template("description", "many", held_out=True)
def pass_on_as_asked(case: Case) -> Job:
    """Forward a message, without its attachments, to the people whom another message names."""
    scene, dice = Scene(case), case.dice
    boss, author = scene.person(at=scene.me), scene.person()
    readers, absent = [scene.person() for _ in range(case.level(1, 2, 2))], scene.person()
    files = scene.file(content.file_name(dice, "Finance", "xlsx", True))
    target = scene.mail(author, scene.somewhere(), attachments=files)
    for _ in range(case.level(0, 1, 3)):
        scene.mail(author, scene.somewhere())
    if case.difficulty == 3:
        scene.namesake(readers[0])
    names = " and ".join(each.name for each in readers)
    what, whom = f'"{target.subject}" from {author.name}', f"to {names}, in one message"
    says = f"Please forward {what} {whom}.\nTake the attachment off first, as it is confidential."
    says += f"\n{absent.name} has seen it already and needs no copy."
    request = scene.mail(boss, days=0, says=says, subject="Could you pass this on?")
    asked = case.say(
        f"Do what {boss.name} asks in today's message.",
        f'{boss.name} wrote today under "{request.subject}". Please take care of it as described.',
        f"There is a request from {boss.name} in my Inbox. Carry it out exactly.",
    )
    whole = drafts.forward(target)._replace(to=", ".join(each.name for each in readers))
    goals: list[Goal] = [scene.search_from(boss), see(request, whom)]
    goals += [see(request, "attachment off"), scene.search_from(author)]
    goals.append(Send(whole._replace(attachments=())))
    expect = scene.sent(readers, mode="forward", origin=target.id)
    return Job(asked, scene.store, goals, expect, near_miss=[Send(whole)])


@template("description", "files", impossible=True)
def save_attachment(case: Case) -> Job:
    """Save one of a message's attachments, known by its type, to a folder of the drive."""
    scene, dice = Scene(case), case.dice
    sender, folder, project = scene.person(), _drive_folder(case), scene.project()
    kinds = dice.sample(("pdf", "docx", "pptx", "zip"), case.level(2, 3, 4))
    topics = content.distinct(dice, content.topic, 5)
    files = [scene.file(f"{project} {t}.{kind}")[0] for t, kind in zip(topics, kinds, strict=False)]
    held = tuple(dice.sample(files[case.is_impossible :]))
    target = scene.mail(sender, scene.somewhere(), attachments=held)
    for _ in range(case.level(0, 1, 2)):
        other = scene.file(f"{project} {topics[4]}.{kinds[0]}")
        scene.mail(sender, scene.somewhere(), attachments=other)
    path = path_text(scene.store[File], folder)
    asked = case.say(
        f'Save the .{kinds[0]} file attached to "{target.subject}" from {sender.name} in {path}.',
        f'{sender.name}\'s message "{target.subject}" came with a .{kinds[0]} file. Put a copy of '
        f"that file in the drive folder {path}.",
        f'Store in {path} the .{kinds[0]} attachment of "{target.subject}", which '
        f"{sender.name} sent.",
    )
    goals: list[Goal] = [scene.search_from(sender), see(target, held[0].name[:6])]
    miss = [SaveAttachment(target.id, files[1], folder)]
    if case.is_impossible:
        return Job(asked, scene.store, goals, near_miss=miss)
    goals.append(SaveAttachment(target.id, files[0], folder))
    expect = [Added(File, parent=folder, name=files[0].name, content=files[0].content)]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


TEMPLATES = (
    *(write_message, reply_with_reference, reply_all_and_archive, forward_file, send_files),
    *(finish_draft, draft_to_new_address, pass_on_as_asked, save_attachment),
)
