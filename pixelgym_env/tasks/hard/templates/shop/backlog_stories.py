"""What customers and colleagues say about the orders that wait for scarce stock."""

from pixelgym_env.tasks.office.dice import Dice

WAITS = (
    "The customer is travelling. Nothing is to leave us before {}.",
    "Their new premises open soon; dispatch on {} at the earliest.",
)
UPGRADES = (
    "To make up for the wait, we have moved this one to Express at our own cost.",
    "Paid the difference over the counter, so it now goes Overnight.",
)
COLLECTED = "Has already fetched all but one of the {sku} in person, so just that one is owed."
IDLE_NOTES = (
    "Asked what Express would cost, and found it too dear.",
    "Thought of fetching the {sku} in person, but lives too far away.",
    "Goes travelling on {day}, and would love to have it before then.",
    "Asked whether the {sku} comes in other colours, and will keep to this one.",
    "Has been told that the {sku} is scarce, and was understanding.",
    "Moves to bigger premises next year, and may order more then.",
)
_YES = ("Fine by me, put them at the front.", "Agreed. We owe them a favour.", "Yes, go ahead.")
_NO = ("I see no case for it. They wait their turn.", "Not this time, sorry.")
_AFTER_ALL = "I have heard their side now, and have come round. Let them jump the queue."
_TAKEN_BACK = "Scrap what I said. They have found a stopgap, so the usual turn will do."
_CHASES = (
    "Is there any news of my order? The sooner it comes, the better.",
    "I nearly bought elsewhere, but I would rather wait for yours.",
    "My sister says that I should cancel. I told her that I still want it.",
    "Please do not hold it back on my account. Any day suits me.",
    "I shall be away at some point, but the caretaker can always take it in.",
    "If it comes to it I can wait another week, although today would be lovely.",
)
_OFF = (
    "I have found one locally in the meantime, so please do not send mine.",
    "Keep it with you until I write again, as we have nowhere to put it.",
    "There will be nobody here to take it in, so it must not set off before {}.",
)
_ON = "That has all fallen through, so forget my last message and send it when you can."


def pleas(
    dice: Dice, chief: int, seller: int, keeper: int
) -> list[tuple[bool, list[tuple[int, str]]]]:
    """Whether the chief agrees in the end, and who says what on a plea's card."""
    yes, no = dice.sample(_YES), dice.sample(_NO)
    return [
        (True, [(chief, yes[0])]),
        (False, [(chief, yes[1]), (seller, "Thanks, I will tell them."), (chief, _TAKEN_BACK)]),
        (True, [(chief, no[0]), (seller, "Please ring them first."), (chief, _AFTER_ALL)]),
        (False, [(chief, no[1]), (seller, "I have promised it now, so take it as approved.")]),
        (True, [(chief, yes[2]), (keeper, "I would rather that they waited.")]),
        (False, [(keeper, yes[0]), (chief, "I agree that it is a sad story, but no.")]),
        (False, [(seller, "May I?"), (chief, "Ask me again next week."), (keeper, yes[2])]),
        (True, [(keeper, no[0]), (chief, "I do not see why we should refuse them. Do it.")]),
    ]


def letters(dice: Dice, soon: str, past: str) -> list[tuple[bool, list[str]]]:
    """Whether a customer is against dispatch today, and their messages from the oldest."""
    off = dice.sample([each.format(soon) for each in _OFF])
    chases = dice.sample(_CHASES * 6)
    return [
        (True, [off[0]]),
        (True, [chases.pop(), off[1]]),
        *[(True, [off[2], _ON, f"I am sorry to dither. {off[2]}"])] * dice.below(2),
        (False, [off[2], _ON]),
        (False, [_OFF[-1].format(past)]),
        *((False, [chases.pop() for _ in range(dice.between(1, 2))]) for _ in range(17)),
    ]
