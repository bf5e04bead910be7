"""late-correction: book a trip from a request, and revise it when a message changes the request.

The message arrives after the form has been filled in, and the form's pages still show the original
request. The message changes 1, 2 or 4 details at difficulty 1, 2 or 3. With `keep_facts`, the
changed details stay in view. Confirming the booking ends the episode.
"""

from dataclasses import dataclass, replace

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, shown, turned, with_notes
from pixelgym_env.toolkit import (
    Button,
    Checkbox,
    Column,
    DatePicker,
    Dialog,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    RadioGroup,
    Row,
    Screen,
    Select,
    Solution,
    Table,
    Task,
    Text,
    TextField,
    Value,
    Values,
    Widget,
    filling,
    others,
    typos,
)
from pixelgym_env.ui.classic.dates import spelt

PAGES = {
    "Traveller": ("Name", "Phone"),
    "Route": ("From", "To"),
    "Dates": ("Departure", "Nights"),
    "Hotel": ("Hotel", "Breakfast"),
    "Flight": ("Cabin", "Seat"),
}
MESSAGE, REVIEW = 5, 6
OPTIONS: dict[str, tuple[str, ...]] = {
    "From": v.CITIES[:7],
    "To": v.CITIES[7:],
    "Nights": tuple("1234567"),
    "Hotel": ("Grand Park", "Harbour Inn", "Old Mill", "Station House", "The Orchard"),
    "Cabin": ("Economy", "Business"),
    "Seat": ("Window", "Aisle", "Any"),
}
PAGE_OF = {name: page for page, names in enumerate(PAGES.values()) for name in names}


@dataclass(frozen=True)
class Booking(Steps):
    title: str
    request: Values
    changes: Values
    today: str
    told: bool = False
    editing: bool = False
    """Whether the current page was opened from the review page."""
    confirming: bool = False


def generate(draw: Draw) -> Task[Booking]:
    makers = {"Name": v.person, "Phone": v.phone, "Departure": v.day}
    options: dict[str, list[Value]] = {
        name: list(dict.fromkeys(makers[name](draw, f"{name} {i}") for i in range(6)))
        if name in makers
        else list(OPTIONS.get(name) or (False, True))
        for name in PAGE_OF
    }
    pairs = {name: draw.sample(name, each, 2) for name, each in options.items()}
    request = {name: old for name, (old, _) in pairs.items()}
    changes = {
        name: pairs[name][1]
        for name in draw.sample("changed", list(pairs)[1:], draw.level(1, 2, 4))
    }
    goal = request | changes
    ask = draw.wording(
        "ask",
        "Book the trip as requested. If the request changes, book the latest version.",
        "Fill in each page from the request and confirm the booking. Apply any later changes.",
        shifted="Arrange this journey. Whatever the traveller said last is what counts.",
    )
    title = draw.wording("title", "Travel desk", "Trip booking", shifted="Journeys")
    state = Booking(title, request, changes, v.today(draw), keep_facts=draw.keep_facts)
    rivals = [others(goal, name, each) for name, each in options.items()]
    misses = [request, *typos(goal, "Name")]
    return Task(ask, state, view, update, solve, goal, draw.theme(), rivals, misses, reason=reason)


def _said(name: str, value: Value | None) -> str:
    return spelt(str(value)) if name == "Departure" and value else shown(value)


def _control(name: str, today: str) -> Widget:
    if name in OPTIONS:
        return (RadioGroup if len(OPTIONS[name]) <= 3 else Select)(name, name, OPTIONS[name])
    if name == "Breakfast":
        return Checkbox(name, name)
    return DatePicker(name, name, today) if name == "Departure" else TextField(name, name)


def view(state: Booking) -> Screen:
    title = f"{state.title}: step {state.page + 1 + state.confirming} of 8"
    news = [
        Fact(f"{name}, changed to", _said(name, value)) for name, value in state.changes.items()
    ]
    if state.page == MESSAGE:
        hint = Text("You can edit any detail from the review, on the next page.", "muted")
        letter = Panel(
            "New message from the traveller", Text("Sorry, some details have changed."), *news, hint
        )
        return Screen(title, letter, buttons(state))
    if state.page == REVIEW:
        rows = {name: (name, _said(name, state.entered.get(name))) for name in PAGE_OF}
        body = Panel(
            "Review: click a row to edit it", Table("edit", ("Detail", "Entered"), rows, "press")
        )
        choices = (Button("cancel", "Cancel"), Button("confirm", "Confirm booking", default=True))
        dialog = Dialog("Book this trip?", Text("Tickets cannot be changed or refunded."), choices)
        footer = buttons(state, Button("book", "Book...", default=True))
        return Screen(
            title, with_notes(state, news, body), footer, dialog if state.confirming else None
        )
    heading, names = list(PAGES.items())[state.page]
    asked = Panel("Original request", Row(*(Fact(n, _said(n, state.request[n])) for n in names)))
    page = Column(asked, Panel(heading, *(_control(name, state.today) for name in names)))
    footer = (
        (Button("review", "Return to review", default=True),) if state.editing else buttons(state)
    )
    return Screen(title, with_notes(state, news if state.told else [], page), footer)


def update(state: Booking, event: Pressed) -> Booking:
    if event.button == "confirm":
        return state.submitting({name: event.values[name] for name in PAGE_OF})
    state = replace(turned(state, event), confirming=event.button == "book", editing=False)
    if event.button.startswith("edit:"):
        return replace(state, page=PAGE_OF[event.button.removeprefix("edit:")], editing=True)
    page = REVIEW if event.button == "review" else state.page
    return replace(state, page=page, told=state.told or page == MESSAGE)


def solve(state: Booking, goal: Values) -> Solution:
    if state.page < MESSAGE:
        wanted = goal if state.told else state.request
        fills = {name: wanted[name] for name, page in PAGE_OF.items() if page == state.page}
        return filling(fills, "review" if state.editing else "next")
    if state.page == MESSAGE:
        return filling({}, "next")
    wrong = [name for name in PAGE_OF if str(state.entered[name]).strip() != str(goal[name])]
    return filling({}, f"edit:{wrong[0]}" if wrong else "confirm" if state.confirming else "book")


def reason(state: Booking, widget: str) -> Reason:
    name = widget.removeprefix("edit:")
    changes = state.changes if state.told else {}
    news = {each: f"{each}, changed to: {_said(each, value)}" for each, value in changes.items()}
    if widget == "book":
        return Reason([*news.values()], "The review has every change.")
    if name in news:
        return Reason([news[name]])
    is_blank_in_review = name != widget and not state.entered[name]
    if name not in PAGE_OF or is_blank_in_review:
        return Reason()
    return Reason([f"{name}: {_said(name, state.request[name])}"])


FAMILY = Family("late-correction", 1, 240, generate, "Revise a booking after a late correction.")
