"""What the dashboard draws, computed from the orders that are not cancelled."""

from collections import Counter
from datetime import date, timedelta
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.orders.records import CANCELLED, Order
from pixelgym_env.tasks.office.store import Table

PERIODS = {"Last 7 days": (7, 1), "Last 14 days": (14, 1), "Last 8 weeks": (8, 7)}
PERIODS |= {"Last 12 weeks": (12, 7)}
"""How many bars each period has, and how many days each bar has."""
ALL_CHANNELS = "All channels"
BEST_SELLERS = 8


class Report(NamedTuple):
    period: str = "Last 8 weeks"
    channel: str = ALL_CHANNELS

    @property
    def unit(self) -> str:
        return "day" if PERIODS[self.period][1] == 1 else "week"

    def starts(self, today: date, first_weekday: int) -> list[date]:
        """The first day of each bar. The last bar is today's, or this week's."""
        count, days = PERIODS[self.period]
        last = today - timedelta((today.weekday() - first_weekday) % days)
        return [last - timedelta(days * back) for back in reversed(range(count))]


class Figures(NamedTuple):
    starts: list[date]
    sales: list[int]
    """The orders' totals in each day or week, before refunds."""
    orders: list[int]
    units: list[int]
    refunded: int
    categories: list[tuple[str, int]]
    """The units sold of each, in alphabetical order."""
    best_sellers: list[tuple[int, int]]
    """The ids of the products that sold the most units, each with that number, from the best."""


def figures(orders: Table[Order], report: Report, today: date, first_weekday: int) -> Figures:
    return orders.query(_figures, "fulfilment repayments", report, today, first_weekday)


def _figures(orders: Table[Order], report: Report, today: date, first_weekday: int) -> Figures:
    starts, days = report.starts(today, first_weekday), PERIODS[report.period][1]
    sales, counts, units = ([0] * len(starts) for _ in range(3))
    categories, products = Counter[str](), Counter[int]()
    refunded, first = 0, starts[0].toordinal()
    for order in orders:
        at = (order.placed.toordinal() - first) // days
        is_counted = at >= 0 and order.fulfilment != CANCELLED
        if is_counted and report.channel in (ALL_CHANNELS, order.channel):
            sales[at] += order.total
            counts[at] += 1
            refunded += order.refunded
            for product, quantity in order.lines:
                units[at] += quantity
                categories[product.category] += quantity
                products[product.id] += quantity
    best = products.most_common(BEST_SELLERS)
    return Figures(starts, sales, counts, units, refunded, sorted(categories.items()), best)
