"""Where a Files window is, how it shows that place, and what it is asking."""

from typing import NamedTuple

from pixelgym_env.tasks.office.apps.files.listing import Listing
from pixelgym_env.tasks.office.drive import (
    DOCUMENTS,
    DOWNLOADS,
    HOME,
    File,
    InFolder,
    ancestry,
    is_live,
)
from pixelgym_env.tasks.office.file_chooser import Chooser
from pixelgym_env.tasks.office.store import Record, Store
from pixelgym_env.ui.kit.selection import Selection

LIST = "files"
"""The id of the list of files."""
PATH = "path"
"""What a route asks for while its path is being typed. This opens no dialog."""
ZOOMS = range(32, 129, 16)
_MOST_HISTORY = 30


class Asking(NamedTuple):
    """A dialog, and the files that it is about."""

    what: str
    keys: tuple[int, ...]
    chooser: Chooser = Chooser()


class Route(NamedTuple):
    listing: Listing = Listing(DOCUMENTS)
    selection: Selection = Selection()
    behind: tuple[Listing, ...] = ()
    ahead: tuple[Listing, ...] = ()
    expanded: frozenset[int] = frozenset({HOME})
    has_icons: bool = False
    zoom: int = 64
    has_preview: bool | None = None
    """Until the user chooses, the preview shows where the window has room for it."""
    renaming: int | None = None
    asking: Asking | None = None

    @property
    def plain(self) -> "Route":
        """The route with no dialog open and no name being edited."""
        return self._replace(renaming=None, asking=None) if self.renaming or self.asking else self

    def to(self, listing: Listing, selected: tuple[int, ...] = ()) -> "Route":
        """Go somewhere, in a way that Back takes back."""
        behind, ahead = self.behind, self.ahead
        if listing != self.listing:
            behind, ahead = (*behind[-_MOST_HISTORY:], self.listing), ()
        return Route(listing, Selection.of(selected), behind, ahead, *self[4:8])

    def at(self, store: Store, folder: int, selected: tuple[int, ...] = ()) -> "Route":
        """Open a folder, and the tree down to it."""
        above = [each.parent for each in ancestry(store[File], folder)[1:]]
        there = self.to(Listing(folder), selected)
        is_shown = self.expanded.issuperset(above)
        return there if is_shown else there._replace(expanded=self.expanded.union(above))

    def back(self) -> "Route":
        ahead = (*self.ahead, self.listing)
        return self.to(self.behind[-1])._replace(behind=self.behind[:-1], ahead=ahead)

    def forward(self) -> "Route":
        behind = (*self.behind, self.listing)
        return self.to(self.ahead[-1])._replace(behind=behind, ahead=self.ahead[:-1])

    def showing(self, listing: Listing) -> "Route":
        """The same place in another order or with other filters, from its first row."""
        return self._replace(listing=listing, selection=Selection(self.selection.keys))

    def searching(self, text: str) -> "Route":
        listing = self.listing
        return self.to(listing._replace(text=text, names_only=listing.names_only and bool(text)))

    def ask(self, what: str, keys: tuple[int, ...]) -> "Route":
        """A dialog that chooses a folder starts at the top."""
        return self._replace(asking=Asking(what, keys))

    def choosing(self, state: Chooser) -> "Route":
        return self._replace(asking=self.asking and self.asking._replace(chooser=state))


def mended(store: Store, route: Route) -> Route:
    """The route without what has gone from the drive. A lost folder gives way to one above it."""
    files, folder = store[File], route.listing.folder
    if not is_live(files, folder):
        alive = [each.id for each in ancestry(files, folder) if is_live(files, each.id)]
        route = route._replace(listing=Listing(alive[-1] if alive else HOME))
    if route.asking and not all(key in files for key in route.asking.keys):
        return route.plain
    return route


def home(store: Store, layout: int) -> Route:
    """A window opens as its user might have left it, which the time of day decides."""
    habit = store.now.minute
    folder = (DOCUMENTS, DOWNLOADS, DOCUMENTS, HOME, DOWNLOADS)[habit % 5]
    return Route(Listing(folder), has_icons=habit % 6 == layout)


def opens(store: Store, record: Record, layout: int) -> Route | None:
    if isinstance(record, InFolder):
        return Route().at(store, record.file.parent, (record.file.id,))._replace(behind=())
    is_folder = isinstance(record, File) and record.is_folder
    return Route().at(store, record.id)._replace(behind=()) if is_folder else None


def crowded(store: Store, rows: int, layout: int) -> tuple[Store, Route]:
    first = store[File].new_id()
    scans = (File(first + n, DOCUMENTS, f"Scan {n}.pdf", size=90_000 + n) for n in range(rows))
    return store.put(*scans), Route()
