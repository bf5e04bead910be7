"""Templates that need Sheets as well as Slides."""

from collections.abc import Sequence

from pixelgym_env.tasks.office.answers import Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets import expected as sheets
from pixelgym_env.tasks.office.apps.sheets.book import Book, Style
from pixelgym_env.tasks.office.apps.sheets.cell_commands import Enter
from pixelgym_env.tasks.office.apps.sheets.ledgers import table_sheet
from pixelgym_env.tasks.office.apps.sheets.places import Cell, Tab
from pixelgym_env.tasks.office.apps.slides import designs, wording
from pixelgym_env.tasks.office.apps.slides.designs import BASELINE
from pixelgym_env.tasks.office.apps.slides.expected import edges_near
from pixelgym_env.tasks.office.apps.slides.geometry import GRID
from pixelgym_env.tasks.office.apps.slides.shape_commands import Place
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.slides.planting import WITHIN, Studio, cities, listed

_SHEET = "Figures"


class _Workbook:
    """A workbook beside the deck, with a row for each city and a column for each measure."""

    def __init__(
        self, s: Studio, figures: dict[str, dict[str, int]], measures: Sequence[str]
    ) -> None:
        self.rows, self.columns = s.dice.sample([*figures]), s.dice.sample(measures)
        self.texts = [["City", *self.columns]]
        self.texts += [[c, *(str(figures[c].get(m, "")) for m in self.columns)] for c in self.rows]
        self.book = Book((table_sheet(_SHEET, self.texts, Style(bold=True)),))
        self.file = s.new_file(s.file.parent, "xlsx", "figures", content=self.book)
        self.where = s.path(self.file)

    def cell(self, city: str, measure: str) -> Cell:
        tab = Tab(self.file.id, _SHEET)
        return Cell(tab, self.rows.index(city) + 1, self.columns.index(measure) + 1)

    def see(self, city: str, measure: str) -> See:
        cell = self.cell(city, measure)
        return See("sheets", cell, self.texts[cell.row][cell.column])


@template("drag", "many", held_out=True)
def draw_bars(case: Case) -> Job:
    """Resize bars of a drawn chart to the values in a workbook."""
    s, dice, count = Studio(case), case.dice, case.level(1, 2, 3)
    names, measures = (
        cities(dice, case.level(6, 10, 14)),
        dice.sample(wording.MEASURES, case.level(1, 3, 4)),
    )
    figures = {city: {each: dice.between(70, 295) for each in measures} for city in names}
    values, stale = {c: figures[c][measures[0]] for c in names[:5]}, dice.sample(names[:5], count)
    bars = designs.bars(s.theme, [(c, 30 if c in stale else h) for c, h in values.items()])
    [slide] = s.plant(designs.titled(f"{measures[0]} by city", *bars))
    book, expected, resizes = _Workbook(s, figures, measures), s.expected(), []
    for city in stale:
        bar, h = slide.shapes[names.index(city) + 1], values[city]
        expected.shape(slide.id, bar, **edges_near(bar.rect._replace(y=BASELINE - h, h=h)))
        h -= h % GRID
        resizes.append(Place(s.at(slide), (bar.id,), bar.rect._replace(y=BASELINE - h, h=h)))
    which = f"the bar{'s' * (count > 1)} for {listed(stale)}"
    source = f'"{measures[0]}" in {book.where}'
    asked = case.say(
        f"On {s.on(slide)}, resize {which} to show {source}.",
        f"The chart on {s.on(slide)} is unfinished. Set the height of {which} from {source}.",
        f"Take the values under {source}, and draw {which} on {s.on(slide)} to match.",
    )
    asked += f" One unit is one point of height, and bars stand on the axis. {WITHIN}"
    last = resizes[-1]
    miss = [*resizes[:-1], Place(last.at, last.keys, last.rect._replace(y=bar.y))]
    facts = [*(book.see(city, measures[0]) for city in stale), s.see(slide, stale[0])]
    return s.job(asked, [*facts, *resizes], expected, miss)


@template("question", "description")
def check_against_sheet(case: Case) -> Job:
    """Find the one figure in a deck that disagrees with a workbook, and give the difference."""
    s, dice, count = Studio(case), case.dice, case.level(1, 2, 3)
    names, measures = cities(dice, case.level(5, 9, 14)), [*s.figures()]
    figures = {city: s.figures(measures) for city in names}
    shown = {city: dict(figures[city]) for city in names[:count]}
    city, measure, error = dice.choice([*shown]), dice.choice(measures), dice.between(4, 95)
    shown[city][measure] += error * dice.choice((-1, 1))
    slides = s.plant(*(s.scorecard(f"{each} results", drawn) for each, drawn in shown.items()))
    book = _Workbook(s, figures, measures)
    place = f"the results slide{'s' * (count > 1)} for {listed([*shown])} in {s.where}"
    asked = case.say(
        f"One figure on {place} disagrees with {book.where}. How large is the difference?",
        f"Check {place} against {book.where}. By how much is the one wrong figure off?",
        f"{book.where} is right, and one number on {place} is not. How far apart are the two?",
    )
    goals = [s.see(x, str(shown[c][measure])) for x, c in zip(slides, shown, strict=True)]
    goals += [book.see(each, measure) for each in shown]
    return s.job(f"{asked} Leave out any minus sign.", goals, Number(error))


@template("typing", "many")
def log_figures(case: Case) -> Job:
    """Fill the empty cells of a workbook with figures from a deck."""
    s, dice = Studio(case), case.dice
    names, measures = cities(dice, case.level(5, 9, 14)), [*s.figures()]
    figures = {city: s.figures(dice.sample(measures)) for city in names}
    shown = names[: case.level(1, 3, 4)]
    slides = s.plant(*(s.scorecard(f"{city} results", figures[city]) for city in shown))
    gaps = [(city, dice.choice(measures)) for city in shown[: case.level(1, 2, 3)]]
    values = [str(figures[city].pop(measure)) for city, measure in gaps]
    book = _Workbook(s, figures, measures)
    cells = [book.cell(*gap) for gap in gaps]
    what = "the one missing figure" if len(gaps) == 1 else f"the {len(gaps)} missing figures"
    asked = case.say(
        f"Fill in {what} in the table in {book.where}, from the results slides of {s.where}.",
        f"The deck {s.where} has {what} for {book.where}. Please complete that table.",
        f"Copy {what} from {s.where} into the empty cells of the table in {book.where}.",
    )
    looks = [
        See("sheets", cell._replace(column=0), c) for cell, (c, _) in zip(cells, gaps, strict=True)
    ]
    looks += map(s.see, slides, values)
    entries = list(map(Enter, cells, values))
    wants = {(cell.row, cell.column): value for cell, value in zip(cells, values, strict=True)}
    content = sheets.Expected(book.book).cells(_SHEET, wants).such()
    miss = [*entries[1:], Enter(cells[0], str(next(iter(figures[shown[0]].values()))))]
    return s.job(asked, [*looks, *entries], [Changed(File, book.file.id, content=content)], miss)
