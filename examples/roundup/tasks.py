"""Three tasks on the tracker that `serve.py` runs. Their checks read the tracker's database."""

import random
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from roundup import instance

from pixelgym_env.web import WebTask

HOME = Path("tracker").resolve()
if not (HOME / "url.txt").exists():
    raise ValueError("there is no tracker here; start serve.py in this folder")
URL = (HOME / "url.txt").read_text()
PARTS = ("Printer", "Invoice export", "Search", "Login page", "Backup", "Calendar sync")
FAULTS = ("is slow", "stops halfway", "loses accents", "shows old data")


class Issue(NamedTuple):
    title: str
    priority: str
    status: str


class Case(NamedTuple):
    issues: dict[str, Issue]
    """The issues at the start, by id."""
    chosen: str
    """The id of the issue that the task is about."""
    new: Issue


@contextmanager
def database() -> Iterator[Any]:
    with closing(instance.open(str(HOME)).open("admin")) as db:
        yield db


def stored() -> dict[str, Issue]:
    with database() as db:
        return {
            node.id: Issue(
                node.title,
                db.priority.get(node.priority, "name"),
                db.status.get(node.status, "name"),
            )
            for node in map(db.issue.getnode, db.issue.list())
        }


def setup(page: Any, seed: int) -> Case:
    """Replace the tracker's issues with four that the seed picks, and log in."""
    rng = random.Random(seed)
    *issues, new = (
        Issue(f"{part} {rng.choice(FAULTS)}", rng.choice(("urgent", "bug", "wish")), "unread")
        for part in rng.sample(PARTS, 5)
    )
    with database() as db:
        for old in db.issue.list():
            db.issue.destroy(old)
        db.setid("issue", 0)
        ids = [db.issue.create(**each._asdict()) for each in issues]
        db.commit()
    page.fill("[name=__login_name]", "admin")
    page.fill("[name=__login_password]", "admin")
    page.get_by_role("button", name="Login").click()
    return Case(dict(zip(ids, issues, strict=True)), rng.choice(ids), new)


def is_filed(page: Any, answer: str | None, case: Case) -> bool:
    return sorted(stored().values()) == sorted([*case.issues.values(), case.new])


def is_resolved(page: Any, answer: str | None, case: Case) -> bool:
    resolved = case.issues[case.chosen]._replace(status="resolved")
    return stored() == case.issues | {case.chosen: resolved}


def is_renamed(page: Any, answer: str | None, case: Case) -> bool:
    renamed = case.issues[case.chosen]._replace(title=case.new.title)
    return stored() == case.issues | {case.chosen: renamed}


TASKS = {
    "file-issue": WebTask(
        URL,
        lambda case: f'File the issue "{case.new.title}", with the priority "{case.new.priority}".',
        is_filed,
        setup,
    ),
    "resolve-issue": WebTask(
        URL, lambda case: f"Set the status of issue {case.chosen} to resolved.", is_resolved, setup
    ),
    "rename-issue": WebTask(
        URL, lambda case: f'Rename issue {case.chosen} to "{case.new.title}".', is_renamed, setup
    ),
}
