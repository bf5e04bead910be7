"""Writer: a word processor over the drive's docx files."""

from pixelgym_env.tasks.office import content
from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.writer import commands, view, way
from pixelgym_env.tasks.office.apps.writer.document import BODY, HEADINGS, Document, Paragraph
from pixelgym_env.tasks.office.apps.writer.reading import is_document
from pixelgym_env.tasks.office.apps.writer.route import Route
from pixelgym_env.tasks.office.dice import Dice
from pixelgym_env.tasks.office.drive import DOCUMENTS, File
from pixelgym_env.tasks.office.store import Record, Store


def _opens(store: Store, record: Record, layout: int) -> Route | None:
    """A file with no id, such as an attachment, is shown and cannot be edited."""
    if not isinstance(record, File) or not is_document(record):
        return None
    return Route(record.id, None if record.id else record)


def _crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    """A document with a paragraph for each row."""
    dice, paragraphs = Dice(0), list[Paragraph]()
    while len(paragraphs) < rows:
        paragraphs.append(Paragraph(content.topic(dice).capitalize(), HEADINGS[0]))
        paragraphs += [
            Paragraph(line.removeprefix("- "), BODY)
            for line in content.document(dice, "").split("\n")
        ]
    body = Document(tuple(paragraphs[:rows]))
    file = File(store[File].new_id(), DOCUMENTS, "All notes.docx", content=body)
    return store.put(file), Route(file.id)


APP = App(
    name="writer",
    title="Writer",
    icon="file-text",
    tone="blue",
    seeders={},
    layouts=2,
    home=lambda store, layout: Route(),
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=_crowded,
    opens=_opens,
)
