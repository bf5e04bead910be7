"""Playing a task's twists: dropped saves, other people's changes, and notices that load late."""

from pixelgym_env.tasks.office.desktop.state import Desktop, Toast
from pixelgym_env.tasks.office.expectations import graded_changes
from pixelgym_env.tasks.office.store import Change, Store


def drop_change(desktop: Desktop, before: Store) -> bool:
    """Take back what the latest command did to a record whose save fails. Returns if it did."""
    changes = graded_changes(before, desktop.store) if desktop.drops else []
    for drop in desktop.drops:
        if change := next(filter(drop.hits, changes), None):
            kind, key, old, new = change
            desktop.store = desktop.store.redoing([Change(kind, key, new, old)])
            desktop.drops = tuple(each for each in desktop.drops if each is not drop)
            return True
    return False


def bring_due(desktop: Desktop) -> None:
    """Make the other people's changes that are due, in order.

    One bulk action can make several due. They all come now, since it may be the agent's last.
    """
    task, notices = desktop.task, list[str]()
    changes = graded_changes(task.store, desktop.graded) if desktop.pending else []
    while desktop.pending and (later := desktop.pending[0]).is_due(changes):
        desktop.store = desktop.store.redoing(later.changes(task.store))
        desktop.pending, desktop.news = desktop.pending[1:], desktop.news | {later.app}
        notices.append(later.notice)
        more = f"{len(notices)} updates. " * (len(notices) > 1)
        desktop.toast = Toast(more + later.notice, later.app, is_news=True)


def load(desktop: Desktop, app: str) -> bool:
    """Count a step toward an application's strip. Returns whether the strip has now loaded."""
    if left := desktop.loading.get(app):
        desktop.loading = {**desktop.loading, app: left - 1}
    return left == 1
