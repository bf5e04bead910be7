"""apply-rules: read a policy whose first matching rule wins, then decide each expense claim.

About half of the claims match several rules that give different decisions. Difficulty 1 has 3 rules
and 6 claims, difficulty 2 has 4 rules and 7 claims, and difficulty 3 has 5 rules and 9 claims. The
policy is shown on the first page only, unless `keep_facts` keeps it in view. Sending the decisions
ends the episode.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from pixelgym_env.task import Reason
from pixelgym_env.tasks.classic import vocabulary as v
from pixelgym_env.tasks.classic.wizard import Steps, buttons, shown, turned, with_notes
from pixelgym_env.toolkit import (
    Button,
    Draw,
    Fact,
    Family,
    Panel,
    Pressed,
    RadioGroup,
    Row,
    Screen,
    Solution,
    Table,
    Task,
    Text,
    Values,
    filling,
    others,
)

DECISIONS = ("Approve", "Reject", "Escalate")
CATEGORIES = ("Travel", "Meals", "Software")
GRADES = ("Staff", "Manager", "Contractor")


class Expense(NamedTuple):
    amount: int
    category: str
    grade: str
    receipt: bool
    days: int


class Rule(NamedTuple):
    text: str
    matches: Callable[[Expense], bool]


@dataclass(frozen=True)
class Queue(Steps):
    title: str
    policy: tuple[str, ...]
    claims: dict[str, dict[str, str]]


def _rules(draw: Draw) -> list[Rule]:
    limit, days = 100 * draw.between("limit", 4, 7), 10 * draw.between("days", 4, 6)
    category, grade = draw.choice("category", CATEGORIES), draw.choice("grade", GRADES)
    rules = [
        Rule(f"the amount is over {limit} EUR", lambda each: each.amount > limit),
        Rule(f"the category is {category}", lambda each: each.category == category),
        Rule(f"the grade is {grade}", lambda each: each.grade == grade),
        Rule("there is no receipt", lambda each: not each.receipt),
        Rule(f"it was purchased over {days} days ago", lambda each: each.days > days),
    ]
    return draw.sample("rules", rules, draw.level(3, 4, 5))


def generate(draw: Draw) -> Task[Queue]:
    rules, order = _rules(draw), draw.sample("order", DECISIONS)
    results = [order[index % 3] for index in range(len(rules))]
    otherwise = draw.choice("otherwise", DECISIONS)

    def expense(name: str, wanted: str, contested: bool) -> Expense:
        """Draw a claim to which the policy gives the `wanted` decision.

        The decision is chosen before the claim, so that all decisions are equally likely.
        """
        for attempt in count():
            amount, category, grade, receipt, days = (
                draw.choice(f"{name} {attempt} {index}", options)
                for index, options in enumerate(
                    (range(15, 990), range(3), range(3), range(3), range(2, 90))
                )
            )
            claim = Expense(amount, CATEGORIES[category], GRADES[grade], receipt > 0, days)
            hits = [
                result for rule, result in zip(rules, results, strict=True) if rule.matches(claim)
            ]
            if [*hits, otherwise][0] == wanted and (
                not contested or len(set(hits)) > 1 or attempt > 40
            ):
                break
        return claim

    goal = {
        f"Claim {n}": draw.choice(f"decision {n}", DECISIONS)
        for n in range(1, draw.level(7, 8, 10))
    }
    claims, deciding = {}, {}
    for index, (name, wanted) in enumerate(goal.items()):
        claim = expense(name, wanted, contested=index % 2 == 0)
        deciding[name] = [*(rule.matches(claim) for rule in rules), True].index(True)
        claims[name] = {
            "Employee": v.person(draw, name),
            "Grade": claim.grade,
            "Category": claim.category,
            "Amount": f"{claim.amount} EUR",
            "Receipt": shown(claim.receipt),
            "Purchased": f"{claim.days} days ago",
        }
    lines = [f"{result} if {rule.text}." for rule, result in zip(rules, results, strict=True)]
    policy = [f"{n}. {line}" for n, line in enumerate([*lines, f"{otherwise} all others."], 1)]
    ask = draw.wording(
        "ask",
        "Decide every claim by the policy on the first page, then send the decisions.",
        "Apply the expense policy to each claim, and send your decisions at the end.",
        shifted="Each claim needs a ruling under the opening policy. Send them all when done.",
    )
    title = draw.wording("title", "Expenses", "Claims queue", shifted="Reimbursements")
    state = Queue(
        title, ("The first rule that matches decides.", *policy), claims, keep_facts=draw.keep_facts
    )
    rivals = [others(goal, name, DECISIONS) for name in goal]

    def reason(state: Queue, widget: str) -> Reason:
        if widget in goal:
            because = f"The first rule that matches this claim is “{policy[deciding[widget]]}”"
            return Reason(state.policy, because)
        decided = (n for n in goal if widget == "back" and state.entered.get(n) not in (None, ""))
        if wrong := next((name for name in decided if state.entered[name] != goal[name]), None):
            details = (f"{label}: {value}" for label, value in claims[wrong].items())
            return Reason([*state.policy, ", ".join(details)], "That claim was decided wrongly.")
        return Reason()

    return Task(ask, state, view, update, solve, goal, draw.theme(), rivals, reason=reason)


def view(state: Queue) -> Screen:
    names = list(state.claims)
    title = f"{state.title}: step {state.page + 1} of {len(names) + 2}"
    if state.page == 0:
        return Screen(title, Panel("Expense policy", *map(Text, state.policy)), buttons(state))
    if state.page > len(names):
        rows = {n: (n, state.claims[n]["Employee"], shown(state.entered.get(n))) for n in names}
        table = Panel("Your decisions", Table("decisions", ("Claim", "Employee", "Decision"), rows))
        return Screen(title, table, buttons(state, Button("send", "Send decisions", default=True)))
    name = names[state.page - 1]
    facts = [Fact(*fact) for fact in state.claims[name].items()]
    rows_of_facts = (Row(*facts[index : index + 2]) for index in (0, 2, 4))
    claim = Panel(name, *rows_of_facts, RadioGroup(name, "Decision", DECISIONS))
    notes = [Text(line, "muted") for line in state.policy]
    return Screen(title, with_notes(state, notes, claim), buttons(state))


def update(state: Queue, event: Pressed) -> Queue:
    if event.button == "send":
        return state.submitting({name: event.values[name] for name in state.claims})
    return turned(state, event)


def solve(state: Queue, goal: Values) -> Solution:
    names = list(state.claims)
    current, earlier = names[: state.page][state.page - 1 :], names[: max(state.page - 1, 0)]
    if any(state.entered.get(name) != goal[name] for name in earlier):
        return filling({}, "back")
    return filling({n: goal[n] for n in current}, "next" if state.page <= len(names) else "send")


FAMILY = Family("apply-rules", 1, 120, generate, "Decide claims by rules that have precedence.")
