"""The wording of the handover procedure, and of the notes and comments that bear on it."""

NOTES = {
    "wished": ["Their buyer got on well with {a}, and would like to deal with {a} from now on."],
    "changed": [
        "They have asked us for {a} as their next contact.",
        "They rang back. Having met {b}, they would sooner work with {b}.",
    ],
    "retracted": [
        "Their director hopes that {a} can look after them next.",
        "That director has left, and the new one does not mind who looks after them.",
    ],
    "coveted": ["{a} stopped by my desk, and would love to have this account."],
    "chatty": ["Their buyer met {a} at the fair, and they talked about sailing."],
    "helped": [
        "They had a query while I was out, which {a} answered.",
        "I asked whether they would like {a} next, and they have no view on that.",
    ],
    "sister": ["They want to deal with whoever looks after {c}, which is in their group."],
}
COMMENTS = {
    "agreed": [("leaver", "Who could see this through?"), ("a", "Leave it with me.")],
    "passed": [
        ("a", "I can pick this up."),
        ("b", "You have enough on, {a}. I will do it instead."),
        ("a", "Thanks, it is all yours."),
    ],
    "backed out": [("a", "Put my name on this one."), ("a", "Sorry, I will not have the time.")],
    "suggested": [("a", "{b} would be the natural choice here, but I have not asked.")],
    "returned": [
        ("a", "I will take this over."),
        ("a", "Count me out, as I am on a course."),
        ("a", "The course is off, so my offer is good again."),
    ],
    "asked": [("leaver", "{b}, could you see this through?"), ("a", "They are out until Monday.")],
    "advised": [("a", "I did one like this last year, if whoever gets it has questions.")],
    "relieved": [
        ("a", "I will take this, unless someone else would like it."),
        ("b", "I would, as it goes with my other work. Consider it mine."),
    ],
}


def rules_text(large: int, grace: int) -> list[str]:
    return [
        "The leaver's manager gives the last day, the deputy and the account lead by mail. A "
        "decision of that manager goes before the rules below, even for what you have done "
        "already.",
        "Each of the leaver's companies in CRM gets a new owner, and so do its open deals. Closed "
        "deals and activities keep their owner.",
        "If the notes on a company's page show that the customer now wants a certain colleague, "
        f"that colleague gets it. Otherwise the account lead does if its open deals come to "
        f"${large:,} or more, and the deputy if they come to less.",
        "Each of the leaver's cards, in any project on Board, goes to the colleague who has agreed "
        "in its comments to take it and has not backed out. Cards in a last column stay as they "
        "are.",
        f"A card that nobody takes goes to the deputy if it is due at most {grace} days after the "
        "last day. If it is due later, or has no due date, it is left unassigned.",
        "In each meeting in Calendar after the last day, the leaver is replaced as a guest by the "
        "new owner of the company that the meeting is about.",
    ]
