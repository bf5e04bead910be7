"""gather-facts: page through a claim's file, then enter some of its facts in a summary.

Each fact appears on one page only, and the file holds other facts that resemble it. Difficulty 1
asks for 3 facts from 7 pages, difficulty 2 for 4 facts from 8 pages, and difficulty 3 for 6 facts
from 9 pages. With `keep_facts`, each requested fact stays in view on the pages that follow it.
Filing the summary ends the episode.
"""

from collections.abc import Callable
from dataclasses import dataclass

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, turned, with_notes
from pixelgym_env.toolkit import (
    Button,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    Screen,
    Scroll,
    Solution,
    Task,
    TextField,
    Values,
    filling,
    others,
    typos,
)


def _firm(trade: str) -> Callable[[Draw, str], str]:
    return lambda draw, purpose: f"{draw.choice(purpose, v.BRANDS)} {trade}"


SECTIONS: dict[str, dict[str, Callable[[Draw, str], str]]] = {
    "Claimant": {"Claimant name": v.person, "Claimant phone": v.phone, "Home address": v.street},
    "Policy": {"Policy number": v.code, "Old policy number": v.code, "Annual premium": v.amount},
    "Incident": {
        "Incident address": v.street,
        "Police reference": v.code,
        "Officer name": v.person,
    },
    "Witness": {"Witness name": v.person, "Witness phone": v.phone, "Statement number": v.code},
    "Repair": {"Repair firm": _firm("Motors"), "Repair estimate": v.amount, "Job number": v.code},
    "Assessment": {"Assessor name": v.person, "Assessed loss": v.amount, "Report number": v.code},
    "Other party": {
        "Driver name": v.person,
        "Driver phone": v.phone,
        "Their insurer": _firm("Mutual"),
    },
    "Towing": {"Towing firm": _firm("Recovery"), "Truck number": v.code, "Depot address": v.street},
    "Payment": {"Advance paid": v.amount, "Payment reference": v.code, "Payee name": v.person},
}


@dataclass(frozen=True)
class Claim(Steps):
    title: str
    pages: tuple[tuple[str, dict[str, str]], ...]
    asked: tuple[str, ...]


def generate(draw: Draw) -> Task[Claim]:
    sections = draw.sample("sections", list(SECTIONS), draw.level(7, 8, 9))
    pages = tuple(
        (
            name,
            {
                label: SECTIONS[name][label](draw, label)
                for label in draw.sample(name, list(SECTIONS[name]))
            },
        )
        for name in sections
    )
    facts = {label: value for _, page in pages for label, value in page.items()}
    holders = draw.sample("holders", sections, draw.level(3, 4, 6))
    goal = {
        label: facts[label]
        for label in (draw.choice(f"in {n}", list(SECTIONS[n])) for n in holders)
    }
    ask = draw.wording(
        "ask",
        "Read the file, then file a summary with: {}.",
        "The summary on the last page needs these from the file: {}.",
        shifted="Collect the following as you go, and file them at the end: {}.",
    )
    title = draw.wording("title", "Claim file", "Case record", shifted="Dossier")
    return Task(
        ask.format(", ".join(goal)),
        Claim(title, pages, tuple(goal), keep_facts=draw.keep_facts),
        view,
        update,
        solve,
        goal,
        draw.theme(),
        rivals=[others(goal, label, facts.values()) for label in goal],
        near_misses=typos(goal, next(iter(goal))),
        reason=lambda state, widget: Reason(
            [f"{widget}: {goal[widget]}"] if widget in goal else []
        ),
    )


def view(state: Claim) -> Screen:
    title = f"{state.title}: page {state.page + 1} of {len(state.pages) + 1}"
    seen = {label: x for _, page in state.pages[: state.page] for label, x in page.items()}
    notes = [Fact(label, seen[label]) for label in state.asked if label in seen]
    if state.page < len(state.pages):
        heading, facts = state.pages[state.page]
        page = Panel(heading, *(Fact(*fact) for fact in facts.items()))
        return Screen(title, with_notes(state, notes, page), buttons(state))
    form = Panel("Summary", Scroll("summary", *(TextField(label, label) for label in state.asked)))
    return Screen(
        title,
        with_notes(state, notes, form),
        buttons(state, Button("file", "File summary", default=True)),
    )


def update(state: Claim, event: Pressed) -> Claim:
    if event.button == "file":
        return state.submitting({label: event.values[label] for label in state.asked})
    return turned(state, event)


def solve(state: Claim, goal: Values) -> Solution:
    return filling({}, "next") if state.page < len(state.pages) else filling(goal, "file")


FAMILY = Family("gather-facts", 1, 240, generate, "Collect facts from many pages into a summary.")
