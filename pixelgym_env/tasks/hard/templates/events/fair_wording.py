"""The wording of the rules for stands, of the applications, and of the notes on exhibitors."""

TITLE, PLAN = "Stand allotment rules", "Stand plan"
POWER, WATER = "power", "water"
NEEDS = {
    "": (
        "We only bring leaflets.",
        "Our screens run on batteries, so we need no socket.",
        "We had thought of tastings, but will manage without a tap.",
    ),
    POWER: ("Our demo has to be plugged in.", "We cannot do without mains for the screens."),
    WATER: ("We need a tap for our tastings.", "Our display has to be plumbed in."),
}
WISHES = (
    "We would like stand {0}, or failing that {1}.",
    "Stand {1} would do, but only if we cannot have {0}.",
    "Our first choice is {0} and our second is {1}.",
)
OWING = "Last year's stand has still not been paid for.", "Finance is chasing an unpaid invoice."
CLEAR = (
    *("Was late with last year's invoice, but has since paid in full.", "Prefers calls to mail."),
    *("Exhibited last year, and was pleased.", "Opened a second office in the spring."),
)


CHASED = (
    "Rang them about last year's stand, which is unpaid.",
    "Sent a reminder of last year's bill.",
)
PAID = "Their money has come in, to the last cent.", "The rest arrived today, so we are square."
UNPAID = "Their cheque for it has bounced.", "Half of it has come in, with promises for the rest."
CALLS = "Rang them about last year's stand, which they liked.", "Sent them this year's brochure."


def rules_text(first: str, second: str) -> list[str]:
    return [
        "The venue has mailed which hall we have. Its drawing in the deck shows the stands' "
        f"numbers and supplies. It may be rotated against our slide {PLAN}: go by the doors. The "
        "venue's mail overrules it.",
        f"Exhibitors choose in turn: first those whose company has the type {first} in the CRM, "
        f"then {second}, then all others. Within each group, the earlier application goes first.",
        "A company gets no stand if it has withdrawn, or if the description or the notes on its "
        "CRM page show "
        "that it still owes us money. A later message changes its wishes, but not its turn.",
        "Each gets the first of its two wishes that is free and usable, and has the supply it "
        "needs. If neither will do, it gets the lowest number that will, if there is one.",
        f"On the slide {PLAN}, move each name tag inside its stand, and do not resize it. Tags "
        "without a stand stay in the margin.",
        "In Mail, star the application (the first message) of each exhibitor that gets a stand "
        "which is neither of its wishes.",
        "If news comes while you work, everything must end as if you had known from the start.",
    ]
