"""Handing a leaver's customers, cards and meetings to the colleagues who stay."""

from datetime import timedelta

from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import Assign
from pixelgym_env.tasks.office.apps.board.listing import EVERYWHERE, LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import NOBODY, Card, Comment, lanes_of
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import Event
from pixelgym_env.tasks.office.apps.crm.commands import Transfer, Update
from pixelgym_env.tasks.office.apps.crm.records import TEAM, WON, Company, Deal, Ref
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board import planting as board
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.crm import planting as crm
from pixelgym_env.tasks.office.templates.mail.planting import day_text, see
from pixelgym_env.tasks.office.twists import Dropped, Goal

_Story = tuple[str, int | None]
"""What a card's comments say, and by how many days it is due after the deputy's limit."""
_NOTES = {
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
}
_COMMENTS = {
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
}


def _rules(large: int, grace: int) -> list[str]:
    return [
        "The leaver's manager gives the last day, the deputy and the account lead by mail. A "
        "decision of that manager goes before the rules below.",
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


class _Handover:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        free = [each for each in staff.colleagues(self.work) if each.id not in TEAM]
        self.leaver, twin, self.manager, self.deputy, self.lead, *self.others = free
        self.twin = staff.namesake(self.work, twin, self.leaver)
        self.large, self.old_large = case.dice.sample(range(30_000, 70_000, 10_000), 2)
        self.grace, self.old_grace = case.dice.sample((7, 10, 14, 21), 2)
        days = (staff.from_today(self.work, n) for n in range(case.dice.between(5, 9), 14))
        self.last_day = next(day for day in days if day.weekday() < 4)
        self.owners: dict[Company, Person] = {}
        self.deals: dict[Company, list[Deal]] = {}
        self.facts: dict[Company, list[See]] = {}
        self.expect: list[Pattern] = []

    def plant_companies(self) -> None:
        """The first company is the one about which the manager writes later."""
        dice, leaver = self.dice, self.leaver.id
        medium = [("", False), ("changed", True)]
        hard = [*medium, ("coveted", True), ("retracted", False), ("wished", False), ("", False)]
        with self.work.planting(crm.Planter) as planter:
            for story, is_large in self.case.level([("wished", True)], medium, hard):
                firm, (a, b) = planter.company(owner=leaver), dice.sample(self.others, 2)
                total = self.large + (
                    dice.choice((0, 450)) if is_large else -dice.choice((50, 900))
                )
                part = 50 * dice.between(120, 400)
                deals = [planter.deal(firm, owner=leaver, amount=n) for n in (part, total - part)]
                planter.deal(firm, owner=leaver, stage=WON, amount=50 * dice.between(100, 600))
                facts = []
                for at, line in enumerate(_NOTES.get(story, ())):
                    text, day = (
                        line.format(a=a.name, b=b.name),
                        staff.from_today(self.work, 6 * at - 15),
                    )
                    note = planter.activity(
                        firm, name="Account note", about=text, day=day, owner=leaver
                    )
                    facts.append(See("crm", (Ref.of(note), "entry"), text))
                wanted = {"wished": a, "changed": b}.get(story)
                if not wanted:
                    facts += [crm.related(firm, each, f"${each.amount:,}") for each in deals]
                self.owners[firm] = wanted or (self.lead if is_large else self.deputy)
                self.deals[firm], self.facts[firm] = deals, facts
            planter.company(like=firm, owner=self.twin.id)

    def plant_cards(self) -> dict[Card, int]:
        """Returns each card with its new assignee."""
        dice, leaver, cards = self.dice, self.leaver, dict[Card, int]()
        medium: list[_Story] = [("passed", 0), ("backed out", 0), ("suggested", 1)]
        hard: list[_Story] = [*medium, ("returned", 5), ("", None), ("agreed", None)]
        with self.work.planting(board.Backlog) as backlog:
            seeded = [each.id for each in backlog.store[Card] if each.assignee == leaver.id]
            backlog.store = backlog.store.update(Card, seeded, assignee=self.twin.id)
            projects = [backlog.project, *backlog.others]
            stories = self.case.level(medium[1:2], medium, hard)
            for at, (story, late) in enumerate(dice.sample(stories)):
                a, b = dice.sample(self.others, 2)
                authors = {"leaver": leaver.id, "a": a.id, "b": b.id}
                comments = tuple(
                    Comment(authors[who], text.format(a=a.first, b=b.name), 1500 - 450 * n)
                    for n, (who, text) in enumerate(_COMMENTS.get(story, ()))
                )
                due = None if late is None else self.last_day + timedelta(self.grace + late)
                lane = dice.choice(lanes_of(backlog.store, projects[at % 4].id)[:2])
                card = backlog.card(lane, assignee=leaver.id, comments=comments, due=due)
                usual = self.deputy.id if late is not None and late <= 0 else NOBODY
                cards[card] = {"agreed": a.id, "returned": a.id, "passed": b.id}.get(story, usual)
            backlog.card(lanes_of(backlog.store, backlog.project.id)[-1], assignee=leaver.id)
        return cards

    def plant_meetings(self) -> dict[Event, Company]:
        """Returns the meetings after the last day. One more is on that day itself."""
        leaver, firms, meetings = self.leaver, [*self.owners], dict[Event, Company]()
        with self.work.planting(calendar.Plan) as plan:
            seeded = [each.id for each in plan.store[Event] if each.reply_of(leaver.id)]
            plan.store = plan.store.remove(Event, seeded)
            after = (self.last_day - plan.today).days + 1
            first, *later = plan.workdays(after, after + 14)
            days = [self.last_day, first, self.dice.choice(later)]
            titles = self.dice.sample(("Renewal talk", "Site visit", "Price review", "Check-in"))
            for at, day in enumerate(days[: self.case.difficulty]):
                firm, guests = firms[at - 1], calendar.invited([leaver])
                event = plan.event(titles[at], day, guests=guests, notes=f"With {firm.name}.")
                meetings |= {event: firm} if at else {}
        return meetings

    def read_mail(self, cards: dict[Card, int], meetings: dict[Event, Company]) -> None:
        first_plan = day_text(self.last_day + timedelta(7))
        says = (
            f"I manage {self.leaver.name}, who leaves us on {first_plan}. {self.deputy.name} is "
            f"the deputy, and {self.lead.name} is the account lead."
        )
        change = f"With the holiday that is owed, the last day is now {day_text(self.last_day)}."
        turns = (self.manager, 6, says), (self.manager, 3, change)
        roles, day = staff.Correspondence(self.work).thread(
            f"{self.leaver.name} is leaving", *turns
        )
        self.work.read(roles, "The mail names the deputy and the lead.", *self.owners, *cards)
        self.work.read(day, "A reply moves the last day.", *cards, *meetings)

    def pass_cards(self, cards: dict[Card, int]) -> None:
        work = self.work
        work.goals.append(board.visit(Place(EVERYWHERE, LIST, Filter(assignee=(self.leaver.id,)))))
        for card, assignee in cards.items():
            text = card.said(card.comments[-1]) if card.comments else card.code
            fact = board.read(card, text) if card.comments else board.see(card)
            work.read(fact, "The card shows whether anyone takes it, and when it is due.", card)
            work.goals.append(Assign((card.id,), assignee))
            self.expect.append(Changed(Card, card.id, assignee=assignee))

    def read_decision(self, meetings: dict[Event, Company]) -> None:
        firm, owner = next(iter(self.owners)), self.dice.choice(self.others)
        self.owners[firm] = owner
        says = f"I have promised {firm.name} to {owner.name}, whatever the procedure says."
        news = self.work.arrives(self.manager, "One account", says, 2)
        decided = [firm, *self.deals[firm], *(e for e, about in meetings.items() if about == firm)]
        self.work.read(see(news, says), "The manager gives one company to someone else.", *decided)

    def pass_companies(self, meetings: dict[Event, Company]) -> None:
        work, groups = self.work, dict[Person, list[int]]()
        if self.case.difficulty > 1:
            work.goals.append(crm.counting(crm.listing(Company, ("owner", "is", self.leaver.id))))
        for firm, owner in self.owners.items():
            moved = [firm, *self.deals[firm]]
            decided = [*moved, *(event for event, about in meetings.items() if about == firm)]
            for fact in self.facts[firm]:
                work.read(fact, "The company's notes and open deals decide its owner.", *decided)
            groups.setdefault(owner, []).append(firm.id)
            self.expect += crm.changed(moved, owner=owner.id)
        work.goals += [Transfer(tuple(keys), owner.id) for owner, keys in groups.items()]

    def without_transfers(self) -> list[Goal]:
        """The goals, with the owners of companies and of their deals changed apart."""
        goals: list[Goal] = []
        for goal in self.work.goals:
            if isinstance(goal, Transfer):
                firms = [each for each in self.owners if each.id in goal.keys]
                deals = [deal for each in firms for deal in self.deals[each]]
                goals += [Update.of(*each, owner=goal.owner) for each in (firms, deals)]
            else:
                goals.append(goal)
        return goals

    def pass_meetings(self, meetings: dict[Event, Company]) -> None:
        work = self.work
        work.goals += [calendar.search(self.leaver.name)] * bool(meetings)
        for event, firm in meetings.items():
            work.read(calendar.see(event, firm.name), "The notes name the company.", event)
            guests = event.inviting([self.owners[firm].id])
            work.goals.append(Save(event._replace(guests=guests)))
            self.expect.append(calendar.Edited(event, guests=guests))


@template(
    "finding-the-way",
    "scale",
    "several-sources",
    "changing-world",
    "silent-failure",
    "restraint",
    "memory",
)
def hand_over_leaver(case: Case) -> Job:
    """Give a leaver's companies, deals, cards and meetings to the right colleagues, by the
    handover procedure and what customers and colleagues have said."""
    job = _Handover(case)
    work, name = job.work, job.leaver.name
    job.plant_companies()
    cards, meetings = job.plant_cards(), job.plant_meetings()
    title, outdated = "Leaver handover procedure", _rules(job.old_large, job.old_grace)
    rules = work.rulebook(title, _rules(job.large, job.grace), outdated)
    work.goals += rules[:2]
    work.read(rules[2], "The edition in force says who gets a company.", *job.owners)
    work.read(rules[3], "The rule says whose word takes a card.", *cards)
    work.read(rules[4], "The edition in force says which cards the deputy gets.", *cards)
    work.read(rules[5], "The rule says who takes the leaver's place in a meeting.", *meetings)
    job.read_mail(cards, meetings)
    job.pass_cards(cards)
    routes = {}
    if case.difficulty > 1:
        job.read_decision(meetings)
        work.dropped.append(Dropped(Card, [*cards][len(cards) // 2].id))
    if case.difficulty == 3:
        dated = Place(EVERYWHERE, LIST, Filter(due=("Has a due date",)))
        routes["board"] = lambda home: home.at(dated)
    job.pass_companies(meetings)
    job.pass_meetings(meetings)
    asked = case.say(
        f"{name} is leaving. Hand over their work as the {title} says. The details are in my "
        "mail, where more may arrive.",
        f"Please do the handover for {name}, following the {title}. Their manager has mailed me "
        "about it, and may write again.",
        f"Pass on the work of {name}, who is about to leave, by the {title}. Mind what their "
        "manager has mailed, or mails while you work.",
    )
    miss, other = work.goals[:-1], job.without_transfers() * (case.difficulty < 3)
    return work.job(asked, expect=job.expect, near_miss=miss, other_way=other, routes=routes)
