"""join-records: follow a ticket to its order, and the order to its customer; then log a callback.

A ticket gives only the number of its order, and an order gives only the number of its customer, so
each record must be looked up in a list of similar numbers. The lists of orders and customers have
12, 20 or 32 rows at difficulty 1, 2 or 3. With `keep_facts`, the records that were opened last stay
in view. Confirming the callback ends the episode.
"""

from dataclasses import dataclass, replace

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, shown, turned, with_notes
from pixelgym_env.toolkit import (
    Button,
    DatePicker,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    Screen,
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
from pixelgym_env.ui.classic.dates import spelt

KINDS = ("Ticket", "Order", "Customer")
FORM, CONFIRM = 6, 7
SUBJECTS = ("Late delivery", "Wrong item", "Damaged box", "Refund request", "Missing part")

Records = dict[str, dict[str, str]]
"""Records by their number. The list of records shows each record's first field."""


@dataclass(frozen=True)
class Desk(Steps):
    title: str
    tables: tuple[Records, Records, Records]
    trail: tuple[str, ...]
    """The numbers of the right ticket, order and customer. No screen reads this field."""
    today: str
    opened: tuple[str, ...] = ("", "", "")


def generate(draw: Draw) -> Task[Desk]:
    count = draw.level(12, 20, 32)
    tickets, orders, customers = (
        [f"{kind[0].replace('O', 'R')}-{n}" for n in draw.sample(kind, range(4100, 4200), size)]
        for kind, size in zip(KINDS, (6, count, count), strict=True)
    )
    days = {order: v.day(draw, order) for order in orders}
    tables = (
        {
            t: {"Subject": draw.choice(t, SUBJECTS), "About order": o}
            for t, o in zip(tickets, orders, strict=False)
        },
        {
            o: {
                "Product": draw.choice(f"{o} product", v.PRODUCTS),
                "Placed by": c,
                "Shipped on": spelt(days[o]),
            }
            for o, c in zip(orders, customers, strict=True)
        },
        {
            c: {
                "Name": v.firm(draw, c),
                "Phone": v.phone(draw, c),
                "Fax": v.phone(draw, f"{c} fax"),
            }
            for c in customers
        },
    )
    goal = {"phone": tables[2][customers[0]]["Phone"], "shipped": days[orders[0]]}
    ask = draw.wording(
        "ask",
        "Log a callback for ticket {}, with its customer's phone and its order's shipping date.",
        "Find when the order in ticket {} shipped, and its customer's phone. Log a callback.",
        shifted="Trace ticket {} to an order and a buyer, then record a callback with both facts.",
    )
    title = draw.wording("title", "Help desk", "Support console", shifted="Service hub")
    trail = tickets[0], orders[0], customers[0]
    phones = (record["Phone"] for record in tables[2].values())
    return Task(
        ask.format(tickets[0]),
        Desk(title, tables, trail, v.today(draw), keep_facts=draw.keep_facts),
        view,
        update,
        solve,
        goal,
        draw.theme(),
        rivals=[others(goal, "phone", phones), others(goal, "shipped", days.values())],
        near_misses=[*typos(goal, "phone"), *others(goal, "phone", [tables[2][trail[2]]["Fax"]])],
        reason=reason,
    )


def view(state: Desk) -> Screen:
    title, (step, is_record) = f"{state.title}: step {state.page + 1} of 8", divmod(state.page, 2)
    footer, body = buttons(state), Panel("Callback", *_callback(state))
    if state.page == CONFIRM:
        footer = buttons(state, Button("confirm", "Log callback", default=True))
    elif is_record:
        record = state.tables[step][state.opened[step]]
        body = Panel(
            f"{KINDS[step]} {state.opened[step]}", *(Fact(*each) for each in record.items())
        )
    elif state.page < FORM:
        table = dict(sorted(state.tables[step].items()))
        column = next(iter(next(iter(table.values()))))
        rows = {key: (key, record[column]) for key, record in table.items()}
        listing = Table(KINDS[step], (KINDS[step], column), rows, "press")
        body, footer = Panel(f"Open one {KINDS[step].lower()}", listing), footer[:-1]
    notes = [
        Fact(f"{key}: {label}", value)
        for key, table in zip(state.opened[:step], state.tables, strict=False)
        for label, value in list(table[key].items())[1:]
    ]
    return Screen(title, with_notes(state, notes, body), footer)


def _callback(state: Desk) -> list[Widget]:
    if state.page != CONFIRM:
        return [
            TextField("phone", "Customer's phone, exactly as shown"),
            DatePicker("shipped", "Shipping date", state.today),
        ]
    phone, shipped = str(state.entered["phone"]), str(state.entered["shipped"])
    rows = {
        "phone": ("Phone", shown(phone)),
        "shipped": ("Shipped on", shown(shipped and spelt(shipped))),
    }
    return [
        Text("Check the details. A callback cannot be changed."),
        Table("check", ("", ""), rows),
    ]


def update(state: Desk, event: Pressed) -> Desk:
    if event.button == "confirm":
        return state.submitting({name: event.values[name] for name in ("phone", "shipped")})
    kind, _, key = event.button.partition(":")
    if key:
        opened = tuple(
            key if k == kind else old for k, old in zip(KINDS, state.opened, strict=True)
        )
        return replace(state, opened=opened, page=state.page + 1)
    return turned(state, event)


def solve(state: Desk, goal: Values) -> Solution:
    step, is_record = divmod(state.page, 2)
    if state.page == CONFIRM:
        is_right = all(str(state.entered[name]).strip() == goal[name] for name in goal)
        return filling({}, "confirm" if is_right else "back")
    if state.page == FORM:
        return filling(goal, "next")
    return filling({}, "next" if is_record else f"{KINDS[step]}:{state.trail[step]}")


def reason(state: Desk, widget: str) -> Reason:
    """If another record was opened than the one on the trail, the way is back to its list."""
    ticket, order, customer = (
        table[key] for table, key in zip(state.tables, state.trail, strict=True)
    )
    about, placed = f"About order: {ticket['About order']}", f"Placed by: {order['Placed by']}"
    shipped, phone = f"Shipped on: {order['Shipped on']}", f"Phone: {customer['Phone']}"
    by_page = list[str](), [about], [about], [placed, shipped], [placed]
    facts = by_page[state.page] if state.page < len(by_page) else [phone, shipped]
    return Reason({"phone": [phone], "shipped": [shipped]}.get(widget, facts), way=["back"])


FAMILY = Family("join-records", 1, 120, generate, "Join records by keys that were shown earlier.")
