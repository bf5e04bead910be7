"""The bar for finding and replacing, and the status bar."""

from bisect import bisect_left

from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.actions import Actions
from pixelgym_env.tasks.office.apps.writer.document import Document, Place, Span
from pixelgym_env.tasks.office.apps.writer.editing import Search
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.apps.writer.route import FIND, REPLACE, Finding, Reading, Route
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button, Tool
from pixelgym_env.ui.kit.choices import ON, Checkbox
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Chip, Icon, Text
from pixelgym_env.ui.kit.layout import About, Area, Column, Grow, Row, Sized
from pixelgym_env.ui.kit.sketch import Widget

NO_MATCHES = "No matches"
_CASE, _WORDS = "match case", "whole words"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def search_fills(search: Search) -> dict[str, str]:
    return {FIND: search.text, _CASE: ON * search.matches_case, _WORDS: ON * search.whole_words}


def _asked(inputs: Inputs) -> Search:
    return Search(inputs.text(FIND), inputs.checked(_CASE), inputs.checked(_WORDS))


def at_match(document: Document, route: Route, search: Search, step: int = 1) -> Route:
    """Select the next match after the selection, or the one before it, round the document's end.
    A new search may also select a match that starts where the selection does."""
    finding, matches = route.finding or Finding(), search.matches(document)
    is_new, route = (
        search != finding.search,
        route._replace(finding=finding._replace(search=search)),
    )
    if not matches:
        return route
    start = route.span.start if is_new or step < 0 else route.span.end
    at = bisect_left(matches, Span(start, start)) - (step < 0)
    return route.selecting(*matches[at % len(matches)])


def _replacing(spot: Spot, inputs: Inputs) -> Effect:
    """Replace the selected match and go on to the next. With none selected, only find one."""
    search, span, text = _asked(inputs), spot.span, inputs.text(REPLACE)
    if span not in search.matches(spot.document):
        return Go(at_match(spot.document, spot.route, search))
    after = spot.route.selecting(Place(span.start.paragraph, span.start.offset + len(text)))

    def then(store: Store) -> Route:
        return at_match(document_of(store[File][spot.file.id]), after, search)

    return Do(c.Type(spot.file.id, span, text), then)


def _replacing_all(spot: Spot, finding: Finding, inputs: Inputs) -> Effect:
    search, route = _asked(inputs), spot.route
    done = route.selecting(
        spot.span.start, finding=finding._replace(search=Search()), reveal=route.reveal
    )
    said = f"Made {counted(len(search.matches(spot.document)), 'replacement')}."
    return Do(c.ReplaceAll(spot.file.id, search, inputs.text(REPLACE)), done, said)


def _counting(route: Route, finding: Finding, search: Search) -> Effect | None:
    """Count a new search's matches, and leave the selection where it is."""
    is_new = search != finding.search
    return Go(route._replace(finding=finding._replace(search=search))) if is_new else None


def _result(spot: Spot, search: Search) -> Widget:
    matches = search.matches(spot.document)
    if spot.span in matches:
        text = f"{matches.index(spot.span) + 1} of {len(matches)}"
    else:
        text = f"{len(matches)} found" if matches else NO_MATCHES * bool(search.text)
    label = Text(text, "muted" if matches else "red", -1, align="center")
    return Sized(About(label, Reading(spot.file.id, "search", search)), 78)


def find_bar(do: Actions, finding: Finding, edge: str) -> Widget:
    spot, route, is_open = do.spot, do.route, finding.can_replace
    close = Go(route._replace(finding=None))
    later = Given(lambda inputs: Go(at_match(spot.document, route, _asked(inputs))))
    earlier = Given(lambda inputs: Go(at_match(spot.document, route, _asked(inputs), -1)))
    one = Given(lambda inputs: _replacing(spot, inputs))
    every = Given(lambda inputs: _replacing_all(spot, finding, inputs))
    find = Field(FIND, "Find", finding.first, "Find in document", "search", autofocus=True)
    find.on_enter, find.on_escape, find.on_key = later, close, {"Shift+Enter": earlier}.get
    find.on_blur = Given(lambda inputs: _counting(route, finding, _asked(inputs)))
    new = Field(
        REPLACE, "Replace with", "", "Replace with", "replace", on_enter=one, on_escape=close
    )
    width = 230 if do.context.width >= 900 else 150
    toggle = Tool("Show replace", Go(do.finding(not is_open)), "replace", on=is_open, small=True)
    fields = Column(find, is_open and new, gap=4)
    first = Row(
        _result(spot, finding.search),
        Tool("Previous match", earlier, "chevron-up", "Shift+Enter"),
        Tool("Next match", later, "chevron-down", "Enter"),
        Checkbox(_CASE, "Match case"),
        Checkbox(_WORDS, "Whole words"),
        Grow(),
        toggle,
        Tool("Close find", close, "x", "Escape", color="muted"),
        gap=8,
    )
    second = is_open and Row(Button("Replace", one), Button("Replace all", every), gap=6)
    rest = Grow(Column(first, second, gap=4))
    return Row(Sized(fields, width), rest, gap=6, pad=(8, 5), fill="panel", edge=edge)


def words_text(document: Document, span: Span) -> str:
    whole = counted(document.words, "word")
    return whole if span.is_empty else f"{len(document.text_in(span).split()):,} of {whole}"


def status_bar(do: Actions, fill: str) -> Widget:
    spot, document, file = do.spot, do.document, do.spot.file
    words = About(
        Text(words_text(document, do.span), "muted", -1), Reading(do.key, "words", do.span)
    )
    unresolved = len(document.open_comments)
    comments = Row(Icon("message-square", size=12), Text(f"{unresolved} open", "muted", -1), gap=4)
    where = f"Paragraph {do.route.caret.paragraph + 1:,} of {len(document.paragraphs):,}"
    if table := document.table_at(do.route.caret.paragraph):
        row, column = table.row_and_column(do.route.caret.paragraph)
        where = f"Row {row + 1} of {table.rows}, column {column + 1}"
    saved = f"Saved {formats(spot.store).date(file.modified)}"
    return Row(
        Text(where, "muted", -1),
        Area(words, "Word count", do.reviews()[2].effect),
        bool(document.comments) and Area(comments, "Open comments", do.panes()[1].effect),
        do.route.extends and Chip("Click where the selection should end"),
        Grow(),
        Chip("Read-only", "orange") if c.refusal(file) else Text(saved, "muted", -1),
        gap=18,
        pad=(10, 3),
        fill=fill,
        edge="top",
    )
