"""Long lists in pages: which rows a page holds, and the bar that turns the pages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.choices import Select
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.labels import Text, sized
from pixelgym_env.ui.kit.layout import Grow, Row
from pixelgym_env.ui.kit.selection import Keys
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

SIZES = (10, 25, 50, 100)
_ROOM_FOR_NUMBERS = 600


class Paging(NamedTuple):
    """An application keeps this in its route. Pages count from 0."""

    page: int = 0
    size: int = 25

    def count(self, total: int) -> int:
        """How many pages there are. A list with no rows has one."""
        return max(-(-total // self.size), 1)

    def within(self, total: int) -> "Paging":
        """The same page, or the last if the list has become too short for it."""
        return self.to(min(self.page, self.count(total) - 1))

    def to(self, page: int) -> "Paging":
        return Paging(page, self.size)

    def holding(self, place: int) -> "Paging":
        """The page on which the row at a place of the whole list stands."""
        return self.to(place // self.size)

    def resized(self, size: int) -> "Paging":
        """The page of another size that holds this page's first row."""
        return Paging(self.page * self.size // size, size)

    def rows(self, keys: Sequence[int]) -> Keys:
        start = self.within(len(keys)).page * self.size
        return Keys(keys[start : start + self.size])

    def toward(self, page: int) -> list["Paging"]:
        """The pages from another back to this one's neighbour. An oracle takes the first of them
        that a `Pager` offers."""
        return [self.to(each) for each in range(page, self.page, 1 if page < self.page else -1)]


@dataclass(slots=True)
class _Number:
    page: int
    effect: Effect | None
    """The present page has none."""

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return max(sized(sketch, 0, True).width(str(self.page + 1)) + 10, 24), 24

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        label, effect = str(self.page + 1), self.effect
        if not effect:
            sketch.box(rect, "accent", None, sketch.look.radius)
        ink = "ink" if effect else "on-accent"
        sketch.text(rect, label, sized(sketch, 0, not effect), ink, "center")
        sketch.add(Control(rect, "button", f"Page {label}", effect, tints=bool(effect)))


@dataclass(slots=True)
class Pager:
    """A bar that says which rows show, chooses the size of a page, and turns the pages."""

    paging: Paging
    total: int
    on_change: Callable[[Paging], Effect]
    noun: str = "rows"
    """What is listed, in the plural."""
    has_numbers: bool = True
    """Whether pages have buttons of their own where there is room, or only arrows."""
    size_label: str = "Rows per page"
    fill: str = "panel"

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.control + 9

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        now, total = self.paging.within(self.total), self.total
        at, last, first = now.page, now.count(total) - 1, now.page * now.size

        def turning(page: int) -> Effect | None:
            return self.on_change(now.to(page)) if page != at and 0 <= page <= last else None

        turns: list[Widget] = [Tool("Previous page", turning(at - 1), "chevron-left")]
        if self.has_numbers and rect.w >= _ROOM_FOR_NUMBERS:
            turns += [
                Text("…", "muted") if n < 0 else _Number(n, turning(n)) for n in _pages(at, last)
            ]
            turns.append(Tool("Next page", turning(at + 1), "chevron-right"))
        else:
            turns.insert(0, Tool("First page", turning(0), "chevrons-left"))
            turns.append(Row(Text(f"Page {at + 1} of {last + 1}"), pad=(4, 0)))
            turns.append(Tool("Next page", turning(at + 1), "chevron-right"))
            turns.append(Tool("Last page", turning(last), "chevrons-right"))
        sizes = Select(
            f"page size of {self.noun}",
            self.size_label,
            [*map(str, SIZES)],
            str(now.size),
            lambda size: self.on_change(now.resized(int(size))),
        )
        span = f"{first + 1:,}\N{EN DASH}{min(first + now.size, total):,} of " if total else ""
        Row(
            Grow(Text(f"{span}{total:,} {self.noun}", "muted")),
            rect.w >= _ROOM_FOR_NUMBERS and Text(self.size_label, "muted"),
            sizes,
            Row(*turns, gap=2),
            gap=8,
            pad=(10, 4),
            fill=self.fill,
            edge="top",
        ).arrange(sketch, rect)


def _pages(at: int, last: int) -> list[int]:
    """At most seven places, so that the arrows stay where they are. A gap is -1."""
    if last < 7:
        return [*range(last + 1)]
    if at < 4:
        return [0, 1, 2, 3, 4, -1, last]
    if at > last - 4:
        return [0, -1, *range(last - 4, last + 1)]
    return [0, -1, at - 1, at, at + 1, -1, last]


def select_matching(selected: int, total: int, select_all: Effect, clear: Effect) -> Row:
    """Says how many rows of a paged list are selected, and offers those of all its pages."""
    is_all = selected == total
    return Row(
        Text(f"{'All ' * (is_all and total > 1)}{selected:,} selected", bold=True),
        not is_all and Button(f"Select all {total:,} that match", select_all, "link"),
        Button("Clear selection", clear, "link"),
        gap=10,
    )
