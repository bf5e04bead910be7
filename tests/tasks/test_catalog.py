from dataclasses import replace
from types import SimpleNamespace

import pytest

from pixelgym_env import SUITES, TASKS
from pixelgym_env.chat.settings import ChatSettings
from pixelgym_env.tasks import suites
from pixelgym_env.tasks.catalog import CLASSIC, FAMILIES, Catalog


def plug_in(name, version):
    family = replace(FAMILIES["click-button"], name=name, version=version)
    return SimpleNamespace(name=f"{name}-v{version}", load=lambda: family)


def test_versions_live_side_by_side_and_the_bare_name_stays_with_the_earliest():
    catalog = Catalog(suites.SUITES, [plug_in("rate", n) for n in (10, 2, 3)])
    assert catalog.all == (*CLASSIC, "rate")
    names = ("rate", "rate-v2", "rate-v3", "rate-v10")
    assert [catalog[name].version for name in names] == [2, 2, 3, 10]
    assert catalog.entries["rate-v10"].env_id == "PixelGym/Rate-v10"
    assert "rate-v4" not in catalog


@pytest.mark.parametrize("name", ["vendor-form", "all", "grounding", "Rate"])
def test_a_plug_in_cannot_take_a_name_that_is_ours(name):
    with pytest.warns(UserWarning, match="is ignored"):
        catalog = Catalog(suites.SUITES, [plug_in(name, 2)])
    assert list(catalog) == [*CLASSIC, *SUITES["office"], *SUITES["hard"]]


@pytest.mark.parametrize("name", ["hard", "workflows", "miniwob", "web", "form"])
def test_a_plug_in_keeps_a_name_that_we_have_since_come_to_use(name):
    catalog = Catalog(suites.SUITES, [plug_in(name, 1)])
    assert catalog.select(name) == (name,) and catalog.kind(name).name == "program"


def test_a_plug_in_keeps_a_name_that_a_suite_also_has():
    assert Catalog(suites.SUITES, [plug_in("classic", 1)]).select("classic") == ("classic",)


def test_a_task_may_be_a_suite_or_a_full_name():
    assert SUITES["classic"] == TASKS
    assert ChatSettings.checked(task="classic").families() == list(TASKS)
    assert ChatSettings.checked(task="move-file-v1,move-file").families() == ["move-file"]
