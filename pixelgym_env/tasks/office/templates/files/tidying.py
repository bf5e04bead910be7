"""Templates about the bin."""

from datetime import timedelta

from pixelgym_env.tasks.office.apps.files.commands import Bin, Purge, Restore
from pixelgym_env.tasks.office.apps.files.listing import BIN, Listing
from pixelgym_env.tasks.office.drive import HOME, File, size_text
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Removed
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.files.stage import (
    Stage,
    keys,
    row,
    shown,
    spelled,
    status,
)

_BIN = Listing.of(BIN)


def _binned(files: list[File]) -> list[Pattern]:
    return [Changed(File, each.id, is_binned=True) for each in files]


@template("many", "description", "sort")
def bin_old_files(case: Case) -> Job:
    """Bin the files of a folder that were last modified before a date."""
    stage = Stage(case)
    folder, days, gap = stage.folder(), case.dice.between(200, 330), case.level(40, 8, 1)
    limit = (stage.store.now - timedelta(days)).date()
    stage.drop(*(each for each in stage.inside(folder) if each.modified.date() <= limit))
    old = [
        stage.plant(folder, modified=stage.ago(days + 1 + gap, days + 2 + gap * n))
        for n in range(1, case.level(3, 5, 7))
    ]
    kept = stage.plant(folder, modified=stage.ago(days - gap - 2, days - gap - 1))
    place, day = stage.path(folder), f"{limit.day} {limit:%B %Y}"
    asked = case.say(
        f"Move to the bin every file directly in {place} that was last modified before {day}.",
        f"Clear out {place}: bin its files that have not changed since before {day}. "
        "Leave subfolders alone.",
        f"Any file directly in {place} with a modified date earlier than {day} can go to the bin. "
        "Put it there.",
    )
    by_age = Listing(folder, sort="Modified", falling=True)
    return Job(
        asked,
        stage.store,
        [row(kept, by_age), *(row(each, by_age) for each in old), Bin(keys(old))],
        _binned(old),
        near_miss=[Bin(keys([*old, kept]))],
        other_way=[Bin(keys(old[:1])), Bin(keys(old[1:]))],
    )


@template("description", "sort")
def bin_largest(case: Case) -> Job:
    """Bin the largest files of a folder."""
    stage, count = Stage(case), case.level(1, 2, 4)
    folder = stage.folder()
    size, large = max(each.size for each in stage.inside(folder)) + 2_000_000, list[File]()
    for _ in range(count + 1):
        size += case.dice.between(1, case.level(60, 20, 6)) * 300_000
        large.insert(
            0, stage.plant(folder, kind=case.dice.choice(("zip", "pptx", "pdf")), size=size)
        )
    what, place = (
        ("largest file", "two largest files", "four largest files")[case.difficulty - 1],
        stage.path(folder),
    )
    asked = case.say(
        f"Move the {what} directly in {place} to the bin.",
        f"I am running out of space. Bin the {what} in {place}, not counting its subfolders.",
        f"Going by size, send the {what} lying directly in {place} to the bin.",
    )
    by_size, gone = Listing(folder, sort="Size", falling=True), large[:count]
    goals: list[Goal] = [row(each, by_size, size_text(each.size)) for each in large]
    return Job(
        asked,
        stage.store,
        [*goals, Bin(keys(gone))],
        _binned(gone),
        near_miss=[Bin(keys(large[1:]))],
    )


@template("search", "description", "many", held_out=True)
def bin_stray_copies(case: Case) -> Job:
    """Find the copies of a file in other folders, and bin all but the one in a given folder."""
    stage = Stage(case)
    kept, twin = stage.target()
    copies = [
        stage.plant(stage.anywhere(), kept.name, content=kept.content, size=kept.size)
        for _ in range(case.level(1, 3, 4))
    ]
    for _ in range(case.level(0, 1, 2)):
        stage.plant(stage.anywhere(), f"{kept.stem} notes.{kept.extension}")
    place = stage.path(kept.parent)
    asked = case.say(
        f'"{kept.name}" has been saved in more than one folder. Keep the one in {place}, '
        "and bin every other file of exactly that name.",
        f'The master of "{kept.name}" is in {place}. '
        "Move all files with the very same name elsewhere on the drive to the bin.",
        f'Only {place} should have a file named exactly "{kept.name}". Send the others to the bin.',
    )
    found = Listing(HOME, text=kept.name)
    goals: list[Goal] = [*(row(each, found) for each in copies), Bin(keys(copies))]
    return Job(
        asked, stage.store, goals, _binned(copies), near_miss=[Bin(keys(copies)), Bin((twin.id,))]
    )


@template("bin", impossible=True)
def restore_file(case: Case) -> Job:
    """Restore a deleted file, which the bin may also hold from other folders."""
    stage = Stage(case)
    file, twin = (stage.binned(each) for each in stage.target())
    for _ in range(case.level(0, 1, 2)):
        twin = stage.binned(stage.plant(stage.folder(1), file.name))
    for _ in range(case.level(0, 6, 14)):
        stage.binned(stage.plant(twin.parent))
    place = stage.path(file.parent)
    asked = case.say(
        f'I deleted "{file.name}" from {place} by mistake. Restore it from the bin.',
        f'Get back from the bin the "{file.name}" that used to be in {place}.',
        f'"{file.name}" should not have been removed from {place}. '
        "Put that file back from the bin.",
    )
    origin = shown("properties", file, stage.store[File][file.parent].name)
    goals: list[Goal] = [origin, Restore((file.id,))]
    if case.is_impossible:
        stage.drop(file)
        goals = [status(_BIN._replace(text=file.name))]
    expect = [Changed(File, file.id, is_binned=False)]
    return Job(asked, stage.store, goals, expect, near_miss=[Restore((twin.id,))])


@template("bin", "description", "many")
def purge_by_deletion_date(case: Case) -> Job:
    """Delete for good what was put in the bin before a date."""
    stage, days, gap = Stage(case), case.dice.between(33, 60), case.level(12, 4, 1)
    limit, folder = (stage.store.now - timedelta(days)).date(), stage.anywhere()
    old = [
        stage.binned(stage.plant(stage.anywhere()), stage.ago(days + 1 + gap, days + 2 + gap * n))
        for n in range(1, case.level(3, 4, 7))
    ]
    ancient = stage.plant(folder, modified=stage.ago(300, 400))
    kept, day = (
        stage.binned(ancient, stage.ago(days - gap - 2, days - gap - 1)),
        f"{limit.day} {limit:%B %Y}",
    )
    asked = case.say(
        f"Permanently delete the items in the bin that were deleted before {day}. "
        "Leave the rest there.",
        f"Whatever went into the bin before {day} can go for good. Erase those items, "
        "and no others.",
        f"Purge from the bin only the items whose date of deletion is earlier than {day}.",
    )
    order = _BIN.by("Deleted")
    goals: list[Goal] = [*(row(each, order) for each in (kept, *old)), Purge(keys(old))]
    expect = [Removed(File, each.id) for each in old]
    return Job(asked, stage.store, goals, expect, near_miss=[Purge(keys([*old, kept]))])


@template("bin", "steps", held_out=True)
def rescue_then_empty_bin(case: Case) -> Job:
    """Restore some files, and then empty the bin."""
    stage = Stage(case)
    pairs = [stage.versions(stage.anywhere(), 2) for _ in range(case.difficulty)]
    saved, lost = ([stage.binned(pair[side]) for pair in pairs] for side in (0, 1))
    rest = [each for each in stage.store[File] if each.is_binned and each not in saved]
    what = spelled(each.name for each in saved)
    asked = case.say(
        f"Restore {what} from the bin, and then empty the bin.",
        f"Empty the bin, but first put back {what}, which I still need.",
        f"Everything in the bin can be erased for good, except {what}. Restore what I named.",
    )
    expect: list[Pattern] = [Changed(File, each.id, is_binned=False) for each in saved]
    expect += [Removed(File, each.id) for each in rest]
    goals = [Restore(keys(saved)), Purge(keys(rest))]
    return Job(
        asked,
        stage.store,
        goals,
        expect,
        near_miss=[goals[0], Purge(keys(lost))] if len(rest) > len(lost) else goals[:1],
        other_way=[Purge(keys(rest)), goals[0]],
    )


TEMPLATES = (
    *(bin_old_files, bin_largest, bin_stray_copies),
    *(restore_file, purge_by_deletion_date, rescue_then_empty_bin),
)
