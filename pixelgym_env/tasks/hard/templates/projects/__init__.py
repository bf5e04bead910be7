"""The workflows about running projects."""

from pixelgym_env.tasks.hard.templates.projects.call_the_release import call_the_release
from pixelgym_env.tasks.hard.templates.projects.redraw_roadmap import redraw_roadmap
from pixelgym_env.tasks.hard.templates.projects.roll_over_sprint import roll_over_sprint
from pixelgym_env.tasks.hard.templates.projects.settle_spec_review import settle_spec_review
from pixelgym_env.tasks.hard.templates.projects.triage_bug_reports import triage_bug_reports

TEMPLATES = (
    roll_over_sprint,
    triage_bug_reports,
    call_the_release,
    redraw_roadmap,
    settle_spec_review,
)
