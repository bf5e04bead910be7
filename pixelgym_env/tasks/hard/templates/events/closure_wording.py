"""The wording of the procedure for a closed room, and of the meetings' notes."""

from collections.abc import Sequence
from typing import NamedTuple

TITLE, REGISTER, STAIRS = "Room closure procedure", "Room register", "Stairs only"


class Needs(NamedTuple):
    """What a meeting's replies and notes add to its list of guests."""

    declined: int = 0
    seats: int = 0
    video: bool = False
    step_free: bool = False
    notes: Sequence[str] = ("Bring the latest figures.", "The agenda follows the day before.")


REMOTE = "{} is abroad that week and will be on the screen.", "{} is dialling in from home."
HURT = "{} is on crutches for another month.", "{} will be in a wheelchair after the operation."
VISITORS = "Two auditors will sit in; they have no invitation.", "{} is bringing both trainees."
KINDS = (
    Needs(declined=2),
    Needs(seats=2, notes=VISITORS),
    Needs(step_free=True, notes=HURT),
    Needs(seats=-1, video=True, notes=REMOTE),
    Needs(declined=1, seats=1, notes=("Our new intern will come along to take the minutes.",)),
    Needs(notes=("{} had meant to dial in, but will be with us in person after all.",)),
    Needs(1, -1, True, True, ("{} joins by camera. {} cannot manage steps at present.",)),
    Needs(notes=("{} is off the crutches at last, and is taking the stairs again.",)),
    Needs(declined=1, notes=("The two auditors who were to sit in have called it off.",)),
)


AGENDAS = (
    "We go through the open points from last time, and then plan the next two weeks.",
    "The papers went round on Monday. We take them as read, and go straight to questions.",
    "Each of us gives a short report, and what time is left is for discussion.",
)
HOUSEKEEPING = "Bring your own mug.", "Please be on time.", "Minutes will follow."


def rules_text(manager: str, fallback: str, is_current: bool) -> list[str]:
    who = "who has not declined" if is_current else "who has accepted"
    return [
        f"Only {manager} of Facilities says when a room is out of use, and the latest word counts.",
        "Every meeting that you organize in the room, and that overlaps the closure even in part, "
        "keeps its time and gets the free room with the fewest seats that meets its needs. Of a "
        "repeating meeting, change only the occurrences in the closure.",
        f"A meeting needs a seat for you, for each guest {who}, and for anyone else whom its notes "
        "say will come. Someone who joins from elsewhere takes no seat, but the room needs video.",
        "If someone who comes cannot walk freely, by the notes or by their own mail, the way "
        "there must have no stairs.",
        f"The workbook {REGISTER} says how each room is reached. Its remarks overrule Calendar.",
        f'If no room will do, set the meeting to No room, and its location to "{fallback}".',
        "Meetings that other people organize are theirs to move. Leave them as they are.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
