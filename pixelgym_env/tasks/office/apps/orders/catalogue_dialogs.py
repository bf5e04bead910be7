"""The dialogs about products, stock and discounts."""

from datetime import date

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.orders import catalogue as c
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.actions import Desk
from pixelgym_env.tasks.office.apps.orders.forms import (
    LABELS,
    cents,
    choice,
    field,
    form,
    whole,
    words,
)
from pixelgym_env.tasks.office.apps.orders.records import Discount, Product, counted, decimal
from pixelgym_env.tasks.office.apps.orders.route import Asking, Opened
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.ui.kit.choices import ON, Checkbox, Radios
from pixelgym_env.ui.kit.dates import DateField, read_date
from pixelgym_env.ui.kit.effects import Inputs
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Paragraphs, Text
from pixelgym_env.ui.kit.layout import About
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget

ADD, REMOVE, SET_TO = _WAYS = "Add", "Remove", "Set to"
ONCE = "once each"


def product_values(product: Product) -> dict[str, str]:
    """What the product dialog's controls hold for a product."""
    return {
        "name": product.name,
        "sku": product.sku,
        "category": product.category,
        "supplier": product.supplier,
        "price": decimal(product.price) if product.price else "",
        "reorder level": str(product.reorder_at),
        "status": product.status,
    } | ({} if product.id else {"opening stock": str(product.stock)})


def product(desk: Desk, asking: Asking) -> Dialog:
    old: Product = desk.table[asking.keys[0]] if asking.keys else Product(0, "", "", "", "", 0)
    categories, suppliers = ({getattr(p, n) for p in desk.table} for n in ("category", "supplier"))
    held = product_values(old)
    rows = [
        field("Name", old.name),
        field("SKU", old.sku),
        choice("Category", sorted(categories), old.category),
        choice("Supplier", sorted(suppliers), old.supplier),
        field("Price", held["price"], "0.00"),
        field("Reorder level", held["reorder level"]),
        not old.id and field("Opening stock", "0"),
        choice("Status", r.PRODUCT_STATUSES, old.status),
    ]

    def make(inputs: Inputs) -> c.SaveProduct:
        category, supplier = inputs.text("category"), inputs.text("supplier")
        if category not in categories or supplier not in suppliers:
            raise Refused("Choose a category and a supplier.")
        names = words(inputs, "name"), words(inputs, "sku").upper(), category, supplier
        stock, level = whole(inputs, "opening stock", old.stock), whole(inputs, "reorder level", 0)
        price, status = cents(inputs, "price"), inputs.text("status")
        return c.SaveProduct(Product(old.id, *names, price, stock, level, status, old.movements))

    return form(
        desk, "Edit product" if old.id else "New product", rows, "Save", make, "Product saved"
    )


def adjust(desk: Desk, asking: Asking) -> Dialog:
    old: Product = desk.table[asking.keys[0]]
    rows: list[Widget] = [
        Text(f"{old.name} ({old.sku}) has {old.stock:,} on hand.", "muted"),
        labelled("Change", Radios("change", "Change", _WAYS, ADD, across=True), LABELS),
        field("Quantity"),
        choice("Reason", r.STOCK_REASONS),
    ]

    def make(inputs: Inputs) -> c.Adjust:
        number = whole(inputs, "quantity")
        change = {ADD: number, REMOVE: -number, SET_TO: number - old.stock}[inputs.text("change")]
        return c.Adjust(old.id, change, inputs.text("reason"))

    return form(desk, "Adjust stock", rows, "Adjust", make, f"Adjusted the stock of {old.name}")


def bulk(desk: Desk, asking: Asking) -> Dialog:
    def make(inputs: Inputs) -> c.EditProducts:
        read = cents if (edit := inputs.text("change")) == c.SET_PRICE else whole
        return c.EditProducts(asking.keys, edit, read(inputs, "value"))

    name = counted(len(asking.keys), "product")
    rows = [
        choice("Change", c.EDITS, c.SET_PRICE),
        field("Value"),
        Text("Prices are rounded to the nearest cent.", "muted", -1),
    ]
    return form(desk, f"Edit {name}", rows, "Apply", make, f"Edited {name}")


def discount_values(discount: Discount, formats: Formats) -> dict[str, str]:
    """What the discount dialog's controls hold for a discount."""
    value = decimal(discount.value) if discount.type == r.AMOUNT else str(discount.value)
    return {
        "code": discount.code,
        "type": discount.type,
        "value": value if discount.value else "",
        "minimum order": decimal(discount.minimum) if discount.minimum else "",
        "start date": formats.date(discount.starts),
        "end date": formats.date(discount.ends) if discount.ends else "",
        "usage limit": str(discount.limit or ""),
        ONCE: ON * discount.is_once_each,
    }


def discount(desk: Desk, asking: Asking) -> Dialog:
    """Edits a discount, or makes one from nothing or as a duplicate."""
    formats, today = desk.formats, desk.today
    old: Discount = (
        desk.table[asking.keys[0]] if asking.keys else Discount(0, "", r.PERCENT, 0, today)
    )
    if asking.what == "duplicate":
        old = old._replace(id=0, code="", is_on=True, used=0)
    held = discount_values(old, formats)

    def day_field(label: str, hint: str = "", start: str = "") -> Widget:
        text = Field(label.lower(), label, held[label.lower()], hint)
        return labelled(
            label, DateField(text, formats.date, today, formats.first_weekday, start=start), LABELS
        )

    def day(inputs: Inputs, name: str) -> date:
        if not (found := read_date(inputs.text(name), today, formats.date_style == "month first")):
            raise Refused(f"Type the {name} as a date, such as {formats.date(today)}.")
        return found

    def make(inputs: Inputs) -> c.SaveDiscount:
        read = cents if (kind := inputs.text("type")) == r.AMOUNT else whole
        new = old._replace(
            code=words(inputs, "code").upper(),
            type=kind,
            value=0 if kind == r.FREE_SHIPPING else read(inputs, "value"),
            starts=day(inputs, "start date"),
            ends=day(inputs, "end date") if words(inputs, "end date") else None,
            minimum=cents(inputs, "minimum order", 0),
            limit=whole(inputs, "usage limit", 0),
            is_once_each=inputs.checked(ONCE),
        )
        return c.SaveDiscount(new)

    rows = [
        field("Code", old.code),
        choice("Type", r.DISCOUNT_TYPES, old.type),
        field("Value", held["value"], "The percentage or the amount"),
        field("Minimum order", held["minimum order"], "None"),
        day_field("Start date"),
        day_field("End date", "No end", "start date"),
        field("Usage limit", held["usage limit"], "No limit"),
        labelled("", Checkbox(ONCE, "One use per customer", old.is_once_each), LABELS),
    ]
    title = f"Edit discount {old.code}" if old.id else "New discount"
    dialog = form(desk, title, rows, "Save", make, "Discount saved")
    dialog.body = About(dialog.body, Opened(Discount, old.id))
    return dialog


def delete(desk: Desk, asking: Asking) -> Dialog:
    name = counted(len(asking.keys), "discount")
    codes = ", ".join(desk.table[key].code for key in asking.keys)
    rows = [Paragraphs(f"Customers will no longer be able to use {codes}.")]
    command = c.DeleteDiscounts(asking.keys)
    return form(desk, f"Delete {name}?", rows, "Delete", lambda _: command, f"Deleted {name}", True)
