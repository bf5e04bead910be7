"""The presenting view, which passes over hidden slides."""

from dataclasses import dataclass

from pixelgym_env.tasks.office.apps.slides.actions import Actions
from pixelgym_env.tasks.office.apps.slides.drawing import SlideView, fitted
from pixelgym_env.tasks.office.apps.slides.panes import notes_text
from pixelgym_env.tasks.office.apps.slides.route import Spot
from pixelgym_env.tasks.office.apps.slides.toolbars import tools
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Effect
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect


@dataclass(slots=True)
class _Screen:
    spot: Spot
    onward: Effect

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 200

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        spot = self.spot
        sketch.box(rect, 0x0B0C0E)
        sketch.add(Control(rect, "region", "Slide", self.onward))
        sketch.about(spot.at)
        SlideView(spot.deck.theme, spot.slide, spot.route.near + 1).arrange(sketch, fitted(rect))
        sketch.about(None)


def presentation(spot: Spot) -> tuple[Widget, dict[str, Effect | None]]:
    """The view and its keys. Going on from the last slide ends the presentation."""
    slides, near, leave = spot.deck.slides, spot.route.near, spot.go(mode="edit")
    shown = [at for at, each in enumerate(slides) if not each.is_hidden or at == near]
    place = shown.index(near)
    back = spot.turning(shown[place - 1]) if place else None
    following = shown[place + 1] if place + 1 < len(shown) else -1
    onward = spot.turning(following)
    bar = Row(
        Tool("Previous slide", back, "chevron-left", "Left"),
        Text(f"{place + 1} / {len(shown)}"),
        Tool("Next slide", onward, "chevron-right", "Right"),
        Grow(Text(f"Next: {slides[following].title}" if onward else "Last slide", "muted")),
        *tools(Actions(spot).views()[2]),
        Button("End show", leave, icon="x"),
        gap=8,
        pad=(8, 5),
        fill="panel",
        edge="top",
    )
    text = spot.slide.notes
    notes = Column(Grow(notes_text(spot.at, text or "No notes", "ink" if text else "faint")), pad=6)
    body = Column(
        Grow(_Screen(spot, onward or leave)), spot.route.has_notes and Sized(notes, h=66), bar
    )
    keys: dict[str, Effect | None] = {"Escape": leave}
    keys |= {"Home": spot.turning(shown[0]), "End": spot.turning(shown[-1])}
    keys |= dict.fromkeys(("ArrowRight", "ArrowDown", "PageDown", " ", "Enter"), onward or leave)
    keys |= dict.fromkeys(("ArrowLeft", "ArrowUp", "PageUp", "Backspace"), back)
    return body, keys
