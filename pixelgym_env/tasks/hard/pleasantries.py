"""The words around the point of a message, which bear on no job and suit any sender."""

from pixelgym_env.tasks.office.dice import Dice

SUBJECTS = (
    *("Catching up", "A quick note", "This week", "From my desk", "Hello again", "News"),
    *("Odds and ends", "One more thing", "Before I forget"),
)
"""Subjects that give nothing away."""
ASIDES = (
    "The photographs of the summer party are ready, and you are in rather a lot of them.",
    "I found the umbrella that went missing. It had been behind the door all along.",
    "The book that you recommended has arrived. I shall start it at the weekend.",
    "Our front desk now opens at half past eight, in case you should ever call by.",
    "Thank you for the tip about the bakery on the corner. You were quite right.",
    "The window cleaners come on Friday, so I am clearing my sill.",
    "Someone has left a grey scarf by our lifts, and I wondered whether it is yours.",
    "There is cake in our kitchen, for as long as it lasts.",
    "Our car park will be swept tonight. It needs nothing from you.",
)
"""The whole point of a message that needs nothing."""
_OPENINGS = (
    "I hope that all is well with you, and that the week has been kinder to you than to us.",
    "I meant to write sooner, but one thing after another has kept me from my desk lately.",
    "It was good to hear your news the other day, and I am glad that things have calmed down.",
    "I am catching up on my correspondence at last, so forgive me if this is a little brief.",
    "I tried your line a moment ago and had no luck, so I am putting this in writing instead.",
    "I trust that you are keeping well, and that the family has got over those colds by now.",
    "It has been one of those weeks here, with the phone ringing from morning until night.",
    "I am writing this between two appointments, so please excuse any slips of the keyboard.",
    "Thank you for your patience with me. I know how much you have on your plate just now.",
    "Sorry to add to your inbox, which I am sure is full enough already.",
    "Thank you for taking all this on. I know how much of it goes unseen.",
    "I am working through my own list this morning, and have got as far as you.",
)
_SMALL_TALK = (
    "The builders are still with us, and we are all working out of boxes on the second floor.",
    "Half of the corridor is down with a cough, so those who are left are running about a lot.",
    "The road outside has been dug up again, and getting in takes twice as long as it should.",
    "Our new telephones have been fitted, and nobody has yet found out how to transfer a call.",
    "The heating has been playing up all week, which has done nothing for anybody's temper.",
    "We have a new kitchen at long last, and the coffee is a great deal better than it was.",
    "The lift is out of order once more, so I am getting more exercise than I had planned.",
    "My new glasses have come at last, so I can read my own screen again.",
    "I took the early train today, and had the whole floor to myself for an hour.",
    "We have had the decorators in, and the whole place still smells of paint.",
    "Our printer has given up again, and the coffee machine looks like following it.",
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


def at_length(dice: Dice, point: str) -> str:
    """Paragraphs that end with a point, after more small talk than any preview shows."""
    return f"{dice.choice(_OPENINGS)} {dice.choice(_SMALL_TALK)}\n{point}"


def wrapped(dice: Dice, point: str, lead: str = "") -> str:
    """As `at_length`, but `lead` is said first, and a courtesy may follow the point."""
    parts = lead, at_length(dice, point), dice.choice(_ENDINGS) * dice.chance(0.5)
    return "\n".join(filter(None, parts))
