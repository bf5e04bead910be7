"""Text for the shop's orders that bears on no job."""

from pixelgym_env.tasks.office.dice import Dice

_DELIVERY = (
    "Leave the parcel with the neighbour if nobody is in.",
    "Ring before delivery, as the bell does not work.",
    "The entrance is round the back, past the bicycle sheds.",
    "Wants as little packaging as we can manage.",
    "Reception there closes at four.",
    "Third floor, and there is no lift.",
    "Wants a printed invoice in the box.",
    "The dog barks, but is friendly.",
)
_CONTACT = (
    "Heard of us from a friend.",
    "Prefers to be rung in the afternoon.",
    "Would like our next catalogue.",
    "Was very pleasant on the phone.",
    "Does not want the newsletter.",
    "Asked about our opening hours.",
)


def note(dice: Dice, point: str = "") -> str:
    """An order's note. Its point, if it has one, stands among everyday remarks."""
    first, last = dice.sample((dice.choice(_DELIVERY), dice.choice(_CONTACT)))
    return f"{first} {point} {last}" if point else f"{first} {last}"
