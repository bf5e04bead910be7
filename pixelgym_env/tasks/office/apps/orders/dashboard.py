"""The dashboard: totals and four charts, for a period and a channel."""

from datetime import date

from pixelgym_env.tasks.office.apps.orders.figures import ALL_CHANNELS, PERIODS, figures
from pixelgym_env.tasks.office.apps.orders.listing import (
    DASHBOARD,
    ORDERS,
    PRODUCTS,
    SECTIONS,
    Query,
    view_counts,
)
from pixelgym_env.tasks.office.apps.orders.parts import card
from pixelgym_env.tasks.office.apps.orders.records import CHANNELS, Order, Product, money
from pixelgym_env.tasks.office.apps.orders.route import RAIL, TOP_TABS, Route, title_of
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.store import Table
from pixelgym_env.ui.kit.charts import Bars, Donut, Lines, Series
from pixelgym_env.ui.kit.choices import Select
from pixelgym_env.ui.kit.effects import Effect, Go
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import About, Area, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.scrolling import Scroll
from pixelgym_env.ui.kit.sketch import Widget

SALES, VOLUME, CATEGORIES, BEST = "sales", "volume", "categories", "best"
"""The charts. The subject of a chart's facts is `(report, chart)`."""


def _dollars(value: float) -> str:
    return f"${value:,.2f}".removesuffix(".00")


def dashboard(
    orders: Table[Order],
    products: Table[Product],
    route: Route,
    formats: Formats,
    today: date,
    layout: int,
    size: tuple[int, int],
) -> Widget:
    report, (width, height) = route.report, size
    found, tall = (
        figures(orders, report, today, formats.first_weekday),
        max((height - 270) // 2, 176),
    )
    days = [formats.date(each, False) for each in found.starts]
    best, sales, count = found.best_sellers, sum(found.sales), sum(found.orders)

    def reporting(**fields: str) -> Effect:
        return Go(route._replace(report=report._replace(**fields)))

    def chart(name: str, title: str, widget: Widget, remark: str = "") -> Widget:
        return Grow(
            About(card(layout, title, widget, end=Text(remark, "muted", -2)), (report, name))
        )

    def tile(label: str, value: str, effect: Effect | None = None) -> Widget:
        texts = Text(label, "muted", -1), Text(value, "accent" if effect else "ink", 3, True)
        box = Column(*texts, pad=(10, 6), fill="surface", edge="all", radius=8 * (not layout))
        return Grow(Area(box, label, effect) if effect else box, 2 if effect else 3)

    def waiting(table: Table[Order] | Table[Product], section: str, view: str) -> Widget:
        filters = SECTIONS[section].views[view]
        number = view_counts(table, section, today)[filters]
        return tile(view, f"{number:,}", Go(route.showing(Query(section, "", filters))))

    starting = "by first day" * (report.unit == "week")
    takings = Bars(
        days, [Series("Sales", [c / 100 for c in found.sales])], write=_dollars, height=tall
    )
    volumes = [Series("Orders", found.orders), Series("Units", found.units, "gold")]
    shares = Donut(
        [name for name, _ in found.categories],
        [Series("Units", [units for _, units in found.categories])],
        middle=f"{sum(found.units):,}",
        height=tall,
    )
    ranking = Bars(
        [products[key].name for key, _ in best],
        [Series("Units", [units for _, units in best])],
        across=True,
        on_pick=lambda at: Go(route.visiting(Product, best[at][0])),
        height=tall,
    )
    charts = [
        chart(SALES, f"Sales by {report.unit}", takings, starting),
        chart(VOLUME, f"Orders and units by {report.unit}", Lines(days, volumes, height=tall)),
        chart(BEST, "Best sellers", ranking, "units sold"),
        chart(CATEGORIES, "Units by category", shares),
    ]
    charts = [charts[at] for at in ((0, 3, 2, 1), (0, 1, 3, 2), (2, 0, 1, 3))[layout]]
    across = 2 if width > 760 else 1
    grid = [Row(*charts[at : at + across], gap=10, stretch=True) for at in range(0, 4, across)]
    tiles = Row(
        tile("Revenue" if layout == TOP_TABS else "Sales", money(sales)),
        tile("Orders", f"{count:,}"),
        width > 760 and tile("Average order", money(sales // max(count, 1))),
        tile("Refunded", money(found.refunded)),
        waiting(orders, ORDERS, "To ship"),
        waiting(products, PRODUCTS, "To reorder"),
        gap=8,
    )
    channels = [ALL_CHANNELS, *CHANNELS]
    head = Row(
        Grow(Text(title_of(DASHBOARD, layout), larger=4, bold=True)),
        Select("channel", "Channel", channels, report.channel, lambda c: reporting(channel=c)),
        Select("period", "Period", [*PERIODS], report.period, lambda p: reporting(period=p)),
        gap=8,
        pad=(12, 0),
        fill="surface",
        edge="bottom",
    )
    body = Column(*([*grid, tiles] if layout == RAIL else [tiles, *grid]), gap=10, pad=10)
    return Column(Sized(head, h=45), Grow(Scroll(DASHBOARD, body)), fill="panel")
