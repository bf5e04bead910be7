"""What a record's page shows of other records: its activities, related lists and recent mail."""

from datetime import timedelta
from typing import Any

from pixelgym_env.tasks.office.apps.crm import values
from pixelgym_env.tasks.office.apps.crm.actions import Crm, later
from pixelgym_env.tasks.office.apps.crm.commands import Create, Update
from pixelgym_env.tasks.office.apps.crm.details import Line
from pixelgym_env.tasks.office.apps.crm.records import (
    LINKS,
    TYPE_ICONS,
    TYPES,
    Activity,
    Deal,
    Ref,
    linked,
)
from pixelgym_env.tasks.office.apps.crm.route import Deleting
from pixelgym_env.tasks.office.apps.crm.schema import ACTIVITIES, DEALS, MODULES
from pixelgym_env.tasks.office.apps.mail import route as mail
from pixelgym_env.tasks.office.apps.mail.records import BIN, JUNK, Message
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Contact, Person
from pixelgym_env.tasks.office.store import Record, Table
from pixelgym_env.ui.kit.buttons import Button, Tab, Tabs, Tool
from pixelgym_env.ui.kit.effects import (
    Do,
    Effect,
    Given,
    Go,
    Inputs,
    Launch,
    Say,
    SetValue,
    Several,
)
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text
from pixelgym_env.ui.kit.layout import About, Area, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.selection import Selection
from pixelgym_env.ui.kit.sketch import Widget

LOG = "log"
"""The id of the field in which an activity is logged."""
_HINTS = {"Note": "Write a note", "Call": "What was the call about?"}
_HINTS |= {"Meeting": "What was the meeting about?", "Task": "What is to be done by tomorrow?"}
_MOST_MESSAGES = 5


def _card(title: str, count: int | None, tool: Widget | None, *rows: Widget) -> Widget:
    number = count is not None and Text(str(count), "muted", -1)
    head = Sized(Row(Text(title, bold=True), number, Grow(), tool, gap=6), None, 32)
    return Column(head, *rows, pad=(10, 2), fill="surface", edge="all", radius=4)


def _nothing(text: str) -> Widget:
    return Row(Text(text, "muted", -1), pad=(0, 6), edge="top")


def _adding(crm: Crm, kind: Any, parent: Record) -> Tool:
    add = later(crm.fill, crm.blank(kind, parent))
    return Tool(f"Add {crm.noun(kind)}", add, "plus", color="accent", small=True)


def quick_activity(crm: Crm, parent: Ref, kind: str, subject: str) -> Activity:
    """What the page's own field logs: something of today, or a task for tomorrow."""
    return Activity(0, subject, kind, parent, crm.store.now.date() + timedelta(kind == "Task"))


def _logger(crm: Crm, parent: Ref) -> Widget:
    kind = crm.route.logs

    def logging(inputs: Inputs) -> Effect:
        try:
            subject = values.parsed(crm.store, ACTIVITIES.specs["name"], inputs.text(LOG))
        except values.Invalid as fault:
            return Say(str(fault), True)
        made = Create(quick_activity(crm, parent, kind, subject))
        return Several(Do(made, None, f"{kind} added."), SetValue(LOG, ""))

    log = Given(logging)
    tabs = Tabs([Tab(each, Go(crm.route._replace(logs=each)), each == kind) for each in TYPES])
    field = Field(LOG, "Subject of the activity", "", _HINTS[kind], on_enter=log)
    entry = Row(Grow(field), Button("Add", log), gap=6, pad=(0, 6))
    return Column(Row(tabs, edge="bottom"), entry)


def _entry(crm: Crm, activity: Activity) -> Widget:
    store, ref, is_task = crm.store, Ref.of(activity), activity.type == "Task"
    mark: Widget = Sized(Icon(TYPE_ICONS[activity.type], TYPES[activity.type], 14), 20, 20)
    if is_task:
        done = activity.is_done
        label, icon = ("Reopen task", "circle-check") if done else ("Complete task", "circle")
        toggle = Do(Update.of(activity, is_done=not done))
        mark = Tool(label, toggle, icon, color="green" if done else "orange", small=True)
    day = formats(store).date(activity.day or store.now)
    kind = ("Done, due" if activity.is_done else "Task, due") if is_task else activity.type + ","
    line = f"{kind} {day} \N{MIDDLE DOT} {store[Person][activity.owner].name}"
    name = Area(Paragraphs(activity.name, bold=True), activity.name, later(crm.follow, ref), "link")
    texts = Column(
        name,
        Paragraphs(line, "muted", -1),
        bool(activity.about) and Paragraphs(activity.about, larger=-1),
        gap=1,
    )
    delete = later(crm.ask, Deleting(Activity, (activity.id,)))
    tools = Row(
        Tool("Edit activity", later(crm.fill, activity), "pencil", color="faint", small=True),
        Tool("Delete activity", delete, "trash-2", color="faint", small=True),
    )
    parts = Column(mark), Grow(texts), Column(tools)
    return About(Row(*parts, gap=6, pad=(0, 6), edge="top", stretch=True), (ref, "entry"))


def timeline(crm: Crm, record: Record) -> Widget:
    """A record's activities, from the latest."""
    found = sorted(linked(crm.store, Ref.of(record), Activity), key=lambda a: (a.day, a.id))
    rows = [_entry(crm, each) for each in reversed(found)] or [_nothing("Nothing is logged yet")]
    tool = _adding(crm, Activity, record)
    return _card("Activities", len(found), tool, _logger(crm, Ref.of(record)), *rows)


def _line(crm: Crm, parent: Ref, record: Record) -> Line:
    ref = Ref.of(record)
    line = Line((parent, ref), MODULES[ref.kind].icon, record.name, "", later(crm.follow, ref))
    if ref.kind is Deal:
        line.figure = values.shown(crm.store, DEALS.specs["amount"], record.amount)
        day = values.shown(crm.store, DEALS.specs["closes"], record.closes)
        line.detail, line.chip = f"{'Closes' if record.is_open else 'Closed'} {day}", record.stage
    else:
        line.detail, line.chip = record.title, record.status
    return line


def related_lists(crm: Crm, record: Record) -> list[Widget]:
    ref, cards = Ref.of(record), []
    for kind, _ in LINKS[ref.kind][:-1]:
        found, title = linked(crm.store, ref, kind), MODULES[kind].title(crm.layout)
        rows: list[Widget] = [_line(crm, ref, each) for each in sorted(found, key=lambda r: r.name)]
        empty = _nothing(f"No {title.lower()}")
        cards.append(_card(title, len(found), _adding(crm, kind, record), *(rows or [empty])))
    if ref.kind is Deal and (contact := crm.store[Contact].get(record.contact)):
        cards.append(_card("Contact", None, None, _line(crm, ref, contact)))
    return [*cards, _recent_mail(crm, record)] if ref.kind is Contact else cards


def _from(messages: Table[Message], address: str) -> list[int]:
    own = [m for m in messages if m.sender.address == address and m.folder not in (JUNK, BIN)]
    return [each.id for each in sorted(own, key=lambda each: each.when, reverse=True)]


def _recent_mail(crm: Crm, contact: Contact) -> Widget:
    """Mail is read only once the user asks for it."""
    is_open = crm.route.shows_mail
    toggle = Button("Hide" if is_open else "Show", Go(crm.route._replace(shows_mail=not is_open)))
    toggle.style = "link"
    if not is_open:
        return _card("Recent mail", None, toggle)
    messages, found = crm.store[Message], mail.Route().searching(f"from:{contact.address}")
    keys = messages.query(_from, "sender folder when", contact.address)

    def line(message: Message) -> Widget:
        key, day = message.id, formats(crm.store).date(message.when, False)
        route = found._replace(selection=Selection.of([key]), opened=key, expanded=frozenset([key]))
        return Line(None, "mail", message.title, message.preview, Launch("mail", route), day)

    rows = [line(messages[key]) for key in keys[:_MOST_MESSAGES]]
    return _card("Recent mail", len(keys), toggle, *(rows or [_nothing("No mail from them")]))
