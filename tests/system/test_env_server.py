"""`pixelgym env-server`, through OpenEnv's own client, and through a bare WebSocket."""

import asyncio
import gc
import json
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from importlib import import_module

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import pixelgym
from pixelgym_env import click, finish, noop
from pixelgym_env.agents import oracle
from pixelgym_env.env import PixelEnv
from pixelgym_env.env_server.offer import Offer
from support import ROOT, as_calls, as_reply, script, started
from system.processes import need_chromium
from system.web_pages import Site

RESET = json.dumps({"type": "reset", "data": {"task": "click-button"}})


@contextmanager
def serving(token=None, max_sessions=80, idle_seconds=600, **options):
    # OpenEnv takes seconds to import, which collecting the tests must not pay.
    make_server = import_module("pixelgym_env.env_server.server").make_server
    server = make_server(Offer(options), token, max_sessions, idle_seconds)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def url():
    with serving() as address:
        yield address


@pytest.fixture(scope="module")
def commands_url():
    """A process of its own, which has imported only what the command does."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PIXELGYM_TOKEN", raising=False)
        with script("env_server")["serving"]() as (address, _):
            yield address


def client(url, **options):
    return import_module("openenv.core").GenericEnvClient(url, **options).sync()


def bare(url, **options):
    return connect(f"ws{url[4:]}/ws", proxy=None, max_size=None, **options)


def ask(connection, message):
    connection.send(message)
    return json.loads(connection.recv())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def episodes_with(salt):
    """How many environments with this salt are in memory, including any that are garbage."""
    return sum(type(each) is PixelEnv and each.settings.salt == salt for each in gc.get_objects())


def test_64_sessions_at_once_agree_with_episodes_in_process(commands_url):
    measure = script("env_server")
    tasks = ["click-button", "choose-option"] * 14 + ["files", "settings", "slides", "board"]
    scripts = measure["scripts_for"](tasks)
    sessions = asyncio.run(measure["compare"](commands_url, scripts))
    assert [each["equal"] for each in sessions] == [len(each.expected) for each in scripts]
    assert [each["reward"] for each in sessions] == [seed % 5 > 0 for seed in range(64)]


def test_the_manuals_clients_need_no_pixelgym(commands_url):
    page = (ROOT / "docs/env-server.md").read_text()
    code = "".join(re.findall(r"```python\n# Needs the server(?:.*?)\n(.*?)```", page, re.DOTALL))
    assert code.count("GenericEnvClient(") == 2
    code = code.replace("http://127.0.0.1:8000", commands_url)
    # The client never uses Gradio, whose import would take most of this test's time.
    blocked = "import sys; sys.modules.update(pixelgym=None, pixelgym_env=None, gradio=None)\n"
    printed = subprocess.check_output([sys.executable, "-c", blocked + code], text=True)
    assert printed.splitlines()[1:] == ["0.0 True", "0.0"]


def test_bad_messages_are_answered_and_every_session_goes_on(url):
    def step(**data):
        return json.dumps({"type": "step", "data": data})

    def reset(**data):
        return json.dumps({"type": "reset", "data": data})

    create = {"jsonrpc": "2.0", "id": 1, "method": "openenv/session/create"}
    faults = {
        "{": "Invalid JSON",
        "[]": "send a JSON object",
        "{}": "send a JSON object",
        "[" * 5000: "recursion limit",
        b"\x00": "binary",
        '{"type": "dance"}': "'reset', 'step', 'state', 'close'",
        json.dumps({"type": "mcp", "data": create}): "'reset', 'step', 'state', 'close'",
        '{"type": "step"}': "step.data: Field required",
        step(reply="x" * (1 << 20)): "over 1 MiB",
        step(reply="\ud800"): "Invalid JSON",
        step(reply="Hello."): "reset with chat=True",
        step(action_type="CLICK"): "action_type: Input should be a valid integer",
        step(x=1): "an action needs an action_type",
        step(action_type=1, x=1): "exactly the fields action_type, x, y, key",
        step(**click(1024, 0)): "x=1024 is off the screen; use 0 to 1023",
        step(**finish()): 'actions="desktop"',
        reset(seed=-1): "seed: Input should be greater than or equal to 0",
        reset(seed=True): "seed: Input should be a valid integer",
        reset(task="clik-button"): "try click-button",
        reset(viewport=[1, 1]): "from 800x600",
        reset(sead=1): "reset takes no 'sead'; use seed",
    }
    (win,) = oracle(started(5, "click-button"))
    with client(url) as other, bare(url) as connection:
        other.reset(task="click-button", seed=5)
        assert "call reset first" in ask(connection, step(**win))["data"]["message"]
        ask(connection, reset(task="click-button", seed=5))
        for message, remedy in faults.items():
            assert remedy in ask(connection, message)["data"]["message"], message[:80]
        assert ask(connection, '{"type": "state"}')["data"]["step_count"] == 0
        assert ask(connection, step(**win))["data"]["reward"] == 1
        assert "over; call reset" in ask(connection, step(**win))["data"]["message"]
        with pytest.raises(ConnectionClosed):
            ask(connection, "x" * (5 << 20))
        assert other.step(win).reward == 1


def test_a_chat_takes_calls_and_cut_off_replies_as_a_rollout_does(url):
    options = {"task": "click-button", "seed": 2, "tools": True, "max_turns": 3}
    rollout = pixelgym.Rollout(**options)
    deep = json.loads("[" * 190 + "]" * 190)
    call = as_calls([(rollout.tools[0]["function"]["name"], {"action": "NOOP"})]) | {"extra": deep}
    with client(url) as env:
        assert env.reset(chat=True, **options).observation["tools"] == rollout.tools
        for bad in (
            noop(),
            {"reply": {"role": "user"}},
            {"reply": {}},
            {"reply": {"tool_calls": 1}},
        ):
            with pytest.raises(RuntimeError, match=r"is a chat|no assistant message|not a list"):
                env.step(bad)
        for reply, cut_off in [(call, False), ('{"action": "NOOP"}', True)]:
            rollout.reply(reply, cut_off)
            result = env.step({"reply": reply, "cut_off": cut_off})
            assert result.observation["messages"] == rollout.messages
        last = env.step({"reply": call})
    assert (last.done, last.observation["truncated"], last.reward) == (True, True, 0)


def test_a_chat_is_paid_the_shaped_reward_that_it_asks_for(url):
    options = {"task": "vendor-form", "seed": 1, "reward": "shaped", "max_turns": 1}
    reply = as_reply(oracle(started(1))[:-1])
    (rollout := pixelgym.Rollout(**options)).reply(reply)
    with client(url) as env:
        env.reset(chat=True, **options)
        assert 0 < env.step({"reply": reply}).reward == rollout.reward < 1


def test_resets_with_no_seed_follow_from_the_last_seed(url):
    with client(url) as env:
        images = [env.reset(seed=seed).observation["image"] for seed in (1, None, None) * 2]
    assert images[:3] == images[3:] and len(set(images)) == 3


def test_only_the_listed_fields_and_routes_are_sent(url):
    with client(url) as env:
        env.reset(task="mail", episode_id="mine")
        result = env.step(finish("wrong"))
        assert env.state() == {"episode_id": "mine", "step_count": 1}
    view = result.observation
    assert view.pop("image") and view.pop("instruction") and not result.metadata
    assert view == {"metadata": {}, "messages": [], "tools": [], "truncated": False}
    with httpx.Client(base_url=url, trust_env=False) as http:
        assert "click-button" in http.get("/metadata").json()["description"]
        assert "reply" in http.get("/schema").json()["action"]["properties"]
        for path in ("/state", "/web", "/docs", "/openapi.json", "/list_environments"):
            assert http.get(path).status_code == 404
        for path in ("/reset", "/step", "/mcp", "/pixelgym/tasks"):
            assert http.post(path, json={}).status_code == 404
    with pytest.raises(InvalidStatus):
        connect(f"ws{url[4:]}/mcp", proxy=None)


def test_the_operators_files_are_served_and_their_faults_stay_on_the_server(tmp_path, caplog):
    need_chromium()
    schema = tmp_path / "order.json"
    schema.write_bytes((ROOT / "examples/forms/order.schema.json").read_bytes())
    with Site().running() as site:
        (tmp_path / "tasks.py").write_text(
            "from pixelgym_env.web import WebTask\n"
            "check = lambda page, answer, case: {'right': True}[answer.replace('?', 'secret')]\n"
            f"TASKS = {{'say': WebTask({site.add('<p>Hello</p>')!r}, 'Say it.', check)}}"
        )
        with serving(task=f"{tmp_path / 'tasks.py'},{schema}") as address, client(address) as env:
            assert env.reset(task="tasks.py:say").observation["instruction"] == "Say it."
            assert env.step(finish("right")).reward == 1
            env.reset(task="tasks.py")
            with pytest.raises(RuntimeError, match="the episode broke") as broken:
                env.step(finish("?"))
            assert env.reset(task="order.json").observation["image"]
            schema.unlink()
            with pytest.raises(RuntimeError, match="the episode broke") as missing:
                env.reset(task="order.json")
            sent = f"{broken.value}{missing.value}" + httpx.get(f"{address}/metadata").text
    for privileged in ("secret", str(tmp_path)):
        assert privileged in caplog.text and privileged not in sent


def test_with_no_token_web_pages_and_other_names_are_refused(url):
    for origin in ("http://page.invalid", "http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            bare(url, origin=origin)
    port = int(url.rpartition(":")[2])
    rebound = f"http://page.invalid:{port}"
    with (
        socket.create_connection(("127.0.0.1", port)) as own,
        pytest.raises(InvalidStatus, match="403"),
    ):
        bare(rebound, origin=rebound, sock=own)
    with bare(url, origin=url) as connection:
        assert ask(connection, RESET)["type"] == "observation"


def test_a_token_is_needed_for_all_but_the_health_check():
    with serving(token="key") as address:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            with pytest.raises(ConnectionError, match="401"):
                client(address, headers=headers).connect()
        paths = ("health", "schema", "metadata")
        assert [httpx.get(f"{address}/{path}").status_code for path in paths] == [200, 401, 401]
        with client(address, headers={"Authorization": "Bearer key"}) as env:
            assert env.reset().observation["image"]


def test_a_dropped_session_frees_its_place_and_its_memory():
    with serving(max_sessions=2, salt="dropped") as address:
        with bare(address) as first, bare(address) as second:
            ask(first, RESET)
            ask(second, json.dumps({"type": "reset", "data": {"task": "files", "chat": True}}))
            assert episodes_with("dropped") == 2
            with pytest.raises(RuntimeError, match="2/2 sessions"), client(address) as third:
                third.reset()
            for each in (first, second):
                each.socket.shutdown(socket.SHUT_RDWR)
            eventually(lambda: not episodes_with("dropped"))
        with client(address) as env:
            assert env.reset().observation["image"]


def test_an_idle_session_expires_and_frees_its_memory():
    with serving(idle_seconds=1, salt="idle") as address, bare(address) as connection:
        assert ask(connection, RESET)["type"] == "observation"
        with pytest.raises(ConnectionClosed, match="expired after 1 idle seconds"):
            connection.recv(60)
        eventually(lambda: not episodes_with("idle"))
