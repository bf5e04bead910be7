"""Templates that need Mail as well."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day
from pixelgym_env.tasks.office.apps.board.commands import TOP, Create, Move
from pixelgym_env.tasks.office.apps.board.listing import BOARD, DUE_FILTERS, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import Card
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.mail.drafts import Draft
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, phrases
from pixelgym_env.tasks.office.formats import formats
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.board.planting import (
    Backlog,
    changed,
    in_a_run,
    read,
    visit,
)
from pixelgym_env.tasks.office.templates.mail.planting import Scene, day_text, same_text, see


def _subject(scene: Scene, start: str) -> str:
    return f"{start} {scene.project()}"


@template("typing", "description", held_out=True)
def card_from_mail(case: Case) -> Job:
    """Create the card that a colleague asks for by mail, with any later correction."""
    backlog, dice = Backlog(case), case.dice
    (sender, person, first), title, lane = backlog.colleagues(3), backlog.title(), backlog.lanes[0]
    day, early = backlog.day(31, 60), backlog.day(4, 30)
    priority = dice.choice(("Urgent", "High", "Low")) if case.difficulty > 1 else "Medium"
    scene, is_corrected = Scene(backlog.lent()), case.difficulty == 3
    who, when = (first, early) if is_corrected else (person, day)
    says = f'Could you add a card called "{title}"?\n'
    says += f"It is for {who.name}, and is due on {day_text(when)}."
    says += f"\nIts priority is {priority}." * (case.difficulty > 1)
    ages, subject = scene.days(2), _subject(scene, "New task from")
    request = scene.mail(sender, scene.somewhere(), ages[1], says, subject=subject)
    facts = [see(request, each) for each in says.split("\n")]
    if is_corrected:
        says = f"A change of plan: give it to {person.name}, with {day_text(day)} as the due date."
        facts.append(see(scene.mail(sender, request.folder, ages[0], says, request), says))
    where = f'"{lane.name}" in {backlog.project.name}'
    asked = case.say(
        f'{sender.name} asks for a card in the mail "{subject}". Create it under {where}.',
        f'Turn the mail "{subject}" from {sender.name} into a card in the column {where}.',
        f'The column {where} lacks the card that {sender.name} describes in "{subject}". Add it.',
    )
    fields = {"assignee": person.id, "priority": priority, "due": day, "description": ANYTHING}
    return Job(
        f"{asked} Use the title and the details that the conversation ends up with.",
        scene.store,
        [*facts, Create(lane.id, title, person.id, priority, day)],
        [Added(Card, project=lane.project, column=lane.id, name=same_text(title), **fields)],
        near_miss=[Create(lane.id, title, person.id, priority, early)],
    )


@template("drag", "order")
def order_from_mail(case: Case) -> Job:
    """Put cards at the top of their column, in the order that a colleague's mail gives."""
    backlog, dice, count = Backlog(case), case.dice, case.level(2, 3, 4)
    lane, [sender] = backlog.open_lanes()[0], backlog.colleagues(1)
    cards = dice.sample(backlog.fill(lane, count + 5)[1:], count)
    scene = Scene(backlog.lent())
    ages, subject = scene.days(2), _subject(scene, "Order of work after")
    folder, draft = scene.somewhere(), None

    def listing(run: list[Card]) -> str:
        return "\n".join(f"{at}. {each.full_name}" for at, each in enumerate(run, 1))

    if case.difficulty == 3:
        says = f"I suggest that we start with these:\n{listing(cards[::-1])}"
        draft = scene.mail(sender, folder, ages[1], says, subject=subject)
    says = (
        f"{'On second thoughts, these' if draft else 'These'} should come first:\n{listing(cards)}"
    )
    mail = scene.mail(sender, folder, ages[0], says, draft, subject="Re: " * bool(draft) + subject)
    where, source = f'"{lane.name}" in {backlog.project.name}', f'"{subject}" from {sender.name}'
    asked = case.say(
        f"The latest mail about {source} lists some cards. Put them at the top of {where}, in "
        "that order.",
        f"Reorder {where} so that it starts with the cards in the newest mail about {source}, in "
        "the order given there.",
        f"See the last mail about {source}. The column {where} should open with its cards, the "
        "first one topmost.",
    )

    def moves(run: list[Card]) -> list[Move]:
        afters = TOP, *(each.id for each in run)
        return [Move((c.id,), lane.id, after) for c, after in zip(run, afters, strict=False)]

    goals: list[Goal] = [*(see(mail, each.code) for each in cards), *moves(cards)]
    expect = changed(cards, rank=in_a_run(lane, cards, at_top=True))
    return Job(asked, scene.store, goals, expect, near_miss=moves(cards[::-1]))


@template("description", "filter", "typing", held_out=True)
def chase_overdue(case: Case) -> Job:
    """Mail the assignee of a project's most overdue card, with the card's key as the subject."""
    backlog, dice = Backlog(case), case.dice
    people, project = backlog.colleagues(case.level(2, 3, 5)), backlog.project
    ages = sorted(dice.sample(range(11, case.level(40, 30, 20)), len(people)), reverse=True)
    card, runner_up, *_ = (
        backlog.card(assignee=person.id, due=backlog.day(-age, -age))
        for person, age in zip(people, ages, strict=True)
    )
    for _ in range(case.difficulty - 1):
        backlog.card(backlog.lanes[-1], due=backlog.day(-44, -41))
    scene, done = Scene(backlog.lent()), backlog.lanes[-1].name
    words = f"Please update this card before the {content.topic(dice)}"
    which = f'the most overdue card on the board of {project.name}, not counting those in "{done}"'
    asked = case.say(
        f'Find {which}. Mail its assignee "{words}", with only the card\'s key as the subject.',
        f'Send a mail to whoever has {which}. The subject is just its key, and the text "{words}".',
        f'Chase {which}: write "{words}" to its assignee by mail, under its key as the subject.',
    )
    look = visit(Place(project.id, BOARD, Filter(due=DUE_FILTERS[:1])))
    facts = [look, backlog.see_due(runner_up), backlog.see_due(card), read(card, people[0].first)]
    return Job(
        asked,
        scene.store,
        [*facts, Send(Draft(people[0].name, card.code, words))],
        scene.sent([people[0]], subject=same_text(card.code), body=phrases(words)),
        near_miss=[Send(Draft(people[1].address, runner_up.code, words))],
    )


@template("question", "description")
def when_is_it_due(case: Case) -> Job:
    """Say when the card is due that a colleague asks about by mail."""
    backlog = Backlog(case)
    [sender], days = backlog.colleagues(1), case.dice.sample(range(3, 120), 4)
    alike = zip(backlog.alike(), days, strict=False)
    card, twin, *_ = (backlog.put(each, due=backlog.day(n, n)) for each, n in alike)
    scene, is_corrected = Scene(backlog.lent()), case.difficulty == 3
    ages, subject = scene.days(2), _subject(scene, "Deadline for")
    named = card.code if case.difficulty == 1 else f'"{(twin if is_corrected else card).name}"'
    says = f"When is the card {named} due?\nIt is on the board of {backlog.project.name}."
    mail = scene.mail(sender, scene.somewhere(), ages[1], says, subject=subject)
    if is_corrected:
        named = f'"{card.name}"'
        mail = scene.mail(sender, mail.folder, ages[0], f"Sorry, I meant the card {named}.", mail)
    asked = case.say(
        f'In the conversation "{subject}", {sender.name} wants to know when a card is due. '
        "When is it?",
        f'What is the due date of the card that {sender.name} means in the mail about "{subject}"?',
        f'Read the mail "{subject}" from {sender.name}, with any follow-up, and look up the date.',
    )
    assert card.due
    goals = [see(mail, named), read(card, formats(scene.store).date(card.due))]
    return Job(asked, scene.store, goals, answer=Day(card.due))


TEMPLATES = card_from_mail, order_from_mail, chase_overdue, when_is_it_due
