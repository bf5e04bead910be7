"""move-file: move one file to another folder, in a file manager.

At difficulty 1 the instruction names the file, and the file's folder is already open. At difficulty
2 a different folder is open at the start, and each folder holds more files. At difficulty 3 the
instruction describes the file only as the largest or the newest in its folder. The first move or
deletion ends the episode, and the task fails if the file was renamed or another file was changed.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic.vocabulary import day, words
from pixelgym_env.toolkit import (
    Api,
    Beside,
    Button,
    Column,
    Dialog,
    Draw,
    Family,
    InvalidAction,
    Menu,
    Panel,
    Pressed,
    Screen,
    Solution,
    State,
    Table,
    Task,
    Text,
    TextField,
    Values,
    filling,
)
from pixelgym_env.ui.classic.dates import spelt
from pixelgym_env.ui.icons import FILE, FOLDER

FOLDERS = words("Archive Clients Contracts Drafts Inbox Invoices Projects Reports Shared Taxes")
STEMS = words("budget.xlsx agenda.docx invoice.pdf minutes.txt roster.csv slides.pptx quote.pdf")
TAGS = words("2023 2024 2025 q1 q2 q3 q4 v1 v2 final")


class File(NamedTuple):
    folder: str
    name: str
    size: int
    modified: str


@dataclass(frozen=True)
class Manager(State):
    title: str
    folders: tuple[str, ...]
    files: dict[str, File]
    """The files by their original names, which stay the keys after a file is renamed."""
    folder: str
    dialog: str = ""
    subject: str = ""


def generate(draw: Draw) -> Task[Manager]:
    folders, each = sorted(draw.sample("folders", FOLDERS, 7)), draw.level(4, 6, 9)
    every = [stem.replace(".", f"-{tag}.") for stem in STEMS for tag in TAGS]
    names = draw.sample("names", every, 7 * each)
    sizes = draw.sample("sizes", range(12, 990), len(names))
    files = {n: File(folders[i // each], n, sizes[i], day(draw, n)) for i, n in enumerate(names)}
    source, target, other = draw.sample("route", folders, 3)
    here = [file for file in files.values() if file.folder == source]
    file, described = here[0], f'"{here[0].name}" from'
    if draw.difficulty == 3:
        newest, second = sorted(here, key=lambda f: f.modified, reverse=True)[:2]
        if newest.modified != second.modified and draw.below("newest", 2):
            file, described = newest, "the most recently modified file in"
        else:
            file, described = max(here, key=lambda f: f.size), "the largest file in"
    ask = draw.wording(
        "ask",
        "Move {} {} to the {} folder.",
        "Take {} {} and move it into {}.",
        shifted="Relocate {} {}: it belongs in {}.",
    )
    title = draw.wording("title", "Files", "File Manager", shifted="Storage")
    state = Manager(title, tuple(folders), files, draw.level(source, other, other))
    start, listing, is_described = _places(state), f"in {source}", draw.difficulty == 3
    moves = ((f, to) for f in files.values() for to in folders if to != f.folder)
    rivals = [
        {file.name: start[file.name], f.name: f"{to}/{f.name}"}
        for f, to in moves
        if (f, to) != (file, target)
    ]
    return Task(
        ask.format(described, source, target),
        state,
        view,
        update,
        solve,
        {**start, file.name: f"{target}/{file.name}"},
        draw.theme(),
        [rivals],
        near_misses=[{file.name: ""}, {file.name: f"{target}/{file.name}2"}],
        api=Api("move_file", ("name", "folder"), _describe, _move_file),
        reason=lambda state, widget: Reason(
            because=f"I need {described} this folder." if is_described and widget == listing else ""
        ),
    )


def _places(state: Manager) -> dict[str, str]:
    return {key: f.folder and f"{f.folder}/{f.name}" for key, f in state.files.items()}


def view(state: Manager) -> Screen:
    folders = {name: (name,) for name in state.folders}
    inside = sorted((f.name, key, f) for key, f in state.files.items() if f.folder == state.folder)
    rows = {key: (name, f"{f.size} KB", spelt(f.modified)) for name, key, f in inside}
    side = Panel("Folders", Table("folders", ("",), folders, "press", state.folder, FOLDER))
    menu = Menu("file", "File", {"move": "Move to...", "delete": "Delete..."})
    listing = Table(f"in {state.folder}", ("Name", "Size", "Modified"), rows, "select", icon=FILE)
    body = Beside(side, Panel(state.folder, menu, listing), weights=(1, 3))
    return Screen(state.title, body, dialog=_dialog(state, folders))


def _dialog(state: Manager, folders: dict[str, tuple[str]]) -> Dialog | None:
    cancel = Button("cancel", "Cancel")
    if state.dialog == "move":
        name = TextField(f"name of {state.subject}", "Name", state.subject)
        body = Column(name, Table("to", ("Destination",), folders, "select", icon=FOLDER))
        return Dialog("Move file", body, (cancel, Button("confirm", "Move", default=True)))
    if state.dialog == "delete":
        question = Text(f'Delete "{state.subject}" for good?')
        return Dialog("Delete file", question, (cancel, Button("confirm", "Delete")))
    return (
        Dialog("No file is selected", Text("Click a file first."), (cancel,))
        if state.dialog
        else None
    )


def update(state: Manager, event: Pressed) -> Manager:
    button, values = event
    if button.startswith("folders:"):
        return replace(state, folder=button.removeprefix("folders:"))
    if button in ("move", "delete"):
        subject = str(values[f"in {state.folder}"])
        return replace(state, dialog=button if subject else "nothing", subject=subject)
    if button == "cancel":
        return replace(state, dialog="")
    file = state.files[state.subject]
    changed = file._replace(folder="")
    if state.dialog == "move":
        changed = file._replace(
            folder=str(values["to"]), name=str(values[f"name of {state.subject}"]).strip()
        )
        if not (changed.folder and changed.name) or changed == file:
            return state
    state = replace(state, files={**state.files, state.subject: changed}, dialog="")
    return state.submitting(_places(state))


def solve(state: Manager, goal: Values) -> Solution:
    key = next(key for key, place in _places(state).items() if place != goal[key])
    folder, _, name = str(goal[key]).partition("/")
    command = "move" if folder else "delete"
    if (state.dialog, state.subject) == (command, key):
        return filling({f"name of {key}": name, "to": folder} if folder else {}, press="confirm")
    if state.dialog:
        return filling({}, press="cancel")
    if state.folder != state.files[key].folder:
        return filling({}, press=f"folders:{state.files[key].folder}")
    return filling({f"in {state.folder}": key}, press=command)


def _describe(state: Manager) -> object:
    files = sorted(state.files.values())
    return {
        folder: [
            {"name": f.name, "kb": f.size, "modified": f.modified}
            for f in files
            if f.folder == folder
        ]
        for folder in state.folders
    }


def _move_file(state: Manager, given: Values) -> list[Pressed]:
    name, folder = str(given["name"]), given["folder"]
    if name not in state.files or folder not in state.folders:
        raise InvalidAction(
            "give the name of a listed file, without its folder, and a listed folder"
        )
    source = state.files[name].folder
    values = {f"in {source}": name, f"name of {name}": name, "to": folder}
    return [Pressed(button, values) for button in (f"folders:{source}", "move", "confirm")]


FAMILY = Family("move-file", 1, 80, generate, "Move a file to another folder.")
