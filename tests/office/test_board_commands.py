"""Board's commands and filters, on a small project whose every record is spelled out."""

from datetime import date, datetime

import pytest

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.board import commands as c
from pixelgym_env.tasks.office.apps.board import detail_commands as d
from pixelgym_env.tasks.office.apps.board import project_commands as p
from pixelgym_env.tasks.office.apps.board.listing import LIST, Filter, Order, Place, listing_of
from pixelgym_env.tasks.office.apps.board.records import (
    Card,
    Check,
    Comment,
    Label,
    Lane,
    Project,
    links_of,
    stack,
)
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.expectations import faults
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.templates.board.planting import changed, in_a_run

TODO, DONE, ELSEWHERE = 1, 2, 3
RECORDS = {
    Person: [],
    Project: [Project(1, "Web", "WEB", (TODO, DONE)), Project(2, "Shop", "SHO", (ELSEWHERE,))],
    Lane: [Lane(TODO, 1, "To do"), Lane(DONE, 1, "Done", 0, True), Lane(ELSEWHERE, 2, "Ideas")],
    Label: [Label(1, "bug"), Label(2, "copy")],
    Card: [
        Card(1, 1, TODO, "Café menu", "WEB-7", 10, 2, "Low", (1,), date(2026, 3, 1)),
        Card(2, 1, TODO, "Login page", "WEB-9", 11, 3, "Urgent", (1, 2), date(2026, 3, 12)),
        Card(3, 1, TODO, "Login mail", "WEB-12", 12, comments=(Comment(2, "Soon"),)),
        Card(4, 1, DONE, "Logo", "WEB-3", 0, 2, due=date(2026, 2, 1)),
        Card(5, 2, ELSEWHERE, "Prices", "SHO-40"),
    ],
}
START = Store({k: lambda *_, r=r: r for k, r in RECORDS.items()}, Dice(0), datetime(2026, 3, 9, 10))


def after(*commands):
    store = START
    for command in commands:
        store = command.apply(store)
    return store


@pytest.mark.parametrize(
    ("command", "to_do", "done"),
    [
        (c.Move((3,), TODO, c.TOP), (3, 1, 2), (4,)),
        (c.Move((1,), TODO, 2), (2, 1, 3), (4,)),
        (c.Move((1, 2), TODO, c.BOTTOM), (3, 1, 2), (4,)),
        (c.Move((1, 3), TODO, 1), (1, 3, 2), (4,)),
        (c.Move((4,), TODO, 1), (1, 4, 2, 3), ()),
        (c.Move((1, 4), TODO), (1, 2, 3, 4), ()),
        (c.Move((1, 3), DONE, c.TOP), (2,), (1, 3, 4)),
        (c.Create(DONE, "New"), (1, 2, 3), (4, 6)),
        (c.Duplicate((1,)), (1, 6, 2, 3), (4,)),
        (c.Archive((2,)), (1, 3), (4,)),
        (p.SortColumn(TODO, "Priority"), (2, 3, 1), (4,)),
    ],
)
def test_the_order_after_a_command(command, to_do, done):
    store = after(command)
    assert (stack(store, TODO), stack(store, DONE)) == (to_do, done)


def test_a_gap_can_be_split_any_number_of_times():
    store = after(*(c.Move((2 + turn % 2,), TODO, 1) for turn in range(150)))
    assert stack(store, TODO) == (1, 3, 2)


def test_any_moves_to_the_asked_order_win_and_a_shift_is_no_side_effect():
    cards = START[Card]
    asked = changed([cards[1]], rank=in_a_run(START[Lane][TODO], [cards[2], cards[1]]))
    assert faults(asked, START, after(c.Move((1,), TODO, 2))) == []
    assert faults(asked, START, after(c.Move((2,), TODO, c.TOP))) == []
    assert faults(asked, START, after(c.Move((1,), TODO, 3))) == ["card 1"]
    assert faults([], START, after(c.Move((1,), DONE), c.Move((1,), TODO))) == []
    assert faults([], START, after(p.MoveColumn(DONE, 0))) == ["side effect on project 1"]


def test_new_and_moved_cards_get_the_next_keys():
    store = after(c.Create(TODO, "  A   new card "), c.Move((1, 2), ELSEWHERE))
    assert [store[Card][key].full_name for key in (6, 1, 2)] == [
        "WEB-13 A new card",
        "SHO-41 Café menu",
        "SHO-42 Login page",
    ]


def test_a_link_is_the_same_from_either_card():
    for relation, inverse in (("blocks", "is blocked by"), ("relates to", "relates to")):
        store = after(d.SetLink(2, relation, 1))
        assert store.changes_since(after(d.SetLink(1, inverse, 2))) == []
        assert links_of(store[Card], store[Card][2]) == [(relation, 1)]
        assert d.SetLink(1, inverse, 2, False).apply(store).changes_since(START) == []


def test_a_card_whose_column_has_gone_is_restored_to_the_first():
    store = after(c.Archive((4,)), p.DeleteColumn(DONE), c.Restore((4,)))
    assert stack(store, TODO) == (1, 2, 3, 4)


def test_a_checklist_is_written_ticked_and_shortened():
    items = d.WriteCheck(1, "One"), d.WriteCheck(1, "Two"), d.Tick(1, 1), d.WriteCheck(1, "2", 1)
    assert after(*items, d.RemoveCheck(1, 0))[Card][1].checklist == (Check("2", True),)


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        ([c.Create(TODO, " ")], "Enter a title"),
        ([c.Estimate((1,), 1000)], "up to 999"),
        ([c.NewLabel((1,), "BUG")], "already a label"),
        ([c.Delete((1,))], "Archive a card before"),
        ([c.Archive((1,)), c.Move((1,), DONE)], "Restore a card before"),
        ([d.RemoveComment(3, 0)], "only your own"),
        ([d.SetLink(1, "blocks", 2), d.SetLink(2, "blocks", 1)], "WEB-9 is blocked by WEB-7"),
        ([p.SaveColumn(1, "done")], "already has a column"),
        ([p.DeleteColumn(TODO)], "holds 3 cards"),
        ([p.SaveProject("Wiki", "web")], "no other project has"),
    ],
)
def test_a_refusal_says_why(commands, message):
    with pytest.raises(Refused, match=message):
        after(*commands)


@pytest.mark.parametrize(
    ("wanted", "keys"),
    [
        (Filter("CAFE"), (1,)),
        (Filter("login 12"), (3,)),
        (Filter(assignee=(0, 3)), (2, 3)),
        (Filter(assignee=(2,), label=(1,)), (1,)),
        (Filter(due=("Overdue",)), (1,)),
        (Filter(due=("Due in the next 7 days", "No due date")), (2, 3)),
    ],
)
def test_what_a_filter_keeps(wanted, keys):
    assert listing_of(START, Place(1, LIST, wanted), Order()).keys == keys
