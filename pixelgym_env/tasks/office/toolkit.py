"""The names with which another package adds to the office. Like the office, they are a preview.

`docs/office/extending.md` shows how they are used.
"""

from collections.abc import Iterator
from types import SimpleNamespace

from pixelgym_env.tasks.office import apps
from pixelgym_env.tasks.office.answers import Day, Name, Names, Number
from pixelgym_env.tasks.office.app import App, Command, Context, Pick, Refused, See, Show, Step, Use
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.expectations import Added, Changed, Removed, Such
from pixelgym_env.tasks.office.family import office_family
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import Do, Given, Go, Item, Undo
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import About, Column, Grow, Row
from pixelgym_env.ui.kit.lists import Heading, Table
from pixelgym_env.ui.kit.pages import Dialog, Page
from pixelgym_env.ui.kit.selection import Keys, Selection
from pixelgym_env.ui.kit.sketch import Widget

__all__ = [
    "About",
    "Added",
    "App",
    "Button",
    "Case",
    "Changed",
    "Column",
    "Command",
    "Context",
    "Day",
    "Dialog",
    "Dice",
    "Do",
    "Field",
    "File",
    "Given",
    "Go",
    "Grow",
    "Heading",
    "Item",
    "Job",
    "Keys",
    "Name",
    "Names",
    "Number",
    "Page",
    "Person",
    "Pick",
    "Refused",
    "Removed",
    "Row",
    "See",
    "Selection",
    "Show",
    "Step",
    "Store",
    "Such",
    "Table",
    "Text",
    "Undo",
    "Use",
    "Widget",
    "office_family",
    "parts_of",
    "path_text",
    "template",
]


def parts_of(app: str) -> SimpleNamespace:
    """The commands and the kinds of record of one of our applications, by their names."""
    if app not in (installed := apps.installed()):
        raise ValueError(f"{app=} is no application; use one of {', '.join(installed)}")
    own = (each for each in _below(Command) if each.__module__.startswith(apps.__name__))
    commands = [each for each in own if getattr(each, "app", None) == app]
    return SimpleNamespace(**{each.__name__: each for each in (*commands, *installed[app].seeders)})


def _below(kind: type[Command]) -> Iterator[type[Command]]:
    for each in kind.__subclasses__():
        yield each
        yield from _below(each)
