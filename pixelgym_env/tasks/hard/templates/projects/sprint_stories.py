"""What is said on a sprint's cards about the work that is left, and about testing."""

from pixelgym_env.tasks.hard.templates.projects.product import Product, Thread
from pixelgym_env.tasks.office.people import Person


def reports(
    board: Product, owner: Person, planned: int, day_points: int
) -> list[tuple[Thread, int]]:
    """What may have been said about the work that is left, and the points that result."""
    other = board.dice.choice([each for each in board.team if each != owner])
    left, wrong = board.dice.sample([n for n in range(2, 8) if n != planned], 2)
    said, guess = (owner, f"About {left} points of this remain."), f"{wrong} points"
    retracted = owner, "Disregard my last comment. It was meant for another card."
    return [
        ([(owner, "I need two more days to finish this.")], 2 * day_points),
        ([(other, f"From what I have seen, {guess} are left here.")], planned),
        ([said, (other, f"I doubt it. Put down {guess} for the rest.")], left),
        ([said, (owner, f"Make that {guess}."), retracted], left),
        ([(owner, f"I am {left} points into this, with the rest to go.")], planned - left),
        ([(owner, f"{guess} to go."), (owner, "The tests add a day to that.")],
         wrong + day_points),
        ([(other, f"Is it {left} points from here?"), (owner, "No, nothing is done yet.")],
         planned),
        ([(owner, f"The card that I took before this one cost me {guess}.")], planned),
        ([(owner, "Only a day's work to go."), (other, "Or two, knowing you.")], day_points),
        ([said, (owner, "Double that, now that I have seen the old code.")], 2 * left),
        ([(other, f"Would {guess} cover the rest?"), (owner, "That plus a point.")], wrong + 1),
        ([said, (owner, "Since then I have got one more point done.")], left - 1),
    ]  # fmt: skip


def verdicts(tester: Person, other: Person) -> tuple[list[Thread], list[Thread]]:
    """Threads on cards in Done: those that leave a card finished, and those that do not."""
    faults = (
        "Nice to look at, but it forgets every setting when I sign out.",
        "Nine of my ten checks went through. The tenth did not.",
        "It is fine on my laptop. On a phone the button does nothing.",
    )
    fault, second, third = ((tester, each) for each in faults)
    passed, mended = (tester, "I have tried it again, and all is well."), (other, "Mended, I hope.")
    sound: list[Thread] = [
        [(tester, "I tried hard to break this, and could not.")],
        [fault, mended, passed],
        [(other, faults[2]), (tester, "I cannot make that happen. It passes.")],
        [(tester, "It failed at first, but that was my own cable. No fault here.")],
        [(other, faults[0])],
        [],
    ]
    relapse = tester, "The same fault was back this morning."
    return sound, [[second], [third, (other, "That is fixed now.")], [fault, passed, relapse]]
