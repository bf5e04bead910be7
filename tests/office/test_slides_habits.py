"""What people do in a presentation editor, played as real gestures."""

import pytest

import pixelgym_env as px
from office.driving import Driver
from pixelgym_env.agents import oracle
from pixelgym_env.tasks.office.apps.slides.reading import deck_of
from pixelgym_env.tasks.office.drive import File


class Editor(Driver):
    """A window of 800x600, on a new slide whose title is empty."""

    def __init__(self):
        super().__init__("slides/add-slide", viewport="800x600", difficulty=1)
        self.menu("Slide", "New slide", "Title only")

    @property
    def deck(self):
        return deck_of(self.store[File][self.route.file])

    @property
    def slide(self):
        return self.deck[self.route.slides.cursor]

    def menu(self, title, *entries):
        self.click(title, "menubutton")
        for each in entries:
            self.click(each, "menuitem")
        return self

    def insert(self, name):
        return self.menu(self.all("menubutton")[3].name, "Shape", name)

    def drag_by(self, name, role, dx, dy):
        x, y = self.at(name, role)
        return self.drag((x, y), (x + dx, y + dy))


@pytest.fixture
def editor():
    return Editor()


def test_a_shape_is_moved_resized_and_nudged(editor):
    editor.insert("Rectangle").drag_by("Rectangle 2", "shape", -45, 23)
    assert editor.slide.shapes[1].rect == (280, 260, 200, 120)
    editor.drag_by("Resize top left", "handle", -19, -28)
    assert editor.slide.shapes[1].rect == (240, 200, 240, 180)
    editor.press("ArrowRight", "Shift+ArrowUp")
    assert editor.slide.shapes[1].rect == (241, 190, 240, 180)
    editor.click("Width", "textbox").press("Ctrl+A").type("wide\t")
    assert "Type a number" in editor.text
    editor.click("Width", "textbox").press("Ctrl+A").type("300 pt\t90\n").press("Ctrl+Z")
    assert editor.slide.shapes[1].rect == (241, 190, 300, 180)


def test_a_click_beside_a_shapes_outline_reaches_what_is_behind_it(editor):
    editor.insert("Rectangle").insert("Triangle").press("Escape")
    x, y, w, h = editor.find("Triangle 3", "shape").box
    assert editor.click((x + 4, y + h // 4)).route.shapes.keys == {2}
    assert editor.click((x + w // 2, y + h // 2), modifiers=["Shift"]).route.shapes.keys == {2, 3}


def test_a_band_selects_shapes_to_copy_and_delete(editor):
    editor.insert("Star").press("Ctrl+D", "Escape")
    x, y, w, h = editor.find("Star 2", "shape").box
    editor.drag((x - 9, y - 9), (x + w + 20, y + h + 20)).press("Ctrl+C", "Delete", "Delete")
    assert [each.kind for each in editor.slide.shapes] == ["text"]
    editor.press("Ctrl+V")
    assert [each.rect[:2] for each in editor.slide.shapes[1:]] == [(410, 200), (430, 220)]


def test_text_is_typed_in_place(editor):
    editor.click("Title", "shape").type("Plans\n").insert("Ellipse").type("Go")
    editor.click("Notes").type("One\nTwo").press("Escape")
    assert [each.text for each in editor.slide.shapes] == ["Plans", "Go"]
    assert editor.slide.notes == "One\nTwo"
    editor.double_click("Go", "shape").type("Stop").step(px.finish())
    assert editor.slide.shapes[1].text == "Stop"


def test_slides_are_dragged_into_order_and_a_show_skips_hidden_ones(editor):
    new = editor.slide.id
    editor.drag(editor.at("Slide 2", "row"), editor.at("Slide 3", "row"))
    assert editor.deck.keys[:4] == (1, 2, new, 3)
    editor.right_click("Slide 2", "row").click("Hide slide", "menuitem").press("F5", " ")
    assert (editor.route.mode, editor.slide.id) == ("present", new)
    assert editor.press("Escape").route.mode == "edit"


def test_an_attached_deck_opens_to_be_read():
    driver = Driver("slides/trim-attached-deck", split="test", difficulty=1)
    for action in oracle(driver.env):
        driver.step(action)
        names = [e.name for e in driver.all("button") if ".pptx" in e.name + e.text]
        if names and driver.desktop.active.app == "mail":
            break
    before = driver.click(names[0], "button").click("Open in Slides").store
    driver.press("Ctrl+M")
    assert "An attachment cannot be changed" in driver.text
    assert driver.store is before
