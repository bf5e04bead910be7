"""The wording of the access policy and of the owners' mail."""

from pixelgym_env.tasks.office.people import Person

TEAMS = ("Design", "Finance", "Legal", "Operations", "Research", "Sales", "Support")
PAPERS = (
    *("budget.xlsx", "brief.pdf", "contract.pdf", "forecast.xlsx", "minutes.pdf", "pitch.pptx"),
    *("prices.xlsx", "risks.xlsx", "roadmap.pptx", "survey.csv", "tender.pdf", "quotes.pdf"),
    *("costs.xlsx", "review.pptx", "terms.pdf", "rota.xlsx", "audit.pdf", "scope.pdf"),
)
MAIL = "Access approvals"
GRANTS = (
    "{who} still needs {file}, so leave that access as it is up to and including {day}.",
    "I am happy for {who} to carry on with {file} as now. The last day for that is {day}.",
    "Please make an exception on {file}: {who} keeps the present access through {day}.",
)
ASIDES = (
    "{who} asked me about {file} on {day}, and I explained what it is for.",
    "I went through {file} with {who} on {day}. It is up to the review who keeps it.",
    "{who} found a slip in {file} on {day}, which I have since put right.",
)
REPLIES = {
    "shortened": [
        "Looking at the plan again, it need only run for three more days from this message."
    ],
    "extended": ["The work has overrun, so please add a month to the day that I gave."],
    "chased": ["Someone asked whether I still mean this. I do, just as I wrote it."],
    "withdrawn": ["That piece of work wrapped up early. The usual rules can apply again."],
    "restored": [
        "On second thoughts there is no need for this one. Forget that I asked.",
        "I spoke too soon, as the work is going on after all. My first message stands.",
    ],
}


def rules_text(book: str, tag: str, clerk: Person, contractors: str) -> list[str]:
    return [
        f"Teams, contracts and last days are in the workbook {book}. Mail from {clerk.name} "
        f"({clerk.address}) corrects it. Change nothing in the workbook.",
        "A project's files are those whose names hold its name, or a name that it had before. "
        f"Any change of name is in the mail from {clerk.first}.",
        "Anyone whose last day was before today loses all access, whatever has been approved.",
        "A file belongs to the team that its owner is in today. A move counts from its first day.",
        f"People of other teams may only view a file. If it has the tag {tag}, they lose access.",
        f"Within the team, a contractor may {contractors}.",
        "A file's owner, and nobody else, can approve that a person keeps their access for a "
        "time, in spite of the two rules above. The owner's latest word counts. All such mail is "
        f"in the mail folder {MAIL}.",
        "Take away no more than the rules require. A review never adds or raises access.",
        "Mail that arrives during a review also applies to the files that you have already done.",
    ]
