"""Draw the atlases of the kit's fonts and icons, where they are missing.

Coverage is rounded to 16 levels, which halves the files and cannot be seen.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from build_atlas import FALLBACK_LETTERS, LATIN_1, drawn_by, load
from PIL import Image, ImageDraw, ImageFont

from pixelgym_env.ui.fonts import Coverage
from pixelgym_env.ui.kit import fonts

_SCALE = 8
_EM = 128
"""The size at which glyphs are drawn before they are reduced."""
_DARKER = [round(255 * (level / 255) ** 0.85) for level in range(256)]


def _rounded(image: Image.Image) -> Coverage:
    return ((np.asarray(image).astype(np.uint16) + 8) // 17 * 17).astype(np.uint8)


def _cells(face: ImageFont.FreeTypeFont, character: str, sizes: Sequence[int]) -> list[Coverage]:
    """A glyph in each size. It is stretched to fill a whole number of pixels, which spaces letters
    evenly, and so that the top of a small letter lies on a row of pixels, which keeps it sharp."""
    image = Image.new("L", (3 * _EM, 3 * _EM))
    ImageDraw.Draw(image).text((_EM, 2 * _EM), character, 255, face, anchor="ls")
    (ascent, descent), x_height = face.getmetrics(), -face.getbbox("x", anchor="ls")[1]
    left, _, right, _ = face.getbbox(character, anchor="ls")
    left, right, cells = min(left, 0), max(right, face.getlength(character)), []
    if face.getlength("i") == face.getlength("M"):
        left, right = 0, face.getlength("M")
    for size in sizes:
        height, scale = fonts.line_height(size), size / _EM
        baseline = round((height + (ascent - descent) * scale) / 2)
        row = x_height / round(x_height * scale + 0.15)
        width = max(round((right - left) * scale + 0.3 * character.isspace()), 1)
        box = _EM + left, 2 * _EM - baseline * row, _EM + right, 2 * _EM + (height - baseline) * row
        cells.append(
            _rounded(image.resize((width, height), Image.Resampling.BOX, box).point(_DARKER))
        )
    return cells


def build_font(name: str, sizes: Sequence[int]) -> None:
    own = fonts.ASSETS / f"{name}.woff2"
    codes = [*range(32, 127), *LATIN_1, *FALLBACK_LETTERS]
    sources = {" ": own} | drawn_by([own, fonts.ASSETS / "open.woff2"], codes)
    arrays: dict[str, Any] = {"characters": np.array([*map(ord, sources)], np.uint32)}
    faces = {source: load(source, _EM) for source in set(sources.values())}
    drawn = [_cells(faces[source], each, sizes) for each, source in sources.items()]
    for size, cells in zip(sizes, zip(*drawn, strict=True), strict=True):
        arrays[f"strip{size}"] = np.concatenate(cells, axis=1)
        arrays[f"advances{size}"] = np.array([cell.shape[1] for cell in cells], np.uint8)
    np.savez_compressed(fonts.atlas_path(name, sizes[0]), **arrays)


def build_icons() -> None:
    arrays: dict[str, Any] = {}
    for size in fonts.ICON_SIZES + fonts.LARGE_ICON_SIZES:
        face, drawn = load(fonts.ASSETS / "icons.woff2", size * _SCALE), []
        for name in fonts.icon_names(size):
            image = Image.new("L", (size * _SCALE,) * 2)
            glyph = chr(fonts.icon_codes()[name])
            ImageDraw.Draw(image).text((0, size * _SCALE), glyph, 255, face, anchor="ls")
            drawn.append(_rounded(image.reduce(_SCALE)))
        arrays[f"icons{size}"] = np.stack(drawn)
    np.savez_compressed(fonts.ASSETS / "icons.npz", **arrays)


if __name__ == "__main__":
    for file in (face + weight for face in fonts.FACES for weight in ("", "-bold")):
        for group in (fonts.SIZES, fonts.LARGE_SIZES):
            if not fonts.atlas_path(file, group[0]).exists():
                build_font(file, group)
    if not (fonts.ASSETS / "icons.npz").exists():
        build_icons()
