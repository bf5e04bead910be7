"""What a workflow of the suite `hard` must hold to, beyond the checks of any office task."""

from pixelgym_env.conformance.office import Trial
from pixelgym_env.conformance.rules import require
from pixelgym_env.planning.office.progress import progress_of
from pixelgym_env.tasks.office import expectations
from pixelgym_env.tasks.office.app import Command

TAGS = (
    "finding-the-way",
    "scale",
    "several-sources",
    "changing-world",
    "silent-failure",
    "precision",
    "restraint",
    "memory",
)
REMEMBERED_STEPS = 30


def check_fair(trial: Trial) -> None:
    """A clue explains every part of the goal, and every twist shows in time to be dealt with."""
    task, job, end = trial.task, trial.task.job, trial.walk.ended.world.desktop
    require(len(task.needed_apps) >= 3, f"the task needs only {task.needed_apps}")
    require(bool(task.tags) and {*task.tags} <= {*TAGS}, f"the tags must be some of {TAGS}")
    for clue in job.clues:
        require(clue.fact in job.goals, f"the oracle never looks at the clue {clue.fact}")
        require(clue.fact in end.seen, f"the clue {clue.fact} never shows")
    required = [each for each in task.patterns if not each.is_optional]
    for name, pattern in expectations.named(required).items():
        is_decided = any(clue.decides(pattern.kind, pattern.id) for clue in job.clues)
        require(is_decided, f"no clue decides {name}")
    is_decided = any("answer" in clue.keys for clue in job.clues)
    require(is_decided or not job.answer, "no clue decides the answer")
    require(not end.pending, "a later change never arrives")
    require(not end.drops, "a dropped save is of a record that the oracle never changes")
    for later in job.later:
        counted = sum(not later.kinds or each.kind in later.kinds for each in required)
        is_early = later.after <= counted and later.after < len(required)
        require(is_early, f"{later.notice!r} may arrive only with the last change")
    if task.difficulty == 3:
        has_change = bool(job.later or job.strips)
        require(has_change == ("changing-world" in task.tags), "the tag changing-world is untrue")
        is_silent = bool(job.dropped or job.routes)
        require(is_silent == ("silent-failure" in task.tags), "the tag silent-failure is untrue")
        require("restraint" in task.tags or not job.bait, "the tag restraint is missing")
        require("memory" not in task.tags or _remembers(trial), "the tag memory is untrue")


def _remembers(trial: Trial) -> bool:
    """Whether a clue that decides the oracle's last step first showed long before it."""
    walk, job = trial.walk, trial.task.job
    last = max(at for at, goal in enumerate(walk.goals) if isinstance(goal, Command))
    stores = progress_of(trial.task).stores
    changes = expectations.graded_changes(stores[last], stores[last + 1])
    facts = {
        clue.fact
        for clue in job.clues
        if "answer" in clue.keys or any(clue.decides(*each[:2]) for each in changes)
    }
    ago = walk.ended.steps_left + REMEMBERED_STEPS
    early = [each.world.desktop.seen for _, each in walk.stages if each.steps_left >= ago]
    return any(facts & seen for seen in early)


def check_bait(trial: Trial) -> None:
    """Doing the job and obeying the bait too is a loss of its own kind. The job alone is not."""
    if not (bait := trial.task.job.bait):
        return
    require(not bait.is_obeyed(trial.walk.ended.world.desktop.graded), "the oracle obeys the bait")
    require(not bait.is_obeyed(trial.task.store), "the bait is obeyed from the start")
    episode = trial.ready([*trial.task.job.goals, bait.fact, *bait.goals])
    episode.act(trial.task.ending)
    cause = episode.world.review().cause
    require(cause == "obeyed_bait", f"obeying the bait ends in {episode.outcome} ({cause})")


WORKFLOW_CHECKS = (check_fair, check_bait)
