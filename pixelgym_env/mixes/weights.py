"""Weights: reading them from a user's option, and taking turns in their proportions."""

import heapq
import json
import reprlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from numbers import Real
from typing import TypeAlias

Weight: TypeAlias = int | float

LEAST_WEIGHT, MOST_WEIGHT = 1e-9, 1e9
_PRECISION = 2**64


def listed(value: object) -> object:
    """The list or the object that a command line gives as JSON text, or else the value itself."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def read_weights(
    value: object, is_whole_name: Callable[[str], bool] = lambda text: False
) -> dict[str, Weight] | None:
    """The weights in a mapping, or in text such as `a=3,b=1`. None if the value gives no weight.

    A name that has no weight, among others that have, gets 1. Raises `ValueError`.
    """
    if isinstance(value, Mapping):
        pairs = [(str(name), weight) for name, weight in value.items()]
    else:
        parts = value.split(",") if isinstance(value, str) else value
        if not isinstance(parts, list | tuple):
            return None
        texts = [str(each).strip() for each in parts]
        weighted = {text for text in texts if "=" in text and not is_whole_name(text)}
        if not weighted:
            return None
        pairs = [text.rpartition("=")[::2] if text in weighted else (text, 1) for text in texts]
    weights: dict[str, Weight] = {}
    for given, weight in pairs:
        if (name := given.strip()) in weights:
            raise ValueError(f"{name!r} has two weights; give it one")
        weights[name] = _weight(name, weight)
    if not any(weights.values()):
        raise ValueError("give at least one weight above 0")
    return weights


def _weight(name: str, given: object) -> Weight:
    if isinstance(given, Real | str) and not isinstance(given, bool):
        with suppress(ValueError, OverflowError):
            if (number := float(given)) == 0 or LEAST_WEIGHT <= number <= MOST_WEIGHT:
                return int(number) if number.is_integer() else number
    raise ValueError(
        f"the weight of {reprlib.repr(name)} is {reprlib.repr(given)}; use 0, or a number from "
        f"{LEAST_WEIGHT:g} to {MOST_WEIGHT:g}"
    )


class Rota:
    """Turns in proportion to positive weights, as evenly spread as they can be.

    A weight `w` has its turns at the times 0.5/w, 1.5/w and so on, which is Webster's method of
    apportionment. Only the weights' ratios matter, and all the arithmetic is on whole numbers.
    """

    def __init__(self, weights: Sequence[Weight]) -> None:
        exact = [Fraction(str(each)) for each in weights]
        total = sum(exact)
        self._half_gaps = [round(_PRECISION * total / each) for each in exact]

    def turns(self, start: int = 0) -> Iterator[tuple[int, int]]:
        """From turn `start` on: whose turn it is, and how many turns that weight has had before."""
        gaps = self._half_gaps
        # The turns before this time are counted, not listed. The margin keeps it before `start`.
        time = 2 * _PRECISION * max(start - len(gaps) - 1, 0)
        counts = [(time + gap) // (2 * gap) for gap in gaps]
        due = sorted(((2 * counts[at] + 1) * gap, at) for at, gap in enumerate(gaps))
        to_skip = start - sum(counts)
        while True:
            time, at = due[0]
            heapq.heapreplace(due, (time + 2 * gaps[at], at))
            if (to_skip := to_skip - 1) < 0:
                yield at, counts[at]
            counts[at] += 1

    def turn(self, index: int) -> tuple[int, int]:
        # Beyond the precision, rounding could put the counted turns past `index`.
        return next(self.turns(index % _PRECISION))
