"""The wording of the guide to booking interviews, and of the candidates' mail."""

from typing import NamedTuple

from pixelgym_env.tasks.office.people import Person

TITLE, WORKBOOK, SUBJECT = "Interview booking guide", "Hiring round", "Interview availability"
OFFERS = (
    "I can do {day}, any time between {start} and {end}.",
    "On {day} I am free from {start}, and have to be gone by {end}.",
    "The only gap that I have is {start} to {end} on {day}.",
    "Would {day} work? Nothing before {start}, please, and I must finish by {end}.",
)
REMARKS = (
    "I was in {city} last month, but I am back home now and will stay there.",
    "My references are in {city}, in case you want to ring them at a civil hour.",
    "I had thought that I would have to leave an hour early, but that has sorted itself out.",
    "My last employer was in {city}, so I am used to calls at odd hours.",
)


class Terms(NamedTuple):
    senior: int
    other: int
    gap: int


def rules_text(terms: Terms, recruiter: Person) -> list[str]:
    return [
        f"Interview the candidates whom the workbook {WORKBOOK} marks as Shortlisted, unless they "
        "have withdrawn by mail. Their times are in their mail, where the latest word counts.",
        f"Mail from the recruiter, {recruiter.name}, overrules the workbook.",
        "A candidate's times are on the clock of their city in the workbook, unless they say "
        "otherwise. Use the offsets in Calendar's list of time zones, and ignore summer time.",
        f"An interview takes {terms.senior} minutes at the grade Senior, and {terms.other} for any "
        "other. It is held by you and by the team's interviewer, who is on the sheet Panels.",
        "Take the candidates by score, from the highest. Each gets the earliest start on a quarter "
        "hour at which the whole interview is within their times, within 09:00 to 17:00 on our "
        "clock, and free for both of you. An invitation that was declined takes no time.",
        f"Keep at least {terms.gap} minutes between any two interviews. Other events need no gap.",
        'Put each in the calendar Work as "Interview: " and the full name, with the interviewer '
        "as the only guest. Fill in nothing else. Book nothing for a candidate who does not fit.",
        "If news comes while you work, the bookings must end as if you had known from the start.",
    ]
