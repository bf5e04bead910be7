"""A new workspace: four projects of different trades, with about 35 cards each."""

from collections.abc import Iterator
from datetime import timedelta
from functools import cache

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.board.records import (
    BLOCKED_BY,
    NOBODY,
    POINTS,
    Card,
    Check,
    Comment,
    Label,
    Lane,
    Link,
    Project,
)
from pixelgym_env.tasks.office.apps.board.wording import COMMON_LABELS, TRADES, text_seed
from pixelgym_env.tasks.office.content.phrases import SEEDS, phrases
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.people import COLLEAGUES, ME
from pixelgym_env.tasks.office.store import Store, new_record
from pixelgym_env.ui.kit.look import HUES

TONES = tuple(HUES)
USUAL_PRIORITIES = ("Urgent", "High", "High", "Medium", "Medium", "Medium", "Low", "Low")
LONGEST_TITLE = 44
_PROJECTS, _COLUMNS = 4, 5
_RUDE = ("CUM", "FUC", "NIG", "SEX", "TIT")
"""Some code names start with these letters, which no firm would choose as a key."""


def seed_projects(store: Store, dice: Dice) -> Iterator[Project]:
    """A column's id says which of its trade's five columns it is."""
    prefixes, tones = list[str](), dice.sample(TONES, _PROJECTS)
    for at, trade in enumerate(dice.sample([*TRADES], _PROJECTS)):
        while (word := content.project(dice))[:3].upper() in (*prefixes, *_RUDE):
            pass
        prefixes.append(word[:3].upper())
        left_out = dice.choice((0, 3, None))
        columns = tuple(at * _COLUMNS + n + 1 for n in range(_COLUMNS) if n != left_out)
        name, team = f"{word} {dice.choice(TRADES[trade].nouns)}", (ME, *dice.sample(COLLEAGUES, 5))
        yield Project(at + 1, name, prefixes[-1], columns, tones[at], team, trade)


def seed_lanes(store: Store, dice: Dice) -> Iterator[Lane]:
    for project in store[Project]:
        for key in project.columns:
            at = (key - 1) % _COLUMNS
            limit = dice.between(8, 14) if at in (2, 3) and dice.chance(0.6) else 0
            yield Lane(key, project.id, TRADES[project.trade].columns[at], limit, at == 4)


def seed_labels(store: Store, dice: Dice) -> Iterator[Label]:
    """Three labels for each project, in the order of the projects, and then the common ones."""
    names = [name for each in store[Project] for name in TRADES[each.trade].labels]
    tones = dice.sample(TONES)
    for at, name in enumerate((*names, *COMMON_LABELS)):
        yield Label(at + 1, name, tones[at % len(tones)])


@cache
def _checklists(trade: str) -> list[tuple[Check, ...]]:
    steps = TRADES[trade].steps
    runs = [steps[start::gap][:count] for start in range(4) for gap, count in ((1, 4), (2, 3))]
    return [
        tuple(Check(text, at < done) for at, text in enumerate(run))
        for run in runs
        for done in range(len(run))
    ]


def _thread(team: tuple[int, ...], dice: Dice) -> tuple[Comment, ...]:
    ages = sorted((dice.between(30, 6000) for _ in range(dice.between(1, 3))), reverse=True)
    return tuple(Comment(dice.choice(team), text_seed(dice), age) for age in ages)


def seed_cards(store: Store, dice: Dice) -> Iterator[Card]:
    """No two cards share a title. Every reset pays for this, so cards draw on small pools."""
    today, random, taken, key = store.now.date(), dice.random, set[str](), 0
    days = [today + timedelta(dice.between(-9, 45)) for _ in range(21)] + [None] * 11
    common = range(3 * _PROJECTS + 1, 3 * _PROJECTS + 1 + len(COMMON_LABELS))
    points, odd = (*POINTS[:6], 3, 0), dice.shifted
    for project in store[Project]:
        own, team, columns = (
            range(3 * project.id - 2, 3 * project.id + 1),
            project.team,
            project.columns,
        )
        labels = [(a,) for a in (*own, *own[:2])] + [(a, dice.choice(common)) for a in own]
        people, titles = (*team, team[1], NOBODY), phrases(TRADES[project.trade].titles, odd)
        threads = [_thread(team, dice), _thread(team, dice), (), ()]
        lists, number, first = _checklists(project.trade), dice.between(8, 700), key + 1
        for at in range(dice.between(30, 38)):
            name = titles[int(random() * len(titles))](int(random() * SEEDS))
            if name in taken or len(name) > LONGEST_TITLE:
                continue
            taken.add(name)
            # One draw gives the bits of all the small choices.
            bits, key = int(random() * 2**52), key + 1
            number += 1 + (bits & 3)
            column = columns[at % len(columns) if at < 16 else int(random() * len(columns))]
            is_finished = column == columns[-1]
            is_blocked = bits >> 2 & 7 == 0 and key > first and not is_finished
            fields = (
                key,
                project.id,
                column,
                name,
                f"{project.prefix}-{number}",
                bits >> 32 << 6 | at,
                people[bits >> 5 & 7],
                USUAL_PRIORITIES[bits >> 8 & 7],
                labels[bits >> 11 & 7],
                None if is_finished else days[bits >> 14 & 31],
                points[bits >> 19 & 7],
                bits >> 20 << 1 | odd,
                lists[(bits >> 22) % len(lists)] if bits >> 24 & 3 == 0 and not is_finished else (),
                threads[bits >> 26 & 3],
                team[(bits >> 28) % len(team)],
                90 - 2 * at,
                at >= 16 and bits >> 29 & 7 == 0,
                (Link(BLOCKED_BY, key - 1),) if is_blocked else (),
                (),
            )
            yield new_record(Card, fields)
