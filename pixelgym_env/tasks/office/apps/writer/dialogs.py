"""Writer's dialogs: files, a new table, and the count of words."""

from pixelgym_env.tasks.office.apps.writer import commands as c
from pixelgym_env.tasks.office.apps.writer.document import Place, Span
from pixelgym_env.tasks.office.apps.writer.reading import EXTENSION, is_document
from pixelgym_env.tasks.office.apps.writer.route import FILE_NAME, Choosing, Route
from pixelgym_env.tasks.office.apps.writer.spot import Spot
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser, choose_dialog
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.buttons import Button
from pixelgym_env.ui.kit.effects import Do, Effect, Given, Go, Inputs, Say
from pixelgym_env.ui.kit.fields import Field
from pixelgym_env.ui.kit.labels import Text
from pixelgym_env.ui.kit.layout import Column, Grow, Row, Sized
from pixelgym_env.ui.kit.pages import Dialog, labelled
from pixelgym_env.ui.kit.sketch import Widget


def choose_file(store: Store, route: Route, state: Choosing, opened: File | None) -> Dialog:
    cancel, files = Go(route.showing(None)), store[File]

    def to(chooser: Chooser) -> Route:
        return route.showing(state._replace(chooser=chooser))

    def opening(keys: tuple[int, ...]) -> Effect:
        if is_document(file := files[keys[0]]):
            return Go(route.opening(file.id))
        return Say(f"{file.name} holds no document. Choose another file.", is_error=True)

    def making(folder: tuple[int, ...]) -> Effect:
        then = route.opening(files.new_id())
        return Given(
            lambda i: Do(c.NewDocument(folder[0], i.text(FILE_NAME).strip(), original), then)
        )

    if state.purpose == "open":
        title = "Open a document"
        return choose_dialog(store, state.chooser, to, title, "Open", opening, cancel, (EXTENSION,))
    original = opened if state.purpose == "copy" else None
    stem = f"Copy of {original.stem}" if original else "Untitled"
    name = Field(
        FILE_NAME, "File name", f"{stem}.{EXTENSION}", autofocus=True, select=(0, len(stem))
    )
    title, verb = ("Save a copy", "Save") if original else ("New document", "Create")
    below = labelled("Name", name, 50)
    return choose_dialog(store, state.chooser, to, title, verb, making, cancel, ("folder",), below)


def _new_table(spot: Spot, cancel: Effect) -> Dialog:
    def inserting(inputs: Inputs) -> Effect:
        texts = (inputs.text(name).strip() for name in ("rows", "columns"))
        rows, columns = (int(text) if text.isdecimal() and len(text) < 5 else 0 for text in texts)
        return spot.doing(c.InsertTable(spot.file.id, spot.span.paragraphs[-1], rows, columns))

    body = Column(
        labelled("Columns", Field("columns", "Columns", "3", autofocus=True)),
        labelled("Rows", Field("rows", "Rows", "3")),
        Text("The first row is the table's header.", "muted", -1),
        gap=8,
    )
    buttons = [Button("Cancel", cancel), Button("Insert", Given(inserting), "primary")]
    return Dialog("Insert a table", body, buttons, cancel, 320)


def _count(spot: Spot, cancel: Effect) -> Dialog:
    def figures(span: Span) -> list[str]:
        lines = spot.document.text_in(span).split("\n")
        words, filled = " ".join(lines).split(), sum(bool(line.strip()) for line in lines)
        return [f"{n:,}" for n in (len(words), sum(map(len, lines)), sum(map(len, words)), filled)]

    def line(label: str, *texts: str, color: str = "ink") -> Widget:
        cells = (Sized(Text(text, color, align="right"), 80) for text in texts)
        return Row(Grow(Text(label, "muted")), *cells, pad=(0, 5), edge="bottom")

    spans = {"Selection": spot.span} if not spot.span.is_empty else {}
    spans["Document"] = Span(Place(0), spot.document.end)
    labels = "Words", "Characters", "Without spaces", "Paragraphs and cells"
    rows = (line(*each) for each in zip(labels, *map(figures, spans.values()), strict=True))
    body = Column(line("", *spans, color="muted"), *rows)
    return Dialog("Word count", body, [Button("Close", cancel, "primary")], cancel, 360)


def dialog_of(spot: Spot) -> Dialog | None:
    route, dialog = spot.route, spot.route.dialog
    if isinstance(dialog, Choosing):
        return choose_file(spot.store, route, dialog, spot.file)
    if not dialog:
        return None
    return (_new_table if dialog == "table" else _count)(spot, Go(route.showing(None)))
