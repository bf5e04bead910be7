"""What projects and cards say. The lines are in the notation of `content.phrases`."""

from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office.content.phrases import SEEDS, phrases
from pixelgym_env.tasks.office.dice import Dice


class Trade(NamedTuple):
    """A kind of work, of which a project is one case."""

    nouns: tuple[str, ...]
    """What follows a code name in the project's name."""
    columns: tuple[str, ...]
    """The last column holds finished cards. The first or the last but one may be left out."""
    labels: tuple[str, ...]
    titles: str
    steps: tuple[str, ...]
    """The items of checklists, in the order in which they are done."""


def _trade(nouns: str, columns: str, labels: str, titles: str, steps: str) -> Trade:
    a, b, c, d = (tuple(each.split(", ")) for each in (nouns, columns, labels, steps))
    return Trade(a, b, c, titles, d)


TRADES = {
    "software": _trade(
        "app, portal, platform, upgrade",
        "Backlog, To do, In progress, In review, Done",
        "bug, feature, security",
        """Fix [login|export|search|upload|sync] in the {system}
[Patch|Upgrade|Monitor|Back up|Load test] the {system}
{System} [times out|is slow|drops sessions|logs too much]
Add [audit logs|filters|dark mode|single sign-on] to the {system}
Import {stem} [accounts|orders|invoices|contacts]
[Crash|Blank page|Wrong total] on the {field} [tab|report|form]
[Document|Version|Throttle|Retire] the {field} API
[Rotate keys|Renew certificates|Review access] for {department}
Move {department} to the new {system}
[Cache|Index|Archive|Encrypt] {field} [records|tables|events]
Error {number} when [saving|printing|signing in]
[Translate|Redesign|Simplify] the {field} [screen|wizard|alerts]""",
        "Reproduce the problem, Agree on the design, Write the tests, Update the schema, "
        "Review the code, Deploy to staging, Check the logs, Update the help pages, "
        "Write release notes, Tell the support desk",
    ),
    "marketing": _trade(
        "launch, campaign, rebrand, roadshow",
        "Ideas, Planned, Drafting, Approval, Published",
        "copy, design, social",
        """[Write|Edit|Schedule] the {month} [newsletter|blog post|advert]
Case study with {company}
[Photograph|Film|Price|Promote] the {product}
Book a [stand|venue|speaker|photographer] in {city}
[Landing page|Brochure|Banner|Teaser] for {products}
[Interview|Brief|Invite] {first} {last}
[Webinar|Podcast|Survey|Infographic] on the {topic}
{quarter} [media plan|ad budget|press list|mailing]
[Refresh|Translate|Proofread] the {category} [pages|leaflet]
Pitch a story to {stem} [Weekly|Radio|Gazette]
Order [flyers|posters|badges|tote bags] for {city}
Measure the {month} [mailing|promotion|giveaway]""",
        "Write the brief, Collect quotes, Draft the copy, Choose the pictures, Check the claims, "
        "Get legal sign-off, Proofread, Add tracking links, Send to the printer, Share results",
    ),
    "facilities": _trade(
        "refit, office move, building, site works",
        "Reported, Scheduled, Under way, Inspection, Closed",
        "repair, safety, contractor",
        """[Repair|Replace|Service|Move] the {space} {fixture}
{Fixture} [is noisy|keeps failing|needs a part] on floor {few}
[Repaint|Rewire|Deep clean|Recarpet] the {space}
Get a quote from {company}
Order {count} [chairs|lockers|desk lamps|monitors] for {department}
[Test alarms|Check exits|Fit signs] in the {space}
[Survey|Insure|Measure] the {city} [office|depot]
New [badges|keys|desks] for {department}
Renew the [cleaning|waste|parking|catering] contract
[Leak|Draught|Loose tile] near the {space}
Read the {month} [gas|water|power] meters
Dispose of the old {fixture}""",
        "Inspect the site, Take measurements, Compare three quotes, Raise the order, "
        "Warn the tenants, Book the contractor, Clear the area, Test the installation, "
        "File the certificate, Return the keys",
    ),
    "people": _trade(
        "hiring, academy, onboarding, programme",
        "Requests, Next up, Active, Waiting, Complete",
        "hiring, training, policy",
        """[Hire|Interview|Shortlist] {a role} for {department}
[Onboard|Find a mentor for|Set goals with] {first} {last}
[Book|Design|Evaluate] the {skill} course
Advertise for {a role} in {city}
[Update|Circulate|Translate] the [leave|travel|remote work] policy
{quarter} [appraisals|pay review|survey] for {department}
[References|Contract|Work permit] for {first} {last}
Plan the {month} [induction|away day|town hall]
Benchmark {role} [salaries|benefits]
Careers fair in {city}
Agree agency terms with {stem}
Find a trainer in {skill}""",
        "Confirm the budget, Write the outline, Ask the team leads, Book a room, "
        "Send the invitations, Collect feedback, Check references, Prepare the paperwork, "
        "Inform payroll, Update the handbook",
    ),
    "finance": _trade(
        "audit, year end, budget, accounts",
        "Inbox, Ready, Working, Sign-off, Filed",
        "invoice, tax, audit",
        """Reconcile {month} {expense}
[Chase|Query|Approve|Reissue] invoice {number}
[Credit check|Refund|Statement] for {company}
[Forecast|Accrue|Cap] {expense} for {quarter}
Review the {department} [budget|headcount|claims]
[Cost|Fund|Audit] the {topic}
Explain the {amount} [variance|write-off|overspend]
File the {month} [VAT return|payroll report]
Renegotiate {expense} with {stem}
Close the {city} [account|cost centre|petty cash]
Value the stock of {products}
Sample {count} [receipts|journals|contracts]""",
        "Export the ledger, Gather receipts, Match the payments, List the exceptions, "
        "Ask the budget holder, Post the journal, Recheck the totals, Get a second signature, "
        "Send to the auditor, Store the evidence",
    ),
    "logistics": _trade(
        "depot, supply, shipping, warehouse",
        "Proposed, Accepted, Doing, On hold, Finished",
        "supplier, customs, stock",
        """[Restock|Count|Relabel|Return] the {products}
[Ship|Trace|Insure] order {number} to {city}
[Audit|Visit|Approve] {company}
Find a [carrier|broker|depot] in {city}
[Damaged|Missing|Late] pallet from {stem}
New [packaging|barcodes|racking] for {category}
[Service|Inspect|Lease] [van|forklift|trailer] {count}
Plan the {day} run to {city}
Customs papers for order {number}
Clear [aisle|bay|dock] {count} by {month}
Second source for {products}
{quarter} [freight rates|stock take|driver rota]""",
        "Check the stock, Confirm quantities, Ask for lead times, Book the carrier, "
        "Print the labels, Weigh the pallets, Prepare export papers, Notify the customer, "
        "Sign the delivery note, Update the stock list",
    ),
}
COMMON_LABELS = ("quick win", "external", "research", "follow-up", "at risk")

_REASONS = """This came out of the {topic} in {month}.
{department} raised this at the {day} meeting.
{company} has asked about this twice.
We promised this to {department} for {quarter}.
The {paper} on the {topic} lists this as open.
It was put off last [quarter|spring|autumn] for lack of [time|budget|people]."""
_ADVICE = """Keep the cost under {amount}, or ask {department2} first.
Agree the details with {department2} before you start.
The background is in the {paper2} from {month2}.
It counts as finished once {department2} has signed it off.
Expect about {few} days of work, most of it [waiting|checking|paperwork].
Reuse what we did for {stem2} where that is possible."""
_REMARKS = """I have asked {department} for their view.
Can we talk about this on {day}?
{company} promised an answer by {day}.
This may overlap with the {topic}.
The first [quote|figure] we got was {amount}, which seems [high|fair|low].
I put my notes in the {paper}.
Nothing new from {stem} yet. I will chase them.
[Happy|Glad] to help with this after {day}.
We did something similar in {month}, and it took {few} days.
Let us keep the scope small until the {topic} is over."""


def line(lines: str, dice: Dice) -> str:
    """One of a grammar's lines, filled in."""
    return dice.choice(phrases(lines, dice.shifted))(dice.below(SEEDS))


def text_seed(dice: Dice) -> int:
    """A seed for a description or a remark. It is odd for the words of the `shifted` split."""
    return 2 * dice.below(2**29) + dice.shifted


@lru_cache(maxsize=256)
def description(seed: int) -> str:
    dice = Dice(seed, bool(seed % 2))
    return f"{line(_REASONS, dice)} {line(_ADVICE, dice)}"


@lru_cache(maxsize=256)
def remark(seed: int) -> str:
    return line(_REMARKS, Dice(seed, bool(seed % 2)))
