"""What can be done in an open deck, as entries that menus, toolbars and the inspector share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.slides import commands as c
from pixelgym_env.tasks.office.apps.slides import shape_commands as s
from pixelgym_env.tasks.office.apps.slides.deck import KINDS, TEXT_SIZES, Shape, Slide
from pixelgym_env.tasks.office.apps.slides.designs import LAYOUTS
from pixelgym_env.tasks.office.apps.slides.reading import deck_of
from pixelgym_env.tasks.office.apps.slides.route import CANVAS, TEXT, Choosing, Route, Spot
from pixelgym_env.tasks.office.apps.slides.wording import counted
from pixelgym_env.tasks.office.drive import HOME, File
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Clip,
    Close,
    Copy,
    Do,
    Effect,
    Focus,
    Go,
    Item,
    Say,
    Several,
    Undo,
)
from pixelgym_env.ui.kit.selection import Selection

_ALIGNMENTS = {
    "left": "align-start-vertical",
    "centre": "align-center-vertical",
    "right": "align-end-vertical",
    "top": "align-start-horizontal",
    "middle": "align-center-horizontal",
    "bottom": "align-end-horizontal",
}


@dataclass(frozen=True)
class Copied:
    """What the clipboard holds: shapes, or else slides."""

    shapes: tuple[Shape, ...] = ()
    slides: tuple[Slide, ...] = ()


def copying(copied: Copied) -> Copy:
    texts = [each.text for each in copied.shapes] + [each.title for each in copied.slides]
    return Copy(Clip("\n".join(filter(None, texts)), copied))


def divided(*groups: list[Item]) -> list[Item]:
    return [item for group in groups for item in (DIVIDER, *group)][1:]


def history(context: Context) -> list[Item]:
    undo, redo = Undo() if context.can_undo else None, Undo(True) if context.can_redo else None
    return [Item("Undo", undo, "undo-2", "Ctrl+Z"), Item("Redo", redo, "redo-2", "Ctrl+Y")]


def asking(route: Route, purpose: Any, folder: int = HOME) -> Go:
    return Go(route._replace(dialog=Choosing(purpose, Chooser(folder))))


def new_and_open(route: Route) -> list[Item]:
    return [
        Item("New deck…", asking(route, "new"), "file-plus", "Ctrl+N"),
        Item("Open…", asking(route, "open"), "folder-open", "Ctrl+O"),
    ]


class Actions:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.route = spot, spot.route
        self.slides = spot.file.id, spot.slide_keys
        """The first arguments of a command on the selected slides."""
        self.shapes = spot.at, spot.keys
        """The first arguments of a command on the selected shapes."""

    def _on_shapes(self, command: Callable[..., s.OnShapes], *rest: object) -> Do | None:
        return Do(command(*self.shapes, *rest)) if self.spot.keys else None

    def adding_shapes(self, command: s.OnSlide, editing: str = "") -> Effect:
        """Do a command, and select the shapes that it adds."""
        spot = self.spot

        def after(store: Store) -> Route:
            new = deck_of(store[File][spot.file.id])[spot.slide.id].shapes[len(spot.slide.shapes) :]
            chosen = Selection.of(each.id for each in new)
            return spot.route._replace(shapes=chosen, editing=editing, mode="edit", dialog=None)

        return Do(command, after) if editing else Several(Do(command, after), Focus(CANVAS))

    def adding_slides(self, command: c.OnSlides) -> Effect:
        """Do a command, and select the slides that it adds."""
        spot = self.spot

        def after(store: Store) -> Route:
            keys = deck_of(store[File][spot.file.id]).keys
            new = Selection.of(key for key in keys if key not in spot.deck.keys.places)
            return spot.route._replace(slides=new, shapes=Selection(), dialog=None)

        return Do(command, after)

    def typing(self, editing: str, shapes: Selection | None = None) -> Effect:
        """Open the field for the notes, or for a shape's text."""
        if self.route.attached or self.spot.file.is_read_only:
            return Say(c.ATTACHED if self.route.attached else c.READ_ONLY, True)
        chosen = shapes or self.route.shapes
        return self.spot.go(editing=editing, shapes=chosen, mode="edit")

    def file(self) -> list[Item]:
        route = self.route
        copy = None if route.attached else asking(route, "copy", self.spot.file.parent)
        return divided(
            [*new_and_open(route), Item("Make a copy…", copy, "copy")],
            [self.close(), Item("Quit", Close(), keys="Ctrl+Q")],
        )

    def close(self) -> Item:
        return Item("Close deck", Go(self.route.opening(0)), "house", "Ctrl+W")

    def clipboard(self) -> list[Item]:
        """These act on the selected shapes, and with none on the selected slides."""
        spot, clip, paste = self.spot, self.spot.context.clipboard.load, None
        slides = () if spot.keys else tuple(x for x in spot.deck.slides if x.id in spot.slide_keys)
        copy = copying(Copied(spot.chosen, slides))
        if isinstance(clip, Copied) and clip.shapes:
            paste = self.adding_shapes(s.PasteShapes(spot.at, clip.shapes))
        elif isinstance(clip, Copied):
            paste = self.adding_slides(c.PasteSlides(*self.slides, clip.slides))
        return [
            Item("Cut", Several(copy, self.removals()[1].effect), "scissors", "Ctrl+X"),
            Item("Copy", copy, "copy", "Ctrl+C"),
            Item("Paste", paste, "clipboard", "Ctrl+V"),
        ]

    def removals(self) -> list[Item]:
        """Duplicate and Delete, for the selected shapes or else the selected slides."""
        if self.spot.keys:
            again: Effect | None = self.adding_shapes(s.PasteShapes(self.spot.at, self.spot.chosen))
            delete: Effect | None = Do(s.DeleteShapes(*self.shapes))
        else:
            again, delete = (each.effect for each in self.slide_edits()[:2])
        return [
            Item("Duplicate", again, "copy-plus", "Ctrl+D"),
            Item("Delete", delete, "trash-2", "Delete"),
        ]

    def select_all(self) -> Item:
        every = Selection.of(each.id for each in self.spot.slide.shapes)
        return Item("Select all objects", self.spot.selecting(every), "", "Ctrl+A")

    def replace(self) -> Item:
        return Item("Find and replace…", self.spot.go(dialog="replace"), "search", "Ctrl+F")

    def views(self) -> list[Item]:
        spot, mode = self.spot, self.route.mode
        sorter, notes = spot.go(mode="sorter", shapes=Selection()), self.route.has_notes
        return [
            Item("Editor", spot.go(mode="edit"), "panel-left", checked=mode == "edit"),
            Item("Slide sorter", sorter, "layout-grid", checked=mode == "sorter"),
            Item("Speaker notes", spot.go(has_notes=not notes), "notebook-text", checked=notes),
        ]

    def presenting(self) -> list[Item]:
        spot, none = self.spot, Selection()
        first = next((each for each in spot.deck.slides if not each.is_hidden), None)
        start = first and spot.go(mode="present", slides=Selection.of([first.id]), shapes=none)
        return [
            Item("Present from the start", start, "play", "F5"),
            Item("Present from here", spot.go(mode="present", shapes=none), "monitor", "Shift+F5"),
        ]

    def layouts(self) -> list[Item]:
        return [
            Item(
                name, self.adding_slides(c.AddSlide(*self.slides, name)), icon, "Ctrl+M" * (n == 1)
            )
            for n, (name, icon) in enumerate(LAYOUTS.items())
        ]

    def new_slide(self) -> Item:
        return Item("New slide", None, "plus", items=self.layouts)

    def slide_edits(self) -> list[Item]:
        count, is_hidden = len(self.spot.slide_keys), self.spot.slide.is_hidden
        noun = "slide" if count == 1 else "slides"
        delete = Do(c.DeleteSlides(*self.slides), say=f"Deleted {counted(count, 'slide')}.")
        again = self.adding_slides(c.DuplicateSlides(*self.slides))
        hide = Do(c.HideSlides(*self.slides, not is_hidden))
        return [
            Item(f"Duplicate {noun}", again, "copy-plus"),
            Item(f"Delete {noun}", delete, "trash-2"),
            Item(
                f"{'Show' if is_hidden else 'Hide'} {noun}", hide, "eye" + "-off" * (not is_hidden)
            ),
        ]

    def slide_moves(self) -> list[Item]:
        deck, keys = self.spot.deck, self.spot.slide_keys
        now, last = min(map(deck.number, keys)) - 1, len(deck.slides) - len(keys)

        def item(label: str, to: int, icon: str, shortcut: str) -> Item:
            effect = Do(c.MoveSlides(*self.slides, to)) if 0 <= to <= last and to != now else None
            return Item(label, effect, icon, shortcut)

        return [
            item("Move up", now - 1, "arrow-up", "Alt+ArrowUp"),
            item("Move down", now + 1, "arrow-down", "Alt+ArrowDown"),
            item("Move to the start", 0, "arrow-up-to-line", ""),
            item("Move to the end", last, "arrow-down-to-line", ""),
            Item("Move to position…", self.spot.go(dialog="position")),
        ]

    def slide_menu(self) -> list[Item]:
        return divided([self.new_slide(), *self.slide_edits()], self.slide_moves())

    def insert(self, kind: str) -> Item:
        name, icon = KINDS[kind]
        if kind == "picture":
            return Item(f"{name}…", asking(self.route, "picture"), icon)
        effect = self.adding_shapes(s.Insert(self.spot.at, kind), TEXT * (kind == "text"))
        return Item(name, effect, icon)

    def figures(self) -> list[Item]:
        return [self.insert(kind) for kind in KINDS if kind not in ("text", "picture")]

    def inserts(self) -> list[Item]:
        shape = Item("Shape", None, "shapes", items=self.figures)
        return [self.insert("text"), shape, self.insert("picture")]

    def _texts(self, field: str, value: object) -> Do | None:
        has_text = any(each.holds_text for each in self.spot.chosen)
        return self._on_shapes(s.Restyle, field, value) if has_text else None

    def _is(self, field: str, value: object) -> bool:
        texts = [each for each in self.spot.chosen if each.holds_text]
        return bool(texts) and all(getattr(each, field) == value for each in texts)

    def emphasis(self) -> list[Item]:
        listed = ("bold", "bold", "Ctrl+B"), ("italic", "italic", "Ctrl+I"), ("bullets", "list", "")
        return [
            Item(f.capitalize(), self._texts(f, not (on := self._is(f, True))), icon, keys, on)
            for f, icon, keys in listed
        ]

    def text_alignments(self) -> list[Item]:
        names = {"left": "Text left", "center": "Centre text", "right": "Text right"}
        return [
            Item(name, self._texts("align", to), f"align-{to}", checked=self._is("align", to))
            for to, name in names.items()
        ]

    def sizes(self) -> list[Item]:
        return [
            Item(f"{n} pt", self._texts("size", n), checked=self._is("size", n)) for n in TEXT_SIZES
        ]

    def paints(self) -> list[Item]:
        """These show the swatches."""
        names = {"fill": "Fill colour", "outline": "Outline colour", "ink": "Text colour"}
        icons, spot = {"fill": "paint-bucket", "outline": "pen-line", "ink": "baseline"}, self.spot
        return [
            Item(name, spot.go(paint=field, panel="format") if spot.keys else None, icons[field])
            for field, name in names.items()
        ]

    def alignments(self) -> list[Item]:
        return [
            Item(f"Align {edge}", self._on_shapes(s.Align, edge), icon)
            for edge, icon in _ALIGNMENTS.items()
        ]

    def distributions(self) -> list[Item]:
        return [
            Item(
                f"Distribute {way}ly",
                self._on_shapes(s.Distribute, axis) if len(self.spot.keys) > 2 else None,
                f"align-{way}-distribute-center",
            )
            for axis, way in enumerate(("horizontal", "vertical"))
        ]

    def stackings(self) -> list[Item]:
        shapes, keys = self.spot.slide.shapes, self.spot.keys
        depths = [at for at, each in enumerate(shapes) if each.id in keys] or [0]
        most, low, high = len(shapes) - len(keys), depths[0], depths[-1] + 1 - len(depths)

        def item(label: str, to: int, icon: str, shortcut: str, is_usable: bool) -> Item:
            return Item(
                label, self._on_shapes(s.Restack, to) if is_usable else None, icon, shortcut
            )

        return [
            item("Bring to front", most, "bring-to-front", "Ctrl+Shift+ArrowUp", low < most),
            item(
                "Bring forward", min(high + 1, most), "layer-arrow-up", "Ctrl+ArrowUp", low < most
            ),
            item("Send backward", max(low - 1, 0), "layer-arrow-down", "Ctrl+ArrowDown", high > 0),
            item("Send to back", 0, "send-to-back", "Ctrl+Shift+ArrowDown", high > 0),
        ]

    def place(self) -> Item:
        return Item("Size and position…", self.spot.one and self.spot.go(dialog="place"), "ruler")

    def edit_text(self) -> Item:
        can = self.spot.one and self.spot.one.holds_text
        return Item("Edit text", self.typing(TEXT) if can else None, "text-cursor", "F2")

    def arrange_menu(self) -> list[Item]:
        return divided(self.stackings(), self.alignments(), self.distributions(), [self.place()])

    def format_menu(self) -> list[Item]:
        size = Item("Text size", None, "a-arrow-up", items=self.sizes)
        return divided(
            [self.edit_text()], [size, *self.emphasis()], self.text_alignments(), self.paints()
        )

    def shape_menu(self) -> list[Item]:
        align = divided(self.alignments(), self.distributions())
        return divided(
            [*self.clipboard(), *self.removals()],
            [*self.stackings(), Item("Align", None, "align-start-vertical", items=align)],
            [self.edit_text(), *self.paints(), self.place()],
        )

    def canvas_menu(self) -> list[Item]:
        return divided(
            [self.clipboard()[2], self.select_all()],
            self.inserts(),
            [self.new_slide(), *self.slide_edits()],
        )
