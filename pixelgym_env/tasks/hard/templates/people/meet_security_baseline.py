"""Bringing this computer into line with a security baseline, but for its approved exceptions."""

from typing import Any, NamedTuple

from pixelgym_env.tasks.hard.midway import News, Step, clue, work_through
from pixelgym_env.tasks.hard.templates.people import baseline_wording as wording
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
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import read
from pixelgym_env.tasks.office.templates.settings.computer import LABELLED, by_name, removal
from pixelgym_env.tasks.office.twists import Dropped, Goal

_NEVER = 9
"""Stands for the message that ends an exception, if none does."""
_CEILINGS = (
    "Lock after",
    "Sign-in attempts",
    "Turn off the screen after",
    "Sleep after",
    "Delay for new features",
    "Keep temp files for",
)
_FLOORS = ("Shortest password", "Firewall log size", "Backups to keep", "Free space to keep")
_HONOURED = ("valid", "by name", "reinstated", "narrowed", "confirmed", "redirected", "renewed")
_VOID = ("expired", "elsewhere", "mistagged", "lapsed", "revoked", "cut short")
"""A card with one of the first three stories says nothing about any other card."""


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

    def end(self, is_honoured: bool) -> int:
        allowance = is_honoured * (1 if self.story == "narrowed" else 2)
        return min(self.start, self.limit + allowance)


class _Audit:
    def __init__(self, case: Case) -> None:
        self.case, self.dice, self.work = case, case.dice, Workplace(case)
        self.officer, self.former, self.leaver, *self.askers = staff.colleagues(self.work)[:7]
        self.idle, self.old_idle = case.dice.sample((60, 90, 120), 2)
        store = self.work.store
        self.asset, self.name = ASSET.read(store), COMPUTER.read(store)
        self.lane = Lane(store[Lane].new_id(), store[Project].new_id(), "Requests")
        team = tuple(each.id for each in (self.officer, self.former, self.leaver, *self.askers))
        project = Project(self.lane.project, wording.PROJECT, "EXC", (self.lane.id,), "red", team)
        self.work.store = store.put(project, self.lane)
        self.numbers = case.dice.sample(range(11, 100), 60)
        self.uses = [*wording.USES][: case.level(1, 1, 3)]
        self.cards: dict[Card, Any] = {}
        """Each exception's card, with the record that it is about."""
        self.deciding: dict[Card, tuple[Comment, ...]] = {}
        self.ends: dict[Any, int] = {}
        """For a record whose exception counts at first: the message of `news` that ends it."""
        self.late: Card | None = None
        self.steps: list[Step] = []
        self.expect: list[Pattern] = []

    def plant_limits(self) -> list[_Limit]:
        """The first has no exception, and the last is the one whose exception ends later."""
        dice, medium = self.dice, ["narrowed", "stricter", "lapsed"]
        hard = [*medium, "leaver", "tied", *dice.sample((*_HONOURED, *_VOID), 3)]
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

    def plant_programs(self) -> tuple[dict[Program, tuple[str, str]], str]:
        """Returns the programs that break a rule, each with the permission that it should not have
        (none if it is idle) and the story of its exception, and the publisher that is trusted."""
        work, dice, level = self.work, self.dice, self.case.level
        defaults = {each.program for each in work.store[FileType]}
        programs = sorted(dice.sample([*work.store[Program]]), key=lambda p: p.name in defaults)
        trusted, long_ago = programs[-1].publisher, staff.from_today(work, -400)
        stem, ending = trusted.rsplit(" ", 1)
        alike = f"{stem} {'Works' if ending == 'Labs' else 'Labs'}"
        stories = [each for each in (*_HONOURED, *_VOID, "tied", "leaver") if each != "narrowed"]
        idle = level([""], ["", "valid"], ["", "", *dice.sample(stories, 3)])
        faults = [("", story) for story in idle]
        for use in self.uses:
            hard = [
                "",
                "leaver" if use == "camera" else "valid",
                *dice.sample(stories, dice.between(4, 6)),
            ]
            faults += [(use, story) for story in level([], ["", "elsewhere"], hard)]
        ages = [self.idle + n for n in (1, *dice.sample(range(2, 100), 4))][: len(idle)]
        made = []
        for at, each in enumerate(programs):
            age = ages[at] if at < len(idle) else dice.between(0, self.idle)
            use = faults[at][0] if at < len(faults) else ""
            is_trusted = each.publisher == trusted and at >= len(faults)
            used = staff.from_today(work, -(self.idle if each is programs[-2] else age))
            is_alike = use and (at % 3 == 0 or each.publisher == trusted)
            fields: dict[str, Any] = {name: name == use or is_trusted for name in self.uses}
            fields |= {"installed": min(each.installed, long_ago), "last_used": used}
            made.append(each._replace(publisher=alike if is_alike else each.publisher, **fields))
        work.store = work.store.put(*made)
        return dict(zip(made, faults, strict=False)), trusted

    def _said(self, story: str, asker: Person, other: str, less: str) -> list[tuple[Person, str]]:
        officer, former, yes = self.officer, self.former, self.dice.choice(wording.APPROVALS)
        model = self.late.code if self.late else ""
        return {
            "narrowed": [(officer, yes), (officer, f"On reflection, I can only go to {less}.")],
            "lapsed": [(former, yes), (officer, "I have yet to look at this one.")],
            "confirmed": [(former, yes), (officer, "I stand by that decision.")],
            "revoked": [
                (officer, yes),
                (officer, wording.REVOKED),
                (former, "I would have let it run."),
            ],
            "reinstated": [
                (officer, yes),
                (officer, wording.REVOKED),
                (officer, "My last comment was meant for another card. Please ignore it."),
            ],
            "redirected": [
                (asker, f"I misread the label. It is for {self.asset}."),
                (officer, yes),
            ],
            "mistagged": [(asker, f"I misread the label. It is for {other}."), (officer, yes)],
            "renewed": [(officer, yes), (officer, "It may run a month past the date on the card.")],
            "cut short": [
                (officer, yes),
                (officer, "Whatever date the card has, this ends as of now."),
            ],
            "tied": [(officer, f"Approved, but only for as long as {model} stands.")],
        }.get(story, [(officer, yes)])

    def plant_exception(self, about: Any, story: str, wish: str, less: str = "") -> Card:
        work, dice, number = self.work, self.dice, self.numbers.pop()
        other = (
            f"{self.asset[:-2]}{(int(self.asset[-2]) + dice.between(1, 9)) % 10}{self.asset[-1]}"
        )
        computer = {"by name": self.name, "elsewhere": other, "redirected": other}.get(story)
        days = (
            -dice.between(1, 3) if story in ("expired", "renewed") else dice.choice((0, 6, 19, 33))
        )
        asker = self.leaver if story == "leaver" else dice.choice(self.askers)
        said = self._said(story, asker, other, less)
        # The former officer's approvals are from before the change of office, and the others after.
        ages = 4800 if said[0][0] == self.former else 2400, 1500, 600
        comments = tuple(
            Comment(who.id, text, n) for (who, text), n in zip(said, ages, strict=False)
        )
        chatter = dice.sample(wording.CHATTER, self.case.level(0, 0, dice.between(1, 2)))
        more = [Comment(asker.id, text, 400 - 200 * at) for at, text in enumerate(chatter)]
        if story == "late":
            more.append(Comment(self.officer.id, "The need has passed, so this is withdrawn."))
        title, key = f"{dice.choice(wording.REASONS)}: request {number}", work.store[Card].new_id()
        card = Card(key, self.lane.project, self.lane.id, title, f"EXC-{number}", number)._replace(
            assignee=dice.choice(self.askers).id,
            reporter=asker.id,
            due=staff.from_today(work, days),
            description=f"On the computer {computer or self.asset}, please {wish}.",
            comments=(*comments, *more),
            days_old=dice.between(12, 40),
        )
        work.store = work.store.put(card)
        self.cards[card], self.deciding[card] = about, comments
        if story in (*_HONOURED, "late", "tied", "leaver"):
            self.ends[about] = {"late": 1, "tied": 1, "leaver": 3}.get(story, _NEVER)
        return card

    def read_exceptions(self) -> None:
        why = "The card shows whether an exception counts for this computer."
        for card in sorted(self.cards, key=lambda each: each.rank):
            for text in (card.text, *map(card.said, self.deciding[card])):
                self.work.read(read(card, text), why, self.cards[card])

    def read_officer(self) -> None:
        work, head, decided = self.work, staff.officer(self.work), self.cards.values()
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

    def news(self) -> list[News]:
        """No message brings an exception back, since a program cannot be installed again."""
        if not (card := self.late):
            return []
        officer, earlier = self.officer, [card._replace(comments=card.comments[:-1])]
        says = f"I have just added a comment to {card.code} on Board. Please act on it."
        usual = "The auditors will come at ten, and will want nothing but the computer itself."
        gone = (
            f"{self.leaver.name} has left the firm, so I am withdrawing my approval from every "
            "card "
            "of which they are the reporter."
        )
        first, last = ([each for each, at in self.ends.items() if at == n] for n in (1, 3))
        return [
            News(officer, f"See {card.code}", says, 0.3, "It ends an exception.", first, earlier),
            News(officer, "The audit", usual, 0.55),
            News(officer, "Before the audit", gone, 0.9, "It ends more exceptions.", last),
        ][: self.case.level(0, 1, 3)]

    def option(self, limit: _Limit) -> Option:
        return self.work.store[Option][limit.setting.key]

    def _step(self, record: Any, fact: See, why: str, goal: Goal | None) -> None:
        """Read a fact, and make a change if there is one."""
        goals: list[Goal] = [clue(self.work, fact, why, record)]
        if self.late and self.cards[self.late] == record:
            last = read(self.late, self.late.said(self.late.comments[-1]))
            goals.insert(0, clue(self.work, last, "A later comment ends an exception.", record))
        if goal:
            needs = self.ends.get(record, 0)
            self.steps.append(Step([*goals, goal], 0 if needs == _NEVER else needs))
        else:
            self.work.goals += goals

    def tighten(self, limit: _Limit) -> None:
        setting, option = limit.setting, self.option(limit)
        end = limit.end(self.ends.get(option) == _NEVER)
        fact, value = See("settings", (setting, 0), limit.text(limit.start)), limit.ladder[end]
        goal = Set(setting, value) if end != limit.start else None
        self._step(option, fact, "The page shows whether the setting is within its limit.", goal)
        self.expect += [Changed(Option, setting.key, value=value)] * bool(goal)

    def clean_programs(self, faults: dict[Program, tuple[str, str]]) -> None:
        written = formats(self.work.store)
        for each in sorted(by_name(faults), key=lambda each: faults[each][0], reverse=True):
            use, is_kept = faults[each][0], self.ends.get(each) == _NEVER
            if use:
                fact = See("settings", (use, each.id), each.name[:10])
                goal: Goal = Set(PERMISSIONS[use], False, each.id)
            else:
                fact = See("settings", ("programs", each.id), written.date(each.last_used))
                goal = removal([each])
            self._step(
                each, fact, "The list shows that it breaks a rule.", None if is_kept else goal
            )
            pattern = (
                Changed(Program, each.id, **{use: False}) if use else Removed(Program, each.id)
            )
            self.expect += [pattern] * (not is_kept)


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
    faults, trusted = audit.plant_programs()
    for each in reversed(limits):
        if each.story not in ("", "stricter"):
            wish = f'allow {each.text(each.limit + 2)} for "{each.setting.label}"'
            card = audit.plant_exception(
                audit.option(each), each.story, wish, each.text(each.limit + 1)
            )
            audit.late = card if each.story == "late" else audit.late
    cases = [(program, story) for program, (_, story) in faults.items() if story]
    for _ in range(case.level(0, 0, case.dice.between(14, 18))):
        cases.append((case.dice.choice([*faults]), case.dice.choice(_VOID[:3])))
    for program, story in cases:
        use, keep = faults[program][0], f"keep {program.name} installed, used or not"
        wish = f"let {program.name} use {wording.USES[use]}" if use else keep
        audit.plant_exception(program, story, wish)
    listed, uses = (
        sorted(limits, key=lambda each: each.setting.label),
        " or ".join(wording.USES[n] for n in audit.uses),
    )
    rules = wording.rules_text(audit.idle, trusted, uses) + [each.rule() for each in listed]
    outdated = wording.rules_text(audit.old_idle, trusted, uses) + [
        each.rule(case.dice.choice((-1, 1))) for each in listed
    ]
    *general, uninstall, permit = (facts := work.rulebook(title, rules, outdated))[:5]
    work.goals += general
    work.read(uninstall, "The edition in force says how long a program may lie idle.", *faults)
    work.read(permit, "The rule names the trusted publisher.", *faults)
    for fact, each in zip(facts[5:], listed, strict=True):
        work.read(fact, "The edition in force gives the limit.", audit.option(each))
    audit.read_officer()
    audit.read_exceptions()
    for each in sorted(limits, key=lambda each: PAGE_OF[each.setting]):
        audit.tighten(each)
    audit.clean_programs(faults)
    work_through(work, audit.steps, audit.news())
    work.dropped += [Dropped(Option, limits[-1].setting.key)] * (case.difficulty > 1)
    if case.difficulty == 3:
        switched = [p.id for p in audit.expect if isinstance(p, Changed) and p.kind is Program]
        work.dropped += [Dropped(Program, key) for key in (switched[-2], audit.expect[-1].id)]
    asked = case.say(
        f"Bring this computer into line with the {title}, keeping the exceptions that count. "
        "Watch my mail in case one changes.",
        f"This computer is to be audited tomorrow. Make it meet the {title}, allowing for approved "
        "exceptions and for any mail about them that comes in.",
        f"Please apply the {title} to this computer. Some exceptions have been asked for, and the "
        "security officer may mail me about them while you work.",
    )
    return work.job(asked, expect=audit.expect, near_miss=work.goals[:-1])
