"""Getting a week's new starters ready: their accounts, the list, and their induction."""

from dataclasses import dataclass
from datetime import date, timedelta

from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import DAY, Event, moment
from pixelgym_env.tasks.office.apps.settings.commands import Add
from pixelgym_env.tasks.office.apps.settings.records import UserAccount
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.expected import Expected
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Added, Changed, Pattern
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.mail.planting import day_text, same_text, see
from pixelgym_env.tasks.office.twists import Dropped

_BOOK, _SHEET, _MAIL = "New starter list", "Starters", "Starter news"
_HEADINGS = ["Name", "Team", "Contract", "Starts", "Manager", "User name"]
_TEAMS, _EMPLOYED = ("Finance", "Legal", "Sales", "Stores"), ("Permanent", "Fixed term")
_AGENCY = "Agency"
_REMOTE = (
    "{} will be at home two days a week, and has to be able to sign in from there.",
    "{} is going to be on the road a lot, so please allow signing in from elsewhere.",
    "Could you switch on remote sign-in for {}?",
)


@dataclass(eq=False)
class _Starter:
    """A row of the list. Once the list is planted, the mail's corrections change the fields."""

    first: str
    last: str
    team: str
    contract: str
    starts: date
    manager: Person
    story: str = ""
    wants_remote: bool = False

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    def stem(self, letters: int) -> str:
        return (self.first[0] + self.last[:letters]).lower()

    def account(self, user: str) -> tuple[str, str, str, bool]:
        if self.contract == _AGENCY:
            return self.name, user, "Guest", False
        return self.name, user, "Support" if self.team == "IT" else "Standard", self.wants_remote


def _rules(clerk: Person, letters: int, extra: int) -> list[str]:
    return [
        f"Starters are in the workbook {_BOOK}. Only {clerk.name} of HR can correct a name, a "
        f"contract or a starting day, and does so by mail. Mail about starters is in the mail "
        f"folder {_MAIL}, unless it has only just arrived.",
        "Each starter gets an account in Settings, under their full name.",
        f"The user name is the first letter of the first name and then up to {letters} letters of "
        "the last name, in lower case. If an account has it already, add the lowest free number "
        "from 2. Work down the list from the top.",
        "The account type is Guest for agency staff, Support for anyone else in IT, and otherwise "
        "Standard.",
        "Remote sign-in is on only if the starter's own manager wants it, and never for a Guest.",
        "Enter each new user name in the list. Change nothing else there, and keep the order.",
        f"Add one event named Induction to the Work calendar, on Friday of that week, with no "
        f"guests or room. It lasts 15 minutes for each starter and {extra} minutes more. It starts "
        "as early as it can from 09:00 without overlapping an event in any calendar.",
    ]


class _Intake:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.managers, self.clerk = staff.colleagues(self.work)[:5], staff.officer(self.work)
        self.monday = staff.from_today(self.work, 14 - case.store.now.weekday())
        self.letters, self.old_letters = case.dice.sample((3, 4, 5), 2)
        self.starters = self._listed()
        self.mail = staff.Correspondence(self.work, _MAIL)
        self.expect: list[Pattern] = []

    def _listed(self) -> list[_Starter]:
        dice, medium = self.dice, ["clashing", "postponed", "remote", "hired"]
        hard = [*medium, "heir", "advanced", "restored", "renamed", "agency", "meddled"]
        stories = dice.sample(self.case.level(["remote"], medium, hard))
        stories += [""] * self.case.level(5, 9, 14)
        names = staff.new_names(dice, len(stories) + 1, [*self.work.store[Person]])
        self.spare_name, listed = names.pop(), []
        for name, story in zip(names, stories, strict=True):
            week = dice.between(1, 4) if story in ("", "advanced") else 0
            starts = self.monday + timedelta(7 * week + dice.below(4))
            team = "IT" if story in ("remote", "agency", "hired") else dice.choice(_TEAMS)
            is_agency = story in ("agency", "hired") or (not story and dice.chance(0.15))
            contract, manager = (
                _AGENCY if is_agency else dice.choice(_EMPLOYED),
                dice.choice(self.managers[1:]),
            )
            listed.append(_Starter(*name, team, contract, starts, manager, story))
        told = {each.story: each for each in listed}
        if "heir" in told:
            # The postponed starter would otherwise have taken this user name.
            self._liken(told["heir"], told["postponed"])
            self._liken(told["restored"], told["clashing"])
        listed = dice.sample(listed)
        if "heir" in told:
            upper, lower = sorted(listed.index(told[each]) for each in ("postponed", "heir"))
            listed[upper], listed[lower] = told["postponed"], told["heir"]
        return listed

    def _liken(self, starter: _Starter, model: _Starter) -> None:
        """Give a starter the last name of another, and a first name with the same initial."""
        starter.first, starter.last = _same_initial(model.first), model.last

    def plant_list(self) -> staff.Workbook:
        rows = [
            [each.name, each.team, each.contract, str(each.starts), each.manager.name, ""]
            for each in self.starters
        ]
        hiding = (Filter(2, tuple(sorted(_EMPLOYED))),) * (self.case.difficulty == 3)
        book = staff.Workbook(self.work, _BOOK, {_SHEET: [_HEADINGS, *rows]}, hiding)
        for row, each in enumerate(self.starters, 1):
            if each.story:
                why = f"The list has the contract and the starting day of {each.name}."
                self.work.read(book.see(_SHEET, row, "Contract"), why, book.file, UserAccount)
        return book

    def _turns(self, starter: _Starter) -> list[tuple[Person, str]]:
        """The conversation about a starter, whose fields this corrects."""
        name, clerk, manager = starter.name, self.clerk, starter.manager
        asks, later = self.dice.choice(_REMOTE).format(name), starter.starts + timedelta(14)
        delay = f"{name} has to work a longer notice, and joins us on {day_text(later)}."
        starter.wants_remote = starter.story in ("remote", "agency", "hired", "advanced")
        match starter.story:
            case "remote" | "agency" | "hired":
                return [(manager, asks)]
            case "postponed":
                starter.starts = later
                return [(clerk, delay)]
            case "advanced":
                starter.starts = self.monday + timedelta(self.dice.below(4))
                sooner = f"By the way, the first day has become {day_text(starter.starts)}."
                return [(manager, asks), (clerk, sooner)]
            case "restored":
                return [(clerk, delay), (clerk, "The old employer gave way. The list is right.")]
            case "renamed":
                starter.last = self.spare_name[1]
                wed = f"{name} has married, and goes by {starter.name} on everything now."
                never = "The job turns out to be wholly on site, so drop what I asked for."
                return [(manager, asks), (clerk, wed), (manager, never)]
            case "meddled":
                rumour = f"I also hear that the first day may slip to {day_text(later)}."
                return [(self.managers[0], f"{asks} {rumour}")]
        return []

    def read_mail(self) -> None:
        for starter in self.starters:
            subject, age = f"About {starter.name}", self.dice.between(8, 20)
            turns = [(who, age - 2 * n, says) for n, (who, says) in enumerate(self._turns(starter))]
            for fact in self.mail.thread(subject, *turns):
                why = f"The mail bears on whether and how {starter.name} is set up."
                self.work.read(fact, why, UserAccount)

    def plant_clash(self) -> None:
        """An older account has the user name that one starter would get."""
        work, accounts = self.work, self.work.store[UserAccount]
        for each in self.starters:
            if each.story == "clashing":
                name = f"{_same_initial(each.first)} {each.last}son"
                user, used = each.stem(self.letters), staff.from_today(work, -9)
                old = UserAccount(accounts.new_id(), name, user, "Standard", False, used)
                work.store = work.store.put(old)
                fact = See("settings", ("accounts", old.id), user)
                work.read(fact, "An account has one of the user names already.", UserAccount)

    def user_names(self) -> dict[_Starter, str]:
        """Of those who start in the week."""
        taken, names = {each.user for each in self.work.store[UserAccount]}, {}
        for each in self.starters:
            if each.starts < self.monday + timedelta(7):
                stem = each.stem(self.letters)
                options = (stem, *(f"{stem}{number}" for number in range(2, 30)))
                names[each] = next(name for name in options if name not in taken)
                taken.add(names[each])
        return names

    def add_accounts(self, users: dict[_Starter, str]) -> None:
        work = self.work
        for starter in sorted(users, key=lambda each: each.story == "hired"):
            if starter.story == "hired":
                starter.contract = _EMPLOYED[0]
                says = f"{starter.name} is now our own permanent hire, and not from the agency."
                news = work.arrives(self.clerk, "A contract has changed", says)
                work.read(see(news, says), "A later message changes a contract.", UserAccount)
            name, user, role, is_remote = values = starter.account(users[starter])
            work.goals.append(Add("accounts", values))
            fields = {"name": same_text(name), "user": user, "role": role, "is_remote": is_remote}
            self.expect.append(Added(UserAccount, **fields))

    def book_induction(self, minutes: int) -> Event:
        """Fill Friday so that the first gap is a quarter of an hour too short."""
        dice, friday = self.dice, self.monday + timedelta(4)
        opens = 540 + 15 * dice.between(1, 3)
        middle = opens + minutes - 15
        start = middle + 15 * dice.between(2, 5)
        spans = (510, opens), (middle, start), (end := start + minutes, end + 45)
        with self.work.planting(calendar.Plan) as plan:
            dawn, dusk = moment(friday), moment(friday, DAY)
            seeded = [
                each.id for each in plan.store[Event] if each.start < dusk and dawn < each.end
            ]
            plan.store = plan.store.remove(Event, seeded)
            for title, span in zip(plan.titles(3), spans, strict=True):
                plan.event(title, friday, span)
        self.work.read(plan.grid(friday), "Friday's events leave one early gap to fit.", Event)
        return Event(0, "Induction", moment(friday, start), moment(friday, end))


def _same_initial(name: str) -> str:
    """Another first name with the same first letter."""
    others = (
        "Ada Amir Bea Boris Cara Colin Dora Dev Edda Emil Faye Felix Gail Glen Hana Hugo Ida Ivan "
        "Jade Joel Kim Karl Lena Luis Mia Marc Nora Nils Olga Omar Pia Paul Queenie Quinn Rosa "
        "Ravi Sara Sven Tess Tom Una Umar Vera Vik Wren Will Xenia Xavier Yara Yann Zoe Zane"
    )
    return next(each for each in others.split() if each[0] == name[0].upper() and each != name)


@template(
    "finding-the-way",
    "several-sources",
    "changing-world",
    "silent-failure",
    "precision",
    "restraint",
    "memory",
)
def set_up_starters(case: Case) -> Job:
    """Make accounts for a week's new starters from a list that mail corrects, record their user
    names, and fit their induction into the calendar."""
    intake = _Intake(case)
    work, clerk, (extra, old_extra) = intake.work, intake.clerk, case.dice.sample((15, 30, 45), 2)
    title, outdated = "New starter checklist", _rules(clerk, intake.old_letters, old_extra)
    rules = work.rulebook(title, _rules(clerk, intake.letters, extra), outdated)
    work.goals += rules[:2]
    work.read(rules[2], "The edition in force says how a user name is made.", UserAccount, File)
    work.read(rules[3], "The rule gives each account's type.", UserAccount)
    work.read(rules[4], "The rule says whose wish for remote sign-in counts.", UserAccount)
    work.read(rules[6], "The edition in force says how long the induction lasts.", Event)
    book = intake.plant_list()
    intake.read_mail()
    intake.plant_clash()
    intake.add_accounts(users := intake.user_names())
    cells = {
        book.cell(_SHEET, intake.starters.index(each) + 1, "User name"): user
        for each, user in users.items()
    }
    work.goals += [Enter(cell, user) for cell, user in cells.items()]
    filled = Expected(book.book).cells(_SHEET, {(c.row, c.column): u for c, u in cells.items()})
    induction = intake.book_induction(15 * len(users) + extra)
    short = induction._replace(end=induction.end - timedelta(minutes=15))
    miss = [*work.goals, Save(short)]
    work.goals.append(Save(induction))
    work.dropped += [Dropped(UserAccount)] * (case.difficulty > 1)
    week = f"the week of Monday {day_text(intake.monday)}"
    asked = case.say(
        f"Set up everyone who starts in {week}, as the {title} says. Watch my mail for changes.",
        f"We have new people coming in {week}. Please work through the {title} for all of them, "
        "and mind any mail that HR sends meanwhile.",
        f"Follow the {title} for those whose first day is in {week}. HR may write again.",
    )
    expect = [Changed(File, book.id, content=filled.such()), calendar.added(induction)]
    return work.job(asked, expect=intake.expect + expect, near_miss=miss)
