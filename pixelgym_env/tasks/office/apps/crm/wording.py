"""What the CRM's records say: names of deals, next steps, and what was logged."""

from pixelgym_env.tasks.office.content.phrases import SEEDS, phrases
from pixelgym_env.tasks.office.dice import Dice

_DEALS = """\
{project} [renewal|rollout|pilot|upgrade|expansion|retrofit|migration|tender]
{city} [depot|branch|office|plant|showroom|campus|warehouse] [refit|supply|lease|launch]
{stem} [framework|service plan|licences|audit|fit-out|support|training|add-on]
{Product} [order|trial|restock|contract]"""
_SUBJECTS = {
    "Note": """\
[Background on|Thoughts on|Risks around|Budget for] the {topic}
[Prefers|Asked for|Dislikes] [early calls|paper invoices|short demos|quarterly billing]
[Met|Introduced] by {first} at the {city} fair
[Also talking to|Used to buy from|Shares a site with] {company}""",
    "Call": """\
[Discovery|Pricing|Follow-up|Check-in|Renewal|Onboarding] call
[Talked through|Went over|Questions about] the {topic}
[Quoted for|Discussed|Complaint about] {products}
[Left a message about|Chased|Confirmed] [the quote|the samples|delivery dates|the draft terms]""",
    "Meeting": """\
[Site visit|Demo|Workshop|Lunch|Review] in {city}
[Kick-off|Steering meeting|Walk-through] for {project}
[Presented|Negotiated|Reviewed] the [proposal|contract terms|rollout plan|service levels]""",
    "Task": """\
[Send|Update|Check] the [quote|brochure|price list|case study|draft contract|references]
[Order samples of|Get a price for|Check stock of] {products}
[Book a visit to|Arrange a demo in] {city}
Ask {first} about the {topic}""",
}
_DETAILS = """\
They want {count} {products} by {month}, and a fixed price for a year.
{first} has to sign off anything above {amount}. Try again after the {topic}.
Keen, but {department} has not released the budget. A {percent}% discount might decide it.
The {city} site goes first. Their contract with {company} ends in {month}.
Happy with the last delivery, though {few} boxes came late. Wants one invoice a month.
Best reached on {day} around {time}. Copy {first} on anything about {project}.
They are replacing their {system} and cannot commit before {month}."""
NEXT_STEPS = (
    *("Send the revised quote", "Book a site survey", "Agree payment terms", "Confirm volumes"),
    *("Get legal sign-off", "Meet the budget holder", "Ship samples", "Schedule a demo"),
    *("Answer the security form", "Introduce a reference", "Wait for their board", ""),
)
_TRADES = {
    "Construction": "Timber Interiors Joinery Roofing Builders Estates Engineering",
    "Energy": "Energy Solar Recycling",
    "Finance": "Capital Insurance Leasing Holdings",
    "Food": "Foods Dairy Bakery Farms Nurseries",
    "Health": "Dental Health Clinics Labs Optics",
    "Hospitality": "Travel Hotels Catering",
    "Manufacturing": "Textiles Packaging Ceramics Tools Metals Plastics Glass Paper Instruments",
    "Media": "Studio Print Media Books Audio Signs Design",
    "Retail": "Cycles Supply Lighting Furniture Apparel Outdoors Wholesale Imports Trading",
    "Services": "Legal Consulting Partners",
    "Technology": "Systems Analytics Robotics Software Telecom",
    "Transport": "Logistics Freight Marine Motors Shipping Couriers Storage",
}
_INDUSTRIES = {trade: name for name, trades in _TRADES.items() for trade in trades.split()}


def _line(dice: Dice, lines: str) -> str:
    return dice.choice(phrases(lines, dice.shifted))(int(dice.random() * SEEDS))


def industry_of(company: str) -> str:
    """The industry that a firm's name suggests, if it suggests one."""
    return _INDUSTRIES.get((company + " ").split(" ")[1], "")


def deal_name(dice: Dice) -> str:
    return _line(dice, _DEALS)


def activity(dice: Dice, kind: str) -> tuple[str, str]:
    """A subject, and for some activities a description."""
    has_details = kind != "Task" and dice.random() < 0.6
    return _line(dice, _SUBJECTS[kind]), _line(dice, _DETAILS) if has_details else ""
