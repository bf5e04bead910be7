"""The oracle's way through Writer: to a document, a selection, and then a control or the keys."""

from typing import Any

from pixelgym_env.tasks.office.app import Aim, Context, OpenRow, Press, See, Show, Step, Use
from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer import editing
from pixelgym_env.tasks.office.apps.writer.actions import Actions
from pixelgym_env.tasks.office.apps.writer.bars import at_match, search_fills
from pixelgym_env.tasks.office.apps.writer.document import Place, Span
from pixelgym_env.tasks.office.apps.writer.editing import Search
from pixelgym_env.tasks.office.apps.writer.panes import reply_field
from pixelgym_env.tasks.office.apps.writer.route import (
    COMMENT,
    FILE_NAME,
    PAGE,
    RECENT,
    REPLACE,
    Choosing,
    Reading,
    Route,
)
from pixelgym_env.tasks.office.apps.writer.spot import Spot, spot_of
from pixelgym_env.tasks.office.drive import DOCUMENTS
from pixelgym_env.tasks.office.file_chooser import Chooser, way_to
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Go, Undo

_LONGEST_SEARCH = 32


def way(store: Store, route: Route, context: Context, goal: Any) -> list[Step]:
    spot = spot_of(store, route)
    if spot and route.typed:
        return [_typing_on(spot, goal)]
    subject: Any = goal.subject if isinstance(goal, See) else goal
    if isinstance(goal, c.NewDocument):
        file = goal.original.id if goal.original else None
    else:
        file = subject.file
    if file and not spot:
        return [OpenRow(RECENT, file)]
    if file and spot and spot.file.id != file:
        return [Use(Go(spot.route.opening(0)))]
    if isinstance(goal, c.NewDocument):
        return _to_new_document(store, spot, spot.route if spot else route, goal)
    assert spot
    do = Actions(spot, context)
    return _to_see(do, subject) if isinstance(goal, See) else _to_do(do, goal)


def _typing_on(spot: Spot, goal: Any) -> Step:
    """Type the rest of the goal's text. Any other key stores what has been typed."""
    held = spot.held
    is_begun = isinstance(goal, c.Type) and (goal.file, goal.span) == (held.file, held.span)
    if is_begun and goal.text.startswith(held.typed) and goal.text != held.typed:
        return Press(PAGE, text=goal.text.removeprefix(held.typed))
    return Press(PAGE, "Escape")


def _to_new_document(
    store: Store, spot: Spot | None, route: Route, goal: c.NewDocument
) -> list[Step]:
    state = Choosing(
        "copy" if goal.original else "new", Chooser((spot and spot.file.parent) or DOCUMENTS)
    )
    if not isinstance(route.dialog, Choosing) or route.dialog.purpose != state.purpose:
        return [Use(Go(route.showing(state)))]

    def to(chooser: Chooser) -> Route:
        return route.showing(state._replace(chooser=chooser))

    return [
        Use(Do(goal), {FILE_NAME: goal.name}),
        *way_to(store, route.dialog.chooser, to, goal.folder),
    ]


def _searching(do: Actions, search: Search) -> list[Step]:
    if not do.route.finding:
        return [Use(Go(do.finding(False)))]
    return [Use(Go(at_match(do.document, do.route, search)), search_fills(search))]


def _selecting(do: Actions, span: Span) -> list[Step]:
    """No steps once the span is selected. Without gestures, Find selects a short text that occurs
    once, and Extend selection any other."""
    spot, route, (start, end) = do.spot, do.route, span
    if route.dialog:
        return [Use(Go(route.showing(None)))]
    if spot.span == span and not route.format:
        return []
    if route.extends:
        return [Aim(end) if route.anchor == start else Use(Go(route._replace(extends=False)))]
    if span.is_empty:
        return [Aim(start)]
    middle, steps = Place(start.paragraph, (start.offset + end.offset) // 2), list[Step]()
    if span == spot.paragraph_at(start.paragraph):
        steps.append(
            Aim(start._replace(offset=min(end.offset // 2 or 8, _length(spot, start))), count=3)
        )
        if spot.span.start.paragraph == start.paragraph:
            return [*steps, Use(Go(route.selecting(*span)))]
        return [*steps, Aim(start)]
    if span == spot.word_at(start):
        steps.append(Aim(middle, count=2))
    if route.anchor == start:
        return [*steps, Aim(end, shift=True), Use(Go(route._replace(extends=True)))]
    # A drag from inside the selection would move the selected text.
    steps += [Aim(start, to=end)] * (not spot.span.start < start < spot.span.end)
    search = Search(do.document.text_in(span))
    is_short = len(search.text) <= _LONGEST_SEARCH and search.text.isascii()
    if is_short and search.matches(do.document) == [span]:
        steps += _searching(do, search)
    return [*steps, Aim(start)]


def _length(spot: Spot, place: Place) -> int:
    return len(spot.document.paragraphs[place.paragraph].text)


def _in_paragraph(do: Actions, index: int) -> list[Step]:
    """Any selection within the paragraph will do."""
    is_there = do.span.paragraphs == range(index, index + 1) and do.span.end.paragraph == index
    return (
        [] if is_there else _selecting(do, Span.at(index, min(_length(do.spot, Place(index)), 6)))
    )


def _with_comments(do: Actions) -> list[Step]:
    effect = do.panes()[1].effect
    return [Use(effect)] if effect and not do.spot.shows_comments else []


def _to_see(do: Actions, subject: Reading) -> list[Step]:
    match subject.kind:
        case "comment":
            return _with_comments(do)
        case "search":
            return _searching(do, subject.which)
        case "words":
            return _selecting(do, subject.which)
    return [Show(subject)]


def _to_type(do: Actions, goal: c.Type) -> list[Step]:
    spot, span = do.spot, goal.span
    before = spot.span.start.paragraph
    is_next_cell = (
        spot.paragraph.columns and span.start.paragraph == before + 1 and not do.route.dialog
    )
    if (
        is_next_cell
        and do.document.paragraphs[before + 1].columns
        and span == spot.paragraph_at(before + 1)
    ):
        return [Press(PAGE, "Tab"), *_selecting(do, span)]
    key = {"": "Delete", "\n": "Enter"}.get(goal.text, "")
    # If the keys are not on offer, another control has the focus.
    refocus = Use(Go(do.route._replace(finding=None))) if do.route.finding else Aim(Place(0))
    return _selecting(do, span) or [Press(PAGE, key, goal.text), refocus]


def _to_do(do: Actions, goal: Any) -> list[Step]:
    route, use = do.route, Use(Do(goal))
    match goal:
        case c.Type():
            return _to_type(do, goal)
        case c.Paste(_, span, fragment):
            text, load = do.context.clipboard
            if fragment not in (load, editing.fragment_of(text)):
                return [Use(Undo())]
            return _selecting(do, span) or [use]
        case c.AddComment(_, span, text):
            if route.commenting == span and do.spot.shows_comments:
                return [Use(Do(goal), {COMMENT: text})]
            return _selecting(do, span) or [Use(Go(do.commenting()))]
        case c.OnSpan(_, span):
            return _selecting(do, span) or [use]
        case c.SetParagraphs(_, indexes):
            if len(indexes) == 1 or do.span.paragraphs == indexes:
                return [use] if do.span.paragraphs == indexes else _in_paragraph(do, indexes[0])
            last = Place(indexes[-1])
            return _selecting(
                do, Span(Place(indexes[0]), last._replace(offset=_length(do.spot, last)))
            )
        case c.ReplaceAll(_, search, text):
            fills = search_fills(search) | {REPLACE: text}
            return [Use(Do(goal), fills), Use(Go(do.finding(True)))]
        case c.InsertTable(_, index, rows, columns):
            fill = Use(Do(goal), {"columns": str(columns), "rows": str(rows)})
            return [fill, *(_in_paragraph(do, index) or [Use(Go(route.showing("table")))])]
        case c.ChangeTable(_, cell):
            return _in_paragraph(do, cell) or [use]
        case c.Reply(_, key, text):
            field = next(reply_field(each) for each in do.document.comments if each.id == key)
            return _with_comments(do) or [Use(Do(goal), {field: text}), Use(Go(do.to_comment(key)))]
    return _with_comments(do) or [use]
