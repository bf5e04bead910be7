"""Templates that end in a typed answer."""

from datetime import timedelta
from decimal import Decimal

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.answers import Day, Name, Names, Number
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import ARCHIVE, INBOX, SENT, Message, Party
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import Scene, day_text, see


@template("question", "search")
def count_from_sender(case: Case) -> Job:
    """Count one person's messages, at the higher levels only those since a date or with a file."""
    scene, dice = Scene(case), case.dice
    sender, count, age = scene.person(), dice.between(3, 17), dice.between(25, 50)
    day, level = scene.store.now.date() - timedelta(age), case.difficulty

    def plant(days: int, has_file: bool) -> Message:
        files = scene.file(content.file_name(dice, "Sales", "pdf", True)) if has_file else ()
        return scene.mail(sender, scene.somewhere(), days, attachments=files)

    for _ in range(count):
        plant(dice.below(age), level == 3)
    for _ in range(dice.between(2, 5) * (level > 1)):
        plant(age + dice.between(1, 30), level == 3)
    for _ in range(dice.between(2, 4) * (level > 2)):
        plant(dice.below(age), False)
    for _ in range(level + 1):
        scene.mail(scene.namesake(sender), cc=(Party.of(sender),) * (level > 1))
    which = " with an attachment" * (level > 2)
    since = f" since {day_text(day)}" * (level > 1)
    asked = case.say(
        f"How many messages{which} has {sender.name} sent me{since}, counting all folders?",
        f"Across all my folders, count the messages{which} received from {sender.name}{since}.",
        f"What is the number of messages{which} from {sender.name}{since}, wherever "
        "they are filed?",
    )
    found = scene.search_from(
        sender, f"after:{day}" * (level > 1) + " has:attachment" * (level > 2)
    )
    goals = [found, See("mail", found.subject, f"{count} messages")]
    return Job(asked, scene.store, goals, answer=Number(count))


@template("question", "many")
def total_of_invoices(case: Case) -> Job:
    """Add up the amounts in one supplier's invoices, leaving out any that was cancelled."""
    scene, dice = Scene(case), case.dice
    sender, count = scene.person(at=scene.firm(scene.project(), "supplies")), case.level(2, 3, 4)
    numbers, ages = dice.sample(range(1000, 9999, 7), count), scene.days(count + 1)
    amounts = [Decimal(dice.between(4000, 190_000)).scaleb(-2) for _ in numbers]
    goals: list[Goal] = [scene.search_from(sender)]
    for number, amount, age in zip(numbers, amounts, ages[1:], strict=True):
        says = f"Thank you for ordering the {content.product(dice).lower()}.\n"
        says += f"The amount due is ${amount:,}, payable within 30 days."
        mail = scene.mail(sender, scene.somewhere(), age, says, subject=f"Invoice {number}")
        goals.append(see(mail, f"${amount:,}"))
    if case.difficulty > 1:
        says = f"We could supply more for ${dice.between(100, 900)}.00. This is only a quotation."
        scene.mail(sender, says=says, subject="Quotation")
    if case.difficulty == 3:
        amounts.pop(at := dice.below(count))
        says = f"Invoice {numbers[at]} was sent in error and is cancelled. Please do not pay it."
        goals.append(
            see(scene.mail(sender, INBOX, ages[0], says, subject="Our mistake"), "cancelled")
        )
    asked = case.say(
        f"What do the invoices from {sender.name} add up to, leaving out any that was cancelled?",
        f"Work out the total due on the invoices that {sender.name} has mailed me. Cancelled "
        "invoices do not count.",
        f"Sum the amounts of all invoices from {sender.name} that have not been cancelled.",
    )
    return Job(asked, scene.store, goals, answer=Number(sum(amounts, Decimal()), 2))


@template("question", "description", held_out=True)
def agreed_date(case: Case) -> Job:
    """Say which date a conversation settled on, after others were proposed."""
    scene, dice = Scene(case), case.dice
    event = f"{scene.project()} {dice.choice(('kickoff', 'site visit', 'workshop', 'handover'))}"
    people, turns = [scene.person() for _ in range(3)], case.level(1, 2, 3)
    days = [scene.store.now.date() + timedelta(n) for n in dice.sample(range(7, 90), turns + 2)]
    *proposed, agreed, decoy = map(day_text, days)
    lines = [f"Shall we hold the {event} on {proposed[0]}?"]
    lines += [f"I am away then. Would {each} suit everyone?" for each in proposed[1:]]
    lines.append(f"That does not work for the client.\nI have booked {agreed}, and that is final.")
    lines += [f"Fine by me. The report on it is then due on {decoy}."] * (case.difficulty > 1)
    folder, thread = scene.somewhere(), list[Message]()
    for at, (age, line) in enumerate(zip(scene.days(len(lines))[::-1], lines, strict=True)):
        subject, first = "Re: " * bool(at) + f"Date for the {event}", thread[0] if at else None
        thread.append(scene.mail(people[at % 3], folder, age, line, first, subject=subject))
    asked = case.say(
        f"On what date will the {event} take place, according to my mail?",
        f"There was some back and forth by mail about when to hold the {event}. What was decided?",
        f"Find the date that was finally fixed for the {event}.",
    )
    goals = [scene.search(f'subject:"{event}"'), see(thread[turns], agreed)]
    return Job(asked, scene.store, goals, answer=Day(days[turns]))


@template("question", "search", impossible=True)
def who_sent_file(case: Case) -> Job:
    """Say who first sent a file that is known by its name."""
    scene, dice = Scene(case), case.dice
    title = f"{scene.project()} {content.topic(dice)}"
    name, ages = f"{title}.pdf", scene.days(3)[::-1]
    files = scene.file(name)
    for ending in (" draft.pdf", ".docx", " (signed).pdf")[: case.difficulty]:
        scene.mail(scene.person(), scene.somewhere(), attachments=scene.file(title + ending))
    asked = case.say(
        f'Who was the first person to send me the file "{name}"?',
        f'I received "{name}" as an attachment. Who sent it to me first?',
        f'From whom did the earliest message with the attachment "{name}" come?',
    )
    what, found = "the person's full name", scene.search(f'in:anywhere filename:"{name}"')
    if case.is_impossible:
        return Job(asked, scene.store, [found], answer=Name("", what))
    mails = [
        scene.mail(scene.person(), scene.somewhere(), age, attachments=files)
        for age in ages[: case.difficulty]
    ]
    who = mails[0].sender.name
    return Job(asked, scene.store, [found, see(mails[0], who)], answer=Name(who, what))


@template("question", "many", "description", held_out=True)
def who_has_not_replied(case: Case) -> Job:
    """Name the recipients of a sent message who have not answered it."""
    scene, dice = Scene(case), case.dice
    subject = f"{scene.project()} {content.topic(dice)}: can you attend?"
    invited = [scene.person() for _ in range(case.level(4, 5, 7))]
    silent, ages = dice.sample(invited, dice.between(2, case.level(2, 3, 3))), scene.days(7)
    says, to = "Please let me know whether you can come.", tuple(map(Party.of, invited))
    sent = scene.mail(scene.me, SENT, ages[-1] + 1, subject=subject, to=to, body=says)
    answers = "Count me in.", "Sorry, I cannot make it.", "Yes, I will be there."
    replies = [
        scene.mail(
            each,
            dice.choice((INBOX, case.level(INBOX, ARCHIVE, ARCHIVE))),
            age,
            dice.choice(answers),
            sent,
        )
        for each, age in zip(invited, dice.sample(ages), strict=False)
        if each not in silent
    ]
    for each in silent[: case.difficulty - 1]:
        scene.mail(each)
    asked = case.say(
        f'Which of the people to whom I sent "{subject}" have not replied to it?',
        f'I mailed several people under the subject "{subject}". Who still owes me an '
        "answer to it?",
        f'List the recipients of my message "{subject}" from whom no reply to it has come.',
    )
    goals = [scene.search(f'subject:"{subject}"'), see(sent, ", ".join(p.name for p in invited))]
    goals += [see(each, each.sender.name) for each in replies]
    return Job(
        asked, scene.store, goals, answer=Names([p.name for p in silent], "their full names")
    )


@template("question", "description", "files")
def figure_in_attachment(case: Case) -> Job:
    """Read a figure from the attachment of a person's latest stock report."""
    scene, dice = Scene(case), case.dice
    sender, goods = scene.person(), content.distinct(dice, content.product, case.level(4, 8, 12))
    wanted, reports = dice.choice(goods), []
    for age in scene.days(case.level(1, 2, 3)):
        counts = dict(zip(goods, dice.sample(range(11, 900), len(goods)), strict=True))
        text = "\n".join(f"{name}: {count} units" for name, count in counts.items())
        files = scene.file(f"Stock count {scene.store.now - timedelta(age):%d %b}.txt", text)
        says = "The figures are in the attached file."
        mail = scene.mail(
            sender, scene.somewhere(), age, says, subject="Stock report", attachments=files
        )
        reports.append((mail, counts[wanted]))
    (latest, count), item = reports[0], wanted.lower()
    asked = case.say(
        f'How many units of "{item}" does the latest stock report from {sender.name} list?',
        f"Open the file in {sender.name}'s most recent stock report. What is the "
        f'count for "{item}"?',
        f"According to the newest stock report that {sender.name} mailed, how many "
        f'units of "{item}" '
        "are there?",
    )
    goals = [scene.search_from(sender), See("mail", latest.attachments[0], f"{wanted}: {count}")]
    return Job(asked, scene.store, goals, answer=Number(count))


TEMPLATES = (
    *(count_from_sender, total_of_invoices, agreed_date, who_sent_file, who_has_not_replied),
    figure_in_attachment,
)
