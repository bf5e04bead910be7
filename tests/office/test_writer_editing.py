"""Writer's commands and its grading, against literal documents."""

from datetime import datetime

import pytest

from pixelgym_env.tasks.office.app import Refused
from pixelgym_env.tasks.office.apps.files.contents import text_of
from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.document import (
    BULLET,
    NUMBER,
    Format,
    Paragraph,
    Place,
    Span,
    list_marks,
)
from pixelgym_env.tasks.office.apps.writer.editing import Search, copied, fragment_of
from pixelgym_env.tasks.office.apps.writer.expected import Expected
from pixelgym_env.tasks.office.apps.writer.reading import document_of
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File, Seeded
from pixelgym_env.tasks.office.people import Person
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.templates.writer.planting import Manuscript

KEY = 2
TEXT = "Plan\nThe cat sat. Cats concatenate.\na | b\nc | d\nEnd"


def store_with(content=None, **fields):
    page = Manuscript("Plan")
    page.paragraph("The cat sat. Cats concatenate.")
    page.table([("a", "b"), ("c", "d")])
    page.paragraph("End")
    files = [
        File(1, 0, "Home", True),
        File(KEY, 1, "Plan.docx", False, content or page.document(), **fields),
    ]
    seeders = {File: lambda *_: files, Person: lambda *_: [Person(1, "Ann", "Lee", "", "", "")]}
    return Store(seeders, Dice(0), datetime(2026, 1, 5))


def after(*commands, store=None):
    store = store or store_with()
    for command in commands:
        store = command.apply(store)
    return document_of(store[File][KEY])


def span(*numbers):
    return Span(Place(*numbers[:2]), Place(*numbers[2:]))


@pytest.mark.parametrize(
    ("command", "old", "new"),
    [
        (c.Type(KEY, Span.at(1, 4, 7), "dog"), "The cat", "The dog"),
        (c.Type(KEY, Span.at(1, 12), "\n"), "sat. ", "sat.\n "),
        (c.Type(KEY, span(0, 2, 1, 4), ""), "an\nThe ", ""),
        (c.Type(KEY, span(0, 0, 1, 0), "Aim"), "Plan", "Aim"),
        (c.Type(KEY, span(3, 0, 4, 1), ""), "b\nc", "\n"),
        (c.Type(KEY, span(1, 30, 6, 0), ""), "\na | b\nc | d\n", ""),
        (c.ReplaceAll(KEY, Search("cat"), "X"), "cat sat. Cats concat", "X sat. Xs conX"),
        (c.ReplaceAll(KEY, Search("cat", True), "X"), "cat sat. Cats concat", "X sat. Cats conX"),
        (c.ReplaceAll(KEY, Search("CAT", False, True), "X"), "The cat", "The X"),
        (c.ChangeTable(KEY, 2, "below"), "b\n", "b\n | \n"),
        (c.ChangeTable(KEY, 3, "left"), "a | b\nc | d", "a |  | b\nc |  | d"),
        (c.ChangeTable(KEY, 5, "rows"), "c | d\n", ""),
        (c.ChangeTable(KEY, 2, "columns", 3), "a | b\nc | d\n", ""),
        (c.InsertTable(KEY, 1, 1, 2), "a | b", " | \n\na | b"),
        (c.Paste(KEY, Span.at(4, 0, 1), fragment_of("1\t2\n3\t4\n")), "c | d", "1 | 2\n3 | 4"),
        (c.Paste(KEY, Span.at(6), fragment_of("1\t2")), "End", "\n1 | 2\nEnd"),
        (c.Paste(KEY, Span.at(6, 1), fragment_of("1\n2")), "End", "E1\n2nd"),
    ],
)
def test_an_edit_changes_the_text(command, old, new):
    assert after(command).text == TEXT.replace(old, new)


def test_a_moved_paragraph_keeps_its_style_and_its_comment():
    store, whole = c.AddComment(KEY, Span.at(0, 0, 4), "Why?").apply(store_with()), span(0, 0, 1, 0)
    fragment = copied(after(store=store), whole)
    moved = after(c.Cut(KEY, whole), c.Paste(KEY, Span.at(5), fragment), store=store)
    assert [each.style for each in moved.paragraphs[-2:]] == ["title", "body"]
    assert moved.anchors == {1: Span.at(5, 0, 4)}
    assert after(c.Paste(KEY, Span.at(6), fragment), store=store).anchors == {1: Span.at(0, 0, 4)}


def test_typing_takes_the_format_before_it_and_runs_merge():
    bold = c.SetFormat(KEY, Span.at(6, 0, 2), "bold", True)
    typed = after(bold, c.Type(KEY, Span.at(6, 2), "xy")).paragraphs[6]
    assert (typed.text, typed.runs) == ("Enxyd", ((4, Format(bold=True)), (1, Format())))


def test_numbers_restart_in_each_list_and_level():
    items = [Paragraph("x", NUMBER, level=level) for level in (0, 1, 1, 0, 1)]
    marks = list_marks([*items, Paragraph("x", BULLET), items[0]])
    assert marks == {0: "1.", 1: "a.", 2: "b.", 3: "2.", 4: "a.", 6: "1."}


def test_a_seeded_file_has_its_previewed_text_and_is_unchanged_once_an_edit_is_taken_back():
    store = store_with(Seeded(7, "Minutes.docx"))
    file = store[File][KEY]
    assert document_of(file).text == f"Minutes\n{text_of(file)}"
    edited = c.Type(KEY, Span.at(0), "x").apply(store)
    assert text_of(edited[File][KEY]).startswith("xMinutes\n")
    assert c.Type(KEY, Span.at(0, 0, 1), "").apply(edited)[File][KEY].content == file.content


@pytest.mark.parametrize(
    ("command", "fields", "message"),
    [
        (c.Type(KEY, Span.at(0), "x"), {"is_read_only": True}, "read-only"),
        (c.Type(KEY, Span.at(0), "x" * 10_000), {}, "at most 10,000"),
        (c.InsertTable(KEY, 1, 2, 9), {}, "1 to 8 columns"),
        (c.ReplaceAll(KEY, Search("dog"), "x"), {}, "nothing to replace"),
        (c.AddComment(KEY, Span.at(0, 0, 2), " "), {}, "Write a comment"),
        (c.NewDocument(1, "PLAN"), {}, "already has"),
    ],
)
def test_a_refusal_says_why(command, fields, message):
    with pytest.raises(Refused, match=message):
        command.apply(store_with(**fields))


BOLD = c.SetFormat(KEY, Span.at(1, 4, 7), "bold", True)


@pytest.mark.parametrize(
    ("commands", "wins"),
    [
        ([BOLD], True),
        ([c.SetFormat(KEY, Span.at(1, 3, 8), "bold", True)], True),
        ([BOLD, c.Type(KEY, Span.at(1, 3), " "), c.Type(KEY, Span.at(6, 3), "\n")], True),
        ([c.SetFormat(KEY, Span.at(1, 4, 9), "bold", True)], False),
        ([BOLD, c.Type(KEY, Span.at(0, 4), "\n")], False),
        ([BOLD, c.SetParagraphs(KEY, range(1), "align", "right")], False),
        ([BOLD, c.ChangeTable(KEY, 4, "below")], False),
        ([BOLD, c.AddComment(KEY, Span.at(1, 4, 7), "Done")], False),
    ],
)
def test_grading_ignores_only_spaces_and_a_trailing_empty_paragraph(commands, wins):
    such = Expected(after()).formatted(Span.at(1, 4, 7), bold=True).such()
    assert such.test(after(*commands), store_with()) is wins


@pytest.mark.parametrize(
    ("where", "text", "wins"),
    [
        (Span.at(1, 0, 12), "It is 42.", True),
        (Span.at(1, 8, 11), "42", False),
        (span(0, 0, 1, 7), "42", False),
        (Span.at(1, 4, 7), "42 or 43", False),
    ],
)
def test_a_new_comment_must_be_on_its_text(where, text, wins):
    such = Expected(after()).commented(Span.at(1, 4, 7), "42").such()
    assert such.test(after(c.AddComment(KEY, where, text)), store_with()) is wins
