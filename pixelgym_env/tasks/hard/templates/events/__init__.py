"""The workflows about events."""

from pixelgym_env.tasks.hard.templates.events.allot_stands import allot_stands
from pixelgym_env.tasks.hard.templates.events.book_interviews import book_interviews
from pixelgym_env.tasks.hard.templates.events.clear_for_trip import clear_for_trip
from pixelgym_env.tasks.hard.templates.events.fill_course import fill_course
from pixelgym_env.tasks.hard.templates.events.rehouse_meetings import rehouse_meetings
from pixelgym_env.tasks.hard.templates.events.reschedule_conference import reschedule_conference

TEMPLATES = (
    allot_stands,
    book_interviews,
    clear_for_trip,
    fill_course,
    rehouse_meetings,
    reschedule_conference,
)
