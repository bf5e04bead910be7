"""Calendar: days, weeks and months, invitations, repeats, rooms and colleagues' free times."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.calendar import commands, route, seeding, view, way
from pixelgym_env.tasks.office.apps.calendar.records import (
    Calendar,
    Event,
    HomeZone,
    Room,
    Schedule,
)

APP = App(
    name="calendar",
    title="Calendar",
    icon="calendar",
    tone="red",
    seeders={
        Calendar: seeding.seed_calendars,
        HomeZone: seeding.seed_zone,
        Room: seeding.seed_rooms,
        Schedule: seeding.seed_schedules,
        Event: seeding.seed_events,
    },
    layouts=2,
    home=route.home,
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=route.crowded,
)
