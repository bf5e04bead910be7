"""Handing a leaver's customers, cards and meetings to the colleagues who stay."""

from datetime import timedelta

from pixelgym_env.tasks.hard.midway import News, Step, clue, needed, work_through
from pixelgym_env.tasks.hard.templates.people import handover_wording as wording
from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import Assign
from pixelgym_env.tasks.office.apps.board.listing import EVERYWHERE, LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import NOBODY, Card, Comment, lanes_of
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import Event, moment
from pixelgym_env.tasks.office.apps.crm.commands import Transfer, Update
from pixelgym_env.tasks.office.apps.crm.records import TEAM, WON, Company, Deal, Ref
from pixelgym_env.tasks.office.expectations import Changed, Pattern
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board import planting as board
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.crm import planting as crm
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.twists import Dropped, Goal

_Story = tuple[str, int | None]
"""What a card's comments say, and by how many days it is due after the deputy's limit."""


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
        self.sisters: list[Company] = []
        """The companies that follow the first."""
        self.promised, self.seconded, self.stand_in = case.dice.sample(self.others, 3)
        self.news: list[News] = []
        self.steps: list[Step] = []
        self.expect: list[Pattern] = []

    def plant_companies(self) -> None:
        """The first company is the one about which the manager writes later."""
        dice, leaver = self.dice, self.leaver.id
        medium = [("", False), ("changed", True)]
        hard = [*medium, ("coveted", True), ("retracted", False), ("wished", False), ("", False)]
        hard += [("sister", dice.chance(0.5)), ("chatty", True), ("helped", False)]
        stories = "chatty", "helped", "coveted", "wished", "changed"
        hard += [(dice.choice(stories), dice.chance(0.5)) for _ in range(dice.between(3, 5))]
        with self.work.planting(crm.Planter) as planter:
            for story, is_large in self.case.level([("wished", True)], medium, hard):
                firm, (a, b) = planter.company(owner=leaver), dice.sample(self.others, 2)
                if story == "changed" and len(self.owners) == 1:
                    a, b = self.stand_in, self.seconded
                first = next(iter(self.owners), firm)
                total = self.large + (
                    dice.choice((0, 450)) if is_large else -dice.choice((50, 900))
                )
                part = 50 * dice.between(120, 400)
                deals = [planter.deal(firm, owner=leaver, amount=n) for n in (part, total - part)]
                planter.deal(firm, owner=leaver, stage=WON, amount=50 * dice.between(100, 600))
                facts = []
                for at, line in enumerate(wording.NOTES.get(story, ())):
                    text, day = (
                        line.format(a=a.name, b=b.name, c=first.name),
                        staff.from_today(self.work, 6 * at - 15),
                    )
                    note = planter.activity(
                        firm, name="Account note", about=text, day=day, owner=leaver
                    )
                    facts.append(See("crm", (Ref.of(note), "entry"), text))
                wanted = {"wished": a, "changed": b, "sister": self.owners.get(first)}.get(story)
                self.sisters += [firm] * (story == "sister")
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
        hard += [
            (dice.choice([*wording.COMMENTS]), dice.choice((-3, 0, 1, 6, None)))
            for _ in range(dice.between(12, 15))
        ]
        with self.work.planting(board.Backlog) as backlog:
            seeded = [each.id for each in backlog.store[Card] if each.assignee == leaver.id]
            backlog.store = backlog.store.update(Card, seeded, assignee=self.twin.id)
            projects = [backlog.project, *backlog.others]
            stories = self.case.level(medium[1:2], medium, hard)
            for at, (story, late) in enumerate(dice.sample(stories)):
                a, b = dice.sample(self.others, 2)
                if story == "returned" and b != self.seconded:
                    a = self.seconded
                authors = {"leaver": leaver.id, "a": a.id, "b": b.id}
                comments = tuple(
                    Comment(authors[who], text.format(a=a.first, b=b.name), 1500 - 450 * n)
                    for n, (who, text) in enumerate(wording.COMMENTS.get(story, ()))
                )
                due = None if late is None else self.last_day + timedelta(self.grace + late)
                lane = dice.choice(lanes_of(backlog.store, projects[at % 4].id)[:2])
                card = backlog.card(lane, assignee=leaver.id, comments=comments, due=due)
                usual = self.deputy.id if late is not None and late <= 0 else NOBODY
                cards[card] = {
                    "agreed": a.id,
                    "returned": a.id,
                    "passed": b.id,
                    "relieved": b.id,
                }.get(story, usual)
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
            days = [self.last_day, first, *self.dice.sample(later, 5)][: self.case.level(1, 2, 7)]
            titles = self.dice.sample(("Renewal talk", "Site visit", "Price review", "Check-in"))
            abouts = [firms[-1], *firms[:2], *self.sisters, *self.dice.sample(firms[2:-1])]
            key, guests, made = plan.store[Event].new_id(), calendar.invited([leaver]), []
            for at, (day, firm) in enumerate(zip(days, abouts, strict=False)):
                notes, start = f"With {firm.name}.", 540 + 30 * self.dice.below(14)
                if at > 1 and self.dice.chance(0.4):
                    other = self.dice.choice([each for each in firms if each != firm])
                    notes = (
                        f"With {other.name}, at first. They have cried off, and {firm.name} has "
                        "the slot."
                    )
                times = moment(day, start), moment(day, start + 60)
                made.append(
                    event := Event(key + at, titles[at % 4], *times, guests=guests, notes=notes)
                )
                meetings |= {event: firm} if at else {}
            plan.put(*made)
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

    def write_news(self) -> None:
        firm, every = next(iter(self.owners)), (Company, Deal, Card, Event)
        promise = (
            f"I have promised {firm.name} to {self.promised.name}, whatever the procedure says."
        )
        usual = (
            f"The card for {self.leaver.first} is at the front desk, if you would like to sign it."
        )
        swap = (
            f"{self.seconded.name} is being lent to another office. Whatever would have passed to "
            f"them from {self.leaver.first} is to go to {self.stand_in.name}."
        )
        self.news = [
            News(
                self.manager, "After lunch", promise, 0.4, "The manager decides one company.", every
            ),
            News(self.manager, "The send-off", usual, 0.55),
            News(
                self.manager, "From the leads' meeting", swap, 0.85, "It replaces an heir.", every
            ),
        ][: self.case.level(0, 1, 3)]

    def _heirs(self, first: int, firm: Company | None = None) -> list[int]:
        """Who gets a record before any news, and after each message."""
        is_promised = firm in (next(iter(self.owners)), *self.sisters)
        second = self.promised.id if is_promised else first
        last = self.stand_in.id if second == self.seconded.id else second
        return [first, second, second, last][: len(self.news) + 1]

    def pass_cards(self, cards: dict[Card, int]) -> None:
        work, why = self.work, "The card shows whether anyone takes it, and when it is due."
        listed = board.visit(Place(EVERYWHERE, LIST, Filter(assignee=(self.leaver.id,))))
        work.goals.append(listed)
        for card, assignee in cards.items():
            text = card.said(card.comments[-1]) if card.comments else card.code
            fact = clue(
                work, board.read(card, text) if card.comments else board.see(card), why, card
            )
            heirs = self._heirs(assignee)
            self.steps.append(Step([fact, Assign((card.id,), heirs[-1])], needed(heirs)))
            self.expect.append(Changed(Card, card.id, assignee=heirs[-1]))

    def pass_companies(self, meetings: dict[Event, Company]) -> None:
        work, why = self.work, "The company's notes and open deals decide its owner."
        listed = crm.counting(crm.listing(Company, ("owner", "is", self.leaver.id)))
        for firm, owner in self.owners.items():
            moved, heirs = [firm, *self.deals[firm]], self._heirs(owner.id, firm)
            decided = [*moved, *(event for event, about in meetings.items() if about == firm)]
            facts = [clue(work, fact, why, *decided) for fact in self.facts[firm]]
            goals: list[Goal] = [listed, *facts, Transfer((firm.id,), heirs[-1])]
            self.steps.append(Step(goals, needed(heirs)))
            self.expect += crm.changed(moved, owner=heirs[-1])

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
        for event, firm in meetings.items():
            fact = clue(
                self.work, calendar.see(event, event.notes), "The notes name the company.", event
            )
            heirs = self._heirs(self.owners[firm].id, firm)
            guests = event.inviting(heirs[-1:])
            goals = calendar.search(self.leaver.name), fact, Save(event._replace(guests=guests))
            self.steps.append(Step(goals, needed(heirs)))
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
    title, outdated = "Leaver handover procedure", wording.rules_text(job.old_large, job.old_grace)
    rules = work.rulebook(title, wording.rules_text(job.large, job.grace), outdated)
    work.goals += rules[:2]
    work.read(rules[2], "The edition in force says who gets a company.", *job.owners)
    work.read(rules[3], "The rule says whose word takes a card.", *cards)
    work.read(rules[4], "The edition in force says which cards the deputy gets.", *cards)
    work.read(rules[5], "The rule says who takes the leaver's place in a meeting.", *meetings)
    job.read_mail(cards, meetings)
    job.write_news()
    job.pass_cards(cards)
    job.pass_companies(meetings)
    job.pass_meetings(meetings)
    work_through(work, job.steps, job.news, Card, Company, Event)
    routes = {}
    if case.difficulty > 1:
        work.dropped.append(Dropped(Card, [*cards][-2].id))
    if case.difficulty == 3:
        deal = case.dice.choice([*job.deals.values()][-4:])[1]
        work.dropped += [Dropped(Deal, deal.id), Dropped(Event, [*meetings][-1].id)]
        dated = Place(EVERYWHERE, LIST, Filter(due=("Has a due date",)))
        routes["board"] = lambda home: home.at(dated)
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
