"""Templates that need Mail as well."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail.commands import Move, Send
from pixelgym_env.tasks.office.apps.mail.records import ARCHIVE, Message
from pixelgym_env.tasks.office.apps.settings import seeding
from pixelgym_env.tasks.office.apps.settings.commands import Add, Join
from pixelgym_env.tasks.office.apps.settings.list_pages import DNS, METERED, ROLE, VERSION
from pixelgym_env.tasks.office.apps.settings.option_pages import ASSET, BUILD, SERIAL
from pixelgym_env.tasks.office.apps.settings.records import Network, Program, UserAccount
from pixelgym_env.tasks.office.expectations import Added, phrases
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import Scene, same_text, see
from pixelgym_env.tasks.office.templates.settings.computer import Computer, joined


@template("typing", "description", impossible=True)
def join_network(case: Case) -> Job:
    """Join a wireless network with a password that came by mail."""
    c, dice = Computer(case), case.dice
    stem, secrets = c.new_word(Network), content.distinct(dice, seeding.password, 4)
    endings = dice.sample(("Guest", "Staff", "Visitors", "Events", "Lab"), case.level(2, 3, 3))
    spare = dice.sample([each for each in c.store[Network] if not each.is_connected])
    target, twin, *_ = networks = [
        c.put(each._replace(name=f"{stem}-{ending}", password=secret, is_saved=False))
        for each, ending, secret in zip(spare, endings, secrets, strict=False)
    ]
    scene = Scene(c.so_far)
    host, (recent, age) = scene.person(), scene.days(2)
    told = {each.name: each.password for each in networks[: case.level(1, 3, 3)]}
    told[target.name] = secrets[3] if case.difficulty == 3 else target.password
    lines = [f"The password for {name} is {told[name]}" for name in dice.sample([*told])]
    says = "\n".join(["Here is how to get online during your visit.", *lines])
    source = scene.mail(host, scene.somewhere(), age, says, subject=f"Wi-Fi at {stem}")
    if case.difficulty == 3:
        says = f"We had to change one password.\nFor {target.name} it is now {target.password}"
        source = scene.mail(host, source.folder, recent, says, source)
    c.store = scene.store
    c.goals += [scene.search_from(host), see(source, target.password)]
    c.goals.append(Join(target.id, target.password))
    c.expect(Network, 1, is_connected=False)
    c.expect(Network, target.id, is_connected=True, is_saved=True)
    more = []
    if case.difficulty > 1:
        more.append(c.phrase(c.change(METERED, dice.chance(0.5), target.id)))
    if case.difficulty > 2:
        more.append(c.phrase(c.change(DNS, seeding.ip_address(dice), target.id)))
    asked = case.say(
        f"Connect to the Wi-Fi network {target.name}. {host.name} has mailed me the password.",
        f"Get this computer onto {target.name}, with the Wi-Fi password from {host.name}'s mail.",
        f"{host.name} wrote to me with a wireless password. Use it to join {target.name}.",
    ) + (f" Then, for that network, {joined(more)}." if more else "")
    if case.is_impossible:
        c.store, c.goals = c.store.remove(Network, [target.id]), []
        c.see_list("wifi", stem)
    return c.job(asked, [Join(twin.id, twin.password)])


@template("typing", "description")
def report_version(case: Case) -> Job:
    """Answer a message that asks for a program's version, and for facts about the computer."""
    c, dice = Computer(case), case.dice
    program, *others = dice.sample([*c.store[Program]])
    # A tool opens no type of file, so nothing else refers to its name.
    twin = next(each for each in others if each.role == "Tools")
    if case.difficulty > 1:
        c.put(twin._replace(name=f"{program.name} {dice.choice(('Helper', 'Lite', 'Beta'))}"))
    facts, scene = dice.sample((SERIAL, ASSET, BUILD), case.difficulty - 1), Scene(c.so_far)
    wanted = [f"the version of {program.name}", *(f"the {each.label.lower()}" for each in facts)]
    asker, subject = scene.person(at=scene.me), dice.choice(("Licence audit", "Support ticket"))
    says = "Please reply with this from your computer:\n" + "\n".join(f"- {w}" for w in wanted)
    question = scene.mail(asker, days=dice.below(3), says=says, subject=subject)
    c.store = scene.store
    c.goals += [scene.search_from(asker), *(see(question, each) for each in wanted)]
    values = [c.see_value(VERSION, program.id), *map(c.see_value, facts)]
    draft = drafts.reply(c.store, question)._replace(body=", ".join(values))
    c.goals.append(Send(draft))
    c.patterns += scene.sent([asker], body=phrases(*values), mode="reply", origin=question.id)
    asked = case.say(
        f"{asker.name} has mailed me a question about this computer. Look the answer up in "
        "Settings, and reply with only what is asked for.",
        f'Reply to "{subject}" from {asker.name} with just the details that it asks for, exactly '
        "as Settings shows them.",
        f"Settings has what {asker.name} wants to know. Send it, and nothing else, in a reply to "
        f"{asker.first}'s message.",
    )
    wrong = ", ".join([f"{program.version}1", *values[1:]])
    return c.job(asked, c.with_last(Send(draft._replace(body=wrong))))


@template("typing", "several")
def create_account(case: Case) -> Job:
    """Add the accounts that a message asks for, and archive the message."""
    c, dice = Computer(case), case.dice
    scene, count = Scene(c.so_far), case.level(1, 1, 2)
    asker, lines = scene.person(at=scene.me), []
    accounts: list[tuple[str, str, str, bool]] = []
    users = {each.user for each in c.store[UserAccount]}
    while len(accounts) < count:
        first, last = content.full_name(dice, True)
        if (user := seeding.user_name(dice, first, last)) not in users:
            users.add(user)
            role, is_remote = dice.choice(ROLE.values), case.difficulty > 1 and dice.chance(0.6)
            accounts.append((f"{first} {last}", user, role, is_remote))
            remote = f", remote sign-in {'on' if is_remote else 'off'}" * (case.difficulty > 1)
            lines.append(f"{first} {last}: user name {user}, account type {role}{remote}")
    says = "\n".join(["Please set this up on your computer.", *lines])
    subject = f"Account{'s' * (count > 1)} for {scene.project()}"
    request = scene.mail(asker, days=scene.days()[0], says=says, subject=subject)
    for _ in range(case.difficulty - 1):
        scene.mail(asker)
    c.store = scene.store
    c.goals += [scene.search_from(asker), *(see(request, each) for each in lines)]
    c.goals += [*(Add("accounts", each) for each in accounts), Move((request.id,), ARCHIVE)]
    c.expect(Message, request.id, folder=ARCHIVE)
    c.patterns += [
        Added(UserAccount, name=same_text(name), user=user, role=role, is_remote=is_remote)
        for name, user, role, is_remote in accounts
    ]
    asked = case.say(
        f'In Settings, add what {asker.name} asks for in the message "{subject}". Then archive '
        "that message.",
        f"{asker.name} has mailed me about who needs to sign in to this computer. Create each "
        "account as described, and move the request to Archive.",
        f'Deal with "{subject}" from {asker.name}: set up each account, and archive the mail.',
    )
    return c.job(asked, c.with_last())


TEMPLATES = (join_network, report_version, create_account)
