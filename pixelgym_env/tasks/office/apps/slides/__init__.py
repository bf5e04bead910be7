"""Slides: an editor of presentations, over the drive's pptx files."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.slides import commands, view, way
from pixelgym_env.tasks.office.apps.slides.reading import EXTENSION
from pixelgym_env.tasks.office.apps.slides.route import Route
from pixelgym_env.tasks.office.drive import DOCUMENTS, File, Seeded
from pixelgym_env.tasks.office.store import Record, Store


def _opens(store: Store, record: Record, layout: int) -> Route | None:
    """A file whose id is 0 is an attachment."""
    if not isinstance(record, File) or record.extension != EXTENSION:
        return None
    return Route(record.id) if record.id else Route(attached=record)


def _crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    first = store[File].new_id()
    names = {first + n: f"Review {n + 1}.{EXTENSION}" for n in range(rows)}
    made = (File(key, DOCUMENTS, name, content=Seeded(key, name)) for key, name in names.items())
    return store.put(*made), Route()


APP = App(
    name="slides",
    title="Slides",
    icon="presentation",
    tone="orange",
    seeders={},
    layouts=2,
    home=lambda store, layout: Route(),
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=_crowded,
    opens=_opens,
)
