"""What a backend must do for the office: meet the host's targets, and draw the native picture.

Two backends smooth text and curves differently, so frames are not compared bit for bit. Each text
and icon must have its ink in the same places, and every other pixel must have the same colour.
"""

import random
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from pixelgym_env.actions import KEYS, Drag, Input, Point
from pixelgym_env.backends import Backend, BackendError, Frame
from pixelgym_env.backends.native import NativeBackend
from pixelgym_env.conformance.office import random_input
from pixelgym_env.conformance.rules import require
from pixelgym_env.env import PixelEnv
from pixelgym_env.episode import Episode
from pixelgym_env.planning.office.oracle import winning_plan
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.family import OfficeFamily
from pixelgym_env.ui.kit import polygons
from pixelgym_env.ui.kit.scene import Box, Glyph, Image, Mark, Polygon, Scene, Tint, Words, box_of
from pixelgym_env.worlds.office import OfficeWorld

Mask = NDArray[np.bool_]

_FLAT, _CURVED = -1, -2
_TINT_ERROR = 2
"""How far apart two backends may round a colour, for each tint over it."""
_FAINTEST_INK = 24
_STRAY_INK = 0.04
"""The share of a mark's strong ink that may have no ink within a pixel in the other frame."""
_INK_ERROR = 0.4
"""How far a mark's total ink may differ in amount and colour, as a share of the larger."""


def frame_faults(scene: Scene, frame: Frame) -> Iterator[str]:
    """The ways in which a backend's frame of a scene differs from the native backend's."""
    marks = [*(mark for layer in scene.layers for mark in layer.marks), *scene.live]
    native, (owners, slack) = _painted(scene), _pixel_map(scene, marks)
    if frame.shape != native.shape:
        yield f"the frame's shape is {frame.shape}, not {native.shape}"
        return
    channels = np.maximum(frame, native) - np.minimum(frame, native)
    apart = np.maximum(np.maximum(channels[..., 0], channels[..., 1]), channels[..., 2])
    wrong = (owners == _FLAT) & (apart > slack)
    # A browser's last pixel carries its stamp.
    wrong[-1, -1] = False
    if wrong.any():
        y, x = divmod(int(wrong.argmax()), scene.viewport[0])
        found, wanted = (each[y, x].tobytes().hex() for each in (frame, native))
        yield f"{wrong.sum()} pixels have another colour; ({x}, {y}) is #{found}, not #{wanted}"
    bare = _painted(_without_ink(scene))
    for index, mark in enumerate(marks):
        area = np.s_[mark[1] : mark[3], mark[0] : mark[2]]
        if isinstance(shape := mark[6], Words | Glyph) and (shows := owners[area] == index).any():
            inks = (each[area].astype(np.int16) - bare[area] for each in (native, frame))
            if fault := _ink_fault(shows, *inks):
                yield f"{shape[0]!r:.60} at {tuple(box_of(mark))} {fault}"


def _painted(scene: Scene) -> Frame:
    (backend := NativeBackend()).present(scene)
    return backend.frame(borrow=True)


def _without_ink(scene: Scene) -> Scene:
    def rest(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
        return tuple(mark for mark in marks if not isinstance(mark[6], Words | Glyph))

    layers = tuple(layer._replace(marks=rest(layer.marks)) for layer in scene.layers)
    return Scene(scene.viewport, layers, rest(scene.live))


def _pixel_map(scene: Scene, marks: list[Mark]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
    """For each pixel: the index of the text or icon whose box shows there, or else `_FLAT` or
    `_CURVED`; and how far its colour may be from the native one."""
    owners = np.full(scene.viewport[::-1], _FLAT, np.int32)
    slack = np.zeros(owners.shape, np.uint8)
    for index, (left, top, right, bottom, x, y, shape) in enumerate(marks):
        area = np.s_[top:bottom, left:right]
        if isinstance(shape, Words | Glyph):
            owners[area] = index
        elif isinstance(shape, Tint):
            slack[area] += _TINT_ERROR
        elif isinstance(shape, Polygon):
            cover = np.pad(polygons.coverage(shape), 1)
            part = np.s_[top - y + 1 : bottom - y + 1, left - x + 1 : right - x + 1]
            inside, near = ~_widened(cover < 255)[part], _widened(cover > 0)[part]
            owners[area][near] = _CURVED
            owners[area][inside], slack[area][inside] = _FLAT, 0
        elif isinstance(shape, Image) or (shape.fill is not None and not shape.radius):
            owners[area], slack[area] = _FLAT, 0
        elif shape.radius:
            part = np.s_[top - y : bottom - y, left - x : right - x]
            inside, curved = (each[part] for each in _rounded(shape))
            if shape.fill is not None:
                owners[area][inside], slack[area][inside] = _FLAT, 0
            owners[area][curved] = _CURVED
    return owners, slack


def _rounded(box: Box) -> tuple[Mask, Mask]:
    """The pixels that a rounded box wholly covers, and those near the curves of its corners."""
    inside, curved = np.ones((box.h, box.w), bool), np.zeros((box.h, box.w), bool)
    for mask, corner in zip((inside, curved), _corner(box.radius), strict=True):
        for turned in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
            turned[: box.radius, : box.radius] = corner
    return inside, curved


@cache
def _corner(radius: int) -> tuple[Mask, Mask]:
    away = radius - 0.5 - np.arange(radius)
    beyond = np.hypot(away[:, None], away) - radius
    return beyond <= -2, (beyond > -2) & (beyond < 1.5)


def _ink_fault(shows: Mask, wanted: NDArray[np.int16], found: NDArray[np.int16]) -> str:
    """Compare what two frames add to the background, in the box of one text or icon."""
    strengths = [np.abs(ink).max(axis=2) * shows for ink in (wanted, found)]
    # Where a mark is cut off, the ink that matches a pixel's may be just out of sight.
    inner = ~_widened(np.pad(~shows, 1, constant_values=True))[1:-1, 1:-1]
    if (darkest := max(int(each.max()) for each in strengths)) < _FAINTEST_INK:
        return ""
    for fault, (one, other) in {"lacks ink": strengths, "has stray ink": strengths[::-1]}.items():
        strong = inner & (one > 0.6 * darkest)
        if (strong & ~_widened(other > 0.15 * darkest)).sum() > 2 + _STRAY_INK * strong.sum():
            return fault
    totals = [ink[shows].sum(axis=0) for ink in (wanted, found)]
    uncertain_pixels = 3 + np.count_nonzero(np.maximum(*strengths)[~inner]) / 2
    allowed = _INK_ERROR * np.abs(totals).max() + darkest * uncertain_pixels
    return "has another colour or weight" if np.abs(totals[0] - totals[1]).max() > allowed else ""


def _widened(mask: Mask) -> Mask:
    """The mask, and every pixel that touches it."""
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    wide = tall.copy()
    wide[:, 1:] |= tall[:, :-1]
    wide[:, :-1] |= tall[:, 1:]
    return wide


class Agreement(NamedTuple):
    """What one sequence covered. A sequence that disagrees raises instead."""

    template: str
    steps: int
    frames: int
    changed_records: int
    reward: float


def scenes_agree(env: PixelEnv, seed: int, gestures: int = 12, frame_every: int = 1) -> Agreement:
    """Play one sequence in an office environment and natively, and compare them at each step.

    The sequence follows the oracle to a random point, makes random gestures, and then lets the
    oracle go on if it can still win. Every `frame_every` steps, the frames are compared, and the
    pointer is tried on both sides of a target's edge.
    """
    native = PixelEnv(**env.settings.model_dump(exclude={"backend", "guest_address"}))
    wanted, found = (cast("Episode[OfficeWorld]", each.start(seed)) for each in (native, env))
    rng, task = random.Random(seed), wanted.world.task
    steps = frames = 0
    for steps, gesture in enumerate(_sequence(wanted, rng, gestures), 1):
        where = f"{task.template}, seed {seed}, step {steps}"
        if (steps - 1) % frame_every == 0:
            fault = next(frame_faults(wanted.world.scene, found.frame()), "")
            fault, frames = fault or _edge_fault(found.world, rng), frames + 1
            require(not fault, f"{where}: {fault}")
        wanted.act(gesture)
        try:
            found.act(gesture)
        except BackendError as error:
            raise AssertionError(f"{where}, {gesture!r:.80}: {error}") from error
        require(_state(found) == _state(wanted), f"{where}, {gesture!r:.80}: the states differ")
    changes = wanted.world.desktop.store.changes_since(task.store)
    return Agreement(task.template, steps, frames, len(changes), found.reward)


def _sequence(native: Episode[OfficeWorld], rng: random.Random, gestures: int) -> Iterator[Input]:
    """The caller plays each input in `native` before it asks for the next."""
    plan = winning_plan(native)
    yield from plan[: rng.randrange(len(plan))]
    for _ in range(gestures):
        while not _is_playable(gesture := random_input(native.world.desktop, rng), native.world):
            pass
        if not native.outcome:
            yield gesture
    try:
        rest = [] if native.outcome else winning_plan(native)
    except ValueError:
        # The random gestures have done something that cannot be undone.
        rest = []
    yield from rest


def _is_playable(gesture: Input, world: OfficeWorld) -> bool:
    return world.actions == "desktop" or isinstance(gesture, Point) or gesture in KEYS


def _edge_fault(world: OfficeWorld, rng: random.Random) -> str:
    """Drag from a corner of a random target to the pixel beyond it. The host is not told."""
    scene, (width, height) = world.scene, world.viewport
    x, y, w, h = rng.choice([each.box for layer in scene.layers for each in layer.targets])
    (x, dx), (y, dy) = (rng.choice([(a, -1), (a + size - 1, 1)]) for a, size in ((x, w), (y, h)))
    points = Point(x, y), Point(min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1))
    found, wanted = world.backend.touch(Drag(*points)), tuple(map(scene.target_at, points))
    return "" if found == wanted else f"the pointer at {points} met {found}, not {wanted}"


def _state(episode: Episode[OfficeWorld]) -> tuple[object, ...]:
    world = episode.world
    changes = world.desktop.store.changes_since(world.task.store)
    return world.scene, changes, episode.reward, episode.outcome


def office_templates() -> dict[str, list[str]]:
    """The names of each office family's templates, all of which occur in the test split."""
    families = (cast(OfficeFamily, FAMILIES[name]) for name in FAMILIES.suites["office"])
    return {family.name: list(family.templates) for family in families}


def check_scenes(
    backend: str | Callable[[], Backend], sequences: int = 3, **options: Any
) -> list[Agreement]:
    """Check a backend's `present` and `touch`. The backend is given as for `gymnasium.make`.

    `sequences` random sequences in each office family are compared with the native backend.
    Targets, stores and rewards are compared at every step, and frames at every third.
    `options`, such as `viewport` or `actions`, go to the environment. Returns what each sequence
    covered, and raises `AssertionError` at the first disagreement.
    """
    defaults: dict[str, Any] = {"split": "test", "difficulty": 2}
    covered = []
    for family in FAMILIES.suites["office"]:
        with PixelEnv(backend=backend, task=family, **defaults | options) as env:
            covered += [scenes_agree(env, seed, frame_every=3) for seed in range(sequences)]
    return covered
