"""The office through OSWorld's own controller, with real X input and a window manager."""

from contextlib import ExitStack

import numpy as np
import pytest

import osworld_adapter
from pixelgym_env import BackendError
from pixelgym_env.actions import CHARACTERS, Click, Drag, Point, Typing, Wheel
from pixelgym_env.agents import oracle
from pixelgym_env.backends.web import gestures
from pixelgym_env.conformance.scenes import frame_faults, office_templates
from pixelgym_env.env import PixelEnv
from pixelgym_env.ui.kit.fonts import font
from pixelgym_env.ui.kit.scene import Scene
from pixelgym_env.ui.page import Rect
from support import spread
from system.processes import need, need_chromium
from system.test_office_chromium import DANGEROUS, layer, line
from system.test_osworld import Guest


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    need("xvfb", "Xvfb")
    need("openbox", "openbox")
    need_chromium()
    with ExitStack() as stack:
        yield Guest(tmp_path_factory.mktemp("guest"), stack)


@pytest.fixture(scope="module")
def backend(guest):
    yield (backend := osworld_adapter.backend(guest.options["guest_address"])())
    backend.close()


@pytest.mark.parametrize(("family", "templates"), spread(office_templates().items(), 3))
def test_the_oracles_native_actions_win_and_the_frames_agree(backend, family, templates):
    options = {"task": family, "template": templates[0], "split": "test"}
    (native := PixelEnv(**options)).start(0)
    (env := PixelEnv(backend=lambda: backend, **options)).start(0)
    *actions, last = oracle(native)
    for action in actions:
        env.episode.act(env.action_set.to_input(action, (1024, 768)))
    assert list(frame_faults(env.world.scene, env.episode.frame())) == []
    assert env.step(last)[1] == 1.0


def test_a_scene_that_is_too_long_for_a_command_is_uploaded(guest, backend):
    face = font("mono", 10)
    cells = [line(x, y, f"{x + y}", face) for x in range(0, 990, 30) for y in range(0, 750, 15)]
    backend.present(scene := Scene((1024, 768), (layer("cells", Rect(0, 0, 1024, 768), *cells),)))
    assert (guest.home / ".cache/pixelgym/request").stat().st_size > 128 * 1024
    assert list(frame_faults(scene, backend.frame())) == []


def test_each_click_of_a_triple_click_is_acknowledged_before_the_next(backend, monkeypatch):
    PixelEnv(backend=lambda: backend, task="files").reset(seed=0)
    sent, call = [], backend.window.call
    monkeypatch.setattr(backend.window, "call", lambda *args: sent.append(args[2]) or call(*args))
    backend.touch(Click(Point(500, 300), "left", 3))
    assert sent == [Click(Point(500, 300), "left", 1)] * 3


def test_no_gesture_or_chord_acts_on_the_browser_or_the_window_manager(backend, monkeypatch):
    """The backend raises unless the page reports just the events that a gesture should cause."""
    blank, at = PixelEnv(backend=lambda: backend, task="files").reset(seed=0)[0], Point(500, 300)
    # The classic tests send the editing keys through X.
    others = gestures.SAFE_CHORDS - gestures.EDITING_KEYS - set(CHARACTERS)
    for gesture in [
        *sorted(others),
        *DANGEROUS,
        Typing("Köln 東京 <\n"),
        Wheel(at, 2, -1),
        Drag(at, Point(0, 0)),
        Click(at, "left", 3, ("Ctrl", "Alt", "Shift", "Meta")),
        *(Click(at, button, 2, ("Alt",)) for button in ("right", "middle")),
    ]:
        backend.touch(gesture)
    assert np.array_equal(backend.frame(), blank)

    monkeypatch.setattr(gestures, "SAFE_CHORDS", {"Alt+F4"})
    with pytest.raises(BackendError, match="browser has ended"):
        backend.touch("Alt+F4")
