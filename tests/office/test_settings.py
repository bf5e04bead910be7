"""Settings' commands and search, and changes that show on the whole desktop."""

from datetime import date, datetime

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.settings import APP, catalog, list_pages
from pixelgym_env.tasks.office.apps.settings import commands as c
from pixelgym_env.tasks.office.apps.settings.records import (
    FileType,
    Network,
    Option,
    Printer,
    Program,
    UserAccount,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.people import ME, Person, seed_people
from pixelgym_env.tasks.office.preferences import Preferences, preferences, statuses
from pixelgym_env.tasks.office.store import Store

CHOSEN = Preferences(1, 212, False, "inter", 13, 4)
SEEDERS = {**APP.seeders, Person: seed_people, Preferences: lambda *_: [CHOSEN]}
STORE = Store(SEEDERS, Dice(3), datetime(2026, 3, 9, 12))
SETTING = {each.label: each for each in catalog.GENERAL}


def test_settings_have_their_own_labels_and_records():
    options = [each for each in catalog.GENERAL if each.kind is Option]
    assert len(SETTING) == len(catalog.GENERAL) > 100
    assert len({each.key for each in options}) == len(options)


@pytest.mark.parametrize(
    ("query", "label"),
    [
        ("font", "Text size"),
        ("dark mode", "Theme"),
        ("airplane", "Flight mode"),
        ("wifi", "Wi-Fi"),
        ("turn on subtitles", "Live captions"),
        ("uninstall", "Installed programs"),
    ],
)
def test_a_search_knows_other_words(query, label):
    assert catalog.search(query)[0].label == label


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (c.Set(SETTING["Brightness"], 101), "cannot be 101"),
        (c.Set(SETTING["Computer name"], "my pc"), "only letters"),
        (c.Set(list_pages.ROLE, "Guest", ME), "your own"),
        (c.Set(list_pages.DNS, "10.0.0.256", 1), "four numbers"),
        (c.Add("printers", (STORE[Printer][2].name.upper(), "10.0.0.2", "Hall")), "is taken"),
        (c.Remove(UserAccount, (ME,)), "signed in"),
        (c.MakeDefault(99), "no longer"),
    ],
)
def test_a_bad_command_is_refused(command, message):
    with pytest.raises(Refused, match=message):
        command.apply(STORE)


def test_a_setting_waits_for_its_switch():
    store = c.Set(SETTING["Night light"], False).apply(STORE)
    with pytest.raises(Refused, match="Turn on Night light first"):
        c.Set(SETTING["Warmth"], 15).apply(store)
    store = c.Set(SETTING["Warmth"], 15).apply(c.Set(SETTING["Night light"], True).apply(store))
    assert SETTING["Warmth"].read(store) == 15
    assert SETTING["Warmth"].read(c.ResetPage("display").apply(store)) == 50


def test_joining_takes_the_password_once_and_leaves_the_old_network():
    store = STORE.put(Network(50, "Cafe", 60, "5 GHz", "secret"))
    with pytest.raises(Refused, match="not the password"):
        c.Join(50, "Secret").apply(store)
    store = c.Join(50, "secret").apply(store)
    assert [each.id for each in store[Network] if each.is_connected] == [50]
    assert c.Join(50).apply(c.Leave(50).apply(store))[Network][50].is_connected
    with pytest.raises(Refused, match="not the password"):
        c.Join(50).apply(c.Leave(50, forgets=True).apply(store))


def test_uninstalling_leaves_a_type_of_file_with_no_program():
    name = STORE[FileType][1].program
    key = next(each.id for each in STORE[Program] if each.name == name)
    assert c.Remove(Program, (key,)).apply(STORE)[FileType][1].program == "Ask every time"


def test_formats_and_status_icons():
    moment = datetime(2026, 3, 9, 0, 5)
    assert Formats().moment(moment) == "9 Mar 2026, 00:05"
    assert Formats(1, "dotted", False).moment(moment) == "09.03.2026, 12:05 AM"
    assert Formats(1, "month first").date(date(2026, 3, 9), with_year=False) == "Mar 9"
    chosen = CHOSEN._replace(is_muted=True, is_in_flight_mode=True, is_undisturbed=True)
    assert [each.icon for each in statuses(chosen)] == ["volume-x", "plane", "bell-off"]


def found(query, label):
    driver = Driver("settings/change-settings", difficulty=1, viewport="1280x720")
    return driver.press("Ctrl+F").type(f"{query}\n").click(label, "link")


def test_the_theme_changes_every_window_and_undo_takes_it_back():
    driver = found("dark", "Theme")
    was_dark = preferences(driver.store).is_dark
    before = driver.click("Files", "button").frame.copy()
    driver.click("Settings", "button").click("Theme", "select")
    driver.click("Light" if was_dark else "Dark", "menuitem").click("Files", "button")
    assert (driver.frame.mean() < 100, before.mean() < 100) == (not was_dark, was_dark)
    driver.click("Settings", "button").press("Ctrl+Z").click("Files", "button")
    x, y, w, h = driver.desktop.active.rect
    assert (driver.frame == before)[y : y + h, x : x + w].all()


def test_the_date_format_reaches_the_taskbar_and_files():
    driver = found("date", "Date format").click("Date format", "select")
    driver.click("31.12.2030", "menuitem").click("Files", "button")
    assert f"{driver.store.now:%d.%m.%Y}" in driver.text
    assert " Mar 20" not in driver.text and driver.text.count(".202") > 3


def test_a_status_icon_leads_to_a_slider_that_takes_drags_and_keys():
    driver = found("mute", "Mute")
    if preferences(driver.store).is_muted:
        driver.click("Mute", "switch")
    driver.press("Ctrl+2").click(f"Volume {preferences(driver.store).volume}%", "button")
    x, y, w, h = driver.find("Volume", "slider").box
    driver.drag((x + w // 2, y + h // 2), (x + w + 30, y)).press("ArrowLeft")
    assert preferences(driver.store).volume == 95
    assert driver.find("Volume 95%", "button")


def test_a_list_is_filtered_and_a_record_is_removed_from_its_own_page():
    driver = found("uninstall", "Installed programs")
    name = driver.store[Program][5].name
    driver.click("Filter the list", "textbox").type(f"{name}\n")
    assert [each.name for each in driver.all("row")] == [name]
    driver.click(name, "link").press("Delete", "Enter")
    assert 5 not in driver.store[Program]
    assert driver.all("row")
    assert 5 in driver.press("Ctrl+Z").store[Program]
