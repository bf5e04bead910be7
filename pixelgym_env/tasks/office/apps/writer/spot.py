"""An open document as a window has it, with what has been typed and not yet stored."""

from pixelgym_env.tasks.office.apps.writer import editing
from pixelgym_env.tasks.office.apps.writer.commands import Edit, Type
from pixelgym_env.tasks.office.apps.writer.document import Document, Place, Span
from pixelgym_env.tasks.office.apps.writer.reading import document_of, is_document
from pixelgym_env.tasks.office.apps.writer.route import PAGE, Route
from pixelgym_env.tasks.office.drive import File, is_live
from pixelgym_env.tasks.office.store import Store
from pixelgym_env.ui.kit.effects import Do, Effect, Focus, Go, Several
from pixelgym_env.ui.text_editing import Selected


class Spot:
    """`document` and `route` are as they will be once the typed text is stored."""

    def __init__(self, store: Store, route: Route, file: File) -> None:
        self.store, self.file, self.stored = store, file, document_of(file)
        self.document, self.held = self.stored, self.mended(route)
        route = self.held
        if route.typed:
            self.document, caret = editing.typed(self.stored, route.span, route.typed, route.format)
            route = route._replace(anchor=caret, caret=caret, typed="", format=None)
        self.route, self.span = route, route.span
        self.paragraph = self.document.paragraphs[self.span.start.paragraph]
        self.format = route.format or editing.format_at(self.document, self.span)

    def mended(self, route: Route) -> Route:
        """Undo may have taken away the text that a route points into."""
        anchor, caret = self.stored.clamped(route.anchor), self.stored.clamped(route.caret)
        if route.commenting and route.commenting != tuple(
            map(self.stored.clamped, route.commenting)
        ):
            route = route._replace(commenting=None)
        is_sound = anchor == route.anchor and caret == route.caret
        return route if is_sound else route._replace(anchor=anchor, caret=caret)

    @property
    def shows_comments(self) -> bool:
        wanted = self.route.has_comments
        return bool(self.document.comments) if wanted is None else wanted

    def doing(self, command: Edit, route: Route | None = None, say: str = "") -> Do:
        """Do a command, and put the caret where the command leaves it."""
        return Do(command, lambda _: self._after(command, self.document, route or self.route), say)

    def entering(self, route: Route) -> Do:
        """Store what a route holds of typed text."""
        route = self.mended(route)
        command = Type(self.file.id, route.span, route.typed, route.format)
        return Do(
            command,
            lambda _: self._after(command, self.stored, route)._replace(reveal=route.reveal),
        )

    def _after(self, command: Edit, document: Document, route: Route) -> Route:
        caret = command.edited(document, self.store)[1]
        return route.selecting(caret)._replace(commenting=None) if caret else route

    def selecting(self, span: Span, is_jump: bool = False) -> Effect:
        """For a control outside the page, which gives the page the focus back."""
        return Several(Go(self.route.selecting(*span, is_jump=is_jump)), Focus(PAGE))

    def word_at(self, place: Place) -> Span:
        text = self.document.paragraphs[place.paragraph].text
        return Span.at(place.paragraph, *Selected(text, 0, 0).word_around(place.offset))

    def sentence_at(self, place: Place) -> Span:
        """With the space that follows it."""
        text = self.document.paragraphs[place.paragraph].text
        ends = [at + 2 for at in range(len(text) - 2) if text[at : at + 2] in (". ", "? ", "! ")]
        start = max([0, *(at for at in ends if at <= place.offset)])
        return Span.at(place.paragraph, start, min([len(text), *(at for at in ends if at > start)]))

    def paragraph_at(self, index: int) -> Span:
        """With its end, unless it is a cell or nothing but a table follows it."""
        here, *following = self.document.paragraphs[index : index + 2]
        if following and not here.columns and not following[0].columns:
            return Span(Place(index), Place(index + 1))
        return Span.at(index, 0, len(here.text))


def spot_of(store: Store, route: Route) -> Spot | None:
    """None if the route names no document, or one that has gone."""
    if route.attachment:
        return Spot(store, route, route.attachment)
    file = store[File].get(route.file)
    is_open = file and is_document(file) and is_live(store[File], file.id)
    return Spot(store, route, file) if file and is_open else None
