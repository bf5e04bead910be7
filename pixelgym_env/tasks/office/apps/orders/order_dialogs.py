"""The dialogs about orders, and the one that exports any list."""

from collections.abc import Mapping
from dataclasses import dataclass

from pixelgym_env.tasks.office.apps.orders import commands as c
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.tasks.office.apps.orders.exporting import Export
from pixelgym_env.tasks.office.apps.orders.forms import (
    LABELS,
    choice,
    field,
    form,
    submitting,
    words,
)
from pixelgym_env.tasks.office.apps.orders.listing import ORDERS, Query, facet_counts
from pixelgym_env.tasks.office.apps.orders.parts import Picture
from pixelgym_env.tasks.office.apps.orders.records import Address, Order, counted, money
from pixelgym_env.tasks.office.apps.orders.route import Asking
from pixelgym_env.tasks.office.file_chooser import choose_dialog
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.choices import ON, Checkbox, Radios, Select
from pixelgym_env.ui.kit.effects import Effect, Given, Go, Inputs, SetValue, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs, Rule, Text, sized
from pixelgym_env.ui.kit.layout import Column, Flow, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

RESTOCK, SHIPPING, ROWS = "restock", "with shipping", "rows to export"


def _named(desk: Desk, keys: tuple[int, ...]) -> str:
    return f"order {desk.table[keys[0]].name}" if len(keys) == 1 else counted(len(keys), "order")


def ship(desk: Desk, asking: Asking) -> Dialog:
    order: Order = desk.table[asking.keys[0]]
    is_new = order.fulfilment == r.UNFULFILLED
    rows = [
        Paragraphs(f"{order.method} shipping to {order.customer.name}, {order.address}", "muted"),
        field("Tracking number", order.tracking),
        choice("Carrier", r.CARRIERS, order.carrier),
    ]

    def make(inputs: Inputs) -> c.Ship:
        number = "".join(inputs.text("tracking number").upper().split())
        return c.Ship(order.id, inputs.text("carrier"), number)

    title = f"{'Ship' if is_new else 'Tracking of'} order {order.name}"
    said = f"Order {order.name} shipped" if is_new else "Tracking saved"
    return form(desk, title, rows, "Mark as shipped" if is_new else "Save", make, said)


def tag(desk: Desk, asking: Asking) -> Dialog:
    def typed(inputs: Inputs) -> list[str]:
        parts = (each.strip() for each in words(inputs, "tags").lower().split(","))
        return [*dict.fromkeys(filter(None, parts))]

    def adding(name: str) -> Effect:
        return Given(
            lambda inputs: SetValue("tags", ", ".join(dict.fromkeys([*typed(inputs), name])))
        )

    known = facet_counts(desk.table, Query(ORDERS), desk.today)["Tag"]
    offers = Flow(*(Button(name, adding(name), "link") for name in known), gap=8)
    rows = [field("Tags", hint="Separate tags with commas"), labelled("In use", offers, LABELS)]
    name = _named(desk, asking.keys)
    return form(
        desk,
        f"Add tags to {name}",
        rows,
        "Add",
        lambda inputs: c.Tag(asking.keys, tuple(typed(inputs))),
        f"Tagged {name}",
    )


def note(desk: Desk, asking: Asking) -> Dialog:
    order: Order = desk.table[asking.keys[0]]
    return form(
        desk,
        f"Note on order {order.name}",
        [Field("note", "Note", order.note, "Only staff can see this", lines=5)],
        "Save",
        lambda inputs: c.SetNote(order.id, inputs.text("note").strip()),
        "Note saved",
    )


def address(desk: Desk, asking: Asking) -> Dialog:
    order: Order = desk.table[asking.keys[0]]
    return form(
        desk,
        f"Address of order {order.name}",
        [field(name.capitalize(), text) for name, text in order.address._asdict().items()],
        "Save",
        lambda inputs: c.Readdress(order.id, Address(*(words(inputs, n) for n in Address._fields))),
        "Address saved",
    )


def cancel(desk: Desk, asking: Asking) -> Dialog | None:
    orders = [desk.table[key] for key in asking.keys if c.is_unshipped(desk.table[key])]
    if not orders:
        return None
    owed = sum(each.total - each.refunded for each in orders if c.can_refund(each))
    name, others = _named(desk, tuple(o.id for o in orders)), len(asking.keys) - len(orders)
    text = f"{money(owed)} will be refunded." if owed else "There is no payment to refund."
    text += f" {others:,} of the selected orders can no longer be cancelled." * bool(others)
    restock = labelled("", Checkbox(RESTOCK, "Return the items to stock", True), LABELS)
    return form(
        desk,
        f"Cancel {name}?",
        [Paragraphs(text), choice("Reason", r.CANCEL_REASONS), restock],
        "Cancel order" + "s" * (len(orders) > 1),
        lambda inputs: c.Cancel(asking.keys, inputs.text("reason"), inputs.checked(RESTOCK)),
        f"Cancelled {name}",
        is_dangerous=True,
    )


def refund_values(quantities: tuple[int, ...], with_shipping: bool) -> dict[str, str]:
    """What the refund dialog's controls hold for so many of each line's items."""
    return {f"line {at}": str(n) for at, n in enumerate(quantities)} | {
        SHIPPING: ON * with_shipping
    }


def _refund_of(order: Order, values: Mapping[str, str]) -> tuple[tuple[int, ...], bool]:
    quantities = tuple(int(values.get(f"line {at}", "0")) for at in range(len(order.lines)))
    return quantities, bool(values.get(SHIPPING))


@dataclass(slots=True)
class _RefundTotal:
    """The sum of what is chosen in the dialog, which only the sketch knows."""

    order: Order

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 22

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        values = {name: now for name, (_, now) in sketch.declared.items()}
        text = f"Refund total {money(self.order.worth(*_refund_of(self.order, values)))}"
        sketch.text(rect, text, sized(sketch, 1, True), "ink", "right")


def refund(desk: Desk, asking: Asking) -> Dialog:
    order: Order = desk.table[asking.keys[0]]
    rows, has_shipping = list[Widget | bool](), not order.is_shipping_refunded
    for at, (line, left) in enumerate(zip(order.lines, order.refundable, strict=True)):
        product = line.product
        name = Column(Text(product.name), Text(f"{money(order.paid_for(line))} each", "muted", -1))
        count = Select(
            f"line {at}", f"Quantity of {product.name}", [*map(str, range(left + 1))], "0"
        )
        most = Sized(Text(f"of {left}", "muted"), 38)
        rows.append(Row(Picture(product, 30), Grow(name), Sized(count, 60), most, gap=8))
    all_of_it = refund_values(order.refundable, has_shipping)
    everything = Button(
        "Select everything", Several(*map(SetValue, all_of_it, all_of_it.values())), "link"
    )
    rows += [
        has_shipping and Checkbox(SHIPPING, f"Refund the shipping ({money(order.shipping)})"),
        Row(everything, Grow(_RefundTotal(order))),
        Rule(),
        choice("Reason", r.REFUND_REASONS),
        labelled("", Checkbox(RESTOCK, "Return the items to stock"), LABELS),
    ]

    def make(inputs: Inputs) -> c.Refund:
        quantities, with_shipping = _refund_of(order, inputs.values)
        reason, restocks = inputs.text("reason"), inputs.checked(RESTOCK)
        return c.Refund(order.id, quantities, reason, restocks, with_shipping)

    return form(desk, f"Refund order {order.name}", rows, "Refund", make, "Refund issued")


def export(desk: Desk, asking: Asking) -> Dialog:
    section = desk.query.section
    scopes = {f"Selected ({len(asking.keys):,})": asking.keys} if asking.keys else {}
    scopes[f"All that match ({len(desk.keys):,})"] = desk.keys
    page = desk.paging.rows(desk.keys)
    scopes[f"This page ({len(page)})"] = page

    def saving(folders: tuple[int, ...]) -> Effect:
        def make(inputs: Inputs) -> Export:
            keys = tuple(sorted(scopes[inputs.text(ROWS)]))
            return Export(keys, section, folders[0], words(inputs, "file name"))

        return submitting(desk, make, f"Exported the {section}")

    rows = labelled(
        "Rows", Radios(ROWS, "Rows", [*scopes], next(iter(scopes)), across=True), LABELS
    )
    return choose_dialog(
        desk.store,
        asking.chooser,
        desk.route._replace(asking=asking).choosing,
        f"Export {section} as CSV",
        "Export",
        saving,
        Go(desk.route),
        ("folder",),
        Column(field("File name", f"{section}.csv"), rows, gap=6),
    )
