"""The oracle's way through Files.

A fact's subject is a row, `(Listing.kind, key)`; a listing's status line, `("status", listing)`;
or a dialog about a file: `("properties", key)`, `("share", key)` or `("view", key)`.
"""

from typing import Any

from pixelgym_env.tasks.office.app import Context, OpenRow, Pick, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.files import commands as c
from pixelgym_env.tasks.office.apps.files.listing import BIN, Listing, listed
from pixelgym_env.tasks.office.apps.files.route import LIST, Route, mended
from pixelgym_env.tasks.office.drive import HOME, File, ancestry
from pixelgym_env.tasks.office.file_chooser import way_to
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.choices import ON
from pixelgym_env.ui.kit.effects import Do, Go


def way(store: Store, route: Route, context: Context, goal: See | c.FilesCommand) -> list[Step]:
    route = mended(store, route)
    if route.renaming:
        if isinstance(goal, c.Rename) and goal.key == route.renaming:
            first = Use(Do(goal), {"name": goal.name})
        else:
            first = Use(Go(route.plain))
        return [first, *way(store, route.plain, context, goal)]
    return (
        _to_fact(store, route, goal) if isinstance(goal, See) else _to_command(store, route, goal)
    )


def _to_fact(store: Store, route: Route, fact: See) -> list[Step]:
    subject: Any = fact.subject
    kind, key = subject
    if route.asking:
        return []
    if kind == "status":
        return _to_listing(store, route, key)
    if kind == "view" and store[File][key].extension not in ("docx", "pptx", "xlsx", "csv"):
        return _to_rows(store, route, (key,)) or [OpenRow(LIST, key)]
    if isinstance(kind, str):
        return _to_selection(store, route, (key,)) or [Use(Go(route.ask(kind, (key,))))]
    if steps := _to_listing(
        store, route, Listing(store[File][key].parent) if kind is File else kind
    ):
        return steps
    if route.has_icons:
        return [Use(Go(route._replace(has_icons=False)))]
    # Where the row shows but the fact is cut short, the preview is taking its room.
    return [Show(subject), Use(Go(route._replace(has_preview=False)))]


def _dialog_for(store: Store, goal: c.FilesCommand) -> tuple[str, dict[str, str]]:
    """The dialog in which a command is given, if any, and what is entered there."""
    match goal:
        case c.Create(_, name, is_folder):
            return "new folder" if is_folder else "new file", {"new name": name}
        case c.Compress(_, name):
            return "compress", {"new name": name}
        case c.Move() | c.CopyTo(_, int()) | c.Extract(_, int()):
            return {c.Move: "move", c.CopyTo: "copy", c.Extract: "extract"}[type(goal)], {}
        case c.Purge(keys):
            is_all = {*keys} == {*listed(store, Listing.of(BIN)).keys}
            return "empty" if is_all else "purge", {}
        case c.Describe(_, is_read_only, comment):
            return "properties", {"read only": ON * is_read_only, "comment": comment}
        case c.Share(key, person, access):
            is_new = person not in dict(store[File][key].shared)
            return "share", {
                "access": access,
                "person": store[Person][person].name,
            } if is_new else {}
        case c.Write(_, text):
            return "edit", {"text": text}
    return "", {}


def _to_command(store: Store, route: Route, goal: Any) -> list[Step]:
    (what, fills), is_new = _dialog_for(store, goal), isinstance(goal, c.Create)
    keys = (goal.folder,) if is_new else (goal.key,) if isinstance(goal, c.OnOne) else goal.keys
    if asking := route.asking:
        if asking[:2] != (what, keys):
            return [Use(Go(route.ask(what, keys)))] if what == "edit" else []
        if what in ("move", "copy", "extract"):
            return [Use(Do(goal)), *way_to(store, asking.chooser, route.choosing, goal.folder)]
        return [Use(Do(goal), fills)]
    if is_new:
        steps = (
            []
            if route.listing[:3] == Listing(goal.folder)[:3]
            else _to_folder(store, route, goal.folder)
        )
    elif what == "empty":
        steps = [] if route.listing.place == BIN else _to_listing(store, route, Listing.of(BIN))
    else:
        steps = _to_selection(store, route, keys)
    if steps:
        return steps
    if isinstance(goal, c.Rename):
        editing = route._replace(renaming=goal.key, selection=route.selection.of(keys))
        return [Use(Go(editing))]
    return [Use(Do(goal)), Use(Go(route.ask(what, keys)))]


def _to_selection(store: Store, route: Route, keys: tuple[int, ...]) -> list[Step]:
    if steps := _to_rows(store, route, keys):
        return steps
    return (
        []
        if route.selection.among(listed(store, route.listing).keys) == keys
        else [Pick(LIST, keys)]
    )


def _to_rows(store: Store, route: Route, keys: tuple[int, ...]) -> list[Step]:
    """Toward any listing that has all of these files."""
    files = store[File]
    if all(key in listed(store, route.listing).keys.places for key in keys):
        return []
    if files[keys[0]].is_binned:
        return _to_listing(store, route, Listing.of(BIN))
    if len({files[key].parent for key in keys}) == 1:
        return _to_folder(store, route, files[keys[0]].parent)
    # Every file's name has a dot, so this search lists files of different folders together.
    return _to_listing(store, route, Listing(HOME, text="."))


def _to_listing(store: Store, route: Route, wanted: Listing) -> list[Step]:
    now = route.listing
    is_narrower = not {*now.filters} <= {*wanted.filters} or now.names_only > wanted.names_only
    if now[:2] != wanted[:2] or is_narrower or (now.text and not wanted.text):
        if wanted.place:
            return [Use(Go(route.to(Listing.of(wanted.place))))]
        return _to_folder(store, route, wanted.folder)
    if now.text != wanted.text:
        return [Use(Go(route.searching(wanted.text)), {"search": wanted.text})]
    changes = [now.toggling(*each) for each in wanted.filters if each not in now.filters]
    if now.names_only != wanted.names_only:
        changes.insert(0, now._replace(names_only=True))
    if (now.sort, now.falling) != (wanted.sort, wanted.falling):
        changes.append(now.by(wanted.sort))
    return [Use(Go(route.showing(each))) for each in changes[:1]]


def _to_folder(store: Store, route: Route, folder: int) -> list[Step]:
    """The deepest folder on the path that the tree, the list or the path bar offers."""
    rows, steps = listed(store, route.listing).keys.places, list[Step]()
    for each in reversed(ancestry(store[File], folder)):
        if route.listing == Listing(each.id):
            break
        steps.append(Use(Go(route.at(store, each.id))))
        if each.id in rows:
            steps.append(OpenRow(LIST, each.id))
    return steps
