"""The wording of the rules for admission to a course, and of the applications."""

TITLE, WORKBOOK, WAITING = "Course admission rules", "Training records", "Waiting list"
MOST_OF_A_TEAM = 2
SOME_DAYS = (
    "Please put me down for {can}. I cannot do any other day.",
    "I am on shift on {cannot}, so that is out. The rest would suit me.",
    "I would have liked {cannot}, but I am away then. I can do {can}.",
)
ANY_DAY = (
    "Count me in, on whichever day has room.",
    "I would like a place. {last} is a little easier, but I can do any of the days.",
    "My leave on {first} has been called off, so any session suits me.",
)
REMARKS = (
    "I helped out in {team} last week, but I am back with my own team now.",
    "There was talk of a stocktake on {day}, but it would not involve me.",
    "I may be moving to {team} next year, though nothing is settled.",
    "I have checked my rota again, and what I wrote above is right.",
)


def rules_text(trainer: str, basics: str, duty: str, year: int) -> list[str]:
    return [
        f"Applications come by mail, and count if they arrived by the closing day that "
        f"{trainer} set. Only applicants themselves can apply, change or withdraw. "
        "Their latest word counts, and their first message keeps its turn.",
        f"An applicant must have passed {basics} in {year} or later, by the sheet History "
        f"of the workbook {WORKBOOK}. Anyone else gets no place, and does not wait for one.",
        f"Those whose duty is {duty} on the sheet Staff take their turns first, and then the "
        "others. Within each group, the earlier application goes first. What applicants say of "
        "their own team or name overrules the workbook.",
        "Each gets the earliest session that they can attend, that has a place left, and that "
        f"does not yet have {MOST_OF_A_TEAM} people of their team. Preferences do not count.",
        "A session's notes in Calendar give its places. Guests who are on it already stay, and "
        "count toward both limits. You take no place. Add those who get one as guests.",
        f"Write the full names of those who are left on the sheet {WAITING}, from A2 down, in "
        "the order of their turns. Send no mail.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
