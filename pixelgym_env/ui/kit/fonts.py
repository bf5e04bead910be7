"""The kit's fonts and icons, as coverage that `scripts/build_kit_atlas.py` has drawn.

Layout and the native renderer use only these atlases, so neither depends on the host's FreeType.
"""

import difflib
import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np

from pixelgym_env.ui.fonts import Coverage

ASSETS = Path(__file__).parent / "assets"
FACES = ("inter", "open", "roboto", "fira", "serif", "mono")
SIZES = range(10, 19)
LARGE_SIZES = (22, 28)
"""For headings in documents. These have atlases of their own, which only such text loads."""
ICON_SIZES = (12, 14, 16, 20)
LARGE_ICON_SIZES = (32, 48)
"""Only the icons whose names match `LARGE_ICONS` come in these sizes."""
LARGE_ICONS = re.compile(
    "file.*|folder.*|mail.*|inbox|image|search.*|trash.*|sheet|table.*|presentation|calendar.*|"
    "users?|contact|package|shopping-.*|.*kanban|settings|circle-(alert|check|help)|triangle-alert|"
    "info|hard-drive|archive|send|star"
)
ELLIPSIS = "…"
_MOST_WIDTHS = 2000

T = TypeVar("T")


class _ByCharacter(dict[str, T], Generic[T]):
    """A character that the font lacks is drawn as a box, which is under the empty string."""

    def __missing__(self, character: str) -> T:
        return self[""]


class Font:
    """Get one from `font`, which gives the same object for the same arguments."""

    def __init__(self, face: str, size: int, bold: bool, italic: bool) -> None:
        if face not in FACES or size not in (*SIZES, *LARGE_SIZES):
            raise ValueError(
                f"there is no font {face} {size}; use one of {FACES}, in 10 to 18, 22 or 28"
            )
        self.face, self.size, self.bold, self.italic = face, size, bold, italic
        self.file = face + "-bold" * bold
        self.height = line_height(size)
        self.widths: dict[str, int] = {}
        """The widths that `fit` has found. Unlike an `lru_cache`, this gives the garbage collector
        nothing to visit."""

    def __reduce__(self) -> tuple[object, ...]:
        return font, (self.face, self.size, self.bold, self.italic)

    @cached_property
    def columns(self) -> _ByCharacter[bytes]:
        """Each glyph's coverage, column by column, so that joining bytes makes a line."""
        with np.load(atlas_path(self.file, self.size)) as atlas:
            strip, advances = atlas[f"strip{self.size}"], atlas[f"advances{self.size}"]
            characters = [*map(chr, atlas["characters"])]
        box = np.zeros((self.size - 2, self.height), np.uint8)
        box[1:-1, 4:-4], box[2:-2, 5:-5] = 255, 0
        columns, ends = strip.T.tobytes(), [0, *accumulate(advances.tolist())]
        cells = (columns[a * self.height : b * self.height] for a, b in pairwise(ends))
        return _ByCharacter(zip(["", *characters], [box.tobytes(), *cells], strict=True))

    @cached_property
    def _advances(self) -> _ByCharacter[int]:
        return _ByCharacter((c, len(cell) // self.height) for c, cell in self.columns.items())

    @cached_property
    def _ascii_advances(self) -> bytes:
        """Translating bytes is several times as quick as looking up each character."""
        return bytes(self._advances[chr(code)] for code in range(256))

    def _steps(self, text: str) -> Iterable[int]:
        if text.isascii():
            return text.encode().translate(self._ascii_advances)
        return map(self._advances.__getitem__, text)

    def width(self, text: str) -> int:
        return sum(self._steps(text))

    def edges(self, text: str) -> list[int]:
        """Where each character of a line starts, and then where the line ends."""
        return list(accumulate(self._steps(text), initial=0))

    def can_draw(self, text: str) -> bool:
        return self._advances.keys() >= set(text)

    def coverage(self, text: str) -> Coverage:
        cells = b"".join(map(self.columns.__getitem__, text))
        upright = np.frombuffer(cells, np.uint8).reshape(-1, self.height).T
        return _slanted(upright) if self.italic else upright


def atlas_path(file: str, size: int) -> Path:
    return ASSETS / f"{file}{'-large' * (size in LARGE_SIZES)}.npz"


def line_height(size: int) -> int:
    return (4 * size + 5) // 3


def font(face: str, size: int, bold: bool = False, italic: bool = False) -> Font:
    return _font(face, size, bold, italic)


_font = cache(Font)


def fit(face: Font, text: str, room: int) -> tuple[str, int]:
    """One line of the text, cut short with an ellipsis if it is too wide, and that line's width."""
    if (width := face.widths.get(text)) is not None and width <= room:
        return text, width
    text = text[: max(room, 0) + 1].replace("\n", " ")
    if (width := face.width(text)) <= room:
        if len(face.widths) > _MOST_WIDTHS:
            face.widths.clear()
        face.widths[text] = width
        return text, width
    edges, dots = face.edges(text), face.width(ELLIPSIS)
    kept = text[: max(bisect_right(edges, room - dots) - 1, 0)].rstrip()
    return (kept + ELLIPSIS, edges[len(kept)] + dots) if dots <= room else ("", 0)


def wrap(face: Font, text: str, room: int) -> list[tuple[int, int]]:
    """The start and end of each line of a text, broken at spaces where that is possible."""
    if "\n" not in text:
        return [*_wrap_paragraph(face, text, room)]
    lines: list[tuple[int, int]] = []
    start = 0
    for paragraph in text.split("\n"):
        lines += [(start + a, start + b) for a, b in _wrap_paragraph(face, paragraph, room)]
        start += len(paragraph) + 1
    return lines


@lru_cache(maxsize=1024)
def _wrap_paragraph(face: Font, text: str, room: int) -> tuple[tuple[int, int], ...]:
    if face.width(text) <= room:
        return ((0, len(text)),)
    edges, lines, start = face.edges(text), [], 0
    while edges[-1] - edges[start] > room and start < len(text) - 1:
        end = max(bisect_right(edges, edges[start] + room) - 1, start + 1)
        if (space := text.rfind(" ", start, end + 1)) > start:
            lines.append((start, space))
            start = space + 1
        else:
            lines.append((start, end))
            start = end
    return (*lines, (start, len(text)))


def _slanted(upright: Coverage) -> Coverage:
    """Each row moves by a fifth of a pixel more than the row below it, as in a browser."""
    height, width = upright.shape
    padded = np.zeros((height, width + 8), np.uint16)
    padded[:, 4:-4] = upright
    whole, part = np.divmod(np.arange(height)[:, None] - height // 2 + 20, 5)
    columns = np.arange(width) + whole
    left, right = (np.take_along_axis(padded, columns + step, 1) for step in (0, 1))
    return np.asarray((left * (5 - part) + right * part) // 5, np.uint8)


@cache
def icon_codes() -> dict[str, int]:
    """The code point of each icon in `icons.woff2`, by its name in the Lucide set."""
    return dict(json.loads((ASSETS / "icons.json").read_text("utf-8")))


def icon_code(name: str) -> int:
    """Raises a `ValueError` that suggests close names, if there is no such icon."""
    if name not in (codes := icon_codes()):
        close = " or ".join(difflib.get_close_matches(name, codes))
        remedy = f"try {close}" if close else "use the name of a Lucide icon, such as laptop"
        raise ValueError(f"there is no icon {name!r}; {remedy}")
    return codes[name]


def icon_names(size: int) -> list[str]:
    return [name for name in icon_codes() if size in ICON_SIZES or LARGE_ICONS.fullmatch(name)]


def icon_coverage(name: str, size: int) -> Coverage:
    try:
        return _icons(size)[name]
    except KeyError:
        icon_code(name)
        sizes = ICON_SIZES + LARGE_ICON_SIZES * bool(LARGE_ICONS.fullmatch(name))
        raise ValueError(f"there is no icon {name!r} of size {size}; sizes are {sizes}") from None


@cache
def _icons(size: int) -> dict[str, Coverage]:
    with np.load(ASSETS / "icons.npz") as atlas:
        return dict(zip(icon_names(size), atlas[f"icons{size}"], strict=True))
