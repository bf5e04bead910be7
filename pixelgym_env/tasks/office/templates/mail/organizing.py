"""Templates about folders and labels."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.mail.commands import (
    DeleteFolder,
    DeleteLabel,
    Move,
    SaveFolder,
    SaveLabel,
    Tag,
)
from pixelgym_env.tasks.office.apps.mail.records import ARCHIVE, Folder, Label
from pixelgym_env.tasks.office.apps.mail.route import Place
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern, Removed, Such
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import (
    Scene,
    changed,
    is_named,
    keys_of,
    same_text,
    see,
)
from pixelgym_env.ui.kit.look import HUES


@template("many", "typing", "search")
def new_label_for_project(case: Case) -> Job:
    """Make a label of a given colour, and put it on the messages whose subject names a project."""
    scene, dice = Scene(case), case.dice
    project, tone = scene.project(), dice.choice([*HUES])
    name = scene.unused(lambda: f"{content.tag(dice)}-{dice.between(1, 9)}")
    subjects = content.distinct(dice, content.topic, case.level(2, 4, 6))
    targets = [
        scene.mail(scene.person(), scene.somewhere(), subject=f"{project} {each}")
        for each in subjects
    ]
    says = f"This has nothing to do with {project}, but could you call me when you are free?"
    others = [scene.mail(scene.person(), says=says) for _ in range(case.level(1, 1, 3))]
    asked = case.say(
        f'Create the {tone} label "{name}" and put it on every message that has {project} '
        "in its subject.",
        f'I need a new label, "{name}", coloured {tone}. Apply it to all mail whose subject line '
        f"mentions {project}, whatever folder it is in.",
        f"Messages with {project} in the subject should all carry a new {tone} label "
        f'named "{name}".',
    )
    only = Such(
        f"only {name}",
        lambda keys, store: [is_named(store, Label, k, name) for k in keys] == [True],
    )
    expect = [Added(Label, name=same_text(name), tone=tone), *changed(targets, labels=only)]
    found, keys = scene.search(f"subject:{project}"), keys_of(targets)
    key = scene.store[Label].new_id()
    return Job(
        asked,
        scene.store,
        [found, SaveLabel(name, tone, 0, keys)],
        expect,
        near_miss=[SaveLabel(name, tone, 0, keys_of(targets + others))],
        other_way=[SaveLabel(name, tone), found, Tag(keys, key)],
    )


@template("many", "typing", "description", held_out=True)
def new_folder_for_firm(case: Case) -> Job:
    """Make a folder for the inbox's mail from everyone at one person's firm."""
    scene, dice = Scene(case), case.dice
    name = scene.project()
    firm = scene.firm(name, dice.choice(("labs", "works", "partners")))
    staff = [scene.person(at=firm) for _ in range(case.level(2, 3, 4))]
    targets = [scene.mail(each) for each in staff + staff[: case.level(0, 1, 3)]]
    other = scene.mail(scene.person(last=staff[0].last))
    if case.difficulty == 3:
        scene.mail(scene.person(at=scene.firm(name, "holdings")))
    who = case.level(
        f"addresses ending in {firm.address}", *[f"the same mail domain as {staff[0].name}"] * 2
    )
    asked = case.say(
        f'Create a folder named "{name}", and move to it all Inbox mail from {who}.',
        f'Everything in the Inbox that was sent from {who} should go in a new folder, "{name}".',
        f'Set up a new folder called "{name}" and use it for the Inbox messages from {who}.',
    )
    inside = Such(name, lambda key, store: is_named(store, Folder, key, name))
    expect = [Added(Folder, name=same_text(name)), *changed(targets, folder=inside)]
    looks: list[Goal] = [scene.search_from(staff[0]), see(targets[0], staff[0].address)]
    looks = [*looks * (case.difficulty > 1), scene.search(f"from:{firm.address}")]
    keys, key = keys_of(targets), scene.store[Folder].new_id()
    return Job(
        asked,
        scene.store,
        [SaveFolder(name), *looks, Move(keys, key)],
        expect,
        near_miss=[SaveFolder(name, 0, keys_of([*targets, other]))],
        other_way=[*looks, SaveFolder(name, 0, keys)],
    )


@template("many", held_out=True)
def merge_labels(case: Case) -> Job:
    """Give one label's messages another label, and delete the first."""
    scene = Scene(case)
    new, third = scene.labels[:2]
    old = Label(
        scene.store[Label].new_id(), case.level("to sort", *[f"{new.name}-old"] * 2), "teal"
    )
    scene.put(old)
    extras = [(), *case.level([()], [(), (third.id,)], [(), (new.id,), (third.id,), ()] * 2)]
    targets = [
        scene.mail(scene.person(), scene.somewhere(), labels=(*each, old.id)) for each in extras
    ]
    asked = case.say(
        f'Merge the label "{old.name}" into "{new.name}": its messages should get "{new.name}", '
        f'and then "{old.name}" should be deleted.',
        f'I no longer want the label "{old.name}". Put "{new.name}" on everything that has it, '
        "and then delete it.",
        f'Retire the label "{old.name}" by deleting it, once all its messages carry "{new.name}".',
    )
    expect: list[Pattern] = [Removed(Label, old.id)]
    for each in targets:
        expect += changed([each], labels=tuple(sorted({*each.labels, new.id} - {old.id})))
    found, keys = scene.visit(Place("label", old.id)), keys_of(targets)
    goals: list[Goal] = [found, Tag(keys, new.id), DeleteLabel(old.id)]
    miss: list[Goal] = [found, Tag(keys, new.id), Tag(keys, old.id, False)]
    other = [*miss, DeleteLabel(old.id)]
    return Job(asked, scene.store, goals, expect, near_miss=miss, other_way=other)


@template("description", "search")
def take_label_off(case: Case) -> Job:
    """Take a label off the messages that a later message says are settled."""
    scene, dice = Scene(case), case.dice
    label, clerk = scene.labels[0], scene.person(at=scene.me)
    numbers = dice.sample(range(20_000, 99_999, 41), case.level(3, 5, 7))
    mails = [
        scene.mail(
            scene.person(),
            scene.somewhere(),
            says=f"Our bill for the {content.product(dice).lower()} is now due.",
            subject=f"Bill {number}",
            labels=(label.id,),
        )
        for number in numbers
    ]
    count = case.level(1, 2, 3)
    paid = " and ".join(f"bill {each}" for each in numbers[:count])
    says = f"Today we paid {paid}.\nBill {numbers[count]} is on hold until next month."
    note = scene.mail(clerk, days=0, says=says, subject="Payment run")
    asked = case.say(
        f'{clerk.name} wrote today to say which bills were paid. Take the label "{label.name}" off '
        'the messages for those bills (their subjects are "Bill" and the number).',
        f'Read "Payment run" from {clerk.name}. For each bill that was paid, remove the label '
        f'"{label.name}" from that bill\'s own message.',
        f"The messages for the bills that {clerk.name} reports as paid should lose "
        f'the label "{label.name}".',
    )
    looks: list[Goal] = [scene.search_from(clerk), see(note, paid), scene.search("subject:bill")]
    goals = [*looks, Tag(keys_of(mails[:count]), label.id, False)]
    miss = [Tag(keys_of(mails[: count + 1]), label.id, False)]
    return Job(asked, scene.store, goals, changed(mails[:count], labels=()), near_miss=miss)


@template("description", "typing")
def rename_folder(case: Case) -> Job:
    """Rename the folder that holds a certain message."""
    scene = Scene(case)
    sender, (folder, *others) = scene.person(), scene.folders
    target = scene.mail(sender, folder.id)
    for each in others[: case.level(0, 1, 2)]:
        scene.mail(sender, each.id)
    if case.difficulty == 3:
        scene.mail(scene.namesake(sender), others[2].id, subject=target.subject)
    name = f"{scene.project()} {content.department(case.dice)}"
    which = case.level("the message", *[f'the message "{target.subject}"'] * 2)
    asked = case.say(
        f'Find the folder in which I filed {which} from {sender.name}, and rename it "{name}".',
        f'One of my folders holds {which} from {sender.name}. Rename that folder to "{name}".',
        f'"{name}" is a better name for the folder that contains {which} from {sender.name}. '
        "Rename the folder.",
    )
    goals: list[Goal] = [scene.search_from(sender), see(target, folder.name)]
    goals.append(SaveFolder(name, folder.id))
    expect = [Changed(Folder, folder.id, name=name)]
    return Job(asked, scene.store, goals, expect, near_miss=[SaveFolder(name, others[0].id)])


@template("many")
def dissolve_folder(case: Case) -> Job:
    """Move a folder's messages elsewhere, at the higher levels by their stars, and delete it."""
    scene = Scene(case)
    folder, keep = Folder(scene.store[Folder].new_id(), scene.project()), scene.folders[0]
    scene.put(folder)
    if case.difficulty == 3:
        scene.put(twin := Folder(folder.id + 1, f"{folder.name} 2"))
        scene.mail(scene.person(), twin.id)
    plain = [scene.mail(scene.person(), folder.id) for _ in range(case.level(3, 4, 6))]
    starred = [
        scene.mail(scene.person(), folder.id, starred=True) for _ in range(case.level(0, 2, 3))
    ]
    how = f"its starred messages to the {keep.name} folder and the rest" if starred else "its mail"
    asked = case.say(
        f'The folder "{folder.name}" is no longer needed. Move {how} to Archive, then delete it.',
        f'Delete my folder "{folder.name}", but first move {how} to Archive.',
        f'Wind up the folder "{folder.name}": send {how} to Archive, and remove the empty folder.',
    )
    moves: list[Goal] = [Move(keys_of(starred), keep.id)] * bool(starred)
    goals = [*moves, Move(keys_of(plain), ARCHIVE), DeleteFolder(folder.id)]
    expect = [*changed(plain, folder=ARCHIVE), *changed(starred, folder=keep.id)]
    expect.append(Removed(Folder, folder.id))
    return Job(asked, scene.store, goals, expect, near_miss=[*moves, DeleteFolder(folder.id)])


TEMPLATES = (
    *(new_label_for_project, new_folder_for_firm, merge_labels, take_label_off),
    *(rename_folder, dissolve_folder),
)
