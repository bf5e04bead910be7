"""Where a mark's number goes."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pixelgym_env.grounding.items import Bounds

Place: TypeAlias = tuple[slice, slice]
"""Some rows and columns of an image."""


def place_of(box: Bounds) -> Place:
    left, top, right, bottom = box
    return np.s_[max(round(top), 0) : round(bottom), max(round(left), 0) : round(right)]


def cheapest(cost: NDArray[np.int64], place: Place, height: int, width: int) -> tuple[int, int]:
    """The top and left of the cheapest position for a badge that touches the box.

    Of equally cheap positions, the nearest to the box's top right corner wins.
    """
    rows, columns = place
    top, left = max(rows.start - height, 0), max(columns.start - width, 0)
    near = cost[top : rows.stop + height, left : columns.stop + width]
    sums = np.pad(near, ((1, 0), (1, 0))).cumsum(0).cumsum(1)
    under = sums[height:, width:] - sums[:-height, width:]
    under -= sums[height:, :-width] - sums[:-height, :-width]
    ys, xs = np.indices(under.shape)
    distance = abs(top + ys - rows.start) + abs(left + xs + width - columns.stop)
    y, x = np.unravel_index(np.argmin(under * 4096 + distance), under.shape)
    return top + int(y), left + int(x)
