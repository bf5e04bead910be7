"""Templates that need Files or Sheets as well."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.answers import Names
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.board.commands import Archive, Estimate
from pixelgym_env.tasks.office.apps.board.detail_commands import Attach, Detach
from pixelgym_env.tasks.office.apps.board.records import POINTS, Card, Lane, lanes_of
from pixelgym_env.tasks.office.apps.files.commands import Move as MoveFiles
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.board.planting import Backlog, changed, listed, read
from pixelgym_env.tasks.office.templates.files.stage import Stage, keys, shown

_MARKS = ("v2", "v3", "v4", "edited", "rev B", "new")


class _Workbook:
    """A planted workbook of one table, which lies deeper in the drive at each level."""

    def __init__(self, backlog: Backlog, noun: str, rows: Sequence[Sequence[str]]) -> None:
        stage, sheet = Stage(backlog.lent()), noun.capitalize()
        book = Book((table_sheet(sheet, rows, Style(bold=True, fill="grey")),))
        file = stage.plant(stage.folder(), f"{stage.word()} {noun}.xlsx", content=book)
        backlog.store, self._tab, self._rows = stage.store, Tab(file.id, sheet), rows
        self.where = f'"{file.name}" in {stage.path(file.parent)}'

    def see(self, row: int, column: int) -> See:
        return See("sheets", Cell(self._tab, row, column), self._rows[row][column])


@template("description", "attachment")
def attach_version(case: Case) -> Job:
    """Attach to a card the version of a document that a colleague owns, in place of any other."""
    backlog, dice = Backlog(case), case.dice
    card, people = backlog.alike()[0], backlog.colleagues(case.level(3, 4, 5))
    stage, kind = Stage(backlog.lent()), dice.choice(("pdf", "docx", "pptx"))
    title = stage.title(kind, folder := stage.folder())
    versions = zip(dice.sample(_MARKS), people, strict=False)
    file, twin, old, *_ = (
        stage.plant(folder, f"{title} {m}.{kind}", owner=p.id) for m, p in versions
    )
    backlog.store, is_swap = stage.store, case.difficulty == 3
    card = backlog.put(card, files=(old.id,) * is_swap)
    what, source, owner = backlog.named(card), f'"{title}" in {stage.path(folder)}', people[0].name
    asked = case.say(
        f"There are several versions of {source}. Attach the one that {owner} owns to the "
        f"card {what}.",
        f"The card {what} needs {source} attached, in the version whose owner is {owner}.",
        f"Of the versions of {source}, find the one that belongs to {owner}, and add it to the "
        f"attachments of the card {what}.",
    )
    detach = [Detach(card.id, old.id)] * is_swap
    return Job(
        asked + " Remove the version that is attached now." * is_swap,
        backlog.store,
        [shown("properties", file, owner), *detach, Attach(card.id, (file.id,))],
        changed([card], files=(file.id,)),
        near_miss=[*detach, Attach(card.id, (twin.id,))],
    )


@template("description", "attachment")
def file_and_archive(case: Case) -> Job:
    """Move the files that are attached to a finished card into a folder, and archive the card."""
    backlog = Backlog(case)
    card, twin, *_ = backlog.alike(backlog.lanes[-1])
    stage = Stage(backlog.lent())
    source, target, files, others = stage.folder(1), stage.folder(), list[File](), list[File]()
    for _ in range(case.difficulty):
        first, second = stage.versions(source, 2, case.dice.choice(("pdf", "png")))
        files, others = [*files, first], [*others, second]
    backlog.store = stage.store
    backlog.put(twin, files=keys(others))
    what = backlog.named(backlog.put(card, files=keys(files)))
    start, end = stage.path(source), stage.path(target)
    plural = "s" * (len(files) > 1)
    asked = case.say(
        f"The card {what} is finished. Move its attached file{plural} from {start} to {end} on the "
        "drive, and archive the card.",
        f"Archive the card {what}, and file away what is attached to it: from the folder {start} "
        f"into {end}.",
        f"Whatever is attached to the card {what} should leave {start} for {end}. The card itself "
        "goes to the archive.",
    )
    archive = Archive((card.id,))
    return Job(
        f"{asked} Leave the attachment{plural} on the card.",
        backlog.store,
        [*(read(card, each.stem) for each in files), archive, MoveFiles(keys(files), target)],
        [*changed([card], is_archived=True), *(Changed(File, f.id, parent=target) for f in files)],
        near_miss=[archive, MoveFiles(keys(others), target)],
        other_way=[*(MoveFiles((each.id,), target) for each in files), archive],
    )


@template("popover", "description")
def estimates_from_sheet(case: Case) -> Job:
    """Give cards the estimates that a workbook marks as agreed."""
    backlog, dice = Backlog(case), case.dice
    count, project = case.level(2, 3, 4), backlog.project
    unfinished = [each for each in backlog.live(project) if not backlog.is_finished(each)]
    cards = dice.sample(unfinished, min(case.level(5, 9, 14), len(unfinished)))
    points = [dice.choice([n for n in POINTS if n != each.estimate]) for each in cards]
    at_odds, *agreed = dice.sample(range(len(cards)), count + 1)
    rows = [
        (
            card.code,
            card.name,
            str(n),
            "Agreed" if at in agreed else dice.choice(("Open", "Disputed")),
        )
        for at, (card, n) in enumerate(zip(cards, points, strict=True))
    ]
    book = _Workbook(backlog, "estimates", [("Key", "Card", "Points", "Outcome"), *rows])
    asked = case.say(
        f'{book.where} lists estimates for {project.name}. Give the cards marked "Agreed" '
        "their points.",
        f'Copy the points whose outcome is "Agreed" from {book.where} to the cards in '
        f"{project.name}.",
        f'We sized the work of {project.name} in {book.where}. Enter the "Agreed" estimates '
        "on the board.",
    )
    agreed.sort()
    facts = [book.see(at + 1, column) for at in agreed for column in (0, 2, 3)]
    estimates: list[Goal] = [Estimate((cards[at].id,), points[at]) for at in agreed]
    return Job(
        f"{asked} Leave the other cards and the workbook as they are.",
        backlog.store,
        [*facts, *estimates],
        [Changed(Card, cards[at].id, estimate=points[at]) for at in agreed],
        near_miss=[*estimates, Estimate((cards[at_odds].id,), points[at_odds])],
    )


@template("question", held_out=True)
def unfinished_in_plan(case: Case) -> Job:
    """Say which of the cards that a workbook lists are not finished."""
    backlog, dice, count = Backlog(case), case.dice, case.level(4, 6, 8)
    projects, left = (
        [backlog.project, *backlog.others[: case.difficulty // 3]],
        dice.between(2, count - 2),
    )
    cards = []
    for at in range(count):
        project = dice.choice(projects)
        lane = (
            backlog.open_lanes(project)[0] if at < left else lanes_of(backlog.store, project.id)[-1]
        )
        cards.append(backlog.card(lane))
    rows = [(each.code, each.name) for each in dice.sample(cards)]
    book = _Workbook(backlog, "milestone", [("Key", "Card"), *rows])
    asked = case.say(
        f"Which of the cards listed in {book.where} are not yet in the last column of their board?",
        f"{book.where} lists the cards of a milestone. Which have not reached their board's "
        "last column?",
        f"A card is finished once it is in its board's last column. What in {book.where} is "
        "unfinished?",
    )
    lanes = backlog.store[Lane]
    in_order = sorted(cards, key=lambda each: (each.project, each.column, each.rank))
    goals = [book.see(at + 1, 0) for at in range(count)]
    goals += [listed(each, lanes[each.column].name[:4]) for each in in_order]
    answer = Names([each.code for each in cards[:left]], "the cards' keys")
    return Job(asked, backlog.store, goals, answer=answer)


TEMPLATES = attach_version, file_and_archive, estimates_from_sheet, unfinished_in_plan
