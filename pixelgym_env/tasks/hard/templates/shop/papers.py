"""Planting the shop's workbooks and decks."""

from collections.abc import Mapping, Sequence

from pixelgym_env.tasks.hard.workbook import Tables, Workbook
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.sheets.book import Filter
from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck, Slide
from pixelgym_env.tasks.office.templates.files.stage import Stage
from pixelgym_env.tasks.office.templates.slides.planting import COLORS

GRIDLINES = 8
_GRID_GAP = 35


def workbook(work: Workplace, name: str, tables: Tables, left_on: Filter | None = None) -> Workbook:
    """The shop's workbooks lie anywhere on the drive, and have filter buttons."""
    return Workbook(
        work, name, tables, "anywhere", is_frozen=True, has_buttons=True, left_on=left_on
    )


class Presentation:
    """A new deck. Its cover is slide 1, and the given slides follow."""

    def __init__(
        self, work: Workplace, name: str, title: str, subtitle: str, slides: Sequence[Slide]
    ) -> None:
        theme, _ = work.opening(f"{name}.pptx")
        self._deck = Deck(seeding.numbered([designs.cover(theme, title, subtitle), *slides]), theme)
        with work.planting(Stage) as stage:
            place, when = stage.anywhere(), stage.ago(1, 9)
            self.file = stage.plant(place, f"{name}.pptx", content=self._deck, modified=when)

    def see(self, number: int, text: str = "") -> See:
        """The goal of seeing a text on a slide. For what is only drawn, that is the title."""
        return See("slides", At(self.file.id, number), text or self._deck[number].title)

    def see_notes(self, number: int, text: str) -> See:
        return See("slides", At(self.file.id, number).notes, text)


def bar_chart(title: str, values: Mapping[str, int], step: int, unit: str = "") -> Slide:
    """Bars without figures. Each ends on a gridline; those are `step` apart, and every second one
    has a label."""
    shapes = []
    for line in range(GRIDLINES + 1):
        y = designs.BASELINE - line * _GRID_GAP
        shapes.append(designs.figure("line", (140, y, 760, 0), designs.RULE))
        if not line % 2:
            shapes.append(designs.label((55, y - 20, 80, 40), f"{line * step}{unit}", 20))
    room = 760 // len(values)
    for at, (name, value) in enumerate(values.items()):
        x, height = 140 + at * room, value // step * _GRID_GAP
        bar = x + room // 2 - 35, designs.BASELINE - height, 70, height
        shapes.append(designs.figure("rectangle", bar, COLORS["blue"]))
        shapes.append(designs.label((x, designs.BASELINE + 5, room, 55), name, 20))
    return designs.titled(title, *shapes)
