"""Office tasks found by what they are like, so that no test depends on one template."""

from functools import cache
from itertools import product

from pixelgym_env import SUITES, benchmarks
from pixelgym_env.agents.demonstration import moves
from pixelgym_env.env import PixelEnv
from pixelgym_env.planning.office.progress import Progress
from pixelgym_env.runs.episodes import saved
from pixelgym_env.tasks.catalog import FAMILIES
from pixelgym_env.tasks.office.expectations import Changed, graded_changes

OFFICE = list(SUITES["office"])
TEMPLATES = FAMILIES.templates()


def _near_miss_is_on_the_right_record(task):
    if task.job.answer or not task.job.near_miss or [*map(type, task.patterns)] != [Changed]:
        return False
    (pattern,), missed = task.patterns, Progress(task, task.job.near_miss).stores[-1]
    changes = [
        (each.kind, each.id, {*each.fields()})
        for each in graded_changes(task.store, missed)
        if each.before and each.after
    ]
    return (
        changes == [(pattern.kind, pattern.id, {*pattern.fields})]
        and len(graded_changes(task.store, missed)) == 1
    )


_LIKE = {
    "mistakable": _near_miss_is_on_the_right_record,
    "change": lambda task: (
        not task.job.answer
        and task.job.near_miss
        and [type(each) for each in task.patterns] == [Changed]
    ),
    "question": lambda task: task.job.answer and not task.patterns and not task.is_impossible,
    "impossible": lambda task: task.is_impossible,
}


@cache
def find(kind):
    """The template and the seed of a test task, of a seen template that `basic` can win too."""
    for seed, (name, family) in product(range(99), TEMPLATES.items()):
        template = FAMILIES[family].templates[name]
        is_plain = template.needs == "basic" and not template.is_held_out
        if is_plain and (kind != "impossible" or template.can_be_impossible):
            task = PixelEnv(template=name, split="test").start(seed).world.task
            if _LIKE[kind](task):
                return name, seed
    raise AssertionError(f"the office has no {kind} task")


def chat_on(kind, **options):
    template, seed = find(kind)
    settings = benchmarks.checked(template=template, **options)
    chat = benchmarks.new_chat(settings, next(settings.examples("test"))._replace(seed=seed))
    chat.start()
    return chat


def oracle_replies(chat):
    """Play the chat to its end, and return the replies."""
    replies = []
    for move in moves(chat):
        replies.append(move.reply)
        chat.reply(move.reply)
    return replies


def ended(chat):
    return saved(chat, chat.finish())
