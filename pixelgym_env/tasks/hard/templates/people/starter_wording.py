"""The wording of the checklist for new starters, and of the mail about them."""

from pixelgym_env.tasks.office.people import Person

BOOK, SHEET, MAIL = "New starter list", "Starters", "Starter news"
REMOTE = (
    "{} will be at home two days a week, and has to be able to sign in from there.",
    "{} is going to be on the road a lot, so please allow signing in from elsewhere.",
    "Could you switch on remote sign-in for {}?",
)
SMALL_THINGS = (
    "{} asked about working from home, and I said that it is too early for that.",
    "{} will need a parking space, which I am arranging with the front desk.",
    "{} had wondered about starting later, but has decided to keep to the day.",
    "{} is left-handed, so I have ordered a mouse to suit.",
)
WELCOMES = (
    "The desk for {} is ready, and the team has been told.",
    "I have spoken to {}, who is looking forward to joining us.",
    "The references for {} have come back, and are all good.",
)


def rules_text(clerk: Person, letters: int, each: int, extra: int) -> list[str]:
    return [
        f"Starters are in the workbook {BOOK}. Only {clerk.name} of HR can correct a name, a "
        f"contract or a starting day, and does so by mail. Mail about starters is in the mail "
        f"folder {MAIL}, unless it has only just arrived.",
        "Each starter gets an account in Settings, under their full name.",
        f"The user name is the first letter of the first name and then up to {letters} letters of "
        "the last name, in lower case. If an account has it already, add the lowest free number "
        "from 2. Work down the list from the top.",
        "The account type is Guest for agency staff, Support for anyone else in IT, and otherwise "
        "Standard.",
        "Remote sign-in is on only if the starter's own manager wants it, and never for a Guest.",
        "Enter each new user name in the list. Change nothing else there, and keep the order.",
        f"Add one event named Induction to the Work calendar, on Friday of that week, with no "
        f"guests or room. It lasts {each} minutes for each starter and {extra} minutes more. It "
        "starts "
        "as early as it can from 09:00 without overlapping an event in any calendar.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
