"""Settings: the desktop's look, and the computer's programs, networks, devices and accounts."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.settings import commands, route, seeding, view, way

APP = App(
    name="settings",
    title="Settings",
    icon="settings",
    tone="muted",
    seeders=seeding.SEEDERS,
    layouts=2,
    home=route.home,
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=route.crowded,
    opens=route.opens,
)
