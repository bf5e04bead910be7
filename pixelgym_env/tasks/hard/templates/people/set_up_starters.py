"""Getting a week's new starters ready: their accounts, the list, and their induction."""

from dataclasses import dataclass
from datetime import date, timedelta

from pixelgym_env.tasks.hard.midway import News, Step, needed, work_through
from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.templates.people import starter_wording as wording
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.calendar.commands import Save
from pixelgym_env.tasks.office.apps.calendar.records import DAY, Event, moment
from pixelgym_env.tasks.office.apps.settings.commands import Add
from pixelgym_env.tasks.office.apps.settings.records import UserAccount
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Added, Pattern
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.calendar import planting as calendar
from pixelgym_env.tasks.office.templates.mail.planting import day_text, same_text
from pixelgym_env.tasks.office.twists import Dropped

_HEADINGS = ["Name", "Team", "Contract", "Starts", "Manager", "User name"]
_TEAMS, _EMPLOYED = ("Finance", "Legal", "Sales", "Stores"), ("Permanent", "Fixed term")
_AGENCY = "Agency"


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
    is_coming: bool = True

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    def stem(self, letters: int) -> str:
        return (self.first[0] + self.last[:letters]).lower()

    def account(self, user: str) -> tuple[str, str, str, bool]:
        if self.contract == _AGENCY:
            return self.name, user, "Guest", False
        return self.name, user, "Support" if self.team == "IT" else "Standard", self.wants_remote


class _Intake:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.managers, self.clerk = staff.colleagues(self.work)[:5], staff.officer(self.work)
        self.rover = staff.officer(self.work)
        """The manager who asks for remote sign-in for a whole team at once."""
        self.monday = staff.from_today(self.work, 14 - case.store.now.weekday())
        self.letters, self.old_letters = case.dice.sample((3, 4, 5), 2)
        self.starters = self._listed()
        self.mail = staff.Correspondence(self.work, wording.MAIL)
        self.expect: list[Pattern] = []

    def _listed(self) -> list[_Starter]:
        dice, medium = self.dice, ["clashing", "postponed", "remote", "hired"]
        hard = [*medium, "heir", "advanced", "restored", "renamed", "agency", "meddled"]
        hard += ["quits", "next", "roving", "roving", "deskbound", "quiet", "quiet", "quiet"]
        hard += [
            dice.choice(("quiet", "quiet", "remote", "roving", "advanced"))
            for _ in range(dice.between(4, 6))
        ]
        stories = dice.sample(self.case.level(["remote"], medium, hard))
        stories += [""] * self.case.level(5, 9, 18)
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
            manager = self.rover if story in ("roving", "deskbound") else manager
            listed.append(_Starter(*name, team, contract, starts, manager, story))
        told = {each.story: each for each in listed}
        if "heir" in told:
            # The postponed starter would otherwise have taken this user name.
            self._liken(told["heir"], told["postponed"])
            self._liken(told["restored"], told["clashing"])
            self._liken(told["next"], told["quits"])
        listed = dice.sample(listed)
        for first, second in (("postponed", "heir"), ("quits", "next")) * ("heir" in told):
            upper, lower = sorted(listed.index(told[each]) for each in (first, second))
            listed[upper], listed[lower] = told[first], told[second]
        return listed

    def _liken(self, starter: _Starter, model: _Starter) -> None:
        """Give a starter the last name of another, and a first name with the same initial."""
        starter.first, starter.last = _same_initial(model.first), model.last

    def plant_list(self) -> Workbook:
        rows = [
            [each.name, each.team, each.contract, str(each.starts), each.manager.name, ""]
            for each in self.starters
        ]
        hiding = Filter(2, tuple(sorted(_EMPLOYED))) if self.case.difficulty == 3 else None
        tables = {wording.SHEET: [_HEADINGS, *rows]}
        book = Workbook(self.work, wording.BOOK, tables, is_frozen=True, left_on=hiding)
        for row, each in enumerate(self.starters, 1):
            if each.story:
                why = f"The list has the contract and the starting day of {each.name}."
                self.work.read(
                    book.see(wording.SHEET, row, "Contract"), why, book.file, UserAccount
                )
        return book

    def _turns(self, starter: _Starter) -> list[tuple[Person, str]]:
        """The conversation about a starter, whose fields this corrects."""
        name, clerk, manager = starter.name, self.clerk, starter.manager
        asks, later = self.dice.choice(wording.REMOTE).format(name), starter.starts + timedelta(14)
        delay = f"{name} has to work a longer notice, and joins us on {day_text(later)}."
        wishes = "remote", "agency", "hired", "advanced", "roving"
        starter.wants_remote = starter.story in wishes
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
            case "quiet" | "quits" | "next":
                return [(manager, self.dice.choice(wording.SMALL_THINGS).format(name))]
        return []

    def read_mail(self) -> None:
        is_hard = self.case.difficulty == 3
        for starter in self.starters:
            subject, age = f"About {starter.name}", self.dice.between(8, 20)
            lead = self.dice.choice(wording.WELCOMES).format(starter.name) * is_hard
            turns = [(who, age - 2 * n, says) for n, (who, says) in enumerate(self._turns(starter))]
            for fact in self.mail.thread(subject, *turns, lead=lead):
                why = f"The mail bears on whether and how {starter.name} is set up."
                self.work.read(fact, why, UserAccount)
        for starter in (each for each in self.starters if each.story == "deskbound"):
            says = (
                "Everyone who starts under me will be out at customers, and must sign in from "
                "there."
            )
            but = f"I forgot that {starter.first} minds our desk, and so has no need of that."
            for fact in self.mail.thread("Lockers", (self.rover, 9, says), (self.rover, 6, but)):
                self.work.read(fact, "A manager speaks for all their starters.", UserAccount)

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
            if each.is_coming and each.starts < self.monday + timedelta(7):
                stem = each.stem(self.letters)
                options = (stem, *(f"{stem}{number}" for number in range(2, 30)))
                names[each] = next(name for name in options if name not in taken)
                taken.add(names[each])
        return names

    def _accounts(self) -> dict[_Starter, tuple[str, str, str, bool]]:
        return {each: each.account(user) for each, user in self.user_names().items()}

    def add_accounts(self) -> dict[_Starter, str]:
        """Returns the user names, as they are after all the news."""
        told, news, plans = {e.story: e for e in self.starters}, list[News](), [self._accounts()]
        if starter := told.get("hired"):
            starter.contract = _EMPLOYED[0]
            says = f"{starter.name} is now our own permanent hire, and not from the agency."
            news.append(
                News(self.clerk, "Paperwork", says, 0.4, "It changes a contract.", [UserAccount])
            )
            plans.append(self._accounts())
        if starter := told.get("quits"):
            says = f"{told['quiet'].name} has sent back the signed contract, just as it was."
            news.append(News(self.clerk, "More paperwork", says, 0.6))
            starter.is_coming, decides = False, (UserAccount, File, Event)
            says = f"{starter.name} has had a better offer, and will not be joining us."
            news.append(
                News(self.clerk, "The last of the post", says, 0.9, "A starter drops out.", decides)
            )
            plans += [plans[-1], self._accounts()]
        steps = []
        for each, values in plans[-1].items():
            steps.append(Step([Add("accounts", values)], needed([plan[each] for plan in plans])))
            name, user, role, is_remote = values
            fields = {"name": same_text(name), "user": user, "role": role, "is_remote": is_remote}
            self.expect.append(Added(UserAccount, **fields))
        work_through(self.work, steps, news, UserAccount)
        return {each: values[1] for each, values in plans[-1].items()}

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
    title, share = "New starter checklist", case.level(15, 15, 5)
    outdated = wording.rules_text(clerk, intake.old_letters, share, old_extra)
    rules = work.rulebook(title, wording.rules_text(clerk, intake.letters, share, extra), outdated)
    work.goals += rules[:2]
    work.read(rules[2], "The edition in force says how a user name is made.", UserAccount, File)
    work.read(rules[3], "The rule gives each account's type.", UserAccount)
    work.read(rules[4], "The rule says whose wish for remote sign-in counts.", UserAccount)
    work.read(rules[6], "The edition in force says how long the induction lasts.", Event)
    book = intake.plant_list()
    intake.read_mail()
    intake.plant_clash()
    users = intake.add_accounts()
    for each, user in users.items():
        row = intake.starters.index(each) + 1
        work.goals.append(book.fill(wording.SHEET, row, "User name", user))
    induction = intake.book_induction(share * len(users) + extra)
    short = induction._replace(end=induction.end - timedelta(minutes=15))
    miss = [*work.goals, Save(short)]
    work.goals.append(Save(induction))
    work.dropped += [Dropped(UserAccount)] * (case.difficulty > 1)
    work.dropped += [Dropped(File, book.file.id)] * (case.difficulty == 3)
    week = f"the week of Monday {day_text(intake.monday)}"
    asked = case.say(
        f"Set up everyone who starts in {week}, as the {title} says. Watch my mail for changes.",
        f"We have new people coming in {week}. Please work through the {title} for all of them, "
        "and mind any mail that HR sends meanwhile.",
        f"Follow the {title} for those whose first day is in {week}. HR may write again.",
    )
    expect = [book.pattern(), calendar.added(induction)]
    return work.job(asked, expect=intake.expect + expect, near_miss=miss)
