"""The compiled painter gives exactly the pixels of the one that a plain install uses."""

import random

import gymnasium
import numpy as np
import pytest

from pixelgym_env import SUITES
from pixelgym_env.backends.native import kit_kernel, kit_paint
from pixelgym_env.ui.kit import fonts, pictures
from pixelgym_env.ui.kit.look import look
from pixelgym_env.ui.kit.scene import Box, Glyph, Image
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect

pytest.importorskip("pixelgym_kernel_1", reason="pip install ./kernel")


def assert_same(canvas, marks, area):
    plain, compiled = canvas.copy(), canvas.copy()
    kit_paint.paint(plain, marks, area)
    kit_kernel.paint(compiled, marks, area)
    assert np.array_equal(plain, compiled), marks[:2]
    return not np.array_equal(plain, canvas)


def draw_anything(sketch, rng):
    def color():
        return rng.choice((0, 0xFFFFFF, rng.randrange(1 << 24)))

    size = [rng.choice((1, 2, 3, rng.randint(4, 90), rng.randint(4, 90))) for _ in "wh"]
    rect = rng.randint(-10, 50), rng.randint(-10, 50), *size
    font = fonts.font(rng.choice(fonts.FACES), 13, rng.random() < 0.5, rng.random() < 0.3)
    fill, border = (rng.choice((None, color(), color())) for _ in "ab")
    corners = [(rng.uniform(-9, 99), rng.uniform(-9, 99)) for _ in range(4)]
    rng.choice(
        [
            *[lambda: sketch.box(rect, fill, border, rng.choice((0, 1, 2, 6, 50)))] * 4,
            lambda: sketch.tint(rect, color(), rng.choice((16, 32, 64, 128, rng.randrange(256)))),
            lambda: sketch.text(rect, "jW Köln 東🙂 Ω", font, color()),
            lambda: sketch.icon(rect, "mail", color()),
            lambda: sketch.polygon(corners, color()),
            lambda: sketch.put(*rect, Image(rng.choice(pictures.KINDS), 1, *size)),
        ]
    )()


def test_any_shape_with_any_clip_on_any_pixels():
    assert kit_kernel.paint is not kit_paint.paint
    rng, noise = random.Random(0), np.random.default_rng(0).integers(256, size=(100, 300))
    grounds, changed = [noise.astype(np.uint8), np.full((100, 300), 200, np.uint8)], 0
    for _ in range(2000):
        clip = Rect(rng.randrange(20), rng.randrange(20), *(rng.randint(30, 80) for _ in "wh"))
        draw_anything(sketch := Sketch(look(0, False, "inter", 13, 4), clip), rng)
        changed += assert_same(rng.choice(grounds), sketch.marks, (3, 2, 90, 95))
    assert changed > 1000


@pytest.mark.parametrize("family", SUITES["office"])
def test_a_screen_of_each_application(family):
    env = gymnasium.make(SUITES["office"][family], difficulty=2)
    env.reset(seed=1)
    marks = [mark for layer in env.unwrapped.world.scene.layers for mark in layer.marks]
    assert assert_same(np.zeros((768, 3 * 1024), np.uint8), marks, (0, 0, 1024, 768))


def test_a_wrong_mark_raises_and_nothing_outside_the_canvas_is_touched():
    memory = np.zeros((30, 30), np.uint8)
    everywhere = (-99, -99, 99, 99)
    kit_kernel.paint(memory[10:20], [(*everywhere, -99, -99, Box(198, 198, 0x010101))], everywhere)
    assert memory.sum(axis=1).tolist() == [0] * 10 + [30] * 10 + [0] * 10
    for mark in [(0, 0, 10, 30, 0, 0, Glyph("mail", 12, 0)), (0, 0, 5, 5), "mark"]:
        with pytest.raises((TypeError, ValueError)):
            kit_kernel.paint(memory, [mark], everywhere)
