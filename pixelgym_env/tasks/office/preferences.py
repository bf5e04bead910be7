"""What the desktop itself reads of the settings: its look, its taskbar and its status icons."""

from collections.abc import Iterator
from typing import NamedTuple

from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.look import Look, look

ACCENTS = {"Azure": 212, "Cobalt": 222, "Indigo": 232, "Sky": 200, "Cyan": 188, "Teal": 168}
ACCENTS |= {"Emerald": 150, "Violet": 262, "Plum": 282, "Rose": 340, "Coral": 14, "Amber": 28}
SHIFTED_ACCENTS = {"Moss": 96, "Orchid": 304, "Gold": 46, "Iris": 246}
"""Hues by name. Only the `shifted` split has the last four."""


class Preferences(NamedTuple):
    """The store holds one, which Settings changes."""

    id: int
    hue: int
    is_dark: bool
    face: str
    text_size: int
    radius: int
    wallpaper: str = "Dusk"
    shows_desktop_icons: bool = True
    is_centered: bool = False
    """Whether the taskbar's buttons stand in its middle."""
    shows_titles: bool = True
    shows_user: bool = True
    shows_date: bool = True
    shows_weekday: bool = True
    shows_network: bool = True
    shows_volume: bool = True
    shows_bluetooth: bool = False
    has_wifi: bool = True
    has_bluetooth: bool = True
    is_in_flight_mode: bool = False
    is_muted: bool = False
    volume: int = 50
    is_undisturbed: bool = False
    is_saving_power: bool = False

    @property
    def look(self) -> Look:
        return look(self.hue, self.is_dark, self.face, self.text_size, self.radius)


class Status(NamedTuple):
    """An icon of the taskbar. A click opens it as a record, which Settings takes."""

    name: str
    icon: str
    setting: str
    """The field of `Preferences` that the icon is about."""


def first_preferences(dice: Dice) -> Preferences:
    hue = dice.choice([*(SHIFTED_ACCENTS if dice.shifted else ACCENTS).values()])
    face = "fira" if dice.shifted else dice.choice(("inter", "open", "roboto"))
    return Preferences(
        1, hue, dice.chance(0.3), face, dice.choice((12, 13, 13, 14)), dice.choice((2, 4, 6))
    )


def preferences(store: Store) -> Preferences:
    return store[Preferences][1]


def statuses(now: Preferences) -> Iterator[Status]:
    """From right to left, so that the last are left out where there is too little room."""
    if now.shows_volume and now.is_muted:
        yield Status("Sound is muted", "volume-x", "is_muted")
    elif now.shows_volume:
        yield Status(
            f"Volume {now.volume}%", "volume-2" if now.volume > 40 else "volume-1", "volume"
        )
    if now.is_in_flight_mode:
        yield Status("Flight mode is on", "plane", "is_in_flight_mode")
    elif now.shows_network:
        state = ("Wi-Fi is on", "wifi") if now.has_wifi else ("Wi-Fi is off", "wifi-off")
        yield Status(*state, "has_wifi")
    if now.is_undisturbed:
        yield Status("Do not disturb is on", "bell-off", "is_undisturbed")
    if now.is_saving_power:
        yield Status("Power saver is on", "leaf", "is_saving_power")
    if now.shows_bluetooth and now.has_bluetooth:
        yield Status("Bluetooth is on", "bluetooth", "has_bluetooth")
