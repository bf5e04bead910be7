"""Click points that vary as a person's do."""

from random import Random

from pixelgym_env.actions import Point
from pixelgym_env.ui.page import Rect

_MARGIN = 4
"""Keeps a point inside its control after a dialect has rounded it."""


def point_in(box: Rect, dice: Random) -> Point:
    """A point of the box, which is likelier near the middle and never at the edge."""

    def along(start: int, length: int) -> int:
        reach = max(length // 2 - max(_MARGIN, length // 8), 0)
        return start + length // 2 + round(dice.triangular(-reach, reach))

    return Point(along(box.x, box.w), along(box.y, box.h))
