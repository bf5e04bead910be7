"""recover-error: create a shipping label, and correct an error with the help of a directory.

The job names a depot or an account that has closed. The directory sorts depots into zones and
accounts into departments, and each such group has one open entry, which is the replacement. A group
has two entries at difficulty 1, and three at difficulties 2 and 3. At difficulty 3 both the depot
and the account have closed. With `keep_facts`, the error and the closed entry's group stay in view.
The error depends only on what was entered, and carries no penalty. Creating a label ends the
episode.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, shown, turned, with_notes
from pixelgym_env.toolkit import (
    Button,
    Column,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    RadioGroup,
    Screen,
    Select,
    Solution,
    Table,
    Task,
    Text,
    TextField,
    Values,
    Widget,
    filling,
    others,
    typos,
)

FIELDS = ("Recipient", "Address", "Service", "Depot", "Account")
REVIEW, ERROR, DIRECTORY = 5, 6, 7
SERVICES = ("Standard", "Express", "Overnight")
GROUPS = {
    "Depot": ("zone", ("Zone A", "Zone B", "Zone C", "Zone D")),
    "Account": ("department", ("Sales", "Finance", "Support", "Research")),
}


class Listing(NamedTuple):
    group: str
    is_open: bool


@dataclass(frozen=True)
class Shipment(Steps):
    title: str
    job: dict[str, str]
    directory: dict[str, dict[str, Listing]]
    fault: tuple[str, str] | None = None
    """The field and the value that caused the last error."""


def generate(draw: Draw) -> Task[Shipment]:
    size = draw.level(2, 3, 3)
    names = {
        "Depot": draw.sample("depots", v.CITIES, 4 * size),
        "Account": [f"AC-{n}" for n in draw.sample("accounts", range(300, 400), 4 * size)],
    }
    directory = {
        field: dict(
            sorted((n, Listing(GROUPS[field][1][i % 4], i < 4)) for i, n in enumerate(each))
        )
        for field, each in names.items()
    }
    group = {field: draw.below(f"{field} group", 4) for field in names}
    goal = {
        "Recipient": v.person(draw, "recipient"),
        "Address": v.street(draw, "address"),
        "Service": draw.choice("service", SERVICES),
        **{field: each[group[field]] for field, each in names.items()},
    }
    closed = draw.sample("closed", list(names), draw.level(1, 1, 2))
    job = goal | {field: names[field][group[field] + 4] for field in closed}
    ask = draw.wording(
        "ask",
        "Create the shipping label for this job. If there is an error, do as it says.",
        "Enter the job page by page and create its label, mending any error on the way.",
        shifted="Copy this job onto a new label. When an error appears, follow its advice.",
    )
    title = draw.wording("title", "Dispatch", "Shipping", shifted="Outbound")
    usable = {field: each[:4] for field, each in names.items()}
    texts = [goal["Recipient"], goal["Address"]]
    options = {"Recipient": texts, "Address": texts, "Service": SERVICES, **usable}
    rivals = [others(goal, field, each) for field, each in options.items()]
    state = Shipment(title, job, directory, keep_facts=draw.keep_facts)
    misses = typos(goal, "Address")
    return Task(ask, state, view, update, solve, goal, draw.theme(), rivals, misses, reason=reason)


def _advice(field: str, value: str) -> str:
    return (
        f"{field} {value} has closed. Use the open {field.lower()} of the same {GROUPS[field][0]}."
    )


def view(state: Shipment) -> Screen:
    title = f"{state.title}: {(*FIELDS, 'Review', 'Error', 'Directory')[state.page]}"
    notes: list[Widget] = []
    if state.fault:
        field, value = state.fault
        listings = state.directory[field]
        rows = {
            n: (n, each.group, "Open" if each.is_open else "Closed") for n, each in listings.items()
        }
        peers = (Text(", ".join(row)) for row in rows.values() if row[1] == listings[value].group)
        notes = [Fact("Last error", _advice(field, value)), *peers]
        if state.page == ERROR:
            error = Panel("The label was not created", Text(_advice(field, value), "error"))
            return Screen(
                title, error, buttons(state, Button("next", "Open directory", default=True))
            )
        if state.page == DIRECTORY:
            table = Table("directory", (field, GROUPS[field][0].title(), "Status"), rows)
            body = with_notes(state, notes[:1], Panel(f"{field}s", table))
            return Screen(
                title,
                body,
                buttons(
                    state, Button(f"edit:{field}", f"Change the {field.lower()}", default=True)
                ),
            )
    if state.page == REVIEW:
        entries = {name: (name, shown(state.entered.get(name))) for name in FIELDS}
        review = Panel(
            "Review: click a row to edit it", Table("edit", ("Detail", "Entered"), entries, "press")
        )
        return Screen(
            title,
            with_notes(state, notes, review),
            buttons(state, Button("create", "Create label", default=True)),
        )
    name = FIELDS[state.page]
    control: Widget = (
        RadioGroup(name, name, SERVICES) if name == "Service" else TextField(name, name)
    )
    if name in state.directory:
        control = Select(name, name, tuple(state.directory[name]))
    body = Column(Panel("Job", Fact(name, state.job[name])), Panel("Label", control))
    return Screen(title, with_notes(state, notes, body), buttons(state))


def update(state: Shipment, event: Pressed) -> Shipment:
    state = turned(state, event)
    if event.button.startswith("edit:"):
        return replace(state, page=FIELDS.index(event.button.removeprefix("edit:")))
    if event.button != "create":
        return state
    for field, listings in state.directory.items():
        value = str(event.values[field])
        if value and not listings[value].is_open:
            return replace(state, page=ERROR, fault=(field, value))
    return state.submitting({name: event.values[name] for name in FIELDS})


def solve(state: Shipment, goal: Values) -> Solution:
    """Enter the job as written, and replace a closed value only after an error has named it.

    Errors are reported in the order of the fields.
    """
    reached = FIELDS.index(state.fault[0]) if state.fault else -1
    closed = [n for n, each in state.directory.items() if not each[state.job[n]].is_open]
    wanted = {**goal, **{n: state.job[n] for n in closed if FIELDS.index(n) > reached}}
    if state.page < REVIEW:
        return filling({FIELDS[state.page]: wanted[FIELDS[state.page]]}, "next")
    if state.page > REVIEW and state.fault:
        return filling({}, "next" if state.page == ERROR else f"edit:{state.fault[0]}")
    wrong = [name for name in FIELDS if str(state.entered[name]).strip() != wanted[name]]
    return filling({}, f"edit:{wrong[0]}" if wrong else "create")


def reason(state: Shipment, widget: str) -> Reason:
    name = widget.removeprefix("edit:")
    if name not in FIELDS or (name != widget and not state.entered[name]):
        return Reason()
    asked, listings = state.job[name], state.directory.get(name)
    is_reported = state.fault and FIELDS.index(name) <= FIELDS.index(state.fault[0])
    if not (listings and is_reported) or listings[asked].is_open:
        return Reason([f"{name}: {asked}"])
    group = listings[asked].group
    spare = next(key for key, each in listings.items() if each == (group, True))
    facts = [_advice(name, asked)] if state.fault == (name, asked) else []
    facts += [f"{asked}, {group}, Closed", f"{spare}, {group}, Open"]
    return Reason(facts, f"So “{spare}” takes its place.")


FAMILY = Family("recover-error", 1, 160, generate, "Recover from an error, using a directory.")
