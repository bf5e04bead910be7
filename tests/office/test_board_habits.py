"""What people do in an issue tracker, played as gestures."""

from datetime import date

import pytest

from office.driving import Driver
from pixelgym_env.actions import Drag
from pixelgym_env.conformance.office import Trial
from pixelgym_env.planning.office.oracle import winning_plan
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.apps.board.records import Card, Label, Project, lanes_of, stack
from pixelgym_env.tasks.office.people import Person


class Board(Driver):
    def __init__(self, seed=0, **options):
        super().__init__("board/move-card", seed, difficulty=1, viewport="1280x720", **options)
        self.lanes = lanes_of(self.store, 1)

    def column(self, index):
        return [self.store[Card][key] for key in stack(self.store, self.lanes[index].id)]

    def now(self, card):
        return self.store[Card][card.id]

    def on(self, card, down=0.5):
        x, y, w, h = self.find(card.full_name, "row").box
        return x + w // 2, y + int(h * down)


@pytest.fixture
def board():
    return Board()


def test_the_height_of_a_drop_decides_the_place(board):
    (a, b, c, *_), (x, y, *_) = board.column(0), board.column(1)
    board.drag(board.on(a), board.on(c, 0.3))
    assert board.column(0)[:3] == [b, board.now(a), c]
    board.drag(board.on(c), board.on(x, 0.7))
    assert board.column(1)[:3] == [x, board.now(c), y]
    board.press("Ctrl+Z", "Ctrl+Z")
    assert board.column(0)[:3] == [a, b, c]


def test_selected_cards_are_dragged_together_and_so_is_a_column(board):
    a, _, c, *_ = board.column(0)
    board.click(board.on(a), modifiers=("Ctrl",)).click(board.on(c), modifiers=("Ctrl",))
    first, second = (board.at(each.name, "columnheader") for each in board.lanes[:2])
    board.drag(board.on(c), second)
    assert [each.id for each in board.column(1)[:2]] == [a.id, c.id]
    board.drag(second, first)
    assert board.store[Project][1].columns[:2] == (board.lanes[1].id, board.lanes[0].id)


def test_a_popover_opens_at_its_button_filters_as_one_types_and_closes(board):
    card = board.column(0)[0]
    button = f"Change assignee of {card.code}"
    x, y, _, h = board.find(button).box
    person = next(each for each in board.store[Person] if each.id > 1 and each.name.isascii())
    assert board.click(button).find("Close").box[1] > y + h
    assert abs(board.find("Search people").box[0] - x) < 12
    board.type(person.name.upper())
    assert [each.name for each in board.all("option")] == [person.name]
    board.press("Enter")
    assert board.now(card).assignee == person.id
    assert not board.click(button).press("Escape").all("option")
    assert not board.click(button).click((1100, 500)).all("option")
    assert board.route.opened is None


def test_keys_select_move_label_and_date_a_card(board):
    card = board.column(0)[1]
    board.press("ArrowDown", "ArrowDown", "Alt+ArrowUp")
    assert board.column(0)[0].id == card.id
    board.press("l").type("Zebra\n").press("Escape", "d").type("no day\n")
    assert "That is no date" in board.text
    board.press("Ctrl+A").type("2031-05-04\n").press("e").type("34\n")
    now = board.now(card)
    assert board.store[Label][now.labels[-1]].name == "Zebra"
    assert (now.due, now.estimate) == (date(2031, 5, 4), 34)
    assert board.press("Delete").now(card).is_archived


@pytest.mark.parametrize(
    ("layout", "seed", "split"), [(0, 1, "train"), (1, 0, "train"), (2, 0, "shifted")]
)
def test_a_key_opens_its_card_which_can_be_edited(layout, seed, split):
    board = Board(seed, split=split)
    assert board.desktop.task.layouts["board"] == layout
    card = next(each for each in board.store[Card] if each.project == 2 and not each.comments)
    board.click("Search").type(f"{card.code.lower()}\n").click("Edit title").type("Renamed")
    board.click("Change priority").click("Urgent", "option").scroll("Edit description", 20)
    board.click("Comment", "textbox").type("Hello\n")
    now = board.now(card)
    assert (now.name, now.priority, now.comments) == ("Renamed", "Urgent", ((1, "Hello", 0),))


def test_the_list_acts_on_all_selected_rows(board):
    cards = board.column(0)[:2]
    board.press("Ctrl+2")
    for card in cards:
        board.click(f"Select {card.full_name}")
    board.click("Move").click(board.lanes[-1].name, "option")
    assert [each.id for each in board.column(-1)[-2:]] == [each.id for each in cards]


def test_the_oracle_drags():
    trials = (Trial(FAMILIES["board"], "board/move-card", index) for index in (0, 3, 9))
    assert any(isinstance(each, Drag) for t in trials for each in winning_plan(t.start()))
