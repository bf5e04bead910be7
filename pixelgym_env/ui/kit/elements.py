"""What a scene shows, as a list of elements."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pixelgym_env.ui.kit.controls import CONTAINERS
from pixelgym_env.ui.kit.scene import Box, Image, Layer, Mark, Scene, Words, box_of


class Element(NamedTuple):
    role: str
    """Such as `button`, `textbox` or `row`. Plain text is `text`, and a picture is `image`."""
    name: str
    text: str
    """What is drawn. Each word on the screen is in one element."""
    box: tuple[int, int, int, int]
    """x, y, width and height."""


def elements_of(scene: Scene) -> list[Element]:
    """An element is listed if its middle is not hidden. What a dialog dims is not hidden."""
    found: list[Element] = []
    for depth, layer in enumerate(scene.layers):
        covers = [each.solid for each in scene.layers[depth + 1 :]]
        targets = [each for each in layer.targets if each.role not in CONTAINERS][::-1]
        texts: list[list[str]] = [[] for _ in targets]
        loose = []
        for mark in _visible(scene, layer):
            shape, box = mark[6], box_of(mark)
            middle = box.center
            if any(cover.holds(middle) for cover in covers if mark not in scene.live):
                continue
            if isinstance(shape, Image):
                loose.append(Element("image", shape.kind, "", box))
            elif isinstance(shape, Words):
                holders = (at for at, each in enumerate(targets) if each.box.holds(middle))
                if (at := next(holders, None)) is None:
                    loose.append(Element("text", shape.text, shape.text, box))
                else:
                    texts[at].append(shape.text)
        for (box, role, name), words in zip(targets[::-1], texts[::-1], strict=True):
            if words or not any(cover.holds(box.center) for cover in covers):
                found.append(Element(role, name, " ".join(words), box))
        found += loose
    return found


def _visible(scene: Scene, layer: Layer) -> Iterator[Mark]:
    """A layer's text and pictures and the live ones over it, without those that a box hides."""

    def is_over_layer(mark: Mark) -> bool:
        return next(e for e in reversed(scene.layers) if e.rect.holds(box_of(mark).center)) is layer

    return unhidden([*layer.marks, *filter(is_over_layer, scene.live)])


def unhidden(marks: Sequence[Mark]) -> Iterator[Mark]:
    """The texts and pictures whose middles no later box covers."""
    boxes = [(at, m) for at, m in enumerate(marks) if type(m[6]) is Box and m[6].fill is not None]
    boxes = [(at, m) for at, m in boxes if m[2] - m[0] > 3 and m[3] - m[1] > 3]
    for index, mark in enumerate(marks):
        if isinstance(mark[6], Words | Image):
            x, y = (mark[0] + mark[2]) // 2, (mark[1] + mark[3]) // 2
            if not any(at > index and m[0] <= x < m[2] and m[1] <= y < m[3] for at, m in boxes):
                yield mark
