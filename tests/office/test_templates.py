"""A sample of what `scripts/sweep_office.py` checks, and proof that the checks can fail."""

import inspect
from dataclasses import replace
from statistics import median
from zlib import crc32

import pytest

from office.showroom import showroom
from pixelgym_env import SUITES
from pixelgym_env.conformance import office
from pixelgym_env.conformance.legibility import illegible
from pixelgym_env.task import Draw
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.desktop.screen import settle
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Changed
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.pages import Page
from support import spread

OFFICE = [FAMILIES[name] for name in SUITES["office"]]
TEMPLATES = [name for family in OFFICE for name in family.templates]


def trial(template, number=0):
    """Templates start at different tasks, so that the sample spans levels, splits and screens."""
    family = FAMILIES[template.partition("/")[0]]
    return office.Trial(family, template, (crc32(template.encode()) + number) % 50)


@pytest.mark.parametrize("template", spread(TEMPLATES, 12))
def test_the_oracle_wins(template):
    office.check_wins(trial(template))


@pytest.mark.system
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_task_passes_the_checks(template):
    made = trial(template, 1)
    for check in office.CHECKS + office.SLOW_CHECKS * (template in spread(TEMPLATES, 10)):
        check(made)


@pytest.mark.parametrize("family", OFFICE, ids=lambda family: family.name)
def test_a_family_has_its_range_of_templates(family):
    templates = family.templates.values()
    assert len(templates) >= 15
    assert sum(each.needs == "desktop" for each in templates) <= len(templates) / 5
    assert all(each.summary for each in templates)
    assert {"question", "description"} <= {tag for each in templates for tag in each.tags}


def test_the_office_has_200_templates():
    assert len(TEMPLATES) >= 200


def test_the_median_template_is_under_30_lines():
    makers = [each.make for family in OFFICE for each in family.templates.values()]
    assert median(len(inspect.getsourcelines(make)[0]) for make in makers) < 30


def needs_several_applications(template):
    family = FAMILIES[template.partition("/")[0]]
    draws = (Draw(family.name, 0, "test", 0, None, level) for level in (1, 2, 3))
    return all(len(family.generate(d, template, impossible=False).needed_apps) > 1 for d in draws)


def test_a_task_knows_the_applications_that_it_needs():
    assert trial("files/move-by-status").task.needed_apps == ["files", "sheets"]
    assert not needs_several_applications("mail/save-attachment")


@pytest.mark.system
def test_a_quarter_of_the_templates_need_several_applications_at_every_level():
    assert sum(map(needs_several_applications, TEMPLATES)) >= len(TEMPLATES) / 4


def test_a_held_out_template_is_tried_on_every_level_of_its_two_splits():
    trials = [office.Trial(FAMILIES["files"], "files/swap-tags", index) for index in range(6)]
    found = {(each.task.difficulty, each.task.layouts["files"] == 2) for each in trials}
    assert len(found) == 6


def spoiled(**changes):
    made = office.Trial(FAMILIES["files"], "files/move-by-type", 0)
    job = made.task.job
    job = replace(job, **{name: change(job) for name, change in changes.items()})
    vars(made)["task"] = replace(made.task, job=job)
    return made


@pytest.mark.parametrize(
    ("check", "changes", "message"),
    [
        (
            office.check_wins,
            {"expect": lambda job: [Changed(File, 1, name="x")]},
            "wrong_submission",
        ),
        (office.check_losses, {"near_miss": lambda job: job.goals}, "wins"),
        (office.check_losses, {"near_miss": lambda job: ()}, "no near miss"),
        (office.check_losses, {"expect": lambda job: ()}, "finishing at once is success"),
        (office.check_second_route, {"other_way": lambda job: job.near_miss}, "second route"),
    ],
)
def test_a_faulty_template_fails_its_check(check, changes, message):
    with pytest.raises(AssertionError, match=message):
        check(spoiled(**changes))


@pytest.mark.parametrize(
    ("places", "fault"),
    [
        ([(50, 100), (60, 104)], "overlaps"),
        ([(1010, 100)], "cut off"),
        ([(50, 100), (50, 130)], ""),
    ],
)
def test_illegible_text_is_found(places, fault):
    class Words:
        def arrange(self, sketch, rect):
            for x, y in places:
                Text("Some words").arrange(sketch, rect._replace(x=x, y=y, w=200, h=20))

    desktop = showroom().desktop
    app = replace(desktop.task.apps["showroom"], view=lambda *_: Page("Words", Words()))
    desktop.task = replace(desktop.task, apps={"showroom": app})
    desktop.update("showroom", laid=None)
    settle(desktop)
    assert [fault in each for each in illegible(desktop)] == [True] * bool(fault)
