"""What can be done in a window as it stands. Menus, toolbars and shortcuts all draw on this."""

from pixelgym_env.tasks.office.app import Command, Context
from pixelgym_env.tasks.office.apps.files import commands
from pixelgym_env.tasks.office.apps.files.contents import entries_of, is_editable
from pixelgym_env.tasks.office.apps.files.listing import BIN, STARRED, Listing, listed
from pixelgym_env.tasks.office.apps.files.route import PATH, Route
from pixelgym_env.tasks.office.apps.files.wording import WORDINGS, counted
from pixelgym_env.tasks.office.drive import HOME, TAGS, Carried, File
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Clip, Copy, Do, Effect, Go, Item, OpenRecord, Several, Undo
from pixelgym_env.ui.kit.selection import Selection


class Actions:
    """`keys` are what is acted on: the selected rows, unless others are given."""

    def __init__(
        self, store: Store, route: Route, context: Context, keys: tuple[int, ...] | None = None
    ) -> None:
        self.store, self.context, self.route, self.files = store, context, route.plain, store[File]
        self.listing, self.words = route.listing, WORDINGS[context.layout]
        self.listed = listed(store, route.listing)
        self.keys = route.selection.among(self.listed.keys) if keys is None else keys
        self.in_bin = route.listing.place == BIN and keys is None
        self.live = () if self.in_bin else self.keys
        self.one = self.files[self.live[0]] if len(self.live) == 1 else None
        self.here = self.listing.folder if self.listing.is_folder else None
        self.is_typing_path = bool(route.asking and route.asking.what == PATH)
        load = context.clipboard.load
        self.held = load if isinstance(load, Carried) else None

    def named(self, keys: tuple[int, ...]) -> str:
        file = self.files.get(keys[0]) if len(keys) == 1 else None
        return f'"{file.name}"' if file else counted(len(keys), "item")

    def ask(self, what: str, keys: tuple[int, ...]) -> Effect | None:
        return Go(self.route.ask(what, keys)) if keys else None

    def making(self, command: Command, say: str = "") -> Do:
        """Do a command, and select what it has made."""
        first = self.files.new_id()

        def then(store: Store) -> Route:
            made = [key for key in listed(store, self.listing).keys if key >= first]
            return self.route._replace(selection=Selection.of(made)) if made else self.route

        return Do(command, then, say)

    def moving(self, keys: tuple[int, ...], folder: int) -> Do:
        say = f"Moved {self.named(keys)} to {self.files[folder].name}."
        return Do(commands.Move(keys, folder), self.route, say)

    def copying(self, keys: tuple[int, ...], folder: int) -> Do:
        say = f"Copied {self.named(keys)} to {self.files[folder].name}."
        return self.making(commands.CopyTo(keys, folder), say)

    def binning(self, keys: tuple[int, ...]) -> Do:
        return Do(commands.Bin(keys), say=f"Moved {self.named(keys)} to {self.words.bin}.")

    def dropping(self, target: int | str | None, load: object) -> Effect | None:
        """What a drop does on a folder, on a place, or on the blank part of the list."""
        if not isinstance(load, Carried) or not all(key in self.files for key in load.keys):
            return None
        keys, target = load.keys, self.here if target is None else target
        items = [self.files[key] for key in keys]
        if isinstance(target, int):
            folder = self.files[target]
            is_there = all(each.parent == target and not each.is_binned for each in items)
            is_refused = not folder.is_folder or folder.is_binned or target in keys or is_there
            return None if is_refused else self.moving(keys, target)
        if any(each.is_binned for each in items):
            return None
        if target in TAGS:
            return Do(commands.Tag(keys, target), say=f"Tagged {self.named(keys)} {target}.")
        if target == STARRED:
            return Do(commands.Star(keys), say=f"Added {self.named(keys)} to {self.words.starred}.")
        return self.binning(keys) if target == BIN else None

    def opening(self, key: int) -> Effect | None:
        file = self.files[key]
        if file.is_binned:
            return self.ask("properties", (key,))
        if file.is_folder:
            return Go(self.route.at(self.store, key))
        how = "edit" if is_editable(file) and not file.is_read_only else "view"
        return OpenRecord(file, otherwise=self.ask(how, (key,)))

    def open(self) -> Item:
        return Item("Open", self.one and self.opening(self.one.id), "folder-open", "Enter")

    def glance(self) -> Item:
        """Shows a file without starting its application."""
        is_file = self.one and not self.one.is_folder
        return Item("Quick look", self.ask("view", self.live) if is_file else None, "eye", " ")

    def edit(self) -> Item:
        is_text = self.one and is_editable(self.one) and not self.one.is_read_only
        return Item("Edit text", self.ask("edit", self.live) if is_text else None, "file-pen-line")

    def locate(self) -> Item:
        one = None if self.here else self.one
        there = one and Go(self.route.at(self.store, one.parent, (one.id,)))
        return Item("Show in its folder", there, "folder-search")

    def new(self, folder: int | None = None) -> list[Item]:
        where = (folder,) if folder else (self.here,) if self.here else ()
        return [
            Item("New folder…", self.ask("new folder", where), "folder-plus", "Ctrl+Shift+N"),
            Item("New text file…", self.ask("new file", where), "file-plus"),
        ]

    def _holding(self, is_cut: bool) -> Effect | None:
        names = "\n".join(self.files[key].name for key in self.live[:100])
        return Copy(Clip(names, Carried(self.live, is_cut))) if self.live else None

    def cut(self) -> Item:
        return Item("Cut", self._holding(True), "scissors", "Ctrl+X")

    def copy(self) -> Item:
        return Item("Copy", self._holding(False), "copy", "Ctrl+C")

    def paste(self, into: int | None = None) -> Item:
        held, folder, effect = self.held, into or self.here, None
        if held and folder and held.is_cut:
            moved = self.moving(held.keys, folder)
            moved.then = self.route._replace(selection=Selection.of(held.keys))
            effect = Several(moved, Copy(Clip()))
        elif held and folder:
            effect = Several(self.copying(held.keys, folder))
        if into:
            return Item("Paste into folder", effect, "clipboard-paste")
        return Item("Paste", effect, "clipboard-paste", "Ctrl+V")

    def duplicate(self) -> Item:
        made = self.making(commands.CopyTo(self.live, None)) if self.live else None
        return Item("Duplicate", made, "copy-plus", "Ctrl+D")

    def rename(self) -> Item:
        """What is not a row, such as a folder of the tree, is first shown in its own folder."""
        one, route = self.one, self.route
        if not one or one.id == HOME:
            return Item("Rename", None, "pencil", "F2")
        if one.id not in self.listed.keys.places:
            route = route.at(self.store, one.parent)
        editing = route._replace(renaming=one.id, selection=Selection.of([one.id]))
        return Item("Rename", Go(editing), "pencil", "F2")

    def move_to(self) -> Item:
        return Item("Move to…", self.ask("move", self.keys), "folder-input")

    def copy_to(self) -> Item:
        return Item("Copy to…", self.ask("copy", self.live), "folder-output")

    def delete(self) -> Item:
        effect = self.binning(self.live) if self.live else None
        return Item(self.words.delete, effect, "trash-2", "Delete")

    def purge(self) -> Item:
        return Item(
            f"{self.words.purge}…", self.ask("purge", self.keys), "circle-x", "Shift+Delete"
        )

    def restore(self) -> Item:
        keys = self.keys if self.in_bin else ()
        effect = Do(commands.Restore(keys), say=f"Restored {self.named(keys)}.") if keys else None
        return Item(self.words.restore, effect, "archive-restore")

    def empty(self) -> Item:
        keys = tuple(sorted(listed(self.store, Listing.of(BIN)).keys))
        return Item(f"Empty {self.words.bin}…", self.ask("empty", keys), "trash")

    def star(self) -> Item:
        live = self.live
        is_on = bool(live) and all(self.files[key].is_starred for key in live)
        effect = Do(commands.Star(live, not is_on)) if live else None
        return Item(self.words.star[is_on], effect, "star-off" if is_on else "star")

    def tags(self) -> Item:
        def items() -> list[Item]:
            has = {tag: all(tag in self.files[key].tags for key in self.live) for tag in TAGS}
            return [
                Item(tag, Do(commands.Tag(self.live, tag, not on)), "tag", "", on, tone=TAGS[tag])
                for tag, on in has.items()
            ]

        return Item("Tags", None, "tag", items=items if self.live else ())

    def share(self) -> Item:
        return Item("Share…", self.one and self.ask("share", self.live), "user-plus")

    def compress(self) -> Item:
        keys = () if HOME in self.live else self.live
        return Item("Compress…", self.ask("compress", keys), "file-archive")

    def extract(self) -> list[Item]:
        one = self.one if self.one and entries_of(self.one) is not None else None
        beside = one and self.making(commands.Extract(one.id, None), f'Extracted "{one.name}".')
        return [
            Item("Extract to a new folder", beside, "package-open"),
            Item("Extract to…", one and self.ask("extract", self.live), "folder-output"),
        ]

    def properties(self) -> Item:
        keys = self.keys or ((self.here,) if self.here else ())
        return Item(self.words.properties, self.ask("properties", keys), "info", "Alt+Enter")

    def undo(self) -> Item:
        return Item("Undo", Undo() if self.context.can_undo else None, "undo-2", "Ctrl+Z")

    def redo(self) -> Item:
        return Item("Redo", Undo(True) if self.context.can_redo else None, "redo-2", "Ctrl+Y")

    def travel(self) -> list[Item]:
        """Back, Forward and Up."""
        route, here, up = self.route, self.listing.folder, None
        if not self.listing.place and here != HOME:
            up = Go(route.at(self.store, self.files[here].parent, (here,)))
        ahead = Go(route.forward()) if route.ahead else None
        return [
            Item("Back", Go(route.back()) if route.behind else None, "arrow-left", "Alt+ArrowLeft"),
            Item("Forward", ahead, "arrow-right", "Alt+ArrowRight"),
            Item("Up", up, "arrow-up", "Alt+ArrowUp"),
        ]

    def type_path(self) -> Item:
        return Item("Go to folder…", Go(self.route.ask(PATH, ())), "text-cursor-input", "Ctrl+L")

    @property
    def has_preview(self) -> bool:
        chosen = self.route.has_preview
        return self.context.width >= self.words.preview_from if chosen is None else chosen

    def preview(self) -> Item:
        shows = self.has_preview
        effect = Go(self.route._replace(has_preview=not shows))
        icon = "panel-bottom" if self.context.layout == 2 else "panel-right"
        return Item(self.words.preview, effect, icon, "Alt+P", shows)

    def views(self) -> list[Item]:
        route, (rows, tiles) = self.route, self.words.views
        return [
            Item(rows, Go(route._replace(has_icons=False)), "list", "Ctrl+1", not route.has_icons),
            Item(
                tiles, Go(route._replace(has_icons=True)), "layout-grid", "Ctrl+2", route.has_icons
            ),
        ]
