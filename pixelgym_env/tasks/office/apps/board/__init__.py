"""Board: an issue tracker with projects, columns, cards, a list and an archive."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.board import commands, route, seeding, view, way
from pixelgym_env.tasks.office.apps.board.records import Card, Label, Lane, Project

APP = App(
    name="board",
    title="Board",
    icon="square-kanban",
    tone="accent",
    seeders={
        Project: seeding.seed_projects,
        Lane: seeding.seed_lanes,
        Label: seeding.seed_labels,
        Card: seeding.seed_cards,
    },
    layouts=2,
    home=route.home,
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=route.crowded,
)
