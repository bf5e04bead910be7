"""Calendar's dialogs, other than the editor."""

from dataclasses import replace

from pixelgym_env.tasks.office.apps.calendar.actions import Planner
from pixelgym_env.tasks.office.apps.calendar.commands import (
    Delete,
    DeleteCalendar,
    Respond,
    Save,
    SaveCalendar,
)
from pixelgym_env.tasks.office.apps.calendar.drafts import Draft
from pixelgym_env.tasks.office.apps.calendar.repeats import SCOPES, THIS
from pixelgym_env.tasks.office.apps.calendar.route import Dropping, Jumping, Naming, Route
from pixelgym_env.tasks.office.apps.calendar.wording import counted, days_text, times_text
from pixelgym_env.tasks.office.file_chooser import Chooser, choose_dialog
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import Radios, Select
from pixelgym_env.ui.kit.dates import DateField
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs
from pixelgym_env.ui.kit.layout import Column
from pixelgym_env.ui.kit.look import HUES
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget


def dialog_for(can: Planner, route: Route) -> Dialog | None:
    match route.dialog:
        case Naming(key):
            return _naming(can, key)
        case Dropping(key) if key in can.calendars:
            return _dropping(can, key)
        case Jumping():
            return _jumping(can)
        case Chooser() if route.draft:
            return _attaching(can, route, route.draft, route.dialog)
        case Save() | Delete() | Respond():
            return _scoping(can, route.dialog)
    return None


def _asking(can: Planner, title: str, body: Widget, button: Button) -> Dialog:
    return Dialog(title, body, [Button("Cancel", Go(can.route)), button], Go(can.route), 380)


def _naming(can: Planner, key: int) -> Dialog:
    old, used = can.calendars.get(key), {each.tone for each in can.calendars}
    tone = old.tone if old else next((each for each in HUES if each not in used), "blue")

    def save(inputs: Inputs) -> Effect:
        return Do(SaveCalendar(inputs.text("name"), inputs.text("tone").lower(), key), can.route)

    name = Field("name", "Name", old.name if old else "", autofocus=True)
    tones = Select("tone", "Colour", [each.capitalize() for each in HUES], tone.capitalize())
    body = Column(labelled("Name", name, 56), labelled("Colour", tones, 56), gap=8)
    title, verb = ("Edit calendar", "Save") if key else ("New calendar", "Create")
    return _asking(can, title, body, Button(verb, Given(save), "primary"))


def _dropping(can: Planner, key: int) -> Dialog:
    count = counted(sum(each.calendar == key for each in can.events))
    body = Paragraphs(f'"{can.calendars[key].name}" will be deleted, and with it {count}.')
    delete = Do(DeleteCalendar(key), can.route, "Calendar deleted")
    return _asking(can, "Delete calendar", body, Button("Delete", delete, "danger"))


def _jumping(can: Planner) -> Dialog:
    style = can.style
    field = Field("date", "Date", style.date(can.route.day), autofocus=True)
    picker = DateField(field, style.date, can.today, style.first_weekday)

    def go(inputs: Inputs) -> Effect:
        day = picker.read(inputs)
        return Go(can.route.at(day)) if day else Say(f"Enter a date such as {field.value}.", True)

    return _asking(
        can, "Go to date", labelled("Date", picker, 50), Button("Go", Given(go), "primary")
    )


def _scoping(can: Planner, command: Save | Delete | Respond) -> Dialog:
    if isinstance(command, Save):
        event = command.event
        when = f"{days_text(can.style, event)}, {times_text(can.style, event)}"
        title, question = "Change repeating event", f'"{event.title}", {when}. Apply the change to:'
    elif isinstance(command, Delete):
        title, question = "Delete repeating event", "Which events do you want to delete?"
    else:
        title, question = "Answer repeating event", f'Reply "{command.reply}" to:'
    body = Column(Paragraphs(question), Radios("scope", "Apply to", SCOPES, THIS), gap=8)
    do = Given(lambda inputs: Do(replace(command, scope=inputs.text("scope")), can.route, "Done"))
    return _asking(can, title, body, Button("OK", do, "primary"))


def _attaching(can: Planner, route: Route, draft: Draft, state: Chooser) -> Dialog:
    def chosen(keys: tuple[int, ...]) -> Effect:
        return can.write(draft._replace(attachments=tuple(sorted({*draft.attachments, *keys}))))

    return choose_dialog(
        can.store, state, route.asking, "Attach files", "Attach", chosen, can.write(draft)
    )
