"""The dialogs of Files, by the name that a route asks for."""

from collections.abc import Callable
from functools import partial

from pixelgym_env.tasks.office.apps.files import commands, previews
from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.contents import is_editable, text_of
from pixelgym_env.tasks.office.apps.files.listing import folded
from pixelgym_env.tasks.office.apps.files.route import Asking, Route
from pixelgym_env.tasks.office.apps.files.rows import Picture
from pixelgym_env.tasks.office.drive import EDIT, VIEW, File, path_text
from pixelgym_env.tasks.office.file_chooser import choose_dialog
from pixelgym_env.tasks.office.people import COLLEAGUES, Person
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.choices import Checkbox, Select
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say, SetValue, Several
from pixelgym_env.ui.kit.fields import Field, Suggestion
from pixelgym_env.ui.kit.labels import Avatar, Chip, Icon, Paragraphs, Rule, Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget


def dialog(can: Actions, asking: Asking) -> Dialog:
    return _DIALOGS[asking.what](can, asking)


def _form(can: Actions, title: str, body: Widget, accept: Button, width: int = 420) -> Dialog:
    return Dialog(title, body, [Button("Cancel", Go(can.route)), accept], Go(can.route), width)


def _choose(can: Actions, asking: Asking) -> Dialog:
    keys, verb = asking.keys, asking.what.capitalize()

    def chosen(folders: tuple[int, ...]) -> Effect:
        if asking.what == "extract":
            say = f"Extracted {can.named(keys)} to {can.files[folders[0]].name}."
            return can.making(commands.Extract(keys[0], folders[0]), say)
        return (can.moving if asking.what == "move" else can.copying)(keys, folders[0])

    choosing, title = can.route._replace(asking=asking).choosing, f"{verb} {can.named(keys)} to"
    return choose_dialog(
        can.store, asking.chooser, choosing, title, verb, chosen, Go(can.route), ("folder",)
    )


def _name(can: Actions, asking: Asking) -> Dialog:
    """A text file or an archive gets its usual extension if the name lacks one."""
    what, first = asking.what, can.files[asking.keys[0]]
    own = first.stem if len(asking.keys) == 1 else "Archive"
    title, stem, ending, verb = {
        "new folder": ("New folder", "Untitled folder", "", "Create"),
        "new file": ("New text file", "Untitled", ".txt", "Create"),
        "compress": (f"Compress {can.named(asking.keys)}", own, ".zip", "Compress"),
    }[what]

    def entered(inputs: Inputs) -> Effect:
        name = inputs.text("new name").strip()
        if what == "compress":
            name += ending * bool(name and not name.lower().endswith(ending))
            return can.making(commands.Compress(asking.keys, name), f'Created "{name}".')
        name += ending * bool(name and "." not in name)
        return can.making(commands.Create(first.id, name, what == "new folder"))

    where = path_text(can.files, first.parent if what == "compress" else first.id)
    body = Column(
        Text("Name"),
        Field("new name", "Name", stem + ending, autofocus=True, select=(0, len(stem))),
        Text(f"It will be created in {where}.", "muted", -1),
        gap=6,
    )
    return _form(can, title, body, Button(verb, Given(entered), "primary"))


def _purge(can: Actions, asking: Asking) -> Dialog:
    named, words = can.named(asking.keys), can.words
    title = f"Empty {words.bin}" if asking.what == "empty" else words.purge
    warning = Paragraphs(f"{named} will be deleted for good. This cannot be undone.")
    body = Row(Icon("triangle-alert", "red", 20), Grow(warning), gap=12, pad=(0, 4))
    done = Do(commands.Purge(asking.keys), can.route, f"Deleted {named} for good.")
    return _form(can, f"{title}?", body, Button(title, done, "danger"))


def _properties(can: Actions, asking: Asking) -> Dialog:
    keys, title, close = asking.keys, can.words.properties, Go(can.route)
    lines = previews.fact_lines(previews.facts(can.store, keys), 0, 96)
    if len(keys) > 1:
        body = Column(Text(can.named(keys), bold=True), Rule(), *lines, gap=6)
        return Dialog(title, body, [Button("Close", close, "primary")], close)
    file = can.files[keys[0]]

    def saved(inputs: Inputs) -> Effect:
        is_locked, comment = inputs.checked("read only"), inputs.text("comment").strip()
        return Do(commands.Describe(file.id, is_locked, comment), can.route)

    name = Column(Paragraphs(file.name, bold=True), previews.chips(file), gap=4)
    lock = Checkbox("read only", "Read-only", file.is_read_only, is_switch=True)
    comment = Field("comment", "Comment", file.comment, "Add a comment", lines=2)
    body = Column(
        Row(Sized(Picture(file, 40), 54, 40), Grow(name), gap=10),
        Rule(),
        About(Column(*lines, gap=5), ("properties", file.id)),
        Rule(),
        Row(Sized(Text("Protection", "muted"), 96), lock),
        Row(Sized(Text("Comment", "muted"), 96), Grow(comment)),
        gap=8,
    )
    return _form(can, title, body, Button("Save", Given(saved), "primary"), 460)


def _share(can: Actions, asking: Asking) -> Dialog:
    file, people, close = can.files[asking.keys[0]], can.store[Person], Go(can.route)
    colleagues = [people[key] for key in COLLEAGUES]

    def named(text: str) -> Person | None:
        text = folded(" ".join(text.split()))
        return next((p for p in colleagues if text in (folded(p.name), p.address)), None)

    def suggest(text: str) -> list[Suggestion]:
        if not (part := folded(text.strip())) or named(text):
            return []
        found = (p for p in colleagues if part in folded(p.name) or p.address.startswith(part))
        return [Suggestion(each.name, each.name, each.title) for each in found]

    def added(inputs: Inputs) -> Effect:
        if not (person := named(inputs.text("person"))):
            return Say("Type a colleague's name, or choose one of the suggestions.", True)
        command = commands.Share(file.id, person.id, inputs.text("access"))
        return Several(Do(command, say=f"Shared with {person.name}."), SetValue("person", ""))

    def granting(person: int, access: str) -> Effect:
        return Do(commands.Share(file.id, person, access))

    def line(person: Person, *end: Widget) -> Widget:
        who = Column(Text(person.name), Text(person.address, "muted", -2))
        return Row(Avatar(person.name), Grow(who), *end, gap=8)

    lines = [line(people[file.owner], Text("Owner", "muted"))]
    for key, access in file.shared:
        name = people[key].name
        choice = Select(
            f"access {key}", f"Access of {name}", (VIEW, EDIT), access, partial(granting, key)
        )
        lines.append(line(people[key], choice, Tool(f"Remove {name}", granting(key, ""), "x")))
    field = Field("person", "Colleague", "", "Add a colleague", "user-plus", autofocus=True)
    field.suggest, field.on_enter, field.passes_on = suggest, Given(added), ("Tab", "Enter")
    role = Select("access", "Access", (VIEW, EDIT), VIEW)
    body = Column(
        Row(Grow(field), role, Button("Share", Given(added), "primary"), gap=6),
        Text("People with access", "muted", -1, True),
        About(Column(*lines, gap=6), ("share", file.id)),
        gap=10,
    )
    return Dialog(f'Share "{file.name}"', body, [Button("Close", close)], close, 520)


def _sheet(can: Actions, file: File, page: Widget, buttons: list[Widget]) -> Dialog:
    where = Grow(Text(path_text(can.files, file.parent), "muted", -1))
    lock = [Chip("Read-only", "orange")] * file.is_read_only
    return Dialog(file.name, page, [where, *lock, *buttons], Go(can.route), 660, 520)


def _view(can: Actions, asking: Asking) -> Dialog:
    file = can.files[asking.keys[0]]
    own = Actions(can.store, can.route, can.context, asking.keys)
    offers = [own.edit(), own.extract()[1]]
    buttons: list[Widget] = [Button(i.label, i.effect, icon=i.icon) for i in offers if i.effect]
    shown = Scroll(f"viewer {file.id}", About(previews.body(file), ("view", file.id)))
    page = Column(Grow(shown), fill="surface", edge="all", pad=1)
    before, after = (_beside(can, file.id, step) for step in (-1, 1))
    buttons += [
        Tool("Previous file", before, "chevron-left"),
        Tool("Next file", after, "chevron-right"),
    ]
    made = _sheet(can, file, page, [*buttons, Button("Close", Go(can.route), "primary")])
    made.keys = {"ArrowLeft": before, "ArrowRight": after, " ": Go(can.route)}
    return made


def _beside(can: Actions, key: int, step: int) -> Effect | None:
    """View the file that is listed before or after this one."""
    keys, folders, _ = can.listed
    if key not in keys.places or not folders <= (at := keys.places[key] + step) < len(keys):
        return None
    return Go(can.route._replace(selection=Selection.of([keys[at]])).ask("view", (keys[at],)))


def _edit(can: Actions, asking: Asking) -> Dialog:
    file = can.files[asking.keys[0]]
    if not is_editable(file):
        return _view(can, asking)
    text = text_of(file) or ""
    field = Field("text", "Text", text, lines=12, autofocus=True, select=(len(text), len(text)))

    def saved(then: Route, inputs: Inputs) -> Effect:
        if inputs.text("text") == text:
            return Go(then)
        return Do(commands.Write(file.id, inputs.text("text")), then, f'Saved "{file.name}".')

    save = Given(partial(saved, can.route))
    made = _sheet(
        can, file, field, [Button("Cancel", Go(can.route)), Button("Save", save, "primary")]
    )
    made.keys = {"Ctrl+S": Given(partial(saved, can.route._replace(asking=asking)))}
    return made


_DIALOGS: dict[str, Callable[[Actions, Asking], Dialog]] = {
    **dict.fromkeys(("move", "copy", "extract"), _choose),
    **dict.fromkeys(("new folder", "new file", "compress"), _name),
    **dict.fromkeys(("purge", "empty"), _purge),
    "properties": _properties,
    "share": _share,
    "view": _view,
    "edit": _edit,
}
