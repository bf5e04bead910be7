"""What can be done with the selection, as entries that menus, ribbons and toolbars share."""

from typing import Any

from pixelgym_env.tasks.office.app import Context
from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer import editing
from pixelgym_env.tasks.office.apps.writer.document import (
    BODY,
    BULLET,
    HEADINGS,
    NUMBER,
    QUOTE,
    SIZES,
    TITLE,
    Format,
    Paragraph,
    Place,
    Span,
)
from pixelgym_env.tasks.office.apps.writer.route import FIND, PAGE, Choosing, Finding, Route
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.drive import DOCUMENTS
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.ui.kit.effects import (
    DIVIDER,
    Clip,
    Close,
    Copy,
    Effect,
    Focus,
    Given,
    Go,
    Item,
    Say,
    Several,
    Undo,
)

COLORS = ("red", "orange", "green", "teal", "blue", "purple", "pink")
HIGHLIGHTS = ("yellow", "green", "blue", "pink", "purple")
TEXT_SIZES = (10, 11, 12, 13, 14, 16, 18, 22, 28)
_EMPHASES = (
    ("bold", "Bold", "bold", "Ctrl+B"),
    ("italic", "Italic", "italic", "Ctrl+I"),
    ("underline", "Underline", "underline", "Ctrl+U"),
    ("strike", "Strikethrough", "strikethrough", "Ctrl+Shift+X"),
)
_ALIGNMENTS = (
    ("left", "Align left", "Ctrl+L"),
    ("center", "Centre", "Ctrl+E"),
    ("right", "Align right", "Ctrl+R"),
    ("justify", "Justify", "Ctrl+J"),
)
_STYLES = {TITLE: ("Title", ""), QUOTE: ("Quote", "")}
_STYLES = {name: (name.capitalize(), f"Ctrl+Alt+{name[-1]}") for name in HEADINGS} | _STYLES
_MOST_INSPECTED = 200
"""How many of the selected paragraphs decide whether a button shows as pressed."""


def history(context: Context, is_typing: bool = False) -> list[Item]:
    return [
        Item("Undo", Undo() if context.can_undo or is_typing else None, "undo-2", "Ctrl+Z"),
        Item(
            "Redo", Undo(True) if context.can_redo and not is_typing else None, "redo-2", "Ctrl+Y"
        ),
    ]


def choosing(route: Route, folder: int) -> list[Item]:
    new, old = Choosing("new", Chooser(folder)), Choosing("open", Chooser(folder))
    return [
        Item("New document…", Go(route.showing(new)), "file-plus", "Ctrl+N"),
        Item("Open…", Go(route.showing(old)), "folder-open", "Ctrl+O"),
    ]


def divided(*groups: list[Item]) -> list[Item]:
    return [item for group in groups for item in (DIVIDER, *group)][1:]


class Actions:
    def __init__(self, spot: Spot, context: Context) -> None:
        self.spot, self.context, self.route, self.span = spot, context, spot.route, spot.span
        self.document, self.key = spot.document, spot.file.id
        self.folder = spot.file.parent or DOCUMENTS
        self.size = spot.format.size or SIZES[spot.paragraph.style]
        has_room = context.layout == 0 and context.width >= 1000
        self.shows_outline = self.route.has_outline and (has_room or not spot.shows_comments)
        self._has_room = has_room

    def named(self, *labels: str) -> str:
        return labels[self.context.layout]

    def file(self) -> list[Item]:
        route, copy = self.route, Choosing("copy", Chooser(self.folder))
        why = c.refusal(self.spot.file)
        saved = Say(why or "Every change is saved as you make it.", bool(why))
        return divided(
            choosing(route, self.folder),
            [
                Item("Save", saved, "save", "Ctrl+S"),
                Item("Save a copy…", Go(route.showing(copy)), "copy", "Ctrl+Shift+S"),
            ],
            [
                Item("Close document", Go(route.opening(0)), "x", "Ctrl+W"),
                Item("Quit", Close(), keys="Ctrl+Q"),
            ],
        )

    def history(self) -> list[Item]:
        return history(self.context, bool(self.spot.held.typed))

    def copying(self) -> Copy:
        fragment = editing.copied(self.document, self.span)
        return Copy(Clip(editing.fragment_text(fragment), fragment))

    def _pasting(self, keeps_formats: bool) -> Effect:
        text, load = self.context.clipboard
        is_own = type(load) is tuple and load and isinstance(load[0], Paragraph)
        fragment: Any = (
            load if is_own and keeps_formats else editing.fragment_of(text, self.spot.format)
        )
        return self.spot.doing(c.Paste(self.key, self.span, fragment))

    def clipboard(self) -> list[Item]:
        """Cut, copy, paste, and paste as plain text."""
        copy = cut = paste = plain = None
        if not self.span.is_empty:
            copy = Given(lambda _: self.copying())
            cut = Given(
                lambda _: Several(self.spot.doing(c.Cut(self.key, self.span)), self.copying())
            )
        if self.context.clipboard.text:
            paste, plain = (
                Given(lambda _: self._pasting(True)),
                Given(lambda _: self._pasting(False)),
            )
        return [
            Item("Cut", cut, "scissors", "Ctrl+X"),
            Item("Copy", copy, "copy", "Ctrl+C"),
            Item("Paste", paste, "clipboard", "Ctrl+V"),
            Item("Paste as plain text", plain, "clipboard-type", "Ctrl+Shift+V"),
        ]

    def selects(self) -> list[Item]:
        spot, route, at = self.spot, self.route, self.span.start
        everything = route.selecting(Place(0), self.document.end, reveal=route.reveal)
        extending = Go(route._replace(extends=not route.extends))
        return [
            Item("Select word", spot.selecting(spot.word_at(at))),
            Item("Select sentence", spot.selecting(spot.sentence_at(at))),
            Item("Select paragraph", spot.selecting(spot.paragraph_at(at.paragraph))),
            Item("Select all", Go(everything), keys="Ctrl+A"),
            Item("Extend selection to next click", extending, keys="F8", checked=route.extends),
        ]

    def finding(self, can_replace: bool) -> Route:
        """The bar opens with a short selection as its text."""
        route, (start, end) = self.route, self.span
        if route.finding:
            return route._replace(finding=route.finding._replace(can_replace=can_replace))
        is_short = start.paragraph == end.paragraph and end.offset - start.offset < 60
        first = self.document.text_in(self.span) if is_short else ""
        return route._replace(finding=Finding(can_replace, first))

    def finds(self) -> list[Item]:
        def opening(can_replace: bool) -> Effect:
            return Given(lambda _: Several(Go(self.finding(can_replace)), Focus(FIND)))

        return [
            Item("Find", opening(False), "search", "Ctrl+F"),
            Item("Replace", opening(True), "replace", "Ctrl+H"),
        ]

    def setting(self, field: str = "", value: object = None) -> Effect:
        """With nothing selected, the format is for what is typed next."""
        command, spot = c.SetFormat(self.key, self.span, field, value), self.spot
        if not self.span.is_empty:
            return spot.doing(command)
        return Given(
            lambda _: Go(
                self.route._replace(format=command.changing(spot.format, spot.paragraph.style))
            )
        )

    def _selected_formats(self) -> list[Format]:
        span, found = self.span, list[Format]()
        for index in span.paragraphs[:_MOST_INSPECTED] if not span.is_empty else ():
            paragraph = self.document.paragraphs[index]
            part = slice(*span.within(index, len(paragraph.text)))
            if paragraph.text[part].strip() and not paragraph.runs:
                return [Format()]
            pairs = zip(paragraph.text[part], paragraph.formats()[part], strict=True)
            found += dict.fromkeys([each for letter, each in pairs if letter != " "])
        return found or [self.spot.format]

    def emphases(self) -> list[Item]:
        selected, items = self._selected_formats(), []
        for field, label, icon, keys in _EMPHASES:
            is_on = all(getattr(each, field) for each in selected)
            items.append(Item(label, self.setting(field, not is_on), icon, keys, is_on))
        return items

    def colors(self) -> list[Item]:
        def choices(field: str, none: str, names: tuple[str, ...]) -> list[Item]:
            now = getattr(self.spot.format, field)
            listed = [
                Item(
                    name.capitalize(),
                    self.setting(field, name),
                    "circle-dot",
                    "",
                    name == now,
                    (),
                    name,
                )
                for name in names
            ]
            return [*listed, DIVIDER, Item(none, self.setting(field, ""), "ban")]

        return [
            Item(
                self.named("Font colour", "Text colour", "Ink"),
                icon="baseline",
                items=lambda: choices("color", "Automatic", COLORS),
            ),
            Item(
                "Highlight",
                icon="highlighter",
                items=lambda: choices("highlight", "No highlight", HIGHLIGHTS),
            ),
        ]

    def sizes(self) -> list[Item]:
        return [Item(str(n), self.setting("size", n), checked=n == self.size) for n in TEXT_SIZES]

    def steps(self) -> list[Item]:
        """A size up, a size down, and clearing all formats."""
        at, last = TEXT_SIZES.index(self.size), len(TEXT_SIZES) - 1
        larger = self.setting("size", TEXT_SIZES[at + 1]) if at < last else None
        smaller = self.setting("size", TEXT_SIZES[at - 1]) if at else None
        return [
            Item("Larger text", larger, "a-arrow-up", "Ctrl+]"),
            Item("Smaller text", smaller, "a-arrow-down", "Ctrl+["),
            Item("Clear formatting", self.setting(), "remove-formatting", "Ctrl+\\"),
        ]

    def _paragraphs(self, field: Any, value: object) -> Effect | None:
        if self.spot.paragraph.columns and field != "align" and len(self.span.paragraphs) == 1:
            return None
        return self.spot.doing(c.SetParagraphs(self.key, self.span.paragraphs, field, value))

    def style_name(self) -> str:
        body = self.named("Normal", "Normal text", "Body")
        return _STYLES.get(self.spot.paragraph.style, (body,))[0]

    def styles(self) -> list[Item]:
        body = {BODY: (self.named("Normal", "Normal text", "Body"), "Ctrl+Alt+0")}
        now = self.spot.paragraph.style
        return [
            Item(label, self._paragraphs("style", style), "", keys, style == now)
            for style, (label, keys) in (body | _STYLES).items()
        ]

    def alignments(self) -> list[Item]:
        now = self.spot.paragraph.align
        return [
            Item(label, self._paragraphs("align", how), f"align-{how}", keys, how == now)
            for how, label, keys in _ALIGNMENTS
        ]

    def lists(self) -> list[Item]:
        """Bullets, numbers, and the two indents."""
        indexes, items = self.span.paragraphs[:_MOST_INSPECTED], []
        for style, label, icon, keys in (
            (BULLET, "Bulleted list", "list", "Ctrl+Shift+8"),
            (NUMBER, "Numbered list", "list-ordered", "Ctrl+Shift+7"),
        ):
            is_on = all(self.document.paragraphs[at].style == style for at in indexes)
            effect = self._paragraphs("style", BODY if is_on else style)
            items.append(Item(label, effect, icon, keys, is_on))
        return [
            *items,
            Item(
                "Decrease indent", self._paragraphs("level", -1), "indent-decrease", "Ctrl+Shift+M"
            ),
            Item("Increase indent", self._paragraphs("level", 1), "indent-increase", "Ctrl+M"),
        ]

    def inserts(self) -> list[Item]:
        """A table, today's date, and a comment."""
        spot, today = self.spot, formats(self.spot.store).date(self.spot.store.now)
        table = None if spot.paragraph.columns else Go(self.route.showing("table"))
        return [
            Item("Insert table…", table, "table"),
            Item("Today's date", spot.doing(c.Type(self.key, self.span, today)), "calendar"),
            self.new_comment(),
        ]

    def _changing(self, label: str, how: Any, icon: str) -> Item:
        span, effect = self.span, None
        if self.spot.paragraph.columns:
            is_many = how in ("rows", "columns") and span.start.paragraph < span.end.paragraph
            last = span.paragraphs[-1] if is_many else None
            effect = self.spot.doing(c.ChangeTable(self.key, span.start.paragraph, how, last))
        return Item(label, effect, icon)

    def table_inserts(self) -> list[Item]:
        return [
            self._changing("Insert row above", "above", "arrow-up-from-line"),
            self._changing("Insert row below", "below", "arrow-down-from-line"),
            self._changing("Insert column left", "left", "arrow-left-from-line"),
            self._changing("Insert column right", "right", "arrow-right-from-line"),
        ]

    def table_deletes(self) -> list[Item]:
        return [
            self._changing("Delete row", "rows", "rows-3"),
            self._changing("Delete column", "columns", "columns-3"),
            self._changing("Delete table", "table", "grid-2x2-x"),
        ]

    def commenting(self) -> Route:
        """With nothing selected, a comment is about the word at the caret."""
        span = self.spot.word_at(self.span.start) if self.span.is_empty else self.span
        span = editing.without_break(self.document, span)
        return self.route.selecting(*span, commenting=span, has_comments=True, comment=0)

    def new_comment(self) -> Item:
        effect = Given(lambda _: Go(self.commenting()))
        return Item("New comment", effect, "message-square-plus", "Ctrl+Alt+M")

    def to_comment(self, key: int) -> Route:
        anchor, route = self.document.anchors.get(key), self.route
        route = route.selecting(*anchor, is_jump=True) if anchor else route
        return route._replace(comment=key, has_comments=True)

    def reviews(self) -> list[Item]:
        """The comments before and after the selection, and the count of words."""
        anchors, here = self.document.anchors.items(), self.span.start
        before = [key for key, span in anchors if span.start < here][-1:]
        after = [key for key, span in anchors if span.start > here][:1]
        earlier, later = (
            Go(self.to_comment(keys[0])) if keys else None for keys in (before, after)
        )
        return [
            Item("Previous comment", earlier, "chevron-up"),
            Item("Next comment", later, "chevron-down"),
            Item("Word count…", Go(self.route.showing("count")), "whole-word", "Ctrl+Shift+C"),
        ]

    def panes(self) -> list[Item]:
        """Where only one of the two panes has room, showing the outline hides the comments."""
        route, shows = self.route, self.spot.shows_comments
        outline = route._replace(has_outline=not self.shows_outline)
        if not self._has_room:
            outline = outline._replace(has_comments=False)
        comments = route._replace(has_comments=not shows, commenting=None)
        label = self.named("Navigation pane", "Outline", "Contents")
        return [
            Item(label, Several(Go(outline), Focus(PAGE)), "list-tree", checked=self.shows_outline),
            Item("Comments", Go(comments), "messages-square", checked=shows),
        ]

    def section(self, heading: int) -> Span:
        """A heading, and all that follows it up to the next one of its rank or a higher rank."""
        document = self.document
        rank = document.paragraphs[heading].style
        later = (
            n for n in document.headings if n > heading and document.paragraphs[n].style <= rank
        )
        return Span(Place(heading), next(map(Place, later), document.end))

    def context_menu(self) -> list[Item]:
        tables = self.table_inserts() + self.table_deletes() if self.spot.paragraph.columns else []
        styles = Item("Paragraph style", None, "pilcrow", items=self.styles)
        select = Item("Select", None, "text-select", items=self.selects)
        formats = [Item("Text", None, "type", items=self.emphases), *self.colors(), styles]
        return divided(self.clipboard(), [select, self.new_comment()], tables or formats)
