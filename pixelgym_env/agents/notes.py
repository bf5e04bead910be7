"""What a demonstration notes on each screen, so that its later turns need no earlier screenshot.

The choice of notes looks ahead in the oracle's plan. Their text is only ever what is drawn.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from pixelgym_env.actions import Finish, Input, Typing
from pixelgym_env.agents.planned import PlannedTurn, Sight, letters
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.desktop.screen import shows
from pixelgym_env.ui.kit.controls import Sighting
from pixelgym_env.ui.page import Rect
from pixelgym_env.worlds.office import OfficeWorld

APART = " | "
"""Stands between texts that are not next to each other on the screen."""
_SHORT = 130
"""A subject or a table's row of at most this many characters is noted whole."""
_SYNTAX = re.compile(r"\b[A-Z]{1,2}\d+:[A-Z]{1,2}\d+|\b[a-z]+:(?=\S)|(?<!\S)=\S.*")
"""Ranges of cells, search operators and formulas, which nobody copies from a screen."""


def written(inputs: Sequence[Input]) -> list[str]:
    """The texts that inputs type, or give as the answer."""

    def text_of(each: Input) -> str:
        if isinstance(each, Typing | Finish):
            return each.text if isinstance(each, Typing) else each.answer or ""
        return each if isinstance(each, str) and len(each) == 1 else ""

    runs = groupby(map(text_of, inputs), bool)
    return ["".join(run) for is_text, run in runs if is_text]


def words_of(text: str) -> set[str]:
    """The words of a text that would have to be copied. Short numbers are left to the facts."""
    words = _drawn_words(_SYNTAX.sub(" ", text))
    return {each for each in words if len(each) > 2 or each.isalpha()}


def _drawn_words(text: str) -> set[str]:
    """An address or a code also counts as one word, because its parts may be known without it."""
    whole = re.findall(r"\S+@\S+|\b[A-Z]+-\d+", text)
    return {*re.findall(r"[^\W_]+", text.casefold()), *map(letters, whole)}


def _words_on(sight: Sight) -> set[str]:
    return _drawn_words(" ".join(each.text for each in sight.elements))


def notes_ahead(plan: Sequence[PlannedTurn], known: str, noted: set[str | See]) -> list[list[str]]:
    """The notes of each turn. `known` is the task and the earlier notes, which hold `noted`."""
    notes = [*_of_facts(plan, noted)]
    for at, turn in enumerate(plan):
        if not (text := _typed_from(plan, at)):
            continue
        have = _drawn_words(" ".join([known, *(each for some in notes[: at + 1] for each in some)]))
        missing = words_of(text) - have
        if missing:
            missing -= _words_on(turn.sight)
        while missing and (found := _source([each.sight for each in plan[:at]], missing)):
            place, line = found
            notes[place].append(line)
            missing -= _drawn_words(line)
    return notes


def _typed_from(plan: Sequence[PlannedTurn], at: int) -> str:
    """What a turn types, with the rest of a text that other turns begin or end."""
    if not written(plan[at].inputs):
        return ""
    first = last = at
    while first and written(plan[first].inputs[:1]) and written(plan[first - 1].inputs[-1:]):
        first -= 1
    while (
        plan[last + 1 :] and written(plan[last].inputs[-1:]) and written(plan[last + 1].inputs[:1])
    ):
        last += 1
    # A single letter may be a shortcut, and no part of the text after it.
    inputs = [each for turn in plan[first : last + 1] for each in turn.inputs]
    return " ".join([*written(inputs), *written(inputs[len(plan[first].inputs) :])])


def _source(sights: Sequence[Sight], words: set[str]) -> tuple[int, str] | None:
    """The latest drawn text with the most of the words, and the turn from which it has shown."""
    scored = [
        (len(words & _drawn_words(each.text)), at, -len(each.text), each.text)
        for at, sight in enumerate(sights)
        if any(map(sight.shows, words))
        for each in sight.elements
    ]
    count, at, _, text = max(scored, default=(0, 0, 0, ""))
    while at and any(each.text == text for each in sights[at - 1].elements):
        at -= 1
    return (at, text) if count else None


def facts_on(sight: Sight, facts: Sequence[str | See]) -> list[str | See]:
    """Those of the facts that a screen shows."""
    return [
        each
        for each in facts
        if (each.text in _text(_lines(sight, each)) if isinstance(each, See) else sight.shows(each))
    ]


def _of_facts(plan: Sequence[PlannedTurn], noted: set[str | See]) -> Iterator[list[str]]:
    noted = set(noted)
    for at, turn in enumerate(plan):
        new = facts_on(turn.sight, wanted(plan[at:], noted))
        noted.update(new)
        plain = [each for each in new if isinstance(each, str)]
        yield [*plain, *_in_context(turn.sight, [e for e in new if isinstance(e, See)])]


def wanted(plan: Sequence[PlannedTurn], noted: set[str | See]) -> list[str | See]:
    """The facts that are worth a note now. A classic fact that stays in view needs none."""
    facts = {
        fact: None
        for turn in plan
        for fact in turn.facts
        if fact not in noted and (isinstance(fact, See) or not turn.sight.shows(fact))
    }
    return [*facts]


def _lines(sight: Sight, fact: See) -> list[Sighting]:
    assert isinstance(sight.world, OfficeWorld)
    desktop = sight.world.desktop
    lines = ((pane, line) for _, pane in desktop.panes for line in pane.sightings)
    return [e for pane, e in lines if e.subject == fact.subject and shows(desktop, pane, e)]


def _text(lines: Sequence[Sighting]) -> str:
    return " ".join(each.text for each in lines)


def _in_context(sight: Sight, facts: Sequence[See]) -> list[str]:
    """A note for each subject, with enough of the text around its facts to make sense of them."""
    notes: dict[object, dict[str, None]] = {}
    for fact in facts:
        lines = _lines(sight, fact)
        row = _row_of(sight, lines[0]) if len(lines) == 1 else []
        if len(row) > 1:
            pieces = row if len(APART.join(row)) <= _SHORT else [row[0], lines[0].text]
            notes.setdefault(lines[0].rect.y, {}).update(dict.fromkeys(pieces))
        else:
            pieces = [*_listed_as(sight, fact, lines), *_pieces(lines, fact.text)]
            notes.setdefault(fact.subject, {}).update(dict.fromkeys(pieces))
    texts = [APART.join(pieces) for pieces in notes.values()]
    # A fact may run over cells that a note has apart, or that it has only once.
    return texts + [e.text for e in facts if letters(e.text) not in letters("".join(texts))]


def _listed_as(sight: Sight, fact: See, lines: Sequence[Sighting]) -> list[str]:
    """The row of the record that a fact is about, for a short fact elsewhere, such as a heading."""
    assert isinstance(sight.world, OfficeWorld)
    key = fact.subject[-1] if type(fact.subject) is tuple else None
    if len(_text(lines)) > _SHORT // 4:
        return []
    controls = (each for _, pane in sight.world.desktop.panes for each in pane.controls)
    boxes = [each.box for each in controls if each.role == "row" and each.widget == key]
    rows = [each for each in sight.elements if each.role == "row" and each.box in boxes]
    return [e.text for e in rows[:1] if e.text and not Rect(*e.box).meets(lines[0].rect)]


def _row_of(sight: Sight, line: Sighting) -> list[str]:
    """The plain texts beside a line, as in a table's row. Empty for a line of a control."""
    level = [
        each
        for each in sight.elements
        if each.role == "text" and abs(Rect(*each.box).center.y - line.rect.center.y) <= 1
    ]
    row = [each.text for each in sorted(level, key=lambda each: each.box)]
    return row if line.text in row and len(line.text) <= _SHORT // 2 else []


def _pieces(lines: Sequence[Sighting], fact: str) -> list[str]:
    """A short subject whole. Of a long subject, its heading and the fact's sentences."""
    whole = _text(lines)
    if len(whole) <= _SHORT and not any(len(each.text) > _SHORT // 2 for each in lines[:-1]):
        return [each.text for each in lines if letters(each.text)]
    start, at, holding = whole.index(fact), 0, []
    for line in lines:
        if start < at + len(line.text) and at < start + len(fact):
            holding.append(line)
        at += len(line.text) + 1
    before, _, after = _text(holding).partition(fact)
    rest = "" if fact.endswith((".", "!", "?")) else re.split(r"(?<=[.!?]) ", after)[0]
    sentence = re.split(r"(?<=[.!?]) ", before)[-1] + fact + rest
    above = lines[: min(lines.index(holding[0]), 3)]
    heading = [each.text for each in above if 3 < len(each.text) <= _SHORT // 3]
    return [*heading[:2], sentence.strip()]
