import shutil

import pytest

from pixelgym_env import SUITES
from pixelgym_env.cli import arguments, main
from pixelgym_env.env_server.offer import Offer, Refusal
from pixelgym_env.tasks.catalog import FAMILIES
from support import ROOT

SCHEMA = ROOT / "examples/forms/order.schema.json"


def chosen(offer, seed=0, is_chat=False, **asked):
    return offer.settings(asked, seed, is_chat)


def test_with_no_task_everything_installed_is_served():
    offer = Offer({})
    assert (chosen(offer).task, chosen(offer).split) == ("vendor-form", "train")
    assert chosen(offer, task="office/mail").task == "mail"
    assert chosen(offer, template="files/rename-file").task == "files"
    for suite in SUITES:
        assert chosen(offer, task=suite).task in SUITES[suite]


def test_the_seed_chooses_among_the_operators_tasks():
    offer = Offer({"task": "click-button, enter-text"})
    assert {chosen(offer, seed).task for seed in range(2)} == {"click-button", "enter-text"}


def test_a_client_stays_within_the_operators_mix(tmp_path):
    (mix := tmp_path / "mix.toml").write_text(
        'mix_version = 1\nexclude = ["mail"]\n[task]\n"files/rename-file" = 3\nclick-button = 1'
    )
    offer = Offer({"task": str(mix)})
    assert sorted(chosen(offer, seed).task for seed in range(4)) == ["click-button", *["files"] * 3]
    for task in ("files", "files/rename-file"):
        assert {chosen(offer, s, task=task).template for s in range(5)} == {"files/rename-file"}
    other = next(name for name in FAMILIES["files"].templates if name != "files/rename-file")
    for asked in ({"task": other}, {"template": other}, {"task": "office"}, {"task": str(mix)}):
        with pytest.raises(Refusal, match="is not served here"):
            chosen(offer, **asked)
    without_mail = Offer({"task": "office", "exclude": "mail"})
    played = {chosen(without_mail, seed, task="office").task for seed in range(10)}
    assert played == SUITES["office"].keys() - {"mail"}


def test_a_shaped_reward_is_never_dropped_silently():
    with pytest.raises(Refusal, match="add chat=True"):
        chosen(Offer({"task": "enter-text", "reward": "shaped"}))


@pytest.mark.parametrize(
    ("asked", "remedy"),
    [
        ({"task": "mail"}, "task='mail' is not served here; try click-button"),
        ({"task": "click-button,mail"}, "not served here"),
        ({"task": ["click-button"]}, "not served here"),
        ({"task": "click-button=3,mail=1"}, "give a reset one name, or start the server with"),
        ({"task": {"click-button": 3}}, "give a reset one name, or start the server with"),
        ({"template": "files/rename-file"}, "not served here; leave it out"),
        ({"template": 3}, "not served here"),
        ({"split": "test"}, "fixes split at 'validation'"),
        ({"difficulty": 4}, "difficulty=4"),
        ({"curriculum": 1}, "curriculum"),
        ({"max_steps": 2001}, "at most 2000"),
        ({"history": 1}, "add chat=True"),
        ({"is_chat": True, "max_turns": "2001"}, "at most 2000"),
        ({"is_chat": True, "tools": "builtin", "dialect": "openai"}, "use tools=True"),
        ({"backend": "chromium"}, "reset takes no 'backend'"),
        ({"guest_address": "guest"}, "reset takes no 'guest_address'"),
        ({"salt": "pepper"}, "reset takes no 'salt'"),
        ({"salt": "guess"}, "reset takes no 'salt'"),
    ],
)
def test_a_clients_mistakes(asked, remedy):
    offer = Offer({"task": "click-button", "split": "validation", "salt": "pepper"})
    with pytest.raises(Refusal, match=remedy) as refusal:
        chosen(offer, **asked)
    assert "pepper" not in str(refusal.value)


@pytest.mark.parametrize("option", ["task", "template"])
@pytest.mark.parametrize(
    "name", ["code.py", "code.py:one", "form.json", "form.json/fill", "m.toml"]
)
def test_a_client_cannot_name_a_file(option, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "code.py").write_text("open('ran', 'w')")
    (tmp_path / "form.json").write_text("not a schema")
    for given in (name, str(tmp_path / name), f"mail,{name}"):
        with pytest.raises(Refusal, match="is not served here"):
            chosen(Offer({}), **{option: given})
    assert not (tmp_path / "ran").exists()


def test_a_served_file_is_known_without_its_folder(tmp_path):
    offer = Offer({"task": str(SCHEMA)})
    assert offer.names == ["order.schema.json"]
    assert chosen(offer, task="order.schema.json").task == chosen(offer).task == str(SCHEMA)
    with pytest.raises(Refusal, match="not served"):
        chosen(offer, task=str(SCHEMA))
    with pytest.raises(ValueError, match=r"two files are called order\.schema\.json"):
        Offer({"task": [str(SCHEMA), str(shutil.copy(SCHEMA, tmp_path))]})


@pytest.mark.parametrize(
    ("words", "remedy"),
    [
        (["--host", "0.0.0.0"], "set PIXELGYM_TOKEN"),
        (["--task", "mial"], "try mail"),
        (["--task", "absent.json"], "there is no file"),
        (["--task", "mail", "-a", '{"task": "files"}'], "give one"),
        (["-a", '{"seed": 1}'], "a server takes no seed"),
        (["-a", '{"splt": "test"}'], "use split"),
    ],
)
def test_an_operators_mistakes(words, remedy, capsys, monkeypatch):
    monkeypatch.delenv("PIXELGYM_TOKEN", raising=False)
    assert main(["env-server", "--port", "0", *words]) == 1
    assert remedy in capsys.readouterr().err


def test_the_missing_extra_is_named(capsys, monkeypatch):
    monkeypatch.setattr(arguments, "find_spec", lambda name: None)
    assert main(["env-server", "--port", "0"]) == 1
    assert "pip install '.[openenv]'" in capsys.readouterr().err
