"""Templates that need Mail as well as Slides."""

from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail.commands import SaveAttachment, Send
from pixelgym_env.tasks.office.apps.mail.records import Attachment
from pixelgym_env.tasks.office.apps.slides import designs, seeding
from pixelgym_env.tasks.office.apps.slides.commands import DeleteSlides
from pixelgym_env.tasks.office.apps.slides.deck import At, Deck
from pixelgym_env.tasks.office.apps.slides.expected import Expected
from pixelgym_env.tasks.office.apps.slides.shape_commands import SetText
from pixelgym_env.tasks.office.drive import File, path_text
from pixelgym_env.tasks.office.expectations import Added, Such, phrases
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import see
from pixelgym_env.tasks.office.templates.slides.planting import (
    Studio,
    cities,
    figure_of,
    ids,
    quoted,
)

_RANKS = {"highest": -1, "lowest": 0, "second highest": -2, "second lowest": 1, "third highest": -3}


@template("typing", "search", impossible=True)
def correct_figures(case: Case) -> Job:
    """Put the corrections that a colleague has mailed into a slide of figures."""
    s, dice = Studio(case), case.dice
    old, titles = s.figures(), s.titles(2, "{} results", "Figures for {}", "{} this quarter")
    slide, _ = s.plant(s.scorecard(titles[0], old), s.scorecard(titles[1], s.figures([*old])))
    names, scene = dice.sample([*old], case.level(1, 2, 2)), s.mailbox()
    new = {name: old[name] + dice.between(3, 60) for name in names}
    sender, ages, subject = scene.person(), scene.days(2), f"Correction: {slide.title}"
    writer = scene.namesake(sender) if case.is_impossible else sender
    said = {name: f"{name} should be {value}." for name, value in new.items()}
    says = f'I checked the slide "{slide.title}" again.\n' + "\n".join(said.values())
    if case.is_impossible:
        subject, says = "Slides", "I will go through the figures once the month is closed."
    message = scene.mail(writer, scene.somewhere(), ages[1], says, subject=subject)
    reads = [see(message, each) for each in said.values()]
    if case.difficulty == 3 and not case.is_impossible:
        new[names[0]] += dice.between(2, 30)
        says = f"Sorry, one more change. {names[0]} should be {new[names[0]]}."
        reads.append(see(scene.mail(sender, message.folder, ages[0], says, message), says))
    asked = case.say(
        f"{sender.name} mailed me corrections for {s.on(slide)}. Update the figures there.",
        f"Bring the numbers on {s.on(slide)} into line with the mail from {sender.name}.",
        f"Some of {s.on(slide)} is wrong, and {sender.name} has written to say what. Correct it.",
    )
    asked += " The latest word counts." * (case.difficulty == 3)
    expected, edits = s.expected(), []
    for name, value in new.items():
        expected.shape(slide.id, figure_of(slide, name), text=str(value))
        edits.append(SetText(s.at(slide), (figure_of(slide, name).id,), str(value)))
    goals: list[Goal] = [scene.search_from(sender)]
    goals += [] if case.is_impossible else [*reads, s.see(slide, names[0]), *edits]
    miss = [*edits[1:], SetText(edits[0].at, edits[0].keys, str(new[names[0]] - 1))]
    return s.job(asked, goals, expected, miss, scene=scene)


@template("typing", "description", "search")
def answer_from_chart(case: Case) -> Job:
    """Reply to a mail that asks about a bar chart, whose values are only drawn."""
    s, dice, count = Studio(case), case.dice, case.level(4, 5, 6)
    names, steps = cities(dice, count), range(70, 300, case.level(55, 35, 25))
    topics = dice.sample(
        ("Orders", "Visitors", "Repairs", "Sign-ups", "Returns"), case.level(1, 2, 3)
    )
    heights = [dict(zip(names, dice.sample(steps, count), strict=True)) for _ in topics]
    charts = (
        designs.titled(f"{topic} by city", *designs.bars(s.theme, [*drawn.items()]))
        for topic, drawn in zip(topics, heights, strict=True)
    )
    slide, rank = (
        s.plant(*charts)[0],
        dice.choice([*_RANKS][slice(*case.level((0, 2), (0, 4), (2, 5)))]),
    )
    ordered, scene = sorted(names, key=heights[0].__getitem__), s.mailbox()
    city, asker = ordered[_RANKS[rank]], scene.person()
    question = f'Which city has the {rank} bar on the slide "{slide.title}"?'
    says = f"I cannot open {s.file.name} on my phone.\n{question}"
    message = scene.mail(asker, scene.somewhere(), says=says, subject=f"Question on {s.file.stem}")
    asked = case.say(
        f"{asker.name} mailed me a question about {s.where}. Reply with the one right city.",
        f"Answer the mail from {asker.name} about a chart in {s.where}. Name only the right city.",
        f"Look up in {s.where} what {asker.name} asked by mail, and reply with just that city.",
    )
    others = [each for each in names if each != city]
    body = Such(
        f"text with {city!r} and no other city",
        lambda text, store: (
            phrases(city).test(text, store) and not any(c.lower() in text.lower() for c in others)
        ),
    )
    draft = drafts.reply(scene.store, message)
    goals: list[Goal] = [scene.search_from(asker), see(message, question), s.see(slide, city)]
    expect = scene.sent([asker], body=body, mode="reply", origin=message.id)
    miss = [Send(draft._replace(body=f"{city} or {others[0]}"))]
    return s.job(asked, [*goals, Send(draft._replace(body=city))], expect, miss, scene=scene)


@template("many", "search", held_out=True)
def trim_attached_deck(case: Case) -> Job:
    """Save a deck from a mail to the drive, and delete from it the slides that the mail names."""
    s, dice = Studio(case), case.dice
    deck = Deck(seeding.numbered([s.cover, *s.fillers]), s.theme)
    s.store, s.is_open = s.store.remove(File, [s.file.id]), False
    scene, attached = s.mailbox(), Attachment(s.file.name, s.file.size, deck)
    kept, *cut = dice.sample(deck.slides[1:], case.level(2, 3, 5))
    sender, ages = scene.person(), scene.days(2)
    named = [*cut, kept] if case.difficulty == 3 else cut
    request = f"Please take out {quoted([each.title for each in dice.sample(named)])}."
    says = f"The deck is attached, but it is too long.\n{request}"
    message = scene.mail(
        sender, scene.somewhere(), ages[1], says, subject=s.file.stem, attachments=(attached,)
    )
    goals: list[Goal] = [scene.search_from(sender), see(message, request)]
    if case.difficulty == 3:
        says = f'On second thoughts, keep "{kept.title}".'
        goals.append(see(scene.mail(sender, message.folder, ages[0], says, message), says))
    folder, key = path_text(s.store[File], s.file.parent), s.store[File].new_id()
    asked = case.say(
        f'{sender.name} mailed me a deck. Save it to the folder "{folder}" on the drive, and '
        f"delete from that copy the slides that {sender.first} wants out.",
        f'{sender.name} has sent a deck that needs cutting. Put it in the folder "{folder}" on '
        "the drive under its own name, and cut it there as the mail asks.",
        f"{sender.name}'s mail has a deck attached. I need it on the drive, in the folder "
        f'"{folder}", without the slides that are to go.',
    )
    asked += " Read the whole conversation first." * (case.difficulty == 3)
    goals.append(SaveAttachment(message.id, attached, s.file.parent))
    steps = [
        g for x in cut for g in (See("slides", At(key, x.id), x.title), DeleteSlides(key, (x.id,)))
    ]
    content = Expected(deck).slides([each for each in deck.slides if each not in cut]).such()
    expect = [Added(File, parent=s.file.parent, name=attached.name, content=content)]
    miss, at_once = ([goals[-1], DeleteSlides(key, ids(x))] for x in ([*cut, kept], cut))
    return s.job(asked, [*goals, *steps], expect, miss, at_once, scene)
