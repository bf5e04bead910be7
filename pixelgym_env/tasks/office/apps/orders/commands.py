"""What can be done to orders. Keys are ids, in rising order.

A command on several orders passes over those that it does not suit, and is refused if it suits
none of them.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.records import Address, Order, Product
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.store import R, Store

LONGEST_TEXT, LONGEST_TAG, LONGEST_NOTE, MOST_TAGS = 60, 20, 400, 8
COMES_FROM = {
    r.UNFULFILLED: (r.ON_HOLD, r.SHIPPED),
    r.ON_HOLD: (r.UNFULFILLED,),
    r.SHIPPED: (r.UNFULFILLED,),
    r.DELIVERED: (r.SHIPPED,),
}
"""For each fulfilment status that can be set, those from which an order can get it."""


class OrdersCommand(Command):
    app = "orders"


@dataclass(frozen=True)
class OnOne(OrdersCommand):
    key: int


@dataclass(frozen=True)
class OnMany(OrdersCommand):
    keys: tuple[int, ...]


def present(store: Store, kind: type[R], keys: Iterable[int]) -> list[R]:
    table = store[kind]
    if not all(key in table for key in keys):
        raise Refused(f"That {kind.__name__.lower()} no longer exists.")
    return [table[key] for key in keys]


def require_text(what: str, text: str, longest: int = LONGEST_TEXT) -> None:
    if not text.strip():
        raise Refused(f"Type the {what}.")
    if len(text) > longest:
        raise Refused(f"The {what} can have at most {longest} characters.")


def require_choice(what: str, choice: str, options: Iterable[str]) -> None:
    if choice not in options:
        raise Refused(f"Choose a {what}.")


def _suited(
    store: Store, keys: tuple[int, ...], suits: Callable[[Order], bool], rule: str
) -> list[Order]:
    if not (orders := [*filter(suits, present(store, Order, keys))]):
        raise Refused(rule)
    return orders


def can_refund(order: Order) -> bool:
    return order.payment in (r.PAID, r.PART_REFUNDED)


def can_track(order: Order) -> bool:
    return order.fulfilment not in (r.ON_HOLD, r.CANCELLED)


def is_unshipped(order: Order) -> bool:
    return order.fulfilment in r.UNSHIPPED


def _restocked(store: Store, order: Order, quantities: tuple[int, ...], why: str) -> Store:
    for line, quantity in zip(order.lines, quantities, strict=True):
        if quantity:
            product = store[Product][line.product.id]
            store = store.put(product.moved(store.now, quantity, f"{why} {order.name}"))
    return store


@dataclass(frozen=True)
class MarkPaid(OnMany):
    def apply(self, store: Store) -> Store:
        rule = "Only an order whose payment is pending can be marked as paid."
        orders = _suited(store, self.keys, lambda each: each.payment == r.PENDING, rule)
        return store.update(Order, [each.id for each in orders], payment=r.PAID)


@dataclass(frozen=True)
class SetFulfilment(OnMany):
    """An order that becomes unfulfilled again loses its carrier and its tracking number."""

    status: str

    def apply(self, store: Store) -> Store:
        before = COMES_FROM[self.status]
        rule = f"An order must be {' or '.join(before).lower()} to become {self.status.lower()}."
        keys = [o.id for o in _suited(store, self.keys, lambda o: o.fulfilment in before, rule)]
        if self.status == r.UNFULFILLED:
            store = store.update(Order, keys, carrier="", tracking="")
        return store.update(Order, keys, fulfilment=self.status)


@dataclass(frozen=True)
class Ship(OnOne):
    """Record a carrier and a tracking number. An unfulfilled order thereby becomes shipped."""

    carrier: str
    tracking: str

    def apply(self, store: Store) -> Store:
        rule = "An order that is cancelled or on hold cannot be shipped."
        [order] = _suited(store, (self.key,), can_track, rule)
        require_choice("carrier", self.carrier, r.CARRIERS)
        if not re.fullmatch("[A-Z0-9-]{6,24}", self.tracking):
            raise Refused("A tracking number has 6 to 24 letters, digits and hyphens.")
        status = r.SHIPPED if order.fulfilment == r.UNFULFILLED else order.fulfilment
        return store.put(
            order._replace(fulfilment=status, carrier=self.carrier, tracking=self.tracking)
        )


@dataclass(frozen=True)
class Tag(OnMany):
    """Add tags in lower case to orders, or take them off."""

    tags: tuple[str, ...]
    on: bool = True

    def apply(self, store: Store) -> Store:
        for tag in self.tags or ("",):
            require_text("tag", tag, LONGEST_TAG)
        tagged = []
        for order in present(store, Order, self.keys):
            tags = {*order.tags, *self.tags} if self.on else {*order.tags} - {*self.tags}
            if len(tags) > MOST_TAGS:
                raise Refused(f"An order can have at most {MOST_TAGS} tags.")
            tagged.append(order._replace(tags=tuple(sorted(tags))))
        return store.put(*tagged)


@dataclass(frozen=True)
class SetNote(OnOne):
    text: str

    def apply(self, store: Store) -> Store:
        [order] = present(store, Order, [self.key])
        if len(self.text) > LONGEST_NOTE:
            raise Refused(f"A note can have at most {LONGEST_NOTE} characters.")
        return store.put(order._replace(note=self.text))


@dataclass(frozen=True)
class Readdress(OnOne):
    address: Address

    def apply(self, store: Store) -> Store:
        rule = "The address cannot be changed once an order is shipped or cancelled."
        [order] = _suited(store, (self.key,), is_unshipped, rule)
        for what, text in self.address._asdict().items():
            require_text(what, text)
        return store.put(order._replace(address=self.address))


@dataclass(frozen=True)
class Cancel(OnMany):
    """A pending payment is voided, and whatever has been paid is refunded."""

    reason: str
    restocks: bool

    def apply(self, store: Store) -> Store:
        rule = "Only an order that has not been shipped can be cancelled."
        orders = _suited(store, self.keys, is_unshipped, rule)
        require_choice("reason", self.reason, r.CANCEL_REASONS)
        for order in orders:
            left, with_shipping = order.refundable, not order.is_shipping_refunded
            store = _restocked(store, order, left, "Cancelled") if self.restocks else store
            if can_refund(order):
                after = order.repaid(left, with_shipping, store.now, "Cancelled", self.restocks)
            else:
                after = order._replace(payment=r.VOIDED) if order.payment == r.PENDING else order
            store = store.put(after._replace(fulfilment=r.CANCELLED, cancel_reason=self.reason))
        return store


@dataclass(frozen=True)
class Refund(OnOne):
    quantities: tuple[int, ...]
    """How many of each line's items."""
    reason: str
    restocks: bool = False
    with_shipping: bool = False

    def apply(self, store: Store) -> Store:
        [order] = _suited(store, (self.key,), can_refund, "This order has no payment to refund.")
        asked, left = self.quantities, order.refundable
        if len(asked) != len(left) or not all(
            0 <= a <= b for a, b in zip(asked, left, strict=True)
        ):
            raise Refused("A refund cannot be for more items than are left on the order.")
        if self.with_shipping and order.is_shipping_refunded:
            raise Refused("The shipping has already been refunded.")
        if not any(asked) and not self.with_shipping:
            raise Refused("Choose at least one item, or the shipping.")
        require_choice("reason", self.reason, r.REFUND_REASONS)
        store = _restocked(store, order, asked, "Refunded") if self.restocks else store
        back = self.restocks and any(asked)
        return store.put(order.repaid(asked, self.with_shipping, store.now, self.reason, back))


def stray(store: Store, dice: Dice) -> Command:
    return Tag((dice.choice([*store[Order]]).id,), ("check",))
