"""A new application, which lists the equipment that colleagues have borrowed."""

from dataclasses import dataclass
from typing import NamedTuple

from pixelgym_env.tasks.office import toolkit as kit

THINGS = ("Laptop", "Camera", "Projector", "Headset", "Tablet", "Tripod", "Monitor", "Scanner")


class Loan(NamedTuple):
    id: int
    name: str
    borrower: int
    is_returned: bool = False


def seed_loans(store: kit.Store, dice: kit.Dice) -> list[Loan]:
    people, numbers = [each.id for each in store[kit.Person]], dice.sample(range(100, 1000), 60)
    return [
        Loan(key, f"{dice.choice(THINGS)} {number}", dice.choice(people))
        for key, number in enumerate(numbers, 1)
    ]


@dataclass(frozen=True)
class Return(kit.Command):
    app = "loans"
    keys: tuple[int, ...]

    def apply(self, store: kit.Store) -> kit.Store:
        if any(store[Loan][key].is_returned for key in self.keys):
            raise kit.Refused("Select only things that are still on loan.")
        return store.update(Loan, self.keys, is_returned=True)


def view(store: kit.Store, selection: kit.Selection, context: kit.Context) -> kit.Page:
    """The route is just the selection. The `shifted` split's layout has the button at the foot."""
    loans = store[Loan]
    keys = kit.Keys(each.id for each in loans)

    def cells(key: int) -> tuple[str, ...]:
        _, name, borrower, is_returned = loans[key]
        return name, store[kit.Person][borrower].name, "Returned" if is_returned else "On loan"

    table = kit.Table(
        "loans",
        keys,
        selection,
        on_select=kit.Go,
        name=lambda key: loans[key].name,
        kind=Loan,
        columns=[kit.Heading(title, 200, grows=True) for title in ("Item", "Borrower", "Status")],
        cells=cells,
    )
    chosen = selection.among(keys)
    returning = kit.Do(Return(chosen), then=kit.Selection()) if chosen else None
    parts: list[kit.Widget] = [kit.Row(kit.Button("Mark as returned", returning), pad=8)]
    parts.insert(1 - context.layout, kit.Grow(table))
    edit = [kit.Item("Undo", kit.Undo(), keys="Ctrl+Z"), kit.Item("Redo", kit.Undo(again=True))]
    return kit.Page("Equipment", kit.Column(*parts), menus={"Edit": edit}, focus="loans")


def way(
    store: kit.Store, selection: kit.Selection, context: kit.Context, goal: Return | kit.See
) -> list[kit.Step]:
    if isinstance(goal, kit.See):
        return [kit.Show(goal.subject)]
    return [kit.Use(kit.Do(goal)), kit.Pick("loans", goal.keys)]


APP = kit.App(
    name="loans",
    title="Loans",
    icon="laptop",
    tone="green",
    seeders={Loan: seed_loans},
    layouts=1,
    home=lambda store, layout: kit.Selection(),
    view=view,
    way=way,
    stray=lambda store, dice: Return((dice.choice([*store[Loan]]).id,)),
)


@kit.template("many")
def take_back(case: kit.Case) -> kit.Job:
    """Mark the equipment that has come back as returned."""
    other, *back = case.dice.sample([*case.store[Loan]], 1 + case.level(1, 2, 4))
    named, keys = " and ".join(each.name for each in back), tuple(sorted(e.id for e in back))
    asked = case.say(
        f"Mark {named} as returned.",
        f"I have just been handed back {named}. Please record that.",
        f"End the loan of {named}.",
    )
    return kit.Job(
        asked,
        case.store,
        goals=[*(kit.See("loans", (Loan, each.id), each.name) for each in back), Return(keys)],
        expect=[kit.Changed(Loan, key, is_returned=True) for key in keys],
        near_miss=[Return((other.id,))],
    )


FAMILY = kit.office_family("loans", "Keep track of borrowed equipment.", [take_back], app=APP)
