"""Look-ups, searches and stepping buttons do what a hand that knows other programs expects."""

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.desktop.screen import settle
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.people import COLLEAGUES, Person
from pixelgym_env.ui.kit.dates import month_after


def typed(driver, name):
    return driver.desktop.active.values[name][1]


def test_tab_takes_a_look_up_suggestion_and_moves_on_and_a_click_selects_it():
    crm = Driver("crm/save-view", difficulty=1).press("Ctrl+N").click("Company", "textbox")
    company = crm.desktop.active.focus
    crm.type("a\tBuyer")
    assert len(typed(crm, company)) > 1 and typed(crm, crm.desktop.active.focus) == "Buyer"
    assert typed(crm.click("Company", "textbox").type("zz"), company) == "zz"


def test_enter_on_a_suggestion_shares_with_that_colleague():
    files = Driver("files/rename-file", difficulty=1)
    people = [files.store[Person][key] for key in COLLEAGUES[:2]]
    file = next(
        f
        for f in files.store[File]
        if not (f.is_folder or f.shared or f.is_binned) and f.owner not in COLLEAGUES
    )
    files.desktop.update("files", route=files.route.ask("share", (file.id,)))
    settle(files.desktop)
    files.type("".join(f"{each.name[:-1]}\n" for each in people))
    assert [each.person for each in files.store[File][file.id].shared] == [p.id for p in people]


def test_tab_passes_over_the_links_to_cc_and_bcc():
    mail = Driver("mail", difficulty=1).press("Ctrl+N").type("nobody@there.example\t")
    assert mail.desktop.active.focus in ("cc", "subject")


def test_a_double_click_steps_twice_and_an_end_date_opens_at_the_start():
    calendar = Driver("calendar/create-event", difficulty=1)
    day = calendar.route.day
    assert (calendar.double_click("Next", "button").route.day - day).days == 14
    calendar.press("Ctrl+N").click("Pick date").double_click("Next month", "menuitem")
    assert calendar.desktop.menus[0].items[0].panel.month == month_after(calendar.route.day, 2)
    orders = Driver("orders/create-discount", difficulty=1).click("Coupons").press("Ctrl+N")
    orders.click("Start date", "textbox").press("Ctrl+A").type("2031-05-09").click("Pick end date")
    assert "May 2031" in orders.text


def test_guests_may_be_typed_with_commas():
    calendar = Driver("calendar/create-event", difficulty=1).press("Ctrl+N")
    names = [calendar.store[Person][key].name for key in COLLEAGUES[:2]]
    calendar.click("Guests", "textbox").type(", ".join(names) + "\n")
    assert {f"Remove {name}" for name in names} <= {each.name for each in calendar.all("button")}


@pytest.mark.parametrize("app", ["board", "calendar", "crm", "files", "mail", "orders", "settings"])
def test_a_search_asks_for_enter_runs_when_it_is_left_and_is_cleared_by_escape(app):
    driver = Driver(app, difficulty=1)
    name = next(each.name for each in driver.all("textbox") if each.name.startswith("Search"))
    assert "Enter" in driver.click(name, "textbox").type("zq").text
    assert "zq" in repr(driver.press("Tab").route)
    assert driver.click(name, "textbox").press("Escape").find(name, "textbox").text != "zq"


def test_a_click_that_runs_a_search_opens_no_row_that_has_moved_under_it():
    mail = Driver("mail", difficulty=1)
    x, y, w, h = mail.all("row")[2].box
    mail.click("Search", "textbox").type("invoice").click((x + w // 2, y + h // 2))
    assert mail.route.place.query == "invoice" and not mail.route.selection.keys


def test_find_counts_its_matches_when_it_is_left():
    writer = Driver("writer/fill-placeholders", difficulty=1).press("Ctrl+F").type("[\t")
    assert "1 found" in writer.text
