"""Writing orders, refunds, products or discounts to the drive, as comma-separated values."""

import csv
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.orders.commands import OnMany, present, require_text
from pixelgym_env.tasks.office.apps.orders.listing import (
    DISCOUNTS,
    ORDERS,
    PRODUCTS,
    REFUNDS,
    SECTIONS,
)
from pixelgym_env.tasks.office.apps.orders.records import decimal
from pixelgym_env.tasks.office.drive import File, children, is_live
from pixelgym_env.tasks.office.store import Store

_COLUMNS: Mapping[str, Mapping[str, Callable[[Any], object]]] = {
    ORDERS: {
        "Order": lambda o: o.number,
        "Date": lambda o: o.placed.date(),
        "Customer": lambda o: o.customer.name,
        "Email": lambda o: o.customer.email,
        "City": lambda o: o.address.city,
        "Channel": lambda o: o.channel,
        "Shipping": lambda o: o.method,
        "Items": lambda o: o.units,
        "Total": lambda o: decimal(o.total),
        "Payment": lambda o: o.payment,
        "Fulfilment": lambda o: o.fulfilment,
        "Tracking": lambda o: o.tracking,
        "Tags": lambda o: ", ".join(o.tags),
    },
    REFUNDS: {
        "Order": lambda o: o.number,
        "Date": lambda o: o.repayments[-1].when.date(),
        "Customer": lambda o: o.customer.name,
        "Reason": lambda o: o.repayments[-1].reason,
        "Refunded": lambda o: decimal(o.refunded),
        "Total": lambda o: decimal(o.total),
    },
    PRODUCTS: {
        "SKU": lambda p: p.sku,
        "Product": lambda p: p.name,
        "Category": lambda p: p.category,
        "Supplier": lambda p: p.supplier,
        "Price": lambda p: decimal(p.price),
        "Stock": lambda p: p.stock,
        "Reorder at": lambda p: p.reorder_at,
        "Status": lambda p: p.status,
    },
    DISCOUNTS: {
        "Code": lambda d: d.code,
        "Offer": lambda d: d.offer,
        "Minimum": lambda d: decimal(d.minimum),
        "Starts": lambda d: d.starts,
        "Ends": lambda d: d.ends,
        "Used": lambda d: d.used,
        "Limit": lambda d: d.limit or "",
    },
}


@dataclass(frozen=True)
class Export(OnMany):
    """Rows are in the order of their ids, so the order of the view does not change the file."""

    section: str
    folder: int
    name: str
    """It gets the extension `.csv` if it lacks that."""

    def apply(self, store: Store) -> Store:
        files, columns = store[File], _COLUMNS[self.section]
        name = self.name if self.name.lower().endswith(".csv") else f"{self.name}.csv"
        require_text("file's name", name[:-4])
        if "/" in name or "\\" in name:
            raise Refused("A name cannot contain a slash or a backslash.")
        if not is_live(files, self.folder):
            raise Refused("That folder no longer exists. Choose another.")
        if any(
            files[key].name.casefold() == name.casefold() for key in children(files, self.folder)
        ):
            raise Refused(f'There is already an item named "{name}" there. Use another name.')
        records = present(store, SECTIONS[self.section].kind, self.keys)
        writer = csv.writer(out := io.StringIO(), lineterminator="\n")
        writer.writerows(
            [columns, *([cell(each) for cell in columns.values()] for each in records)]
        )
        text = out.getvalue()
        return store.put(File(files.new_id(), self.folder, name, False, text, len(text), store.now))
