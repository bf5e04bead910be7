"""Templates that format, replace, move and delete a document's text."""

from functools import partial
from typing import Any

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.bars import NO_MATCHES
from pixelgym_env.tasks.office.apps.writer.document import BULLET, HEADINGS, NUMBER, Place, Span
from pixelgym_env.tasks.office.apps.writer.editing import Search, copied
from pixelgym_env.tasks.office.apps.writer.route import Reading
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.writer import prose
from pixelgym_env.tasks.office.templates.writer.desk import Desk, listed
from pixelgym_env.tasks.office.templates.writer.planting import filled, see_comment

_FORMATS = (
    ("bold", True, "make {} bold"),
    ("italic", True, "put {} in italics"),
    ("underline", True, "underline {}"),
    *(("highlight", name, f"highlight {{}} in {name}") for name in ("yellow", "green", "pink")),
    *(("color", name, f"colour the text {{}} {name}") for name in ("red", "blue", "purple")),
    *(("size", size, f"set {{}} to size {size}") for size in (11, 16, 18)),
)
_STATES = ("Done", "Cancelled", "Open", "Blocked", "Deferred")


def _whole_text(desk: Desk) -> str:
    return "\n".join([each.text for each in desk.page.paragraphs]).lower()


def new_name(desk: Desk, *others: str) -> str:
    """A project's name that is nowhere in the document, in `others` or in a sentence about one."""
    taken = "\n".join([_whole_text(desk), *others, *prose.MENTIONS]).lower()
    while len(name := content.project(desk.dice)) < 4 or name.lower() in taken:
        pass
    return name


def mention(desk: Desk, count: int) -> tuple[str, Search, str]:
    """Mention a project some times. Higher levels add a longer name that starts alike, and then
    the name in capitals. Returns the name, the search that finds only it, and words on the rest."""
    dice, level, name = desk.dice, desk.case.difficulty, new_name(desk)
    others = [name + dice.choice(("view", "gate", "field", "link")), name.upper()][: level - 1]
    names = [name] * count + [each for each in others for _ in range(dice.between(2, 5))]
    places = [(at, sentence) for at in desk.paragraphs() for sentence in prose.MENTIONS]
    for each, (at, sentence) in zip(names, dice.sample(places, len(names)), strict=True):
        desk.insert(at, sentence.format(each))
    rest = listed([f'"{each}"' for each in others]) if others else ""
    return name, Search(name, level > 2, level > 1), rest


@template("select", "many", impossible=True)
def format_phrases(case: Case) -> Job:
    """Format phrases in named sections, and not where the same words stand in other sections."""
    desk, dice, count = Desk(case), case.dice, case.level(1, 2, 3)
    sections, text = desk.write(), _whole_text(desk)
    points = [p for p in filled(dice, prose.POINTS, 10) if _phrase(p).lower() not in text][:count]
    wishes, spans, twins = [], [], []
    chosen = dice.sample(_FORMATS, count)
    for at, (point, (_, _, wording)) in enumerate(zip(points, chosen, strict=True)):
        phrase, section = _phrase(point), sections[at]
        wishes.append(wording.format(f'"{phrase}"') + f' under "{section.name}"')
        if not (case.is_impossible and at == 0):
            spans.append(desk.insert(dice.choice(section.paragraphs), point))
            twins += [desk.insert(sections[-1 - at].paragraphs[0], point)] * (case.difficulty > 1)
    expected = desk.plant()
    asked = case.say(
        f"In {desk.where}, {listed(wishes)}. Change nothing else.",
        f"Please open {desk.where} and {listed(wishes)}, and only there.",
        f"A small edit to {desk.where}: {listed(wishes)}. The rest stays as it is.",
    )
    if case.is_impossible:
        return desk.job(
            asked,
            [See("writer", Reading(desk.key, "search", Search(_phrase(points[0]))), NO_MATCHES)],
        )
    goals: list[Goal] = []
    for section, span, (field, value, _) in zip(sections, spans, chosen, strict=False):
        goals += [
            desk.see(section.heading),
            desk.see(span),
            c.SetFormat(desk.key, span, field, value),
        ]
        expected.formatted(span, **{field: value})
    wrong = twins[-1] if twins else desk.page.span(spans[-1].start.paragraph)
    return desk.job(
        asked, goals, expected, [*goals[:-1], c.SetFormat(desk.key, wrong, *chosen[-1][:2])]
    )


def _one(line: str, dice: Dice) -> str:
    return filled(dice, line)[0]


def _phrase(point: str) -> str:
    return point[point.index("<") + 1 : point.index(">")]


@template("search", "typing")
def rename_project(case: Case) -> Job:
    """Replace a name throughout, but not a longer word or the same letters in capitals."""
    desk = Desk(case)
    desk.write()
    old, search, rest = mention(desk, case.dice.between(4, 9))
    new, expected = new_name(desk, old), desk.plant()
    asked = case.say(
        f'In {desk.where}, replace every "{old}" with "{new}".',
        f'The project "{old}" is now called "{new}". Change the name throughout {desk.where}.',
        f'{desk.where} still says "{old}" in several places. It should say "{new}" in all of them.',
    )
    asked += f" Leave {rest} alone." * bool(rest)
    spans = [
        Span.at(index, at + 1, at + 1 + len(old))
        for index, paragraph in enumerate(desk.document.paragraphs)
        for at in range(len(paragraph.text))
        if paragraph.text.startswith(f" {old} ", at)
    ][::-1]
    for span in spans:
        expected.reworded(span, new)
    singly = [c.Type(desk.key, span, new) for span in spans]
    miss = [c.ReplaceAll(desk.key, Search(old), new)] if rest else singly[1:]
    return desk.job(asked, [c.ReplaceAll(desk.key, search, new)], expected, miss, singly)


@template("select", "many")
def structure_notes(case: Case) -> Job:
    """Give a plain line a heading style, make the lines below it a list, and indent some."""
    desk, dice = Desk(case), case.dice
    desk.amid()
    name, rank = dice.choice(prose.SUBHEADINGS), dice.between(1, 3)
    head = desk.page.paragraph(name)
    texts = filled(dice, prose.ACTIONS, dice.between(*case.level((3, 5), (5, 7), (7, 9))))
    lines = [desk.page.paragraph(text) for text in texts]
    if case.difficulty > 1:
        desk.page.paragraph(
            "These were agreed at the last meeting, and will be reviewed at the next."
        )
    desk.amid()
    style, kind = dice.choice(((BULLET, "bulleted"), (NUMBER, "numbered")))
    inner, expected = sorted(dice.sample(lines[1:], case.level(0, 1, 2))), desk.plant()
    asked = case.say(
        f'In {desk.where}, give the line "{name}" the style Heading {rank}, and turn the '
        f"{len(lines)} lines below it into a {kind} list.",
        f'The line "{name}" in {desk.where} should be a Heading {rank}, and the {len(lines)} '
        f"lines after it should be a {kind} list. Please format them.",
        f'Tidy up "{name}" in {desk.where}: apply Heading {rank} to that line, and make a {kind} '
        f"list of the next {len(lines)} lines.",
    )
    starts = [f'"{" ".join(texts[at - lines[0]].split()[:2])}"' for at in inner]
    if inner:
        asked += f" Then indent by one level each item that starts with {' or '.join(starts)}."
    goals: list[Goal] = [
        desk.see(head),
        c.SetParagraphs(desk.key, range(head, head + 1), "style", HEADINGS[rank - 1]),
    ]
    indents = [c.SetParagraphs(desk.key, range(at, at + 1), "level", 1) for at in inner]
    whole, short = (
        c.SetParagraphs(desk.key, range(lines[0], lines[-1] + n), "style", style) for n in (1, 0)
    )
    singly = [c.SetParagraphs(desk.key, range(at, at + 1), "style", style) for at in lines]
    expected.styled(head, style=HEADINGS[rank - 1])
    for at in lines:
        expected.styled(at, style=style, level=int(at in inner))
    other = [*goals, *singly, *indents]
    return desk.job(asked, [*goals, whole, *indents], expected, [*goals, short, *indents], other)


@template("select", "clipboard", "description")
def move_text(case: Case) -> Job:
    """Cut a paragraph, or at level 3 a whole section, and paste it somewhere else."""
    desk = Desk(case)
    desk.write()
    desk.page.paragraph(f"End of the {desk.title}.")
    source = case.dice.choice(desk.sections)
    target = case.dice.choice(
        [s for s in desk.sections if s.heading not in (source.heading, source.heading + 3)]
    )
    expected, moved = desk.plant(), case.dice.sample(source.paragraphs, 1)
    what = (
        f'the paragraph that starts "{" ".join(desk.page.paragraphs[moved[0]].text.split()[:7])}"'
    )
    where, to = f'the first paragraph under "{target.name}"', target.paragraphs[0]
    if case.difficulty == 2:
        number = ("first", "second")[source.paragraphs.index(moved[0])]
        what = f'the {number} paragraph under "{source.name}"'
        where, to = f'the second of the paragraphs under "{target.name}"', target.paragraphs[1]
    elif case.difficulty == 3:
        what, moved = (
            f'the whole section "{source.name}", with its heading,',
            [source.heading, *source.paragraphs],
        )
        where, to = f'the section just before "{target.name}"', target.heading
    asked = case.say(
        f"In {desk.where}, move {what} so that it becomes {where}.",
        f"Please reorder {desk.where}: {what} should be {where} instead.",
        f"Take {what} out of its place in {desk.where}, and make it {where}.",
    )
    span = Span(Place(moved[0]), Place(moved[-1] + 1))
    cut, fragment = c.Cut(desk.key, span), copied(desk.document, span)
    at = to - len(moved) * (to > moved[0])
    paste, wrong = (c.Paste(desk.key, Span.at(n), fragment) for n in (at, at + 1))
    expected.added(to - 1, [desk.document.paragraphs[n] for n in moved]).removed(moved)
    goals = [desk.see(at) for at in (target.heading, source.heading, moved[0])]
    return desk.job(
        f"{asked} Leave no empty line behind.", [*goals, cut, paste], expected, [cut, wrong]
    )


@template("select", "description", "many")
def delete_marked_text(case: Case) -> Job:
    """Delete the sentences that have one format, among sentences that have others."""
    desk, dice = Desk(case), case.dice
    desk.write()
    marks: list[tuple[str, Any]] = [
        ("struck through", {"strike": True}),
        ("underlined", {"underline": True}),
        ("in red text", {"color": "red"}),
        *((f"highlighted in {name}", {"highlight": name}) for name in ("yellow", "green", "pink")),
    ]
    (look, fields), *others = dice.sample(marks, case.level(1, 2, 4))
    count, decoys = dice.between(*case.level((1, 2), (2, 3), (3, 5))), case.level(0, 2, 4)
    sentences = filled(dice, prose.POINTS, count + decoys)
    spans = [
        desk.insert(at, text.replace("<", "").replace(">", ""))
        for at, text in zip(desk.paragraphs(), sentences, strict=False)
    ]
    for at, span in enumerate(spans):
        desk.page.mark(span, **(fields if at < count else dice.choice(others)[1]))
    expected = desk.plant()
    asked = case.say(
        f"Delete every sentence that is {look} in {desk.where}, and nothing else.",
        f"In {desk.where}, what is {look} has been withdrawn. Remove all of that text.",
        f"Go through {desk.where} and take out each sentence that is {look}. Keep the rest.",
    )
    goals: list[Goal] = []
    for span in sorted(spans[:count]):
        spaced = Span(span.start._replace(offset=span.start.offset - 1), span.end)
        goals += [desk.see(span), c.Type(desk.key, spaced, "")]
        expected.reworded(span, "")
    end = desk.see(desk.opening(len(desk.page.paragraphs) - 1))
    cuts = [c.Cut(desk.key, span) for span in spans[:count]]
    miss = [*cuts[1:], c.SetFormat(desk.key, spans[0])]
    return desk.job(asked, [*goals, end], expected, miss, cuts)


@template("table", "description", "many")
def prune_table(case: Case) -> Job:
    """Delete the rows of a table that meet one or two conditions, and at level 3 a column."""
    desk, dice = Desk(case), case.dice
    owners, states = [name.split()[0] for name in desk.colleagues(12)], dice.sample(_STATES)
    owners, count = (
        list(dict.fromkeys(owners))[:4],
        dice.between(*case.level((1, 2), (2, 3), (3, 4))),
    )
    pairs = [(owners[0], states[0])] * count + [(owners[1], states[0])] * (case.difficulty > 1)
    pairs += [(dice.choice(owners), dice.choice(states[1:])) for _ in range(case.level(5, 7, 9))]
    pairs, topics = dice.sample(pairs), content.distinct(dice, content.topic, len(pairs))
    rows = [
        (t.capitalize(), *pair, f"Week {dice.between(2, 50)}")
        for t, pair in zip(topics, pairs, strict=True)
    ]
    desk.amid()
    desk.page.heading(name := dice.choice(("Workstreams", "Open items", "Task register")))
    table = desk.page.table([("Item", "Owner", "Status", "Due"), *rows])
    desk.amid()
    which = f"status is {states[0]}" + f" and whose owner is {owners[0]}" * (case.difficulty > 1)
    asked = case.say(
        f'In the table under "{name}" in {desk.where}, delete every row whose {which}.',
        f'Remove from the "{name}" table of {desk.where} all rows whose {which}.',
        f'{desk.where} has a table under "{name}". Rows whose {which} should be deleted.',
    )
    gone = [row for row, pair in enumerate(pairs, 1) if pair == (owners[0], states[0])]
    cells, expected = {table.cell(row, n) for row in gone for n in range(4)}, desk.plant()
    goals: list[Goal] = [desk.see(table.cell(row, 2)) for row in (1, *gone, len(rows))]
    deletes = [c.ChangeTable(desk.key, table.cell(row, 0), "rows") for row in reversed(gone)]
    if case.difficulty == 3:
        column = dice.choice((2, 3))
        asked += f" Then delete the {('Status', 'Due')[column - 2]} column."
        cells |= {table.cell(row, column) for row in range(table.rows)}
        deletes.append(c.ChangeTable(desk.key, table.cell(0, column), "columns"))
        for at in sorted({*range(table.first, table.stop)} - cells):
            expected.styled(at, columns=3)
    emptied = c.Type(desk.key, desk.page.span(table.cell(gone[-1], 0)), "")
    return desk.job(
        asked, [*goals, *deletes], expected.removed(sorted(cells)), [emptied, *deletes[1:]]
    )


@template("comments", "description", "many", "typing", held_out=True)
def apply_comments(case: Case) -> Job:
    """Make the corrections that one reviewer's open comments ask for, and resolve those."""
    desk, dice = Desk(case), case.dice
    desk.write()
    (editor, other), count = desk.colleagues(2), case.level(1, 2, 3)
    options, wanted = prose.FIGURES.split("\n"), []
    notes = [(editor, False)] * count + [(other, False), (editor, True), (other, False)][:count]
    for at, line, (author, is_resolved) in zip(
        desk.paragraphs(), dice.sample(options), notes, strict=False
    ):
        old, new = content.distinct(dice, partial(_one, line), 2)
        span, value = desk.insert(at, old), _phrase(new)
        wish = dice.choice(("Please change this to", "This should be", "Out of date. Put"))
        key = desk.page.comment(
            span, desk.remark(author, f'{wish} "{value}".'), is_resolved=is_resolved
        )
        wanted.append((span, value, key))
    expected = desk.plant()
    asked = case.say(
        f"In {desk.where}, make each change that {editor} asks for in an open comment, and then "
        "resolve those comments. Leave the other comments and their text alone.",
        f"{editor} has reviewed {desk.where}. Apply the corrections in their unresolved comments "
        "and mark those as resolved, but act on no other comment.",
        f"Work through the open comments by {editor} in {desk.where}: correct the text as each "
        "one says, then resolve it. Ignore all other comments.",
    )
    goals: list[Goal] = []
    for span, value, key in sorted(wanted[:count]):
        read = see_comment(desk.file, key, value)
        goals += [read, c.Type(desk.key, span, value), c.Resolve(desk.key, key)]
        expected.reworded(span, value).resolved(key)
    return desk.job(asked, goals, expected, [*goals, c.Type(desk.key, *wanted[count][:2])])


TEMPLATES = (
    *(format_phrases, rename_project, structure_notes, move_text, delete_marked_text),
    *(prune_table, apply_comments),
)
