"""Templates about the records of lists: programs, printers and devices."""

from datetime import timedelta

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.apps.settings import seeding
from pixelgym_env.tasks.office.apps.settings.commands import MakeDefault, Pair, Set
from pixelgym_env.tasks.office.apps.settings.list_pages import (
    DEVICE_NAME,
    PERMISSIONS,
    PRINTING,
)
from pixelgym_env.tasks.office.apps.settings.records import Device, Printer, Program
from pixelgym_env.tasks.office.template import Case, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import day_text
from pixelgym_env.tasks.office.templates.settings.computer import (
    Computer,
    by_name,
    joined,
    removal,
)


@template("description", "many")
def revoke_access(case: Case) -> Job:
    """Take a permission from every program of a publisher, or from those that have lain unused."""
    c, dice = Computer(case), case.dice
    names, count = dice.sample([*PERMISSIONS], case.level(1, 1, 2)), dice.between(4, 7)
    if case.difficulty == 2:
        limit = seeding.days_ago(c.store, dice, 150, 200)
        for at, each in enumerate(dice.sample([*c.store[Program]])):
            used = limit + timedelta(-dice.between(1, 90) if at < count else dice.between(1, 140))
            c.put(each._replace(last_used=used, installed=min(each.installed, used)))
        group = [each for each in c.store[Program] if each.last_used < limit]
        which, view = f"was last used before {day_text(limit)}", ("", "last_used")
    else:
        group = c.publisher(count)
        which, view = f"is published by {group[0].publisher}", (group[0].publisher, "name")
    if case.difficulty == 3:
        which = f"has the same publisher as {group[0].name}, that one included"
        c.see_row(names[0], group[0], group[0].publisher[:10])
    for name in names:
        allowed = dice.sample(group, dice.between(2, count - 1))
        for each in group:
            c.start_with(PERMISSIONS[name], each in allowed, each.id)
        c.see_list(name, *view)
        for each in by_name(allowed):
            c.change(PERMISSIONS[name], False, each.id)
    what = joined(names)
    asked = case.say(
        f"Turn off {what} access for every program that {which}.",
        f"In Settings, take the {what} permission{'s' * (len(names) > 1)} away from each program "
        f"that {which}.",
        f"Deny the use of my {what} to any program that {which}.",
    )
    return c.job(asked, c.slip())


@template("several", impossible=True)
def set_up_printer(case: Case) -> Job:
    """Make one of several similar printers the default, and set how it prints."""
    c, dice = Computer(case), case.dice
    stem, model = c.new_word(Printer), dice.choice(("Laser", "Copier", "Inkjet"))
    others = dice.sample([each for each in c.store[Printer] if not each.is_default])
    numbers = dice.sample(range(20, 99), case.level(2, 3, 4))
    named = zip(others, numbers, strict=False)
    target, twin, *_ = [c.put(each._replace(name=f"{stem} {model} {n}")) for each, n in named]
    c.see_list("printers", stem)
    c.see_row("printers", target, target.location[:14] if case.difficulty == 3 else target.name)
    c.goals.append(MakeDefault(target.id))
    c.expect(Printer, 1, is_default=False)
    c.expect(Printer, target.id, is_default=True)
    settings = dice.sample(PRINTING, case.level(1, 2, 3))
    changes = joined([c.phrase(c.change(each, key=target.id)) for each in settings])
    which = f"the printer located in {target.location}" if case.difficulty == 3 else target.name
    asked = case.say(
        f"Make {which} the default printer. For that printer, {changes}.",
        f"From now on I will print on {which}. Set it as the default, and on its page {changes}.",
        f"Among the installed printers, choose {which} as my default one, and for it {changes}.",
    )
    if case.is_impossible:
        c.store, c.goals = c.store.remove(Printer, [target.id]), []
        c.see_list("printers", target.location if case.difficulty == 3 else stem)
        return c.job(asked)
    return c.job(asked, [MakeDefault(twin.id), *c.goals[3:]])


@template("description", "typing", "several", impossible=True, held_out=True)
def replace_device(case: Case) -> Job:
    """Remove a paired device, pair its nearby replacement, and give that a name."""
    c, dice = Computer(case), case.dice
    devices, sort = dice.sample([*c.store[Device]]), dice.choice(("Headset", "Mouse", "Speaker"))
    paired, nearby = ([d for d in devices if d.is_paired == flag] for flag in (True, False))
    for each in paired:
        c.put(each._replace(sort="Phone" if each.sort == sort else each.sort))
    ages, today = sorted(dice.sample(range(3, 300), case.level(2, 3, 4))), c.store.now.date()
    *_, kept, old = [
        c.put(each._replace(sort=sort, last_used=today - timedelta(age), is_connected=False))
        for each, age in zip(paired, ages, strict=False)
    ]
    model, ends = f"{c.new_word(Device)} {dice.choice('GSX')}{dice.between(2, 9)}", set[str]()
    for each in nearby[: case.level(1, 1, 3)]:
        while (end := f"{dice.below(256):02X}") in ends:
            pass
        ends.add(end)
        new = c.put(each._replace(name=model, sort=sort, address=each.address[:-2] + end))
    name, noun = f"{content.first_name(dice, True)} {sort.lower()}", sort.lower()
    which = case.level(old.name, *[f"the paired {noun} that has gone unused the longest"] * 2)
    fresh = model + f" whose address ends in {new.address[-5:]}" * (case.difficulty == 3)
    asked = case.say(
        f'Pair the nearby {fresh} over Bluetooth, and rename it "{name}". Remove {which}.',
        f"I have a new {noun}, the {fresh}. Remove {which} from my Bluetooth devices, pair the new "
        f'one, and call it "{name}".',
        f'In Bluetooth, swap out {which}: remove it, and pair the {fresh} under the name "{name}".',
    )
    if case.is_impossible:
        c.store = c.store.remove(Device, [new.id])
        c.see_list("nearby", model)
        for each in by_name(each for each in c.store[Device] if each.name == model):
            c.see_row("nearby", each, each.address)
        return c.job(asked)
    c.see_list("bluetooth", sort)
    c.see_row("bluetooth", old)
    c.remove([old])
    c.see_row("nearby", new, new.address)
    c.goals += [Pair(new.id), Set(DEVICE_NAME, name, new.id)]
    c.expect(Device, new.id, name=name, is_paired=True, is_connected=True, last_used=today)
    return c.job(asked, [removal([kept]), *c.goals[-2:]])


TEMPLATES = (revoke_access, set_up_printer, replace_device)
