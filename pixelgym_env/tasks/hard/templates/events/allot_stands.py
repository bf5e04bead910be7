"""Placing a fair's exhibitors on a stand plan, by the venue's drawing and their applications."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from pixelgym_env.tasks.hard.templates.events.planting import EventDesk, short_deck
from pixelgym_env.tasks.office.apps.crm.records import Company
from pixelgym_env.tasks.office.apps.mail.commands import Star
from pixelgym_env.tasks.office.apps.mail.records import Message
from pixelgym_env.tasks.office.apps.slides.deck import Shape, Slide
from pixelgym_env.tasks.office.apps.slides.designs import RULE, SOFT, figure, label, titled
from pixelgym_env.tasks.office.apps.slides.expected import TOLERANCE, between
from pixelgym_env.tasks.office.apps.slides.shape_commands import Nudge
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import ANYTHING, Changed, Pattern
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.crm.planting import Planter
from pixelgym_env.tasks.office.templates.slides.planting import COLORS, Studio
from pixelgym_env.ui.kit.swatches import PALE
from pixelgym_env.ui.page import Rect

_TITLE, _PLAN = "Stand allotment rules", "Stand plan"
_POWER, _WATER = "power", "water"
_MARKS = {_POWER: ("star", COLORS["orange"]), _WATER: ("ellipse", COLORS["blue"])}
_TAG, _SIDE = (120, 40), 680
"""A name tag's size, and the left of the margin in which the tags wait."""
_NEEDS = {
    "": ("We only bring leaflets.", "Our screens run on batteries, so we need no socket.", ""),
    _POWER: ("Our demo has to be plugged in.", "We cannot do without mains for the screens."),
    _WATER: ("We need a tap for our tastings.", "Our display has to be plumbed in."),
}
_WISHES = (
    "We would like stand {0}, or failing that {1}.",
    "Stand {1} would do, but only if we cannot have {0}.",
    "Our first choice is {0} and our second is {1}.",
)
_OWING = "Last year's stand has still not been paid for.", "Finance is chasing an unpaid invoice."
_CLEAR = (
    *("Was late with last year's invoice, but has since paid in full.", "Prefers calls to mail."),
    *("Exhibited last year, and was pleased.", "Opened a second office in the spring."),
)


class _Hall(NamedTuple):
    """Stands are known by their numbers."""

    places: dict[int, int]
    """Where each is on the plan, counted in rows from the top left."""
    supplies: dict[str, list[int]]
    closed: int


@dataclass(eq=False)
class _Exhibitor:
    company: Company
    person: Person
    story: str
    need: str = ""
    wishes: Sequence[int] = ()
    mail: list[Message] = field(default_factory=list)
    """The application comes first."""

    @property
    def tag(self) -> str:
        return self.company.name.split()[0]


def _rules(first: str, second: str) -> list[str]:
    return [
        "The venue has mailed which hall we have. Its drawing in the deck shows the stands' "
        f"numbers and supplies. It may be rotated against our slide {_PLAN}: go by the doors.",
        f"Exhibitors choose in turn: first those whose company has the type {first} in the CRM, "
        f"then {second}, then all others. Within each group, the earlier application goes first.",
        "A company gets no stand if it has withdrawn, or if the description on its CRM page says "
        "that it still owes us money. A later message changes its wishes, but not its turn.",
        "Each gets the first of its two wishes that is free and usable, and has the supply it "
        "needs. If neither will do, it gets the lowest number that will, if there is one.",
        f"On the slide {_PLAN}, move each name tag inside its stand, and do not resize it. Tags "
        "without a stand stay in the margin.",
        "In Mail, star the application (the first message) of each exhibitor that gets a stand "
        "which is neither of its wishes.",
        "If the venue takes a stand out of use, all must end as if you had known from the start.",
    ]


class _Fair(EventDesk):
    def __init__(self, case: Case) -> None:
        super().__init__(case)
        self.rows, self.columns = case.level((2, 3), (3, 3), (4, 4))
        self.hall, self.other_hall = self._hall(), self._hall()
        self.tiers = self.dice.sample(("Partner", "Customer"))
        self.venue = self.newcomer("Exhibition Halls")
        self.exhibitors: list[_Exhibitor] = []
        """In the order of their turns."""

    def _hall(self) -> _Hall:
        """The numbers wind through the hall, along its rows or along its columns."""
        dice, count = self.dice, self.rows * self.columns
        lines = [[*range(row * self.columns, (row + 1) * self.columns)] for row in range(self.rows)]
        if dice.chance(0.5):
            lines = [[*each] for each in zip(*lines, strict=True)]
        turn = dice.below(2)
        path = [p for at, line in enumerate(lines) for p in line[:: 1 if (at + turn) % 2 else -1]]
        closed, *usable = dice.sample(range(1, count + 1))
        supplies = {
            _POWER: dice.sample(usable, count // 2),
            _WATER: dice.sample(usable, count // 3),
        }
        return _Hall(dict(enumerate(path[:: dice.choice((1, -1))], 1)), supplies, closed)

    def stand(self, place: int) -> Rect:
        return Rect(40 + 160 * (place % self.columns), 150 + 80 * (place // self.columns), 150, 70)

    def _doors(self, is_on_top: bool) -> Shape:
        y = 110 if is_on_top else 150 + 80 * self.rows
        return figure("rectangle", (160 * self.columns // 2 - 35, y, 140, 34), RULE, "Doors")

    def drawing(self, title: str, hall: _Hall) -> Slide:
        is_turned, last = self.level > 1, self.rows * self.columns - 1
        shapes = [self._doors(is_turned)]
        for number, place in hall.places.items():
            rect = self.stand(last - place if is_turned else place)
            fill = COLORS["red"] if number == hall.closed else SOFT
            shapes.append(figure("rectangle", rect, fill, str(number))._replace(outline=RULE))
            for supply, x in ((_POWER, rect.x + 8), (_WATER, rect.right - 38)):
                if number in hall.supplies[supply]:
                    kind, color = _MARKS[supply]
                    shapes.append(figure(kind, (x, rect.y + 20, 30, 30), color))
        key = {"Power socket": _MARKS[_POWER], "Water supply": _MARKS[_WATER]}
        key["Out of use"] = "rectangle", COLORS["red"]
        for at, (text, (kind, color)) in enumerate(key.items()):
            shapes.append(figure(kind, (700, 160 + 55 * at, 30, 30), color))
            shapes.append(label((735, 153 + 55 * at, 190, 45), text)._replace(align="left"))
        return titled(title, *shapes)

    def plan(self) -> Slide:
        stands = (self.stand(place) for place in range(self.rows * self.columns))
        shapes = [figure("rectangle", each, SOFT)._replace(outline=RULE) for each in stands]
        for at, name in enumerate(sorted(each.tag for each in self.exhibitors)):
            rect = _SIDE + 10 + 130 * (at % 2), 130 + 50 * (at // 2), *_TAG
            shapes.append(figure("rounded", rect, PALE[3], name)._replace(size=20))
        return titled(_PLAN, self._doors(False), *shapes)

    def allotted(self, lost: int = 0) -> dict[_Exhibitor, int]:
        stands: dict[_Exhibitor, int] = {}
        for each in self.exhibitors:
            taken = {self.hall.closed, lost, *stands.values()}
            fitting = self.hall.supplies.get(each.need, self.hall.places)
            free = [n for n in (*each.wishes, *sorted(fitting)) if n in fitting and n not in taken]
            if free and each.story not in ("owes", "withdraws"):
                stands[each] = free[0]
        return stands

    def plant_exhibitors(self, name: str) -> None:
        dice, hall = self.dice, self.hall
        stories = ("plain", "owes", "changes", "plain", "withdraws", "changes", *["plain"] * 4)
        stories = ("plain", *dice.sample(stories[: self.case.level(1, 3, 10)]), "plain")
        count, tiers = len(stories), [*self.tiers, "Target"]
        times, firms = dice.sample(self.moments(count, 16, 8)), self.firms(count)
        groups = [3 * at // count for at in range(count)]
        turns = sorted(zip(groups, times, strict=True))
        liked = dice.sample([*hall.places], len(hall.places) * 3 // 4)
        for firm, story, (group, when) in zip(firms, stories, turns, strict=True):
            about = dice.choice(_OWING if story == "owes" else _CLEAR)
            company = self.company(firm, tier=tiers[group], about=about)
            if self.level == 3 and dice.chance(0.3):
                self.lookalike(firm, tier=tiers[group - 1], about=dice.choice(_OWING))
            need = dice.choice(("", "", _POWER, _POWER, _WATER))
            who = _Exhibitor(company, self.newcomer(firm), story, need, dice.sample(liked, 2))
            if len(self.exhibitors) == count - 1:
                who.need, who.wishes = "", (hall.closed, self.allotted()[self.exhibitors[0]])
            wishes = dice.sample([*hall.places], 2) if story == "changes" else who.wishes
            says = f"{firm} would like to exhibit. {dice.choice(_WISHES).format(*wishes)} "
            says += dice.choice(_NEEDS[who.need])
            who.mail.append(self.mail(who.person, f"{name} fair application", says.strip(), when))
            self._follow_up(who, name)
            self.exhibitors.append(who)

    def _follow_up(self, who: _Exhibitor, name: str) -> None:
        if who.story == "changes":
            says = f"We have thought again. {self.dice.choice(_WISHES).format(*who.wishes)}"
            says += " All else is as before."
        elif who.story == "withdraws":
            says = "Our budget has been cut, and we must sit this year out."
        else:
            return
        who.mail.append(
            self.mail(who.person, f"About the {name} fair", says, self.dice.between(1, 6))
        )

    def read_applications(self, name: str, hall: str, other: str) -> None:
        says = f"We confirm {other if self.level > 1 else hall} for your fair."
        booking = self.mail(self.venue, f"Your hall for the {name} fair", says, 30)
        if self.level > 1:
            says = f"The roof is being mended, so we have had to put you in {hall} instead."
            booking = self.mail(self.venue, booking, says, 20)
        self.search_mail(f"{name} fair")
        self.read_mail(booking, "The venue's latest message names the hall.", File)
        letters = [(each, who) for who in self.exhibitors for each in who.mail]
        for each, who in sorted(letters, key=lambda pair: pair[0].when):
            self.read_mail(each, f"It says what {who.company.name} wants.", File, who.mail[0])
        with self.planting(Planter) as crm:
            for who in self.exhibitors:
                if who.story != "withdraws":
                    why = f"The page gives the type of {who.company.name}, and any debt."
                    self.read(crm.see(who.company, "about"), why, File, who.mail[0])

    def place(self, deck: Studio, plan: Slide) -> list[Pattern]:
        """Once the first tag has moved, the venue loses the stand that the second would get."""
        tags, stands = {each.text: each for each in plan.shapes}, self.allotted()
        lost = [*stands.values()][1] if self.level > 1 else 0
        stands, slides = self.allotted(lost), deck.expected()
        for at, (who, number) in enumerate(stands.items()):
            tag, rect = tags[who.tag], self.stand(self.hall.places[number])
            step = rect.x + 15 - tag.x, rect.y + 15 - tag.y
            self.goals.append(Nudge(deck.at(plan), (tag.id,), *step))
            x = between(rect.x - TOLERANCE, rect.right - tag.w + TOLERANCE)
            y = between(rect.y - TOLERANCE, rect.bottom - tag.h + TOLERANCE)
            slides.shape(plan.id, tag, x=x, y=y)
            if lost and not at:
                says = f"The floor has given way under stand {lost}. Nobody can have it."
                news = self.arrives(self.venue, "A stand is out of use", says)
                self.read_mail(news, "A stand is lost, which moves those after it.", File, Message)
        for who in self.exhibitors:
            if who not in stands:
                slides.shape(plan.id, tags[who.tag], x=between(_SIDE - 15, 960), y=ANYTHING)
        starred = [who.mail[0].id for who, number in stands.items() if number not in who.wishes]
        self.goals += [Star((key,)) for key in starred]
        stars = (Changed(Message, key, starred=True) for key in starred)
        return [Changed(File, deck.file.id, content=slides.such()), *stars]


@template(
    *("finding-the-way", "several-sources", "changing-world", "precision", "restraint", "memory"),
    needs="desktop",
    held_out=True,
)
def allot_stands(case: Case) -> Job:
    """Give a fair's exhibitors their stands in turn, by their wishes and the venue's drawing, and
    drag their names onto a plan that is drawn the other way round."""
    work, dice = _Fair(case), case.dice
    hall, other = dice.sample(("North Hall", "East Hall", "West Hall"), 2)
    with work.planting(short_deck) as deck:
        name = deck.file.stem.split()[0]
    work.plant_exhibitors(name)
    drawings = work.drawing(hall, work.hall), work.drawing(other, work.other_hall)
    with work.planting(short_deck) as deck:
        plan, drawing, _ = deck.plant(work.plan(), *drawings)
    rules = work.rulebook(_TITLE, _rules(*work.tiers), _rules(*work.tiers[::-1]))
    work.read(rules[1], "The edition in force says who chooses first.", File, Message)
    work.read(rules[3], "The rule says which stand each exhibitor gets.", File)
    work.read(rules[5], "The rule says which applications get a star.", Message)
    work.read_applications(name, hall, other)
    work.read(deck.see(drawing), "The drawing gives the stands' numbers and supplies.", File)
    expect = work.place(deck, plan)
    asked = case.say(
        f"Allot the stands of the {name} fair as the document {_TITLE} says. The applications "
        f"are in my mail, and the plan is in {deck.where}.",
        f"The exhibitors for the {name} fair have all mailed me. Please finish the stand plan in "
        f"{deck.where}, and do whatever else the document {_TITLE} asks.",
        f"Work through the document {_TITLE} for the {name} fair, using my mail and the deck "
        f"{deck.where}.",
    )
    starred = sorted(key for each in work.goals if isinstance(each, Star) for key in each.keys)
    at_once = [*work.goals[: -len(starred)], Star(tuple(starred))]
    return work.job(asked, expect=expect, near_miss=work.goals[:-1], other_way=at_once)
