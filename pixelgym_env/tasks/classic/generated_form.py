"""generated-form: fill a form from an email, an invoice or a table that uses different labels.

The form has 3 to 6 fields at difficulty 1, 7 to 12 at difficulty 2, and 13 to 20 at difficulty 3.
The source document also holds facts that the form does not ask for. Submitting an incomplete form
only lists the empty fields. Submitting a complete form ends the episode.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import shown
from pixelgym_env.toolkit import (
    Beside,
    Button,
    Checkbox,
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
    Scroll,
    Select,
    Solution,
    State,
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


class Entry(NamedTuple):
    label: str
    source: str
    kind: Callable[[Draw, str], str] | tuple[str, ...] | None
    """A function that draws the value, or the options to choose from, or None for a checkbox."""


TYPED = (
    Entry("Customer name", "Client", v.firm),
    Entry("Contact person", "Contact", v.person),
    Entry("Approved by", "Approver", v.person),
    Entry("Phone number", "Telephone", v.phone),
    Entry("Fax number", "Fax", v.phone),
    Entry("Delivery address", "Ship to", v.street),
    Entry("Billing address", "Bill to", v.street),
    Entry("Purchase order number", "PO no.", v.code),
    Entry("Invoice number", "Invoice no.", v.code),
    Entry("Account number", "Acct. no.", v.code),
    Entry("Total amount", "Grand total", v.amount),
    Entry("Deposit amount", "Deposit paid", v.amount),
    Entry("Shipping cost", "Freight charge", v.amount),
    Entry("Supplier name", "Vendor", v.firm),
)
PICKED = (
    Entry("Payment due date", "Pay by", v.day),
    Entry("Delivery date", "Deliver on", v.day),
    Entry("Date of order", "Ordered on", v.day),
    Entry("Destination city", "Going to", v.CITIES[:10]),
    Entry("Product", "Goods", v.PRODUCTS[:10]),
    Entry("Currency", "Priced in", ("EUR", "USD", "GBP", "CHF", "SEK", "JPY")),
    Entry("Priority", "Urgency", ("Low", "Normal", "High")),
    Entry("Payment method", "Paying by", ("Card", "Transfer", "Cash")),
    Entry("Insure the shipment", "Insured", None),
    Entry("Exempt from tax", "Tax-free", None),
    Entry("Signature needed", "Sign on receipt", None),
)


@dataclass(frozen=True)
class Form(State):
    title: str
    source: Widget
    fields: tuple[Entry, ...]
    today: str
    missing: tuple[str, ...] = ()


def generate(draw: Draw) -> Task[Form]:
    count = draw.between("count", *draw.level((3, 6), (7, 12), (13, 20)))
    texts = draw.between("texts", max(count // 2, 2), max(count * 3 // 5, 2))
    typed, picked = draw.sample("typed", TYPED), draw.sample("picked", PICKED)
    fields = draw.sample("form order", [*typed[:texts], *picked[: count - texts]])
    told = draw.sample("source order", [*typed[: max(texts + 2, 8)], *picked[: count - texts + 1]])
    facts = {entry: _value(draw, entry) for entry in told}
    goal = {entry.label: facts[entry] for entry in fields}

    kind = draw.choice("source", ("email", "invoice", "table"))
    lines = {e.source: spelt(str(x)) if e.kind is v.day else shown(x) for e, x in facts.items()}
    ask = draw.wording(
        "ask",
        "Fill in the form from the {}, then press Submit. Not every detail is needed.",
        "Use the {} to complete every field of the form, and submit it.",
        shifted="All that the form needs is in the {}. Carry it over and submit.",
    )
    title = draw.wording("title", "Order entry", "Sales desk", "Back office", shifted="Intake")
    words = [facts[entry] for entry in told if entry in TYPED]
    days = [v.day(draw, f"other day {index}") for index in range(4)]
    options = {e: words if e in TYPED else days if e.kind is v.day else e.kind for e in fields}

    def reason(state: Form, widget: str) -> Reason:
        """A checkbox that stays empty has no step of its own, so submitting rests on it."""
        empty = [e for e in fields if widget == "submit" and goal[e.label] is False]
        used = [*(e for e in fields if e.label == widget), *empty]
        stated = [f"{e.source}: {lines[e.source]}" for e in used]
        return Reason(stated, way=["source/PageDown", "source/ArrowDown"])

    return Task(
        ask.format(kind),
        Form(title, _source(draw, kind, lines), tuple(fields), v.today(draw)),
        view,
        update,
        solve,
        goal,
        draw.theme(),
        rivals=[
            others(goal, e.label, x if isinstance(x, list | tuple) else (False, True))
            for e, x in options.items()
        ],
        near_misses=typos(goal, typed[0].label),
        reason=reason,
    )


def _value(draw: Draw, entry: Entry) -> Value:
    if callable(entry.kind):
        return entry.kind(draw, entry.label)
    return draw.choice(entry.label, entry.kind) if entry.kind else bool(draw.below(entry.label, 2))


def _source(draw: Draw, kind: str, lines: dict[str, str]) -> Widget:
    if kind == "table":
        return Panel(
            "Order table", Table("source", ("Item", "Value"), {k: (k, x) for k, x in lines.items()})
        )
    if kind == "invoice":
        facts = [Fact(*line) for line in lines.items()]
        pairs = (Row(*facts[index : index + 2]) for index in range(0, len(facts), 2))
        return Panel("Invoice", Scroll("source", *pairs))
    sender = Text(f"From: {v.email(draw, 'sender')}", "muted")
    body = (Text(f"{name}: {value}") for name, value in lines.items())
    letter = (sender, Text("Hello, here are the details."), *body, Text("Kind regards"))
    return Panel("Email: new order", Scroll("source", *letter, gap=4))


def view(state: Form) -> Screen:
    form = Panel("Order form", Scroll("form", *(_control(e, state.today) for e in state.fields)))
    names = Text(f"Still empty: {', '.join(state.missing)}.")
    notice = Dialog("The form is incomplete", names, (Button("cancel", "OK", default=True),))
    footer = (Button("submit", "Submit", default=True),)
    body = Beside(state.source, form, weights=(1, 1))
    return Screen(state.title, body, footer, notice if state.missing else None)


def _control(entry: Entry, today: str) -> Widget:
    label, _, kind = entry
    if kind is None:
        return Checkbox(label, label)
    if isinstance(kind, tuple):
        return (RadioGroup if len(kind) <= 3 else Select)(label, label, kind)
    return DatePicker(label, label, today) if kind is v.day else TextField(label, label)


def update(state: Form, event: Pressed) -> Form:
    if event.button == "cancel":
        return replace(state, missing=())
    values = {entry.label: event.values[entry.label] for entry in state.fields}
    missing = tuple(label for label, value in values.items() if not str(value).strip())
    return replace(state, missing=missing) if missing else state.submitting(values)


def solve(state: Form, goal: Values) -> Solution:
    return filling(goal, press="submit")


FAMILY = Family("generated-form", 1, 400, generate, "Fill a form from an email, invoice or table.")
