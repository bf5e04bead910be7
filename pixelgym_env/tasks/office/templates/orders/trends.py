"""What the templates about the dashboard share: reports whose highest bar is plain to see.

The sums are made here and not by the dashboard, whose mistakes would otherwise be graded right.
"""

from collections import Counter
from collections.abc import Callable
from datetime import date

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.orders.figures import ALL_CHANNELS, PERIODS, Report
from pixelgym_env.tasks.office.apps.orders.records import (
    CANCELLED,
    CHANNELS,
    PART_REFUNDED,
    REFUNDED,
    Line,
    Order,
    Product,
)
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.templates.orders.planting import Shop

_CLEAR_LEAD = 1.15


def _with_more(order: Order, at: int) -> Order:
    """The order with more of one line's product. A whole refund thereby becomes a partial one."""
    lines = list(order.lines)
    lines[at] = Line(lines[at].product, lines[at].quantity + 2 + lines[at].quantity // 4)
    payment = PART_REFUNDED if order.payment == REFUNDED else order.payment
    return order._replace(lines=tuple(lines), payment=payment)


class Trend:
    """A report of the dashboard: the usual one at level 1, of another period from level 2, and of
    one channel at level 3."""

    def __init__(self, shop: Shop) -> None:
        case, store, usual = shop.case, shop.store, Report().period
        period = shop.dice.choice([each for each in PERIODS if each != usual])
        channel = shop.dice.choice(CHANNELS)
        self.shop, self.report = shop, case.level(Report(), Report(period), Report(period, channel))
        self.starts = self.report.starts(store.now.date(), formats(store).first_weekday)
        among = f"the {channel} channel only" if case.difficulty == 3 else "all channels"
        self.words = f'the period "{self.report.period}" and {among}'
        if case.difficulty == 3:
            recent = shop.orders(lambda o: o.placed.date() >= self.starts[0])
            shop.put(*(each._replace(channel=channel) for each in recent[::3]))

    def bars(self) -> dict[date, list[Order]]:
        """The orders that count in each day or week."""
        bars: dict[date, list[Order]] = {start: [] for start in self.starts}
        first, days = self.starts[0], PERIODS[self.report.period][1]
        for order in self.shop.orders(lambda o: o.placed.date() >= first):
            if order.fulfilment != CANCELLED and self.report.channel in (
                ALL_CHANNELS,
                order.channel,
            ):
                bars[self.starts[(order.placed.date() - first).days // days]].append(order)
        return bars

    def heights(self, measure: Callable[[Order], int]) -> dict[date, int]:
        return {start: sum(map(measure, orders)) for start, orders in self.bars().items()}

    def peak(self, measure: Callable[[Order], int]) -> date:
        """The start of a random bar that has orders, which is raised until it is clearly the
        highest. The measure must grow with an order's quantities."""
        dice, bars, heights = self.shop.dice, self.bars(), self.heights(measure)
        start = dice.choice([each for each in bars if bars[each]])
        others, orders = max(v for each, v in heights.items() if each != start), bars[start]
        while sum(map(measure, orders)) <= _CLEAR_LEAD * others:
            at = dice.below(len(orders))
            orders[at] = _with_more(orders[at], dice.below(len(orders[at].lines)))
        self.shop.put(*orders)
        return start

    def best_sellers(self, count: int) -> list[Product]:
        """The products that sold the most units, the last of which clearly beats all the rest."""
        while True:
            orders, units = [o for each in self.bars().values() for o in each], Counter[Product]()
            for order in orders:
                units.update(dict(order.lines))
            *best, (last, sold), (_, next_best) = [*units.most_common(count + 1)]
            if sold > _CLEAR_LEAD * next_best:
                return [*(product for product, _ in best), last]
            order = next(each for each in orders if last in dict(each.lines))
            self.shop.put(_with_more(order, [*dict(order.lines)].index(last)))

    def see(self, chart: str, text: str) -> See:
        return See("orders", (self.report, chart), text)
