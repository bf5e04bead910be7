"""Getting from page to page: the side bar, the breadcrumbs, Back and Forward, and the search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.settings import catalog
from pixelgym_env.tasks.office.apps.settings.catalog import CATEGORIES, SEARCH, TOPICS
from pixelgym_env.tasks.office.apps.settings.form import CARDS, CLASSIC, GROUPS, badge
from pixelgym_env.tasks.office.apps.settings.route import Place, Route
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect, Go, Item, SetValue
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.scrolling import BAR, scroller
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect


def steps(route: Route) -> list[Item]:
    """Back, Forward and Up."""
    parent = TOPICS[route.place.page].parent
    back, forward = route.back and Go(route.earlier()), route.forward and Go(route.later())
    return [
        Item("Back", back or None, "arrow-left", "Alt+ArrowLeft"),
        Item("Forward", forward or None, "arrow-right", "Alt+ArrowRight"),
        Item("Up", Go(route.to(Place(parent))) if parent else None, "arrow-up", "Alt+ArrowUp"),
    ]


def search_field(route: Route, layout: int) -> Field:
    def found(typed: str) -> Effect | None:
        text = " ".join(typed.split())
        return Go(route.searching(text)) if text else None

    hint = ("Find a setting", "Search", "Look up a setting")[layout]
    text = route.place.text * (route.place.page == SEARCH)
    field = Field(SEARCH, "Search settings", text, hint, "search", width=170).searching(found)
    field.on_escape = Go(route.earlier()) if text and route.back else SetValue(SEARCH, "")
    return field


@dataclass(slots=True)
class Crumbs:
    """The path of a page. Its first parts are left out where there is too little room."""

    route: Route
    name: str
    layout: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 26

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, _, h), larger = rect, (4, 1, 0)[self.layout]
        face, bold = sized(sketch, larger), sized(sketch, larger, True)
        pages = catalog.lineage(self.route.place.page)[:-1]
        above = [(page, catalog.title(page, self.layout)) for page in pages]
        while above and sum(face.width(t) + 24 for _, t in above) + bold.width(self.name) > rect.w:
            above.pop(0)
        for page, title in above:
            w, effect = (
                sketch.text((x, y, rect.w, h), title, face, "muted"),
                self.route.to(Place(page)),
            )
            sketch.add(Control(Rect(x - 3, y, w + 6, h), "link", title, Go(effect), tints=True))
            sketch.icon((x + w + 5, y, 14, h), "chevron-right", "faint", 14)
            x += w + 24
        sketch.text((x, y, rect.right - x, h), self.name, bold)


class _Line(NamedTuple):
    page: str
    y: int
    h: int


@dataclass(slots=True)
class SideBar:
    """With cards, the categories, of which the open one shows its pages. With groups, all pages
    under their categories' names. In the classic layout, only the open category's pages."""

    route: Route
    layout: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 200

    def _lines(self, path: Sequence[str]) -> list[_Line]:
        lines, y, layout = [], 4, self.layout
        for name, category in CATEGORIES.items():
            pages = [*category.pages] if layout == GROUPS or name in path else []
            for page in [name] * (layout != CLASSIC) + pages:
                h = (34, 26, 0)[layout] if page == name else (28, 26, 30)[layout]
                lines.append(_Line(page, y, h))
                y += h
        return lines

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        path = catalog.lineage(self.route.place.page)
        lines, current = self._lines(path), path[:2][-1]
        height = lines[-1].y + lines[-1].h + 6 if lines else 0
        own = next((each for each in lines if each.page == current), None)
        follow = (current, Rect(0, own.y - own.h, 1, 3 * own.h)) if own else None
        region = scroller(sketch, "pages", rect, (rect.w - BAR, height), follow)
        keys = partial(self._pressed, [each.page for each in lines], current)
        sketch.add(Control(region.view, "tree", "Pages", None, "pages", True, on_key=keys))
        before, top = sketch.narrow(region.view), rect.y - region.offset[1]
        sketch.around += (region.id,)
        for page, y, h in lines:
            row = Rect(rect.x + 6, top + y, rect.w - 6 - max(rect.w - region.view.w, 6), h)
            title = catalog.title(page, self.layout)
            if row.meets(rect):
                state = page == current, page in path
                draw = partial(self._draw, sketch, page, title, row, *state)
                sketch.keep((page, row), state, draw)
            sketch.add(Control(row, "treeitem", title, self._going(page), tints=True))
        sketch.clip, sketch.around = before, region.outer

    def _pressed(self, pages: Sequence[str], current: str, key: str) -> Effect | None:
        if key not in ("ArrowUp", "ArrowDown") or not pages:
            return None
        at = pages.index(current) + (1 if key == "ArrowDown" else -1) if current in pages else 0
        return self._going(pages[max(min(at, len(pages) - 1), 0)])

    def _going(self, page: str) -> Effect:
        return Go(self.route.to(Place(page)))

    def _draw(
        self, sketch: Sketch, page: str, title: str, row: Rect, is_current: bool, is_open: bool
    ) -> None:
        (x, y, w, h), layout, icon = row, self.layout, TOPICS[page].icon
        is_filled = is_current and layout == GROUPS
        ink = "on-accent" if is_filled else "ink"
        if is_current:
            sketch.box(row, "accent" if is_filled else "selected", None, sketch.look.radius)
        if is_current and layout == CARDS:
            sketch.box((x, y + 7, 3, h - 14), "accent", None, 1)
        if page in CATEGORIES and layout == GROUPS:
            face = sized(sketch, -2, True)
            sketch.text((x + 6, y + 2, w - 12, h), title, face, ink if is_filled else "muted")
        elif page in CATEGORIES:
            sketch.icon((x + 8, y, 16, h), icon, catalog.tone(page))
            sketch.text((x + 32, y, w - 50, h), title, sized(sketch, 0, is_open))
            sketch.icon(
                (x + w - 16, y, 12, h), f"chevron-{'down' if is_open else 'right'}", "faint", 12
            )
        elif layout == GROUPS:
            badge(sketch, x + 6, y + 3, icon, catalog.tone(page))
            sketch.text((x + 34, y, w - 38, h), title, None, ink)
        else:
            x, w = (x + 16, w - 16) if layout == CARDS else (x, w)
            sketch.icon((x + 8, y, 16, h), icon, "accent" if is_current else "muted", 14)
            sketch.text((x + 31, y, w - 33, h), title)
