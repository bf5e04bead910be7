"""Templates that make folders, notes and archives, and that edit text."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.files.commands import (
    Bin,
    Compress,
    Create,
    Describe,
    Extract,
    Move,
    Write,
)
from pixelgym_env.tasks.office.apps.files.contents import Archive, Entry, entries_of
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, Pattern, Such
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.filing import in_folder
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, shown, spelled

_SERIES = {"jpg": "photo", "pdf": "page", "csv": "export"}
_PARTS = ("Briefs", "Contracts", "Designs", "Invoices", "Minutes", "Photos", "Quotes", "Reports")


def _lines(*wanted: str) -> Such:
    """Text with these lines, whatever the blank lines and the spaces between words."""

    def tidy(text: str) -> list[str]:
        return [" ".join(line.split()) for line in text.split("\n") if line.strip()]

    lines = tidy("\n".join(wanted))
    return Such(
        repr("\n".join(lines)), lambda text, _: isinstance(text, str) and tidy(text) == lines
    )


@template("typing", "steps")
def make_folder_tree(case: Case) -> Job:
    """Create a folder with several folders inside it."""
    stage = Stage(case)
    parent, name = stage.folder(), f"Project {stage.word()}"
    parts, place = case.dice.sample(_PARTS, case.level(1, 2, 4)), stage.path(parent)
    asked = case.say(
        f'In {place}, create a folder "{name}", and inside it a subfolder for {spelled(parts)}.',
        f'We are starting "{name}". Give it a folder of that name in {place}, '
        f"with {spelled(parts)} one level below.",
        f'Set up a new folder "{name}" under {place}. It needs these folders inside: '
        f"{spelled(parts)}.",
    ).replace("a subfolder for", "the subfolders" if len(parts) > 1 else "the subfolder")
    top, new = Create(parent, name), stage.store[File].new_id()
    expect = [Added(File, parent=in_folder(name, parent), name=n, is_folder=True) for n in parts]
    beside = [Create(parent, each) for each in parts]
    return Job(
        asked,
        stage.store,
        [top, *(Create(new, each) for each in parts)],
        [Added(File, parent=parent, name=name, is_folder=True), *expect],
        near_miss=[top, *beside],
        other_way=[top, *beside, Move(tuple(range(new + 1, new + 1 + len(parts))), new)],
    )


@template("typing", "steps")
def write_note(case: Case) -> Job:
    """Create a text file with given lines in it."""
    stage, dice = Stage(case), case.dice
    folder, name = stage.folder(), f"{stage.word()} reminders.txt"
    offers = [
        f"Call {content.first_name(dice, True)} about the {content.topic(dice)}",
        f"Book the train to {content.city(dice, True)}",
        f"Reorder {dice.between(2, 40)} x {content.product(dice).lower()}",
    ]
    lines, place = dice.sample(offers, case.difficulty), stage.path(folder)
    what = f"the line {spelled(lines)}"
    what = what if len(lines) == 1 else f"the lines {spelled(lines)}, in that order"
    asked = case.say(
        f'Create a text file "{name}" in {place} that holds only {what}.',
        f'Jot this down for me in a new file "{name}" in {place}: just {what}.',
        f'{place} needs a plain text file called "{name}". Its whole text is {what}.',
    )
    made, new = Create(folder, name, False), stage.store[File].new_id()
    expect = [Added(File, parent=folder, name=name, content=_lines(*lines))]
    return Job(asked, stage.store, [made, Write(new, "\n".join(lines))], expect, near_miss=[made])


@template("typing", "steps", "reading", held_out=True)
def append_to_locked_list(case: Case) -> Job:
    """Add a line to a read-only text file, and leave the file read-only."""
    stage, dice = Stage(case), case.dice
    file, _ = stage.target("txt")
    *names, new = content.distinct(
        dice, lambda d: " ".join(content.full_name(d, True)), case.level(4, 9, 30)
    )
    text = "\n".join([f"Contacts for the {content.topic(dice)}", *names])
    file, place = stage.put(file._replace(content=text, is_read_only=True)), stage.path(file.parent)
    asked = case.say(
        f'Add "{new}" as a new last line of "{file.name}" in {place}. The file is read-only, '
        "and must be so again afterwards.",
        f'"{file.name}" in {place} is locked. Unlock it, '
        f'put "{new}" on a line of its own at the end, and lock it again.',
        f'The list in the read-only file "{file.name}" in {place} should end with a new line, '
        f'"{new}". Leave it read-only.',
    )
    goals = [
        Describe(file.id, False, ""),
        Write(file.id, f"{text}\n{new}"),
        Describe(file.id, True, ""),
    ]
    expect = [Changed(File, file.id, content=_lines(text, new), is_read_only=True)]
    return Job(asked, stage.store, goals, expect, near_miss=goals[:2])


@template("many", "typing", "steps")
def compress_and_bin(case: Case) -> Job:
    """Pack a numbered series of files into an archive, and bin the originals."""
    stage = Stage(case)
    folder, word, kind = stage.folder(), stage.word(), case.dice.choice([*_SERIES])
    stem, first = f"{word} {_SERIES[kind]}", case.dice.between(2, 9)
    count = case.level(2, 4, 7)
    series = [
        stage.plant(folder, f"{stem} {n}.{kind}") for n in range(first - 1, first + count + 2)
    ]
    packed, name, place = series[1 : count + 1], f"{word} batch.zip", stage.path(folder)
    what = f'the "{stem}" files numbered {first} to {first + count - 1}'
    asked = case.say(
        f'In {place}, compress {what} into "{name}" in that folder, '
        "then move those originals to the bin.",
        f'To save space in {place}, zip {what} as "{name}" there, '
        "and bin the files that you zipped.",
        f'Replace {what} in {place} with one archive of them, "{name}". '
        "The originals go to the bin.",
    )
    wanted = sorted((each.name, each.content) for each in packed)
    holds = Such(
        f"an archive of {spelled(each.name for each in packed)}",
        lambda body, _: (
            isinstance(body, Archive) and [(e.path, e.content) for e in body.entries] == wanted
        ),
    )
    expect: list[Pattern] = [Changed(File, each.id, is_binned=True) for each in packed]
    return Job(
        asked,
        stage.store,
        [Compress(keys(packed), name), Bin(keys(packed))],
        [Added(File, parent=folder, name=name, content=holds), *expect],
        near_miss=[Compress(keys(packed[1:]), name), Bin(keys(packed))],
    )


@template("archive", "description", impossible=True)
def extract_right_archive(case: Case) -> Job:
    """Find which of several archives holds a file, and extract it into another folder."""
    stage = Stage(case)
    source, target, word = stage.folder(), stage.anywhere(), stage.word()
    archives = []
    for number in range(case.level(2, 3, 4)):
        inner = [stage.plant(target) for _ in range(3)]
        stage.drop(*inner)
        entries = sorted(Entry(f.name, False, f.content, f.size) for f in inner)
        name, size = f"{word} part {number + 1}.zip", sum(each.size for each in inner) * 4 // 5
        archives.append(stage.plant(source, name, content=Archive(tuple(entries)), size=size))
    right, wrong = case.dice.sample(archives, 2)
    held = entries_of(right) or ()
    stage.drop(absent := stage.plant(target))
    sought = absent.name if case.is_impossible else case.dice.choice(held).path
    here, there = stage.path(source), stage.path(target)
    asked = case.say(
        f'One of the {word} archives in {here} contains "{sought}". '
        f"Extract all of that archive directly into {there}.",
        f'Unpack the whole {word} archive that holds "{sought}", from {here}, '
        f"straight into {there}.",
        f'Among the {word} ZIP files in {here}, find the one with "{sought}". '
        f"All its files should end up directly in {there}.",
    )
    opened = archives if case.is_impossible else archives[: archives.index(right) + 1]
    goals: list[Goal] = [shown("view", each, (entries_of(each) or ())[-1].path) for each in opened]
    goals += [] if case.is_impossible else [Extract(right.id, target)]
    expect: list[Pattern] = [
        Added(File, parent=target, name=e.path, content=e.content) for e in held
    ]
    spare = Added(File, parent=ANYTHING, name=right.stem, is_folder=True, is_binned=True).optional()
    new = stage.store[File].new_id()
    around = [Extract(right.id, None), Move((new + 1, new + 2, new + 3), target), Bin((new,))]
    return Job(
        f"{asked} Keep the archives.",
        stage.store,
        goals,
        [*expect, spare],
        near_miss=[Extract(wrong.id, target)],
        other_way=[] if case.is_impossible else around,
    )


TEMPLATES = (
    make_folder_tree,
    write_note,
    append_to_locked_list,
    compress_and_bin,
    extract_right_archive,
)
