"""Across the registry. `evidence/suite` runs the same checks on 200 seeds."""

import itertools
import json
import random
from dataclasses import replace

import pytest

from pixelgym_env.cli import main
from pixelgym_env.conformance import check_family, families
from pixelgym_env.planning.rehearsal import rehearse
from pixelgym_env.task import Draw
from pixelgym_env.tasks.catalog import CLASSIC, FAMILIES
from pixelgym_env.toolkit import Button, Flow, Panel, Screen, Text
from pixelgym_env.ui.page import Label

COUNTER = itertools.count()
GENERATED, FIRST_RUNGS, WORKFLOWS = CLASSIC[1:], CLASSIC[1:4], CLASSIC[9:]


def episode(name, seed=0, split="test", **options):
    return families.start(FAMILIES[name], Draw(name, 1, split, seed, **options))


def screens(name, **options):
    """The words on each screen that the oracle passes."""
    playing = episode(name, **options)
    seen = [playing.world.page]
    for given in rehearse(playing, playing.world.task.goal)[0]:
        playing.act(given)
        seen.append(playing.world.page)
    return [[item.text for item in page.items if isinstance(item, Label)] for page in seen]


@pytest.mark.parametrize("name", CLASSIC)
def test_it_conforms(name):
    assert check_family(name, range(4)) == 48


@pytest.mark.parametrize("name", [name for name in CLASSIC if name not in FIRST_RUNGS])
def test_uniform_guessing_seldom_wins(name):
    """Policies that have learned from train win more; see `test_floors.py`."""
    rng = random.Random(0)
    assert (
        max(episode(name, seed, difficulty=1 + seed % 3).world.task.chance for seed in range(30))
        < 0.02
    )
    assert sum(families.guesser_wins(episode(name, seed), rng) for seed in range(10)) <= 1
    assert not any(families.random_policy_wins(episode(name, seed), rng) for seed in range(3))


def test_both_chance_policies_can_win():
    for wins in (families.guesser_wins, families.random_policy_wins):
        rate = sum(wins(episode("click-button", n), random.Random(n)) for n in range(200)) / 200
        assert 0.15 < rate < 0.35


@pytest.mark.parametrize("name", GENERATED)
def test_the_shifted_split_looks_and_reads_as_train_never_does(name):
    def traits(split):
        tasks = [episode(name, seed, split).world.task for seed in range(40)]
        looks = ("page", "accent", "face", "align", "buttons", "banner_below", "radius")
        found = {look: {getattr(task.theme, look) for task in tasks} for look in looks}
        return found | {
            "title": {task.state.title for task in tasks},
            "ask": {t.instruction for t in tasks},
        }

    train, shifted = traits("train"), traits("shifted")
    assert [trait for trait in train if train[trait] & shifted[trait]] == []
    assert [trait for trait in train if len(train[trait]) == 1] == ["banner_below"]


@pytest.mark.parametrize("name", WORKFLOWS)
def test_workflows_have_eight_screens_or_more(name):
    assert len({words[0] for words in screens(name)}) >= 8


@pytest.mark.parametrize("name", WORKFLOWS[:-1])
def test_keep_facts_adds_notes_to_the_same_task(name):
    plain, twin = episode(name).world.task, episode(name, keep_facts=True).world.task
    assert (plain.goal, plain.instruction) == (twin.goal, twin.instruction)
    assert not any("Notes" in words for words in screens(name))
    assert any("Notes" in words for words in screens(name, keep_facts=True))


def test_gathered_facts_are_in_view_at_the_end_only_with_keep_facts():
    wanted = set(episode("gather-facts").world.task.goal.values())
    assert wanted <= set(screens("gather-facts", keep_facts=True)[-1])
    assert not wanted & set(screens("gather-facts")[-1])


def test_the_first_matching_rule_decides_by_the_words_on_the_screen():
    def matches(rule, claim):
        words = rule.rstrip(".").split()
        if "over" in words:
            limit = int(words[words.index("over") + 1])
            return int(claim["Purchased" if "days" in words else "Amount"].split()[0]) > limit
        if "receipt" in words:
            return claim["Receipt"] == "No"
        return "others" in words or words[-1] in (claim["Grade"], claim["Category"])

    for seed in range(30):
        task = episode("apply-rules", seed, difficulty=3).world.task
        for name, claim in task.state.claims.items():
            rule = next(rule for rule in task.state.policy[1:] if matches(rule, claim))
            assert rule.split()[1] == task.goal[name]


def test_an_invoice_is_held_exactly_when_it_differs():
    for seed in range(60):
        task = episode("review-commit", seed, difficulty=1 + seed % 3).world.task
        assert {
            n: "Pay" if a == b else "Hold" for n, (a, b) in task.state.pairs.items()
        } == task.goal


def test_a_joined_answer_follows_from_the_records():
    task = episode("join-records").world.task
    tickets, orders, customers = task.state.tables
    (ticket,) = (key for key in tickets if key in task.instruction)
    assert (
        customers[orders[tickets[ticket]["About order"]]["Placed by"]]["Phone"]
        == task.goal["phone"]
    )


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda t: {"theme": t.theme._replace(muted=t.theme.panel)}, "too little contrast"),
        (lambda t: {"instruction": "x" * 200}, "sticks out"),
        (lambda t: {"view": lambda s: Screen("", Panel("", *[Text("a")] * 50))}, "too tall"),
        (lambda t: {"view": lambda s: Screen("", Flow(Button("a", "A")))}, "does not have"),
        (lambda t: {"update": lambda state, event: state.submitting(t.goal)}, "was rewarded"),
        (lambda t: {"instruction": str(next(COUNTER))}, "two tasks"),
        (lambda t: {"instruction": "café"}, "printable ASCII"),
        (lambda t: {"view": lambda s: Screen("", Panel(Text("a")))}, "where text should"),
        (lambda t: {"view": lambda s: Screen("", Flow(Button("a/b", "A")))}, "has a slash"),
        (lambda t: {"view": lambda s: Screen("", Flow(*[Button("a", "A")] * 2))}, "its own"),
        (lambda t: {"view": lambda s: Screen("", Text(""), Button("a", "A"))}, "is a tuple"),
        (lambda t: {"update": lambda state, event: None}, "return a state"),
        (lambda t: {"rivals": t.rivals[0]}, "a list for each choice"),
    ],
)
def test_a_faulty_family_is_caught(change, fault):
    family = FAMILIES["click-button"]

    def generate(draw):
        task = family.generate(draw)
        return replace(task, **change(task), near_misses=())

    with pytest.raises(AssertionError, match=fault):
        check_family(replace(family, generate=generate), range(1))


def test_the_command_lists_them(capsys):
    assert main(["tasks", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)
    assert [row["name"] for row in rows] == [*CLASSIC, *FAMILIES.suites["office"], "workflows"]
    assert sum("api" in row["interfaces"] for row in rows) == 4
