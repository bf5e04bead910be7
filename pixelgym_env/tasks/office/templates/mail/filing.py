"""Templates that move, delete, star and mark messages."""

from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.mail.commands import Empty, Mark, Move, Restore, Star
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    BIN,
    INBOX,
    JUNK,
    SENT,
    Message,
    Party,
)
from pixelgym_env.tasks.office.apps.mail.search import quoted
from pixelgym_env.tasks.office.expectations import Removed
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import (
    Scene,
    changed,
    day_text,
    keys_of,
    see,
)


@template("search", impossible=True)
def file_message(case: Case) -> Job:
    """Move a message that is named by its sender and subject to a folder."""
    scene = Scene(case)
    sender, folder = scene.person(), scene.folders[0]
    target, other = (scene.mail(sender, scene.somewhere()) for _ in range(2))
    for _ in range(case.level(0, 1, 2)):
        other = scene.mail(scene.namesake(sender), scene.somewhere(), subject=target.subject)
    asked = case.say(
        f'Move the message "{target.subject}" from {sender.name} to the {folder.name} folder.',
        f'{sender.name} sent me a mail with the subject "{target.subject}". '
        f"Please file it under the folder {folder.name}.",
        f'The folder {folder.name} is where "{target.subject}", from {sender.name}, belongs. '
        "Put it there.",
    )
    miss = [Move((other.id,), folder.id)]
    if case.is_impossible:
        goals: list[Goal] = [scene.search_from(sender, "in:anywhere")]
        return Job(asked, scene.store.remove(Message, [target.id]), goals, near_miss=miss)
    goals = [scene.search_from(sender), see(target), Move((target.id,), folder.id)]
    return Job(asked, scene.store, goals, changed([target], folder=folder.id), near_miss=miss)


@template("many", "search")
def archive_sender(case: Case) -> Job:
    """Archive all that one person has sent to the inbox, and leave what is filed elsewhere."""
    scene = Scene(case)
    sender = scene.person()
    targets = [scene.mail(sender, days=age) for age in scene.days(case.level(2, 4, 7))]
    others = [scene.mail(scene.namesake(sender)) for _ in range(case.level(1, 2, 3))]
    for _ in range(case.level(0, 1, 2)):
        others.append(scene.mail(sender, scene.folders[0].id))
        scene.mail(scene.person(), cc=(Party.of(sender),))
    asked = case.say(
        f"Archive every message from {sender.name} that is in my Inbox.",
        f"I am done with the mail from {sender.name} in the Inbox. Move all of it to Archive, "
        "and leave the other folders as they are.",
        f"Clear the Inbox of messages sent by {sender.name} by archiving them.",
    )
    found = scene.search_from(sender, "in:inbox")
    return Job(
        asked,
        scene.store,
        [found, Move(keys_of(targets), ARCHIVE)],
        changed(targets, folder=ARCHIVE),
        near_miss=[found, Move(keys_of(targets[1:]), ARCHIVE), Move((others[0].id,), ARCHIVE)],
        other_way=[found, *(Move((each.id,), ARCHIVE) for each in targets)],
    )


@template("description", "search")
def star_latest_with_file(case: Case) -> Job:
    """Star the newest message with an attachment from one person."""
    scene, dice = Scene(case), case.dice
    sender, count = scene.person(), case.level(3, 5, 8)
    at, mails = dice.between(case.level(0, 1, 1), count - 2), []
    for index, age in enumerate(scene.days(count)):
        has_file = index in (at, count - 1) or (index > at and dice.chance(0.5))
        files = scene.file(content.file_name(dice, "Sales", "pdf", True)) if has_file else ()
        mails.append(scene.mail(sender, scene.somewhere(), age, attachments=files))
    if case.difficulty == 3:
        scene.mail(scene.namesake(sender), days=1, attachments=scene.file("Price list.pdf"))
    asked = case.say(
        f"Star the most recent message from {sender.name} that has an attachment.",
        f"{sender.name} has sent me files several times. Find the last message in which they "
        "attached something, in whichever folder, and star it.",
        f"Of the messages with attachments from {sender.name}, put a star on the newest.",
    )
    goals: list[Goal] = [scene.search_from(sender, "has:attachment"), Star((mails[at].id,))]
    expect = changed([mails[at]], starred=True)
    return Job(asked, scene.store, goals, expect, near_miss=[Star((mails[-1].id,))])


@template("many", "description")
def delete_older(case: Case) -> Job:
    """Delete a folder's messages from before a date, and at level 3, spare the starred ones."""
    scene = Scene(case)
    folder, spares_stars = scene.folders[0], case.difficulty == 3
    old = [each.id for each in scene.store[Message] if each.folder == folder.id]
    scene.store, age = scene.store.remove(Message, old), case.dice.between(20, 60)
    day, gap = scene.store.now.date() - timedelta(age), case.level(6, 1, 1)
    ages = [age + gap + 3 * n for n in range(case.level(2, 5, 8))]
    targets = [scene.mail(scene.person(), folder.id, each) for each in ages]
    kept = [scene.mail(scene.person(), folder.id, age - gap - 2 * n) for n in range(7)]
    for extra in case.dice.sample(range(2, 20), 2 * spares_stars):
        kept.insert(0, scene.mail(scene.person(), folder.id, age + extra, starred=True))
    but = " Keep any that are starred." * spares_stars
    asked = case.say(
        f"In the {folder.name} folder, move every message from before {day_text(day)} to the Bin.",
        f"The folder {folder.name} needs pruning: put the mail there that arrived before "
        f"{day_text(day)} in the Bin.",
        f"Send to the Bin whatever in the folder {folder.name} is dated earlier than "
        f"{day_text(day)}.",
    )
    found = scene.search(f"in:{quoted(folder.name)} before:{day}" + " -is:starred" * spares_stars)
    goals: list[Goal] = [found, Move(keys_of(targets), BIN)]
    miss = [Move(keys_of([*targets, kept[0]]), BIN)]
    return Job(asked + but, scene.store, goals, changed(targets, folder=BIN), near_miss=miss)


@template("description", impossible=True)
def restore_message(case: Case) -> Job:
    """Restore a deleted message that is known by the order that it mentions."""
    scene, dice = Scene(case), case.dice
    sender, home = scene.person(), case.level(INBOX, ARCHIVE, scene.folders[0].id)
    numbers = dice.sample(range(10_000, 99_999, 37), case.level(2, 3, 5))
    mails = []
    for number in numbers:
        goods = content.product(dice).lower()
        says = f"We have packed the {goods} for you.\nPlease quote order {number} at collection."
        subject = f"Ready to collect: {goods}"
        mails.append(scene.mail(sender, BIN, says=says, subject=subject, came_from=home))
    target, order = mails[0], f"order {numbers[0]}"
    asked = case.say(
        f"I deleted the message from {sender.name} about {order} by mistake. "
        "Restore it to the folder it came from.",
        f"Get {sender.name}'s mail that mentions {order} out of the Bin and back where it was.",
        f"One of the deleted messages from {sender.name} concerns {order}. Restore just that one.",
    )
    found, miss = scene.search(f"in:bin {numbers[0]}"), [Restore((mails[1].id,))]
    if case.is_impossible:
        nowhere = scene.search(f"in:anywhere {numbers[0]}")
        return Job(asked, scene.store.remove(Message, [target.id]), [nowhere], near_miss=miss)
    goals: list[Goal] = [found, see(target, order), Restore((target.id,))]
    expect, moved = changed([target], folder=home), [Move((target.id,), home)]
    return Job(asked, scene.store, goals, expect, near_miss=miss, other_way=moved)


@template("many", "description", held_out=True)
def rescue_junk(case: Case) -> Job:
    """Move one domain's mail from Junk to the inbox, and then empty Junk."""
    scene, dice = Scene(case), case.dice
    firm = scene.firm(stem := scene.project(), "group")
    targets = [scene.mail(scene.person(at=firm), JUNK) for _ in range(case.level(1, 2, 4))]
    for fake in dice.sample(("groups", "grp", "group-mail"), case.level(0, 1, 3)):
        scene.mail(scene.person(at=scene.firm(stem, fake)), JUNK)
    scene.mail(scene.person(), JUNK)
    rest = [m for m in scene.store[Message] if m.folder == JUNK and m not in targets]
    asked = case.say(
        f"Mail from addresses ending in {firm.address} has landed in Junk. Move all of it to the "
        "Inbox, and then empty Junk for good.",
        f"Junk should be emptied permanently, but first rescue everything from {firm.address} "
        "addresses to the Inbox.",
        f"Messages whose sender is at {firm.address[1:]} are not junk: return them to the Inbox. "
        "Delete the rest of Junk forever.",
    )
    found = scene.search(f"in:junk from:{firm.address}")
    goals: list[Goal] = [found, Move(keys_of(targets), INBOX), Empty(JUNK)]
    expect = changed(targets, folder=INBOX) + [Removed(Message, each.id) for each in rest]
    return Job(asked, scene.store, goals, expect, near_miss=goals[:2])


@template("many", "search")
def mark_unread(case: Case) -> Job:
    """Mark as unread the messages on which someone was copied."""
    scene = Scene(case)
    copied = scene.person(at=scene.me)
    cc, count = (Party.of(copied),), case.level(2, 3, 5)
    targets = [
        scene.mail(scene.person(), scene.somewhere(), cc=cc, read=True) for _ in range(count)
    ]
    others = [scene.mail(copied, read=True) for _ in range(case.level(1, 2, 2))]
    if case.difficulty == 3:
        others.append(scene.mail(scene.person(), cc=(Party.of(scene.namesake(copied)),), read=True))
    asked = case.say(
        f"Mark as unread every message that has {copied.name} in Cc, and no others.",
        f"I want to go over the mail on which {copied.name} was copied (Cc) again. "
        "Mark exactly those messages as unread.",
        f"Wherever {copied.name} is a Cc recipient, make the message unread. Leave the rest.",
    )
    found, mark = scene.search(f"cc:{quoted(copied.name)}"), Mark(keys_of(targets), False)
    # The last goal has something to do only after one of the other messages was marked by mistake.
    goals: list[Goal] = [found, mark, Mark(keys_of(others), True)]
    expect = changed(targets, read=False) + changed(others, read=True)
    miss = [Mark(keys_of(targets + others), False)]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


def _discussion(scene: Scene, subject: str, lines: list[str]) -> list[Message]:
    """A conversation in the inbox, in which another person says each line."""
    thread: list[Message] = []
    for age, line in zip(scene.days(len(lines))[::-1], lines, strict=True):
        first = thread[0] if thread else None
        title = "Re: " * bool(first) + subject
        thread.append(scene.mail(scene.person(), INBOX, age, line, first, subject=title))
    return thread


_OPINIONS = (
    "I would keep the scope small for now and look at it again next quarter.",
    "We should ask the suppliers before we promise any dates.",
    "My team can take this on, provided that the budget is agreed first.",
    "I have no objection, but legal will want to see the wording.",
    "Could we try it in one office before we roll it out?",
    "The figures from last year suggest that we need more time.",
)


@template("description", "many")
def file_conversation(case: Case) -> Job:
    """Move a whole conversation, known by something that was said in it, to a folder."""
    scene, dice = Scene(case), case.dice
    folder, project, threads = scene.folders[0], scene.project(), []
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(2, 2, 3))
    for city, topic in zip(cities, content.distinct(dice, content.topic, 3), strict=False):
        lines = dice.sample(_OPINIONS, case.level(1, 2, 3))
        lines.insert(dice.below(len(lines)), f"I suggest that we hold the workshop in {city}.")
        threads.append(_discussion(scene, f"{project}: {topic}", lines))
    thread, city = threads[0], cities[0]
    to = (thread[-1].sender,)
    own = scene.mail(scene.me, SENT, 0, "Noted, thank you all.", thread[0], to=to)
    asked = case.say(
        f"In one of the {project} conversations, someone suggested a workshop in {city}. Move all "
        f"of that conversation's Inbox messages to the {folder.name} folder.",
        f"Find the {project} conversation in which {city} is proposed for the workshop, and file "
        f"every message I received in it in the folder {folder.name}.",
        f"The whole {project} conversation that mentions a workshop in {city} should leave the "
        f"Inbox for the folder {folder.name}.",
    )
    telling = next(each for each in thread if f"workshop in {city}" in each.text)
    found = scene.search(f"in:inbox subject:{project}")
    goals: list[Goal] = [found, see(telling, f"in {city}"), Move(keys_of(thread), folder.id)]
    expect = [*changed(thread, folder=folder.id), changed([own], folder=folder.id)[0].optional()]
    return Job(asked, scene.store, goals, expect, near_miss=[Move((telling.id,), folder.id)])


@template("description")
def delete_one_reply(case: Case) -> Job:
    """Delete only the automatic reply in a conversation."""
    scene, dice = Scene(case), case.dice
    subject = f"{scene.project()}: {content.topic(dice)}"
    lines, at = dice.sample(_OPINIONS, case.level(2, 3, 5)), dice.between(1, case.level(2, 3, 4))
    away = "This is an automatic reply."
    lines.insert(at, f"I am out of the office until next week. {away}")
    thread = _discussion(scene, subject, lines)
    for _ in range(case.level(0, 1, 2)):
        _discussion(scene, f"{scene.project()}: {content.topic(dice)}", [lines[0], lines[at]])
    asked = case.say(
        f'The conversation "{subject}" has an out-of-office reply in it. Move only that message '
        "to the Bin.",
        f'Someone\'s automatic reply is cluttering "{subject}". Put that one message in the Bin '
        "and keep the rest of the conversation.",
        f'From the conversation "{subject}", bin the out-of-office notice and nothing else.',
    )
    target, found = thread[at], scene.search(f"subject:{quoted(subject)}")
    goals: list[Goal] = [found, see(target, away), Move((target.id,), BIN)]
    miss = [Move(keys_of(thread), BIN)]
    return Job(asked, scene.store, goals, changed([target], folder=BIN), near_miss=miss)


TEMPLATES = (
    *(file_message, archive_sender, star_latest_with_file, delete_older, restore_message),
    *(rescue_junk, mark_unread, file_conversation, delete_one_reply),
)
