import hashlib
import json

import pytest

from pixelgym_env.env import PixelEnv
from pixelgym_env.tasks.catalog import FAMILIES
from support import ROOT
from system.installing import run, uv, venv

# The family's own module comes first, as it does when its author runs their tests.
CHECK = """
import pixelgym_rate_item, gymnasium
from pixelgym_env.agents import oracle
from pixelgym_env.conformance import check_family
env = gymnasium.make("pixelgym_env:PixelGym/RateItem-v1")
env.reset(seed=0)
print(check_family("rate-item", range(2)), [env.step(a)[1] for a in oracle(env)][-1])
"""

OFFICE_CHECK = """
import pixelgym_loans, gymnasium, hashlib
from pixelgym_env.agents import oracle
from pixelgym_env.conformance import check_family
env = gymnasium.make("pixelgym_env:PixelGym/Loans-v0")
env.reset(seed=0)
print(check_family("naming", range(3)), [env.step(a)[1] for a in oracle(env)][-1])
frame, _ = gymnasium.make("pixelgym_env:PixelGym/Files-v0", difficulty=3).reset(seed=70)
print(hashlib.sha256(frame).hexdigest())
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plug-ins") / "venv"
    found = venv(folder, "gymnasium", "pillow", "pydantic", "xxhash", "zlib-ng")
    examples = [ROOT / f"examples/pixelgym-{name}" for name in ("rate-item", "office-extras")]
    uv("pip", "install", "--python", found / "python", "--no-deps", ROOT, *examples)
    return found


def test_another_package_adds_a_family(programs, tmp_path):
    names = [row["name"] for row in json.loads(run(programs / "pixelgym", "tasks", "--json"))]
    assert names[-3:] == ["rate-item", "loans", "naming"]
    assert run(programs / "python", "-c", CHECK, cwd=tmp_path).split() == ["24", "1.0"]


def test_another_package_adds_to_the_office_and_changes_none_of_our_tasks(programs, tmp_path):
    rows = json.loads(run(programs / "pixelgym", "tasks", "--templates", "--json"))
    added = ["loans/take-back", "naming/remove-spaces"]
    assert [row["name"] for row in rows] == [
        *FAMILIES.templates(),
        *FAMILIES.templates("hard"),
        *added,
    ]
    ours = hashlib.sha256(PixelEnv(task="files", difficulty=3).reset(seed=70)[0]).hexdigest()
    assert run(programs / "python", "-c", OFFICE_CHECK, cwd=tmp_path).split() == ["3", "1.0", ours]
