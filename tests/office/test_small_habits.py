"""Gestures and labels of single applications that a newcomer tries first."""

import pytest

from office.driving import Driver
from pixelgym_env.agents import oracle
from pixelgym_env.tasks.office.apps.board.records import Card
from pixelgym_env.tasks.office.apps.board.route import Asking
from pixelgym_env.tasks.office.apps.calendar.route import INVITATIONS, MONTH
from pixelgym_env.tasks.office.apps.crm.listing import Listing, Order, listed
from pixelgym_env.tasks.office.apps.settings import catalog
from pixelgym_env.tasks.office.apps.writer.document import Place
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.desktop.screen import scene, settle
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.people import Contact
from pixelgym_env.ui.kit.scene import Words


def going(driver, route):
    driver.desktop.update(driver.desktop.active.app, route=route)
    settle(driver.desktop)
    return driver.press("Shift+F1")


def test_an_attachment_has_a_menu_that_shows_it_selected_in_files():
    board = Driver("board/file-and-archive", difficulty=1)
    card = next(each for each in board.store[Card] if each.files)
    going(board, board.route.opening(card.id))
    name = board.store[File][card.files[0]].name
    board.right_click(name, "button").click("Show in Files")
    assert board.desktop.active.app == "files" and board.route.selection.keys == {card.files[0]}


@pytest.mark.parametrize("name", ["Assignee", "Priority"])
def test_a_filter_opens_at_its_button_and_not_at_a_namesake(name):
    board = Driver("board/total-points", difficulty=1).click("All cards")
    assert "Medium" in board.text and "Mediu…" not in board.text
    x, y, _, h = min((e.box for e in board.all("button") if e.name == name), key=lambda b: b[1])
    popover = board.click((x + 9, y + 9)).desktop.active.laid.panes[-1]
    assert next(c.rect for c in popover.controls if c.role == "region")[:2] == (x, y + h + 4)


def test_a_new_column_is_scrolled_to_and_leaves_no_ring_round_the_board():
    board = Driver("board/total-points", difficulty=1)
    going(board, board.route.asking(Asking("lane", ()))).type("Parked\t4\n")
    assert board.find("Parked", "columnheader").box[2] > 180 and not board.desktop.shows_ring


def test_a_drag_across_a_month_makes_an_all_day_event_whose_checkbox_stays_put():
    calendar = Driver("calendar/create-event", difficulty=1)
    going(calendar, calendar.route.showing(MONTH))
    first, last = [
        (x + w - 6, y + 6) for x, y, w, _ in (c.box for c in calendar.all("cell")[5:8:2])
    ]
    draft = calendar.drag(last, first).route.draft
    assert draft.is_all_day and (draft.last - draft.day).days == 2
    ticked = calendar.click("More options").find("All day", "checkbox").box
    assert calendar.click("All day", "checkbox").find("All day", "checkbox").box == ticked


def test_every_invitation_says_whom_it_is_from():
    calendar = Driver("calendar/answer-invitations", difficulty=1)
    rows = going(calendar, calendar.route.showing(INVITATIONS)).all("row")
    assert rows and calendar.text.count("From ") >= len(rows)


def test_a_search_of_contacts_finds_their_tags():
    store = Driver("crm/save-view").store
    tagged = next(each for each in store[Contact] if each.tags)
    assert tagged.id in listed(store, Listing(Contact, query=tagged.tags[0]), Order()).keys


def test_a_cell_that_is_cut_short_has_its_whole_text_as_a_tooltip():
    orders = Driver("orders/tag-matching", difficulty=1)
    marks = [mark for layer in scene(orders.desktop).layers for mark in layer.marks]
    x, y, *_, cut = next(m for m in marks if isinstance(m[-1], Words) and m[-1].text[-1] == "…")
    [tip] = [
        m[-1].text
        for m in scene(orders.hover((x + 4, y + 4)).desktop)[2]
        if isinstance(m[-1], Words)
    ]
    assert tip.startswith(cut.text[:-1]) and "…" not in tip


def test_writer_has_a_second_shortcut_for_bullets():
    one, other = (Driver("writer/fill-placeholders", difficulty=1) for _ in range(2))
    key, before = one.route.file, one.store[File]
    after = one.press("Ctrl+Shift+L").store[File][key]
    assert before[key] != after == other.press("Ctrl+Shift+8").store[File][key]


def test_the_outline_marks_the_section_in_which_a_selection_starts():
    writer = Driver("writer/fill-placeholders", difficulty=1, viewport=(1280, 800))
    first, second = document_of(writer.store[File][writer.route.file]).headings[:2]
    going(writer, writer.route.selecting(Place(first)))
    x, y, _, _ = writer.all("treeitem")[0].box
    marked = writer.frame[y + 10, x + 2].tolist()
    going(writer, writer.route.selecting(Place(first), Place(second)))
    assert writer.frame[y + 10, x + 2].tolist() == marked != writer.frame[y + 32, x + 2].tolist()


def test_a_shape_has_its_fill_in_its_menu():
    slides = Driver("slides/colour-by-key", difficulty=1)
    assert slides.right_click(slides.all("shape")[-1].name, "shape").find("Fill colour", "menuitem")


def test_the_list_of_objects_does_not_pass_a_first_line_off_as_the_whole_text():
    slides = Driver("slides/colour-by-key", difficulty=1)
    first_line = slides.all("shape")[-1].name
    assert slides.find(first_line, "row").text not in ("", first_line)


def test_settings_finds_where_to_add_a_user_and_says_who_never_signed_in():
    assert catalog.search("add user")[0].page == "accounts"
    [setting] = [each for each in catalog.PAGE_OF if each.label == "Last sign-in"]
    assert setting.text(None, formats(Driver("settings").store)) == "Never"


def test_a_cards_details_wrap_a_long_name_on_a_small_screen():
    ui = Driver("board/root-blocker", 17, split="shifted", difficulty=2, viewport=(800, 600))
    *actions, last = oracle(ui.env)
    for action in actions:
        ui.step(action)
    assert last["answer"] == "Beyhatun Boukhatem" and last["answer"] in ui.text
