"""Getting the pointer to a place: scrolling it into view, and clearing what covers it."""

from collections.abc import Iterator, Sequence
from random import Random

from pixelgym_env.actions import Input, Point, Wheel
from pixelgym_env.planning.scatter import point_in
from pixelgym_env.tasks.office.desktop.state import Desktop
from pixelgym_env.ui.kit.controls import Control, Scroller, topmost
from pixelgym_env.ui.kit.scrolling import NOTCH, thumb, track
from pixelgym_env.ui.kit.sketch import Pane
from pixelgym_env.ui.page import Rect

_MOST_NOTCHES = 30


def points_in(box: Rect, dice: Random | None = None) -> Iterator[Point]:
    """Places to click, the most natural first. With `dice`, a random place comes before those."""
    x, y, w, h = box
    if dice:
        yield point_in(Rect(x, y, min(w, 280), h), dice)
    yield Point(x + min(w // 2, 140), y + h // 2)
    for down in (h // 2, h // 4, h - 2):
        for across in (w // 2, w // 3, w * 2 // 3, w - 3, 2):
            yield Point(x + across, y + down)


class Reach:
    """Each method returns the next input toward its aim, or None if there is no way."""

    def __init__(self, desktop: Desktop, is_basic: bool, dice: Random | None = None) -> None:
        self.desktop, self.is_basic, self.dice = desktop, is_basic, dice

    def control(self, pane: Pane, control: Control) -> Input:
        """A point on the control once it shows, and until then an input that helps it to show."""
        if scroll := self.scroll_to(pane, control.rect, control.scrollers):
            return scroll
        for point in points_in(control.box, self.dice) if control.box else ():
            if self.is_on(pane, point) and topmost(pane.controls, point)[0] is control:
                return point
        return self.uncover()

    def is_at(self, user_input: Input, control: Control) -> bool:
        """Whether an input from `control` is the click itself."""
        if not isinstance(user_input, Point):
            return False
        return topmost(self.desktop.pane_at(user_input)[1].controls, user_input)[:1] == [control]

    def is_on(self, pane: Pane, point: Point) -> bool:
        return self.desktop.pane_at(point)[1] is pane

    def uncover(self) -> Input:
        if self.desktop.menus and self.desktop.is_suggesting:
            return "Escape"
        toast = self.desktop.fixtures.get("toast")
        return toast[1].controls[-1].rect.center if toast else None

    def scroll_to(self, pane: Pane, rect: Rect, around: Sequence[str]) -> Input:
        """None once the rectangle shows in all the regions around it."""
        regions = [pane.scrollers[name] for name in around]
        for depth, region in enumerate(regions):
            inner = regions[depth + 1].area if depth + 1 < len(regions) else rect
            wanted = region.showing(inner)
            for axis in (1, 0):
                start, length, shown = inner[axis], inner[2 + axis], region.view[2 + axis]
                is_begun = (
                    length > shown - 2 * NOTCH and 0 <= start - region.view[axis] < shown - 40
                )
                if wanted[axis] != region.offset[axis] and not is_begun:
                    # The start goes to a third of the way in, so that rounding cannot hide it.
                    margin = max(shown - length, 0) // 3 + 8
                    to = region.offset[axis] + start - region.view[axis] - margin
                    return self._scroll(pane, region, axis, to)
        return None

    def _scroll(self, pane: Pane, region: Scroller, axis: int, to: int) -> Input:
        length, travel, hidden = thumb(region, axis)
        to = max(min(to, hidden), 0)
        distance, bar = to - region.offset[axis], track(region, axis)
        notches = (
            -(-abs(distance) // NOTCH) if to in (0, hidden) else max(abs(distance) // NOTCH, 1)
        )
        if self.is_basic or notches > _MOST_NOTCHES or region.view[2 + axis] < 4 * NOTCH:
            along = bar[axis] + length // 2 + (2 * to * travel + hidden) // (2 * hidden)
            along = min(along, bar[axis] + bar[2 + axis] - 1)
            point = Point(bar.x + 4, along) if axis else Point(along, bar.y + 4)
            return point if self.is_on(pane, point) else self.uncover()
        inner = [each.area for each in pane.scrollers.values() if region.id in each.outer]
        fields = [each.rect for each in pane.controls if each.role == "textbox"]
        for point in (*points_in(region.view, self.dice), bar.center):
            if self.is_on(pane, point) and not any(each.holds(point) for each in inner + fields):
                notches *= 1 if distance > 0 else -1
                return Wheel(point, notches * axis, notches * (1 - axis))
        return self.uncover()
