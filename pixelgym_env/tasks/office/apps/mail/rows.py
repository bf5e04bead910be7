"""The message list's rows. They draw straight into the sketch, which keeps scrolling quick."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pixelgym_env.tasks.office.apps.mail.commands import Mark, Move, Star
from pixelgym_env.tasks.office.apps.mail.records import (
    ARCHIVE,
    BIN,
    STANDARD_FOLDERS,
    Label,
    Message,
    Party,
    counted,
)
from pixelgym_env.tasks.office.formats import Formats
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Do, Effect
from pixelgym_env.ui.kit.labels import Avatar, Chip, sized
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.page import Rect


class Summary(NamedTuple):
    """All that a row shows."""

    newest: Message
    keys: tuple[int, ...]
    """In rising order."""
    who: str
    is_unread: bool
    is_starred: bool
    has_attachment: bool
    labels: tuple[Label, ...]
    folder: str
    """The folder's name, where the list spans several."""
    date: str


def short_date(when: datetime, now: datetime, written: Formats) -> str:
    is_today = when.date() == now.date()
    return written.time(when) if is_today else written.date(when, when.year != now.year)


@lru_cache(maxsize=128)
def summarize(
    members: tuple[Message, ...],
    labels: tuple[Label, ...],
    folder: str,
    me: Party,
    now: datetime,
    written: Formats,
) -> Summary:
    """The row of some messages, which are given from the oldest. `labels` are all that exist."""
    newest, held = members[-1], {key for each in members for key in each.labels}
    others = [*dict.fromkeys(each.sender.short for each in members if each.sender != me)]
    who = ", ".join(others if len(others) < 2 else [name.split()[0] for name in others])
    to = ", ".join(each.short for each in newest.to)
    return Summary(
        newest,
        tuple(sorted(each.id for each in members)),
        who or (f"To: {to}" if to else "(no recipient)"),
        not all(each.read for each in members),
        any(each.starred for each in members),
        any(each.attachments for each in members),
        tuple(each for each in labels if each.id in held),
        folder,
        short_date(newest.when, now, written),
    )


def _tool(
    sketch: Sketch, x: int, y: int, name: str, icon: str, effect: Effect, ink: str = "faint"
) -> None:
    rect = Rect(x, y, 20, 20)
    sketch.icon(rect, icon, ink, 14)
    sketch.add(Control(rect, "button", name, effect, tip=name, tints=True))


def star(sketch: Sketch, x: int, y: int, keys: tuple[int, ...], is_on: bool) -> None:
    """A star that is on stands on a disc, since an outline's colour alone is easy to miss."""
    if is_on:
        sketch.box((x + 1, y + 1, 18, 18), "gold", None, 9)
    name = ("Unstar" if is_on else "Star") + " conversation" * (len(keys) > 1)
    _tool(sketch, x, y, name, "star", Do(Star(keys, not is_on)), "white" if is_on else "faint")


@dataclass(slots=True)
class StarButton:
    keys: tuple[int, ...]
    is_on: bool

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return 20, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        star(sketch, rect.x, rect.y + (rect.h - 20) // 2, self.keys, self.is_on)


@lru_cache(maxsize=128)
def _moving(keys: tuple[int, ...], folder: int) -> tuple[str, str, Effect]:
    """The name, the icon and the effect of a row's Archive or Delete."""
    place, icon = STANDARD_FOLDERS[folder]
    name = f"{'Delete' if folder == BIN else place} {'conversation' if keys[1:] else 'message'}"
    return name, icon, Do(Move(keys, folder), say=f"Moved {counted(len(keys))} to {place}.")


def _filing(sketch: Sketch, x: int, y: int, row: Summary, folder: int) -> None:
    if row.newest.folder not in (folder, BIN) and (folder == BIN or not row.newest.is_draft):
        _tool(sketch, x, y, *_moving(row.keys, folder))


def _chips(sketch: Sketch, row: Summary, x: int, y: int, room: int, h: int) -> int:
    """Draws the folder's name and as many labels as fit, and returns their width."""
    left, small = x, sized(sketch, -2)
    if row.folder and room > 40:
        w, tall = min(small.width(row.folder) + 12, room, 110), small.height + 2
        sketch.box((x, y + (h - tall) // 2, w, tall), "bar", None, sketch.look.radius)
        sketch.text((x + 6, y + (h - tall) // 2, w - 12, tall), row.folder, small, "muted")
        x += w + 4
    for label in row.labels:
        if (spare := left + room - x) < 40:
            break
        chip = Chip(label.name, label.tone)
        chip.arrange(sketch, Rect(x, y, spare, h))
        x += chip.measure(sketch, spare)[0] + 4
    return x - left


def _who(sketch: Sketch, row: Summary, x: int, y: int, room: int, h: int) -> None:
    count = str(len(row.keys)) * (len(row.keys) > 1)
    ink = "red" if row.newest.is_draft else "ink"
    w = sketch.text(
        (x, y, room - 20 * bool(count), h), row.who, sized(sketch, 0, row.is_unread), ink
    )
    if count:
        sketch.text((x + w + 5, y, 16, h), count, sized(sketch, -2), "muted")


@dataclass(slots=True)
class _Row:
    row: Summary

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.row

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        sketch.keep((_Row, rect), self.row, lambda: self.draw(sketch, rect))

    def draw(self, sketch: Sketch, rect: Rect) -> None:
        raise NotImplementedError


class Card(_Row):
    """Three lines beside an avatar, for a narrow list."""

    HEIGHT = 66

    def draw(self, sketch: Sketch, rect: Rect) -> None:
        row, (x, y, w, h) = self.row, rect
        message, right, y = row.newest, x + w - 6, y + 3
        if row.is_unread:
            sketch.box((x - 28, y - 2, 3, h - 2), "accent")
        if w > 250:
            Avatar(row.who.removeprefix("To: ")).arrange(sketch, Rect(x + 2, y + 4, 28, 28))
            x += 36
        x, ink = x + 2, "accent" if row.is_unread else "muted"
        small = sized(sketch, -2, row.is_unread)
        end = right - 8 - sketch.text((x, y, right - x - 2, 20), row.date, small, ink, "right")
        if row.has_attachment:
            end -= 16
            sketch.icon((end + 2, y, 12, 20), "paperclip", "muted", 12)
        _who(sketch, row, x, y, end - x, 20)
        left, face = x, sized(sketch, 0, row.is_unread)
        if message.answered:
            sketch.icon((x, y + 20, 12, 20), message.answered, "purple", 12)
            left += 16
        ink = "accent" if row.is_unread else "ink"
        sketch.text((left, y + 20, right - left - 22, 20), message.title, face, ink)
        star(sketch, right - 20, y + 19, row.keys, row.is_starred)
        x += _chips(sketch, row, x, y + 39, right - x - 22, 20)
        sketch.text((x, y + 39, right - x - 22, 20), message.preview, sized(sketch, -1), "muted")
        _filing(sketch, right - 20, y + 40, row, BIN)


class Line(_Row):
    """One line, for a wide list."""

    HEIGHT = 32

    def draw(self, sketch: Sketch, rect: Rect) -> None:
        row, (x, y, w, h) = self.row, rect
        message, right, middle = row.newest, x + w - 8, y + (h - 20) // 2
        star(sketch, x, middle, row.keys, row.is_starred)
        if row.is_unread:
            sketch.box((x + 24, y + h // 2 - 3, 6, 6), "accent", None, 3)
        names = min(w // 5, 200)
        _who(sketch, row, x + 35, y, names, h)
        ink = "ink" if row.is_unread else "muted"
        sketch.text(
            (right - 78, y, 78, h), row.date, sized(sketch, -2, row.is_unread), ink, "right"
        )
        x, right = x + 43 + names, right - 80
        if w > 560:
            right -= 66
            _filing(sketch, right + 2, middle, row, ARCHIVE)
            _filing(sketch, right + 23, middle, row, BIN)
            name, icon = ("read", "mail-open") if row.is_unread else ("unread", "mail")
            mark = Do(Mark(row.keys, row.is_unread))
            _tool(sketch, right + 44, middle, f"Mark as {name}", icon, mark)
        if row.has_attachment:
            right -= 20
            sketch.icon((right + 2, y, 14, h), "paperclip", "muted", 14)
        if message.answered:
            sketch.icon((x, y, 12, h), message.answered, "purple", 12)
            x += 16
        x += _chips(sketch, row, x, y, (right - x) // 2, h)
        x += sketch.text((x, y, right - x - 4, h), message.title, sized(sketch, 0, row.is_unread))
        if right - x > 60:
            sketch.text((x + 8, y, right - x - 12, h), message.preview, None, "muted")


class SubjectCell(_Row):
    """The star, the subject and the labels, for a table."""

    def draw(self, sketch: Sketch, rect: Rect) -> None:
        row, (x, y, w, h) = self.row, rect
        right, message = x + w, row.newest
        star(sketch, x - 4, y + (h - 20) // 2, row.keys, row.is_starred)
        icon = message.answered or ("mail" if row.is_unread else "mail-open")
        sketch.icon((x + 20, y, 14, h), icon, "accent" if row.is_unread else "faint", 14)
        if row.has_attachment and w > 80:
            right -= 16
            sketch.icon((right + 2, y, 14, h), "paperclip", "muted", 14)
        x += 41
        x += 8 + sketch.text((x, y, right - x, h), message.title, sized(sketch, 0, row.is_unread))
        _chips(sketch, row, x, y, right - x, h)


class WhoCell(_Row):
    def draw(self, sketch: Sketch, rect: Rect) -> None:
        _who(sketch, self.row, *rect)
