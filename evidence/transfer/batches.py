"""Turns screens and their elements into training batches. Both arms go through the same code."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pixelgym_env.ui.kit.elements import Element

HEIGHT, WIDTH = 64, 6144
"""A batch is one ribbon of this size, which is joined from strips of different screens."""
LONGEST_NAME, TALLEST_BOX = 40, 48
_FIELDS = ("textbox", "select", "combobox")


class Target(NamedTuple):
    name: str
    box: Sequence[float]
    """x, y, width and height."""
    weight: float = 1
    """How much the target counts, in choosing strips and in the loss."""


def targets(shown: Sequence[Element]) -> list[Target]:
    """Name a screen's controls as `controls.js` names a page's. Plain text is a target too."""
    plain = {each.text for each in shown if each.role == "text"}
    labels = {each.name for each in shown if each.role in _FIELDS} & plain
    found = []
    for role, name, text, box in shown:
        if role in _FIELDS:
            name = name if name in labels else text
        elif text:
            name = name if name and name in text else text
        # An icon's longer name quotes its row, as in "Options of THA-378".
        elif role not in ("button", "menubutton") or len(name.split()) > 2:
            continue
        is_label = role == "text" and text in labels
        if 0 < len(name) <= LONGEST_NAME and box[3] <= TALLEST_BOX and not is_label:
            # Tables are full of figures, and fields beside their labels are few.
            weight = 0.15 if sum(map(str.isalpha, name)) <= sum(map(str.isdigit, name)) else 1
            found.append(Target(name.lower(), box, 3 if name in labels else weight))
    return found


def squeeze(strip: NDArray[Any], gap: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Cut each run of equal columns to `gap` columns, since empty space teaches nothing.

    Also return the new x of each old x, from 0 to the width.
    """
    columns = np.arange(strip.shape[1])
    differs = np.r_[True, (strip[:, 1:] != strip[:, :-1]).any(0)]
    kept = columns - np.maximum.accumulate(columns * differs) < gap
    return strip[:, kept], np.r_[0, kept.cumsum()]


def _toned(pixels: NDArray[np.uint8], rng: np.random.Generator) -> NDArray[np.float32]:
    """Pixels from 0 to 1, with a random gamma, contrast and brightness, and sometimes inverted."""
    tones = np.linspace(0, 1, 256, dtype=np.float32) ** float(np.exp(rng.uniform(-0.6, 0.6)))
    contrast = rng.uniform(0.3, 1)
    tones = tones * contrast + rng.uniform(0, 1 - contrast)
    return np.asarray(1 - tones if rng.random() < 0.3 else tones, np.float32)[pixels]


class Batches:
    def __init__(self, folder: Path, suite: str) -> None:
        self.greys = np.load(folder / f"{suite}.npy", mmap_mode="r")
        screens = json.loads((folder / f"{suite}.json").read_bytes())
        self.targets = [targets([Element(*each) for each in shown]) for shown in screens]
        self._all = [(index, each) for index, found in enumerate(self.targets) for each in found]
        self.names = Counter(each.name for _, each in self._all)
        # Rare names are favoured, or menus such as "File" would fill the batches.
        odds = [each.weight * self.names[each.name] ** -0.75 for _, each in self._all]
        self._odds = np.cumsum(odds)

    def ribbon(self, seed: Sequence[int]) -> tuple[NDArray[np.float32], list[Target]]:
        """Pixels from 0 to 1, and the targets on them."""
        rng = np.random.default_rng(seed)
        strips, found = [self._clutter(rng) for _ in range(4)], []
        left = sum(each.shape[1] for each in strips)
        while left < WIDTH:
            strip, inside = self._strip(rng)
            for name, (x, y, w, h), weight in inside:
                found.append(Target(name, (x + left, y, w, h), weight * self.names[name] ** -0.2))
            strips.append(strip)
            left += strip.shape[1]
        whole = [each for each in found if each.box[0] + each.box[2] <= WIDTH]
        return np.hstack(strips)[:, :WIDTH], whole

    def _clutter(self, rng: np.random.Generator) -> NDArray[np.float32]:
        """Something that no name fits: blotches, or an enlarged piece of a screen, upside down."""
        if rng.random() < 0.5:
            piece = rng.integers(0, 256, rng.integers(2, 40, 2), np.uint8)
        else:
            index, chosen = self._all[rng.integers(len(self._all))]
            height = rng.integers(16, HEIGHT)
            x, y = (int(np.clip(at - 8, 0, len(self.greys[0]) - HEIGHT)) for at in chosen.box[:2])
            piece = self.greys[index, y : y + height, x : x + 2 * height][::-1]
        return _toned(np.asarray(Image.fromarray(piece).resize((2 * HEIGHT, HEIGHT))), rng)

    def _strip(self, rng: np.random.Generator) -> tuple[NDArray[np.float32], list[Target]]:
        """A band across a screen through one target, at a random scale and in random tones."""
        index, chosen = self._all[self._odds.searchsorted(rng.uniform(0, self._odds[-1]))]
        grey = self.greys[index]
        height = round(HEIGHT / np.exp(rng.uniform(-0.22, 0.3)))
        top = chosen.box[1] + chosen.box[3] / 2 - height * rng.uniform(0.3, 0.7)
        top = int(np.clip(top, 0, len(grey) - height))
        strip, new_x = squeeze(np.asarray(grey[top : top + height]), int(rng.integers(12, 56)))
        down = HEIGHT / height
        width = round(strip.shape[1] * down * np.exp(rng.uniform(-0.12, 0.12)))
        new_x = new_x * width / strip.shape[1]
        resampling = Image.Resampling.LANCZOS if rng.random() < 0.7 else Image.Resampling.BILINEAR
        pixels = np.asarray(Image.fromarray(strip).resize((width, HEIGHT), resampling))

        inside = []
        for name, (x, y, w, h), weight in self.targets[index]:
            if 7 <= (y + h / 2 - top) * down <= HEIGHT - 7:
                left, right = (new_x[int(min(max(end, 0), len(new_x) - 1))] for end in (x, x + w))
                box = left, (y - top) * down, right - left, h * down
                inside.append(Target(name, box, weight))
        return _toned(pixels, rng), inside
