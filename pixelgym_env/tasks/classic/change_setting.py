"""change-setting: change one of 25 settings, spread over five tabs, and save.

At difficulty 1 the instruction names the setting and its tab. At difficulty 2 it names only the
setting, and at difficulty 3 it describes what the setting does. The first save of any change ends
the episode, and the task fails if another setting was changed.
"""

from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic.vocabulary import CITIES, words
from pixelgym_env.toolkit import (
    Api,
    Button,
    Checkbox,
    Draw,
    Family,
    InvalidAction,
    Panel,
    Pressed,
    RadioGroup,
    Screen,
    Scroll,
    Select,
    Solution,
    State,
    Tabs,
    Task,
    Value,
    Values,
    Widget,
    filling,
    others,
)


class Setting(NamedTuple):
    label: str
    described: str
    options: tuple[str, ...] = ()
    """The values to choose from. A setting with no options is a checkbox."""


def _series(pattern: str, *numbers: int) -> tuple[str, ...]:
    return tuple(map(pattern.format, numbers))


DAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
LANGUAGES = words("Czech Danish Dutch English Finnish French German Italian Polish Spanish")
TABS = {
    "General": (
        Setting("Language", "the language of menus and buttons", LANGUAGES),
        Setting("Home office", "the city where you are based", CITIES[:10]),
        Setting("Week starts on", "the first day of the week", DAYS),
        Setting("Open at login", "starting the app when you log in"),
        Setting("Units", "the system of measurement", ("Metric", "Imperial")),
    ),
    "Display": (
        Setting(
            "Zoom", "the magnification", _series("{}%", 50, 75, 90, 100, 110, 125, 150, 175, 200)
        ),
        Setting(
            "Rows per page",
            "how many rows a list shows",
            _series("{}", 10, 15, 20, 25, 30, 40, 50, 100),
        ),
        Setting(
            "Highlight colour",
            "the colour of marked text",
            words("Blue Green Grey Orange Pink Red Teal Yellow"),
        ),
        Setting("Reduce motion", "the option that cuts down animations"),
        Setting("Sidebar", "the side where the sidebar sits", ("Left", "Right", "Hidden")),
    ),
    "Alerts": (
        Setting(
            "Alert sound",
            "the tone that alerts play",
            words("Bell Chime Drop Echo Knock Ping Pulse Tick"),
        ),
        Setting(
            "Quiet hours start", "the time when alerts go silent", _series("{}:00", *range(16, 24))
        ),
        Setting("Digest day", "the day when the weekly summary comes", DAYS),
        Setting("Email me about mentions", "emails when someone names you"),
        Setting("Show previews", "showing a message's text in its alert"),
    ),
    "Privacy": (
        Setting(
            "Lock after",
            "the idle time before the screen locks",
            _series("{} minutes", 2, 3, 5, 10, 15, 20, 30, 60),
        ),
        Setting(
            "Keep history for",
            "how long past activity is stored",
            _series("{} days", 7, 14, 30, 60, 90, 180, 365),
        ),
        Setting("Profile visible to", "who can see your profile", ("Nobody", "Team", "Everyone")),
        Setting("Send usage statistics", "reporting how you use the app"),
        Setting("Two-step sign-in", "asking for a second code at sign-in"),
    ),
    "Storage": (
        Setting(
            "Cache limit",
            "the most space that the cache takes",
            _series("{} GB", 1, 2, 4, 8, 16, 32, 64, 128),
        ),
        Setting("Backup day", "the day when data is backed up", DAYS),
        Setting(
            "Versions to keep",
            "how many old versions of a file stay",
            _series("{}", 1, 2, 3, 5, 10, 20, 50),
        ),
        Setting("Compress attachments", "shrinking attached files"),
        Setting("Sync on mobile data", "syncing when there is no Wi-Fi"),
    ),
}
SETTINGS = {setting.label: setting for tab in TABS.values() for setting in tab}


@dataclass(frozen=True)
class Preferences(State):
    title: str
    tabs: dict[str, list[Setting]]
    saved: Values


def _values(setting: Setting) -> tuple[Value, ...]:
    return setting.options or (False, True)


def generate(draw: Draw) -> Task[Preferences]:
    tabs = {tab: draw.sample(tab, TABS[tab]) for tab in draw.sample("tabs", list(TABS))}
    saved = {label: draw.choice(label, _values(setting)) for label, setting in SETTINGS.items()}
    changes = [c for label, s in SETTINGS.items() for c in others(saved, label, _values(s))]
    right = draw.choice("change", changes)
    ((label, value),) = right.items()
    tab = next(tab for tab in TABS if SETTINGS[label] in TABS[tab])
    what = draw.level(f'"{label}" on the {tab} tab', f'"{label}"', SETTINGS[label].described)
    ask = draw.wording(
        "ask",
        "Set {} to {}, then save.",
        "Change {} to {} and press Save.",
        shifted="Switch {} over to {}. Save when done.",
    )
    title = draw.wording("title", "Settings", "Preferences", shifted="Options")
    elsewhere = [change for change in changes if label not in change]
    return Task(
        ask.format(what, ("off", "on")[value] if isinstance(value, bool) else value),
        Preferences(title, tabs, saved),
        view,
        update,
        solve,
        {**saved, **right},
        draw.theme(),
        rivals=[[{label: saved[label], **change} for change in changes if change != right]],
        near_misses=draw.sample("side effects", elsewhere, 2),
        api=Api("set_setting", ("name", "value"), _describe, _set_setting),
        reason=lambda state, widget: Reason(because=f"I need to find {what}." * (widget == label)),
    )


def view(state: Preferences) -> Screen:
    def control(setting: Setting) -> Widget:
        label, value = setting.label, state.saved[setting.label]
        if isinstance(value, bool):
            return Checkbox(label, label, value)
        kind = RadioGroup if len(setting.options) <= 3 else Select
        return kind(label, label, setting.options, value)

    panes = {tab: Scroll(tab, *map(control, settings)) for tab, settings in state.tabs.items()}
    body = Panel("", Tabs("tab", panes, next(iter(panes))))
    return Screen(state.title, body, footer=(Button("save", "Save", default=True),))


def update(state: Preferences, event: Pressed) -> Preferences:
    values = {label: event.values[label] for label in SETTINGS}
    return state if values == state.saved else state.submitting(values)


def solve(state: Preferences, goal: Values) -> Solution:
    return filling(goal, press="save")


def _describe(state: Preferences) -> object:
    return {
        tab: [{"name": s.label, "value": state.saved[s.label], "options": _values(s)} for s in each]
        for tab, each in state.tabs.items()
    }


def _set_setting(state: Preferences, given: Values) -> list[Pressed]:
    name = str(given["name"])
    if name not in SETTINGS or given["value"] not in _values(SETTINGS[name]):
        raise InvalidAction("give the name of a listed setting, and one of its options")
    return [Pressed("save", {**state.saved, name: given["value"]})]


FAMILY = Family("change-setting", 1, 80, generate, "Change one setting, and save.")
