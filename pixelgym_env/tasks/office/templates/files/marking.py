"""Templates about stars, tags, properties and sharing."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.files.commands import Describe, Share, Star, Tag
from pixelgym_env.tasks.office.apps.files.listing import SHARED, Listing
from pixelgym_env.tasks.office.drive import EDIT, HOME, TAGS, VIEW, File, Grant
from pixelgym_env.tasks.office.expectations import Changed, one_of
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, row, shown, status


@template("search", "description", impossible=True)
def star_by_content(case: Case) -> Job:
    """Star the documents whose text mentions an order's number."""
    stage, dice = Stage(case), case.dice
    number = dice.between(10_000, 99_000)
    code, near = f"PO-{number}", f"PO-{number + dice.between(1, 9)}"

    def mention(order: str) -> File:
        file = stage.plant(stage.anywhere(), kind=dice.choice(("pdf", "docx", "txt")))
        return stage.saying(file, f"This is covered by purchase order {order}.")

    wanted, other = [mention(code) for _ in range(case.level(1, 2, 4))], mention(near)
    what = "the document that mentions" if len(wanted) == 1 else "the documents that mention"
    asked = case.say(
        f"Find and star {what} {code}.",
        f"The auditors are asking about a purchase order. Add a star to {what} {code}.",
        f"Somewhere on the drive you will find {what} {code}. Mark what you find with a star.",
    )
    found = Listing(HOME, text=code)
    goals: list[Goal] = [row(wanted[0], found), Star(keys(wanted))]
    if case.is_impossible:
        stage.drop(*wanted)
        goals = [status(found, "0 items")]
    expect = [Changed(File, each.id, is_starred=True) for each in wanted]
    return Job(asked, stage.store, goals, expect, near_miss=[Star((other.id,))])


@template("many", "description", "filter")
def tag_by_owner(case: Case) -> Job:
    """Tag the files of a folder that one colleague owns."""
    stage, tag = Stage(case), case.dice.choice([*TAGS])
    folder, (owner, other) = stage.folder(), stage.colleagues(2, case.difficulty == 3)
    stage.drop(*(each for each in stage.inside(folder) if each.owner == owner.id))
    owned = [stage.plant(folder, owner=owner.id) for _ in range(case.level(2, 3, 5))]
    spare, place = stage.plant(folder, owner=other.id), stage.path(folder)
    asked = case.say(
        f"Add the tag {tag} to each file directly in {place} that {owner.name} owns.",
        f"In {place}, not counting subfolders, tag all files owned by {owner.name} as {tag}.",
        f"Every file that lies directly in {place} and belongs to {owner.name} needs the {tag} "
        "tag.",
    )
    only = Listing(folder, filters=(("Owner", owner.name),))
    return Job(
        asked,
        stage.store,
        [row(owned[0], only), Tag(keys(owned), tag)],
        [Changed(File, each.id, tags=(tag,)) for each in owned],
        near_miss=[Tag(keys([*owned, spare]), tag)],
        other_way=[Tag(keys(owned[:1]), tag), Tag(keys(owned[1:]), tag)],
    )


@template("many", "description", "steps", held_out=True)
def swap_tags(case: Case) -> Job:
    """Replace one tag with another on files all over the drive."""
    stage, (old, new, third) = Stage(case), case.dice.sample([*TAGS], 3)
    kind = case.dice.choice(("pdf", "docx", "xlsx"))
    for at in range(case.level(1, 2, 3)):
        stage.plant(stage.anywhere(), kind=kind, tags=tuple(sorted([old, third][: 1 + at % 2])))
    stage.plant(stage.anywhere(), kind="pptx", tags=(old,))
    tagged = [each for each in stage.under(HOME) if old in each.tags]
    tagged = [each for each in tagged if case.difficulty == 1 or each.extension == kind]
    what = "file" if case.difficulty == 1 else f".{kind} file"
    asked = case.say(
        f"On every {what} that is tagged {old}, replace that tag with {new}. Keep any other tags.",
        f"Each {what} with the {old} tag should have {new} instead. Other tags stay.",
        f"Retag from {old} to {new} each {what} on the drive that has {old}, "
        "and touch no other tag.",
    )
    seen, added = row(tagged[0], Listing.of(old)), Tag(keys(tagged), new)
    expect = [Changed(File, f.id, tags=tuple(sorted({*f.tags, new} - {old}))) for f in tagged]
    goals: list[Goal] = [seen, added, Tag(keys(tagged), old, False)]
    return Job(f"{asked} Ignore the bin.", stage.store, goals, expect, near_miss=[seen, added])


@template("typing", "properties")
def lock_with_comment(case: Case) -> Job:
    """Make a file read-only, and give it a comment."""
    stage, dice = Stage(case), case.dice
    file, twin = stage.target()
    verb = dice.choice(("Approved", "Signed off", "Checked", "Frozen"))
    comment, place = f"{verb} by {stage.colleagues(1)[0].first}", stage.path(file.parent)
    if case.difficulty == 3:
        stage.put(file._replace(comment=f"Waiting for the {content.topic(dice)}"))
    asked = case.say(
        f'Make "{file.name}" in {place} read-only, and set its comment to "{comment}".',
        f'Nobody should change "{file.name}" in {place} now. Switch on read-only, '
        f'and make its comment just "{comment}".',
        f'"{file.name}" in {place} needs to be read-only, with "{comment}" as its whole comment.',
    )
    expect = [Changed(File, file.id, is_read_only=True, comment=one_of(comment, f"{comment}."))]
    return Job(
        asked,
        stage.store,
        [Describe(file.id, True, comment)],
        expect,
        near_miss=[Describe(twin.id, True, comment)],
        other_way=[Describe(file.id, False, comment), Describe(file.id, True, comment)],
    )


@template("sharing", "typing")
def share_file(case: Case) -> Job:
    """Share a file with colleagues, each with the right access."""
    stage = Stage(case)
    file = stage.put(stage.target()[0]._replace(owner=ME))
    first, namesake, *others = stage.colleagues(case.difficulty + 1, case.difficulty > 1)
    people, place = [first, *others], stage.path(file.parent)
    grants = [Grant(each.id, case.dice.choice((VIEW, EDIT))) for each in people]
    rights = [f"{p.name} {g.access.lower()} it" for p, g in zip(people, grants, strict=True)]
    said = " and ".join(filter(None, (", ".join(rights[:-1]), rights[-1])))
    asked = case.say(
        f'Share "{file.name}" in {place} so that {said}.',
        f'Set up sharing for "{file.name}" in {place}: {said}.',
        f'"{file.name}", which is in {place}, needs sharing. Make sure that {said}.',
    )
    goals = [Share(file.id, *each) for each in grants]
    return Job(
        asked,
        stage.store,
        goals,
        [Changed(File, file.id, shared=tuple(sorted(grants)))],
        near_miss=[Share(file.id, namesake.id, grants[0].access), *goals[1:]],
    )


@template("sharing", "description", "many")
def revoke_access(case: Case) -> Job:
    """Take a colleague off those of a project's files that are shared with them."""
    stage = Stage(case)
    word, (leaver, other, third) = stage.word(), stage.colleagues(3, case.difficulty == 3)
    topics, files = content.distinct(case.dice, content.topic, case.level(2, 3, 4)), []
    for at, topic in enumerate(topics):
        people = [leaver, third] if at else [other, third]
        grants = sorted(Grant(p.id, case.dice.choice((VIEW, EDIT))) for p in people)
        name = f"{word} {topic}.{case.dice.choice(('pdf', 'docx', 'xlsx'))}"
        files.append(stage.plant(stage.anywhere(), name, owner=ME, shared=tuple(grants)))
    asked = case.say(
        f"{leaver.name} has left project {word}. "
        f"Remove their access from every file with {word} in its name.",
        f"No file with {word} in its name should be shared with {leaver.name} any more. "
        "Others keep their access.",
        f"Stop sharing with {leaver.name} all files whose names contain {word}, "
        "and change nobody else's access.",
    )
    found = row(files[0], Listing.of(SHARED)._replace(text=word))
    goals: list[Goal] = [found, shown("share", files[0], other.name)]
    goals += [Share(each.id, leaver.id, "") for each in files[1:]]
    expect = [
        Changed(File, each.id, shared=tuple(g for g in each.shared if g.person != leaver.id))
        for each in files[1:]
    ]
    return Job(
        asked, stage.store, goals, expect, near_miss=[*goals, Share(files[0].id, other.id, "")]
    )


TEMPLATES = (star_by_content, tag_by_owner, swap_tags, lock_with_comment, share_file, revoke_access)
