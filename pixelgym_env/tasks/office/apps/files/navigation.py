"""The ways of getting about: the side bar, the path and the search field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pixelgym_env.tasks.office.apps.files import menus
from pixelgym_env.tasks.office.apps.files.actions import Actions
from pixelgym_env.tasks.office.apps.files.listing import BIN, STARRED, Listing, folded, subfolders
from pixelgym_env.tasks.office.apps.files.route import LIST, PATH
from pixelgym_env.tasks.office.drive import HOME, TAGS, Carried, File, ancestry, path_text
from pixelgym_env.ui.kit.buttons import Tool
from pixelgym_env.ui.kit.controls import Control
from pixelgym_env.ui.kit.effects import (
    Effect,
    Focus,
    Given,
    Go,
    Inputs,
    Item,
    Popup,
    Say,
    Several,
)
from pixelgym_env.ui.kit.fields import Field, Suggestion
from pixelgym_env.ui.kit.fonts import fit
from pixelgym_env.ui.kit.labels import sized
from pixelgym_env.ui.kit.sketch import Sketch
from pixelgym_env.ui.kit.trees import Node, Tree
from pixelgym_env.ui.page import Rect


def _badges(file: File) -> tuple[str, ...]:
    return (BIN,) if file.is_binned else ()


def _folders(can: Actions, inside: dict[int, list[int]], key: int, depth: int) -> Iterator[Node]:
    route, is_open = can.route, key in can.route.expanded
    node = Node(can.files[key].name, Go(route.at(can.store, key)), "folder", depth, tone="gold")
    node.is_current, node.is_open = key == can.listing.folder and not can.listing.place, is_open
    node.menu, node.accepts = partial(menus.for_folder, can, key), partial(can.dropping, key)
    if key in menus.FIXED:
        node.icon, node.tone = menus.FIXED[key], "accent"
    else:
        node.carries = Carried((key,))
    if key in inside:
        node.toggle = Go(route._replace(expanded=route.expanded ^ {key}))
    yield node
    for each in inside.get(key, ()) if is_open else ():
        yield from _folders(can, inside, each, depth + 1)


def _place(can: Actions, place: str) -> Node:
    effect, icon = Go(can.route.to(Listing.of(place))), menus.PLACES.get(place, "tag")
    node = Node(can.words.place(place), effect, icon, 0, place == can.listing.place)
    node.tone = TAGS.get(place, "gold" if place == STARRED else "muted")
    node.accepts = partial(can.dropping, place)
    if place == BIN:
        node.badge = str(can.files.tally(_badges)[BIN] or "")
        node.menu = lambda: [Item("Open", effect, "folder-open"), can.empty()]
    return node


def side_bar(can: Actions) -> Tree:
    folders = list(_folders(can, subfolders(can.files), HOME, 0))
    places, tags = ([_place(can, each) for each in group] for group in (menus.PLACES, TAGS))
    if can.context.layout == 0:
        nodes = [*places, Node("FOLDERS"), *folders, Node("TAGS"), *tags]
    elif can.context.layout == 1:
        nodes = [*folders, Node("Views"), *places, Node("Tags"), *tags]
    else:
        nodes = [Node("Drive"), *folders, Node("Collections"), *places, Node("Tags"), *tags]
    return Tree("folders", nodes)


@dataclass(slots=True)
class Path:
    """The folders down to the open one. Those that do not fit go into a menu at the start.

    A click beside them turns the path into a field.
    """

    can: Actions
    larger: int = 0
    is_framed: bool = False

    def measure(self, sketch: Sketch, room: int) -> tuple[int, int]:
        return room, sketch.look.control

    def _crumbs(self) -> Sequence[tuple[str, Go, Any]]:
        can, place = self.can, self.can.listing.place
        if place:
            return [(can.words.place(place), Go(can.route.to(Listing.of(place))), place)]
        chain = ancestry(can.files, can.listing.folder)
        return [(each.name, Go(can.route.at(can.store, each.id)), each.id) for each in chain]

    def arrange(self, sketch: Sketch, rect: Rect) -> None:
        (x, y, _, h), can, crumbs = rect, self.can, self._crumbs()
        if can.is_typing_path:
            _path_field(can).arrange(sketch, rect)
            return
        sketch.add(Control(rect, "region", "Path", can.type_path().effect))
        if self.is_framed:
            sketch.box(rect, "surface", "outline", sketch.look.radius)
        faces = [sized(sketch, self.larger)] * (len(crumbs) - 1) + [
            sized(sketch, self.larger, True)
        ]
        widths = [fit(f, each[0], 260)[1] + 12 for f, each in zip(faces, crumbs, strict=True)]
        first, x = 0, x + 3
        while first < len(crumbs) - 1 and sum(w + 14 for w in widths[first:]) > rect.w - 30 * bool(
            first
        ):
            first += 1
        if first:
            above = Popup([Item(name, go, "folder", tone="gold") for name, go, _ in crumbs[:first]])
            Tool("Folders above", above, "ellipsis", small=True).arrange(
                sketch, Rect(x, y + 3, 22, h - 6)
            )
            x += 22
        for at in range(first, len(crumbs)):
            name, effect, target = crumbs[at]
            if at:
                sketch.icon((x, y, 14, h), "chevron-right", "muted", 12)
                x += 14
            w, ink = (
                min(widths[at], rect.right - x - 3),
                "ink" if at == len(crumbs) - 1 else "muted",
            )
            sketch.text((x + 6, y, w - 12, h), name, faces[at], ink)
            control = Control(Rect(x, y + 3, max(w, 1), h - 6), "button", name, effect, tints=True)
            control.accepts = partial(can.dropping, target)
            if isinstance(target, int):
                control.menu = partial(menus.for_folder, can, target)
            sketch.add(control)
            x += w


def _folder_at(can: Actions, path: str) -> int | None:
    """A path starts at the top folder, which it need not name. Case does not matter."""
    names = [folded(each.strip()) for each in re.split(r"[/\\]", path.strip('" ')) if each.strip()]
    inside, folder = subfolders(can.files), HOME
    for name in names[names[:1] == ["home"] :]:
        found = [key for key in inside.get(folder, ()) if folded(can.files[key].name) == name]
        if not found:
            return None
        folder = found[0]
    return folder


def _path_field(can: Actions) -> Field:
    files = can.files

    def entered(inputs: Inputs) -> Effect:
        if folder := _folder_at(can, inputs.text(PATH)):
            return Several(Go(can.route.at(can.store, folder)), Focus(LIST))
        return Say(f'There is no folder "{inputs.text(PATH)[:80]}". Check the path.', True)

    def suggest(text: str) -> list[Suggestion]:
        above, _, start = text.rpartition("/")
        keys = subfolders(files).get(_folder_at(can, above) or 0, ())
        fitting = (key for key in keys if folded(files[key].name).startswith(folded(start)))
        return [Suggestion(files[key].name, f"{path_text(files, key)}/") for key in fitting]

    field = Field(PATH, "Path", path_text(files, can.listing.folder), icon="folder", autofocus=True)
    field.on_enter, field.suggest, field.eager = Given(entered), suggest, False
    field.on_escape = field.on_blur = Go(can.route)
    return field


def search_field(can: Actions, width: int) -> Field:
    now, route = can.listing, can.route
    where = can.words.place(now.place) or can.files[now.folder].name
    field = Field("search", "Search", now.text, f"Search {where}", "search", width=width)
    field.searching(lambda text: Go(route.searching(text.strip())))
    field.on_escape = Several(field.on_escape, Focus(LIST))
    field.on_key = {"ArrowDown": Focus(LIST)}.get
    return field
