"""Mail's dialogs, but for those that write a message or a rule."""

from pixelgym_env.tasks.office.app import Command
from pixelgym_env.tasks.office.apps.files import previews
from pixelgym_env.tasks.office.apps.files.contents import SHEETS
from pixelgym_env.tasks.office.apps.mail.actions import Mailbox
from pixelgym_env.tasks.office.apps.mail.commands import (
    DeleteFolder,
    DeleteLabel,
    Empty,
    Purge,
    SaveAttachment,
    SaveFolder,
    SaveLabel,
    held_in,
)
from pixelgym_env.tasks.office.apps.mail.composing import with_draft
from pixelgym_env.tasks.office.apps.mail.records import (
    Attachment,
    Folder,
    Label,
    Rule,
    counted,
    labels_by_name,
)
from pixelgym_env.tasks.office.apps.mail.route import (
    Attaching,
    Confirming,
    Modal,
    Naming,
    Searching,
    Viewing,
)
from pixelgym_env.tasks.office.apps.mail.rule_views import rule_dialog
from pixelgym_env.tasks.office.apps.mail.search import parse, quoted
from pixelgym_env.tasks.office.apps.sheets.reading import preview_rows
from pixelgym_env.tasks.office.apps.slides.reading import EXTENSION as SLIDES
from pixelgym_env.tasks.office.apps.writer.reading import is_document
from pixelgym_env.tasks.office.drive import File, path_text, size_text
from pixelgym_env.tasks.office.file_chooser import Chooser, choose_dialog
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, OpenRecord, Say, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row
from pixelgym_env.ui.kit.look import HUES
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

NEW_LABEL_TONE = "blue"
_PREVIEW_ROWS, _PREVIEW_COLUMNS = 30, 5
_SEARCH_FIELDS = {"from": "From", "to": "To", "subject": "Subject"}
_SEARCH_FLAGS = {"has:attachment": "Has attachment", "is:unread": "Unread", "is:starred": "Starred"}


def dialog_for(box: Mailbox, modal: Modal) -> Dialog | None:
    match modal:
        case Naming():
            return _naming(box, modal)
        case Confirming(command):
            return _confirming(box, command)
        case Attaching(chooser):
            return _attaching(box, chooser)
        case Viewing(chooser=None):
            return _preview(box, modal)
        case Viewing(chooser=Chooser() as chooser):
            return _saving(box, modal, chooser)
        case Searching(words):
            return _searching(box, words)
        case Rule():
            return rule_dialog(box, modal)
    return None


def _buttons(box: Mailbox, verb: str, effect: Effect, style: str = "primary") -> list[Widget]:
    return [Button("Cancel", Go(box.route)), Button(verb, effect, style)]


def _naming(box: Mailbox, naming: Naming) -> Dialog:
    kind, key, messages = naming
    label = box.store[Label].get(key) if kind == "label" else None
    old = label or box.store[Folder].get(key)

    def saved(inputs: Inputs) -> Effect:
        name, tone = inputs.text("name").strip(), inputs.text("tone").lower()
        is_label = kind == "label"
        command = (
            SaveLabel(name, tone, key, messages) if is_label else SaveFolder(name, key, messages)
        )
        return Do(command, box.route, f"{kind.capitalize()} {'saved' if key else 'created'}.")

    tone = (label.tone if label else NEW_LABEL_TONE).capitalize()
    tones = Select("tone", "Colour", [each.capitalize() for each in HUES], tone)
    fate = "get this label" if kind == "label" else "move into this folder"
    body = Column(
        labelled("Name", Field("name", "Name", old.name if old else "", autofocus=True), 56),
        kind == "label" and labelled("Colour", tones, 56),
        bool(messages) and Paragraphs(f"{counted(len(messages))} will {fate}.", "muted"),
        gap=8,
    )
    title = f"{'New' if not key else 'Edit' if label else 'Rename'} {kind}"
    return Dialog(
        title, body, _buttons(box, "Save" if key else "Create", Given(saved)), Go(box.route)
    )


def _confirming(box: Mailbox, command: Command) -> Dialog | None:
    store, lasting = box.store, "will be deleted forever. This cannot be undone."
    match command:
        case Purge(keys):
            title, text = "Delete forever?", f"{counted(len(keys))} {lasting}"
        case Empty(key):
            title = f"Empty {store[Folder][key].name}?"
            text = f"{counted(len(held_in(store, key)))} {lasting}"
        case DeleteFolder(key) if key in store[Folder]:
            held = len(held_in(store, key))
            title = f"Delete the folder {store[Folder][key].name}?"
            text = f"Its {counted(held)} will go to Bin." if held else "The folder is empty."
        case DeleteLabel(key) if key in store[Label]:
            title = f"Delete the label {store[Label][key].name}?"
            text = "The label will be taken off its messages. No message will be deleted."
        case _:
            return None
    buttons = _buttons(box, "Delete", Do(command, box.route.closed(), "Deleted."), "danger")
    return Dialog(title, Paragraphs(text), buttons, Go(box.route))


def _attaching(box: Mailbox, chooser: Chooser) -> Dialog | None:
    route = box.route
    if not (compose := route.compose):
        return None

    def chosen(keys: tuple[int, ...]) -> Effect:
        added = (Attachment.of(box.store[File][key]) for key in keys)
        files = tuple(dict.fromkeys((*compose.draft.attachments, *added)))
        return Go(with_draft(route, compose.draft._replace(attachments=files)))

    def route_of(state: Chooser) -> object:
        return route.asking(Attaching(state))

    return choose_dialog(box.store, chooser, route_of, "Attach files", "Attach", chosen, Go(route))


def _saving(box: Mailbox, viewing: Viewing, chooser: Chooser) -> Dialog:
    route, attachment = box.route, viewing.attachment

    def chosen(folders: tuple[int, ...]) -> Effect:
        said = f"Saved to {path_text(box.store[File], folders[0])}."
        return Do(SaveAttachment(viewing.message, attachment, folders[0]), route, said)

    def route_of(state: Chooser) -> object:
        return route.asking(viewing._replace(chooser=state))

    name = Row(Icon(*attachment.as_file().icon), Text(attachment.name), gap=8)
    title, only = "Save attachment", ("folder",)
    return choose_dialog(box.store, chooser, route_of, title, "Save", chosen, Go(route), only, name)


def _contents(attachment: Attachment) -> Widget:
    """What Files shows of a saved copy, or the top left corner of a spreadsheet."""
    file = attachment.as_file()
    if file.extension not in SHEETS:
        return previews.body(file)
    rows = ([*row, *[""] * _PREVIEW_COLUMNS] for row in preview_rows(file, _PREVIEW_ROWS))
    cells = ([Grow(Text(each, larger=-1)) for each in row[:_PREVIEW_COLUMNS]] for row in rows)
    return Column(*(Row(*each, gap=8, pad=(8, 3), edge="bottom") for each in cells))


def _preview(box: Mailbox, viewing: Viewing) -> Dialog:
    """A document, a deck, or a copy that has been saved to the drive, can also be opened."""
    attachment, back = viewing.attachment, Go(box.route)
    page = Column(About(_contents(attachment), attachment), fill="surface")
    sheet = Column(Grow(Scroll(f"preview {attachment.name}", page)), edge="all", pad=1)
    buttons: list[Widget] = [Text(size_text(attachment.size), "muted"), Grow()]
    copies = (f for f in box.store[File] if not f.is_binned and Attachment.of(f) == attachment)
    if copy := next(copies, None):
        where = Say(f"The saved copy is {path_text(box.store[File], copy.id)}.")
        buttons.append(Button("Open saved copy", Several(back, OpenRecord(copy, where))))
    elif is_document(file := attachment.as_file()):
        buttons.append(Button("Open in Writer", Several(back, OpenRecord(file))))
    elif file.extension == SLIDES:
        buttons.append(Button("Open in Slides", Several(back, OpenRecord(file))))
    save = box.ask(viewing._replace(chooser=Chooser()))
    buttons += [Button("Save to folder…", save, icon="download"), Button("Close", back, "primary")]
    return Dialog(attachment.name, sheet, buttons, back, 560, 440)


def _searching(box: Mailbox, words: str) -> Dialog:
    store = box.store
    folders = {"All but Junk and Bin": "", "Everywhere": "in:anywhere"}
    folders |= {each.name: f"in:{quoted(each.name)}" for each in store[Folder]}
    labels = {"Any": ""} | {n.name: f"label:{quoted(n.name)}" for n in labels_by_name(store[Label])}

    def found(inputs: Inputs) -> Effect:
        texts = (
            (op, quoted(inputs.text(f"find {op}"))) for op in (*_SEARCH_FIELDS, "after", "before")
        )
        parts = [f"{operator}:{text}" for operator, text in texts if text]
        parts += [flag for flag in _SEARCH_FLAGS if inputs.checked(flag)]
        parts += [folders[inputs.text("find in")], labels[inputs.text("find label")]]
        query = " ".join(filter(None, [*parts, inputs.text("find words").strip()]))
        problems = [term.value for term in parse(store, query) if term.kind == "invalid"]
        return Say(problems[0], is_error=True) if problems else Go(box.route.searching(query))

    def field(name: str, title: str, value: str = "", hint: str = "") -> Widget:
        return labelled(title, Field(f"find {name}", title, value, hint), 84)

    def choice(name: str, title: str, options: dict[str, str]) -> Widget:
        return labelled(title, Select(f"find {name}", title, [*options], next(iter(options))), 84)

    day = "YYYY-MM-DD"
    dates = field("after", "On or after", hint=day), field("before", "Before", hint=day)
    body = Column(
        *(field(name, title) for name, title in _SEARCH_FIELDS.items()),
        field("words", "Has words", words),
        Row(*map(Grow, dates), gap=16),
        Row(Grow(choice("in", "Folder", folders)), Grow(choice("label", "Label", labels)), gap=16),
        labelled("", Row(*(Checkbox(*each) for each in _SEARCH_FLAGS.items()), gap=16), 84),
        gap=7,
    )
    buttons = _buttons(box, "Search", Given(found))
    return Dialog("Advanced search", body, buttons, Go(box.route), 600)
