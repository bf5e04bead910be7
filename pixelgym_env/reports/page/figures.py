"""The pieces of a page's summary. A figure's `to` holds the filters that list its episodes."""

from collections.abc import Mapping, Sequence
from typing import Any

Figure = dict[str, Any]
Filters = Mapping[str, str]


def figure(text: object, to: Filters | None = None, **more: object) -> Figure:
    return {"text": str(text), "to": to, **more}


def count(number: int, to: Filters) -> Figure:
    """Zero has no episodes to open."""
    return figure(f"{number:,}", to if number else None)


def rate(estimate: Mapping[str, Any] | None, to: Filters | None, bar: bool = True) -> Figure:
    """A rate with its interval, in words and with `bar` also as a drawing."""
    if not estimate:
        return figure("-")
    note = "{:.1%} to {:.1%}".format(*estimate["interval"])
    drawn = [estimate["rate"], *estimate["interval"]] if bar else None
    return figure(f"{estimate['rate']:.1%}", to, note=note, bar=drawn)


def table(title: str, note: str, rows: Sequence[Mapping[str, Figure]]) -> list[dict[str, Any]]:
    """A table whose rows give their cells by column, in a list that is empty if it has no rows."""
    columns = list(dict.fromkeys(name for row in rows for name in row))
    cells = [[row.get(name, figure("-")) for name in columns] for row in rows]
    return [{"title": title, "note": note, "columns": columns, "rows": cells}] * bool(rows)
