"""The forms for a new card, a column and a project, and the other dialogs."""

from pixelgym_env.tasks.office.apps.board import commands
from pixelgym_env.tasks.office.apps.board.actions import Tracker
from pixelgym_env.tasks.office.apps.board.detail_commands import Attach
from pixelgym_env.tasks.office.apps.board.lanes import to_last_column
from pixelgym_env.tasks.office.apps.board.listing import Place
from pixelgym_env.tasks.office.apps.board.pickers import (
    DUE,
    NO_DATE,
    Pickers,
    filter_popover,
    staff_of,
    typed_day,
)
from pixelgym_env.tasks.office.apps.board.project_commands import SaveColumn, SaveProject
from pixelgym_env.tasks.office.apps.board.records import NOBODY, PRIORITIES, Project, lanes_of
from pixelgym_env.tasks.office.apps.board.route import Asking, Modal
from pixelgym_env.tasks.office.apps.files import previews
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.file_chooser import Chooser, choose_dialog
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.dates import DateField
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row
from pixelgym_env.ui.kit.pages import Dialog, Popover, labelled
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget

UNASSIGNED = "Unassigned"


def dialog_for(tracker: Tracker, modal: Modal) -> Dialog | None:
    """None if what the dialog is about has gone."""
    if isinstance(modal, Chooser):
        return _attaching(tracker, modal)
    forms = {"card": _new_card, "lane": _lane, "project": _project, "file": _file}
    if modal.what == "filter":
        return filter_popover(tracker, modal)
    if modal.what in forms:
        return forms[modal.what](tracker, modal)
    if not all(key in tracker.cards for key in modal.keys):
        return None
    if modal.what == "delete":
        return _deleting(tracker, modal.keys)
    pickers = Pickers(tracker, modal, [tracker.cards[key] for key in modal.keys])
    popover: Popover | None = getattr(pickers, modal.what)()
    return popover


def _buttons(tracker: Tracker, verb: str, effect: Effect, style: str = "primary") -> list[Widget]:
    return [Button("Cancel", Go(tracker.route)), Button(verb, effect, style)]


def _number(text: str) -> int:
    """0 for no text, and -1, which every command refuses, for what is no whole number."""
    text = text.strip() or "0"
    return int(text) if text.isascii() and text.isdigit() and len(text) < 9 else -1


def column_names(tracker: Tracker) -> dict[str, int]:
    """The columns on offer for a new card: the open project's, or else those of all projects."""
    store, only = tracker.store, tracker.project
    return {
        f"{project.name} / " * (not only) + lane.name: lane.id
        for project in ([only] if only else store[Project])
        for lane in lanes_of(store, project.id)
    }


def _new_card(tracker: Tracker, asking: Asking) -> Dialog:
    columns, written = column_names(tracker), tracker.formats
    people = {UNASSIGNED: NOBODY} | {tracker.name_of(key): key for key in staff_of(tracker)}

    def create(inputs: Inputs) -> Effect:
        text = inputs.text
        if not (day := typed_day(tracker, text(DUE))) and text(DUE).strip():
            return NO_DATE
        properties = people[text("assignee")], text("priority"), day, _number(text("estimate"))
        made = commands.Create(columns[text("column")], text("title"), *properties, text("text"))
        shown = tracker.route.selecting(Selection.of([tracker.cards.new_id()]))
        return Do(made, shown, "Created the card")

    due = Field(DUE, "Due date", "", "None")
    body = Column(
        labelled("Title", Field("title", "Title", "", "What needs doing?", autofocus=True)),
        labelled("Description", Field("text", "Description", lines=3)),
        labelled("Column", Select("column", "Column", [*columns], next(iter(columns)))),
        labelled("Assignee", Select("assignee", "Assignee", [*people], UNASSIGNED)),
        Row(
            Grow(labelled("Priority", Select("priority", "Priority", [*PRIORITIES], "Medium"))),
            Grow(labelled("Estimate", Field("estimate", "Estimate", "", "Points"), 66)),
            gap=16,
        ),
        labelled("Due date", DateField(due, written.date, tracker.today, written.first_weekday)),
        gap=8,
    )
    title = f"New card in {tracker.project.name}" if tracker.project else "New card"
    buttons = _buttons(tracker, "Create", save := Given(create))
    return Dialog(title, body, buttons, Go(tracker.route), 500, keys={"Ctrl+Enter": save})


def _lane(tracker: Tracker, asking: Asking) -> Dialog | None:
    lane, project = tracker.lanes.get(asking.keys[0]) if asking.keys else None, tracker.project
    if not project or (asking.keys and not lane):
        return None

    def save(inputs: Inputs) -> Effect:
        settings = inputs.text("name"), _number(inputs.text("limit")), inputs.checked("done")
        made = SaveColumn(project.id, *settings, lane.id if lane else 0)
        if lane:
            return tracker.do(made)
        return Several(
            tracker.do(made, "Added the column at the right"), to_last_column(project.id)
        )

    name = Field("name", "Column name", lane.name if lane else "", autofocus=True)
    limit = Field("limit", "Card limit", str(lane.limit or "") if lane else "", "None")
    done = Checkbox("done", "Its cards are finished", bool(lane and lane.is_done))
    body = Column(labelled("Name", name, 70), labelled("Card limit", limit, 70), done, gap=8, pad=4)
    buttons = _buttons(tracker, "Save" if lane else "Add", Given(save))
    title, anchor = ("Column settings", lane.name) if lane else ("New column", "Add column")
    return Popover(title, body, buttons, Go(tracker.route), 280, anchor=anchor)


def _project(tracker: Tracker, asking: Asking) -> Dialog | None:
    projects, route = tracker.store[Project], tracker.route
    project = projects.get(asking.keys[0]) if asking.keys else None
    if asking.keys and not project:
        return None

    def save(inputs: Inputs) -> Effect:
        made = SaveProject(inputs.text("name"), inputs.text("prefix"), project.id if project else 0)
        return Do(made, route if project else route.at(Place(projects.new_id())))

    name = Field("name", "Project name", project.name if project else "", autofocus=True)
    prefix = labelled("Key", Field("prefix", "Key", "", "Two to four letters, such as OPS"), 50)
    body = Column(labelled("Name", name, 50), not project and prefix, gap=8)
    title, verb = ("Rename project", "Rename") if project else ("New project", "Create")
    return Dialog(title, body, _buttons(tracker, verb, Given(save)), Go(route), 380)


def _deleting(tracker: Tracker, keys: tuple[int, ...]) -> Dialog:
    text = Paragraphs(
        "Comments, checklists and links are deleted too. Attached files stay on the drive."
    )
    buttons = _buttons(
        tracker, "Delete", tracker.leaving(commands.Delete(keys), "Deleted"), "danger"
    )
    return Dialog(f"Delete {tracker.scope(keys)}?", text, buttons, Go(tracker.route), 380)


def _attaching(tracker: Tracker, chooser: Chooser) -> Dialog | None:
    if not (card := tracker.opened):
        return None
    return choose_dialog(
        tracker.store,
        chooser,
        tracker.route.asking,
        f"Attach files to {card.code}",
        "Attach",
        lambda files: tracker.do(Attach(card.id, files)),
        Go(tracker.route),
    )


def _file(tracker: Tracker, asking: Asking) -> Dialog | None:
    drive, close = tracker.store[File], Go(tracker.route)
    if not (file := drive.get(asking.keys[0])):
        return None
    shown = Column(
        Grow(Scroll(f"file {file.id}", previews.body(file))), fill="surface", edge="all", pad=1
    )
    place = Grow(Text(f"In {path_text(drive, file.parent)}", "muted", -1))
    return Dialog(file.name, shown, [place, Button("Close", close, "primary")], close, 620, 520)
