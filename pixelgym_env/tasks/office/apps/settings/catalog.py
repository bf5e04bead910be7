"""All pages as a tree, where each setting is found, and searching."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.settings import desktop_pages, list_pages, option_pages
from pixelgym_env.tasks.office.apps.settings.setting import Setting, Topic


class Category(NamedTuple):
    titles: tuple[str, str, str]
    """In each layout."""
    icon: str
    tone: str
    pages: Sequence[str]


CATEGORIES = {
    "system": Category(
        ("System", "General", "Computer"),
        *("laptop", "blue"),
        ("display", "sound", "notifications", "power", "storage", "updates", "about"),
    ),
    "personal": Category(
        ("Personalisation", "Look and feel", "Desktop"),
        *("paintbrush", "purple"),
        ("appearance", "background", "taskbar", "time", "access"),
    ),
    "network": Category(
        ("Network", "Connections", "Internet"), "globe", "teal", ("wifi", "vpns", "proxy")
    ),
    "devices": Category(
        ("Devices", "Hardware", "Peripherals"),
        *("usb", "orange"),
        ("bluetooth", "printers", "keyboard", "mouse"),
    ),
    "apps": Category(
        ("Programs", "Applications", "Software"),
        *("app-window", "green"),
        ("programs", "defaults", "startup"),
    ),
    "privacy": Category(
        ("Privacy and users", "Users and privacy", "Security"),
        *("shield", "red"),
        ("accounts", "lock", "camera", "microphone", "location", "contacts"),
    ),
}
SEARCH = "search"
TOPICS: Mapping[str, Topic] = {
    each.name: each
    for each in (
        *(Topic(name, "", c.icon, "", "", {"": c.pages}) for name, c in CATEGORIES.items()),
        *(*desktop_pages.TOPICS, *option_pages.TOPICS, *list_pages.TOPICS),
        Topic(SEARCH, "Search results", "search", ""),
    )
}
PAGE_OF = {setting: name for name, topic in TOPICS.items() for setting in topic.settings}
"""The form that has each setting."""
GENERAL = [each for each in PAGE_OF if each.key]
"""The settings of the whole computer, as against those of one record of a list."""
_MOST_HITS = 20
_FILLERS = frozenset({"a", "an", "the", "my", "to", "of", "on", "off", "for", "turn", "change"})


def lineage(page: str) -> list[str]:
    """From the page's category down to the page."""
    parent = TOPICS[page].parent
    return [*lineage(parent), page] if parent else [page]


def title(page: str, layout: int) -> str:
    return CATEGORIES[page].titles[layout] if page in CATEGORIES else TOPICS[page].title


@cache
def tone(page: str) -> str:
    return CATEGORIES[lineage(page)[0]].tone


class Hit(NamedTuple):
    page: str
    label: str
    setting: Setting | None = None
    """The row to lead to."""


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("wi-fi", "wifi"))


def _about(page: Topic) -> str:
    """The words that find a page. A list is also found by what can be done to it."""
    found = [page.hint, page.words]
    if listing := page.listing:
        found += [listing.noun, listing.removal, "add new create" * bool(listing.form)]
    return " ".join(found)


@cache
def _index() -> list[tuple[Hit, list[str], list[str]]]:
    """Each hit, with the words of its name and its other words. A setting that each record of a
    list has leads to that list."""
    labels = {"", *(each.label for each in GENERAL)}
    pages = [each for each in TOPICS.values() if each.parent and each.title not in labels]
    found = [(Hit(each.name, each.title), _about(each)) for each in pages]
    for each, page in PAGE_OF.items():
        hit = Hit(page, each.label, each) if each.key else Hit(TOPICS[page].parent, each.label)
        if each.key or not any(known.label == each.label for known, _ in found):
            more = (each.hint, each.words, TOPICS[hit.page].title, *each.choices)
            found.append((hit, " ".join(more)))
    return [(hit, _words(hit.label), _words(more)) for hit, more in found]


@lru_cache(maxsize=64)
def search(query: str) -> tuple[Hit, ...]:
    """What has a word that starts with any word of the query. Hits that match more of its words
    come first, and among those, the ones that do so in their own names."""
    asked = [each for each in _words(query) if each not in _FILLERS] or _words(query)
    stems = [each.removesuffix("s") if len(each) > 3 else each for each in asked[:12]]

    def count(words: Sequence[str]) -> int:
        return sum(any(word.startswith(stem) for word in words) for stem in stems)

    scored = [(count(own + more), count(own), hit) for hit, own, more in _index()]
    scored.sort(key=lambda each: (-each[0], -each[1]))
    return tuple(hit for matches, _, hit in scored[:_MOST_HITS] if matches)
