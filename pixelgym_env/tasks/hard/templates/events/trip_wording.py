"""The wording of the rules for cover, and of the meetings' notes."""

from typing import NamedTuple

from pixelgym_env.tasks.office.people import Person

DECIDING = (
    "Three bids are in, and we must pick one before we leave the room.",
    "A short update first. After that, the budget needs our yes or no.",
    "We settle the launch date here.",
    "The draft has gone round; this is where we approve it or send it back.",
    "The choice of venue was put off last time, and cannot be put off again.",
    "Before we break up, we vote on the new name.",
)
INFORMING = (
    "The supplier was chosen last week. This is only to tell everyone how it went.",
    "A tour of the new dashboard, for anyone who is curious.",
    "Finance has already approved the budget, and will talk us through it.",
    "Just a round of news. Any choices wait for next quarter.",
    "We were to pick the venue here, but that has since been settled by mail.",
    "The vote on the new name has moved to next month's meeting.",
)


AGENDAS = (
    "We go round the table for news first, and then look at last month's figures.",
    "The slides are in the usual folder. Please read them beforehand if you can.",
    "This is mostly a progress report, with time for questions at the end.",
)
HOUSEKEEPING = "There will be coffee.", "Please be on time.", "Minutes will follow."


class Terms(NamedTuple):
    hours: int
    amount: int
    weeks: int
    head: Person


def rules_text(terms: Terms) -> list[str]:
    later = "one week" if terms.weeks == 1 else "two weeks"
    return [
        f"You are away from {terms.hours} hours before your flight out leaves until {terms.hours} "
        "hours after your flight home lands. Each event that overlaps that time, even in part, "
        "follows the first rule below that fits it. In a series, only that occurrence does.",
        "An event in the calendar Personal stays as it is. All other calendars count.",
        f"Answer an invitation from {terms.head.name} with Tentative (Maybe), and likewise one "
        f"whose notes say that the same person is hosting. Decline any other "
        "event that someone else organizes.",
        "If every guest has declined a meeting of yours, delete it.",
        "A meeting in the calendar Clients goes ahead if the open deals (neither won nor lost) of "
        f"that company in the CRM come to ${terms.amount:,} or more. Add the company's owner as a "
        "guest. If the owner has mailed that they cannot cover, add the person they name instead.",
        "Postpone any other meeting in Clients, and any meeting whose notes say that something is "
        f"to be decided there. It moves to the same time exactly {later} later.",
        "Delete what is left. Make no other change, whoever asks for it.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
