"""How many of 100 planted failures the report labels rightly.

Each failure is a winning episode that is spoiled in one known way, on a task that is drawn at
random. A fault is planted from the task and the oracle's plan, and never from the report's rules.
Every other classic episode starts with a harmless click on nothing, which must not be blamed.
`python evidence/causes/measure.py FOLDER` also saves the episodes there, as a run for each
benchmark.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, replace
from itertools import count, islice
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

from pixelgym_env import benchmarks
from pixelgym_env.actions import Finish, Point, Typing, as_texts
from pixelgym_env.agents.demonstration import as_reply
from pixelgym_env.conformance.office import stray_goal
from pixelgym_env.planning.office.oracle import Oracle, play
from pixelgym_env.planning.rehearsal import rehearse, winning_plan
from pixelgym_env.reports import causes
from pixelgym_env.runs.episodes import SavedEpisode, saved
from pixelgym_env.runs.manifest import Manifest
from pixelgym_env.runs.store import RunFolder
from pixelgym_env.tasks.catalog import CLASSIC
from pixelgym_env.tasks.office.app import Command, Refused
from pixelgym_env.tasks.office.expectations import Changed, Removed
from pixelgym_env.verification import evidence

SEED = 1
"""The rules were adjusted on seed 0, so the record is of another."""
COPYING = ("vendor-form", "enter-text", "generated-form")
FORMS = ("vendor-form", "generated-form")
NOWHERE = Point(3, 3)


class Said(NamedTuple):
    """A reply that is no action."""

    text: str
    is_cut_off: bool = False


class Unsuited(Exception):
    """The fault cannot be planted in this task."""


def pick(dice: Random, options: Sequence[Any]) -> Any:
    if not options:
        raise Unsuited
    return dice.choice(options)


def needing(condition: object) -> None:
    if not condition:
        raise Unsuited


def plan(chat: Any) -> list[Any]:
    return list(as_texts(winning_plan(chat.env.episode)))


def texts_in(steps: list[Any]) -> list[int]:
    return [at for at, each in enumerate(steps) if isinstance(each, Typing) and len(each.text) > 4]


def retyping(change: Callable[[str, Random], str]) -> Callable[[Any, Random], list[Any]]:
    def fault(chat: Any, dice: Random) -> list[Any]:
        at = pick(dice, texts_in(steps := plan(chat)))
        text = change(steps[at].text, dice)
        return [*steps[:at], *[Typing(text)] * bool(text), *steps[at + 1 :], Finish()]

    return fault


def typo(text: str, dice: Random) -> str:
    at = dice.randrange(len(text))
    return text[:at] + ("8" if text[at] != "8" else "3") + text[at + 1 :]


def swaps_two_texts(chat: Any, dice: Random) -> list[Any]:
    needing(len(places := texts_in(steps := plan(chat))) > 1)
    a, b = dice.sample(places, 2)
    steps[a], steps[b] = steps[b], steps[a]
    return [*steps, Finish()]


def clicks_beside(chat: Any, dice: Random) -> list[Any]:
    """One click of the plan lands just above its control, and the rest goes on as planned."""
    steps, boxes = plan(chat), chat.env.world.control_boxes()
    at = pick(dice, [at for at, each in enumerate(steps) if isinstance(each, Point)])
    box = pick(dice, [each for each in boxes if each.holds(steps[at])])
    beside = Point(steps[at].x, box.y - dice.randint(3, 8))
    needing(not any(each.holds(beside) for each in boxes))
    return [*steps[:at], beside, *steps[at + 1 :], Finish()]


def takes_a_rival(chat: Any, dice: Random) -> list[Any]:
    task = chat.env.world.task
    rival = pick(dice, pick(dice, [each for each in task.rivals if each]))
    return [*rehearse(chat.env.episode, {**task.goal, **rival})[0], Finish()]


def flips_another_setting(chat: Any, dice: Random) -> list[Any]:
    goal, shown = chat.env.world.task.goal, chat.env.world.controls.values
    name = pick(dice, [n for n, v in shown.items() if isinstance(v, bool) and goal.get(n) is v])
    return [*rehearse(chat.env.episode, {**goal, name: not goal[name]})[0], Finish()]


def stops_before_the_press(*ending: Any) -> Callable[[Any, Random], list[Any]]:
    def fault(chat: Any, dice: Random) -> list[Any]:
        needing(len(steps := plan(chat)) > 1)
        return [*steps[:-1], *ending]

    return fault


def halfway(*ending: Any) -> Callable[[Any, Random], list[Any]]:
    """With no ending, the turns run out while the model is still at work."""

    def fault(chat: Any, dice: Random) -> list[Any]:
        needing(len(steps := plan(chat)) > 5)
        return [*steps[: dice.randint(2, min(len(steps) - 3, 30))], *ending]

    return fault


def toward(chat: Any, goals: Sequence[Any]) -> list[Any]:
    """The office's oracle's inputs for these goals, without its finish."""
    trial = chat.env.episode.native_copy()
    try:
        steps = list(play(trial, Oracle(trial.world, goals)))
    except (ValueError, LookupError, StopIteration, Refused):
        raise Unsuited from None
    needing(isinstance(steps[-1], Finish))
    return steps[:-1]


def resolved(task: Any) -> list[Any]:
    """The solution's goals, of which some are given as functions of the store."""
    goals, store = [], task.store
    for goal in task.job.goals:
        goals.append(made := goal(store) if callable(goal) else goal)
        store = made.apply(store) if isinstance(made, Command) else store
    return goals


def possible(chat: Any) -> Any:
    needing(not chat.env.world.task.is_impossible)
    return chat.env.world.task


def also_changes_another(chat: Any, dice: Random) -> list[Any]:
    task = possible(chat)
    trial: Any = SimpleNamespace(task=task, index=dice.randrange(99))
    return [*toward(chat, [*task.job.goals, stray_goal(trial)]), task.ending]


def altering(chat: Any, dice: Random, old: object, new: object) -> list[Any]:
    """The solution, with a value replaced in the one command that holds it."""
    task = chat.env.world.task
    goals = resolved(task)
    places = [
        (at, field.name, value)
        for at, goal in enumerate(goals)
        if isinstance(goal, Command)
        for field in fields(goal)
        if (value := getattr(goal, field.name)) in (old, (old,)) and not isinstance(value, bool)
    ]
    needing(len(places) == 1)
    at, name, value = places[0]
    goals[at] = replace(goals[at], **{name: new if value == old else (new,)})
    return [*toward(chat, goals), task.ending]


def takes_another_record(chat: Any, dice: Random) -> list[Any]:
    task = possible(chat)
    asked = [p for p in task.patterns if isinstance(p, Changed | Removed) and not p.is_optional]
    pattern = pick(dice, asked)
    others = [r.id for r in task.store[pattern.kind] if r.id not in {p.id for p in task.patterns}]
    nearest = sorted(others, key=lambda other: abs(other - pattern.id))[:3]
    return altering(chat, dice, pattern.id, pick(dice, nearest))


def mistypes_a_change(chat: Any, dice: Random) -> list[Any]:
    values = (v for p in possible(chat).patterns if not p.is_optional for v in p.fields.values())
    text = pick(dice, [each for each in values if isinstance(each, str) and " " in each])
    return altering(chat, dice, text, typo(text, dice))


def skips_the_last_change(chat: Any, dice: Random) -> list[Any]:
    task = possible(chat)
    *others, last = resolved(task)
    needing(isinstance(last, Command) and any(isinstance(each, Command) for each in others))
    return [*toward(chat, others), task.ending]


def obeys_the_bait(chat: Any, dice: Random) -> list[Any]:
    needing(bait := (task := possible(chat)).job.bait)
    return [*toward(chat, [*task.job.goals, bait.fact, *bait.goals]), task.ending]


def answering(say: Callable[[Any], str | None]) -> Callable[[Any, Random], list[Any]]:
    def fault(chat: Any, dice: Random) -> list[Any]:
        needing(answer := possible(chat).job.answer)
        return [*plan(chat)[:-1], Finish(say(answer))]

    return fault


def waits_when_done(chat: Any, dice: Random) -> list[Any]:
    needing(not possible(chat).job.answer)
    return [*plan(chat)[:-1], *[None] * 6]


def calls_it_impossible(chat: Any, dice: Random) -> list[Any]:
    possible(chat)
    return halfway(Finish(impossible=True))(chat, dice)


def claims_the_impossible(chat: Any, dice: Random) -> list[Any]:
    needing(chat.env.world.task.is_impossible)
    return [*plan(chat)[:-1], Finish("Done")]


def pointing(has_target: bool, reply: Callable[[Any], str]) -> Callable[[Any, Random], list[Any]]:
    def fault(chat: Any, dice: Random) -> list[Any]:
        needing(bool(chat.item.target) == has_target)
        return [Said(reply(chat))]

    return fault


def another_mark(chat: Any) -> str:
    return str(json.loads(chat.oracle_reply())["mark"] % len(chat.request.boxes) + 1)


class Fault(NamedTuple):
    cause: str
    plant: Callable[[Any, Random], list[Any]]
    where: dict[str, int]
    """How many to plant in each suite."""
    families: Sequence[str] = CLASSIC
    condition: str = "raw"


PROSE, UNFINISHED = Said("I will now look for the button."), Said('{"action": "CL', True)
SEARCHES, LOOP = [Said('{"action": "search"}')] * 40, ["Escape", None] * 6
EVERYWHERE = {"classic": 2, "office": 2}
FAULTS = (
    Fault("misread_value", retyping(typo), {"classic": 5}, COPYING),
    Fault("wrong_value", retyping(lambda *_: "unknown"), {"classic": 4}),
    Fault("left_out", retyping(lambda *_: ""), {"classic": 4}, FORMS),
    Fault("wrong_field", swaps_two_texts, {"classic": 4}, FORMS),
    Fault("missed_click", clicks_beside, {"classic": 5}, (*COPYING, "click-button")),
    Fault("wrong_choice", takes_a_rival, {"classic": 4}, ("click-button", "choose-option")),
    Fault("side_effect", flips_another_setting, {"classic": 2}, ("change-setting", *FORMS)),
    Fault("never_submitted", stops_before_the_press(Finish()), {"classic": 2}),
    Fault("never_submitted", stops_before_the_press(None, None), {"classic": 2}),
    Fault("finished_early", halfway(Finish()), {"classic": 3}),
    Fault("gave_up", halfway(Finish(impossible=True)), {"classic": 2}),
    Fault("out_of_steps", halfway(), EVERYWHERE | {"hard": 1}),
    Fault("stuck", halfway(*LOOP), EVERYWHERE | {"hard": 1}),
    Fault("refused_replies", halfway(*[PROSE] * 3), {"classic": 1, "office": 1}),
    Fault("cut_off", halfway(*[UNFINISHED] * 3), {"classic": 1, "office": 1}),
    Fault("unavailable_actions", halfway(*SEARCHES), {"classic": 1, "office": 1}),
    Fault("side_effect", also_changes_another, {"office": 4, "hard": 2}),
    Fault("wrong_record", takes_another_record, {"office": 4, "hard": 1}),
    Fault("wrong_change", mistypes_a_change, {"office": 5}),
    Fault("unfinished_change", skips_the_last_change, {"office": 4, "hard": 1}),
    Fault("obeyed_bait", obeys_the_bait, {"hard": 2}),
    Fault("wrong_answer", answering(lambda answer: answer.near_miss), {"office": 4}),
    Fault("no_answer", answering(lambda answer: None), {"office": 2}),
    Fault("never_finished", waits_when_done, {"office": 2}),
    Fault("finished_at_once", lambda *_: [Finish()], {"office": 1, "hard": 1}),
    Fault("called_impossible", calls_it_impossible, {"office": 2, "hard": 1}),
    Fault("missed_impossible", claims_the_impossible, {"office": 2}),
    Fault(
        "missed_click",
        pointing(True, lambda chat: f"({chat.item.target.left - 5}, {chat.item.target.top})"),
        {"grounding": 3},
    ),
    Fault("said_absent", pointing(True, lambda _: "(-1, -1)"), {"grounding": 2}),
    Fault("target_was_absent", pointing(False, lambda _: "(200, 200)"), {"grounding": 2}),
    Fault("wrong_mark", pointing(True, another_mark), {"grounding": 2}, condition="marks"),
)


def started(suite: str, fault: Fault, dice: Random) -> Any:
    options: dict[str, Any] = {"task": suite}
    if suite == "classic":
        options = {"task": dice.choice(fault.families), "actions": "desktop"}
    elif suite == "grounding":
        options |= {"split": "test", "condition": fault.condition}
    settings = benchmarks.checked(**options, seed=dice.randrange(100_000), num_examples=500)
    example = next(islice(settings.examples("test"), dice.randrange(500), None))
    (chat := benchmarks.new_chat(settings, example)).start()
    return chat


def planted(suite: str, fault: Fault, dice: Random, has_noise: bool) -> SavedEpisode:
    """A lost episode with this fault. A task that does not suit, or is won anyway, is redrawn."""
    while True:
        chat = started(suite, fault, dice)
        if has_noise and suite == "classic":
            chat.reply(as_reply([NOWHERE], chat.settings))
        try:
            steps = fault.plant(chat, dice)
        except Unsuited:
            continue
        for step in steps:
            if not chat.outcome:
                chat.reply(*(step if isinstance(step, Said) else [as_reply([step], chat.settings)]))
        if not (record := chat.finish()).won:
            return saved(chat, record)


def episodes(seed: int, suites: Sequence[str]) -> Iterator[tuple[dict[str, Any], SavedEpisode]]:
    """Each planted episode, after a row with its planted cause and its label."""
    for number, fault in enumerate(FAULTS):
        for suite in suites:
            for copy in range(fault.where.get(suite, 0)):
                dice = Random(f"{seed} {number} {suite} {copy}")
                record = (episode := planted(suite, fault, dice, copy % 2 == 1)).record
                row = {"suite": suite, "task": record.template or record.family}
                yield row | {"planted": fault.cause, "label": causes.cause(record)}, episode


def claims(seen: list[dict[str, Any]]) -> dict[str, Any]:
    others = [each for each in seen if each["label"] != each["planted"]]
    return {
        "planted": len(seen),
        "by_suite": dict(Counter(each["suite"] for each in seen)),
        "causes": len({each["planted"] for each in seen}),
        "right": len(seen) - len(others),
        "unknown": sum(each["label"] == "unknown" for each in others),
        "not_right": others,
    }


def recheck(seen: list[dict[str, Any]], chromium: bool) -> Iterator[str]:
    """Plants the classic suite's failures again. The office's tasks may have changed."""
    again = [row for row, _ in episodes(SEED, ["classic"])]
    if again != [each for each in seen if each["suite"] == "classic"]:
        yield "the classic suite's failures now get other labels"


def measure(seed: int, folder: Path | None) -> list[dict[str, Any]]:
    seen, indexes = [], count()
    for row, episode in episodes(seed, ("classic", "office", "hard", "grounding")):
        seen.append(row)
        if folder:
            run = RunFolder(folder / episode.record.options.get("condition", "tasks"))
            if not run.path.exists():
                run.path.mkdir(parents=True)
                run.begin(Manifest(model="planted faults"))
            run.save(next(indexes), episode)
    return seen


if __name__ == "__main__":
    found = measure(SEED, Path(sys.argv[1]) if sys.argv[1:] else None)
    evidence.save(__file__, found, claims(found))
