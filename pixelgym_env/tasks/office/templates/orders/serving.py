"""Templates in which a customer has written, and so Mail is needed too."""

import re

from pixelgym_env.tasks.office.apps.mail import drafts
from pixelgym_env.tasks.office.apps.mail.commands import Send
from pixelgym_env.tasks.office.apps.orders import records as r
from pixelgym_env.tasks.office.apps.orders.commands import Readdress, Refund
from pixelgym_env.tasks.office.apps.orders.listing import fold
from pixelgym_env.tasks.office.apps.orders.records import Address, Order, decimal, money
from pixelgym_env.tasks.office.expectations import Changed, Such, phrases
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.tasks.office.template import Case, Goal, Job, template
from pixelgym_env.tasks.office.templates.mail.planting import Scene, see
from pixelgym_env.tasks.office.templates.orders.planting import (
    Shop,
    page,
    refunded,
    search,
    spelled,
)


def _same_address(wanted: Address) -> Such:
    """Case and punctuation do not count."""

    def parts(address: Address) -> list[list[str]]:
        return [re.findall(r"\w+", fold(each)) for each in address]

    return Such(str(wanted), lambda address, _: parts(address) == parts(wanted))


def _stating(order: Order, *facts: str) -> Such:
    """A body that states each fact. It may also name the order, and group an amount's digits."""
    strict = phrases(*facts)

    def test(body: str, store: Store) -> bool:
        body = re.sub(
            rf"(?<![\w.]){order.number}(?!\w|\.\d)", "", re.sub(r"(?<=\d),(?=\d{3})", "", body)
        )
        return strict.test(body, store)

    return Such(strict.description, test)


@template("typing", "search", impossible=True)
def change_address(case: Case) -> Job:
    """Give an order the delivery address that its customer has sent by mail."""
    shop, dice = Shop(case), case.dice
    person, customer = shop.contact()
    order, *others = dice.sample(shop.plant_for(customer, case.level(2, 2, 3), r.UNFULFILLED))
    wrong, right, item = shop.address(), shop.address(), order.lines[0].product.name
    if case.is_impossible:
        carrier = dice.choice(r.CARRIERS)
        shop.change(order, fulfilment=r.DELIVERED, carrier=carrier, tracking=shop.tracking(carrier))

    def written(address: Address) -> str:
        return f"Street: {address.street}\nCity: {address.city}\nPostcode: {address.postcode}"

    scene, which = Scene(shop.case), case.level(order.name, *[f"with the {item.lower()}"] * 2)
    says = f"Could you send my order {which} to this address instead? Anything else stays as it is."
    first = scene.mail(
        person,
        days=case.level(0, 1, 2),
        says=f"{says}\n{written(wrong if case.difficulty == 3 else right)}",
        subject="New delivery address",
    )
    last = first
    if case.difficulty == 3:
        says = f"Sorry, that was our old office. This is the right one.\n{written(right)}"
        last = scene.mail(person, days=dice.below(2), says=says, after=first)
    asked = case.say(
        f"{person.name} has mailed about a new delivery address. Change it on the order in "
        "question, to where they now want it to go.",
        f"Read what {person.name} last wrote about a delivery address, and update the shipping "
        "address of that order in Orders.",
        f"One of {person.name}'s orders is to go somewhere else. The current wish is in my mail; "
        "please put that address on the order.",
    )
    goals: list[Goal] = [scene.search_from(person, "address"), see(first, which)]
    goals += [*(see(last, part) for part in right), search(person.name), page(order, item)]
    miss = [Readdress(others[0].id, right)]
    if case.is_impossible:
        return Job(asked, scene.store, [*goals, page(order, r.DELIVERED)], near_miss=miss)
    expect = [Changed(Order, order.id, address=_same_address(right))]
    return Job(asked, scene.store, [*goals, Readdress(order.id, right)], expect, near_miss=miss)


@template("typing", "search")
def reply_with_tracking(case: Case) -> Job:
    """Answer a customer's mail with the tracking number of the order that they ask about."""
    shop, dice = Shop(case), case.dice
    person, customer = shop.contact()
    order, *others = dice.sample(shop.plant_for(customer, case.level(2, 3, 4), r.SHIPPED))
    scene, item = Scene(shop.case), order.lines[-1].product.name
    which = case.level(f"order {order.name}", *[f"the {item.lower()} that I ordered"] * 2)
    says = f"I am still waiting for {which}. Can you tell me how to track the parcel?"
    subject = dice.choice(("Where is my parcel?", "Parcel not here yet", "Tracking my parcel"))
    question = scene.mail(person, days=dice.below(3), says=says, subject=subject)
    facts = [order.tracking, order.carrier][: case.level(1, 1, 2)]
    what = spelled(["the tracking number", "the name of the carrier"][: len(facts)])
    asked = case.say(
        f"{person.name} has mailed to ask about a parcel. Look the order up, and reply with "
        f"just {what}.",
        f'Reply to "{subject}" from {person.name} with {what} of the order that they mean, and '
        "nothing more.",
        f"Find {what} for the parcel that {person.name} is waiting for, and send only that as a "
        "reply to their mail.",
    )
    draft = drafts.reply(scene.store, question)._replace(body=", ".join(facts))
    goals: list[Goal] = [scene.search_from(person, "parcel"), see(question, which)]
    goals += [
        search(case.level(str(order.number), *[f"{person.last} {item}"] * 2)),
        page(order, item),
    ]
    goals += [*(page(order, each) for each in facts), Send(draft)]
    expect = scene.sent([person], body=_stating(order, *facts), mode="reply", origin=question.id)
    miss = [Send(draft._replace(body=", ".join([others[0].tracking, *facts[1:]])))]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


@template("form", "typing", "many", held_out=True)
def settle_complaint(case: Case) -> Job:
    """Refund the items that a customer's mail calls damaged, and reply with the amount."""
    shop, dice = Shop(case), case.dice
    person, customer = shop.contact()
    *earlier, order = shop.plant_for(customer, case.level(1, 2, 3), r.DELIVERED)
    lines, percent = shop.lines(case.level(2, 3, 4), 3, 8), case.level(0, 0, 5 * dice.between(1, 4))
    order = shop.change(order, lines=lines, percent=percent, code=f"TRADE{percent}" * bool(percent))
    shop.put(*(each._replace(lines=lines[::-1]) for each in earlier[:1]))
    places = dice.sample(range(len(lines)), case.level(1, 1, 2))
    counts = tuple(dice.between(1, n - 1) * (at in places) for at, (_, n) in enumerate(lines))
    broken = [f"{lines[at].product.name}: {counts[at]} of {lines[at].quantity}" for at in places]
    amount = sum(lines[at].product.price * (100 - percent) // 100 * counts[at] for at in places)
    scene, which = Scene(shop.case), case.level(f"order {order.name}", *["my latest order"] * 2)
    says = "\n".join([f"The box with {which} was crushed. These arrived damaged:", *broken])
    mail = scene.mail(person, days=0, says=f"{says}\nThe rest is fine.", subject="Damaged goods")
    how = 'with the reason "Damaged", without the shipping and without restocking'
    asked = case.say(
        f"{person.name} has mailed about damaged goods. Refund those items {how}. Then reply with "
        "the amount refunded, in dollars and cents, and no other figure.",
        f'See "Damaged goods" from {person.name}. Refund what was damaged, {how}, and answer the '
        "mail with just the refund's total, in dollars and cents.",
        f"Settle the complaint that {person.name} sent today: refund only the damaged items, "
        f"{how}, and reply with only the sum paid back, in dollars and cents.",
    )
    refund = Refund(order.id, counts, r.REFUND_REASONS[0])
    draft = drafts.reply(scene.store, mail)._replace(body=f"Refunded {money(amount)}.")
    goals: list[Goal] = [scene.search_from(person, "damaged"), see(mail, which)]
    goals += [*(see(mail, each) for each in broken), search(person.name), refund]
    goals += [page(order, money(amount)), Send(draft)]
    reply = scene.sent(
        [person], body=_stating(order, decimal(amount)), mode="reply", origin=mail.id
    )
    expect = [refunded(order, counts, r.REFUND_REASONS[0]), *reply]
    miss = [refund, Send(draft._replace(body=f"We have refunded {money(order.total)}."))]
    return Job(asked, scene.store, goals, expect, near_miss=miss)


TEMPLATES = change_address, reply_with_tracking, settle_complaint
