"""People's habits in a spreadsheet, played as real gestures."""

import pytest

from office.driving import Driver
from pixelgym_env import finish
from pixelgym_env.tasks.office.apps.sheets.book import Book, Sheet
from pixelgym_env.tasks.office.apps.sheets.spot import Spot
from pixelgym_env.tasks.office.desktop.performing import perform
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.ui.kit.effects import OpenRecord

ROWS = (
    ("Item", "Qty", "Price"),
    ("pear", "2", "$1.50"),
    ("fig", "5", "$4.00"),
    ("pear", "3", "$2"),
)
LONG = tuple((str(number),) for number in range(400))
BOOK = Book((Sheet("Fruit", ROWS), Sheet("Long", LONG)))


class Sheets(Driver):
    def __init__(self):
        super().__init__("sheets/sort-table", difficulty=1)
        file = File(self.store[File].new_id(), DOCUMENTS, "Fruit.xlsx", content=BOOK)
        self.desktop.store = self.store.put(file)
        perform(self.desktop, "files", OpenRecord(file))
        self.press("Escape")

    @property
    def spot(self):
        return Spot(self.store, self.route)

    def cell(self, address):
        return self.at(address[0], "columnheader")[0], self.at(address[1:], "rowheader")[1]

    def column(self, at):
        return [self.spot.sheet.text(row, at) for row in range(1, len(self.spot.sheet.rows))]

    def go_to(self, address):
        return self.click("Name box").type(f"{address}\n")


@pytest.fixture
def app():
    return Sheets()


def test_tab_moves_on_and_enter_returns_to_the_first_column(app):
    app.click(app.cell("A5")).type("kiwi\t7\t3\nlime").press("ArrowRight").type("9").press("Escape")
    assert app.spot.sheet.rows[4:] == (("kiwi", "7", "3"), ("lime",))
    assert app.spot.address == "B6"


def test_a_cell_is_amended_by_f2_a_double_click_or_the_formula_bar(app):
    app.press("ArrowDown", "F2", "ArrowLeft").type("-\n")
    app.double_click(app.cell("A3")).type("s\n").click("Formula bar").type("!")
    app.click(app.cell("C1")).press("Delete")
    assert app.column(0) == ["pea-r", "figs", "pear!"] and app.spot.sheet.rows[0] == ("Item", "Qty")
    assert app.press("Ctrl+Z").spot.sheet.rows[0] == ROWS[0]


def test_clicks_drags_and_arrows_make_references(app):
    app.click(app.cell("D2")).type("=").click(app.cell("A2")).click(app.cell("B2")).type("*")
    app.press("ArrowLeft", "F4", "Enter").type("=su").press("Tab")
    app.drag(app.cell("B2"), app.cell("B4")).press("Enter")
    app.type("=1+").click("Long", "tab").click(app.cell("A7")).press("Enter")
    assert app.column(3) == ["=B2*$C$2", "=SUM(B2:B4)", "=1+Long!A7"]
    assert "$3.00" in app.text and app.spot.tab.sheet == "Fruit"


def test_the_fill_handle_continues_a_series_and_fills_down_on_a_double_click(app):
    app.click(app.cell("D2")).type("=B2*C2\n").press("ArrowUp").double_click("Fill handle")
    assert app.column(3) == ["=B2*C2", "=B3*C3", "=B4*C4"]
    app.drag(app.cell("B2"), app.cell("B3")).drag("Fill handle", app.cell("B5"))
    assert app.column(1) == ["2", "5", "8", "11"]


def test_the_name_box_selects_a_range_which_the_status_bar_adds_up(app):
    app.go_to("long!a2:a301")
    assert "Sum: 45150" in app.text
    assert "Type a cell or a range" in app.go_to("nowhere").text
    app.press("Escape").go_to("B1:B3").type("=A1*2").press("Ctrl+Enter")
    assert app.column(1)[:3] == ["=A2*2", "=A3*2", ""]


def test_the_view_follows_the_cursor_under_a_frozen_row(app):
    app.press("Ctrl+PageDown").click("View").click("Freeze header row").press("Ctrl+ArrowDown")
    shown = [each.name for each in app.all("rowheader")]
    assert (shown[0], shown[-1]) == ("1", "400") and "2" not in shown
    assert app.press("Ctrl+Shift+Home").spot.address == "A1:A400"
    assert app.all("rowheader")[1].name == "2"


def test_headers_select_resize_and_have_menus(app):
    app.click("2", "rowheader").click("4", "rowheader", modifiers=["Ctrl"]).press("Ctrl+B")
    assert [app.spot.sheet.style(row, 2).bold for row in range(4)] == [False, True, False, True]
    app.right_click("4", "rowheader").click("Delete rows")
    app.right_click("B", "columnheader").click("Insert column left")
    assert app.spot.sheet.rows[1:] == (("fig", "", "5", "$4.00"),)
    x, y = app.at("Resize column A")
    assert app.drag((x, y), (x + 50, y)).spot.view.widths[0] == 150


def test_a_filtered_range_is_copied_without_its_hidden_rows(app):
    app.press("Ctrl+Shift+L").click("Filter Item").click("pear", "row").click("Apply")
    assert "2 of 3 rows shown" in app.text
    app.press("Ctrl+A", "Ctrl+C").click("New sheet").press("Ctrl+V")
    assert app.spot.sheet.rows == (ROWS[0], ROWS[1], ROWS[3])


def test_find_goes_round_and_replace_changes_one_cell_or_all(app):
    app.press("Ctrl+H").type("PEAR\n\n")
    assert app.spot.address == "A4" and "2 of 2" in app.text
    app.click("Replace with").type("plum\n")
    assert app.column(0) == ["pear", "fig", "plum"]
    assert app.click("Replace all").column(0) == ["plum", "fig", "plum"]


def test_autosum_proposes_the_numbers_above(app):
    assert app.click(app.cell("B5")).click("AutoSum").press("Enter").column(1)[-1] == "=SUM(B2:B4)"


def test_tabs_are_renamed_dragged_and_duplicated(app):
    app.double_click("Long", "tab").type("Numbers\n").drag(
        app.at("Numbers", "tab"), app.at("Fruit", "tab")
    )
    app.right_click("Fruit", "tab").click("Duplicate")
    assert app.spot.book.names == ["Numbers", "Fruit", "Fruit (2)"]
    assert "is saved" in app.press("Ctrl+S").text


def test_undoing_a_new_workbook_returns_to_the_list(app):
    assert app.press("Ctrl+N").type("Plan\n").spot.file.name == "Plan.xlsx"
    assert "Fruit.xlsx" not in app.text
    assert app.press("Ctrl+Z").find("Browse…")


def test_dragging_the_border_of_a_selection_moves_its_cells(app):
    x = app.drag(app.cell("B2"), app.cell("B3")).find("B", "columnheader").box[0]
    app.drag((x + 1, app.cell("B2")[1]), app.cell("D3"))
    assert app.column(1) == ["", "", "3"] and app.column(3) == ["", "2", "5"]


def test_a_second_search_can_add_to_a_filter(app):
    app.press("Alt+ArrowDown").type("fi\n\n")
    assert "1 of 3 rows shown" in app.text
    app.press("Alt+ArrowDown").type("pe\n").click("Add to the values that now show").click("Apply")
    assert app.spot.view.filters == ()


def test_dragging_over_headers_selects_their_lines(app):
    assert app.drag(app.at("B", "columnheader"), app.at("D", "columnheader")).spot.address == "B:D"
    assert app.drag(app.at("4", "rowheader"), app.at("2", "rowheader")).spot.address == "2:4"


def test_an_entry_in_a_read_only_file_is_refused_and_can_be_cancelled(app):
    app.desktop.store = app.store.update(File, [app.route.file], is_read_only=True)
    assert "is read-only" in app.click(app.cell("B2")).type("9\n").text
    assert app.press("Escape").spot.sheet.rows == ROWS and not app.route.editing


def test_a_column_edge_follows_the_selection_and_the_width(app):
    app.drag(app.at("B", "columnheader"), app.at("C", "columnheader"))
    for width in (130, 160):
        x, y = app.at("Resize column B")
        assert app.drag((x, y), (x + 30, y)).spot.view.widths[:4] == (100, width, width, 100)


def test_right_aligned_text_stands_clear_of_the_next_column(app):
    x, _, w, _ = app.find("$1.50").box
    assert app.find("D", "columnheader").box[0] - (x + w) == 8


@pytest.mark.parametrize(
    "leave",
    [
        lambda app: app.step(finish()),
        lambda app: app.click("Finish", "button"),
        lambda app: app.click("Mail", "button"),
        lambda app: app.press("Alt+Tab"),
    ],
    ids=["finish", "the Finish button", "the taskbar", "Alt+Tab"],
)
def test_an_edit_in_place_is_stored_on_finishing_or_leaving_the_window(app, leave):
    app.click("Mail", "button").click("Sheets", "button").click(app.cell("A2")).type("plum")
    key = app.spot.file.id
    assert app.store[File][key].content == BOOK
    leave(app)
    assert app.store[File][key].content.sheets[0].text(1, 0) == "plum"
