"""The files of a listing, as a table or as icons."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.files import menus
from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.commands import Rename, Star
from pixelgym_env.tasks.office.apps.files.contents import kind_text
from pixelgym_env.tasks.office.apps.files.listing import BIN, FILTERS, SHARED
from pixelgym_env.tasks.office.apps.files.route import LIST
from pixelgym_env.tasks.office.drive import TAGS, Carried, File, path_text, size_text
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.imagery import picture_of
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Several
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.fonts import Font
from pixelgym_env.ui.kit.labels import Avatar, Icon, Thumbnail, sized
from pixelgym_env.ui.kit.layout import Area, Grow, Row
from pixelgym_env.ui.kit.lists import Heading, List, Table
from pixelgym_env.ui.kit.sketch import Sketch, Widget
from pixelgym_env.ui.page import Rect

_WIDTHS = {"Modified": 106, "Deleted": 106, "Type": 112, "Size": 76, "Owner": 124, "Location": 170}
_ORDERS = (
    ("Modified", "Deleted", "Location", "Type", "Owner", "Size"),
    ("Owner", "Location", "Modified", "Deleted", "Type", "Size"),
    ("Size", "Type", "Modified", "Deleted", "Owner", "Location"),
)
_NAME_WIDTH = 300
_PARTS = re.compile(r".[^ _-]*[ _-]*")


@dataclass(slots=True)
class Picture:
    """A file's thumbnail, or else a large sign for its kind, in the middle of its place."""

    file: File
    side: int

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return self.side * 4 // 3, self.side

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        side, (icon, tone), (cx, cy) = self.side, self.file.icon, rect.center
        if picture := picture_of(self.file):
            w, h = (side * 3 // 4, side) if picture[0] == "page" else (side * 5 // 4, side * 7 // 8)
            Thumbnail(*picture, w, h).arrange(sketch, rect)
            if picture[0] == "page":
                badge = cx + w // 2 - 12, cy + h // 2 - 18, 18, 18
                sketch.box(badge, tone, None, 3)
                sketch.icon(badge, icon, "on-accent", 12)
        elif self.file.is_folder:
            x, y, h = cx - side // 2, cy - side * 3 // 8, side * 3 // 4
            sketch.box((x, y, side * 2 // 5, h // 2), 0xD9961A, None, 3)
            sketch.box((x, y + h // 8, side, h // 2), 0xD9961A, None, 3)
            sketch.box((x, y + h // 4, side, h - h // 4), 0xF7C04A, None, 3)
        else:
            page = cx - side * 3 // 8, cy - side // 2, side * 3 // 4, side
            sketch.box(page, "bar" if tone == "muted" else f"{tone}-soft", "outline", 3)
            sketch.icon(page, icon, tone, 20 if side > 32 else 16)


@dataclass(slots=True)
class _Name:
    """A row's icon, name and marks. Its star is a button."""

    file: File
    is_cut: bool

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, h), file = rect, self.file
        icon, tone = file.icon
        sketch.icon((x - 4, y, 16, h), icon, "faint" if self.is_cut else tone)
        signs = ["lock"] * file.is_read_only + ["users"] * bool(file.shared)
        signs += ["message-square-text"] * bool(file.comment)
        room = w - 36 - 17 * len(signs) - 12 * len(file.tags)
        ink = "faint" if self.is_cut else "ink"
        at = x + 24 + sketch.text((x + 19, y, room, h), file.name, None, ink)
        for tag in file.tags:
            sketch.box((at, y + h // 2 - 4, 9, 9), TAGS[tag], None, 4)
            at += 12
        for sign in signs:
            sketch.icon((at, y, 14, h), sign, "muted", 12)
            at += 17
        if not file.is_binned and w > 60:
            place, on = Rect(x + w - 14, y + h // 2 - 10, 20, 20), file.is_starred
            if on:
                sketch.box(place, "gold", None, 10)
            sketch.icon(place, "star", "white" if on else "outline", 14)
            verb, effect = "Unstar" if on else "Star", Do(Star((file.id,), not on))
            sketch.add(
                Control(place, "button", f"{verb} {file.name}", effect, tip=verb, tints=True)
            )


@dataclass(slots=True)
class _Owner:
    name: str

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, 20

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        x, y, w, h = rect
        Avatar(self.name, 20).arrange(sketch, Rect(x, y, 20, h))
        sketch.text((x + 26, y, w - 26, h), self.name, None, "muted")


@dataclass(slots=True)
class _Tile:
    file: File
    side: int
    is_cut: bool
    editor: Field | None

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, self.side + 62

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        sketch.keep(("tile", rect), self, partial(self._draw, sketch, rect))

    def _draw(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, w, _), file, side = rect, self.file, self.side
        Picture(file, side).arrange(sketch, Rect(x, y + 3, w, side))
        signs = [("star", "gold")] * file.is_starred + [("lock", "muted")] * file.is_read_only
        signs += [("users", "muted")] * bool(file.shared) + [("tag", TAGS[t]) for t in file.tags]
        for at, sign in enumerate(signs[: side // 14]):
            sketch.icon((x + w - 13, y + 2 + 14 * at, 12, 12), *sign, 12)
        if self.editor:
            self.editor.arrange(sketch, Rect(x - 2, y + side + 7, w + 4, sketch.look.control))
        else:
            face, ink = sized(sketch, -1), "faint" if self.is_cut else "ink"
            for at, line in enumerate(_broken(face, file.name, w - 6, 56 // face.height)):
                place = x + 3, y + side + 6 + at * face.height, w - 6, face.height
                sketch.text(place, line, face, ink, "center")


def _broken(face: Font, name: str, room: int, most: int) -> list[str]:
    """A name on at most so many lines, which also break after a hyphen or an underscore."""
    lines = [""]
    for part in _PARTS.findall(name):
        if lines[-1] and len(lines) < most and face.width((lines[-1] + part).rstrip()) > room:
            lines.append("")
        lines[-1] += part
    return [each.strip() for each in lines]


def _editor(can: Actions, file: File) -> Field:
    """A click elsewhere keeps the new name, and ends the editing even if the name is refused."""

    def entered(inputs: Inputs) -> Effect:
        return Do(Rename(file.id, inputs.text("name").strip()), can.route)

    field = Field("name", "Name", file.name, autofocus=True, select=(0, len(file.stem)))
    field.on_enter, field.on_escape = Given(entered), Go(can.route)
    field.on_blur = Given(lambda inputs: Several(Go(can.route), entered(inputs)))
    return field


def _columns(can: Actions, room: int) -> list[Heading]:
    """The columns that fit, of which the first three always show."""
    now, layout = can.listing, can.context.layout
    wanted = ["Modified", "Size", "Owner", "Type"]
    if not now.is_folder:
        wanted = ["Deleted" if now.place == BIN else "Modified", "Location", *wanted[1:]]
    widths = _WIDTHS | {"Owner": 150 if layout == 1 else 130}
    room -= _NAME_WIDTH + 42
    while len(wanted) > 3 and sum(widths[each] for each in wanted) > room:
        wanted.pop()
    spare = room - sum(widths[each] for each in wanted)
    filtered = dict(now.filters)

    def heading(title: str) -> Heading:
        # Where the Type column has no room, the Name column has its filter.
        column = "Type" if title == "Name" and "Type" not in wanted else title
        has_filter = column in FILTERS and layout != 1
        return Heading(
            title,
            max(_NAME_WIDTH + min(spare, 0), 200) if title == "Name" else widths[title],
            title in ("Name", "Location") or (title == "Owner" and spare < 120),
            "right" if title == "Size" else "left",
            Go(can.route.showing(now.by(title))),
            (now.sort == title) * (-1 if now.falling else 1),
            partial(menus.filtering, can, column) if has_filter else (),
            column in filtered,
        )

    return [heading(each) for each in ("Name", *_ORDERS[layout]) if each in ("Name", *wanted)]


def _empty_text(can: Actions) -> str:
    now = can.listing
    if now.text or now.filters:
        return "Nothing matches your search" if now.text else "Nothing matches these filters"
    if now.place == SHARED:
        return "Nothing is shared"
    return f"Nothing in {can.words.place(now.place)}" if now.place else "This folder is empty"


def rows(can: Actions, renaming: int | None, room: int) -> Widget:
    """`room` is about the width that the list will have."""
    files, route, people, layout = can.files, can.route, can.store[Person], can.context.layout
    cut = can.held.keys if can.held and can.held.is_cut else ()
    shared: dict[str, Any] = {
        "id": LIST,
        "keys": can.listed.keys,
        "selection": route.selection,
        "on_select": lambda selection: Go(route._replace(selection=selection)),
        "name": lambda key: files[key].name,
        "kind": can.listing.kind,
        "content": f"{tuple(can.listing)} {route.has_icons and route.zoom}",
        "on_open": can.opening,
        "menu": partial(menus.for_rows, can),
        "blank_menu": partial(menus.for_blank, can),
        "carries": Carried,
        "accepts": can.dropping,
        "type_ahead": True,
        "empty": _empty_text(can),
    }
    if route.has_icons:

        def tile(key: int) -> Widget:
            editor = _editor(can, files[key]) if key == renaming else None
            return _Tile(files[key], route.zoom, key in cut, editor)

        width = max(route.zoom * 5 // 4 + 44, 112)
        return List(**shared, row=tile, height=route.zoom + 70, tile_width=width)
    columns, written = _columns(can, room), formats(can.store)

    def cell(file: File, title: str) -> str | Widget:
        match title:
            case "Name" if file.id == renaming:
                return Row(Icon(*file.icon), Grow(_editor(can, file)), gap=2)
            case "Name":
                return _Name(file, file.id in cut)
            case "Size":
                return "" if file.is_folder else size_text(file.size)
            case "Owner":
                return _Owner(people[file.owner].name) if layout == 1 else people[file.owner].name
            case "Type":
                return kind_text(file)
            case "Location":
                return path_text(files, file.parent)
        return written.date((title == "Deleted" and file.binned_on) or file.modified)

    def cells(key: int) -> Sequence[str | Widget]:
        file = files[key]
        return [cell(file, each[0]) for each in columns]

    table = Table(**shared, columns=columns, cells=cells, height=(0, 32, 24)[layout])
    return Area(table, "Columns", role="region", menu=partial(menus.for_headings, can))
