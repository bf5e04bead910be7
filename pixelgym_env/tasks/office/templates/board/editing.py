"""Templates that make cards and change what they hold."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.board.commands import Assign, Create, Prioritize, SetDue, Tag
from pixelgym_env.tasks.office.apps.board.detail_commands import (
    SetLink,
    Tick,
    WriteCheck,
    WriteComment,
)
from pixelgym_env.tasks.office.apps.board.listing import EVERYWHERE, LIST, Filter, Place
from pixelgym_env.tasks.office.apps.board.records import (
    BLOCKED_BY,
    BLOCKS,
    Card,
    Check,
    Comment,
    Link,
)
from pixelgym_env.tasks.office.apps.board.wording import TRADES
from pixelgym_env.tasks.office.expectations import Added, Changed, Such, phrases
from pixelgym_env.tasks.office.people import ME
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.board.planting import (
    Backlog,
    changed,
    keys_of,
    read,
    see,
    spelled,
    visit,
)
from pixelgym_env.tasks.office.templates.mail.planting import day_text, same_text

_DONE = ('"{}" is done.', 'I finished "{}" this morning.', 'You can tick off "{}".')
_NOT_DONE = ('"{}" is still open.', 'I have not started "{}" yet.', 'I hope to do "{}" next week.')


def _unticked(texts: list[str]) -> Such:
    wanted = sorted((text.lower(), False) for text in texts)
    return Such(
        f"the open items {texts}",
        lambda items, _: sorted((text.lower(), is_done) for text, is_done in items) == wanted,
    )


def _one_comment(words: str) -> Such:
    holds = phrases(words)

    def test(comments: tuple[Comment, ...], store: Store) -> bool:
        return [each.author for each in comments] == [ME] and holds.test(comments[0].text, store)

    return Such(f"one comment of {holds}", test)


@template("typing", "popover")
def create_card(case: Case) -> Job:
    """Create a card with an assignee, and at the higher levels a date, a label and a checklist."""
    backlog, dice = Backlog(case), case.dice
    lane, title, key = backlog.open_lanes()[0], backlog.title(), backlog.store[Card].new_id()
    (person, other), project = backlog.colleagues(2), backlog.project
    priority, day = "Medium", None
    parts, more, fields = [f"assigned to {person.name}"], list[Goal](), dict[str, object]()
    if case.difficulty > 1:
        priority, day, label = (
            dice.choice(("Urgent", "High", "Low")),
            backlog.day(),
            backlog.label(),
        )
        parts += [f"of {priority} priority", f"due on {day_text(day)}", f'labelled "{label.name}"']
        more.append(Tag((key,), label.id))
        fields["labels"] = (label.id,)
    what = f'"{title}", {spelled(parts)}'
    asked = case.say(
        f'In the column "{lane.name}" of {project.name}, create a card {what}.',
        f'Please add a card to {project.name}, under "{lane.name}": {what}.',
        f'{project.name} needs a new card with the status "{lane.name}". It is {what}.',
    )
    if case.difficulty > 2:
        items = dice.sample(TRADES[project.trade].steps, 2)
        asked += f' Give it the checklist items "{items[0]}" and "{items[1]}".'
        more += [WriteCheck(key, each) for each in items]
        fields["checklist"] = _unticked(items)
    fields |= {"assignee": person.id, "priority": priority, "due": day}
    later = [Prioritize((key,), priority), SetDue((key,), day)] * (case.difficulty > 1)
    return Job(
        asked,
        backlog.store,
        [Create(lane.id, title, person.id, priority, day), *more],
        [Added(Card, project=project.id, column=lane.id, name=same_text(title), **fields)],
        near_miss=[Create(lane.id, title, other.id, priority, day), *more],
        other_way=[Create(lane.id, title), Assign((key,), person.id), *later, *more],
    )


@template("description", "bulk", "filter")
def reassign_work(case: Case) -> Job:
    """Give a colleague's unfinished cards to another, in one project or under one label."""
    backlog, dice = Backlog(case), case.dice
    (leaver, taker), project, label = backlog.colleagues(2), backlog.project, backlog.label()
    is_wide = case.difficulty == 3
    homes = [project, *backlog.others * is_wide]
    marked = {"labels": (label.id,)} if is_wide else {}
    for n in range(dice.between(*case.level((2, 3), (3, 5), (3, 5)))):
        backlog.card(backlog.open_lanes(homes[n % len(homes)])[0], assignee=leaver.id, **marked)
    spared = backlog.card(backlog.lanes[-1], assignee=leaver.id, **marked)
    for other in backlog.others[: case.difficulty]:
        backlog.card(backlog.open_lanes(other)[0], assignee=leaver.id)
    own = [c for c in backlog.live(None if is_wide else project) if c.assignee == leaver.id]
    cards = [c for c in own if not backlog.is_finished(c) and (label.id in c.labels or not is_wide)]
    scope = f'with the label "{label.name}", in any project,' if is_wide else f"in {project.name}"
    done = "the last column of their board" if is_wide else f'"{backlog.lanes[-1].name}"'
    asked = case.say(
        f"Reassign the cards of {leaver.name} {scope} to {taker.name}.",
        f"{leaver.name} is going on leave. Give their cards {scope} to {taker.name}.",
        f"From today, {taker.name} takes over every card {scope} that {leaver.name} has.",
    )
    wanted = Filter("", (leaver.id,), (label.id,) * is_wide)
    look = visit(Place(EVERYWHERE if is_wide else project.id, LIST, wanted))
    return Job(
        f"{asked} Leave alone the cards in {done}, and archived ones.",
        backlog.store,
        [look, Assign(keys_of(cards), taker.id)],
        changed(cards, assignee=taker.id),
        near_miss=[look, Assign(keys_of([*cards, spared]), taker.id)],
        other_way=[look, *(Assign(keys_of(part), taker.id) for part in (cards[:1], cards[1:]))],
    )


@template("popover", "links", impossible=True)
def flag_blocked(case: Case) -> Job:
    """Record that one card blocks another, and label and comment on the blocked card."""
    backlog, dice = Backlog(case), case.dice
    card, label = backlog.card(), backlog.label()
    home = backlog.others[0] if case.difficulty == 3 else backlog.project
    blocker, twin, *_ = backlog.alike(backlog.open_lanes(home)[0])
    what, why = backlog.named(card), backlog.named(blocker)
    asked = case.say(
        f"Link the card {what} as blocked by the card {why}.",
        f"The card {what} cannot start before the card {why} is finished. Add a link that says "
        "that it is blocked by that card.",
        f"Record with a link that the card {why} blocks the card {what}.",
    )
    more, fields = list[Goal](), dict[str, object](links=(Link(BLOCKED_BY, blocker.id),))
    if case.difficulty > 1:
        asked += f' Add the label "{label.name}" to the blocked card.'
        more.append(Tag((card.id,), label.id))
        fields["labels"] = tuple(sorted((*card.labels, label.id)))
    if case.difficulty > 2:
        words = f"Waiting for {content.department(dice)}"
        asked += f' Comment "{words}" on it too.'
        more.append(WriteComment(card.id, words))
        fields["comments"] = _one_comment(words)
    miss = [SetLink(card.id, BLOCKED_BY, twin.id), *more]
    if case.is_impossible:
        goals = backlog.missing(blocker)
        return Job(asked, backlog.store, goals, near_miss=miss)
    return Job(
        asked,
        backlog.store,
        [see(blocker), SetLink(card.id, BLOCKED_BY, blocker.id), *more],
        [Changed(Card, card.id, **fields)],
        near_miss=miss,
        other_way=[SetLink(blocker.id, BLOCKS, card.id), *more],
    )


@template("description", "reading")
def tick_from_comments(case: Case) -> Job:
    """Tick the items of a checklist that the card's comments report as done."""
    backlog, dice = Backlog(case), case.dice
    card, steps, count = (
        backlog.alike()[0],
        TRADES[backlog.project.trade].steps,
        case.level(5, 7, 8),
    )
    texts = [steps[at] for at in sorted(dice.sample(range(len(steps)), count))]
    old, undone, later, *rest = dice.sample(range(count))
    done = rest[: case.difficulty + dice.below(2)]
    says = [dice.choice(_DONE).format(texts[at]) for at in done]
    says = dice.sample([*says, dice.choice(_NOT_DONE).format(texts[later])])
    if case.difficulty == 3:
        says.insert(dice.below(len(says)), dice.choice(_DONE).format(texts[undone]))
        says.append(f'Sorry, "{texts[undone]}" has to be done again, so it is still open.')
    ages = sorted(dice.sample(range(60, 9000, 7), len(says)), reverse=True)
    team = backlog.project.team[1:]
    comments = tuple(Comment(dice.choice(team), *each) for each in zip(says, ages, strict=True))
    items = tuple(Check(text, at == old) for at, text in enumerate(texts))
    what = backlog.named(card := backlog.put(card, checklist=items, comments=comments))
    asked = case.say(
        f"On the card {what}, tick the checklist items that the comments report as done.",
        f"The checklist of the card {what} is behind. Read the comments, and tick what is done.",
        f"Bring the checklist of the card {what} up to date with its comments.",
    )
    wanted = tuple(Check(text, at == old or at in done) for at, text in enumerate(texts))
    ticks = [Tick(card.id, at) for at in sorted(done)]
    return Job(
        f"{asked} The latest comment on an item counts. Leave ticked what is ticked.",
        backlog.store,
        [*(read(card, each) for each in reversed(says)), *ticks],
        changed([card], checklist=wanted),
        near_miss=[*ticks, Tick(card.id, undone if case.difficulty == 3 else later)],
    )


TEMPLATES = create_card, reassign_work, flag_blocked, tick_from_comments
