"""Templates that change settings of the whole computer."""

from pixelgym_env.tasks.office.apps.settings import desktop_pages
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.settings.computer import (
    ADJUSTABLE,
    LABELLED,
    Computer,
    joined,
    page_title,
)

_CHOICES = [each for each in ADJUSTABLE if not each.steps]
_LONE_SLIDERS = [each for each in ADJUSTABLE if len(each.steps) > 3 and not each.needs]
_FEATURES = {
    slider.needs: [each for each in ADJUSTABLE if each.needs == slider.needs]
    for slider in ADJUSTABLE
    if slider.steps and slider.needs
}
"""The switches that have a slider among the settings that need them."""
_LOOK = {
    "Theme": "the {} theme",
    "Accent colour": "{} as the accent colour",
    "Text size": "a text size of {}",
    "Corners": 'corners that are "{}"',
    "Wallpaper": "the wallpaper called {}",
    "Date format": "dates written like {}",
    "Clock format": "a {} clock",
    "First day of the week": "weeks that begin on {}",
    "Taskbar alignment": 'a taskbar alignment of "{}"',
}
_SHOWN = [s for topic in desktop_pages.TOPICS for s in topic.settings if "shows_" in s.attribute]
_WISHES = (
    ("Primary button", "Right", "I am left-handed, so swap the mouse's buttons"),
    ("Sticky keys", True, "I need to press the keys of a shortcut one at a time"),
    ("Mono audio", True, "both ears should get the same sound"),
    ("Reduce motion", True, "animations make me dizzy, so I want fewer of them"),
    ("Autocorrect", False, "the computer should stop replacing words that I misspell"),
    ("Word suggestions", False, "I do not want to be offered the rest of a word as I type"),
    ("Adaptive brightness", False, "the screen should stop following the light in the room"),
    ("Message previews", False, "the lock screen must not show what my messages say"),
    ("Guest sign-in", False, "visitors must not be able to sign in"),
    ("Flash for alerts", True, "the screen should blink at each alert"),
    ("Tap to click", False, "a light touch of the touchpad should not count as a click"),
    ("Usage statistics", False, "IT should not be told which features I use"),
    ("Fingerprint sign-in", True, "I would like to unlock the computer with my finger"),
    ("Closing the lid", "Nothing", "the laptop should keep running when I shut it"),
    ("Second screen", "Mirror", "a monitor that I plug in should show the same as the laptop"),
    ("Caps Lock key", "Nothing", "I keep hitting the key that locks capitals, so disable it"),
    ("Crash reports", "Never", "nothing should ever be sent when a program crashes"),
    ("Do not disturb", True, "hold back every notification that is not urgent"),
    ("Charge limit", None, "the battery should stop charging at {}"),
    ("Low battery warning", None, "warn me when the battery is down to {}"),
    ("Speaking rate", None, "text should be read aloud at {} words a minute"),
    ("Caption size", None, "the letters of subtitles should be {} high"),
    ("Lines to scroll", None, "the number of lines for a notch of the wheel should be {}"),
    ("Repeat delay", None, "a held key should wait {} before it starts typing again"),
    ("Double-click time", None, "two clicks up to {} apart should count as a pair"),
    ("Shortest password", None, "nobody should get to choose a password under {} characters"),
    ("Sign-in attempts", None, "block an account after {} wrong passwords"),
    ("Backups to keep", None, "only the latest {} backups should be retained"),
    ("Download limit", None, "updates should take at most {} of the bandwidth"),
    ("Night light starts", None, "the warmer evening colours should begin at {}"),
    ("Time zone", None, "I am moving to {}, so use the local time there"),
    ("Keyboard layout", None, "my new keyboard has {} keys"),
    ("Microphone level", None, "my voice should be picked up at a level of {}"),
    ("Hotspot guests", None, "the number of devices that may share my connection should be {}"),
)
"""A setting, its value or None for any, and a wish that names neither the setting nor its page."""


@template("search", "several")
def change_settings(case: Case) -> Job:
    """Find named switches and choices on different pages, and change each."""
    c, parts = Computer(case), []
    for setting in c.spread(_CHOICES, case.level(2, 3, 5)):
        if case.difficulty > 1:
            c.look_up(setting)
        place = f" (under {page_title(setting)})" * (case.difficulty == 1)
        parts.append(c.phrase(c.change(setting)) + place)
    asked = case.say(
        f"In Settings, {joined(parts)}.",
        f"Could you change some settings for me? Please {joined(parts)}.",
        f"This computer is not set up as I like it: {'; '.join(parts)}.",
    )
    return c.job(asked, c.slip())


@template("slider", "several")
def enable_and_tune(case: Case) -> Job:
    """Turn a feature on, which frees the sliders and choices under it, and then set those."""
    c, dice, parts = Computer(case), case.dice, []
    for feature in c.spread([*_FEATURES], case.level(1, 1, 2)):
        first = c.phrase(c.change(feature, True))
        children = _FEATURES[feature]
        if case.difficulty == 1:
            children = [dice.choice([each for each in children if each.steps])]
            first += f" (under {page_title(feature)})"
        parts.append(f"{first}, then {joined([c.phrase(c.change(each)) for each in children])}")
    slider = dice.choice(_LONE_SLIDERS)
    last = c.phrase(c.change(slider)) + f" (under {page_title(slider)})" * (case.difficulty == 1)
    listed = ". Next, ".join(parts)
    asked = case.say(
        f"In Settings, {listed}. Also {last}.",
        f"Please {listed}. While you are in Settings, {last}.",
        f"A few adjustments to this computer: first {listed}. Finally, {last}.",
    )
    return c.job(asked, c.slip())


@template("look", "several")
def restyle_desktop(case: Case) -> Job:
    """Change the desktop's look and formats, and go on working while the screen changes."""
    c, dice, parts = Computer(case), case.dice, []
    for label in dice.sample([*_LOOK], case.level(3, 4, 6)):
        text = c.value_text(c.change(LABELLED[label]))
        parts.append(_LOOK[label].format(text))
    shown = [each for each in _SHOWN if not each.needs]
    hidden = [c.phrase(c.change(each)) for each in dice.sample(shown, case.level(1, 1, 2))]
    more = f" Then {joined(hidden)}."
    asked = case.say(
        f"Give the desktop {joined(parts)}.",
        f"I would like {joined(parts)}. Please set that up in Settings.",
        f"Restyle this computer so that it has {joined(parts)}.",
    )
    return c.job(asked + more, c.slip())


@template("description", "search", "several", held_out=True)
def meet_wishes(case: Case) -> Job:
    """Work out which settings would meet wishes that do not name them."""
    c, parts = Computer(case), []
    for label, value, wish in case.dice.sample(_WISHES, case.level(2, 3, 4)):
        c.look_up(setting := LABELLED[label])
        command = c.change(setting, value)
        place = f" (see {page_title(setting)})" * (case.difficulty == 1)
        parts.append(wish.format(c.value_text(command)) + place)
    sentences = " ".join(f"{each[0].upper()}{each[1:]}." for each in parts)
    asked = case.say(
        f"Please change one setting for each of these wishes. {sentences}",
        f"{sentences} Each of these takes a single change in Settings. Can you make them?",
        f"Find the one setting that meets each of my needs, and change it: {'; '.join(parts)}.",
    )
    return c.job(asked, c.slip())


TEMPLATES = (change_settings, enable_and_tune, restyle_desktop, meet_wishes)
