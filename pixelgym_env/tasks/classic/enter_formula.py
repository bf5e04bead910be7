"""enter-formula: put a formula in one cell of a spreadsheet, and save.

Any formula is accepted that computes the right value both on the numbers shown and on trial sheets
with other numbers. At difficulty 1 the formula combines two cells of a row, at difficulty 2 it
summarises a column, and at difficulty 3 it needs several operations. The first save of any change
ends the episode, and the task fails if another cell was changed.
"""

from dataclasses import dataclass, replace
from fractions import Fraction

from pixelgym_env.formulas import Error, Sheet
from pixelgym_env.formulas.syntax import formula_in
from pixelgym_env.formulas.values import as_text
from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic.formula_grading import ITEMS, MOST_STEPS_PER_FORMULA, SameResults
from pixelgym_env.tasks.classic.vocabulary import PRODUCTS
from pixelgym_env.toolkit import (
    Api,
    Button,
    Column,
    Draw,
    Family,
    Grid,
    InvalidAction,
    Pressed,
    Row,
    Screen,
    Solution,
    State,
    Task,
    Text,
    TextField,
    Values,
    filling,
)

COLUMNS, ROWS = "ABCDE", range(1, 10)
NAMES = tuple(f"{column}{row}" for row in ROWS for column in COLUMNS)
QUESTIONS = (
    {
        "Units times Price for {item}": "=B{r}*C{r}",
        "Units minus Returns for {item}": "=B{r}-D{r}",
        "Returns times Price for {item}": "=D{r}*C{r}",
        "Units plus Returns for {item}": "=B{r}+D{r}",
    },
    {
        "the total of all Units": "=SUM(B2:B7)",
        "the total of all Returns": "=SUM(D2:D7)",
        "the average Price": "=AVERAGE(C2:C7)",
        "the highest Price": "=MAX(C2:C7)",
        "the lowest number of Units": "=MIN(B2:B7)",
    },
    {
        "the highest Price minus the lowest": "=MAX(C2:C7)-MIN(C2:C7)",
        "total Returns divided by total Units": "=SUM(D2:D7)/SUM(B2:B7)",
        "the Units of {item} that were not returned, times its Price": "=(B{r}-D{r})*C{r}",
        "the sum over all items of Units times Price": "=SUMPRODUCT(B2:B7,C2:C7)",
    },
)


@dataclass(frozen=True)
class Workbook(State):
    title: str
    saved: dict[str, str]
    cells: dict[str, str]
    chosen: str = "E1"


def _numbers(draw: Draw) -> dict[str, str]:
    return {
        f"{column}{row}": str(draw.between(f"shown {column}{row}", low, high))
        for column, low, high in (("B", 20, 400), ("C", 3, 90), ("D", 2, 19))
        for row in ITEMS
    }


def generate(draw: Draw) -> Task[Workbook]:
    items = dict(zip(ITEMS, draw.sample("items", PRODUCTS, 6), strict=True))
    header = {"A1": "Item", "B1": "Units", "C1": "Price", "D1": "Returns"}
    cells = dict.fromkeys(NAMES, "") | header | {f"A{r}": item for r, item in items.items()}
    cells |= _numbers(draw)
    row, questions = draw.choice("row", ITEMS), draw.level(*QUESTIONS)
    question = draw.choice("question", list(questions))
    places = [name for name in NAMES if not cells[name] and name[1] not in "18"]
    place = f"E{row}" if "{item}" in question else draw.choice("place", [*places[-4:], "E2"])
    formula = questions[question].format(r=row)
    ask = draw.wording(
        "ask",
        "In cell {}, enter a formula for {}. Then save.",
        "Put a formula in {} that gives {}, and press Save.",
        shifted="Cell {} needs a formula that calculates {}. Save when done.",
    )
    title = draw.wording("title", "Sales.xlsx", "Stock.xlsx", shifted="Ledger.ods")
    every = {text.format(r=row) for level in QUESTIONS for text in level.values()}
    guesses = [(name, text) for name in places for text in sorted(every)]
    value = Sheet(cells | {place: formula}).value(place)
    wanted = question.format(item=items[row])
    reasons = {
        f"grid:{place}": f"The formula belongs in {place}.",
        place: f"It must give {wanted}.",
    }
    return Task(
        ask.format(place, wanted),
        Workbook(title, cells, cells),
        view,
        update,
        solve,
        cells | {place: formula},
        draw.theme(),
        rivals=[
            [{place: "", name: text} for name, text in guesses if (name, text) != (place, formula)]
        ],
        near_misses=[
            {place: f"={value}"},
            {place: formula[1:]},
            {place: formula + "+1"},
            {"B2": "7"},
        ],
        equivalent={place: SameResults(tuple(cells.items()), place, formula, row, draw)},
        api=Api("set_cell", ("cell", "content"), _describe, _set_cell),
        reason=lambda state, widget: Reason(because=reasons.get(widget, "")),
    )


def _display(text: str, sheet: Sheet, name: str) -> str:
    if formula_in(text) is None:
        return text
    value = sheet.value(name)
    if isinstance(value, Fraction):
        return f"{float(value):.6g}" if abs(value) < 10**99 else "#ERROR"
    return "#ERROR" if isinstance(value, Error) else as_text(value)


def view(state: Workbook) -> Screen:
    bar = Row(
        TextField(state.chosen, "", state.cells[state.chosen]),
        Button("apply", "Enter", default=True),
    )
    sheet = Sheet(state.cells, MOST_STEPS_PER_FORMULA)
    shown = {name: _display(text, sheet, name) for name, text in state.cells.items()}
    grid = Grid("grid", [[shown[f"{c}{row}"] for c in COLUMNS] for row in ROWS], state.chosen)
    footer = (Button("save", "Save"),)
    return Screen(
        state.title,
        Column(Text(f"Cell {state.chosen}", "label"), bar, grid),
        footer,
        focus=state.chosen,
        save="save",
    )


def update(state: Workbook, event: Pressed) -> Workbook:
    """Every press stores the typed text in the current cell, as leaving a spreadsheet cell does."""
    state = replace(state, cells=state.cells | {state.chosen: str(event.values[state.chosen])})
    if event.button.startswith("grid:"):
        return replace(state, chosen=event.button.removeprefix("grid:"))
    return (
        state.submitting(state.cells)
        if event.button == "save" and state.cells != state.saved
        else state
    )


def solve(state: Workbook, goal: Values) -> Solution:
    wrong = [
        name for name in NAMES if name != state.chosen and state.cells[name].strip() != goal[name]
    ]
    return filling(
        {state.chosen: goal[state.chosen]}, press=f"grid:{wrong[0]}" if wrong else "save"
    )


def _describe(state: Workbook) -> object:
    return {name: text for name, text in state.cells.items() if text}


def _set_cell(state: Workbook, given: Values) -> list[Pressed]:
    name = str(given["cell"]).upper()
    if name not in NAMES:
        raise InvalidAction(f"give a cell from {NAMES[0]} to {NAMES[-1]}")
    return [Pressed(f"grid:{name}", state.cells), Pressed("save", {name: str(given["content"])})]


FAMILY = Family("enter-formula", 1, 160, generate, "Enter a spreadsheet formula, and save.")
