"""A saved episode as an animated GIF, redrawn from its actions."""

import io
import textwrap
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw, ImageSequence

from pixelgym_env.backends.native import sprites
from pixelgym_env.env import PixelEnv
from pixelgym_env.outputs import Kind
from pixelgym_env.record import EpisodeRecord
from pixelgym_env.reports.marks import Marks, Zoom, marks, words
from pixelgym_env.settings import on_native
from pixelgym_env.ui.fonts import Font

_RING = (235, 60, 40)
_FONT, _INK, _PAPER, _MARGIN = Font("jetbrains-regular", 15, any_text=True), 0xFFFFFF, 0x202020, 8
_TASK_INK = 0xB4BCC6
_FIRST_MS, _CLICK_MS, _KEY_MS, _LAST_MS = 1000, 450, 50, 2500
_COMMENT = b"A PixelGym replay"


def _is_a_replay(path: Path) -> bool:
    """Whether PixelGym wrote this GIF.

    PixelGym 0.1.0 wrote no comment, so its GIFs are recognised by the ring's colour and the timing.
    """
    try:
        with Image.open(path, formats=["GIF"]) as gif:
            if gif.info.get("comment") == _COMMENT:
                return True
            colours = gif.getpalette() or []
            if _RING not in zip(colours[::3], colours[1::3], colours[2::3], strict=True):
                return False
            times = [frame.info.get("duration", 0) for frame in ImageSequence.Iterator(gif)]
    except (OSError, ValueError, Image.DecompressionBombError):
        return False
    # Pillow joins frames that are alike, and adds up their times.
    return times[0] >= _FIRST_MS and times[-1] >= _LAST_MS and not any(t % _KEY_MS for t in times)


REPLAY = Kind("a PixelGym replay", _is_a_replay)


def save_gif(record: EpisodeRecord, path: Path, flag: str = "--gif") -> None:
    """Save a frame for each step, with each gesture marked on the frame that it was aimed at.

    A caption gives an instruction that is not on the screen, and names each desktop action.
    """
    env = PixelEnv.from_stored(on_native(record.options))
    frame, is_desktop = env.reset(seed=record.seed)[0], env.settings.actions == "desktop"
    task = f"Task: {env.world.task.instruction}" if env.settings.instruction == "text" else ""

    def picture(caption: str, shapes: Marks | None = None) -> Image.Image:
        screen = _marked(Image.fromarray(frame), shapes or Marks())
        return _captioned(screen, task, caption if is_desktop else None)

    pictures, times = [picture("")], [_FIRST_MS]
    ends = zip(accumulate(turn.steps for turn in record.turns), record.turns, strict=True)
    zooms = {step: Zoom(*turn.zoom) for step, turn in ends if turn.zoom}
    for step, action in enumerate(record.actions, 1):
        user_input = env.action_set.to_input(action, env.world.viewport)
        # A zoom by itself is played as a wait.
        shown = zooms.get(step) if user_input is None else user_input
        caption, shapes = words(shown), marks(shown, env.world.viewport)
        if any(shapes):
            pictures.append(picture(caption, shapes))
            times.append(_CLICK_MS)
        frame = env.step(action)[0]
        pictures.append(picture(caption))
        # A caption needs time to be read, unless the marks have already given it that time.
        times.append(_CLICK_MS if is_desktop and not any(shapes) else _KEY_MS)
    times[-1] = _LAST_MS

    # All frames share one palette, so that only changes are stored and colours do not flicker.
    sample = pictures[-1].copy()
    ImageDraw.Draw(sample).rectangle((0, 0, 40, 40), _RING)
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures)
    frames = {"save_all": True, "append_images": rest, "duration": times, "loop": 0}
    first.save(drawn := io.BytesIO(), "GIF", **frames, optimize=False, comment=_COMMENT)
    with REPLAY.write(path, flag) as file:
        file.write(drawn.getvalue())


def _marked(picture: Image.Image, shapes: Marks) -> Image.Image:
    draw = ImageDraw.Draw(picture)
    for x, y, radius in shapes.rings:
        draw.circle((x, y), radius, None, _RING, 3)
    for line in shapes.lines:
        draw.line(line, _RING, 3)
    return picture


def _captioned(screen: Image.Image, task: str, action: str | None) -> Image.Image:
    """The screen, with any task and then one line for any action under it."""
    width, height = screen.size
    room = width - 2 * _MARGIN
    lines = [(line, _TASK_INK) for line in textwrap.wrap(task, room // _FONT.width(" "))]
    lines += [] if action is None else [(action, _INK)]
    below = len(lines) * _FONT.height + 2 * _MARGIN if lines else 0
    picture = Image.new("RGB", (width, height + below), f"#{_PAPER:06x}")
    picture.paste(screen)
    for number, (line, ink) in enumerate(lines):
        drawn = sprites.line(_FONT.fit(line or " ", room), _FONT, ink, _PAPER)
        picture.paste(Image.fromarray(drawn), (_MARGIN, height + _MARGIN + number * _FONT.height))
    return picture
