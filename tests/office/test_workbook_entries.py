from fractions import Fraction

import pytest

from pixelgym_env.formulas.workbook import (
    Error,
    NumberFormat,
    fill_series,
    read_entry,
    show,
    write_entry,
)
from pixelgym_env.tasks.office.apps.sheets.values import _typed


@pytest.mark.parametrize(
    ("typed", "value", "shown"),
    [
        ("", None, ""),
        (" 012.50 ", Fraction("12.5"), "12.5"),
        ("-1,234.5", Fraction("-1234.5"), "-1,234.50"),
        ("$1200", Fraction(1200), "$1,200"),
        ("-£.5", Fraction("-0.5"), "-£0.50"),
        ("(3.25 €)", Fraction("-3.25"), "-€3.25"),
        ("12.5%", Fraction(1, 8), "12.5%"),
        ("2e3", Fraction(2000), "2000"),
        ("2026-3-14", Fraction(46095), "2026-03-14"),
        ("14-march-26", Fraction(46095), "14 Mar 2026"),
        ("Mar 14, 2026", Fraction(46095), "Mar 14, 2026"),
        ("03/14/2026", Fraction(46095), "3/14/2026"),
        ("true", True, "TRUE"),
        ("'007", "007", "007"),
        ("'=A1", "=A1", "=A1"),
        ("#N/A", Error.NOT_AVAILABLE, "#N/A"),
        pytest.param("9" * 100_000, Error.TOO_LARGE, "#LIMIT!", id="huge"),
    ],
)
def test_entries_are_read_shown_and_written_back(typed, value, shown):
    entry = read_entry(typed)
    assert (entry.value, type(entry.value), show(*entry)) == (value, type(value), shown)
    assert read_entry(write_entry(*entry)).value == value


@pytest.mark.parametrize(
    "text", ["1,23", "$", "$5%", "--5", "(-5)", "2026-02-30", "14/3/2026", "1e999", " a ", "."]
)
def test_other_entries_stay_text(text):
    assert read_entry(text) == (text, NumberFormat())


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        ("2/3", NumberFormat(), "0.6666666667"),
        ("123456789012.6", NumberFormat(), "123456789013"),
        ("1.5e20", NumberFormat(), "1.5E+20"),
        ("1e-12", NumberFormat(), "1E-12"),
        ("1234.005", NumberFormat("number", grouped=False), "1234.01"),
        ("-2.5", NumberFormat("number", 0), "-3"),
        ("-0.001", NumberFormat("currency"), "$0.00"),
        ("1/3", NumberFormat("percent", 1), "33.3%"),
        ("-1", NumberFormat("date"), "#NUM!"),
        ("1.5", NumberFormat("text"), "1.5"),
    ],
)
def test_formats(number, number_format, shown):
    assert show(Fraction(number), number_format) == shown


def test_writing_an_entry_keeps_digits_that_its_format_hides():
    assert write_entry(Fraction("1.005"), NumberFormat("currency")) == "1.005"
    assert write_entry(Fraction("0.125"), NumberFormat("percent", 0)) == "12.5%"


@pytest.mark.parametrize(
    ("given", "direction", "filled"),
    [
        ("5", "down", "5|5"),
        ("1|3", "down", "5|7"),
        ("1|3", "up", "-1|-3"),
        ("1|2|6", "right", "8|10.5"),
        ("$1.50|$2.00", "down", "$2.50|$3.00"),
        ("28 Feb 2026", "down", "1 Mar 2026|2 Mar 2026"),
        ("2026-01-05|2026-01-12", "down", "2026-01-19"),
        ("2026-11-15|2026-12-15", "down", "2027-01-15|2027-02-15"),
        ("2026-01-31|2026-02-28", "down", "2026-03-31|2026-04-30"),
        ("9999-11-01|9999-12-01", "down", "#NUM!"),
        ("NOV", "right", "DEC|JAN"),
        ("Apr|May", "down", "Jun"),
        ("Monday|Wednesday", "down", "Friday|Sunday|Tuesday"),
        ("Q3", "right", "Q4|Q1"),
        ("Item 9", "down", "Item 10|Item 11"),
        ("INV-008|INV-010", "down", "INV-012"),
        ("a|Item 1|=A2", "down", "a|Item 2|=A5|a|Item 3"),
        ("=C1|=$C1+D1", "left", "=$C1+B1|=A1"),
    ],
)
def test_series(given, direction, filled):
    assert fill_series(given.split("|"), filled.count("|") + 1, direction) == filled.split("|")


@pytest.mark.parametrize(
    "text", ["$1.05", "€999.99", "£12,345,678.90", "$0.50", "$1234.50", "$1.5"]
)
def test_the_quick_way_to_show_a_price_gives_what_the_general_way_does(text):
    value, implied = read_entry(text)
    assert _typed(text, None) == (show(value, implied), value)
