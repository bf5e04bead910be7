"""The JSON in which a scene is sent to the browser, and the target that the browser answers with.

`marks.js` reads a mark as a list: the part that shows, the shape's offset from that part, the kind
of shape, and the shape's own fields.
"""

import base64
import io
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, pairwise
from typing import Any

import numpy as np
import PIL.Image

from pixelgym_env.ui.kit import pictures
from pixelgym_env.ui.kit.fonts import Font, icon_code
from pixelgym_env.ui.kit.scene import (
    SUBPIXELS,
    Box,
    Glyph,
    Image,
    Layer,
    Mark,
    Polygon,
    Scene,
    Target,
    Tint,
    Words,
)
from pixelgym_env.ui.page import Rect


def scene_json(scene: Scene, shown: Sequence[Layer]) -> dict[str, Any]:
    """A layer that the browser already shows is sent as its index in `shown`."""
    kept = {layer.name: index for index, layer in enumerate(shown)}
    layers: list[object] = []
    for layer in scene.layers:
        index = kept.pop(layer.name, None)
        layers.append(index if index is not None and shown[index] == layer else _layer(layer))
    return {"layers": layers, "live": [*map(_mark, scene.live)]}


def target_from(found: Mapping[str, Any] | None) -> Target | None:
    return None if found is None else Target(Rect(*found["box"]), found["role"], found["name"])


def _layer(layer: Layer) -> dict[str, Any]:
    return {"rect": layer.rect, "marks": [*map(_mark, layer.marks)], "targets": layer.targets}


def _mark(mark: Mark) -> tuple[object, ...]:
    left, top, right, bottom, x, y, shape = mark
    place = (left, top, right - left, bottom - top), x - left, y - top
    match shape:
        case Box():
            return *place, "box", *shape
        case Words(text, font, color):
            advances = [end - start for start, end in pairwise(font.edges(text))]
            lacking = [] if font.can_draw(text) else _lacking(font, text)
            return *place, "words", text, advances, lacking, _font(font), color
        case Glyph(icon, size, color):
            return *place, "glyph", chr(icon_code(icon)), size, color
        case Tint():
            return *place, "tint", *shape
        case Image():
            return *place, "image", _png(shape)
        case Polygon(color=color):
            return *place, "polygon", _path(shape), color


def _path(shape: Polygon) -> str:
    points = (f"{x / SUBPIXELS} {y / SUBPIXELS}" for x, y in zip(shape.xs, shape.ys, strict=True))
    return "".join(f"M{' '.join(islice(points, count))}z" for count in shape.corners)


def _lacking(font: Font, text: str) -> list[int]:
    return [index for index, character in enumerate(text) if not font.can_draw(character)]


@cache
def _font(font: Font) -> tuple[str, int, int, int, bool]:
    """The file, the size, the height, the baseline and whether the font is slanted."""
    baseline = int(np.flatnonzero(font.coverage("H").max(axis=1) > 127)[-1]) + 1
    return font.file, font.size, font.height, baseline, font.italic


@lru_cache(maxsize=256)
def _png(image: Image) -> str:
    PIL.Image.fromarray(pictures.draw(image)).save(file := io.BytesIO(), "PNG")
    return base64.b64encode(file.getvalue()).decode()
