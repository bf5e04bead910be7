"""Seeded ways to fill in a whole form, each of which the validator accepts."""

from typing import Any

from jsonschema_rs import ValidationErrorKind

from pixelgym_env.tasks.forms.form import Form
from pixelgym_env.tasks.forms.parts import (
    Filled,
    Group,
    Leaf,
    Place,
    Rows,
    Texts,
    is_within,
    part_at,
    rows_in,
)
from pixelgym_env.tasks.forms.reading import pointer
from pixelgym_env.tasks.forms.values import draw_value
from pixelgym_env.tasks.office.dice import Dice

MOST_VALUES = 80
EXTRAS = (2, 6, 12)
"""How many optional values are asked for at each level, where the form has so many."""
_ROWS = (1, 2, 3)
_NONE_FITS = ValidationErrorKind.AnyOf, ValidationErrorKind.OneOfNotValid
_MET_BY_MORE = ("minProperties", "minItems", "contains", "oneOf")
"""A further value may tell apart two alternatives of a `oneOf` that both fit."""


class Unfillable(ValueError):
    """The draws found nothing that the validator accepts."""


class Filler:
    def __init__(self, form: Form, dice: Dice, level: int) -> None:
        self._form, self._dice, self._level = form, dice, level

    def draw(self) -> Texts:
        """All that is required, and then optional values for as long as the whole stays valid."""
        texts: Texts = {}
        self._require((), texts)
        texts = self._mended(texts, 60)
        wanted = len(texts) + EXTRAS[self._level - 1]
        fault = Unfillable("the schema allows only an empty form; give it a property to fill in")
        for _ in range(3 * EXTRAS[self._level - 1] + 4):
            if len(texts) >= wanted:
                break
            try:
                self._extend((), more := dict(texts))
                texts = texts if more == texts else self._mended(more, 12 if texts else 60)
            except Unfillable as error:
                fault = error
        if not texts:
            raise fault
        return texts

    def mistaken(self, texts: Texts) -> Texts | None:
        """The same with one wrong value, which the form would accept."""
        for place in self._dice.sample(list(texts))[:12]:
            filled = Filled(self._form.root, texts | {place: self.other(place, texts[place])})
            if filled.texts != texts and not self._form.messages(filled):
                return filled.texts
        return None

    def other(self, place: Place, text: str) -> str:
        """Another value for a control, if one is found."""
        leaf = part_at(self._form.root, place)
        assert isinstance(leaf, Leaf)
        drawn = (draw_value(leaf, self._dice) for _ in range(4))
        return "" if leaf.kind == "boolean" else next((e for e in drawn if e != text), text)

    def _require(self, place: Place, texts: Texts) -> None:
        """Fill in what a part cannot be without."""
        if len(texts) > MOST_VALUES:
            raise Unfillable(f"`required` and `minItems` ask for over {MOST_VALUES} values")
        match part_at(self._form.root, place):
            case Leaf() as leaf:
                if leaf.kind != "boolean" or not leaf.accepts(False) or self._dice.chance(0.5):
                    self._extend(place, texts)
            case Group(members):
                for key in (key for key, each in members.items() if each.is_required):
                    self._require((*place, key), texts)
            case Rows(least=least):
                for row in range(least):
                    self._begin((*place, row), texts)

    def _begin(self, place: Place, texts: Texts) -> None:
        """Make a blank part present."""
        count = len(texts)
        self._require(place, texts)
        if len(texts) == count:
            self._extend(place, texts)

    def _extend(self, place: Place, texts: Texts) -> bool:
        """Add something within a part. Returns False if the part is full."""
        part, count = part_at(self._form.root, place), len(texts)
        if isinstance(part, Leaf):
            if place not in texts and (text := draw_value(part, self._dice)):
                texts[place] = text
            return len(texts) > count
        steps: list[Any]
        if isinstance(part, Group):
            steps = list(part.members)
        else:
            steps = rows_in(texts, place)
            has_room = len(steps) < min(max(_ROWS[self._level - 1], part.least), part.most)
            steps += [max(steps, default=-1) + 1] * has_room
        for inner in ((*place, step) for step in self._dice.sample(steps)):
            is_begun = any(is_within(each, inner) for each in texts)
            (self._extend if is_begun else self._begin)(inner, texts)
            if len(texts) > count:
                return True
        return False

    def _mended(self, texts: Texts, tries: int) -> Texts:
        """Meets the keywords that tie values together, by drawing again where they fail."""
        form, dice, fault = self._form, self._dice, "a name is repeated"
        for _ in range(tries):
            filled = Filled(form.root, texts)
            error = next(form.errors(filled), None)
            if error:
                *holder, keyword = error.schema_path or ["the schema"]
                fault = f"{keyword} at #{pointer(holder)} cannot be honoured"
                while isinstance(error.kind, _NONE_FITS) and error.kind.context:
                    error = dice.choice(error.kind.context)[0]
            elif not filled.repeats:
                return filled.texts
            place = form.place_of(error, filled) if error else filled.repeats[0]
            wants_more = error and error.kind.name in _MET_BY_MORE
            if not (wants_more and self._extend(place, texts)):
                texts = {at: text for at, text in texts.items() if not is_within(at, place)}
                is_missing = error and error.kind.name == "required"
                (self._begin if is_missing else self._require)(place, texts)
        raise Unfillable(f"{fault}: no values that meet it were found; relax it")
