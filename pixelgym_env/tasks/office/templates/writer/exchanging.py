"""Templates that carry facts between a document and Mail, Files or Sheets."""

from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.files.commands import Tag
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.apps.sheets.find_bar import NO_MATCHES
from pixelgym_env.tasks.office.apps.sheets.places import Searched
from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.document import TITLE, Document, Grid, Paragraph, Span
from pixelgym_env.tasks.office.apps.writer.expected import Expected
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.expectations import Added, Changed, phrases
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail import planting as mail
from pixelgym_env.tasks.office.templates.writer import prose
from pixelgym_env.tasks.office.templates.writer.desk import Desk, Stock, listed, typing_cells
from pixelgym_env.tasks.office.templates.writer.planting import Manuscript, plant, see_comment

_GAPS = (
    ("order number", "The goods are covered by order <{}> and are insured in transit.", "PO"),
    ("policy number", "Claims are made under policy <{}> through the broker.", "PL"),
    ("permit number", "The council has issued permit <{}> for the work.", "PM"),
    ("booking code", "The venue is reserved under code <{}> until further notice.", "BK"),
    ("ticket number", "The fault is logged as ticket <{}> with the help desk.", "TK"),
)
"""What a code is called, a sentence that holds one, and its first letters."""
_APPROVALS = (
    "I am happy with this version. Approved.",
    "Signed off, this can go out as it is.",
    "No more changes from me. You have my approval.",
)
_OBJECTIONS = (
    "I cannot approve this until the costs are checked.",
    "Nearly there, but not signed off yet.",
    "Please rework this section before I approve it.",
)


def _codes(dice: Dice, letters: str, count: int) -> list[str]:
    return content.distinct(dice, lambda each: f"{letters}{each.between(10_000, 99_999)}", count)


@template("typing", "search", "many", impossible=True)
def fill_placeholders(case: Case) -> Job:
    """Replace a document's placeholders with codes from a message, or from its correction."""
    scene, dice = mail.Scene(case), case.dice
    desk, sender, count = Desk(case), scene.person(), case.level(1, 2, 3)
    desk.write()
    gaps = dice.sample(_GAPS, count + 1)
    codes = [_codes(dice, letters, 2) for _, _, letters in gaps]
    spans = [
        desk.insert(at, text.format(f"[{name}]"))
        for at, (name, text, _) in zip(desk.paragraphs(), gaps[:count], strict=False)
    ]
    lines = [f"The {name} is {code[0]}." for (name, _, _), code in zip(gaps, codes, strict=True)]
    if case.is_impossible:
        lines = [f"No {name} has been issued, and none will be." for name, _, _ in gaps[:count]]
    newer, older = scene.days(2)
    subject, lines = f"Details for {desk.project}", dice.sample(lines)
    letter = scene.mail(sender, scene.somewhere(), older, "\n".join(lines), subject=subject)
    goals: list[Goal] = [scene.search_from(sender), *(mail.see(letter, line) for line in lines)]
    values = [code[0] for code in codes[:count]]
    if case.difficulty == 3 and not case.is_impossible:
        says = f"I gave you the wrong {gaps[0][0]}. It is {codes[0][1]}."
        goals.append(mail.see(scene.mail(sender, letter.folder, newer, says, letter), codes[0][1]))
        values[0] = codes[0][1]
    desk.store = scene.store
    expected, what = desk.plant(), case.level("placeholder", *["placeholders"] * 2)
    latest, noun = "latest " * (case.difficulty == 3), case.level("code", "codes", "codes")
    asked = case.say(
        f"Replace the {what} in square brackets in {desk.where}, brackets included, with the "
        f"{latest}{noun} that {sender.name} mailed.",
        f"{sender.name} has mailed details for {desk.project}. Put the {latest}{noun} into "
        f"{desk.where}, in place of the {what} and the square brackets.",
        f"Complete {desk.where} from the {latest}information in {sender.name}'s mail, typing over "
        f"the square brackets and the {what} in them.",
    )
    if case.is_impossible:
        return desk.job(asked, [desk.see(spans[0]), *goals])
    edits = [c.Type(desk.key, span, value) for span, value in zip(spans, values, strict=True)]
    for span, value in zip(spans, values, strict=True):
        expected.reworded(span, value)
    wrong = c.Type(desk.key, spans[0], codes[0][0] if case.difficulty == 3 else codes[-1][0])
    return desk.job(asked, [*goals, *edits], expected, [wrong, *edits[1:]])


@template("table", "typing", "many", impossible=True)
def add_table_rows(case: Case) -> Job:
    """Add rows to a document's table with figures from a workbook, at its end or in order."""
    desk, dice = Desk(case), case.dice
    stock, (label, part) = Stock(desk), dice.choice((("In stock", "stock"), ("Price", "price")))
    items = sorted(dice.sample(stock.items, dice.between(6, 9)))
    new = sorted(dice.sample(items[1:], case.level(1, 1, 2)))
    old = [item for item in items if item not in new]
    final = old + new if case.difficulty == 1 else items
    desk.amid()
    desk.page.heading("Goods")
    table = desk.page.table(
        [("Code", "Product", label), *((*i[:2], getattr(i, part)) for i in old)]
    )
    desk.amid()
    expected = desk.plant()
    codes = [stock.unused_code(item) if case.is_impossible else item.code for item in new]
    what = f"{case.level('a row', 'a row', 'rows')} for {listed(codes)}"
    place = case.level("at the end", *["so that the codes stay in order"] * 2)
    asked = case.say(
        f'Add {what} to the table in {desk.where}, {place}. The details are in "{stock.name}".',
        f"The table in {desk.where} needs {what}, placed {place}. Fill in every cell from "
        f'"{stock.name}".',
        f'Using "{stock.name}", extend the table in {desk.where} with {what}, {place}.',
    )
    if case.is_impossible:
        return desk.job(
            asked, [See("sheets", Searched(stock.tab, code), NO_MATCHES) for code in codes]
        )
    goals: list[Goal] = [
        desk.see(table.cell(0, 2)),
        *(f for i in new for f in stock.see(i, "product", part)),
    ]
    for count, item in enumerate(new):
        row, texts = final.index(item) + 1, (*item[:2], getattr(item, part))
        goals += [
            c.ChangeTable(desk.key, table.cell(row - 1, 0), "below"),
            *typing_cells(desk.key, table, row, texts),
        ]
        expected.added(table.cell(row - 1 - count, 2), [Paragraph(t, columns=3) for t in texts])
    return desk.job(asked, goals, expected, goals[:-1])


@template("comments", "table", "description", held_out=True)
def flag_wrong_figure(case: Case) -> Job:
    """Find the figure in a table that a workbook contradicts, and comment with the right one."""
    desk, dice = Desk(case), case.dice
    stock = Stock(desk)
    items = sorted(dice.sample(stock.items, case.level(4, 6, 8)))
    wrong, other = dice.sample(items, 2)
    error = dice.between(*case.level((100, 300), (10, 40), (1, 9)))
    rows = [(*i[:2], str(int(i.stock) + error * (i == wrong))) for i in items]
    desk.amid()
    desk.page.heading("Stock levels")
    table = desk.page.table([("Code", "Product", "In stock"), *rows])
    desk.amid()
    expected = desk.plant()
    asked = case.say(
        f'One stock figure in the table of {desk.where} differs from "{stock.name}". Add a comment '
        f"on that figure that gives just the workbook's number.",
        f'Check the table in {desk.where} against "{stock.name}". On the one stock figure that is '
        f"wrong, leave a comment with only the right number.",
        f'"{stock.name}" is correct, and one figure under "In stock" in {desk.where} is not. '
        f"Comment on that figure with the correct number alone.",
    )
    span, beside = (desk.page.span(table.cell(items.index(i) + 1, 2)) for i in (wrong, other))
    goals: list[Goal] = [desk.see(table.cell(row, 2)) for row in range(1, table.rows)]
    goals += [fact for item in items for fact in stock.see(item, "stock")]
    goals.append(c.AddComment(desk.key, span, wrong.stock))
    miss = [c.AddComment(desk.key, beside, wrong.stock)]
    return desk.job(
        f"{asked} Do not edit the text.", goals, expected.commented(span, wrong.stock), miss
    )


@template("comments", "typing", "search")
def answer_comment(case: Case) -> Job:
    """Reply to a comment with the code that it asks for, which is in a message."""
    scene, dice = mail.Scene(case), case.dice
    desk, sender, (what, _, letters) = Desk(case), scene.person(), dice.choice(_GAPS)
    desk.write()
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(2, 3, 4))
    codes, names = _codes(dice, letters, len(cities)), desk.colleagues(len(cities) + 1)
    letters_sent = [
        scene.mail(
            sender,
            scene.somewhere(),
            says=f"The {what} for the {city} site is {code}.",
            subject=f"{city} site",
        )
        for city, code in zip(cities, codes, strict=True)
    ]
    places, keys = desk.paragraphs(), []
    for at, name, city in zip(places, names, cities[: case.difficulty], strict=False):
        text = f"What is the {what} for {city}? {sender.name} mailed it to you."
        keys.append(desk.page.comment(desk.opening(at), desk.remark(name, text)))
    aside = desk.page.comment(desk.opening(places[-1]), desk.remark(names[-1]))
    desk.store = scene.store
    expected = desk.plant().replied(keys[0], codes[0])
    asked = case.say(
        f"{names[0]} asks a question in a comment in {desk.where}. Reply to the comment with just "
        f"the code that they want.",
        f"Answer the comment by {names[0]} in {desk.where}. The reply should hold only the code.",
        f"Look up the code that {names[0]} requests in a comment on {desk.where}, and give it, and "
        f"no other, in a reply there.",
    )
    goals: list[Goal] = [
        see_comment(desk.file, keys[0], cities[0]),
        scene.search_from(sender),
        mail.see(letters_sent[0], codes[0]),
    ]
    last = [c.Resolve(desk.key, keys[0])] * (case.difficulty > 1)
    if last:
        expected.resolved(keys[0])
    asked += " Then resolve that comment." if last else " Leave the comment open."
    miss = [c.Reply(desk.key, aside, codes[0]), *last]
    return desk.job(asked, [*goals, c.Reply(desk.key, keys[0], codes[0]), *last], expected, miss)


@template("table", "description", "typing")
def remind_owner(case: Case) -> Job:
    """Mail the person who owns an item of a document's table, which a comment may have changed."""
    scene, dice = mail.Scene(case), case.dice
    people = [scene.person() for _ in range(5)]
    desk, count = Desk(case, scene.store), case.level(4, 7, 10)
    topics, refs = content.distinct(dice, content.topic, count), _codes(dice, "A", count)
    owners, row = [dice.choice(people[1:]) for _ in topics], dice.below(count)
    desk.amid()
    desk.page.heading("Actions")
    rows = [(ref, t.capitalize(), p.name) for ref, t, p in zip(refs, topics, owners, strict=True)]
    table = desk.page.table([("Reference", "Action", "Owner"), *rows])
    desk.amid()
    owner, key = owners[row], 0
    for at in dice.sample(range(count), case.level(0, 2, 3)) if case.difficulty == 2 else ():
        desk.page.comment(desk.page.span(table.cell(at + 1, 1)), desk.remark(desk.colleagues(1)[0]))
    for at in [row, *dice.sample([n for n in range(count) if n != row], 2)] * (
        case.difficulty == 3
    ):
        heir = people[0] if at == row else dice.choice([p for p in people[1:] if p != owners[at]])
        note = desk.remark(owners[at].name, f"I have handed {refs[at]} over to {heir.name}.")
        made = desk.page.comment(desk.page.span(table.cell(at + 1, 2)), note)
        owner, key = (heir, made) if at == row else (owner, key)
    desk.plant()
    text = f"Please send me an update by {dice.choice(('Monday', 'Tuesday', 'Thursday', 'Friday'))}"
    asked = case.say(
        f'Mail whoever now owns the action "{rows[row][1]}" in {desk.where}. Use the action\'s '
        f'reference as the subject, and write "{text}".',
        f'{desk.where} lists an action "{rows[row][1]}". Send its current owner the message '
        f'"{text}", with only its reference as the subject.',
        f'Find the present owner of "{rows[row][1]}" in {desk.where}, and mail them "{text}". The '
        f"subject is that action's reference.",
    )
    asked += " The comments record any handovers." * (case.difficulty > 1)
    goals: list[Goal] = [desk.see(table.cell(row + 1, n)) for n in (0, 2)]
    goals += [see_comment(desk.file, key, owner.name)] if key else []
    draft = Draft(owner.name, refs[row], text)
    expect = scene.sent([owner], subject=mail.same_text(refs[row]), body=phrases(text))
    mistaken = owners[row] if key else people[0]
    return desk.job(asked, [*goals, Send(draft)], expect, [Send(draft._replace(to=mistaken.name))])


@template("comments", "description", held_out=True)
def tag_approved_version(case: Case) -> Job:
    """Tag in Files the one version of a document that a colleague has approved in a comment."""
    desk, dice = Desk(case), case.dice
    (approver, other), count = desk.colleagues(2), case.level(3, 4, 5)
    marks, headings = sorted(dice.sample("ABCDEFGH", count)), dice.sample([*prose.SECTIONS], 3)
    store, files, goals, approved = desk.store, [], list[Goal](), dice.below(count)
    for at, mark in enumerate(marks):
        desk.page = Manuscript(f"{desk.title}, revision {mark}")
        first, second, *_ = dice.sample(
            [n for name in headings for n in desk.page.section(dice.fork(name), name)]
        )
        verdict = dice.choice(_APPROVALS if at == approved else _OBJECTIONS)
        key = desk.page.comment(desk.opening(first), desk.remark(approver, verdict))
        if case.difficulty > 1:
            desk.page.comment(
                desk.opening(second), desk.remark(other, dice.choice(_APPROVALS + _OBJECTIONS[:1]))
            )
        when = store.now - timedelta(minutes=dice.between(30, 17_000))
        store, file = plant(store, desk.page, desk.folder, f"{desk.title} rev {mark}.docx", when)
        files.append(file)
        goals += [see_comment(file, key, verdict)] * (at <= approved)
    which = f'the revisions of "{desk.title}" in {desk.path}'
    asked = case.say(
        f"{approver} approved one of {which}, in a comment inside it. Give that file the tag "
        f"Approved in Files.",
        f"Read the comments in {which} to see which one {approver} signed off, and tag only that "
        f"file as Approved in Files.",
        f"In Files, put the tag Approved on the one among {which} whose comments show the approval "
        f"of {approver}.",
    )
    right, wrong = (Tag((files[at].id,), "Approved") for at in (approved, approved - 1))
    expect = [Changed(File, files[approved].id, tags=("Approved",))]
    return Job(asked, store, [*goals, right], expect, near_miss=[wrong])


@template("table", "typing", "many")
def tabulate_message(case: Case) -> Job:
    """Make a new document with a title, and a table of the figures in a message."""
    scene, dice = mail.Scene(case), case.dice
    desk, sender = Desk(case), scene.person()
    noun = dice.choice(("Desks", "Laptops", "Visitors", "Lockers", "Badges", "Chairs"))
    cities = content.distinct(dice, lambda each: content.city(each, True), case.level(2, 3, 4))
    rows = [(city, str(dice.between(11, 480))) for city in cities]
    lines = [f"{city} expects {number}." for city, number in rows]
    subject = f"{noun} for {desk.project}"
    letter = scene.mail(
        sender,
        scene.somewhere(),
        says="\n".join(["Here are the numbers by site.", *lines]),
        subject=subject,
    )
    for other in content.distinct(dice, content.topic, case.difficulty - 1):
        says = "\n".join(f"{city} expects {dice.between(11, 480)}." for city in cities)
        scene.mail(sender, scene.somewhere(), says=says, subject=f"{noun} for the {other}")
    name, source = f"{desk.project} {noun.lower()}", f'{sender.name}\'s message "{subject}"'
    table = f'a table with the header row "Site", "{noun}" and a row for each site in {source}'
    table += ", in the same order"
    asked = case.say(
        f'Create "{name}.docx" in {desk.path}. It should hold the line "{desk.project}" in the '
        f"Title style, and then {table}.",
        f'Please start a document named "{name}.docx" in the folder {desk.path}, with '
        f'"{desk.project}" as its first line, styled as Title. Below that, put {table}.',
        f'I need a new document, "{name}.docx" in {desk.path}, with nothing but "{desk.project}" '
        f"in the Title style, followed by {table}.",
    )
    key, cells = scene.store[File].new_id(), ["Site", noun, *(text for row in rows for text in row)]
    goals: list[Goal] = [scene.search_from(sender), *(mail.see(letter, line) for line in lines)]
    goals += [c.NewDocument(desk.folder, f"{name}.docx"), c.Type(key, Span.at(0), desk.project)]
    goals += [
        c.SetParagraphs(key, range(1), "style", TITLE),
        c.InsertTable(key, 0, len(rows) + 1, 2),
    ]
    goals += typing_cells(key, Grid(1, len(rows) + 1, 2), 0, cells)
    expected = Expected(Document()).reworded(Span.at(0), desk.project).styled(0, style=TITLE)
    expected.added(0, [Paragraph(text, columns=2) for text in cells])
    expect = [Added(File, parent=desk.folder, name=f"{name}.docx", content=expected.such())]
    return Job(asked, scene.store, goals, expect, near_miss=goals[:-1])


TEMPLATES = (
    *(fill_placeholders, add_table_rows, flag_wrong_figure, answer_comment, remind_owner),
    *(tag_approved_version, tabulate_message),
)
