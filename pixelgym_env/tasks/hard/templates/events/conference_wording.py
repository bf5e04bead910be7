"""The wording of a conference's rules and topics, and of its speakers' mail."""

from typing import NamedTuple

TOPICS = (
    *("Pricing", "Open data", "Hiring well", "Safer sites", "Green freight", "Export law"),
    *("Small teams", "Cyber basics", "Brand voice", "Cash flow", "Field trials", "Automation"),
    *("Fair wages", "Less waste", "Trade shows", "Good manuals", "Night shifts", "Insurance"),
    *("Apprentices", "Cold chains", "Patents", "Remote work", "Packaging", "Late payers"),
)
AGREEING = (
    "The new date is fine by me, and my talk stays as it is.",
    "I shall come the night before, so put me wherever you like.",
    "No changes from my side. I may have to miss the dinner afterwards.",
)
REMARKS = (
    "I had thought of dropping the demo, but have decided to keep my talk as long as it is.",
    "There is a later train too, but I will take the early one and be there from the start.",
    "A colleague has offered to speak in my place, but I would not miss it.",
    "I will bring my own slides on a stick, in case the network lets us down.",
)
SUITS = "Thank you for letting me know about the move, which I have put in my diary."


class Terms(NamedTuple):
    opens: int
    gap: int
    lunch: int


def rules_text(terms: Terms, opens: str, chair: str, hall: str, spare: str) -> list[str]:
    return [
        f"The chair, {chair}, sets the dates, and may change the running order. In any mail, the "
        "latest word counts.",
        f"A day's first session starts at {opens}. The sessions follow the running order in the "
        f"deck, whatever order Calendar had, with {terms.gap} minutes between them.",
        f"A day's first session to end at 12:00 or later is followed by {terms.lunch} minutes for "
        "lunch, in place of the usual gap. Lunch gets no event.",
        "A session keeps the length that it has in Calendar. Its speaker may shorten it, but "
        "only the chair may lengthen it. If a speaker withdraws, delete the session.",
        "At each start, hold the first remaining session of that day's running order whose "
        "speaker has arrived by then.",
        f"Sessions are in {hall}. One that overlaps someone else's booking of that "
        f"room keeps its time, and is held in {spare}.",
        "Move the existing events, and change only their times and rooms. Then put the time "
        "at which the first day's last session ends in the box on the slide Close of the day.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
