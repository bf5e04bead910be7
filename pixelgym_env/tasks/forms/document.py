"""The document that a form is filled in from."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.tasks.forms.parts import Group, Leaf, Part, Place, Rows, Texts, is_within, rows_in
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.ui.kit.labels import Icon, Paragraphs, Text, sized
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

CORRECTIONS = "Corrections, which replace the values above"
_LONG_WORD = re.compile(r"(?=\S{28})(\S{8,26}[@/._-]|\S{27})")
_FACE = "mono"
"""Values are copied exactly, and this face tells 0 from O, and 1 from l."""


class Line(NamedTuple):
    section: str
    label: str
    text: str
    place: Place


def pieces(text: str) -> list[str]:
    """A value, cut inside its long words. Each piece fits the narrowest document."""
    cuts = [0, *(each.end() for each in _LONG_WORD.finditer(text))]
    return [text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def lines_of(root: Group, texts: Texts, dice: Dice, is_shuffled: bool) -> list[Line]:
    def of(part: Part, place: Place, trail: tuple[str, ...]) -> Iterator[Line]:
        if isinstance(part, Leaf):
            text = texts.get(place, "")
            said = ("Yes" if text else "No") if part.kind == "boolean" else text
            yield Line(" / ".join(trail[:-1]), trail[-1], said, place)
        elif isinstance(part, Rows):
            for row in rows_in(texts, place):
                yield from of(part.row, (*place, row), (*trail, f"Row {row + 1}"))
        else:
            keys = dice.sample(list(part.members)) if is_shuffled else list(part.members)
            # A line after a subsection would seem to belong to that subsection.
            for key in sorted(keys, key=lambda key: not isinstance(part.members[key].part, Leaf)):
                member, inner = part.members[key], (*place, key)
                is_box = isinstance(member.part, Leaf) and member.part.kind == "boolean"
                if (is_box and member.is_required) or any(is_within(e, inner) for e in texts):
                    yield from of(member.part, inner, (*trail, member.label))

    return list(of(root, (), ()))


def corrected(lines: list[Line], outdated: Mapping[Place, str]) -> list[Line]:
    """Some lines get an outdated value, and their right one follows at the end."""
    late = [each for each in lines if each.place in outdated]
    return [
        *(each._replace(text=outdated.get(each.place, each.text)) for each in lines),
        *(
            each._replace(section=CORRECTIONS, label=f"{each.section} / {each.label}".lstrip(" /"))
            for each in late
        ),
    ]


@dataclass(slots=True)
class _Shown:
    """A value beside its label, or under it if either is long."""

    line: Line
    subject: object

    def _laid(self, sketch: Sketch, room: int) -> Widget:
        _, label, text, _ = self.line
        face, left = sized(sketch, face=_FACE), room * 2 // 5
        if sketch.look.body.width(label) < left - 8 and face.width(text) <= room - left:
            value = About(Text(text, face=_FACE), self.subject)
            return Row(Sized(Text(label, "muted"), left), Grow(value))
        is_whole = max(map(face.width, text.split())) <= room - 32
        *first, last = [text] if is_whole else pieces(text)

        def piece(text: str, goes_on: bool) -> Widget:
            arrow = Icon("corner-down-left", size=12) if goes_on else Sized(None, 12)
            return Row(Grow(About(Paragraphs(text, face=_FACE), self.subject)), arrow, pad=(10, 0))

        hint = bool(first) and Paragraphs("No space belongs at an arrow.", "faint", -2)
        rows = [*(piece(each, True) for each in first), piece(last, False)]
        return Column(Paragraphs(label, "muted"), *rows, hint, gap=1)

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self._laid(sketch, room).measure(sketch, room)[1]

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        self._laid(sketch, rect.w).arrange(sketch, rect)


def body_of(request: int, lines: tuple[Line, ...]) -> Iterator[Widget]:
    """Each line is about its request and its number."""
    section = ""
    for number, line in enumerate(lines):
        if line.section != section:
            section = line.section
            heading = Paragraphs(section, "red" if section == CORRECTIONS else "ink", bold=True)
            yield Column(Sized(None, 1, 4), heading, pad=(0, 3), edge="bottom")
        yield _Shown(line, (request, number))
