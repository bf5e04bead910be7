"""Where a Writer window is: its document, its selection, and what is open beside them."""

from typing import Any, Literal, NamedTuple

from pixelgym_env.tasks.office.apps.writer.document import Format, Place, Span
from pixelgym_env.tasks.office.apps.writer.editing import Search
from pixelgym_env.tasks.office.drive import File
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.ui.kit.selection import Selection

PAGE, FIND, REPLACE, RECENT = "page", "find", "replace", "recent"
COMMENT, FILE_NAME = "comment", "file name"
"""The ids of controls."""


class Reading(NamedTuple):
    """The subject of a fact. `which` is a paragraph's index, a comment's id, a `Search`, or the
    span whose words the status bar counts."""

    file: int
    kind: Literal["paragraph", "comment", "search", "words"]
    which: Any


class Finding(NamedTuple):
    can_replace: bool = False
    first: str = ""
    """The text with which the bar opened."""
    search: Search = Search()
    """What was last looked for."""


class Choosing(NamedTuple):
    purpose: Literal["open", "new", "copy"]
    chooser: Chooser = Chooser()


class Route(NamedTuple):
    file: int = 0
    """With no file and no attachment, the window lists the documents."""
    attachment: File | None = None
    anchor: Place = Place(0)
    caret: Place = Place(0)
    typed: str = ""
    """What has been typed over the selection, and is stored before any other input."""
    format: Format | None = None
    """The format that was chosen for the next typing, while nothing was selected."""
    column: int | None = None
    """The x for which the up and down arrows aim, so that a short line does not lose it."""
    extends: bool = False
    """Whether the next click or arrow selects, as it would with Shift."""
    reveal: int = 0
    """Counts the requests to scroll the caret into view."""
    is_jump: bool = False
    """Whether the latest request puts the caret near the top."""
    tab: int = 0
    has_outline: bool = True
    has_comments: bool | None = None
    """With none, the pane shows if the document has comments."""
    comment: int = 0
    """The comment that is open for a reply."""
    commenting: Span | None = None
    finding: Finding | None = None
    dialog: Literal["table", "count"] | Choosing | None = None
    recent: Selection = Selection()

    @property
    def span(self) -> Span:
        anchor, caret = self.anchor, self.caret
        return Span(anchor, caret) if anchor <= caret else Span(caret, anchor)

    def opening(self, file: int) -> "Route":
        return Route(file, has_outline=self.has_outline, reveal=self.reveal + 1)

    def selecting(self, anchor: Place, caret: Place | None = None, **more: Any) -> "Route":
        """The caret is scrolled into view."""
        changes: dict[str, Any] = {
            "anchor": anchor,
            "caret": caret or anchor,
            "reveal": self.reveal + 1,
        }
        return self._replace(**_AFTER_MOVING | changes | more)

    def showing(self, dialog: Literal["table", "count"] | Choosing | None) -> "Route":
        return self._replace(dialog=dialog)


_AFTER_MOVING: dict[str, Any] = {"typed": "", "format": None, "column": None, "dialog": None}
_AFTER_MOVING |= {"extends": False, "is_jump": False}
