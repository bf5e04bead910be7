"""Correcting the figures, the lights and the chart of a quarter's board deck from the ledger."""

from dataclasses import dataclass
from datetime import date, timedelta

from pixelgym_env.tasks.hard.templates.finance.accounts import PUT_RIGHT, Accounts
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.files.commands import Tag
from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Shape, Slide, Theme
from pixelgym_env.tasks.office.apps.slides.designs import BASELINE
from pixelgym_env.tasks.office.apps.slides.expected import Expected, edges_near
from pixelgym_env.tasks.office.apps.slides.geometry import GRID
from pixelgym_env.tasks.office.apps.slides.shape_commands import Place, Restyle, SetText
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed, one_of
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, shown
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.templates.slides.planting import WITHIN, cities, figure_of
from pixelgym_env.tasks.office.twists import Dropped
from pixelgym_env.ui.kit.swatches import DEEP, PALE, STRONG

_RED, _GREEN = 0, 3
"""Columns of the colour picker."""
_MEMOS = {
    "Sales": ("Contract work", "Shop takings", "Sold to a hotel chain", "Licence renewals"),
    "Refunds": ("Goods sent back", "Overcharge repaid"),
    "Costs": ("Wages", "Rent", "Routine repairs", "Freight", "Power and water"),
}
_INTERNAL = ("Billed to our own {} office", "Work for our colleagues in {}")
_ONE_OFF = ("One-off: flood repairs", "Office move, not to recur", "Once-only legal settlement")
_REMARKS = (
    "The customer was pleased, and may order again next quarter.",
    "Taken on by telephone. The customer has bought from us before.",
    "The customer first asked {other} for a price, but bought from us here.",
    "They asked for ${off},000 off, which we refused.",
    "All was handed over on the day, as agreed.",
)
_FINDINGS = {
    "lower": ("We later took ${off},000 off for the delay.", "Settled for ${off},000 less."),
    "higher": ("Extras were added and billed: ${off},000 more.",),
    "later": ("Booked too soon: the sale was made only on {later}.",),
    "moved": ("We only did the paperwork here. The sale is that of {other}.",),
}
"""How a sale's voucher may differ from the ledger."""


@dataclass
class _Entry:
    day: date
    place: str
    account: str
    thousands: int
    memo: str
    status: str = "Posted"
    counts_for: str = ""
    """The office in whose figures the entry ends up, if any."""
    code: str = ""


def _rules(limit: int, controller: Person, vouchers: str) -> list[str]:
    check = (
        f'Some sales have vouchers in the folder "{vouchers}". A voucher, with any remark on it, '
        "overrides the ledger. In Files, tag it Review if its amount, office or date then differs "
        "from the ledger's, and Approved if not."
    )
    return [
        "An office's figures come from the Posted ledger entries that are dated in the quarter, "
        "with those of any branch that its slide's speaker notes give it for that quarter.",
        "Revenue is Sales less Refunds, and Profit is Revenue less Costs. Write each in thousands "
        "of dollars, in digits only.",
        "Leave out sales to our own offices. Leave out a cost that will not recur if it is over "
        f"${limit},000. The memos tell which these are.",
        *[check] * bool(vouchers),
        f"Mail from {controller.name}, and from nobody else, overrides all other sources of the "
        f"figures. It has no bearing on tags. Do not edit or sort the ledger. {PUT_RIGHT}",
        "The light on an office's slide is filled green if its revenue reaches its bar on the "
        "slide Targets, and red if it does not.",
        "On the slide Revenue by office, each bar stands on the axis, and is one point high for "
        f"each thousand dollars. {WITHIN} Change nothing else in the deck.",
    ]


class _Ledger:
    """The entries of the last calendar quarter, among others that do not count."""

    def __init__(self, work: Accounts, offices: list[str], branches: list[str], limit: int) -> None:
        self.work, self.dice, self.offices, today = work, work.dice, offices, work.today
        self.last = date(today.year, (today.month - 1) // 3 * 3 + 1, 1) - timedelta(1)
        self.first = date(self.last.year, self.last.month - 2, 1)
        self.entries: list[_Entry] = []
        for at, office in enumerate(offices):
            self._trade(office, offices[at - 1], limit + at % 2)
        for branch, office in zip(branches, (offices[0], ""), strict=False):
            self.add(branch, "Sales", 12, 25, office)
            self.add(branch, "Costs", 4, 9, office)
        for _ in range(work.case.level(6, 20, 30)):
            entry = self.add(self.dice.choice(offices), self.dice.choice([*_MEMOS]), 5, 40, "")
            if self.dice.chance(0.2):
                entry.status = self.dice.choice(("Draft", "Void"))
            else:
                entry.day = self.first - timedelta(self.dice.between(1, 45))
        self.entries.sort(key=lambda each: each.day)
        for number, entry in enumerate(self.entries, self.dice.between(2000, 8000)):
            entry.code = f"J{number}"

    def add(self, place: str, account: str, least: int, most: int, office: str) -> _Entry:
        dice = self.dice
        day, memo = self.first + timedelta(dice.between(1, 88)), dice.choice(_MEMOS[account])
        entry = _Entry(day, place, account, dice.between(least, most), memo, counts_for=office)
        self.entries.append(entry)
        return entry

    def _trade(self, office: str, neighbour: str, one_off: int) -> None:
        dice = self.dice
        sales = [self.add(office, "Sales", 30, 42, office) for _ in range(5)]
        sales[0].day = dice.choice((self.first, self.last))
        for _ in range(3):
            self.add(office, "Costs", 8, 17, office)
        self.add(office, "Refunds", 3, 12, office)
        self.add(office, "Sales", 12, 30, "").memo = dice.choice(_INTERNAL).format(neighbour)
        is_left_out = self.offices.index(office) % 2
        special = self.add(office, "Costs", one_off, one_off, "" if is_left_out else office)
        special.memo = dice.choice(_ONE_OFF)

    def figures(self, office: str) -> dict[str, int]:
        own = [each for each in self.entries if each.counts_for == office]
        sales, refunds, costs = (sum(e.thousands for e in own if e.account == a) for a in _MEMOS)
        return {"Revenue": sales - refunds, "Costs": costs, "Profit": sales - refunds - costs}

    def workbook(self) -> Workbook:
        rows = [["Entry", "Date", "Place", "Account", "Amount", "Status", "Memo"]]
        rows += [
            [e.code, str(e.day), e.place, e.account, f"${e.thousands},000", e.status, e.memo]
            for e in self.entries
        ]
        hiding = "Refunds" * (self.work.case.difficulty == 3)
        return self.work.workbook(f"{self.work.name} ledger", {"Ledger": rows}, hiding)

    def _sales(self, office: str) -> list[_Entry]:
        plain = (each for each in self.entries if each.memo in _MEMOS["Sales"])
        return [each for each in plain if each.place == each.counts_for == office]

    def vouch(self, folder: int, deck: File) -> dict[File, str]:
        """Plant a voucher for each sale that counts, and apply it. Returns the vouchers' tags.

        The first three offices lose no whole sale here, since the controller's mail is about them.
        """
        work, dice, findings = self.work, self.dice, dict[str, str]()
        kinds = [*dice.sample(("lower", "higher", ""), 3), "later", "moved"]
        kinds += [dice.choice((*_FINDINGS, "")) for _ in self.offices[5:]]
        sales = {office: self._sales(office) for office in self.offices}
        for office, kind in zip(self.offices, kinds, strict=True):
            findings[dice.choice(sales[office]).code] = kind
        tags, later = {}, day_text(self.last + timedelta(1))
        for entry in sorted((e for own in sales.values() for e in own), key=lambda e: e.code):
            kind, off = findings.get(entry.code, ""), dice.between(3, 9)
            other = self.offices[self.offices.index(entry.place) - 1]
            remark = dice.choice(_FINDINGS.get(kind, _REMARKS))
            remark = remark.format(off=off, other=other, later=later)
            lines = [f"Office: {entry.place}", f"Date: {day_text(entry.day)}", entry.memo]
            lines += [f"Amount: ${entry.thousands},000", f"Remark: {remark}"]
            paper = work.paper(folder, f"Voucher {entry.code}.pdf", "\n".join(lines))
            why = "A voucher may override the ledger."
            work.read(shown("view", paper, lines[-1]), why, paper, deck)
            entry.thousands += {"lower": -off, "higher": off}.get(kind, 0)
            entry.counts_for = {"later": "", "moved": other}.get(kind, entry.place)
            tags[paper] = "Review" if kind else "Approved"
        return tags

    def adjust(self, controller: Person, deck: File) -> _Entry:
        """Plant the mail about some entries, and apply that of the controller which stands.
        Returns a sale that was in doubt for a while."""
        work, dice, offices = self.work, self.dice, self.offices
        moved, mended, kept = (dice.choice(self._sales(each)) for each in (offices * 2)[:3])
        moved.counts_for = offices[-1]
        says = f"{moved.code} was booked to the wrong office. It belongs to {moved.counts_for}."
        mails = [work.mail(controller, "", says, 1)]
        if work.case.difficulty > 1:
            mended.thousands -= dice.between(6, 15)
            says = f"The audit has settled {mended.code}. It comes to ${mended.thousands},000."
            mails.append(work.mail(controller, "", says, 1))
        if work.is_long:
            says = f"The customer of {kept.code} may never pay. Leave that sale out."
            mails.append(work.mail(controller, "", says, 1))
            says = "They have sent a cheque, so count it."
            mails.append(work.mail(controller, "", says, 0, mails[-1]))
            other = dice.choice(self._sales(offices[3]))
            says = f"I believe that {other.code} is a duplicate. Drop it from the board's figures."
            mails.append(work.mail(work.colleague(controller.first), "", says, 1))
            mails += [work.mail(controller, "", work.aside(controller)[1], n) for n in range(1, 5)]
        work.read_mail(controller.first, mails, "It may speak of an entry.", deck)
        return kept


def _tag(work: Accounts, tags: dict[File, str], controller: Person, deck: File) -> None:
    """The oracle tags the vouchers, and so hears the last of the doubtful sale."""
    for tag in ("Review", "Approved"):
        chosen = keys(each for each in tags if tags[each] == tag)
        work.goals.append(Tag(chosen, tag))
    work.dropped.append(Dropped(File, chosen[-work.dice.between(2, 9)]))
    says = "That cheque has bounced, so go back to what I first said of the sale."
    letters = [(controller, says), work.aside(work.colleague()), work.aside(controller)]
    for fact in work.news(letters, len(tags), File):
        work.read(fact, "Late mail may take a sale out.", deck)


def _chart(theme: Theme, title: str, heights: dict[str, int]) -> Slide:

    scale: list[Shape] = []
    for value in range(50, 301, 50):
        scale.append(designs.figure("line", (70, BASELINE - value, 830, 0), designs.RULE))
        scale.append(designs.label((5, BASELINE - value - 15, 65, 30), str(value), 16))
    return designs.titled(title, *scale, *designs.bars(theme, [*heights.items()]))


class _Board:
    """The deck as it was drafted, with every office's figures wrong but one's."""

    def __init__(self, work: Accounts, file: File, ledger: _Ledger, branches: list[str]) -> None:
        self.work, self.dice, self.file, dice = work, work.dice, file, work.dice
        self.true = {each: ledger.figures(each) for each in ledger.offices}
        self.theme, cover = work.opening(file.name)
        revenues = {office: each["Revenue"] for office, each in self.true.items()}
        self.targets = {o: (v + dice.choice((-20, 25))) // 5 * 5 for o, v in revenues.items()}
        right = dice.choice(ledger.offices)
        drawn = {o: v - dice.between(25, 45) * (o != right) for o, v in revenues.items()}
        notes = ("The {} branch has been part of this office since {:%B %Y}.", ledger.first)
        later = ("The {} branch joined this office only in {:%B %Y}.", ledger.last + timedelta(1))
        told = [t.format(b, day) for (t, day), b in zip((notes, later), branches, strict=False)]
        told += ["This office has no branches."] * (len(drawn) - len(told))
        cards = [*map(self._card, drawn, drawn.values(), told)]
        charts = ("Revenue by office", drawn), ("Targets", self.targets)
        body = [*dice.sample(cards), *(_chart(self.theme, *each) for each in charts)]
        self.deck = Deck(seeding.numbered([cover, *body]), self.theme)
        self.slides = {each.title: each for each in self.deck.slides[1:]}
        self.expected = Expected(self.deck)
        work.store = work.store.put(file._replace(content=self.deck))

    def _card(self, office: str, revenue: int, notes: str) -> Slide:
        true = self.true[office]
        costs = true["Costs"] + self.dice.choice((0, 7, 12)) * (revenue != true["Revenue"])
        pairs = [("Revenue", str(revenue)), ("Costs", str(costs)), ("Profit", str(revenue - costs))]
        cards = designs.cards(self.theme, pairs, "In thousands of dollars")
        color = STRONG[self.dice.choice((_RED, _GREEN))]
        light = designs.figure("ellipse", (840, 110, 45, 45), color)
        return designs.titled(office, *cards, light)._replace(notes=notes)

    def at(self, title: str) -> At:
        return At(self.file.id, self.slides[title].id)

    def correct_card(self, office: str) -> None:
        slide, at, goals = self.slides[office], self.at(office), self.work.goals
        for caption, value in self.true[office].items():
            if (shape := figure_of(slide, caption)).text != str(value):
                self.expected.shape(slide.id, shape, text=str(value))
                goals.append(SetText(at, (shape.id,), str(value)))
        hue = _GREEN if self.true[office]["Revenue"] >= self.targets[office] else _RED
        light = slide.shapes[-1]
        self.expected.shape(slide.id, light, fill=one_of(STRONG[hue], PALE[hue], DEEP[hue]))
        goals += [Restyle(at, (light.id,), "fill", STRONG[hue])] * (light.fill != STRONG[hue])

    def correct_chart(self) -> None:
        slide = self.slides["Revenue by office"]
        bars = [each for each in slide.shapes if each.kind == "rectangle"]
        for bar, figures in zip(bars, self.true.values(), strict=True):
            h = figures["Revenue"]
            self.expected.shape(slide.id, bar, **edges_near(bar.rect._replace(y=BASELINE - h, h=h)))
            rect = bar.rect._replace(y=BASELINE - h + h % GRID, h=h - h % GRID)
            self.work.goals += [Place(self.at(slide.title), (bar.id,), rect)] * (bar.h != h)


@template(
    *("finding-the-way", "scale", "several-sources", "changing-world", "silent-failure"),
    "precision",
    held_out=True,
)
def correct_board_deck(case: Case) -> Job:
    """Work out each office's figures for the quarter from the ledger, its vouchers and the
    controller's mail, and correct the board deck's numbers, lights and chart."""
    work, dice = Accounts(case), case.dice
    places, count = cities(dice, case.level(2, 4, 9)), case.level(2, 3, 7)
    (limit, old_limit), controller = dice.sample((10, 14, 18), 2), work.colleague()
    ledger = _Ledger(work, places[:count], places[count:], limit)
    book, title = ledger.workbook(), f"{work.name} reporting rules"
    with work.planting(Stage) as stage:
        file = stage.plant(work.folder, f"{work.name} board deck.pptx", modified=stage.ago(0, 1))
    vouchers = f"{work.name} vouchers" * work.is_long
    for rule in work.rulebook(
        title, *(_rules(n, controller, vouchers) for n in (limit, old_limit))
    ):
        work.read(rule, "The edition in force says how the deck is made up.", File)
    for row, entry in enumerate(ledger.entries, 1):
        if entry.day >= ledger.first:
            fact = book.see("Ledger", row, "Memo")
            work.read(fact, "The entry's status and memo say whether it counts.", file)
    tags = ledger.vouch(work.subfolder(vouchers), file) if vouchers else {}
    doubtful = ledger.adjust(controller, file)
    if tags:
        _tag(work, tags, controller, file)
        doubtful.counts_for = ""
    board = _Board(work, file, ledger, places[count:])
    work.read(See("slides", board.at("Targets"), "Targets"), "The bars are the targets.", file)
    for office in ledger.offices:
        fact = See("slides", board.at(office).notes, board.slides[office].notes)
        work.read(fact, "The notes say whether a branch counts.", file)
        board.correct_card(office)
    board.correct_chart()
    work.dropped += [Dropped(File, file.id)] * (case.difficulty > 1)
    quarter = f"{ledger.first:%B} to {ledger.last:%B %Y}"
    deck, source = f'"{file.name}"', f'"{book.file.name}"'
    asked = case.say(
        f"{deck} was drafted before the books for {quarter} were closed. Correct it from "
        f"{source}, by the {title}.",
        f"The board meets tomorrow. Make {deck} right for the quarter {quarter}, as the {title} "
        f"say. The entries are in {source}.",
        f"Using {source} and the {title}, put right whatever is wrong in {deck} for {quarter}.",
    )
    expect = [Changed(File, file.id, content=board.expected.such())]
    expect += [Changed(File, each.id, tags=(tag,)) for each, tag in tags.items()]
    return work.job(asked, expect=expect, near_miss=work.goals[:-1])
