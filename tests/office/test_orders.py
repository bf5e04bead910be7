"""Orders' commands and sums against literal values, and people's habits as real gestures."""

from datetime import date, datetime

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.orders import catalogue, commands
from pixelgym_env.tasks.office.apps.orders.exporting import Export
from pixelgym_env.tasks.office.apps.orders.figures import Report, figures
from pixelgym_env.tasks.office.apps.orders.listing import Query, facet_counts, listed
from pixelgym_env.tasks.office.apps.orders.records import (
    Address,
    Customer,
    Discount,
    Line,
    Order,
    Product,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import faults
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.templates.orders.planting import refunded
from pixelgym_env.tasks.office.templates.orders.questions import Dollars
from pixelgym_env.ui.kit.charts import gridlines
from pixelgym_env.ui.kit.paging import Paging

TODAY = date(2026, 3, 11)
MUG = Product(1, "Enamel mug", "KIT-1", "Kitchenware", "Ashby", 1050, 20, 5)
DESK = Product(2, "Oak desk", "FUR-2", "Furniture", "Ashby", 20000, 3, 5)
CODE = Discount(1, "SPRING10", "Percentage", 10, date(2026, 3, 1))


def order(key, day, name, lines, channel="Website", **fields):
    who, where = Customer(name, "a@b.example"), Address("1 Mill Lane", "Leeds", "12345")
    placed, lines = datetime(2026, 3, day, 10), tuple(Line(*each) for each in lines)
    return Order(key, 1000 + key, placed, who, where, lines, channel, "Standard", **fields)


ORDERS = [
    order(1, 2, "Zoë Hart", [(MUG, 3), (DESK, 1)], fulfilment="Delivered", percent=10),
    order(2, 9, "Ian Cole", [(MUG, 2)], "Phone", payment="Pending"),
    order(3, 11, "Ian Hart", [(DESK, 2)]),
]
RECORDS = {Product: [MUG, DESK], Order: ORDERS, Discount: [CODE], File: [File(1, 0, "Home", True)]}
SEEDERS = {kind: lambda *_, rows=rows: rows for kind, rows in RECORDS.items()}
SHOP = Store(SEEDERS, Dice(0), datetime(2026, 3, 11, 12))


def test_a_refund_pays_the_discounted_price_and_can_restock():
    store = commands.Refund(1, (2, 0), "Damaged", restocks=True).apply(SHOP)
    assert (store[Order][1].payment, store[Order][1].refunded) == ("Part refunded", 1890)
    assert [each.stock for each in store[Product]] == [22, 3]
    store = commands.Refund(1, (1, 1), "Damaged", with_shipping=True).apply(store)
    assert (store[Order][1].payment, store[Order][1].refunded) == ("Refunded", 21330)
    assert [each.stock for each in store[Product]] == [22, 3]


@pytest.mark.parametrize(("reason", "wrong"), [("Damaged", []), ("Wrong item", ["order 1"])])
def test_refunds_add_up_and_each_needs_the_reason(reason, wrong):
    store = commands.Refund(1, (1, 0), reason).apply(SHOP)
    store = commands.Refund(1, (1, 0), "Damaged").apply(store)
    assert faults([refunded(ORDERS[0], (2, 0), "Damaged")], SHOP, store) == wrong


def test_cancelling_voids_or_refunds_and_passes_over_what_has_been_shipped():
    store = commands.Cancel((1, 2, 3), "Out of stock", True).apply(SHOP)
    assert [(each.payment, each.fulfilment, each.refunded) for each in store[Order]] == [
        ("Paid", "Delivered", 0),
        ("Voided", "Cancelled", 0),
        ("Refunded", "Cancelled", 40495),
    ]
    assert [each.stock for each in store[Product]] == [22, 5]


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (commands.Refund(1, (4, 0), "Damaged"), "more items"),
        (commands.Refund(2, (1,), "Damaged"), "no payment"),
        (commands.Refund(1, (1, 0), "Choose…"), "Choose a reason"),
        (commands.Readdress(1, Address("a", "b", "c")), "once an order is shipped"),
        (commands.Ship(3, "Coastline", "12"), "6 to 24"),
        (commands.MarkPaid((1, 3)), "pending"),
        (commands.Tag((9,), ("gift",)), "no longer exists"),
        (catalogue.Adjust(2, -4, "Lost"), "less than no stock"),
        (catalogue.EditProducts((1,), catalogue.LOWER_PRICE, 100), "A price must"),
        (catalogue.SaveProduct(MUG._replace(sku="FUR-2")), "Oak desk already"),
        (catalogue.SaveDiscount(CODE._replace(id=0)), "already a discount"),
        (catalogue.SaveDiscount(CODE._replace(ends=date(2026, 2, 1))), "before it starts"),
        (Export((1,), "orders", 1, "a/b"), "slash"),
    ],
)
def test_a_refusal_says_why(command, message):
    with pytest.raises(Refused, match=message):
        command.apply(SHOP)


def test_a_price_is_rounded_to_the_nearest_cent():
    store = catalogue.EditProducts((1, 2), catalogue.RAISE_PRICE, 7).apply(SHOP)
    assert [each.price for each in store[Product]] == [1124, 21400]
    assert store[Order][2].total == 2595


def test_an_export_is_a_csv_file_on_the_drive():
    file = Export((2,), "products", 1, "low").apply(SHOP)[File][2]
    assert file.name == "low.csv"
    assert file.content.splitlines()[1:] == ["FUR-2,Oak desk,Furniture,Ashby,200.00,3,5,Active"]


@pytest.mark.parametrize(
    ("text", "keys"), [("zoe", (1,)), ("hart DESK", (3, 1)), ("#1002, 1003", (3, 2)), ("x y", ())]
)
def test_a_search_needs_every_word_of_one_alternative(text, keys):
    assert listed(SHOP, Query("orders", text)) == keys


def test_a_facet_is_counted_under_the_other_facets_only():
    counts = facet_counts(SHOP[Order], Query.of("orders", Channel="Website"), TODAY)
    assert (counts["Channel"]["Phone"], counts["Channel"]["Website"]) == (1, 2)
    assert (counts["Payment"]["Pending"], counts["Payment"]["Paid"]) == (0, 2)


def test_the_dashboard_sums_weeks_and_leaves_out_cancelled_orders():
    found = figures(SHOP[Order], Report(), TODAY, 0)
    assert found.starts[-2:] == [date(2026, 3, 2), date(2026, 3, 9)]
    assert (found.sales[-3:], found.best_sellers) == ([0, 21330, 43090], [(1, 5), (2, 3)])
    store = commands.Cancel((3,), "Out of stock", False).apply(SHOP)
    assert figures(store[Order], Report(), TODAY, 0).sales[-1] == 2595


def test_a_value_read_off_a_chart_has_its_tolerance():
    given = ["1,185", "$1284.50", "about 1200 dollars", "1184", "1285", "1200 or 1300", "many"]
    assert [*filter(Dollars(123_450, 50).accepts, given)] == given[:3]


def test_gridlines_are_round_and_pages_keep_their_first_row():
    assert [*gridlines(4310, 5)] == [0, 1000, 2000, 3000, 4000, 5000]
    assert [*gridlines(0, 5)] == [0, 1]
    assert Paging(3, 25).resized(10) == Paging(7, 10)
    assert Paging(9, 25).rows(range(60)) == tuple(range(50, 60))


@pytest.fixture
def shop():
    return Driver("orders/tag-matching")


def test_all_that_match_are_tagged_across_pages_and_undone_at_once(shop):
    count, before = len([*shop.store[Order]]), shop.store
    shop.click("Select all").click(f"Select all {count} that match")
    shop.press("Ctrl+T").type("Audit\n")
    assert all("audit" in each.tags for each in shop.store[Order])
    assert not shop.press("Ctrl+Z").store.changes_since(before)


def test_ticked_rows_stay_selected_when_the_page_turns(shop):
    first = shop.all("row")[0].name
    shop.click(f"Select {first}").click("Next page")
    shop.click(f"Select {shop.all('row')[0].name}")
    assert "2 selected" in shop.text
    assert "26\N{EN DASH}50 of" in shop.text


def test_an_order_is_found_opened_and_refunded_whole(shop):
    paid = next(each for each in shop.store[Order] if each.payment == "Paid")
    shop.press("Ctrl+F").type(f"{paid.name}\n").click(paid.name, "link").press("Ctrl+R")
    assert f"Refund total ${paid.total / 100:,.2f}" in shop.click("Select everything").text
    shop.click("Reason", "select").click("Damaged").click("Refund", "button")
    assert shop.store[Order][paid.id].payment == "Refunded"
    assert not shop.press("Escape").route.opened


def test_a_mistyped_number_is_refused_and_the_dialog_stays(shop):
    name = shop.press("Ctrl+4").all("row")[0].name
    shop.right_click(name, "link").click("Bulk edit…").type("cheap\n")
    assert "amount of money" in shop.text
    shop.press("Ctrl+A").type("$1,200.5\n")
    assert [each.price for each in shop.store[Product] if each.name == name] == [120_050]


def test_a_bar_gives_its_value_only_in_a_tooltip_and_leads_to_its_product(shop):
    key, units = figures(shop.store[Order], Report(), shop.store.now.date(), 0).best_sellers[0]
    name = shop.store[Product][key].name
    assert f"{name}: {units}" not in shop.press("Ctrl+1").text
    assert f"{name}: {units}" in shop.hover(name, "datapoint").text
    assert shop.click(name, "datapoint").route.opened == key
