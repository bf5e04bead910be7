"""The small talk around the point of a message, which bears on no job and suits any sender."""

from pixelgym_env.tasks.office.dice import Dice

_OPENINGS = (
    "I hope that this finds you well, and that your week has been calmer than mine.",
    "Sorry to add to your inbox, which I am sure is full enough already.",
    "Thank you for taking all this on. I know how much of it goes unseen.",
    "I had meant to ring you, but I never got near a telephone at a civil hour.",
    "I am working through my own list this morning, and have got as far as you.",
    "It was good to hear from you, and I am sorry to have been so slow to write.",
    "I gather that you have a lot on at present, so I will try to be brief.",
    "I am writing this between two calls, so please forgive any slips of style.",
)
_ASIDES = (
    "Our printer has given up again, and the coffee machine looks like following it.",
    "The builders next door have at last put their drills away, which is a mercy.",
    "I have finally reached the bottom of the pile of paper on my desk.",
    "My new keyboard is much louder than the old one, as my neighbours keep telling me.",
    "The plant on my window sill has survived against all odds, and is in flower.",
    "Someone brought in a lemon cake today, and I have had more than my share.",
    "My neighbour has taken up the trumpet, and is making slow progress.",
    "The book that everyone is talking about turned out to be as good as they say.",
)
_ENDINGS = (
    "There is no need to write back. I am sure that it is all in good hands.",
    "Do give my regards to everyone at your end.",
    "That is all from me, and thank you again for your trouble.",
    "I hope that the rest of your day goes smoothly.",
)


def wrapped(dice: Dice, point: str, lead: str = "") -> str:
    """Paragraphs that hold a point further down than any preview shows. `lead` is said first."""
    opening = f"{dice.choice(_OPENINGS)} {dice.choice(_ASIDES)}"
    return "\n".join(filter(None, (lead, opening, point, dice.choice(_ENDINGS) * dice.chance(0.5))))
