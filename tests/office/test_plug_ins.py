"""Other packages' office families. `tests/system/test_plugins.py` installs the example."""

import re
import runpy
from dataclasses import replace
from types import SimpleNamespace

import pytest

from pixelgym_env import settings
from pixelgym_env.cli import main, tasks
from pixelgym_env.conformance import check_family
from pixelgym_env.task import Draw
from pixelgym_env.tasks import suites
from pixelgym_env.tasks.catalog import FAMILIES, Catalog
from pixelgym_env.tasks.office import toolkit as kit
from pixelgym_env.tasks.office.drive import File
from support import ROOT

SOURCES = sorted((ROOT / "examples/pixelgym-office-extras").glob("*.py"), reverse=True)
NAMING, LOANS = (runpy.run_path(str(path))["FAMILY"] for path in SOURCES)


def catalog_with(**loaders):
    points = [SimpleNamespace(name=n.replace("_", "-"), load=load) for n, load in loaders.items()]
    return Catalog(suites.SUITES, [], points)


def test_the_manual_shows_the_example_and_lists_the_toolkit():
    page = (ROOT / "docs/office/extending.md").read_text()
    assert re.findall(r'```python\n(""".*?)```', page, re.DOTALL) == [
        p.read_text() for p in SOURCES
    ]
    listed = page.split("## The toolkit")[1].split("\n## ")[0]
    assert sorted(re.findall(r"(?<=[|,] )`(\w+)`(?=,| \|$)", listed, re.MULTILINE)) == sorted(
        kit.__all__
    )


def test_they_join_no_suite_and_change_no_desktop_but_their_own():
    catalog = catalog_with(loans_v0=lambda: LOANS, naming_v0=lambda: NAMING)
    assert (catalog.suites, catalog.all) == (FAMILIES.suites, FAMILIES.all)
    assert catalog.templates() == FAMILIES.templates()
    assert catalog.entries["loans"].env_id == "PixelGym/Loans-v0"
    on_desktop = [
        "loans" in catalog[name].generate(Draw(name, 0, "test", 0)).apps
        for name in ("loans", "naming", "files")
    ]
    assert on_desktop == [True, False, False]


def test_versions_live_side_by_side():
    catalog = catalog_with(loans_v2=lambda: replace(LOANS, version=2), loans_v0=lambda: LOANS)
    assert catalog.holders("loans/take-back") == ["loans", "loans-v2"]


@pytest.mark.parametrize("name", ["mail_v1", "office_v0", "click_button_v3", "loans"])
def test_a_name_that_is_taken_or_malformed_is_ignored(name):
    with pytest.warns(UserWarning, match="is ignored"):
        assert list(catalog_with(**{name: lambda: LOANS})) == list(FAMILIES)


@pytest.mark.parametrize(
    ("load", "message"),
    [
        (lambda: 1 / 0, "the family 'loans' failed to load: division by zero"),
        (lambda: NAMING, "'loans-v0' must be an `office_family` of that name"),
    ],
)
def test_a_broken_one_is_named_and_is_in_no_other_familys_way(load, message, monkeypatch, capsys):
    for module in (settings, tasks):
        monkeypatch.setattr(module, "FAMILIES", catalog_with(loans_v0=load))
    with pytest.raises(ValueError, match=message):
        settings.with_task({"template": "loans/take-back"})
    assert settings.EnvSettings.checked(template="files/who-owns").task == "files"
    assert main(["tasks", "--templates"]) == 1
    printed = capsys.readouterr()
    assert message in printed.err and "files/who-owns" in printed.out


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"templates": []}, "needs templates"),
        ({"templates": [print]}, "needs templates"),
        ({"templates": [*LOANS.templates.values()] * 2}, "the same name"),
        ({"app": "post"}, "app='post' is no application; give an `App`, or one of mail"),
        ({"app": replace(LOANS.app, name="mail")}, "'mail' is taken"),
        ({"app": replace(LOANS.app, seeders={File: list})}, "already has records called File"),
    ],
)
def test_a_family_that_could_not_stand_beside_ours_is_refused(changes, message):
    given = {"templates": LOANS.templates.values(), "app": LOANS.app} | changes
    with pytest.raises(ValueError, match=message):
        kit.office_family("loans", "A test.", **given)


def test_a_family_with_only_held_out_templates_has_no_train_tasks():
    held_out = [replace(each, is_held_out=True) for each in LOANS.templates.values()]
    family = kit.office_family("loans", "A test.", held_out, LOANS.app)
    with pytest.raises(ValueError, match="every template of loans is held out of train"):
        family.generate(Draw("loans", 0, "train", 0))


def test_the_checks_name_the_template_of_a_faulty_application():
    assert check_family(LOANS, [3]) == 1
    lost = replace(LOANS, app=replace(LOANS.app, way=lambda *_: []))
    with pytest.raises(AssertionError, match=r"loans/take-back, task 0: .*finds no way"):
        check_family(lost, [0])
