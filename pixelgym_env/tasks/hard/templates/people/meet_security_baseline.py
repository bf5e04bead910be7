"""Bringing this computer into line with a security baseline, but for its approved exceptions."""

from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.templates.people import staff
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.records import Card, Comment, Lane, Project
from pixelgym_env.tasks.office.apps.settings.catalog import PAGE_OF
from pixelgym_env.tasks.office.apps.settings.commands import Set
from pixelgym_env.tasks.office.apps.settings.list_pages import PERMISSIONS
from pixelgym_env.tasks.office.apps.settings.option_pages import ASSET, COMPUTER
from pixelgym_env.tasks.office.apps.settings.records import FileType, Option, Program
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Removed
from pixelgym_env.tasks.office.formats import Formats, formats
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import read
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.templates.settings.computer import LABELLED, by_name, removal
from pixelgym_env.tasks.office.twists import Dropped

_PROJECT = "Security exceptions"
_CEILINGS = (
    "Lock after",
    "Sign-in attempts",
    "Turn off the screen after",
    "Sleep after",
    "Delay for new features",
    "Keep temp files for",
)
_FLOORS = ("Shortest password", "Firewall log size", "Backups to keep", "Free space to keep")
_APPROVALS = ("Approved as asked.", "I have no objection. Go ahead.", "Fine by me, as requested.")
_REVOKED = "After last week's incident I am taking that back."
_HONOURED = ("valid", "by name", "reinstated", "narrowed", "confirmed")
_REASONS = ("Trade fair", "Lab work", "Site survey", "Training", "Night shift", "Field test")


class _Limit(NamedTuple):
    """A setting that the baseline bounds. The numbers are places in `ladder`."""

    setting: Setting
    ladder: list[Any]
    """The setting's values, from the strictest."""
    limit: int
    story: str

    def text(self, place: int) -> str:
        return self.setting.text(self.ladder[place], Formats())

    def rule(self, shift: int = 0) -> str:
        bound = "at least" if self.setting.label in _FLOORS else "at most"
        return f"{self.setting.label}: {bound} {self.text(self.limit + shift)}."

    @property
    def start(self) -> int:
        return self.limit - 1 if self.story == "stricter" else self.limit + 3

    @property
    def end(self) -> int:
        allowance = 1 if self.story == "narrowed" else 2 * (self.story in _HONOURED)
        return min(self.start, self.limit + allowance)


def _rules(idle: int, publisher: str) -> list[str]:
    return [
        "A setting that is outside its limit is set to exactly that limit. One that is within its "
        "limit stays as it is, as does everything that is not named here.",
        f"Exceptions are cards in the project {_PROJECT} on Board. One counts if it names this "
        "computer, by its asset tag or its name, and the security officer's approval in its "
        "comments still stands. It ends after its due date. What was approved replaces "
        "the rule or the limit.",
        "IT says who the security officer is by mail, under the subject Security officer.",
        f"Uninstall every program that was last used more than {idle} days ago.",
        f"Only programs from the publisher {publisher} may use the camera. Turn it off for others.",
    ]


class _Audit:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.officer, self.former, *self.askers = staff.colleagues(self.work)
        self.idle, self.old_idle = case.dice.sample((60, 90, 120), 2)
        store = self.work.store
        self.asset, self.name = ASSET.read(store), COMPUTER.read(store)
        self.lane = Lane(store[Lane].new_id(), store[Project].new_id(), "Requests")
        team = tuple(each.id for each in (self.officer, self.former, *self.askers[:3]))
        project = Project(self.lane.project, _PROJECT, "EXC", (self.lane.id,), "red", team)
        self.work.store = store.put(project, self.lane)
        self.numbers = case.dice.sample(range(11, 60))
        self.expect: list[Pattern] = []

    def plant_limits(self) -> list[_Limit]:
        """The first has no exception, and the last is the one whose exception ends later."""
        dice, medium = self.dice, ["narrowed", "stricter", "lapsed"]
        hard = [*medium, "by name", "expired", "elsewhere", "revoked", "reinstated"]
        stories = ["", *dice.sample(self.case.level(["narrowed"], medium, hard))]
        stories += ["late"] * (self.case.difficulty > 1)
        limits = []
        for label, story in zip(dice.sample(_CEILINGS + _FLOORS), stories, strict=False):
            setting = LABELLED[label]
            ladder = [*setting.values][:: -1 if label in _FLOORS else 1]
            limits.append(made := _Limit(setting, ladder, dice.between(1, len(ladder) - 4), story))
            options = [Option(setting.key, label, ladder[made.start])]
            options += [Option(each.key, each.label, True) for each in (setting.needs,) if each]
            self.work.store = self.work.store.put(*options)
        return limits

    def plant_programs(self) -> tuple[dict[Program, str], dict[Program, str], str]:
        """Returns the idle programs and those that should not have the camera, each with the story
        of its exception, and the publisher that is trusted."""
        work, dice, level = self.work, self.dice, self.case.level
        defaults = {each.program for each in work.store[FileType]}
        programs = sorted(dice.sample([*work.store[Program]]), key=lambda p: p.name in defaults)
        trusted, long_ago = programs[-1].publisher, staff.from_today(work, -400)
        stem, ending = trusted.rsplit(" ", 1)
        alike = f"{stem} {'Works' if ending == 'Labs' else 'Labs'}"
        idle = level([""], ["", "valid"], ["", "", "confirmed", "expired"])
        filming = level([], ["", "elsewhere"], ["", "", "valid", "lapsed"])
        ages = [self.idle + n for n in (1, *dice.sample(range(2, 100), 3))][: len(idle)]
        made = []
        for at, each in enumerate(programs):
            age = ages[at] if at < len(idle) else dice.between(0, self.idle)
            is_filming = len(idle) <= at < len(idle) + len(filming)
            is_trusted = each.publisher == trusted and at >= len(idle) + len(filming)
            used = staff.from_today(work, -(self.idle if each is programs[-2] else age))
            made.append(
                each._replace(
                    publisher=alike
                    if is_filming and (at % 2 or each.publisher == trusted)
                    else each.publisher,
                    installed=min(each.installed, long_ago),
                    last_used=used,
                    camera=is_filming or is_trusted,
                )
            )
        work.store = work.store.put(*made)
        pairs = zip(made[len(idle) :], filming, strict=False)
        return dict(zip(made, idle, strict=False)), dict(pairs), trusted

    def _comments(self, story: str, less: str) -> tuple[Comment, ...]:
        officer, former, yes = self.officer.id, self.former.id, self.dice.choice(_APPROVALS)
        said = {
            "narrowed": [(officer, yes), (officer, f"On reflection, I can only go to {less}.")],
            "lapsed": [(former, yes), (officer, "I have yet to look at this one.")],
            "confirmed": [(former, yes), (officer, "I stand by that decision.")],
            "revoked": [(officer, yes), (officer, _REVOKED), (former, "I would have let it run.")],
            "reinstated": [
                (officer, yes),
                (officer, _REVOKED),
                (officer, "My last comment was meant for another card. Please ignore it."),
            ],
            "late": [(officer, yes), (officer, "The need has passed, so this is withdrawn.")],
        }.get(story, [(officer, yes)])
        # The former officer's approvals are from before the change of office, and the others after.
        first = 4800 if said[0][0] == former else 2400
        ages = (first, 0) if story == "late" else (first, 1500, 600)
        return tuple(Comment(*each, age) for each, age in zip(said, ages, strict=False))

    def plant_exception(self, story: str, wish: str, less: str = "") -> Card:
        work, dice, number = self.work, self.dice, self.numbers.pop()
        other = f"{self.asset[:-2]}{(int(self.asset[-2]) + 1) % 10}{self.asset[-1]}"
        computer = {"by name": self.name, "elsewhere": other}.get(story, self.asset)
        days = -dice.between(1, 3) if story == "expired" else dice.choice((0, 6, 19, 33))
        asker, title = dice.choice(self.askers).id, f"{dice.choice(_REASONS)}: request {number}"
        card = Card(
            work.store[Card].new_id(),
            self.lane.project,
            self.lane.id,
            title,
            f"EXC-{number}",
            number,
        )
        card = card._replace(
            assignee=asker,
            reporter=asker,
            due=staff.from_today(work, days),
            description=f"On the computer {computer}, please {wish}.",
            comments=self._comments(story, less),
            days_old=dice.between(12, 40),
        )
        work.store = work.store.put(card)
        return card

    def read_exceptions(self, cards: dict[Card, Any], late: Card | None) -> None:
        for card in sorted(cards, key=lambda each: each.rank):
            why = "The card shows whether an exception counts for this computer."
            self.work.read(read(card, card.text), why, cards[card])
            last = card.comments[0 if card == late else -1]
            self.work.read(read(card, card.said(last)), why, cards[card])

    def read_officer(self, *decided: Any) -> None:
        work, head = self.work, staff.officer(self.work)
        first = f"A note from IT: {self.former.name} is our security officer from today."
        second = (
            f"{self.officer.name} has taken over as security officer. An approval by "
            f"{self.former.name} now counts only if {self.officer.first} has backed it on the card."
        )
        facts = staff.Correspondence(work).thread(
            "Security officer", (head, 45, first), (head, 7, second)
        )
        work.read(facts[1], "The later message says whose approval counts.", *decided)
        for setting, text in ((COMPUTER, self.name), (ASSET, self.asset)):
            fact = See("settings", (setting, 0), text)
            work.read(fact, "An exception must name this computer.", *decided)

    def read_withdrawal(self, card: Card, limit: _Limit) -> None:
        work, earlier = self.work, card._replace(comments=card.comments[:1])
        says = f"I have just added a comment to {card.code} on Board. Please act on it."
        news = work.arrives(self.officer, f"See {card.code}", says, earlier=[earlier])
        work.goals.append(see(news, says))
        fact = read(card, card.said(card.comments[-1]))
        work.read(fact, "A later comment ends an exception.", self.option(limit))

    def option(self, limit: _Limit) -> Option:
        return self.work.store[Option][limit.setting.key]

    def tighten(self, limit: _Limit) -> None:
        setting, value = limit.setting, limit.ladder[limit.end]
        fact = See("settings", (setting, 0), limit.text(limit.start))
        self.work.read(
            fact, "The page shows whether the setting is within its limit.", self.option(limit)
        )
        if limit.end != limit.start:
            self.work.goals.append(Set(setting, value))
            self.expect.append(Changed(Option, setting.key, value=value))

    def clean_programs(self, idle: dict[Program, str], filming: dict[Program, str]) -> None:
        work, written = self.work, formats(self.work.store)
        for each in by_name(filming):
            fact = See("settings", ("camera", each.id), each.name[:10])
            work.read(fact, "The list shows the publisher of a program with the camera.", each)
            if filming[each] not in _HONOURED:
                work.goals.append(Set(PERMISSIONS["camera"], False, each.id))
                self.expect.append(Changed(Program, each.id, camera=False))
        for each in by_name(idle):
            fact = See("settings", ("programs", each.id), written.date(each.last_used))
            work.read(fact, "The list shows when a program was last used.", each)
        gone = [each for each, story in idle.items() if story not in _HONOURED]
        work.goals.append(removal(gone))
        self.expect += [Removed(Program, each.id) for each in gone]


@template(
    "finding-the-way",
    "several-sources",
    "changing-world",
    "silent-failure",
    "precision",
    "restraint",
    "memory",
)
def meet_security_baseline(case: Case) -> Job:
    """Bring this computer's settings and programs into line with a security baseline, honouring
    only the exceptions that are approved, current and meant for it."""
    audit, title = _Audit(case), "Workstation security baseline"
    work, limits = audit.work, audit.plant_limits()
    idle, filming, trusted = audit.plant_programs()
    cards: dict[Card, Any] = {}
    for each in limits:
        if each.story not in ("", "stricter"):
            wish = f'allow {each.text(each.limit + 2)} for "{each.setting.label}"'
            cards[audit.plant_exception(each.story, wish, each.text(each.limit + 1))] = (
                audit.option(each)
            )
    late = [*cards][-1] if case.difficulty > 1 else None
    for programs, wish in (
        (idle, "keep {} installed, used or not"),
        (filming, "let {} use the camera"),
    ):
        for program, story in programs.items():
            if story:
                cards[audit.plant_exception(story, wish.format(program.name))] = program
    listed = sorted(limits, key=lambda each: each.setting.label)
    rules = _rules(audit.idle, trusted) + [each.rule() for each in listed]
    outdated = _rules(audit.old_idle, trusted) + [
        each.rule(case.dice.choice((-1, 1))) for each in listed
    ]
    *general, uninstall, camera = (facts := work.rulebook(title, rules, outdated))[:5]
    work.goals += general
    work.read(uninstall, "The edition in force says how long a program may lie idle.", *idle)
    work.read(camera, "The rule names the trusted publisher.", *filming)
    for fact, each in zip(facts[5:], listed, strict=True):
        work.read(fact, "The edition in force gives the limit.", audit.option(each))
    audit.read_officer(*cards.values())
    audit.read_exceptions(cards, late)
    audit.tighten(limits[0])
    if late:
        audit.read_withdrawal(late, limits[-1])
        work.dropped.append(Dropped(Option, limits[-1].setting.key))
    for each in sorted(limits[1:], key=lambda each: PAGE_OF[each.setting]):
        audit.tighten(each)
    audit.clean_programs(idle, filming)
    asked = case.say(
        f"Bring this computer into line with the {title}, keeping the exceptions that count. "
        "Watch my mail in case one changes.",
        f"This computer is to be audited tomorrow. Make it meet the {title}, allowing for approved "
        "exceptions and for any mail about them that comes in.",
        f"Please apply the {title} to this computer. Some exceptions have been asked for, and the "
        "security officer may mail me about them while you work.",
    )
    return work.job(asked, expect=audit.expect, near_miss=work.goals[:-1])
