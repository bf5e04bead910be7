"""The control that stands for a setting, in a form's row or in a table's cell."""

from typing import Any, NamedTuple

from pixelgym_env.tasks.office.apps.settings import commands, list_pages
from pixelgym_env.tasks.office.apps.settings.commands import Set
from pixelgym_env.tasks.office.apps.settings.route import Route
from pixelgym_env.tasks.office.apps.settings.setting import Setting
from pixelgym_env.tasks.office.store import Record
from pixelgym_env.ui.kit.choices import Checkbox, Select, Slider
from pixelgym_env.ui.kit.effects import Do, Effect, Go

SLIDER_WIDTH = 174


class Action(NamedTuple):
    label: str
    effect: Effect | None


def changing(setting: Setting, key: int, value: Any) -> Do:
    return Do(Set(setting, value, 0 if setting.key else key))


def switch_for(
    setting: Setting, key: int, name: str, is_on: bool, is_switch: bool, label: str = ""
) -> Checkbox:
    return Checkbox(name, label, is_on, lambda on: changing(setting, key, on), is_switch)


def select_for(
    setting: Setting, key: int, name: str, shown: str, labels: tuple[str, ...]
) -> Select:
    def chosen(label: str) -> Effect:
        return changing(setting, key, setting.choices.get(label, label))

    return Select(name, name, labels, shown, chosen)


def slider_for(setting: Setting, key: int, value: int) -> Slider:
    label = setting.label
    return Slider(label, label, setting.steps, value, lambda to: changing(setting, key, to))


def action(setting: Setting, record: Record, route: Route) -> Action:
    """What the button of a `button` setting says and does."""
    key, name = record.id, record.name
    if setting == list_pages.PAIRED:
        return Action("Pair", Do(commands.Pair(key), say=f"{name} is paired."))
    if setting == list_pages.DEFAULT:
        is_it = record.is_default
        return (
            Action("Default", None)
            if is_it
            else Action("Set default", Do(commands.MakeDefault(key)))
        )
    if setting == list_pages.SAVED:
        forget = Do(commands.Leave(key, True), say=f"Forgot {name}.")
        return Action("Forget", forget if record.is_saved else None)
    if record.is_connected:
        return Action("Disconnect", Do(commands.Leave(key)))
    if record.password and not record.is_saved:
        return Action("Connect", Go(route.ask("join", (key,))))
    return Action("Connect", Do(commands.Join(key), say=f"Connected to {name}."))
