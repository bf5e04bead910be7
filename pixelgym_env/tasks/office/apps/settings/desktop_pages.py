"""The pages whose settings change the desktop itself."""

from dataclasses import replace

from pixelgym_env.tasks.office.apps.settings.setting import Topic, select, slider, switch, under
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.tasks.office.preferences import ACCENTS, SHIFTED_ACCENTS, Preferences
from pixelgym_env.ui.kit.wallpapers import WALLPAPERS

THEME = select(
    "Theme", "Light or dark, for every window", "mode night colours", {"Light": False, "Dark": True}
).of(Preferences, "is_dark")
ACCENT = replace(
    select("Accent colour", "For buttons and selections", "color tint", ACCENTS | SHIFTED_ACCENTS),
    control="accent",
).of(Preferences, "hue")
TEXT_SIZE = slider(
    "Text size", "The size of text in every window", "font larger smaller", range(12, 15), " px"
).of(Preferences, "text_size")
CORNERS = select(
    "Corners",
    "The shape of buttons, fields and dialogs",
    "roundness radius",
    {"Square": 0, "Slightly rounded": 2, "Rounded": 4, "Very rounded": 6},
).of(Preferences, "radius")
WALLPAPER = replace(
    select("Wallpaper", "Follows the accent colour", "background", {w: w for w in WALLPAPERS}),
    control="wallpaper",
).of(Preferences, "wallpaper")
DATE_FORMAT = select(
    "Date format",
    "How every application writes dates",
    "day month year order region",
    {"31 Dec 2030": "day first", "Dec 31, 2030": "month first"}
    | {"2030-12-31": "year first", "31.12.2030": "dotted"},
).of(Formats, "date_style")
CLOCK = select(
    "Clock format", "With or without AM and PM", "time hours", {"24-hour": True, "12-hour": False}
).of(Formats, "has_24_hours")
FIRST_DAY = select(
    "First day of the week",
    "Where calendars begin each row",
    "weekday start",
    {"Monday": 0, "Saturday": 5, "Sunday": 6},
).of(Formats, "first_weekday")
_ALIGNMENT = select(
    "Taskbar alignment", "Where the buttons stand", "center middle", {"Left": False, "Centre": True}
).of(Preferences, "is_centered")
_ICONS, _TITLES, _USER, _DATE, _WEEKDAY, _NETWORK, _VOLUME, _BLUETOOTH = (
    switch(label, hint, words).of(Preferences, f"shows_{field}")
    for field, label, hint, words in (
        ("desktop_icons", "Desktop icons", "One for each application", "shortcuts hide"),
        ("titles", "Window titles", "Beside open windows' icons, where there is room", "labels"),
        ("user", "Account name", "Who is signed in, where there is room", "user"),
        ("date", "Date beside the clock", "Today's date under the time", "calendar"),
        ("weekday", "Day of the week", "In front of the date", "weekday"),
        ("network", "Network icon", "Whether Wi-Fi is on", "tray status wireless"),
        ("volume", "Volume icon", "How loud the sound is", "tray status speaker"),
        ("bluetooth", "Bluetooth icon", "Shows while Bluetooth is on", "tray status"),
    )
)
_ZONES = "Auckland|Berlin|Cairo|Chicago|Denver|Dubai|Helsinki|Lagos|*London|Mumbai|New York|Seoul"

TOPICS = (
    Topic(
        "appearance",
        "Appearance",
        "palette",
        "personal",
        "Theme, accent colour, text size and corners",
        {"Colours": (THEME, ACCENT), "Text and shapes": (TEXT_SIZE, CORNERS, "background")},
    ),
    Topic(
        "background",
        "Background",
        "wallpaper",
        "personal",
        "The wallpaper, and icons on the desktop",
        {"Desktop": (WALLPAPER, _ICONS), "Related": ("appearance", "lock")},
    ),
    Topic(
        "taskbar",
        "Taskbar",
        "panel-bottom",
        "personal",
        "Titles, the clock and status icons",
        {
            "Buttons": (_ALIGNMENT, _TITLES, _USER),
            "Clock": under(_DATE, _WEEKDAY),
            "Status icons": (_NETWORK, _VOLUME, _BLUETOOTH),
        },
    ),
    Topic(
        "time",
        "Date and time",
        "clock",
        "personal",
        "Formats, the week's first day and the region",
        {
            "Formats": (DATE_FORMAT, CLOCK, FIRST_DAY),
            "Region": (
                select("Time zone", "Sent with invitations", "city travel", _ZONES),
                switch("Daylight saving", "Follow summer time", "clocks change", True),
                select("Units", "For lengths and weights", "measurement", "Metric|Imperial"),
                select("Temperature", "For the weather", "degrees", "Celsius|Fahrenheit|Kelvin"),
            ),
        },
    ),
)
