import math

import pytest

from pixelgym_env.ui.kit import polygons


def cover(*rings):
    return polygons.coverage(polygons.placed(rings, 0)[2])


def test_a_pixel_is_covered_by_the_share_of_it_that_is_inside():
    square = [(10.5, 20), (13, 20), (13, 21.25), (10.5, 21.25)]
    assert polygons.placed([square], 0)[:2] == (10, 20)
    assert cover(square).tolist() == [[128, 255, 255], [32, 64, 64]]
    assert cover(square[::-1]).tolist() == cover(square).tolist()


def test_a_ring_has_its_area_and_its_hole():
    found = cover(polygons.oval(0, 0, 200, 100), polygons.oval(50, 25, 100, 50)[::-1])
    assert found.sum() / 255 == pytest.approx(math.pi * (100 * 50 - 50 * 25), rel=0.005)
    assert (found[50, 100], found[50, 20], found[0, 0]) == (0, 255, 0)


def test_a_line_is_as_wide_as_asked():
    assert cover(polygons.stroke((0, 0), (30, 40), 2)).sum() / 255 == pytest.approx(102, rel=0.02)
