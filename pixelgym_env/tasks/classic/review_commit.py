"""review-commit: check each invoice against its order, then commit the payment run.

An invoice should be paid only if its supplier, amount and account all match its order. Difficulty 1
has 8 invoices, and a mismatch is a wholly different value. Difficulty 2 has 9 invoices and
difficulty 3 has 11, and a mismatch there is a single digit or word. Committing requires ticking a
checkbox in a dialog, and ends the episode.
"""

from dataclasses import dataclass, replace

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, shown, turned
from pixelgym_env.toolkit import (
    Beside,
    Button,
    Checkbox,
    Column,
    Dialog,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    RadioGroup,
    Screen,
    Solution,
    Table,
    Task,
    Text,
    Values,
    filling,
    others,
)

DECISIONS = ("Pay", "Hold")
DETAILS = {"Supplier": v.firm, "Amount": v.amount, "Account": v.code}


@dataclass(frozen=True)
class Run(Steps):
    title: str
    pairs: dict[str, tuple[dict[str, str], dict[str, str]]]
    """Each invoice and its order, by the invoice's name."""
    confirming: bool = False


def _altered(draw: Draw, purpose: str, detail: str, value: str) -> str:
    if draw.difficulty == 1 and (plain := DETAILS[detail](draw, f"{purpose} other")) != value:
        return plain
    if detail == "Supplier":
        brand, trade = value.split()
        return f"{brand} {draw.choice(f'{purpose} new trade', [t for t in v.TRADES if t != trade])}"
    at = draw.choice(f"{purpose} digit", [i for i, each in enumerate(value) if each.isdigit()][1:])
    digit = (int(value[at]) + draw.between(f"{purpose} by", 1, 9)) % 10
    return f"{value[:at]}{digit}{value[at + 1 :]}"


def generate(draw: Draw) -> Task[Run]:
    goal = {
        f"Invoice {n}": draw.choice(f"decision {n}", DECISIONS)
        for n in range(1, draw.level(9, 10, 12))
    }
    pairs = {}
    for name, decision in goal.items():
        order = {detail: make(draw, f"{name} {detail}") for detail, make in DETAILS.items()}
        detail = draw.choice(f"{name} fault", list(DETAILS))
        fault = {detail: _altered(draw, name, detail, order[detail])} if decision == "Hold" else {}
        pairs[name] = order | fault, order
    ask = draw.wording(
        "ask",
        "Pay each invoice that matches its order exactly, and hold the rest. Then commit the run.",
        "Mark Pay where invoice and order agree in every detail, else Hold, and commit the run.",
        shifted="Hold invoices that differ from their purchase orders; pay the rest. Then commit.",
    )
    state = Run(draw.wording("title", "Payment run", "Payables", shifted="Treasury"), pairs)
    rivals = [others(goal, name, DECISIONS) for name in goal]
    return Task(ask, state, view, update, solve, goal, draw.theme(), rivals, reason=reason)


def view(state: Run) -> Screen:
    names = list(state.pairs)
    title = f"{state.title}: step {state.page + 1} of {len(names) + 1}"
    if state.page < len(names):
        name = names[state.page]
        invoice, order = ([Fact(*fact) for fact in each.items()] for each in state.pairs[name])
        papers = Beside(Panel(name, *invoice), Panel("Purchase order", *order), weights=(1, 1))
        return Screen(
            title,
            Column(papers, Panel("", RadioGroup(name, "Decision", DECISIONS))),
            buttons(state),
        )
    rows = {
        n: (n, each[0]["Supplier"], each[0]["Amount"], shown(state.entered[n]))
        for n, each in state.pairs.items()
    }
    table = Table("open", ("Invoice", "Supplier", "Amount", "Decision"), rows, "press")
    paid = sum(state.entered[name] == "Pay" for name in names)
    warning = Column(
        Text(f"Payments to send at once: {paid}."),
        Checkbox("sure", "I know that this cannot be undone"),
    )
    dialog = Dialog(
        "Commit the run?",
        warning,
        (Button("cancel", "Cancel"), Button("commit", "Commit", default=True)),
    )
    footer = buttons(state, Button("ask", "Commit...", default=True))
    return Screen(title, Panel("Review", table), footer, dialog if state.confirming else None)


def update(state: Run, event: Pressed) -> Run:
    if event.button == "commit":
        decisions = {name: event.values[name] for name in state.pairs}
        return state.submitting(decisions) if event.values["sure"] else state
    if event.button.startswith("open:"):
        return replace(state, page=list(state.pairs).index(event.button.removeprefix("open:")))
    return replace(turned(state, event), confirming=event.button == "ask")


def solve(state: Run, goal: Values) -> Solution:
    names = list(state.pairs)
    if state.page < len(names):
        return filling({names[state.page]: goal[names[state.page]]}, "next")
    if wrong := [name for name in names if state.entered[name] != goal[name]]:
        return filling({}, f"open:{wrong[0]}")
    return filling({"sure": True}, "commit") if state.confirming else filling({}, "ask")


def reason(state: Run, widget: str) -> Reason:
    name = widget.removeprefix("open:")
    if name not in state.pairs or (name != widget and not state.entered[name]):
        return Reason()
    invoice, order = state.pairs[name]
    if detail := next((each for each in DETAILS if invoice[each] != order[each]), None):
        facts = [f"{detail}: {each[detail]}" for each in (invoice, order)]
        return Reason(facts, "The invoice differs from its order, so it is held.")
    facts = [f"{detail}: {value}" for detail, value in invoice.items()]
    return Reason(facts, "The invoice agrees with its order in all three, so it is paid.")


FAMILY = Family("review-commit", 1, 120, generate, "Review invoices, and commit them irreversibly.")
