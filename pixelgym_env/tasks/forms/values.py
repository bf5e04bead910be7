"""A seeded, valid text for one control."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from pixelgym_env.tasks.forms import lifelike, patterns, wording
from pixelgym_env.tasks.forms.parts import Leaf
from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.ui.kit.choices import ON

MOST_CHARACTERS = 200
_ANNOTATIONS = ("type", "examples", "title")


def first_value(leaf: Leaf, place: str) -> str:
    """A valid text, in ASCII if one is found. Raises `ValueError`, which names the keywords."""
    if leaf.kind == "boolean":
        return ON * leaf.accepts(True)
    found = ""
    for text in (each for seed in range(8) for each in _valid(leaf, Dice(seed))):
        if text.isascii() or leaf.kind == "choice":
            return text
        found = found or text
    if found:
        return found
    rules = " and ".join(f"{k} {v!r:.80}" for k, v in leaf.rules.items() if k not in _ANNOTATIONS)
    raise ValueError(
        f"{rules} at {place} cannot be honoured: no value of one line and at most "
        f"{MOST_CHARACTERS} characters was found; relax that, or add a valid value to `examples`"
    )


def draw_value(leaf: Leaf, dice: Dice) -> str:
    if leaf.kind == "boolean":
        return leaf.spare
    needs_ascii = leaf.kind != "choice" and leaf.spare.isascii()
    return next((t for t in _valid(leaf, dice) if t.isascii() or not needs_ascii), leaf.spare)


def _valid(leaf: Leaf, dice: Dice) -> Iterator[str]:
    if leaf.kind == "choice":
        yield dice.choice(list(leaf.options))
        return
    for text in map(leaf.tidy, (_strings if leaf.kind == "string" else _numbers)(leaf, dice)):
        is_typable = len(text) <= MOST_CHARACTERS and wording.is_typable(text)
        if is_typable and leaf.accepts(leaf.value(text)):
            yield text


def _strings(leaf: Leaf, dice: Dice) -> Iterator[str]:
    """Candidates, from the most lifelike to the least."""
    rules = leaf.rules
    least = min(rules.get("minLength", 1), MOST_CHARACTERS + 1)
    make = lifelike.text_maker(leaf.names, rules["title"], rules.get("format", ""))
    examples = dice.sample([each for each in rules["examples"][:20] if isinstance(each, str)])
    for _ in range(3 if make else 0):
        yield from _spellings(make(dice) if make else "")
    # A single example would give every task the same value.
    yield from examples if len(examples) > 1 else ()
    yield from _spellings(lifelike.phrase(dice))
    for length in (6, 3, least + 4, least, 1, 10) if "pattern" in rules else ():
        core, word = patterns.matching(rules["pattern"], dice, length), content.tag(dice)
        # A pattern with one anchor, such as ^x- or \.pdf$, leaves the rest of the value free.
        is_prefix, is_suffix = rules["pattern"].startswith("^"), rules["pattern"].endswith("$")
        if core and is_prefix != is_suffix and not (core[-1] if is_prefix else core[0]).isalnum():
            yield core + word if is_prefix else word + core
        yield core
    yield from examples
    text = (make or lifelike.phrase)(dice)
    while len(text) < least:
        text += f" {content.topic(dice)}"
    yield text[: rules.get("maxLength")]
    yield re.sub(r"\W", "x", text)[: rules.get("maxLength")]


def _spellings(text: str) -> Iterator[str]:
    yield from (
        text,
        text.replace("-", ""),
        content.slug(text),
        content.slug(text).replace("-", "_"),
    )


def _numbers(leaf: Leaf, dice: Dice) -> Iterator[str]:
    rules = leaf.rules
    usual_low, usual_high, places = lifelike.number_range(leaf.names, rules["title"])
    lows = [Fraction(str(rules[key])) for key in ("minimum", "exclusiveMinimum") if key in rules]
    highs = [Fraction(str(rules[key])) for key in ("maximum", "exclusiveMaximum") if key in rules]
    steps = [Fraction(1, 10**each) for each in (places, 2, 4, 8, 12)]
    if "multipleOf" in rules or leaf.kind == "integer":
        step = Fraction(str(rules.get("multipleOf", 1)))
        steps = [Fraction(step.numerator) if leaf.kind == "integer" else step]
    for step in steps:
        low, high = max([*lows, Fraction(usual_low)]), min([*highs, Fraction(usual_high)])
        if high - low < 3 * step:
            span = max(Fraction(usual_high - usual_low), 20 * step)
            low = max(lows, default=min([*(each - span for each in highs), Fraction(0)]))
            high = min([*highs, low + span])
        first, last = math.ceil(low / step), math.floor(high / step)
        for _ in range(4 if first <= last < 10**24 else 0):
            number = dice.between(first, last) * step
            yield f"{Decimal(number.numerator) / number.denominator:f}"
    yield from (str(each) for each in rules["examples"] if type(each) in (int, float))
