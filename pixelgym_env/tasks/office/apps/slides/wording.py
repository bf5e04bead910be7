"""What seeded slides say. A word in braces is drawn afresh each time that it is used."""

from collections.abc import Callable, Sequence

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.formats import MONTHS


def _options(text: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in text.replace("\n", "|").split("|") if each.strip())


POINTS = _options("""
{product} sales rose {percent} on last year | The {city} site opens in {month}
{company} renewed for {few} more years | {name} now leads the {topic}
Lead times fell from {many} days to {few} | {department} needs {few} more people by {month}
{project} is {few} weeks ahead of plan | Spending on {expense} is down {percent}
Returns of the {product} have halved | Pilot with {many} customers in {city}
Agree the scope of {project} by {month} | Move the {topic} to {month}
{percent} of orders now ship the same day | Two suppliers quoted under {money}
Training reaches {many} staff in {city} | Retire the old portal after {month}
Freight to {city} remains the main cost | {name} will brief {department}
Waiting on a signature from {company} | The backlog is down to {many} tickets
Reserve {money} for the {topic} | Stock of the {product} covers {few} weeks
Survey replies are up {percent} since {month} | Audit found {few} minor issues
Demand peaks in {month}, as it did last year | Share the findings with {company}
Invoices are paid {few} days sooner | Hand {project} over to {department}
""")
REMARKS = _options("""
Source: {department}, figures to the end of {month} | Excludes the {city} office
Compared with the same period last year | Provisional until the {topic} is complete
Prepared by {name} for the {topic} | Includes orders from {company}
""")
NOTES = _options("""
Keep this short, and leave time for questions. | Thank {name} for pulling the numbers together.
Mention that {company} asked about this in {month}. | Pause here and ask who has seen {project}.
If anyone asks about {city}, the details are in the appendix. | Do not read the slide aloud.
{department} may push back, so have the {topic} to hand. | Tell the story of the {product} launch.
These points were agreed with {name} last week. | Hand over to {name} after this slide.
""")
STEPS = (
    _options("Discover | Design | Build | Launch"),
    _options("Request | Review | Approve | Order"),
    _options("Source | Screen | Interview | Offer"),
    _options("Receive | Inspect | Store | Ship"),
    _options("Plan | Pilot | Measure | Scale"),
    _options("Report | Triage | Repair | Close"),
    _options("Draft | Consult | Revise | Publish"),
)
STEP_CAPTIONS = _options("{few} weeks | Led by {first} | From {month} | In {city} | {many} days")
MILESTONES = _options("""
Contract signed | Pilot in {city} | Design freeze | First delivery | Staff trained | Board review
{project} goes live | Audit complete | Lease starts | Beta opens | Price list out | Data migrated
""")
MEASURES = _options("""
New accounts | Open tickets | Units shipped | Site visits | Orders won | Calls handled | Renewals
Sign-ups | Quotes sent | Returns | Active users | Deliveries | Applicants | Bookings | Downloads
Repairs | Samples sent | Invoices | Referrals | Inspections
""")
TITLES = {
    "points": _options("""
Highlights | Where we stand | What we learned | Open questions | Next steps | Summary
Decisions needed | Lessons so far | Recommendations | Background | Our priorities | What changed
"""),
    "columns": _options("Wins and worries | Now and next | Risks and remedies | Costs and gains"),
    "process": _options("How it works | The new workflow | Our approach | From start to finish"),
    "cards": _options("At a glance | The year in numbers | Scorecard | Headline results"),
    "bars": _options("Volume by month | Monthly trend | Demand over time | Orders per month"),
    "timeline": _options("Roadmap | Key dates | Milestones | The road ahead"),
    "hierarchy": _options("The team | Who does what | Project structure | Your contacts"),
    "picture": _options("On location | Site visit | In the field | A closer look | Case study"),
    "section": _options("Looking ahead | In more detail | Appendix | Discussion"),
}
"""By kind of slide. No title occurs twice."""

_SLOTS: dict[str, Callable[[Dice], object]] = {
    "product": content.product,
    "project": content.project,
    "topic": content.topic,
    "department": content.department,
    "expense": lambda dice: content.expense(dice).lower(),
    "city": lambda dice: content.city(dice, True),
    "company": lambda dice: content.company(dice, True),
    "first": lambda dice: content.first_name(dice, True),
    "name": lambda dice: " ".join(content.full_name(dice, True)),
    "month": lambda dice: dice.choice(MONTHS),
    "few": lambda dice: dice.between(2, 9),
    "many": lambda dice: dice.between(12, 90),
    "percent": lambda dice: f"{dice.between(4, 48)}%",
    "money": lambda dice: f"${dice.between(8, 240) * 500:,}",
}


class _Drawn:
    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def __getitem__(self, slot: str) -> object:
        return _SLOTS[slot](self._dice)


def lines(dice: Dice, patterns: Sequence[str], count: int = 1) -> list[str]:
    """Texts from `count` different patterns."""
    words = _Drawn(dice)
    return [each.format_map(words) for each in dice.sample(patterns, count)]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
