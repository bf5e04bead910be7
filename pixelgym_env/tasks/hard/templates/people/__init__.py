"""The workflows about people."""

from pixelgym_env.tasks.hard.templates.people.apply_retention_schedule import (
    apply_retention_schedule,
)
from pixelgym_env.tasks.hard.templates.people.audit_file_access import audit_file_access
from pixelgym_env.tasks.hard.templates.people.decide_leave_requests import decide_leave_requests
from pixelgym_env.tasks.hard.templates.people.hand_over_leaver import hand_over_leaver
from pixelgym_env.tasks.hard.templates.people.meet_security_baseline import meet_security_baseline
from pixelgym_env.tasks.hard.templates.people.set_up_starters import set_up_starters

TEMPLATES = (
    apply_retention_schedule,
    audit_file_access,
    decide_leave_requests,
    hand_over_leaver,
    meet_security_baseline,
    set_up_starters,
)
