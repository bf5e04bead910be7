"""Read what is typed in a cell as a value and a number format, and write a value back."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.formulas.syntax import formula_in
from pixelgym_env.formulas.values import Error, Scalar, as_number, read_literal
from pixelgym_env.formulas.workbook.dates import read_date
from pixelgym_env.formulas.workbook.formats import (
    GENERAL,
    MOST_DECIMALS,
    NumberFormat,
    show,
    significant,
)

LONGEST_ENTRY = 4096
LARGEST = 10**308
"""No number in a workbook's cell is this large."""
ERRORS = {error.value: error for error in Error}
_AMOUNT = re.compile(
    r"""(?P<sign>[-+]?)(?:(?P<before>[$€£])[ ]?(?P<late_sign>-?))?(?=\.?[0-9])
    (?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3})+|[0-9]*)(?:\.(?P<fraction>[0-9]*))?
    (?:[ ]?(?P<after>[%€£]))?""",
    re.VERBOSE,
)
_LONGEST_NUMBER = 400


class Entry(NamedTuple):
    value: Scalar
    format: NumberFormat = GENERAL
    """The format that the spelling implies."""


def is_formula(text: str) -> bool:
    return "=" in text and formula_in(text) is not None


@lru_cache(maxsize=16_384)
def read_entry(text: str) -> Entry:
    """The value of a text that is not a formula. Any text keeps its spaces, and "" is `None`."""
    if len(text) > LONGEST_ENTRY:
        return Entry(Error.TOO_LARGE)
    if text.startswith("'"):
        return Entry(text[1:], NumberFormat("text"))
    bare = text.strip()
    if not bare or len(bare) > _LONGEST_NUMBER:
        return Entry(text or None)
    if entry := _amount(bare):
        return entry
    if dated := read_date(bare):
        return Entry(Fraction(dated[0]), NumberFormat("date", style=dated[1]))
    value = read_literal(bare)
    if isinstance(value, str) or _is_too_large(value):
        return Entry(ERRORS.get(bare, text))
    return Entry(value)


def _is_too_large(value: Fraction | bool) -> bool:
    """Comparing integers is several times as quick as comparing fractions."""
    return abs(value.numerator) >= LARGEST * value.denominator


def _amount(text: str) -> Entry | None:
    """A number with separators, a currency or a percent sign. Brackets make it negative."""
    in_brackets = text[0] == "(" and text[-1] == ")"
    if not (found := _AMOUNT.fullmatch(text[1:-1] if in_brackets else text)):
        return None
    sign, before, late_sign, whole, fraction, after = found.groups("")
    signs = sign + late_sign + "-" * in_brackets
    if len(signs) > 1 or (before and after) or len(whole) > 308:
        return None
    digits, decimals = int(signs + whole.replace(",", "") + fraction), len(fraction)
    if after == "%":
        return Entry(Fraction(digits, 100 * 10**decimals), NumberFormat("percent", decimals))
    value = Fraction(digits, 10**decimals)
    if before or after:
        return Entry(value, NumberFormat("currency", 2 if decimals else 0, before or after))
    return Entry(value, NumberFormat("number", 2 if decimals else 0) if "," in whole else GENERAL)


def to_number(value: Scalar) -> Fraction:
    """Like `as_number`, but a text may spell a date or an amount. Raises `OperationFailed`."""
    if isinstance(value, str) and isinstance(number := read_entry(value).value, Fraction):
        return number
    return as_number(value)


def write_entry(value: Scalar, number_format: NumberFormat = GENERAL) -> str:
    """A text that reads back as the value, to 15 significant digits, for pasting values.

    The text is spelled in the format if that loses nothing.
    """
    if isinstance(value, str):
        is_plain = not is_formula(value) and read_entry(value).value == value
        return value if is_plain else f"'{value}"
    shown = show(value, number_format)
    if not isinstance(value, Fraction):
        return shown
    if number_format.kind not in ("general", "text") and read_entry(shown).value == value:
        return shown
    is_percent = number_format.kind == "percent"
    rounded = significant(value * 100 if is_percent else value, 15)
    digits = f"{rounded:f}" if abs(rounded.adjusted()) < MOST_DECIMALS else f"{rounded:E}"
    return digits + "%" * is_percent
