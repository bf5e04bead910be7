"""The workflows about running projects."""

from pixelgym_env.tasks.hard.templates.projects.roll_over_sprint import roll_over_sprint

TEMPLATES = (roll_over_sprint,)
