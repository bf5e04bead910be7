"""The measurements of blind policies find the faults that are planted for them."""

from dataclasses import replace

import pytest

from pixelgym_env.conformance import blind, check_blind
from pixelgym_env.task import Draw
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office import toolkit as kit

SMALL = blind.Sizes(scored=4, played=2, answers=3, plans=1)


def family_of(make, **options):
    return kit.office_family("trial", "A test.", [kit.template(**options)(make)], app="files")


def question(answer, wording=lambda case: "How many?"):
    def ask(case):
        return kit.Job(wording(case), case.store, [], answer=kit.Number(answer(case)))

    return ask


def test_an_answer_that_seldom_varies_is_found():
    scores = blind.blind_scores(
        family_of(question(lambda case: case.level(3, 4, 5))), "trial/ask", SMALL
    )
    assert {name: score.rate for name, score in scores.items() if score.wins} == {
        "answer": 1,
        "actions": 1,
    }
    assert blind.faults(scores, None)[0] == "the blind policy 'answer' wins 12 of 12 tasks"
    varied = family_of(question(lambda case: case.dice.below(10**6)))
    assert blind.faults(blind.blind_scores(varied, "trial/ask", SMALL), None) == []


def test_a_task_that_asks_for_nothing_is_found():
    def idle(case):
        return kit.Job("Relax.", case.store, [])

    scores = blind.blind_scores(family_of(idle), "trial/idle", SMALL)
    assert scores["finish"] == (12, 12) and scores["random"].rate > 0.5


@pytest.mark.system
def test_fixed_clicks_that_change_a_record_are_found():
    def make_a_folder(case):
        goals = [kit.parts_of("files").Create(1, "Zebra")]
        expect = [kit.Added(kit.File, parent=1, name="Zebra", is_folder=True)]
        return kit.Job("Make a folder.", case.store, goals, expect)

    with pytest.raises(AssertionError, match="trial/make-a-folder: the blind policy 'actions'"):
        check_blind(family_of(make_a_folder))


@pytest.mark.parametrize(
    ("wording", "alike", "is_telling"),
    [
        (lambda case: f"Find {case.dice.below(999)}.", 20, False),
        (lambda case: f"Find {case.dice.fork(case.is_impossible).below(10**9)}.", 0, False),
        (lambda case: f"Find {case.dice.below(999)}" + ".?"[case.is_impossible], 0, True),
    ],
)
def test_a_wording_that_gives_the_impossible_variant_away_is_found(wording, alike, is_telling):
    family = family_of(question(lambda case: 1, wording), impossible=True)
    found = blind.impossible_wording(family, "trial/ask", 20)
    assert (found.alike, found.is_telling) == (alike, is_telling)


def test_tasks_that_differ_only_in_ids_count_as_the_same():
    task = FAMILIES["files"].generate(Draw("files", 0, "test", 0), "files/move-by-type")

    def prints(key, **fields):
        job = replace(task.job, expect=[kit.Changed(kit.File, key, **fields)])
        job = replace(job, store=job.store.put(task.store[kit.File][5]._replace(id=key)))
        return blind.fingerprints(replace(task, job=job))

    assert prints(5, parent=7) == prints(60, parent=80)
    assert prints(5, name="a")[0] == prints(5, name="b")[0]
    assert prints(5, name="a")[1] != prints(5, name="b")[1]


def test_only_an_office_family_can_be_checked():
    for name in ("click-button", "nothing"):
        with pytest.raises(ValueError, match="is no office family"):
            check_blind(name)
