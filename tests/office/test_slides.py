"""Slides' commands and grading, against literal expectations."""

from datetime import datetime

import pytest

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.slides import commands as c
from pixelgym_env.tasks.office.apps.slides import shape_commands as s
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Shape, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.expected import Expected, edges_near, near
from pixelgym_env.tasks.office.apps.slides.reading import cover_of, deck_of
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import HOME, File, Seeded
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.page import Rect

SHAPES = (
    Shape(1, "rectangle", 100, 100, 100, 50, 0xFF0000, "Alpha"),
    Shape(2, "ellipse", 150, 120, 60, 80, 0x00FF00),
    Shape(3, "star", 500, 300, 40, 40, 0x0000FF),
)
DECK = Deck((Slide(1, SHAPES), Slide(2, notes="alpha and ALPHA"), Slide(3), Slide(4)), Theme())
AT = At(2, 1)


def after(*commands, content=DECK, **fields):
    files = [File(HOME, 0, "Home", True), File(2, HOME, "Talk.pptx", content=content, **fields)]
    store = Store({File: lambda *_: files}, Dice(0), datetime(2026, 3, 2))
    for each in commands:
        store = each.apply(store)
    return store[File][2]


def shapes_after(*commands):
    return deck_of(after(*commands)).slides[0].shapes


@pytest.mark.parametrize(
    ("command", "corners"),
    [
        (s.Align(AT, (1, 2, 3), "right"), [(440, 100), (480, 120), (500, 300)]),
        (s.Align(AT, (1, 2), "middle"), [(100, 125), (150, 110), (500, 300)]),
        (s.Align(AT, (3,), "centre"), [(100, 100), (150, 120), (460, 300)]),
        (s.Distribute(AT, (1, 2, 3), 0), [(100, 100), (320, 120), (500, 300)]),
        (s.Nudge(AT, (1, 3), 900, -5), [(550, 95), (150, 120), (950, 295)]),
        (s.PasteShapes(AT, SHAPES[2:]), [(100, 100), (150, 120), (500, 300), (520, 320)]),
        (s.Restack(AT, (3,), 1), [(100, 100), (500, 300), (150, 120)]),
    ],
)
def test_shapes_go_where_a_command_puts_them(command, corners):
    assert [(each.x, each.y) for each in shapes_after(command)] == corners


@pytest.mark.parametrize(
    ("command", "order"),
    [
        (c.MoveSlides(2, (1, 3), 2), (2, 4, 1, 3)),
        (c.DuplicateSlides(2, (1, 2)), (1, 2, 5, 6, 3, 4)),
        (c.AddSlide(2, (3,), "Blank"), (1, 2, 3, 5, 4)),
        (c.DeleteSlides(2, (2, 4)), (1, 3)),
    ],
)
def test_slides_end_in_the_order_that_a_command_gives(command, order):
    assert deck_of(after(command)).keys == order


@pytest.mark.parametrize(
    ("command", "fields", "message"),
    [
        (c.DeleteSlides(2, (1, 2, 3, 4)), {}, "at least one slide"),
        (c.MoveSlides(2, (1,), 4), {}, "from 1 to 4"),
        (s.Place(AT, (1,), Rect(955, 0, 100, 50)), {}, "on the slide"),
        (s.Place(AT, (1,), Rect(0, 0, 9, 50)), {}, "width of 10"),
        (s.Distribute(AT, (1, 2), 0), {}, "three"),
        (s.InsertPicture(AT, 2), {}, "JPEG or PNG"),
        (c.NewDeck(HOME, "talk"), {}, "already has"),
        (c.HideSlides(2, (1,)), {"is_read_only": True}, "read-only"),
        (c.HideSlides(2, (1,)), {"is_binned": True}, "no longer"),
    ],
)
def test_a_command_that_cannot_be_done_says_why(command, fields, message):
    with pytest.raises(Refused, match=message):
        after(command, **fields)


def test_replacing_reaches_shapes_and_notes_in_any_case():
    first, second, *_ = deck_of(after(c.ReplaceAll(2, "alpha", r"B\1"))).slides
    assert (first.shapes[0].text, second.notes) == (r"B\1", r"B\1 and B\1")


def test_edits_that_cancel_out_leave_a_seeded_file_as_it_was():
    seeded = Seeded(7, "Spring_plan.pptx")
    file = after(c.HideSlides(2, (3,)), c.HideSlides(2, (3,), False), content=seeded)
    assert file.content == seeded
    assert cover_of(file)[1] == deck_of(file).slides[0]
    assert cover_of(file)[1].title == "Spring plan"


def fault(expected, *commands):
    such, content = expected.such(), after(*commands).content
    return "" if such.test(content, None) else such.explain(content, None)


def test_a_position_counts_to_within_ten_points():
    expected = Expected(DECK).shape(1, SHAPES[2], x=near(600))
    assert fault(expected, s.Nudge(AT, (3,), 110, 0)) == ""
    assert fault(expected, s.Nudge(AT, (3,), 111, 0)) == 'slide 1 has "Star 3" with x=611'
    assert fault(expected, s.Nudge(AT, (3,), 100, 0), c.HideSlides(2, (4,))).startswith("slide 4")


def test_each_edge_has_its_own_tolerance():
    expected = Expected(DECK).shape(1, SHAPES[2], **edges_near(Rect(400, 300, 200, 100)))
    assert not fault(expected, s.Place(AT, (3,), Rect(410, 290, 180, 120)))
    assert fault(expected, s.Place(AT, (3,), Rect(410, 300, 205, 100)))


def test_only_what_can_be_seen_counts():
    same = Expected(DECK)
    assert not fault(same, s.Restack(AT, (3,), 0), s.Insert(AT, "text"))
    assert not fault(same, s.DeleteShapes(AT, (3,)), s.PasteShapes(AT, SHAPES[2:]))
    assert fault(same, s.Restack(AT, (2,), 0)) == 'slide 1 has "Alpha" in front of "Ellipse 2"'
    assert fault(same, s.Insert(AT, "star")) == 'slide 1 also has "Star 4"'
