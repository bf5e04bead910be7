"""The suppliers' letters that change unit costs before a sale."""

from collections.abc import Mapping, Sequence

from pixelgym_env.tasks.hard.pleasantries import at_length
from pixelgym_env.tasks.hard.templates.shop import trading
from pixelgym_env.tasks.hard.workplace import Workplace
from pixelgym_env.tasks.office.app import See
from pixelgym_env.tasks.office.apps.mail.records import Folder
from pixelgym_env.tasks.office.apps.mail.route import Place
from pixelgym_env.tasks.office.apps.orders.records import Product, money
from pixelgym_env.tasks.office.templates.mail.planting import day_text, see

FOLDER, RISE = "Supplier letters", 300
_SUBJECTS = "News from {}", "A letter from {}", "Greetings from {}", "{} this month"
_IDLE = (
    "Others are charging {sum} more a unit from {day}, but we shall not follow them.",
    "From {day} our van calls in the morning. What we charge is not affected.",
    "We gave {sum} to charity for every pallet sold since {day}, out of our own pocket.",
    "Our new catalogue went to print on {day}, with the same costs as before.",
)


def plant_letters(
    work: Workplace,
    quoted: Mapping[Product, int],
    risen: Sequence[Product],
    spared: Product,
    quiet: str,
) -> dict[Product, int]:
    """Four new costs are `quoted`: one plainly, one for after the sale, one that is taken back,
    and one that is first given for a pair. Returns the two that hold.

    The supplier of `risen` adds `RISE` to all but `spared`, and the supplier `quiet` only chats.
    """
    dice, (plain, future, retracted, paired) = work.dice, quoted

    def day(age: int) -> str:
        return day_text(trading.ago(work, age))

    def quote(product: Product, age: int, times: int = 1) -> str:
        return f"From {day(age)} we charge {money(quoted[product] * times)} for {product.sku}."

    rise = f"From {day(3)} all that we supply costs {money(RISE)} more a unit."
    threads: list[tuple[str, list[str], Sequence[Product]]] = [
        (plain.supplier, [quote(plain, 2) + " That is for one unit."], [plain]),
        (future.supplier, [quote(future, -60) + " That is for one unit."], [future]),
        (retracted.supplier, [quote(retracted, 4), "We have dropped that change."], [retracted]),
        (paired.supplier, [quote(paired, 1, 2), "The figure that I gave buys a pair."], [paired]),
        (
            spared.supplier,
            [rise, f"I forgot: {spared.sku} alone stays as it was."],
            [*risen, spared],
        ),
    ]
    firms = plain.supplier, spared.supplier, quiet
    for at, text in enumerate(_IDLE * 2):
        idle = text.format(sum=money(100 * dice.between(2, 6)), day=day(dice.between(15, 25)))
        threads.append((firms[at % 3], [idle], []))
    agents = {firm: trading.agent_of(work, firm) for firm in firms}
    work.store = work.store.put(folder := Folder(work.store[Folder].new_id(), FOLDER))
    work.goals.append(See("mail", Place(key=folder.id), FOLDER[:7]))
    for firm, points, products in dice.sample(threads):
        # Idle letters are the oldest, so that none reads as taking a new cost back.
        age = dice.between(6, 10) if products else dice.between(11, 14)
        subject, mail = dice.choice(_SUBJECTS).format(firm), None
        for turn, point in enumerate(points):
            says = at_length(dice, point)
            mail = work.post(agents[firm], mail or subject, says, age - turn, folder.id, read=True)
            work.read(see(mail, point), "A new cost counts once it is in force.", *products)
    return {each: quoted[each] for each in (plain, paired)}
