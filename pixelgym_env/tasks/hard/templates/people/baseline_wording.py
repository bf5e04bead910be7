"""The wording of the security baseline, and of the requests for exceptions."""

PROJECT = "Security exceptions"
APPROVALS = ("Approved as asked.", "I have no objection. Go ahead.", "Fine by me, as requested.")
REVOKED = "After last week's incident I am taking that back."
CHATTER = (
    "I have given the help desk the number of this card.",
    "Could whoever reads this also look at my squeaking chair?",
    "For the record, the computer had its yearly clean last month.",
    "I have put a link to this card in our team's notes.",
)
USES = {"camera": "the camera", "microphone": "the microphone", "location": "the location service"}
REASONS = ("Trade fair", "Lab work", "Site survey", "Training", "Night shift", "Field test")


def rules_text(idle: int, publisher: str, uses: str) -> list[str]:
    return [
        "A setting that is outside its limit is set to exactly that limit. One that is within its "
        "limit stays as it is, as does everything that is not named here.",
        f"Exceptions are cards in the project {PROJECT} on Board. One counts if it is for this "
        "computer, by its asset tag or its name, and the security officer's approval in its "
        "comments still stands. It ends after its due date, unless the officer says otherwise. "
        "What was approved replaces the rule or the limit.",
        "IT says who the security officer is by mail, under the subject Security officer.",
        f"Uninstall every program that was last used more than {idle} days ago.",
        f"Only programs from the publisher {publisher} may use {uses}. Turn that off for others.",
    ]
