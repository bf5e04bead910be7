"""Seeded strings for a regular expression, from `rstr`."""

import re
import warnings
from collections.abc import Sequence
from typing import Any

from rstr.xeger import Xeger

from pixelgym_env.tasks.office.dice import Dice

_MOST_WORK = 200_000
_CLASSES = {"L": "A-Za-z", "Lu": "A-Z", "Ll": "a-z", "N": "0-9", "Nd": "0-9"}
_PROPERTY = re.compile(r"\\p\{(\w+)\}")
_BRACKETS = re.compile(r"(?<!\\)\[(?:\\.|[^\]\\])*\]")
_BACKREFERENCE = re.compile(r"\\[1-9]|\(\?P=")


class _Choices:
    """Stands in for `random.Random`. `rstr` lists some characters in a set's order, which differs
    between processes, and it puts no limit on a string's length."""

    def __init__(self, dice: Dice, length: int) -> None:
        self._dice, self._length, self._work = dice, length, 0

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise OverflowError

    def choice(self, options: Sequence[Any]) -> Any:
        self._spend(len(options))
        if isinstance(options[0], str):
            plain = [each for each in options if " " <= each <= "~"]
            options = sorted([each for each in plain if each.isalnum()] or plain or options)
        return self._dice.choice(options)

    def randint(self, low: int, high: int) -> int:
        most = max(min(high, low + self._length), low)
        count = self._dice.between((low + most) // 2, most)
        self._spend(200 * count + 1)
        return count


def matching(pattern: str, dice: Dice, length: int) -> str:
    """A likely match, in which a repeat adds up to `length`. Empty if none can be made."""
    if _BACKREFERENCE.search(pattern) and pattern.count("(") > 8:
        # Each group that repeats an earlier one can double the string.
        return ""
    pattern = _BRACKETS.sub(
        lambda m: _PROPERTY.sub(lambda p: _CLASSES.get(p[1], ""), m[0]), pattern
    )
    pattern = _PROPERTY.sub(lambda found: f"[{_CLASSES.get(found[1], '')}]", pattern)
    choices: Any = _Choices(dice, length)
    with warnings.catch_warnings(action="ignore"):
        try:
            return Xeger(choices, star_plus_limit=200).xeger(
                re.sub(r"\(\?<(?=\w)", "(?P<", pattern)
            )
        except (re.error, OverflowError, LookupError, RecursionError):
            return ""
