"""The wording of the rules for leave, and of the requests."""

from pixelgym_env.tasks.office.people import Person

BOOK, SHEET, MAIL = "Leave ledger", "Staff", "Leave requests"
ASKING = (
    "I would like to be off from {first} to {last}, both included.",
    "Could I take leave starting on {first}? I would be back at my desk on {back}.",
    "We have found a cottage. My first day away would be {first}, and my last {last}.",
)


SUBJECT = "Leave round"
REMARKS = (
    "I had thought of coming in on {day}, but my manager says that there is no need.",
    "There is a delivery on {day}, which my team knows how to take without me.",
    "{partner} and I had talked of going together, but I want the days either way.",
    "I looked at staying a day longer, but the fares made up my mind against it.",
    "If {partner} asks, I have left the keys to the cupboard in the top drawer.",
)
COMING_IN = (
    "I cannot get out of the stocktake on {day}, so I will be at work for that one day.",
    "There is a delivery on {day}, and I have promised to break off and work that day.",
)
TOGETHER = (
    "{partner} and I are going together, so if they cannot have their leave, drop mine.",
    "All this hangs on {partner}, who is driving. Without their leave I do not want mine.",
)
LONGER = "I have just seen that the ferry back runs later, so make my last day away {day}."
FOLLOW_UPS = {
    "withdrawn": "Our plans have fallen through, so I will be working as usual.",
    "doubted": "The trip may be off. Keep my request as it is unless I write again.",
    "chased": "I only wanted to be sure that this had reached you. Nothing has changed.",
}


def rules_text(carry: int, most: int, payroll: Person, has_events: bool) -> list[str]:
    events = (
        "For each granted request, add one all-day event to the calendar Team, from its first to "
        'its last day of leave. Name it like "Jo Doe on leave", and fill in nothing else.'
    )
    return [
        f"Requests are the mail with {SUBJECT} in the subject. Not all of it may have been filed "
        f"in the folder {MAIL}. Only the person who asked can change or "
        "withdraw one. Decide them in the order in which they were sent. A request whose dates "
        "a later message changed counts as sent with that message.",
        "A day of leave is a day from Monday to Friday, except a day on which Calendar shows the "
        "office closed, a weekday on which the person never works, and a day on which they say "
        "that they will work.",
        f"The workbook {BOOK} has each person's balance: the allowance, plus at most {carry} of "
        "the carried days, less the used days. Refuse a request for more days than the balance. "
        f"Mail from {payroll.name} of payroll overrules the workbook.",
        f"Refuse a request if, on any of its days of leave, {most} or more others of the team have "
        "a day of leave. Count the leave that Calendar showed before, and requests already "
        "granted in this "
        "round.",
        "A request is granted whole or not at all. Under Granted in the workbook, enter its days "
        "of leave, or 0 if it is refused or withdrawn. Change nothing else there.",
        events if has_events else "Change nothing in Calendar.",
        "If news comes while you work, everything must end as if you had known from the start.",
        f"Last of all, mail {payroll.address} with the subject Leave granted, and as the text only "
        "the total of the days granted, in digits.",
    ]
