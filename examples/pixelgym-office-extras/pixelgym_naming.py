"""A new template for an application that the office already has."""

from pixelgym_env.tasks.office import toolkit as kit

files = kit.parts_of("files")


@kit.template("typing")
def remove_spaces(case: kit.Case) -> kit.Job:
    """Replace the spaces in the names of some files with underscores."""
    drive = case.store[kit.File]
    spaced = [f for f in drive if " " in f.name and f.name.isascii()]
    usable = [f for f in spaced if not (f.is_folder or f.is_binned or f.is_read_only)]
    chosen = case.dice.sample(usable, case.level(1, 2, 3))
    named = " and ".join(f'"{f.name}" in "{kit.path_text(drive, f.parent)}"' for f in chosen)
    asked = case.say(
        f"Rename {named}, with an underscore in place of each space.",
        f"Our upload tool rejects spaces. Turn each one into an underscore in {named}.",
        f"Every space in the name of {named} should become an underscore.",
    )
    return kit.Job(
        asked,
        case.store,
        goals=[files.Rename(f.id, f.name.replace(" ", "_")) for f in chosen],
        expect=[kit.Changed(kit.File, f.id, name=f.name.replace(" ", "_")) for f in chosen],
        near_miss=[files.Rename(f.id, f.name.replace(" ", "-")) for f in chosen],
    )


FAMILY = kit.office_family("naming", "Tidy the names of files.", [remove_spaces], app="files")
