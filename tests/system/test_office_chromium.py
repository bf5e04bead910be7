"""The office in Chromium: what it draws and meets, its guards, and the agreement check's faults."""

import numpy as np
import pytest

from pixelgym_env import BackendError, chord, click, hover, type_text
from pixelgym_env.actions import CHARACTERS, Click, Drag, Hover, Point, Typing, Wheel
from pixelgym_env.agents import oracle
from pixelgym_env.backends import chromium
from pixelgym_env.backends.web.gestures import SAFE_CHORDS
from pixelgym_env.conformance import check_scenes
from pixelgym_env.conformance.scenes import frame_faults, office_templates, scenes_agree
from pixelgym_env.env import PixelEnv
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.ui.kit import fonts, pictures, polygons
from pixelgym_env.ui.kit.scene import Box, Glyph, Image, Layer, Scene, Target, Tint, Words
from pixelgym_env.ui.page import Rect
from support import spread
from system.processes import need_chromium

TEMPLATES = office_templates()
WANDERED = spread(TEMPLATES, 3)
"""These families get random gestures."""
PLAYED = spread([each for each in TEMPLATES if each not in WANDERED], 4)
"""In each of these families, the oracle plays one task."""
SMALL = {"viewport": (800, 600)}
FILES = {"task": "files", **SMALL}
SCREEN = Rect(0, 0, 800, 600)
DANGEROUS = (
    *("Ctrl+N", "Ctrl+W", "Ctrl+T", "Ctrl+Q", "Ctrl+Shift+I", "Ctrl+Shift+N", "Ctrl+Tab", "Ctrl+L"),
    *("Ctrl+PageDown", "Alt+F4", "Alt+Tab", "Alt+ArrowLeft", "Alt+F", "Ctrl+Alt+T", "Meta", "Alt"),
    *("Meta+D", "F1", "F5", "F11", "F12", "Shift+Escape", "Ctrl++", "CapsLock", "PrintScreen"),
)


@pytest.fixture(scope="module")
def backend():
    """Tests share one window where they can, because opening one takes longer than most tests."""
    need_chromium()
    yield (backend := chromium.chromium_backend())
    backend.close()


@pytest.fixture
def env(backend):
    (env := PixelEnv(backend=lambda: backend, template=TEMPLATES["files"][0], **FILES)).start(0)
    return env


def in_page(backend, script):
    return chromium.shared.run(backend.window.page.evaluate(script), 20)


def mark(x, y, w, h, shape, cut=0):
    return x + cut, y + cut, x + w - cut, y + h - cut, x, y, shape


def line(x, y, text, font, cut=0):
    return mark(x, y, font.width(text), font.height, Words(text, font, 0x202124), cut)


def layer(name, rect, *marks, targets=()):
    return Layer(name, rect, rect, (mark(*rect, Box(*rect[2:], 0xFFFFFF)), *marks), targets)


def specimen():
    """Every face, and every kind of shape both whole and clipped."""
    marks = []
    for row, face in enumerate(fonts.FACES * 3):
        font = fonts.font(face, 10 + row // 2, bold=row // 6 == 1, italic=row >= 12)
        marks.append(line(4, 26 * row, "jiffy  Köln Ωμέγα Київ 東京🙂e\u0301 שלום 1.5…", font))
        marks.append(line(420, 26 * row, "Cut off", font, cut=5))
    shapes = [Box(60, 40, 0x3366CC, 0x102030, 8), Box(60, 40, None, 0xCC0000, 4)]
    shapes += [Box(60, 40, 0x22AA66, None, 20), Box(60, 40, None, 0), Tint(0x3366CC, 90)]
    shapes += [Image(kind, 1, 60, 40) for kind in pictures.KINDS]
    ring = [polygons.oval(0, 0, 60, 40), polygons.oval(12, 12, 36, 16)[::-1]]
    shapes += [polygons.placed(ring, 0xAA2288)[2]]
    for cut in (0, 3):
        marks += [mark(560 + 30 * cut, 50 * n, 60, 40, each, cut) for n, each in enumerate(shapes)]
        for n, size in enumerate(fonts.ICON_SIZES + fonts.LARGE_ICON_SIZES):
            marks.append(mark(60 * n, 480 + 18 * cut, size, size, Glyph("mail", size, 0), cut))
    live = mark(0, 30, 700, 40, Tint(0, 64)), mark(760, 9, 1, 14, Box(1, 14, None, 0))
    return Scene((800, 600), (layer("specimen", SCREEN, *marks),), live)


def test_every_shape_is_drawn_as_it_is_natively_but_by_the_browser(backend):
    backend.present(scene := specimen())
    assert list(frame_faults(scene, backend.frame())) == []
    words = [each[6].text for each in scene.layers[0].marks if isinstance(each[6], Words)]
    texts = (
        "[...document.querySelectorAll('svg:not(.icon, .shape)')].map((each) => each.textContent)"
    )
    assert in_page(backend, texts) == words
    assert in_page(backend, "[...document.images].map((each) => each.width)") == [60] * 6


def test_targets_have_roles_and_names_and_markup_stays_text(backend):
    name = '<img src=x onerror="alert(1)">'
    under = Target(Rect(10, 10, 300, 30), "toggle", name)
    back = layer("back", SCREEN, line(10, 10, name, fonts.font("inter", 13)), targets=(under,))
    overhanging = Target(Rect(190, 20, 30, 9), "button", "Over")
    front = layer("front", Rect(200, 0, 50, 50), targets=(overhanging,))
    backend.present(Scene((800, 600), (back, front)))
    page = backend.window.page
    assert chromium.shared.run(page.get_by_role("switch", name=name).count(), 20) == 1
    assert in_page(backend, "[document.images.length, document.body.innerText.trim()]") == [0, name]
    met = [backend.touch(Hover(Point(x, 22)))[0] for x in (9, 10, 199, 200, 220, 250, 310)]
    assert met == [None, under, under, overhanging, None, under, None]
    in_page(backend, "document.querySelector('[role=switch]').remove()")
    assert backend.touch(Point(10, 22)) == (None,)


def test_only_changed_layers_are_sent_and_the_pixels_do_not_depend_on_it(backend, monkeypatch):
    font = fonts.font("open", 14)
    a, b, c = (
        layer(name, Rect(40 * n, 0, 90, 40), line(40 * n, 9, name * 9, font))
        for n, name in enumerate("abc")
    )
    back, sent = layer("back", SCREEN), []
    backend.present(Scene((800, 600), (back, b, a)))
    first, call = backend.frame(), backend.window.call
    monkeypatch.setattr(backend.window, "call", lambda *a: sent.append(a[1]["layers"]) or call(*a))
    for layers in [(back, a, c, b), (back, c, b._replace(marks=b.marks[:1])), (back, b, a)]:
        backend.present(scene := Scene((800, 600), layers))
        assert list(frame_faults(scene, backend.frame())) == []
    backend.present(scene)
    kept = [[each if isinstance(each, int) else None for each in layers] for layers in sent]
    assert kept == [[0, 2, None, 1], [0, 2, None], [0, None, None]]
    assert np.array_equal(backend.frame(), first)


def listen(backend, *types):
    in_page(
        backend,
        f"""window.heard = []; for (const type of {list(types)}) addEventListener(type, (e) =>
        heard.push([type, e.key ?? e.detail, e.altKey || e.metaKey]), true)""",
    )


def test_every_gesture_arrives_as_real_events(env, backend):
    """The backend raises unless the page reports just the events that a gesture should cause."""
    corner, blank = Point(799, 599), backend.frame()
    for gesture in [
        *sorted(SAFE_CHORDS - set(CHARACTERS)),
        Typing(CHARACTERS + "Köln 東京\n\t"),
        Wheel(corner, 3, -2),
        Drag(corner, Point(0, 0)),
        *(Click(corner, button, 2, ("Ctrl", "Shift")) for button in ("left", "right", "middle")),
    ]:
        backend.touch(gesture)
    assert np.array_equal(backend.frame(), blank)
    listen(backend, "mousedown")
    env.step(click(400, 300, count=3, modifiers=["Alt", "Meta"]))
    assert in_page(backend, "heard") == [["mousedown", count, False] for count in (1, 2, 3)]


def test_dangerous_chords_are_held_back_and_the_host_still_applies_them(env, backend):
    (native := PixelEnv(template=env.settings.template, **FILES)).start(0)
    listen(backend, "keydown")
    changing = []
    for name in DANGEROUS:
        before = env.world.scene
        for each in (env, native):
            each.episode.act(each.action_set.to_input(chord(name), (800, 600)))
        assert env.world.scene == native.world.scene
        changing += [name] * (env.world.scene != before)
    assert {"Ctrl+W", "Meta"} <= {*changing}
    env.step(type_text("a"))
    assert in_page(backend, "heard") == [["keydown", "a", False]]


def test_a_stray_input_breaks_the_episode_and_a_reset_recovers(env, backend):
    first = env.reset(seed=0)[0]
    in_page(backend, "dispatchEvent(new KeyboardEvent('keydown', {key: 'x'}))")
    env.step(hover(5, 5))
    chromium.shared.run(backend.window.page.keyboard.press("x"), 20)
    with pytest.raises(BackendError, match="the page saw 1 inputs, not 0"):
        env.step(chord("Ctrl+W"))
    assert np.array_equal(env.reset(seed=0)[0], first)


def targets_moved(scene):
    def moved(layer):
        targets = (each._replace(box=each.box._replace(x=each.box.x + 1)) for each in layer.targets)
        return layer._replace(targets=tuple(targets))

    return scene._replace(layers=tuple(map(moved, scene.layers)))


def with_last_text(change):
    """Change the last text of the top layer."""

    def plant(scene):
        top = scene.layers[-1]
        at = max(n for n, each in enumerate(top.marks) if isinstance(each[6], Words))
        marks = (*top.marks[:at], *change(*top.marks[at]), *top.marks[at + 1 :])
        return scene._replace(layers=(*scene.layers[:-1], top._replace(marks=marks)))

    return plant


def reworded(**fields):
    return with_last_text(lambda *mark: [(*mark[:6], mark[6]._replace(**fields))])


FAULTS = {
    "a shifted target": (targets_moved, "met"),
    "a missing layer": (lambda s: s._replace(layers=s.layers[:-1]), "another colour"),
    "the wrong order": (lambda s: s._replace(layers=s.layers[::-1]), "another colour"),
    "no live marks": (lambda s: s._replace(live=()), "another colour"),
    "dropped text": (with_last_text(lambda *_: []), "lacks ink"),
    "shifted text": (with_last_text(lambda *m: [(*m[:5], m[5] + 3, m[6])]), "ink"),
    "other words": (reworded(text="mwmwmwmw"), "ink"),
    "red text": (reworded(color=0xFF0000), "ink|colour or weight"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_agreement_check_catches_a_planted_fault(backend, monkeypatch, fault):
    (plant, message), present = FAULTS[fault], backend.present
    monkeypatch.setattr(backend, "present", lambda scene: present(plant(scene)))
    env = PixelEnv(backend=lambda: backend, template=TEMPLATES["files"][0], difficulty=3, **FILES)
    with pytest.raises(AssertionError, match=message):
        scenes_agree(env, seed=1)


@pytest.mark.parametrize("family", PLAYED)
def test_the_oracles_native_actions_win(backend, family):
    options = {"task": family, "split": "test", **SMALL}
    (native := PixelEnv(**options)).start(0)
    episode = PixelEnv(backend=lambda: backend, **options).start(0)
    *inputs, last = (native.action_set.to_input(each, (800, 600)) for each in oracle(native))
    for user_input in inputs:
        episode.act(user_input)
    assert list(frame_faults(episode.world.scene, episode.frame())) == []
    episode.act(last)
    assert episode.reward == 1.0


def test_random_clicks_and_keys_agree_with_the_basic_actions(backend):
    env = PixelEnv(backend=lambda: backend, actions="basic", instruction="banner", **FILES)
    assert scenes_agree(env, seed=0, frame_every=10).steps >= 12


def test_random_gestures_agree(backend, monkeypatch):
    monkeypatch.setitem(FAMILIES.suites, "office", WANDERED)
    covered = check_scenes("chromium", sequences=1, **SMALL)
    assert [each.template.partition("/")[0] for each in covered] == WANDERED


def test_one_backend_shows_pages_and_the_largest_scenes_each_in_their_own_document(backend):
    classic = PixelEnv(backend=lambda: backend)
    first = classic.reset(seed=0)[0]
    assert "kit-" not in in_page(backend, "[...document.fonts].map((each) => each.family).join()")
    office = PixelEnv(backend=lambda: backend, task="files", viewport=(2560, 1440))
    office.reset(seed=0)
    frame = office.step(click(2559, 1439))[0]
    assert list(frame_faults(office.world.scene, frame)) == []
    assert np.array_equal(classic.reset(seed=0)[0], first)
