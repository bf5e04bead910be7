"""A request fits what is planted for it, and grading leaves free what the request does not say."""

import re

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.apps.crm.listing import Listing, Order, listed
from pixelgym_env.tasks.office.apps.crm.records import Deal
from pixelgym_env.tasks.office.apps.orders.records import Product
from pixelgym_env.tasks.office.drive import HOME, File, path_text, work_folders


def patterns(driver):
    return driver.desktop.task.job.expect


def test_no_document_is_planted_among_the_photos():
    drives = (Driver("files/rename-file", seed).store[File] for seed in range(20))
    files = next(each for each in drives if (HOME, "Photos") in [f[1:3] for f in each])
    paths = {path_text(files, each.id) for each in files if each.is_folder}
    left_out = paths - {path_text(files, each.id) for each in work_folders(files)}
    assert left_out == {each for each in paths if each.split("/")[0] == "Photos"}


@pytest.mark.parametrize(
    ("template", "level", "unsaid"),
    [
        ("board/file-and-archive", 1, "attached files|attachments"),
        ("writer/fill-placeholders", 2, "latest|current|newest"),
    ],
)
def test_a_request_hints_at_nothing_that_its_level_lacks(template, level, unsaid):
    for seed in range(3):
        assert not re.search(unsaid, Driver(template, seed, difficulty=level).info["instruction"])


def test_a_view_to_save_lists_some_deals():
    driver = Driver("crm/save-view", 77, split="test", difficulty=3)
    [view] = patterns(driver)
    assert len(listed(driver.store, Listing(Deal, view.fields["filters"]), Order()).keys) >= 2


def test_repricing_needs_the_category_and_takes_either_rounding_of_a_tie():
    driver = Driver("orders/reprice-products", 473, split="test", difficulty=3)
    products, expected = driver.store[Product], patterns(driver)
    model = products[expected[0].id]
    assert len({p.category for p in products if p.supplier == model.supplier}) > 1
    percent = int(re.search(r"(\d+)%", driver.info["instruction"])[1])
    ties = [each for each in expected if products[each.id].price * percent % 100 == 50]
    assert all(" or " in repr(each.fields["price"]) for each in ties)


def test_a_new_event_may_go_in_any_calendar_unless_the_request_names_one():
    free = patterns(Driver("calendar/enter-trips-from-sheet"))[0].fields["calendar"]
    named = patterns(Driver("calendar/create-event", difficulty=3))[0].fields["calendar"]
    assert repr(free) == "anything" and isinstance(named, int)
