"""Templates that rename, move and copy."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.files.commands import Bin, CopyTo, Create, Move, Rename
from pixelgym_env.tasks.office.apps.files.contents import kind_text
from pixelgym_env.tasks.office.apps.files.listing import Listing
from pixelgym_env.tasks.office.drive import HOME, File
from pixelgym_env.tasks.office.expectations import Added, Changed, Such
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import (
    KINDS,
    Stage,
    keys,
    row,
    shown,
    spelled,
)


def in_folder(name: str, parent: int) -> Such:
    """The parent of a file that belongs in a folder which the task creates."""

    def test(key: int, store: Store) -> bool:
        folder = store[File].get(key)
        return folder is not None and (folder.name, folder.parent) == (name, parent)

    return Such(f"the folder {name!r}", test)


@template("typing", impossible=True)
def rename_file(case: Case) -> Job:
    """Rename a file that lies among others with nearly the same name."""
    stage = Stage(case)
    file, twin = stage.target()
    new, place = (
        f"{stage.word()} {content.topic(case.dice)}.{file.extension}",
        stage.path(file.parent),
    )
    asked = case.say(
        f'In {place}, rename "{file.name}" to "{new}".',
        f'"{file.name}" in {place} should be called "{new}". Please fix that.',
        f'Give the file "{file.name}", which is in {place}, the name "{new}".',
    )
    goals = stage.missing(file) if case.is_impossible else [Rename(file.id, new)]
    expect = [Changed(File, file.id, name=new)]
    return Job(asked, stage.store, goals, expect, near_miss=[Rename(twin.id, new)])


@template("many", "description", "filter")
def move_by_type(case: Case) -> Job:
    """Move every file of one type from one folder to another."""
    stage, (kind, near) = (
        Stage(case),
        case.dice.choice((("pdf", "docx"), ("xlsx", "csv"), ("jpg", "png"))),
    )
    source, target = stage.folder(), stage.anywhere()
    stage.drop(*(each for each in stage.inside(source) if each.extension == kind))
    moved = [
        stage.plant(source, kind=kind) for _ in range(case.level(2, 4, 6) + case.dice.below(2))
    ]
    other = stage.plant(source, kind=near)
    here, there = stage.path(source), stage.path(target)
    asked = case.say(
        f"Move all the .{kind} files that are directly in {here} to {there}.",
        f"The .{kind} files in {here} belong in {there}. Move them, "
        "but leave any subfolders alone.",
        f"{there} should get every .{kind} file that is directly in {here}; leave none behind.",
    )
    only = Listing(source, filters=(("Type", kind_text(moved[0])),))
    return Job(
        asked,
        stage.store,
        [row(moved[0], only), Move(keys(moved), target)],
        [Changed(File, each.id, parent=target) for each in moved],
        near_miss=[Move(keys([*moved, other]), target)],
        other_way=[Move(keys(moved[:1]), target), Move(keys(moved[1:]), target)],
    )


@template("description", "sort")
def copy_latest_version(case: Case) -> Job:
    """Copy the most recently modified of several versions, whose names mislead."""
    stage = Stage(case)
    source, target = stage.folder(), stage.anywhere()
    found, step = stage.versions(source, case.level(3, 4, 6)), case.level(40, 12, 3)
    latest, second, *_ = found = [
        stage.put(
            each._replace(modified=stage.ago(2 + at * (step + 2), 2 + at * (step + 2) + step))
        )
        for at, each in enumerate(found)
    ]
    title = min((f.stem for f in found), key=len)
    here, there = stage.path(source), stage.path(target)
    asked = case.say(
        f'{here} has several versions of "{title}". Copy the one modified last to {there}.',
        f'Put a copy of the most recently modified version of "{title}" from {here} into {there}.',
        f'Of the "{title}" files in {here}, {there} needs a copy of the newest by modified date.',
    )
    newest = Listing(source, sort="Modified", falling=True)
    return Job(
        f"{asked} Keep its name.",
        stage.store,
        [row(latest, newest), CopyTo((latest.id,), target)],
        [Added(File, parent=target, name=latest.name, content=latest.content)],
        near_miss=[CopyTo((second.id,), target)],
    )


@template("many", "typing", "steps")
def gather_in_new_folder(case: Case) -> Job:
    """Make a folder for a project, and move the project's files into it."""
    stage = Stage(case)
    folder, word, other = stage.folder(), stage.word(), stage.word()
    topics = content.distinct(case.dice, content.topic, case.level(2, 3, 5))
    forms = ("{} {}", "{1} - {0}")[: case.level(1, 2, 2)]
    moved = [
        stage.plant(folder, f"{case.dice.choice(forms).format(word, t)}.{case.dice.choice(KINDS)}")
        for t in topics
    ]
    stage.plant(folder, moved[0].name.replace(word, other))
    name, place = f"{word} {case.dice.choice(('files', 'project', 'papers'))}", stage.path(folder)
    asked = case.say(
        f"In {place}, "
        f'create a folder "{name}" and move into it every file there with {word} in its name.',
        f"{place} is getting crowded. "
        f'Gather its files whose names contain {word} in a new subfolder, "{name}".',
        f"The files in {place} that have {word} in their names need a subfolder of their own. "
        f'Call it "{name}".',
    )
    new = stage.store[File].new_id()
    expect = [Changed(File, each.id, parent=in_folder(name, folder)) for each in moved]
    return Job(
        asked,
        stage.store,
        [Create(folder, name), Move(keys(moved), new)],
        [Added(File, parent=folder, name=name, is_folder=True), *expect],
        near_miss=[Create(folder, name), Move(keys(moved[1:]), new)],
        other_way=[Create(folder, "New"), Move(keys(moved), new), Rename(new, name)],
    )


@template("typing", "steps")
def duplicate_for_clients(case: Case) -> Job:
    """Make copies of a file beside it, each under a client's name."""
    stage = Stage(case)
    file, twin = stage.target("docx")
    firms = content.distinct(
        case.dice, lambda d: content.company(d, True).split()[0], case.level(1, 2, 3)
    )
    word, place = stage.word(), stage.path(file.parent)
    names = [f"{word} for {firm}.docx" for firm in firms]
    wanted = f"{'a copy' if len(names) == 1 else 'copies'} named {spelled(names)}"
    asked = case.say(
        f'Keep "{file.name}" in {place} as it is, and make {wanted} in the same folder.',
        f'I want to reuse "{file.name}" in {place}. Duplicate it there, so that I have {wanted}.',
        f'Next to the original "{file.name}" in {place} there should be {wanted}.',
    )
    first = stage.store[File].new_id()

    def copies(source: File) -> list[Goal]:
        pairs = ((CopyTo((source.id,), None), Rename(first + at, n)) for at, n in enumerate(names))
        return [goal for pair in pairs for goal in pair]

    expect = [Added(File, parent=file.parent, name=name, content=file.content) for name in names]
    return Job(asked, stage.store, copies(file), expect, near_miss=copies(twin))


@template("steps", held_out=True)
def replace_outdated(case: Case) -> Job:
    """Bin outdated files, and move in the newer files that have the same names."""
    stage = Stage(case)
    target, source = stage.folder(), stage.folder(1)
    old = [stage.plant(target, modified=stage.ago(60, 300)) for _ in range(case.level(1, 2, 3))]
    new = [stage.plant(source, each.name, modified=stage.ago(0, 5)) for each in old]
    stage.plant(source, f"{old[0].stem} (1).{old[0].extension}")
    here, there = stage.path(source), stage.path(target)
    what, each_one = spelled(each.name for each in old), "each" if len(old) > 1 else "the"
    asked = case.say(
        f"Replace {what} in {there}: move {each_one} old file to the bin, "
        f"and move the file of the same name from {here} into its place.",
        f"Newer work has arrived in {here}. Bin {what} in {there}, "
        f"then move {each_one} newer file of exactly the same name there.",
        f"In {there}, send the stale {what} to the bin. "
        f"Then move in {each_one} exact namesake from {here}.",
    )
    expect = [Changed(File, each.id, is_binned=True) for each in old]
    expect += [Changed(File, each.id, parent=target) for each in new]
    goals = [Bin(keys(old)), Move(keys(new), target)]
    return Job(asked, stage.store, goals, expect, near_miss=[goals[0], CopyTo(keys(new), target)])


@template("many", "steps")
def dissolve_folders(case: Case) -> Job:
    """Move all that is in some folders up a level, and bin the empty folders."""
    stage = Stage(case)
    parent, word = stage.folder(case.level(1, 2, 2)), stage.word()
    parts = case.dice.sample(
        ("misc", "unsorted", "inbox", "loose", "extras"), case.level(1, 1, 2) + 1
    )
    *gone, kept = (stage.subfolder(parent, f"{word} {part}") for part in parts)
    groups = [[stage.plant(f.id) for _ in range(case.level(3, 6, 5))] for f in gone]
    stage.plant(kept.id)
    what, place = " and ".join(f'"{each.name}"' for each in gone), stage.path(parent)
    asked = case.say(
        f"Move everything in {what}, under {place}, up into {place} itself. "
        "Then move what you emptied to the bin.",
        f"{place} no longer needs {what}. Keep the files by moving them up one level, "
        "and bin each emptied folder.",
        f"Empty {what} into the parent folder, {place}, and send each emptied folder to the bin.",
    )
    moves: list[Goal] = [Move(keys(group), parent) for group in groups]
    expect = [Changed(File, each.id, parent=parent) for group in groups for each in group]
    expect += [Changed(File, each.id, is_binned=True) for each in gone]
    return Job(asked, stage.store, [*moves, Bin(keys(gone))], expect, near_miss=[Bin(keys(gone))])


@template("many", "search", "description")
def collect_scattered(case: Case) -> Job:
    """Find a project's files all over the drive, and move them to one folder."""
    stage = Stage(case)
    word, target = stage.word(), stage.anywhere()
    kind, other = case.dice.sample(KINDS[:4], 2)
    topics = content.distinct(case.dice, content.topic, case.level(3, 4, 6))
    *moved, spare = (
        stage.plant(stage.anywhere(), f"{word} {t}.{other if t == topics[-1] else kind}")
        for t in topics
    )
    if case.difficulty == 1:
        moved, what = [*moved, spare], "file"
    else:
        what = f".{kind} file"
    there = stage.path(target)
    asked = case.say(
        f"Move every {what} with {word} in its name, wherever it is on the drive, to {there}.",
        f"Our {word} papers are all over the place. "
        f"Collect each {what} whose name contains {word} in {there}, by moving it.",
        f"Track down each {what} that has {word} in its name, and move them all into {there}.",
    )
    found = row(moved[0], Listing(HOME, text=word))
    return Job(
        asked,
        stage.store,
        [found, Move(keys(moved), target)],
        [Changed(File, each.id, parent=target) for each in moved],
        near_miss=[found, Move(keys(moved[1:]), target)],
    )


@template("typing", "reading", "description")
def rename_by_content(case: Case) -> Job:
    """Rename scans after the reference number that each one holds."""
    stage, dice = Stage(case), case.dice
    folder, word, count = stage.folder(), stage.word(), case.level(1, 2, 3)
    codes = content.distinct(
        dice, lambda d: f"{word[:2].upper()}{d.between(10_000, 99_999)}", 2 * count
    )
    scans = []
    for at, code in enumerate(codes[:count]):
        scan = stage.plant(folder, f"{word} scan {at + 1}.pdf")
        lines = [f"Our reference: {code}", f"Your reference: {codes[count + at]}"]
        scans.append(stage.saying(scan, "\n".join(dice.sample(lines))))
    what, place = f'each file named "{word} scan" and a number', stage.path(folder)
    what = f'"{scans[0].name}"' if count == 1 else what
    asked = case.say(
        f'In {place}, open {what}, and rename it to the code given after "Our reference", '
        "keeping .pdf.",
        f'Scans are filed by the code that follows "Our reference" in their text, plus .pdf. '
        f"Rename {what} in {place} that way.",
        f'Look inside {what} in {place}. Its name should become its "Our reference" code, '
        "with .pdf at the end.",
    )
    pairs = list(zip(scans, codes, strict=False))
    goals: list[Goal] = []
    for scan, code in pairs:
        goals += [shown("view", scan, code), Rename(scan.id, f"{code}.pdf")]
    expect = [Changed(File, scan.id, name=f"{code}.pdf") for scan, code in pairs]
    return Job(
        asked, stage.store, goals, expect, near_miss=[Rename(scans[0].id, f"{codes[count]}.pdf")]
    )


TEMPLATES = (
    *(rename_file, move_by_type, copy_latest_version, gather_in_new_folder, duplicate_for_clients),
    *(replace_outdated, dissolve_folders, collect_scattered, rename_by_content),
)
