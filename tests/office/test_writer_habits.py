"""People's habits in Writer, played as real gestures."""

import numpy as np
import pytest

import pixelgym_env as px
from office.driving import Driver
from pixelgym_env.agents import oracle
from pixelgym_env.tasks.office.apps.mail.records import Attachment
from pixelgym_env.tasks.office.apps.writer.document import Place
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.desktop.performing import perform
from pixelgym_env.tasks.office.desktop.screen import scene, settle
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.ui.kit.effects import OpenRecord
from pixelgym_env.ui.kit.elements import elements_of


class Author(Driver):
    """Starts in a new, empty document."""

    def __init__(self, text="", seed=0):
        super().__init__("writer/rename-project", seed)
        self.press("Ctrl+N").type("Notes\n" + text)

    @property
    def document(self):
        return document_of(self.store[File][self.route.file])

    @property
    def selected(self):
        return self.document.text_in(self.route.span)

    def point(self, paragraph, offset):
        regions = self.desktop.active.laid.panes[0].scrollers.values()
        return tuple(next(filter(None, (r.find(Place(paragraph, offset)) for r in regions))).center)


def test_the_pointer_selects_words_sentences_paragraphs_and_spans():
    page = Author("One fine day. Another day\nLast line\n")
    assert page.double_click(page.point(0, 6)).selected == "fine"
    assert page.click(page.point(0, 6), modifiers=["Ctrl"]).selected == "One fine day. "
    assert page.click(page.point(0, 2), count=3).selected == "One fine day. Another day\n"
    assert page.drag(page.point(1, 4), page.point(0, 22)).selected == "day\nLast"
    assert (
        page.click(page.point(0, 4)).click(page.point(0, 12), modifiers=["Shift"]).selected
        == "fine day"
    )
    page.click(page.point(0, 0)).click("Edit").click("Extend selection to next click")
    assert page.click(page.point(0, 3)).selected == "One"


def test_a_drag_from_inside_the_selection_moves_it():
    page = Author("one two three ")
    page.drag(page.point(0, 0), page.point(0, 4)).drag(page.point(0, 2), page.point(0, 8))
    assert (page.document.text, page.route.caret) == ("two one three ", (0, 8))


def test_keys_move_select_format_and_undo_a_run_at_once():
    page = Author("red green")
    assert page.press("Ctrl+Shift+ArrowLeft").selected == "green"
    page.press("Ctrl+B", "Home", "Ctrl+I", "a", "b", " ", "End")
    runs = [(n, each.bold, each.italic) for n, each in page.document.paragraphs[0].runs]
    assert runs == [(3, False, True), (4, False, False), (5, True, False)]
    assert page.press("Ctrl+Z").document.text == "red green"
    assert page.press("End", "Ctrl+Backspace").document.text == "red "


def test_a_list_goes_on_until_an_item_is_left_empty():
    page = Author().press("Ctrl+Shift+8").type("one\n\ttwo\n\n\nend\n")
    found = [(p.text, p.style, p.level) for p in page.document.paragraphs[:3]]
    assert found == [("one", "bullet", 0), ("two", "bullet", 1), ("end", "body", 0)]


def test_tab_fills_a_table_and_adds_a_row():
    page = Author().click("Table", "menubutton").click("Insert table…").type("2\t1\na\tb\tc\td")
    assert page.press("ArrowUp").document.text == "a | b\nc | d\n"
    assert page.right_click(page.point(1, 0)).click("Delete column").document.text == "a\nc\n"


def test_find_selects_each_match_and_replace_goes_on_to_the_next():
    page = Author("a cat, a Cat, a catalogue").press("Ctrl+H").type("cat").click("Whole words")
    assert page.click("Next match").click("Next match").selected == "Cat"
    assert "2 of 2" in page.text
    page.click("Replace with", "textbox").type("dog\n")
    assert (page.document.text, page.selected) == ("a cat, a dog, a catalogue", "cat")


def test_a_comment_is_answered_and_resolved():
    page = Author("Check this").press("Ctrl+Alt+M").type("Why?\n")
    page.click("Write a reply").type("Because\n").click("Resolve")
    [comment] = page.document.comments
    assert [each.text for each in comment.remarks] == ["Why?", "Because"]
    assert comment.is_resolved and page.document.text_in(page.document.anchors[1]) == "this"


def test_live_typing_looks_as_a_fresh_layout_does():
    page = Author("A few words " * 9)
    for letter in "unbroken":
        layers, live = page.desktop.layers, page.press(letter).frame.copy()
    assert page.desktop.layers is layers
    assert "unbroken" in " ".join(each.text for each in elements_of(scene(page.desktop)))
    settle(page.desktop)
    assert page.desktop.layers is not layers
    assert np.array_equal(live, page.step(px.hover(5, 5)).press("End").frame)


@pytest.mark.parametrize(("extra", "reward"), [("", 1.0), ("x", 0.0)])
def test_what_was_typed_last_counts_at_the_finish(extra, reward):
    page = Driver("writer/add-table-rows", 1)
    *steps, _, finish = oracle(page.env)
    for action in steps:
        page.step(action)
    assert page.route.typed
    assert (page.type(extra) if extra else page).step(finish).reward == reward


def test_an_attached_document_opens_read_only():
    page = Driver("writer/rename-project")
    attached = Attachment("Terms.docx", 900, "Pay within a week")
    perform(page.desktop, "writer", OpenRecord(attached.as_file()))
    page.type("x")
    assert "Pay within a week" in page.text and "Save a copy to edit it" in page.text
    page.press("Ctrl+Shift+S", "Enter").type("Do: \n")
    assert document_of(page.store[File][page.route.file]).text == "Do: \nPay within a week"
