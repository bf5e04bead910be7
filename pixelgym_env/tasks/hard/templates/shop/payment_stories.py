"""The unpaid orders of the workflow `collect_payments`, and what has been paid for each."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.templates.shop import trading, wording
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.records import Order, money
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.templates.mail.planting import day_text

_GRACES = ("{who} has given them until {day} to pay.", "Can wait until {day}, says {who}.")
_ROUTINE = (
    *("exact", "exact", "exact", "instalments", "within slack", "no reference"),
    *("beyond slack", "returned", "swapped digits", "nothing"),
)
_CHANGES = (
    (-1, "{who} has knocked {sum} off, as one box was dented."),
    (-1, "For the long wait they are let off {sum}, says {who}."),
    (1, "{who} has put {sum} on top for a second delivery."),
    (1, "Gift wrapping was added by phone, for which {who} charges {sum} more."),
)
_IDLE_NOTES = (
    "Asked {who} for {sum} off, and was turned down.",
    "{who} thought of charging {sum} for a second delivery, but let it go.",
    "{who} quoted {sum} for gift wrapping, which they did not take up.",
    "{who} has promised them {sum} off their next order, though not off this one.",
)


class Terms(NamedTuple):
    slack: int
    """In cents."""
    days: int
    rate: int
    """What a euro is worth, in cents."""


@dataclass(eq=False)
class Debt:
    story: str
    age: int
    fields: dict[str, Any] = field(default_factory=dict)
    """Of the order."""
    has_grace: bool = False
    received: int = 0
    change: int = 0
    """What the controller has added to the total, or taken off it, in cents."""
    withheld: int = 0
    """What the customer was told to take off, by someone who may or may not have the say."""
    payer: str = ""
    """Who pays, if that is not the customer."""
    order: Order = field(init=False)

    @property
    def missing(self) -> int:
        return self.order.total + self.change - self.received


def drawn_debts(work: Workplace, days: int, boss: str, seller: str) -> list[Debt]:
    dice = work.dice

    def old(story: str, **fields: Any) -> Debt:
        return Debt(story, days + dice.between(2, 9), fields)

    def grace(who: str, left: int) -> str:
        day = day_text(trading.ago(work, -left))
        return dice.choice(_GRACES).format(who=who, day=day)

    spared = old("spared", note=grace(boss, dice.below(3)))
    spared.has_grace = True
    debts = [
        old("within slack"),
        old("beyond slack"),
        Debt("a day over", days + 1),
        old("instalments"),
        Debt("on the last day", days),
        old("no reference"),
        old("returned"),
        spared,
        old("shipped", fulfilment=r.DELIVERED),
        old("topped up"),
        old("swapped digits"),
        old("paid again"),
        old("euros"),
        old("advised in full"),
        old("advised in part"),
        old("grace over", note=grace(boss, -1)),
        old("grace from sales", note=grace(seller, 6)),
        old("paid another order"),
        Debt("says so", dice.between(4, 9)),
        old("paid by a friend"),
        old("one part returned", fulfilment=r.SHIPPED),
        old("namesake"),
        Debt("exact", dice.between(4, 9)),
    ][: work.case.level(4, 11, 23)]
    if work.case.difficulty < 3:
        return debts
    changes = dice.sample(_CHANGES, dice.between(3, 4))
    for (sign, text), who in [*((each, boss) for each in changes), (_CHANGES[0], seller)]:
        cents = 100 * dice.between(11, 29)
        note = text.format(who=who, sum=money(cents))
        debts.append(debt := old("exact", note=note))
        debt.change, debt.withheld = sign * cents * (who == boss), cents * (sign < 0)
    for story, trade in (("through a firm", "Joinery"), ("unexplained", "Holdings")):
        debts.append(debt := old(story, fulfilment=r.DELIVERED))
        debt.payer = f"{content.project(dice)} {trade}"
    debts[-2].fields["note"] = f"Pays from the account of their business, {debts[-2].payer}."
    debts += [old("bounced"), *(old(dice.choice(_ROUTINE)) for _ in range(dice.between(16, 20)))]
    for debt in debts:
        idle = dice.choice(_IDLE_NOTES).format(who=boss, sum=money(100 * dice.between(11, 29)))
        debt.fields["note"] = wording.note(dice, debt.fields.get("note", idle))
    return debts


def amounts_of(debt: Debt, slack: int, dice: Dice) -> list[int]:
    """The order's own lines on the dollar account, from the oldest."""
    total = debt.order.total - debt.withheld
    part = total * dice.between(35, 65) // 10_000 * 100
    head, hundreds = divmod(total // 100, 100)
    tens, ones = divmod(hundreds, 10)
    swapped = (head * 100 + ones * 10 + tens) * 100 + total % 100
    return {
        "within slack": [total - slack],
        "beyond slack": [total - slack - 10 * dice.between(1, 9)],
        "instalments": [part, total - part],
        "returned": [total, -total],
        "paid again": [total, -total, total],
        "one part returned": [part, total - part, -part],
        **{story: [part] for story in ("topped up", "unexplained", "bounced")},
        "through a firm": [total],
        "swapped digits": [swapped if swapped < total else total - 900],
        **{story: [total] for story in ("no reference", "paid by a friend", "exact")},
    }.get(debt.story, [])
