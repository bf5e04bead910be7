"""append-text: add a line to the end of one of six documents in an editor, and save.

At difficulty 1 the instruction quotes the line, and the document to edit is already open. At
difficulty 2 a different document is open at the start. At difficulty 3 the instruction also gives
no text, and names a line of another document to copy. The first save of any change ends the
episode, and the task fails if anything else was edited.
"""

from dataclasses import dataclass, field, replace

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.toolkit import (
    Api,
    Beside,
    Button,
    Dialog,
    Draw,
    Family,
    InvalidAction,
    Menu,
    Panel,
    Pressed,
    Screen,
    Solution,
    State,
    Table,
    Task,
    Text,
    TextArea,
    Values,
    filling,
    others,
    typos,
)
from pixelgym_env.ui.icons import FILE

NAMES = v.words("todo.txt notes.txt calls.txt orders.txt ideas.md log.txt agenda.md errands.txt")


@dataclass(frozen=True)
class Editor(State):
    title: str
    documents: dict[str, str]
    current: str
    counted: str = ""
    texts: dict[str, str] = field(default_factory=dict)
    """The text of each document, with unsaved edits, as of the last switch between documents."""


def _line(draw: Draw, purpose: str) -> str:
    patterns = (
        f"Call {v.person(draw, purpose)}",
        f"Order {draw.between(f'{purpose} count', 2, 90)} x {draw.choice(purpose, v.PRODUCTS)}",
        f"Pay invoice {v.code(draw, purpose)}",
        f"Visit {v.street(draw, purpose)}",
    )
    return draw.choice(f"{purpose} pattern", patterns)


def generate(draw: Draw) -> Task[Editor]:
    names = sorted(draw.sample("names", NAMES, 6))
    lines = {name: [_line(draw, f"{name} {index}") for index in range(4)] for name in names}
    documents = {name: "\n".join(each) for name, each in lines.items()}
    target, source, other = draw.sample("roles", names, 3)
    line = _line(draw, "new")
    what = f'the line "{line}"'
    if draw.difficulty == 3:
        number = draw.below("number", 4)
        line, what = lines[source][number], f"the text of line {number + 1} of {source}"
    ask = draw.wording(
        "ask",
        "Add {} to the end of {}, on a new line. Then save.",
        "Append {} to {} as its new last line, and save.",
        shifted="Put {} under the last line of {}. Save when done.",
    )
    title = draw.wording("title", "Text Editor", "Notepad", shifted="Scratchpad")
    goal = documents | {target: f"{documents[target]}\n{line}"}
    texts = dict.fromkeys([line, *(text for each in lines.values() for text in each)])
    guesses = [(name, text) for name in names for text in texts if (name, text) != (target, line)]
    misplaced = (documents[target] + line, f"{line}\n{documents[target]}", line)

    def reason(state: Editor, widget: str) -> Reason:
        if draw.difficulty < 3 or widget not in (target, f"open:{target}"):
            return Reason()
        return Reason([line], f"That is {what}.", way=[f"open:{source}"])

    return Task(
        ask.format(what, target),
        Editor(title, documents, draw.level(target, other, other)),
        view,
        update,
        solve,
        goal,
        draw.theme(),
        rivals=[[{target: documents[target], n: f"{documents[n]}\n{text}"} for n, text in guesses]],
        near_misses=[
            *typos(goal, target),
            *others(goal, target, misplaced),
            {other: documents[other] + "."},
        ],
        api=Api("append_document", ("name", "line"), lambda state: state.documents, _append),
        reason=reason,
    )


def view(state: Editor) -> Screen:
    rows = {name: (name,) for name in state.documents}
    side = Panel("Documents", Table("open", ("",), rows, "press", state.current, FILE))
    menu = Menu("file", "File", {"save": "Save all", "count": "Word count"})
    text = TextArea(state.current, state.current, state.documents[state.current])
    count = Dialog("Word count", Text(state.counted), (Button("cancel", "Close", default=True),))
    body = Beside(side, Panel("", menu, text), weights=(1, 3))
    return Screen(state.title, body, dialog=count if state.counted else None, save="save")


def update(state: Editor, event: Pressed) -> Editor:
    texts = {name: str(event.values.get(name, text)) for name, text in state.documents.items()}
    if event.button == "save":
        return state if texts == state.documents else state.submitting(texts)
    if event.button == "count":
        return replace(
            state, counted=f"{state.current} has {len(texts[state.current].split())} words."
        )
    if event.button == "cancel":
        return replace(state, counted="")
    return replace(state, current=event.button.removeprefix("open:"), texts=texts)


def solve(state: Editor, goal: Values) -> Solution:
    texts = state.documents | state.texts
    wrong = [name for name in texts if name != state.current and texts[name].strip() != goal[name]]
    return filling(
        {state.current: goal[state.current]}, press=f"open:{wrong[0]}" if wrong else "save"
    )


def _append(state: Editor, given: Values) -> list[Pressed]:
    name = str(given["name"])
    if name not in state.documents:
        raise InvalidAction("give the name of a listed document")
    return [Pressed("save", {name: f"{state.documents[name]}\n{given['line']}"})]


FAMILY = Family("append-text", 1, 300, generate, "Add a line to a document, and save.")
