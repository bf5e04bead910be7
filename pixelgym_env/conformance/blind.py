"""What one of the office's templates pays to policies that cannot read the screen or the request.

A policy knows the template and the level. It is fitted on the train split and scored on the test
split. A held-out template has no train tasks, so its policies are fitted on other tasks of test.
"""

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import NamedTuple

from pixelgym_env.actions import Finish, Input
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.conformance.office import VIEWPORTS, random_input
from pixelgym_env.conformance.rules import require
from pixelgym_env.episode import Episode
from pixelgym_env.planning.office.oracle import winning_plan
from pixelgym_env.task import Draw, digest
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.expectations import expected_text
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.tasks.office.template import OfficeTask
from pixelgym_env.worlds.office import OfficeWorld

POLICIES = ("random", "finish", "impossible", "answer", "actions")
MOST_WON = 0.1
"""The share of a template's tasks that a policy may win, unless it is `impossible`."""
LEVELS = (1, 2, 3)
GESTURES = 10
_MOST_STEPS = 1000
_FIRST_FITTED = 1 << 32
"""The seeds that a policy is fitted on lie far from those that it is scored on."""


class Score(NamedTuple):
    wins: int
    tasks: int

    @property
    def rate(self) -> float:
        return self.wins / self.tasks


class Wording(NamedTuple):
    """How a template words its impossible tasks, against the possible ones of the same dice."""

    pairs: int
    alike: int
    """The pairs whose two instructions are the same."""
    guessed: Score | None
    """If any pair differs: how often the words alone tell the variant, where chance is a half."""

    @property
    def is_telling(self) -> bool:
        """Whether the guesses beat chance by more than three standard deviations."""
        score = self.guessed
        return score is not None and score.rate > 0.5 + 1.5 / math.sqrt(score.tasks)


class Sizes(NamedTuple):
    """Numbers of tasks at each level."""

    scored: int = 50
    played: int = 15
    """A policy that acts stops here if it has won nothing, because playing is the slow part."""
    answers: int = 60
    """To find the commonest answer."""
    plans: int = 6
    """To find the commonest winning actions."""


SIZES = Sizes()


def blind_scores(family: OfficeFamily, template: str, sizes: Sizes = SIZES) -> dict[str, Score]:
    """The score of each of `POLICIES`, over all three levels.

    Only tasks that can be done are learned from, so that no other policy becomes `impossible`.
    """
    tasks = [
        family.generate(Draw(family.name, family.version, "test", seed, None, level), template)
        for seed in range(sizes.scored)
        for level in LEVELS
    ]
    answers, plans = {}, {}
    for level in LEVELS:
        asks = any(each.job.answer for each in tasks if each.difficulty == level)
        wanted = max(sizes.plans, sizes.answers * asks)
        fitted = [_fitted(family, template, n, level, False) for n in range(wanted)]
        answers[level] = Counter(each.ending.answer for each in fitted).most_common(1)[0][0]
        found = Counter(tuple(winning_plan(_start(each))) for each in fitted[: sizes.plans])
        # Among equally common plans, the shortest has the fewest chances to go wrong.
        plans[level] = min(found, key=lambda plan: (-found[plan], len(plan)))

    def said(ending: Callable[[OfficeTask], Finish]) -> Score:
        return Score(sum(not t.faults(t.store, ending(t)) for t in tasks), len(tasks))

    def played(wins: Callable[[OfficeTask], bool]) -> Score:
        first = len(LEVELS) * sizes.played
        if not (won := sum(map(wins, tasks[:first]))):
            return Score(0, len(tasks[:first]))
        return Score(won + sum(map(wins, tasks[first:])), len(tasks))

    return {
        "random": played(_wins_at_random),
        "finish": said(lambda task: Finish()),
        "impossible": said(lambda task: Finish(impossible=True)),
        "answer": said(lambda task: Finish(answers[task.difficulty])),
        "actions": played(lambda task: _wins_with(task, plans[task.difficulty])),
    }


def faults(scores: dict[str, Score], wording: Wording | None) -> list[str]:
    """A sentence for each policy that wins more than it may, and for a wording that tells."""
    found = [
        f"the blind policy {name!r} wins {score.wins} of {score.tasks} tasks"
        for name, score in scores.items()
        if name != "impossible" and score.rate > MOST_WON
    ]
    if wording and wording.is_telling:
        found.append(f"its words tell the impossible tasks from the others: {wording.guessed}")
    return found


def check_blind(family: str | OfficeFamily) -> dict[str, dict[str, Score]]:
    """Check that no template of an office family can be won without reading.

    Returns each template's scores, by policy. Raises `AssertionError` at the first fault.
    """
    found = FAMILIES.get(family) if isinstance(family, str) else family
    if not isinstance(found, OfficeFamily):
        raise ValueError(f"{family!r:.80} is no office family; `pixelgym tasks` lists the families")
    scores = {}
    for name, template in found.templates.items():
        scores[name] = blind_scores(found, name)
        wording = impossible_wording(found, name) if template.can_be_impossible else None
        require(not (wrong := faults(scores[name], wording)), f"{name}: {'; '.join(wrong)}")
    return scores


def _fitted(
    family: OfficeFamily, template: str, number: int, level: int, impossible: bool
) -> OfficeTask:
    split = family.templates[template].splits[0]
    draw = Draw(family.name, family.version, split, _FIRST_FITTED + number, None, level)
    return family.generate(draw, template, impossible=impossible)


def _start(task: OfficeTask) -> Episode[OfficeWorld]:
    world = OfficeWorld(lambda _: task, NativeBackend(), VIEWPORTS[0])
    return Episode(world, _MOST_STEPS)


def _may_win(task: OfficeTask, ending: Finish) -> bool:
    """False if the ending loses whatever has been done before it."""
    return not {"answer", "impossible"} & {*task.faults(task.store, ending)}


def _wins_with(task: OfficeTask, plan: Sequence[Input]) -> bool:
    if isinstance(plan[-1], Finish) and not _may_win(task, plan[-1]):
        return False
    episode = _start(task)
    for user_input in plan:
        if not episode.outcome:
            episode.act(user_input)
    return episode.outcome == "success"


def _wins_at_random(task: OfficeTask) -> bool:
    """Random gestures on controls, after which the policy finishes at the luckiest moment."""
    if not _may_win(task, Finish()):
        return False
    episode, rng = _start(task), random.Random(task.seed)
    for _ in range(GESTURES):
        episode.act(random_input(episode.world.desktop, rng))
        if not task.faults(episode.world.desktop.graded, Finish()):
            return True
        if episode.outcome:
            break
    return False


def impossible_wording(family: OfficeFamily, template: str, pairs: int = 45) -> Wording:
    """Compare `pairs` of instructions. If any differ, four times as many go to a classifier."""
    made = (
        [_fitted(family, template, n, LEVELS[n % 3], each).instruction for each in (False, True)]
        for n in count()
    )
    found = list(islice(made, pairs))
    if (alike := sum(possible == impossible for possible, impossible in found)) == pairs:
        return Wording(pairs, alike, None)
    found += islice(made, 3 * pairs)
    return Wording(pairs, alike, _guessed(found[: 2 * pairs], found[2 * pairs :]))


def _guessed(fitted: Sequence[Sequence[str]], scored: Sequence[Sequence[str]]) -> Score:
    """Naive Bayes over the words and signs that an instruction holds."""

    def words(text: str) -> list[str]:
        return sorted({*re.findall(r"\w+|\S", text)})

    counts = [Counter(word for pair in fitted for word in words(pair[at])) for at in (0, 1)]

    def guess(text: str) -> bool:
        return sum(math.log((counts[1][w] + 1) / (counts[0][w] + 1)) for w in words(text)) > 0

    return Score(sum(guess(pair[at]) == at for pair in scored for at in (0, 1)), 2 * len(scored))


def fingerprints(task: OfficeTask) -> tuple[int, int]:
    """A hash of the instruction, and one of the instruction with the expected diff and answer.

    The diff names its records as the screen does, and is taken without its digits. Two tasks that
    differ only in ids therefore count as the same, and so do some that really differ.
    """
    diff = sorted(
        re.sub(r"\d+", "", f"{name} {change}")
        for name, change in expected_text(task.patterns, task.store).items()
    )
    ending = task.ending.answer, task.is_impossible
    return digest(task.instruction), digest(task.instruction, *ending, *diff)
