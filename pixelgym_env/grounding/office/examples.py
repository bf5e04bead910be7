"""Grounding examples on the office's screens.

A screen's marks are chosen first, and its targets are then drawn from among the marks.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from pixelgym_env.actions import Viewport
from pixelgym_env.backends import Frame
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.grounding.items import Bounds, Item
from pixelgym_env.grounding.office import cells, naming, relations, screens
from pixelgym_env.grounding.office.cells import Patch
from pixelgym_env.grounding.office.naming import Description
from pixelgym_env.grounding.office.sight import Part, Sight
from pixelgym_env.task import Split, digest
from pixelgym_env.tasks.office.dice import Dice

SHARES = {"text": 20, "icon": 24, "function": 20, "relation": 20, "cell": 30, "span": 50}
"""How likely each kind is on a screen that offers it. Many screens have no cells and no prose."""
ABSENT_SHARE = 0.1
MOST_MARKS = 80
_SLOTS = 4
"""How many examples of `train` share a screen. A split that is scored has one on each screen, so
that its examples are independent."""
_FURNITURE = 0.05
"""The weight of a target that nearly every screen has, such as the taskbar's icons."""
_BESIDE = 0.3
"""The weight of naming a tool by its neighbour, which every toolbar offers many times."""
_WINDOW_BUTTONS = ("Minimize", "Maximize", "Restore", "Close window")
_DESCRIBERS = (
    *(naming.by_text, naming.by_icon, naming.by_function),
    *(relations.by_relation, cells.by_day),
)


class Source(NamedTuple):
    """All that decides a screen."""

    split: Split
    number: int
    viewport: Viewport
    salt: str | None

    @property
    def dice(self) -> Dice:
        return Dice(digest("office grounding", self.split, self.number, self.salt))


def seeds(split: Split, drawn: Iterator[int]) -> Iterator[int]:
    """The seeds of a split's examples, from a random number for each screen.

    A seed holds its screen's number and its place on the screen. The applications take turns.
    """
    apps = len(screens.APPS)
    for turn, number in enumerate(drawn):
        first = (number // (apps * _SLOTS) * apps + turn % apps) * _SLOTS
        yield from range(first, first + (_SLOTS if split == "train" else 1))


def is_held_out(split: Split, seed: int) -> bool:
    return screens.is_held_out(split, seed // _SLOTS)


def screen_of(split: Split, seed: int, viewport: Viewport, salt: str | None) -> "Screen":
    return _screen(Source(split, seed // _SLOTS, viewport, salt))


def item(split: Split, seed: int, viewport: Viewport, salt: str | None) -> Item:
    screen = screen_of(split, seed, viewport, salt)
    dice = screen.source.dice.fork("wording", seed)
    is_absent = dice.chance(ABSENT_SHARE)
    chosen = _missing(screen, dice) if is_absent else screen.target(seed % _SLOTS)
    return Item(
        f"office-{split}-{seed}",
        dice.choice(chosen.wordings),
        lambda: screen.frame,
        viewport,
        None if is_absent else Bounds.of(chosen.rect),
        controls=tuple(Bounds.of(each.rect) for each in screen.marked),
        kind="absent" if is_absent else chosen.kind,
        cluster=screens.template_of(split, screen.source.number),
    )


class Screen:
    def __init__(self, source: Source) -> None:
        self.source, dice = source, source.dice
        self.sight = sight = Sight(screens.desktop_of(*source, dice.fork("desktop")))
        controls = (each for each in sight.parts if each.is_clear and _is_drawn(each))
        patches = [
            *(Patch(_group(each), each.rect, partial(_of_part, sight, each)) for each in controls),
            *cells.sheet_cells(sight),
            *cells.table_cells(sight),
            *cells.spans(sight, dice.fork("spans")),
        ]
        self.marked = _thinned(patches, dice.fork("marks"))

    @cached_property
    def frame(self) -> Frame:
        (backend := NativeBackend()).present(self.sight.scene)
        frame = backend.frame()
        frame.flags.writeable = False
        return frame

    @cached_property
    def offered(self) -> list[tuple[Description, float]]:
        """Every description of a marked place, with the weight by which it is drawn.

        A form that has many targets, such as the checkboxes of a long list, does not crowd out
        the other forms of its kind.
        """
        found = [(each, patch.group) for patch in self.marked for each in patch.describe()]
        forms = Counter((each.kind, each.form) for each, _ in found)
        weights = [
            (_FURNITURE if group == "furniture" else 1)
            * (_BESIDE if each.form == "beside" else 1)
            / sqrt(forms[each.kind, each.form])
            for each, group in found
        ]
        totals = dict.fromkeys(SHARES, 0.0)
        for (each, _), weight in zip(found, weights, strict=True):
            totals[each.kind] += weight
        return [
            (each, SHARES[each.kind] * weight / max(totals[each.kind], 1))
            for (each, _), weight in zip(found, weights, strict=True)
        ]

    def target(self, slot: int) -> Description:
        """Each of the screen's examples has a target of its own, while there are any left."""
        dice, left = self.source.dice.fork("targets"), self.offered
        for _ in range(slot + 1):
            chosen = _drawn(left, dice)
            left = [each for each in left if each[0].rect != chosen.rect] or self.offered
        return chosen


_screen = lru_cache(maxsize=8)(Screen)


def _is_drawn(part: Part) -> bool:
    """Whether a control is more than a place that takes clicks, as an empty day or a grip is."""
    is_blank = part.role in ("button", "cell", "datapoint", "shape") and not part.lines
    return bool(part.icons) or not is_blank


def _group(part: Part) -> str:
    """Controls that repeat down a list share a group, and any other control has its own."""
    is_in_title = part.name in _WINDOW_BUTTONS and part.role == "button"
    if (not part.app and part.role == "button") or is_in_title or part.role == "menubutton":
        return "furniture"
    if part.role in (*naming.ROWS, "link", "rowheader", "treeitem") or part.name[:1].isdigit():
        return part.role
    return f"{part.role} {part.icon or ' '.join(line.text for line in part.lines)}"


def _of_part(sight: Sight, part: Part) -> Iterator[Description]:
    for describe in _DESCRIBERS if part.is_enabled else ():
        yield from describe(sight, part)


def _thinned(patches: Sequence[Patch], dice: Dice) -> list[Patch]:
    """At most `MOST_MARKS` of the patches, at random. Large groups lose the most."""
    distinct = list({each.rect: each for each in reversed(patches)}.values())
    sizes = Counter(each.group for each in distinct)
    return sorted(distinct, key=lambda each: dice.random() * sqrt(sizes[each.group]))[:MOST_MARKS]


def _drawn(offered: Sequence[tuple[Description, float]], dice: Dice) -> Description:
    ends = list(accumulate(weight for _, weight in offered))
    point = dice.random() * ends[-1]
    return next(each for (each, _), end in zip(offered, ends, strict=True) if point <= end)


def _missing(screen: Screen, dice: Dice) -> Description:
    """A description that is right for another screen, and fits nothing on this one.

    Its form is drawn as a present target's is, so that the form says nothing. Half of the other
    screens are of the same application.
    """
    source, apps = screen.source, len(screens.APPS)
    while True:
        shift = 0 if dice.chance(0.5) else dice.below(apps)
        number = dice.below(2**40) * apps + (source.number + shift) % apps
        # An export keeps this example if its own screen is of a seen template.
        if screens.is_held_out(source.split, number) > screens.is_held_out(*source[:2]):
            continue
        offered = Screen(source._replace(number=number)).offered
        form = _drawn(offered, dice)[:2]
        alike = [each for each in offered if each[0][:2] == form]
        for _ in range(4):
            if (chosen := _drawn(alike, dice)).is_absent(screen.sight):
                return chosen
