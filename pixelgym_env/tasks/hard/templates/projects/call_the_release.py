"""Deciding what a release holds, and whether it goes out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.tasks.hard.pleasantries import at_length
from pixelgym_env.tasks.hard.templates.projects.product import (
    Product,
    Thread,
    comments_of,
    in_list_order,
)
from pixelgym_env.tasks.hard.workbook import Workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.apps.board.commands import Tag
from pixelgym_env.tasks.office.apps.board.listing import Filter
from pixelgym_env.tasks.office.apps.board.records import BLOCKED_BY, Card, Lane, Link
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.mail.records import Delivery, Message
from pixelgym_env.tasks.office.apps.writer.commands import Type
from pixelgym_env.tasks.office.apps.writer.document import Place, Span
from pixelgym_env.tasks.office.apps.writer.expected import Expected
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed, Pattern, Such
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.board.planting import keys_of, listed, read
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.mail.planting import Scene, see
from pixelgym_env.tasks.office.templates.writer import planting as writer
from pixelgym_env.tasks.office.twists import Dropped

_DOUBTS = (
    "I can't put my name to this while it shows other customers' data.",
    "This has to wait. It leaves passwords in the log.",
    "Not in this release, please: anyone can get round the access check.",
    "A neat piece of work. What a pity that I have to stop it: guests can read the audit log.",
    "I would be happy with this but for the open port. Until that is shut, it stays behind.",
)
_NO_DOUBTS = (
    "I was ready to object to this, but found nothing to object to.",
    "It would have had to wait if it touched passwords. Luckily it does not.",
    "I dislike the colour, which is no reason to hold it.",
    "I have been through the access checks here, and they are sound.",
)
_IDLE_MAIL = (
    "Marketing is very keen on {code}. That changes none of our rules, of course.",
    "I showed {code} to the board, and they asked good questions.",
    "Whoever wrote the description of {code} deserves a biscuit.",
)


class _Run(NamedTuple):
    """A test run. `over` is by how many failures it exceeds the most that are allowed."""

    over: int
    is_void: bool = False


_PASS, _FAIL = _Run(-1), _Run(1)


@dataclass
class _Candidate:
    card: Card
    is_held: bool
    runs: tuple[_Run, ...]


class _Release:
    def __init__(self, work: Workplace) -> None:
        self.work, self.dice, self.board = work, work.dice, Product(work)
        self.manager, self.guard, self.other, self.deputy, *_, self.veteran = self.board.team
        major, minor = self.dice.between(2, 9), self.dice.between(2, 8)
        self.version = f"v{major}.{minor}"
        self.earlier, self.label, self.following = (
            self.board.label(f"v{major}.{minor + step}") for step in (-1, 0, 1)
        )
        self.mark = self.board.label("held")
        self.percent, self.old_percent = self.dice.sample((5, 10))
        self.candidates: list[_Candidate] = []
        self.mails: list[tuple[Message, str, Sequence[Card]]] = []
        self.reopened: Card | None = None
        """At level 3, a finished blocker that is taken out of Done late in the job."""
        self.stranded: list[Card] = []
        """The candidates that are held for that reason."""

    @property
    def held(self) -> list[Card]:
        return [each.card for each in self.candidates if each.is_held]

    def rules(self, percent: int, most_points: int) -> list[str]:
        manager = self.manager.name
        return [
            "The candidates are the cards with the release's label. One that is not in Done is "
            "held.",
            f"So is one that failed more than {percent}% of the cases in its latest run, in the "
            f'workbook "{self.board.word} test runs". Runs are numbered in order, and one that '
            "the workbook lists as void never happened.",
            f"So is one to which {self.guard.name} objects in any candidate's comments, until they "
            "themselves take that back. Nobody else has a veto, unless it is lent to them by mail.",
            "So is one that is blocked by a card which is not in Done, or by a held candidate.",
            f"Only {manager} can excuse a failed run, by mail, and their latest word counts. "
            "Nothing else can be excused. Mail on these matters has the release in its subject.",
            'A held card gets the label "held" as well, and its line is deleted from the document '
            f'"{self.board.word} release notes". Nothing else changes.',
            f"The call is Go if the held cards have at most {most_points} points in all, and "
            f"otherwise No-go. Mail it to {manager}, with just Go or No-go as the subject, and "
            "just the held cards' keys as the text.",
        ]

    def _add(
        self,
        is_held: bool,
        *runs: _Run,
        lane: Lane | None = None,
        thread: Thread = (),
        blocker: Card | None = None,
        owner: Person | None = None,
    ) -> Card:
        links = (Link(BLOCKED_BY, blocker.id),) if blocker else ()
        owner = owner or self.dice.choice(self.board.team[:-1])
        lane, labels = lane or self.board.done, (self.label,)
        card = self.board.card(lane, labels=labels, links=links, assignee=owner.id)
        card = self.board.discussed(card, thread)
        self.candidates.append(_Candidate(card, is_held, runs or (_PASS,)))
        return card

    def _tell(self, sender: Person, card: Card, says: str, days: int, *more: Card) -> None:
        says = says.format(code=card.code, name=card.name)
        topic = self.dice.choice(("Test results for", "Scope of", "About", "Getting ready for"))
        mail = self.board.tell(sender, f"{topic} {self.version}", says, days)
        self.mails.append((mail, says, [card, *more]))

    def plant_candidates(self) -> None:
        board, guard, other, add = self.board, self.guard, self.other, self._add
        doubts = [(guard, each) for each in self.dice.sample(_DOUBTS)]
        add(False, _FAIL, _Run(0))
        add(True, _PASS, _FAIL)
        add(True, thread=[doubts[0], (other, "That is fixed now, so the objection is lifted.")])
        add(False, blocker=board.card(board.done, labels=(self.earlier,)))
        if self.work.case.difficulty == 1:
            return
        add(True, lane=board.in_review)
        add(False, thread=[doubts[1], (guard, "I have seen the fix, and am content now.")])
        excused = add(False, _FAIL)
        self._tell(self.manager, excused, 'I can live with the failures of "{name}".', 3)
        self.revoked = add(True, _FAIL)
        self._tell(self.manager, self.revoked, "{code} may go out despite its last run.", 4)
        if self.work.case.difficulty == 2:
            return
        add(True, blocker=add(True, blocker=self.revoked))
        add(False, _PASS, _Run(3, True), thread=[(other, "I object. This must not ship.")])
        self._tell(other, add(True, _FAIL, _Run(-1, True)), "{code} is excused, I hear.", 2)
        blocked = add(True, blocker=board.card(board.in_review, labels=(self.following,)))
        self._tell(self.manager, blocked, "If the tests of {code} fail, I excuse that.", 2)
        add(False, thread=[(guard, "The wording could be better, but that can wait. Ship it.")])
        add(False, blocker=excused)
        relented = guard, "The patch looks good. No more worries from me."
        relapsed = guard, "I spoke too soon: the hole is still there, and so is my objection."
        add(True, thread=[doubts[2], relented, relapsed])
        board.card(board.to_do, links=(Link(BLOCKED_BY, add(False).id),))
        add(True, _FAIL, _Run(-1, True), _Run(0, True))
        self._tell(
            self.manager, add(True, _FAIL), "I have been asked to excuse {code}, but I won't.", 1
        )
        self.plant_indirect(doubts[3:])
        self.plant_routine()

    def plant_indirect(self, doubts: Thread) -> None:
        """Candidates whose fate is decided somewhere else than on their own card or by name."""
        board, guard, deputy, add = self.board, self.guard, self.deputy, self._add
        says = f"This one is fine. The hole is in {add(True).code}, which I cannot let out."
        add(False, thread=[(guard, says)])
        lent = add(True, thread=[(deputy, doubts[0][1])])
        self._tell(guard, lent, f"For this release, I lend my veto to {deputy.first} as well.", 9)
        trusted = [add(False, _FAIL, owner=self.veteran) for _ in range(self.dice.between(1, 3))]
        vetoed = add(True, _FAIL, thread=[doubts[1]], owner=self.veteran)
        says = f"The tests are unfair to the cards assigned to {self.veteran.first}: I excuse them."
        self._tell(self.manager, vetoed, says, 5, *trusted)
        self.reopened = blocker = board.card(board.in_progress, labels=(self.earlier,))
        for _ in range(self.dice.between(2, 3)):
            self.stranded.append(blocker := add(True, blocker=blocker))

    def plant_routine(self) -> None:
        dice = self.dice
        for at in range(dice.between(14, 18)):
            runs = dice.choice(((_PASS,), (_Run(0),), (_FAIL, _PASS), (_PASS, _FAIL), (_PASS,)))
            thread = [(dice.choice((self.guard, self.deputy)), dice.choice(_NO_DOUBTS))]
            card = self._add(runs[-1] == _FAIL, *runs, thread=thread)
            if at < len(_IDLE_MAIL):
                self._tell(self.manager, card, _IDLE_MAIL[at], dice.between(1, 6))

    def plant_board(self) -> None:
        board, level = self.board, self.work.case.level
        board.fill(level(6, 15, 25), [board.done], (self.earlier,))
        board.fill(level(8, 20, 30), board.lanes[:4], (self.following,))
        board.plant()

    def read_cards(self) -> None:
        work, lanes = self.work, {each.id: each.name for each in self.board.lanes}
        work.goals.append(self.board.listing(Filter(label=(self.label,))))
        cards = in_list_order(each.card for each in self.candidates)
        for card in cards:
            work.read(listed(card, lanes[card.column][:4]), "A card must be in Done.", card)
        for card in cards:
            for _, key in card.links:
                fact = read(card, self.board.cards[key].code)
                work.read(fact, "A blocker that is unfinished or held holds the card.", card)
            for fact in comments_of(card):
                work.read(fact, "A comment may object to a card, or take that back.", Card)

    def plant_runs(self) -> None:
        """The candidates' runs lie among those of other cards, in the later part of the log."""
        dice, level = self.dice, self.work.case.level
        others = [each for each in self.board.cards.values() if self.label not in each.labels]
        log = [(dice.choice(others), _Run(dice.between(-1, 1))) for _ in range(level(8, 40, 70))]
        own = [(each.card, run) for each in self.candidates for run in each.runs]
        places = dice.sample(range(len(log) // 2, len(log) + len(own)), len(own))
        queues = {each.card: [*each.runs] for each in self.candidates}
        for place, (card, _) in zip(sorted(places), dice.sample(own), strict=True):
            log.insert(place, (card, queues[card].pop(0)))
        rows, first = [("Run", "Card", "Cases", "Failed")], dice.between(200, 800)
        voids, reasons = [("Run", "Why it is void")], ("Wrong build", "Test server was down")
        for number, (card, run) in enumerate(log, first):
            cases = 20 * dice.between(2, 12)
            failed = cases * self.percent // 100 + run.over
            rows.append((str(number), card.code, str(cases), str(failed)))
            if run.is_void or (card not in queues and dice.chance(0.06)):
                voids.append((str(number), dice.choice(reasons)))
        book = Workbook(
            self.work, f"{self.board.word} test runs", {"Runs": rows, "Void": voids}, "anywhere"
        )
        for row, (card, _) in enumerate(log, 1):
            if card in queues:
                self.work.read(book.see("Runs", row, 3), "The latest valid run counts.", card)
        for row in range(1, len(voids)):
            self.work.read(book.see("Void", row, 0), "A void run does not count.", Card)

    def cut_notes(self) -> Pattern:
        work, page = self.work, writer.Manuscript(f"{self.board.name} {self.version}")
        page.paragraph("These notes tell customers what is new in this release.")
        page.heading("Changes")
        cards = self.dice.sample([each.card for each in self.candidates])
        lines = page.items(each.name for each in cards)
        page.paragraph("Questions are welcome at the support desk.")
        with work.planting(Stage) as stage:
            name = f"{self.board.word} release notes.docx"
            stage.store, file = writer.plant(stage.store, page, stage.anywhere(), name)
        held = self.held
        gone = [at for at, card in zip(lines, cards, strict=True) if card in held]
        work.goals += [Type(file.id, Span(Place(at), Place(at + 1)), "") for at in reversed(gone)]
        return Changed(File, file.id, content=Expected(page.document()).removed(gone).such())


def _call(word: str) -> Such:
    letters = word.replace("-", "").lower()
    return Such(word, lambda text, _: re.sub(r"\W", "", text).lower() == letters)


def _keys(codes: list[str]) -> Such:
    pattern = re.compile(r"\w+-\d+")
    return Such(", ".join(codes), lambda text, _: {*pattern.findall(text.upper())} == {*codes})


@template(
    *("finding-the-way", "scale", "several-sources", "changing-world"),
    *("silent-failure", "restraint", "memory"),
)
def call_the_release(case: Case) -> Job:
    """Work out from cards, test runs and waivers what a release must leave out, cut its notes to
    match, and mail the go or no-go."""
    work, dice = Workplace(case), case.dice
    release = _Release(work)
    release.plant_candidates()
    release.plant_board()
    board, held, manager = release.board, release.held, release.manager
    total, is_go = sum(each.estimate for each in held), dice.chance(0.5)
    rules = release.rules(release.percent, total - (not is_go))
    outdated = release.rules(release.old_percent, total - 1 if is_go else total + 3)
    title = f"{board.word} release policy"
    for rule in work.rulebook(title, rules, outdated):
        why = "The edition in force says what is held, and what follows."
        work.read(rule, why, Card, File, Message, Delivery)
    release.plant_runs()
    if release.mails:
        work.search_mail(release.version)
    for mail, says, cards in sorted(release.mails, key=lambda each: each[0].when, reverse=True):
        work.read(see(mail, says), "A mail may excuse a failed run, or lend the veto.", *cards)
    release.read_cards()
    rest = [each for each in held if each not in release.stranded]
    if case.difficulty > 1:
        first, *rest = rest
        work.goals.append(Tag((first.id,), release.mark))
        says = f"I was wrong to wave {release.revoked.code} through. Its test results must stand."
        mail = work.arrives(manager, f"Second thoughts on {release.version}", says, 1, Card, File)
        work.read(see(mail, says), "A later message takes a waiver back.", release.revoked)
        work.dropped.append(Dropped(Card, first.id))
    work.goals.append(Tag(keys_of(rest), release.mark))
    if card := release.reopened:
        says, earlier = f"I have had to reopen {card.code}.", [card._replace(column=board.done.id)]
        news = release.other, f"Odds and ends for {release.version}", at_length(dice, says)
        mail = work.arrives(*news, len(rest) + 1, Card, File, earlier=earlier)
        work.read(see(mail, says), "A finished card is reopened.", *release.stranded)
        fact = listed(card, board.in_progress.name[:4])
        work.read(
            fact, "A blocker is no longer in Done.", *release.stranded, File, Message, Delivery
        )
        work.goals.append(Tag(keys_of(release.stranded), release.mark))
        work.dropped[:] = [Dropped(Card, each.id) for each in (rest[-1], release.stranded[-1])]
    expect = [Changed(Card, each.id, labels=(*each.labels, release.mark)) for each in held]
    notes, codes = release.cut_notes(), sorted(each.code for each in held)
    call, wrong = ("Go", "No-go") if is_go else ("No-go", "Go")
    miss = [*work.goals, Send(Draft(manager.name, wrong, ", ".join(codes)))]
    work.goals.append(Send(Draft(manager.name, call, ", ".join(codes))))
    with work.planting(Scene) as scene:
        sent = scene.sent([manager], subject=_call(call), body=_keys(codes))
    what = f"{release.version} of {board.name}"
    asked = case.say(
        f'Get release {what} ready by the document "{title}": the board, the release notes and '
        "the go or no-go mail. Send that mail last of all.",
        f'We decide on {what} today. Follow the "{title}" on the drive for its cards and its '
        "notes, and when all else is done, mail the call.",
        f'Please work through the document "{title}" for {what}. Leave the mail with the call '
        "until the very end, as it cannot be taken back.",
    )
    return work.job(asked, expect=[*expect, notes, *sent], near_miss=miss)
