"""The `difficulty` option, where it may name several levels."""

from collections.abc import Mapping
from functools import cache

from pixelgym_env.mixes.selection import Source
from pixelgym_env.mixes.weights import Rota, Weight, listed, read_weights
from pixelgym_env.tasks.catalog import CLASSIC

_LEVELS = {spelling: level for level in (1, 2, 3) for spelling in (f"{level}", f"{level}.0")}
_REMEDY = "use 1, 2 or 3; several, as in 1,2; or weights, as in 1=3,2=1"


def read_levels(given: object) -> int | dict[int, Weight]:
    """One level, or the weights of two or three levels in rising order. Raises `ValueError`."""
    value = listed(given)
    if (weights := read_weights(value)) is None:
        parts = value if isinstance(value, list | tuple | range) else str(value).split(",")
        weights = {str(each).strip(): 1 for each in parts[:100]}
    if not weights or not weights.keys() <= _LEVELS.keys():
        raise ValueError(_REMEDY)
    levels = dict(sorted((_LEVELS[name], weight) for name, weight in weights.items() if weight))
    return levels if len(levels) > 1 else next(iter(levels))


def level_for(levels: Mapping[int, Weight], source: Source, number: int) -> int:
    """The level of a source's task with this number.

    Each source goes through the levels in their proportions. Neighbouring sources start at
    different levels, so that one task of each already shows all the levels.
    """
    start = CLASSIC.index(source.family) if source.family in CLASSIC else source.place
    return list(levels)[_rota(*levels.values()).turn(start + number)[0]]


@cache
def _rota(*weights: Weight) -> Rota:
    return Rota(weights)
