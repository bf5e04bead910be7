"""All that there is to know of the selected event, as a card, a pane or a strip."""

from collections import Counter
from functools import partial

from pixelgym_env.tasks.office.apps.calendar.actions import REPLY_ICONS, Planner
from pixelgym_env.tasks.office.apps.calendar.records import (
    ACCEPTED,
    DECLINED,
    REMINDERS,
    TENTATIVE,
    UNANSWERED,
    Event,
    Room,
    occurrences,
)
from pixelgym_env.tasks.office.apps.calendar.route import CARDS, Details
from pixelgym_env.tasks.office.apps.calendar.wording import (
    control_name,
    counted,
    days_text,
    length_text,
    times_text,
)
from pixelgym_env.tasks.office.drive import File, InFolder, is_live, path_text
from pixelgym_env.tasks.office.people import ME, Person
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.effects import Go, OpenRecord, Popup
from pixelgym_env.ui.kit.labels import Avatar, Icon, Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Area, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Popover
from pixelgym_env.ui.kit.passages import Passage
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

_SHORT_REPLIES = {"Accept": "Yes", "Tentative": "Maybe", "Decline": "No"}


def _line(icon: str, content: Widget | str, tone: str = "muted") -> Widget:
    body = Paragraphs(content) if isinstance(content, str) else content
    return Row(Column(Sized(Icon(icon, tone, 14), 16, 19)), Grow(body), gap=8, stretch=True)


def _file(can: Planner, key: int) -> Widget:
    files = can.store[File]
    if not is_live(files, key):
        return _line("file-x", Text("A deleted file", "muted"))
    file = files[key]
    link = Column(
        Paragraphs(file.name, "accent"), Paragraphs(path_text(files, file.parent), "muted", -2)
    )
    opening = OpenRecord(file, OpenRecord(InFolder(file)))
    return _line("paperclip", Area(link, file.name, opening, "link"))


def _facts(can: Planner, event: Event) -> list[Widget]:
    style, room = can.style, can.store[Room].get(event.room) if event.room else None
    length = "" if event.is_all_day else f" ({length_text(event.minutes)})"
    when = Paragraphs(days_text(style, event)), Text(times_text(style, event) + length)
    lines = [_line("clock", Column(*when))]
    if event.series:
        last = occurrences(can.events, event)[-1].day
        lines.append(_line("repeat", f"{event.repeat}, until {style.date(last)}"))
    if room:
        lines.append(_line("door-open", f"{room.name} ({room.features})"))
    if event.location:
        lines.append(_line("map-pin", Passage(event.location, id="place")))
    if event.reminder:
        lines.append(_line("bell", REMINDERS[event.reminder]))
    if calendar := can.calendars.get(event.calendar):
        name = calendar.name + " (read-only)" * calendar.is_read_only
        lines.append(_line("calendar", name, calendar.tone))
    return lines


def _extras(can: Planner, event: Event) -> list[Widget]:
    notes = [_line("text", Passage(event.notes, id="remarks"))] if event.notes else []
    return notes + [_file(can, key) for key in event.attachments]


def _people(can: Planner, event: Event) -> list[Widget]:
    if not event.guests:
        return []
    counts = Counter(each.reply for each in event.guests)
    order = ACCEPTED, TENTATIVE, DECLINED, UNANSWERED
    summary = ", ".join(f"{counts[each]} {each.lower()}" for each in order if counts[each])
    head = Column(Text(counted(len(event.guests), "guest")), Paragraphs(summary, "muted", -2))
    rows = []
    for key, reply in ((event.organizer, "Organizer"), *event.guests):
        name, tone = can.store[Person][key].name, REPLY_ICONS.get(reply, ("", "muted"))[1]
        who = Grow(Paragraphs("You" if key == ME else name, larger=-1))
        rows.append(Row(Avatar(name, 20), who, Text(reply, tone, -2), gap=6))
    return [_line("users", head), Column(*rows, gap=3)]


def _tools(can: Planner, event: Event) -> list[Widget]:
    return [
        Tool("Edit event", can.edit(event), "pencil", "Ctrl+E"),
        Tool("Delete event", can.delete(event), "trash-2", "Delete"),
        Tool("More actions", Popup(partial(can.context_menu, event)), "ellipsis-vertical"),
        Tool("Close details", Go(can.route), "x", "Escape"),
    ]


def _answers(can: Planner, event: Event) -> list[Widget]:
    names = _SHORT_REPLIES if can.layout == CARDS else {}
    return [
        Button(names.get(each.label, each.label), each.effect, on=each.checked)
        for each in can.replies(event)
    ]


def _notice(can: Planner, event: Event) -> Widget | None:
    if event.organizer == ME:
        return None
    organizer = can.store[Person][event.organizer].name
    return Paragraphs(f"Only {organizer} can change this event.", "muted", -2)


def _column(can: Planner, event: Event, answers: Widget | bool) -> Widget:
    title = Passage(event.title, larger=3, bold=True, id="heading")
    parts = *_facts(can, event), *_extras(can, event), *_people(can, event), _notice(can, event)
    return About(Column(title, answers, *parts, gap=7, pad=(8, 2)), Details(event.id))


def card(can: Planner, event: Event) -> Popover:
    answers, tone = _answers(can, event), can.tone_of(event)
    swatch = Row(Sized(Row(fill=tone, radius=3), 14, 14), pad=(8, 0))
    body = Column(Row(swatch, Grow(), *_tools(can, event)), _column(can, event, False))
    question: list[Widget] = [Row(Text("Going?"), pad=(8, 0)), Grow()]
    buttons = [*question, *answers] if answers else []
    items = [*can.event_menu(event), *can.clipboard_items(event)]
    keys = {each.keys: each.effect for each in items if each.keys} | {"Enter": can.edit(event)}
    anchor = control_name(can.style, event)
    return Popover("", body, buttons, Go(can.route), 340, keys=keys, anchor=anchor, beside=True)


def pane(can: Planner, event: Event) -> Widget:
    answers = _answers(can, event)
    kind = Grow(Text("Invitation" if answers else "Event", "muted", -1, True))
    head = Row(Sized(None, 8, 1), kind, *_tools(can, event), pad=(4, 2))
    body = Column(_column(can, event, bool(answers) and Row(*answers, gap=4)), pad=(4, 2))
    return Column(head, Grow(Scroll(f"details {event.id}", body)))


def strip(can: Planner, event: Event) -> Widget:
    title = About(Text(event.title, larger=1, bold=True), Details(event.id))
    head = Row(
        Grow(title), *_answers(can, event), *_tools(can, event), gap=4, pad=(10, 3), fill="bar"
    )
    groups = _facts(can, event), _people(can, event), [*_extras(can, event), _notice(can, event)]
    columns = Row(*(Grow(Column(*each, gap=5)) for each in groups), gap=16, pad=10, stretch=True)
    body = Scroll(f"details {event.id}", About(columns, Details(event.id)))
    return Column(head, Grow(body), fill="panel", edge="top")
