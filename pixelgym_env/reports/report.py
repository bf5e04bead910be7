"""A run as one HTML file."""

from pathlib import Path
from typing import Any

from pixelgym_env.reports import causes, summary, summary_text
from pixelgym_env.reports.causes.meanings import MEANINGS
from pixelgym_env.reports.page import document, run_summary
from pixelgym_env.reports.page.document import REPORT as REPORT
from pixelgym_env.reports.page.episodes import Episodes
from pixelgym_env.reports.repeats import Group
from pixelgym_env.runs.reading import Run


def write(run: Run, path: Path, picture_mb: int = 200) -> dict[str, Any]:
    """Write the report, and return its figures.

    Failed episodes get their screenshots first, until `picture_mb` is used up.
    """
    totals = summary.Summary(run.manifest)
    with document.writing(path, picture_mb) as page:
        episodes = Episodes(page)
        for won in (False, True):
            for episode in (e for e in run.episodes() if e.record.won == won):
                totals.add(episode.record, cause := causes.cause(episode.record))
                episodes.add(run, episode, cause)
        figures, entries = totals.figures(), []
        for number, (task, tries) in enumerate(episodes.by_task.items()):
            repeats = _repeats(episodes.groups[task], figures.get("repeats"))
            entries += [each | {"task": number} | repeats for each in tries]
        shown = {
            "title": summary_text.player(run.manifest.model, figures["oracle"]),
            "setting": summary_text.setting(figures),
            "summary": run_summary.summary(figures, figures["condition"] is not None),
            "meanings": MEANINGS,
            "episodes": sorted(entries, key=lambda each: each["index"]),
        }
        page.data("run", shown)
    return figures


def _repeats(group: Group, size: int | None) -> dict[str, list[str]]:
    """How a task's repeats went, for the filter of that name."""
    if not size:
        return {}
    if group.counted < size:
        return {"repeats": ["incomplete"]}
    if not group.wins:
        return {"repeats": ["never won"]}
    return {"repeats": ["ever won", "mixed" if group.wins < group.counted else "always won"]}
