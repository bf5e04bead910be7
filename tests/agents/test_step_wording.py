"""A step's wording says which control it means, also where the control draws no text."""

from types import SimpleNamespace

import pytest

from pixelgym_env.actions import Drag, Point
from pixelgym_env.agents.planned import Sight
from pixelgym_env.agents.step_wording import step
from pixelgym_env.ui.kit.elements import Element

SCREEN = [
    Element("row", "Moving day", "Ada Moving day 9 Aug", (0, 0, 400, 20)),
    Element("checkbox", "Select Moving day", "", (0, 0, 20, 20)),
    Element("text", "Battery care", "Battery care", (0, 40, 100, 20)),
    Element("switch", "Battery care", "", (200, 40, 40, 20)),
    Element("slider", "Never drawn", "", (200, 80, 100, 20)),
    Element("shape", "Star 12", "", (0, 120, 50, 50)),
    Element("button", "Reading", "Reading", (100, 120, 80, 20)),
]


@pytest.mark.parametrize(
    ("user_input", "words"),
    [
        (Point(5, 5), "Click the checkbox of the “Moving day” row."),
        (Point(210, 50), "Click the “Battery care” switch."),
        (Point(210, 90), "Click the slider."),
        (Point(10, 130), "Click the shape."),
        (Drag(Point(500, 300), Point(500, 380)), "Drag down."),
        (Drag(Point(290, 90), Point(210, 90)), "Drag left from the slider."),
        (Drag(Point(10, 130), Point(500, 300)), "Drag right from the shape."),
        (Drag(Point(99, 5), Point(110, 130)), "Drag from the “Moving day” row to “Reading”."),
    ],
)
def test_a_place_is_named_only_by_what_is_drawn(user_input, words):
    world = SimpleNamespace(backend=None, elements=lambda: SCREEN, on=lambda backend: world)
    assert step([user_input], Sight(world), lambda text: False) == words
