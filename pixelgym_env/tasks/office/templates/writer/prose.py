"""The grammar of the long documents in which Writer's tasks are set."""

KINDS = (
    *("project plan", "handover notes", "service review", "business case", "rollout guide"),
    *("status report", "site handbook", "tender response", "closing report", "briefing paper"),
)
SECTIONS = {
    "Background": """\
The {topic} began in {month}, after {department} reported repeated delays at the {city} site.
An earlier attempt was shelved when {company} withdrew from the market.
Staff have relied on the {system} for {few} years, and it no longer copes with demand.
A survey of {count} colleagues found that most wanted fewer forms and quicker answers.
The board asked {first} {last} to set out the options in a short {paper}.""",
    "Scope": """\
The work covers the offices in {city} and {city2}, together with their storerooms.
Changes to the {system} are included, but new hardware is not.
Anything that touches the {topic2} stays with {department2} until further notice.
Contractors fall under the same arrangements as permanent staff.
Requests to widen the remit go to {first2} {last2}, who will weigh them against the deadline.""",
    "Costs": """\
Spending on {expense} is forecast at {amount}, which is {percent}% above last year.
The largest single item is an order of {count} {products} from {company}.
A reserve of {amount2} has been set aside for surprises.
Savings on {expense2} should repay the outlay within {few} years.
Invoices are matched against purchase orders before {department} releases any payment.""",
    "Timetable": """\
A pilot starts in {city} on the first {day} of {month2}.
The remaining sites follow at intervals of {few} weeks.
No changes will be made during the stock count or over public holidays.
{first3} {last3} keeps the master calendar and announces any slippage.
The old arrangements run in parallel until the final checks have been signed.""",
    "Risks": """\
The main worry is that {company} cannot deliver before {month3}.
Only {few2} people understand the {system2} well enough to repair it.
Exchange rates could add as much as {percent2}% to imported goods.
Bad weather has closed the road to {city2} twice in recent winters.
Each hazard has a named owner, who reports on it every {day2}.""",
    "Staffing": """\
The core team consists of {a role}, {a role2} and a part-time coordinator.
{department2} has agreed to lend {few} people for the busiest weeks.
Recruitment in {city} is slow, so vacancies will be advertised early.
Holiday cover is arranged through {first} {last}.
Overtime is voluntary and is repaid as time off wherever possible.""",
    "Training": """\
Everyone attends a half-day course in {skill} before starting.
Sessions take place in the {space} on {day} mornings at {time}.
Team leaders receive extra coaching in {skill2} from an outside tutor.
Recordings remain on the intranet for anyone who misses a class.
About {percent}% of last year's trainees asked for a refresher.""",
    "Suppliers": """\
Three firms were invited to bid, and {company} offered the best value.
Their warehouse in {city3} can dispatch {products2} within {few2} working days.
References were taken up by {first2} {last2} and proved satisfactory.
The agreement may be ended by either side with three months of notice.
A second source will be kept in reserve for urgent orders.""",
    "Premises": """\
The {space2} will be closed while the floor is relaid.
A faulty {fixture} on the second floor is due to be replaced in {month}.
Deliveries use the rear gate, which is unlocked from {time2}.
Parking is limited to {count2} spaces, so visitors should book ahead.
The landlord has approved new signs for the lobby and the stairwells.""",
    "Communication": """\
A short bulletin goes to all staff every other {day3}.
Customers in {city2} will be told by letter at least {few3} weeks ahead.
Questions from the press are passed to {first3} {last3} without comment.
Posters in the {space} explain what is changing and whom to ask.
Feedback is gathered through the help desk and summarised each quarter.""",
    "Quality checks": """\
One batch in {few} is inspected by {a role3} before it leaves the building.
Faults fell by {percent3}% once the new checklist was introduced.
Complaints are acknowledged on the day and settled within a fortnight.
An independent audit is planned for {month2}, led by {last2} & {last3}.
Measuring instruments are calibrated twice a year.""",
    "Data protection": """\
Personal records are held on the {system3} and deleted after {few2} years.
Access is granted by {department3} and reviewed whenever somebody changes jobs.
Paper files stay in locked cabinets near the {space3}.
Backups are copied nightly to a second site in {city3}.
Any suspected breach must be reported immediately, however small it seems.""",
    "Sustainability": """\
Packaging for {products3} will switch to recycled card from {month3}.
Rail is preferred to flying for any journey under {few3} hours.
Motion sensors have cut the lighting bill by {percent2}%.
Surplus furniture is offered to schools and charities around {city}.
Meter readings are published beside the {fixture2} in reception.""",
    "Lessons learned": """\
Early conversations with {department3} saved weeks of rework.
The original estimate overlooked the cost of {expense3}.
Small trials revealed more than lengthy questionnaires did.
Decisions were quickest when {first} chaired the meeting in person.
Written handovers proved their worth during the summer absences.""",
}
"""Five sentences for each heading."""
SUBHEADINGS = (
    *("Open points", "What we know so far", "Who does what", "Points for the board"),
    *("Local arrangements", "Recent changes", "Longer term", "Exceptions", "Assumptions"),
    *("Evidence", "Options considered", "Practical details", "Dependencies", "First steps"),
)
ACTIONS = """\
Ask {first} {last} for the latest {paper}
Confirm delivery dates with {company}
Book the {space} for {month}
Chase the figures from {city}
Renew access to the {system}
Arrange a course in {skill}
Check last year's spending on {expense}
Order {count} {products}
Brief {department} on the {topic}
Have the {fixture} inspected
Find {a role} for the {city2} site
Circulate the {paper2} by {day}
Compare quotes for {expense2}
Archive the files of the {topic2}
Thank {first2} {last2} for the samples
Photograph the {space2} before work starts"""
"""Items for lists."""
REMARKS = """\
Is this still true after the {topic}?
{department} may see this differently.
Could we say where this comes from?
I would move this nearer the top.
Please check this with {first} before we publish.
This reads well now.
Do we need this much detail?
The team in {city} asked about this too.
We said the opposite in the {paper}.
Worth raising on {day}.
Has {department2} seen this wording?
A shorter sentence would help here."""
"""What colleagues say in comments."""
POINTS = """\
Orders worth more than <{amount}> need a second signature.
Queries are answered within <{count} working days> at the latest.
The contact for this part of the work is <{first} {last}> until further notice.
Spare parts are kept at the <{city} depot> and issued on request.
A copy of every form goes to the <{department} team> for filing.
The review meeting is held on <{day} at {time}> without fail.
All of this is booked to <account {number}> for the time being.
Maintenance is handled by <{company}> under a yearly agreement.
The target is a saving of <{percent} percent> by the end of the year.
Keys can be collected from the <{space} desk> during office hours."""
"""Sentences with a phrase between angle brackets that a request can name."""
FIGURES = """\
We expect about <{count}> visitors on an ordinary day.
The storeroom has space for <{count}> pallets.
The first delivery is due in <{month}> at the earliest.
The regional office in <{city}> will take the lead.
Each team has been allowed <{amount}> for sundries.
The weekly call has moved to <{day}> afternoon.
The lease has another <{count}> months to run.
Final approval rests with <{department}> alone."""
"""Sentences with one value between angle brackets, which a reviewer may correct."""
MENTIONS = (
    "Progress on {} is reported monthly.",
    "This matters more for {} than for earlier schemes.",
    "The {} budget already allows for it.",
    "Nobody on the {} team has objected.",
    "The same rule applied when {} was first proposed.",
    "Details are in the {} tracker.",
    "The sponsor of {} has been told.",
    "A delay here would hold {} back by a week.",
    "Customers know {} only by name so far.",
    "The auditors will look at {} in the autumn.",
    "Most questions about {} concern this point.",
    "Work on {} continues in the meantime.",
)
"""Sentences about a project."""
REPLIES = """\
Agreed, I will look into it.
I asked {first} and am waiting to hear.
It can stay as it is for now.
Let us settle this on {day}.
{department} is happy either way.
Good point, thank you."""
BYLINES = """\
Prepared by {first} {last} for {department}, and circulated for comment.
A working paper from the {city} office. Please do not forward it outside the firm.
This version follows the discussion in the {space} in {month}.
Corrections are welcome, and should go to {first} {last}."""
SUMMARY = """\
The {topic} remains on course
{department} has agreed the approach in principle
Spending is within {percent}% of the estimate
The {city} site goes first
One decision is still needed from the board
The {system} is not affected
Feedback so far has been encouraging"""
"""Items for the list with which a document may open."""
