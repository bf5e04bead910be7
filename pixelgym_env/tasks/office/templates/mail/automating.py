"""Templates about rules."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import Folder, Rule, rules_in_order
from pixelgym_env.tasks.office.apps.mail.rules import (
    DeleteRule,
    PlaceRule,
    RunRules,
    SaveRule,
    SwitchRule,
)
from pixelgym_env.tasks.office.expectations import ANYTHING, Added, Changed, Removed
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import Scene, changed, same_text, see

_NAMES = (
    *("Tidy up", "Sorting", "Keep together", "Less noise", "For later", "Auto-file", "Routine"),
    *("Out of the way", "Weekly sweep", "Set aside", "Housekeeping", "Keep track", "Triage"),
)


def _plant(scene: Scene, *rules: Rule) -> list[Rule]:
    """Add rules, with names that give nothing away, and shuffle the order of all rules."""
    first, dice = scene.store[Rule].new_id(), scene.dice
    names = dice.sample(_NAMES, len(rules))
    scene.put(*(r._replace(id=first + n, name=r.name or names[n]) for n, r in enumerate(rules)))
    scene.put(*(r._replace(rank=n) for n, r in enumerate(dice.sample([*scene.store[Rule]]), 1)))
    return [scene.store[Rule][first + n] for n in range(len(rules))]


def _see(rule: Rule, text: str) -> See:
    return See("mail", (Rule, rule.id), text)


@template("typing", "many")
def create_and_run_rule(case: Case) -> Job:
    """Make a rule, and run it on the inbox."""
    scene = Scene(case)
    name, word, sender = content.department(case.dice) + " mail", scene.project(), scene.person()
    folder, label, level = scene.folders[0], scene.labels[0], case.difficulty
    rule = Rule(0, name, subject=word, folder=folder.id)
    rule = rule._replace(sender=sender.address * (level > 1), label=label.id * (level > 2))
    subjects = [f"{word} {topic}" for topic in content.distinct(case.dice, content.topic, 4)]
    targets = [scene.mail(sender, subject=each) for each in subjects[:3]]
    scene.mail(sender)
    if level > 1:
        scene.mail(scene.person(), subject=subjects[3])
    when = f'the subject contains "{word}"' + f" and From contains {rule.sender}" * (level > 1)
    then = f"move to the folder {folder.name}" + f' and get the label "{label.name}"' * (level > 2)
    asked = case.say(
        f'Create a rule named "{name}": when {when}, the message should {then}. Then run just '
        "that rule on the Inbox.",
        f'I want a rule called "{name}" so that messages {then} if {when}. Apply it, and no other '
        "rule, to what is in the Inbox already.",
        f'Messages in which {when} should {then}. Set that up as the rule "{name}", and run only '
        "this rule on the Inbox.",
    )
    actions = {"folder": folder.id, "label": rule.label}
    texts = {field: same_text(getattr(rule, field)) for field in ("name", "subject", "sender")}
    is_any = ANYTHING if level == 1 else False
    expect = changed(targets, folder=folder.id, labels=(label.id,) * (level > 2))
    expect.append(
        Added(Rule, rank=len([*scene.store[Rule]]) + 1, is_any=is_any, **texts, **actions)
    )
    goals: list[Goal] = [SaveRule(rule), RunRules(scene.store[Rule].new_id())]
    return Job(asked, scene.store, goals, expect, near_miss=goals[:1])


@template("description", "typing", held_out=True)
def update_rule_address(case: Case) -> Job:
    """Change a rule so that it looks for the new address that its sender has announced."""
    scene = Scene(case)
    sender = scene.person()
    others = [scene.namesake(sender) for _ in range(case.level(1, 2, 4))]
    rules = (Rule(0, "", sender=p.address, folder=scene.folders[0].id) for p in (sender, *others))
    rule, other, *_ = _plant(scene, *rules)
    user, domain = content.slug(sender.first), f"{content.slug(scene.project())}.example"
    addresses = [f"{user}{number}@{domain}" for number in case.dice.sample(range(10, 99), 2)]
    new, (later, earlier) = addresses[0], scene.days(2)
    says = f"From now on my address is {addresses[case.difficulty == 3]} instead."
    note = scene.mail(sender, scene.somewhere(), earlier, says, subject="Change of address")
    if case.difficulty == 3:
        says = f"Sorry, I mistyped it. The right address is {new} and no other."
        note = scene.mail(sender, note.folder, later, says, note)
    asked = case.say(
        f"{sender.name} has written to announce a new address. In the rule for their mail, replace "
        "the old address with the new one. Do not run the rule.",
        f"One of my rules looks for {sender.name}'s address, which is changing; see their mail. "
        "Edit the rule to look for the new address instead, without running it.",
        f"Bring the rule about {sender.name} up to date with the full address that they say they "
        "are moving to. Change nothing else, and run nothing.",
    )
    goals: list[Goal] = [scene.search_from(sender), see(note, new), _see(rule, sender.address)]
    goals.append(SaveRule(rule._replace(sender=new)))
    expect = [Changed(Rule, rule.id, sender=same_text(new))]
    return Job(asked, scene.store, goals, expect, near_miss=[SaveRule(other._replace(sender=new))])


@template("description", impossible=True)
def switch_off_rule(case: Case) -> Job:
    """Switch off a rule that is known by what it does."""
    scene = Scene(case)
    word, (folder, second, *_) = scene.project(), scene.folders
    alike = [
        Rule(0, "", subject=scene.unused(lambda: content.topic(case.dice)), folder=folder.id),
        Rule(0, "", subject=word, label=scene.labels[0].id),
        Rule(0, "", subject=word, folder=second.id),
        Rule(0, "", words=word, folder=folder.id),
    ]
    wanted = Rule(0, "", subject=word, folder=folder.id)
    planted = alike[: case.level(1, 2, 4)] + [wanted] * (not case.is_impossible)
    *others, rule = _plant(scene, *planted)
    asked = case.say(
        f'Switch off the rule that moves mail with "{word}" in the subject to {folder.name}. '
        "Do not delete it.",
        f'A rule keeps filing messages under {folder.name} when their subject contains "{word}". '
        "Disable it, but keep it for later.",
        f'Pause the one rule whose condition is "{word}" in the subject and whose action is a move '
        f"to {folder.name}.",
    )
    if case.is_impossible:
        seen = [_see(each, each.name[:6]) for each in rules_in_order(scene.store[Rule])]
        return Job(asked, scene.store, seen, near_miss=[SwitchRule(rule.id, False)])
    goals: list[Goal] = [_see(rule, word), SwitchRule(rule.id, False)]
    expect = [Changed(Rule, rule.id, is_on=False)]
    return Job(asked, scene.store, goals, expect, near_miss=[SwitchRule(others[-1].id, False)])


@template("many")
def reorder_rules(case: Case) -> Job:
    """Move a rule up until it runs just before another."""
    scene, dice = Scene(case), case.dice
    names = content.distinct(dice, content.project, case.level(1, 3, 5))
    _plant(scene, *(Rule(0, f"{n} updates", subject=n, label=scene.labels[0].id) for n in names))
    order, distance = rules_in_order(scene.store[Rule]), case.level(1, 2, 4)
    to = dice.below(len(order) - distance)
    passed, rule = order[to : to + distance], order[to + distance]
    asked = case.say(
        f'Move the rule "{rule.name}" up so that it runs directly before "{passed[0].name}". '
        "The other rules keep their order.",
        f'"{rule.name}" runs too late. Put that rule immediately above "{passed[0].name}", and '
        "move no other rule.",
        f'Reorder my rules by raising "{rule.name}" to the place just ahead of "{passed[0].name}".',
    )
    steps = [PlaceRule(rule.id, place) for place in reversed(range(to, to + distance))]
    expect = [Changed(Rule, each.id, rank=each.rank + 1) for each in passed]
    expect.append(Changed(Rule, rule.id, rank=passed[0].rank))
    goals: list[Goal] = [_see(passed[0], passed[0].name[:6]), *steps]
    miss: list[Goal] = [*steps[:-1], SwitchRule(rule.id, not rule.is_on)]
    downward = [PlaceRule(each.id, to + at + 1) for at, each in reversed([*enumerate(passed)])]
    return Job(asked, scene.store, goals, expect, near_miss=miss, other_way=downward)


@template("description", "many")
def delete_rules_for_folder(case: Case) -> Job:
    """Delete every rule that moves mail to one folder."""
    scene, dice = Scene(case), case.dice
    key, name, count = scene.store[Folder].new_id(), scene.project(), case.level(1, 2, 3)
    scene.put(Folder(key, name), Folder(key + 1, case.level("Later", *[f"{name} old"] * 2)))
    topics = content.distinct(dice, content.topic, 2 * count)
    rules = _plant(
        scene,
        *(Rule(0, "", subject=each, folder=key + (at >= count)) for at, each in enumerate(topics)),
    )
    asked = case.say(
        f'Delete every rule that moves mail to the folder "{name}". Keep the folder itself.',
        f'Nothing should be filed in "{name}" automatically any more. Delete the rules that move '
        "messages there, and only those.",
        f'Remove for good each rule whose destination is the folder "{name}".',
    )
    deletions = [DeleteRule(each.id) for each in rules]
    goals: list[Goal] = [_see(each, f"move to {name}") for each in rules[:count]]
    expect = [Removed(Rule, each.id) for each in rules[:count]]
    miss = deletions[: count + 1]
    return Job(asked, scene.store, [*goals, *deletions[:count]], expect, near_miss=miss)


TEMPLATES = (
    *(create_and_run_rule, update_rule_address, switch_off_rule, reorder_rules),
    delete_rules_for_folder,
)
