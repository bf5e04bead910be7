"""What can be done to products, their stock, and discounts."""

import re
from dataclasses import dataclass

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.commands import (
    OnMany,
    OnOne,
    OrdersCommand,
    present,
    require_choice,
    require_text,
)
from pixelgym_env.tasks.office.apps.orders.records import Discount, Product
from pixelgym_env.tasks.office.store import Store

MOST_UNITS, HIGHEST_PRICE = 99_999, 9_999_999
SET_PRICE, RAISE_PRICE, LOWER_PRICE, SET_REORDER_LEVEL = EDITS = (
    "Set the price to",
    "Raise the price by a percentage",
    "Lower the price by a percentage",
    "Set the reorder level to",
)


def _checked(product: Product) -> Product:
    if not 0 < product.price <= HIGHEST_PRICE:
        raise Refused(f"A price must be from $0.01 to {r.money(HIGHEST_PRICE)}.")
    if product.stock < 0:
        raise Refused(f"That would leave {product.name} with less than no stock.")
    if max(product.stock, product.reorder_at) > MOST_UNITS:
        raise Refused(f"Stock and reorder levels can be at most {MOST_UNITS:,}.")
    return product


@dataclass(frozen=True)
class SaveProduct(OrdersCommand):
    """A product whose id is 0 is new. Any other keeps its stock, which only `Adjust` changes."""

    product: Product

    def apply(self, store: Store) -> Store:
        product, table = self.product, store[Product]
        require_text("name", product.name, 40)
        if not re.fullmatch("[A-Z0-9-]{3,12}", product.sku):
            raise Refused("A SKU has 3 to 12 letters, digits and hyphens.")
        if other := next((p for p in table if p.sku == product.sku and p.id != product.id), None):
            raise Refused(f"{other.name} already has the SKU {product.sku}. Use another.")
        if not product.id:
            return store.put(_checked(product._replace(id=table.new_id())))
        [old] = present(store, Product, [product.id])
        return store.put(_checked(product._replace(stock=old.stock, movements=old.movements)))


@dataclass(frozen=True)
class Adjust(OnOne):
    """Add to a product's stock, or with a negative change, take from it."""

    change: int
    reason: str

    def apply(self, store: Store) -> Store:
        [product] = present(store, Product, [self.key])
        require_choice("reason", self.reason, r.STOCK_REASONS)
        if not self.change:
            raise Refused(f"That leaves the stock at {product.stock:,}. Type another quantity.")
        return store.put(_checked(product.moved(store.now, self.change, self.reason)))


@dataclass(frozen=True)
class EditProducts(OnMany):
    """One of `EDITS`. A price is rounded to the nearest cent, and half a cent up."""

    edit: str
    value: int
    """Cents, a whole percentage or a level."""

    def apply(self, store: Store) -> Store:
        return store.put(*(_checked(self._edited(p)) for p in present(store, Product, self.keys)))

    def _edited(self, product: Product) -> Product:
        if self.edit == SET_REORDER_LEVEL:
            return product._replace(reorder_at=self.value)
        if self.edit == SET_PRICE:
            return product._replace(price=self.value)
        percent = 100 + (self.value if self.edit == RAISE_PRICE else -self.value)
        return product._replace(price=(product.price * percent + 50) // 100)


@dataclass(frozen=True)
class SetStatus(OnMany):
    status: str

    def apply(self, store: Store) -> Store:
        products = present(store, Product, self.keys)
        return store.put(*(each._replace(status=self.status) for each in products))


@dataclass(frozen=True)
class SaveDiscount(OrdersCommand):
    """A discount whose id is 0 is new."""

    discount: Discount

    def apply(self, store: Store) -> Store:
        new, table = self.discount, store[Discount]
        if not re.fullmatch("[A-Z0-9-]{3,16}", new.code):
            raise Refused("A code has 3 to 16 letters, digits and hyphens.")
        if any(each.code == new.code and each.id != new.id for each in table):
            raise Refused(f"There is already a discount with the code {new.code}. Use another.")
        if new.type == r.PERCENT and not 0 < new.value <= 100:
            raise Refused("A percentage must be from 1 to 100.")
        if new.type == r.AMOUNT and not new.value:
            raise Refused("Type the amount that the code takes off.")
        if new.ends and new.ends < new.starts:
            raise Refused("A discount cannot end before it starts.")
        present(store, Discount, [new.id] if new.id else [])
        return store.put(new._replace(id=new.id or table.new_id()))


@dataclass(frozen=True)
class SwitchDiscounts(OnMany):
    on: bool

    def apply(self, store: Store) -> Store:
        return store.put(*(d._replace(is_on=self.on) for d in present(store, Discount, self.keys)))


@dataclass(frozen=True)
class DeleteDiscounts(OnMany):
    def apply(self, store: Store) -> Store:
        return store.remove(Discount, [each.id for each in present(store, Discount, self.keys)])
