"""People's habits in a file manager, played as gestures."""

from dataclasses import replace

import pytest

from office.driving import Driver
from pixelgym_env.tasks.office.apps.files.route import Route
from pixelgym_env.tasks.office.drive import DOCUMENTS, DOWNLOADS, HOME, VIEW, File
from pixelgym_env.tasks.office.people import Person

TRIP, NOTES, REPORT, PHOTO = 4, 5, 6, 7
FILES = [
    File(TRIP, DOCUMENTS, "Trip", True),
    File(NOTES, DOCUMENTS, "notes.txt", content="Buy stamps", size=10),
    File(REPORT, DOCUMENTS, "report.pdf", content="Sales rose", size=52_000),
    File(PHOTO, TRIP, "pier.jpg", size=900_000),
]


def window(layout=0):
    """A full-screen window on Documents, in a drive of four known items.

    The click on the title bar makes the desktop show the new drive.
    """
    ui = Driver("files/rename-file", difficulty=1)
    desktop = ui.desktop
    store = desktop.store.remove(File, [f.id for f in desktop.store[File] if f.id > DOWNLOADS])
    desktop.store = store.put(*FILES, Person(2, "Ada", "Quill", "ada@example.com", "", "Buyer"))
    desktop.task = replace(desktop.task, layouts={**desktop.task.layouts, "files": layout})
    desktop.update("files", route=Route())
    return ui.click((500, 12))


def rows(ui):
    return [each.name for each in ui.all("row")]


def pick(ui, name, **how):
    """Clicks a row on its name, away from its star."""
    x, y, _, h = ui.find(name, "row").box
    return ui.click((x + 70, y + h // 2), **how)


@pytest.mark.parametrize("layout", range(3))
def test_renaming_keeps_the_extension_and_can_be_undone(layout):
    ui = pick(window(layout), "report.pdf").press("F2").type("Sales\n")
    assert rows(ui) == ["Trip", "notes.txt", "Sales.pdf"]
    assert ui.press("Ctrl+Z").store[File][REPORT].name == "report.pdf"


def test_a_refused_name_stays_for_mending_and_a_click_elsewhere_keeps_a_good_one():
    ui = pick(window(), "report.pdf").press("F2").type("a/b\n")
    assert "cannot contain a slash" in ui.text
    ui.press("Ctrl+A").type("b.pdf").click("Downloads", "treeitem")
    assert (ui.store[File][REPORT].name, ui.route.listing.folder) == ("b.pdf", DOWNLOADS)


def test_history_and_type_ahead():
    ui = window().press("t", "Enter")
    assert rows(ui) == ["pier.jpg"]
    assert ui.press("Alt+ArrowUp").route.selection.keys == {TRIP}
    assert rows(ui.press("Backspace")) == ["pier.jpg"]
    assert ui.press("Alt+ArrowRight").route.listing.folder == DOCUMENTS


def test_drops_on_a_row_the_path_a_tag_and_the_bin():
    ui = window()
    ui.drag("report.pdf", "Urgent").drag("report.pdf", ui.at("Trip", "row"))
    assert (ui.store[File][REPORT].parent, ui.store[File][REPORT].tags) == (TRIP, ("Urgent",))
    assert ui.drag("notes.txt", ui.at("Home", "button")).store[File][NOTES].parent == HOME
    assert ui.drag(ui.at("Trip", "row"), "Bin").store[File][TRIP].is_binned


def test_a_cut_pastes_once_and_a_copy_takes_a_free_name():
    ui = pick(window(), "notes.txt").press("Ctrl+C", "Ctrl+V")
    assert "notes (copy).txt" in rows(ui)
    ui.press("Ctrl+X", "t", "Enter", "Ctrl+V", "Backspace", "Ctrl+V")
    assert rows(ui) == ["Trip", "notes.txt", "report.pdf"]
    assert rows(ui.press("Alt+ArrowRight")) == ["notes (copy).txt", "pier.jpg"]


def test_deleting_for_good_asks_first_and_cannot_be_undone():
    ui = pick(window(), "report.pdf").press("Shift+Delete", "Escape")
    assert REPORT in ui.store[File]
    ui.press("Delete").click("Bin", "treeitem").click("Empty Bin").press("Enter", "Ctrl+Z")
    assert REPORT not in ui.store[File]


def test_search_looks_inside_files_and_escape_ends_it():
    ui = window().press("Ctrl+F").type("stamps\n")
    assert rows(ui) == ["notes.txt"]
    assert rows(ui.click("Look inside files")) == []
    assert len(rows(ui.press("Ctrl+F", "Escape"))) == 3


def test_sorting_and_filtering_by_column():
    ui = window().click("Size", "columnheader")
    assert rows(ui) == ["Trip", "report.pdf", "notes.txt"]
    ui.right_click("Size", "columnheader").click("Ascending", "menuitem")
    assert rows(ui) == ["Trip", "notes.txt", "report.pdf"]
    assert rows(ui.click("Filter by type").click("Plain text", "menuitem")) == ["notes.txt"]


def test_a_note_is_opened_edited_and_saved():
    ui = pick(window(), "notes.txt", count=2).type("\nPost").press("Ctrl+S")
    assert ui.store[File][NOTES].content == "Buy stamps\nPost"


def test_a_path_is_typed_or_completed():
    ui = window().press("Ctrl+L").type("documents/nowhere\n")
    assert "There is no folder" in ui.text
    assert rows(ui.press("Ctrl+A").type("Home/Documents/tr\t\n")) == ["pier.jpg"]


def test_the_viewer_steps_through_the_files_of_a_folder():
    ui = pick(window(), "report.pdf", count=2)
    assert "Sales rose" in ui.text
    assert "Buy stamps" in ui.press("ArrowLeft").text


def test_sharing_completes_a_name():
    ui = pick(window(1), "report.pdf").click("Share").type("ada qu\n\n")
    assert ui.store[File][REPORT].shared == ((2, VIEW),)
    assert ui.click("Remove Ada Quill").store[File][REPORT].shared == ()


def test_a_window_leaves_a_folder_that_undo_has_removed():
    ui = window().press("Ctrl+Shift+N").type("Tax\n").press("Enter")
    assert "This folder is empty" in ui.text
    assert "Downloads" in rows(ui.press("Ctrl+Z"))


def test_space_takes_a_quick_look_and_the_arrows_go_through_the_files():
    ui = pick(window(), "notes.txt")
    before = ui.store
    assert "Buy stamps" in ui.press(" ").text and ui.find("Next file")
    assert "Sales rose" in ui.press("ArrowRight").text
    assert ui.press(" ").route.asking is None
    assert pick(ui, "Trip").press(" ").route.asking is None
    assert ui.store is before
