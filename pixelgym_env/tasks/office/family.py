"""An office family: one application's templates, from which a seed makes a task."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pixelgym_env.task import Draw, digest
from pixelgym_env.tasks.office import apps
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, seed_files
from pixelgym_env.tasks.office.formats import Formats, seed_formats
from pixelgym_env.tasks.office.people import Person, seed_people
from pixelgym_env.tasks.office.preferences import Preferences, first_preferences
from pixelgym_env.tasks.office.store import Seeder, Store
from pixelgym_env.tasks.office.template import Case, OfficeTask, Template
from pixelgym_env.tasks.office.templates import templates_of

REVISION = 2
"""The office is a preview. This number is raised whenever any of its tasks or screens changes."""
STEP_LIMITS = {"desktop": 120, "basic": 600}
IMPOSSIBLE_SHARE = 0.2
"""Of the tasks of a template that has an impossible variant."""


@dataclass(frozen=True)
class OfficeFamily:
    name: str
    summary: str
    templates: Mapping[str, Template] = field(repr=False)
    version = 0
    has_api = False

    @classmethod
    def of(cls, app: str, summary: str) -> "OfficeFamily":
        return cls(app, summary, templates_of(app))

    def step_limit(self, actions: str) -> int:
        return STEP_LIMITS[actions]

    def playable(self, actions: str) -> list[str]:
        """The names of the templates that an action set can win."""
        return [name for name, each in self.templates.items() if each.needs in ("basic", actions)]

    def generate(
        self, draw: Draw, template: str | None = None, actions: str = "desktop"
    ) -> OfficeTask:
        """With no template named, templates take turns by seed, in the order of `templates`.

        A seed whose template the action set cannot win gets one of those that it can.
        """
        lap, place = divmod(draw.seed, len(self.templates))
        name, names = template or list(self.templates)[place], self.playable(actions)
        if not template and name not in names:
            name = names[lap % len(names)]
        chosen, installed = self.templates[name], apps.installed()
        identity = digest(name, draw.split, draw.seed, draw.salt, draw.difficulty)
        dice = Dice(identity, draw.split == "shifted")
        seeders: dict[type, Seeder] = {Person: seed_people, File: seed_files, Formats: seed_formats}
        for app in installed.values():
            seeders |= app.seeders
        is_impossible = dice.chance(IMPOSSIBLE_SHARE) and chosen.can_be_impossible
        now, first = _now(dice), first_preferences(dice)
        seeders[Preferences] = lambda store, dice: [first]
        case = Case(Store(seeders, dice, now), dice.fork("job"), draw.difficulty, is_impossible)
        layouts = {
            each: app.layouts if dice.shifted else digest(identity, each) % app.layouts
            for each, app in installed.items()
        }
        return OfficeTask(
            template=name,
            tags=chosen.tags,
            job=chosen.make(case),
            is_impossible=is_impossible,
            apps=installed,
            app=self.name,
            layouts=layouts,
            difficulty=draw.difficulty,
            seed=identity,
        )


def _now(dice: Dice) -> datetime:
    """A time in the working week."""
    days = 7 * dice.below(156) + dice.below(5)
    return datetime(2025, 1, 6, 9) + timedelta(days=days, minutes=dice.below(8 * 60))
